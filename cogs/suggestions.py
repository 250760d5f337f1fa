"""Autocomplete for every option that names something."""

from collections.abc import Callable, Coroutine, Iterable
from typing import Any

import discord
from discord import app_commands

from bot.encounter import completing, questions
from bot.encounter.commands import Move
from bot.encounter.hints import Suggestion
from bot.encounter.table import Table
from cogs.base import DeskCog

Choices = list[app_commands.Choice[str]]
Callback = Callable[[discord.Interaction, str], Coroutine[Any, Any, Choices]]
Source = Callable[[Table[Any], str, app_commands.Namespace], list[Suggestion]]


def _callback(source: Source, without_encounter: Iterable[str] = ()) -> Callback:
    async def suggest(interaction: discord.Interaction, typed: str) -> Choices:
        cog = getattr(interaction.command, "binding", None)
        if not isinstance(cog, DeskCog):
            return []
        return await cog.desk.suggest(
            interaction,
            lambda table: (
                source(table, typed, interaction.namespace)
                if table
                else completing.among(without_encounter, typed)
            ),
        )

    return suggest


def _for_hosts(source: Source) -> Callback:
    return _callback(
        lambda table, typed, filled: source(table, typed, filled) if table.context.host else []
    )


def _route(table: Table[Any], typed: str, filled: app_commands.Namespace) -> list[Suggestion]:
    move = Move(
        to=typed,
        character=filled.character or None,
        action=filled.action or None,
        ap=filled.ap if isinstance(filled.ap, int) else None,
        amount=filled.amount if isinstance(filled.amount, int) else None,
    )
    return questions.routes(table, move)


def fixed(*values: str) -> Callback:
    """Examples for an option that also takes other text."""
    return _callback(lambda _table, typed, _: completing.among(values, typed), values)


route = _callback(_route)
own_character = _callback(lambda table, typed, _: completing.names(table, typed, own=True))
character = _callback(lambda table, typed, _: completing.names(table, typed))
anything = _callback(lambda table, typed, _: completing.names(table, typed, places=True))
bearer = _callback(lambda table, typed, _: completing.bearers(table, typed))
spot = _callback(lambda table, typed, _: completing.spots(table, typed))
action = _callback(lambda table, typed, _: completing.actions(table, typed))
effect = _callback(lambda table, typed, _: completing.effects(table, typed))
borne_effect = _callback(lambda table, typed, _: completing.borne_effects(table, typed))
length = _callback(
    lambda table, typed, _: completing.lengths(table, typed), ("7.5", "close", "short", "far")
)
place = _for_hosts(
    lambda table, typed, _: completing.among((p.name for p in table.state.places.values()), typed)
)
visible_character = _for_hosts(lambda table, typed, _: completing.names(table, typed, hidden=False))
hidden_character = _for_hosts(lambda table, typed, _: completing.names(table, typed, hidden=True))
