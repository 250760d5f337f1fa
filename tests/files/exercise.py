"""Playing a little of everything on a scene, without Discord, to see that nothing breaks."""

from contextlib import suppress
from dataclasses import replace

from bot.encounter import commands as c
from bot.encounter.history import steps
from bot.encounter.history.integrity import faults
from bot.encounter.history.patches import changes
from bot.encounter.protocols.game import game_of
from bot.encounter.view import Context, EncounterView
from bot.formats.stored import documents
from bot.language.labels import width
from bot.language.refusal import Refusal
from bot.play.asking import questions, suggestions
from bot.play.decide import decide
from bot.present import board, markup, replies, summary
from bot.present.maps.drawing import draw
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
        yield c.Move(
            to=target,
            options={"action": next(iter(rules.actions))} if majesty and rules.actions else {},
        )
        yield c.Move(to=f"3 away from {target}", options={"allowed": True} if majesty else {})
        yield c.Rule(cost=1)
        yield c.Act(what="Strike", target=target, options={} if majesty else {"bonus": 2})
        yield c.EndTurn(options={"ready": True} if majesty else {})
    yield c.Remove(name="Rat")
    yield c.Pause()
    yield c.Begin(options={"surprise": "foes"} if majesty else {})
    yield c.EndTurn()


def _look(rules, state):
    view = EncounterView(rules, state, HOST)
    posts = [board.board(1, view, ended=False), summary.recap(view)]
    with suppress(Refusal):
        suggestions.routes(view, c.Move(to=""))
    with suppress(Refusal):
        questions.distance(view, c.AskDistance())
    for post in posts:
        assert width(markup.fit(post.lines, {}, 2_000)) <= 2_000


def exercise(rules, state, effects=()):
    """How many commands were carried out. Each left a scene that can be stored, and undone."""
    _look(rules, state)
    done = 0
    for command in _commands(rules, effects):
        try:
            outcome = decide(rules, state, HOST, command)
        except Refusal:
            continue
        replies.to_step(replies.Change(1, outcome, replies.Source("public", card=1), head=1))
        stored = documents.read_state(game_of(outcome.view), documents.write_state(outcome.state))
        assert faults(rules, stored) is None, command
        if isinstance(command, c.Move):
            patch = changes(state, outcome.state)
            undone = steps.replay(rules, stored, patch, forward=False)
            assert replace(undone, next_id=state.next_id) == state, command
            _look(rules, stored)
        state, done = stored, done + 1
    if SOAK and (scene := board.board(1, EncounterView(rules, state, HOST), ended=False).scene):
        draw(scene)
    return done
