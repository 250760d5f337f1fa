"""Looking up a route's names and phrases.

A whole name comes first, then a phrase, and then the start of a name.
"""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from bot.encounter.state import is_out, opposed
from bot.games.reclaimers.state import ReclaimersCharacter, ReclaimersThing
from bot.language.names import Names, T, UnknownName
from bot.language.refusal import Refusal
from bot.language.routes import CLOSING
from bot.language.text import code, echo, fold
from bot.parts.budgets.bands import effects
from bot.parts.graph.ranges import Ranges
from bot.parts.graph.reading.legs import BandLeg
from bot.play.names import groups
from bot.rules import bands
from bot.rules.band_ruleset import Band

# Each leg with what it names. A leg `to` a name with nothing behind it makes a new place.
BandRoute = list[tuple[BandLeg, list[ReclaimersThing]]]

_SMALL_WORD = re.compile(
    r"(?:in front of|on top of|out to|out of sight behind|adjacent to|next to|inside|within|into"
    r"|onto|in|on|at|to|by|behind|beside|near|under(?:neath)?|beneath|below|above|atop|among(?:st)?"
    r"|around|round|up|down|back|over|across|through|with|after|for) "
)
_CHASING = re.compile(
    r"(?:charges?|chases?|follows?|pursues?|rush(?:es)?|intercepts?|engages?|approach(?:es)?"
    r"|advances?|catch(?:es)?(?: up)?|close (?:in|on|with)|(?:gets? )?closer) "
)
_GOING = re.compile(
    r"(?:sprints?|dash(?:es)?|sneaks?|creeps?|crawls?|ducks?|dives?|hides?|gets?|enters?|joins?"
    r"|returns?|climbs?|jumps?|leaps?|stands?|drives?) "
)
_CROSSING = re.compile(
    r"(?:(?:jump|leap|hop|vault|climb|scale|cross|clear|swim|wade|squeeze|slip|duck|slide|break"
    r"|get|take|use|open)(?:e?s)? )?(?:(?:over|across|past|through|up|down|under) )?(.+)"
)
_FLEEING = re.compile(
    r"(?:flees?|retreats?|withdraws?|escapes?|disengages?|backs?(?: off| away| up)?|falls? back"
    r"|keeps? (?:running|fleeing)"
    r"|(?:gets? )?away|runs?(?: for it)?)(?: (?:a )?(.+?))??(?: from (.+))?"
)
_COVER = re.compile(
    r"(?:(?:takes?|gets?|finds?|ducks?|dives?) )?(?:(?:in|into|to|for|behind) )?cover( .+)?"
    r"|(?:hides?|ducks?|dives?|crouch(?:es)?)(?: down)?( behind .+)"
)
_NEAREST = re.compile(
    r"(?:the )?(?:(?:nearest|closest) (?:foe|enemy|opponent|(ally|friend))|enemy|foe|them)"
)
_CLIMBING = re.compile(r"(?:climb|jump|leap|vault)s?(?: (?:up|down|over|across|it))*")
_STAYING = re.compile(r"(?:stay|wait|hold|stand)s?(?: (?:here|put|still|position))?|here")
_LEAVING_COVER = re.compile(r"(?:leaves?|breaks?|(?:gets? )?out of) cover")
_PART_WAY = re.compile(r"(?:half ?way|part ?way) (?:to|towards?) (.+)")
_EVERYONE = ("everyone", "everybody", "them all")
_SIDE = re.compile(r"(?:the )?(?:party|foes|enemies|allies|bystanders|players)")


class NearMiss(Refusal):
    """A new place's name is close to one that exists."""

    def __init__(self, message: str, typed: str, near: list[str]) -> None:
        super().__init__(message)
        self.typed, self.near = typed, near


def obstacle_names(ranges: Ranges) -> Iterator[str]:
    """The obstacles that the asker may know of."""
    for link in ranges.state.links.values():
        if ranges.view.context.host or not link.secret:
            yield from (obstacle.name for obstacle in link.obstacles)


def read_route(
    ranges: Ranges, mover: ReclaimersCharacter, text: str, *, new_place: bool = False
) -> BandRoute:
    """A typed route, with its names looked up."""
    names, route = ranges.view.names, BandRoute()
    legs = ranges.language.parse(
        text, lambda part: names.whole(part) is not None, obstacle_names(ranges)
    )
    for leg in legs:
        route += _read_leg(ranges, mover, leg, new_place=new_place)
    return route


def _read_leg(
    ranges: Ranges, mover: ReclaimersCharacter, leg: BandLeg, *, new_place: bool
) -> BandRoute:
    if not leg.name:
        return [(leg, [])]
    if things := _named(ranges, leg.name, whole=True):
        return [(leg, things)]
    if phrase := _phrase(ranges, mover, leg, whole=True):
        return phrase
    if leg.how == "to" and leg.metres is None:
        _check_goes_somewhere(ranges, fold(leg.name).rstrip(CLOSING))
    try:
        return [(leg, ranges.view.names.find(leg.name))]
    except UnknownName as unknown:
        phrase = _phrase(ranges, mover, leg, whole=False)
        return phrase or _new_place(ranges, leg, unknown, sure=new_place)


def _check_goes_somewhere(ranges: Ranges, text: str) -> None:
    """Refuse words that say how, and not where or how far."""
    short = ranges.rules.bands.short.name.lower()
    if _STAYING.fullmatch(text):
        raise Refusal(f"Staying needs no move. Give {code('/act')}, or {code('/turn end')}.")
    if _LEAVING_COVER.fullmatch(text):
        raise Refusal(f"Any move ends cover. To stay where you are, give {code('/effect remove')}.")
    if (part := _PART_WAY.fullmatch(text)) and (goal := _meant(ranges, part[1], None, whole=False)):
        raise Refusal(f"Say how far in bands, as in {code(f'{short} toward {goal[0].name}')}.")
    if _GOING.fullmatch(f"{text} ") or _CLIMBING.fullmatch(text):
        verb = text.partition(" ")[0]
        example = (
            f"{verb} behind NAME" if _COVER.fullmatch(f"{verb} behind x") else f"{verb} to NAME"
        )
        if _CLIMBING.fullmatch(text) and (obstacle := next(obstacle_names(ranges), None)):
            example = f"{verb} the {obstacle}"
        raise Refusal(f"{echo(text)} doesn't say where. Try {code(example)}, or {code(short)}.")


def _new_place(ranges: Ranges, leg: BandLeg, unknown: UnknownName, *, sure: bool) -> BandRoute:
    if leg.how != "to" or leg.metres is None:
        _check_goes_somewhere(ranges, fold(leg.name or "").rstrip(CLOSING))
        raise ranges.language.misread(unknown, leg, ranges.view.names) from None
    if unknown.near and not sure:
        typed = leg.name or ""
        raise NearMiss(f"{unknown} Or is {echo(typed)} a new place?", typed, unknown.near) from None
    return [(leg, [])]


def _phrase(ranges: Ranges, mover: ReclaimersCharacter, leg: BandLeg, *, whole: bool) -> BandRoute:
    """With `whole`, only a phrase whose own names are typed in full."""
    text = fold(leg.name or "").rstrip(CLOSING)
    bare = leg.how == "to" and leg.metres is None
    if bare and (cover := _COVER.fullmatch(text)):
        where = (cover[1] or cover[2] or "").strip()
        there = _meant(ranges, where, mover, whole=whole) if where else []
        way: BandRoute = [(BandLeg("to", there[0].name), there)] if there else []
        person = there and isinstance(there[0], ReclaimersCharacter)
        if cover[2] and (person or effects.cover_effect(ranges.rules) is None):
            return way
        return [*way, (BandLeg("cover", None), [])] if there or not where else []
    if bare and (flight := _flight(ranges, mover, text, whole=whole)):
        return flight
    if bare and (obstacle := _obstacle(ranges, text, whole=whole)):
        return [(BandLeg("past", obstacle), [])]
    # With a distance, `to` a name of one's own makes a place, such as `short to Back Door`.
    if leg.how == "away from" and text in _EVERYONE:
        text = "foe"
    loose = bare or leg.how != "to"
    things = _meant(ranges, text, mover, whole=whole) if loose else _several(ranges, text, mover)
    return [(leg._replace(name=things[0].name), things)] if things else []


def _flight(ranges: Ranges, mover: ReclaimersCharacter, text: str, *, whole: bool) -> BandRoute:
    if not (match := _FLEEING.fullmatch(text)):
        return []
    try:
        metres = ranges.language.read_length(match[1]) if match[1] else None
    except Refusal:  # such as `retreat to the office`
        refuge = [] if match[2] else _meant(ranges, match[1], mover, whole=whole)
        return [(BandLeg("to", refuge[0].name), refuge)] if refuge else []
    if metres is None:  # a flight that stayed within Reach would be none
        comfortable = effects.movement_distance(ranges.rules, mover)
        metres = bands.length_of(ranges.rules, max(Band.CLOSE, comfortable))
    if match[2] in {None, *_EVERYONE}:
        threats = _several(ranges, "foe", mover)
    else:
        threats = _meant(ranges, match[2], mover, whole=whole)
    return [(BandLeg("away from", threats[0].name, metres), threats)] if threats else []


def _obstacle(ranges: Ranges, text: str, *, whole: bool) -> str | None:
    if _CLIMBING.fullmatch(text):
        known = set(obstacle_names(ranges))
        return known.pop() if len(known) == 1 else None
    if match := _CROSSING.fullmatch(text):
        if _named(ranges, match[1], whole=True):
            return None
        return _look_up(Names((n, n) for n in obstacle_names(ranges)), match[1], whole=whole)
    return None


def meant(ranges: Ranges, text: str, mover: ReclaimersCharacter | None) -> list[ReclaimersThing]:
    """What a name, `behind the crates` or `the gangers` means. Refuses if that is nothing."""
    if found := _named(ranges, text, whole=True) or _meant(ranges, text, mover, whole=True):
        return found
    try:
        return ranges.view.names.find(text)
    except UnknownName:
        if found := _meant(ranges, text, mover, whole=False):
            return found
        raise


def _meant(
    ranges: Ranges, text: str, mover: ReclaimersCharacter | None, *, whole: bool
) -> list[ReclaimersThing]:
    text = fold(text).rstrip(CLOSING)
    while not (found := _named(ranges, text, whole=whole) or _several(ranges, text, mover)):
        if mover and _CHASING.fullmatch(f"{text} "):
            return _several(ranges, "foe", mover)
        if not (lead := _SMALL_WORD.match(text) or _CHASING.match(text) or _GOING.match(text)):
            return []
        text = text[lead.end() :]
    return found


def _named(ranges: Ranges, text: str, *, whole: bool) -> list[ReclaimersThing]:
    return _look_up(ranges.view.names, text, whole=whole) or []


def _look_up(names: Names[T], text: str, *, whole: bool) -> T | None:
    if whole:
        bare = fold(text).rstrip(CLOSING).removeprefix("the ")
        return names.whole(text) or names.whole(bare) or names.whole(f"the {bare}")
    with suppress(UnknownName):
        return names.find(text)
    return None


def _several(ranges: Ranges, text: str, mover: ReclaimersCharacter | None) -> list[ReclaimersThing]:
    """A pack in the plural, a side, or those of whom the nearest is meant."""
    if mover and (nearest := _NEAREST.fullmatch(text)):
        found: list[ReclaimersThing] = [
            c
            for c in ranges.state.characters.values()
            if (c.side == mover.side if nearest[1] else opposed(c, mover))
            and not (c.hidden or c.id == mover.id or is_out(ranges.rules, c))
        ]
        if not found:
            whom = "ally" if nearest[1] else "opponent"
            raise Refusal(f"No {whom} is standing. Give a name, or a band such as {code('short')}.")
        return found
    if _SIDE.fullmatch(text):
        side = groups.several(ranges.view, text.replace("players", "party"))
        together = Counter(c.spot for c in side if not c.hidden)
        return [*sorted(side, key=lambda c: (c.hidden, -together[c.spot]))]
    return ranges.view.names.pack_in_plural(text) or []
