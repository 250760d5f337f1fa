"""The thin bar that shows how much of a counter is left."""

from bot.present.maps.layout import Bar, Box, Caption, Mark

_HEIGHT = 9
_NARROWEST, _WIDEST = 12, 36  # pixels either side of a token's middle
_UNDER_CHIP = 64


def filled(share: float, whole: int, least: int = 1) -> int:
    """The part of `whole` to fill. A sliver that is left, or lost, still shows."""
    if 0 < share < 1:
        return min(max(round(share * whole), least), whole - least)
    return whole if share >= 1 else 0


def under_token(mark: Mark, share: float) -> Bar:
    """A bar across the foot of a token, so that in a crowd it is plain whose it is."""
    half = min(max(mark.glyph.radius, _NARROWEST), _WIDEST)
    top = mark.y + mark.glyph.radius - 3
    return Bar(Box(mark.x - half, top, mark.x + half, top + _HEIGHT), share)


def under_chip(chip: Caption, share: float) -> Bar:
    """A bar along the foot of a caption, from under its icon."""
    left, _, right, bottom = chip.box
    return Bar(Box(left, bottom - 4, min(right, left + _UNDER_CHIP), bottom - 4 + _HEIGHT), share)
