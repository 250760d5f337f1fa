"""The options that a field adds to commands."""

from bot.encounter.commands import AddArea
from bot.parts.field.state import Edge


class FieldAddArea(AddArea):
    """/area add."""

    edge: Edge = "open"
