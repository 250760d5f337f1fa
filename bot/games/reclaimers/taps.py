"""The actions that buttons and menu entries play."""

from typing import ClassVar, Literal
from typing import cast as narrowed

from bot.encounter.control import Tap
from bot.encounter.state import Place, ids
from bot.encounter.view import EncounterView
from bot.games.reclaimers import openings
from bot.games.reclaimers.aiming import cover, weapons
from bot.games.reclaimers.aiming.quote import quote_action
from bot.games.reclaimers.commands import ReclaimersAct
from bot.games.reclaimers.state import (
    OpeningKind,
    ReclaimersCharacter,
    ReclaimersEncounter,
    ReclaimersThing,
    ReclaimersView,
)
from bot.language.amounts import show_signed
from bot.language.text import plain
from bot.parts.budgets.bands import effects
from bot.parts.budgets.bands.commands import BandsMove
from bot.parts.budgets.bands.finder import RangeFinder
from bot.parts.graph.ranges import Unmeasured
from bot.play.controls.taps import Priced, Proposal
from bot.rules import bands
from bot.rules.band_ruleset import Reclaimers

_Priced = Priced[ReclaimersCharacter, Place, ReclaimersEncounter, Reclaimers]
_Cast = list[ReclaimersCharacter]
TAKE_COVER = "Take cover"


def _action(
    view: ReclaimersView, cast: _Cast, what: str, target: ReclaimersThing | None
) -> Proposal | None:
    """An action, with the causes of an aimed one's price as its note."""
    command = ReclaimersAct(what=what, target=target.name if target else None, character=ids(cast))
    title = f"{what} {target.name}" if target else what
    # An action ends a turn, so a second tap must not play the next one.
    turn = view.state.turn_number if view.state.takes_turns else cast[0].tally.turns
    try:
        quote = quote_action(view, cast, what, target)
    except Unmeasured:
        return Proposal(command, (title, "how far?"), (turn, what))
    if quote.aim.barred:
        return None
    note = ""
    if target and quote.aim.span is not None:
        apart = view.derived(RangeFinder).show(quote.aim.span)
        weapon = bands.name_of(view.rules, quote.aim.weapon.range)
        note = plain(", ".join(quote.why())) or f"{apart}; weapon range {weapon}"
    return Proposal(command, (title, *quote.brief()), (turn, what, quote.figures), note)


class Attack(_Priced):
    """Attacks with the usual weapon."""

    primary = True

    def propose(
        self, view: ReclaimersView, cast: _Cast, target: ReclaimersThing | None
    ) -> Proposal | None:
        return _action(view, cast, weapons.ATTACK, target)


class UseWeapon(_Priced):
    """Attacks with a weapon that has a name and a range."""

    skill: int  # counts along the actor's

    def propose(
        self, view: ReclaimersView, cast: _Cast, target: ReclaimersThing | None
    ) -> Proposal | None:
        skill = next(iter(cast[0].skills[self.skill :]), None)
        return (
            _action(view, cast, skill.name, target) if skill and skill.range is not None else None
        )


class NamedAction(_Priced):
    """The book lists no actions. These are ours, and any other can be typed."""

    what: Literal["Shove", "Help", "Hide"]

    def propose(
        self, view: ReclaimersView, cast: _Cast, target: ReclaimersThing | None
    ) -> Proposal | None:
        return _action(view, cast, self.what, target)


class TakeCover(_Priced):
    """Takes cover where they stand."""

    def propose(
        self, view: ReclaimersView, cast: _Cast, target: ReclaimersThing | None
    ) -> Proposal | None:
        rules, mover = view.rules, cast[0]
        busy = cover.held(rules, mover) or view.derived(RangeFinder).in_melee_with(mover)
        if busy or not rules.cover_effect:
            return None
        price = f"{show_signed(effects.rule_of(rules, rules.cover_effect).cover)} to shots at you"
        return Proposal(BandsMove(to=TAKE_COVER, character=ids(cast)), (TAKE_COVER, price))


class Avoid(Tap, kind="avoid"):
    """Avoids an attack, for whoever taps it."""

    opening: ClassVar[OpeningKind] = "avoid"

    def command(self, view: EncounterView) -> ReclaimersAct:
        reacting = ids(openings.taker(narrowed("ReclaimersView", view), self.opening)[0])
        return ReclaimersAct(what=openings.LABELS[self.opening], character=reacting, reaction=True)


class Opportunity(Avoid, kind="opportunity"):
    """Takes an Attack of Opportunity, for whoever taps it."""

    opening = "opportunity"
