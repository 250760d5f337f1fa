"""What the state machine checks of turns, durations and prices."""

from contextlib import suppress
from dataclasses import replace

from bot.encounter.commands import EndTurn, Remove, Rule
from bot.encounter.state import is_out
from bot.encounter.view import Context
from bot.games.majesty.acts import MajestyAct
from bot.language.refusal import Refusal
from bot.parts.budgets.points.commands import PointsAddEffect, PointsMove
from bot.play.decide import decide
from bot.referee.callers import public_view

HOST = Context(seat=0, host=True)
# These may rightly give a Turn again, or change whom a name means.
_RESETS = (
    "/turn give",
    "/turn begin",
    "/undo",
    "click Undo",
    "/host redo",
    "/host edit",
    "/encounter",
)


class Segments:
    """Nobody gets two Turns in a Segment."""

    def __init__(self):
        self.played = set()

    def check(self, line, before, after):
        if line.startswith(_RESETS):
            self.played.clear()
        if not (before and after and after.state.game == "majesty"):
            return
        old, new = before.state, after.state
        for was in old.characters.values():
            # A newcomer may take a hidden character's name, but not the Turns that it has had.
            if was.hidden and (name := new.characters.get(was.id, was).name) != was.name:
                self.played = {(name if n == was.name else n, *at) for n, *at in self.played}
        if line.startswith(_RESETS) or new.turn_number == old.turn_number:
            return
        for character in new.up:
            was = old.characters.get(character.id)
            going_on = was and (
                was.budget.put_off
                or (was.budget.ap and old.is_up(was) and old.turn.rank == new.turn.rank)
            )
            turn = (character.name, new.turn.cycle, new.turn.segment)
            assert going_on or character.hidden or turn not in self.played, line
            self.played.add(turn)


def nobody_lost_a_turn(line, seat, before, after):
    """No player's command takes away another's turn."""
    if not (before and after) or before.id != after.id or seat in before.seating.hosts:
        return
    old, new = before.state, after.state
    view, later = public_view(before, 0), public_view(after, 0)
    for was in old.characters.values():
        now = new.characters.get(was.id)
        if view.player_of(was) in {None, seat} or later.is_away(was):
            continue
        assert is_out(after.rules, now) <= is_out(before.rules, was), line
        if old.is_up(was) and not is_out(before.rules, was):
            shared = old.game == "reclaimers" and any(c.owner == seat for c in old.up)
            assert shared or new.is_up(now), line
            assert old.game != "majesty" or now.budget.ap >= was.budget.ap, line


def _turns_under(rules, state, bearer):
    """How many of its bearer's Turns start before the probe ends."""
    count = 0
    for _ in range(300):
        state = decide(rules, state, HOST, EndTurn()).state
        if all(effect.name != "Probe" for effect in state.characters[bearer].effects):
            return count
        count += bearer in state.turn.up
    raise AssertionError("The effect never ended.")


def a_duration_ignores_the_others(record, rng):
    """An effect lasts as many of its bearer's Turns, whoever else is then removed."""
    rules, state = record.rules, replace(record.state, away={})
    able = [c for c in state.characters.values() if not c.pack and not c.effects]
    if state.game != "majesty" or not state.pressured or not able:
        return
    if any(character.budget.put_off for character in state.characters.values()):
        return  # the Host has changed the order
    bearer = rng.choice(able)
    probe = PointsAddEffect(name="Probe", cycles=rng.choice((1, 2)), character=(bearer.id,))
    first, others = state.up[0], [c for c in state.characters.values() if c is not bearer]
    state = decide(rules, decide(rules, state, HOST, probe).state, HOST, EndTurn()).state
    if all(effect.name != "Probe" for effect in state.characters[bearer.id].effects):
        return
    for other in [c for c in (first, *rng.sample(others, min(1, len(others)))) if c is not bearer]:
        if not state.is_up(other):
            without = decide(rules, state, HOST, Remove(name=other.name)).state
            assert _turns_under(rules, without, bearer.id) == _turns_under(rules, state, bearer.id)


def given(rules, state, who, *deeds):
    """The state once the Host has given some commands. A number rules that much off the move."""
    for deed in deeds:
        shown = state.characters[who].budget.last_cost
        command = Rule(cost=shown - deed) if isinstance(deed, int) else deed
        state = decide(rules, state, HOST, command).state
    return state


def a_deed_has_one_price(record, rng):
    """From any state, a move, an action and a ruling cost the same however they are given."""
    rules, state = record.rules, record.state
    if state.game != "majesty" or not state.pressured or not state.up:
        return
    mover = rng.choice(state.up)
    if any(effect.name == "Falter" for effect in mover.effects):
        return  # it takes whatever AP a ruling gives back
    who, action, off = (mover.id,), rng.choice(list(rules.actions)), rng.randint(-1, 3)
    move = PointsMove(to=f"{rng.choice((0.5, 1, 2, 3, 4))} east", character=who)
    act, both = MajestyAct(what=action, character=who), replace(move, action=action)
    left = set()
    for deeds in ((move, off, act), (move, act, off), (both, off)):
        with suppress(Refusal):  # too few AP for this order, or a ruling below 0
            budget = given(rules, state, mover.id, *deeds).characters[mover.id].budget
            left.add((budget.ap, budget.included))
    assert len(left) <= 1, (move.to, action, off, left)
