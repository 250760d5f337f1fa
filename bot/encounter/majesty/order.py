"""Allies of Majesty: whose Turn comes next on the War Scroll, and starting it."""

from dataclasses import replace

from bot.encounter import turns
from bot.encounter.choosing import ids
from bot.encounter.majesty.effects import is_out, pay_falter, speed_of
from bot.encounter.state import Budget, Character, Moment, Turn
from bot.encounter.table import Table, by_secrecy, group, verb
from bot.encounter.turns import standing
from bot.language.text import listed
from bot.rules import scroll
from bot.rules.ruleset import Majesty


def in_order(rules: Majesty, cast: list[Character]) -> list[Character]:
    """The order of Turns inside a Segment."""
    return sorted(cast, key=lambda c: scroll.turn_rank(rules.turn, c.swiftness, c.side, c.id))


def scroll_ap(rules: Majesty, character: Character, turn: Turn) -> int:
    """The AP that the Scroll gives a character in the Segment where play stands."""
    if turn.cycle == 0:
        return rules.turn.surprise_ap if character.side == turn.side else 0
    return scroll.segment_ap(rules.turn, speed_of(rules, character), turn.segment)


def has_yet_to_play(rules: Majesty, character: Character, turn: Turn) -> bool:
    """Whether a character still has a Turn to come in the Segment where play stands."""
    return character.played != _moment(turn) and scroll_ap(rules, character, turn) > 0


def next_turn_ap(rules: Majesty, character: Character, turn: Turn) -> int:
    """What the Scroll gives a character for its next Turn, in this Cycle or the next."""
    if has_yet_to_play(rules, character, turn):
        return scroll_ap(rules, character, turn)
    speed = speed_of(rules, character)
    later = scroll.following_segment(rules.turn, speed, turn.segment) if turn.cycle else None
    return scroll.segment_ap(rules.turn, speed, later or 0)


def most_carry(rules: Majesty, character: Character, turn: Turn) -> int:
    """How many of its AP a character could Carry Over now."""
    room = scroll.carry_room(rules.turn, next_turn_ap(rules, character, turn))
    return min(character.budget.ap, room)


def dealt(rules: Majesty, character: Character, ap: int) -> tuple[Character, int]:
    """A character as a Turn of so many AP starts, and the AP that Falter wastes."""
    if not character.budget.put_off:
        carried = min(character.carry, scroll.carry_room(rules.turn, ap))
        ap = max(0, ap + carried + character.granted)
        character = replace(character, budget=Budget(ap=ap), carry=0, granted=0, deeds=())
    return pay_falter(rules, replace(character, budget=replace(character.budget, put_off=False)))


def position_name(turn: Turn) -> str:
    """`Cycle 2 · Segment A`."""
    if turn.cycle == 0:
        return "Surprise"
    return f"Cycle {turn.cycle} · Segment {scroll.segment_name(turn.segment)}"


def _moment(turn: Turn) -> Moment:
    return Moment(cycle=turn.cycle, segment=turn.segment)


def advance(table: Table[Majesty]) -> None:
    """Go to the next Turn that somebody can play. Turns with no AP pass, and say so."""
    rules = table.rules
    passed: dict[str, dict[int, Character]] = {}
    while True:
        able = [c for c in table.state.characters.values() if not is_out(rules, c)]
        if all(table.is_away(character) for character in able):
            turns.pause(table, "Nobody is able to act")
            break
        turn = standing(table)
        due = [c for c in able if c.budget.put_off or has_yet_to_play(rules, c, turn)]
        if not due:
            _tell_passes(table, passed)
            _next_segment(table, max(speed_of(rules, character) for character in able))
            continue
        first = in_order(rules, due)[0]
        cast = start(table, [c for c in due if c is first or _plays_with(first, c)])
        away = table.is_away(first)
        if not away and any(character.budget.ap for character in cast):
            break
        passed.setdefault("away" if away else "no AP", {}).update({c.id: c for c in cast})
        table.put(*(replace(character, budget=Budget()) for character in cast))
        turns.count_down(table, cast)
    _tell_passes(table, passed)


def _tell_passes(table: Table[Majesty], passed: dict[str, dict[int, Character]]) -> None:
    while passed:
        why, skipped = passed.popitem()
        for part in by_secrecy(skipped.values()):
            has = verb(part, "is", "are") if why == "away" else verb(part, "has", "have")
            text = f"{group(part, stress=False)} {has} {why}, so that Turn passes."
            if (line := table.line(text)) not in table.opening[table.last_cycle :]:
                table.opening.append(line)


def _plays_with(first: Character, other: Character) -> bool:
    """A pack takes its Turns together, unless the Host has set a member apart."""
    alike = (first.pack, first.swiftness, first.side, first.owner)
    return bool(first.pack) and alike == (other.pack, other.swiftness, other.side, other.owner)


def _next_segment(table: Table[Majesty], highest_speed: int) -> None:
    turn = standing(table)
    later = scroll.following_segment(table.rules.turn, highest_speed, turn.segment)
    if turn.cycle and later is not None:
        turn = replace(turn, segment=later)
    else:
        turn = Turn(cycle=turn.cycle + 1)
        table.opened_cycle, table.last_cycle = True, len(table.opening)
    table.state = replace(table.state, turn=turn)


def start(table: Table[Majesty], cast: list[Character]) -> list[Character]:
    """Start these characters' Turn: effects run out, AP are dealt, and Falter is paid."""
    rules, turn = table.rules, replace(standing(table), up=ids(cast))
    turns.open_turn(table, turn)
    # One whom the Host hands an extra Turn gets what its next would have.
    allowance = {c.id: scroll_ap(rules, c, turn) or next_turn_ap(rules, c, turn) for c in cast}
    table.put(*(replace(character, played=_moment(turn)) for character in cast))
    _expire(table, cast)
    faltered = []
    for character in table.current(cast):
        started, wasted = dealt(rules, character, allowance[character.id])
        table.put(started)
        if wasted:
            faltered.append((started, wasted))
    for part in by_secrecy(character for character, _ in faltered):
        amounts = listed(sorted({str(n) for c, n in faltered if c in part}), "or")
        text = f"Falter wastes {amounts} AP of {group(part, stress=False)}'s Turn."
        table.opening.append(table.line(text))
    return table.current(cast)


def _expire(table: Table[Majesty], starting: list[Character]) -> None:
    for character in table.current(c for c in starting if not c.budget.put_off):
        effects = tuple(
            replace(e, starts=e.starts - 1) if e.starts else e for e in character.effects
        )
        table.put(replace(character, effects=effects))
    turns.drop_effects(
        table,
        [
            (character, effect)
            for character in table.state.characters.values()
            for effect in character.effects
            if effect.starts == 0 or (effect.until and _reached(table, effect.until))
        ],
    )


def _reached(table: Table[Majesty], until: Moment) -> bool:
    turn = standing(table)
    now, then = ((m.cycle, scroll.play_rank(m.segment)) for m in (_moment(turn), until))
    marker = table.state.characters.get(until.character or 0)
    if now != then or marker is None:
        return now >= then
    return marker.played == _moment(turn)
