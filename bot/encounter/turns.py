"""What ending a turn means in either game."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from bot.encounter.state import Character, Effect, Turn
from bot.encounter.table import Table, by_secrecy, group
from bot.language.text import code


def standing(table: Table[Any]) -> Turn:
    """Where play stands; the very start, if it has not begun."""
    return table.state.turn or Turn()


def open_turn(table: Table[Any], turn: Turn) -> None:
    """A new turn starts, and the table is to be told."""
    number = table.state.turn_number + 1
    table.state = replace(table.state, turn=turn, turn_number=number, last_movers=())
    table.opened_turn = True


def pause(table: Table[Any], why: str, up: tuple[int, ...] = ()) -> None:
    """Play can't go on by itself. Whoever is `up` keeps the turn for when it does."""
    open_turn(table, replace(standing(table), up=up))
    table.state = replace(table.state, pressured=False)
    text = f"{why}, so the encounter pauses. The Host goes on with {code('/turn begin')}."
    table.opening.append(table.line(text))


def drop_effects(table: Table[Any], ended: Iterable[tuple[Character, Effect]]) -> None:
    """Take off effects that have run out, and say so once for each."""
    bearers: dict[str, list[Character]] = {}
    for character, effect in ended:
        (now,) = table.current([character])
        table.put(replace(now, effects=tuple(e for e in now.effects if e.name != effect.name)))
        bearers.setdefault(effect.name, []).append(character)
    for effect_name, cast in bearers.items():
        for part in by_secrecy(cast):
            line = table.line(f"{effect_name} has ended for {group(part, stress=False)}.")
            table.closing.append(line)
            table.expiries.append(line)
            table.spread(line)


def count_down(table: Table[Any], cast: Iterable[Character]) -> None:
    """One of each character's turns has gone by."""
    ended = []
    for character in table.current(cast):
        if any(effect.turns for effect in character.effects):
            effects = tuple(
                replace(e, turns=e.turns - 1) if e.turns else e for e in character.effects
            )
            table.put(replace(character, effects=effects))
            ended += [(character, effect) for effect in effects if effect.turns == 0]
    drop_effects(table, ended)


def close(table: Table[Any], cast: list[Character], accounts: Iterable[str]) -> None:
    """Account for a turn that has ended, and wipe the slate of those who played it."""
    for account in accounts:
        table.closing.append(table.line(account))
        if any(character.deeds for character in cast):
            table.spread(table.closing[-1])
    count_down(table, cast)
    heard = table.newest_news
    table.put(
        *(
            replace(c, deeds=(), heard=heard, tally=replace(c.tally, turns=c.tally.turns + 1))
            for c in table.current(cast)
        )
    )
    table.ended_turn = True
