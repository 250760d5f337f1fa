"""Reclaimers: /move."""

from dataclasses import replace

from bot.encounter import choosing, naming
from bot.encounter.commands import Move
from bot.encounter.reclaimers import detours, effects, order
from bot.encounter.reclaimers.asking import cost_of
from bot.encounter.reclaimers.linking import set_links
from bot.encounter.reclaimers.trips import NearMiss, Route, Scout, Trip, Unmeasured, spot_of
from bot.encounter.state import Character, Travel
from bot.encounter.table import Table, by_secrecy, group, is_hidden, name, verb, with_deed
from bot.language.refusal import Refusal
from bot.language.text import bold, code, listed
from bot.rules import bands, scene
from bot.rules.ruleset import BANDS, Band, Reclaimers
from bot.rules.scene import Obstacle

# Where a pack's members have ended up, by their secrecy, starting spot and metres travelled.
Arrivals = dict[tuple[bool, int, float], int]


def parties(rules: Reclaimers, cast: list[Character]) -> list[list[Character]]:
    """Those who stand together and would pay alike travel together."""
    alike: dict[object, list[Character]] = {}
    for part in by_secrecy(cast):
        for c in part:
            limits = effects.movement_distance(rules, c), effects.farthest(rules, c)
            alike.setdefault((c.hidden, c.spot, c.travel, limits), []).append(c)
    return list(alike.values())


def move(table: Table[Reclaimers], command: Move) -> None:
    """Move a character or a pack. The penalty waits for the action."""
    cast = order.able(table, choosing.own(table, command, order.may_act))
    table.words(command.say, "narration")
    command = replace(command, character=choosing.ids(cast))
    groups, arrivals = parties(table.rules, cast), Arrivals()
    for party in groups:
        scout = Scout(table)
        try:
            route = scout.read(command.to, new_place=command.new_place)
            _travel(scout, party, route, command, arrivals, alone=len(groups) == 1)
        except Unmeasured as gap:
            raise detours.how_far(scout, gap, command) from None
        except NearMiss as miss:
            raise detours.which_place(miss, command) from None
    if not arrivals:
        raise Refusal(f"None of {group(cast, stress=False)} can move there. Act, or end the turn.")
    order.take_turn(table, cast)
    table.narrate(cast, command.say)
    table.movers = choosing.ids(cast)
    table.state = replace(table.state, last_movers=table.movers)


def _as_far_as_allowed(scout: Scout, mover: Character, route: Route) -> Trip:
    for band in reversed(BANDS):
        trip = scout.walk(mover, route, bands.length_of(scout.rules, band))
        if scout.price(mover, trip)[1] is not None:
            return trip
    return scout.walk(mover, route, 0.0)


def _travel(
    scout: Scout,
    party: list[Character],
    route: Route,
    command: Move,
    arrivals: Arrivals,
    *,
    alone: bool,
) -> None:
    mover, held_back = party[0], ""
    trip = scout.walk(mover, route, command.metres)
    if scout.price(mover, trip)[1] is None:
        if alone:
            raise detours.too_far(scout, mover, route, trip, command)
        held_back = cost_of(scout, mover, trip)
        trip = _as_far_as_allowed(scout, mover, route)
    blocked = None
    if len(trip.obstacles) > command.cleared:
        blocked = trip.obstacles[command.cleared]
        if not command.failed:
            raise detours.obstacle_ahead(party, trip, blocked, command)
        trip = scout.walk(mover, route, blocked.at)
    if trip.spot == mover.spot and not trip.metres and not blocked:
        if alone:
            reach = scout.rules.bands.reach.name
            there = f"within {reach} of {name(trip.target)}" if trip.target else "there"
            raise Refusal(f"{name(mover)} is already {there}. Use {code('/act')}, or go elsewhere.")
        scout.table.tell(f"{group(party)} {verb(party, 'stays')}: {held_back or 'already there'}.")
        return
    # Those who set out together and go as far end up together, whatever each of them pays.
    setting_out = (mover.hidden, mover.spot, trip.metres)
    if setting_out in arrivals:
        trip.spot, trip.links = arrivals[setting_out], scout.state.links
    arrivals[setting_out] = trip.spot
    _arrive(scout, party, route, trip, blocked)
    if held_back:
        scout.table.tell(f"The whole way: {held_back}.", secret=mover.hidden)


def _arrive(
    scout: Scout, party: list[Character], route: Route, trip: Trip, blocked: Obstacle | None
) -> None:
    table, mover = scout.table, party[0]
    band, penalty = scout.price(mover, trip)
    way = f"{scout.show_trip(trip)}{_heading(mover, route, trip)}"
    if not trip.metres:
        way = "no further"
    notes = _notes(scout, mover, trip, blocked)
    deed = f"moved {way}" + (f", stopped by {blocked.name}" if blocked else "")
    table.state = replace(table.state, next_id=trip.next_id)
    for place in trip.places:
        naming.claim(table, place.name)
        table.put_place(place)
    found = is_hidden(trip.target) and not mover.hidden
    set_links(table, scene.unveiled(trip.links, [trip.spot]) if found else trip.links)
    for character in party:
        moved = scout.after(table.state.characters[character.id], trip)
        tally = replace(moved.tally, moved=round(moved.tally.moved + trip.metres, 6))
        if table.state.pressured:
            table.put(replace(moved, tally=tally, deeds=with_deed(moved, deed)))
        else:
            table.put(replace(moved, tally=tally, travel=Travel(), deeds=()))
    if not table.state.pressured:
        cost = f"{bold('no penalty')} (no pressure)"
    else:
        cost = bold(effects.show_penalty(penalty or 0)) + " to the action" * bool(penalty)
        notes[:0] = _working(scout, mover, band, penalty or 0)
    table.tell(f"{group(party)} {verb(party, 'moves')} {way}: {cost}.")
    for note in notes:
        table.tell(note, secret=mover.hidden)


def _heading(mover: Character, route: Route, trip: Trip) -> str:
    target, leg = trip.target, route[-1][0]
    if target is None or (is_hidden(target) and not mover.hidden):
        return ""
    if leg.how == "away from":
        return f" away from {name(target)}"
    return f" {'to' if trip.spot == spot_of(target) else 'toward'} {name(target)}"


def _working(scout: Scout, mover: Character, band: Band, penalty: int) -> list[str]:
    """The sum, when there is more to it than one move and bare Agility."""
    rules = scout.rules
    causes = [effects.describe(rules, e) for e in mover.effects if effects.lasts(rules, e)]
    adding = bool(mover.travel.metres) and band > Band.REACH
    if not (penalty or causes or adding):
        return []
    comfortable = bands.name_of(rules, effects.movement_distance(rules, mover))
    text = f"Movement Distance is {comfortable}" + f" with {listed(causes, most=4)}" * bool(causes)
    return [text + f"; this turn's moves add up to {bands.name_of(rules, band)}" * adding + "."]


def _notes(scout: Scout, mover: Character, trip: Trip, blocked: Obstacle | None) -> list[str]:
    notes, target = [], trip.target
    if passed := [obstacle.name for obstacle in trip.obstacles]:
        notes.append(f"Cleared: {listed(passed)}.")
    if blocked:
        notes.append(f"Failed at {blocked.name}: stops on the near side.")
    if trip.overruled and target:
        notes.append(f"{name(target)}'s distance was already declared, and stands.")
    notes += [f"{place.name} is now a place." for place in trip.places]
    if target and trip.spot != spot_of(target) and (left := scout.chain(mover, target, trip)):
        was = scout.apart(mover, target)
        same = bands.band_of(scout.rules, left.metres) is bands.band_of(scout.rules, was)
        now = "still" if same and left.metres <= was else "now"
        notes.append(f"{name(target)} is {now} {scout.show(left.metres, estimate=left.estimate)}.")
    if scout.state.pressured and (foes := _left_behind(scout, mover, trip)):
        notes.append(f"Leaving melee with {group(foes, stress=False)} may provoke an attack.")
    return notes


def _left_behind(scout: Scout, mover: Character, trip: Trip) -> list[Character]:
    rules = scout.rules

    def within_reach(spot: int, links: scene.Links | None) -> set[int]:
        metres = scout.survey(spot, secrets=mover.hidden, links=links).metres
        return {key for key, apart in metres.items() if bands.band_of(rules, apart) is Band.REACH}

    near = within_reach(mover.spot, None)
    foes = [
        other
        for other in scout.state.characters.values()
        if other.spot in near and other.side != mover.side and not other.hidden
    ]
    still = within_reach(trip.spot, trip.links) if foes else near
    return [foe for foe in foes if foe.spot not in still and not effects.is_out(rules, foe)]
