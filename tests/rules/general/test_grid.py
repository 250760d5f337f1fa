"""Cells' names and distances, against published figures."""

import math
from itertools import islice, pairwise, product

import pytest

from bot.rules.general import cell_sets, heights
from bot.rules.general.barriers import solid_between
from bot.rules.general.grid import Block, Grid, cell_name, named_cell
from bot.rules.general.search import Stage

SQUARES, ALTERNATING = Grid(26, 26), Grid(26, 26, alternating=True)
HEXES = Grid(26, 26, hexes=True)
GRIDS = (SQUARES, ALTERNATING, HEXES)
CORNER = (0, 0, 0)


@pytest.mark.parametrize(
    ("name", "cell"),
    [("A1", CORNER), ("Z26", (25, 25, 0)), ("AA3", (26, 2, 0)), ("GR200", (199, 199, 0))],
)
def test_names(name, cell):
    assert (named_cell(name.lower()), cell_name(cell)) == (cell, name)


def test_what_is_no_name():
    assert [named_cell(text) for text in ("A", "7", "A 1", "imp2", "1A")] == [None] * 5


def test_a_diagonal_is_one_square():
    """SRD 5.2.1 by Wizards of the Coast, "Playing on a Grid": 30 feet are 6 squares, either way."""
    assert [SQUARES.distance(CORNER, end) for end in ((6, 0, 0), (6, 6, 0), (6, 3, 0))] == [6] * 3


def test_diagonals_alternate():
    """Paizo's Pathfinder Player Core, page 421: four diagonals are 5, 10, 5 and 10 feet."""
    assert [5 * ALTERNATING.distance(CORNER, (n, n, 0)) for n in (1, 2, 3, 4)] == [5, 15, 20, 30]


def test_hexes():
    """The tests of Red Blob Games' hex library have the cube (3, -7, 4) at 7 from the origin.

    From K11, that is 3 columns east and 6 rows north. A ring has six hexes for each of its radius.
    """
    centre = named_cell("K11")
    assert HEXES.distance(centre, named_cell("N5")) == 7
    aparts = [HEXES.distance(centre, (*cell, 0)) for cell in product(range(26), repeat=2)]
    assert [aparts.count(radius) for radius in range(5)] == [1, 6, 12, 18, 24]


def test_hexes_of_the_second_column_sit_half_a_hex_south():
    def touching(name):
        one = cell_sets.of(HEXES, [named_cell(name)])
        return " ".join(map(cell_name, cell_sets.listed(HEXES, cell_sets.grown(HEXES, one) ^ one)))

    assert (touching("B2"), touching("A1")) == ("B1 A2 C2 A3 B3 C3", "B1 A2")


def test_large_figures_are_measured_between_their_nearest_cells():
    ogre = Block((2, 2, 0), 2)
    others = [Block((4, 3, 0)), Block((0, 0, 0)), Block((3, 3, 0)), Block((2, 2, 3), 3)]
    assert [SQUARES.apart(ogre, other) for other in others] == [1, 2, 0, 2]
    assert [SQUARES.apart(other, ogre) for other in others] == [1, 2, 0, 2]


def test_a_figure_is_on_the_field_only_if_all_of_it_is():
    corners = [(2, 1, 0), (3, 1, 0), (2, 2, 0), (-1, 0, 0), (0, -1, 0)]
    assert [Grid(4, 3).holds(at, 2) for at in corners] == [True, False, False, False, False]


def test_centres():
    """A hex that is 1 from side to side is 2 / √3 from corner to corner."""
    assert [SQUARES.centre((1, 2, 3), across) for across in (1, 2)] == [(1.5, -2.5, 3), (2, -3, 3)]
    assert HEXES.centre(CORNER) == pytest.approx((0.57735, -0.5, 0), abs=1e-5)
    assert HEXES.centre((1, 2, 3)) == pytest.approx((1.44338, -3, 3), abs=1e-5)


@pytest.mark.parametrize("grid", GRIDS)
def test_a_centre_is_in_its_cell(grid):
    for cell in product(range(4), range(4), (0,)):
        east, north, _ = grid.centre(cell)
        for aside, along in product((-0.34, 0.34), repeat=2):
            assert grid.cell_at(east + aside, north + along) == cell


@pytest.mark.parametrize("grid", GRIDS)
def test_a_direction_leads_that_many_steps(grid):
    for start, far in product([(10, 10, 0), (11, 10, 0)], range(5)):
        for way in ("north", "east", "northeast", "northwest", "southeast", "southwest", "up"):
            assert grid.spans(start, grid.ahead(start, way, far))[0] == far


@pytest.mark.parametrize(
    ("start", "way", "cells"),
    [
        ("E5", "northeast", "F4 G4 H3 I3"),
        ("E5", "southwest", "D5 C6 B6 A7"),
        ("F5", "northwest", "E5 D4 C4 B3"),
        ("F5", "southeast", "G6 H6 I7 J7"),
        ("F5", "east", "G5 H5 I5 J5"),
    ],
)
def test_a_direction_on_hexes(start, way, cells):
    ahead = (HEXES.ahead(named_cell(start), way, far) for far in (1, 2, 3, 4))
    assert " ".join(map(cell_name, ahead)) == cells


def test_a_line_keeps_its_bearing():
    assert list(islice(SQUARES.line(CORNER, 3, -1), 6))[2::3] == [(3, 1, 0), (6, 2, 0)]
    assert list(islice(HEXES.line((5, 5, 0), 0, 1), 2)) == [(5, 4, 0), (5, 3, 0)]
    slanted = islice(SQUARES.line(CORNER, 0.766, -0.643), 6)  # 0.84 of a row for each column
    assert [row for _, row, _ in slanted] == [1, 2, 3, 3, 4, 5]


@pytest.mark.parametrize("grid", [SQUARES, HEXES])
def test_a_line_gains_a_cell_with_each_step_and_strays_by_half_a_cell_at_most(grid):
    for start, degrees in product([(10, 13, 2), (13, 10, 2)], range(0, 360, 5)):
        east, north = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
        cells = [start, *islice(grid.line(start, east, north), 6)]
        assert [grid.distance(start, cell) for cell in cells] == [*range(7)]
        assert {grid.distance(*step) for step in pairwise(cells)} == {1}
        x, y, _ = grid.centre(start)
        for to_x, to_y, _ in map(grid.centre, cells):
            assert (to_x - x) * east + (to_y - y) * north >= 0
            assert round(abs((to_x - x) * north - (to_y - y) * east), 6) <= 0.5


@pytest.mark.parametrize("grid", GRIDS)
def test_a_radius_holds_what_the_distance_says(grid):
    sizes = (1,) if grid.hexes else (1, 2)
    for column, across, size, height in product((1, 24), sizes, sizes, (0, 3, 9)):
        centre, cells = Block((column, 2, 1), across), product(range(26), range(26), (height,))
        expected = [at for at in cells if grid.apart(centre, Block(at, size)) <= 4]
        found = cell_sets.within(grid, centre, 4, Block((0, 0, height), size))
        assert sorted(cell_sets.listed(grid, found, height)) == expected


@pytest.mark.parametrize("grid", [SQUARES, ALTERNATING])
def test_a_flight_costs_its_distance(grid):
    for east, south, up in product(range(5), repeat=3):
        cells = [(min(n, east), min(n, south), 0) for n in range(1, max(east, south) + 1)]
        way = heights.flown(grid, CORNER, [Stage(at, 1, False) for at in cells], up, odd=False)
        assert sum(stage.cost for stage in way) == grid.distance(CORNER, (east, south, up))
        assert [CORNER, *(stage.to for stage in way)][-1] == (east, south, up)


@pytest.mark.parametrize(
    ("solid", "end", "between"),
    [("B1", "C1", True), ("B1", "B2", False), ("B1 A2", "B2", True), ("B2", "C1", False)],
)
def test_a_line_that_only_grazes_a_solid_cell_is_clear(solid, end, between):
    cells = cell_sets.of(SQUARES, map(named_cell, solid.split()))
    assert solid_between(SQUARES, cells, CORNER, named_cell(end)) is between


def test_a_line_leaves_its_own_two_cells_out_at_any_height():
    ends = cell_sets.of(SQUARES, [CORNER, (2, 0, 0)])
    assert not solid_between(SQUARES, ends, CORNER, (2, 0, 0))
    assert not solid_between(SQUARES, ends, (0, 0, 1), (2, 0, 3))


def test_a_long_line_is_stopped_by_a_solid_cell_that_it_clips():
    """From A1 to U2, it is a quarter of a cell inside row 1 when it passes column F."""
    assert solid_between(SQUARES, cell_sets.of(SQUARES, [named_cell("F1")]), CORNER, (20, 1, 0))


@pytest.mark.parametrize(("across", "radius"), [(1, 5), (2, 4)])
def test_a_radius_reaches_down_to_the_top_of_a_figure(across, radius):
    bat, below = Block((9, 9, 5)), Block(CORNER, across)
    assert cell_sets.within(SQUARES, bat, radius, below)
    assert not cell_sets.within(SQUARES, bat, radius - 1, below)


def test_sets_keep_to_the_field():
    grid = Grid(2, 2)
    assert cell_sets.box(grid, -3, -3, 5, 5) == cell_sets.whole(grid) == 0b1111
    assert cell_sets.box(grid, 4, 0, 5, 1) == cell_sets.box(grid, 0, 4, 1, 5) == 0


def test_the_cells_that_figures_take():
    taken = cell_sets.of_blocks(SQUARES, [Block(CORNER, 2), Block((3, 0, 0))])
    assert " ".join(map(cell_name, cell_sets.listed(SQUARES, taken))) == "A1 B1 D1 A2 B2"


@pytest.mark.parametrize(("height", "passed"), [(5, [4, 5]), (3, []), (0, [2, 1, 0])])
def test_a_climb_costs_two_for_each_cell_and_is_no_diagonal(height, passed):
    climb = heights.climbed((6, 7, 3), height, odd=True)
    assert climb == [Stage((6, 7, each), 2, odd=True) for each in passed]


def test_a_flight_comes_down_on_a_step_that_is_a_diagonal_already():
    level = [Stage((1, 0, 3), 1, False), Stage((2, 1, 3), 1, True), Stage((3, 1, 3), 2, True, True)]
    assert heights.flown(ALTERNATING, (0, 0, 3), level, 2, odd=True) == [
        Stage((1, 0, 3), 1, odd=True),
        Stage((2, 1, 2), 2, odd=False),
        Stage((3, 1, 2), 2, odd=False, difficult=True),
    ]
