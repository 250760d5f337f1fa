"""Taking back a player's step from beneath the Host's secret ones, which stay as they are.

Refusing would tell the player that something unseen had happened.
"""

from collections.abc import Sequence
from dataclasses import replace

from bot.encounter.history import Patch, Step, replay
from bot.encounter.state import Encounter
from bot.rules.ruleset import Majesty, Reclaimers

# Secret steps move these on too. Ids must never be given twice, and the rest is bookkeeping.
_LEFT_ALONE = ("next_id", "last_movers", "skips", "away")


def is_unseen(step: Step) -> bool:
    """Whether a step showed the table nothing at all."""
    return bool(step.lines) and not step.sealed and all(line.secret for line in step.lines)


def _overlap(one: Patch, other: Patch) -> bool:
    shared = one.keys() & other.keys()
    nested = [key for key in shared if isinstance(one[key], dict) and isinstance(other[key], dict)]
    return len(nested) < len(shared) or any(_overlap(one[key], other[key]) for key in nested)


def beneath(
    rules: Majesty | Reclaimers, state: Encounter, step: Step, unseen: Sequence[Step]
) -> Encounter | None:
    """The state without one step, or None if a later secret step builds on it."""
    patch = {key: change for key, change in step.patch.items() if key not in _LEFT_ALONE}
    if any(_overlap(patch, later.patch) for later in unseen):
        return None
    result = replay(rules, state, patch, forward=False)
    return replace(_rehomed(state, result), last_movers=())


def _rehomed(old: Encounter, new: Encounter) -> Encounter:
    """What was secretly put at a spot that the step had made goes back with whoever made it."""
    ends = {end for link in new.links.values() if not link.secret for end in (link.a, link.b)}
    kept = {*ends, *new.places, *(c.spot for c in new.characters.values() if not c.hidden)}
    home = {
        was.spot: new.characters[key].spot
        for key, was in old.characters.items()
        if not was.hidden and key in new.characters and was.spot not in kept
    }
    if not home:
        return new
    cast = {key: replace(c, spot=home.get(c.spot, c.spot)) for key, c in new.characters.items()}
    links = {
        key: replace(link, a=home.get(link.a, link.a), b=home.get(link.b, link.b))
        for key, link in new.links.items()
    }
    return replace(new, characters=cast, links={k: v for k, v in links.items() if v.a != v.b})
