"""The games whose space is a field with no grid."""

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from types import MappingProxyType

from bot.encounter.commands import AddArea, Move, Push, SetBackground, SetPlace, UseDoor
from bot.encounter.draft import Draft
from bot.encounter.protocols.game import Handler, game_of
from bot.encounter.scene import Point, Scene
from bot.encounter.state import EffectList, Transient, Whole
from bot.encounter.view import EncounterView
from bot.games.general.areas import adding
from bot.games.general.controls import GeneralControls
from bot.games.general.game import HANDLERS, GeneralGame
from bot.games.general.state import GeneralCharacter
from bot.language.labels import LABEL_BREAK
from bot.language.refusal import Refusal
from bot.parts.budgets.speed import prices
from bot.parts.budgets.speed.budget import Speed
from bot.parts.budgets.speed.phrasing import SpeedPhrasing
from bot.parts.field import units
from bot.parts.field.areas.crossings import through_areas, ways_of
from bot.parts.field.distance import Prices
from bot.parts.field.placing import backgrounds, placement, pushes, shapes
from bot.parts.field.reading.phrasing import FieldPhrasing
from bot.parts.field.reading.route import Reading
from bot.parts.field.space import Field
from bot.parts.field.state import FieldThing, Landmark, MovedOnField
from bot.parts.figures.state import FigureEffect, flies
from bot.parts.lines.detours import Shut
from bot.parts.lines.doors import LineDoors
from bot.parts.lines.ground import Ground, push_end
from bot.parts.lines.scene import mark_scene
from bot.parts.lines.state import LineArea, LineCharacter, LineEncounter
from bot.parts.lines.ways import Lines
from bot.parts.orders.initiative.state import InitiativeEncounter
from bot.play import add_area, crossings
from bot.rules.general.field import LineRules


@dataclass(frozen=True, kw_only=True)
class _Character(GeneralCharacter, LineCharacter):
    effects: EffectList[FigureEffect] = ()


@dataclass(frozen=True, kw_only=True)
class _Encounter(InitiativeEncounter[_Character, Landmark], LineEncounter[_Character]):
    characters: dict[Whole, _Character] = field(default_factory=dict)
    places: dict[Whole, Landmark] = field(default_factory=dict)
    areas: dict[Whole, LineArea] = field(default_factory=dict)
    departed: Transient[dict[Whole, _Character]] = field(default_factory=dict)


_View = EncounterView[_Character, Landmark, _Encounter, LineRules]
_Draft = Draft[_Character, Landmark, _Encounter, LineRules]
_WAYS = Lines[_Character, _Encounter]()
_DOORS = LineDoors[_Character]()


class _Phrasing(
    SpeedPhrasing[_Character, Landmark, _Encounter, LineRules],
    FieldPhrasing[_Character, _Encounter, LineRules],
):
    unit = "a length"

    def candidates(
        self, view: _View, cast: Sequence[_Character], begun: Move, /
    ) -> Iterable[str | FieldThing]:
        with suppress(Refusal):  # the move itself will refuse another unit
            begun = replace(begun, to=units.bare(view.rules, begun.to))
        return super().candidates(view, cast, begun)

    def full_move(self, view: _View, mover: _Character, _command: Move, way: Point, /) -> float:
        """Only a flyer is offered a way up, and nobody one into the ground."""
        if way[2] > 0 and not flies(view.rules, mover):
            return 0
        left = prices.allowance(view.rules, mover, prices.Terms()).most
        end = Ground(view, mover).straight_on(way, left or prices.speed_of(view.rules, mover))
        return round(math.dist(mover.at, (*end[:2], max(0.0, end[2]))), 2)


class _Prices(Prices):
    """What /distance adds: the price of going there, or what is in the way."""

    def __init__(self, view: _View, mover: _Character) -> None:
        self._view, self._mover = view, mover

    def row(self, thing: FieldThing, /) -> tuple[list[str], bool]:
        return self._facts(thing.name), True

    def answer(self, reading: Reading, /) -> list[str]:
        facts = self._facts(reading.text)
        return [f"Going there: {LABEL_BREAK.join(facts)}."] if facts else []

    def _facts(self, to: str) -> list[str]:
        try:
            quote = game_of(self._view).budget.quote(self._view, [self._mover], Move(to=to))
        except Shut as shut:
            return [f"{shut.cause} is in the way"]
        except Refusal:  # one who can't move is still told how far things are
            return []
        length, *rest = quote.brief() or [""]
        return [f"move {length}", *rest, *quote.changes()] if length else []


def _area_shape(draft: _Draft, command: AddArea) -> LineArea:
    return LineArea(id=0, name="", size=shapes.read_size(draft.rules, command.size))


class FieldGame(GeneralGame[_Character, Landmark, _Encounter, LineRules]):
    """Round bases, which move in straight lines."""

    rules_type = LineRules
    character_type = _Character
    encounter_type = _Encounter
    event_types = (MovedOnField,)
    space = Field(_Prices)
    budget = Speed(_WAYS)
    phrasing = _Phrasing()
    controls = GeneralControls(_WAYS, _DOORS, has_pad=True)
    option_words = MappingProxyType({"size": lambda _: ("2", "4", "4 x 6", "4 x 6 x 3")})
    handlers = (
        *HANDLERS,
        adding(_area_shape),
        Handler(SetPlace, placement.set_place),
        Handler(SetBackground, partial(backgrounds.set_background, walls="which stop a move")),
        Handler(UseDoor, _DOORS.use),
        Handler(Push, partial(pushes.push, stop=push_end)),
    )

    def settle(self, draft: _Draft) -> None:
        if ways := ways_of(draft):
            crossings.tell(draft, through_areas(draft, ways))
        add_area.tell(draft, add_area.revealed(draft))
        super().settle(draft)

    def mark_scene(self, view: _View, scene: Scene, /) -> Scene:
        return super().mark_scene(view, mark_scene(view, scene))
