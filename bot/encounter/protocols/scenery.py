"""How a space is pictured."""

from abc import ABC
from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Generic

from bot.encounter.drawables import Drawable, Images
from bot.encounter.history.clips import Clip, Replay
from bot.encounter.protocols.types import C, E, P, R
from bot.encounter.view import EncounterView
from bot.language.refusal import Refusal
from bot.language.text import code


class Scenery(ABC, Generic[C, P, E, R]):
    """How a space is pictured."""

    # The maps that /map can be asked for by name, where there are several.
    map_views: Mapping[str, Callable[[EncounterView[C, P, E, R], C | None], Drawable | None]] = (
        MappingProxyType({})
    )

    def sketch(self, view: EncounterView[C, P, E, R], focus: C | None, /) -> Drawable | None:
        """The map, around `focus` if there is one; None while there is nothing to draw."""
        return None

    def overview(self, view: EncounterView[C, P, E, R], /) -> Drawable | None:
        """The map with all of the Host's picture in it."""
        return self.sketch(view, None)

    def close_up(self, view: EncounterView[C, P, E, R], focus: C, /) -> Drawable | None:
        """The map that shows a character's portrait large."""
        return self.sketch(view, focus)

    def replay(self, clips: Sequence[Clip], images: Images, /) -> Replay:
        """Draw a fight's steps as an animation, from any thread."""
        raise Refusal(f"This game has no replay. Try {code('/log')}.")
