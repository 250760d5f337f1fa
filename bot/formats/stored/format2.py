"""Format 2: hidden turns held play up by default, an undo freed ids, and deeds were text."""

import re

from bot.formats.stored.format1 import Document

# A button may still name an id that was undone, and the state doesn't say how many were.
_UNDONE_IDS = 10_000
_DEED = re.compile(r"(?P<verb>[a-z…]+):? ?(?P<what>.*?)(?P<how> (?:to|toward|away from|past) .*)?")


def state(game: str, document: Document) -> Document:
    """With the setting that it left unsaid, and past any id that it has given."""
    settings, next_id = document.get("settings", {}), document.get("next_id", 1)
    if not isinstance(settings, dict) or not isinstance(next_id, int):
        return document  # for validation to refuse
    return step(game, document) | {
        "settings": {"secret_turns": "wait"} | settings,
        "next_id": next_id + _UNDONE_IDS,
    }


def step(game: str, document: Document) -> Document:
    """With each deed taken apart, wherever in it a character is."""
    return {key: _within(game, value, in_deeds=key == "deeds") for key, value in document.items()}


def _within(game: str, value: object, *, in_deeds: bool) -> object:
    if isinstance(value, dict):
        return step(game, value)
    if isinstance(value, list):
        return [_within(game, each, in_deeds=in_deeds) for each in value]
    if in_deeds and isinstance(value, str) and (deed := _DEED.fullmatch(value)):
        return {part: text for part, text in deed.groupdict().items() if text}
    return value


def offer(_game: str, document: Document) -> Document:
    """Without the buttons that corrected a roster after its import, which are now stale."""
    match document:
        case {"options": [{"command": {"kind": "revise roster"}}, *_]}:
            return document | {"options": []}
    return document
