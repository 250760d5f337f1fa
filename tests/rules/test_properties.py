"""What must hold of the rules for any figures."""

from decimal import ROUND_HALF_UP, Decimal

from hypothesis import given
from hypothesis import strategies as st

from bot.encounter import commands as c
from bot.encounter.view import Context
from bot.parts.budgets.points.commands import PointsMove
from bot.play.decide import decide, new_encounter
from bot.rules import bands, inches, scroll, steps
from bot.rules.rounding import hundredths, rounded
from bot.rules.ruleset import preset

MAJESTY, RECLAIMERS, HOST = preset("majesty"), preset("reclaimers"), Context(seat=0, host=True)
figures = st.integers(-(10**9), 10**9).map(lambda n: n / 10**6)
points = st.tuples(figures, figures, figures)
rates = st.lists(
    st.builds(
        steps.Rate,
        plus=st.sampled_from([0, 0, 0.5, 1]),
        times=st.sampled_from([0.5, 1, 1.5, 2, 1 / 3]),
        first=st.none() | st.integers(1, 5),
    ),
    max_size=3,
)
effects = st.lists(
    st.sampled_from(
        [
            ("Stance", None),
            ("Winds", "2"),
            ("Opposing Winds", "3"),
            ("Horse", "x1.5"),
            ("Mud", "x0.33"),
        ]
    ),
    max_size=3,
)


def at_war(chosen):
    state = new_encounter(MAJESTY, None)
    opening = (
        c.Add(name="Kandor", stats={"swiftness": 1}, at="(0.3, 1.4)"),
        c.Add(name="Echthra", at="(40, 0)"),
        c.Begin(),
    )
    for command in (*opening, *(c.AddEffect(name=n, amount=a) for n, a in chosen)):
        state = decide(MAJESTY, state, HOST, command).state
    return state


def after(state, *commands):
    for command in commands:
        state = decide(MAJESTY, state, HOST, command).state
    return state.up[0]


@given(points, points)
def test_distance_is_symmetric(a, b):
    assert rounded(inches.distance(a, b)) == rounded(inches.distance(b, a))


@given(st.integers(0, 10**7))
def test_lengths_round_half_up(thousandths):
    exact = (Decimal(thousandths) / 10).quantize(Decimal(1), ROUND_HALF_UP)
    assert hundredths(thousandths / 1000) == exact


@given(points, points, st.sampled_from([1.5, 3, 3.5, 12]))
def test_whoever_closes_to_a_range_is_in_it(start, target, gap):
    end = inches.close_in(start, target, gap)
    assert rounded(inches.distance(end, target)) <= gap


@given(rates, st.integers(0, 4), st.integers(1, 5_000))
def test_a_move_costs_the_fewest_steps_that_cover_it(chosen, taken, length_in_hundredths):
    pace = steps.pace(1, chosen, taken)
    cost = pace.steps_for(length_in_hundredths / 100)
    assert hundredths(pace.covers(cost)) >= length_in_hundredths
    assert cost == 1 or hundredths(pace.covers(cost - 1)) < length_in_hundredths


@given(
    effects,
    st.integers(1, 7),
    st.sampled_from(["900 north", "900 ne", "300 up 400 west", "away from Echthra"]),
)
def test_going_n_ap_costs_n(chosen, ap, route):
    war = at_war(chosen)
    mover = after(war, PointsMove(to=route, ap=ap))
    assert mover.budget.spent == ap
    retraced = after(war, c.Move(to="({:f}, {:f}, {:f})".format(*mover.at)))
    assert retraced.budget.spent == ap


@given(effects, st.integers(1, 3), st.sampled_from(sorted(MAJESTY.actions)))
def test_the_order_of_typing_never_changes_the_price(chosen, taken, action):
    war = at_war(chosen)
    to = "({:f}, {:f}, {:f})".format(*after(war, PointsMove(to="900 ne", ap=taken)).at)
    together = after(war, PointsMove(to=to, action=action))
    assert together.budget.ap == after(war, c.Move(to=to), c.Act(what=action)).budget.ap
    assert together.budget.ap == after(war, c.Act(what=action), c.Move(to=to)).budget.ap


@given(st.integers(1, 99), st.integers(0, 50))
def test_a_cycles_ap_add_up_to_speed(speed, faster):
    turns = [
        scroll.segment_ap(MAJESTY.turn, speed, s)
        for s in scroll.segments(MAJESTY.turn, speed + faster)
    ]
    assert sum(turns) == speed
    assert max(turns) <= 7


def test_numbered_segments_are_played_before_lettered_ones():
    assert [scroll.segment_name(s) for s in scroll.segments(MAJESTY.turn, 35)] == [
        "1",
        "2",
        "3",
        "A",
        "B",
    ]


def test_the_odds_of_every_modifier():
    assert [bands.chances(RECLAIMERS, m) for m in range(-4, 10)] == [
        1,
        1,
        1,
        3,
        6,
        10,
        15,
        21,
        26,
        30,
        33,
        35,
        35,
        35,
    ]
