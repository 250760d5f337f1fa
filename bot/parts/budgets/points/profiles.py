"""How a character moves just now: its AP, its pace, and the ground that it has to cross."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from bot.encounter.protocols.game import game_of
from bot.parts.budgets.points.effects import dealt, describe, of_kind, rate_of, rule_of
from bot.parts.budgets.points.hooks import Barrier, hooks_of
from bot.parts.budgets.points.state import ActionPoints, PointsCharacter, PointsEffect, PointsView
from bot.parts.budgets.points.zones import Ground, Zones
from bot.parts.field.tethers import Tether
from bot.rules import steps
from bot.rules.inches import Point


@dataclass(frozen=True, slots=True)
class MovementProfile:
    """How one character moves just now. With no pressure it has no `ap`: moving is free."""

    mover: PointsCharacter
    pace: steps.Pace
    ap: int | None
    included: int
    paid: int
    leeway: float
    surcharge: int
    causes: tuple[PointsEffect, ...]  # the effects that change its steps
    held_by: str | None
    weapon: str  # the range that its Strikes reach
    ground: Ground | None = None
    barrier: Barrier | None = None
    tether: Tether | None = None
    # Where those who go with it stop, given where it does.
    others_at: Callable[[Point], Mapping[int, Point]] | None = None

    def farthest(self, count: int) -> float:
        """So many steps go no farther than this, whichever way."""
        return self.ground.farthest(count) if self.ground else self.pace.covers(count)

    def may_end(self, at: Point) -> bool:
        """Whether a spot is inside any tether."""
        return self.tether is None or self.tether.holds(self.mover, at)

    def parted(self, at: Point, other: Point) -> bool:
        """Whether, with the mover at one point, something would stop its Strike on another."""
        others = self.others_at(at) if self.others_at and self.barrier else {}
        return bool(self.barrier and self.barrier.parts({**others, self.mover.id: at}, at, other))


def _barrier(view: PointsView) -> Barrier | None:
    return hooks_of(view).barrier(view.state)


def profile_of(view: PointsView, character: PointsCharacter) -> MovementProfile:
    """The character's pace and AP: now if it may act, else as its next Turn will start."""
    rules, state = view.rules, view.state
    budget, effects = character.budget, character.effects
    pressured = state.pressured and character.side != "bystanders"
    if not pressured:
        budget = ActionPoints()
    elif not state.is_up(character) and budget.ready is None:
        coming = game_of(view).order.next_allowance(view, character)
        budget = dealt(rules, character, coming)[0].budget
    rated = [(e, rate) for e in effects if (rate := rate_of(rules, e)).plus or rate.times != 1]
    pace = steps.pace(rules.movement.step, [rate for _, rate in rated], budget.steps)
    causes = tuple([e for e, r in rated if r.first is None or r.first > budget.steps])
    holding = [effect.name for effect in of_kind(rules, character, "immobile")]
    ground = None
    if zones := view.derived(Zones).of(character):
        own = {effect.name: rate for effect, rate in rated}
        ground = Ground(rules.movement.step, own, zones, budget.steps, dict(budget.sung))
    if ground.walk([character.at]).stuck if ground else pace.immobile:
        inside = (zone.name for zone in zones if zone.holds(character.at))
        here = dict.fromkeys([*map(describe, causes), *inside])
        holding.append(f"Immobile ({', '.join(here)} leaves no step)")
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
        weapon=character.weapon_range,
        ground=ground,
        barrier=view.derived(_barrier),
    )


def present_profile(view: PointsView, character: int) -> MovementProfile:
    """The same by id, for `view.derived`: all the prices of a card or a list rest on one."""
    return profile_of(view, view.state.characters[character])
