"""The floor's map."""

import random

from PIL import Image, ImageDraw

from bot.present.maps import lettering, theme
from bot.present.maps.pixels import encoding

_RADIUS = 18


def circles(size: tuple[int, int], names: list[str]) -> bytes:
    """A labelled circle for each name, in Cubit's font and through its encoder."""
    image = Image.new("RGB", size, theme.PAGE)
    pen, font = ImageDraw.Draw(image), lettering.font("name")
    for name in names:
        x, y = random.randrange(40, size[0] - 140), random.randrange(40, size[1] - 60)
        pen.ellipse((x - _RADIUS, y - _RADIUS, x + _RADIUS, y + _RADIUS), theme.GOLD)
        pen.text((x, y + _RADIUS), name, theme.INK, font)
    return encoding.png(image)
