"""Who gets a place on a card, and in which order."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from bot.encounter.protocols.game import game_of
from bot.encounter.shortcuts import Shortcut
from bot.encounter.state import C, Character, Thing, ids, opposite
from bot.encounter.view import EncounterView
from bot.play.asking.completion import likeliest_first
from bot.play.controls.taps import Priced
from bot.play.names import referents
from bot.play.names.selection import facing

T = TypeVar("T", bound=Thing)
_MOST_FOES, _MOST_PLACES = 4, 8


def aim_of(cast: Sequence[Character]) -> int:
    """The id of whom or what these last went for, or 0."""
    return next((each.aim for each in cast if each.aim), 0)


def one_a_pack(view: EncounterView, things: Iterable[T]) -> list[T]:
    """The first of each pack. A member of another might stands for itself."""
    might, firsts = game_of(view).controls.might, dict[object, T]()
    for each in things:
        key = (each.pack, might(each)) if isinstance(each, Character) and each.pack else each.id
        firsts.setdefault(key, each)
    return list(firsts.values())


def foes(view: EncounterView[C], cast: Sequence[C]) -> list[C]:
    """`few_foes` by their distance from the first of the cast, which a card asks for thrice."""
    return view.derived(_foes_of, ids(cast))


def _foes_of(view: EncounterView[C], keys: tuple[int, ...]) -> list[C]:
    cast = view.state.still_here(keys)
    return few_foes(view, cast, partial(game_of(view).space.apart, view, cast[0]))


def few_foes(view: EncounterView[C], cast: Sequence[C], apart: Callable[[C], float]) -> list[C]:
    """A few standing, visible opponents: the last aimed at, the nearest, and always the boss."""
    aim, might = aim_of(cast), game_of(view).controls.might
    if cast[0].side == "bystanders":
        return []
    standing = sorted(referents.standing(view, opposite(cast[0].side)), key=apart)
    standing.sort(key=lambda foe: foe.id != aim)
    found = one_a_pack(view, standing)
    ranks = [(might(foe), foe.pack is None) for foe in found]
    if ranks and (boss := ranks.index(max(ranks))) >= _MOST_FOES:
        found[_MOST_FOES - 1] = found[boss]
    return found[:_MOST_FOES]


def nearest(view: EncounterView, mover: Character, things: Iterable[T]) -> list[T]:
    """The nearest of some things alone, if there is any."""
    return sorted(things, key=partial(game_of(view).space.apart, view, mover))[:1]


def around(view: EncounterView, cast: Sequence[Character]) -> list[Thing]:
    """Foes, places, friends and the rest, each nearest first."""
    own = ids(cast)
    return [each for each in likeliest_first(view, cast[0], "") if each.id not in own]


def packs_first(view: EncounterView, things: Sequence[Thing]) -> list[Thing]:
    """The same, with no pack's second member before another's first."""
    firsts = {each.id for each in one_a_pack(view, things)}
    return sorted(things, key=lambda each: each.id not in firsts)


def with_ways(
    view: EncounterView, mover: Character, entries: Iterable[Shortcut]
) -> Iterator[Shortcut]:
    """Entries with the way to their targets beneath them."""
    way = game_of(view).space.way
    for entry in entries:
        target = view.thing(entry.control.target) if isinstance(entry.control, Priced) else None
        yield replace(entry, note=way(view, mover, target)) if target else entry


def placings(
    view: EncounterView, cast: Sequence[Character], lengths: Iterable[str], sides: Sequence[str]
) -> list[str]:
    """For newcomers: at each place, and so far to each side of the first who faces them."""
    shown = view.state.public()
    spots = [place.name for place in shown.places.values()][:_MOST_PLACES]
    if other := next((c for c in shown.characters.values() if c.side == facing(cast[0])), None):
        spots.append(f"next to {other.name}")
        spots += [f"{far} {side} {other.name}" for far in lengths for side in sides]
    return spots
