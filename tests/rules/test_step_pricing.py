"""Cubit's prices against a naive walker, which takes one step at a time and shares no code."""

import math
import random
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

import pytest

from bot.encounter.commands import Sing
from bot.parts.budgets.points import prices, profiles, quote
from bot.parts.budgets.points.commands import PointsAddArea, PointsMove
from tests.fight import Fight

FIELDS = 400
RATES = {
    "x0.25": (0, 0.25),
    "x0.5": (0, 0.5),
    "x1.5": (0, 1.5),
    "x2": (0, 2),
    "+0.25": (0.25, 1),
    "-0.25": (-0.25, 1),
    "-1": (-1, 1),
}
WINDS, OPPOSING = "Winds of Heaven", "Opposing Winds"


def shown(inches):
    return math.floor(inches * 100 + 0.5 + 1e-7)


@dataclass
class Patch:
    centre: tuple
    size: tuple
    on: str | None
    edge: str
    effect: tuple | None
    affects: str
    hidden: bool


@dataclass
class Singer:
    at: tuple
    side: str
    potency: int
    hidden: bool


@dataclass
class Walker:
    """A member of the party in its Turn, with all that lies around it."""

    at: tuple
    tier: int
    own: dict = field(default_factory=dict)
    own_winds: int = 0
    own_song: int = 0
    patches: list = field(default_factory=list)
    singers: list = field(default_factory=list)
    taken: int = 0
    used: Counter = field(default_factory=Counter)

    def centre(self, patch):
        return self.at if patch.on == "Kandor" else patch.centre

    def inside(self, patch, at):
        centre = self.centre(patch)
        if len(patch.size) == 1:
            return shown(math.dist(centre, at)) <= shown(patch.size[0])
        level = all(shown(abs(at[n] - centre[n]) - patch.size[n] / 2) <= 0 for n in (0, 1))
        rise = at[2] - centre[2]
        if patch.edge == "wall" and len(patch.size) == 3 and rise >= patch.size[2] - 0.005:
            return False  # on the roof, or over it
        return level and (len(patch.size) == 2 or shown(max(-rise, rise - patch.size[2])) <= 0)

    def walls(self, patch, one, other):
        def left_of(a, b, c):
            return (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0])

        if len(patch.size) == 3:
            return self.faces(patch, one, other)
        # A point that rounds onto a wall is inside it.
        (x, y, _), w, d = self.centre(patch), patch.size[0] / 2 + 0.005, patch.size[1] / 2 + 0.005
        corners = [(x - w, y - d), (x + w, y - d), (x + w, y + d), (x - w, y + d), (x - w, y - d)]
        return sum(
            left_of(a, b, one) != left_of(a, b, other)
            and left_of(one, other, a) != left_of(one, other, b)
            for a, b in pairwise(corners)
        )

    def faces(self, patch, one, other):
        """A building's four walls and its roof, one by one."""
        (x, y, z), w, d = self.centre(patch), patch.size[0] / 2 + 0.005, patch.size[1] / 2 + 0.005
        spans = [(x - w, x + w), (y - d, y + d), (z - 0.005, z + patch.size[2] - 0.005)]
        count = 0
        for axis, end in ((0, 0), (0, 1), (1, 0), (1, 1), (2, 1)):
            face = spans[axis][end]
            if (one[axis] < face) != (other[axis] < face):
                share = (face - one[axis]) / (other[axis] - one[axis])
                at = [a + (b - a) * share for a, b in zip(one, other, strict=True)]
                count += all(spans[n][0] <= at[n] <= spans[n][1] for n in range(3) if n != axis)
        return count

    def hears(self, singer):
        seen = [patch for patch in self.patches if not patch.hidden]
        for patch in (patch for patch in seen if patch.edge == "dominion"):
            if self.inside(patch, singer.at) != self.inside(patch, self.at):
                return False
        walls = sum(self.walls(p, singer.at, self.at) for p in seen if p.edge == "wall")
        walls += min(singer.at[2], self.at[2]) <= -0.005 and singer.at != self.at
        return walls < 2 and shown(math.dist(singer.at, self.at)) <= (1200, 700)[walls]

    def next_step(self):
        """Its length, and the Songs whose potency it uses."""
        holding = list(self.own.items())
        for patch in self.patches:
            counts = patch.effect and not patch.hidden and patch.affects != "foes"
            if counts and self.inside(patch, self.at):
                holding.append(patch.effect)
        songs = {WINDS} if self.used[WINDS] < self.own_song else set()
        for singer in self.singers:
            song = WINDS if singer.side == "party" else OPPOSING
            felt = not singer.hidden and (song == WINDS or self.tier <= 1)
            if felt and self.used[song] < singer.potency and self.hears(singer):
                songs.add(song)
        plus, times = 0, 1
        for name in {name for name, _ in holding}:
            rate = max((RATES[rate] for each, rate in holding if each == name), key=strength)
            plus, times = plus + rate[0], times * rate[1]
        if WINDS in songs or self.taken < self.own_winds:
            times *= 2
        return (1 + plus) * times * (0.5 if OPPOSING in songs else 1), songs

    def go(self, corners, most=math.inf):
        """Walk until the end, `most` steps or a standstill. Returns the steps taken."""
        way, gone, count = [self.at, *corners], 0, 0
        length = sum(math.dist(a, b) for a, b in pairwise(way))
        while count < most and shown(gone) < shown(length):
            step, songs = self.next_step()
            if step <= 0:
                return count
            self.used.update(songs)
            gone, count, self.taken = gone + step, count + 1, self.taken + 1
            self.at = along(way, gone)
        if shown(gone) >= shown(length):
            self.at = way[-1]
        return count


def strength(rate):
    """Furthest from no change, as a ratio; of two alike, the slower."""
    factor = (1 + rate[0]) * rate[1]
    return (math.inf if factor <= 0 else max(factor, 1 / factor)), -factor


def along(way, gone):
    for a, b in pairwise(way):
        leg = math.dist(a, b)
        if gone < leg:
            return tuple(p + (q - p) * gone / leg for p, q in zip(a, b, strict=True))
        gone -= leg
    return way[-1]


def spot(dice, span=7):
    """On a half-inch grid, so that steps often start on the very edge of an area."""
    x, y = (dice.randint(-2 * span, 2 * span) / 2 for _ in range(2))
    return (x, y, dice.choice([0, 0, 0, 0, 1, 3]))


def typed(at):
    return "({:f}, {:f}, {:f})".format(*at)


def add_patch(dice, fight, walker, name):
    edge = dice.choice(["open", "open", "open", "wall", "dominion"])
    size = tuple(dice.randint(2, 16) / 2 for _ in range(dice.randint(1 + (edge == "wall"), 3)))
    if edge == "wall":  # off the grid: lines through corners have tests of their own
        size = tuple(side + 0.26 for side in size)
    effect = dice.choice(["Mud", "Mud", "Ice", "Gale"]), dice.choice(list(RATES))
    on = dice.choice([None] * 5 + ["Kandor"])
    patch = Patch(
        centre=spot(dice, 5),
        size=size,
        on=on,
        edge=edge,
        effect=effect if dice.random() < 0.8 else None,
        affects=dice.choice(["everyone", "everyone", "party", "foes"]),
        hidden=dice.random() < 0.15,
    )
    walker.patches.append(patch)
    fight.do(
        PointsAddArea(
            name=name,
            size=" x ".join(f"{side:g}" for side in size),
            at=None if on else typed(patch.centre),
            on=on,
            edge=edge,
            effect=patch.effect and effect[0],
            amount=patch.effect and effect[1],
            affects=patch.affects if patch.effect else "everyone",
            hidden=patch.hidden,
        )
    )


def random_field(dice):
    """The same field twice. Kandor is up, with AP enough for any way."""
    walker = Walker(spot(dice, 4), dice.randint(0, 2))
    fight = Fight("majesty", turn={"max_ap": 99, "flat_ap": 99})
    fight.add("Kandor", typed(walker.at), side="party", swiftness=9, tier=walker.tier)
    for name in ("Alto", "Bass", "Tenor")[: dice.randint(0, 3)]:
        side, hidden = dice.choice(["party", "foes"]), dice.random() < 0.2
        at = spot(dice, 13)
        fight.add(name, typed(at), side=side, hidden=hidden)
        walker.singers.append(singer := Singer(at, side, dice.randint(1, 8), hidden))
        fight.do(Sing(character=name, song=WINDS, amount=singer.potency))
    if dice.random() < 0.1:
        walker.own_song = dice.randint(1, 4)
        fight.do(Sing(character="Kandor", song=WINDS, amount=walker.own_song))
    if dice.random() < 0.2:
        walker.own_winds = dice.randint(1, 4)
        fight.effect("Kandor", WINDS, str(walker.own_winds))
    if dice.random() < 0.4:
        walker.own["Mud"] = dice.choice(["x0.5", "x1.5", "+0.25"])
        fight.effect("Kandor", "Mud", walker.own["Mud"])
    for name in ("Nave", "Crypt", "Vestry", "Porch")[: dice.randint(0, 4)]:
        add_patch(dice, fight, walker, name)
    return fight.begin(), walker


def random_way(dice, start):
    corners = [spot(dice) for _ in range(dice.randint(1, 3))]
    if dice.random() < 0.4:
        corners[0] = (corners[0][0], *start[1:])
    return corners if shown(math.dist(start, corners[0])) else random_way(dice, start)


@pytest.mark.parametrize("first", range(0, FIELDS, 100))
def test_three_moves_of_a_turn_cost_and_end_as_the_naive_walkers_do(first):
    compared = 0
    for seed in range(first, first + 100):
        dice = random.Random(seed)
        fight, walker = random_field(dice)
        for _ in range(3):
            left = fight["Kandor"].budget.ap
            held = profiles.profile_of(fight.view, fight["Kandor"]).held_by
            assert bool(held) == (walker.next_step()[0] <= 0), seed
            if held or not left:
                break
            corners, ap = random_way(dice, walker.at), min(left, dice.choice([2, 5, 30, 30]))
            fight.move("Kandor", " then ".join(map(typed, corners)), ap=ap)
            assert left - fight["Kandor"].budget.ap == walker.go(corners, ap), seed
            assert fight["Kandor"].at == pytest.approx(walker.at, abs=1e-4), seed
            walker.at, compared = fight["Kandor"].at, compared + 1
    assert compared > 250


def test_a_whole_way_is_quoted_at_the_naive_walkers_price():
    compared = 0
    for seed in range(FIELDS // 2):
        dice = random.Random(-seed)
        fight, walker = random_field(dice)
        corners = random_way(dice, walker.at)
        if count := walker.go(corners):
            command = PointsMove(to=" then ".join(map(typed, corners)))
            (move,) = quote.read(fight.view, [fight["Kandor"]], command).planned
            assert (move.price.cost, move.short) == (count, walker.at != corners[-1]), seed
            compared += 1
    assert compared > 170


def test_so_many_ap_in_a_direction_go_as_far_as_the_naive_walker():
    compared = 0
    for seed in range(FIELDS // 2):
        dice = random.Random(FIELDS + seed)
        fight, walker = random_field(dice)
        (x, y, z), ap = walker.at, dice.randint(1, 12)
        profile = profiles.profile_of(fight.view, fight["Kandor"])
        count = walker.go([(x + 1000, y, z)], ap)
        assert prices.reach_toward(profile, (1, 0, 0), ap) == pytest.approx(
            walker.at[0] - x, abs=1e-4
        ), seed
        if count:
            kandor = fight.move("Kandor", "east", ap=ap)["Kandor"]
            assert (kandor.budget.spent, kandor.at) == (count, pytest.approx(walker.at)), seed
            compared += 1
    assert compared > 170
