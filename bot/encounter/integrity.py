"""What must hold of any encounter that comes from outside: a database, a file, an old step."""

from collections.abc import Iterator

from bot.encounter.state import ENCOUNTER, Encounter
from bot.language.text import LABEL_BREAK, echo, fold
from bot.rules import limits
from bot.rules.ruleset import UNUSUAL, Band, Majesty, Reclaimers

# Walkers split links and leave dead ends, which the limit on declared links doesn't count.
_MOST_PIECES = limits.LINKS + 4 * limits.CHARACTERS
_LONGEST_LINK = 1e10
_MOST_WHOLE, _MOST_AMOUNT = 10**9, 1e12  # what the stored format holds


def faults(rules: Majesty | Reclaimers, state: Encounter) -> str | None:
    """The first thing that is wrong, if anything is."""
    return next(_faults(rules, state), None)


def foreign_faults(rules: Majesty | Reclaimers, state: Encounter, room: float = 0.9) -> str | None:
    """Like `faults`, and also what only a person editing an export could have put there.

    `room` is the share of each figure's range that must be left for play to count on into.
    """
    return faults(rules, state) or next(_edited_faults(state, 1 - room), None)


def _edited_faults(state: Encounter, share: float) -> Iterator[str]:
    if _too_large(ENCOUNTER.dump_python(state, exclude_defaults=True), share):
        yield "it holds a number that is too large"
    cast = state.characters.values()
    names = [
        *(thing.name for thing in state.things),
        *(c.pack for c in cast if c.pack),
        *(effect.name for c in cast for effect in c.effects),
        *(obstacle.name for link in state.links.values() for obstacle in link.obstacles),
    ]
    for name in names:
        if UNUSUAL.search(name) or name != name.strip() or LABEL_BREAK in name:
            yield f"the name {echo(name)} has unusual characters"


def _too_large(value: object, share: float) -> bool:
    if isinstance(value, dict):
        # Steps have no bound: a slow enough walker takes any number of them.
        value = tuple(entry for entry in value.items() if entry[0] != "steps")
    if isinstance(value, tuple):
        return any(_too_large(part, share) for part in value)
    if isinstance(value, float):
        return value > _MOST_AMOUNT * share
    return isinstance(value, int) and abs(value) > _MOST_WHOLE * share


def _faults(rules: Majesty | Reclaimers, state: Encounter) -> Iterator[str]:
    if state.game != rules.game:
        yield "the scene and the rules are for different games"
    for what, count, most in (
        ("characters", len(state.characters), limits.CHARACTERS),
        ("places", len(state.places), limits.PLACES),
        ("links", len(state.links), _MOST_PIECES),
        ("pieces of news", len(state.news), limits.CHARACTERS),
    ):
        if count > most:
            yield f"it has {count:,} {what}, and the limit is {most:,}"
    if state.pressured and state.turn is None:
        yield "it is under pressure but has no turn"
    if isinstance(rules, Majesty) and (state.settings.order == "free" or state.links):
        yield "it has links or a free order, which are for Reclaimers only"
    yield from _thing_faults(rules, state)
    yield from _link_faults(state)


def _thing_faults(rules: Majesty | Reclaimers, state: Encounter) -> Iterator[str]:
    names = set()
    for key, thing in zip([*state.characters, *state.places], state.things, strict=True):
        if (
            key != thing.id
            or key >= state.next_id
            or (key in state.characters and key in state.places)
        ):
            yield f"the id {key} is out of place"
        if UNUSUAL.search(thing.name) or fold(thing.name) in names:
            yield f"the name of id {key} is repeated or has unusual characters"
        names.add(fold(thing.name))
    for character in state.characters.values():
        if isinstance(rules, Majesty):
            if character.tier not in rules.bases:
                yield f"the rules have no Tier {character.tier}"
        elif character.agility not in rules.agility:
            yield f"the rules have no Agility {character.agility}"
        if character.spot >= state.next_id or character.weapon is Band.NONE:
            yield f"the spot or weapon of id {character.id} is out of range"


def _link_faults(state: Encounter) -> Iterator[str]:
    for key, link in state.links.items():
        known = all(0 <= number < state.next_id for number in (key, link.a, link.b, link.whole))
        placed = all(
            -1e-3 <= o.at <= link.metres + 1e-3 and 0 < len(o.name) <= limits.NAME
            for o in link.obstacles
        )
        if not known or not placed or link.a == link.b or not 0 <= link.metres <= _LONGEST_LINK:
            yield f"link {key} is out of range"
