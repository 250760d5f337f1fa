"""Counting a map's walls."""

import random

import pytest

from bot.encounter.map_files import pack_walls, unpack_walls
from bot.rules import limits
from bot.rules.walls import WallIndex

UPRIGHT = (0, -100, 0, 100)


@pytest.mark.parametrize(
    ("walls", "start", "end", "count"),
    [
        ([UPRIGHT], (-50, 0), (50, 0), 1),
        ([UPRIGHT], (-50, 100), (50, 100), 0),  # grazes a free end
        ([UPRIGHT], (-50, 99), (50, 99), 1),
        ([UPRIGHT], (0, -500), (0, 500), 0),  # runs along it
        ([UPRIGHT], (0, 0), (50, 0), 0),  # starts on it
        ([UPRIGHT], (5, 0), (5, 0), 0),
        ([UPRIGHT, (0, 100, 0, 300)], (-50, 100), (50, 100), 1),  # through a shared end
        ([UPRIGHT, (0, 100, 200, 100)], (-50, 150), (50, 50), 1),  # into a corner
        ([UPRIGHT, (0, 100, 200, 100)], (-50, 50), (50, 150), 0),  # past its outside
        ([UPRIGHT, (0, 20, 0, -20)], (-50, 0), (50, 0), 1),  # a door set in a wall
        ([(1, -1, 1, 1)], (0, 0), (1, 0), 0),  # the least lengths count as any others
        ([(1, -1, 1, 1)], (0, 0), (2, 0), 1),
        ([(0, 1, 1, -1)], (0, 0), (1, 0), 1),
        ([(1, -1, 0, 1), (2, -3, -1, 3)], (0, 0), (1, 0), 1),
        ([(0, 0, 2000, 2000)], (110, 90), (90, 110), 1),
        ([UPRIGHT, (30, -100, 30, 100)], (-50, 0), (50, 0), 2),
    ],
)
def test_a_line_crosses_the_same_either_way(walls, start, end, count):
    index = WallIndex(walls)
    assert (index.crossed(start, end), index.crossed(end, start)) == (count, count)


@pytest.mark.parametrize("far_off", [0, 100])
@pytest.mark.parametrize("centre", [(1300, 2000), (700, 2000), (1180, 2290), (1000, 1650)])
def test_whether_a_wall_is_within_reach_however_many_others_there_are(centre, far_off):
    others = [(9000, 100 * n, 9000, 100 * n + 10) for n in range(far_off)]
    index = WallIndex([(1000, 1950, 1000, 2050), *others])  # 300 from each centre
    assert [index.any_within(centre, radius) for radius in (299, 300)] == [False, True]


def test_the_buckets_miss_nothing():
    rng = random.Random(2)

    def corner():
        return 25 * rng.randint(-20, 20), 25 * rng.randint(-20, 20)

    walls = [
        (x, y, x + 25 * rng.randint(-3, 3), y + 25 * rng.randint(-3, 3))
        for x, y in (corner() for _ in range(200))
    ]
    # One very long wall far away puts all of the others in one bucket.
    index, whole = WallIndex(walls), WallIndex([*walls, (10**7, 0, 10**7, 10**8)])
    for start, end in ((corner(), corner()) for _ in range(300)):
        count = whole.crossed(start, end)
        assert index.crossed(start, end) == count
        assert index.crossed(start, end, most=2) == min(2, count)


def test_a_long_slanting_line_meets_a_short_wall_anywhere_along_it():
    for x in range(100, 1000, 100):
        assert WallIndex([(x, 2 * x - 5, x, 2 * x + 5)]).crossed((0, 0), (1000, 2000)) == 1


def test_packed_walls_come_back_and_nothing_else_does():
    walls = [(-5, 7, 300, -90_000), UPRIGHT]
    assert unpack_walls(pack_walls(walls)) == walls
    for text in ("abc", pack_walls(walls)[:-8], pack_walls([UPRIGHT] * (limits.WALLS + 1))):
        with pytest.raises(ValueError, match=r"padding|walls"):
            unpack_walls(text)
