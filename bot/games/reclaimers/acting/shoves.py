"""The Shove."""

from bot.encounter.wording import name
from bot.games.reclaimers import openings
from bot.games.reclaimers.commands import Shove
from bot.games.reclaimers.state import ReclaimersDraft
from bot.language.refusal import Refusal
from bot.language.text import fold
from bot.parts.graph.commands import GraphPush
from bot.parts.graph.moving import pushes
from bot.parts.graph.ranges import Ranges
from bot.rules import bands

_AWAY = {"away", "back", "backward", "backwards"}


def push(draft: ReclaimersDraft, command: GraphPush) -> None:
    """/host push. With no distance, it goes as far as a Shove."""
    pushes.push(draft, command, usual=draft.rules.attack.shove)


def shove(draft: ReclaimersDraft, command: Shove) -> None:
    """Send the target of a Shove where the shover says; with no spot, just away."""
    (shover, *_), opening = openings.taker(draft, "shove")
    ranges, most = draft.derived(Ranges), draft.rules.attack.shove
    cast = draft.state.still_here(opening.targets)
    goal = pushes.named(draft, command.to) if command.to and fold(command.to) not in _AWAY else None
    if goal and not draft.context.host:
        span = ranges.span(cast[0], goal)
        if span is None or ranges.band(span) > most:
            far = ranges.show(span) if span else "at no known distance"
            raise Refusal(
                f"A Shove sends somebody {bands.name_of(draft.rules, most)}, and {name(goal)} is "
                f"{far}. Name a nearer spot, leave it empty, or ask the Host."
            )
    openings.close(draft, [shover], opening)
    pushes.force(draft, cast, bands.length_of(draft.rules, most), shover, goal)
