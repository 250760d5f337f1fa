"""The everyday phrases for a move, in every game: text into what its writer intends.

To add a phrase, add a row to `_table`. If other words already say the same, reword it with
`says`; otherwise give it a `How`, which each space then follows or refuses.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from bot.language.routes import AWAY, CLOSING, DIRECTION, TO, TOWARD, as_typed, without_filler
from bot.language.text import fold

How = Literal[
    "say",  # the name is a move in plainer words
    "to",  # the same, but the start of a name comes before another phrase
    "at",  # the name is only a name, and the phrase is none unless something has it
    "act",
    "chase",
    "flee",
    "halfway",
    "between",
    "behind",
    "in front of",
    "around",
    "under",
    "out of",
    "in range",  # with no length, that of the mover's weapon
    "flank",
    "guard",  # the name may go on with `from` and another
    "keep",  # with no length, the range of the mover's weapon
    "kite",
    "out of range",  # with no length, that of the other's weapon
    "over",
    "level with",
    "but stay",  # the name is the move, and the limit is where to stay
    "up",
    "down",
    "land",
    "obstacle",
    "cover",
    "hide",
    "leave cover",
    "stay",
    "aimless",  # it says how, and not where
]

# Stands for the nearest opponent. No name can hold it, so a place called Foe doesn't change `flee`.
OPPONENT = "\x01"


class Intention(NamedTuple):
    """What a phrase asks for. Its name is not yet looked up, and its length is as typed."""

    how: How
    name: str = ""
    length: str = ""
    action: str = ""
    limit: str = ""


class Vocabulary(NamedTuple):
    """The words of one table's game that phrases hold, each as a pattern."""

    length: str
    ranges: str
    actions: tuple[str, ...] = ()


class _Row(NamedTuple):
    form: str
    how: How = "say"
    says: str = "{name}"


_FLEE = (
    r"(?:flees?|retreats?|withdraws?|escapes?|disengages?|backs?(?: off| away| up)?"
    r"|(?:run|gets?|move|fly) away|away(?! from)|(?:falls?|pull|step) back|runs?(?: for it)?"
    r"|keeps? (?:running|fleeing))"
)
_CHASE = (
    r"(?:(?:chase|follow|intercept|pursue)s?(?: after)?|catch(?:es)?(?: up(?: with| to)?)?"
    r"|(?:gets? )?closer(?: to)?)"
)
_APPROACH = r"(?:(?:approach|engage|rush|charge|advance)(?:e?s)?|close (?:in on|in|on|with))"
_UP, _DOWN = r"(?:climb|ascend|rise|soar)s?", r"(?:dive|descend|drop|sink|swoop)s?"
_GO = (
    r"(?:sprint|dash|hurry|sneak|creep|crawl|duck|dive|hide|get|enter|join|return|climb|jump"
    r"|leap|stand|drive|come)(?:e?s)?"
)
_CROSS = (
    r"(?:jump|leap|hop|vault|climb|scale|cross|clear|swim|wade|squeeze|slip|duck|slide|break"
    r"|get|take|use|open)(?:e?s)?"
)
_PAST = r"(?:over|across|past|through|up|down|under|next to|beside)"
_SMALL_WORD = (
    r"(?:in front of|on top of|out to|out of sight behind|adjacent to|next to|inside|within|into"
    r"|onto|in|on|at|to|by|behind|beside|near|under(?:neath)?|beneath|below|above|atop|among(?:st)?"
    r"|around|round|up|down|back|over|across|through|with|after|for)"
)
_ONWARD = rf"(?:{TO}|{TOWARD}|{_SMALL_WORD}|between|next|away)"
_EVERYONE = r"(?:everyone|everybody|them all)"
_STAY = r"(?:stay|keep|remain|hold)(?:s|ing)?"
_THEIR = r"(?:her|his|its|their)"
_LEAD = re.compile(rf"(?:{_SMALL_WORD}|{_CHASE}|{_APPROACH}|{_GO}|{_FLEE}) ", re.IGNORECASE)
ATTACKS = ("attack", "hit")


def either(words: Iterable[str]) -> str:
    """A pattern for any one of some words, the longest first."""
    return "|".join(map(re.escape, sorted(map(fold, words), key=len, reverse=True))) or "(?!)"


@lru_cache(maxsize=64)
def _table(words: Vocabulary) -> list[tuple[re.Pattern[str], _Row]]:
    """The phrases, in the order in which they are tried."""
    name, length = "(?P<name>.+)", f"(?P<length>{words.length})"
    how_far, reach = f"(?:(?: by)? {length})?", f"(?P<length>{words.ranges})"
    does = f"(?P<action>{either((*words.actions, *ATTACKS))})s?"
    goes = f"(?!(?:{_UP}|{_DOWN}) (?:{words.length})){_GO}"  # `climb 3 north` is not `3 north`
    rows = [
        _Row(r"(?P<name>.+?),? please"),
        _Row(rf"{does}(?: (?:it|him|her|them))?", "act"),
        _Row(rf"{does}(?: {name})? from behind", "behind"),
        _Row(rf"{does} {name}", "to"),
        _Row(rf"(?P<name>.+?),? (?:and|to|&) {does}(?: (?:it|him|her|them))?"),
        _Row(
            rf"(?:{name}(?<!,)(?:,? (?:but|and|while)|,| (?=staying)) ?|(?:but|and) )?{_STAY} "
            r"(?P<limit>(?:with)?in(?:side)? (?!front of|between|place$).+)",
            "but stay",
        ),
        _Row(
            rf"{name}(?<!,),? (?:without leaving|(?:but|and) (?:don't|do not) leave) (?P<limit>.+)",
            "but stay",
        ),
        _Row(r"(?:leaves?|breaks?|(?:gets? )?out of) cover", "leave cover"),
        _Row(
            rf"(?:(?:take|get|find|duck|dive)s? )?(?:(?:in|into|to|for|behind) )?cover(?: {name})?",
            "cover",
        ),
        _Row(r"(?:hides?|ducks?|dives?|crouch(?:es)?)(?: down)? (?P<name>behind .+)", "hide"),
        _Row(rf"(?P<name>(?:{TOWARD}|away from) .+?)(?: by)? {length}", says="{length} {name}"),
        _Row(rf"{_FLEE}{how_far}(?: from (?:{_EVERYONE}|{name}))?", "flee"),
        _Row(rf"(?:{length} )?{AWAY} {_EVERYONE}", says=f"{{length}} away from {OPPONENT}"),
        _Row(r"(?:climb|jump|leap|vault)s?(?: (?:up|down|over|across|it))*", "obstacle"),
        _Row(rf"(?:{_CROSS} )?(?:{_PAST} )?{name}", "obstacle"),
        *_tactics(name, length, reach),
        _Row(
            rf"(?:{length} )?(?:behind|beyond|past|(?:the )?(?:far|other) side of) {name}", "behind"
        ),
        _Row(rf"(?:out of sight behind|through|across) {name}", "behind"),
        _Row(rf"(?:{length} )?(?:in front of|before|(?:the )?near side of) {name}", "in front of"),
        _Row(rf"(?:half ?way |midway |in )?between {name}", "between"),
        _Row(rf"(?:half|part) ?way (?:to|towards?) {name}", "halfway"),
        _Row(
            rf"(?:(?:all |circle |in a (?:ring|circle) )?a?round|surrounds?|encircles?) {name}",
            "around",
        ),
        _Row(rf"(?:under|underneath|beneath) {name}", "under"),
        _Row(rf"(?:(?:get |step )?out(?:side)? of|outside|leaves?|exits?) {name}", "out of"),
        _Row(rf"(?:the|{_FLEE}) (?P<name>{DIRECTION})"),
        _Row(rf"(?:flee|escape)s? (?!(?:{_ONWARD}|from)\b){name}", "flee"),
        _Row(rf"(?:{_CHASE}|{_APPROACH})", "chase"),
        _Row(rf"(?:{_CHASE}|after) {name}", "chase"),
        _Row(rf"advance(?: by)? {length}", says=f"{{length}} toward {OPPONENT}"),
        _Row(rf"{_APPROACH} {name}", "to"),
        _Row(rf"(?:(?:with)?in(?:to)? |to )?{reach}(?: range)? (?:of|with) {name}", "in range"),
        _Row(rf"(?:all the way|as far as (?:possible|i can)) {name}"),
        _Row(rf"as (?:close|near) as (?:possible|i can) to {name}", says="next to {name}"),
        _Row(
            r"(?:alongside|(?:up )?against|base to base with|touch|right (?:next to|beside|by))"
            rf" {name}",
            says="next to {name}",
        ),
        _Row(rf"{_UP}(?: up)?{how_far}(?: up)?|overhead|the (?:sky|air)", "up"),
        _Row(rf"{_DOWN}(?: down)?{how_far}(?: down)?|underneath", "down"),
        _Row(rf"{length} higher", "up"),
        _Row(rf"{length} lower", "down"),
        _Row(r"touch down|come down|(?:down )?to the floor|down to the ground", "land"),
        _Row(r"(?:stay|wait|hold|stand)s?(?: (?:here|put|still|position))?", "stay"),
        _Row(rf"(?P<name>(?:{_GO}|vaults?)(?: (?:up|down|over|across|it))*)", "aimless"),
        _Row(rf"(?:please|i want to|i'd like to|i'll|i will|let's|just|right) {name}"),
        _Row(rf"(?:{_GO}|{_UP}|{_DOWN}|{_FLEE}|lands?) (?P<name>{_ONWARD} .+)"),
        _Row(rf"(?:{goes}|{_FLEE}|lands?) (?P<name>(?:{words.length}).+)"),
        _Row(rf"(?:{_UP}|{_DOWN}) (?P<name>the .+)"),
        _Row(r"(?:up|down) (?P<name>(?:on|onto|in|into|behind|by) .+)"),
        _Row(rf"(?:{goes}|reach(?:es)?) {name}", "to"),
        _Row(rf"(?:on top of|inside(?: of)?|in|by|atop|(?:down |out )?{TO}) {name}", "to"),
        _Row(rf"(?:up|down|back|among(?:st)?|with|for) (?![0-9]){name}", "at"),
    ]
    return [(re.compile(row.form), row) for row in rows]


def _tactics(name: str, length: str, reach: str) -> list[_Row]:
    """The phrases that take up a position toward somebody. With no name, the nearest foe."""
    goes = rf"(?:(?:{_GO}|{_FLEE}|{_STAY}|hover|float|{_UP}|{_DOWN})(?: up| down| back)? )?"
    owner = rf"(?:{_THEIR}|(?P<name>.+)'s)"
    of = rf"(?: (?:of|from|with) {name})?"
    weapon = r"(?:(?:weapon|bow|striking) )?(?:range|reach)"
    return [
        _Row(rf"(?:out)?flanks?(?: {name})?", "flank"),
        _Row(rf"{goes}(?:on |to |around )?{owner} flank", "flank"),
        _Row(rf"(?:{_GO}|circles?|slips?|loops?)?(?: ?(?:a?round|up|in))? behind {name}", "behind"),
        _Row(rf"(?:guard|protect|defend|shield|screen|(?:body )?block for)s?(?: {name})?", "guard"),
        _Row(rf"{_STAY}(?: at)? {length}(?: away| back)?{of}", "keep"),
        _Row(rf"{_STAY} at {reach}(?: range)?{of}", "keep"),
        _Row(rf"{goes}(?:(?:at|to) )?(?:max(?:imum)?|full) {weapon}{of}", "keep"),
        _Row(rf"{_STAY} at {weapon}{of}", "keep"),
        _Row(
            rf"(?:kites?|keeps? (?:(?:my|our|a|{_THEIR}) )?distance)(?: (?:from )?{name})?", "kite"
        ),
        _Row(rf"{goes}(?:just )?(?:out(?:side)? of|beyond) {weapon}{of}", "out of range"),
        _Row(rf"{goes}(?:just )?(?:out(?:side)? of|beyond) {owner} {weapon}", "out of range"),
        _Row(rf"{goes}out of {reach}(?: range)?{of}", "out of range"),
        _Row(rf"{_STAY} (?:away from|clear of) {name}", "flee"),
        _Row(rf"{goes}(?:with)?in(?:to)? {weapon}{of}", "in range"),
        _Row(rf"{goes}(?:directly |right |straight )?(?:over|above) (?!{TO} ){name}", "over"),
        _Row(
            rf"{goes}(?:level with|(?:to )?(?:the )?same (?:height|level) as) {name}", "level with"
        ),
        _Row(rf"(?:match(?:es)? |{goes}(?:up |down )?to ){owner} (?:height|level)", "level with"),
        _Row(rf"(?:(?:{_STAY}|sticks?) (?:close to|near|with|by)|helps?) {name}", "to"),
        _Row(rf"{_STAY} (?P<name>(?:behind|next to|beside|in front of|between) .+)"),
        _Row(r"regroups?", says="nearest ally"),
    ]


def intentions(words: Vocabulary, part: str) -> Iterator[Intention]:
    """What one waypoint may intend, the likeliest first. A space takes the first that it knows."""
    # Both are tried, since `run away` is more than `away`.
    for text in dict.fromkeys(each.rstrip(CLOSING) for each in (part, without_filler(part))):
        folded = fold(text)
        for form, row in _table(words):
            if match := form.fullmatch(folded):
                found = match.groupdict("")
                name = _typed_name(text, match) if found.get("name") else ""
                length = found.get("length", "")
                said = row.says.format(name=name, length=length).strip()
                limit = as_typed(text, found["limit"]) if found.get("limit") else ""
                yield Intention(row.how, said, length, found.get("action", ""), limit)


def _typed_name(text: str, match: re.Match[str]) -> str:
    """Folding seldom moves a letter, so the name is most often at the same place in the text."""
    name = text[match.start("name") : match.end("name")]
    return name if fold(name) == match["name"] else as_typed(text, match["name"])


def without_leads(text: str) -> Iterator[str]:
    """`duck behind the crates`, then `behind the crates`, then `the crates`."""
    yield text
    while lead := _LEAD.match(text):
        yield (text := text[lead.end() :])
