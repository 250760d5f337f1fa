"""Prices in the few words that a suggestion, a button or a row of /distance has room for."""

import math
from collections.abc import Sequence

from bot.encounter.state import threatens
from bot.language.amounts import show_inches
from bot.language.labels import recognise
from bot.parts.budgets.points import prices
from bot.parts.budgets.points.prices import PricedMove
from bot.parts.budgets.points.state import PointsCharacter, PointsView
from bot.parts.field import paths
from bot.parts.field.areas import terrain
from bot.parts.field.legs import At, InchRoute, Land, Relative, Straight
from bot.parts.field.placing import packs
from bot.rules import inches
from bot.rules.ruleset import MELEE, PointsRules

recognise(
    r"""[0-9.]+["”](?: of the way)?""",
    r"(?:Melee for |with .{1,32}? |(?<=in Melee · ).{1,32}? )?[0-9]+(?:–[0-9]+)? AP(?: each)?",
    r"(?:nearest|farthest|front|rear) (?:up to )?[0-9]+ AP(?:, stops short)?",
    r"(?:in )?Melee|already there|only [0-9]+ left|[0-9]+ of [0-9]+ arrive",
    r"[0-9]+ of its [0-9]+ paid by the move|each pays for its own spot",
    r"(?:[0-9]+|none) can (?:Strike|act)",
)


def terms(rules: PointsRules, move: PricedMove, action: str | None) -> list[str]:
    """`Melee for 4 AP`; and on the way to a foe, the price with an action: `with Strike 5 AP`."""
    price, target, leg, profile = move.price, move.target, move.route[-1][0], move.profile
    closing = isinstance(leg, Relative) and leg.how == "to" and not move.short
    if not closing or not isinstance(target, PointsCharacter):
        return [f"{price.cost} AP" if price.steps else "already there"]
    said = [f"{MELEE} for {price.cost} AP" if price.steps else f"in {MELEE}"]
    if action is None or not threatens(rules, target, move.mover):
        return said
    priced = prices.priced_action(rules, profile, action)
    both = prices.price(profile, price.steps, priced, price.leeway_used)
    if profile.weapon != MELEE or (profile.barrier and not profile.held_by):  # it stops elsewhere
        corners: InchRoute = [(At(*corner), []) for corner in move.path[1:-1]]
        both = prices.plan(rules, profile, [*corners, (leg, [target])], action=priced).price
    said.append(f"{'with ' if price.steps else ''}{action} {both.cost} AP")
    if both.refund and not price.steps:
        said.append(f"{both.refund} of its {priced.ap} paid by the move")
    return said


def too_dear(move: PricedMove) -> list[str]:
    """`only 2 left`, if the AP don't cover a move."""
    return [] if move.affordable else [f"only {move.profile.ap} left"]


def shortfall(view: PointsView, move: PricedMove) -> list[str]:
    """`2" short`; or `inside`, of an area whose centre a move doesn't reach."""
    if not move.short or paths.needs_reach(move.route):
        return []
    if _ends_inside(view, move):
        return ["inside"]
    goal = paths.trace(view.rules, move.mover, move.route, None)[0][-1]
    return [f"{show_inches(inches.distance(move.path[-1], goal))} short"]


def arriving(view: PointsView, moves: Sequence[PricedMove]) -> int:
    """How many of a pack arrive. Inside an area is there, and a retreat has no goal to miss."""
    return sum(not m.short or paths.needs_reach(m.route) or _ends_inside(view, m) for m in moves)


def arrivals(view: PointsView, moves: Sequence[PricedMove]) -> list[str]:
    """`2 arrive` or `none arrive`, unless all of a pack do."""
    count = arriving(view, moves)
    if count == len(moves):
        return []
    return ["1 arrives" if count == 1 else f"{count or 'none'} arrive"]


def _ends_inside(view: PointsView, move: PricedMove) -> bool:
    area = view.state.areas.get(move.target.id) if move.target else None
    return area is not None and terrain.region_of(view.state, area).holds(move.path[-1])


def member_price(move: PricedMove) -> str:
    """`7 AP, stops short`. Those who gather around a point may stop before it, and pay less."""
    if move.short:
        return f"{move.cost} AP, stops short"
    return f"{'up to ' if packs.ends_on_a_point(move.route) else ''}{move.cost} AP"


def ends(cast: Sequence[PointsCharacter], route: InchRoute) -> list[tuple[str, PointsCharacter]]:
    """Nearest to and farthest from what a route first names; else at the front and rear."""
    words, spots = ("nearest", "farthest"), [member.at for member in cast]
    leg, things = next((e for e in route if not isinstance(e[0], Straight)), route[0])
    match leg:
        case Relative():
            apart = [min(math.dist(at, thing.at) for thing in things) for at in spots]
        case At(x, y, z):
            apart = [math.dist(at, (x, y, at[2] if z is None else z)) for at in spots]
        case Land():
            apart = [abs(at[2]) for at in spots]
        case Straight(by=(east, north, up)):
            words = ("front", "rear")
            apart = [-(x * east + y * north + z * up) for x, y, z in spots]
    found = (cast[apart.index(end)] for end in (min(apart), max(apart)))
    return list(zip(words, found, strict=True))
