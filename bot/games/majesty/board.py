"""What this game says on the board."""

from bot.parts.field.board import rows

__all__ = ["rows"]
