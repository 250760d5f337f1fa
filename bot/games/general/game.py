"""The game behind every preset that is only a file. Each kind of space has a subclass."""

from dataclasses import replace
from typing import Any

from bot.encounter.commands import AddEffect, Begin
from bot.encounter.draft import Draft
from bot.encounter.protocols.game import Game, Handler
from bot.encounter.scene import Scene
from bot.encounter.state import threatens
from bot.encounter.view import EncounterView
from bot.games.general import stats
from bot.games.general.effects import GeneralEffects
from bot.games.general.state import C, E, P, R
from bot.language.text import bold, code, counted
from bot.parts.budgets.speed import acts
from bot.parts.budgets.speed.budget import Speed
from bot.parts.budgets.speed.state import SpeedAct, SpeedMove
from bot.parts.figures.lengths import length
from bot.parts.orders import chosen
from bot.play import moves
from bot.play.effects import add as add_effect
from bot.present.help import examples, help_line
from bot.rules.general.ruleset import GeneralRules

# A subclass adds its space's to these.
HANDLERS: tuple[Handler[Draft[Any, Any, Any, Any]], ...] = (
    Handler(SpeedMove, moves.move),
    Handler(SpeedAct, acts.act),
    Handler(AddEffect, add_effect),
    Handler(Begin, chosen.begin),
)


class GeneralGame(Game[C, P, E, R]):
    """A budget of Speed, and the order that the rules name."""

    featured = False
    rules_type: type[R]
    budget: Speed[C, P, E, R]
    order = chosen.ChosenOrder()
    effects = GeneralEffects()
    stats = stats.STATS

    def __init__(self, table: dict[str, object]) -> None:
        self.preset = self.rules_type.model_validate(table)

    def new_encounter(self, rules: R, name: str | None) -> E:
        state = super().new_encounter(rules, name)
        return replace(state, settings=chosen.settings_for(rules, state.settings))

    def settle(self, draft: Draft[C, P, E, R]) -> None:
        self.order.settle(draft)

    def mark_scene(self, view: EncounterView[C, P, E, R], scene: Scene, /) -> Scene:
        """A field with the opponents whom the one in focus has in reach."""
        cast = view.visible.characters
        if scene.kind != "field" or scene.focus is None:
            return scene
        (focus,) = view.current([cast[scene.focus]])
        foes = view.current(c for c in cast.values() if threatens(view.rules, c, focus))
        near = {foe.id for foe in foes if self.budget.ways.in_reach(view, focus, foe)}
        return replace(scene, tokens=tuple(t._replace(target=t.id in near) for t in scene.tokens))

    def describe_stats(self, rules: R, character: C) -> dict[str, str]:
        return stats.describe_stats(rules, character)

    def route_examples(self, rules: R) -> tuple[str, ...]:
        """What /move takes besides a name, for /help."""
        return (f"{length(rules, 3)} north", "away from Imp")

    def help(self, rules: R) -> tuple[str, ...]:
        move, actions = rules.move, rules.turn.actions
        routes = examples(*self.route_examples(rules))
        buying = (
            f" {code(f'action:{move.name}')} buys one more move."
            if move.free and move.extra
            else ""
        )
        safe = f" After {code(move.safe)}, nobody may react to your moves." if move.safe else ""
        counts = f", for 1 action or for {code('ap:')}" if actions else ""
        ground = " or ".join(rules.area_effects)
        return (
            f"{bold(rules.title)}: {_turn(rules)} Attacks and dice stay with the table.",
            help_line("/join", "adds your character."),
            help_line("/move", f"to a name, {routes}. Prices show as you type.{buying}"),
            help_line("/act", f"takes an action{counts}.{safe}"),
            help_line(
                "/effect add", f"for a condition, and {code('/track')} for {rules.first_counter}."
            ),
            help_line("/area add", f"marks a spell{f', or {ground} ground' if ground else ''}."),
            help_line("/turn end", "when you are done."),
        )


def _turn(rules: GeneralRules) -> str:
    """A turn in a sentence."""
    move, actions = rules.move, rules.turn.actions
    usual = f"your Speed, usually {rules.space.length(move.speed)}"
    times = f"{move.free} times " if move.free > 1 else ""
    goes = (
        f"a turn moves you {times}{usual}" if move.free else f"each {move.name} moves you {usual}"
    )
    has = f"a turn has {counted(actions, 'action')}, and {goes}" if actions else goes
    return f"{has}." + (" Farther needs a roll." if move.beyond == "needs a roll" else "")
