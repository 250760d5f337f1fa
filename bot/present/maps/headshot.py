"""The large portrait of whoever is up, at the head of a map."""

from dataclasses import replace

from PIL import Image

from bot.encounter.pictures import Images

from . import faces, theme
from .layout import Box, Layout, Text, heading
from .paint import paint

_RISE = 60  # pixels added above the header
_RADIUS = 54


def paint_with_headshot(layout: Layout, images: Images) -> Image.Image:
    """Paint a map. If whoever is up has a face, it goes on top, with the title beside it."""
    up = next((m.glyph for m in layout.marks if m.glyph.up and m.glyph.face in images), None)
    if up is None:
        return paint(layout, images)
    titles = [c for c in layout.captions if any(map(_is_title, c.parts))]
    rest = replace(layout, captions=[c for c in layout.captions if c not in titles])
    left = theme.MARGIN + 2 * _RADIUS
    top = Layout(height=layout.height + _RISE)
    for title in titles:
        caption = heading(title.text, theme.WIDTH - left - 2 * theme.MARGIN)
        box = caption.box
        box = Box(box.left + left, box.top + 12, box.right + left, box.bottom + 12)
        top.captions.append(caption._replace(box=box))
    image = paint(top)
    image.paste(paint(rest, images), (0, _RISE + 2))
    face = faces.sprite(up._replace(radius=_RADIUS, up=False, text=""), images)
    image.paste(face, (theme.MARGIN, 4), face)
    return image


def _is_title(part: object) -> bool:
    return isinstance(part, Text) and part.face == "title"
