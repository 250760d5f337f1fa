"""What must hold of a scene that comes from outside."""

from collections.abc import Iterator

from bot.parts.graph.state import GraphArea, GraphCharacter, GraphEncounter
from bot.rules import limits
from bot.rules.band_ruleset import GraphRules

# Walkers split links and leave dead ends, which the limit on declared links doesn't count.
_MOST_PIECES = limits.LINKS + 4 * limits.CHARACTERS
_LONGEST_LINK = 1e10


def scene_faults(_rules: GraphRules, state: GraphEncounter) -> Iterator[str]:
    """Spots and links that are out of range."""
    if len(state.links) > _MOST_PIECES:
        yield f"it has {len(state.links):,} links, and the limit is {_MOST_PIECES:,}"
    placed: list[GraphCharacter | GraphArea] = [*state.characters.values(), *state.areas.values()]
    for each in placed:
        if each.spot >= state.next_id:
            yield f"the spot of id {each.id} is out of range"
    for key, link in state.links.items():
        known = all(0 <= number < state.next_id for number in (key, link.a, link.b, link.whole))
        within = all(
            -1e-3 <= o.at <= link.metres + 1e-3 and 0 < len(o.name) <= limits.NAME
            for o in link.obstacles
        )
        if not known or not within or link.a == link.b or not 0 <= link.metres <= _LONGEST_LINK:
            yield f"link {key} is out of range"
