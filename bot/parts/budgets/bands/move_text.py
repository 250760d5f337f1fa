"""A move in words, with what it leaves behind."""

from bot.encounter.secrecy import is_hidden
from bot.encounter.wording import group, name, verb
from bot.language.text import bold, listed
from bot.parts.budgets.bands import effects
from bot.parts.budgets.bands.quote import BandQuote
from bot.parts.budgets.bands.state import WaitingMove
from bot.parts.graph.state import spot_of
from bot.rules import bands


def way(quote: BandQuote) -> tuple[str, str]:
    """How far and where to: `Short`, ` toward Tower`."""
    return (quote.length, _heading(quote)) if quote.trip.metres else ("no further", "")


def _heading(quote: BandQuote) -> str:
    route, trip = quote.route, quote.trip
    target, leg = trip.target, route[-1][0]
    if leg.how == "cover" and len(route) > 1:
        leg = route[-2][0]
    if leg.how == "past" and target is None:
        return "" if trip.short else f" past {leg.name}"
    if target is None or (is_hidden(target) and not quote.mover.hidden):
        return ""
    if leg.how == "away from":
        place = quote.finder.state.places.get(trip.spot)
        return f" away from {name(target)}" + (f", to {place.name}" if place else "")
    return f" {trip.heading(target)}"


def notes(quote: BandQuote, stop: str) -> list[str]:
    """Obstacles, new places, and what is left of the way."""
    finder, mover, trip = quote.finder, quote.mover, quote.trip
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


def waiting(quote: BandQuote, wait: WaitingMove) -> list[str]:
    """A move that has stopped at an obstacle, and the ways on."""
    party, trip, away = quote.cast, quote.trip, quote.route[-1][0].how == "away from"
    seen = trip.target and (party[0].hidden or not is_hidden(trip.target))
    where = f" {'from' if away else 'to'} {name(trip.target)}" if trip.target and seen else ""
    who = f"{group(party)} {verb(party, 'meets')}"
    met = f"{who} an obstacle on the way{where}: {bold(wait.obstacle)}."
    if wait.cautious or not quote.finder.state.pressured:
        return [met, "Roll any test that the Host calls for, and tap how it went."]
    penalty = effects.show_penalty(quote.penalty or 0)
    roll = f"If it takes your action, tap {bold('Roll')} ({penalty})."
    return [met, f"{roll} If not, tap how it went."]
