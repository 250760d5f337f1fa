"""The game's definition: all that the engine knows of it."""

from types import MappingProxyType
from typing import cast

from bot.encounter.commands import AddArea, AddEffect, SetLink
from bot.encounter.protocols.game import Game, Handler
from bot.encounter.state import Place
from bot.games.reclaimers import areas, configure, moves, openings
from bot.games.reclaimers.acting import actions, rolls, shoves
from bot.games.reclaimers.aiming import cover
from bot.games.reclaimers.commands import ReclaimersAct, ReclaimersConfigure, Roll, Shove
from bot.games.reclaimers.controls import ReclaimersControls
from bot.games.reclaimers.effects import ReclaimersEffects
from bot.games.reclaimers.phrasing import ReclaimersPhrasing
from bot.games.reclaimers.showing import board, map_marks
from bot.games.reclaimers.showing.help import help_lines
from bot.games.reclaimers.state import (
    ReclaimersCharacter,
    ReclaimersDraft,
    ReclaimersEncounter,
    ReclaimersSettings,
)
from bot.games.reclaimers.stats import THREAT, WEAPON, describe_stats
from bot.parts.budgets.bands import corrections, waiting
from bot.parts.budgets.bands.agility import AGILITY
from bot.parts.budgets.bands.commands import BandsMove, Cross
from bot.parts.graph import cells
from bot.parts.graph.commands import Correct, GraphPush, GraphSetPlace, Measure, Settle
from bot.parts.graph.linking import doubts, host_link, links
from bot.parts.graph.moving import placement
from bot.parts.graph.space import Graph
from bot.parts.graph.state import MovedInScene
from bot.parts.orders.sides.commands import SidesBegin
from bot.parts.orders.sides.order import Sides
from bot.play.effects import add as add_effect
from bot.play.moves import move
from bot.rules import ruleset
from bot.rules.band_ruleset import Reclaimers


class ReclaimersGame(Game[ReclaimersCharacter, Place, ReclaimersEncounter, Reclaimers]):
    """Reclaimers."""

    space = Graph()
    budget = moves.ReclaimersBands()
    order = Sides()
    effects = ReclaimersEffects()
    phrasing = ReclaimersPhrasing()
    controls = ReclaimersControls()
    preset = cast("Reclaimers", ruleset.preset("reclaimers"))
    character_type = ReclaimersCharacter
    encounter_type = ReclaimersEncounter
    event_types = (MovedInScene,)
    stats = (AGILITY, THREAT, WEAPON)
    handlers = (
        Handler(BandsMove, move),
        Handler(ReclaimersAct, actions.act),
        Handler(AddEffect, add_effect),
        Handler(SidesBegin, openings.begin),
        Handler(ReclaimersConfigure, configure.configure),
        Handler(GraphSetPlace, placement.set_place),
        Handler(GraphPush, shoves.push),
        Handler(Shove, shoves.shove),
        Handler(Cross, moves.cross),
        Handler(Roll, rolls.roll_later),
        Handler(AddArea, areas.add),
        Handler(SetLink, host_link.link),
        Handler(Measure, corrections.measure),
        Handler(Correct, corrections.correct),
        Handler(Settle, doubts.settle),
    )
    option_words = MappingProxyType({"size": lambda rules: [row.name for row in rules.bands.rows]})
    board_facts = staticmethod(board.facts)
    distance_notes = staticmethod(board.attack_note)
    mark_scene = staticmethod(map_marks.mark_scene)
    describe_stats = staticmethod(describe_stats)
    describe_settings = staticmethod(configure.describe_settings)
    help = staticmethod(help_lines)

    def new_encounter(self, rules: Reclaimers, name: str | None) -> ReclaimersEncounter:
        settings = ReclaimersSettings(scale=rules.movement.scale)
        return ReclaimersEncounter(game=rules.game, name=name, settings=settings)

    def settle(self, draft: ReclaimersDraft) -> None:
        """End what has lapsed, say who crossed an area's edge, and drop needless spots."""
        cover.settle(draft)
        self.order.settle(draft)
        waiting.settle(draft)
        areas.settle(draft)
        links.tidy(draft)
        cells.settle(draft)
