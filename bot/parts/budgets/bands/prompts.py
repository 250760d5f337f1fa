"""The questions that a move can stop at: which place, and how much of the way."""

from dataclasses import replace

from bot.encounter.prompts import Choice, Option
from bot.encounter.secrecy import is_hidden
from bot.encounter.wording import name
from bot.language.amounts import show_number
from bot.language.refusal import Refusal
from bot.language.text import bold, code, listed
from bot.parts.budgets.bands import effects
from bot.parts.budgets.bands.commands import BandsMove
from bot.parts.budgets.bands.quote import BandQuote
from bot.parts.graph.linking import doubts
from bot.parts.graph.moving.trips import to_thing
from bot.parts.graph.reading.route import NearMiss
from bot.parts.graph.state import spot_of
from bot.rules import bands
from bot.rules.band_ruleset import Band
from bot.rules.spans import Span

_PLACES_OFFERED = 5


def which_place(miss: NearMiss, command: BandsMove) -> Choice:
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


def too_far(quote: BandQuote, command: BandsMove) -> Refusal:
    """Nobody arrives. Offer milestones, each with its penalty and what would remain."""
    finder, mover, route, trip = quote.finder, quote.mover, quote.route, quote.trip
    rules, here = finder.rules, finder.farthest(mover)
    most, cause = quote.limit or here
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
        why = f"{what} may be too far for one move."
    elif bands.band_of(rules, trip.metres) is Band.IMPOSSIBLE:
        why = f"{what} is {bold(whole)}: nobody can arrive in one move."
    elif (rate := min(quote.rates)) != 1 and not mover.travel.metres:
        start = "here" if rate == quote.rates[0] else "a stop on the way"
        why = (
            f"{what} is {whole}, and a move from {start} goes x{show_number(rate)} as far: too far."
        )
    else:
        so_far = bands.name_of(rules, effects.travelled(rules, mover))
        why = (
            f"{name(mover)} has gone {so_far} already, and {whole} more would take the turn past "
            f"{bands.name_of(rules, most)}: {bold(bands.name_of(rules, Band.IMPOSSIBLE))}."
        )
    options = _place_milestones(quote, command) + _band_milestones(quote, command)
    ways = ["go part of the way"] if options else ["act", "end the turn"]
    if settling:
        ways.append("tap how far it is" if finder.view.context.host else "ask the Host")
    way = f"You can {listed(ways, 'or')}."
    return Choice(f"{why} {way}", options + settling, target=None if trip.places else trip.target)


def _label(where: str, part: BandQuote, left: Span) -> str:
    """`Gate · −1 · then Far · past Fence`."""
    penalty = effects.show_penalty(part.penalty or 0)
    return f"{where} · {penalty} · then {part.finder.show(left)}{part.past}"


def _place_milestones(whole: BandQuote, command: BandsMove) -> list[Option]:
    finder, mover, target, found = whole.finder, whole.mover, whole.trip.target, []
    if target is None or whole.trip.places or (now := finder.chain(mover, target)) is None:
        return []
    if finder.apart(mover, target, whole.trip.end) > now.metres:
        return []  # a retreat has no milestones on the way
    from_target = finder.spans(spot_of(target), secrets=is_hidden(mover))
    for place in finder.state.places.values():
        left = from_target.get(place.id)
        if left is None or not 0 < left.most < now.metres or finder.chain(mover, place) is None:
            continue
        part = BandQuote(finder, whole.cast, to_thing(place))
        if part.penalty is not None:
            there = replace(command, to=place.name, metres=None)
            found.append((left.most, Option(label=_label(place.name, part, left), command=there)))
    return [option for _, option in sorted(found, key=lambda entry: entry[0])[:_PLACES_OFFERED]]


def _band_milestones(whole: BandQuote, command: BandsMove) -> list[Option]:
    rules, trip, options = whole.finder.rules, whole.trip, list[Option]()
    how = "away from" if whole.route[-1][0].how == "away from" else "toward"
    heading = f" {how} {trip.target.name}" if trip.target else ""
    for band in (Band.FAR, Band.SHORT, Band.CLOSE, Band.REACH):
        metres = bands.length_of(rules, band)
        if metres >= trip.metres or (band is Band.REACH and options):
            continue
        part = whole.first(metres)
        if part.penalty is not None:
            left = Span(max(0.0, trip.least - metres), trip.metres - metres)
            label = _label(bands.name_of(rules, band) + heading, part, left)
            options.append(Option(label=label, command=replace(command, metres=metres)))
    return options
