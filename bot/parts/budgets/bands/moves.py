"""/move."""

from dataclasses import dataclass, field, replace

from bot.encounter.draft import with_deed
from bot.encounter.events import Acted
from bot.encounter.secrecy import by_secrecy, is_hidden
from bot.encounter.state import Deed, ids
from bot.encounter.wording import group, name, verb
from bot.games.reclaimers import cover, openings
from bot.games.reclaimers.commands import CAUTIOUS_STEP, ReclaimersMove
from bot.games.reclaimers.state import (
    AreaCentre,
    MovedInScene,
    ReclaimersCharacter,
    ReclaimersDraft,
    WaitingLeg,
    WaitingMove,
)
from bot.language.labels import unlabelled
from bot.language.refusal import Refusal
from bot.language.text import bold, code, echo, fold
from bot.parts.budgets.bands import effects, move_text, prompts
from bot.parts.graph.distance import cost_of
from bot.parts.graph.linking import answers
from bot.parts.graph.linking.links import set_links
from bot.parts.graph.moving import carrying
from bot.parts.graph.moving.trips import RangeFinder, Trip
from bot.parts.graph.ranges import Unmeasured
from bot.parts.graph.reading.phrases import BandRoute, NearMiss
from bot.parts.orders.sides import chase, turn_commands
from bot.play.names import name_rules, selection
from bot.rules import bands, scene
from bot.rules.band_ruleset import BANDS, Reclaimers


@dataclass(slots=True)
class Journey:
    """One command's moves, by however many parties."""

    command: ReclaimersMove
    alone: bool
    acted: bool = False  # the turn's action is spent on an obstacle, so it can wait at no other
    # How members have gone, by their secrecy, starting spot and metres travelled.
    arrivals: dict[tuple[bool, int, float], Trip] = field(default_factory=dict)
    moved: bool = False
    waits: bool = False
    way: str = ""  # of the last party, in words


def parties(rules: Reclaimers, cast: list[ReclaimersCharacter]) -> list[list[ReclaimersCharacter]]:
    """Those who stand together and would pay alike travel together."""
    alike: dict[object, list[ReclaimersCharacter]] = {}
    for part in by_secrecy(cast):
        for c in part:
            limits = effects.movement_distance(rules, c), effects.farthest(rules, c)
            key = (c.hidden, c.spot, c.travel, limits, effects.flies(rules, c), c.waiting)
            alike.setdefault(key, []).append(c)
    return list(alike.values())


def _action(text: str | None) -> str | None:
    if text is None:
        return None
    if (typed := fold(unlabelled(text))) and fold(CAUTIOUS_STEP).startswith(typed):
        return CAUTIOUS_STEP
    raise Refusal(
        f"The one action that goes with a move is {code(CAUTIOUS_STEP)}. For {echo(text)}, move "
        f"first and then give {code('/act')}."
    )


def move(draft: ReclaimersDraft, command: ReclaimersMove) -> None:
    """Move a character or a pack. The penalty waits for the action."""
    cast = turn_commands.able(draft, selection.own(draft, command))
    draft.words(command.say, "narration")
    carried = carrying.requested(draft, cast, command.with_) if command.with_ else []
    command = replace(
        command, character=ids(cast), with_=ids(carried) or None, action=_action(command.action)
    )
    draft.put(*(replace(c, waiting=None) for c in cast if c.waiting))
    groups = parties(draft.rules, draft.current(cast))
    journey = Journey(command, alone=len(groups) == 1)
    finder, read, company = None, dict[object, BandRoute](), {*ids(cast), *ids(carried)}
    for party in groups:
        finder, mover = RangeFinder(draft, finder, company), party[0]
        reader = (mover.side, mover.hidden, effects.movement_distance(draft.rules, mover))
        try:
            route = read.get(reader) or finder.read(mover, command.to, new_place=command.new_place)
            if not journey.alone and reader not in read and _is_fixed(route, mover):
                read[reader] = route
            travel(draft, finder, party, route, journey)
        except Unmeasured as gap:
            raise prompts.how_far(finder, gap, command) from None
        except NearMiss as miss:
            raise prompts.which_place(miss, command) from None
    if not (journey.moved or journey.waits):
        raise Refusal(f"None of {group(cast, stress=False)} can move there. Act, or end the turn.")
    draft.narrate(cast, command.say)
    conclude(draft, cast, journey)


def _is_fixed(route: BandRoute, mover: ReclaimersCharacter) -> bool:
    """Whether a route means the same after one party of a pack has gone along it."""
    new_place = any(leg.how == "to" and leg.name and not things for leg, things in route)
    return not new_place and not any(
        isinstance(thing, AreaCentre)
        or (isinstance(thing, ReclaimersCharacter) and thing.side == mover.side)
        for _, things in route
        for thing in things
    )


def conclude(draft: ReclaimersDraft, cast: list[ReclaimersCharacter], journey: Journey) -> None:
    """The movers have the turn, unless a Cautious Step has ended it."""
    turn_commands.take_turn(draft, cast)
    draft.movers = ids(cast)
    if journey.moved or journey.waits:
        draft.state = replace(draft.state, last_movers=draft.movers)
    if journey.command.action and not any(c.waiting for c in draft.current(cast)):
        (first,) = draft.current(cast[:1])
        draft.put(replace(first, tally=replace(first.tally, actions=first.tally.actions + 1)))
        draft.events += [Acted(character=c.id, action=CAUTIOUS_STEP) for c in cast]
        if draft.state.pressured:
            turn_commands.finish(draft, cast)


def _as_far_as_allowed(finder: RangeFinder, mover: ReclaimersCharacter, route: BandRoute) -> Trip:
    for band in reversed(BANDS):
        trip = finder.walk(mover, route, bands.length_of(finder.rules, band))
        if finder.price(mover, trip)[1] is not None:
            return trip
    return finder.walk(mover, route, 0.0)


def travel(
    draft: ReclaimersDraft,
    finder: RangeFinder,
    party: list[ReclaimersCharacter],
    route: BandRoute,
    journey: Journey,
) -> None:
    """Take one party along a route, as far as it may go or up to an obstacle that must wait."""
    mover, held_back, command = party[0], "", journey.command
    trip = finder.walk(mover, route, command.metres)
    if finder.price(mover, trip)[1] is None:
        if journey.alone:
            raise prompts.too_far(finder, mover, route, trip, command)
        held_back = cost_of(finder, mover, trip)
        trip = _as_far_as_allowed(finder, mover, route)
    stop = ""
    if len(trip.obstacles) > command.cleared:
        ahead = trip.obstacles[command.cleared]
        if not (command.failed or journey.acted):
            _wait(draft, finder, party, route, trip, command, whole=not held_back)
            journey.waits = True
            return
        stop = f"Failed at {ahead.name}: stops on the near side."
        stop = stop if command.failed else f"Stops at the next obstacle, {ahead.name}."
        trip = finder.walk(mover, route, ahead.at)
    if trip.spot == mover.spot and not (trip.metres or stop or trip.covers):
        if journey.alone:
            reach = finder.rules.bands.reach.name
            there = f"within {reach} of {name(trip.target)}" if trip.target else "there"
            raise Refusal(f"{name(mover)} is already {there}. Use {code('/act')}, or go elsewhere.")
        draft.tell(f"{group(party)} {verb(party, 'stays')}: {held_back or 'already there'}.")
        return
    # Those who set out together and go as far end up together, whatever each of them pays.
    setting_out = (mover.hidden, mover.spot, trip.metres)
    if ahead_of_them := journey.arrivals.get(setting_out):
        trip.spot, trip.links = ahead_of_them.spot, finder.state.links
        trip.walked, trip.stops = ahead_of_them.walked, ahead_of_them.stops
    journey.arrivals[setting_out], journey.moved = trip, True
    if trip.metres or stop:
        _arrive(draft, finder, party, route, trip, journey, stop)
    if trip.covers:
        cover.take(draft, draft.current(party))
    if held_back:
        draft.tell(f"The whole way: {held_back}.", secret=mover.hidden)
    if isinstance(command.with_, tuple):
        carrying.bring(draft, mover, draft.state.still_here(command.with_), trip)


def _wait(
    draft: ReclaimersDraft,
    finder: RangeFinder,
    party: list[ReclaimersCharacter],
    route: BandRoute,
    trip: Trip,
    command: ReclaimersMove,
    *,
    whole: bool,
) -> None:
    """Hold a move, and with it the turn, until somebody says how the obstacle went."""
    obstacle = trip.obstacles[command.cleared]
    legs = (
        WaitingLeg(
            how=leg.how, name=leg.name, metres=leg.metres, things=tuple(t.id for t in things)
        )
        for leg, things in route
    )
    metres = command.metres if whole else trip.metres
    waiting = WaitingMove(
        stamp=finder.walk(party[0], route, metres).stamp,
        obstacle=obstacle.name,
        start=party[0].spot,
        legs=tuple(legs),
        metres=metres,
        cleared=command.cleared,
        carried=command.with_ if isinstance(command.with_, tuple) else (),
        cautious=command.action is not None,
    )
    draft.put(*(replace(character, waiting=waiting) for character in draft.current(party)))
    cautious, away = waiting.cautious, route[-1][0].how == "away from"
    for text in move_text.waiting(finder, party, trip, obstacle, cautious=cautious, away=away):
        draft.tell(text, secret=party[0].hidden)


def _arrive(
    draft: ReclaimersDraft,
    finder: RangeFinder,
    party: list[ReclaimersCharacter],
    route: BandRoute,
    trip: Trip,
    journey: Journey,
    stop: str,
) -> None:
    mover, cautious = party[0], journey.command.action is not None
    band, penalty = finder.price(mover, trip)
    journey.way = way = move_text.way(finder, mover, route, trip)
    notes = move_text.notes(finder, mover, trip, stop)
    left = (
        [] if cautious or not draft.state.pressured else openings.left_behind(finder, mover, trip)
    )
    far = finder.show_trip(trip) if trip.metres else way
    deed = (
        Deed("took", f"a {CAUTIOUS_STEP}", f", {way}")
        if cautious
        else Deed("moved", far, way[len(far) :])
    )
    if stop and mover.waiting:
        deed = replace(deed, how=f"{deed.how}, stopped by {mover.waiting.obstacle}")
    if isinstance(journey.command.with_, tuple) and trip.metres:
        deed = carrying.told_first(mover, draft.state.still_here(journey.command.with_), deed)
    _lay(draft, mover, trip)
    for character in draft.current(party):
        tally = replace(character.tally, moved=round(character.tally.moved + trip.metres, 6))
        moved = replace(character, spot=trip.spot, tally=tally, waiting=None, openings=())
        if draft.state.pressured:
            deeds = moved.deeds if journey.acted else with_deed(moved, deed)
            moved = replace(moved, travel=finder.travel(character, trip), deeds=deeds)
        draft.put(moved)
        if trip.metres:
            path = (*trip.passed, trip.spot)
            draft.events.append(MovedInScene(character=moved.id, path=path, metres=trip.metres))
    if not draft.state.pressured:
        cost = f": {bold('no penalty')} (no pressure)"
    elif cautious:
        cost = f": a {bold(CAUTIOUS_STEP)}, which provokes no attack and is the turn's action"
    elif journey.acted:
        cost = ""
    else:
        cost = f": {bold(effects.show_penalty(penalty or 0))}{' to the action' if penalty else ''}"
        notes[:0] = move_text.working(finder, mover, trip, band, penalty or 0)
    draft.tell(f"{group(party)} {verb(party, 'moves')} {way}{cost}.")
    for note in notes:
        draft.tell(note, secret=mover.hidden)
    for link, target in trip.declared:
        answers.announce(draft, link, mover, target)
    openings.provoke(draft, party, left)
    # A move that ends the turn is followed by a card, which gives every gap.
    chase.note_move(draft, party, route[-1][0], trip.target, quiet=journey.acted or cautious)


def _lay(draft: ReclaimersDraft, mover: ReclaimersCharacter, trip: Trip) -> None:
    """Put a trip's links and places into the scene."""
    draft.state = replace(draft.state, next_id=trip.next_id)
    for place in trip.places:
        name_rules.claim(draft, place.name)
        draft.put_place(place)
    found = is_hidden(trip.target) and not mover.hidden
    set_links(draft, scene.unveiled(trip.links, [trip.spot]) if found else trip.links)
