"""The War Scroll as a table narrow enough for a phone."""

import unicodedata

from bot.encounter.state import grouped
from bot.language.text import block
from bot.parts.budgets.points.effects import speed_of
from bot.parts.orders.war_scroll.advance import in_order
from bot.parts.orders.war_scroll.state import ScrollCharacter, ScrollEncounter
from bot.play.turns import takes_turns
from bot.rules import scroll
from bot.rules.ruleset import ScrollRules

_PHONE_COLUMNS = 32
_NARROWEST_NAME = 9
_MOST_SEGMENTS = 16


def _columns(text: str) -> int:
    return sum(
        0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF")
        for c in text
    )


def _cell(text: str, room: int) -> str:
    """Cut in the middle, since names often differ only at the end."""
    head, tail = text[:-3], text[-3:]
    while _columns(text) > room and head:
        head = head[:-1]
        text = f"{head}…{tail}"
    return text + " " * (room - _columns(text))


def _rows(rules: ScrollRules, view: ScrollEncounter) -> list[list[ScrollCharacter]]:
    """The order of play, with each pack that shares its figures on one row."""
    cast = in_order(rules, [c for c in view.characters.values() if takes_turns(rules, c)])
    rows = grouped(
        cast, lambda c: (c.pack or c.id, speed_of(rules, c), c.swiftness, c.side, c.hidden)
    )
    return list(rows.values())


def war_scroll(rules: ScrollRules, view: ScrollEncounter, most_letters: int) -> list[str]:
    """Each character's AP in each Segment, with the current Turn marked."""
    rows = _rows(rules, view)
    if not rows:
        return []
    names = [f"{row[0].pack} ×{len(row)}" if len(row) > 1 else row[0].name for row in rows]
    segments = scroll.segments(rules.turn, max(speed_of(rules, row[0]) for row in rows))[
        :_MOST_SEGMENTS
    ]
    digits = len(str(max(rules.turn.max_ap, rules.turn.flat_ap)))
    room = max(_NARROWEST_NAME, _PHONE_COLUMNS - 6 - (digits + 2) * len(segments))
    room = min(room, max(map(_columns, names)))
    current = view.turn.segment if view.turn and view.turn.cycle else None
    lines, marked = [], 0
    for index, (name, row) in enumerate(zip(names, rows, strict=True)):
        up, speed = any(map(view.is_up, row)), speed_of(rules, row[0])
        marked = index if up else marked
        cells = []
        for segment in segments:
            ap = f"{scroll.segment_ap(rules.turn, speed, segment) or '·':>{digits}}"
            cells.append(f"[{ap}]" if up and segment == current else f" {ap} ")
        lines.append(
            f"{'>' if up else ' '}{_cell(name, room)} {speed:>3} {''.join(cells)}".rstrip()
        )
    titles = "".join(f" {scroll.segment_name(segment):>{digits}} " for segment in segments)
    header = f" {' ' * room} Spd {titles}".rstrip()
    shown = max(1, most_letters // (len(header) + 8))
    first = max(0, min(marked - 1, len(lines) - shown))
    left_out = [f" … and {len(lines) - shown} more"] if len(lines) > shown else []
    return [block("\n".join([header, *lines[first : first + shown], *left_out]))]
