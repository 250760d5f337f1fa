"""The field, as this game uses it."""

from bot.parts.field.space import Field


class MajestyField(Field):
    """A field whose distances are priced in AP."""
