"""Universal VTT files: a map's picture, scale, walls and doors, as mapping tools export them."""

import base64
import codecs
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Annotated, TypeVar

from pydantic import Field, ValidationError

from bot.encounter.backgrounds import UNITS_A_CELL, MapFile, pack_walls
from bot.encounter.shapes import adapter
from bot.formats.images import StoredImage
from bot.language.refusal import Refusal
from bot.language.text import clean, code, counted, listed, shortened
from bot.rules import limits
from bot.rules.walls import Wall

T = TypeVar("T")

ENDINGS = (".dd2vtt", ".uvtt", ".df2vtt")
WRONG_COMMAND = f"That is a Universal VTT map. Give it to {code('/host picture')}."
_MOST_PARTS = 600_000  # parsing costs memory by the value
_OPENING = re.compile(rb"(?:\xef\xbb\xbf)?\s*\{")
_MAP_SIZE = re.compile(rb'"map_size"\s*:\s*\{')
_AGAIN = "Export it again as Universal VTT, and attach that."
_SAME_SHAPE = 0.03

_Figure = Annotated[float, Field(ge=-limits.LENGTH / 2, le=limits.LENGTH / 2)]
_List = Annotated[list[T], Field(fail_fast=True)]


@dataclass(frozen=True, slots=True)
class _Point:
    x: _Figure
    y: _Figure


@dataclass(frozen=True, slots=True)
class _Resolution:
    map_size: _Point
    map_origin: _Point | None = None


@dataclass(frozen=True, slots=True)
class _Portal:
    bounds: _List[_Point]
    closed: bool = False


@dataclass(frozen=True, slots=True)
class _Document:
    """Formats 0.2, 0.3 and 1.0 are alike in all of this."""

    resolution: _Resolution
    line_of_sight: _List[_List[_Point]] | None = None
    objects_line_of_sight: _List[_List[_Point]] | None = None
    portals: _List[_Portal] | None = None
    image: bytes | None = None


def is_misnamed(data: bytes) -> bool:
    """Whether JSON that was sent as something else is one of these."""
    return is_json(data) and bool(_MAP_SIZE.search(data))


def is_json(data: bytes) -> bool:
    """Whether a file begins as one of these does."""
    return bool(_OPENING.match(data))


def read(data: bytes) -> tuple[MapFile, bytes]:
    """The scale and walls, and the picture's file, which is empty if there is none."""
    document = _document(data)
    size = document.resolution.map_size
    if min(size.x, size.y) < 1:
        raise Refusal(f"That map's {code('map_size')} is less than one cell. {_AGAIN}")
    try:
        image = base64.b64decode((document.image or b"").rpartition(b",")[2])  # or a data URI
    except ValueError:
        raise Refusal(f"The picture in that map is damaged. {_AGAIN}") from None
    walls, contents, notes = _walls(document)
    if not image and not walls:
        raise Refusal(f"That map has neither a picture nor walls. {_AGAIN}")
    found = MapFile(
        picture=None,
        aspect=size.y / size.x,
        cells=size.x,
        walls=pack_walls(walls),
        contents=contents,
        notes=notes,
    )
    return found, image


def with_picture(found: MapFile, image: StoredImage) -> MapFile:
    """The map, now that its picture is decoded."""
    if abs(image.aspect / found.aspect - 1) <= _SAME_SHAPE:
        return replace(found, picture=image.id)
    note = "The picture isn't the shape of the file's grid, so it is stretched to fit that."
    return replace(found, picture=image.id, notes=(*found.notes, note))


def _document(data: bytes) -> _Document:
    if sum(map(data.count, (b"[", b"{", b","))) > _MOST_PARTS:
        raise Refusal(
            f"That map has far more parts than the limit of {limits.WALLS:,} wall segments. "
            "Export a smaller part of it."
        )
    try:
        return adapter(_Document).validate_json(data.removeprefix(codecs.BOM_UTF8))
    except ValidationError as error:
        first = error.errors(include_url=False, include_input=False)[0]
    if first["type"] == "json_invalid":
        raise Refusal(f"That map is cut short, or isn't valid JSON. {_AGAIN}")
    if first["loc"] == ("resolution",) and first["type"] == "missing":
        raise Refusal(
            f"That file is JSON, but not a Universal VTT map, which has a {code('resolution')}. "
            f"One of Cubit's own exports goes to {code('/encounter import')}."
        )
    where = shortened(clean(".".join(map(str, first["loc"]))), 80)
    raise Refusal(f"That map is damaged at {code(where)}: {first['msg']}. {_AGAIN}")


def _walls(document: _Document) -> tuple[list[Wall], str, tuple[str, ...]]:
    """Every segment that blocks sight, what they are in words, and what was left out."""
    resolution, portals = document.resolution, document.portals or []
    closed = [portal.bounds for portal in portals if portal.closed]
    walls = _segments(resolution, document.line_of_sight or [])
    built = walls | _segments(resolution, closed)
    if len(built) > limits.WALLS:
        raise Refusal(
            f"That map has {len(built):,} wall segments, and the limit is {limits.WALLS:,}. "
            "Export a smaller part of it, or only its picture."
        )
    objects = _segments(resolution, document.objects_line_of_sight or [])
    notes = []
    if len(built | objects) > limits.WALLS:
        objects = {}
        notes.append(
            "The outlines of its objects are left out, since they would pass the limit of "
            f"{limits.WALLS:,} wall segments."
        )
    if gaps := len(portals) - len(closed):
        are = "door or window is" if gaps == 1 else "doors or windows are"
        notes.append(f"{gaps:,} open {are} no wall.")
    counts = {
        "wall segment": len(walls),
        "closed door": len(closed),
        "solid object": len(document.objects_line_of_sight or []) if objects else 0,
    }
    contents = listed(counted(count, noun) for noun, count in counts.items() if count)
    return list((built | objects).values()), contents, tuple(notes)


def _segments(resolution: _Resolution, lines: Iterable[list[_Point]]) -> dict[Wall, Wall]:
    """Each once, by its ends in order. The file's y runs south from its `map_origin`."""
    origin, size = resolution.map_origin or _Point(0, 0), resolution.map_size
    east, south = origin.x + size.x / 2, origin.y + size.y / 2
    found = {}
    for line in lines:
        corners = [
            (round((point.x - east) * UNITS_A_CELL), round((south - point.y) * UNITS_A_CELL))
            for point in line
        ]
        for start, end in pairwise(corners):
            if start != end:
                found[(*min(start, end), *max(start, end))] = (*start, *end)
    return found
