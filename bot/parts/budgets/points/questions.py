"""The prices that /cost and /distance give."""

import re
from functools import partial

from bot.encounter.commands import AskCost, extended
from bot.encounter.wording import name
from bot.language.amounts import INCH, NUMBER, read_inches, show_inches
from bot.language.labels import LABEL_BREAK
from bot.language.refusal import Refusal
from bot.language.text import bold, bounded, code, fold
from bot.parts.budgets.points.commands import PointsCost
from bot.parts.budgets.points.effects import describe
from bot.parts.budgets.points.profiles import profile_of
from bot.parts.budgets.points.quote import PointsQuote
from bot.parts.budgets.points.state import PointsCharacter, PointsView
from bot.parts.budgets.points.words import labels, sums
from bot.parts.field.distance import Prices
from bot.parts.field.legs import Straight, to_thing
from bot.parts.field.reading import grammar
from bot.parts.field.reading.route import Reading
from bot.parts.field.state import FieldCharacter, FieldThing
from bot.parts.rates import read_rate, show_rate
from bot.play.asking.questions import plain_price
from bot.rules import inches, steps
from bot.rules.inches import Point


def cost(view: PointsView, question: AskCost) -> list[str]:
    """/cost: a length or a route of directions, at a rate."""
    rules, text, rate_text = view.rules, question.distance, extended(PointsCost, question).rate
    if re.fullmatch(rf"{NUMBER}{INCH}?", fold(bounded(text, "distance"))):
        length = read_inches(text)
    else:
        legs = grammar.parse(text, lambda _: False)
        lines = [leg for leg in legs if isinstance(leg, Straight) and not leg.open]
        if len(lines) < len(legs):
            raise Refusal(
                f"The calculator takes a length such as {code('7.5')} or {code('3 north 4 up')}, "
                f"or a band such as {code('far')}. For a name, use {code('/distance')}."
            )
        length = sum(inches.distance(inches.ORIGIN, line.by) for line in lines)
    rate = read_rate(rate_text) if rate_text else steps.Rate()
    pace = steps.pace(rules.movement.step, [rate])
    if pace.immobile:
        return [f"At {show_rate(rate)} a step goes nowhere: that is {bold('Immobile')}."]
    ap = pace.steps_for(length) if length else 0
    at_rate = f" at {show_rate(rate)} ({show_inches(pace.usual)} a step)" if show_rate(rate) else ""
    ranges = inches.ranges_reaching(rules, length)
    return [
        f"{show_inches(length)}{at_rate} costs {bold(f'{ap} AP')}.",
        f"That is within {ranges[0]} Range." if ranges else "That is out of every range.",
        *plain_price(view, partial(_causes, view)),
    ]


def _causes(view: PointsView, character: PointsCharacter) -> list[str]:
    profile = profile_of(view, character)
    return [*map(describe, profile.causes), *(["leeway"] if profile.leeway else [])]


class DistancePrices(Prices):
    """One mover's prices in AP."""

    def __init__(self, view: PointsView, mover: PointsCharacter) -> None:
        profile = profile_of(view, mover)
        self._view, self._mover, self._ap, self._held_by = view, mover, profile.ap, profile.held_by
        self.aside = f" (can't move: {self._held_by})" if self._held_by else ""
        self.too_far = f"Too far for {self._ap} AP"

    def _quote(self, reading: Reading) -> PointsQuote:
        return PointsQuote(self._view, [self._mover], reading.route, reading=reading)

    def row(self, thing: FieldThing) -> tuple[list[str], bool]:
        """`Melee for 4 AP`, `with Strike 5 AP`. A place that takes no step has no price."""
        if self._held_by:
            return [], True
        quote = PointsQuote(self._view, [self._mover], to_thing(thing))
        (move,) = quote.planned
        priced = move.price.steps or isinstance(thing, FieldCharacter)
        return quote.terms() if priced else [], move.affordable

    def trace(self, reading: Reading) -> tuple[tuple[Point, ...], FieldThing | None] | None:
        if not (self._ap or reading.stay) or self._held_by:
            return None
        (move,) = self._quote(reading).planned
        return move.path, move.target

    def answer(self, reading: Reading) -> list[str]:
        """The price with its sum; for one who is there already, only that of the action."""
        if self._held_by:
            return [f"{name(self._mover)} can't move: {self._held_by}."]
        quote = self._quote(reading)
        (move,) = quote.planned
        terms = [*quote.terms(reading.action), *labels.too_dear(move)]
        free = " (free until War begins)" if self._ap is None else ""
        if move.price.steps:
            return [f"Getting there: {LABEL_BREAK.join(terms)}{free}", *sums.working(move)]
        return [f"From here: {LABEL_BREAK.join(terms[1:])}{free}"] if terms[1:] else []
