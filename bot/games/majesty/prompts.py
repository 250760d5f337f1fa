"""Why a move is not made, and the buttons that offer another way."""

from dataclasses import replace

from bot.encounter.prompts import Choice, Option
from bot.encounter.wording import name
from bot.games.majesty import move_text, order, prices
from bot.games.majesty.commands import MajestyEndTurn, MajestyMove
from bot.games.majesty.prices import PlannedMove
from bot.games.majesty.state import MajestyCharacter, MajestyView
from bot.language.amounts import show_inches
from bot.language.refusal import Refusal
from bot.language.text import code
from bot.rules import inches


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


def too_far(view: MajestyView, command: MajestyMove, planned: PlannedMove) -> Choice:
    """The AP don't cover it: go part of the way, or ask the Host."""
    profile, plan = planned.profile, planned.plan
    wanted = move_text.wanted(planned)
    options = []
    if plan.price.steps and prices.most_steps(profile, None):
        plain_move = replace(command, action=None, amount=None, partway=True)
        options.append(Option(label="Go as far as I can", command=plain_move))
    allowed = replace(command, allowed=True)
    if view.context.host:
        options.append(Option(label="Allow it", command=allowed))
    else:
        ask = f"{name(profile.mover, stress=True)} asks: {wanted}, with {profile.ap} AP left."
        options.append(
            Option(
                label="Ask the Host",
                command=allowed,
                ask=ask,
                verdict=f"{name(profile.mover)} still has {profile.ap} AP left.",
            )
        )
    lines = [f"Too far: {wanted}, and {name(profile.mover)} has {profile.ap} AP left."]
    return Choice("\n".join(lines + move_text.working(planned)), options)


def too_much_carry(
    view: MajestyView, command: MajestyEndTurn, cast: list[MajestyCharacter], room: int
) -> Refusal:
    """Offer the most AP that can carry over."""
    first = max(cast, key=lambda character: character.budget.ap)
    coming = order.next_turn_ap(view.rules, first, view.state.current_turn)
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
