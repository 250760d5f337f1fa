"""A third game, made outside the package: its own space and budget, and the sides' order."""

from dataclasses import dataclass, field, replace

from bot.encounter.commands import Move
from bot.encounter.events import Moved
from bot.encounter.protocols.budget import Budget, Spent
from bot.encounter.protocols.controls import Controls
from bot.encounter.protocols.effects import Effects
from bot.encounter.protocols.game import Game, Handler, game_of
from bot.encounter.protocols.phrasing import Phrasing
from bot.encounter.protocols.quote import Quote
from bot.encounter.protocols.space import Space
from bot.encounter.state import Name, Place, Transient, Whole, ids
from bot.encounter.stats import Stat
from bot.encounter.wording import name
from bot.language.amounts import read_whole
from bot.language.refusal import Refusal
from bot.parts.orders.sides import order
from bot.parts.orders.sides.commands import SidesBegin
from bot.parts.orders.sides.state import SidesCharacter, SidesEncounter
from bot.play.asking import questions
from bot.play.controls import moves, taps
from bot.play.names import selection
from bot.rules.common import Rules


class TrackRules(Rules):
    pace: int = 3


@dataclass(frozen=True, kw_only=True)
class Runner(SidesCharacter):
    pace: Whole = 0
    square: Whole = 0
    run: Transient[Whole] = 0  # this turn


@dataclass(frozen=True, kw_only=True)
class Track(SidesEncounter[Runner, Place]):
    characters: dict[Whole, Runner] = field(default_factory=dict)
    places: dict[Whole, Place] = field(default_factory=dict)
    departed: Transient[dict[Whole, Runner]] = field(default_factory=dict)
    first_there: dict[Whole, Name] = field(default_factory=dict)  # by square


@dataclass(frozen=True, slots=True, kw_only=True)
class Ran(Moved):
    path: tuple[Whole, ...]


class Lane(Space):
    def place(self, draft, cast, at):
        square = read_whole(at or "0", "A square", 0, 99)
        draft.put(*(replace(runner, square=square) for runner in cast))
        return f"on square {square}"

    def position(self, thing):
        return thing.square

    def apart(self, view, origin, thing):
        return abs(thing.square - origin.square)

    def way(self, view, origin, thing):
        return f"{self.apart(view, origin, thing)} squares"

    def board_facts(self, view, focus, thing):
        return [f"square {thing.square}"]

    def listing(self, view, origin):
        rows = questions.nearest_first(view, origin)
        return ["From here:", *(f"{row} {self.way(view, origin, pack[0])}" for row, pack in rows)]

    def measure(self, view, origin, to):
        return [f"{name(t)} {self.way(view, origin, t)}" for t in selection.things(view, to)]


@dataclass
class Run(Quote):
    runner: Runner
    squares: int

    def facts(self):
        return [f"{self.squares} squares"]


class Pace(Budget):
    def quote(self, view, cast, command):
        return Run(cast[0], read_whole(command.to, "A run", 1, 9))

    def spend(self, draft, quote):
        runner = quote.runner
        end, run = runner.square + quote.squares, runner.run + quote.squares
        if run > runner.pace:
            raise Refusal(f"That is {run - runner.pace} too far.")
        draft.put(replace(runner, square=end, run=run))
        firsts = {end: runner.name} | draft.state.first_there
        draft.state = replace(draft.state, first_there=dict(sorted(firsts.items())))
        draft.events.append(Ran(character=runner.id, path=(runner.square, end)))
        draft.tell(f"{name(runner)} runs to square {end}.")
        return Spent(ids([runner]))

    def rule(self, draft, cast, cost):
        draft.put(*(replace(runner, run=cost) for runner in cast))
        draft.tell(f"That run counts as {cost}.")

    def refresh(self, character):
        return replace(character, run=0)


class Step(taps.Priced):
    def propose(self, view, cast, target):
        return taps.Proposal(Move(to="1", character=ids(cast)), ["Step"], cast[0].square)


class TrackControls(Controls):
    def shortcuts_at_start(self, view):
        cast = list(game_of(view).order.likeliest(view))
        return [*moves.offers(view, cast, Step()), taps.end(view)] if cast else []


class TrackGame(Game[Runner, Place, Track, TrackRules]):
    preset = TrackRules(game="track", title="Track")
    character_type = Runner
    encounter_type = Track
    event_types = (Ran,)
    stats = (Stat(name="pace", title="Pace", default=lambda rules: rules.pace, least=1, most=9),)
    handlers = (Handler(SidesBegin, order.begin),)
    space, budget, order = Lane(), Pace(), order.Sides()
    effects, phrasing, controls = Effects(), Phrasing(), TrackControls()

    def help(self, rules):
        return (f"Run up to {rules.pace} squares a turn.",)
