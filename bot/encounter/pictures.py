"""What the engine knows of a map: that it can be drawn, later and on another thread."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True, slots=True)
class Picture:
    """A drawn map."""

    png: bytes
    alt: str
    key: tuple[tuple[str, str], ...] = ()  # (marker, full name) where the font fell short


class Drawable(Hashable, Protocol):
    """A map that is not drawn yet. Equal ones give the same picture."""

    def draw(self) -> Picture:
        """Draw it, from any thread."""
