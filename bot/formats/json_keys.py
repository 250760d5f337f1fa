"""Finding a key that JSON has twice. A parser keeps only the last, and says nothing."""

import json
from collections.abc import Iterator

REPEATED = "it is there twice, so one would be lost. Keep one"

Path = list[str | int]


def _meaning(key: str) -> float | str:
    """`1`, `01` and `1.0` are one id."""
    try:
        return key if key[:1].isalpha() else float(key)
    except ValueError:
        return key


def repeated_key(text: str) -> Path | None:
    """The keys and indexes that lead to a JSON text's first repeated key. Raises ValueError."""
    found = False

    def look(pairs: list[tuple[str, object]]) -> None:
        nonlocal found
        found = found or len({_meaning(key) for key, _ in pairs}) < len(pairs)

    json.loads(text, object_pairs_hook=look)  # it keeps nothing, and so is quick
    return next(_repeats(json.loads(text, object_pairs_hook=tuple), [])) if found else None


def _repeats(value: object, path: Path) -> Iterator[Path]:
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from _repeats(item, [*path, index])
    elif isinstance(value, tuple):
        seen = set()
        for key, item in value:
            if _meaning(key) in seen:
                yield [*path, key]
            seen.add(_meaning(key))
            yield from _repeats(item, [*path, key])
