"""The prices in /distance."""

from bot.encounter.wording import name
from bot.language.labels import LABEL_BREAK
from bot.parts.budgets.points.profiles import profile_of
from bot.parts.budgets.points.quote import PointsQuote
from bot.parts.budgets.points.state import PointsCharacter, PointsView
from bot.parts.budgets.points.words import labels, sums
from bot.parts.field.distance import Prices
from bot.parts.field.paths import InchRoute
from bot.parts.field.reading.legs import Relative
from bot.parts.field.state import FieldCharacter, FieldThing
from bot.rules.inches import Point


class DistancePrices(Prices):
    """One mover's prices in AP."""

    def __init__(self, view: PointsView, mover: PointsCharacter) -> None:
        profile = profile_of(view, mover)
        self._view, self._mover, self._ap, self._held_by = view, mover, profile.ap, profile.held_by
        self.aside = f" (can't move: {self._held_by})" if self._held_by else ""
        self.too_far = f"Too far for {self._ap} AP"

    def _quote(self, route: InchRoute) -> PointsQuote:
        return PointsQuote(self._view, [self._mover], route)

    def row(self, thing: FieldThing) -> tuple[list[str], bool]:
        """`Melee for 4 AP`, `with Strike 5 AP`. A place that takes no step has no price."""
        if self._held_by:
            return [], True
        quote = self._quote([(Relative("to", thing.name), [thing])])
        (move,) = quote.planned
        priced = move.price.steps or isinstance(thing, FieldCharacter)
        return quote.terms() if priced else [], move.affordable

    def trace(self, route: InchRoute) -> tuple[tuple[Point, ...], FieldThing | None] | None:
        """As far as the AP go, for one who has some to move with."""
        if not self._ap or self._held_by:
            return None
        (move,) = self._quote(route).planned
        return move.path, move.target

    def answer(self, route: InchRoute, action: str | None) -> list[str]:
        """The price with its sum; for one who is there already, only that of the action."""
        if self._held_by:
            return [f"{name(self._mover)} can't move: {self._held_by}."]
        quote = self._quote(route)
        (move,) = quote.planned
        terms = [*quote.terms(action), *labels.too_dear(move)]
        free = " (free until War begins)" if self._ap is None else ""
        if move.price.steps:
            return [f"Getting there: {LABEL_BREAK.join(terms)}{free}", *sums.working(move)]
        return [f"From here: {LABEL_BREAK.join(terms[1:])}{free}"] if terms[1:] else []
