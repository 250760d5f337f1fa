"""Room for bases, by plain geometry."""

import math
from dataclasses import replace
from itertools import chain, islice, product, repeat

import pytest

from bot.parts.field.occupancy import Occupancy
from bot.rules import inches, spots
from bot.rules.rounding import rounded
from bot.rules.spots import Ball
from tests.fight import Fight

HERE = (1, 2, 3)


def nearest(wanted, inside=(), outside=()):
    return next(spots.nearest_spots(wanted, inside, outside), None)


def test_the_nearest_spot_is_the_one_wanted_or_on_an_edge():
    wanted = (4, 6, 3)  # 5" from HERE
    assert nearest(wanted) == nearest(wanted, [Ball(HERE, 6)], [Ball(HERE, 4)]) == wanted
    assert nearest(wanted, outside=[Ball(HERE, 10)]) == (7, 10, 3)
    assert nearest(wanted, inside=[Ball(HERE, 2.5)]) == (2.5, 4, 3)
    assert nearest(wanted, [Ball(HERE, 2.5)], [Ball(HERE, 2.5)]) == (2.5, 4, 3)
    assert nearest(wanted, [Ball(HERE, 2.5)], [Ball(HERE, 2.51)]) is None


def test_a_ball_is_narrower_away_from_its_own_height():
    assert nearest((7, 10, 3), inside=[Ball((1, 2, 15), 13)]) == (4, 6, 3)  # 5, 12, 13
    assert nearest((7, 10, 3), inside=[Ball((1, 2, 15), 12)]) == HERE  # straight below it
    assert nearest((7, 10, 3), inside=[Ball((1, 2, 15), 11)]) is None


@pytest.mark.parametrize("scale", [1, 0.05])
def test_where_two_edges_cross_the_northern_spot_comes_first(scale):
    def scaled(x, y):
        return inches.point(x * scale, y * scale, 0)

    # A 13-14-15 triangle is 12 high, 9 along its base, which here lies on a 3-4-5 line.
    taken = [Ball(scaled(1, 2), 15 * scale), Ball(scaled(9.4, 13.2), 13 * scale)]
    for balls in (taken, taken[::-1]):
        found = spots.nearest_spots(scaled(6.4, 9.2), [], balls)
        assert list(found) == [scaled(-3.2, 16.4), scaled(16, 2)]
    assert nearest(scaled(6.404, 9.197), outside=taken) == scaled(16, 2)


def test_edges_that_only_touch_leave_one_spot():
    assert nearest((2, 9, 0), [Ball((0, 0, 0), 2), Ball((5, 0, 0), 3)]) == (2, 0, 0)
    assert nearest((0, 3, 0), [Ball((0, 0, 0), 5)], [Ball((1, 0, 0), 6)]) == (-5, 0, 0)
    assert nearest((2, 9, 0), [Ball((0, 0, 0), 2), Ball((6, 0, 0), 3)]) is None


def test_rings_hold_six_and_then_twelve_and_fill_from_the_side_that_is_faced():
    centre, *found = spots.in_rings(HERE, 2, 2, facing=(4, 6, 9))
    assert (centre, {z for _, _, z in found}) == (HERE, {3})
    assert [rounded(math.dist(HERE, spot)) for spot in found] == [2] * 6 + [4] * 12
    faced = math.atan2(4, 3)
    turns = [round(math.degrees(math.atan2(y - 2, x - 1) - faced)) % 360 for x, y, _ in found]
    assert turns[:6] == [0, 300, 60, 240, 120, 180]
    assert sorted(turns[6:]) == list(range(0, 360, 30))


def test_a_block_grows_as_a_square_of_staggered_ranks():
    # As (back, aside), 2" apart. The second rank stands in the gaps of the first.
    block = [(0, 0), (0, 2), (2, -1), (2, 1), (0, -2), (2, -3), (4, 0), (4, 2), (4, -2), (0, 4)]
    west, south = (list(islice(spots.in_block(HERE, 2, to), 10)) for to in ((-1, 0), (0, -1)))
    assert west == [(1 - back, 2 + aside, 3) for back, aside in block]
    assert south == [(1 + aside, 2 - back, 3) for back, aside in block]
    assert len(set(islice(spots.in_block(HERE, 2, (1, 0)), 81))) == 81


def bases(*taken):
    """An Imp, 1.5" across, and the field with an Ogre, 2.5" across, at each (spot, hidden)."""
    fight = Fight("majesty").add("Imp", "(0, 0)").add("Ogre", "(9, 9)", tier=3)
    cast = [replace(fight["Ogre"], at=at, hidden=hidden) for at, hidden in taken]
    return fight["Imp"], Occupancy(fight.rules, cast)


def test_bases_may_touch_but_not_overlap_on_any_side():
    for centre in product((-0.1, 3.4, 70), (-35.1, 0.1, 3.4), (0, 20)):
        imp, field = bases((centre, False))
        for east, north in ((1, 0), (0, 1), (-1, 0), (0, -1), (0.6, 0.8), (-0.6, -0.8)):
            near, touching = (inches.shifted(centre, (east * n, north * n, 0)) for n in (1.99, 2))
            assert (field.has_room(imp, near), field.has_room(imp, touching)) == (False, True)


def test_squeezed_bases_count_as_narrower():
    imp, field = bases((HERE, False))
    assert [field.has_room(imp, (x, 2, 3), 0.5) for x in (1.99, 2)] == [False, True]
    assert next(field.free_spots(imp, (1.5, 2, 3), [], [], 0.5)) == (2, 2, 3)


def test_there_is_no_room_off_the_field():
    imp, field = bases()
    assert [field.has_room(imp, (0, y, 0)) for y in (-10_000, -10_001)] == [True, False]


def test_house_rules_may_leave_one_size_of_base():
    fight = Fight("majesty", bases=dict.fromkeys("0234", False)).add("Imp", "(0, 0)")
    assert not Occupancy(fight.rules, [fight["Imp"]]).has_room(fight["Imp"], (1.49, 0, 0))


def test_the_fallen_take_no_room():
    fight = Fight("majesty").add("Imp", "(0, 0)").add("Ogre", "(9, 9)").effect("Ogre", "Defeated")
    assert Occupancy(fight.rules, [fight["Ogre"]]).has_room(fight["Imp"], (9, 9, 0))


def test_a_free_spot_keeps_off_other_bases_and_within_its_bounds():
    imp, field = bases((HERE, False))
    assert next(field.free_spots(imp, (1.5, 2, 3), [], [])) == (3, 2, 3)
    assert next(field.free_spots(imp, (1.5, 2, 4.6), [], [])) == (2.2, 2, 4.6)  # 1.2, 1.6, 2
    assert next(field.free_spots(imp, (1.5, 2, 3), [], [Ball(HERE, 5)])) == (6, 2, 3)
    assert next(field.free_spots(imp, (2.9, 2, 3), [Ball((3, 2, 3), 0.2)], [])) == (3, 2, 3)
    assert list(field.free_spots(imp, (1.5, 2, 3), [Ball(HERE, 1)], [])) == []


def test_in_a_crowd_the_nearest_bases_are_the_ones_avoided():
    imp, field = bases(*(((x, -50, 3), False) for x in range(-90, 0, 3)), (HERE, False))
    assert next(field.free_spots(imp, (1.5, 2, 3), [], [])) == (3, 2, 3)


def test_only_the_hidden_notice_a_hidden_base():
    imp, field = bases((HERE, True))
    shade, wanted = replace(imp, hidden=True), (1.5, 2, 3)
    assert [field.has_room(each, wanted) for each in (imp, shade)] == [True, False]
    assert list(field.free_spots(imp, wanted, [], [])) == [wanted]
    assert next(field.free_spots(shade, wanted, [], [])) == (3, 2, 3)
    field.stand(imp, (20, 0, 0))
    assert not field.has_room(shade, (20, 0, 0))


def test_the_search_for_room_gives_up():
    fight = Fight("majesty").add("Rock", "(0, 0)").add("Imp", "(9, 9)")
    taken = chain(repeat((0, 0, 0), 100_000), [(5, 5, 0)])
    assert Occupancy(fight.rules, [fight["Rock"]]).first_room(fight["Imp"], taken) is None
