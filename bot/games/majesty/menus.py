"""The entries of Go to… and Do…, and the spots offered for newcomers."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from bot.encounter.shortcuts import Shortcut
from bot.encounter.state import ids, is_out
from bot.games.majesty import forms
from bot.games.majesty.quotes import quote, stances
from bot.games.majesty.shortcuts import nearest_foes
from bot.games.majesty.state import Landmark, MajestyCharacter, MajestyThing, MajestyView
from bot.parts.field import bearings
from bot.parts.field.placing import carrying
from bot.parts.field.reading import referents
from bot.play.completion import likeliest_first
from bot.play.names.selection import facing
from bot.rules import inches

_MOST_PLACES = 20
_MOVES_PRICED = 60  # a pack's entry prices a move for each member, so it gets fewer entries
_PASSENGERS, _PLACES_WITH_ONE = 2, 3
_NEWCOMERS_APART = (6, 12, 20)


def _around(view: MajestyView, cast: list[MajestyCharacter]) -> list[MajestyThing]:
    mover, own = cast[0], ids(cast)
    things = likeliest_first(view, mover, "", lambda thing: inches.distance(mover.at, thing.at))
    return [thing for thing in things if thing.id not in own]


def _entry(
    view: MajestyView, verb: str, cast: list[MajestyCharacter], target: MajestyThing | None = None
) -> Iterator[Shortcut]:
    if offered := quote(view, verb, cast, target):
        label = " · ".join(filter(None, [offered.label, offered.note]))
        yield replace(offered, label=label, note=bearings.way(cast[0], target) if target else "")


def destinations(view: MajestyView, cast: list[MajestyCharacter]) -> list[Shortcut]:
    """Foes, landmarks and friends, each nearest first; then with somebody, away, and down."""
    around, last = _around(view, cast), list(_with_somebody(view, cast))
    for foe in nearest_foes(view, cast)[:1]:
        last += _entry(view, "flee", cast, foe)
    if any(character.at[2] for character in cast):
        last += _entry(view, "land", cast)
    things = around[: max(3, min(_MOST_PLACES - len(last), _MOVES_PRICED // len(cast)))]
    return [*(entry for thing in things for entry in _entry(view, "go", cast, thing)), *last]


def _with_somebody(view: MajestyView, cast: list[MajestyCharacter]) -> Iterator[Shortcut]:
    """To the nearest places, with a bystander or a fallen friend who is at hand."""
    mover, everyone = cast[0], view.for_everyone()
    near = [
        other
        for other in everyone.visible.characters.values()
        if other.side == "bystanders" or (other.side == mover.side and is_out(view.rules, other))
        if len(cast) == 1 and not carrying.obstacle(view, mover, other)
    ]
    if not near:
        return
    places = [thing for thing in _around(view, cast) if isinstance(thing, Landmark)]
    for other in near[:_PASSENGERS]:
        entries = (each for at in places for each in _entry(view, f"take{other.id}", cast, at))
        yield from islice(entries, _PLACES_WITH_ONE)


def actions(view: MajestyView, cast: list[MajestyCharacter]) -> list[Shortcut]:
    """Each Strike on the nearest foes, other actions, Stances, ways to end, Songs and areas."""
    rules, entries = view.rules, list[Shortcut]()
    foes = nearest_foes(view, cast)[: max(1, _MOVES_PRICED // 3 // len(cast))]
    listed = list(enumerate(rules.actions.values()))
    for foe in foes:
        for number, action in listed:
            entries += _entry(view, f"strike{number}", cast, foe) if action.strike else ()
    if cast[0].side == "foes":
        shown = referents.standing(view, "bystanders")
        for victim in sorted(shown, key=lambda each: inches.distance(cast[0].at, each.at))[:1]:
            entries += _entry(view, "strike", cast, victim)
    for number, action in listed:
        entries += () if action.strike else _entry(view, f"act{number}", cast)
    for number in range(len(stances(rules))):
        entries += _entry(view, f"stance{number}", cast)
    if len(cast) == 1 == len(view.visible.up):
        entries += [*_entry(view, "carry", cast), *_entry(view, "ready", cast)]
    if len(cast) == 1:
        entries += [*_entry(view, "hush", cast), *forms.song_entries(view, cast[0])]
    entries += forms.area_entries(cast)
    return entries


def placings(view: MajestyView, cast: list[MajestyCharacter]) -> list[str]:
    """At each landmark, and at a few distances around the first of the other side."""
    shown = view.state.public()
    spots = [place.name for place in list(shown.places.values())[:8]]
    if other := next((c for c in shown.characters.values() if c.side == facing(cast[0])), None):
        ways = ("east of", "west of", "north of", "south of", "above")
        spots.append(f"next to {other.name}")
        spots += [f'{far}" {way} {other.name}' for far in _NEWCOMERS_APART for way in ways]
    return spots
