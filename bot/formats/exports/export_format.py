"""The export format: an encounter with its rules and history, and nobody's Discord id.

A history is written and read a step at a time. Long work is a generator, so that whoever runs it
can do other things between its parts.
"""

import base64
import json
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Annotated, Literal, TypeVar

from pydantic import ConfigDict, Field, ValidationError, with_config
from pydantic_core import to_json

from bot.encounter.history.integrity import foreign_faults
from bot.encounter.history.steps import Step
from bot.encounter.shapes import adapter, in_id_order
from bot.encounter.state import Encounter, Whole
from bot.formats import images, vtt
from bot.formats.exports import packing
from bot.formats.exports.json_stream import TOO_INVOLVED, JsonStream, too_involved
from bot.formats.exports.packing import MOST_STEPS, NewestSteps
from bot.formats.json_keys import REPEATED, repeated_key
from bot.formats.stored import documents
from bot.formats.stored.upgrades import FORMAT
from bot.games import GAMES
from bot.language.files import unicode_pieces
from bot.language.refusal import Refusal
from bot.language.text import CLOSE, OPEN, SPLIT, clean, code, shortened
from bot.rules import limits
from bot.rules.common import Rules

T = TypeVar("T")

_LAST_VERSION = 10**8
_MOST_SEATS = 100_000
_MOST_KEYS = 100
# With base64's third more, this leaves the scene and the newest steps their room in one upload.
MOST_PICTURE_BYTES = 5 * 1024 * 1024
MOST_PICTURES = 1_000
_READ_KEYS = ("cubit", "format", "seats", "head", "redo", "rules", "state")


@dataclass(frozen=True, kw_only=True)
class Export:
    """What /encounter export writes, but for the steps. People appear only as seat numbers."""

    format: int = FORMAT  # of the file that it was read from
    rules: Rules
    state: Encounter
    seats: int
    head: int | None = None
    redo: int | None = None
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


def _seats_named(state: Encounter) -> int:
    owners = [c.owner for c in state.characters.values() if c.owner is not None]
    return max([*owners, *state.away], default=-1) + 1


def _encoded(text: str) -> bytes:
    for mark in (OPEN, SPLIT, CLOSE):  # an editor would hide these, or save them as `?`
        text = text.replace(mark, f"\\u{ord(mark):x}")
    return text.encode()


class Writer:
    """Takes a history from its oldest step, and makes a file that can be imported again."""

    def __init__(self) -> None:
        self.steps = NewestSteps()
        self._seats = 0

    def add(self, step: Step) -> None:
        """Take the next step."""
        if (step.seat or 0) >= _MOST_SEATS:
            step = replace(step, seat=None)
        self._seats = max(self._seats, 0 if step.seat is None else step.seat + 1)
        line = _encoded(to_json(documents.step_document(step)).decode())
        if step.version > _LAST_VERSION or too_involved(line.decode()):
            self.steps.cut()
        else:
            self.steps.add(line, counted=step.kind != "lost")

    def file(self, export: Export) -> bytes:
        """The file, with the steps that were added."""
        # A hook in Python lets other threads run in the middle of the parse.
        state = json.loads(documents.write_state(export.state), object_hook=lambda part: part)
        keys = {
            "cubit": "encounter",
            "format": FORMAT,
            "rules": export.rules.model_dump(mode="json"),
            "state": state,
            "seats": min(max(export.seats, self._seats, _seats_named(export.state)), _MOST_SEATS),
            "head": export.head,
            "redo": export.redo,
        }
        document = {key: value for key, value in keys.items() if value is not None}
        opening = [_encoded(json.dumps(document, indent=1, ensure_ascii=False)[:-2])]
        for place, (key, data) in enumerate(export.pictures.items()):
            opening.append(b"," if place else b',\n "pictures": {')
            opening.append(b'\n  "%b": "%b"' % (key.encode(), base64.b64encode(data)))
        opening.append(b'\n },\n "steps": [\n' if export.pictures else b',\n "steps": [\n')
        return self.steps.file(b"".join(opening))


def scene_fault(export: Export) -> str | None:
    """Why an import would refuse this scene. Only editing a file or the database leads there."""
    try:
        Reader(Writer().file(replace(export, pictures={}))).read_scene()
    except Refusal as refusal:
        return str(refusal)
    return None


class Reader:
    """Gives an export's parts, sound, or a refusal that says where they aren't.

    The survey comes first, since a tool may have put the steps before what they rest on.
    """

    def __init__(self, data: bytes) -> None:
        self.count = 0  # of steps
        self._data = data
        self._texts: dict[str, str] = {}
        self._pictures: dict[str, bytes] = {}
        self._fault: Refusal | None = None  # kept until it is known to be an export that we read

    def survey(self) -> Iterator[None]:
        """Go through the whole file, and keep all but its steps."""
        yield from (None for _ in packing.unpacked(self._data))  # a bomb gets no further
        stream = self._stream()
        if stream.peek() != "{":
            stream.value()
        else:
            for key in stream.keys():  # noqa: SIM118
                if len(self._texts) >= _MOST_KEYS:
                    raise Refusal(TOO_INVOLVED)
                if key in self._texts:
                    self._fault = _damaged([key], REPEATED)
                self._texts[key] = "null"
                yield from self._member(stream, key)
        stream.finish()

    def read_scene(self) -> Export:
        """The survey and the scene at one go."""
        deque(self.survey(), maxlen=0)
        return self.scene()

    def _stream(self) -> JsonStream:
        return JsonStream(unicode_pieces(packing.unpacked(self._data)))

    def _member(self, stream: JsonStream, key: str) -> Iterator[None]:
        if (key, stream.peek()) == ("steps", "["):
            for _ in stream.items():
                self.count += 1
                if self.count > MOST_STEPS:
                    self._check_kind(sure=False)
                    raise _expected(key)
                yield
        elif (key, stream.peek()) == ("pictures", "{"):
            size = 0
            for count, name in enumerate(stream.keys(), start=1):
                size += self._picture(name, stream.value())
                if count > MOST_PICTURES or size > limits.EXPORT_BYTES:
                    self._check_kind(sure=False)
                    raise _expected(key)
                yield
        else:
            text = stream.value()
            if key in _READ_KEYS:
                self._texts[key] = text
            elif key in {"steps", "pictures"}:
                self._fault = _expected(key)
            yield

    def _picture(self, key: str, text: str) -> int:
        try:
            data = base64.b64decode(json.loads(text))
        except (ValueError, TypeError):
            data = b""
        if key in self._pictures:
            self._fault = _damaged(["pictures", key], REPEATED)
        elif images.is_stored_form(key, data):
            self._pictures[key] = data
        else:
            self._fault = self._fault or _damaged(
                ["pictures", shortened(clean(key), 40)],
                "it isn't the picture that was exported. Delete that line to import the rest",
            )
        return len(data)

    def _check_kind(self, *, sure: bool) -> None:
        """Refuse another kind of file, or a newer format. Until `sure`, more keys may come."""
        kind, version = (json.loads(self._texts.get(key, "null")) for key in ("cubit", "format"))
        if "resolution" in self._texts and "cubit" not in self._texts:
            raise Refusal(vtt.WRONG_COMMAND)
        if sure and kind != "encounter":
            raise Refusal(f"That isn't a Cubit export. Make one with {code('/encounter export')}.")
        if isinstance(version, int) and version > FORMAT:
            raise Refusal(
                f"A newer Cubit made that export (format {shortened(str(version), 9)}; this one "
                f"reads up to {FORMAT}). Upgrade Cubit to import it."
            )

    def scene(self) -> Export:
        """The export without its steps, once it is surveyed."""
        self._check_kind(sure=True)
        if self._fault:
            raise self._fault
        texts = {k: text for k, text in self._texts.items() if k not in {"steps", "pictures"}}
        rules = _validated(documents.read_rules, texts.pop("rules", "null"), "rules")
        scene = texts.pop("state", "null")
        keys = ",".join(f"{json.dumps(key)}:{text}" for key, text in texts.items())
        heading = _validated(adapter(_Heading).validate_json, f"{{{keys}}}")
        if heading.format < 1:
            raise Refusal(f"That export is damaged: there is no format {heading.format}.")
        read_state = partial(documents.read_state, GAMES[rules.game], version=heading.format)
        state = in_id_order(_validated(read_state, scene, "state"))
        if fault := foreign_faults(rules, state):
            raise Refusal(f"That export is damaged: {fault}.")
        if _seats_named(state) > heading.seats:
            raise Refusal("That export is damaged: it names a seat that it doesn't have.")
        return Export(
            format=heading.format,
            rules=rules,
            state=state,
            seats=heading.seats,
            head=heading.head,
            redo=heading.redo,
            pictures=self._pictures,
        )

    def steps(self, export: Export) -> Iterator[Step]:
        """The history of the scene, oldest first."""
        read_step = partial(documents.read_step, GAMES[export.rules.game], version=export.format)
        last = -1
        for index, text in enumerate(self._step_texts() if self.count else ()):
            step = _validated(read_step, text, "steps", index)
            if fault := _step_fault(step, last, export.seats):
                raise Refusal(f"That export is damaged: {fault}.")
            last = step.version
            yield step
        if max(export.head or -1, export.redo or -1) > last >= 0:
            raise Refusal("That export is damaged: it names a step that it doesn't have.")

    def _step_texts(self) -> Iterator[str]:
        stream = self._stream()
        for key in stream.keys():  # noqa: SIM118
            if key == "steps":
                yield from stream.items()
                return
            for _ in stream.keys() if key == "pictures" else [key]:
                stream.value()


def _step_fault(step: Step, last: int, seats: int) -> str | None:
    if step.seat is not None and step.seat >= seats:
        return "it names a seat that it doesn't have"
    if step.version <= last or max(step.previous or -1, step.target or -1) >= step.version:
        return f"step {step.version} is out of order"
    if step.version > _LAST_VERSION:
        return f"step {step.version} is past the limit of {limits.HISTORY:,}"
    return None


def _damaged(path: list[str | int], cause: str) -> Refusal:
    where = shortened(clean(".".join(map(str, path))), 80) or "the top"
    return Refusal(f"That export is damaged at {code(where)}: {shortened(clean(cause), 200)}.")


def _expected(key: str) -> Refusal:
    steps = f"a list within the limit of {limits.HISTORY:,} steps"
    pictures = f"at most {MOST_PICTURES:,} and {limits.EXPORT_BYTES >> 20} MiB, each by its id"
    return _damaged([key], f"expected {steps if key == 'steps' else pictures}")


def _validated(read: Callable[[str], T], text: str, *path: str | int) -> T:
    try:
        if repeat := repeated_key(text):
            raise _damaged([*path, *repeat], REPEATED)
        return read(text)
    except RecursionError:
        raise Refusal(TOO_INVOLVED) from None
    except ValidationError as error:
        first = error.errors(include_url=False, include_input=False)[0]
        cause = first["msg"].removeprefix("Value error, ")
        raise _damaged([*path, *first["loc"]], cause) from None
    except ValueError as error:  # its lines count from the part's start, not the file's
        raise _damaged([*path], str(error).partition(" at line ")[0]) from None
