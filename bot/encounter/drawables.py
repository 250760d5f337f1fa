"""What the engine knows of a map: that it can be drawn, later and on another thread."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Protocol

Images = Mapping[str, bytes]  # people's pictures, by id
NO_IMAGES: Images = MappingProxyType({})


@dataclass(frozen=True, slots=True)
class Picture:
    """A drawn map."""

    data: bytes
    alt: str
    key: tuple[tuple[str, str], ...] = ()  # (marker, full name) where the font fell short
    filename: str = "map.png"


class Drawable(Hashable, Protocol):
    """A map that is not drawn yet. Equal ones give the same picture from the same images."""

    @property
    def pictures(self) -> set[str]:
        """The ids of the background and portraits that it shows."""

    def draw(self, images: Images = NO_IMAGES) -> Picture:
        """Draw it, from any thread. A picture that is not among the images is left out."""
