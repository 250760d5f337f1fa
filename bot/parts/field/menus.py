"""What the menus offer on a field: where to go, and where newcomers may stand."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from bot.encounter.shortcuts import Shortcut
from bot.encounter.state import Character, Thing
from bot.encounter.view import EncounterView
from bot.parts.field import bearings
from bot.parts.field.placing import carrying
from bot.parts.field.state import FieldCharacter, FieldView
from bot.play.controls import moves
from bot.play.controls.taps import Priced, Proposal
from bot.play.names.selection import facing
from bot.rules import inches

C = TypeVar("C", bound=FieldCharacter)
MOVES_PRICED = 60  # a pack's entry prices a move for each member, so it gets fewer entries
_FOES_OFFERED = 3
_NEWCOMERS_APART = (6, 12, 20)


class Land(Priced):
    """Comes down to the ground."""

    def propose(
        self, view: EncounterView, cast: list[Character], target: Thing | None
    ) -> Proposal | None:
        return moves.propose(view, cast, "Land", "land", partway=True)


def nearest_foes(view: EncounterView[C], cast: Sequence[C]) -> list[C]:
    """The few standing, visible opponents that are nearest."""
    foes = moves.nearest_foes(view, cast[0], lambda foe: inches.distance(cast[0].at, foe.at))
    return foes[:_FOES_OFFERED]


def with_ways(
    view: FieldView, mover: FieldCharacter, entries: Iterable[Shortcut]
) -> list[Shortcut]:
    """Entries with the way to their targets beneath them. Any note joins its label."""

    def noted(entry: Shortcut) -> Shortcut:
        target = view.thing(entry.control.target) if isinstance(entry.control, Priced) else None
        if target is None:
            return entry
        label = f"{entry.label} · {entry.note}" if entry.note else entry.label
        return replace(entry, label=label, note=bearings.way(mover, target))

    return list(map(noted, entries))


def destinations(view: FieldView, cast: Sequence[FieldCharacter]) -> list[Shortcut]:
    """Foes, landmarks and friends, each nearest first; then with somebody, away, and down."""
    mover, cast = cast[0], list(cast)
    things = moves.around(view, cast)
    last = moves.with_somebody(view, cast, things, lambda c: not carrying.obstacle(view, mover, c))
    last += moves.offers(view, cast, moves.Retreat(), nearest_foes(view, cast)[:1])
    if any(character.at[2] for character in cast):
        last += moves.offers(view, cast, Land())
    most = max(3, min(moves.MOST_PLACES - len(last), MOVES_PRICED // len(cast)))
    going = moves.offers(view, cast, moves.Go(partway=True), things[:most])
    return with_ways(view, mover, [*going, *last])


def placings(view: FieldView, cast: Sequence[FieldCharacter]) -> list[str]:
    """At each landmark, and at a few distances around the first of the other side."""
    shown = view.state.public()
    spots = [place.name for place in list(shown.places.values())[:8]]
    if other := next((c for c in shown.characters.values() if c.side == facing(cast[0])), None):
        ways = ("east of", "west of", "north of", "south of", "above")
        spots.append(f"next to {other.name}")
        spots += [f'{far}" {way} {other.name}' for far in _NEWCOMERS_APART for way in ways]
    return spots
