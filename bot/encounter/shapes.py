"""Walking any game's state by its shape, so that no field has to be listed anywhere."""

from dataclasses import fields, is_dataclass
from functools import cache
from typing import TypeVar, cast, get_args, get_type_hints

from pydantic import TypeAdapter

from bot.encounter.state import TRANSIENT, Area, Effect, Encounter

T = TypeVar("T")
_ADAPTER = cache(TypeAdapter)
_FIELD_NAMES = cache(lambda kind: tuple(each.name for each in fields(kind)))
_HINTS = cache(lambda kind: get_type_hints(kind, include_extras=True))


def adapter(kind: type[T]) -> TypeAdapter[T]:
    """What validates and serialises a dataclass."""
    return _ADAPTER(cast("type", kind))


def field_names(kind: type) -> tuple[str, ...]:
    """The names of a dataclass's fields."""
    return _FIELD_NAMES(kind)


def _lasting_fields(kind: type) -> list[str]:
    hints = _HINTS(kind)
    return [key for key in field_names(kind) if TRANSIENT not in get_args(hints[key])]


def in_id_order(state: T) -> T:
    """Ids give the order of joining, which a patch or a JSON tool may have upset."""
    ordered = {
        key: dict(sorted(value.items()))
        for key in field_names(type(state))
        if isinstance(value := getattr(state, key), dict) and all(type(k) is int for k in value)
    }
    return type(state)(**vars(state) | ordered)


def scene_only(state: Encounter) -> Encounter:
    """The scene and the cast, as if no turn had been played."""
    return _rebuilt(state)


def _rebuilt(part: T) -> T:
    return type(part)(**{key: _lasting(getattr(part, key)) for key in _lasting_fields(type(part))})


def _ends(value: object) -> bool:
    return isinstance(value, Effect | Area) and value.ends_with_the_fight


def _lasting(value: object) -> object:
    if isinstance(value, dict):
        return {key: _lasting(each) for key, each in value.items() if not _ends(each)}
    if isinstance(value, tuple):
        return tuple(_lasting(each) for each in value if not _ends(each))
    return _rebuilt(value) if is_dataclass(value) else value
