"""Alt text: the scene in words, the most useful first, within Discord's limit."""

from collections.abc import Iterable

from bot.language.labels import width
from bot.present.maps.bars import filled

LIMIT = 1024
_KINDS = {"party": "party", "foes": "foe", "bystanders": "bystander", "place": "place"}


def describe(
    title: str, opening: str, details: Iterable[str], key: Iterable[tuple[str, str]]
) -> str:
    """Describe a map. `key` holds the markers of names that the picture could not spell."""
    title = title[:100].rstrip(". ")
    text = f"{title}. {opening}" if title else opening
    text = text.encode("utf-16-le", "replace")[:1400].decode("utf-16-le", "ignore")
    sentences = [f"Marker {marker} is {name}." for marker, name in key] + list(details)
    if width(whole := " ".join([text, *sentences])) <= LIMIT:
        return whole
    for index, sentence in enumerate(sentences):
        ending = f" And {len(sentences) - index} more."
        spare = 0 if index == len(sentences) - 1 else len(ending)
        if width(f"{text} {sentence}") + spare > LIMIT:
            return text + ending
        text += f" {sentence}"
    return text


def with_states(name: str, kind: str, *states: tuple[str, bool]) -> str:
    """A name with its kind and the states that hold, such as `Imp (foe, hidden)`."""
    words = [_KINDS[kind], *(word for word, holds in states if holds)]
    return f"{name} ({', '.join(words)})"


def bar_state(share: float | None) -> tuple[str, bool]:
    """A bar as one of `with_states`. Only an empty one reads 0%, and only a full one 100%."""
    return ("", False) if share is None else (f"{filled(share, 100)}% left", True)
