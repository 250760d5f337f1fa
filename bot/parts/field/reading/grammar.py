"""The move language: text into legs whose names are not yet looked up."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from bot.language.amounts import INCH, METRIC, NUMBER, number
from bot.language.refusal import Refusal
from bot.language.routes import (
    AWAY,
    CLOSING,
    DIRECTION,
    STAND_IN,
    TO,
    TOWARD,
    as_typed,
    waypoints,
    whole_names,
    without_filler,
)
from bot.language.text import code, echo, fold
from bot.parts.field.legs import DIRECTIONS, At, InchLeg, Land, Relative, Straight
from bot.rules.inches import ORIGIN
from bot.rules.ruleset import FieldRules

_SHORT = {name[0] + name[5:6]: name for name in DIRECTIONS} | {
    "above": "up",
    "over": "up",
    "below": "down",
    "under": "down",
    "beneath": "down",
}
LENGTH = rf"({NUMBER}){INCH}?"
_BETWEEN = r"(?: ?[,;&+] ?(?:and )?|\. | and | ?)"
_LENGTH_FIRST = re.compile(rf"{LENGTH}[ -]?{DIRECTION}")
_DIRECTION_FIRST = re.compile(rf"{DIRECTION}(?: by)? ?{LENGTH}")
_GAP = re.compile(_BETWEEN)
_BARE_DIRECTION = re.compile(DIRECTION)
_COORDINATE = re.compile(rf" ?([+-]?) ?(?=[0-9.])({NUMBER})\.?{INCH}? ?")
_TO = re.compile(rf"(?:{TO}|close to) (.+)")
_NO_LENGTH = re.compile(rf"{DIRECTION} of|below")
_NEXT_TO = re.compile(r"(?:next to|beside|touching|adjacent to) (.+)")
_WITHIN = re.compile(rf"within {LENGTH} (?:of |from )?(?!of$)(.+)")
_TOWARD = re.compile(rf"(?:{LENGTH} ?(?:{TOWARD}|to)|{TOWARD}) (.+)")
_AWAY = re.compile(rf"(?:{LENGTH} ?)?{AWAY} (?!from$)(.+)")
_EXPONENT = re.compile(r"(?<![a-z0-9.])([0-9.]+)e\+?([0-9]+)(?= |$)")
_IN_STEPS = re.compile(
    rf"(?P<far>{NUMBER}) ?(?:ap|steps?|squares?) (?P<way>(?:{DIRECTION}|{TOWARD}|away).*)"
)
_EXAMPLES = f"Try {code('3 north')}, {code('2 up')} or a name."


def parse(text: str, is_name: Callable[[str], bool]) -> tuple[InchLeg, ...]:
    """The legs of a route. Somebody's whole name is that name, whatever words it holds."""
    return tuple(parse_part(part, is_name) for part in waypoints(text, is_name))


def parse_part(part: str, is_name: Callable[[str], bool]) -> InchLeg:
    """The same for one waypoint."""
    return _with_whole_name(part, is_name) or read_leg(part)


def how_far(lead: str, name: str) -> Refusal:
    """The refusal for `below Echthra`."""
    forms = f"{code(f'2 {lead} {name}')} or {code(f'next to {name}')}"
    return Refusal(f"How far {lead} {name}? Try {forms}.")


def _with_whole_name(part: str, is_name: Callable[[str], bool]) -> Relative | None:
    if is_name(part):
        return Relative("to", part)
    found = list(whole_names(part, is_name))
    for lead, name in found:
        with suppress(Refusal):
            leg = read_leg(f"{lead} {STAND_IN}".strip())
            if isinstance(leg, Relative) and fold(leg.name).removeprefix("the ") == STAND_IN:
                return replace(leg, name=name)
    for lead, name in found:
        if _NO_LENGTH.fullmatch(fold(lead)):
            raise how_far(lead, name)
        if re.fullmatch(LENGTH, fold(lead)) and read_leg(part) == Relative("to", part):
            raise Refusal(
                f"{echo(part)} could be {code(f'{lead} toward {name}')} or "
                f"{code(f'{lead} away from {name}')}. Type the one you mean."
            )
    return None


def read_leg(part: str) -> InchLeg:
    """One leg. Text that is no form of the language is taken for a name."""
    part = without_filler(part)
    typed = fold(part)
    if to := _TO.fullmatch(typed):
        part, typed = as_typed(part, to[1]), to[1]
        if _BARE_DIRECTION.fullmatch(f"to {typed.rstrip(CLOSING)}"):
            typed = f"to {typed}"
    bare = typed.rstrip(CLOSING)
    if bare in {"land", "ground", "the ground"}:
        return Land()
    if direction := _BARE_DIRECTION.fullmatch(bare):
        name = _direction(direction[1])
        return Straight(DIRECTIONS[name], name, open=True)
    return _point(bare) or _relative(part, typed) or _lines(part, typed) or _name(part, bare)


def _direction(word: str) -> str:
    word = re.sub("[ .-]", "", word)
    return _SHORT.get(word, word)


def _point(typed: str) -> At | None:
    bracketed = typed[:1] in {"(", "["}
    if not bracketed and not re.search("[,;]", typed):
        return None
    inside = typed[bracketed:].removesuffix(")").removesuffix("]").strip()
    # Those who write `7,5` for 7.5 put semicolons between the numbers.
    between = ";" if ";" in inside else "," if re.search("[,/]", inside) else " "
    cells = [_COORDINATE.fullmatch(cell) for cell in inside.split(between)]
    if not all(cells) or len(cells) not in {2, 3}:
        closed = bracketed and typed.endswith((")", "]"))
        if closed and re.search(r"[0-9,]", typed) and "](" not in typed:
            raise Refusal(
                f"{echo(typed)} isn't a point. Write {code('(12, 5)')} or {code('(12, 5, 3)')}."
            )
        return None
    if re.fullmatch(r"[0-9]+,[0-9]+", typed):
        as_point, as_length = f"({typed.replace(',', ', ')})", f"{typed.replace(',', '.')} north"
        raise Refusal(
            f"{echo(typed)} could be the point {code(as_point)} or a length, as in "
            f"{code(as_length)}. Type the one you mean."
        )
    if between == "," and ", " in inside and re.search("[0-9],[0-9]", inside):
        as_three = ", ".join(cell.strip() for cell in inside.split(","))
        as_two = re.sub("(?<=[0-9]),(?=[0-9])", ".", inside)
        if not re.search(r"\.[0-9]*\.", as_two):
            raise Refusal(
                f"{echo(typed)} could be {code(f'({as_two})')} or {code(f'({as_three})')}. "
                "Type the one you mean."
            )
    x, y, *z = (-number(cell[2]) if cell[1] == "-" else number(cell[2]) for cell in cells if cell)
    return At(x, y, z[0] if z else None)


def _relative(part: str, typed: str) -> Relative | None:
    if match := _NEXT_TO.fullmatch(typed):
        return Relative("next to", as_typed(part, match[1]))
    if match := _WITHIN.fullmatch(typed):
        return Relative("within", as_typed(part, match[2]), number(match[1]))
    if _LENGTH_FIRST.match(typed):  # `3 to the north` is a line, not a walk toward something
        return None
    if match := _TOWARD.fullmatch(typed):
        return Relative("toward", as_typed(part, match[2]), number(match[1]) if match[1] else None)
    if match := _AWAY.fullmatch(typed):
        inches = number(match[1]) if match[1] else None
        return Relative("away from", as_typed(part, match[2]), inches)
    return None


def _lines(part: str, typed: str) -> Straight | Relative | None:
    by, words, at, last = ORIGIN, [], 0, ""
    while match := _LENGTH_FIRST.match(typed, at) or _DIRECTION_FIRST.match(typed, at):
        figure, last = match.groups() if match.re is _LENGTH_FIRST else match.groups()[::-1]
        inches, name = number(figure), _direction(last)
        east, north, up = DIRECTIONS[name]
        by = (by[0] + east * inches, by[1] + north * inches, by[2] + up * inches)
        words.append((inches, name))
        gap = _GAP.match(typed, match.end())
        at = gap.end() if gap else match.end()
    if not words:
        return None
    if exponent := _EXPONENT.search(typed.rstrip(CLOSING)):
        raise Refusal(
            f"{echo(exponent[0])} could be a power of ten, or {exponent[1]} east and "
            f"{exponent[2]} more. Write the number out, with a space before each direction."
        )
    said = words[0][1] if len(words) == 1 else ", ".join(f"{n:g} {name}" for n, name in words)
    line, rest = Straight(by, said if len(words) == 1 else f"({said})"), typed[at:]
    if not rest.strip(CLOSING):
        return line
    if of := re.fullmatch(r"(?:of|from) (.+)", rest):
        return Relative("offset", as_typed(part, of[1]), by=line)
    if last in {"above", "over", "below", "under", "beneath"}:
        return Relative("offset", as_typed(part, rest), by=line)
    raise Refusal(
        f"I read {echo(typed[:at])} but not {echo(rest)}. Each length needs a direction, and "
        f"{code('then')} joins two moves. Try {code('3 north 2 up')} or "
        f"{code('3 north then 2 up')}."
    )


def _name(part: str, typed: str) -> Relative:
    if not typed.isalpha() and (length := re.fullmatch(LENGTH, typed)):  # Eleven is a name
        number(length[1])
        ways = ", ".join(code(f"{length[1]} {way}") for way in ("north", "up"))
        raise Refusal(f"{echo(part)} which way? Try {ways} or a name.")
    if re.fullmatch(rf"{NUMBER} ?(?:{METRIC})(?: .*)?", typed):
        raise Refusal(
            f"This game measures in inches, which have no real size, so I can't use {echo(part)}. "
            f"{_EXAMPLES}"
        )
    if re.match(rf"{LENGTH} ?(?:left|right|forwards?|ahead|back(?:wards?)?)$", typed):
        raise Refusal(
            f"Nobody has a facing here, so give a compass point for {echo(part)}. {_EXAMPLES}"
        )
    if steps := _IN_STEPS.fullmatch(typed):
        far, way = f"{number(steps['far']):g}", as_typed(part, steps["way"])
        raise Refusal(
            f"I can't measure {echo(part)}. Give the length in inches, as in "
            f"{code(f'{far} {way}')}, or {code(way)} with {code(f'ap:{far}')}."
        )
    if re.match(rf"- ?{NUMBER}", typed):
        raise Refusal(f"A length can't be negative; go the other way. {_EXAMPLES}")
    if re.fullmatch(rf"(?:{LENGTH} ?)?(?:{TOWARD}|{AWAY}|next to)", typed):
        raise Refusal(f"{echo(part)} needs a name after it, as in {code('4 toward Imp')}.")
    if re.fullmatch(rf"within(?: {LENGTH}(?: of)?| .+ of .+)?", typed):
        raise Refusal(f"{echo(part)} needs inches and a name, as in {code('within 12 of Imp')}.")
    return Relative("to", part)


def reads_as_move(_rules: FieldRules, text: str) -> bool:
    """Whether a name could be mistaken for a route."""
    try:
        leg = read_leg(text)
    except Refusal:
        return True
    return not (isinstance(leg, Relative) and leg.how == "to")
