"""Playing a little of everything on a scene, without Discord, to see that nothing breaks."""

from contextlib import suppress

from bot.encounter import commands as c
from bot.encounter import history, questions
from bot.encounter.decide import decide
from bot.encounter.integrity import faults
from bot.encounter.state import ENCOUNTER
from bot.encounter.table import Context, Table
from bot.language.refusal import Refusal
from bot.present import board, markup, replies, summary
from tests.playing import SOAK

SCENES = 500 if SOAK else 25
HOST = Context(seat=0, host=True, seated=frozenset({0, 1}), hosts=frozenset({0}), now=1.8e9)


def _commands(rules, effects):
    majesty = rules.game == "majesty"
    yield c.Add(name="Hero", side="party")
    yield c.Add(name="Rat", count=2, at=None if majesty else "short from Hero")
    yield c.Begin()
    for effect in effects:
        for amount in ("2", "x0.01", None):
            yield c.AddEffect(name=effect, amount=amount, character="party")
    for mover, target in (("Hero", "Rat"), ("Rat", "Hero")):
        yield c.Move(to=f"toward {target}")
        yield c.EndTurn()
        yield c.Give(character=mover)
        yield c.Move(to=target, action=next(iter(rules.actions), None) if majesty else None)
        yield c.Move(to=f"3 away from {target}", allowed=True)
        yield c.Rule(cost=1)
        yield c.Act(what="Strike", target=target, bonus=None if majesty else 2)
        yield c.EndTurn(ready=majesty or None)
    yield c.Remove(name="Rat")
    yield c.Pause()
    yield c.Begin(surprise="foes" if majesty else None)
    yield c.EndTurn()


def _look(rules, state):
    table = Table(rules, state, HOST)
    posts = [board.board(1, table, ended=False), summary.recap(table)]
    with suppress(Refusal):
        questions.routes(table, c.Move(to=""))
    with suppress(Refusal):
        questions.distance(table, c.AskDistance())
    for post in posts:
        assert markup.width(markup.fit(post.lines, {}, 2_000)) <= 2_000


def exercise(rules, state, effects=()):
    """How many commands were carried out. Each left a scene that can be stored, and undone."""
    _look(rules, state)
    done = 0
    for command in _commands(rules, effects):
        try:
            table = decide(rules, state, HOST, command)
        except Refusal:
            continue
        replies.to_step(1, 1, table)
        if table.ended_turn or table.opened_turn:
            summary.summary(1, table)
        stored = ENCOUNTER.validate_json(ENCOUNTER.dump_json(table.state, exclude_defaults=True))
        assert faults(rules, stored) is None, command
        if isinstance(command, c.Move):
            patch = history.changes(state, table.state)
            assert history.replay(rules, stored, patch, forward=False) == state, command
            _look(rules, stored)
        state, done = stored, done + 1
    if SOAK and (sketch := board.board(1, Table(rules, state, HOST), ended=False).sketch):
        sketch.draw()
    return done
