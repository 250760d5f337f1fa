"""Spheres and boxes: who is inside, and how many walls a line crosses."""

import pytest

from bot.rules.regions import Box, Building, Sphere, nearest_approach, walls_crossed

BALL = Sphere((0, 0, 0), 5)
ROOM = Box((1, 2, 3), 10, 20)  # x from −4 to 6, y from −8 to 12
LOFT = Box((1, 2, 3), 10, 20, 8)  # and z from 3 to 11
HOSPITAL = Building((0, 0, 0), 20, 12, 6)


@pytest.mark.parametrize(
    ("region", "at", "inside"),
    [
        (BALL, (3, 4, 0), True),
        (BALL, (3, 4, 1), False),
        (BALL, (0, 0, -5.004), True),
        (BALL, (0, 0, -5.005), False),
        (ROOM, (6, 12, 900), True),
        (ROOM, (-4, -8, -900), True),
        (ROOM, (6.004, 0, 0), True),
        (ROOM, (6.005, 0, 0), False),
        (ROOM, (-4.01, 0, 0), False),
        (ROOM, (0, 12.01, 0), False),
        (ROOM, (0, -8.01, 0), False),
        (LOFT, (0, 0, 3), True),
        (LOFT, (0, 0, 11), True),
        (LOFT, (0, 0, 2.99), False),
        (LOFT, (0, 0, 11.01), False),
    ],
)
def test_the_edge_is_inside_after_the_usual_rounding(region, at, inside):
    assert region.holds(at) is inside


@pytest.mark.parametrize(
    ("region", "at", "room"),
    [
        (BALL, (1, 0, 0), 3.99),
        (BALL, (0, 8, 0), 2.99),
        (BALL, (3, 4, 0), 0),
        (ROOM, (1, 11, 0), 0.99),
        (ROOM, (9, 0, 0), 2.99),
        (ROOM, (6, 0, 0), 0),
        (LOFT, (1, 2, 4), 0.99),
    ],
)
def test_clearance_stops_a_rounding_short_of_the_edge(region, at, room):
    assert region.clearance(at) == pytest.approx(room)


@pytest.mark.parametrize(
    ("end", "other", "apart"),
    [
        ((11, 1, 1), (4, 4, 5), 5),
        ((11, 1, 1), (-2, 5, 1), 5),
        ((11, 1, 1), (14, 5, 1), 5),
        ((1, 1, 1), (4, 5, 1), 5),
        ((1.5, 1, 1), (1.25, 3, 1), 2),
    ],
)
def test_the_nearest_approach_is_of_the_line_between_its_ends(end, other, apart):
    assert nearest_approach((1, 1, 1), end, other) == pytest.approx(apart)


@pytest.mark.parametrize(
    ("region", "start", "end", "meets"),
    [
        (BALL, (-9, 5, 0), (9, 5, 0), True),
        (BALL, (-9, 5.01, 0), (9, 5.01, 0), False),
        (BALL, (9, 0, 0), (6, 0, 0), False),
        (ROOM, (-9, 12, 0), (9, 12, 0), True),
        (ROOM, (-9, -8, 0), (9, -8, 0), True),
        (ROOM, (-9, 12.01, 0), (9, 12.01, 0), False),
        (ROOM, (-9, -8.01, 0), (9, -8.01, 0), False),
        (ROOM, (9, 0, 0), (6, 0, 0), True),
        (ROOM, (-9, 0, 0), (-4, 0, 0), True),
        (ROOM, (9, 0, 0), (6.5, 0, 0), False),
        (ROOM, (6.5, 0, 0), (9, 0, 0), False),
        (ROOM, (0, 0, 0), (0, 0, 0), True),
        (ROOM, (5, 14, 0), (8, 11, 0), False),
        (LOFT, (-9, 0, 0), (9, 0, 0), False),
        (LOFT, (-9, 0, 0), (9, 0, 9), True),
    ],
)
def test_whether_a_line_is_anywhere_inside(region, start, end, meets):
    assert region.meets(start, end) is meets


@pytest.mark.parametrize(
    ("region", "one", "other", "walls"),
    [
        (ROOM, (0, 0, 0), (5, 11, 0), 0),
        (ROOM, (0, 0, 0), (6, 0, 0), 0),
        (ROOM, (0, 0, 0), (7, 0, 0), 1),
        (ROOM, (-5, 0, 0), (7, 0, 0), 2),
        (ROOM, (7, 0, 0), (7, 30, 0), 0),
        (ROOM, (5, 11, 0), (7, 13, 0), 1),  # through the end that two walls share
        (ROOM, (-5, -10, 0), (7, 14, 0), 2),  # in at one corner and out at another
        (ROOM, (5, 13, 0), (7, 11, 0), 0),  # grazing a corner
        (ROOM, (5, 12.9, 0), (7, 10.9, 0), 2),
        (ROOM, (6, -20, 0), (6, 20, 0), 0),  # along a wall
        (LOFT, (0, 0, 4), (0, 0, 50), 0),  # a plain box has no roof
        (LOFT, (-5, 0, 50), (7, 0, -50), 2),
        (BALL, (0, 0, 0), (0, 6, 0), 1),
        (BALL, (-9, 0, 50), (9, 0, 50), 2),
        (BALL, (-9, 5, 0), (9, 5, 0), 0),
        (Sphere((0, 1, 9), 5), (0, 5, 0), (0, 7, 0), 1),
    ],
)
def test_walls_are_of_any_height_and_count_alike_both_ways(region, one, other, walls):
    assert walls_crossed(region, one, other) == walls_crossed(region, other, one) == walls


@pytest.mark.parametrize(
    ("at", "inside", "on_it"),
    [
        ((0, 0, 0), True, False),
        ((10, 6, 5.994), True, False),
        ((10, 6, 5.996), False, True),
        ((-10.004, 0, 6.004), False, True),
        ((10.01, 0, 6), False, False),
        ((0, 0, 6.01), False, False),
        ((0, 0, -0.01), False, False),
    ],
)
def test_whoever_is_on_a_roof_is_outside(at, inside, on_it):
    assert (HOSPITAL.holds(at), HOSPITAL.is_under(at)) == (inside, on_it)


@pytest.mark.parametrize(
    ("one", "other", "walls"),
    [
        ((0, 0, 8), (11, 0, 9), 0),  # over it
        ((0, 0, 8), (8, 0, 1), 1),  # the roof
        ((0, 0, 8), (15, 0, 0), 2),  # the roof and a wall
        ((0, 0, 6), (0, 0, 5.99), 1),
        ((-15, 0, 6), (15, 0, 6), 0),  # along the roof
        ((10, 0, 6), (10.5, 0, 0), 0),  # down from its edge
        ((9, 0, 5), (11, 0, 7), 1),  # where a wall and the roof meet
        ((9, 5, 5), (11, 7, 7), 1),  # where two walls and the roof meet
        ((9, 0, 7), (11, 0, 5), 0),  # grazing that edge
        ((-15, 0, 0), (15, 0, 0), 2),
        ((-15, 6, 0), (15, 6, 0), 0),  # along a wall
        ((-9, 0, 0), (9, 5, 5), 0),
        ((0, 0, -3), (0, 0, 3), 0),  # it has no floor
        ((0, 0, -3), (10, 0, 0), 0),
        ((0, 0, -3), (0, 0, 9), 1),
        ((0, 0, -1), (15, 0, 3), 1),
        ((14, 0, -1), (0, 0, 5), 1),
        ((-15, 0, -1), (15, 0, -1), 0),  # under it
        ((0, 0, -9), (15, 0, 1), 0),
    ],
)
def test_a_line_crosses_only_the_walls_and_the_roof_that_it_passes_through(one, other, walls):
    assert walls_crossed(HOSPITAL, one, other) == walls_crossed(HOSPITAL, other, one) == walls
