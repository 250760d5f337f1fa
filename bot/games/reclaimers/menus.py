"""The entries of Go to… and Do…, and the spots offered for newcomers."""

from dataclasses import replace

from bot.encounter.shortcuts import Shortcut, form_tap
from bot.encounter.state import ids
from bot.games.reclaimers import modifiers
from bot.games.reclaimers.commands import CAUTIOUS_STEP, SHOVE
from bot.games.reclaimers.quotes import RETREATS, UNAIMED, named_weapons, quote
from bot.games.reclaimers.shortcuts import nearest_foes
from bot.games.reclaimers.state import ReclaimersCharacter, ReclaimersView
from bot.games.reclaimers.weapons import ATTACK
from bot.language.text import plain
from bot.parts.graph.moving.trips import RangeFinder
from bot.play.completion import likeliest_first
from bot.play.names.selection import facing
from bot.rules import bands
from bot.rules.band_ruleset import BANDS

_MOST_PLACES = 20
_MOST_FOES = 6
_MOST_WEAPONS, _FOES_A_WEAPON = 2, 2


def destinations(view: ReclaimersView, cast: list[ReclaimersCharacter]) -> list[Shortcut]:
    """Foes, places and friends, each nearest first; then retreats."""
    finder, mover, own = RangeFinder(view), cast[0], ids(cast)
    things = likeliest_first(view, mover, "", lambda thing: finder.apart(mover, thing))
    others = [thing for thing in things if thing.id not in own][:_MOST_PLACES]
    entries = [quote(finder, "go", cast, thing) for thing in others]
    for foe in nearest_foes(finder, cast)[:1]:
        entries += [quote(finder, verb, cast, foe) for verb in RETREATS]
    return list(filter(None, entries))


def _attack(
    finder: RangeFinder,
    verb: str,
    action: str,
    cast: list[ReclaimersCharacter],
    foe: ReclaimersCharacter,
) -> Shortcut | None:
    """An attack, with the causes of its price beneath."""
    offered = quote(finder, verb, cast, foe)
    if offered is None or not any(finder.span(each, foe) for each in cast):
        return offered
    aimed = modifiers.best(finder, cast, action, [foe])
    weapon = bands.name_of(finder.rules, aimed.weapon.range)
    where = f"{finder.show(aimed.span or 0.0)}; weapon range {weapon}"
    return replace(offered, note=plain(", ".join(map(str, aimed.parts))) or where)


def actions(view: ReclaimersView, cast: list[ReclaimersCharacter]) -> list[Shortcut]:
    """Attacks on the nearest foes, by each weapon; then the actions that need no target."""
    finder, first = RangeFinder(view), cast[0]
    foes = nearest_foes(finder, cast)
    near = {foe.id for each in cast for foe in finder.in_melee_with(each)}
    entries = [_attack(finder, "attack", ATTACK, cast, foe) for foe in foes[:_MOST_FOES]]
    for verb, weapon in named_weapons(first)[:_MOST_WEAPONS]:
        entries += [_attack(finder, verb, weapon, cast, foe) for foe in foes[:_FOES_A_WEAPON]]
    entries += [_attack(finder, "shove", SHOVE, cast, foe) for foe in foes[:2] if foe.id in near]
    entries += [quote(finder, verb, cast) for verb in ("cover", *UNAIMED)]
    asked = {
        "cautious": (f"{CAUTIOUS_STEP}…", "Leave melee and provoke no attack"),
        "blast": ("An area attack…", "Such as a grenade"),
        "area": ("Add an area…", "Fire, smoke or slow ground"),
    }
    entries += [
        Shortcut(label, form_tap(verb, cast), note=note)
        for verb, (label, note) in asked.items()
        if verb != "cautious" or near
    ]
    return list(filter(None, entries))


def placings(view: ReclaimersView, cast: list[ReclaimersCharacter]) -> list[str]:
    """At each band from the first of the other side, and at each place."""
    shown = view.state.public()
    others = [c for c in shown.characters.values() if c.side == facing(cast[0])][:1]
    spots = [f"{bands.name_of(view.rules, band)} from {c.name}" for c in others for band in BANDS]
    return [*spots, *(place.name for place in shown.places.values())]
