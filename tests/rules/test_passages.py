"""Where a slanting line is inside a region."""

import pytest

from bot.rules import regions
from bot.rules.regions import Box, Building, Dome, Sphere

# The line from START to END is 14" long, in the direction (2, 3, 6) / 7.
START, MIDDLE, END, WAY = (1, 2, 3), (3, 5, 9), (5, 8, 15), (2 / 7, 3 / 7, 6 / 7)
BESIDE = (9, 7, 6)  # 7" from MIDDLE, square to the line


def test_the_nearest_point_of_a_slanting_line():
    assert regions.nearest_point(START, END, BESIDE) == pytest.approx(MIDDLE)


@pytest.mark.parametrize(
    ("region", "first", "last"),
    [
        (Sphere(MIDDLE, 2), 5, 9),
        (Sphere(MIDDLE, 0.5), 6.5, 7.5),
        (Sphere(BESIDE, 8.75), 1.75, 12.25),  # 5.25, 7 and 8.75 make a right angle
        (Box(MIDDLE, 2, 9), 3.5, 10.5),
        (Box(MIDDLE, 9, 3), 3.5, 10.5),
        (Box(MIDDLE, 9, 9, 3), 7, 10.5),
    ],
)
def test_from_and_until_how_far_along_it_is_inside(region, first, last):
    assert region.span(START, END) == pytest.approx((first / 14, last / 14))
    maybe, sure, until, gone = passage = region.passage(START, WAY)
    assert passage == pytest.approx((first, first, last, last), abs=0.025)
    assert maybe < sure < until < gone


@pytest.mark.parametrize("region", [Sphere(BESIDE, 6.9), Box(BESIDE, 1, 1)])
def test_a_line_that_passes_by_is_never_inside(region):
    assert (region.span(START, END), region.passage(START, WAY)) == (None, None)


@pytest.mark.parametrize(("north", "passes"), [(1.0055, True), (1.0045, True), (1.01, False)])
@pytest.mark.parametrize("region", [Sphere((0, 0, 0), 1), Box((0, 0, 0), 2, 2)])
def test_a_line_within_rounding_of_an_edge_is_never_surely_inside(region, north, passes):
    for side in (north, -north):
        passage = region.passage((-5, side, 0), (1, 0, 0))
        assert bool(passage) is passes
        assert not passes or passage[1] == passage[2]


@pytest.mark.parametrize(
    ("start", "way", "passage"),
    [
        ((-9, 0, 0), (1, 0, 0), (4, 4, 14, 14)),
        ((-9, 0, 3), (1, 0, 0), (5, 5, 13, 13)),
        ((-9, 0, -3), (1, 0, 0), (5, 13, 13, 13)),
        ((-9, 0, -0.005), (1, 0, 0), (4, 14, 14, 14)),
        ((-8, 0, -6), (0.8, 0, 0.6), (5, 10, 15, 15)),
        ((-8, 0, 6), (0.8, 0, -0.6), (5, 5, 10, 15)),
        ((4, 0, -9), (0, 0, -1), (-12, -12, -9, -6)),
        ((0, 9, 0), (1, 0, 0), None),
    ],
)
def test_a_dome_is_sure_only_above_the_ground(start, way, passage):
    found = Dome((0, 0, 0), 5).passage(start, way)
    assert found == (passage and pytest.approx(passage, abs=0.02))


def test_the_circle_around_a_box_passes_through_its_corners():
    assert Box((1, 2, 3), 6, 8).around == pytest.approx((1, 2, 5), abs=0.02)


def test_the_circles_near_a_slanting_line():
    start, end = (1, 2, 0), (7, 10, 0)  # 10" long
    on, beside, before, past = (4, 6), (8, 3), (-2, -2), (10, 14)  # the last three are 5" off
    circles = [(*centre, radius) for centre in (on, beside, before, past) for radius in (4.9, 5.1)]
    assert regions.near_line(circles, start, end) == [0, 1, 3, 5, 7]
    assert regions.near_line([(0, 0, 1), (1.1, 0, 1), (0, 1.1, 1)], (0, 0, 0), (0, 0, 9)) == [0]


TOWER = Building((10, 20, 5), 2, 2, 6)  # it stands 5" up, and its roof is at 11"


@pytest.mark.parametrize(
    ("one", "other", "walls"),
    [
        ((10, 16, 1), (10, 24, 9), 1),  # in through the floor's middle, and out by a wall
        ((10, 24, 1), (10, 16, 9), 1),
        ((10, 14, 1), (10, 26, 13), 2),  # up to the floor's level before its south wall
        ((10, 18, 1), (10, 26, 9), 0),  # and after its north wall
        ((5, 20, 10), (15, 20, 10), 2),
        ((5, 20, 12), (15, 20, 12), 0),
    ],
)
def test_a_building_aloft_has_walls_only_between_its_floor_and_its_roof(one, other, walls):
    assert regions.walls_crossed(TOWER, one, other) == walls


def test_a_narrow_building_has_walls_and_a_roof():
    shed = Building((10, 20, 0), 0.5, 0.5, 6)
    assert regions.walls_crossed(shed, (0, 20, 1), (20, 20, 1)) == 2
    assert shed.is_under((10, 20, 6))


def test_a_box_is_as_deep_to_the_south_as_to_the_north():
    assert Box((0, 0, 0), 2, 4).span((0, -5, 0), (0, 5, 0)) == pytest.approx((0.3, 0.7))


def test_a_line_is_through_the_ground_if_an_end_is_below_it():
    pit, well, top = (0, 0, -1), (5, 0, -1), (5, 0, 0)
    ends = [(pit, top), (top, pit), (pit, well), (pit, pit), (top, (0, 0, 0))]
    assert [regions.through_ground(*pair) for pair in ends] == [True, True, True, False, False]
