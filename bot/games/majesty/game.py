"""The game's definition: all that the engine knows of it."""

from functools import partial
from types import MappingProxyType
from typing import cast

from bot.encounter.commands import GrantAp, Push, SetBackground, SetPlace, Sing
from bot.encounter.protocols.game import Game, Handler
from bot.encounter.stats import Stat
from bot.games.majesty import acts, areas, board, map_marks, passing, songs, strikes
from bot.games.majesty.acts import MajestyAct
from bot.games.majesty.budget import MajestyPoints
from bot.games.majesty.controls import MajestyControls
from bot.games.majesty.effects import MajestyEffects
from bot.games.majesty.state import MajestyCharacter, MajestyDraft, MajestyEncounter
from bot.language.text import bold, code
from bot.parts.budgets.points import rulings
from bot.parts.budgets.points.commands import (
    PointsAddArea,
    PointsAddEffect,
    PointsConfigure,
    PointsMove,
)
from bot.parts.budgets.points.phrasing import PointsPhrasing
from bot.parts.budgets.points.questions import DistancePrices
from bot.parts.budgets.points.state import PointsSettings
from bot.parts.field.placing import backgrounds, placement, pushes
from bot.parts.field.space import Field
from bot.parts.field.state import Landmark, MovedOnField
from bot.parts.orders.war_scroll.commands import ScrollBegin, ScrollEndTurn
from bot.parts.orders.war_scroll.order import WarScroll, begin, end_turn
from bot.play import moves
from bot.play.effects import add as add_effect
from bot.present.help import examples, help_line
from bot.rules import limits, ruleset
from bot.rules.ruleset import Majesty

_WALLS = "which shorten Songs and never stop a spirit"


class MajestyGame(Game[MajestyCharacter, Landmark, MajestyEncounter, Majesty]):
    """Allies of Majesty."""

    space = Field(DistancePrices)
    budget = MajestyPoints()
    order = WarScroll()
    effects = MajestyEffects()
    phrasing = PointsPhrasing(stays=[passing.IN_SONG])
    controls = MajestyControls()
    preset = cast("Majesty", ruleset.preset("majesty"))
    character_type = MajestyCharacter
    encounter_type = MajestyEncounter
    event_types = (MovedOnField,)
    stats = (
        Stat(name="speed", title="Speed", default=lambda rules: rules.defaults.speed, least=1),
        Stat(
            name="swiftness",
            title="Swiftness",
            default=lambda rules: rules.defaults.swiftness,
            least=-limits.FIGURE,
            most=limits.FIGURE,
        ),
        Stat(
            name="tier",
            title="Tier",
            default=lambda rules: rules.defaults.tier,
            choices=lambda rules: rules.bases,
        ),
        strikes.WEAPON,
    )
    handlers = (
        Handler(PointsMove, moves.move),
        Handler(MajestyAct, acts.act),
        Handler(PointsAddEffect, add_effect),
        Handler(PointsAddArea, areas.add),
        Handler(Sing, songs.sing),
        Handler(ScrollBegin, begin),
        Handler(ScrollEndTurn, end_turn),
        Handler(PointsConfigure, rulings.configure),
        Handler(SetPlace, placement.set_place),
        Handler(SetBackground, partial(backgrounds.set_background, walls=_WALLS)),
        Handler(Push, pushes.push),
        Handler(GrantAp, rulings.grant_ap),
    )
    describe_settings = staticmethod(rulings.describe_settings)
    board_facts = staticmethod(board.facts)
    option_words = MappingProxyType(
        {
            "song": lambda rules: [*songs.listed_songs(rules), songs.STOP],
            "size": lambda _: ("4", "12", "10 x 20", "10 x 20 x 8"),
        }
    )
    mark_scene = staticmethod(map_marks.mark_scene)
    distance_notes = staticmethod(strikes.notes_between)

    def new_encounter(self, rules: Majesty, name: str | None) -> MajestyEncounter:
        settings = PointsSettings(leeway=rules.movement.leeway)
        return MajestyEncounter(game=rules.game, name=name, settings=settings)

    def settle(self, draft: MajestyDraft) -> None:
        """Say what moves and reveals came to, stop the fallen's Songs, and end an empty Turn."""
        areas.settle(draft)
        songs.tell_revealed(draft)
        songs.silence_the_fallen(draft)
        self.order.settle(draft)

    def describe_stats(self, rules: Majesty, character: MajestyCharacter) -> dict[str, str]:
        """The usual weapon goes unsaid."""
        words = super().describe_stats(rules, character)
        words["weapon"] = f"{character.weapon} weapon"
        usual = character.weapon == rules.defaults.weapon
        return {key: text for key, text in words.items() if key != "weapon" or not usual}

    def help(self, rules: Majesty) -> tuple[str, ...]:
        step = f'{rules.movement.step:g}"'
        routes = examples("3 north 4 up", "4 away from Imp", "within 12 of Imp", "land")
        return (
            f"{bold(rules.title)}: 1 AP moves you {step} in any direction, up and down too.",
            help_line("/join", "adds your character."),
            help_line(
                "/move",
                f"to a name, or {routes}. "
                f"Prices show as you type. Add {code('action:Strike')} to close in and Strike.",
            ),
            help_line("/act", "spends AP where you stand."),
            help_line("/sing", "starts Winds of Heaven, or any Song, for all in its Range."),
            help_line("/effect add", "for Defensive Stance, a Horse and more."),
            help_line("/area add", f"makes a Barrier, and {code('/track')} keeps Endurance."),
            help_line("/turn end", "when you are done. You may carry AP over, or stand ready."),
        )
