"""The game's definition: all that the engine knows of it."""

from typing import cast

from bot.encounter.commands import AddArea, AddEffect, EndTurn, Give, Rule
from bot.encounter.form_fields import WITH, FormField
from bot.encounter.game import Game, Handler
from bot.encounter.state import Effect, Place
from bot.games.reclaimers import (
    actions,
    add_effect,
    answers,
    areas,
    board,
    calculator,
    chase,
    configure,
    cover,
    distance,
    doubts,
    effects,
    host_link,
    links,
    menus,
    move_suggestions,
    moves,
    obstacles,
    order,
    placement,
    pushes,
    quotes,
    rolls,
    routes,
    shortcuts,
    sketches,
    status,
)
from bot.games.reclaimers import forms as own_forms
from bot.games.reclaimers.commands import (
    Correct,
    Cross,
    Measure,
    ReclaimersAct,
    ReclaimersBegin,
    ReclaimersConfigure,
    ReclaimersCost,
    ReclaimersMove,
    ReclaimersPush,
    ReclaimersSetPlace,
    Roll,
    SetLink,
    Settle,
    Shove,
)
from bot.games.reclaimers.faults import scene_faults
from bot.games.reclaimers.help import help_lines
from bot.games.reclaimers.state import (
    MovedInScene,
    ReclaimersCharacter,
    ReclaimersDraft,
    ReclaimersEncounter,
    ReclaimersSettings,
    spot_of,
)
from bot.games.reclaimers.stats import AGILITY, THREAT, WEAPON, describe_stats
from bot.rules import ruleset
from bot.rules.ruleset import Reclaimers


class ReclaimersGame(Game[ReclaimersCharacter, Place, ReclaimersEncounter, Reclaimers]):
    """Reclaimers."""

    preset = cast("Reclaimers", ruleset.preset("reclaimers"))
    character_type = ReclaimersCharacter
    encounter_type = ReclaimersEncounter
    event_types = (MovedInScene,)
    stats = (AGILITY, THREAT, WEAPON)
    handlers = (
        Handler(ReclaimersMove, moves.move),
        Handler(ReclaimersAct, actions.act),
        Handler(AddEffect, add_effect.add_effect),
        Handler(ReclaimersBegin, order.begin),
        Handler(EndTurn, order.end_turn),
        Handler(Give, order.give),
        Handler(ReclaimersConfigure, configure.configure),
        Handler(ReclaimersSetPlace, placement.set_place),
        Handler(ReclaimersPush, pushes.push),
        Handler(Shove, pushes.shove),
        Handler(Cross, obstacles.cross),
        Handler(Roll, rolls.roll_later),
        Handler(AddArea, areas.add_area),
        Handler(Rule, actions.rule),
        Handler(SetLink, host_link.link),
        Handler(Measure, answers.measure),
        Handler(Correct, answers.correct),
        Handler(Settle, doubts.settle),
    )

    place = staticmethod(placement.place)
    position = staticmethod(spot_of)
    reveal = staticmethod(doubts.reveal)
    is_inside = staticmethod(areas.is_inside)
    area_places = staticmethod(areas.area_places)
    after_revert = staticmethod(links.rehomed)
    reads_as_move = staticmethod(routes.reads_as_move)
    faults = staticmethod(scene_faults)
    rules_fault = staticmethod(routes.band_name_fault)

    may_act = staticmethod(order.may_act)
    is_out = staticmethod(effects.is_out)
    skip_turn = staticmethod(order.skip)
    arriving = staticmethod(order.arriving)
    freedoms = staticmethod(effects.freedoms)
    defeat_effect = staticmethod(effects.defeat_effect)

    cost_type = ReclaimersCost
    unit = "a band"
    placing_phrases = ("from",)
    whereabouts = staticmethod(distance.whereabouts)
    is_within = staticmethod(distance.is_within)
    distance_options = staticmethod(distance.options)
    distance = staticmethod(distance.distance)
    claims_cost = staticmethod(calculator.claims_cost)
    cost = staticmethod(calculator.cost)
    suggest_moves = staticmethod(move_suggestions.suggest)
    suggest_actions = staticmethod(move_suggestions.suggest_actions)
    suggest_move_actions = staticmethod(move_suggestions.suggest_move_actions)
    suggest_lengths = staticmethod(move_suggestions.suggest_lengths)

    shares_turns = True
    route_example = "A name, far, or short to Door"
    placing_example = "A name, or short from Gate"
    action_fields = (
        FormField("range", "Range", "The weapon's band, which I remember"),
        FormField("bonus", "Bonus", "Give it, and I roll the 2d6 test", whole=True),
    )
    move_fields = (WITH,)
    push_fields = (FormField("to", "To", "The spot that a Shove sends it to"),)
    forms = own_forms.FORMS
    host_entries = staticmethod(own_forms.host_entries)
    out_of_turn = staticmethod(own_forms.out_of_turn)
    unpriced_command = staticmethod(own_forms.unpriced_command)
    shortcuts_at_start = staticmethod(shortcuts.at_start)
    shortcuts_after_move = staticmethod(shortcuts.after_move)
    destinations = staticmethod(menus.destinations)
    actions = staticmethod(menus.actions)
    placings = staticmethod(menus.placings)
    tap_stamp = staticmethod(quotes.tap_stamp)
    command_for = staticmethod(quotes.command_for)
    stamp = staticmethod(shortcuts.stamp)
    turn_stamp = staticmethod(shortcuts.turn_stamp)

    who_is_up = staticmethod(status.who_is_up)
    turn_advice = staticmethod(status.turn_advice)
    totals = staticmethod(status.totals)
    board_notes = staticmethod(chase.gaps)
    board_rows = staticmethod(board.rows)
    describe_stats = staticmethod(describe_stats)
    describe_settings = staticmethod(configure.describe_settings)
    help = staticmethod(help_lines)
    sketch = staticmethod(sketches.sketch)

    def new_encounter(self, rules: Reclaimers, name: str | None) -> ReclaimersEncounter:
        """An empty scene, at the ruleset's scale."""
        settings = ReclaimersSettings(scale=rules.movement.scale)
        return ReclaimersEncounter(game=rules.game, name=name, settings=settings)

    def settle(self, draft: ReclaimersDraft) -> None:
        """End what has lapsed, say who crossed an area's edge, and drop needless spots."""
        cover.settle(draft)
        order.settle(draft)
        obstacles.settle(draft)
        areas.settle(draft)
        links.tidy(draft)

    def listed_effects(self, rules: Reclaimers) -> dict[str, tuple[str, ...]]:
        """The ruleset's conditions."""
        return {effect: rule.also for effect, rule in rules.effects.items()}

    def describe_effects(self, rules: Reclaimers, character: ReclaimersCharacter) -> list[str]:
        """`Jetpack +1`, `Bike Far`."""
        return [effects.describe(rules, effect) for effect in character.effects]

    def lasting_effects(self, rules: Reclaimers, character: ReclaimersCharacter) -> list[Effect]:
        """Equipment lasts, and a condition doesn't."""
        return [effect for effect in character.effects if effects.lasts(rules, effect)]
