"""The format's version, and bringing what an older Cubit stored up to it."""

from collections.abc import Callable
from typing import Literal

from bot.encounter.protocols.game import Game
from bot.formats.stored import format1, format2

FORMAT = 3

Document = dict[str, object]
DocumentKind = Literal["state", "step", "sheet", "offer"]

# For each older format, what turns a game's document of each kind into the next format's.
_UPGRADES: dict[int, dict[DocumentKind, Callable[[str, Document], Document]]] = {
    1: {
        "state": format1.state,
        "step": format1.step,
        "sheet": format1.sheet,
        "offer": format1.offer,
    },
    2: {"state": format2.state, "step": format2.step, "offer": format2.offer},
}


def upgraded(kind: DocumentKind, game: Game, document: Document, version: object) -> Document:
    """A document in the present format. Raises ValueError for one in no known format."""
    if not isinstance(version, int) or not 1 <= version <= FORMAT:
        raise ValueError("expected a format that this Cubit reads")
    for older in range(version, FORMAT):
        if upgrade := _UPGRADES[older].get(kind):
            document = upgrade(game.preset.game, document)
    return document
