"""The scale of heights in the view from the side."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from bot.present.maps.layout import Box

_PADDING = 24


@dataclass(frozen=True, slots=True)
class Levels:
    """Heights against rows of pixels: `factor` rows to the inch, unless they are `rooted`."""

    table: float
    factor: float
    rooted: bool = False

    def row(self, height: float) -> float:
        """Where a height falls."""
        return self.table - (math.asinh(height) if self.rooted else height) * self.factor

    def height(self, row: float) -> float:
        """The height that falls on a row."""
        lift = (self.table - row) / self.factor
        return math.sinh(lift) if self.rooted else lift


def choose_levels(
    panel: Box, heights: Sequence[float], scale: float, also: Sequence[float] = ()
) -> Levels:
    """Fit `heights` and `also` in the panel, at the scale of the view above if there is room."""
    low, high = min([0.0, *heights, *also]), max([0.0, *heights, *also])
    room = max(0, panel.bottom - panel.top - 2 * _PADDING)
    true_to_scale = (high - low) * scale <= room
    # Beside someone far overhead, a hop must still be seen to leave the table.
    slightest = min((abs(height) for height in heights if height), default=math.inf)
    rooted = not true_to_scale and slightest / (high - low) * room < 12
    if rooted:
        low, high = math.asinh(low), math.asinh(high)
    factor = scale if true_to_scale else room / (high - low)
    return Levels((panel.top + panel.bottom + (high + low) * factor) / 2, factor, rooted)
