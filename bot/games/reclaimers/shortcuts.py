"""The priced buttons under a move and a card."""

from dataclasses import replace
from operator import attrgetter

from bot.encounter import selection
from bot.encounter.shortcuts import Shortcut, end_label, end_tap, fingerprint, form_tap, price_stamp
from bot.encounter.state import opposed
from bot.encounter.wording import group
from bot.games.reclaimers import effects, forms, order
from bot.games.reclaimers.moves import parties
from bot.games.reclaimers.quotes import quote
from bot.games.reclaimers.state import (
    ReclaimersCharacter,
    ReclaimersEncounter,
    ReclaimersThing,
    ReclaimersView,
    spot_of,
)
from bot.games.reclaimers.trips import RangeFinder
from bot.language.text import plain

_CHARACTERS_OFFERED = 4
_MOVER = attrgetter(
    *("id", "spot", "agility", "travel.metres", "travel.longest", "travel.ruled"),
    *("tally.moved", "tally.turns", "tally.actions"),
)
_CONDITION = attrgetter("name", "shift", "sets", "turns")


def nearest_foes(finder: RangeFinder, mover: ReclaimersCharacter) -> list[ReclaimersCharacter]:
    """The standing, visible opponents, nearest first."""
    metres = finder.survey(mover.spot, secrets=mover.hidden).metres
    foes = [
        other
        for other in finder.state.characters.values()
        if opposed(other, mover) and not other.hidden and not effects.is_out(finder.rules, other)
    ]
    return sorted(foes, key=lambda foe: metres.get(foe.spot, float("inf")))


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
    """An attack on a foe that the weapon reaches."""
    span = finder.span(cast[0], foe)
    if span is None or finder.band(span) > cast[0].weapon:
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
    view: ReclaimersView, character: ReclaimersCharacter | None, label: str = "End turn"
) -> Shortcut:
    return Shortcut(label, end_tap(view, None if view.state.takes_turns else character))


def at_start(view: ReclaimersView) -> list[Shortcut]:
    """The likely moves of the side that is up."""
    if not view.state.takes_turns:
        return []
    if waiting := [character for character in view.visible.up if character.waiting]:
        return after_move(view, waiting)
    finder, offered = RangeFinder(view), []
    able = order.suggested(view)[0]
    movers = _as_one(view, able)[:_CHARACTERS_OFFERED]
    for cast in movers:
        by = f" · {plain(group(cast))}" if len(able) > len(cast) else ""
        # Going to one foe is going to all who stand with it.
        foes = nearest_foes(finder, cast[0])[: 1 if len(movers) > 1 else 2]
        foes = (
            foes[:1]
            if len({foe.spot for foe in foes}) == 1 and not _attack(finder, cast, foes[0])
            else foes
        )
        offered += [_attack(finder, cast, foe, by) or _go(finder, cast, foe, by) for foe in foes]
        if len(movers) == 1:
            places = sorted(view.state.places.values(), key=lambda p: finder.apart(cast[0], p))
            offered += [_go(finder, cast, p, by) for p in places[:3] if finder.chain(cast[0], p)]
    return [*list(filter(None, offered))[:4], _end(view, None, end_label(able))]


def after_move(view: ReclaimersView, cast: list[ReclaimersCharacter]) -> list[Shortcut]:
    """What usually follows a move."""
    if not order.may_act(view, cast[0]):
        return []
    if any(character.waiting for character in cast):
        return forms.at_obstacle(cast)
    if not view.state.pressured:
        return []
    finder, offered = RangeFinder(view), []
    if len(cast) == 1 or _as_one(view, cast) == [selection.packmates(view, cast[0])]:
        foes = nearest_foes(finder, cast[0])[:2]
        offered = [_attack(finder, cast, foe) for foe in foes]
        if offered and offered[0]:
            tap = form_tap("rollat", cast, foes[0].id)
            offered.append(Shortcut(f"Roll attack on {foes[0].name}", tap))
    chasing_pack = len(cast) > 1 and not view.state.takes_turns
    return [*filter(None, offered), *([] if chasing_pack else [_end(view, cast[0])])]
