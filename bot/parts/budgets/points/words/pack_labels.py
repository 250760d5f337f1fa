"""Former."""

# ruff: noqa
# mypy: ignore-errors
from dataclasses import replace
from bot.parts.budgets.points.quote import PointsQuote


class PackLabels:
    def __init__(self, view, cast, command):
        self.given = view, cast, command

    def facts(self, route, action):
        view, cast, command = self.given
        return " · ".join(
            PointsQuote(view, cast, route, replace(command, action=action, with_=None)).facts()
        )
