"""Taking somebody along on a move."""

from collections.abc import Sequence
from dataclasses import replace

from bot.encounter.commands import Named
from bot.encounter.wording import name
from bot.parts.graph.linking.links import unveil
from bot.parts.graph.moving.trips import Trip
from bot.parts.graph.ranges import Ranges
from bot.parts.graph.state import GraphCharacter, GraphDraft, GraphView
from bot.play import passengers
from bot.rules.band_ruleset import Band


def requested(view: GraphView, cast: Sequence[GraphCharacter], who: Named) -> list[GraphCharacter]:
    """Whom a move takes along. Of a pack or a side, those within Reach."""
    ranges = view.derived(Ranges)

    def obstacle(carrier: GraphCharacter, other: GraphCharacter) -> str | None:
        if cause := passengers.unwilling(view, carrier, other):
            return cause
        span, reach = ranges.span(carrier, other), view.rules.bands.reach.name
        if span and ranges.band(span) is Band.REACH:
            return None
        return f"{name(other)} isn't within {reach} of {name(carrier)}. Go there first."

    return passengers.requested(view, [*cast], who, obstacle, ranges.apart)


def bring(
    draft: GraphDraft, carrier: GraphCharacter, carried: Sequence[GraphCharacter], trip: Trip
) -> None:
    """Take them the way that a carrier has just gone."""
    if not trip.metres:
        return
    for each in carried:
        # The table must not learn which way a hidden carrier went.
        between = () if carrier.hidden and not each.hidden else trip.path[1:-1]
        path = (each.spot, *between, trip.spot)
        draft.events.append(replace(trip.made_by(each, forced=True), path=path))
    if carrier.hidden and not all(each.hidden for each in carried):
        unveil(draft, [trip.spot])
    draft.put(*(replace(each, spot=trip.spot) for each in draft.current(carried)))
    passengers.tell(draft, carrier, [*carried])
