"""House rules: a TOML file that extends a preset and changes only what it names."""

import difflib
import re
import tomllib
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from bot.language.files import decode
from bot.language.refusal import Refusal
from bot.language.text import clean, code, echo, fold, listed, shortened
from bot.rules.ruleset import GAMES, Game, Majesty, Reclaimers, extend, preset

# No key is more than three deep, and tomllib's cost grows with the square of a dotted key.
_DEEP_KEY = re.compile(
    r"""^[ \t\[]*(?:(?:[\w-]+|"[^"\n]*"|'[^'\n]*')[ \t]*\.[ \t]*){9}""", re.MULTILINE
)
_LONGEST_LINE = 2_000
_MISTAKES_SHOWN = 3


def _parse(text: str) -> dict[str, Any]:
    for number, line in enumerate(text.split("\n"), start=1):
        if len(line) > _LONGEST_LINE or _DEEP_KEY.match(line):
            raise Refusal(f"Line {number} of those rules is too long or nested too deeply.")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        curly = " Use straight quotes, not curly ones." * bool(re.search("[“”‘’]", text))
        raise Refusal(
            f"Those rules aren't valid TOML: {shortened(clean(str(error)), 200)}.{curly}"
        ) from None
    except (RecursionError, ValueError):
        raise Refusal(
            "Those rules are nested too deeply. No key is more than three deep."
        ) from None


def read(data: bytes, game: Game | None = None) -> Majesty | Reclaimers:
    """A ruleset, or a refusal with the key and what was expected. `game` is the one being started."""
    changes = _parse(decode(data))
    named = changes.pop("extends", None) or changes.pop("game", None) or game
    base = next((known for known in GAMES if known == fold(str(named))), None)
    if base is None:
        choices = listed((code(f'extends = "{known}"') for known in GAMES), "or")
        raise Refusal(f"{code('extends')}: expected the file to begin with {choices}.")
    if game and base != game:
        raise Refusal(f"Those rules extend {base}, not {game}. Start with {code(f'game:{base}')}.")
    try:
        return extend(base, changes)
    except ValidationError as error:
        mistakes = error.errors()[:_MISTAKES_SHOWN]
        raise Refusal("\n".join(_explain(base, mistake) for mistake in mistakes)) from None


def _explain(game: Game, mistake: ErrorDetails) -> str:
    path = [shortened(clean(str(part)), 40) for part in mistake["loc"] if part != "[key]"]
    key = f"{code('.'.join(path))}: " if path else ""
    if mistake["type"] == "extra_forbidden":
        known = _keys_beside(game, path)
        near = difflib.get_close_matches(path[-1], known, n=1) or known
        return f"{key}no such key; expected {listed(near, 'or', most=12)}."
    if mistake["type"] == "missing":
        return f"{key}expected a value, and there is none."
    message = re.sub(r"^Value error, |^Input should be (?:a valid )?", "", mistake["msg"])
    if mistake["msg"].startswith("Input should be"):
        message = "expected " + re.sub(r"^dictionary.*", "a table", message).replace(
            "integer", "a whole number"
        )
    got = "" if isinstance(mistake["input"], dict) else f", not {echo(str(mistake['input']))}"
    return f"{key}{message}{got}."


def _keys_beside(game: Game, path: list[str]) -> list[str]:
    table = preset(game).model_dump(mode="json")
    for part in path[:-1]:
        # A new action or effect takes the same keys as any listed one.
        table = table.get(part) or next(iter(table.values()))
    return ["extends" if key == "game" else key for key in table]
