"""The priced buttons under a move and a card."""

import math
from dataclasses import replace
from operator import attrgetter

from bot.encounter.shortcuts import Shortcut, end_label, fingerprint, price_stamp, priced_tap
from bot.encounter.state import ids, is_out, opposed
from bot.encounter.wording import group
from bot.games.reclaimers import forms
from bot.games.reclaimers.quotes import quote
from bot.games.reclaimers.state import (
    ReclaimersCharacter,
    ReclaimersEncounter,
    ReclaimersThing,
    ReclaimersView,
    spot_of,
)
from bot.language.text import plain
from bot.parts.budgets.bands.moves import parties
from bot.parts.graph.moving.trips import RangeFinder
from bot.parts.orders.sides import turn_commands
from bot.play.names import selection
from bot.play.turns import end_tap

_CHARACTERS_OFFERED = 4
_MOVER = attrgetter(
    *("id", "spot", "agility", "travel.metres", "travel.longest", "travel.ruled"),
    *("tally.moved", "tally.turns", "tally.actions"),
)
_CONDITION = attrgetter("name", "shift", "sets", "turns")


def nearest_foes(finder: RangeFinder, cast: list[ReclaimersCharacter]) -> list[ReclaimersCharacter]:
    """The standing, visible opponents, nearest first to any of the cast."""
    mover = cast[0]
    surveys = [finder.survey(spot, secrets=mover.hidden).metres for spot in {c.spot for c in cast}]
    foes = [
        other
        for other in finder.state.characters.values()
        if opposed(other, mover) and not other.hidden and not is_out(finder.rules, other)
    ]
    return sorted(foes, key=lambda foe: min(m.get(foe.spot, math.inf) for m in surveys))


def stamp(
    view: ReclaimersView, cast: list[ReclaimersCharacter], target: ReclaimersThing | None
) -> str:
    """A fingerprint of all that a question's buttons rest on."""
    finder, state = RangeFinder(view), view.state
    turn = state.turn_number if state.settings.order == "strict" else 0
    movers = [(_MOVER(c), [_CONDITION(effect) for effect in c.effects]) for c in cast]
    # With the distance, so that a corrected link makes the button stale.
    chain = finder.chain(cast[0], target) if target else None
    metres = f"m{round(chain.metres)}" if chain else ""
    return price_stamp(turn, state.pressured, movers, target and spot_of(target)) + metres


def turn_stamp(state: ReclaimersEncounter, character: ReclaimersCharacter | None) -> str:
    """A side's turn; in a chase, one character's."""
    if state.settings.order == "free" and character:
        return fingerprint(state.pressured, character.tally.turns)
    return fingerprint(state.pressured, state.turn_number, state.turn and state.turn.side)


def _attack(
    finder: RangeFinder, cast: list[ReclaimersCharacter], foe: ReclaimersCharacter, by: str = ""
) -> Shortcut | None:
    """An attack on a foe that the weapon of any of the cast reaches."""
    if not any((span := finder.span(c, foe)) and finder.band(span) <= c.weapon for c in cast):
        return None
    offered = quote(finder, "attack", cast, foe)
    return offered and replace(offered, label=offered.label + by)


def _go(
    finder: RangeFinder, cast: list[ReclaimersCharacter], target: ReclaimersThing, by: str
) -> Shortcut | None:
    offered = quote(finder, "go", cast, target)
    return offered and replace(offered, label=f"Go to {offered.label}{by}")


def _as_one(
    view: ReclaimersView, cast: list[ReclaimersCharacter]
) -> list[list[ReclaimersCharacter]]:
    """Each pack whose members would all pay alike, and one of each kind from any other."""
    movers = []
    for pack in selection.group_by_pack(cast):
        alike = parties(view.rules, pack)
        whole = len(alike) == 1 and len({character.weapon for character in pack}) == 1
        movers += [sorted(pack, key=lambda c: c.id)] if whole else [party[:1] for party in alike]
    return movers


def _end(
    view: ReclaimersView, cast: list[ReclaimersCharacter], label: str = "End turn"
) -> Shortcut:
    return Shortcut(label, end_tap(view, () if view.state.takes_turns else cast))


def at_start(view: ReclaimersView) -> list[Shortcut]:
    """The likely moves of the side that is up."""
    if not view.state.takes_turns:
        return []
    if waiting := [character for character in view.visible.up if character.waiting]:
        return after_move(view, waiting)
    finder, offered = RangeFinder(view), []
    able = turn_commands.suggested(view)[0]
    movers = _as_one(view, able)[:_CHARACTERS_OFFERED]
    for cast in movers:
        by = f" · {plain(group(cast))}" if len(able) > len(cast) else ""
        # Going to one foe is going to all who stand with it.
        foes = nearest_foes(finder, cast)[: 1 if len(movers) > 1 else 2]
        foes = (
            foes[:1]
            if len({foe.spot for foe in foes}) == 1 and not _attack(finder, cast, foes[0])
            else foes
        )
        offered += [_attack(finder, cast, foe, by) or _go(finder, cast, foe, by) for foe in foes]
        if len(movers) == 1:
            places = sorted(view.state.places.values(), key=lambda p: finder.apart(cast[0], p))
            offered += [_go(finder, cast, p, by) for p in places[:3] if finder.chain(cast[0], p)]
    return [*list(filter(None, offered))[:4], _end(view, [], end_label(able))]


def after_move(view: ReclaimersView, cast: list[ReclaimersCharacter]) -> list[Shortcut]:
    """What usually follows a move."""
    if not turn_commands.may_act(view, cast[0]):
        return []
    if any(character.waiting for character in cast):
        return forms.at_obstacle(cast)
    if not view.state.pressured:
        return []
    finder, offered = RangeFinder(view), []
    if len(cast) == 1 or ids(cast) == ids(selection.packmates(view, cast[0])):
        foes = nearest_foes(finder, cast)[:2]
        offered = [_attack(finder, cast, foe) for foe in foes]
        if offered and offered[0]:
            tap = priced_tap("rollat", cast, foes[0], offered[0].tap.stamp)
            offered.append(Shortcut(f"Roll attack on {foes[0].name}", tap))
    return [*filter(None, offered), _end(view, cast)]
