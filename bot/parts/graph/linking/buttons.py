"""The buttons with which a Host gives a distance its band."""

from bot.encounter.control import Tap
from bot.encounter.view import EncounterView
from bot.parts.graph.commands import Correct, Settle
from bot.rules.band_ruleset import Band


class SettleBand(Tap):
    """Settles a doubtful distance, while both ends are at the spots with this fingerprint."""

    apart = True
    origin: int
    target: int
    band: Band
    spots: str

    def command(self, view: EncounterView) -> Settle:
        return Settle(**vars(self), asks_on=True)


class CorrectBand(Tap, kind="correct"):
    """Corrects a distance that a player gave."""

    apart = True
    link: int
    band: Band

    def command(self, view: EncounterView) -> Correct:
        return Correct(link=self.link, band=self.band)
