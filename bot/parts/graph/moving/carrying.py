"""Where those who are taken along on a move end up."""

from collections.abc import Sequence
from dataclasses import replace

from bot.parts.graph.linking.links import unveil
from bot.parts.graph.moving.trips import Trip
from bot.parts.graph.state import GraphCharacter, GraphDraft
from bot.play import passengers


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
