"""What must hold of any encounter that comes from outside: a database, a file, an old step."""

from collections.abc import Iterator

from bot.encounter.state import Encounter
from bot.language.text import clean, fold
from bot.rules import limits
from bot.rules.ruleset import Band, Majesty, Reclaimers

# Walkers split links and leave dead ends, which the limit on declared links doesn't count.
_MOST_PIECES = limits.LINKS + 4 * limits.CHARACTERS
_LONGEST_LINK = 1e10


def faults(rules: Majesty | Reclaimers, state: Encounter) -> str | None:
    """The first thing that is wrong, if anything is."""
    return next(_faults(rules, state), None)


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
        if thing.name != clean(thing.name) or fold(thing.name) in names:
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
