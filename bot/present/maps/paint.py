"""From a layout to pixels. Nothing is decided here."""

import math
from itertools import pairwise

from PIL import Image, ImageDraw

from . import sprites, theme
from .bars import filled
from .layout import Bar, Fill, Layout, Lines, Mark, Oval, Patch, Stroke

_SECTION = 56  # a long stroke is painted in sections, so that its masks stay small


def paint(layout: Layout) -> Image.Image:
    """Paint the map, as RGB."""
    image = Image.new("RGB", layout.size, theme.PAGE)
    pen = ImageDraw.Draw(image)
    for shape in (*layout.ground, *layout.marks):
        match shape:
            case Fill():
                image.paste(shape.colour, shape.box)
            case Oval():
                _paint_oval(pen, shape, layout.size)
            case Stroke():
                _paint_stroke(pen, shape)
            case Mark():
                sprite = sprites.glyph_sprite(shape.glyph)
                image.paste(sprite, shape.box, sprite)
            case Patch():
                _paint_patch(image, shape)
            case Lines():
                _paint_lines(pen, shape)
    for box, parts, plate in layout.captions:
        sprite = sprites.caption_sprite(parts, plate, (box.right - box.left, box.bottom - box.top))
        image.paste(sprite, box, sprite)
    for bar in layout.bars:
        _paint_bar(pen, bar)
    return image


def _paint_patch(image: Image.Image, patch: Patch) -> None:
    corners, colour, opacity = patch
    if opacity == 1:
        ImageDraw.Draw(image).polygon(corners, colour)
    else:
        ImageDraw.Draw(image, "RGBA").polygon(corners, (*colour, round(255 * opacity)))


def _paint_lines(pen: ImageDraw.ImageDraw, lines: Lines) -> None:
    """Drawn at twice the size and reduced, on one mask however many they are."""
    left, top, right, bottom = lines.box
    mask = Image.new("L", (2 * (right - left), 2 * (bottom - top)))
    tracer, width = ImageDraw.Draw(mask), round(2 * lines.thickness)
    for run in lines.runs:
        points = [(2 * (x - left), 2 * (y - top)) for x, y in run]
        tracer.line(points, 255, width, "curve" if width > 8 else None)
    if inked := mask.getbbox():
        x, y = inked[0] // 2, inked[1] // 2
        pen.bitmap((left + x, top + y), mask.reduce(2, (2 * x, 2 * y, *inked[2:])), lines.colour)


def _paint_bar(pen: ImageDraw.ImageDraw, bar: Bar) -> None:
    left, top, right, bottom = bar.box
    pen.rectangle((left, top, right - 1, bottom - 1), theme.PAGE)
    pen.rectangle((left + 1, top + 1, right - 2, bottom - 2), outline=theme.MUTED)
    if width := filled(bar.share, right - left - 4, least=2):
        pen.rectangle((left + 2, top + 2, left + 1 + width, bottom - 3), theme.BAR)


def _paint_oval(pen: ImageDraw.ImageDraw, oval: Oval, size: tuple[int, int]) -> None:
    x, y, across, down, colour, thickness, dashed = oval
    if not thickness:
        pen.ellipse((x - across, y - down, x + across - 1, y + down - 1), colour)
        return
    for dx, dy, mask in sprites.oval_tiles(across, down, thickness, dashed):
        if -mask.width < x + dx < size[0] and -mask.height < y + dy < size[1]:
            pen.bitmap((x + dx, y + dy), mask, colour)


def _paint_stroke(pen: ImageDraw.ImageDraw, stroke: Stroke) -> None:
    (x, y), (end_x, end_y), colour, thickness = stroke
    sections = max(1, math.ceil(math.dist(stroke.start, stroke.end) / _SECTION))
    joints = [
        (x + round((end_x - x) * n / sections), y + round((end_y - y) * n / sections))
        for n in range(sections + 1)
    ]
    for (x0, y0), (x1, y1) in pairwise(joints):
        corner = (min(x0, x1) - thickness, min(y0, y1) - thickness)
        pen.bitmap(corner, sprites.stroke_mask(x1 - x0, y1 - y0, thickness), colour)
