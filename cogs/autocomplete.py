"""Autocomplete for every option that names something."""

from collections.abc import Callable, Coroutine, Iterable
from typing import Any

import discord
from discord import app_commands

from bot.encounter import suggestions
from bot.encounter.commands import Move
from bot.encounter.completion import Suggestion, among
from bot.encounter.view import EncounterView
from cogs.base import RunnerCog, given

Choices = list[app_commands.Choice[str]]
Callback = Callable[[discord.Interaction, str], Coroutine[Any, Any, Choices]]
Source = Callable[[EncounterView, str, app_commands.Namespace], list[Suggestion]]


def _callback(source: Source, without_encounter: Iterable[str] = ()) -> Callback:
    async def suggest(interaction: discord.Interaction, typed: str) -> Choices:
        cog = getattr(interaction.command, "binding", None)
        if not isinstance(cog, RunnerCog):
            return []
        return await cog.runner.suggest(
            interaction,
            lambda view: (
                source(view, typed, interaction.namespace)
                if view
                else among(without_encounter, typed)
            ),
        )

    return suggest


def _for_hosts(source: Source) -> Callback:
    return _callback(
        lambda view, typed, filled: source(view, typed, filled) if view.context.host else []
    )


def _route(view: EncounterView, typed: str, filled: app_commands.Namespace) -> list[Suggestion]:
    move = Move(
        to=typed,
        character=filled.character or None,
        options=given(
            action=filled.action or None,
            ap=filled.ap if isinstance(filled.ap, int) else None,
            amount=filled.amount if isinstance(filled.amount, int) else None,
        ),
    )
    return suggestions.routes(view, move)


def fixed(*values: str) -> Callback:
    """Examples for an option that also takes other text."""
    return _callback(lambda _view, typed, _: among(values, typed), values)


route = _callback(_route)
own_character = _callback(lambda view, typed, _: suggestions.names(view, typed, own=True))
character = _callback(lambda view, typed, _: suggestions.names(view, typed))
anything = _callback(lambda view, typed, _: suggestions.names(view, typed, places=True))
bearer = _callback(lambda view, typed, _: suggestions.bearers(view, typed))
spot = _callback(lambda view, typed, _: suggestions.spots(view, typed))
action = _callback(lambda view, typed, _: view.game.suggest_actions(view.rules, typed))
effect = _callback(lambda view, typed, _: suggestions.effects(view, typed))
borne_effect = _callback(lambda view, typed, _: suggestions.borne_effects(view, typed))
length = _callback(
    lambda view, typed, _: view.game.suggest_lengths(view.rules, typed),
    ("7.5", "close", "short", "far"),
)
place = _for_hosts(
    lambda view, typed, _: among((p.name for p in view.state.places.values()), typed)
)
visible_character = _for_hosts(lambda view, typed, _: suggestions.names(view, typed, hidden=False))
hidden_character = _for_hosts(lambda view, typed, _: suggestions.names(view, typed, hidden=True))
