"""A move in words, with its sum and what it leaves behind."""

from bot.encounter.secrecy import is_hidden
from bot.encounter.wording import group, name, verb
from bot.games.reclaimers.state import ReclaimersCharacter, spot_of
from bot.language.text import bold, code, listed
from bot.parts.budgets.bands import effects
from bot.parts.graph.moving.trips import RangeFinder, Trip
from bot.parts.graph.reading.phrases import BandRoute
from bot.rules import bands
from bot.rules.band_ruleset import Band
from bot.rules.scene import Obstacle


def way(finder: RangeFinder, mover: ReclaimersCharacter, route: BandRoute, trip: Trip) -> str:
    """`Short toward Tower`."""
    return (
        finder.show_trip(trip) + _heading(finder, mover, route, trip)
        if trip.metres
        else "no further"
    )


def _heading(finder: RangeFinder, mover: ReclaimersCharacter, route: BandRoute, trip: Trip) -> str:
    target, leg = trip.target, route[-1][0]
    if leg.how == "cover" and len(route) > 1:
        leg = route[-2][0]
    if leg.how == "past" and target is None:
        return "" if trip.short else f" past {leg.name}"
    if target is None or (is_hidden(target) and not mover.hidden):
        return ""
    if leg.how == "away from":
        place = finder.state.places.get(trip.spot)
        return f" away from {name(target)}" + (f", to {place.name}" if place else "")
    return f" {'to' if trip.spot == spot_of(target) else 'toward'} {name(target)}"


def working(
    finder: RangeFinder, mover: ReclaimersCharacter, trip: Trip, band: Band, penalty: int
) -> list[str]:
    """The sum, when there is more to it than one move and bare Agility."""
    rules = finder.rules
    causes = [
        effects.describe(rules, e) for e in mover.effects if effects.changes_movement(rules, e)
    ]
    adding = bool(mover.travel.metres) and band > Band.REACH
    held = (e for stretch in trip.stretches for e in stretch.mover.effects if e.rate != 1)
    ground = listed(dict.fromkeys(effects.describe(rules, effect) for effect in held))
    if not (penalty or causes or adding or ground):
        return []
    comfortable = bands.name_of(rules, effects.movement_distance(rules, mover))
    text = f"Movement Distance is {comfortable}" + (
        f" with {listed(causes, most=4)}" if causes else ""
    )
    if ground:
        text += f"; from inside {ground}, the turn's travel counts as {bands.name_of(rules, band)}"
    elif adding:
        text += f"; this turn's moves add up to {bands.name_of(rules, band)}"
    return [f"{text}."]


def notes(finder: RangeFinder, mover: ReclaimersCharacter, trip: Trip, stop: str) -> list[str]:
    """Obstacles, new places, and what is left of the way."""
    notes, target = list[str](), trip.target
    if passed := [obstacle.name for obstacle in trip.obstacles]:
        notes.append(f"Cleared: {listed(passed)}.")
    if trip.flown:
        notes.append(f"Flies over {listed(obstacle.name for obstacle in trip.flown)}.")
    if stop:
        notes.append(stop)
    if trip.overruled and target:
        notes.append(f"{name(target)}'s distance was already declared, and stands.")
    notes += [f"{place.name} is now a place." for place in trip.places]
    if target and trip.spot != spot_of(target) and (left := finder.span(mover, target, trip.end)):
        was = finder.apart(mover, target)
        same = finder.band(left) is bands.band_of(finder.rules, was) and left.most <= was
        notes.append(f"{name(target)} is {'still' if same else 'now'} {finder.show(left)}.")
    return notes


def waiting(
    finder: RangeFinder,
    party: list[ReclaimersCharacter],
    trip: Trip,
    obstacle: Obstacle,
    *,
    cautious: bool,
    away: bool,
) -> list[str]:
    """A move that has stopped at an obstacle, and the ways on."""
    seen = trip.target and (party[0].hidden or not is_hidden(trip.target))
    where = f" {'from' if away else 'to'} {name(trip.target)}" if trip.target and seen else ""
    who = f"{group(party)} {verb(party, 'meets')}"
    met = f"{who} an obstacle on the way{where}: {bold(obstacle.name)}."
    if cautious or not finder.state.pressured:
        return [met, "Roll any test that the Host calls for, and tap how it went."]
    penalty = effects.show_penalty(finder.price(party[0], trip)[1] or 0)
    return [
        met,
        f"If it takes the action, {bold('Roll')} (or {code('/act')}) tests it, with {penalty} for "
        "the move, and ends the turn. If not, tap how it went.",
    ]
