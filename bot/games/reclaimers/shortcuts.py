"""The priced buttons under a move and a card."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from operator import attrgetter

from bot.encounter.control import Control, ForCast
from bot.encounter.protocols.game import game_of
from bot.encounter.shortcuts import Shortcut, end_label, fingerprint, price_stamp
from bot.encounter.wording import roll
from bot.games.reclaimers import forms, openings
from bot.games.reclaimers.state import (
    OpeningKind,
    ReclaimersCharacter,
    ReclaimersEncounter,
    ReclaimersThing,
    ReclaimersView,
)
from bot.games.reclaimers.taps import Attack, Avoid, Opportunity
from bot.language.refusal import Refusal
from bot.language.text import plain
from bot.parts.budgets.bands.buttons import Cleared, Failed, wait_stamp
from bot.parts.budgets.bands.finder import RangeFinder
from bot.parts.budgets.bands.quote import parties
from bot.parts.graph.menus import likeliest_foes
from bot.parts.graph.state import spot_of
from bot.parts.orders.sides.status import suggested
from bot.play.controls.moves import Intend, offers
from bot.play.controls.taps import end
from bot.play.names import selection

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


def _likeliest(view: ReclaimersView, cast: list[ReclaimersCharacter]) -> Iterator[Shortcut]:
    """Attacks that a weapon reaches; and for those who have not moved, foes and places to go to."""
    finder, foes = view.derived(RangeFinder), likeliest_foes(view, cast)
    for foe in foes:
        if any((span := finder.span(c, foe)) and finder.band(span) <= c.weapon for c in cast):
            yield from offers(view, cast, Attack(), [foe])
    if not any(character.deeds for character in cast):
        yield from offers(view, cast, Intend(), foes[:1])
        places = sorted(view.state.places.values(), key=lambda p: finder.apart(cast[0], p))
        yield from offers(view, cast, Intend(), (p for p in places[:2] if finder.chain(cast[0], p)))


def at_start(view: ReclaimersView) -> list[Shortcut]:
    """The likeliest move of the likeliest to take the turn, and Pass."""
    if not view.state.takes_turns:
        return []
    if waiting := [character for character in view.visible.up if character.waiting]:
        return after_move(view, waiting)
    able, offered = view.current(suggested(view)), []
    if able:
        # A label has one price, so a pack goes together only if its members would pay alike.
        pack = sorted(selection.group_by_pack(able)[0], key=lambda c: c.id)
        whole = len(parties(view.rules, pack)) == 1 == len({c.weapon for c in pack})
        cast = pack if whole else able[:1]
        who = f"{cast[0].pack} ×{len(cast)}" if len(cast) > 1 else cast[0].name
        by = f" · {who}" if len(able) > len(cast) else ""
        offered = [replace(e, label=e.label + by) for e in islice(_likeliest(view, cast), 1)]
    return [*offered, end(view, [], end_label(able))]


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
    offered = [*islice(_likeliest(view, cast), 1)]
    if offered and isinstance(attack := offered[0].control, Attack):
        roll = forms.RollAttackForm(target=attack.target, stamp=attack.stamp).of(cast)
        foe = view.state.characters[attack.target]
        offered.append(Shortcut(f"Roll attack on {foe.name}", roll, spare=True))
    return [*offered, end(view, cast)]


def out_of_turn(view: ReclaimersView, before: ReclaimersEncounter | None) -> list[Shortcut]:
    """One button for each kind of opening. It acts for whoever taps it."""
    return [
        Shortcut(openings.LABELS[kind], _OPENINGS[kind], spare=openings.overtaken(view, kind))
        for kind in openings.recent(view, before)
    ]


def reactions(view: ReclaimersView) -> list[Shortcut]:
    """The openings that the asker may take, each with whose it is."""
    offered = []
    for kind in openings.recent(view, None):
        with suppress(Refusal):
            who = plain(roll(openings.taker(view, kind)[0]))
            offered.append(Shortcut(f"{openings.LABELS[kind]} · {who}", _OPENINGS[kind]))
    return offered
