"""Everyday words for a move. They come after whole names and plain forms."""

import re
from dataclasses import dataclass
from typing import Literal

from bot.language.amounts import number
from bot.language.routes import CLOSING, TO, TOWARD, as_typed, without_filler
from bot.language.text import fold
from bot.parts.field.reading.legs import DIRECTION, LENGTH
from bot.rules.ruleset import MELEE, Majesty

# No name can hold these, so a place called `Nearest Foe` doesn't change what `flee` means.
OPPONENT, MOVER = "\x01", "\x02"


@dataclass(frozen=True, slots=True)
class Reworded:
    """The same in plainer words, and any action that it names. An action alone has no words."""

    text: str
    action: str | None = None
    names: bool = False  # the words stand where a name would, as in `strike Flee`


@dataclass(frozen=True, slots=True)
class Position:
    """A spot that depends on where things stand."""

    how: Literal["behind", "in front of", "between", "around", "under", "out of"]
    name: str
    inches: float | None = None


_FLEE = r"(?:flees?|retreats?|withdraws?|escapes?|backs? (?:off|away)|(?:run|get|move|fly) away"
_FLEE += r"|(?:fall|pull|step) back)"
_UP, _DOWN = r"(?:climb|ascend|rise|soar)s?", r"(?:dive|descend|drop|sink|swoop)s?"
_GOES = r"(?:rush|dash|sprint|hurry|advance|jump|leap|get|stand|return|come|land)"
_ONWARD = rf"(?:{TO}|{TOWARD}|in|inside|by|behind|between|around|under|next|beside|within|away)"
_HOW_FAR = rf"(?: by)?(?: (?P<far>{LENGTH}))?"
# What each form comes to. A rewording is read again, so forms combine.
_REWORDINGS = [
    (re.compile(form), meaning)
    for form, meaning in (
        (rf"{_FLEE}{_HOW_FAR}", f"{{far}} away from {OPPONENT}"),
        (rf"{_FLEE}{_HOW_FAR} from (?P<rest>.+)", "{far} away from {rest}"),
        (r"(?:flee|escape) (?P<rest>the .+)", "away from {rest}"),
        (r"(?:chase|follow|intercept|pursue)s?(?: after)? (?P<rest>.+)", "toward {rest}"),
        (rf"(?P<rest>(?:{TOWARD}|away from) .+?)(?: by)? (?P<far>{LENGTH})", "{far} {rest}"),
        (r"(?:all the way|as far as (?:possible|i can)) (?P<rest>.+)", "{rest}"),
        (r"as (?:close|near) as (?:possible|i can) to (?P<rest>.+)", "next to {rest}"),
        (r"circle around (?P<rest>.+)", "around {rest}"),
        (r"after (?P<rest>.+)", "toward {rest}"),
        (r"advance|close in|engage|chase", f"toward {OPPONENT}"),
        (rf"advance(?: by)? (?P<far>{LENGTH})", f"{{far}} toward {OPPONENT}"),
        (rf"{_UP}(?: up)?{_HOW_FAR}(?: up)?", "{far} up"),
        (rf"{_DOWN}(?: down)?{_HOW_FAR}(?: down)?", "{far} down"),
        (rf"(?P<far>{LENGTH}) higher", "{far} up"),
        (rf"(?P<far>{LENGTH}) lower", "{far} down"),
        (r"touch down|come down|(?:down )?to the floor|down to the ground", "land"),
        (r"overhead|the (?:sky|air)", "up"),
        (r"underneath", "down"),
        (rf"the (?P<rest>{DIRECTION})", "{rest}"),
        (r"half ?way (?:to|towards?) (?P<rest>.+)", f"between {MOVER} and {{rest}}"),
        (
            r"(?:alongside|(?:up )?against|base to base with|touch|right (?:next to|beside|by))"
            r" (?P<rest>.+)",
            "next to {rest}",
        ),
        (r"(?:please|i want to|i'd like to|i'll|i will|let's|just|right) (?P<rest>.+)", "{rest}"),
        (r"(?P<rest>.+?),? please", "{rest}"),
        (rf"{_GOES}(?:e?s)? (?P<rest>(?:{_ONWARD} |{LENGTH}).+)", "{rest}"),
        (rf"(?:{_UP}|{_DOWN}) (?P<rest>(?:{_ONWARD}|the) .+)", "{rest}"),
    )
]
_GOING_TO = re.compile(
    rf"(?:climbs?(?! {LENGTH})(?: up)?|(?:approach|engage|enter|reach|rush)(?:e?s)?"
    r"|close (?:in )?(?:on|with)) (?P<rest>.+)"
)
_SMALL_WORD = re.compile(rf"(?:on top of|inside(?: of)?|in|by|atop|(?:down )?{TO}) (.+)")
_SIDE = re.compile(
    rf"(?:{LENGTH} )?(?:(behind|beyond|past|(?:the )?(?:far|other) side of)"
    r"|in front of|before|(?:the )?near side of) (.+)"
)
_POSITIONS: dict[Literal["between", "around", "under", "out of"], re.Pattern[str]] = {
    "between": re.compile(r"(?:half ?way |midway |in )?between (.+)"),
    "around": re.compile(r"(?:(?:all |in a (?:ring|circle) )?around|surrounds?|encircles?) (.+)"),
    "under": re.compile(r"(?:under|underneath|beneath) (.+)"),
    "out of": re.compile(r"(?:(?:get |step )?out(?:side)? of|outside|leaves?|exits?) (.+)"),
}
_IN_RANGE = re.compile(r"(?:(?:with)?in(?:to)? |to )?(.+?)(?: range)? (?:of|with) (.+)")
_ATTACKS = ("attack", "hit")


def read(rules: Majesty, part: str) -> Reworded | Position | None:
    """What one waypoint's words come to, if they are a phrase."""
    plain = without_filler(part)
    for text in dict.fromkeys((part, plain)):  # `run away` is more than `away`
        typed = fold(text).rstrip(CLOSING)
        text = text.rstrip(CLOSING)
        for reader in (_action, _position, _in_range, _reworded):
            if found := reader(rules, text, typed):
                return found
    if match := _SMALL_WORD.fullmatch(fold(plain)):
        return _naming(as_typed(plain, match[1]))
    return None


def _naming(text: str, action: str | None = None) -> Reworded:
    """No verb follows `the`, so `to the sky` is no more a name than `the sky` is."""
    return Reworded(text, action, names=not fold(text).startswith("the "))


def _action(rules: Majesty, part: str, typed: str) -> Reworded | None:
    verbs = dict.fromkeys(_ATTACKS, rules.usual_strike) | {fold(a): a for a in rules.actions}
    for verb in sorted((verb for verb in verbs if verb in typed), key=len, reverse=True):
        if (action := verbs[verb]) is None:
            continue
        does = rf"{re.escape(verb)}s?"
        alone = rf"{does}(?: (?:it|him|her|them))?"
        if re.fullmatch(alone, typed):
            return Reworded("", action)
        if match := re.fullmatch(rf"{does} (.+)", typed):
            return _naming(as_typed(part, match[1]), action)
        if match := re.fullmatch(rf"(.+?),? (?:and|to|&) {alone}", typed):
            words = part.split()[: len(match[1].split())]
            return Reworded(" ".join(words).rstrip(","), action)
    return None


def _position(_rules: Majesty, part: str, typed: str) -> Position | None:
    if match := _SIDE.fullmatch(typed):
        far = number(match[1]) if match[1] else None
        return Position("behind" if match[2] else "in front of", as_typed(part, match[3]), far)
    for how, form in _POSITIONS.items():
        if match := form.fullmatch(typed):
            return Position(how, as_typed(part, match[1]))
    return None


def _in_range(rules: Majesty, part: str, typed: str) -> Reworded | None:
    match = _IN_RANGE.fullmatch(typed)
    reach = next((each for each in rules.ranges if match and fold(each) == match[1]), None)
    if not match or not reach:
        return None
    name = as_typed(part, match[2])
    return _naming(name if reach == MELEE else f"within {rules.ranges[reach]:g} of {name}")


def _reworded(_rules: Majesty, part: str, typed: str) -> Reworded | None:
    for form, meaning in _REWORDINGS:
        if match := form.fullmatch(typed):
            found = match.groupdict("")
            rest = as_typed(part, found.get("rest", ""))
            return Reworded(meaning.format(far=found.get("far", ""), rest=rest).strip())
    match = _GOING_TO.fullmatch(typed)
    return _naming(as_typed(part, match["rest"])) if match else None
