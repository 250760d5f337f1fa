"""The one way to change an encounter: a command gives a changed table, or a refusal."""

from dataclasses import replace
from typing import Any

from bot.encounter import affecting, cast, choosing, hints, running
from bot.encounter import commands as c
from bot.encounter.games import Handler, play_of
from bot.encounter.state import Encounter, Settings, Thing
from bot.encounter.table import Context, Table
from bot.language.refusal import Refusal
from bot.language.text import code
from bot.rules.ruleset import Majesty, Reclaimers

TURN_IS_OVER = "That turn is over, so nothing changed. Use the newest buttons."
STALE = (
    "That button is stale: things have changed since it was offered. "
    f"Use the newest buttons, or {code('/move')}."
)

_SHARED: dict[type[c.Command], Handler] = {
    c.Join: cast.join,
    c.Leave: cast.leave,
    c.Add: cast.add,
    c.AddRoster: cast.add_roster,
    c.Edit: cast.edit,
    c.Remove: cast.remove,
    c.Hide: cast.hide,
    c.Put: cast.put,
    c.SetPlace: cast.set_place,
    c.AddEffect: affecting.add,
    c.RemoveEffect: affecting.remove,
    c.Configure: running.configure,
    c.Pause: running.pause,
    c.Rule: running.rule,
    c.Away: running.away,
    c.SkipTurn: running.skip,
}


def fresh_encounter(rules: Majesty | Reclaimers, name: str | None) -> Encounter:
    """An empty, calm scene."""
    if isinstance(rules, Majesty):
        settings = Settings(leeway=rules.movement.leeway)
    else:
        settings = Settings(scale=rules.movement.scale)
    return Encounter(game=rules.game, name=name, settings=settings)


def not_a_host() -> Refusal:
    """The refusal for a player who tries a Host's command."""
    return Refusal(
        "Only a Host can do that: whoever started the encounter, a co-host, or someone with "
        "Manage Server. Ask one of them."
    )


def decide(
    rules: Majesty | Reclaimers, state: Encounter, context: Context, command: c.Command
) -> Table[Any]:
    """Carry out a command on a copy. Raises Refusal, and then nothing has changed."""
    table: Table[Any] = Table(rules, state, context)
    play = play_of(table)
    if isinstance(command, c.Tap):
        command = _pressed(table, command)
    if command.host_only and not context.host:
        raise not_a_host()
    handler = play.handlers.get(type(command)) or _SHARED.get(type(command))
    if handler is None:
        other = "Reclaimers" if state.game == "majesty" else "Allies of Majesty"
        raise Refusal(f"That command is for {other} only, and this is {rules.title}.")
    cast.check_game(table, command)
    _check_pressure(table, command)
    if not isinstance(command, c.Away | c.SkipTurn):
        running.come_back(table)
        if state.skips:
            table.state = replace(table.state, skips=0)
    returned, table.lines = table.lines, []
    handler(table, command)
    table.lines += returned
    for settle in play.after_change:
        settle(table)
    if not table.state.map_due and _shows_on_the_map(table):
        table.state = replace(table.state, map_due=True)
    if table.opened_turn and table.state.map_due and _a_player_is_up(table):
        table.state, table.brings_map = replace(table.state, map_due=False), True
    return table


def _check_pressure(table: Table[Any], command: c.Command) -> None:
    if isinstance(command, c.Begin) and table.state.pressured:
        raise Refusal(f"The turns have already begun. {code('/turn pause')} goes back to calm.")
    if isinstance(command, c.EndTurn | c.Give | c.Pause | c.GrantAp) and not table.state.pressured:
        raise Refusal(
            f"It is calm: there are no turns, and moving is free. The Host starts them with "
            f"{code('/turn begin')}."
        )


def _pressed(table: Table[Any], tap: c.Tap) -> c.Command:
    """The command behind a button, provided that its price still holds."""
    state, play = table.state, play_of(table)
    one = table.view.characters.get(tap.character)
    if tap.verb == "back":
        return c.Away(duration="back")
    if tap.verb == "end":
        if tap.stamp != hints.turn_stamp(state, one):
            raise Refusal(TURN_IS_OVER)
        return c.EndTurn(character=(one.id,) if one else None)
    verb, chosen = tap.verb.removesuffix(hints.WHOLE_PACK), [one] if one else []
    if one and verb != tap.verb:
        chosen = choosing.packmates(table, one, play.may_act)
    things: dict[int, Thing] = {**state.places, **table.view.characters}
    target = things.get(tap.target)
    holds = chosen and tap.stamp == play.stamp(table, chosen, target)
    if holds and (command := play.command_for(table, verb, chosen, target)):
        return command
    over = state.pressured and not any(play.may_act(table, character) for character in chosen)
    raise Refusal(TURN_IS_OVER if over else STALE)


def _shows_on_the_map(table: Table[Any]) -> bool:
    before, after = table.before, table.state

    def marks(state: Encounter) -> object:
        return [(c.id, c.at, c.spot) for c in state.characters.values() if not c.hidden]

    return before.places != after.places or marks(before) != marks(after)


def _a_player_is_up(table: Table[Any]) -> bool:
    return any(table.player_of(character) is not None for character in running.waiting_on(table))
