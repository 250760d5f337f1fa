"""Allies of Majesty: beginning War, and ending or handing on a Turn."""

from collections import Counter
from dataclasses import replace

from bot.encounter import choosing, turns
from bot.encounter.commands import Begin, EndTurn, Give
from bot.encounter.majesty import order
from bot.encounter.majesty.effects import is_out
from bot.encounter.majesty.telling import show_range
from bot.encounter.offers import Choice, Option
from bot.encounter.state import Budget, Character, Moment, Turn
from bot.encounter.table import Table, by_secrecy, group, name, verb
from bot.encounter.turns import standing
from bot.language.amounts import in_range
from bot.language.refusal import Refusal
from bot.language.text import code, listed, plain
from bot.rules import limits
from bot.rules.ruleset import Majesty


def may_act(table: Table[Majesty], character: Character) -> bool:
    """In War a character acts on its own Turn, or with AP that it holds ready."""
    state = table.state
    free = not state.pressured or state.is_up(character) or character.budget.ready is not None
    return free and not is_out(table.rules, character)


def whose_turn(table: Table[Majesty]) -> str:
    """Who is up, as the person asking may know it."""
    up = table.view.up
    return f"{group(up, stress=False)} {verb(up, 'is', 'are')} up" if up else "the Host is up"


def able(table: Table[Majesty], cast: list[Character]) -> list[Character]:
    """Those of the cast who may act now. Refuses if none may."""
    if chosen := [character for character in cast if may_act(table, character)]:
        return chosen
    if all(is_out(table.rules, character) for character in cast):
        raise Refusal(
            f"{group(cast, stress=False)} {verb(cast, 'is', 'are')} out of the fight. "
            f"{code('/effect remove')} brings a character back."
        )
    raise choosing.not_their_turn(table, cast, whose_turn(table))


def begin(table: Table[Majesty], command: Begin) -> None:
    """Start War, or go on from a pause."""
    paused = table.state.turn
    cast = [c for c in table.state.characters.values() if not is_out(table.rules, c)]
    if not cast:
        raise Refusal(f"Nobody is able to fight. Add characters with {code('/join')} first.")
    if command.surprise and all(character.side != command.surprise for character in cast):
        raise Refusal(f"Nobody is on the side of the {command.surprise}, so it can't surprise.")
    table.state = replace(table.state, pressured=True)
    if paused and not command.surprise and not command.fresh:
        table.tell("War goes on from where it paused.")
        turns.open_turn(table, paused)
        return
    _restart(table, paused.cycle if paused else 1)
    opening = Turn(cycle=0, side=command.surprise) if command.surprise else Turn()
    table.state = replace(table.state, turn=opening)
    table.opened_cycle = not command.surprise
    surprise = f": surprise for the {command.surprise}" if command.surprise else ""
    table.tell(f"War begins{surprise}.")
    order.advance(table)


def _restart(table: Table[Majesty], old_cycle: int) -> None:
    """Forget the last War's Turns. An effect keeps the Cycles that it had left."""
    for character in table.state.characters.values():
        effects = tuple(
            replace(e, until=Moment(cycle=max(0, e.until.cycle - old_cycle + 1))) if e.until else e
            for e in character.effects
        )
        table.put(replace(character, budget=Budget(), carry=0, played=None, effects=effects))


def enders(table: Table[Majesty], command: EndTurn) -> list[Character]:
    """Whose Turn the person asking may end."""
    if command.character is not None:
        named = choosing.own(table, command, may_act)
        if not any(table.state.is_up(character) for character in named):
            raise choosing.not_their_turn(table, named, whose_turn(table))
    if table.context.host or any(table.is_mine(character) for character in table.state.up):
        return table.state.up
    raise Refusal(f"It isn't your turn: {whose_turn(table)}. You'll be pinged when it is.")


def end_turn(table: Table[Majesty], command: EndTurn) -> None:
    """End the Turn, carrying AP over or holding them ready."""
    cast, turn = enders(table, command), standing(table)
    carry = in_range(command.carry or 0, "Carry Over", 0, limits.SPEED)
    room = max(order.most_carry(table.rules, character, turn) for character in cast)
    if carry > room:
        raise _too_much_carry(table, command, cast, room)
    carries = {c.id: min(carry, order.most_carry(table.rules, c, turn)) for c in cast}
    if command.ready and all(c.budget.ap == carries[c.id] for c in cast):
        raise Refusal(f"No AP are left to stand ready with. End the Turn without {code('ready')}.")
    note = table.words(command.note)
    table.tell_of(cast, lambda part: f"{group(part)} {verb(part, 'ends')} the Turn.")
    if not command.ready:
        table.narrate(cast, command.note)
    finish(table, cast, carries, note if command.ready else None)
    order.advance(table)


def _too_much_carry(
    table: Table[Majesty], command: EndTurn, cast: list[Character], room: int
) -> Refusal:
    first = max(cast, key=lambda character: character.budget.ap)
    coming = order.next_turn_ap(table.rules, first, standing(table))
    most = f"At most {room}" if room else "No"
    return Choice(
        f"{most} AP can carry over: {name(first)} has {first.budget.ap} left, and the next "
        f"Turn has {coming} of the {table.rules.turn.max_ap} that one Turn may hold.",
        [
            Option(
                label=f"Carry {room} AP" if room else "End turn",
                command=replace(command, carry=room),
            )
        ],
    )


def finish(
    table: Table[Majesty],
    cast: list[Character],
    carries: dict[int, int] | None = None,
    ready: str | None = None,
) -> None:
    """Close these characters' Turn. With `ready`, they hold what they don't carry."""
    carries = carries or {}
    accounts = [_account(part, carries, ready is not None) for part in by_secrecy(cast)]
    for character in cast:
        carry = carries.get(character.id, 0)
        held = character.budget.ap - carry if ready is not None else 0
        # Readied AP go on counting this Turn's steps; an action's included steps don't outlast it.
        budget = replace(character.budget, ap=held, ready=ready, included=0, paid=0)
        table.put(replace(character, carry=carry, budget=budget if held else Budget()))
    turns.close(table, cast, accounts)


def _account(cast: list[Character], carries: dict[int, int], ready: bool) -> str:
    carried = [carries.get(character.id, 0) for character in cast]
    left = [character.budget.ap - carries.get(character.id, 0) for character in cast]
    spent = f"{show_range(character.budget.spent for character in cast)} AP"
    tail = f"; {show_range(carried)} AP carried over" * any(carried)
    tail += f"; {show_range(left)} AP {'held ready' if ready else 'unused'}" * any(left)
    if not any(character.deeds for character in cast):
        return f"{group(cast)} passed{tail}."
    if len(cast) == 1:
        return f"{group(cast)} {', '.join(cast[0].deeds)}. Spent {spent}{tail}."
    tally = Counter(
        "moved" if plain(deed).startswith("moved") else deed for c in cast for deed in c.deeds
    )
    deeds = (deed + f" ({times})" * (times != len(cast)) for deed, times in tally.items())
    return f"{group(cast)} {listed(deeds, most=5)}. Each spent {spent}{tail}."


def skip(table: Table[Majesty]) -> None:
    """End the Turn for a player who has let it lapse."""
    finish(table, table.state.up)
    order.advance(table)


def give(table: Table[Majesty], command: Give) -> None:
    """Hand the Turn on. One that has not been used yet is only put off."""
    named = choosing.characters(table, command.character)
    cast = [character for character in named if not is_out(table.rules, character)]
    up = table.state.up
    if not cast:
        able(table, named)
    if choosing.ids(cast) == choosing.ids(up):
        raise Refusal(f"{group(cast, stress=False)} {verb(cast, 'is', 'are')} already up.")
    used = [c for c in up if c.deeds and c not in cast]
    table.put(*(replace(c, budget=replace(c.budget, put_off=True)) for c in up if c not in used))
    if used:
        finish(table, used)
    table.ended_turn = True
    extra = not any(
        c.budget.put_off or order.has_yet_to_play(table.rules, c, standing(table)) for c in cast
    )
    what = "an extra Turn" if extra else "the Turn"
    table.tell_of(cast, lambda part: f"The Host hands {what} to {group(part)}.")
    waiting = [character for character in up if character not in used and character not in cast]
    table.tell_of(waiting, lambda part: f"{group(part, stress=False)} will play afterwards.")
    order.start(table, table.current(cast))


def settle(table: Table[Majesty]) -> None:
    """After any change: a Turn whose characters have all gone or fallen is over."""
    up = table.state.up
    if table.state.pressured and all(is_out(table.rules, c) or table.is_away(c) for c in up):
        finish(table, up)
        order.advance(table)
