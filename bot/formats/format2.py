"""Format 2, in which hidden turns held play up by default, and an undo freed its ids again."""

from bot.formats.format1 import Document

# A button may still name an id that was undone, and the state doesn't say how many were.
_UNDONE_IDS = 10_000


def state(_game: str, document: Document) -> Document:
    """With the setting that it left unsaid, and past any id that it has given."""
    settings, next_id = document.get("settings", {}), document.get("next_id", 1)
    if not isinstance(settings, dict) or not isinstance(next_id, int):
        return document  # for validation to refuse
    return document | {
        "settings": {"secret_turns": "wait"} | settings,
        "next_id": next_id + _UNDONE_IDS,
    }


def offer(_game: str, document: Document) -> Document:
    """Without the buttons that corrected a roster after its import, which are now stale."""
    match document:
        case {"options": [{"command": {"kind": "revise roster"}}, *_]}:
            return document | {"options": []}
    return document
