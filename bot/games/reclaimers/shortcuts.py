"""The priced buttons under a move and a card."""

from dataclasses import replace
from operator import attrgetter

from bot.encounter.control import Control, ForCast
from bot.encounter.protocols.game import game_of
from bot.encounter.shortcuts import Shortcut, end_label, fingerprint, price_stamp
from bot.encounter.state import ids
from bot.encounter.wording import group
from bot.games.reclaimers import forms, openings
from bot.games.reclaimers.state import (
    OpeningKind,
    ReclaimersCharacter,
    ReclaimersEncounter,
    ReclaimersThing,
    ReclaimersView,
)
from bot.games.reclaimers.taps import Attack, Avoid, Opportunity
from bot.language.text import plain
from bot.parts.budgets.bands.buttons import Cleared, Failed, wait_stamp
from bot.parts.budgets.bands.finder import RangeFinder
from bot.parts.budgets.bands.quote import parties
from bot.parts.graph.menus import nearest_foes
from bot.parts.graph.state import spot_of
from bot.parts.orders.sides.status import suggested
from bot.play.controls.moves import Go, offers
from bot.play.controls.taps import end
from bot.play.names import selection

_CHARACTERS_OFFERED = 4
_MOVER = attrgetter(
    *("id", "spot", "agility", "travel.metres", "travel.longest", "travel.ruled"),
    *("tally.moved", "tally.turns", "tally.actions"),
)
_CONDITION = attrgetter("name", "shift", "sets", "turns")
_OPENINGS: dict[OpeningKind, Control] = {
    "roll": forms.RollForm(),
    "avoid": Avoid(),
    "opportunity": Opportunity(),
    "shove": forms.ShoveForm(),
}


def stamp(
    view: ReclaimersView, cast: list[ReclaimersCharacter], target: ReclaimersThing | None
) -> str:
    """A fingerprint of all that a question's buttons rest on."""
    finder, state = view.derived(RangeFinder), view.state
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
    view: ReclaimersView, cast: list[ReclaimersCharacter], foe: ReclaimersCharacter, by: str = ""
) -> Shortcut | None:
    """An attack on a foe that the weapon of any of the cast reaches."""
    finder = view.derived(RangeFinder)
    if not any((span := finder.span(c, foe)) and finder.band(span) <= c.weapon for c in cast):
        return None
    offered = Attack().offer(view, cast, foe)
    return offered and replace(offered, label=offered.label + by)


def _go(
    view: ReclaimersView, cast: list[ReclaimersCharacter], target: ReclaimersThing, by: str
) -> Shortcut | None:
    offered = next(iter(offers(view, cast, Go(), [target])), None)
    return offered and replace(offered, label=f"Go to {offered.label}{by}")


def _as_one(
    view: ReclaimersView, cast: list[ReclaimersCharacter]
) -> list[list[ReclaimersCharacter]]:
    """Each pack whose members would all pay alike, and one of each kind from any other."""
    movers: list[list[ReclaimersCharacter]] = []
    for pack in selection.group_by_pack(cast):
        alike = parties(view.rules, pack)
        whole = len(alike) == 1 and len({character.weapon for character in pack}) == 1
        movers += (
            [sorted(pack, key=lambda c: c.id)]
            if whole
            else [view.current(party[:1]) for party in alike]
        )
    return movers


def at_start(view: ReclaimersView) -> list[Shortcut]:
    """The likely moves of the side that is up."""
    if not view.state.takes_turns:
        return []
    if waiting := [character for character in view.visible.up if character.waiting]:
        return after_move(view, waiting)
    finder, offered = view.derived(RangeFinder), []
    able = view.current(suggested(view))
    movers = _as_one(view, able)[:_CHARACTERS_OFFERED]
    for cast in movers:
        by = f" · {plain(group(cast))}" if len(able) > len(cast) else ""
        # Going to one foe is going to all who stand with it.
        foes = nearest_foes(view, cast)[: 1 if len(movers) > 1 else 2]
        foes = (
            foes[:1]
            if len({foe.spot for foe in foes}) == 1 and not _attack(view, cast, foes[0])
            else foes
        )
        offered += [_attack(view, cast, foe, by) or _go(view, cast, foe, by) for foe in foes]
        if len(movers) == 1:
            places = sorted(view.state.places.values(), key=lambda p: finder.apart(cast[0], p))
            offered += [_go(view, cast, p, by) for p in places[:3] if finder.chain(cast[0], p)]
    return [*list(filter(None, offered))[:4], end(view, [], end_label(able))]


def after_move(view: ReclaimersView, cast: list[ReclaimersCharacter]) -> list[Shortcut]:
    """What usually follows a move."""
    if not game_of(view).order.may_act(view, cast[0]):
        return []
    if waiting := [character.waiting for character in cast if character.waiting]:
        at = wait_stamp(waiting[0])
        ways: dict[str, ForCast] = {"Cleared": Cleared(stamp=at), "Failed": Failed(stamp=at)}
        if not any(each.cautious for each in waiting):  # a Cautious Step leaves no action to roll
            ways["Roll"] = forms.RollObstacleForm(stamp=at)
        return [Shortcut(label, way.of(cast), True) for label, way in ways.items()]
    if not view.state.pressured:
        return []
    offered = []
    if len(cast) == 1 or ids(cast) == ids(selection.packmates(view, cast[0])):
        foes = nearest_foes(view, cast)[:2]
        offered = [_attack(view, cast, foe) for foe in foes]
        if offered and offered[0] and isinstance(attack := offered[0].control, Attack):
            roll = forms.RollAttackForm(target=attack.target, stamp=attack.stamp)
            offered.append(Shortcut(f"Roll attack on {foes[0].name}", roll.of(cast)))
    return [*filter(None, offered), end(view, cast)]


def out_of_turn(view: ReclaimersView, before: ReclaimersEncounter | None) -> list[Shortcut]:
    """One button for each kind of opening. It acts for whoever taps it."""
    recent = openings.recent(view, before)
    return [Shortcut(openings.LABELS[kind], _OPENINGS[kind]) for kind in recent]
