"""House rules: a TOML file that extends a preset and changes only what it names."""

import difflib
import re
import tomllib
from contextlib import suppress
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from bot.language.amounts import OFF
from bot.language.band_routes import BandLanguage, Leg
from bot.language.files import decode
from bot.language.refusal import Refusal
from bot.language.text import clean, code, echo, fold, listed, shortened
from bot.rules.bands import length_of
from bot.rules.ruleset import BANDS, GAMES, Game, Majesty, Reclaimers, extend, preset

# No key is more than three deep, and tomllib's cost grows with the square of a dotted key.
_DEEP_KEY = re.compile(
    r"""^[ \t\[]*(?:(?:[\w-]+|"[^"\n]*"|'[^'\n]*')[ \t]*\.[ \t]*){9}""", re.MULTILINE
)
_LONGEST_LINE = 2_000
_MISTAKES_SHOWN = 3
_DEEPEST = 3
_PLAIN_WORDS = {
    "^dictionary.*": "a table",
    "^integer.*": "a whole number",
    "^number.*": "a number",
    "^boolean.*": "true or false",
    "^string.*": "text in quotes",
    "^tuple.*": "a list in square brackets",
    "^less than or equal to": "at most",
    "^greater than or equal to": "at least",
}
_TYPESET = str.maketrans("“”„‘’\u00a0\u202f−", '"""\'\'  -')


def _parse(text: str) -> dict[str, Any]:
    for number, line in enumerate(text.split("\n"), start=1):
        if len(line) > _LONGEST_LINE or _DEEP_KEY.match(line):
            raise Refusal(f"Line {number} of those rules is too long or nested too deeply.")
    try:
        with suppress(tomllib.TOMLDecodeError):
            return tomllib.loads(text)
        return tomllib.loads(text.translate(_TYPESET))  # as phones and word processors type it
    except tomllib.TOMLDecodeError as error:
        raise Refusal(
            f"Those rules aren't valid TOML: {shortened(clean(str(error)), 200)}."
        ) from None
    except (RecursionError, ValueError):
        raise Refusal(
            "Those rules are nested too deeply. No key is more than three deep."
        ) from None


def _tidied(table: dict[str, Any], depth: int = 1) -> dict[str, Any]:
    """Keys in lower case, unless they are names, and 4 for 4.0."""
    tidy: dict[str, Any] = {}
    for given, value in table.items():
        key = " ".join(given.split()) if depth == 2 else given.lower()
        if isinstance(value, dict) and depth < _DEEPEST:
            tidy[key] = _tidied(value, depth + 1)
        else:
            tidy[key] = int(value) if isinstance(value, float) and value.is_integer() else value
    return tidy


def _game_called(named: object) -> Game | None:
    typed = fold(named[:100]) if isinstance(named, str) else None
    return next((game for game in GAMES if typed in {game, fold(preset(game).title)}), None)


def read(data: bytes, game: Game | None = None) -> Majesty | Reclaimers:
    """A ruleset, or a refusal with the key and what was expected. `game` is the one to start."""
    text = decode(data)
    if text.lstrip().startswith("{"):
        raise Refusal(
            f"House rules are TOML, not JSON. An export goes to {code('/encounter import')}, with "
            f"a name that ends in {code('.json')}."
        )
    changes = _tidied(_parse(text))
    base = _game_called(changes.pop("extends", None) or changes.pop("game", None) or game)
    if base is None:
        choices = listed((code(f'extends = "{known}"') for known in GAMES), "or")
        raise Refusal(f"{code('extends')}: expected the file to begin with {choices}.")
    if game and base != game:
        raise Refusal(f"Those rules extend {base}, not {game}. Start with {code(f'game:{base}')}.")
    try:
        rules = extend(base, changes)
    except ValidationError as error:
        mistakes = error.errors()[:_MISTAKES_SHOWN]
        raise Refusal("\n".join(_explain(base, mistake) for mistake in mistakes)) from None
    if isinstance(rules, Reclaimers):
        _check_band_names(rules)
    return rules


def _check_band_names(rules: Reclaimers) -> None:
    """Each name, typed as a move, must mean its own band."""
    language = BandLanguage(rules, 1.0)
    for band, row in zip(BANDS, rules.bands.rows, strict=True):
        with suppress(Refusal):
            route = language.parse(row.name, lambda _: False)
            usable = any(map(str.isalpha, row.name)) and fold(row.name) not in OFF
            if usable and route == (Leg("to", None, length_of(rules, band)),):
                continue
        raise Refusal(
            f"{code(f'bands.{band.name.lower()}.name')}: expected a word that means nothing else "
            f"in a move, not {echo(row.name)}."
        )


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
        for jargon, words in _PLAIN_WORDS.items():
            message = re.sub(jargon, words, message)
        message = f"expected {message}"
    elif mistake["type"] in {"too_long", "string_too_long"}:
        unit = "entries" if mistake["type"] == "too_long" else "characters"
        message = f"expected at most {mistake['ctx']['max_length']} {unit}"
    given = mistake["input"]
    got = "" if isinstance(given, dict | list) else f", not {echo(str(given))}"
    return f"{key}{message}{got}."


def _keys_beside(game: Game, path: list[str]) -> list[str]:
    table = preset(game).model_dump(mode="json")
    for part in path[:-1]:
        # A new action or effect takes the same keys as any listed one.
        table = table.get(part) or next(iter(table.values()))
    return ["extends" if key == "game" else key for key in table]
