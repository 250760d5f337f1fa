"""The games that can be played, by key, in the order in which they are offered."""

from typing import TYPE_CHECKING, cast

if TYPE_CHECKING:
    from bot.encounter.game import GC, GE, GP, GR, Game

GAMES: "dict[str, Game]" = {}


def register(game: "Game[GC, GP, GE, GR]") -> None:
    """Make a game playable. Call it before the bot is made."""
    # Sound, because the engine hands a game only state that the game's own types have made.
    GAMES[game.preset.game] = cast("Game", game)
