"""A roster: a spreadsheet whose columns are the options of /host add."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from bot.encounter.commands import Add
from bot.encounter.roster_import import AddRoster
from bot.formats.export_file import GZIP_MAGIC
from bot.formats.roster_columns import Header, columns, find_header, read_header, stats
from bot.language.amounts import read_whole
from bot.language.files import decode, encoding_notes
from bot.language.refusal import Refusal
from bot.language.text import clean, code, echo, fold, listed, shortened
from bot.rules import limits
from bot.rules.common import CastSide

_SIDES: dict[str, CastSide] = {
    **dict.fromkeys(("party", "holy", "ally", "allies"), "party"),
    **dict.fromkeys(("foes", "foe", "unholy", "enemy", "enemies"), "foes"),
    **dict.fromkeys(("bystanders", "bystander", "neutral"), "bystanders"),
}
_YES, _NO = {"yes", "y", "true", "1", "1.0", "x"}, {"no", "n", "false", "0", "0.0", ""}
_TOTALS = re.compile(r"(?:grand |sub-?)?totals?:?|sum:?")
_RULE = re.compile(r":?-{3,}:?")
_HEADING = re.compile(r".*:.*|(?:wave|round|phase|part|group|room|scene|encounter) \w+")
_LIKE_COUNT = re.compile(r"#|# of .{1,20}|no\.?|num(?:ber)?|qty\.?|quantity|amount|how many\??")
_MOST_TITLES_SHOWN = 25
_LONGEST_CELL = limits.TEXT + 1  # enough to be refused for its length
_MISNAMED = "That looks like {}. End its name with {} and try again."


Rows = list[tuple[int, list[str]]]  # each with its line


class Room(NamedTuple):
    """How many rows a roster may have, and why."""

    holder: str
    most: int
    of: str


SCENE = Room("a scene", limits.CHARACTERS, "characters")
LIBRARY = Room("a library", limits.LIBRARY_FOES, "foes")


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for row in reader:
            cells = [clean(cell)[:_LONGEST_CELL] for cell in row]
            if any(cells):
                yield reader.line_num, cells
    except csv.Error as error:
        raise Refusal(
            f"Line {reader.line_num}: a cell's quotes or size are off ({error})."
        ) from None


def _no_header(text: str) -> Refusal:
    if re.search(r"(?im)^[ \t]*(?:extends[ \t]*=|\[[a-z.]+\])", text):
        return Refusal(_MISNAMED.format("house rules", code(".toml")))
    return Refusal(
        f"That roster has no header with a {code('name')} column. Its columns may be "
        f"{listed(columns(), most=15)}."
    )


def read(data: bytes, room: Room = SCENE) -> AddRoster:
    """Every row of a roster, or a refusal with the line and the cause."""
    if data.startswith(GZIP_MAGIC) or re.match(r'\s*\{\s*"', text := decode(data)):
        raise Refusal(_MISNAMED.format("an export", code(".json")))
    if not (found := find_header(text)):
        raise _no_header(text)
    start, delimiter = found
    lines = _rows("\n" * start + text.split("\n", start)[-1], delimiter)
    header = read_header(*next(lines))
    rows, comments = _body(header, lines, delimiter, room)
    added = []
    for line, cells in rows:
        try:
            added.append((line, _row(header, cells)))
        except Refusal as refusal:
            raise Refusal(f"Line {line}: {refusal} Nothing was imported.") from None
    count_title, counts = _likely_counts(header, rows)
    return AddRoster(
        rows=tuple(added),
        notes=(*encoding_notes(data), *_notes(header, comments)),
        doubtful=_doubtful(header, rows),
        count_title=count_title,
        counts=counts,
    )


def _cell(cells: list[str], at: int) -> str:
    return cells[at] if at < len(cells) else ""


def _body(
    header: Header, lines: Iterator[tuple[int, list[str]]], delimiter: str, room: Room
) -> tuple[Rows, list[int]]:
    """The rows that stand for characters, and the lines that are comments."""
    rows: Rows = []
    comments, titles = [], [fold(title) for title in header.titles]
    for line, cells in lines:
        if [fold(cell) for cell in cells] == titles or all(
            map(_RULE.fullmatch, filter(None, cells))
        ):
            continue
        if _is_comment(header, cells):
            comments.append(line)
        elif len(rows) < room.most:
            rows.append((line, _rejoined(cells, delimiter)))
        else:
            raise Refusal(
                f"That roster has too many rows: {room.holder} has room for {room.most:,} "
                f"{room.of}, and line {line} is one more. Import fewer. Nothing was imported."
            )
    if not rows:
        raise Refusal("That roster has a header but no rows. Add a row for each character or pack.")
    return rows, comments


def _is_comment(header: Header, cells: list[str]) -> bool:
    """A note beside a name is only a note, however it begins."""
    at, first = next((at, cell) for at, cell in enumerate(cells) if cell)
    name = header.read["name"]
    if _RULE.fullmatch(first):
        return at == name or not _cell(cells, name)
    return first.startswith("# ") and (at in header.read.values() or not _cell(cells, name))


def _notes(header: Header, comments: list[int]) -> Iterator[str]:
    if unused := [echo(shortened(header.titles[at], 24)) for at in header.passed_over]:
        yield (
            f"I passed over the {'columns' if len(unused) > 1 else 'column'} "
            f"{listed(unused, most=_MOST_TITLES_SHOWN)}. I read {listed(columns(), most=15)}."
        )
    if comments:
        yield (
            f"I took {'lines' if len(comments) > 1 else 'line'} {listed(map(str, comments))} for "
            f"{'comments' if len(comments) > 1 else 'a comment'}."
        )


def _doubtful(header: Header, rows: Rows) -> tuple[int, ...]:
    """Rows with nothing but a name, where other rows are full."""
    filled = {line: sum(map(bool, cells)) for line, cells in rows}
    fullest = max(filled.values())
    # Where a row has only one more cell to fill, leaving it empty is no sign by itself.
    return tuple(
        line
        for line, cells in rows
        if filled[line] == 1 < fullest
        and (fullest > 2 or _HEADING.fullmatch(fold(cells[header.read["name"]])))
    )


def _likely_counts(header: Header, rows: Rows) -> tuple[str, dict[int, int]]:
    """The title and numbers of a column that could stand in for a missing `count`."""
    for at in () if "count" in header.read else header.passed_over:
        if _LIKE_COUNT.fullmatch(fold(header.titles[at])):
            with suppress(Refusal):
                counts = {
                    line: read_whole(cells[at], "count", 1, limits.PACK)
                    for line, cells in rows
                    if _cell(cells, at)
                }
                if max(counts.values(), default=1) > 1:
                    return header.titles[at], counts
    return "", {}


def _rejoined(cells: list[str], delimiter: str) -> list[str]:
    """A point typed without quotes, `(12, 5)`, is one cell though it holds the delimiter."""
    joined: list[str] = []
    for cell in cells:
        opened = joined and re.fullmatch(r"\( ?[-+−0-9.][^()]{0,60}", joined[-1])
        if opened and delimiter in ",;":
            joined[-1] += f"{delimiter} {cell}"
        else:
            joined.append(cell)
    return joined


def read_hidden(text: str) -> bool:
    """A typed yes or no."""
    if (word := fold(text)) not in _YES | _NO:
        raise Refusal(f"hidden must be yes or no, not {echo(word)}.")
    return word in _YES


def _row(header: Header, cells: list[str]) -> Add:
    if any(cell and not _cell(header.titles, at) for at, cell in enumerate(cells)):
        raise Refusal(
            "A cell has no column. Give its column a title, or put quotes around a value that "
            "holds a comma."
        )
    row = {title: cells[at] for title, at in header.read.items() if _cell(cells, at)}
    if "name" not in row:
        raise Refusal("The name is missing.")
    if _TOTALS.fullmatch(fold(row["name"])) and "side" not in row:
        raise Refusal("That looks like a row of totals. Delete it, or give it a side.")
    side = fold(row.get("side", "foes"))
    if side not in _SIDES:
        raise Refusal(f"The side must be party, foes or bystanders, not {echo(side)}.")
    hidden = read_hidden(row.get("hidden", ""))
    return Add(
        name=row["name"],
        count=read_whole(row["count"], "count", 1, limits.PACK) if "count" in row else None,
        side=_SIDES[side],
        at=row.get("at"),
        hidden=hidden,
        stats={
            title: row[title]
            if stat.words or (stat.aliases and row[title].isalpha())
            else read_whole(row[title], title, stat.least, stat.most)
            for title, stat in stats().items()
            if title in row
        },
    )
