"""Allies of Majesty: steps through areas and Songs. Each takes what holds where it starts."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from bot.rules import inches, steps
from bot.rules.inches import Point
from bot.rules.steps import Pace, Rate

MOST_STRETCHES = 2_000


class TooWindingError(ValueError):
    """A way keeps so near an edge, for so many steps, that it would take long to price."""


@dataclass(frozen=True, slots=True)
class Zone:
    """An effect that holds in some part of the field.

    Its rate's `first` is a Song's potency: that many of a Turn's steps that start inside.
    """

    name: str
    rate: Rate
    holds: Callable[[Point], bool]
    clearance: Callable[[Point], float]  # how far from a point nothing changes


@dataclass(frozen=True, slots=True)
class Stretch:
    """Steps of one length, with the rates behind it and the Songs whose potency they use."""

    count: int
    each: float
    rates: tuple[tuple[str, Rate], ...]
    sung: frozenset[str]


@dataclass(frozen=True, slots=True)
class Walk:
    """The steps along one way. If `stuck`, they end where no step is left."""

    stretches: tuple[Stretch, ...]
    stuck: bool = False

    @property
    def pace(self) -> Pace:
        """The lengths of its steps. Any beyond its end are like its last."""
        runs = tuple((stretch.count, stretch.each) for stretch in self.stretches)
        return Pace(runs[-1][1] if runs else 0.0, runs)

    def first(self, taken: int) -> list[tuple[int, Stretch]]:
        """The stretches of the first so many steps, each with how many of them it has."""
        found = []
        for stretch in self.stretches:
            if taken > 0:
                found.append((min(taken, stretch.count), stretch))
            taken -= stretch.count
        return found

    def sung(self, taken: int, before: Mapping[str, int]) -> dict[str, int]:
        """How much of each Song's potency is used once so many steps are taken."""
        used = dict(before)
        for count, stretch in self.first(taken):
            for song in sorted(stretch.sung):
                used[song] = used.get(song, 0) + count
        return used


def _strength(step: float, rate: Rate) -> tuple[float, float]:
    """How many times longer or shorter a rate makes a step. Of two alike, the slower wins."""
    factor = (step + rate.plus) * rate.times / step
    return (max(factor, 1 / factor) if factor > 0 else math.inf), -factor


def walk(
    step: float,
    own: Mapping[str, Rate],
    zones: Sequence[Zone],
    path: Sequence[Point],
    taken: int = 0,
    sung: Mapping[str, int] | None = None,
    most: float = math.inf,
) -> Walk:
    """The steps that cover a way, after `taken` this Turn, of which `sung` used each Song.

    One name counts once, at its strongest, and different names stack. It looks no further once
    it has the `most` that are wanted.
    """
    last = taken + most
    length, gone, used = inches.path_length(path), 0.0, dict(sung or {})
    stretches: list[Stretch] = []
    for _ in range(MOST_STRETCHES):
        here = inches.cut(path, gone)[-1]
        # Each rate that holds, with how many more steps it can last.
        lasting = [(name, rate, _left(rate, taken)) for name, rate in own.items()]
        inside = [
            (z.name, z.rate, _left(z.rate, used.get(z.name, 0))) for z in zones if z.holds(here)
        ]
        holding = [entry for entry in (*lasting, *inside) if entry[2] > 0]
        holding.sort(key=lambda entry: _strength(step, entry[1]))
        rates = {name: Rate(rate.plus, rate.times) for name, rate, _ in holding}
        pace = steps.pace(step, list(rates.values()))
        if pace.immobile:
            return Walk(tuple(stretches), stuck=True)
        room = min((zone.clearance(here) for zone in zones), default=math.inf)
        lengths = (room / pace.usual, (length - gone) / pace.usual + 1)
        count = max(1, int(min(*lengths, *(left for *_, left in holding))))
        songs = frozenset(name for name, rate, left in inside if rate.first and left > 0)
        stretches.append(Stretch(count, pace.usual, tuple(sorted(rates.items())), songs))
        used |= {song: used.get(song, 0) + count for song in songs}
        gone, taken = gone + count * pace.usual, taken + count
        if inches.within(length, gone) or taken >= last:
            return Walk(tuple(stretches))
    raise TooWindingError


def _left(rate: Rate, used: int) -> float:
    return math.inf if rate.first is None else rate.first - used
