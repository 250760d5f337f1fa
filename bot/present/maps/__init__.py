"""Maps: a sketch goes in, a PNG with alt text comes out."""

from .alt import describe
from .bands import lay_out_bands
from .field import lay_out_field
from .layout import Layout
from .paint import paint
from .png import encode
from .sketch import FieldSketch, Picture, Sketch
from .theme import SIZE

__all__ = ["SIZE", "Picture", "Sketch", "draw", "encode", "lay_out"]


def lay_out(sketch: Sketch) -> Layout:
    """Decide where everything goes. The result's `size` is `SIZE`, or taller for a crowd."""
    return lay_out_field(sketch) if isinstance(sketch, FieldSketch) else lay_out_bands(sketch)


def draw(sketch: Sketch) -> Picture:
    """Draw a map. The same sketch gives the same bytes, from any thread."""
    layout = lay_out(sketch)
    return Picture(encode(paint(layout)), describe(sketch, layout.key), layout.key)
