"""Where the two games differ: one record of functions each, so that nothing asks which it is."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Generic

from bot.encounter import commands as c
from bot.encounter import hints
from bot.encounter.majesty import asking as m_asking
from bot.encounter.majesty import effects as m_effects
from bot.encounter.majesty import moving as m_moving
from bot.encounter.majesty import shortcuts as m_shortcuts
from bot.encounter.majesty import staging as m_staging
from bot.encounter.majesty import suggesting as m_suggesting
from bot.encounter.majesty import turn_commands as m_turns
from bot.encounter.reclaimers import acting as r_acting
from bot.encounter.reclaimers import asking as r_asking
from bot.encounter.reclaimers import effects as r_effects
from bot.encounter.reclaimers import linking as r_linking
from bot.encounter.reclaimers import moving as r_moving
from bot.encounter.reclaimers import order as r_order
from bot.encounter.reclaimers import shortcuts as r_shortcuts
from bot.encounter.reclaimers import staging as r_staging
from bot.encounter.state import Character, Effect, Place, Sheet, Thing
from bot.encounter.table import R, Table
from bot.rules.ruleset import Game, Majesty, Reclaimers

Cast = list[Character]
Handler = Callable[[Table[Any], Any], None]


@dataclass(frozen=True, kw_only=True)
class Play(Generic[R]):
    """One game's way of doing each thing that both games do."""

    handlers: dict[type[c.Command], Handler]
    after_change: tuple[Callable[[Table[R]], None], ...]
    skip: Callable[[Table[R]], None]
    rule: Callable[[Table[R], Cast, int], None]
    may_act: Callable[[Table[R], Character], bool]
    is_out: Callable[[R, Character], bool]

    newcomer: Callable[[R, Character, Sheet | None], Character]
    with_figures: Callable[[R, Character, c.Figures], Character]
    figures_of: Callable[[R, Character], dict[str, str]]
    place: Callable[[Table[R], Cast, str | None], str]
    set_place: Callable[[Table[R], Place, str | None, str | None], str]
    reveal: Callable[[Table[R], Cast], None]

    make_effect: Callable[[Table[R], str, c.AddEffect], Effect]
    apply_effect: Callable[[Table[R], Character, Effect, c.AddEffect], tuple[Character, str]]
    describe_effect: Callable[[R, Effect], str]
    effect_lasts: Callable[[R, Effect], bool]

    distance: Callable[[Table[R], Thing, str | None], list[str]]
    suggest: Callable[[Table[R], Cast, c.Move], Iterator[hints.Suggestion]]
    at_start: Callable[[Table[R]], list[hints.Shortcut]]
    after_move: Callable[[Table[R], Cast], list[hints.Shortcut]]
    stamp: Callable[[Table[R], Cast, Thing | None], str]
    command_for: Callable[[Table[R], str, Cast, Thing | None], c.Command | None]


_MAJESTY = Play[Majesty](
    handlers={
        c.Move: m_moving.move,
        c.Act: m_moving.act,
        c.Begin: m_turns.begin,
        c.EndTurn: m_turns.end_turn,
        c.Give: m_turns.give,
        c.Push: m_staging.push,
        c.GrantAp: m_staging.grant_ap,
    },
    after_change=(m_turns.settle,),
    skip=m_turns.skip,
    rule=m_staging.rule,
    may_act=m_turns.may_act,
    is_out=m_effects.is_out,
    newcomer=m_staging.newcomer,
    with_figures=m_staging.with_figures,
    figures_of=m_staging.figures_of,
    place=m_staging.place,
    set_place=m_staging.set_place,
    reveal=m_staging.reveal,
    make_effect=m_effects.make,
    apply_effect=m_effects.apply,
    describe_effect=lambda _, effect: m_effects.describe(effect),
    effect_lasts=m_effects.lasts,
    distance=m_asking.distance,
    suggest=m_suggesting.suggest,
    at_start=m_shortcuts.at_start,
    after_move=m_shortcuts.after_move,
    stamp=lambda table, cast, target: hints.stamp(table.state, cast, target),
    command_for=m_shortcuts.command_for,
)

_RECLAIMERS = Play[Reclaimers](
    handlers={
        c.Move: r_moving.move,
        c.Act: r_acting.act,
        c.Begin: r_order.begin,
        c.EndTurn: r_order.end_turn,
        c.Give: r_order.give,
        c.Push: r_staging.push,
        c.SetLink: r_linking.link,
        c.Measure: r_linking.measure,
    },
    after_change=(r_order.settle, r_linking.tidy),
    skip=r_order.skip,
    rule=r_acting.rule,
    may_act=r_order.may_act,
    is_out=r_effects.is_out,
    newcomer=r_staging.newcomer,
    with_figures=r_staging.with_figures,
    figures_of=r_staging.figures_of,
    place=r_staging.place,
    set_place=r_staging.set_place,
    reveal=r_linking.reveal,
    make_effect=r_effects.make,
    apply_effect=r_effects.apply,
    describe_effect=r_effects.describe,
    effect_lasts=r_effects.lasts,
    distance=r_asking.distance,
    suggest=r_asking.suggest,
    at_start=r_shortcuts.at_start,
    after_move=r_shortcuts.after_move,
    stamp=r_shortcuts.stamp_now,
    command_for=r_shortcuts.command_for,
)

_PLAYS: dict[Game, Play[Any]] = {"majesty": _MAJESTY, "reclaimers": _RECLAIMERS}


def play_of(table: Table[Any]) -> Play[Any]:
    """The game that is being played."""
    return _PLAYS[table.state.game]
