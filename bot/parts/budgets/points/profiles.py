"""How a character moves just now: its AP, its pace, and the ground that it has to cross."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.games.majesty.state import (
    Budget,
    MajestyActiveEffect,
    MajestyCharacter,
    MajestyEncounter,
    MajestyView,
)
from bot.language.refusal import Refusal
from bot.parts.budgets.points.caches import by_identity
from bot.parts.budgets.points.effects import describe, of_kind, rate_of, rule_of
from bot.parts.budgets.points.zones import Zones
from bot.parts.field.areas import terrain
from bot.parts.orders.war_scroll import advance
from bot.rules import limits, steps
from bot.rules.inches import Point
from bot.rules.ruleset import Majesty
from bot.rules.terrain import MOST_STRETCHES, Terrain, TooWindingError, Walk, Zone


class Ground(Terrain):
    """What a way is priced from when its steps depend on where they start."""

    # One way is often priced several times over: with an action, without, and part of it.
    _latest: tuple[Sequence[Point], float, Walk] | None = None

    def walk(self, path: Sequence[Point], most: float = math.inf) -> Walk:
        """The steps along a way, or at least its first `most`."""
        if (latest := self._latest) and latest[0] == path and latest[1] >= most:
            return latest[2]
        try:
            walked = super().walk(path, most)
        except TooWindingError:
            raise Refusal(
                f"That way takes over {MOST_STRETCHES:,} steps at the edges of areas, which is "
                "the limit. Go part of it."
            ) from None
        self._latest = path, most, walked
        return walked

    def among(self, zones: Sequence[Zone]) -> "Ground":
        """The same mover's ground, with other zones."""
        return Ground(self.step, self.own, zones, self._taken, self._sung)

    def farthest(self, count: int) -> float:
        """More than so many steps could cover."""
        rates = [*self.own.values(), *(zone.rate for zone in self.zones)]
        step = self.step + sum([rate.plus for rate in rates if rate.plus > 0])
        longest = step * math.prod([rate.times for rate in rates if rate.times > 1])
        return min(count * longest + 1, 4.0 * limits.LENGTH)


@dataclass(frozen=True, slots=True)
class MovementProfile:
    """How one character moves just now. With no pressure it has no `ap`: moving is free."""

    mover: MajestyCharacter
    pace: steps.Pace
    ap: int | None
    included: int
    paid: int
    leeway: float
    surcharge: int
    causes: tuple[MajestyActiveEffect, ...]  # the effects that change its steps
    held_by: str | None
    ground: Ground | None = None
    # Whether, with the mover at one point, a Dominion parts it from another. None with no Dominion.
    parted: Callable[[Point, Point], bool] | None = None


@by_identity(4)
def _known(rules: Majesty, state: MajestyEncounter) -> tuple[Zones, dict[int, MovementProfile]]:
    """Every button of a reply, and every keystroke, asks for the same profiles again."""
    return Zones(rules, state), {}


def profile_of(view: MajestyView, character: MajestyCharacter) -> MovementProfile:
    """The character's pace and AP: now if it may act, else as its next Turn will start."""
    zones, profiles = _known(view.rules, view.state)
    profile = profiles.get(character.id)
    if profile is None or profile.mover is not character:
        profile = profiles[character.id] = _profile(view, character, zones)
    return profile


def _profile(view: MajestyView, character: MajestyCharacter, scene: Zones) -> MovementProfile:
    rules, state = view.rules, view.state
    budget, effects = character.budget, character.effects
    pressured = state.pressured and character.side != "bystanders"
    if not pressured:
        budget = Budget()
    elif not state.is_up(character) and budget.ready is None:
        coming = advance.next_turn_ap(rules, character, view.state.current_turn)
        budget = advance.dealt(rules, character, coming)[0].budget
    rated = [(e, rate) for e in effects if (rate := rate_of(rules, e)).plus or rate.times != 1]
    pace = steps.pace(rules.movement.step, [rate for _, rate in rated], budget.steps)
    causes = tuple([e for e, r in rated if r.first is None or r.first > budget.steps])
    holding = [effect.name for effect in of_kind(rules, character, "immobile")]
    ground = None
    if zones := scene.of(character):
        own = {effect.name: rate for effect, rate in rated}
        ground = Ground(rules.movement.step, own, zones, budget.steps, dict(budget.sung))
    if ground.walk([character.at]).stuck if ground else pace.immobile:
        inside = (zone.name for zone in zones if zone.holds(character.at))
        here = dict.fromkeys([*map(describe, causes), *inside])
        holding.append(f"Immobile ({', '.join(here)} leaves no step)")

    def parted(at: Point, other: Point) -> bool:
        return terrain.Barriers(state, {character.id: at}).across_dominion(at, other)

    return MovementProfile(
        mover=character,
        pace=pace,
        ap=budget.ap if pressured else None,
        included=budget.included,
        paid=budget.paid,
        leeway=max(0.0, state.settings.leeway - budget.leeway_used),
        surcharge=sum(rule_of(rules, effect.name).strike_ap for effect in effects),
        causes=causes,
        held_by=holding[0] if holding else None,
        ground=ground,
        parted=parted if terrain.has_dominion(state) else None,
    )
