"""Prices as you type."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress

from bot.encounter.commands import Move, extended
from bot.encounter.shortcuts import Suggestion
from bot.encounter.state import ids
from bot.games.majesty.commands import MajestyMove
from bot.games.majesty.state import MajestyCharacter, MajestyThing, MajestyView
from bot.language import labels
from bot.language.amounts import INCH, NUMBER, show_inches
from bot.language.phrases import Intention, intentions
from bot.language.refusal import Refusal
from bot.language.text import counted, fold
from bot.parts.budgets.points import plans, prices
from bot.parts.budgets.points.prices import MovementProfile, PricedAction, affords
from bot.parts.budgets.points.words.pack_labels import PackLabels
from bot.parts.field.distance import is_foe, quote, usual_strike
from bot.parts.field.paths import InchRoute
from bot.parts.field.placing import packs
from bot.parts.field.reading import legs
from bot.parts.field.reading.legs import DIRECTIONS, Relative
from bot.parts.field.reading.route import Reading, vocabulary
from bot.play.completion import LONGEST_SUGGESTION, among, completions, likeliest_first, split_typed
from bot.play.names import referents
from bot.rules import inches
from bot.rules.ruleset import Majesty

_STARTS_WITH_LENGTH = re.compile(rf"{NUMBER}{INCH}?(?= |$|[a-z])")
_ENDS_IN_LENGTH = re.compile(rf"(.*{NUMBER}{INCH}?) ?([a-z]*)")
_BETWEEN = re.compile(r"(between .+ and)(?: (.*))?", re.IGNORECASE)
_AFTER_LENGTH = ("toward", "away from", "above", "below", "of")
_OPENERS = ("next to", "toward", "away from")
_BEFORE_A_NAME = ("behind", "in front of", "around", "chase", "follow", "intercept")
_WHOLE_PHRASES = ("nearest foe", "nearest ally", "flee", "retreat", "back off", "climb 3", "dive 3")
_FLOAT_ERROR = 1e-6  # a sum of steps may fall this far below its true value
_PHRASE_BEGUN = 3  # letters; fewer are more likely the start of a name

labels.recognise(
    r"""[0-9.]+["”](?: of the way)?""",
    r"(?:Melee for |with .{1,32}? |(?<=in Melee · ).{1,32}? )?[0-9]+(?:–[0-9]+)? AP(?: each)?",
    r"(?:nearest|farthest|front|rear) (?:up to )?[0-9]+ AP(?:, stops short)?",
    r"(?:in )?Melee|already there|only [0-9]+ left|[0-9]+ of [0-9]+ arrive",
    r"includes (?:1 step|[0-9]+ steps)|[0-9]+ of its [0-9]+ paid by the move",
    r"each pays for its own spot|by hand; /sing gives it a Range",
)


def _named(view: MajestyView, mover: MajestyCharacter, typed: str) -> list[MajestyThing]:
    return likeliest_first(
        view,
        mover,
        typed,
        lambda thing: inches.distance(mover.at, thing.at),
    )


def _candidates(
    view: MajestyView, profile: MovementProfile, moving: set[int], part: str
) -> Iterator[tuple[str, InchRoute | None]]:
    """What the part being typed could become, likeliest first; with its route, if that is known."""
    things = _named(view, profile.mover, part)
    if part and not (things and len(part) < 3) and _names_nothing(part):
        yield part, None
    elif things and _is_whole_phrase(view, part):
        yield part, None  # what it means if it is sent as it stands
    for thing in things:
        if thing.id not in moving:
            yield thing.name, [(Relative("to", thing.name), [thing])]
    if profile.mover.at[2] and "land".startswith(fold(part)):
        yield "land", None
    texts = _completed(view, profile.mover, part) if part else _openers(view.rules, profile, things)
    yield from ((text, None) for text in texts)


def _openers(rules: Majesty, profile: MovementProfile, things: list[MajestyThing]) -> Iterator[str]:
    """With nothing typed: a retreat from the nearest foe, and a full move each way."""
    if things and is_foe(rules, profile.mover, things[0]):
        yield f"away from {things[0].name}"
    count = prices.most_steps(profile, None) or 3
    for direction, way in list(DIRECTIONS.items())[:6]:
        # Rounded down, so that the move costs no more than the AP that are left.
        hundredths = math.floor(prices.reach_toward(profile, way, count) * 100 + _FLOAT_ERROR)
        yield f"{hundredths / 100:g} {direction}"


def _completed(view: MajestyView, mover: MajestyCharacter, part: str) -> Iterator[str]:
    """The forms of the language that a half-typed part is the start of."""
    typed = fold(part)
    if length := _ENDS_IN_LENGTH.fullmatch(typed):
        if not length[2] and _intention(view, part):
            yield part  # `climb 3` needs no direction
        ways = [way for way in DIRECTIONS if way.startswith(length[2])]
        yield from (f"{length[1]} {way}" for way in (ways if length[2] else ways[:6]))
    head, _, tail = part.rpartition(" ")
    joining = len(tail) > 1 and "then".startswith(tail.lower())
    if joining and (view.names.whole(head) or _names_nothing(head)):
        yield from (f"{head} then {thing.name}" for thing in _named(view, mover, "")[:6])
    if "within".startswith(typed):
        yield from _within_ranges(view.rules, _named(view, mover, ""))
    measured = _STARTS_WITH_LENGTH.match(typed)
    leads = ("of",) if typed.startswith("within ") else _AFTER_LENGTH if measured else _OPENERS
    for lead, rest in completions(part, leads):
        if leads is not _OPENERS or lead.strip() in _OPENERS:
            yield from (lead + t.name for t in _named(view, mover, rest)[: 25 if rest else 6])
    if not measured:
        yield from (f"3 {way}" for way in DIRECTIONS if way.startswith(typed))
    if len(typed) >= _PHRASE_BEGUN:
        yield from _phrases(view, mover, part)
    yield part


def _phrases(view: MajestyView, mover: MajestyCharacter, part: str) -> Iterator[str]:
    """The everyday phrases that a half-typed part is the start of."""
    typed = fold(part)
    yield from (phrase for phrase in _WHOLE_PHRASES if phrase.startswith(typed))
    strikes = (fold(action) for action, listing in view.rules.actions.items() if listing.strike)
    for lead in (*strikes, *_BEFORE_A_NAME):
        if lead.startswith(typed) or typed.startswith(f"{lead} "):
            rest = typed[len(lead) + 1 :]
            yield from (f"{lead} {t.name}" for t in _named(view, mover, rest)[: 25 if rest else 6])
    if pair := _BETWEEN.fullmatch(part):
        yield from (f"{pair[1]} {t.name}" for t in _named(view, mover, pair[2] or "")[:6])


def _intention(view: MajestyView, part: str) -> Intention | None:
    found = intentions(vocabulary(view.rules), part)
    return next((each for each in found if each.how != "obstacle"), None)


def _is_whole_phrase(view: MajestyView, part: str) -> bool:
    intention = _intention(view, part)
    says_all = bool(intention and (intention.how in {"say", "chase"} or not intention.name))
    return (says_all or referents.is_role(part)) and not view.names.whole(part)


def _names_nothing(part: str) -> bool:
    """Whether a part is a whole leg already, with no name in it that could be completed."""
    try:
        return not isinstance(legs.read_leg(part), Relative)
    except Refusal:
        return False


def _within_ranges(rules: Majesty, things: list[MajestyThing]) -> Iterator[str]:
    for thing in things[:6]:
        for reach in sorted(rules.ranges.values())[1:3]:
            yield f"within {reach:g} of {thing.name}"


def suggest(view: MajestyView, cast: list[MajestyCharacter], typed: Move) -> Iterator[Suggestion]:
    """Routes that half-typed text could become, each at the price that the move would charge."""
    command = extended(MajestyMove, typed)
    rules = view.rules
    done, part = split_typed(command.to, lambda text: view.names.whole(text) is not None)
    profile, members = prices.profile_of(view, cast[0]), set(ids(cast))
    if command.with_:
        with suppress(Refusal):  # it may be half typed
            (profile,) = plans.profiles_for(view, cast, command)
    pack = PackLabels(view, cast, command) if len(cast) > 1 else None
    priced: dict[str | None, tuple[str | None, PricedAction | None]] = {}
    strike, seen = usual_strike(rules, profile), set()
    for text, known in _candidates(view, profile, members, part):
        value = done + text
        if len(value) > LONGEST_SUGGESTION:
            continue
        try:
            if known and not done:
                route, implied = known, None
            else:
                reading = Reading(view, cast, value)
                route, implied = reading.route, reading.action
            if implied not in priced:
                action = plans.listed_action(rules, plans.with_action(rules, command, implied))
                priced[implied] = (
                    action,
                    plans.priced_actions(rules, [profile], action, command.amount)[0],
                )
            action, its_price = priced[implied]
            if (key := (action, *_meaning(route))) in seen:
                continue
            seen.add(key)
            if pack:
                if not packs.leads_to_itself(members, route):
                    yield Suggestion(f"{value} · {pack.facts(route, action)}", value)
                continue
            plan = prices.plan(rules, profile, route, action=its_price, ap=command.ap)
        except Refusal:
            continue
        leg, shown = route[-1][0], plan.length
        if known and plan.target and not done and not plan.short:
            shown = inches.distance(profile.mover.at, plan.target.at)
        if action:
            price = f"with {action} {plan.price.cost} AP"
            price += "" if affords(profile, plan) else f" · only {profile.ap} left"
        else:
            price = quote(rules, profile, strike, leg, plan)
        length = show_inches(shown) + (
            " of the way" if plan.short and command.ap is not None else ""
        )
        yield Suggestion(f"{value} · {length} · {price}", value)


def _meaning(route: InchRoute) -> Iterator[object]:
    """Two spellings of one route are one suggestion."""
    for leg, things in route:
        if isinstance(leg, Relative):
            yield leg.how, leg.inches, leg.by, leg.ring, things[0].id, len(things)
        else:
            yield leg


def suggest_actions(rules: Majesty, typed: str) -> list[Suggestion]:
    """The listed actions with their prices."""
    found = []
    for text, _ in among(rules.actions, typed):
        action = rules.actions[text]
        included = f" · includes {counted(action.steps, 'step')}" if action.steps else ""
        found.append(Suggestion(f"{text} · {action.ap} AP{included}", text))
    return found


def suggest_lengths(_rules: Majesty, typed: str) -> list[Suggestion]:
    """A few lengths, as examples."""
    return [] if typed else among(("1", "2", "3", "5", "7"), typed)
