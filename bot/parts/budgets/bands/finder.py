"""The graph's ranges and routes, with what conditions and areas do to a character."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import TypeVar, cast

from bot.encounter.state import Place
from bot.encounter.view import EncounterView
from bot.parts.budgets.bands import effects
from bot.parts.budgets.bands.state import ActiveCondition, BandsArea, BandsCharacter, C, E, R
from bot.parts.graph.moving.trips import Walker
from bot.parts.graph.ranges import Ranges, Standpoint
from bot.parts.graph.state import GraphCharacter
from bot.rules.band_ruleset import Band

_Bearer = TypeVar("_Bearer", bound=BandsCharacter)


class RangeFinder(Walker[C, E, R]):
    """A walker for characters that have a Movement Distance and conditions."""

    def __init__(
        self,
        view: EncounterView[C, Place, E, R],
        company: Collection[int] = (),
        outset: Ranges | None = None,
    ) -> None:
        """The `company` move in one command, and `outset` is the scene before any of them went."""
        super().__init__(view)
        self._company, self._outset = company, outset

    def stride(self, mover: GraphCharacter, /) -> Band:
        return effects.movement_distance(self.rules, cast("C", mover))

    def flies(self, mover: GraphCharacter, /) -> bool:
        return effects.flies(self.rules, cast("C", mover))

    def setting_out(self, mover: GraphCharacter, at: Standpoint, /) -> C:
        if not self.state.areas:
            return cast("C", mover)

        def inside(area: BandsArea) -> bool:
            if area.on == mover.id or area.on in self._company:  # the area comes along
                return (self._outset or self).is_inside(area, mover)
            return self.is_inside(area, mover, at)

        return self.affected(cast("C", mover), inside)

    def affected(
        self, character: _Bearer, inside: Callable[[BandsArea], bool] | None = None
    ) -> _Bearer:
        """A character with the effects of the areas that it is in. It is never to be stored."""
        held: list[ActiveCondition] = [
            area.effect
            for area in self.state.areas.values()
            if area.effect
            and area.affects in ("everyone", character.side)
            and not self.state.is_secret(area)
            and (inside(area) if inside else self.is_inside(area, character))
        ]
        if not held:
            return character
        return replace(character, effects=effects.strongest([*character.effects, *held]))

    def farthest(self, character: BandsCharacter) -> tuple[Band, str | None]:
        """The most that a character can travel from where it is, and what holds it to that."""
        return effects.farthest(self.rules, self.affected(character))
