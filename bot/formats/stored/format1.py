"""Format 1, in which one set of classes held both games' fields. Nothing here ever changes.

Whatever is not in the shape that format 1 wrote is passed on as it is, for validation to refuse.
"""

from collections.abc import Mapping

Document = dict[str, object]
# What becomes of each key: dropped (None), renamed, or looked into. `*` is any entry or item.
_Plan = Mapping[str, "str | _Plan | None"]


def _dropped(keys: str) -> dict[str, None]:
    return dict.fromkeys(keys.split())


_CHARACTER: dict[str, _Plan] = {
    "majesty": {**_dropped("agility weapon spot travel"), "effects": {"*": _dropped("shift sets")}},
    "reclaimers": {
        **_dropped("speed swiftness tier at trail trail_turn budget carry granted played"),
        "effects": {"*": _dropped("amount plus times starts until")},
        "tally": _dropped("spent"),
    },
}
_STATE: dict[str, _Plan] = {
    "majesty": {
        "map_due": None,
        "characters": {"*": _CHARACTER["majesty"]},
        "turn": {**_dropped("second given targeted last"), "side": "surprise"},
    },
    "reclaimers": {
        "map_due": None,
        "characters": {"*": _CHARACTER["reclaimers"]},
        "places": {"*": _dropped("at")},
        "turn": _dropped("cycle segment"),
    },
}


def _changed(document: Document, plan: _Plan, *, patch: bool = False) -> Document:
    result = {}
    for key, value in document.items():
        fate = plan.get(key, plan.get("*", key))
        if isinstance(fate, str):
            result[fate] = value
        elif fate is not None:
            result[key] = _inner(value, fate, patch=patch)
    return result


def _inner(value: object, plan: _Plan, *, patch: bool) -> object:
    if isinstance(value, dict):
        return _changed(value, plan, patch=patch)
    # In a patch, a list is a before and an after. Elsewhere it holds items.
    each = plan if patch else plan.get("*")
    if isinstance(value, list) and isinstance(each, Mapping):
        return [_inner(item, each, patch=False) for item in value]
    return value


def state(game: str, document: Document) -> Document:
    """Without the other game's fields, and the mark that a summary was to bring a map."""
    return _changed(document, _STATE.get(game, {}))


def step(game: str, document: Document) -> Document:
    """With its patch as `state` would have both sides of it. It has no events."""
    return _changed(document, {"patch": _STATE.get(game, {})}, patch=True)


def sheet(game: str, document: Document) -> Document:
    """Without the other game's stats."""
    return _changed(document, _CHARACTER.get(game, {}))


def offer(_game: str, document: Document) -> Document:
    """Without its options, since its stamp can't be checked. Its buttons bring fresh controls."""
    return document | {"options": []}
