"""House rules: a TOML file that extends a preset and changes only what it names."""

import difflib
import re
import tomllib
from contextlib import suppress

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from bot.games import GAMES
from bot.language.files import as_lines, unicode_pieces
from bot.language.refusal import Refusal
from bot.language.text import clean, code, echo, fold, listed, shortened
from bot.rules.common import Rules, with_changes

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


def _parse(text: str) -> dict[str, object]:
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


def _tidied(table: dict[str, object], path: str = "", depth: int = 1) -> dict[str, object]:
    """Keys in lower case, unless they are names, and 4 for 4.0."""
    tidy: dict[str, object] = {}
    spellings: dict[str, str] = {}
    for given, value in table.items():
        if (first := spellings.setdefault(_meaning(given, depth), given)) != given:
            raise Refusal(
                f"{echo(path + first)} and {echo(path + given)} are the same key, so one would be "
                "lost. Keep one, with all that belongs under it."
            )
        key = " ".join(given.split()) if depth == 2 else given.lower()
        if isinstance(value, dict) and depth < _DEEPEST:
            tidy[key] = _tidied(value, f"{path}{given}.", depth + 1)
        else:
            tidy[key] = int(value) if isinstance(value, float) and value.is_integer() else value
    return tidy


def _meaning(key: str, depth: int) -> str:
    """What all spellings of one key share: `Turn` is `turn`, and Tier `01` is Tier 1."""
    if whole := re.fullmatch(r"\+?0*([0-9]+?)(?:\.0+)?", folded := fold(key)):
        return whole[1]
    return "extends" if depth == 1 and folded == "game" else folded


def _game_called(named: object) -> str | None:
    typed = fold(named[:100]) if isinstance(named, str) else None
    return next(
        (key for key, game in GAMES.items() if typed in {key, fold(game.preset.title)}), None
    )


def read(data: bytes, game: str | None = None) -> Rules:
    """A ruleset, or a refusal with the key and what was expected. `game` is the one to start."""
    text = as_lines("".join(unicode_pieces(iter([data]))))
    if text.lstrip().startswith("{"):
        raise Refusal(
            f"House rules are TOML, not JSON. An export goes to {code('/encounter import')}, with "
            f"a name that ends in {code('.json')}."
        )
    changes = _tidied(_parse(text))
    named = changes.pop("extends", None) or changes.pop("game", None) or game
    base = _game_called(named)
    if base is None:
        choices = listed((code(f'extends = "{known}"') for known in GAMES), "or")
        got = f", not {echo(named)}" if isinstance(named, str) else ""
        raise Refusal(f"{code('extends')}: expected the file to begin with {choices}{got}.")
    if game and base != game:
        raise Refusal(f"Those rules extend {base}, not {game}. Start with {code(f'game:{base}')}.")
    try:
        rules = with_changes(GAMES[base].preset, changes)
    except ValidationError as error:
        mistakes = error.errors()[:_MISTAKES_SHOWN]
        raise Refusal("\n".join(_explain(base, mistake) for mistake in mistakes)) from None
    if fault := GAMES[base].phrasing.rules_fault(rules):
        raise Refusal(fault)
    return rules


def _explain(game: str, mistake: ErrorDetails) -> str:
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


def _keys_beside(game: str, path: list[str]) -> list[str]:
    table = GAMES[game].preset.model_dump(mode="json")
    for part in path[:-1]:
        # A new action or effect takes the same keys as any listed one.
        table = table.get(part) or next(iter(table.values()))
    return ["extends" if key == "game" else key for key in table]
