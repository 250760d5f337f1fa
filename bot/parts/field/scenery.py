"""FieldScenery, as the engine's Scenery."""

from bot.encounter.protocols.scenery import Scenery
from bot.games.majesty.state import (
    Landmark,
    MajestyCharacter,
    MajestyEncounter,
)
from bot.parts.field import replay, sketches
from bot.rules.ruleset import Majesty


class FieldScenery(Scenery[MajestyCharacter, Landmark, MajestyEncounter, Majesty]):
    """FieldScenery, as the engine's Scenery."""

    sketch = staticmethod(sketches.sketch)
    replay = staticmethod(replay.replay)
    overview = staticmethod(sketches.overview)
    close_up = staticmethod(sketches.close_up)
