"""Goes once everything calls `scene_of`."""

from collections.abc import Callable
from typing import Generic

from bot.encounter.protocols.types import C, E, P, R
from bot.encounter.scene import OVERVIEW, Scene
from bot.encounter.view import EncounterView


class Scenery(Generic[C, P, E, R]):
    """Goes once everything calls `scene_of`."""

    map_views: tuple[str, ...] = ()
    sketch: Callable[..., Scene | None] = staticmethod(lambda *_: None)

    def overview(self, view: EncounterView) -> Scene | None:
        """The map with all of the Host's picture in it."""
        return self.sketch(view, None, OVERVIEW)
