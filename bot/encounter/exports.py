"""The export format: an encounter with its rules and history, and nobody's Discord id."""

import gzip
import json
import zlib
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal, TypeVar

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError, with_config

from bot.encounter.history import STEP, Step
from bot.encounter.integrity import foreign_faults
from bot.encounter.state import FORMAT, Character, Encounter, Whole
from bot.language.files import decode
from bot.language.refusal import Refusal
from bot.language.text import CLOSE, OPEN, SPLIT, clean, code, shortened
from bot.rules import limits
from bot.rules.ruleset import Ruleset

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


@with_config(ConfigDict(extra="forbid", allow_inf_nan=False))
@dataclass(frozen=True, kw_only=True)
class Export:
    """What /encounter export writes. People appear only as seat numbers."""

    cubit: Literal["encounter"]
    format: int
    rules: Ruleset
    state: Encounter
    seats: Annotated[int, Field(ge=0, le=_MOST_SEATS)]
    head: Whole | None = None
    redo: Whole | None = None
    steps: tuple[Step, ...] = ()


_EXPORT = TypeAdapter(Export)


def _parts(data: bytes) -> int:
    return 2 * (data.count(b"[") + data.count(b"{")) + data.count(b",")


def write(export: Export) -> tuple[bytes, int]:
    """A file that can be imported again, and how many of the oldest steps had to be left out.

    It is plain JSON while that fits the upload limit, and gzipped after.
    """
    document = _EXPORT.dump_python(replace(export, steps=()), mode="json", exclude_defaults=True)
    document["rules"] = export.rules.model_dump(mode="json")
    head = json.dumps(document, indent=1, ensure_ascii=False)[:-2].encode() + b',\n "steps": [\n'
    # A step at a time: one call for a long history would hold up every other channel.
    steps = [STEP.dump_json(step, exclude_defaults=True) for step in export.steps[-_MOST_STEPS:]]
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
    export = _validated(_EXPORT, document)
    for index, step in enumerate(steps):  # in place, so that a history is in memory only once
        steps[index] = _validated(STEP, step, "steps", index)
    export = replace(export, state=_in_order(export.state), steps=tuple(steps))
    if fault := foreign_faults(export.rules, export.state) or _history_fault(export):
        raise Refusal(f"That export is damaged: {fault}.")
    return export


def _document(data: bytes) -> dict[str, Any]:
    if _parts(data) > _MOST_PARTS:
        raise Refusal(_TOO_INVOLVED)
    text = decode(data)
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        other = f" A roster's name ends in {code('.csv')}." * (not text.lstrip().startswith("{"))
        raise Refusal(
            f"Line {error.lineno} of that export isn't valid JSON at column {error.colno}: "
            f"{error.msg}.{other}"
        ) from None
    except RecursionError:
        raise Refusal(_TOO_INVOLVED) from None
    except ValueError:
        raise Refusal("That file has too long a number to be an export.") from None
    if not isinstance(document, dict) or document.get("cubit") != "encounter":
        raise Refusal(f"That isn't a Cubit export. Make one with {code('/encounter export')}.")
    version = document.get("format")
    if isinstance(version, int) and version > FORMAT:
        raise Refusal(
            f"A newer Cubit made that export (format {shortened(str(version), 9)}; this one reads "
            f"up to {FORMAT}). Upgrade Cubit to import it."
        )
    return document


def _validated(shape: TypeAdapter[T], value: object, *path: str | int) -> T:
    """Checked as JSON, as the database will check it when it is read back."""
    try:
        data = json.dumps(value).encode()
        if _parts(data) > _MOST_PARTS_AT_ONCE:
            raise Refusal(_TOO_INVOLVED)
        return shape.validate_json(data)
    except RecursionError:
        raise Refusal(_TOO_INVOLVED) from None
    except ValidationError as error:
        first = error.errors(include_url=False, include_input=False)[0]
        where = shortened(clean(".".join(map(str, (*path, *first["loc"])))), 80) or "the top"
        cause = shortened(clean(first["msg"].removeprefix("Value error, ")), 200)
        raise Refusal(f"That export is damaged at {code(where)}: {cause}.") from None


def _in_order(state: Encounter) -> Encounter:
    """Ids give the order of joining, and a JSON tool may have sorted them as text."""
    return replace(
        state,
        characters=dict(sorted(state.characters.items())),
        places=dict(sorted(state.places.items())),
        links=dict(sorted(state.links.items())),
        news=dict(sorted(state.news.items())),
    )


def _history_fault(export: Export) -> str | None:
    if export.format < 1:
        return f"there is no format {export.format}"
    owners = [c.owner for c in export.state.characters.values() if c.owner is not None]
    seats = [*owners, *export.state.away, *(s.seat for s in export.steps if s.seat is not None)]
    if any(seat >= export.seats for seat in seats):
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


def scene_only(state: Encounter) -> Encounter:
    """The scene and the cast, as if no turn had been played."""
    cast = {
        key: Character(
            id=c.id,
            name=c.name,
            side=c.side,
            owner=c.owner,
            pack=c.pack,
            hidden=c.hidden,
            effects=tuple(e for e in c.effects if e.starts is None and e.until is None),
            speed=c.speed,
            swiftness=c.swiftness,
            tier=c.tier,
            at=c.at,
            agility=c.agility,
            weapon=c.weapon,
            spot=c.spot,
        )
        for key, c in state.characters.items()
    }
    return Encounter(
        game=state.game,
        name=state.name,
        settings=state.settings,
        characters=cast,
        places=state.places,
        links=state.links,
        next_id=state.next_id,
        map_due=True,
    )
