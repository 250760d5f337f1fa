"""A Host's picture, cut to a panel and dimmed until what is drawn on it stands out."""

import io
from functools import lru_cache
from itertools import accumulate

from PIL import Image

from . import theme
from .layout import Backdrop, Box

_BRIGHTEST = 140  # of 255: darker than every ink


@lru_cache(maxsize=2)
def _dimmed(data: bytes) -> Image.Image:
    """A dark picture is left as it is."""
    image = Image.open(io.BytesIO(data)).convert("RGB")
    counts = list(accumulate(image.convert("L").histogram()))
    light = next(level for level, count in enumerate(counts) if count >= 0.97 * counts[-1])
    share = min(1.0, _BRIGHTEST / max(1, light))
    return image.point([round(a + (b - a) * share) for a in theme.PAGE for b in range(256)])


@lru_cache(maxsize=4)
def visible_part(backdrop: Backdrop, data: bytes) -> tuple[Image.Image, Box] | None:
    """As much of the picture as its panel shows, and where that goes."""
    panel, (left, top), (right, bottom) = backdrop.panel, backdrop.start, backdrop.end
    box = Box(
        max(panel.left, round(left)),
        max(panel.top, round(top)),
        min(panel.right, round(right)),
        min(panel.bottom, round(bottom)),
    )
    if box.left >= box.right or box.top >= box.bottom:
        return None
    image = _dimmed(data)
    across, down = image.width / (right - left), image.height / (bottom - top)
    source = (
        max(0.0, (box.left - left) * across),
        max(0.0, (box.top - top) * down),
        min(image.width, (box.right - left) * across),
        min(image.height, (box.bottom - top) * down),
    )
    size = (box.right - box.left, box.bottom - box.top)
    return image.resize(size, Image.Resampling.BILINEAR, source), box
