"""What each button and menu entry does, and its price. A tap holds while that price does."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.encounter.commands import Command
from bot.encounter.shortcuts import Shortcut, price_stamp, priced_tap
from bot.encounter.state import ids, is_out
from bot.games.majesty import songs, strikes
from bot.games.majesty.commands import (
    MajestyAct,
    MajestyAddEffect,
    MajestyEndTurn,
    MajestyMove,
    Sing,
)
from bot.games.majesty.state import MajestyCharacter, MajestyThing, MajestyView
from bot.language.amounts import show_inches, show_range
from bot.language.refusal import Refusal
from bot.parts.budgets.points import plans, prices
from bot.parts.budgets.points.effects import of_kind
from bot.parts.budgets.points.prices import PlannedMove, affords
from bot.parts.field import paths
from bot.parts.field.areas import terrain
from bot.parts.field.placing import carrying
from bot.parts.orders.war_scroll import advance
from bot.rules import inches
from bot.rules.ruleset import MELEE, Majesty
from bot.rules.steps import Price

_NUMBERED = re.compile(r"([a-z]+)(\d*)")


class _Offer(NamedTuple):
    what: str
    price: str = ""
    aside: str = ""
    note: str = ""  # only a menu has room for it


def stances(rules: Majesty) -> list[str]:
    """The effects that are Stances."""
    return [name for name, rule in rules.effects.items() if rule.kind == "stance"]


def _nth(names: Sequence[str], number: str) -> str | None:
    return next(iter(names[int(number or 0) :]), None)


def command_for(
    view: MajestyView, verb: str, cast: list[MajestyCharacter], target: MajestyThing | None
) -> Command | None:
    """The command that a verb stands for.

    A number in it counts among the ruleset's entries, or is the id of somebody taken along.
    """
    parts, rules, who = _NUMBERED.fullmatch(verb), view.rules, ids(cast)
    kind, number = parts.groups() if parts else ("", "")
    action = _nth(list(rules.actions), number) if number else rules.usual_strike
    match kind:
        case "strike" if target and action:
            return MajestyMove(to=target.name, character=who, action=action)
        case "strikeacross" if target and action:
            return MajestyMove(to=target.name, character=who, action=action, across=True)
        case "close" if target and all(character.weapon != MELEE for character in cast):
            reach = min(strikes.reach(rules, character, target) for character in cast)
            return MajestyMove(to=f"within {reach:g} of {target.name}", character=who, partway=True)
        case "take" if target and number:
            return MajestyMove(to=target.name, character=who, with_=(int(number),), partway=True)
        case "hush" if cast[0].song:
            return Sing(song=songs.STOP, character=who)
        case "close" | "go" if target:
            return MajestyMove(to=target.name, character=who, partway=True)
        case "flee" if target:
            return MajestyMove(to=f"away from {target.name}", character=who)
        case "land":
            return MajestyMove(to="land", character=who, partway=True)
        case "act" if action:
            return MajestyAct(what=action, target=target.name if target else None, character=who)
        case "stance" if stance := _nth(stances(rules), number):
            return MajestyAddEffect(name=stance, character=who)
        case "carry":
            return MajestyEndTurn(carry=advance.most_carry(rules, cast[0], view.state.current_turn))
    return MajestyEndTurn(ready=True) if kind == "ready" else None


def quote(
    view: MajestyView, verb: str, cast: list[MajestyCharacter], target: MajestyThing | None = None
) -> Shortcut | None:
    """A verb at its present price, or None if it can't be played."""
    command = command_for(view, verb, cast, target)
    offer: _Offer | None = None
    if isinstance(command, MajestyMove):
        offer = _move(view, verb, cast, target, command)
        if not offer and command.action and not command.across and terrain.has_dominion(view.state):
            return quote(view, verb.replace("strike", "strikeacross"), cast, target)
    elif isinstance(command, MajestyAct):
        offer = _act(view, cast, target, command)
    elif isinstance(command, MajestyAddEffect):
        begun = any(
            c.budget.spent or c.budget.steps or of_kind(view.rules, c, "stance") for c in cast
        )
        offer = None if begun or not view.state.is_up(cast[0]) else _Offer(command.name)
    elif isinstance(command, Sing):
        offer = _Offer("Stop singing")
    elif isinstance(command, MajestyEndTurn):
        return _ending(view, verb, cast, command)
    if offer is None:
        return None
    what, price, aside, note = offer
    tap = priced_tap(verb, cast, target, price_stamp(view.state.pressured, ids(cast), price))
    label = " · ".join(filter(None, [what, price, aside]))
    return Shortcut(label, tap, primary=verb.startswith("strike"), note=note)


def tap_stamp(
    view: MajestyView, verb: str, cast: list[MajestyCharacter], target: MajestyThing | None
) -> str | None:
    """The stamp of a verb's present price."""
    offered = quote(view, verb, cast, target)
    return offered.tap.stamp if offered else None


def _ending(
    view: MajestyView, verb: str, cast: list[MajestyCharacter], command: MajestyEndTurn
) -> Shortcut | None:
    ap = cast[0].budget.ap if command.ready else command.carry
    if not ap or not view.state.is_up(cast[0]):
        return None
    # With the Turn's number, so that a second tap can't end the next one.
    tap = priced_tap(verb, cast, None, price_stamp(view.state.turn_number, ap))
    return Shortcut(f"Stand Ready · {ap} AP" if command.ready else f"Carry {ap} AP", tap)


def _in_ap(view: MajestyView, costs: list[int]) -> str:
    return f"{show_range(costs)} AP" if view.state.pressured else "free"


def _with_the_move(price: Price) -> str:
    """An action's steps pay for the move just made, which makes it look cheaper than it is."""
    return f" more ({price.cost + price.refund} AP with the move)" if price.refund else ""


def _move(
    view: MajestyView,
    verb: str,
    cast: list[MajestyCharacter],
    target: MajestyThing | None,
    command: MajestyMove,
) -> _Offer | None:
    try:
        moves = plans.preview(view, cast, command)
        carried = carrying.requested(view, cast, command.with_) if command.with_ else []
    except Refusal:
        return None
    if command.action and target:
        striking = [each for each in moves if each.action and affords(each.profile, each.plan)]
        if not striking or (isinstance(target, MajestyCharacter) and is_out(view.rules, target)):
            return None
        price = _in_ap(view, [each.plan.price.cost for each in striking])
        share = f" · {len(striking)} of {len(cast)}" if len(cast) > 1 else ""
        share += " · a Dominion stops it" if command.across else ""
        if len(cast) == 1 and not striking[0].plan.price.steps:
            price += _with_the_move(striking[0].plan.price)
        ends = {each.profile.mover.id: each.plan.path[-1] for each in moves}
        nearest = min(striking, key=lambda each: inches.distance(each.plan.path[-1], target.at))
        note = strikes.influence_note(strikes.influence(view, nearest.profile.mover, target, ends))
        return _Offer(f"{command.action} {target.name}", price + share, note=note)
    going = [each for each in moves if each.plan.price.steps]
    if not going:
        return None
    price, name = _in_ap(view, [each.plan.price.cost for each in going]), target and target.name
    area = view.state.areas.get(target.id) if target else None
    titles = {"close": f"Close on {name}", "flee": f"Away from {name}", "land": "Land"}
    aside = _shortfall(view.rules, going[0]) if len(cast) == 1 and verb != "flee" else ""
    if aside and area and terrain.region_of(view.state, area).holds(going[0].plan.path[-1]):
        aside = "inside"
    what = f"Take {carried[0].name} to {name}" if carried else titles.get(verb, name or "")
    return _Offer(what, price, aside)


def _shortfall(rules: Majesty, planned: PlannedMove) -> str:
    plan, mover = planned.plan, planned.profile.mover
    if not plan.short:
        return ""
    goal = paths.trace(rules, mover, planned.route, None)[0][-1]
    return f"{show_inches(inches.distance(plan.path[-1], goal))} short"


def _act(
    view: MajestyView, cast: list[MajestyCharacter], target: MajestyThing | None, act: MajestyAct
) -> _Offer | None:
    costs, more = [], ""
    for character in cast:
        profile = prices.profile_of(view, character)
        price = prices.price(profile, 0, prices.priced_action(view.rules, profile, act.what))
        if profile.ap is None or price.cost <= profile.ap:
            costs.append(price.cost)
            more = _with_the_move(price) if len(cast) == 1 else ""
    if not costs:
        return None
    share = f" · {len(costs)} of {len(cast)}" if len(costs) < len(cast) else ""
    what = f"{act.what} on {target.name}" if target else act.what
    return _Offer(what, _in_ap(view, costs) + more + share)
