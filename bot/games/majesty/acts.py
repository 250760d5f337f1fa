"""/act. A Strike that doesn't reach steps in if that is free, and otherwise asks."""

import math
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from bot.encounter.prompts import Choice, Option
from bot.encounter.state import ids
from bot.encounter.wording import group, name
from bot.games.majesty import strikes
from bot.games.majesty.commands import MajestyAct, MajestyMove
from bot.games.majesty.state import MajestyCharacter, MajestyDraft, MajestyThing, MajestyView
from bot.language.amounts import in_range, show_inches, show_range
from bot.language.labels import unlabelled
from bot.language.names import UnknownName
from bot.language.refusal import Refusal
from bot.language.text import code, echo, listed
from bot.parts.budgets.points import moves, plans, prices
from bot.parts.budgets.points.prices import (
    MovementProfile,
    PlannedMove,
    PricedAction,
    PricedPath,
    affords,
)
from bot.parts.budgets.points.words import move_text
from bot.parts.field import paths
from bot.parts.field.reading.legs import Relative
from bot.parts.orders.war_scroll.turn_commands import able
from bot.play.names import selection
from bot.play.names.name_rules import label
from bot.rules import inches, limits
from bot.rules.rounding import hundredths
from bot.rules.ruleset import Majesty


def act(draft: MajestyDraft, command: MajestyAct) -> None:
    """Spend AP on an action."""
    cast = able(draft, selection.own(draft, command))
    draft.words(command.say, "narration")
    if command.range is not None:
        weapon = str(strikes.WEAPON.checked(draft.rules, command.range))
        draft.put(*(cast := [replace(character, weapon=weapon) for character in cast]))
    targets: list[MajestyThing] = selection.things(draft, command.target) if command.target else []
    wanted = [_on_the_spot(draft, character, command, targets) for character in cast]
    paying = [planned for planned in wanted if affords(planned.profile, planned.plan)]
    if not paying:
        best = max(wanted, key=lambda planned: planned.profile.ap or 0)
        raise Refusal(
            f"Too few AP: {move_text.wanted(best)}, and {name(best.profile.mover)} has "
            f"{best.profile.ap} AP left. Choose a cheaper action, or {code('/turn end')}."
        )
    acting = paying if command.approach == "stay" else _reaching(draft, command, paying, targets)
    for planned in acting:
        moves.commit(draft, planned)
    move_text.tell_move(draft, acting)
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
    moves.note_movers(draft, cast, acting)


def _movers(planned: list[PlannedMove]) -> tuple[int, ...]:
    return ids(each.profile.mover for each in planned)


def _on_the_spot(
    view: MajestyView, character: MajestyCharacter, command: MajestyAct, targets: list[MajestyThing]
) -> PlannedMove:
    profile = prices.profile_of(view, character)
    action = _action(view.rules, profile, command)
    target = paths.nearest(view.rules, character.at, targets) if targets else None
    plan = PricedPath((character.at,), 0.0, prices.price(profile, 0, action), target, short=False)
    return PlannedMove(profile, plan, action, [])


def _action(rules: Majesty, profile: MovementProfile, command: MajestyAct) -> PricedAction:
    typed, names = label(unlabelled(command.what), "action"), plans.action_names(rules)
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
    view: MajestyView, command: MajestyAct, standing: list[PlannedMove], targets: list[MajestyThing]
) -> list[PlannedMove]:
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
        if (key := planned.profile.mover.id) in closing or key not in wasted
    ]
    # The hidden don't answer for the visible, or the reply would show that they are there.
    unseen = all(planned.profile.mover.hidden for planned in standing)
    if not any(unseen or not planned.profile.mover.hidden for planned in found):
        raise _question(view, command, missing, targets)
    return found


def _misses(view: MajestyView, planned: PlannedMove) -> bool:
    """An area has no one spot to reach, so a Strike on it is taken as it is given."""
    striker, target, action = planned.profile.mover, planned.plan.target, planned.action
    if not (action and action.strike and target) or target.id in view.state.areas:
        return False
    near = inches.within(
        inches.distance(striker.at, target.at), strikes.reach(view.rules, striker, target)
    )
    return not near or prices.is_barred(planned.profile, planned.plan, striker.at)


def _way(view: MajestyView, missing: list[PlannedMove], target: MajestyThing) -> Relative:
    """A plain move would go onto a landmark, which is further than a Strike needs."""
    if isinstance(target, MajestyCharacter):
        return Relative("to", target.name)
    reach = min(strikes.reach(view.rules, each.profile.mover, target) for each in missing)
    return Relative("within", target.name, reach)


def _closing(
    view: MajestyView, missing: list[PlannedMove], targets: list[MajestyThing], *, any_price: bool
) -> dict[int, PlannedMove]:
    """The moves of those who can close in and Strike: at any price, or for no more AP."""
    route: paths.InchRoute = [(_way(view, missing, targets[0]), targets)]
    most = {m.profile.mover.id: math.inf if any_price else m.plan.price.cost for m in missing}
    with suppress(Refusal):  # held fast, or aiming at its own pack
        while missing:
            profiles, actions = [m.profile for m in missing], [m.action for m in missing]
            going = plans.for_route(view, profiles, actions, route, MajestyMove(to=""))
            missing = [
                m
                for m in going
                if m.action and not m.plan.short and affords(m.profile, m.plan)
                if m.plan.price.cost <= most[m.profile.mover.id]
            ]
            if len(missing) == len(going):
                return {m.profile.mover.id: m for m in plans.on_free_spots(view, going)}
            # Those who stay keep their areas with them, so the rest are priced again.
            missing = [
                replace(m, profile=prices.profile_of(view, m.profile.mover)) for m in missing
            ]
    return {}


def _question(
    view: MajestyView, command: MajestyAct, missing: list[PlannedMove], targets: list[MajestyThing]
) -> Choice:
    """Close in, or Strike from here all the same."""
    first = min(missing, key=lambda m: inches.distance(m.profile.mover.at, targets[0].at))
    striker, target, action = first.profile.mover, first.plan.target, first.action
    assert target is not None
    assert action is not None
    command, options = replace(command, character=_movers(missing)), []
    if closing := _closing(view, missing, targets, any_price=True):
        closes = replace(command, approach="close")
        options.append(
            Option(label=f"Close in and {action.name} · {_ap(closing.values())}", command=closes)
        )
    elif not first.profile.held_by and first.profile.ap and command.range is None:
        nearer = MajestyMove(to=target.name, character=command.character, partway=True)
        if not paths.in_melee(view.rules, striker, target):
            options.append(Option(label="Go as far as I can", command=nearer))
    stays = replace(command, approach="stay")
    options.append(Option(label=f"{action.name} from here · {_ap(missing)}", command=stays))
    apart = inches.distance(striker.at, target.at)
    past = apart - strikes.reach(view.rules, striker, target)
    why = "across a Dominion, which stops Strikes"
    if hundredths(max(0.0, past)):
        why = f"{show_inches(past)} past its {striker.weapon} weapon"
    where = f"{name(target)} is {show_inches(apart)} from {name(striker)}, {why}"
    return Choice(f"{where}. Nothing is spent yet.", options, target=target)


def _ap(planned: Iterable[PlannedMove]) -> str:
    return f"{show_range(each.plan.price.cost for each in planned)} AP"
