"""What this game's areas carry, and what is told of a move's passing."""

from bot.games.majesty.commands import MajestyAddArea
from bot.games.majesty.state import MajestyDraft
from bot.parts.field.areas import add_area, crossings


def add(draft: MajestyDraft, command: MajestyAddArea) -> None:
    """/area add."""
    add_area.add_area(draft, command)


def settle(draft: MajestyDraft) -> None:
    """After any change, say what its moves and reveals have come to."""
    crossings.tell(draft)
    add_area.tell_revealed(draft)
