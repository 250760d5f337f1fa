"""The moves that any game offers as buttons and entries, each priced by a quote."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import islice
from typing import Any
from typing import cast as narrowed

from bot.encounter.commands import Move, Options
from bot.encounter.protocols.game import game_of
from bot.encounter.protocols.types import C
from bot.encounter.shortcuts import Shortcut
from bot.encounter.state import Character, Place, Thing, ids, is_out, opposed
from bot.encounter.view import EncounterView
from bot.language.refusal import Refusal
from bot.play.completion import likeliest_first
from bot.play.controls.taps import Priced, Proposal

MOST_PLACES = 20
_PASSENGERS, _PLACES_WITH_ONE = 2, 3


def propose(
    view: EncounterView, cast: Sequence[Character], title: str, to: str, **options: object
) -> Proposal | None:
    """A move with its title and its price, unless it goes nowhere or is refused."""
    move = Move(to=to, character=ids(cast), options=narrowed("Options", options))
    try:
        quote = game_of(view).budget.quote(view, list(cast), move)
        price = quote.brief()
    except Refusal:
        return None
    return Proposal(move, (title, *price), quote.figures) if price else None


class Go(Priced):
    """Goes to something, perhaps with a passenger; with `partway`, as far as the budget covers."""

    partway: bool = False
    passenger: int = 0

    def propose(
        self, view: EncounterView, cast: list[Character], target: Thing | None
    ) -> Proposal | None:
        taken = view.visible.characters.get(self.passenger)
        if target is None or (self.passenger and not taken):
            return None
        options: dict[str, Any] = {"partway": True} if self.partway else {}
        if taken:
            title = f"Take {taken.name} to {target.name}"
            return propose(view, cast, title, target.name, with_=(taken.id,), **options)
        return propose(view, cast, target.name, target.name, **options)


class Retreat(Priced):
    """Goes away from a foe."""

    def length(self, view: EncounterView) -> str:
        """How far, as it is typed. With nothing, as far as it can."""
        return ""

    def propose(
        self, view: EncounterView, cast: list[Character], target: Thing | None
    ) -> Proposal | None:
        if target is None:
            return None
        length = self.length(view)
        to = f"{length} away from {target.name}" if length else f"Away from {target.name}"
        found = propose(view, cast, to, to)
        # It has no goal to fall short of, so the label gives only the price.
        return found and found._replace(label=found.label[:2])


def nearest_foes(view: EncounterView[C], mover: Character, apart: Callable[[C], float]) -> list[C]:
    """The standing, visible opponents, nearest first."""
    foes = (
        other
        for other in view.state.characters.values()
        if opposed(other, mover) and not other.hidden and not is_out(view.rules, other)
    )
    return sorted(foes, key=apart)


def around(view: EncounterView, cast: Sequence[Character]) -> list[Character | Place]:
    """Where they might go: to foes, places and friends, each nearest first."""
    apart, own = partial(game_of(view).space.apart, view, cast[0]), ids(cast)
    return [each for each in likeliest_first(view, cast[0], "", apart) if each.id not in own]


def offers(
    view: EncounterView,
    cast: Sequence[Character],
    control: Priced[Any, Any, Any, Any],
    targets: Iterable[Thing | None] = (None,),
) -> Iterable[Shortcut]:
    """A control for each target that it can be played on, priced only when it is reached."""
    return filter(None, (control.offer(view, list(cast), target) for target in targets))


def with_somebody(
    view: EncounterView[C], cast: list[C], things: Iterable[Thing], at_hand: Callable[[C], bool]
) -> list[Shortcut]:
    """To the first few places, with a bystander or a fallen friend who is at hand."""
    near = [
        other
        for other in view.for_everyone().visible.characters.values()
        if other.side == "bystanders" or (other.side == cast[0].side and is_out(view.rules, other))
        if len(cast) == 1 and at_hand(other)
    ]
    places = [thing for thing in things if not isinstance(thing, Character)]
    return [
        entry
        for other in near[:_PASSENGERS]
        for entry in islice(
            offers(view, cast, Go(partway=True, passenger=other.id), places), _PLACES_WITH_ONE
        )
    ]
