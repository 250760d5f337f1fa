"""A walk that works out where it crosses edges takes the steps of one that asks at each."""

import math
import random
from dataclasses import replace

import pytest

from bot.rules import inches, regions
from bot.rules.regions import Box, Sphere
from bot.rules.steps import Rate
from bot.rules.terrain import Zone, walk

RATES = [Rate(times=0.5), Rate(times=2), Rate(plus=0.5), Rate(times=0.3), Rate(plus=-0.5)]


def spot(chance):
    """Often on whole inches, where steps land on edges, or a rounding's width from them."""
    if chance.random() < 0.3:
        return inches.point(*(chance.uniform(-6, 6) for _ in range(3)))
    off = chance.choice([0, 0, 0, 0.004, 0.0049, 0.005, -0.005, 0.006])
    return inches.point(chance.randint(-4, 4) + off, chance.randint(-2, 2) + off, 0)


def region(chance):
    sizes = [chance.choice([1, 2, 4, 2.345]) for _ in range(chance.randint(1, 3))]
    return (Sphere if len(sizes) == 1 else Box)(spot(chance), *sizes)


def zone(chance):
    shape = region(chance)
    if chance.random() < 0.7:
        name, rate = chance.choice(["Mud", "Ice", "Tar"]), chance.choice(RATES)
        return Zone(name, rate, shape.holds, shape.clearance, shape)
    song = Rate(times=2, first=chance.randint(1, 4))
    if chance.random() < 0.5:
        return Zone("Winds", song, shape.holds, shape.clearance, shape)
    return Zone("Winds", song, lambda at: shape.holds(at) and at[0] > 0, lambda _: 0.0, shape, True)


def one_by_one(zones, path):
    """Each step as a walk of its own from where it starts, and whether they end stuck."""
    found, gone, sung = [], 0.0, {}
    while not found or not inches.within(inches.path_length(path), gone):
        here = inches.cut(path, gone)[-1]
        holding = [replace(each, region=None) for each in zones if each.holds(here)]
        if (walked := walk(1, {}, holding, [here], sung=sung)).stuck:
            return found, True
        (step,) = walked.stretches
        found.append((step.each, step.rates, step.sung))
        gone, sung = gone + step.each, walked.sung(1, sung)
    return found, False


def test_a_slanting_way_meets_an_edge_where_the_geometry_says():
    mud = Sphere((3, 5, 9), 1.5)  # its centre is 7" along the way, which is 14" long
    zones = [Zone("Mud", Rate(times=0.5), mud.holds, mud.clearance, mud)]
    assert walk(1, {}, zones, [(1, 2, 3), (5, 8, 15)]).pace.runs(17) == [(6, 1), (6, 0.5), (5, 1)]
    assert (6, 0.5) in walk(1, {}, zones, [(3, 5, 0), (3, 0, 9), (3, 9, 9)]).pace.runs(20)


@pytest.mark.parametrize("seed", range(8))
def test_the_steps_are_those_that_asking_at_each_would_give(seed):
    chance = random.Random(seed)
    for _ in range(150):
        zones = [zone(chance) for _ in range(chance.randint(1, 8))]
        path = [spot(chance) for _ in range(chance.randint(1, 4))]
        expected, stuck = one_by_one(zones, path)
        walked = walk(1, {}, zones, path)
        steps = [(s.each, s.rates, s.sung) for s in walked.stretches for _ in range(s.count)]
        assert (steps if stuck else steps[: len(expected)], walked.stuck) == (expected, stuck)


def test_a_zone_is_not_asked_away_from_its_edge():
    def never(_):
        raise AssertionError

    shapes = [Sphere((5, 0, 0), 2), Box((12, 1, 0), 4, 2), Sphere((0, 50, 0), 2)]
    zones = [Zone("Mud", Rate(times=0.5), never, never, shape) for shape in shapes]
    assert walk(1, {}, zones, [(0, 0, 0), (9000, 0, 0)]).pace.steps_for(20) == 29


def test_a_song_is_asked_of_one_singer_and_only_while_its_potency_lasts():
    asked = []
    song = Zone("Winds", Rate(times=2, first=3), lambda at: not asked.append(at), lambda _: 0.0)
    walk(1, {}, [song] * 40, [(0, 0, 0), (30, 0, 0)])
    assert [x for x, _, _ in asked] == [0, 2, 4]


def test_a_line_is_near_every_region_that_it_meets():
    chance = random.Random(0)
    for _ in range(500):
        shapes, start, end = [region(chance) for _ in range(6)], spot(chance), spot(chance)
        near = regions.near_line([shape.around for shape in shapes], start, end)
        for shape in (shape for n, shape in enumerate(shapes) if n not in near):
            assert not any([shape.meets(start, end), shape.holds(start), shape.holds(end)])
            assert not regions.walls_crossed(shape, start, end)
    circles = [(5, 3, 1), (5, 0.5, 1), (12, 0, 1), (-2, 0, 1), (0, 0, math.inf)]
    assert regions.near_line(circles, (0, 0, 0), (10, 0, 0)) == [1, 4]
