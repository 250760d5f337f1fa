"""The commands and options that come with the graph."""

from typing import Literal

from bot.encounter.commands import Command, HostCommand, Push, SetPlace
from bot.rules.band_ruleset import Band


class GraphPush(Push):
    """/host push."""

    to: str | None = None


class GraphSetPlace(SetPlace):
    """/host place."""

    kind: Literal["set place"] = "set place"
    obstacle: str | None = None


class Measure(Command):
    """The answer to "How far?", between two characters or places by id."""

    kind: Literal["measure"] = "measure"
    origin: int
    target: int
    metres: float


class Settle(HostCommand):
    """The band that a Host taps for a distance in doubt. `spots` says where the two stood."""

    kind: Literal["settle"] = "settle"
    origin: int
    target: int
    band: Band
    spots: str
    asks_on: bool = False  # the Host is setting the scene, so the next doubt is put too


class Correct(HostCommand):
    """Another band for a distance that a player gave."""

    link: int
    band: Band
