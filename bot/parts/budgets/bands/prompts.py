"""The questions that a move can stop at: how far, which place, and how much of the way."""

from dataclasses import replace

from bot.encounter.commands import Command
from bot.encounter.prompts import Choice, Option
from bot.encounter.secrecy import is_hidden
from bot.encounter.wording import name, roll, verb
from bot.games.reclaimers.commands import Measure, ReclaimersMove
from bot.games.reclaimers.state import ReclaimersCharacter, ReclaimersThing, spot_of
from bot.language.amounts import show_number
from bot.language.refusal import Refusal
from bot.language.text import bold, code
from bot.parts.budgets.bands import effects
from bot.parts.graph.linking import doubts
from bot.parts.graph.moving.trips import RangeFinder, Trip
from bot.parts.graph.ranges import Unmeasured
from bot.parts.graph.reading.legs import BandLeg
from bot.parts.graph.reading.phrases import BandRoute, NearMiss
from bot.rules import bands
from bot.rules.band_ruleset import BANDS, Band
from bot.rules.spans import Span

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
    pair = f"{name(gap.target)} is from {name(gap.origin)}"
    beside = "".join(_standing_with(finder, thing) for thing in (gap.origin, gap.target))
    if not finder.view.context.host:
        asked = f"Host, {name(gap.origin)} needs to know how far {name(gap.target)} is.{beside}"
        options.append(Option(label=doubts.ASK_THE_HOST, ask=asked))
    heard = "" if is_hidden(gap.origin) or is_hidden(gap.target) else ", and tell the table"
    return Choice(
        f"{bold('How far?')} Nobody has said how far {pair}.{beside} "
        f"I'll remember your answer{heard}.",
        options,
    )


def _standing_with(finder: RangeFinder, thing: ReclaimersThing) -> str:
    """An answer joins two spots, so it goes for whoever else stands at either."""
    cast = finder.state.public().characters.values()
    there = [c for c in cast if c.spot == spot_of(thing) and c.id != thing.id]
    where = "with" if isinstance(thing, ReclaimersCharacter) else "at"
    return f" {roll(there)} {verb(there, 'stands')} {where} {name(thing)}." if there else ""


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
    rules, here = finder.rules, finder.farthest(mover)
    most, cause = finder.limit(mover, trip) or here
    if here[0] is Band.NONE:
        return Refusal(f"{name(mover)} is {cause}: no moving. {code('/effect remove')} lifts it.")
    whole, settling = finder.show(trip.span), list[Option]()
    if trip.target and not trip.places and len(route) == 1 and route[0][0].how == "to":
        settling = doubts.options(finder, mover, trip.target, command)
    what = name(trip.target) if trip.target and route[-1][0].how == "to" else "That"
    if cause:
        held = f"is {cause}" if cause == here[1] else f"would be {cause} on the way"
        limit = (
            "no moving" if most is Band.NONE else f"at most {bands.name_of(rules, most)} in a turn"
        )
        why = f"{what} is {whole}, and {name(mover)} {held}: {limit}."
        why += (
            " This turn's moves add up." if finder.state.pressured and mover.travel.metres else ""
        )
    elif bands.band_of(rules, trip.metres) is Band.IMPOSSIBLE and finder.is_doubtful(trip.span):
        why = f"{what} is {doubts.bounds(finder, trip.span)}. I go by the most, so it is too far."
    elif bands.band_of(rules, trip.metres) is Band.IMPOSSIBLE:
        why = f"{what} is {bold(whole)}: nobody can arrive in one move."
    elif (rate := min(each.rate for each in trip.stretches)) != 1 and not mover.travel.metres:
        start = "here" if rate == trip.stretches[0].rate else "a stop on the way"
        why = (
            f"{what} is {whole}, and a move from {start} goes x{show_number(rate)} as far: too far."
        )
    else:
        so_far = bands.name_of(rules, effects.travelled(rules, mover))
        why = (
            f"{name(mover)} has gone {so_far} already, and {whole} more would take the turn past "
            f"{bands.name_of(rules, most)}: {bold(bands.name_of(rules, Band.IMPOSSIBLE))}."
        )
    options = _place_milestones(finder, mover, trip, command)
    options += _band_milestones(finder, mover, route, trip, command)
    way = "Tap a milestone to go part of the way." if options else "Act, or end the turn."
    if settling:
        host = finder.view.context.host
        way += " Or tap the band that it really is." if host else " Or ask the Host how far it is."
    return Choice(f"{why} {way}", options + settling, target=None if trip.places else trip.target)


def _place_milestones(
    finder: RangeFinder, mover: ReclaimersCharacter, whole: Trip, command: ReclaimersMove
) -> list[Option]:
    target, found = whole.target, []
    if target is None or whole.places or (now := finder.chain(mover, target)) is None:
        return []
    if finder.apart(mover, target, whole.end) > now.metres:
        return []  # a retreat has no milestones on the way
    from_target = finder.spans(finder.survey(spot_of(target), secrets=is_hidden(mover)))
    for place in finder.state.places.values():
        left = from_target.get(place.id)
        if left is None or not 0 < left.most < now.metres or finder.chain(mover, place) is None:
            continue
        trip = finder.walk(mover, [(BandLeg("to", place.name), [place])])
        penalty = finder.price(mover, trip)[1]
        if penalty is not None:
            label = f"{place.name} · {effects.show_penalty(penalty)} · then {finder.show(left)}"
            label += past(trip)
            found.append(
                (
                    left.most,
                    Option(label=label, command=replace(command, to=place.name, metres=None)),
                )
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
            left = Span(max(0.0, whole.least - metres), whole.metres - metres)
            label = (
                f"{bands.name_of(finder.rules, band)}{where} · {effects.show_penalty(penalty)}"
                f" · then {finder.show(left)}{past(trip)}"
            )
            options.append(Option(label=label, command=replace(command, metres=metres)))
    return options
