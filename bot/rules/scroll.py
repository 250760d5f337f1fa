"""Allies of Majesty: the War Scroll. Segments count as they fill: 1, A, 2, B is 0, 1, 2, 3."""

from collections.abc import Iterable
from string import ascii_uppercase

from bot.rules.common import Side
from bot.rules.ruleset import TurnRules


def segment_ap(rules: TurnRules, speed: int, segment: int) -> int:
    """A character has as many AP a Cycle as its Speed, filling one Segment after another."""
    if rules.flat_ap:
        return rules.flat_ap if segment == 0 else 0
    return max(0, min(rules.max_ap, speed - rules.max_ap * segment))


def play_rank(segment: int) -> tuple[int, int]:
    """Play takes the numbered Segments first, then the lettered ones."""
    return segment % 2, segment // 2


def segments(rules: TurnRules, highest_speed: int) -> list[int]:
    """As many Segments as the highest Speed needs, in the order of play."""
    needed = 1 if rules.flat_ap else -(-highest_speed // rules.max_ap)
    return sorted(range(needed), key=play_rank)


def following_segment(rules: TurnRules, speed: int, segment: int) -> int | None:
    """The next Segment of this Cycle in which that Speed has AP."""
    return next((s for s in segments(rules, speed) if play_rank(s) > play_rank(segment)), None)


def humans_act(rules: TurnRules, ended: int, following: int | None) -> bool:
    """Whether humans act between a Segment and the next of its Cycle, if there is one."""
    theirs = (0, rules.humans_after - 1)
    return play_rank(ended) <= theirs and (following is None or theirs < play_rank(following))


def segment_name(segment: int) -> str:
    """1, A, 2, B, and so on."""
    lettered, index = play_rank(segment)
    return ascii_uppercase[index % 26] * (index // 26 + 1) if lettered else str(index + 1)


def turn_rank(rules: TurnRules, swiftness: int, side: Side, joined: int) -> tuple[int, bool, int]:
    """Inside a Segment: the highest Swiftness, then the holy side, then the order of joining."""
    return -swiftness, side != rules.first_on_tie, joined


def carry_room(rules: TurnRules, next_turn_ap: int) -> int:
    """Unspent AP may move to the next Turn as far as that Turn stays within the most allowed."""
    return max(0, rules.max_ap - next_turn_ap)


def next_turn_ap(rules: TurnRules, speed: int, segment: int | None) -> int:
    """The AP of the Turn that follows a Segment, in this Cycle or the next."""
    later = None if segment is None else following_segment(rules, speed, segment)
    return segment_ap(rules, speed, later or 0)


def opening_ap(rules: TurnRules, scroll_ap: int, carried: int) -> int:
    """A Turn starts with the Scroll's AP, and what fits of Carry Over."""
    return scroll_ap + min(carried, carry_room(rules, scroll_ap))


def add_falter(owed: int, added: int, most: int) -> tuple[int, int]:
    """Falter adds up to a cap. Returns the new total and the excess."""
    total = min(most, owed + added)
    return total, owed + added - total


def pay_falter(ap: int, owed: int) -> tuple[int, int]:
    """Falter wastes AP before anything else. Returns the AP left and the Falter still owed."""
    wasted = min(ap, owed)
    return ap - wasted, owed - wasted


def impeded(speed: int, amount: int, floor: int) -> int:
    """Impedance lowers Speed, but never takes it below the floor."""
    return max(speed - amount, min(speed, floor))


def changed_speed(speed: int, raised: int, impedances: Iterable[tuple[int, int]]) -> int:
    """Godspeed raises Speed, and then each Impedance of (amount, floor) lowers it."""
    speed += raised
    for amount, floor in impedances:
        speed = impeded(speed, amount, max(1, floor))
    return speed
