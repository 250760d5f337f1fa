"""Why a move is not made, and the buttons that offer another way."""

from dataclasses import replace

from bot.encounter.prompts import Choice, Option, for_the_host
from bot.encounter.shortcuts import fingerprint
from bot.encounter.wording import name
from bot.games.majesty.commands import MajestyEndTurn, MajestyMove
from bot.games.majesty.state import MajestyCharacter, MajestyView
from bot.language.amounts import show_inches
from bot.language.refusal import Refusal
from bot.language.text import code
from bot.parts.budgets.points import plans, prices
from bot.parts.budgets.points.prices import PlannedMove
from bot.parts.budgets.points.words import move_text
from bot.parts.orders.war_scroll import advance
from bot.rules import inches
from bot.rules.rounding import hundredths


def going_nowhere(planned: PlannedMove) -> Refusal:
    """The refusal for a move of no steps."""
    mover, target = planned.profile.mover, planned.plan.target
    if planned.plan.short:
        why = planned.profile.held_by or "no AP left"
        return Refusal(f"{name(mover)} can't move: {why}. End the Turn with {code('/turn end')}.")
    if target is None:
        return Refusal(f"{name(mover)} is already there, so nothing is spent.")
    apart = show_inches(inches.distance(mover.at, target.at))
    way = f" To strike, use {code('/act')}." if isinstance(target, MajestyCharacter) else ""
    return Refusal(f"{name(mover)} is already there, {apart} from {name(target)}.{way}")


def terms(planned: PlannedMove) -> str:
    """A fingerprint of a move, as far as a Host who allows it can tell."""
    plan = planned.plan
    target = plan.target and (plan.target.id, plan.target.at)
    return fingerprint(hundredths(plan.length), plan.price.cost, target)


def _request(view: MajestyView, command: MajestyMove, planned: PlannedMove) -> Option:
    """The button that has a Host allow this very move."""
    mover, ap, wanted = planned.profile.mover, planned.profile.ap, move_text.wanted(planned)
    allowed = replace(command, allowed=True, agreed=terms(planned))
    if view.context.host:
        return Option(label="Allow it", command=allowed)
    return Option(
        label="Ask the Host",
        command=allowed,
        ask=f"{name(mover, stress=True)} asks: {wanted}, with {ap} AP left.",
        verdict=f"{name(mover)} asked: {wanted}, and still has {ap} AP left.",
    )


def too_far(view: MajestyView, command: MajestyMove, planned: PlannedMove) -> Choice:
    """The AP don't cover it: go part of the way, or ask the Host."""
    profile, plan = planned.profile, planned.plan
    options = [_request(view, command, planned)]
    if plan.price.steps and prices.most_steps(profile, None):
        plain_move = replace(command, action=None, amount=None, partway=True)
        options.insert(0, Option(label="Go as far as I can", command=plain_move))
    if plan.gap is not None:
        across = replace(command, across=True)
        (nearer,) = plans.preview(view, [profile.mover], across)
        if not nearer.plan.price.steps:
            options = options[-1:]  # without the Strike, the move is over already
        if nearer.action and prices.affords(profile, nearer.plan):
            label = f"{nearer.action.name} across it anyway · {nearer.plan.price.cost} AP"
            options.append(Option(label=label, command=across))
    left = f"{name(profile.mover)} has {profile.ap} AP left"
    lines = [f"Too far: {move_text.wanted(planned)}, and {left}.", *move_text.working(planned)]
    return Choice("\n".join(lines), options, target=plan.target)


def changed_request(view: MajestyView, command: MajestyMove, planned: PlannedMove) -> Choice:
    """The move is no longer the one that the Host was shown, so show it again."""
    option, lead = _request(view, command, planned), "That has changed, so nothing has moved yet."
    if option.ask:
        return for_the_host(view, replace(option, ask=f"{lead} {option.ask}"))
    return Choice(f"{lead} Now {move_text.wanted(planned)}.", [option])


def too_much_carry(
    view: MajestyView, command: MajestyEndTurn, cast: list[MajestyCharacter], room: int
) -> Refusal:
    """Offer the most AP that can carry over."""
    first = max(cast, key=lambda character: character.budget.ap)
    coming = advance.next_turn_ap(view.rules, first, view.state.current_turn)
    most = f"At most {room}" if room else "No"
    return Choice(
        f"{most} AP can carry over: {name(first)} has {first.budget.ap} left, and the next "
        f"Turn has {coming} of the {view.rules.turn.max_ap} that one Turn may hold.",
        [
            Option(
                label=f"Carry {room} AP" if room else "End turn",
                command=replace(command, carry=room),
            )
        ],
    )
