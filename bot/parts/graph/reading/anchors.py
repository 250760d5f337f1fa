"""Reading `at`: what a placing is measured from, and how far."""

import re
from contextlib import suppress
from typing import NamedTuple

from bot.language.names import UnknownName
from bot.language.phrases import intentions
from bot.language.refusal import Refusal
from bot.language.routes import waypoints
from bot.language.text import code, echo
from bot.parts.graph.legs import BandLeg
from bot.parts.graph.ranges import Ranges
from bot.parts.graph.reading.route import meant, read_route
from bot.parts.graph.state import GraphCharacter, GraphThing, spot_of
from bot.play.names import referents

_MOST_ANCHORS = 8
_BREAK = re.compile(r"((?:[,;] ?(?:and )?|(?<![,;]) (?:and|but|&) )(?!(?<=\d,)\d))", re.IGNORECASE)
_BESIDE = re.compile(r"(behind|in front of|above|below) ", re.IGNORECASE)


class Anchor(NamedTuple):
    """So far from something. With no origin, from the usual one; with no metres, right there."""

    origin: GraphThing | None
    metres: float | None


class Between(NamedTuple):
    """Half way."""

    a: GraphThing
    b: GraphThing


def _leg(ranges: Ranges, text: str) -> BandLeg:
    return ranges.language.parse(text, lambda part: ranges.view.names.whole(part) is not None)[0]


def is_way(ranges: Ranges, text: str, walker: GraphCharacter | None = None) -> bool:
    """Whether some text is a route, and not a spot."""
    if len(waypoints(text)) > 1:
        return True
    leg = _leg(ranges, text)
    if walker and leg.how == "to":
        with suppress(Refusal):
            leg = read_route(ranges, walker, text)[0][0]
    return leg.how != "to" and (leg.how != "away from" or not leg.metres)


def _thing(ranges: Ranges, leg: BandLeg, placed: GraphThing) -> GraphThing:
    view = ranges.view
    try:
        return view.likeliest(meant(ranges, leg.name or "", placed))
    except UnknownName as unknown:
        raise ranges.language.misread(unknown, leg, view.names, placing=True) from None


def _parts(ranges: Ranges, text: str) -> list[str]:
    """A list of anchors is cut only before a distance, so a name may hold a comma or `and`."""
    first, *rest = _BREAK.split(text)
    parts = [first]
    for joint, part in zip(rest[::2], rest[1::2], strict=True):
        leg = None
        with suppress(Refusal):
            leg = _leg(ranges, part)
        if leg and leg.metres and leg.name and _leg(ranges, parts[-1]).name:
            parts.append(part)
        else:
            parts[-1] += joint + part
    return parts


def _between(ranges: Ranges, text: str, placed: GraphThing) -> Between | None:
    found = intentions(ranges.language.vocabulary, text)
    if not (ends := next((each.name for each in found if each.how == "between"), None)):
        return None
    if not (names := referents.pair(ranges.view, ends)):
        raise Refusal(f"Between what? Name two, as in {code('between Gate and Yard')}.")
    return Between(*(_thing(ranges, BandLeg("to", name), placed) for name in names))


def read(ranges: Ranges, text: str, placed: GraphThing) -> list[Anchor] | Between:
    """`Gate`, `far`, `far from Door, close to Catwalk` or `between Gate and Yard`."""
    if is_way(ranges, text):
        raise Refusal(
            f"{echo(text)} is a way, not a spot. Try a name, or {code('short from Gate')}."
        )
    (text,) = waypoints(text)
    named = ranges.view.names.whole(_leg(ranges, text).name or "")
    if not named and (between := _between(ranges, text, placed)):
        return between
    legs = [_leg(ranges, part) for part in ([text] if named else _parts(ranges, text))]
    if len(legs) > _MOST_ANCHORS:
        raise Refusal(f"That is {len(legs)} distances; the limit is {_MOST_ANCHORS}.")
    found = [Anchor(_thing(ranges, leg, placed) if leg.name else None, leg.metres) for leg in legs]
    origin, beside = found[0].origin, _BESIDE.match(text)
    if beside and not named and isinstance(origin, GraphCharacter):
        example = code(f"{ranges.rules.bands.short.name.lower()} from {text[beside.end() :]}")
        raise Refusal(f"How far {beside[1].lower()}? Give a band, as in {example}.")
    if len(found) > 1:
        if any(leg.metres is None or leg.how == "toward" for leg in legs):
            example = code("far from Door, close to Catwalk")
            raise Refusal(f"With several, give each its distance, as in {example}.")
        if len({spot_of(each.origin) for each in found if each.origin}) < len(found):
            raise Refusal("Two of those stand at one spot, which has one distance. Leave one out.")
    return found
