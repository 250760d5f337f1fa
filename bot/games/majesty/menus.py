"""The entries of Go to… and Do…, and the spots offered for newcomers."""

from collections.abc import Iterator
from dataclasses import replace

from bot.encounter.completion import likeliest_first
from bot.encounter.shortcuts import Shortcut, form_tap
from bot.encounter.state import ids
from bot.games.majesty import bearings
from bot.games.majesty.quotes import quote, stances
from bot.games.majesty.shortcuts import nearest_foes
from bot.games.majesty.state import MajestyCharacter, MajestyThing, MajestyView
from bot.rules import inches

_MOST_PLACES = 20
_MOVES_PRICED = 60  # a pack's entry prices a move for each member, so it gets fewer entries
_NEWCOMERS_APART = (6, 12, 20)


def _around(view: MajestyView, cast: list[MajestyCharacter]) -> list[MajestyThing]:
    mover, own = cast[0], ids(cast)
    things = likeliest_first(view, mover, "", lambda thing: inches.distance(mover.at, thing.at))
    return [thing for thing in things if thing.id not in own]


def _entry(
    view: MajestyView, verb: str, cast: list[MajestyCharacter], target: MajestyThing | None = None
) -> Iterator[Shortcut]:
    if offered := quote(view, verb, cast, target):
        yield replace(offered, note=bearings.way(cast[0], target) if target else "")


def destinations(view: MajestyView, cast: list[MajestyCharacter]) -> list[Shortcut]:
    """Foes, landmarks and friends, each nearest first; then a retreat, and the ground."""
    things = _around(view, cast)[: max(3, min(_MOST_PLACES, _MOVES_PRICED // len(cast)))]
    entries = [entry for thing in things for entry in _entry(view, "go", cast, thing)]
    for foe in nearest_foes(view, cast)[:1]:
        entries += _entry(view, "flee", cast, foe)
    if any(character.at[2] for character in cast):
        entries += _entry(view, "land", cast)
    return entries


def actions(view: MajestyView, cast: list[MajestyCharacter]) -> list[Shortcut]:
    """Each Strike on the nearest foes, the other actions, Stances, Songs and ways to end."""
    rules, entries = view.rules, list[Shortcut]()
    foes = nearest_foes(view, cast)[: max(1, _MOVES_PRICED // 3 // len(cast))]
    listed = list(enumerate(rules.actions.values()))
    for foe in foes:
        for number, action in listed:
            entries += _entry(view, f"strike{number}", cast, foe) if action.strike else ()
    for number, action in listed:
        entries += () if action.strike else _entry(view, f"act{number}", cast)
    for number in range(len(stances(rules))):
        entries += _entry(view, f"stance{number}", cast)
    for number, (name, rule) in enumerate(rules.effects.items(), 1):
        if rule.kind == "first steps" and rule.times > 1:
            entries.append(Shortcut(f"{name}…", form_tap("effect", cast, number), note="A Song"))
    if len(cast) == 1 == len(view.visible.up):
        entries += [*_entry(view, "carry", cast), *_entry(view, "ready", cast)]
    return entries


def placings(view: MajestyView, cast: list[MajestyCharacter]) -> list[str]:
    """At each landmark, and at a few distances around the first of the other side."""
    shown = view.state.public()
    spots = [place.name for place in list(shown.places.values())[:8]]
    if other := next((c for c in shown.characters.values() if c.side != cast[0].side), None):
        ways = ("east of", "west of", "north of", "south of", "above")
        spots.append(f"next to {other.name}")
        spots += [f'{far}" {way} {other.name}' for far in _NEWCOMERS_APART for way in ways]
    return spots
