"""A roster: a spreadsheet whose columns are the options of /host add."""

import csv
import io
import re
from collections.abc import Iterator

from bot.encounter.commands import Add
from bot.encounter.roster_import import AddRoster
from bot.encounter.stats import Stat
from bot.formats.exports import GZIP_MAGIC
from bot.games import GAMES
from bot.language.amounts import read_whole
from bot.language.files import decode
from bot.language.refusal import Refusal
from bot.language.text import clean, code, echo, fold, listed
from bot.rules import limits
from bot.rules.common import Rules, Side

_SHARED_COLUMNS = ("name", "count", "side", "at", "hidden")
_SIDES: dict[str, Side] = {
    **dict.fromkeys(("party", "holy", "ally", "allies"), "party"),
    **dict.fromkeys(("foes", "foe", "unholy", "enemy", "enemies"), "foes"),
}
_YES, _NO = {"yes", "y", "true", "1", "1.0", "x"}, {"no", "n", "false", "0", "0.0", ""}
# Any other unknown column is refused: a misspelt `hidden` would give an ambush away.
_FOR_PEOPLE = re.compile(r"#.*|notes?|remarks?|comments?|description|hp|health")
_TOTALS = re.compile(r"(?:grand |sub-?)?totals?:?|sum:?")
_RULE_OR_COMMENT = re.compile(r"# .*|:?-{3,}:?")
_LONGEST_TITLE = 20
_LONGEST_CELL = limits.TEXT + 1  # enough to be refused for its length
_MISNAMED = "That looks like {}. End its name with {} and try again."


def _stats() -> dict[str, Stat[Rules]]:
    return {stat.name: stat for game in GAMES.values() for stat in game.stats if stat.is_option}


def columns() -> tuple[str, ...]:
    """The titles that a roster may use: those of every game."""
    return (*_SHARED_COLUMNS, *_stats())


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


def _find_header(text: str) -> tuple[int, str]:
    """The header's line and the delimiter that makes the most known columns of it."""
    best = (0, 0, ",")
    lines = ((n, line) for n, line in enumerate(text.split("\n")) if line.strip(",;\t| "))
    for _, (number, line) in zip(range(_LONGEST_TITLE), lines, strict=False):
        for delimiter in ",;\t|":
            cells = {fold(cell).strip('" ') for cell in line[:2_000].split(delimiter)}
            if "name" in cells and len(cells & set(columns())) > best[0]:
                best = (len(cells & set(columns())), number, delimiter)
    if not best[0]:
        if re.search(r"(?im)^[ \t]*(?:extends[ \t]*=|\[[a-z.]+\])", text):
            raise Refusal(_MISNAMED.format("house rules", code(".toml")))
        raise Refusal(
            f"That roster has no header with a {code('name')} column. Its columns may be "
            f"{listed(columns(), most=10)}."
        )
    return best[1], best[2]


def read(data: bytes) -> AddRoster:
    """Every row of a roster, or a refusal with the line and the cause."""
    if data.startswith(GZIP_MAGIC) or re.match(r'\s*\{\s*"', text := decode(data)):
        raise Refusal(_MISNAMED.format("an export", code(".json")))
    start, delimiter = _find_header(text)
    rows = _rows("\n" * start + text.split("\n", start)[-1], delimiter)
    header = _header(*next(rows))
    added = []
    for line, cells in rows:
        first = next(filter(None, cells))
        if [fold(cell) for cell in cells] == header or _RULE_OR_COMMENT.fullmatch(first):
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


def _header(line: int, titles: list[str]) -> list[str]:
    header = [fold(title) for title in titles]
    for title in header:
        if title in columns() and header.count(title) > 1:
            raise Refusal(f"Line {line}: the column {echo(title)} is repeated. Keep one.")
        if title and title not in columns() and not _FOR_PEOPLE.fullmatch(title):
            raise Refusal(
                f"Line {line}: the column {echo(title)} is unknown. The columns are "
                f"{listed(columns(), most=10)}; "
                f"I pass over one whose title begins with {code('#')}."
            )
    return header


def _rejoined(cells: list[str], delimiter: str) -> list[str]:
    """A point typed without quotes, `(12, 5)`, is one cell though it holds commas."""
    joined: list[str] = []
    for cell in cells:
        if joined and re.fullmatch(r"\([^()]{0,60}", joined[-1]) and delimiter in ",;":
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
    if _TOTALS.fullmatch(fold(row["name"])) and "side" not in row:
        raise Refusal("That looks like a row of totals. Delete it, or give it a side.")
    side, hidden = fold(row.get("side", "foes")), fold(row.get("hidden", ""))
    if side not in _SIDES:
        raise Refusal(f"The side must be party or foes, not {echo(side)}.")
    if hidden not in _YES | _NO:
        raise Refusal(f"hidden must be yes or no, not {echo(hidden)}.")

    return Add(
        name=row["name"],
        count=read_whole(row["count"], "count", 1, limits.PACK) if "count" in row else None,
        side=_SIDES[side],
        at=row.get("at"),
        hidden=hidden in _YES,
        stats={
            title: read_whole(row[title], title, stat.least, stat.most)
            for title, stat in _stats().items()
            if title in row
        },
    )
