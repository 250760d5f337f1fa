"""/move."""

from dataclasses import replace

from bot.encounter import name_rules, selection
from bot.encounter.draft import with_deed
from bot.encounter.secrecy import by_secrecy, is_hidden
from bot.encounter.state import ids
from bot.encounter.wording import group, name, verb
from bot.games.reclaimers import carrying, effects, move_text, order, prompts
from bot.games.reclaimers.commands import ReclaimersMove
from bot.games.reclaimers.distance import cost_of
from bot.games.reclaimers.links import set_links
from bot.games.reclaimers.state import MovedInScene, ReclaimersCharacter, ReclaimersDraft, Travel
from bot.games.reclaimers.trips import BandRoute, NearMiss, RangeFinder, Trip, Unmeasured
from bot.language.refusal import Refusal
from bot.language.text import bold, code
from bot.rules import bands, scene
from bot.rules.ruleset import BANDS, Reclaimers
from bot.rules.scene import Obstacle

# Where a pack's members have ended up, by their secrecy, starting spot and metres travelled.
Arrivals = dict[tuple[bool, int, float], int]


def parties(rules: Reclaimers, cast: list[ReclaimersCharacter]) -> list[list[ReclaimersCharacter]]:
    """Those who stand together and would pay alike travel together."""
    alike: dict[object, list[ReclaimersCharacter]] = {}
    for part in by_secrecy(cast):
        for c in part:
            limits = effects.movement_distance(rules, c), effects.farthest(rules, c)
            alike.setdefault((c.hidden, c.spot, c.travel, limits), []).append(c)
    return list(alike.values())


def move(draft: ReclaimersDraft, command: ReclaimersMove) -> None:
    """Move a character or a pack. The penalty waits for the action."""
    cast = order.able(draft, selection.own(draft, command))
    draft.words(command.say, "narration")
    carried = carrying.requested(draft, cast, command.with_) if command.with_ else []
    command = replace(command, character=ids(cast), with_=ids(carried) or None)
    groups, arrivals = parties(draft.rules, cast), Arrivals()
    for party in groups:
        finder = RangeFinder(draft)
        try:
            route = finder.read(command.to, new_place=command.new_place)
            _travel(draft, finder, party, route, command, arrivals, alone=len(groups) == 1)
        except Unmeasured as gap:
            raise prompts.how_far(finder, gap, command) from None
        except NearMiss as miss:
            raise prompts.which_place(miss, command) from None
    if not arrivals:
        raise Refusal(f"None of {group(cast, stress=False)} can move there. Act, or end the turn.")
    if carried:
        carrying.bring(draft, cast[0], carried)
    order.take_turn(draft, cast)
    draft.narrate(cast, command.say)
    draft.movers = ids(cast)
    draft.state = replace(draft.state, last_movers=draft.movers)


def _as_far_as_allowed(finder: RangeFinder, mover: ReclaimersCharacter, route: BandRoute) -> Trip:
    for band in reversed(BANDS):
        trip = finder.walk(mover, route, bands.length_of(finder.rules, band))
        if finder.price(mover, trip)[1] is not None:
            return trip
    return finder.walk(mover, route, 0.0)


def _travel(
    draft: ReclaimersDraft,
    finder: RangeFinder,
    party: list[ReclaimersCharacter],
    route: BandRoute,
    command: ReclaimersMove,
    arrivals: Arrivals,
    *,
    alone: bool,
) -> None:
    mover, held_back = party[0], ""
    trip = finder.walk(mover, route, command.metres)
    if finder.price(mover, trip)[1] is None:
        if alone:
            raise prompts.too_far(finder, mover, route, trip, command)
        held_back = cost_of(finder, mover, trip)
        trip = _as_far_as_allowed(finder, mover, route)
    blocked = None
    if len(trip.obstacles) > command.cleared:
        blocked = trip.obstacles[command.cleared]
        if not command.failed:
            raise prompts.obstacle_ahead(party, trip, blocked, command)
        trip = finder.walk(mover, route, blocked.at)
    if trip.spot == mover.spot and not trip.metres and not blocked:
        if alone:
            reach = finder.rules.bands.reach.name
            there = f"within {reach} of {name(trip.target)}" if trip.target else "there"
            raise Refusal(f"{name(mover)} is already {there}. Use {code('/act')}, or go elsewhere.")
        draft.tell(f"{group(party)} {verb(party, 'stays')}: {held_back or 'already there'}.")
        return
    # Those who set out together and go as far end up together, whatever each of them pays.
    setting_out = (mover.hidden, mover.spot, trip.metres)
    if setting_out in arrivals:
        trip.spot, trip.links = arrivals[setting_out], finder.state.links
    arrivals[setting_out] = trip.spot
    _arrive(draft, finder, party, route, trip, blocked)
    if held_back:
        draft.tell(f"The whole way: {held_back}.", secret=mover.hidden)


def _arrive(
    draft: ReclaimersDraft,
    finder: RangeFinder,
    party: list[ReclaimersCharacter],
    route: BandRoute,
    trip: Trip,
    blocked: Obstacle | None,
) -> None:
    mover = party[0]
    band, penalty = finder.price(mover, trip)
    way = move_text.way(finder, mover, route, trip)
    notes = move_text.notes(finder, mover, trip, blocked)
    deed = f"moved {way}" + (f", stopped by {blocked.name}" if blocked else "")
    draft.state = replace(draft.state, next_id=trip.next_id)
    for place in trip.places:
        name_rules.claim(draft, place.name)
        draft.put_place(place)
    found = is_hidden(trip.target) and not mover.hidden
    set_links(draft, scene.unveiled(trip.links, [trip.spot]) if found else trip.links)
    for character in party:
        moved = finder.after(draft.state.characters[character.id], trip)
        tally = replace(moved.tally, moved=round(moved.tally.moved + trip.metres, 6))
        if draft.state.pressured:
            draft.put(replace(moved, tally=tally, deeds=with_deed(moved, deed)))
        else:
            draft.put(replace(moved, tally=tally, travel=Travel(), deeds=()))
        if trip.metres:
            path = (*trip.passed, trip.spot)
            draft.events.append(MovedInScene(character=moved.id, path=path, metres=trip.metres))
    if not draft.state.pressured:
        cost = f"{bold('no penalty')} (no pressure)"
    else:
        cost = bold(effects.show_penalty(penalty or 0)) + (" to the action" if penalty else "")
        notes[:0] = move_text.working(finder, mover, band, penalty or 0)
    draft.tell(f"{group(party)} {verb(party, 'moves')} {way}: {cost}.")
    for note in notes:
        draft.tell(note, secret=mover.hidden)
