"""Reclaimers' bands, penalties and test, against the rules in docs/reclaimers.md."""

from random import Random

import pytest

from bot.rules import bands
from bot.rules.band_ruleset import Band
from bot.rules.ruleset import extend, preset

RULES = preset("reclaimers")
NONE, REACH, CLOSE, SHORT, FAR, IMPOSSIBLE = Band


def test_where_each_band_ends():
    counts_as = {
        REACH: (0, 2.9999),
        CLOSE: (3, 15),
        SHORT: (15.0001, 30),
        FAR: (30.0001, 50),
        IMPOSSIBLE: (50.0001, 10_000),
    }
    for band, ends in counts_as.items():
        assert [bands.band_of(RULES, metres) for metres in ends] == [band, band]


def test_a_sum_that_is_a_hair_over_keeps_its_band():
    assert bands.band_of(RULES, 15.00004) is CLOSE


def test_what_each_band_counts_for_and_is_called():
    assert [bands.length_of(RULES, band) for band in Band] == [0, 2, 10, 20, 40, 80]
    names = [bands.name_of(RULES, band) for band in Band]
    assert names == ["less than Reach", "Reach", "Close", "Short", "Far", "Impossible"]


@pytest.mark.parametrize(
    ("moves", "band"),
    [
        ([0], NONE),
        ([0.5], REACH),
        ([10, 10], SHORT),
        ([2, 2], REACH),
        ([2, 3], CLOSE),
        ([2, 2, 2], CLOSE),
        ([2, 2, 2, 10], SHORT),
        ([2] * 25, FAR),
        ([2] * 26, IMPOSSIBLE),
    ],
)
def test_a_turns_moves_add_up_but_two_reach_moves_stay_reach(moves, band):
    assert bands.turn_band(RULES, sum(moves), max(moves), len(moves)) is band


def test_no_number_of_reach_moves_crosses_an_impossible_distance():
    rules = extend("reclaimers", {"movement": {"reach_moves": 30}})
    assert [bands.turn_band(rules, 2 * n, 2, n) for n in (25, 26)] == [REACH, IMPOSSIBLE]


def test_movement_distance_by_agility():
    by_agility = [bands.movement_distance(RULES, agility, []) for agility in (1, 2, 3, 4, 5)]
    assert by_agility == [NONE, REACH, CLOSE, SHORT, FAR]


@pytest.mark.parametrize(
    ("changes", "band"),
    [
        ([(None, 1), (None, 1)], FAR),
        ([(None, -1)], REACH),
        ([(None, 4)], FAR),
        ([(None, -4)], NONE),
        ([(FAR, 0), (REACH, 0)], REACH),
        ([(None, -1), (FAR, 0)], SHORT),
    ],
)
def test_equipment_sets_and_then_shifts_a_movement_distance_of_close(changes, band):
    assert bands.movement_distance(RULES, 3, changes) is band


def test_each_band_past_movement_distance_is_a_point():
    assert [bands.movement_penalty(RULES, band, CLOSE) for band in Band] == [0, 0, 0, 1, 2, 3]
    assert [bands.movement_penalty(RULES, band, NONE) for band in (NONE, REACH)] == [0, 1]


def test_a_ruling_changes_the_penalty_but_never_makes_a_bonus():
    assert [bands.ruled_penalty(RULES, FAR, CLOSE, ruling) for ruling in (1, -1, -3)] == [3, 1, 0]


def test_each_band_past_the_weapons_range_is_a_point():
    assert [bands.range_penalty(RULES, band, CLOSE) for band in Band] == [0, 0, 0, 1, 2, 3]


def test_moving_and_range_each_have_their_own_house_rule():
    changes = {"movement": {"penalty_per_band": 2}, "test": {"range_penalty_per_band": 5}}
    rules = extend("reclaimers", changes)
    assert bands.movement_penalty(rules, FAR, REACH) == 3 * 2
    assert bands.range_penalty(rules, FAR, REACH) == 3 * 5


def test_the_dice_are_two_of_six_sides():
    dice, sides = Random(1), (1, 2, 3, 4, 5, 6)
    assert {bands.roll(dice) for _ in range(500)} == {(a, b) for a in sides for b in sides}


@pytest.mark.parametrize(
    ("dice", "modifier", "success"),
    [
        ((4, 6), 0, True),
        ((4, 5), 0, False),
        ((4, 5), 1, True),
        ((4, 6), -1, False),
        ((1, 1), 20, False),
        ((1, 2), 7, True),
        ((6, 6), -20, True),
        ((6, 5), -2, False),
    ],
)
def test_a_test_needs_ten_doubles_aside(dice, modifier, success):
    assert bands.succeeds(RULES, dice, modifier) is success


def test_the_odds():
    # 10 or more is 3 + 2 + 1 rolls, and 7 or more is 6 + 5 + 4 more.
    assert [bands.chances(RULES, modifier) for modifier in (-9, 0, 3, 20)] == [1, 6, 21, 35]
    assert bands.ROLLS == 36
