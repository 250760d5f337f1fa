"""What this game says on the board and in /distance."""

from bot.games.reclaimers.state import ReclaimersThing, ReclaimersView
from bot.parts.graph.board import rows

__all__ = ["attack_note", "rows"]


def attack_note(
    _view: ReclaimersView, _actor: ReclaimersThing, _target: ReclaimersThing
) -> list[str]:
    """What an attack would be made at."""
    return []
