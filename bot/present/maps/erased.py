"""A sketch without the portraits that have been erased, so that no room is left for them."""

from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar, cast

from bot.encounter.drawables import Images

T = TypeVar("T")


def without_erased(sketch: T, named: set[str], images: Images) -> T:
    """Clear each `face` that is not among the images. `named` is all that the sketch names."""
    gone = named - images.keys()
    return cast("T", _without(sketch, gone)) if gone else sketch


def _without(part: object, gone: set[str]) -> object:
    if type(part) is tuple:
        return tuple(_without(each, gone) for each in part)
    if not is_dataclass(part) or isinstance(part, type):
        return part
    parts: dict[str, Any] = {f.name: _without(getattr(part, f.name), gone) for f in fields(part)}
    if parts.get("face") in gone:
        parts["face"] = None
    return replace(part, **parts)
