"""A background's walls as they stand on the field, in hundredths of an inch."""

from functools import lru_cache

from bot.encounter.map_files import UNITS_A_CELL, unpack_walls
from bot.parts.field.state import Background
from bot.rules.inches import Point
from bot.rules.walls import Corner, Wall, WallIndex

UNITS_AN_INCH = 100


def corner(at: Point) -> Corner:
    """A point of the field, from above."""
    return round(at[0] * UNITS_AN_INCH), round(at[1] * UNITS_AN_INCH)


@lru_cache(maxsize=32)
def walls_of(background: Background) -> WallIndex:
    """They move and scale with the picture."""
    scale = background.width * UNITS_AN_INCH / ((background.cells or 1) * UNITS_A_CELL)
    east, north = corner(background.at)
    placed: list[Wall] = [
        (
            east + round(x0 * scale),
            north + round(y0 * scale),
            east + round(x1 * scale),
            north + round(y1 * scale),
        )
        for x0, y0, x1, y1 in unpack_walls(background.walls)
    ]
    return WallIndex(placed)
