"""Prices as you type."""

import math
import re
from collections.abc import Iterator

from bot.encounter.commands import Move
from bot.encounter.shortcuts import Suggestion
from bot.encounter.state import opposed
from bot.games.reclaimers.commands import CAUTIOUS_STEP, SHOVE
from bot.games.reclaimers.state import ReclaimersCharacter, ReclaimersThing, ReclaimersView, spot_of
from bot.language import labels
from bot.language.labels import LABEL_BREAK
from bot.language.refusal import Refusal
from bot.language.text import fold
from bot.parts.graph.distance import cost_of, to_thing
from bot.parts.graph.moving.trips import RangeFinder, Trip
from bot.parts.graph.ranges import Unmeasured
from bot.parts.graph.reading.phrases import BandRoute, is_fact, obstacle_names
from bot.play.completion import LONGEST_SUGGESTION, among, completions, likeliest_first, split_typed
from bot.rules import bands
from bot.rules.band_ruleset import BANDS, Reclaimers

_HEADINGS = ("toward", "away from", "to")

labels.recognise(
    r"[−-][0-9]+|no penalty|already there|takes cover|new place|I['’]ll ask how far",
    r"can['’]t move \(.{1,32}?\)|can['’]t arrive|may not arrive|too far this turn",
)


def _names_nothing(finder: RangeFinder, part: str) -> bool:
    """Whether a part is a whole leg already, with no name in it that could be completed."""
    try:
        return finder.language.read_leg(part).name is None
    except Refusal:
        return False


def _takes_a_name(finder: RangeFinder, lead: str) -> bool:
    try:
        return finder.language.read_leg(f"{lead}name").name == "name"
    except Refusal:
        return False


def _candidates(
    finder: RangeFinder, mover: ReclaimersCharacter, part: str
) -> Iterator[tuple[str, BandRoute | None]]:
    rules, typed = finder.rules, fold(part)
    metres = finder.survey(mover.spot, secrets=mover.hidden).metres

    def named(text: str) -> list[ReclaimersThing]:
        return likeliest_first(
            finder.view,
            mover,
            text,
            lambda t: metres.get(spot_of(t), math.inf),
        )

    things = named(part)
    yield from ((thing.name, to_thing(thing)) for thing in things)
    names = [bands.name_of(rules, band).lower() for band in BANDS[:-1]]
    if not part:
        foes = [t for t in things[:1] if isinstance(t, ReclaimersCharacter) and opposed(t, mover)]
        yield from ((f"{band} away from {foe.name}", None) for foe in foes for band in names[1:])
    begun = [band for band in names if band.startswith(typed)]
    yield from ((band, None) for band in begun)
    sayings = [
        "take cover",
        "flee",
        *(f"past {name}" for name in dict.fromkeys(obstacle_names(finder))),
    ]
    yield from (
        (text, None)
        for text in sayings
        if any(w.startswith(typed) for w in (fold(text), *fold(text).split()))
    )
    if part:
        if _names_nothing(finder, part):
            yield part, None
        whole = begun[0] if len(begun) == 1 else re.sub(r"^([0-9.,]+)$", r"\1 m", part)
        for lead, rest in completions(whole, _HEADINGS):
            if lead.endswith(" to ") and not (rest or typed.endswith(" to")):
                continue
            # A heading that isn't begun is guessed only after a plain form, and not after `flee`.
            if rest or not lead.startswith(f"{part} ") or _takes_a_name(finder, lead):
                yield from ((lead + thing.name, None) for thing in named(rest)[: 25 if rest else 8])
        yield part, None


def suggest(
    view: ReclaimersView, cast: list[ReclaimersCharacter], command: Move
) -> Iterator[Suggestion]:
    """Routes that half-typed text could become, each at the price that the move would charge."""
    own = {character.id for character in cast}
    finder, mover = RangeFinder(view, company=own), cast[0]
    done, part = split_typed(command.to, lambda text: is_fact(finder, text))
    seen = set()
    priced: dict[object, list[str]] = {}  # bands give many ways the same length
    for text, known in _candidates(finder, mover, part):
        value = done + text
        if len(value) > LONGEST_SUGGESTION or (known and known[0][1][0].id in own):
            continue
        try:
            route = known if known and not done else finder.read(mover, value)
            key = tuple([(leg.how, leg.metres, t[0].id if t else leg.name) for leg, t in route])
            if key in seen:
                continue
            seen.add(key)
            trip = finder.walk(mover, route)
        except Unmeasured:
            yield Suggestion(f"{value} · I'll ask how far", value)
            continue
        except Refusal:
            continue
        facts = [value]
        if trip.metres or not trip.covers:
            length = (trip.least, *((each.metres, each.mover.effects) for each in trip.stretches))
            if length not in priced:
                priced[length] = [finder.show_trip(trip), cost_of(finder, mover, trip)]
            facts += priced[length]
        yield Suggestion(LABEL_BREAK.join(facts + _asides(trip, text)), value)


def _asides(trip: Trip, text: str) -> list[str]:
    asides = ["takes cover"] if trip.covers and trip.metres else []
    if trip.flown:
        asides.append(f"over {trip.flown[0].name}")
    if trip.obstacles and (past := f"past {trip.obstacles[0].name}") != text:
        asides.append(past)
    return [*asides, "new place"] if trip.places else asides


def suggest_actions(rules: Reclaimers, typed: str) -> list[Suggestion]:
    """The usual actions and the Reactions. Any other words will do as well."""
    words = rules.reactions
    usual = (
        "Attack",
        "Shoot",
        SHOVE,
        "Help",
        "Hide",
        *words.avoid[:1],
        *words.cover[:1],
        *words.opportunity[:1],
    )
    begun = [word for word in usual if fold(word).startswith(fold(typed))]
    return among(begun, "")


def suggest_move_actions(_rules: Reclaimers, typed: str) -> list[Suggestion]:
    """The one action that goes with a move."""
    return among((CAUTIOUS_STEP,), typed)


def suggest_lengths(rules: Reclaimers, typed: str) -> list[Suggestion]:
    """The bands."""
    return among((row.name for row in rules.bands.rows), typed)
