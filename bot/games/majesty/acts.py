"""/act. A Strike that doesn't reach steps in if that is free, and otherwise asks."""

import math
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Literal

from bot.encounter.commands import Act
from bot.encounter.prompts import Choice, Option
from bot.encounter.state import ids
from bot.encounter.wording import group, name
from bot.games.majesty import strikes
from bot.games.majesty.state import MajestyCharacter, MajestyDraft, MajestyView
from bot.language.amounts import in_range, show_inches, show_range
from bot.language.labels import unlabelled
from bot.language.names import UnknownName
from bot.language.refusal import Refusal
from bot.language.text import code, echo, listed
from bot.parts.budgets.points import moves, pack_prices, prices
from bot.parts.budgets.points.commands import PointsMove
from bot.parts.budgets.points.prices import PricedAction, PricedMove
from bot.parts.budgets.points.profiles import MovementProfile, profile_of
from bot.parts.budgets.points.quote import action_names
from bot.parts.budgets.points.words import move_text
from bot.parts.field import paths, ranges
from bot.parts.field.legs import InchRoute, Relative
from bot.parts.field.placing import packs
from bot.parts.field.state import FieldThing
from bot.play.moves import conclude
from bot.play.names import selection
from bot.play.names.name_rules import label
from bot.play.turns import able
from bot.rules import inches, limits
from bot.rules.rounding import hundredths
from bot.rules.ruleset import Majesty


class MajestyAct(Act):
    """/act. Only buttons set the last."""

    range: str | None = None
    ap: int | None = None
    amount: int | None = None
    approach: Literal["close", "stay"] | None = None  # for a Strike that doesn't reach


def act(draft: MajestyDraft, command: MajestyAct) -> None:
    """Spend AP on an action."""
    cast = able(draft, selection.own(draft, command))
    draft.words(command.say, "narration")
    if command.range is not None:
        weapon = str(strikes.WEAPON.checked(draft.rules, command.range))
        draft.put(*(cast := [replace(character, weapon=weapon) for character in cast]))
    targets: list[FieldThing] = selection.things(draft, command.target) if command.target else []
    wanted = [_on_the_spot(draft, character, command, targets) for character in cast]
    paying = [planned for planned in wanted if planned.affordable]
    if not paying:
        best = max(wanted, key=lambda planned: planned.profile.ap or 0)
        raise Refusal(
            f"Too few AP: {move_text.wanted(best)}, and {name(best.mover)} has "
            f"{best.profile.ap} AP left. Choose a cheaper action, or {code('/turn end')}."
        )
    acting = paying if command.approach == "stay" else _reaching(draft, command, paying, targets)
    spent = moves.make(draft, acting)
    paid, acted = set(_movers(paying)), set(_movers(acting))
    draft.tell_of(
        (c for c in cast if c.id not in paid),
        lambda part: f"Too few AP: {group(part, stress=False)}.",
    )
    draft.tell_of(
        (c for c in cast if c.id in paid and c.id not in acted),
        lambda part: f"Out of reach, so nothing is spent: {group(part, stress=False)}.",
    )
    draft.narrate(cast, command.say)
    conclude(draft, cast, spent)


def _movers(planned: list[PricedMove]) -> tuple[int, ...]:
    return ids(each.mover for each in planned)


def _on_the_spot(
    view: MajestyView, character: MajestyCharacter, command: MajestyAct, targets: list[FieldThing]
) -> PricedMove:
    profile = profile_of(view, character)
    action = _action(view.rules, profile, command)
    target = paths.nearest(view.rules, character.at, targets) if targets else None
    return prices.on_the_spot(profile, action, target)


def _action(rules: Majesty, profile: MovementProfile, command: MajestyAct) -> PricedAction:
    typed, names = label(unlabelled(command.what), "action"), action_names(rules)
    if command.ap is None:
        try:
            return prices.priced_action(rules, profile, names.find(typed), command.amount)
        except UnknownName as unknown:
            raise Refusal(
                f"I don't know what {echo(typed)} costs. Add {code('ap:')}, or choose "
                f"{listed(unknown.near or rules.actions, 'or')}."
            ) from None
    ap = in_range(command.ap, "ap", 0, limits.SPEED)
    if (listing := names.whole(typed)) is None:
        return PricedAction(typed, ap, in_range(command.amount or 0, "amount", 0, limits.SPEED))
    action = prices.priced_action(rules, profile, listing, command.amount)
    if rules.actions[listing].repeats:
        return replace(action, ap=ap)
    if ap != action.ap:
        raise Refusal(
            f"{listing} costs {action.ap} AP. Leave out {code('ap')}, or name another action."
        )
    return action


def _reaching(
    view: MajestyView, command: MajestyAct, standing: list[PricedMove], targets: list[FieldThing]
) -> list[PricedMove]:
    """The actions that reach, with any steps that they need. Asks if there are none."""
    missing = [planned for planned in standing if _misses(view, planned)]
    if not missing:
        return standing
    closing = _closing(view, missing, targets, any_price=command.approach == "close")
    # While it is calm, a Strike that misses wastes nothing.
    wasted = set(_movers(missing)) if view.state.pressured else set()
    found = [
        closing.get(key, planned)
        for planned in standing
        if (key := planned.mover.id) in closing or key not in wasted
    ]
    # The hidden don't answer for the visible, or the reply would show that they are there.
    unseen = all(planned.mover.hidden for planned in standing)
    if not any(unseen or not planned.mover.hidden for planned in found):
        raise _question(view, command, missing, targets)
    return found


def _misses(view: MajestyView, planned: PricedMove) -> bool:
    """An area has no one spot to reach, so a Strike on it is taken as it is given."""
    striker, target, action = planned.mover, planned.target, planned.action
    if not (action and action.strike and target) or target.id in view.state.areas:
        return False
    near = inches.within(inches.distance(striker.at, target.at), _reach(view, planned, target))
    return not (near and planned.can_act_from(striker.at))


def _reach(view: MajestyView, planned: PricedMove, target: FieldThing) -> float:
    return ranges.reach(view.rules, planned.mover, target, planned.profile.weapon)


def _way(view: MajestyView, missing: list[PricedMove], target: FieldThing) -> Relative:
    """A plain move would go onto a landmark, which is further than a Strike needs."""
    if isinstance(target, MajestyCharacter):
        return Relative("to", target.name)
    reach = min(_reach(view, each, target) for each in missing)
    return Relative("within", target.name, reach)


def _closing(
    view: MajestyView, missing: list[PricedMove], targets: list[FieldThing], *, any_price: bool
) -> dict[int, PricedMove]:
    """The moves of those who can close in and Strike: at any price, or for no more AP."""
    route: InchRoute = [(_way(view, missing, targets[0]), targets)]
    most = {m.mover.id: math.inf if any_price else m.cost for m in missing}
    actions = {m.mover.id: m.action for m in missing}
    with suppress(Refusal):  # held fast, or aiming at its own pack
        # Those who stay keep their areas with them, so the rest are priced again.
        while missing:
            profiles = [profile_of(view, m.mover) for m in missing]
            going = pack_prices.plan(view, profiles, route, lambda each: actions[each.mover.id])
            missing = [
                m
                for m in going
                if m.action and not m.short and m.affordable
                if m.cost <= most[m.mover.id]
            ]
            if len(missing) == len(going):
                return {m.mover.id: m for m in packs.spread(view, going)}
    return {}


def _question(
    view: MajestyView, command: MajestyAct, missing: list[PricedMove], targets: list[FieldThing]
) -> Choice:
    """Close in, or Strike from here all the same."""
    first = min(missing, key=lambda m: inches.distance(m.mover.at, targets[0].at))
    striker, target, action = first.mover, first.target, first.action
    assert target is not None
    assert action is not None
    command, options = replace(command, character=_movers(missing)), []
    if closing := _closing(view, missing, targets, any_price=True):
        closes = replace(command, approach="close")
        options.append(
            Option(label=f"Close in and {action.name} · {_ap(closing.values())}", command=closes)
        )
    elif not first.profile.held_by and first.profile.ap and command.range is None:
        nearer = PointsMove(to=target.name, character=command.character, partway=True)
        if not paths.in_melee(view.rules, striker, target):
            options.append(Option(label="Go as far as I can", command=nearer))
    stays = replace(command, approach="stay")
    options.append(Option(label=f"{action.name} from here · {_ap(missing)}", command=stays))
    apart = inches.distance(striker.at, target.at)
    past = apart - _reach(view, first, target)
    why = "across a Dominion, which stops Strikes"
    if hundredths(max(0.0, past)):
        why = f"{show_inches(past)} past its {first.profile.weapon} weapon"
    where = f"{name(target)} is {show_inches(apart)} from {name(striker)}, {why}"
    return Choice(f"{where}. Nothing is spent yet.", options, target=target)


def _ap(planned: Iterable[PricedMove]) -> str:
    return f"{show_range(each.cost for each in planned)} AP"
