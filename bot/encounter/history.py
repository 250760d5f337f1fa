"""The log: each step keeps its words and the before and after of what it changed.

An old fight therefore reads and undoes the same after a fix to the rules.
"""

import dataclasses
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError, with_config
from pydantic_core import to_jsonable_python

from bot.encounter.integrity import foreign_faults
from bot.encounter.state import ENCOUNTER, Character, Encounter, Whole
from bot.encounter.table import Line
from bot.language.refusal import Refusal
from bot.rules.ruleset import Majesty, Reclaimers

# A nested dictionary that follows the state's shape down to `[before, after]` pairs.
Patch = dict[str, Any]
_CHARACTER = TypeAdapter(Character)


@with_config(ConfigDict(extra="forbid", allow_inf_nan=False))
@dataclass(frozen=True, slots=True, kw_only=True)
class Step:
    """One entry. Undo and redo append entries too, so versions only rise."""

    version: Whole
    kind: Literal["do", "undo", "redo", "note"] = "do"
    at: Annotated[float, Field(ge=0, le=1e11)]
    seat: Whole | None = None
    lines: tuple[Line, ...] = ()
    aftermath: tuple[Line, ...] = ()  # what followed by itself: effects ending, the next turn
    patch: Patch = field(default_factory=dict)
    sealed: bool = False  # a turn ended in it, so only a Host may take it back
    previous: Whole | None = None  # for a step, the one before; for an undo, the undo before
    target: Whole | None = None  # the step that this one took back


STEP = TypeAdapter(Step)


def _plain(value: object) -> Any:  # noqa: ANN401 - JSON
    if isinstance(value, Character):
        return _CHARACTER.dump_python(value, mode="json", exclude_defaults=True)
    return to_jsonable_python(value)


def changes(before: Any, after: Any) -> Patch:  # noqa: ANN401 - any two alike parts of the state
    """What differs between two dataclasses or two dictionaries."""
    if isinstance(before, dict):
        pairs = [(key, before.get(key), after.get(key)) for key in before.keys() | after.keys()]
    else:
        pairs = [(key, getattr(before, key), getattr(after, key)) for key in before.__slots__]
    patch: Patch = {}
    for key, old, new in pairs:
        if old is new or old == new:
            continue
        nested = type(old) is type(new) and (isinstance(old, dict) or dataclasses.is_dataclass(old))
        patch[str(key)] = changes(old, new) if nested else [_plain(old), _plain(new)]
    return patch


_KEYED = frozenset({"characters", "places", "links", "away", "news", "last"})


def _apply(document: dict[str, Any], patch: Patch, side: int, *, keyed: bool = False) -> None:
    for key, change in patch.items():
        if isinstance(change, dict):
            _apply(document[key], change, side, keyed=key in _KEYED)
        elif keyed and change[side] is None:
            del document[key]
        else:
            document[key] = change[side]


def replay(
    rules: Majesty | Reclaimers, state: Encounter, patch: Patch, *, forward: bool
) -> Encounter:
    """The state with a step made again, or taken back."""
    document = ENCOUNTER.dump_python(state, mode="json")
    try:
        _apply(document, patch, int(forward))
        for key in _KEYED & document.keys():
            document[key] = dict(sorted(document[key].items(), key=lambda entry: int(entry[0])))
        result = ENCOUNTER.validate_python(document)
    except (LookupError, TypeError, ValueError, AttributeError, ValidationError):
        result = None
    # Only an edited export can hold a step that doesn't fit.
    by_id = all(isinstance(patch[key], dict) for key in _KEYED & patch.keys())
    if result is None or not by_id or foreign_faults(rules, result, room=0.5):
        raise Refusal("That step of the history doesn't fit this scene, so it can't be replayed.")
    return result
