"""Running the table, in either game: settings, pauses, rulings, absences and skipped turns."""

from dataclasses import replace
from typing import Any, Literal

from bot.encounter import choosing, turns
from bot.encounter import commands as c
from bot.encounter.games import play_of
from bot.encounter.reclaimers.order import forget_travel
from bot.encounter.state import Character, Settings, Turn
from bot.encounter.table import Table, group, public
from bot.language import amounts
from bot.language.amounts import OFF, show_duration, show_inches
from bot.language.refusal import Refusal
from bot.language.text import code, echo, fold, mention, moment, unlabelled
from bot.rules.ruleset import SIDES, Side

BACK = OFF | {"back"}


def waiting_on(table: Table[Any]) -> list[Character]:
    """The characters that play is waiting for."""
    state, play = table.state, play_of(table)
    if not state.pressured or state.settings.order == "free":
        return []
    if state.up:
        return state.up
    return [c for c in state.characters.values() if play.may_act(table, c) and not table.is_away(c)]


def may_be_skipped(table: Table[Any]) -> bool:
    """The Host is reminded, never skipped."""
    players = {table.player_of(character) for character in waiting_on(table)}
    return bool(players - {None, *table.context.hosts})


def describe(game: str, settings: Settings) -> str:
    """The settings in a line."""
    if game == "majesty":
        parts = [f"leeway {show_inches(settings.leeway)}"]
    else:
        twice = (
            f"two actions for the {settings.acts_twice}"
            if settings.acts_twice
            else "nobody acts twice"
        )
        parts = [f"scale {settings.scale:g}", f"order {settings.order}", twice]
    for what, seconds in (("remind", settings.remind), ("skip", settings.skip)):
        parts.append(f"{what} after {show_duration(seconds)}" if seconds else f"{what} off")
    return ", ".join(parts)


def _duration(text: str) -> float | None:
    return None if fold(text) in OFF else amounts.read_duration(text)


def _twice(table: Table[Any], text: str) -> Side | None:
    typed = fold(unlabelled(text))
    if typed in OFF:
        return None
    if side := next((side for side in SIDES if side == typed), None):
        return side
    sides = [character.side for character in public(table.state).characters.values()]
    if typed in {"yes", "on", "true"} and sides.count("party") != sides.count("foes"):
        return max(SIDES, key=sides.count)
    raise Refusal(
        f"{echo(text)} doesn't say who acts twice. "
        f"Give {code('party')}, {code('foes')} or {code('none')}."
    )


def _order(text: str) -> Literal["strict", "free"]:
    if fold(text) not in {"strict", "free"}:
        raise Refusal(f"The order is {code('strict')} or {code('free')}, not {echo(text)}.")
    return "free" if fold(text) == "free" else "strict"


def configure(table: Table[Any], command: c.Configure) -> None:
    """Change the encounter's settings."""
    old = new = table.state.settings
    if command == c.Configure():
        raise Refusal(f"Name a setting to change. They are now: {describe(table.state.game, old)}.")
    if command.leeway is not None:
        off = fold(command.leeway) in OFF
        new = replace(new, leeway=0.0 if off else amounts.read_inches(unlabelled(command.leeway)))
    if command.scale is not None:
        new = replace(new, scale=amounts.read_factor(command.scale, "scale"))
    if command.order is not None:
        new = replace(new, order=_order(command.order))
    if command.acts_twice is not None:
        new = replace(new, acts_twice=_twice(table, command.acts_twice))
    if command.remind is not None:
        new = replace(new, remind=_duration(command.remind))
    if command.skip is not None:
        new = replace(new, skip=_duration(command.skip))
    if new.remind and new.skip and new.skip <= new.remind:
        raise Refusal(
            f"A skip after {show_duration(new.skip)} would come before the reminder at "
            f"{show_duration(new.remind)}. Make {code('skip')} the longer."
        )
    table.state = replace(table.state, settings=new)
    table.tell(f"Settings: {describe(table.state.game, new)}.")
    if new.order != old.order and table.state.turn:
        forget_travel(table)
        turns.open_turn(table, Turn(side=table.state.turn.side))
        table.opened_turn = table.state.pressured


def pause(table: Table[Any], _: c.Pause) -> None:
    """Back to calm."""
    table.state = replace(
        table.state, pressured=False, turn_number=table.state.turn_number + 1, last_movers=()
    )
    table.ended_turn = True
    table.tell(
        f"The pressure is off: calm, and moving is free. {code('/turn begin')} goes on from here."
    )


def rule(table: Table[Any], command: c.Rule) -> None:
    """The Host's final say on the last move, or only a ruling for the log."""
    reason, state = table.words(command.reason, "reason"), table.state
    cast = state.still_here(state.last_movers)
    if command.cost is None:
        if not reason:
            raise Refusal(f"Give the last move's {code('cost')}, a {code('reason')}, or both.")
        table.tell(f"The Host rules: “{reason}”", news=True)
        return
    if not cast or not state.pressured:
        raise Refusal(
            "Nobody has moved under pressure this turn, so there is no cost to set. "
            f"{code('/undo')} goes back to an earlier turn."
        )
    play_of(table).rule(table, cast, command.cost)
    if reason:
        table.tell(f"Reason: “{reason}”", secret=all(character.hidden for character in cast))
    table.movers = choosing.ids(cast)


def away(table: Table[Any], command: c.Away) -> None:
    """Let the asker's turns pass."""
    seat = table.context.seat or 0
    if not any(table.is_mine(character) for character in table.view.characters.values()):
        raise Refusal(f"You have no character here, so no turns to pass. {code('/join')} adds one.")
    if command.duration is not None and fold(command.duration) in BACK:
        if not come_back(table):
            raise Refusal("You aren't away.")
        return
    until = table.context.now + amounts.read_duration(command.duration) if command.duration else 0.0
    table.state = replace(
        table.state, away=dict(sorted((table.state.away | {seat: until}).items()))
    )
    when = f"they act, or until {moment(until)}" if until else "they act"
    table.tell(f"{mention(seat)} is away. Their turns pass at once until {when}.")


def come_back(table: Table[Any]) -> bool:
    """Acting ends an absence. Returns whether there was one."""
    absences, seat = dict(table.state.away), table.context.seat
    if seat not in absences:
        return False
    until = absences.pop(seat)
    table.state = replace(table.state, away=absences)
    if not 0 < until <= table.context.now:
        table.tell(f"{mention(seat)} is back.")
    return True


def skip(table: Table[Any], _: c.SkipTurn) -> None:
    """Pass a turn that its player has let lapse. When everybody has, stop asking."""
    cast, waited = waiting_on(table), table.state.settings.skip
    if not waited or not may_be_skipped(table):
        raise Refusal("That turn is over.")
    shown = [character for character in cast if not character.hidden]
    table.tell(f"No move in {show_duration(waited)}: {group(shown, stress=False)} skipped.")
    table.closing += table.lines
    skips = table.state.skips + 1
    play_of(table).skip(table)
    table.state = replace(table.state, skips=skips)
    played = [c for c in table.state.characters.values() if table.player_of(c) is not None]
    if skips > len(played) and table.state.pressured:
        turns.pause(table, "Nobody is playing", up=turns.standing(table).up)
