"""Where play stands, in words: who is up and with what. The summary and the board share it."""

from dataclasses import replace
from typing import Any

from bot.encounter.games import play_of
from bot.encounter.majesty.order import position_name
from bot.encounter.majesty.shortcuts import reach
from bot.encounter.majesty.telling import show_range
from bot.encounter.reclaimers import effects, order
from bot.encounter.state import Character
from bot.encounter.table import Table, group, name, verb
from bot.encounter.turns import standing
from bot.language.amounts import show_inches
from bot.language.text import bold, code, listed
from bot.rules import bands
from bot.rules.ruleset import Band, Majesty, Reclaimers

HOST_IS_UP = "The Host is up."
_MOST_NAMED = 6


def effects_of(table: Table[Any], character: Character) -> list[str]:
    """A character's effects, each with the Turns that it has left."""
    describe = play_of(table).describe_effect
    return [
        describe(table.rules, effect) + f" ({effect.turns} left)" * bool(effect.turns)
        for effect in character.effects
    ]


def who_is_up(table: Table[Any]) -> str:
    """One sentence, in the view of whoever the table is laid for."""
    if not table.state.pressured:
        return f"Calm: moving is free until the Host gives {code('/turn begin')}."
    return _majesty(table) if isinstance(table.rules, Majesty) else _reclaimers(table)


def _majesty(table: Table[Majesty]) -> str:
    up = table.view.up
    if not up:
        return HOST_IS_UP
    aps = show_range(character.budget.ap for character in up)
    each = " each" * (len(up) > 1)
    text = f"{group(up)} {verb(up, 'is', 'are')} up with {bold(f'{aps} AP')}{each}"
    if len(up) == 1:
        going = reach(table, up[0])
        text += f", enough for {show_inches(going[1])}" if going and going[0] != going[1] else ""
        text += f" · {listed(effects_of(table, up[0]), most=4)}" * bool(up[0].effects)
    return f"{text} · {position_name(standing(table))}"


def movement_of(rules: Reclaimers, character: Character) -> str:
    """`Close`, with any condition that holds it to less."""
    most, cause = effects.farthest(rules, character)
    comfortable = effects.movement_distance(rules, character)
    if most is Band.NONE:
        return f"none, being {cause}"
    return bands.name_of(rules, min(most, comfortable)) + f", being {cause}" * (most < comfortable)


def _reclaimers(table: Table[Reclaimers]) -> str:
    rules, turn = table.rules, table.view.turn or standing(table)
    if not order.takes_turns(table.state):
        return "Free order: anyone may move, and each action ends its own turn."
    if up := table.view.up:
        penalty = effects.show_penalty(effects.penalty(rules, up[0]))
        so_far = f" · {penalty} so far" * bool(up[0].deeds)
        far = listed(dict.fromkeys(movement_of(rules, c) for c in up), "or")
        return f"{group(up)} {verb(up, 'is', 'are')} up · Movement Distance {far}{so_far}"
    able = [
        character
        for character in table.view.characters.values()
        if character.side == turn.side and not effects.is_out(rules, character)
    ]
    if turn.up or not able:
        return HOST_IS_UP
    alike: dict[tuple[object, str], list[Character]] = {}
    for character in order.suggested(table)[0] or able:
        alike.setdefault(
            (character.pack or character.id, movement_of(rules, character)), []
        ).append(character)
    who = listed(
        (f"{group(cast, stress=False)} ({far})" for (_, far), cast in alike.items()),
        "or",
        _MOST_NAMED,
    )
    side = order.side_is_up(turn.side).capitalize() + " again" * turn.second
    return f"{bold(side)}. Movement Distance: {who}"


def standing_ready(table: Table[Any]) -> list[str]:
    """Who holds AP for a use out of turn."""
    ready = [
        c for c in table.view.characters.values() if c.budget.ready is not None and c.budget.ap
    ]
    ready = [c for c in ready if not play_of(table).is_out(table.rules, c)]
    if not ready or not table.state.pressured:
        return []
    held = (
        f"{name(c)} with {c.budget.ap} AP"
        + f" (“{c.budget.ready}”)" * bool(c.budget.ready and len(ready) < 3)
        for c in ready
    )
    return [f"Standing ready: {listed(held, most=_MOST_NAMED)}."]


def for_everyone(table: Table[Any]) -> Table[Any]:
    """The same table as the whole channel sees it."""
    return Table(table.rules, table.state, replace(table.context, seat=None, host=False))
