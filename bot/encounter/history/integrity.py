"""What must hold of any encounter that comes from outside: a database, a file, an old step."""

from collections.abc import Iterator
from dataclasses import replace

from bot.encounter.protocols.game import GAMES
from bot.encounter.shapes import adapter
from bot.encounter.state import Encounter
from bot.language.labels import LABEL_BREAK
from bot.language.text import echo, fold
from bot.rules import limits
from bot.rules.common import UNUSUAL, Rules

_MOST_WHOLE, _MOST_AMOUNT = 10**9, 1e12  # what the stored format holds


def faults(rules: Rules, state: Encounter) -> str | None:
    """The first thing that is wrong, if anything is."""
    return next(_faults(rules, state), None)


def foreign_faults(rules: Rules, state: Encounter) -> str | None:
    """Like `faults`, and also what only a person editing an export could have put there."""
    return faults(rules, state) or next(_edited_faults(state, 0.1), None)


def new_faults(rules: Rules, before: Encounter, after: Encounter) -> str | None:
    """Like `foreign_faults`, for a state that shares most of its records with a sound one."""
    changed: dict[str, object] = {
        name: {key: each for key, each in table.items() if each is not old.get(key)}
        for name, table in vars(after).items()
        if isinstance(old := getattr(before, name), dict)
    }
    part = replace(after, **changed)  # type: ignore[arg-type]
    return faults(rules, after) or next(_edited_faults(part, 0.5), None)


def _edited_faults(state: Encounter, share: float) -> Iterator[str]:
    """A figure may take a `share` of its range. The rest is for play to count on into."""
    document = adapter(type(state)).dump_python(state, exclude_defaults=True)
    if _too_large(document, share):
        yield "it holds a number that is too large"
    for name in _names_in(document | {"name": None}):  # the title is checked by its type
        if UNUSUAL.search(name) or name != name.strip() or LABEL_BREAK in name:
            yield f"the name {echo(name)} has unusual characters"


def _names_in(value: object) -> Iterator[str]:
    """Every `name` and `pack` of a document, however deep."""
    if isinstance(value, dict):
        yield from (value[key] for key in ("name", "pack") if isinstance(value.get(key), str))
        value = tuple(value.values())
    if isinstance(value, tuple):
        for part in value:
            if isinstance(part, dict | tuple):
                yield from _names_in(part)


def _too_large(value: object, share: float) -> bool:
    if isinstance(value, dict):
        # Steps have no bound: a slow enough walker takes any number of them.
        value = tuple(entry for entry in value.items() if entry[0] != "steps")
    if isinstance(value, tuple):
        return any(_too_large(part, share) for part in value)
    if isinstance(value, float):
        return value > _MOST_AMOUNT * share
    return isinstance(value, int) and abs(value) > _MOST_WHOLE * share


def _faults(rules: Rules, state: Encounter) -> Iterator[str]:
    if state.game != rules.game:
        yield "the scene and the rules are for different games"
        return
    for what, count, most in (
        ("characters", len(state.characters), limits.CHARACTERS),
        ("places", len(state.places), limits.PLACES),
        ("areas", len(state.areas), limits.STORED_AREAS),
        ("departed characters", len(state.departed), limits.CHARACTERS),
        ("pieces of news", len(state.news), limits.CHARACTERS),
    ):
        if count > most:
            yield f"it has {count:,} {what}, and the limit is {most:,}"
    if state.pressured and state.turn is None:
        yield "it is under pressure but has no turn"
    for table in (state.characters, state.places, state.areas, state.departed):
        for key, each in table.items():
            if key != each.id:
                yield f"what is under the key {key} has the id {each.id}"
    yield from _thing_faults(rules, state)
    yield from GAMES[state.game].space.faults(rules, state)


def _thing_faults(rules: Rules, state: Encounter) -> Iterator[str]:
    names = set()
    for key, thing in zip([*state.characters, *state.places], state.things, strict=True):
        if key >= state.next_id or (key in state.characters and key in state.places):
            yield f"the id {key} is out of place"
        name = fold(thing.name)
        if UNUSUAL.search(thing.name) or name in names:
            yield f"the name of id {key} is repeated or has unusual characters"
        names.add(name)
    for key, area in state.areas.items():
        anchors = {area.on, area.keeper} - {None}
        if key >= state.next_id or state.thing(key) or anchors - state.characters.keys():
            yield f"the area {key} is out of place"
        if UNUSUAL.search(area.name) or fold(area.name) in names:
            yield f"the name of id {key} is repeated or has unusual characters"
        names.add(fold(area.name))
    for key in state.departed:
        if key >= state.next_id or state.thing(key):
            yield f"the id {key} is out of place"
    for stat in GAMES[state.game].stats:
        for value in {getattr(character, stat.name) for character in state.characters.values()}:
            if not stat.allows(rules, value):
                yield f"the rules have no {stat.title} {value}"
