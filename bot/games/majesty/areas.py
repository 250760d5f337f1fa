"""What this game's areas carry, and what is told after a move or a reveal."""

import re
from dataclasses import replace
from itertools import chain

from bot.encounter.view import EncounterView
from bot.games.majesty import effects, passing
from bot.games.majesty.state import MajestyDraft, MajestyView
from bot.language.refusal import Refusal
from bot.language.text import code, counted, echo, fold
from bot.parts.budgets.points.commands import PointsAddArea
from bot.parts.budgets.points.effects import rate_of, rule_of
from bot.parts.budgets.points.profiles import profile_of
from bot.parts.budgets.points.state import PointsArea, PointsEffect
from bot.parts.field.areas.crossings import through_areas, ways_of
from bot.parts.field.placing import shapes
from bot.parts.orders.war_scroll.advance import cycles_on
from bot.play import add_area, crossings
from bot.rules import steps

_FIGURE = re.compile(r"[x*+-] ?[0-9.,]+|[0-9.,]+ ?[x%]|half|double")


def add(draft: MajestyDraft, command: PointsAddArea) -> None:
    """/area add."""
    effects.check_cycles(cycles := command.cycles, command.turns)
    shape = PointsArea(id=0, name="", size=shapes.read_size(command.size), edge=command.edge)
    area = replace(
        add_area.requested(draft, command, shape),
        effect=_effect(draft, command),
        until=cycles_on(draft, cycles) if cycles else None,
    )
    add_area.add(draft, area, command.at, lasts=counted(cycles, "Cycle") if cycles else "")
    if area.effect and not draft.context.host:
        _check_fair(draft, area.effect)


def _effect(view: MajestyView, command: PointsAddArea) -> PointsEffect | None:
    if (asked := add_area.effect_asked(view, command, _FIGURE)) is None:
        return None
    if asked.amount is not None and fold(asked.name) in map(fold, view.rules.counters):
        raise Refusal(
            f"{echo(asked.name)} is a counter, and an area's amount changes how far a step goes. "
            f"Use {code('/track')} with {code('character:everyone in')} and the area's name."
        )
    effect = effects.make(view, asked.name, asked)
    if rule_of(view.rules, effect.name).kind not in {"rate", "label", "first steps"}:
        raise Refusal(
            f"An area carries a rate or a label, and {effect.name} is neither. Add the area "
            f"alone, then give {code('/effect add')} for {code(f'everyone in {command.name}')}."
        )
    return effect


def _check_fair(draft: MajestyDraft, effect: PointsEffect) -> None:
    """As with an effect, only a Host keeps somebody else from moving."""
    rules = draft.rules
    before: MajestyView = EncounterView(rules, draft.before, draft.context)
    stops = steps.pace(rules.movement.step, [rate_of(rules, effect)], 0).immobile or any(
        profile_of(draft, other).held_by and not profile_of(before, other).held_by
        for other in draft.visible.characters.values()
        if not draft.is_mine(other)
    )
    if stops:
        raise Refusal(
            "That area would keep others from moving, so only a Host may add it. Ask one, or give "
            f"an amount such as {code('x0.5')}."
        )


def settle(draft: MajestyDraft) -> None:
    """After any change, say what its moves have come to, and describe what it has revealed."""
    if ways := ways_of(draft):
        crossings.tell(draft, chain(through_areas(draft, ways), passing.through_songs(draft, ways)))
        passing.tell_senses(draft, ways)
    for area in add_area.revealed(draft):
        add_area.tell(draft, area)
