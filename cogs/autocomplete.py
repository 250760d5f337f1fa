"""Autocomplete for every option that names something."""

from collections.abc import Callable, Coroutine, Iterable
from typing import Any

import discord
from discord import app_commands

from bot.encounter.commands import Move
from bot.encounter.protocols.game import game_of
from bot.encounter.shortcuts import Suggestion
from bot.encounter.view import EncounterView
from bot.play import suggestions
from bot.play.completion import among
from cogs.base import RunnerCog, given

Choices = list[app_commands.Choice[str]]
Callback = Callable[[discord.Interaction, str], Coroutine[Any, Any, Choices]]
Source = Callable[[EncounterView, str, app_commands.Namespace], list[Suggestion]]


def from_view(source: Source, without_encounter: Iterable[str] = ()) -> Callback:
    """Autocomplete from the channel's encounter, as the person typing sees it."""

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


def for_hosts(source: Source) -> Callback:
    """Autocomplete that gives players nothing."""
    return from_view(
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
            with_=getattr(filled, "with") or None,
        ),
    )
    return suggestions.routes(view, move)


def _by_secrecy(view: EncounterView, typed: str, *, hidden: bool) -> list[Suggestion]:
    return [
        *suggestions.names(view, typed, hidden=hidden),
        *suggestions.areas(view, typed, hidden=hidden),
    ]


def _actions(*, with_move: bool) -> Callback:
    return from_view(
        lambda view, typed, _: game_of(view).phrasing.suggest_actions(
            view.rules, typed, with_move=with_move
        )
    )


def fixed(*values: str) -> Callback:
    """Examples for an option that also takes other text."""
    return from_view(lambda _view, typed, _: among(values, typed), values)


def option_words(option: str) -> Callback:
    """The words that the channel's game has for an option, if it has the option."""

    def source(view: EncounterView, typed: str, _: app_commands.Namespace) -> list[Suggestion]:
        words = game_of(view).option_words.get(option)
        return among(words(view.rules), typed) if words else []

    return from_view(source)


route = from_view(_route)
own_character = from_view(lambda view, typed, _: suggestions.names(view, typed, own=True))
character = from_view(lambda view, typed, _: suggestions.names(view, typed))
anything = from_view(lambda view, typed, _: suggestions.names(view, typed, places=True))
bearer = from_view(lambda view, typed, _: suggestions.bearers(view, typed))
passenger = from_view(lambda view, typed, _: suggestions.passengers(view, typed))
spot = from_view(lambda view, typed, _: suggestions.spots(view, typed))
action = _actions(with_move=False)
move_action = _actions(with_move=True)
effect = from_view(lambda view, typed, _: suggestions.effects(view, typed))
borne_effect = from_view(lambda view, typed, _: suggestions.borne_effects(view, typed))
length = from_view(
    lambda view, typed, _: game_of(view).phrasing.suggest_lengths(view.rules, typed),
    ("7.5", "close", "short", "far"),
)
place = for_hosts(lambda view, typed, _: among((p.name for p in view.state.places.values()), typed))
area = from_view(lambda view, typed, _: suggestions.areas(view, typed))
counter = from_view(lambda view, typed, _: suggestions.counter_names(view, typed))
weapon = from_view(lambda view, typed, _: suggestions.weapons(view, typed))
agility = fixed("1", "2", "3", "4", "5", "Reach", "Close", "Short", "Far")
visible_character = for_hosts(lambda view, typed, _: _by_secrecy(view, typed, hidden=False))
hidden_character = for_hosts(lambda view, typed, _: _by_secrecy(view, typed, hidden=True))
