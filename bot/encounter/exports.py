"""The export format: an encounter with its rules and history, and nobody's Discord id."""

import gzip
import json
import zlib
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError, with_config

from bot.encounter.history import Step
from bot.encounter.integrity import faults
from bot.encounter.state import FORMAT, Character, Encounter, Whole
from bot.language.files import decode
from bot.language.refusal import Refusal
from bot.language.text import code, shortened
from bot.rules import limits
from bot.rules.ruleset import Ruleset

GZIP_MAGIC = b"\x1f\x8b"
MOST_UNPACKED_BYTES = 32 * 1024 * 1024
# Parsing costs memory by the value, so a file of bare brackets must not get that far.
_MOST_PARTS = 3_000_000
# Ending, resuming and undoing may each add a few entries to a history that is full.
_MOST_STEPS = limits.HISTORY + 1_000


@with_config(ConfigDict(extra="forbid", allow_inf_nan=False))
@dataclass(frozen=True, kw_only=True)
class Export:
    """What /encounter export writes. People appear only as seat numbers."""

    cubit: Literal["encounter"]
    format: int
    rules: Ruleset
    state: Encounter
    seats: Whole
    head: Whole | None = None
    redo: Whole | None = None
    steps: Annotated[tuple[Step, ...], Field(max_length=_MOST_STEPS, fail_fast=True)] = ()


_EXPORT = TypeAdapter(Export)


def _parts(data: bytes) -> int:
    return 2 * (data.count(b"[") + data.count(b"{")) + data.count(b",")


def write(export: Export) -> tuple[bytes, int]:
    """A file that can be imported again, and how many of the oldest steps had to be left out.

    It is plain JSON while that fits the upload limit, and gzipped after.
    """
    steps = export.steps[-_MOST_STEPS:]
    while True:
        document = _EXPORT.dump_python(
            replace(export, steps=steps), mode="json", exclude_defaults=True
        )
        document["rules"] = export.rules.model_dump(mode="json")
        text = json.dumps(document, separators=(",", ":"), ensure_ascii=False).encode()
        data = text if len(text) <= limits.EXPORT_BYTES else gzip.compress(text, 6, mtime=0)
        readable = len(text) <= MOST_UNPACKED_BYTES and _parts(text) <= _MOST_PARTS
        if readable and len(data) <= limits.EXPORT_BYTES:
            return data, len(export.steps) - len(steps)
        steps = steps[len(steps) // 4 + 1 :]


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
    return text


def read(data: bytes) -> Export:
    """An export, whole and sound, or a refusal that says where it isn't."""
    data = _unpacked(data)
    if _parts(data) > _MOST_PARTS:
        raise Refusal("That file is nested too deeply or has too many parts to be an export.")
    text = decode(data)
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        raise Refusal(
            f"Line {error.lineno} of that export isn't valid JSON: {error.msg}."
        ) from None
    except (RecursionError, ValueError):
        raise Refusal(
            "That file is nested too deeply, or has too long a number, to be an export."
        ) from None
    if not isinstance(document, dict) or document.get("cubit") != "encounter":
        raise Refusal(f"That isn't a Cubit export. Make one with {code('/encounter export')}.")
    version = document.get("format")
    if isinstance(version, int) and version > FORMAT:
        raise Refusal(
            f"A newer Cubit made that export (format {version}; this one reads up to {FORMAT}). "
            "Upgrade Cubit to import it."
        )
    del document
    try:
        export = _EXPORT.validate_json(text)
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        where = shortened(".".join(map(str, first["loc"])), 80) or "the top"
        raise Refusal(f"That export is damaged at {code(where)}: {first['msg']}.") from None
    if fault := faults(export.rules, export.state) or _history_fault(export):
        raise Refusal(f"That export is damaged: {fault}.")
    return export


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
