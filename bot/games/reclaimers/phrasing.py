"""The actions that are suggested."""

from bot.parts.graph.reading.phrasing import GraphPhrasing


class ReclaimersPhrasing(GraphPhrasing):
    """The graph's phrasing, with this game's actions."""
