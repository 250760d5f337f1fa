"""What a typed move would come to. Moves, suggestions and buttons all ask here."""

from dataclasses import replace

from bot.games.majesty.commands import MajestyMove
from bot.games.majesty.state import MajestyCharacter, MajestyView
from bot.language.amounts import in_range
from bot.language.names import Names
from bot.language.refusal import Refusal
from bot.language.text import code
from bot.parts.budgets.points import company, prices
from bot.parts.budgets.points.prices import MovementProfile, PlannedMove, PricedAction
from bot.parts.field.paths import InchRoute
from bot.parts.field.placing import arrivals, carrying, packs
from bot.parts.field.reading.route import Reading, one_action
from bot.play.names import selection
from bot.rules import limits
from bot.rules.ruleset import Majesty


def action_names(rules: Majesty) -> Names[str]:
    """The listed actions, to look one up by."""
    return Names((action, action) for action in rules.actions)


def understood(
    view: MajestyView, cast: list[MajestyCharacter], command: MajestyMove
) -> MajestyMove:
    """A move with any action that its words imply."""
    return with_action(view.rules, command, Reading(view, cast, command.to).action)


def with_action(rules: Majesty, command: MajestyMove, implied: str | None) -> MajestyMove:
    """The same once the words are read. Going only as far as the AP go gives up the action."""
    if implied is None or command.partway:
        return command
    given = listed_action(rules, command) if command.action is not None else None
    return replace(command, action=one_action(given, implied))


def listed_action(rules: Majesty, command: MajestyMove) -> str | None:
    """The action that a move includes, once its options are seen to make sense."""
    if command.ap is not None:
        in_range(command.ap, "ap", 1, limits.LENGTH)
    if command.action is not None:
        return action_names(rules).find(selection.typed_name(command.action), "an action")
    if command.amount is not None:
        raise Refusal(f"{code('amount')} sets an action's included steps. Add {code('action:')}.")
    return None


def for_route(
    view: MajestyView,
    profiles: list[MovementProfile],
    actions: list[PricedAction | None],
    route: InchRoute,
    command: MajestyMove,
) -> list[PlannedMove]:
    """What a route would cost each mover. One who moves alone may not afford it."""
    if len(profiles) > 1:
        return packs.plan_moves(view, profiles, actions, route, command.ap)
    plan = prices.plan(
        view.rules, profiles[0], route, action=actions[0], ap=command.ap, partway=command.partway
    )
    return [PlannedMove(profiles[0], plan, actions[0], route)]


def for_command(
    view: MajestyView, cast: list[MajestyCharacter], command: MajestyMove
) -> list[PlannedMove]:
    """A typed move as it would be made: at the preview's prices, and onto free spots."""
    return on_free_spots(view, preview(view, cast, command))


def on_free_spots(view: MajestyView, moves: list[PlannedMove]) -> list[PlannedMove]:
    """The same moves at the same prices, with bases kept apart."""
    return packs.spread(view, moves) if len(moves) > 1 else [arrivals.alone(view, moves[0])]


def preview(
    view: MajestyView, cast: list[MajestyCharacter], command: MajestyMove
) -> list[PlannedMove]:
    """What a typed move would cost."""
    rules, reading = view.rules, Reading(view, cast, command.to)
    action = listed_action(rules, with_action(rules, command, reading.action))
    profiles = profiles_for(view, cast, command)
    actions = priced_actions(rules, profiles, action, command.amount)
    return for_route(view, profiles, actions, reading.route, command)


def profiles_for(
    view: MajestyView, cast: list[MajestyCharacter], command: MajestyMove
) -> list[MovementProfile]:
    """How each moves under a command's options."""
    profiles = [prices.profile_of(view, character) for character in cast]
    if command.with_:
        carried = carrying.requested(view, cast, command.with_)
        profiles = [company.carrying(view, profiles[0], carried)]
    return [replace(each, parted=None) for each in profiles] if command.across else profiles


def priced_actions(
    rules: Majesty, profiles: list[MovementProfile], action: str | None, amount: int | None
) -> list[PricedAction | None]:
    """A move's action at each mover's price."""
    return [prices.priced_action(rules, w, action, amount) if action else None for w in profiles]
