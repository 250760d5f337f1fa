"""The questions that a move can stop at: how far, how much of the way, what then."""

from dataclasses import replace

from bot.encounter.commands import Command
from bot.encounter.prompts import Choice, Option
from bot.encounter.secrecy import is_hidden
from bot.encounter.state import Place, ids
from bot.encounter.wording import group, name, verb
from bot.games.reclaimers import effects
from bot.games.reclaimers.commands import Measure, ReclaimersMove
from bot.games.reclaimers.routes import BandLeg
from bot.games.reclaimers.state import ReclaimersCharacter
from bot.games.reclaimers.trips import BandRoute, NearMiss, RangeFinder, Trip, Unmeasured
from bot.language.refusal import Refusal
from bot.language.text import bold, code
from bot.rules import bands
from bot.rules.ruleset import BANDS, Band
from bot.rules.scene import Obstacle

_PLACES_OFFERED = 5


def past(trip: Trip) -> str:
    """The end of a label for a trip that meets an obstacle."""
    return f" · past {trip.obstacles[0].name}" if trip.obstacles else ""


def how_far(finder: RangeFinder, gap: Unmeasured, command: Command) -> Choice:
    """Ask once for a distance that nobody has given, then finish the command."""
    options = [
        Option(
            label=f"{bands.name_of(finder.rules, band)} · {_about(finder, band)}",
            first=Measure(
                origin=gap.origin.id,
                target=gap.target.id,
                metres=bands.length_of(finder.rules, band),
            ),
            command=command,
        )
        for band in BANDS
    ]
    return Choice(
        f"{bold('How far?')} Nobody has said how far {name(gap.target)} is from "
        f"{name(gap.origin)}. I'll remember your answer.",
        options,
    )


def _about(finder: RangeFinder, band: Band) -> str:
    table = finder.rules.bands
    if band is Band.REACH:
        return f"under {finder.show_metres(table.reach.limit)}"
    if band is Band.IMPOSSIBLE:
        return f"over {finder.show_metres(table.far.limit)}"
    return f"about {finder.show_metres(bands.length_of(finder.rules, band))}"


def which_place(miss: NearMiss, command: ReclaimersMove) -> Choice:
    """A near miss never becomes a new place unasked."""
    before, found, after = command.to.rpartition(miss.typed)
    meant = [
        Option(label=near, command=replace(command, to=before + near + after))
        for near in miss.near
        if found
    ]
    return Choice(
        str(miss),
        [*meant, Option(label="It's a new place", command=replace(command, new_place=True))],
    )


def too_far(
    finder: RangeFinder,
    mover: ReclaimersCharacter,
    route: BandRoute,
    trip: Trip,
    command: ReclaimersMove,
) -> Refusal:
    """Nobody arrives. Offer milestones, each with its penalty and what would remain."""
    rules, (most, cause) = finder.rules, effects.farthest(finder.rules, mover)
    if most is Band.NONE:
        return Refusal(f"{name(mover)} is {cause}: no moving. {code('/effect remove')} lifts it.")
    whole = finder.show(trip.metres, estimate=trip.estimate)
    what = name(trip.target) if trip.target and route[-1][0].how == "to" else "That"
    if cause:
        limit = bands.name_of(rules, most)
        why = f"{what} is {whole}, and {name(mover)} is {cause}: at most {limit} in a turn."
    elif bands.band_of(rules, trip.metres) is Band.IMPOSSIBLE:
        why = f"{what} is {bold(whole)}: nobody can arrive in one move."
    else:
        so_far = bands.name_of(rules, effects.travelled(rules, mover))
        why = (
            f"{name(mover)} has gone {so_far} already, and {whole} more would take the turn past "
            f"{bands.name_of(rules, most)}: {bold(bands.name_of(rules, Band.IMPOSSIBLE))}."
        )
    options = _place_milestones(finder, mover, trip, command)
    options += _band_milestones(finder, mover, route, trip, command)
    way = "Tap a milestone to go part of the way." if options else "Act, or end the turn."
    return Choice(f"{why} {way}", options, target=None if trip.places else trip.target)


def _place_milestones(
    finder: RangeFinder, mover: ReclaimersCharacter, whole: Trip, command: ReclaimersMove
) -> list[Option]:
    target, found = whole.target, []
    if target is None or whole.places or (now := finder.chain(mover, target)) is None:
        return []
    if finder.apart(mover, target, whole) > now.metres:
        return []  # a retreat has no milestones on the way
    from_target = finder.survey(
        target.id if isinstance(target, Place) else target.spot, secrets=is_hidden(mover)
    )
    for place in finder.state.places.values():
        left = from_target.metres.get(place.id)
        if left is None or not 0 < left < now.metres or finder.chain(mover, place) is None:
            continue
        trip = finder.walk(mover, [(BandLeg("to", place.name), [place])])
        penalty = finder.price(mover, trip)[1]
        if penalty is not None:
            label = f"{place.name} · {effects.show_penalty(penalty)} · then {finder.show(left)}"
            label += past(trip)
            found.append(
                (left, Option(label=label, command=replace(command, to=place.name, metres=None)))
            )
    return [option for _, option in sorted(found, key=lambda entry: entry[0])[:_PLACES_OFFERED]]


def _band_milestones(
    finder: RangeFinder,
    mover: ReclaimersCharacter,
    route: BandRoute,
    whole: Trip,
    command: ReclaimersMove,
) -> list[Option]:
    options: list[Option] = []
    for band in (Band.FAR, Band.SHORT, Band.CLOSE, Band.REACH):
        metres = bands.length_of(finder.rules, band)
        if metres >= whole.metres or (band is Band.REACH and options):
            continue
        trip = finder.walk(mover, route, metres)
        penalty = finder.price(mover, trip)[1]
        if penalty is not None:
            how = "away from" if route[-1][0].how == "away from" else "toward"
            where = f" {how} {whole.target.name}" if whole.target else ""
            label = (
                f"{bands.name_of(finder.rules, band)}{where} · {effects.show_penalty(penalty)}"
                f" · then {finder.show(whole.metres - metres)}{past(trip)}"
            )
            options.append(Option(label=label, command=replace(command, metres=metres)))
    return options


def obstacle_ahead(
    cast: list[ReclaimersCharacter], trip: Trip, obstacle: Obstacle, command: ReclaimersMove
) -> Choice:
    """A move across an obstacle waits for its owner or the Host to say how the test went."""
    shown = [character for character in cast if not character.hidden]
    cast_named = shown or cast
    where = f" to {name(trip.target)}" if trip.target and not is_hidden(trip.target) else ""
    return Choice(
        f"{group(cast_named)} {verb(cast_named, 'meets')} an obstacle on the way{where}: "
        f"{bold(obstacle.name)}.\nRoll any test that the Host calls for, but not with "
        f"{code('/act')}, which ends the turn. Then tap how it went.",
        [
            Option(label="Cleared", command=replace(command, cleared=command.cleared + 1)),
            Option(label="Failed", command=replace(command, failed=True)),
        ],
        public=bool(shown),
        answered_by="owner",
        movers=ids(cast),
        target=None if trip.places else trip.target,
    )
