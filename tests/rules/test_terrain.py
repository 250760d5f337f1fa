"""Steps through areas and Songs, with no encounter around them."""

import math

import pytest

from bot.rules.regions import Box, Sphere
from bot.rules.steps import Rate
from bot.rules.terrain import MOST_STRETCHES, TooWindingError, Walk, Zone, walk

HALF, DOUBLE = Rate(times=0.5), Rate(times=2)


def zone(name, rate, x=0, radius=99):
    region = Sphere((x, 0, 0), radius)
    return Zone(name, rate, region.holds, region.clearance)


def east(length, start=0):
    return [(start, 0, 0), (start + length, 0, 0)]


def lengths(zones, length, own=None, step=1, **turn):
    """The length of each step that it takes to go so far east."""
    pace = walk(step, own or {}, zones, east(length), **turn).pace
    return [each for count, each in pace.runs(pace.steps_for(length)) for _ in range(count)]


def test_each_step_takes_what_holds_where_it_starts():
    assert lengths([zone("Mud", HALF, 3, 1.2)], 4) == [1, 1, 0.5, 0.5, 0.5, 0.5]
    assert lengths([zone("Mud", HALF, 3, 1)], 6) == [1, 1, 0.5, 0.5, 0.5, 0.5, 0.5, 1, 1]


def test_a_step_may_leap_a_small_area():
    assert lengths([zone("Mud", HALF, 1.5, 0.4)], 3) == [1, 1, 1]


@pytest.mark.parametrize(
    ("one", "other", "step"),
    [
        (HALF, HALF, 0.5),
        (HALF, Rate(times=0.25), 0.25),
        (Rate(times=1.5), DOUBLE, 2),
        (Rate(times=1.5), HALF, 0.5),
        (Rate(times=3), HALF, 3),
        (DOUBLE, HALF, 0.5),
        (Rate(plus=2), DOUBLE, 3),
        (Rate(plus=-0.75), Rate(times=3), 0.25),
    ],
)
def test_one_name_counts_once_at_its_strongest(one, other, step):
    for first, second in ((one, other), (other, one)):
        assert lengths([zone("Mud", first), zone("Mud", second)], 6)[0] == step
        assert lengths([zone("Mud", first)], 6, {"Mud": second})[0] == step


def test_strength_is_measured_against_the_rules_own_step():
    rates = [zone("Ice", Rate(plus=2)), zone("Ice", DOUBLE)]
    assert lengths(rates, 9, step=4) == [8, 8]
    assert lengths([zone("Ice", Rate(times=1.5)), zone("Ice", HALF)], 2, step=4) == [2]


def test_different_names_stack_additions_first():
    zones = [zone("Mud", HALF), zone("Gale", Rate(plus=0.5))]
    assert lengths(zones, 3, {"Horse": DOUBLE}) == [1.5, 1.5]


def test_a_song_covers_its_potency_of_the_steps_that_start_in_range():
    song = zone("Winds", Rate(times=2, first=3), 14, 12)
    assert lengths([song], 9) == [1, 1, 2, 2, 2, 1]
    assert lengths([song], 9, taken=5) == [1, 1, 2, 2, 2, 1]
    assert lengths([song], 6, sung={"Winds": 2}) == [1, 1, 2, 1, 1]
    assert lengths([song], 4, sung={"Winds": 3}) == [1, 1, 1, 1]


def test_an_effect_put_on_by_hand_counts_every_step_of_the_turn():
    own, mud = {"Winds": Rate(times=2, first=3)}, zone("Mud", HALF, 4, 1)
    assert lengths([mud], 7, own) == [2, 2, 1, 0.5, 1, 1]
    assert lengths([mud], 3, own, taken=2) == [2, 1]


def test_only_the_steps_that_are_taken_use_up_a_song():
    zones = [zone("Winds", Rate(times=2, first=3), 14, 12), zone("Blessed", Rate(), 0)]
    walked = walk(1, {}, zones, east(20))
    assert [walked.sung(taken, {}).get("Winds") for taken in (2, 3, 5, 9)] == [None, 1, 3, 3]
    assert walked.sung(4, {"Winds": 1, "Dirge": 2}) == {"Winds": 3, "Dirge": 2}
    assert sum(count for count, _ in walked.first(4)) == 4
    assert walked.first(0) == []


def test_a_stretch_names_the_rates_behind_it():
    zones = [zone("Winds", Rate(times=2, first=9)), zone("Mud", HALF), zone("Far", HALF, 500)]
    (stretch,) = walk(1, {}, zones, east(3)).stretches
    assert stretch.rates == (("Mud", HALF), ("Winds", DOUBLE))


def test_a_walk_ends_where_no_step_is_left():
    tar = zone("Tar", Rate(plus=-1), 4, 1)
    walked = walk(1, {"Tar": Rate(times=1.5)}, [tar], east(9))
    assert (walked.stuck, [each.each for each in walked.stretches]) == (True, [1.5, 1.5])
    assert not walk(1, {}, [tar], east(3)).stuck
    assert walk(1, {}, [tar], east(1, start=4)) == Walk((), stuck=True)
    assert Walk((), stuck=True).pace.immobile


def test_steps_beyond_a_walks_end_are_like_its_last():
    walked = walk(1, {}, [zone("Mud", HALF, 12, 10), zone("Ice", Rate(times=1.5), 0, 0.5)], east(4))
    assert walked.pace.usual == 0.5


def test_a_long_way_takes_a_few_stretches_and_not_one_a_step():
    walked = walk(1, {}, [zone("Mud", Rate(times=0.01), 5000, 1000)], east(10_000))
    assert walked.pace.steps_for(10_000) == 4000 + 200_001 + 4000
    assert len(walked.stretches) < 50
    assert len(walk(1, {}, [], east(10_000)).stretches) == 1


def test_a_way_along_an_edge_has_a_limit_unless_only_its_first_steps_are_wanted():
    box = Box((0, 1, 0), 9000, 2)
    kerb = [Zone("Ice", Rate(), box.holds, box.clearance)]
    assert len(walk(1, {}, kerb, east(MOST_STRETCHES)).stretches) == MOST_STRETCHES
    with pytest.raises(TooWindingError):
        walk(1, {}, kerb, east(MOST_STRETCHES + 1))
    assert len(walk(1, {}, kerb, east(4000), taken=2, most=7).stretches) == 7


def test_a_route_is_walked_round_its_corners():
    way = [(0, 2, 0), (0, 0, 0), (2, 0, 0)]
    pace = walk(1, {}, [zone("Mud", HALF, 0, 0.5)], way).pace
    assert (pace.steps_for(4), math.isclose(pace.covers(5), 4)) == (5, True)


def test_an_effect_put_on_by_hand_runs_out_in_open_ground():
    assert lengths([], 4, {"Winds": Rate(times=2, first=3)}, taken=2) == [2, 1, 1]


def test_long_steps_do_not_run_on_past_an_edge():
    assert lengths([zone("Mud", HALF, 13, 10)], 6, {"Horse": DOUBLE}) == [2, 2, 1, 1]


def test_the_last_step_takes_what_holds_where_it_starts():
    assert lengths([zone("Mud", HALF, 0, 1.2)], 2) == [0.5, 0.5, 0.5, 1]


def test_a_step_of_less_than_nothing_is_no_step():
    assert walk(1, {}, [zone("Tar", Rate(plus=-2))], east(1)).stuck
