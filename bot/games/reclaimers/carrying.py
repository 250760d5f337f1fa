"""Taking somebody along on a move."""

from dataclasses import replace

from bot.encounter import passengers
from bot.encounter.commands import Named
from bot.encounter.wording import name
from bot.games.reclaimers.links import set_links
from bot.games.reclaimers.state import (
    MovedInScene,
    ReclaimersCharacter,
    ReclaimersDraft,
    ReclaimersView,
)
from bot.games.reclaimers.trips import RangeFinder
from bot.rules import scene
from bot.rules.ruleset import Band


def requested(
    view: ReclaimersView, cast: list[ReclaimersCharacter], who: Named
) -> list[ReclaimersCharacter]:
    """Whom a move takes along. Of a pack or a side, those within Reach."""
    finder = RangeFinder(view)

    def obstacle(carrier: ReclaimersCharacter, other: ReclaimersCharacter) -> str | None:
        if cause := passengers.unwilling(view, carrier, other):
            return cause
        span, reach = finder.span(carrier, other), view.rules.bands.reach.name
        if span and finder.band(span) is Band.REACH:
            return None
        return f"{name(other)} isn't within {reach} of {name(carrier)}. Go there first."

    return passengers.requested(view, cast, who, obstacle, finder.apart)


def bring(
    draft: ReclaimersDraft, carrier: ReclaimersCharacter, carried: list[ReclaimersCharacter]
) -> None:
    """Set them down with a carrier who has set out from where `carrier` stands, and arrived."""
    (arrived,) = draft.current([carrier])
    if arrived.spot == carrier.spot:
        return
    finder = RangeFinder(draft)
    for each in carried:
        chain = finder.survey(each.spot, secrets=True).chain(arrived.spot)
        path, metres = (each.spot, arrived.spot), chain.metres if chain else 0.0
        draft.events.append(MovedInScene(character=each.id, path=path, metres=metres, forced=True))
    if carrier.hidden and not all(each.hidden for each in carried):
        set_links(draft, scene.unveiled(draft.state.links, [arrived.spot]))
    draft.put(*(replace(each, spot=arrived.spot) for each in draft.current(carried)))
    passengers.tell(draft, carrier, carried)
