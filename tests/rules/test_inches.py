"""Measuring in three dimensions, against docs/majesty.md and plain geometry."""

import math

from bot.rules import inches
from bot.rules.rounding import rounded
from bot.rules.ruleset import extend, preset

RULES = preset("majesty")
HERE = (1, 2, 3)


def test_a_length_is_rounded_to_a_hundredth_half_up():
    shown = {1.004: 1, 1.00499: 1, 1.005: 1.01, 1.004999: 1.01, 2.675: 2.68, 0: 0}
    assert {length: rounded(length) for length in shown} == shown


def test_a_position_keeps_six_decimals_and_no_minus_zero():
    assert inches.point(1 / 3, 2 / 3, -1 / 3) == (0.333333, 0.666667, -0.333333)
    assert [math.copysign(1, each) for each in inches.point(-1e-9, -1e-9, -1e-9)] == [1, 1, 1]


def test_lines_in_three_dimensions():
    there = inches.shifted(HERE, (4, 6, 12))  # twice 2, 3, 6, whose length is 7
    assert there == (5, 8, 15)
    assert inches.distance(HERE, there) == 14
    assert inches.toward(HERE, there, 7) == (3, 5, 9)
    assert inches.toward(HERE, there, -7) == (-1, -1, -3)


def test_closing_in_stops_at_the_gap():
    assert inches.close_in((0, 0, 0), (7, 0, 0), 3) == (4, 0, 0)
    assert inches.close_in((0, 0, 0), (2, 0, 0), 3) == (0, 0, 0)
    assert inches.close_in((0, 0, 0), (3.004, 0, 0), 3) == (0, 0, 0)


def test_a_route_is_measured_and_cut_along_its_waypoints():
    path = ((0, 0, 0), (0, 3, 0), (0, 3, 4), (2, 3, 4))
    assert inches.path_length(path) == 9
    assert inches.cut(path, 2) == ((0, 0, 0), (0, 2, 0))
    assert inches.cut(path, 8) == (*path[:3], (1, 3, 4))
    assert inches.cut(path, 9) == inches.cut(path, 20) == path


def test_a_cut_passes_a_leg_of_no_length():
    assert inches.cut((HERE, HERE, (1, 2, 9)), 0)[-1] == HERE


def test_bases_touch_at_half_of_both_widths():
    assert [inches.touching(RULES, tier, tier) for tier in range(5)] == [1, 1.5, 2, 2.5, 3.5]
    assert inches.touching(RULES, 0, 4) == 2.25


def test_melee_range_is_three_inches_or_bases_touching():
    assert [inches.melee(RULES, contact) for contact in (1.5, 3.5)] == [3, 3.5]


def test_where_each_range_ends():
    ranges = ["Melee", "Spear", "Ranged", "Perception"]
    for index, length in enumerate((3, 7, 12, 40)):
        assert inches.ranges_reaching(RULES, length + 0.004) == ranges[index:]
        assert inches.ranges_reaching(RULES, length + 0.005) == ranges[index + 1 :]
    assert inches.ranges_reaching(RULES, 3.5, contact=3.5) == ranges
    assert inches.ranges_reaching(RULES, 5, contact=8)[:2] == ["Spear", "Melee"]


def test_bearings():
    compass = {
        (5, 2): "east",  # 21.8°, and northeast starts at 22.5°
        (7, 3): "northeast",
        (0, 5): "north",
        (-4, 4): "northwest",
        (-5, 0): "west",
        (-4, -4): "southwest",
        (0, -5): "south",
        (4, -4): "southeast",
        (0.004, 0): None,
    }
    assert {by: inches.bearing(HERE, inches.shifted(HERE, (*by, 9))) for by in compass} == compass


def test_veering_turns_left_and_keeps_the_height():
    # (5, 10) turned by the angle of a 3-4-5 triangle is (4 − 6, 3 + 8).
    assert inches.veered(HERE, (6, 12, 7), math.atan2(3, 4)) == (1 - 2, 2 + 11, 7)


def test_things_with_no_bases_are_in_melee_only_at_its_own_range():
    rules = extend("majesty", {"ranges": {"Melee": 0.5}})
    assert inches.ranges_reaching(rules, 0.75)[0] == "Spear"
