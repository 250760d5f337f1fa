"""The buttons of a move that waits at an obstacle."""

from collections.abc import Sequence
from typing import cast

from bot.encounter.control import ForCast, Tap
from bot.encounter.shortcuts import price_stamp
from bot.encounter.state import ids
from bot.encounter.view import EncounterView
from bot.parts.budgets.bands.commands import Cross
from bot.parts.budgets.bands.state import BandsCharacter, BandsView, WaitingMove
from bot.play.controls import taps


def wait_stamp(waiting: WaitingMove) -> str:
    """A fingerprint of one wait at one obstacle."""
    return price_stamp(waiting.obstacle, waiting.stamp, waiting.cleared)


def still_waiting(movers: Sequence[BandsCharacter], stamp: str) -> WaitingMove:
    """The move that a button was made for. Refuses if it has gone on."""
    waiting = next(filter(None, (character.waiting for character in movers)), None)
    if waiting is None or stamp != wait_stamp(waiting):
        raise taps.StaleTap("That move waits no longer, so nothing changed.")
    return waiting


class Cleared(ForCast, Tap, kind="cleared"):
    """The move gets past."""

    clears = True
    stamp: str

    def command(self, view: EncounterView) -> Cross:
        movers = taps.movers(cast("BandsView", view), self)
        still_waiting(movers, self.stamp)
        return Cross(character=ids(movers), cleared=self.clears)


class Failed(Cleared, kind="failed"):
    """The obstacle stops it."""

    clears = False
