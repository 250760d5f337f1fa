"""What the engine asks of a game. A method that is not abstract may be left as it is.

A subclass may give a method as `name = staticmethod(function)`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Generic

from typing_extensions import TypeVar

from bot.encounter.commands import AskCost, Command, K, Move, Tap, extended
from bot.encounter.completion import Suggestion
from bot.encounter.draft import Draft
from bot.encounter.events import Event
from bot.encounter.form_fields import FormField, FormMaker
from bot.encounter.pictures import Drawable, Images
from bot.encounter.prompts import Option
from bot.encounter.replays import Clip, Replay
from bot.encounter.shortcuts import Preview, Shortcut, fingerprint, price_stamp
from bot.encounter.state import Area, Character, Effect, Encounter, Place, ids
from bot.encounter.stats import Stat
from bot.encounter.view import EncounterView
from bot.language.refusal import Refusal
from bot.language.text import code
from bot.rules.common import CounterRule, Rules

GC = TypeVar("GC", bound=Character, default=Character)
GP = TypeVar("GP", bound=Place, default=Place)
GE = TypeVar("GE", bound=Encounter, default=Encounter)
GR = TypeVar("GR", bound=Rules, default=Rules)
D = TypeVar("D", contravariant=True)


class Handler(Generic[D]):
    """How a draft is changed by one kind of command, which may be a game's subclass of it."""

    def __init__(self, kind: type[K], run: Callable[[D, K], None]) -> None:
        self.kind: type[Command] = kind
        self.run: Callable[[D, Command], None] = lambda d, given: run(d, extended(kind, given))


class Game(ABC, Generic[GC, GP, GE, GR]):
    """One game, by its types of character, place, encounter and ruleset."""

    preset: GR
    character_type: type[GC]
    encounter_type: type[GE]
    event_types: tuple[type[Event], ...] = ()
    stats: tuple[Stat[GR], ...] = ()
    handlers: tuple[Handler[Draft[GC, GP, GE, GR]], ...]

    # The scene

    def new_encounter(self, rules: GR, name: str | None) -> GE:
        """An empty, calm scene."""
        return self.encounter_type(game=rules.game, name=name)

    @abstractmethod
    def place(self, draft: Draft[GC, GP, GE, GR], cast: list[GC], at: str | None, /) -> str:
        """Put characters down, new or not. Returns where, in words."""

    @abstractmethod
    def position(self, thing: GC | GP, /) -> object:
        """Where something stands."""

    def reads_as_move(self, rules: GR, text: str, /) -> bool:
        """Whether a name would be mistaken for a route."""
        return False

    def reveal(self, draft: Draft[GC, GP, GE, GR], cast: list[GC], /) -> None:
        """Settle what the table learns of characters who have just stopped being hidden."""
        return

    def whereabouts(self, view: EncounterView[GC, GP, GE, GR], character: GC, /) -> str:
        """Where a character is from what the table can see near it, or nothing."""
        return ""

    def is_within(
        self, view: EncounterView[GC, GP, GE, GR], origin: GC | GP, other: GC, length: str, /
    ) -> bool:
        """Whether a character is within a typed distance of something."""
        raise Refusal(f"{view.rules.title} picks nobody by distance. Name them.")

    def is_inside(self, view: EncounterView[GC, GP, GE, GR], area: Area, character: GC, /) -> bool:
        """Whether a character is in an area."""
        return False

    def area_places(self, state: GE, /) -> list[GP]:
        """A place with the id and name of each area that the table can see."""
        return []

    def after_revert(self, old: GE, new: GE, /) -> GE:
        """Mend a state from which a step was taken out beneath later, secret ones."""
        return new

    def faults(self, rules: GR, state: GE, /) -> Iterable[str]:
        """What is wrong with the game's own part of a state that came from outside."""
        return ()

    def rules_fault(self, rules: GR, /) -> str | None:
        """What is wrong with house rules that the ruleset's type could not see."""
        return None

    # Turns

    @abstractmethod
    def may_act(self, view: EncounterView[GC, GP, GE, GR], character: GC, /) -> bool:
        """Whether a character may move or act just now."""

    def is_out(self, rules: GR, character: GC, /) -> bool:
        """Whether a character is out of the fight."""
        return False

    @abstractmethod
    def skip_turn(self, draft: Draft[GC, GP, GE, GR], /) -> None:
        """End a turn that its player has let lapse."""

    def settle(self, draft: Draft[GC, GP, GE, GR], /) -> None:
        """After any change, do what follows by itself, such as ending a turn that is empty."""
        return

    def arriving(
        self, view: EncounterView[GC, GP, GE, GR], new: GC, like: GC, /, *, same: bool
    ) -> GC:
        """A newcomer that gets no turn back by it.

        `like` is its packmate, or its namesake who left; `same`, that this is that one returning.
        """
        return new

    # Effects

    def freedoms(self, rules: GR, character: GC, /) -> tuple[float, ...]:
        """Measures of being able to move and act. Only its player or a Host may lower one."""
        return ()

    def defeat_effect(self, rules: GR, /) -> str | None:
        """The listed effect that takes a character out of the fight."""
        return None

    def listed_effects(self, rules: GR, /) -> Mapping[str, Sequence[str]]:
        """The effects that the ruleset lists, each with its other names."""
        return {}

    def effect_note(self, rules: GR, effect: str, /) -> str:
        """A fact for an effect's suggestion."""
        return ""

    def describe_effects(self, rules: GR, character: GC, /) -> list[str]:
        """Each of a character's effects with its figures."""
        return [effect.name for effect in character.effects]

    def lasting_effects(self, rules: GR, character: GC, /) -> list[Effect]:
        """Those of a character's effects that are saved with it, unless they are timed."""
        return []

    def listed_counters(self, rules: GR, /) -> Mapping[str, CounterRule]:
        """The counters that the ruleset knows."""
        return {}

    # Questions

    cost_type: type[AskCost] = AskCost
    unit: str = "a distance"  # ends `Leave it out, or give …`
    placing_phrases: tuple[str, ...] = ()  # what may stand before a name in `at`

    @abstractmethod
    def distance(
        self, view: EncounterView[GC, GP, GE, GR], origin: GC | GP, to: str | None, /
    ) -> list[str]:
        """/distance: to one thing, or with no `to` a heading and a row for everything."""

    def distance_options(
        self, view: EncounterView[GC, GP, GE, GR], origin: GC | GP, to: str, /
    ) -> list[Option]:
        """Buttons for the answer about one thing."""
        return []

    def claims_cost(self, rules: GR, question: AskCost, /) -> bool:
        """Whether a /cost that names no game can only be meant for this one."""
        return False

    def cost(self, view: EncounterView[GC, GP, GE, GR], question: AskCost, /) -> list[str]:
        """/cost."""
        raise Refusal(f"{view.rules.title} has no calculator. Try {code('/distance')}.")

    def suggest_moves(
        self, view: EncounterView[GC, GP, GE, GR], cast: list[GC], command: Move, /
    ) -> Iterable[Suggestion]:
        """Routes that half-typed text could become, each at the price of the move."""
        return ()

    def suggest_actions(self, rules: GR, typed: str, /) -> list[Suggestion]:
        """Actions that half-typed text could become."""
        return []

    def suggest_move_actions(self, rules: GR, typed: str, /) -> list[Suggestion]:
        """The same, for an action that goes with a move."""
        return self.suggest_actions(rules, typed)

    def suggest_lengths(self, rules: GR, typed: str, /) -> list[Suggestion]:
        """The game's usual distances."""
        return []

    # Controls

    shares_turns: bool = False  # several players may take one turn, so their menus are private
    has_pad: bool = False
    route_example: str = "Where to"
    placing_example: str = "Where"
    push_fields: tuple[FormField, ...] = ()  # with any, a push may leave out how far and from what
    action_fields: tuple[FormField, ...] = ()  # the options of /act that its form asks for
    move_fields: tuple[FormField, ...] = ()  # and those of /move
    forms: Mapping[str, FormMaker] = MappingProxyType({})  # its own, by the verb that opens each

    def shortcuts_at_start(self, view: EncounterView[GC, GP, GE, GR], /) -> list[Shortcut]:
        """The likely moves of whoever is up."""
        return []

    def shortcuts_after_move(
        self, view: EncounterView[GC, GP, GE, GR], cast: list[GC], /
    ) -> list[Shortcut]:
        """What usually follows a move."""
        return []

    def out_of_turn(
        self, view: EncounterView[GC, GP, GE, GR], before: GE | None, /
    ) -> list[Shortcut]:
        """Buttons for what somebody may do out of turn; with `before`, only what is new since."""
        return []

    def unpriced_command(self, view: EncounterView[GC, GP, GE, GR], tap: Tap, /) -> Command | None:
        """The command behind a button that rests on no price and no turn, if this is one."""
        return None

    def destinations(
        self, view: EncounterView[GC, GP, GE, GR], cast: list[GC], /
    ) -> list[Shortcut]:
        """The entries of Go to…, likeliest first."""
        return []

    def actions(self, view: EncounterView[GC, GP, GE, GR], cast: list[GC], /) -> list[Shortcut]:
        """The entries of Do…, likeliest first."""
        return []

    def host_entries(self, view: EncounterView[GC, GP, GE, GR], /) -> list[Shortcut]:
        """What the game adds to the Host's More…."""
        return []

    def placings(self, view: EncounterView[GC, GP, GE, GR], cast: list[GC], /) -> list[str]:
        """Likely spots for newcomers, as `at` takes them."""
        return []

    def preview(self, view: EncounterView[GC, GP, GE, GR], cast: list[GC], to: str, /) -> Preview:
        """What the pad shows of a route. With none, where the mover stands."""
        raise Refusal(f"{view.rules.title} has no pad. Try {code('/move')}.")

    def tap_stamp(
        self,
        view: EncounterView[GC, GP, GE, GR],
        verb: str,
        cast: list[GC],
        target: GC | GP | None,
        /,
    ) -> str | None:
        """A `price_stamp` of what a shortcut costs now, or None if it can't be played."""
        return self.stamp(view, cast, target)

    def command_for(
        self,
        view: EncounterView[GC, GP, GE, GR],
        verb: str,
        cast: list[GC],
        target: GC | GP | None,
        /,
    ) -> Command | None:
        """The command that a shortcut stands for."""
        return None

    def stamp(
        self, view: EncounterView[GC, GP, GE, GR], cast: list[GC], target: GC | GP | None, /
    ) -> str:
        """A `price_stamp` of all that a question's buttons rest on."""
        places = [self.position(thing) for thing in (*cast, target) if thing]
        return price_stamp(view.state.turn_number, view.state.pressured, ids(cast), places)

    def turn_stamp(self, state: GE, character: GC | None, /) -> str:
        """A fingerprint of one turn, which lasts through the moves made in it."""
        return fingerprint(state.pressured, state.turn_number, state.turn and state.turn.up)

    # Words and pictures

    # The maps that /map can be asked for by name, where there are several.
    map_views: Mapping[
        str, Callable[[EncounterView[GC, GP, GE, GR], GC | None], Drawable | None]
    ] = MappingProxyType({})

    @abstractmethod
    def who_is_up(self, view: EncounterView[GC, GP, GE, GR], /) -> str:
        """One sentence on where play stands under pressure."""

    @abstractmethod
    def board_rows(self, view: EncounterView[GC, GP, GE, GR], /) -> Iterable[str]:
        """Who and what is where."""

    @abstractmethod
    def help(self, rules: GR, /) -> tuple[str, ...]:
        """The game in a sentence, and its commands."""

    def describe_stats(self, rules: GR, character: GC, /) -> dict[str, str]:
        """Each stat in words, by its name."""
        return {stat.name: f"{stat.title} {getattr(character, stat.name)}" for stat in self.stats}

    def describe_settings(self, state: GE, /) -> list[str]:
        """The game's own settings in words."""
        return []

    def board_notes(self, view: EncounterView[GC, GP, GE, GR], /) -> list[str]:
        """What a running board says beneath who is up."""
        return []

    def round_heading(self, view: EncounterView[GC, GP, GE, GR], /) -> list[str]:
        """What a card says when a new round opens."""
        return []

    def standing_ready(self, view: EncounterView[GC, GP, GE, GR], /) -> list[str]:
        """Who is waiting to act out of turn."""
        return []

    def turn_advice(self, view: EncounterView[GC, GP, GE, GR], /) -> list[str]:
        """What a card suggests to those who may take the turn."""
        return []

    def progress(self, state: GE, /) -> str:
        """How far the fight got, to follow the recap's count of turns."""
        return ""

    def totals(self, view: EncounterView[GC, GP, GE, GR], cast: list[GC], /) -> list[str]:
        """For the recap, how far a character or a pack moved, and at what cost."""
        return []

    def sketch(self, view: EncounterView[GC, GP, GE, GR], focus: GC | None, /) -> Drawable | None:
        """The map, around `focus` if there is one; None while there is nothing to draw."""
        return None

    def overview(self, view: EncounterView[GC, GP, GE, GR], /) -> Drawable | None:
        """The map with all of the Host's picture in it."""
        return self.sketch(view, None)

    def close_up(self, view: EncounterView[GC, GP, GE, GR], focus: GC, /) -> Drawable | None:
        """The map that shows a character's portrait large."""
        return self.sketch(view, focus)

    def replay(self, clips: Sequence[Clip], images: Images, /) -> Replay:
        """Draw a fight's steps as an animation, from any thread."""
        raise Refusal(f"{self.preset.title} has no replay. Try {code('/log')}.")
