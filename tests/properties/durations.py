"""Whatever has a duration ends, in either game, whoever bears it."""

from dataclasses import replace

from bot.encounter import commands as c
from bot.encounter.protocols.game import game_of
from bot.encounter.state import is_out
from bot.encounter.view import Context, EncounterView
from bot.language.refusal import Refusal
from bot.play.decide import decide

_LONGEST = 3  # turns or Cycles: anything longer would take too long to play out


def _timers(state):
    """How many turns or Cycles each timed effect and area has left."""
    timed = {(key, e.name): e for key, each in state.characters.items() for e in each.effects}
    timed |= {(key, area.name): area for key, area in state.areas.items()}
    left = {}
    for key, each in timed.items():
        if until := getattr(each, "until", None):
            left[key] = until.cycle - state.current_turn.cycle
        elif turns := each.turns or getattr(each, "starts", None):
            left[key] = turns
    return left


def _next_turn(view, goes):
    """In Reclaimers a turn is taken, so it goes to whoever has had fewest."""
    state = view.state
    if state.game == "majesty" or (state.takes_turns and state.up):
        return c.EndTurn(sure=True)
    able = [each for each in state.characters.values() if game_of(view).order.may_act(view, each)]
    able = [each for each in able if not view.is_away(each) and not view.passes_unseen(each)]
    if not able:
        return c.EndTurn()
    chosen = min(able, key=lambda each: goes.count(each.id))
    goes.append(chosen.id)
    return c.EndTurn(character=(chosen.id,))


def play_out(rules, state, host):
    """End turn after turn, until every short timer has run out or play can't go on."""
    waiting, goes = {key for key, left in _timers(state).items() if left <= _LONGEST}, []
    segments = int(max(getattr(each, "speed", 1) for each in state.characters.values())) // 7 + 2
    for _ in range((_LONGEST + 1) * segments * len(state.characters)):
        if not state.pressured or not waiting & _timers(state).keys():
            return
        view = EncounterView(rules, state, host)
        if not any(_holds_play_up(view, each) for each in state.characters.values()):
            return
        state = decide(rules, state, host, _next_turn(view, goes)).state
    never = waiting & _timers(state).keys()
    assert not never, f"These never ended: {sorted(never)}"


def _holds_play_up(view, character):
    """A chase with no runner in sight has no rounds."""
    out = is_out(view.rules, character) or character.side == "bystanders"
    unseen = character.hidden and not view.state.takes_turns
    return not (out or unseen or view.is_away(character))


def whatever_has_a_duration_ends(record, rng):
    """Those in the stored fight do, and so do an effect and an area that are put on anybody."""
    rules, state = record.rules, record.state
    if not state.pressured or not state.characters:
        return
    # Those who are away stay so, but for the Host, who plays on.
    players = frozenset(each.owner for each in state.characters.values()) - {None, 0}
    host = Context(seat=0, host=True, seated=players | {0}, hosts=frozenset({0}))
    state = replace(state, away={seat: 0.0 for seat in state.away if seat})
    bearer = rng.choice(list(state.characters.values()))
    size = {"majesty": "2", "reclaimers": "Close"}.get(state.game, "5")
    for probe in (
        c.AddEffect(name="Probe", character=(bearer.id,), turns=rng.choice((1, 2))),
        c.AddArea(name="Probed ground", size=size, on=bearer.name, turns=rng.choice((1, 2))),
    ):
        try:
            state = decide(rules, state, host, probe).state
        except Refusal:  # at a limit
            continue
    play_out(rules, state, host)
