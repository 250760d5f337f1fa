"""A replay as an animated WebP: maps under captions, each drawn only as the encoder asks for it."""

import io
from collections.abc import Callable, Sequence
from typing import NamedTuple

from PIL import Image, ImageOps

from bot.encounter.history.clips import FEWEST_GLIDES, Clip
from bot.present.maps import lettering, theme
from bot.present.maps.alt import describe
from bot.present.maps.layout import Box, Layout
from bot.present.maps.picture import Images, Picture
from bot.present.maps.pixels.paint import paint
from bot.rules import limits

# A clip's map, so far through its moves: at 1 they are over.
LayOut = Callable[[Clip, float], Layout]

_GLIDES = 8
_GLIDE_MS, _STILL_MS, _LAST_MS = 640, 1_100, 3_000
_STRIP = 80  # the height of the caption and the progress bar
_TALLEST = 1_400  # of a map; one that is taller is drawn smaller
_PHONE_WIDTH = 480
_QUALITY = 75
_MOST_CAPTIONS = 24_000  # over all the frames, since a crowded one takes long to draw


class _Frame(NamedTuple):
    clip: int
    share: float
    milliseconds: int


class Animation(NamedTuple):
    """A drawn replay."""

    picture: Picture
    clips: int  # how many of the last clips it holds
    hurried: bool  # its moves have fewer frames than usual


def animate(clips: Sequence[Clip], lay_out: LayOut, images: Images) -> Animation:
    """Draw the clips within the limits: with fewer frames a move, and then only the later ones."""
    crowd = len(lay_out(clips[-1], 1).captions)
    budget = min(limits.REPLAY_FRAMES, _MOST_CAPTIONS // crowd)
    shown, _ = _within(clips, budget)
    tallest = max(lay_out(shown[0], 0).height, *(lay_out(clip, 1).height for clip in shown))

    def encoded(some: Sequence[Clip], glides: int) -> tuple[bytes, int]:
        frames = _Frames(some, _frames(some, glides), lay_out, images, min(_TALLEST, tallest))
        return _encode(frames), frames.n_frames

    while True:
        shown, glides = _within(clips, budget)
        data, count = encoded(shown, glides)
        if len(data) <= limits.REPLAY_BYTES or len(shown) == 1:
            break
        budget, data = int(0.9 * count * limits.REPLAY_BYTES / len(data)), b""
    told = (f"{clip.caption.rstrip('.')}." for clip in shown)
    alt = describe("", "A replay of the fight, as an animated map.", told, ())
    return Animation(Picture(data, alt, filename="replay.webp"), len(shown), glides < _GLIDES)


def _within(clips: Sequence[Clip], budget: int) -> tuple[Sequence[Clip], int]:
    """The clips that fit in so many frames, and the frames on the way of each move."""
    for glides in range(_GLIDES, FEWEST_GLIDES - 1, -1):
        if sum(clip.frames(glides) for clip in clips) <= budget:
            return clips, glides
    while len(clips) > 1 and sum(clip.frames(FEWEST_GLIDES) for clip in clips) > budget:
        clips = clips[1:]
    return clips, FEWEST_GLIDES


def _frames(clips: Sequence[Clip], glides: int) -> list[_Frame]:
    frames = []
    for index, clip in enumerate(clips):
        count = clip.frames(glides) - 1
        frames += [_Frame(index, n / count, _GLIDE_MS // count) for n in range(count)]
        frames.append(_Frame(index, 1, _STILL_MS if index < len(clips) - 1 else _LAST_MS))
    return frames


class _Frames(Image.Image):
    """An animation that holds one frame at a time. In a list, they would take a gigabyte."""

    def __init__(
        self,
        clips: Sequence[Clip],
        frames: Sequence[_Frame],
        lay_out: LayOut,
        images: Images,
        height: int,
    ) -> None:
        super().__init__()
        self.frames, self.n_frames, self._at = frames, len(frames), -1
        self._clips, self._lay_out, self._images = clips, lay_out, images
        self._page = theme.WIDTH, _STRIP + height
        self._mode = "RGB"
        self._size = _PHONE_WIDTH, self._page[1] * _PHONE_WIDTH // theme.WIDTH
        self.seek(0)

    def tell(self) -> int:
        return self._at

    def seek(self, frame: int) -> None:
        if frame == self._at:
            return
        index, share, _ = self.frames[frame]
        clip, image = self._clips[index], Image.new("RGB", self._page, theme.PAGE)
        drawn = paint(self._lay_out(clip, share), self._images)
        if drawn.height > _TALLEST:
            room = (theme.WIDTH, image.height - _STRIP)
            drawn = ImageOps.contain(drawn, room, Image.Resampling.BILINEAR)
        image.paste(drawn, ((theme.WIDTH - drawn.width) // 2, _STRIP))
        _add_strip(image, clip.caption, (index + 1) / len(self._clips))
        self.im, self._at = image.resize(self.size, Image.Resampling.HAMMING).im, frame


def _add_strip(image: Image.Image, caption: str, progress: float) -> None:
    """The caption, in two smaller lines if it is long, over a bar that fills as the replay runs."""
    left, room = 2 * theme.MARGIN, theme.WIDTH - 4 * theme.MARGIN
    image.paste(theme.PANEL, Box(0, 0, theme.WIDTH, _STRIP))
    image.paste(theme.GOLD, Box(0, _STRIP - 6, round(theme.WIDTH * progress), _STRIP))
    words = lettering.legible(caption).split()
    if lettering.width(" ".join(words), "title") <= room:
        lettering.write(image, left, 37, " ".join(words), "title", theme.GOLD)
        return
    fitting = (
        n for n in range(len(words), 0, -1) if lettering.width(" ".join(words[:n]), "bold") <= room
    )
    count = next(fitting, 1)
    lines = [" ".join(part) for part in (words[:count], words[count:]) if part]
    for middle, line in zip((22, 52) if len(lines) > 1 else (37,), lines, strict=True):
        lettering.write(
            image, left, middle, lettering.shorten(line, "bold", room), "bold", theme.GOLD
        )


def _encode(animation: _Frames) -> bytes:
    """With no key frames after the first, each frame stores only what has changed."""
    buffer, times = io.BytesIO(), [frame.milliseconds for frame in animation.frames]
    animation.save(
        buffer, "WEBP", save_all=True, duration=times, quality=_QUALITY, method=0, kmax=0
    )
    return buffer.getvalue()
