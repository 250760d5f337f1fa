"""A roster: a spreadsheet whose columns are the options of /host add."""

import csv
import io
import re
from collections.abc import Iterator

from bot.encounter.commands import Add, AddRoster
from bot.language.amounts import read_whole
from bot.language.files import decode
from bot.language.refusal import Refusal
from bot.language.text import clean, code, echo, fold, listed
from bot.rules import limits
from bot.rules.ruleset import Side

COLUMNS = ("name", "count", "side", "at", "hidden", "speed", "swiftness", "tier", "agility")
_SIDES: dict[str, Side] = {
    **dict.fromkeys(("party", "holy", "ally", "allies"), "party"),
    **dict.fromkeys(("foes", "foe", "unholy", "enemy", "enemies"), "foes"),
}
_YES, _NO = {"yes", "y", "true", "1", "1.0", "x"}, {"no", "n", "false", "0", "0.0", ""}
_LONGEST_TITLE = 20


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for row in reader:
            cells = [clean(cell) for cell in row]
            if any(cells):
                yield reader.line_num, cells
    except csv.Error as error:
        raise Refusal(
            f"Line {reader.line_num}: a cell's quotes or size are off ({error})."
        ) from None


def _find_header(text: str) -> tuple[int, str]:
    """The header's line and the delimiter that makes the most known columns of it."""
    best = (0, 0, ",")
    lines = ((n, line) for n, line in enumerate(text.split("\n")) if line.strip(",;\t| "))
    for _, (number, line) in zip(range(_LONGEST_TITLE), lines, strict=False):
        for delimiter in ",;\t|":
            cells = {fold(cell).strip('" ') for cell in line[:2_000].split(delimiter)}
            if "name" in cells and len(cells & set(COLUMNS)) > best[0]:
                best = (len(cells & set(COLUMNS)), number, delimiter)
    if not best[0]:
        raise Refusal(
            f"That roster has no header with a {code('name')} column. Its columns may be "
            f"{listed(COLUMNS, most=10)}."
        )
    return best[1], best[2]


def read(data: bytes) -> AddRoster:
    """Every row of a roster, or a refusal with the line and the cause."""
    text = decode(data)
    start, delimiter = _find_header(text)
    rows = _rows("\n" * start + text.split("\n", start)[-1], delimiter)
    line, titles = next(rows)
    header = [fold(title) for title in titles]
    for title in filter(None, header):
        if title not in COLUMNS or header.count(title) > 1:
            raise Refusal(
                f"Line {line}: the column {echo(title)} is unknown or repeated. The columns are "
                f"{listed(COLUMNS, most=10)}."
            )
    added = []
    for line, cells in rows:
        if [fold(cell) for cell in cells] == header:
            continue
        try:
            added.append((line, _row(header, _rejoined(cells, delimiter))))
        except Refusal as refusal:
            raise Refusal(f"Line {line}: {refusal} Nothing was imported.") from None
        if len(added) > limits.CHARACTERS:
            raise Refusal(f"Line {line}: the limit is {limits.CHARACTERS} characters.")
    if not added:
        raise Refusal("That roster has a header but no rows. Add a row for each character or pack.")
    return AddRoster(rows=tuple(added))


def _rejoined(cells: list[str], delimiter: str) -> list[str]:
    """A point typed without quotes, `(12, 5)`, is one cell though it holds commas."""
    joined: list[str] = []
    for cell in cells:
        if joined and re.fullmatch(r"\([^()]*", joined[-1]) and delimiter == ",":
            joined[-1] += f", {cell}"
        else:
            joined.append(cell)
    return joined


def _row(header: list[str], cells: list[str]) -> Add:
    if any(cell for index, cell in enumerate(cells) if index >= len(header) or not header[index]):
        raise Refusal("A cell has no column. Put quotes around a value that holds a comma.")
    row = {title: cell for title, cell in zip(header, cells, strict=False) if cell}
    if "name" not in row:
        raise Refusal("The name is missing.")
    side, hidden = fold(row.get("side", "foes")), fold(row.get("hidden", ""))
    if side not in _SIDES:
        raise Refusal(f"The side must be party or foes, not {echo(side)}.")
    if hidden not in _YES | _NO:
        raise Refusal(f"hidden must be yes or no, not {echo(hidden)}.")

    def whole(title: str, least: int, most: int) -> int | None:
        return read_whole(row[title], title, least, most) if title in row else None

    return Add(
        name=row["name"],
        count=whole("count", 1, limits.PACK),
        side=_SIDES[side],
        at=row.get("at"),
        hidden=hidden in _YES,
        speed=whole("speed", 1, limits.SPEED),
        swiftness=whole("swiftness", -limits.FIGURE, limits.FIGURE),
        tier=whole("tier", 0, limits.SPEED),
        agility=whole("agility", 0, limits.SPEED),
    )
