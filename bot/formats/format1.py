"""Format 1, in which one set of classes held both games' fields. Nothing here ever changes.

Whatever is not in the shape that format 1 wrote is passed on as it is, for validation to refuse.
"""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass

from bot.encounter.state import Character, Encounter, Thing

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
_KINDS = {
    "Move": "move",
    "Act": "act",
    "AddEffect": "add effect",
    "RemoveEffect": "remove effect",
    "EndTurn": "end turn",
    "Leave": "leave",
    "AskDistance": "ask distance",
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
    """With a `kind` in each command, in place of a class's name beside it."""
    options = document.get("options")
    if isinstance(options, list):
        options = [_option(each) if isinstance(each, dict) else each for each in options]
    return document | {"options": options}


def _option(option: Document) -> Document:
    def tagged(key: str, kind: str | None) -> object:
        command = option.get(key)
        return command | {"kind": kind} if isinstance(command, dict) else command

    command = tagged("command", _KINDS.get(str(option.get("kind"))))
    return option | {"command": command, "first": tagged("measure", "measure")}


# A stamp was a checksum of the repr of these classes, here with their fields' defaults.
_ORIGIN = (0.0, 0.0, 0.0)
_CLASSES: dict[str, Document] = {
    "Budget": {
        **dict.fromkeys(("ap", "spent", "steps", "included", "paid", "last_cost"), 0),
        "leeway_used": 0.0,
        "ready": None,
        "put_off": False,
    },
    "Travel": {"metres": 0.0, "longest": 0.0, "ruled": 0},
    "Tally": {"moved": 0.0, "spent": 0, "turns": 0, "actions": 0},
    "Moment": {"cycle": 0, "segment": 0, "character": None},
    "Effect": {
        "name": "",
        "amount": 0,
        "plus": 0.0,
        "times": 1.0,
        "shift": 0,
        **dict.fromkeys(("sets", "turns", "starts", "until")),
    },
}


@dataclass(repr=False)
class _AsItWas:
    """A part of today's state, whose repr is that of format 1's class."""

    kind: str
    part: object

    def __repr__(self) -> str:
        values = {key: getattr(self.part, key, old) for key, old in _CLASSES[self.kind].items()}
        if values.get("until"):
            values["until"] = _AsItWas("Moment", values["until"])
        return f"{self.kind}({', '.join(f'{key}={value!r}' for key, value in values.items())})"


def stamp(state: Encounter, cast: list[Character], target: Thing | None, today: str) -> str:
    """The stamp that format 1 would give a button now. A distance ends it as it does `today`."""
    movers = [
        (
            c.id,
            *_whereabouts(c),
            _AsItWas("Budget", getattr(c, "budget", None)),
            _AsItWas("Travel", getattr(c, "travel", None)),
            tuple(_AsItWas("Effect", effect) for effect in c.effects),
            getattr(c, "agility", 0),
            _AsItWas("Tally", c.tally),
        )
        for c in cast
    ]
    turn = state.turn_number if getattr(state.settings, "order", "strict") == "strict" else 0
    leeway = getattr(state.settings, "leeway", 0.0)
    facts = (turn, state.pressured, leeway, movers, target and _whereabouts(target))
    return f"{zlib.crc32(repr(facts).encode()):x}{''.join(today.partition('m')[1:])}"


def _whereabouts(thing: Thing) -> tuple[object, object]:
    return getattr(thing, "at", _ORIGIN), getattr(thing, "spot", 0)
