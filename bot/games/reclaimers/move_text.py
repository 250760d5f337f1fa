"""A move in words, with its sum and what it leaves behind."""

from bot.encounter.secrecy import is_hidden
from bot.encounter.state import opposed
from bot.encounter.wording import group, name
from bot.games.reclaimers import effects
from bot.games.reclaimers.state import ReclaimersCharacter, spot_of
from bot.games.reclaimers.trips import BandRoute, RangeFinder, Trip
from bot.language.text import listed
from bot.rules import bands, scene
from bot.rules.ruleset import Band
from bot.rules.scene import Obstacle


def way(finder: RangeFinder, mover: ReclaimersCharacter, route: BandRoute, trip: Trip) -> str:
    """`Short toward Tower`."""
    return finder.show_trip(trip) + _heading(mover, route, trip) if trip.metres else "no further"


def _heading(mover: ReclaimersCharacter, route: BandRoute, trip: Trip) -> str:
    target, leg = trip.target, route[-1][0]
    if target is None or (is_hidden(target) and not mover.hidden):
        return ""
    if leg.how == "away from":
        return f" away from {name(target)}"
    return f" {'to' if trip.spot == spot_of(target) else 'toward'} {name(target)}"


def working(finder: RangeFinder, mover: ReclaimersCharacter, band: Band, penalty: int) -> list[str]:
    """The sum, when there is more to it than one move and bare Agility."""
    rules = finder.rules
    causes = [effects.describe(rules, e) for e in mover.effects if effects.lasts(rules, e)]
    adding = bool(mover.travel.metres) and band > Band.REACH
    if not (penalty or causes or adding):
        return []
    comfortable = bands.name_of(rules, effects.movement_distance(rules, mover))
    text = f"Movement Distance is {comfortable}" + (
        f" with {listed(causes, most=4)}" if causes else ""
    )
    if adding:
        text += f"; this turn's moves add up to {bands.name_of(rules, band)}"
    return [f"{text}."]


def notes(
    finder: RangeFinder, mover: ReclaimersCharacter, trip: Trip, blocked: Obstacle | None
) -> list[str]:
    """Obstacles, new places, what is left of the way, and any melee that is left."""
    notes, target = list[str](), trip.target
    if passed := [obstacle.name for obstacle in trip.obstacles]:
        notes.append(f"Cleared: {listed(passed)}.")
    if blocked:
        notes.append(f"Failed at {blocked.name}: stops on the near side.")
    if trip.overruled and target:
        notes.append(f"{name(target)}'s distance was already declared, and stands.")
    notes += [f"{place.name} is now a place." for place in trip.places]
    if target and trip.spot != spot_of(target) and (left := finder.chain(mover, target, trip)):
        was = finder.apart(mover, target)
        same = bands.band_of(finder.rules, left.metres) is bands.band_of(finder.rules, was)
        now = "still" if same and left.metres <= was else "now"
        notes.append(f"{name(target)} is {now} {finder.show(left.metres, estimate=left.estimate)}.")
    if finder.state.pressured and (foes := _left_behind(finder, mover, trip)):
        notes.append(f"Leaving melee with {group(foes, stress=False)} may provoke an attack.")
    return notes


def _left_behind(
    finder: RangeFinder, mover: ReclaimersCharacter, trip: Trip
) -> list[ReclaimersCharacter]:
    rules = finder.rules

    def within_reach(spot: int, links: scene.Links | None) -> set[int]:
        metres = finder.survey(spot, secrets=mover.hidden, links=links).metres
        return {key for key, apart in metres.items() if bands.band_of(rules, apart) is Band.REACH}

    near = within_reach(mover.spot, None)
    foes = [
        other
        for other in finder.state.characters.values()
        if other.spot in near and opposed(mover, other) and not other.hidden
    ]
    still = within_reach(trip.spot, trip.links) if foes else near
    return [foe for foe in foes if foe.spot not in still and not effects.is_out(rules, foe)]
