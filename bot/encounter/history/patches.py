"""The difference between two states, which can be applied either way."""

from dataclasses import is_dataclass

from pydantic_core import to_jsonable_python

from bot.encounter.shapes import adapter, field_names, in_id_order
from bot.encounter.state import Encounter

# A nested dictionary that follows the state's shape down to `[before, after]` pairs. For a
# list of records, such as effects, a pair may hold only the items that differ, by their places.
Patch = dict[str, object]


def _plain(value: object) -> object:
    if is_dataclass(value):
        return adapter(type(value)).dump_python(value, mode="json", exclude_defaults=True)
    if isinstance(value, tuple) and value and is_dataclass(value[0]):
        return [_plain(each) for each in value]
    return to_jsonable_python(value)


def _pair(old: object, new: object) -> list[object]:
    if isinstance(old, tuple) and isinstance(new, tuple) and old and is_dataclass(old[0]):
        gone, come = _unshared(old, new)
        if len(gone) < len(old):
            return [{str(n): _plain(old[n]) for n in gone}, {str(n): _plain(new[n]) for n in come}]
    return [_plain(old), _plain(new)]


def _unshared(old: tuple[object, ...], new: tuple[object, ...]) -> tuple[list[int], list[int]]:
    """The places of the items that only one side has. The rest are in the same order in both."""
    gone, come, start = [], list[int](), 0
    for place, item in enumerate(old):
        try:
            found = new.index(item, start)
        except ValueError:
            gone.append(place)
        else:
            come += range(start, found)
            start = found + 1
    return gone, [*come, *range(start, len(new))]


def changes(before: object, after: object) -> Patch:
    """What differs between two alike dataclasses or two dictionaries."""
    if isinstance(before, dict) and isinstance(after, dict):
        pairs = [(key, before.get(key), after.get(key)) for key in before.keys() | after.keys()]
    else:
        pairs = [(k, getattr(before, k), getattr(after, k)) for k in field_names(type(before))]
    patch: Patch = {}
    for key, old, new in pairs:
        if old is new or old == new:
            continue
        nested = type(old) is type(new) and (isinstance(old, dict) or is_dataclass(old))
        patch[str(key)] = changes(old, new) if nested else _pair(old, new)
    return patch


def patched(state: Encounter, patch: Patch, *, forward: bool) -> Encounter | None:
    """The state after a patch, or before it. None if the patch doesn't fit."""
    try:
        document = _applied(state, patch, 1 if forward else 0)
        return in_id_order(adapter(type(state)).validate_python(document))
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError):
        return None


def _applied(part: object, patch: Patch, side: int) -> dict[str, object]:
    """The document of a changed part. Its unchanged records stay objects, which pydantic trusts."""
    if isinstance(part, dict):
        document = {str(key): each for key, each in part.items()}
    else:
        document = {key: getattr(part, key) for key in field_names(type(part))}
    for key, change in patch.items():
        old = document.get(key) if isinstance(part, dict) else document[key]
        if isinstance(change, dict):
            document[key] = _applied(old, change, side)
        elif not isinstance(change, list) or isinstance(old, dict):
            raise TypeError(key)
        elif isinstance(part, dict) and change[side] is None:
            del document[key]
        elif isinstance(old, tuple) and isinstance(change[side], dict):
            document[key] = _exchanged(old, change[1 - side], change[side])
        else:
            document[key] = change[side]
    return document


def _exchanged(old: tuple[object, ...], gone: Patch, come: Patch) -> list[object]:
    """A list with some items taken out, which must be the very ones, and others put in."""
    if any(_plain(old[int(place)]) != item for place, item in gone.items()):
        raise ValueError(gone)
    items = [item for place, item in enumerate(old) if str(place) not in gone]
    for place in sorted(come, key=int):
        items.insert(int(place), come[place])
    return items


def overlap(one: Patch, other: Patch) -> bool:
    """Whether two patches change any of the same things."""
    pairs = ((one[key], other[key]) for key in one.keys() & other.keys())
    return any(
        overlap(a, b) if isinstance(a, dict) and isinstance(b, dict) else True for a, b in pairs
    )
