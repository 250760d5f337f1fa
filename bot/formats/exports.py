"""The export format: an encounter with its rules and history, and nobody's Discord id."""

import base64
import gzip
import json
import re
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Annotated, Literal, TypeVar

from pydantic import ConfigDict, Field, ValidationError, with_config
from pydantic_core import to_json

from bot.encounter.history import Step
from bot.encounter.integrity import foreign_faults
from bot.encounter.shapes import adapter, in_id_order
from bot.encounter.state import Encounter, Whole
from bot.formats import documents, images, vtt
from bot.formats.upgrades import FORMAT, Document
from bot.games import GAMES
from bot.language.files import decode
from bot.language.refusal import Refusal
from bot.language.text import CLOSE, OPEN, SPLIT, clean, code, shortened
from bot.rules import limits
from bot.rules.common import Rules

T = TypeVar("T")

GZIP_MAGIC = b"\x1f\x8b"
MOST_UNPACKED_BYTES = 32 * 1024 * 1024
# Parsing costs memory by the value, so a file of bare brackets must not get that far.
_MOST_PARTS = 3_000_000
# Every mistake costs memory too, and pydantic finds them all. The fullest scene has fewer.
_MOST_PARTS_AT_ONCE = 250_000
_TOO_INVOLVED = "That file is nested too deeply or has too many parts to be an export."
# Ending, resuming and undoing may each add a few entries to a history that is full.
_MOST_STEPS = limits.HISTORY + 1_000
_LAST_VERSION = 10**8
_MOST_SEATS = 100_000
# With base64's third more, this leaves the scene and the newest steps their room in one upload.
MOST_PICTURE_BYTES = 5 * 1024 * 1024
MOST_PICTURES = 1_000
_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"')


@dataclass(frozen=True, kw_only=True)
class Export:
    """What /encounter export writes. People appear only as seat numbers."""

    format: int = FORMAT  # of the file that it was read from
    rules: Rules
    state: Encounter
    seats: int
    head: int | None = None
    redo: int | None = None
    steps: tuple[Step, ...] = ()
    pictures: Mapping[str, bytes] = field(default_factory=dict)  # by id


@with_config(ConfigDict(extra="forbid"))
@dataclass(frozen=True, kw_only=True)
class _Heading:
    """An export's keys, but for those that hold documents or pictures."""

    cubit: Literal["encounter"]
    format: int
    seats: Annotated[int, Field(ge=0, le=_MOST_SEATS)]
    head: Whole | None = None
    redo: Whole | None = None


def _parts(data: bytes) -> int:
    return 2 * (data.count(b"[") + data.count(b"{")) + data.count(b",")


def _too_involved(document: bytes) -> bool:
    """Whether one valid document has too many parts. A comma in a name or a note is none."""
    excess = _parts(document) - _MOST_PARTS_AT_ONCE
    return excess > 0 and excess > sum(_parts(text[0]) for text in _STRING.finditer(document))


def _seats_named(export: Export) -> int:
    owners = [c.owner for c in export.state.characters.values() if c.owner is not None]
    seats = [*owners, *export.state.away, *(s.seat for s in export.steps if s.seat is not None)]
    return max(seats, default=-1) + 1


def _newest_steps(export: Export, seats: int) -> list[bytes]:
    """As many of the newest steps as a file could hold, oldest first."""
    if export.steps and export.steps[-1].version > _LAST_VERSION:
        return []
    steps, size = list[bytes](), 0
    # A step at a time: one call for a long history would hold up every other channel.
    for step in reversed(export.steps[-_MOST_STEPS:]):
        seated = step if (step.seat or 0) < seats else replace(step, seat=None)
        text = to_json(documents.step_document(seated))
        size += len(text)
        if size > MOST_UNPACKED_BYTES or _too_involved(text):
            break
        steps.append(text)
    return steps[::-1]


def scene_fault(export: Export) -> str | None:
    """Why an import would refuse this scene. Only editing a file or the database leads there."""
    try:
        read(write(replace(export, steps=(), pictures={}))[0])
    except Refusal as refusal:
        return str(refusal)
    return None


def write(export: Export) -> tuple[bytes, int]:
    """A file that can be imported again, and how many of the oldest steps had to be left out.

    It is plain JSON while that fits the upload limit, and gzipped after.
    """
    seats = min(max(export.seats, _seats_named(export)), _MOST_SEATS)
    keys = {
        "cubit": "encounter",
        "format": FORMAT,
        "rules": export.rules.model_dump(mode="json"),
        "state": json.loads(documents.write_state(export.state)),
        "seats": seats,
        "head": export.head,
        "redo": export.redo,
        "pictures": {k: base64.b64encode(v).decode() for k, v in export.pictures.items()} or None,
    }
    document = {key: value for key, value in keys.items() if value is not None}
    head = json.dumps(document, indent=1, ensure_ascii=False)[:-2].encode() + b',\n "steps": [\n'
    steps = _newest_steps(export, seats)
    while True:
        text = head + b",\n".join(steps) + b"\n]}\n"
        for mark in (OPEN, SPLIT, CLOSE):  # an editor would hide these, or save them as `?`
            text = text.replace(mark.encode(), mark.encode("unicode_escape"))
        readable = len(text) <= MOST_UNPACKED_BYTES and _parts(text) <= _MOST_PARTS
        packed = readable and len(text) > limits.EXPORT_BYTES
        data = gzip.compress(text, 6, mtime=0) if packed else text
        if not steps or (readable and len(data) <= limits.EXPORT_BYTES):
            return data, len(export.steps) - len(steps)
        steps = steps[len(steps) // 8 + 1 :]


def _unpacked(data: bytes) -> bytes:
    if not data.startswith(GZIP_MAGIC):
        return data
    unpacker = zlib.decompressobj(wbits=31)
    try:
        text = unpacker.decompress(data, MOST_UNPACKED_BYTES + 1)
    except zlib.error:
        raise Refusal("That compressed file is damaged. Export the encounter again.") from None
    if len(text) > MOST_UNPACKED_BYTES:
        raise Refusal(
            f"That file unpacks to more than the limit of {MOST_UNPACKED_BYTES >> 20} MiB."
        )
    if not unpacker.eof:
        raise Refusal("That compressed file is cut short. Export the encounter again.")
    return text


def read(data: bytes) -> Export:
    """An export, whole and sound, or a refusal that says where it isn't."""
    document = _document(_unpacked(data))
    steps = document.pop("steps", [])
    if not isinstance(steps, list) or len(steps) > _MOST_STEPS:
        raise Refusal(
            f"That export is damaged at {code('steps')}: expected a list within the limit of "
            f"{limits.HISTORY:,} steps."
        )
    rules = _validated(documents.read_rules, document.pop("rules", None), "rules")
    game, scene = GAMES[rules.game], document.pop("state", None)
    pictures = _pictures(document.pop("pictures", {}))
    heading = _validated(adapter(_Heading).validate_json, document)
    if heading.format < 1:
        raise Refusal(f"That export is damaged: there is no format {heading.format}.")
    state = _validated(partial(documents.read_state, game, version=heading.format), scene, "state")
    read_step = partial(documents.read_step, game, version=heading.format)
    for index, step in enumerate(steps):  # in place, so that a history is in memory only once
        steps[index] = _validated(read_step, step, "steps", index)
    export = Export(
        format=heading.format,
        rules=rules,
        state=in_id_order(state),
        seats=heading.seats,
        head=heading.head,
        redo=heading.redo,
        steps=tuple(steps),
        pictures=pictures,
    )
    if fault := foreign_faults(export.rules, export.state) or _history_fault(export):
        raise Refusal(f"That export is damaged: {fault}.")
    return export


def _pictures(listed: object) -> dict[str, bytes]:
    if not isinstance(listed, dict) or len(listed) > MOST_PICTURES:
        raise Refusal(
            f"That export is damaged at {code('pictures')}: expected at most {MOST_PICTURES:,}, "
            "each by its id."
        )
    pictures = {}
    for key, text in listed.items():
        try:
            pictures[key] = base64.b64decode(text)
        except (ValueError, TypeError):
            pictures[key] = b""
        if not images.is_stored_form(key, pictures[key]):
            where = code(f"pictures.{shortened(clean(key), 40)}")
            raise Refusal(
                f"That export is damaged at {where}: it isn't the picture that was exported. "
                "Delete that line to import the rest."
            )
    return pictures


def _document(data: bytes) -> Document:
    if _parts(data) > _MOST_PARTS:
        raise Refusal(_TOO_INVOLVED)
    text = decode(data)
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        other = "" if text.lstrip().startswith("{") else f" A roster's name ends in {code('.csv')}."
        raise Refusal(
            f"Line {error.lineno} of that export isn't valid JSON at column {error.colno}: "
            f"{error.msg}.{other}"
        ) from None
    except RecursionError:
        raise Refusal(_TOO_INVOLVED) from None
    except ValueError:
        raise Refusal("That file has too long a number to be an export.") from None
    if isinstance(document, dict) and "resolution" in document and "cubit" not in document:
        raise Refusal(vtt.WRONG_COMMAND)
    if not isinstance(document, dict) or document.get("cubit") != "encounter":
        raise Refusal(f"That isn't a Cubit export. Make one with {code('/encounter export')}.")
    version = document.get("format")
    if isinstance(version, int) and version > FORMAT:
        raise Refusal(
            f"A newer Cubit made that export (format {shortened(str(version), 9)}; this one reads "
            f"up to {FORMAT}). Upgrade Cubit to import it."
        )
    return document


def _validated(read: Callable[[bytes], T], value: object, *path: str | int) -> T:
    """Checked as JSON, as the database will check it when it is read back."""
    try:
        data = json.dumps(value).encode()
        if _too_involved(data):
            raise Refusal(_TOO_INVOLVED)
        return read(data)
    except RecursionError:
        raise Refusal(_TOO_INVOLVED) from None
    except ValidationError as error:
        first = error.errors(include_url=False, include_input=False)[0]
        path, cause = (*path, *first["loc"]), first["msg"].removeprefix("Value error, ")
    except ValueError as error:
        cause = str(error)
    where = shortened(clean(".".join(map(str, path))), 80) or "the top"
    raise Refusal(f"That export is damaged at {code(where)}: {shortened(clean(cause), 200)}.")


def _history_fault(export: Export) -> str | None:
    if _seats_named(export) > export.seats:
        return "it names a seat that it doesn't have"
    last = -1
    for step in export.steps:
        if step.version <= last or max(step.previous or -1, step.target or -1) >= step.version:
            return f"step {step.version} is out of order"
        last = step.version
    if last > _LAST_VERSION:
        return f"step {last} is past the limit of {limits.HISTORY:,}"
    if max(export.head or -1, export.redo or -1) > last >= 0:
        return "it names a step that it doesn't have"
    return None
