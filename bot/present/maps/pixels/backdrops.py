"""A Host's picture, cut to a panel and dimmed until what is drawn on it stands out."""

import io
from functools import lru_cache
from itertools import accumulate

from PIL import Image, ImageChops, ImageFilter, ImageStat

from bot.present.maps import theme
from bot.present.maps.layout import Backdrop, Box

_BRIGHTEST = 140  # of 255: darker than every ink
_BUSIEST = 10.0  # levels by which a spot differs from its surroundings: more hides thin lines
_FAINTEST = 0.3


@lru_cache(maxsize=2)
def _dimmed(data: bytes) -> Image.Image:
    """A picture that is dark and calm is left as it is."""
    image = Image.open(io.BytesIO(data)).convert("RGB")
    grey = image.convert("L")
    grey.thumbnail((200, 200))
    counts = list(accumulate(grey.histogram()))
    light = next(level for level, count in enumerate(counts) if count >= 0.97 * counts[-1])
    (busy,) = ImageStat.Stat(ImageChops.difference(grey, grey.filter(ImageFilter.BoxBlur(4)))).mean
    share = max(_FAINTEST, min(1.0, _BRIGHTEST / max(1, light), _BUSIEST / max(1, busy)))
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
