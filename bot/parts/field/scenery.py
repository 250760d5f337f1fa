"""FieldScenery, as the engine's Scenery."""

from bot.encounter.protocols.scenery import Scenery
from bot.games.majesty.state import (
    Landmark,
    MajestyCharacter,
    MajestyEncounter,
)
from bot.play.scenes import scene_of
from bot.rules.ruleset import Majesty


class FieldScenery(Scenery[MajestyCharacter, Landmark, MajestyEncounter, Majesty]):
    """FieldScenery, as the engine's Scenery."""

    sketch = staticmethod(scene_of)
