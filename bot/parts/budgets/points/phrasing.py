"""What Action Points add to the field's suggestions: full moves, and actions with prices."""

from bot.parts.field.reading.phrasing import FieldPhrasing


class PointsPhrasing(FieldPhrasing):
    """The field's phrasing, in a game of Action Points."""
