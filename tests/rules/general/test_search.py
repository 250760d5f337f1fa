"""The search over cells, against a naive one on seeded random fields."""

import math
import random
from itertools import pairwise, product

import pytest

from bot.rules import limits
from bot.rules.general import cell_sets
from bot.rules.general.barriers import barriers
from bot.rules.general.grid import Grid, cell_name, named_cell
from bot.rules.general.ground import Ground
from bot.rules.general.search import Search, Stage
from tests.rules.general import naive_search as naive

SEEDS = (*range(10), 156, 362)  # on the last two, a longer way provokes fewer until its end
SIDE = 9, 8
CELLS = list(product(range(SIDE[0]), range(SIDE[1])))


def random_wall(rng, field):
    if field.hexes:  # along the side that two hexes share, and a little beyond it
        at = rng.choice(CELLS)
        (x, y), (far_x, far_y) = map(
            field.centre, (at, naive.plus(at, rng.choice(field.offsets(at))))
        )
        middle, along = ((x + far_x) / 2, (y + far_y) / 2), (far_y - y, x - far_x)
        return [tuple(map(round, naive.plus(middle, along, share))) for share in (-0.3, 0.3)]
    # Most lie along the grid or through centres and corners, where a touch must be judged exactly.
    unit = rng.choice((100, 100, 50, 7))
    start = (rng.randrange(0, 900, unit), -rng.randrange(0, 800, unit))
    by = rng.choice([(1, 0), (0, 1), (1, 0), (0, 1), (1, 1), (1, -1), (2, 1)])
    return [start, naive.plus(start, by, rng.choice((50, 100, 200, 400)))]


def random_field(rng, *, hexes, alternating, across):
    def scattered(most):
        return set(rng.sample(CELLS, rng.randint(0, most)))

    few = 12 // across**2 + 1
    field = naive.Field(
        *SIDE, hexes, alternating, across, [], scattered(few), scattered(20), scattered(few // 2)
    )
    field.walls = [
        random_wall(rng, field) for _ in range(rng.randint(0, 40 if hexes else 9 // across))
    ]
    return field


def ground_of(field):
    grid = Grid(field.columns, field.rows, field.hexes, field.alternating)
    sets = (field.solid, field.difficult, field.opposed)
    walls = barriers(grid, [(*start, *end) for start, end in field.walls])
    return Ground(grid, field.across, walls, *(cell_sets.of(grid, cells) for cells in sets))


def provoking(rng, field):
    """Some opponents with a reach of one cell, under either rule."""
    foes, every_cell = rng.sample(CELLS, 3), rng.random() < 0.5

    def watchers(at):
        own = naive.body(at, field.across)
        return frozenset(foe for foe in foes if any(math.dist(foe, cell) < 1.5 for cell in own))

    return lambda start, end: watchers(start) - (frozenset() if every_cell else watchers(end))


@pytest.mark.parametrize(
    ("hexes", "alternating", "across"),
    [
        (False, False, 1),
        (False, True, 1),
        (True, False, 1),
        (False, False, 2),
        (False, True, 2),
        (False, False, 3),
    ],
)
def test_it_finds_the_cheapest_then_least_provoking_then_straightest(hexes, alternating, across):
    compared = 0
    for seed in SEEDS:
        rng = random.Random(seed)
        field = random_field(rng, hexes=hexes, alternating=alternating, across=across)
        if not (starts := [at for at in CELLS if field.fits(at, across)]):
            continue
        start, odd = rng.choice(starts), alternating and rng.random() < 0.5
        provokes, ground = provoking(rng, field), ground_of(field)
        expected, search = field.best(start, odd, provokes), Search(ground, (*start, 0), odd=odd)
        assert {at[:2] for at in cell_sets.listed(ground.grid, search.within())} == set(expected)
        for end in rng.sample(sorted(expected), min(12, len(expected))):
            way = search.way(*search.cheapest(cell_sets.of(ground.grid, [end])), provokes)
            steps = list(pairwise([start, *(stage.to[:2] for stage in way)]))
            slanted = sum(a[0] != b[0] and a[1] != b[1] and not hexes for a, b in steps)
            provoked = frozenset().union(*(provokes(*step) for step in steps))
            found = sum(stage.cost for stage in way), len(provoked), 10 * len(steps) + 4 * slanted
            assert found == expected[end], (seed, end)
            compared += 1
    assert compared > 5 * len(SEEDS)


def test_it_spreads_only_as_far_as_it_is_asked():
    grid = Grid(200, 200)
    search = Search(Ground(grid), (100, 100, 0))
    assert search.cheapest(cell_sets.of(grid, [(104, 100, 0)])) == (4, [(104, 100, 0)])
    assert search.within(6).bit_count() == 13 * 13
    assert len(search._waves) == 7


def test_it_gives_up_in_a_maze_that_is_longer_than_any_way():
    grid = Grid(200, 12)
    walls = [
        (100 * (row % 2), -100 * row, 19_900 + 100 * (row % 2), -100 * row) for row in range(1, 12)
    ]
    search = Search(Ground(grid, walls=barriers(grid, walls)), (0, 1, 0))
    assert search.cheapest(cell_sets.of(grid, [(0, 11, 0)])) is None
    assert search.gave_up
    assert len(list(search.waves())) == limits.WAY + 1


def test_a_long_way_round_a_wall_is_still_a_cheapest_one():
    grid = Grid(200, 200)
    search = Search(Ground(grid, walls=barriers(grid, [(10_000, 0, 10_000, -3_000)])), (0, 0, 0))
    way = search.way(*search.cheapest(cell_sets.of(grid, [(199, 0, 0)])))
    assert len(way) == 199
    assert all(grid.distance(a.to, b.to) == 1 for a, b in pairwise(way))
    assert next(stage.to for stage in way if stage.to[0] == 100)[1] >= 30


def test_in_the_open_a_way_keeps_to_the_straight_line():
    grid = Grid(26, 26)
    search = Search(Ground(grid), (0, 0, 0))
    way = search.way(*search.cheapest(cell_sets.of(grid, [(6, 2, 0)])))
    assert [stage.to[1] for stage in way] == [0, 1, 1, 1, 2, 2]


def cells(grid, names):
    return cell_sets.of(grid, map(named_cell, names.split()))


def names(stages):
    return " ".join(cell_name(stage.to) for stage in stages)


def test_each_stage_says_what_it_costs_and_why():
    grid = Grid(4, 4, alternating=True)
    search = Search(Ground(grid, difficult=cells(grid, "D4")), (0, 0, 2))
    assert search.way(*search.cheapest(cells(grid, "D4")))[0] == Stage((1, 1, 2), 1, odd=True)
    assert search.way(*search.cheapest(cells(grid, "C3")))[1] == Stage((2, 2, 2), 2, odd=False)
    last = search.way(*search.cheapest(cells(grid, "D4")))[-1]
    assert last == Stage((3, 3, 2), 2, odd=True, difficult=True)


def test_an_opening_one_size_too_small_is_a_squeeze_that_ends_with_room():
    grid = Grid(5, 2)
    search = Search(Ground(grid, 2, solid=cells(grid, "C2")), (0, 0, 0))
    way = search.way(*search.cheapest(cells(grid, "B1 C1 D1")))
    assert [cell_name(stage.to) for stage in way] == ["B1", "C1", "D1"]
    assert [stage.squeezed for stage in way] == [True, True, False]


def test_a_figure_that_was_put_where_it_has_no_room_can_squeeze_out():
    grid = Grid(5, 2)
    search = Search(Ground(grid, 2, solid=cells(grid, "A2 B2 C2")), (0, 0, 0))
    assert cell_sets.holds(grid, search.within(), named_cell("D1"))


def test_a_figure_with_no_step_to_take_stays_where_it_is():
    grid = Grid(1, 1)
    assert Search(Ground(grid), (0, 0, 0)).within() == cells(grid, "A1")


def test_a_figure_that_was_put_astride_a_wall_can_step_off_it():
    grid = Grid(3, 2)
    search = Search(Ground(grid, 2, barriers(grid, [(100, -100, 100, -200)])), (0, 0, 0))
    assert search.within() == cells(grid, "A1 B1")


@pytest.mark.parametrize("across", [1, 2])
def test_every_way_past_the_corner_cell_is_whole(across):
    """A1 is the set 1, which a slip could take for the empty one."""
    grid = Grid(5, 5, alternating=True)
    ground = Ground(grid, across, solid=cells(grid, "C3"), difficult=cells(grid, "B1 A2 B2"))
    for start, odd in product([(0, 0, 0), (1, 0, 0), (0, 1, 0)], (False, True)):
        search = Search(ground, start, odd=odd)
        for end in cell_sets.listed(grid, search.within()):
            cost, ends = search.cheapest(cell_sets.of(grid, [end]))
            way = search.way(cost, ends)
            assert sum(stage.cost for stage in way) == cost
            at, was_odd = start, odd
            for stage in way:
                assert grid.distance(at, stage.to) == 1
                assert stage.odd == (was_odd != (grid.spans(at, stage.to)[1] == 1))
                at, was_odd = stage.to, stage.odd
            assert not way or not way[-1].squeezed


def test_only_the_cells_of_a_goal_that_suit_count():
    grid = Grid(9, 1)
    search, goal = Search(Ground(grid), (0, 0, 0)), cells(grid, "B1 D1 F1")
    assert search.cheapest(goal, lambda at: at[0] > 1) == (3, [(3, 0, 0)])
    assert search.cheapest(goal, lambda _: False) is None
    assert not search.gave_up


def test_a_way_may_cost_the_limit_and_no_more():
    grid = Grid(limits.WAY + 2, 1)
    search = Search(Ground(grid), (0, 0, 0))
    assert search.within(limits.WAY - 1).bit_count() == limits.WAY
    assert not search.gave_up
    assert search.within(limits.WAY + 5).bit_count() == limits.WAY + 1
    assert search.gave_up


@pytest.mark.parametrize("best", [True, False])
@pytest.mark.parametrize(
    ("start", "end", "way"),
    [("F3", "L5", "G3 H4 I4 J4 K5 L5"), ("H9", "F3", "H8 G7 G6 G5 F4 F3")],
)
def test_a_way_keeps_to_the_straight_line_from_anywhere(start, end, way, best):
    grid = Grid(12, 12)
    search = Search(Ground(grid), named_cell(start))
    stages = search.way(*search.cheapest(cells(grid, end)), best=best)
    assert names(stages) == way


@pytest.mark.parametrize("best", [True, False])
def test_a_way_bends_so_as_not_to_provoke(best):
    def provokes(at, _):
        return frozenset({7} if cell_name(at) in {"B1", "B2"} else ())

    grid = Grid(3, 3)
    search = Search(Ground(grid), named_cell("A2"))
    stages = search.way(*search.cheapest(cells(grid, "C2")), provokes, best=best)
    assert [cell_name(stage.to) for stage in stages] == ["B3", "C2"]


@pytest.mark.parametrize("best", [True, False])
@pytest.mark.parametrize(("odd", "cost"), [(False, 1), (True, 2)])
def test_a_way_goes_on_from_the_diagonals_already_taken(odd, cost, best):
    grid = Grid(2, 2, alternating=True)
    search = Search(Ground(grid, difficult=cells(grid, "A2")), (0, 0, 0), odd=odd)
    way = search.way(*search.cheapest(cells(grid, "B2")), best=best)
    assert sum(stage.cost for stage in way) == cost


def test_where_diagonals_alternate_a_way_still_keeps_to_the_straight_line():
    grid = Grid(5, 5, alternating=True)
    search = Search(Ground(grid), named_cell("A5"), odd=True)
    assert names(search.way(*search.cheapest(cells(grid, "C1")))) == "A4 B3 C2 C1"


def test_a_large_figure_does_not_squeeze_past_a_pillar_to_miss_difficult_ground():
    """The pillar shuts the diagonal, and each straight step newly covers a Difficult cell."""
    grid = Grid(5, 3)
    ground = Ground(grid, 2, solid=cells(grid, "A3"), difficult=cells(grid, "C2 B3"))
    assert Search(ground, (0, 0, 0)).cheapest(cells(grid, "B2")) == (4, [(1, 1, 0)])


def test_nobody_has_room_where_a_wall_or_a_door_runs_through_a_centre():
    grid = Grid(3, 1)
    wall, door = (barriers(grid, [(east, 0, east, -100)]) for east in (50, 250))
    assert Ground(grid, walls=wall | door).room == cells(grid, "B1")


@pytest.mark.parametrize("stub", [(70, -80, 80, -70), (120, -70, 130, -80)])
def test_a_large_figure_has_no_room_over_a_wall_that_cuts_one_of_its_diagonals(stub):
    grid = Grid(3, 2)
    assert Ground(grid, 2, barriers(grid, [stub])).room == cells(grid, "B1")


@pytest.mark.parametrize(("east", "cut"), [(56, ""), (60, "A1")])
def test_a_wall_on_hexes_is_met_where_it_lies(east, cut):
    """The centre of A1 is 58 hundredths from the west edge, so one wall passes behind it."""
    grid = Grid(2, 1, hexes=True)
    walls = barriers(grid, [(east, 0, east, -150)])
    assert walls.cut[1, 0] == cells(grid, cut)


@pytest.mark.parametrize(("east", "north"), [(30, 0), (0, 30), (30, 30), (30, -30)])
def test_a_wall_through_a_cells_centre_strikes_it_whichever_way_it_runs(east, north):
    grid, wall = Grid(*SIDE), (250 - east, -250 - north, 250 + east, -250 + north)
    assert barriers(grid, [wall]).struck == cell_sets.of(grid, [(2, 2, 0)])
