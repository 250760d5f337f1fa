"""Former."""

# ruff: noqa
# mypy: ignore-errors
from dataclasses import replace
from bot.parts.budgets.points import company, prices, quote
from bot.parts.budgets.points.quote import _listed_action as listed_action
from bot.parts.field.placing import carrying
from bot.parts.field.reading.route import one_action


def preview(view, cast, command):
    return quote.read(view, cast, command).planned


def for_command(view, cast, command):
    return quote.read(view, cast, command).placed


def with_action(rules, command, implied):
    if implied is None or command.partway:
        return command
    return replace(
        command,
        action=one_action(
            listed_action(rules, command) if command.action is not None else None, implied
        ),
    )


def profiles_for(view, cast, command):
    return [
        company.carrying(
            view, prices.profile_of(view, cast[0]), carrying.requested(view, cast, command.with_)
        )
    ]


def priced_actions(rules, profiles, action, amount):
    return [prices.priced_action(rules, w, action, amount) if action else None for w in profiles]
