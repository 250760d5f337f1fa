"""The War Scroll, against the rules in docs/majesty.md."""

import pytest

from bot.rules import scroll
from bot.rules.ruleset import extend, preset

TURN = preset("majesty").turn
LIGHT = extend("majesty", {"turn": {"flat_ap": 4}}).turn
ONE, A, TWO, B = range(4)


def cycle(rules, speed):
    turns = scroll.segments(rules, speed)
    return [(scroll.segment_name(s), scroll.segment_ap(rules, speed, s)) for s in turns]


@pytest.mark.parametrize(
    ("speed", "turns"),
    [
        (1, [("1", 1)]),
        (7, [("1", 7)]),
        (11, [("1", 7), ("A", 4)]),
        (17, [("1", 7), ("2", 3), ("A", 7)]),
        (29, [("1", 7), ("2", 7), ("3", 1), ("A", 7), ("B", 7)]),
    ],
)
def test_ap_fill_1_a_2_b_and_play_takes_the_numbers_first(speed, turns):
    assert cycle(TURN, speed) == turns


def test_a_segment_past_ones_speed_has_no_ap():
    assert scroll.segment_ap(TURN, 11, TWO) == 0


def test_the_light_mode_is_one_turn_of_four():
    assert cycle(LIGHT, 17) == [("1", 4)]
    assert scroll.segment_ap(LIGHT, 17, A) == 0


def test_letters_double_after_z():
    assert [scroll.segment_name(2 * nth - 1) for nth in (26, 27, 28)] == ["Z", "AA", "BB"]


def test_the_turn_that_follows():
    assert [scroll.following_segment(TURN, 17, s) for s in (ONE, TWO, A)] == [TWO, A, None]
    assert [scroll.next_turn_ap(TURN, 17, s) for s in (None, ONE, TWO, A)] == [7, 3, 7, 7]
    assert [scroll.next_turn_ap(TURN, 11, s) for s in (None, ONE, TWO, A)] == [7, 4, 4, 7]


def test_swiftness_goes_first_then_the_party_then_the_order_of_joining():
    order = [(5, "foes", 9), (2, "party", 7), (2, "party", 8), (2, "foes", 1), (-1, "party", 0)]
    ranks = [scroll.turn_rank(TURN, *each) for each in order]
    assert ranks == sorted(set(ranks))


def test_carry_over_stays_within_seven():
    assert [scroll.carry_room(TURN, ap) for ap in (0, 4, 7, 9)] == [7, 3, 0, 0]
    assert scroll.opening_ap(TURN, 4, carried=2) == 6
    assert scroll.opening_ap(TURN, 4, carried=5) == 7


def test_falter_adds_up_to_its_cap_and_wastes_ap():
    assert scroll.add_falter(2, 3, 7) == (5, 0)
    assert scroll.add_falter(5, 4, 7) == (7, 2)
    assert scroll.pay_falter(ap=7, owed=3) == (4, 0)
    assert scroll.pay_falter(ap=2, owed=5) == (0, 3)


@pytest.mark.parametrize(
    ("speed", "godspeed", "impedances", "result"),
    [
        (10, 4, [], 14),
        (10, 0, [(2, 3), (1, 3)], 7),
        (10, 0, [(9, 3)], 3),
        (2, 0, [(1, 3)], 2),
        (4, 5, [(4, 3)], 5),
        (10, 0, [(20, 0)], 1),
    ],
)
def test_godspeed_raises_speed_and_impedance_stops_at_its_floor(
    speed, godspeed, impedances, result
):
    assert scroll.changed_speed(speed, godspeed, impedances) == result


def test_humans_act_after_their_segment_and_not_before_it():
    later = TURN.model_copy(update={"humans_after": 2})  # Segments 1, 2 and A are 0, 2 and 1
    assert [scroll.humans_act(later, *pair) for pair in ((0, 2), (2, 1))] == [False, True]
