"""The least and the most that a chain of links can be, against "The scene" in the manual."""

from dataclasses import replace

import pytest

from bot.games import GAMES
from bot.rules import scene, spans
from bot.rules.band_ruleset import Band
from bot.rules.scene import Link, Obstacle, Survey
from bot.rules.spans import Span, Spans

RULES = GAMES["reclaimers"].preset
GATE, YARD, KEEP, WELL, TOWER, MOON, WALKER, OTHER = range(1, 9)
WALL = {"obstacles": (Obstacle("Wall", 1),)}
BENT = {"estimate": True}
LINE = {"whole": 99}
SETTLED = {"road": False}


def joined(*rows):
    """Links from rows of (a, b, metres) and any other fields. Their ids count from 11."""
    return {
        key: replace(Link(a, b, metres, key), **(more[0] if more else {}))
        for key, (a, b, metres, *more) in enumerate(rows, start=11)
    }


def in_a_row(*lengths):
    """Links from spot 0 to spot 1, 2 and so on."""
    rows = (each if isinstance(each, tuple) else (each,) for each in lengths)
    return joined(*((spot, spot + 1, *row) for spot, row in enumerate(rows)))


def seen_from(start, links):
    return Spans(RULES, Survey(links, start))


@pytest.mark.parametrize(
    ("lengths", "least", "most"),
    [
        ([], 0, 0),
        ([10], 10, 10),
        ([40, 10], 30, 50),
        ([10, 40, 2], 28, 52),
        ([10, 10, 10], 0, 30),
        ([0.3, 0.1], 0.2, 0.4),
        ([(4, LINE), (6, LINE), (10, LINE), 5], 15, 25),  # the pieces of one link are straight
        ([(30, BENT)], 0, 30),
        ([(0.5, BENT)], 0, 0.5),
        ([40, (10, BENT)], 30, 50),
        ([(10, BENT), 40], 30, 50),
        ([(30, LINE), (2, LINE | BENT), (10, LINE)], 18, 42),
        ([(2, WALL)], 3, 3),  # the sides of an obstacle are at least Close apart
        ([(10, WALL), 10], 3, 20),
        ([(10, WALL), (10, BENT)], 3, 20),
        ([(40, WALL), 10], 30, 50),
    ],
)
def test_a_distance_is_at_most_the_sum_and_at_least_the_longest_less_the_rest(lengths, least, most):
    links, end = in_a_row(*lengths), len(lengths)
    assert seen_from(0, links)[end] == seen_from(end, links)[0] == (least, most)


def test_a_distance_is_the_same_whatever_was_asked_before():
    expected = {0: (0, 0), 1: (40, 40), 2: (30, 50), 3: (28, 52)}
    for order in ([0, 1, 2, 3], [3, 2, 1, 0], [2, 3, 1, 2]):
        found = seen_from(0, in_a_row(40, 10, 2))
        assert [found[spot] for spot in order] == [expected[spot] for spot in order]


def test_a_spot_that_no_chain_joins_has_no_distance():
    found = seen_from(0, in_a_row(10))
    assert (found.get(MOON), found.is_within(MOON, Band.IMPOSSIBLE)) == (None, False)
    assert found.survey.last_link(MOON) is None
    with pytest.raises(KeyError, match=str(MOON)):
        found[MOON]


def test_an_obstacle_blocks_all_that_lies_beyond_it():
    found = seen_from(0, in_a_row(10, (10, WALL), 10))
    assert [found.is_blocked(spot) for spot in (3, 2, 1, 0)] == [True, True, False, False]


@pytest.mark.parametrize(
    ("band", "last"),
    [(Band.REACH, 1), (Band.CLOSE, 3), (Band.SHORT, 5), (Band.FAR, 6), (Band.IMPOSSIBLE, 8)],
)
def test_what_is_within_a_band_goes_by_the_sum(band, last):
    # The spots are at 2.5, 3, 15, 15.5, 30, 50, 50.5 and 950.5 m.
    links = in_a_row(2.5, 0.5, 12, 0.5, 14.5, 20, 0.5, 900)
    assert seen_from(0, links).within(band) == set(range(last + 1))


def test_nothing_past_an_obstacle_is_within_reach():
    found = seen_from(0, in_a_row((2, WALL)))
    assert (found.within(Band.REACH), found.within(Band.CLOSE)) == ({0}, {0, 1})


def test_one_link_alone_is_exact_unless_it_has_bends():
    links = in_a_row(20, (20, BENT), (2, WALL)).values()
    assert [spans.of_link(RULES, link) for link in links] == [(20, 20), (0, 20), (3, 3)]


VALLEY = ((WELL, GATE, 10), (GATE, YARD, 40), (YARD, KEEP, 40), (KEEP, TOWER, 2.5))


@pytest.mark.parametrize(
    ("a", "b", "least", "most"),
    [
        (GATE, KEEP, 80, 80),
        (WELL, KEEP, 70, 90),
        (GATE, TOWER, 77.5, 82.5),
        (WELL, TOWER, 67.5, 92.5),
        (WELL, YARD, 30, 50),
    ],
)
def test_a_settled_distance_less_the_ways_to_its_ends_is_the_least(a, b, least, most):
    links = joined(*VALLEY, (GATE, MOON, 80, SETTLED), (GATE, KEEP, 80, SETTLED))
    assert seen_from(a, links)[b] == seen_from(b, links)[a] == (least, most)


def test_a_settled_distance_narrows_the_metres_though_the_band_was_never_in_doubt():
    links = joined((GATE, YARD, 80), (YARD, KEEP, 10), (GATE, KEEP, 90, SETTLED))
    assert seen_from(GATE, links)[KEEP] == (90, 90)


def test_a_settled_distance_says_nothing_of_a_side_road():
    links = joined(*VALLEY, (YARD, MOON, 40), (GATE, KEEP, 80, SETTLED))
    assert seen_from(GATE, links)[MOON] == (0, 80)


def test_a_settled_distance_counts_for_nothing_once_a_chain_undercuts_it():
    links = joined((GATE, YARD, 40), (YARD, KEEP, 10), (GATE, KEEP, 80, SETTLED))
    assert seen_from(GATE, links)[KEEP] == (30, 50)


def test_of_two_settled_distances_the_one_that_says_more_counts():
    weak, strong = (WELL, TOWER, 60, SETTLED), (GATE, KEEP, 70, SETTLED)
    for rows in ((weak, strong), (strong, weak)):
        assert seen_from(GATE, joined(*VALLEY, *rows))[TOWER] == (67.5, 82.5)


@pytest.mark.parametrize(
    ("span", "bands"),
    [
        (Span(20, 20), [Band.SHORT]),
        (Span(16, 30), [Band.SHORT]),
        (Span(30, 50), [Band.SHORT, Band.FAR]),
        (Span(0, 80), [Band.REACH, Band.CLOSE, Band.SHORT, Band.FAR, Band.IMPOSSIBLE]),
    ],
)
def test_a_distance_is_in_doubt_when_it_could_be_in_several_bands(span, bands):
    assert list(spans.possible_bands(RULES, span)) == bands
    assert spans.is_doubtful(RULES, span) is (len(bands) > 1)


@pytest.mark.parametrize(
    ("span", "band", "metres"),
    [
        (Span(0, 50), Band.SHORT, 20),
        (Span(28, 52), Band.SHORT, 28),
        (Span(28, 52), Band.IMPOSSIBLE, 52),
        (Span(28, 52), Band.CLOSE, 10),  # the chain allows nothing in that band
    ],
)
def test_a_band_is_settled_at_its_own_length_or_the_nearest_that_is_possible(span, band, metres):
    assert spans.settled_length(RULES, span, band) == metres


@pytest.mark.parametrize(
    ("second", "secret", "road"),
    [
        ((YARD, KEEP, 10), False, False),
        ((YARD, KEEP, 30), False, False),  # 50 m is longer than 40, but still Far
        ((YARD, KEEP, 31), False, True),
        ((YARD, MOON, 20), False, True),
        ((YARD, KEEP, 20, {"secret": True}), False, True),
        ((YARD, KEEP, 20, {"secret": True}), True, False),
    ],
)
def test_a_settled_distance_becomes_a_road_once_no_chain_is_as_short(second, secret, road):
    links = joined((GATE, YARD, 20), second, (GATE, KEEP, 40, SETTLED | {"secret": secret}))
    assert spans.with_roads(RULES, links) == links | {13: replace(links[13], road=road)}


def test_a_declared_link_is_listed_once_however_walkers_have_split_it():
    links = joined(
        (WALKER, GATE, 0.1, LINE),
        (WALKER, OTHER, 0.2, LINE),
        (YARD, OTHER, 0.4, LINE),
        (KEEP, YARD, 20, LINE),  # a place ends a link, though the line runs on
        (KEEP, TOWER, 30, BENT),
        (KEEP, MOON, 5),
    )
    pairs = spans.declared_pairs(links, {GATE, YARD, KEEP, TOWER})
    assert sorted(pairs) == [(GATE, YARD, 0.7), (YARD, KEEP, 20), (KEEP, MOON, 5)]
    assert sorted(spans.declared_pairs(links, ())) == [(GATE, KEEP, 20.7), (KEEP, MOON, 5)]


@pytest.mark.parametrize(
    ("metres", "undercut"), [(20.3, []), (20.4, [(GATE, KEEP, 20.4)]), (5, [])]
)
def test_a_link_is_undercut_by_a_shorter_chain_through_a_spot(metres, undercut):
    links = joined((GATE, YARD, 10.1), (YARD, KEEP, 10.2), (GATE, KEEP, metres), (WELL, MOON, 80))
    links[15] = replace(scene.declared(GATE, MOON, 80, 15), road=False)
    assert spans.undercut(links, {GATE, YARD, KEEP, WELL, MOON}, YARD) == undercut
