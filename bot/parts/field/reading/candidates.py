"""The routes across the field that a half-typed waypoint could become."""

import re
from collections.abc import Callable, Iterator, Sequence

from bot.encounter.state import ids, opposed, threatens
from bot.language.amounts import INCH, NUMBER
from bot.language.phrases import Intention, intentions
from bot.language.refusal import Refusal
from bot.language.text import fold
from bot.parts.field.areas import roofs
from bot.parts.field.legs import DIRECTIONS, Relative
from bot.parts.field.reading import grammar
from bot.parts.field.reading.route import vocabulary
from bot.parts.field.state import FieldCharacter, FieldThing, FieldView
from bot.play.areas import areas_around
from bot.play.asking.completion import after_leads, completions, likeliest_first, with_names
from bot.play.names import referents
from bot.rules.inches import Point
from bot.rules.ruleset import PERCEPTION, FieldRules

_STARTS_WITH_LENGTH = re.compile(rf"{NUMBER}{INCH}?(?= |$|[a-z])")
_ENDS_IN_LENGTH = re.compile(rf"(.*{NUMBER}{INCH}?) ?([a-z]*)")
_BETWEEN = re.compile(r"(between .+ and)(?: (.*))?", re.IGNORECASE)
_AFTER_LENGTH = ("toward", "away from", "above", "below", "of")
_OPENERS = ("next to", "toward", "away from")
_BEFORE_A_NAME = (
    *("behind", "in front of", "around", "chase", "follow", "intercept", "flank", "kite"),
    *("max range from", "out of range of", "over", "above", "level with"),
)
_GUARDS = ("guard", "protect")
_GUARD_FROM = re.compile(r"((?:guard|protect) .+) fr?o?m?(?: (.*))?", re.IGNORECASE)
_KEEP = re.compile(rf"kee(?:p(?: (?P<far>{NUMBER}{INCH}?)(?: fr?o?m?(?: (?P<name>.*))?)?)?)?")
_BUT = re.compile(r"(.+?),? but(?: (.*))?", re.IGNORECASE)
_STAY_WITHIN = re.compile(rf"stay within (?P<far>{NUMBER}{INCH}?)(?: of?(?: (?P<name>.*))?)?")
_WHOLE_PHRASES = ("nearest foe", "nearest ally", "flee", "retreat", "back off", "climb 3", "dive 3")
_ROOFS = ("roof", "the roof", "on the roof", "on top of")
_PHRASE_BEGUN = 3  # letters; fewer are more likely the start of a name


def candidates(
    view: FieldView, cast: Sequence[FieldCharacter], part: str, reach: Callable[[Point], float]
) -> Iterator[str | FieldThing]:
    """The likeliest first. `reach` is how far a full move goes in a direction."""
    mover, moving = cast[0], set(ids(cast))
    things = likeliest_first(view, mover, part)
    whole_leg = part and not (things and len(part) < _PHRASE_BEGUN) and _names_nothing(part)
    if whole_leg or (part and things and _is_whole_phrase(view, part)):
        yield part  # what it means if it is sent as it stands
    yield from (thing for thing in things if thing.id not in moving)
    if mover.at[2] and "land".startswith(fold(part)):
        yield "land"
    if part:
        yield from _completed(view, mover, part)
        return
    yield from (f"away from {t.name}" for t in things[:1] if threatens(view.rules, t, mover))
    lengths = ((reach(way), word) for word, way in list(DIRECTIONS.items())[:6])
    yield from (f"{far:g} {word}" for far, word in lengths if far)


def _completed(view: FieldView, mover: FieldCharacter, part: str) -> Iterator[str]:
    """The forms of the language that a half-typed part is the start of."""
    typed = fold(part)
    if length := _ENDS_IN_LENGTH.fullmatch(typed):
        if intention := None if length[2] else _intention(view, part):
            yield part
            if intention.length and not intention.name and intention.how != "keep":
                return  # `climb 3` needs no direction
        ways = [way for way in DIRECTIONS if way.startswith(length[2])]
        yield from (f"{length[1]} {way}" for way in (ways if length[2] else ways[:6]))
    head, _, tail = part.rpartition(" ")
    joining = len(tail) > 1 and "then".startswith(tail.lower())
    if joining and (view.names.whole(head) or _names_nothing(head)):
        yield from with_names(view, mover, f"{head} then", "")
    if "within".startswith(typed):
        yield from _within_ranges(view.rules, likeliest_first(view, mover, ""))
    measured = _STARTS_WITH_LENGTH.match(typed)
    leads = ("of",) if typed.startswith("within ") else _AFTER_LENGTH if measured else _OPENERS
    for lead, rest in completions(part, leads):
        if leads is not _OPENERS or lead.strip() in _OPENERS:
            yield from with_names(view, mover, lead, rest, 25 if rest else 6)
    if not measured:
        yield from (f"3 {way}" for way in DIRECTIONS if way.startswith(typed))
    if len(typed) >= _PHRASE_BEGUN:
        yield from _roofs(view, mover, typed)
        yield from _phrases(view, mover, part)
    yield part


def _roofs(view: FieldView, mover: FieldCharacter, typed: str) -> Iterator[str]:
    for lead in _ROOFS:
        # `the` and `on the` alone begin too many other moves.
        begun = lead.startswith(typed) and not "the".startswith(typed.removeprefix("on "))
        if begun or typed.startswith(f"{lead} "):
            known = {area.id for area, _ in roofs.buildings(view, view.visible.areas.values())}
            named = likeliest_first(view, mover, typed[len(lead) + 1 :].removeprefix("of "))
            yield from (f"on top of {thing.name}" for thing in named if thing.id in known)


def _phrases(view: FieldView, mover: FieldCharacter, part: str) -> Iterator[str]:
    """The everyday phrases that a half-typed part is the start of."""
    typed = fold(part)
    yield from (phrase for phrase in _WHOLE_PHRASES if phrase.startswith(typed))
    strikes = (
        fold(action) for action, listing in view.rules.listed_actions.items() if listing.strike
    )
    for lead, rest in after_leads(part, (*strikes, *_BEFORE_A_NAME)):
        yield from with_names(view, mover, lead, rest, 25 if rest else 6)
    yield from _guards(view, mover, part)
    if keep := _KEEP.fullmatch(typed):
        lead = f"keep {keep['far'] or _usual_length(view.rules)} from"
        yield from with_names(view, mover, lead, keep["name"] or "")
    if pair := _BETWEEN.fullmatch(part):
        yield from with_names(view, mover, pair[1], pair[2] or "")


def _guards(view: FieldView, mover: FieldCharacter, part: str) -> Iterator[str]:
    if guard := _GUARD_FROM.fullmatch(part):
        yield from with_names(view, mover, f"{guard[1]} from", guard[2] or "")
    for lead, rest in after_leads(part, _GUARDS):
        yield from (f"{lead} {t.name}" for t in _friends(view, mover, rest))


def with_stays(
    view: FieldView, mover: FieldCharacter, part: str, own: Sequence[str]
) -> Iterator[str]:
    """What a part that goes on with `but` could become. `own` are the game's places to stay."""
    if not (but := _BUT.fullmatch(part)) or view.names.matching(part):
        return
    move, typed = but[1], fold(but[2] or "")
    if near := _STAY_WITHIN.fullmatch(typed):
        friends = _friends(view, mover, near["name"] or "")
        yield from (f"{move} but stay within {near['far']} of {t.name}" for t in friends)
    stays = [
        *own,
        *(f"in {area.name}" for area in areas_around(view, mover)),
        *(f"within {_usual_length(view.rules)} of {t.name}" for t in _friends(view, mover, "")),
    ]
    yield from (f"{move} but stay {s}" for s in stays if fold(f"stay {s}").startswith(typed))
    yield part


def _friends(view: FieldView, mover: FieldCharacter, typed: str) -> list[FieldThing]:
    """The first few that a half-typed name could be: friends, places, and then the rest."""

    def rank(thing: FieldThing) -> int:
        if not isinstance(thing, FieldCharacter):
            return 1
        # Its own pack is most often moving too.
        return 2 if opposed(thing, mover) or (thing.pack and thing.pack == mover.pack) else 0

    return sorted(likeliest_first(view, mover, typed), key=rank)[:6]


def _usual_length(rules: FieldRules) -> str:
    """The longest range of a weapon."""
    return f"{max(far for key, far in rules.named_ranges.items() if key != PERCEPTION):g}"


def _intention(view: FieldView, part: str) -> Intention | None:
    found = intentions(vocabulary(view.rules), part)
    return next((each for each in found if each.how != "obstacle"), None)


def _is_whole_phrase(view: FieldView, part: str) -> bool:
    intention = _intention(view, part)
    says_all = bool(intention and (intention.how in {"say", "chase"} or not intention.name))
    return (says_all or referents.is_role(part)) and not view.names.whole(part)


def _names_nothing(part: str) -> bool:
    """Whether a part is a whole leg already, with no name in it that could be completed."""
    try:
        return not isinstance(grammar.read_leg(part), Relative)
    except Refusal:
        return False


def _within_ranges(rules: FieldRules, things: list[FieldThing]) -> Iterator[str]:
    for thing in things[:6]:
        for reach in sorted(rules.named_ranges.values())[1:3]:
            yield f"within {reach:g} of {thing.name}"
