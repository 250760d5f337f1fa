"""A third game, made from outside the package: runners on a line of squares."""

from dataclasses import dataclass, field, replace

from bot.encounter.commands import Begin, EndTurn, Move
from bot.encounter.events import Moved
from bot.encounter.protocols.game import Game, Handler, game_of
from bot.encounter.shortcuts import Shortcut, priced_tap
from bot.encounter.state import Character, Encounter, Name, Place, Transient, Turn, Whole, ids
from bot.encounter.stats import Stat
from bot.encounter.wording import group, name
from bot.language.amounts import read_whole
from bot.play import turns
from bot.play.names import selection
from bot.play.turns import end_tap
from bot.present.board import cast_rows
from bot.rules.common import Rules


class TrackRules(Rules):
    pace: int = 3


@dataclass(frozen=True, slots=True, kw_only=True)
class Runner(Character):
    pace: Whole = 0
    square: Whole = 0
    run: Transient[Whole] = 0  # this turn


@dataclass(frozen=True, kw_only=True)
class Track(Encounter[Runner, Place]):
    characters: dict[Whole, Runner] = field(default_factory=dict)
    places: dict[Whole, Place] = field(default_factory=dict)
    departed: Transient[dict[Whole, Runner]] = field(default_factory=dict)
    first_there: dict[Whole, Name] = field(default_factory=dict)  # by square


@dataclass(frozen=True, slots=True, kw_only=True)
class Ran(Moved):
    path: tuple[Whole, ...]


def move(draft, command):
    (runner,) = selection.own(draft, command)
    if not game_of(draft).order.may_act(draft, runner):
        raise selection.not_their_turn(draft, [runner], "somebody else is up")
    squares = read_whole(command.to, "A run", 1, runner.pace - runner.run)
    end = runner.square + squares
    draft.put(replace(runner, square=end, run=runner.run + squares))
    firsts = {end: runner.name} | draft.state.first_there
    draft.state = replace(draft.state, first_there=dict(sorted(firsts.items())))
    draft.events.append(Ran(character=runner.id, path=(runner.square, end)))
    draft.tell(f"{name(runner)} runs to square {end}.")
    draft.movers = (runner.id,)


def begin(draft, _command):
    draft.state = replace(draft.state, pressured=True)
    draft.tell("Go!")
    turns.open_turn(draft, Turn(up=(min(draft.state.characters),)))


def end_turn(draft, _command=None):
    (runner,) = draft.state.up
    draft.put(replace(runner, run=0))
    draft.tell(f"{name(runner)} rests.")
    turns.close(draft, [runner], [])
    later = [key for key in draft.state.characters if key > runner.id]
    turns.open_turn(draft, Turn(up=(min(later or draft.state.characters),)))


class TrackGame(Game[Runner, Place, Track, TrackRules]):
    preset = TrackRules(game="track", title="Track")
    character_type = Runner
    encounter_type = Track
    event_types = (Ran,)
    stats = (Stat(name="pace", title="Pace", default=lambda rules: rules.pace, least=1, most=9),)
    handlers = (Handler(Move, move), Handler(Begin, begin), Handler(EndTurn, end_turn))

    skip_turn = staticmethod(end_turn)

    def place(self, draft, cast, at):
        square = read_whole(at or "0", "A square", 0, 99)
        draft.put(*(replace(runner, square=square) for runner in cast))
        return f"on square {square}"

    def position(self, thing):
        return thing.square

    def may_act(self, view, character):
        return not view.state.pressured or view.state.is_up(character)

    def distance(self, view, origin, to):
        others = selection.things(view, to) if to else view.visible.things
        return [f"From {name(origin)}:", *(f"{name(t)} {t.square - origin.square}" for t in others)]

    def shortcuts_at_start(self, view):
        cast = view.visible.up
        step = priced_tap("step", cast, None, self.stamp(view, cast, None))
        return [Shortcut("Step", step), Shortcut("Rest", end_tap(view))] if cast else []

    def command_for(self, view, verb, cast, target):
        return Move(to="1", character=ids(cast))

    def who_is_up(self, view):
        return f"{group(view.visible.up)} to run."

    def board_rows(self, view):
        return cast_rows(view, None, lambda runner: [f"square {runner.square}"])

    def help(self, rules):
        return (f"Run up to {rules.pace} squares a turn.",)
