"""The images that go into a map, and the one that comes out."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

Images = Mapping[str, bytes]  # people's pictures, by id
Key = tuple[tuple[str, str], ...]  # (marker, full name) where the font fell short
NO_IMAGES: Images = MappingProxyType({})


@dataclass(frozen=True, slots=True)
class Picture:
    """A drawn map."""

    data: bytes
    alt: str
    key: Key = ()
    filename: str = "map.png"
