"""GraphScenery, as the engine's Scenery."""

from bot.encounter.protocols.scenery import Scenery
from bot.encounter.state import Place
from bot.games.reclaimers.state import (
    ReclaimersCharacter,
    ReclaimersEncounter,
)
from bot.play.scenes import scene_of
from bot.rules.band_ruleset import Reclaimers


class GraphScenery(Scenery[ReclaimersCharacter, Place, ReclaimersEncounter, Reclaimers]):
    """GraphScenery, as the engine's Scenery."""

    sketch = staticmethod(scene_of)
    map_views = ("scene", "rings")
