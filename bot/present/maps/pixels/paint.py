"""From a layout to pixels. Nothing is decided here."""

import math
from typing import TypeVar

from PIL import Image, ImageDraw

from bot.present.maps import theme
from bot.present.maps.bars import filled
from bot.present.maps.layout import (
    GAP,
    PAD,
    Backdrop,
    Bar,
    Caption,
    Fill,
    Glyph,
    Layout,
    Lines,
    Mark,
    Oval,
    Patch,
    Run,
    part_width,
)
from bot.present.maps.picture import NO_IMAGES, Images
from bot.present.maps.pixels import backdrops, encoding, faces, sprites

_Line = TypeVar("_Line", Oval, Lines)

_CASING = 4  # pixels by which the dark line under a line on a picture is wider
_MOST_CORNERS = 12  # a line with more is a curve
_DASH = 14  # pixels from one dash of a ring to the next


def paint(layout: Layout, images: Images = NO_IMAGES) -> Image.Image:
    """Paint the map, as RGB. `images` holds its background and portraits."""
    return _paint(Image.new("RGB", layout.size, theme.PAGE), layout, images)


def paint_in_palette(layout: Layout) -> Image.Image:
    """Paint a map that has no tints or pictures, and so needs no converting for its file."""
    image = Image.new("P", layout.size)
    image.putpalette(encoding.palette())
    return _paint(image, layout, NO_IMAGES)


def _paint(image: Image.Image, layout: Layout, images: Images) -> Image.Image:
    pen = ImageDraw.Draw(image)
    on_picture = False
    for shape in (*layout.ground, *layout.marks):
        match shape:
            case Fill():
                _paint_fill(pen, shape)
            case Oval():
                if on_picture and shape.thickness:
                    _paint_oval(pen, _casing(shape))
                _paint_oval(pen, shape)
            case Lines():
                if on_picture and shape.cased:
                    _paint_lines(image, _casing(shape))
                _paint_lines(image, shape)
            case Mark():
                _paint_mark(image, shape, images)
            case Patch():
                _paint_patch(image, shape)
            case Backdrop():
                on_picture = _paint_backdrop(image, shape, images)
    for caption in layout.captions:
        _paint_caption(image, caption, images)
    for bar in layout.bars:
        _paint_bar(pen, bar)
    return image


def _casing(line: _Line) -> _Line:
    return line._replace(colour=theme.PAGE, thickness=line.thickness + _CASING)


def _paint_backdrop(image: Image.Image, backdrop: Backdrop, images: Images) -> bool:
    """False if none of it is to be seen."""
    data = images.get(backdrop.picture)
    if part := backdrops.visible_part(backdrop, data) if data else None:
        image.paste(*part)
    return part is not None


def _paint_fill(pen: ImageDraw.ImageDraw, fill: Fill) -> None:
    left, top, right, bottom = fill.box
    if left < right and top < bottom:
        pen.rectangle((left, top, right - 1, bottom - 1), fill.colour)


def _paint_mark(image: Image.Image, mark: Mark, images: Images) -> None:
    box, glyph = mark.box, mark.glyph
    if glyph.face in images:
        face = faces.sprite(glyph, images)
        image.paste(face, box, face)
    else:
        _paint_caption(image, Caption(box.widened(PAD), (glyph,)), NO_IMAGES)


def _paint_caption(image: Image.Image, caption: Caption, images: Images) -> None:
    box, parts, plate = caption
    size = box.right - box.left, box.bottom - box.top
    sprite, mask = sprites.caption_sprite(parts, plate, size, image.mode)
    image.paste(sprite, box, mask)
    left = box.left + PAD
    for part in parts if images else ():
        if isinstance(part, Glyph) and part.face in images:
            face = faces.sprite(part, images)
            image.paste(face, (left, (box.top + box.bottom) // 2 - part.extent), face)
        left += part_width(part) + GAP


def _paint_patch(image: Image.Image, patch: Patch) -> None:
    corners, colour, opacity = patch
    if opacity == 1:
        ImageDraw.Draw(image).polygon(corners, colour)
    else:
        ImageDraw.Draw(image, "RGBA").polygon(corners, (*colour, round(255 * opacity)))


def _paint_lines(image: Image.Image, lines: Lines) -> None:
    runs, colour, thickness, _, within = lines
    sheet = image.copy() if within else image
    pen = ImageDraw.Draw(sheet)
    for run in filter(None, runs):  # the edge of an area of no width has no points
        if len(run) > _MOST_CORNERS and image.mode == "RGB":
            _paint_curve(sheet, run, colour, thickness)
        else:
            pen.line(run, colour, thickness, "curve")
    if within:
        image.paste(sheet.crop(within), within)


def _paint_curve(image: Image.Image, run: Run, colour: theme.Colour, thickness: int) -> None:
    """Short pieces that end on whole pixels look lumpy, so it is drawn at twice the size."""
    xs, ys = zip(*run, strict=True)
    left, top = (max(0, int(min(each)) - thickness) for each in (xs, ys))
    right = min(image.width, int(max(xs)) + thickness)
    bottom = min(image.height, int(max(ys)) + thickness)
    if left < right and top < bottom:
        mask = Image.new("L", (2 * (right - left), 2 * (bottom - top)))
        doubled = [(2 * (x - left), 2 * (y - top)) for x, y in run]
        ImageDraw.Draw(mask).line(doubled, 255, 2 * thickness, "curve")
        image.paste(colour, (left, top), mask.reduce(2))


def _paint_bar(pen: ImageDraw.ImageDraw, bar: Bar) -> None:
    left, top, right, bottom = bar.box
    pen.rectangle((left, top, right - 1, bottom - 1), theme.PAGE)
    pen.rectangle((left + 1, top + 1, right - 2, bottom - 2), outline=theme.MUTED)
    if width := filled(bar.share, right - left - 4, least=2):
        pen.rectangle((left + 2, top + 2, left + 1 + width, bottom - 3), theme.BAR)


def _paint_oval(pen: ImageDraw.ImageDraw, oval: Oval) -> None:
    x, y, across, down, colour, thickness, dashed = oval
    if not dashed:
        across, down = across + thickness // 2, down + thickness // 2
        box = (x - across, y - down, x + across - 1, y + down - 1)
        pen.ellipse(box, None if thickness else colour, colour, thickness)
        return
    count = max(16, round(math.pi * (across + down) / _DASH))
    for dash in range(count):
        ends = (math.tau * (dash + part) / count for part in (-0.3, 0.3))
        run = [(round(x + across * math.cos(at)), round(y + down * math.sin(at))) for at in ends]
        pen.line(run, colour, thickness)
