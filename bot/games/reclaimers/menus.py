"""The entries of Go to… and Do…, and the spots offered for newcomers."""

from dataclasses import replace

from bot.encounter.completion import likeliest_first
from bot.encounter.selection import facing
from bot.encounter.shortcuts import Shortcut
from bot.encounter.state import ids
from bot.games.reclaimers.quotes import ACTIONS, RETREATS, quote
from bot.games.reclaimers.shortcuts import nearest_foes
from bot.games.reclaimers.state import ReclaimersCharacter, ReclaimersView
from bot.games.reclaimers.trips import RangeFinder
from bot.rules import bands
from bot.rules.ruleset import BANDS

_MOST_PLACES = 20
_MOST_FOES = 12


def destinations(view: ReclaimersView, cast: list[ReclaimersCharacter]) -> list[Shortcut]:
    """Foes, places and friends, each nearest first; then retreats."""
    finder, mover, own = RangeFinder(view), cast[0], ids(cast)
    things = likeliest_first(view, mover, "", lambda thing: finder.apart(mover, thing))
    others = [thing for thing in things if thing.id not in own][:_MOST_PLACES]
    entries = [quote(finder, "go", cast, thing) for thing in others]
    for foe in nearest_foes(finder, mover)[:1]:
        entries += [quote(finder, verb, cast, foe) for verb in RETREATS]
    return list(filter(None, entries))


def actions(view: ReclaimersView, cast: list[ReclaimersCharacter]) -> list[Shortcut]:
    """An attack on each of the nearest foes, then the usual actions that need no target."""
    finder, entries = RangeFinder(view), []
    for foe in nearest_foes(finder, cast[0])[:_MOST_FOES]:
        if attack := quote(finder, "attack", cast, foe):
            chain, weapon = finder.chain(cast[0], foe), bands.name_of(view.rules, cast[0].weapon)
            apart = chain and finder.show(chain.metres, estimate=chain.estimate)
            entries.append(replace(attack, note=f"{apart}; weapon range {weapon}" if apart else ""))
    return [*entries, *filter(None, (quote(finder, verb, cast) for verb in ACTIONS))]


def placings(view: ReclaimersView, cast: list[ReclaimersCharacter]) -> list[str]:
    """At each band from the first of the other side, and at each place."""
    shown = view.state.public()
    others = [c for c in shown.characters.values() if c.side == facing(cast[0])][:1]
    spots = [f"{bands.name_of(view.rules, band)} from {c.name}" for c in others for band in BANDS]
    return [*spots, *(place.name for place in shown.places.values())]
