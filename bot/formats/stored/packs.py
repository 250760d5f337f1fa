"""The stored form of a step that does the same to many characters: once, under all their ids.

Ids are written as `5-12,14`, in a patch's `characters` and as an event's `character`. Whatever
is in another shape is passed on as it is, for validation to refuse.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from pydantic_core import to_json

from bot.encounter.history.patches import Patch
from bot.formats.stored.upgrades import Document
from bot.rules import limits

_ID = re.compile(r"0|[1-9][0-9]{0,8}")
_IDS = re.compile(r"[0-9]{1,9}(?:[,-][0-9]{1,9}){1,400}")
# Of what the shared parts stand for, so that a short edited step can't fill the memory.
_MOST_BYTES = 2 * 1024 * 1024


def _written(ids: Iterable[int]) -> str:
    runs = groupby(enumerate(ids), lambda pair: pair[1] - pair[0])
    spans = ([key for _, key in run] for _, run in runs)
    return ",".join(f"{span[0]}-{span[-1]}" if span[1:] else str(span[0]) for span in spans)


class _Ids:
    """Reads lists of ids, and adds up what they stand for."""

    def __init__(self) -> None:
        self._size = 0

    def read(self, text: str, shared: Document) -> list[int]:
        ends = ([int(end) for end in span.split("-")] for span in text.split(","))
        spans = [range(each[0], each[-1] + 1) for each in ends]
        count = sum(map(len, spans))
        if not all(spans) or count > limits.CHARACTERS:
            raise ValueError(f"expected at most {limits.CHARACTERS} ids, written like 5-12,14")
        self._size += count * len(to_json(shared))
        if self._size > 2 * _MOST_BYTES:  # twice, since writing counts no punctuation
            raise ValueError("it changes too much to be one step")
        return [key for span in spans for key in span]


def shared_patch(patch: Patch) -> Patch:
    """A patch with each change to a field written once, for all the characters that had it."""
    cast = patch.get("characters")
    if not isinstance(cast, dict) or len(cast) == 1 or len(cast) > limits.CHARACTERS:
        return patch
    changed = {int(k): v for k, v in cast.items() if isinstance(v, dict) and v and _ID.fullmatch(k)}
    alike: dict[tuple[str, bytes], list[int]] = {}
    for key in sorted(changed):
        for name, change in changed[key].items():
            alike.setdefault((name, to_json(change)), []).append(key)
    if sum((len(name) + len(text)) * len(ids) for (name, text), ids in alike.items()) > _MOST_BYTES:
        return patch
    groups: dict[tuple[int, ...], Patch] = {}
    for (name, _), ids in sorted(alike.items()):
        groups.setdefault(tuple(ids), {})[name] = changed[ids[0]][name]
    rest = {k: v for k, v in cast.items() if not _ID.fullmatch(k) or int(k) not in changed}
    return patch | {"characters": {_written(ids): groups[ids] for ids in sorted(groups)} | rest}


def whole_patch(patch: object) -> object:
    """A patch with an entry for each character."""
    if not isinstance(patch, dict) or not isinstance(cast := patch.get("characters"), dict):
        return patch
    groups = [key for key, each in cast.items() if isinstance(each, dict) and _IDS.fullmatch(key)]
    if not groups:
        return patch
    whole, ids = dict(cast), _Ids()
    for group in groups:
        shared = whole.pop(group)
        for key in map(str, ids.read(group, shared)):
            own = whole.get(key, {})
            if not isinstance(own, dict) or not own.keys().isdisjoint(shared):
                raise ValueError(f"it changes the character with id {key} twice")
            whole[key] = own | shared
    return patch | {"characters": whole}


def shared_events(events: list[Document]) -> list[Document]:
    """Events, with one for each run that differs only in its `character`."""
    if len(events) == 1 or len(to_json(events)) > _MOST_BYTES:
        return events
    shared = []
    for _, run in groupby(events, lambda event: dict(event, character=None)):
        alike = list(run)
        ids = [key for event in alike if isinstance(key := event.get("character"), int)]
        text = _written(ids) if 1 < len(ids) <= limits.CHARACTERS else ""
        shared += [alike[0] | {"character": text}] if _IDS.fullmatch(text) else alike
    return shared


def whole_events(events: Iterable[object]) -> Iterator[object]:
    """An event for each character."""
    ids = _Ids()
    for event in events:
        who = event.get("character") if isinstance(event, dict) else None
        if isinstance(event, dict) and isinstance(who, str) and _IDS.fullmatch(who):
            shared = event | {"character": 0}
            yield from (event | {"character": key} for key in ids.read(who, shared))
        else:
            yield event
