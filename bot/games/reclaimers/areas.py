"""What this game's areas carry, and who lingers in one."""

from bot.parts.graph.areas import add_area as add
from bot.parts.graph.areas import settle

__all__ = ["add", "settle"]
