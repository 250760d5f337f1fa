"""The large portrait of whoever is up, or has just been given it, at the head of a map."""

from dataclasses import replace

from PIL import Image

from bot.present.maps import theme
from bot.present.maps.layout import Box, Layout, Text, heading
from bot.present.maps.picture import Images
from bot.present.maps.pixels import faces
from bot.present.maps.pixels.paint import paint

_RADIUS, _CLOSE_UP_RADIUS = 54, 110
_IN_HEADER = 48  # pixels of the face that need no room added above the header


def paint_with_headshot(layout: Layout, images: Images) -> Image.Image:
    """Paint a map. If whoever is up has a face, it goes on top, with the title beside it."""
    ups = (m.glyph for m in layout.marks if m.glyph.up and m.glyph.face in images)
    titles = [c for c in layout.captions if any(map(_is_title, c.parts))]
    if (up := layout.close_up or next(ups, None)) is None or not titles:
        return paint(layout, images)
    radius = _CLOSE_UP_RADIUS if layout.close_up else _RADIUS
    rise = 2 * radius - _IN_HEADER
    rest = replace(layout, captions=[c for c in layout.captions if c not in titles])
    left = theme.MARGIN + 2 * radius
    top = Layout(height=layout.height + rise)
    for title in titles:
        caption = heading(title.text, theme.WIDTH - left - 2 * theme.MARGIN)
        box, down = caption.box, rise // 2 - 18
        box = Box(box.left + left, box.top + down, box.right + left, box.bottom + down)
        top.captions.append(caption._replace(box=box))
    image = paint(top)
    image.paste(paint(rest, images), (0, rise + 2))
    face = faces.sprite(up._replace(radius=radius, up=False, text=""), images)
    image.paste(face, (theme.MARGIN, 4), face)
    return image


def _is_title(part: object) -> bool:
    return isinstance(part, Text) and part.face == "title"
