"""Spots and links, against "The scene" in docs/reclaimers.md."""

from dataclasses import replace
from itertools import pairwise

import pytest

from bot.rules import scene
from bot.rules.scene import Link, Obstacle, Survey

GATE, YARD, KEEP, TOWER, WALKER, OTHER = 1, 2, 3, 4, 50, 51


def joined(*rows):
    """Links from rows of (a, b, metres) and any obstacle. Their ids count from 11."""
    return {
        key: scene.declared(a, b, metres, key, *obstacle)
        for key, (a, b, metres, *obstacle) in enumerate(rows, start=11)
    }


def way(links, start, end):
    return Survey(links, start).chain(end)


def split(links, start, end, metres, fresh=WALKER):
    links, spot = scene.stop_along(links, way(links, start, end), metres, fresh)
    assert spot == fresh
    return links


def obstacles(links, start, end):
    return [(obstacle.name, obstacle.at) for obstacle in way(links, start, end).obstacles]


ROAD = joined((GATE, YARD, 10, "Fence"), (KEEP, YARD, 20, "Moat"), (KEEP, TOWER, 40, "Wall"))
BRIDGE = joined((GATE, YARD, 20, "Gap"))


def test_distance_follows_the_shortest_chain():
    links = joined((GATE, YARD, 10), (KEEP, YARD, 20), (GATE, KEEP, 40), (TOWER, 9, 2))
    assert Survey(links, GATE).metres == {GATE: 0, YARD: 10, KEEP: 30}
    assert way(links, GATE, TOWER) is None
    assert way(links, GATE, GATE).hops == ()
    assert [(key, link.a, link.b) for key, link in way(links, KEEP, GATE).hops] == [
        (12, KEEP, YARD),
        (11, YARD, GATE),
    ]


def test_a_longer_way_round_hides_nothing_beyond_it():
    links = joined((GATE, YARD, 10), (YARD, KEEP, 10), (GATE, KEEP, 25), (KEEP, TOWER, 40))
    assert way(links, GATE, TOWER).metres == 60


def test_lengths_keep_six_decimals():
    assert scene.declared(GATE, YARD, 10 / 3, 11).metres == 3.333333
    assert way(joined((GATE, YARD, 0.1), (YARD, KEEP, 0.2)), GATE, KEEP).metres == 0.3


def test_a_chain_of_several_links_is_an_estimate_but_a_split_link_is_not():
    assert way(ROAD, GATE, KEEP).estimate
    assert not way(ROAD, GATE, YARD).estimate
    assert not way(split(ROAD, GATE, YARD, 3), GATE, YARD).estimate


def test_of_equal_chains_the_fewest_links_win_wherever_somebody_stands():
    links = joined((GATE, YARD, 10), (YARD, KEEP, 10), (GATE, KEEP, 20))
    crowded = split(split(links, GATE, KEEP, 5), WALKER, KEEP, 5, OTHER)
    for each in (links, crowded):
        assert {link.whole for _, link in way(each, GATE, KEEP).hops} == {13}


def test_of_chains_that_are_equal_in_links_too_the_older_wins():
    links = joined((GATE, TOWER, 10), (TOWER, KEEP, 10), (GATE, YARD, 10), (YARD, KEEP, 10))
    assert [key for key, _ in way(links, GATE, KEEP).hops] == [11, 12]


def test_an_obstacle_sits_at_the_middle_of_its_link():
    assert obstacles(ROAD, GATE, TOWER) == [("Fence", 5), ("Moat", 20), ("Wall", 50)]
    assert obstacles(ROAD, TOWER, GATE) == [("Wall", 20), ("Moat", 50), ("Fence", 65)]
    assert obstacles(joined((GATE, YARD, 10)), GATE, YARD) == []
    assert obstacles(joined((GATE, YARD, 10, "Fence")), GATE, YARD) == [("Fence", 5)]


def test_a_link_is_the_same_from_its_other_end():
    things = (Obstacle("Fence", 1), Obstacle("Moat", 4))
    link = Link(GATE, YARD, 10, 11, estimate=True, obstacles=things, secret=True)
    turned = (Obstacle("Moat", 6), Obstacle("Fence", 9))
    assert link.leaving(YARD) == replace(link, a=YARD, b=GATE, obstacles=turned)


def test_the_spots_that_a_walk_leaves_behind():
    chain = way(ROAD, GATE, TOWER)
    left = {0: [GATE], 10: [GATE], 10.5: [GATE, YARD], 70: [GATE, YARD, KEEP]}
    assert {metres: chain.spots_before(metres) for metres in left} == left


@pytest.mark.parametrize(("metres", "spot"), [(0, GATE), (10, YARD), (30, KEEP), (70, TOWER)])
def test_stopping_at_a_spot_splits_nothing(metres, spot):
    assert scene.stop_along(ROAD, way(ROAD, GATE, TOWER), metres, WALKER) == (ROAD, spot)


@pytest.mark.parametrize(
    ("metres", "behind", "ahead"),
    [
        (0.5, [], [("Fence", 4.5), ("Moat", 19.5)]),
        (14, [("Fence", 5)], [("Moat", 6)]),
        (20, [("Fence", 5)], [("Moat", 0)]),
        (26, [("Fence", 5), ("Moat", 20)], []),
    ],
)
def test_a_walker_splits_a_link_on_the_near_side_of_an_obstacle(metres, behind, ahead):
    links = split(ROAD, GATE, KEEP, metres)
    assert way(links, GATE, WALKER).metres == metres
    assert way(links, WALKER, KEEP).metres == 30 - metres
    assert (obstacles(links, GATE, WALKER), obstacles(links, WALKER, KEEP)) == (behind, ahead)


def test_whoever_comes_from_the_other_side_stops_on_that_side():
    links = split(split(BRIDGE, GATE, YARD, 10), YARD, GATE, 10, OTHER)
    assert obstacles(links, WALKER, OTHER) == [("Gap", 0)]


def test_a_link_is_whole_again_when_its_walkers_have_left():
    links = split(split(BRIDGE, GATE, YARD, 4), WALKER, YARD, 10, OTHER)
    assert scene.tidied(links, {GATE, YARD, WALKER, OTHER}) == links
    (link,) = scene.tidied(links, {GATE, YARD}).values()
    assert link.leaving(GATE) == BRIDGE[11]


def test_a_link_is_whole_again_whichever_way_it_was_walked():
    links = {11: Link(WALKER, GATE, 4, 11), 12: Link(WALKER, YARD, 16, 11)}
    assert scene.tidied(links, {GATE, YARD}) == {11: Link(GATE, YARD, 20, 11)}


def test_two_links_through_an_empty_spot_become_one_estimate():
    links = scene.tidied(ROAD, {GATE, KEEP, TOWER})
    things = (Obstacle("Fence", 5), Obstacle("Moat", 20))
    assert links == {11: Link(GATE, KEEP, 30, 12, estimate=True, obstacles=things), 13: ROAD[13]}
    assert way(links, GATE, KEEP).estimate


@pytest.mark.parametrize("flag", ["secret", "estimate"])
@pytest.mark.parametrize("piece", [11, WALKER])
def test_a_merged_link_is_secret_or_an_estimate_if_either_piece_was(flag, piece):
    links = split(BRIDGE, GATE, YARD, 4)
    links[piece] = replace(links[piece], **{flag: True})
    assert scene.tidied(links, {GATE, YARD}) == {11: replace(BRIDGE[11], **{flag: True})}


def test_empty_dead_ends_and_loops_go_but_a_crossroads_stays():
    star = joined((GATE, 5, 10), (YARD, 5, 10), (KEEP, 5, 10))
    assert scene.tidied(star, {GATE, YARD, KEEP}) == star
    assert scene.tidied(star, {GATE, YARD}) == {11: Link(GATE, YARD, 20, 12, estimate=True)}
    longer = star | {14: scene.declared(5, TOWER, 10, 14)}
    assert scene.tidied(longer, {GATE, YARD, KEEP}) == star
    assert scene.tidied(ROAD, {GATE}) == scene.tidied(ROAD, set()) == {}
    assert scene.tidied(joined((GATE, 5, 10), (GATE, 5, 20)), {GATE}) == {}
    both = joined((GATE, YARD, 10), (GATE, 5, 10), (YARD, 6, 10))
    assert scene.tidied(both, {GATE, YARD}) == {11: both[11]}


def test_the_declared_link_is_found_though_a_chain_undercuts_it():
    links = split(joined((GATE, KEEP, 40)), GATE, KEEP, 5)
    links |= {8: scene.declared(GATE, YARD, 10, 8), 9: scene.declared(YARD, KEEP, 10, 9)}
    assert scene.direct_chain(links, GATE, KEEP).metres == 40
    assert scene.direct_chain(links, KEEP, GATE).metres == 40
    assert scene.direct_chain(ROAD, GATE, KEEP) is None
    assert scene.direct_chain(ROAD, GATE, YARD).metres == 10


# Walkers at 4 m and 14 m of the 20 from Gate to Yard.
WALKED = split(split(BRIDGE, GATE, YARD, 4), WALKER, YARD, 10, OTHER)


@pytest.mark.parametrize(
    ("obstacle", "found"), [(None, [("Gap", 20)]), ("Fire", [("Fire", 20)]), ("", [])]
)
def test_on_a_corrected_link_walkers_keep_their_share_of_the_way(obstacle, found):
    links = scene.corrected(WALKED, way(WALKED, GATE, YARD), 40, obstacle)
    assert Survey(links, GATE).metres == {GATE: 0, WALKER: 8, OTHER: 28, YARD: 40}
    assert obstacles(links, GATE, YARD) == found


def test_a_corrected_link_is_exact_and_no_estimate():
    thirds = split(split(joined((GATE, YARD, 3)), GATE, YARD, 1), WALKER, YARD, 1, OTHER)
    links = {key: replace(link, estimate=True) for key, link in thirds.items()}
    chain = way(scene.corrected(links, way(links, GATE, YARD), 1, None), GATE, YARD)
    assert chain.metres == 1
    assert [link.estimate for _, link in chain.hops] == [False] * 3


def test_a_link_of_no_length_can_be_given_one():
    ends = pairwise((GATE, WALKER, OTHER, YARD))
    links = {key: Link(a, b, 0, 11) for key, (a, b) in enumerate(ends, start=11)}
    assert list(scene.severed(links, way(links, GATE, YARD))) == [11, 12]
    links = scene.corrected(links, way(links, GATE, YARD), 10, "Gap")
    assert Survey(links, GATE).metres == {GATE: 0, WALKER: 0, OTHER: 0, YARD: 10}
    assert obstacles(links, GATE, YARD) == [("Gap", 5)]


def test_when_a_link_is_removed_walkers_stay_joined_to_the_nearer_end():
    links = scene.severed(WALKED, way(WALKED, GATE, YARD))
    assert Survey(links, GATE).metres == {GATE: 0, WALKER: 4}
    assert Survey(links, YARD).metres == {YARD: 0, OTHER: 6}


@pytest.mark.parametrize(("metres", "end"), [(9.5, GATE), (10, GATE), (10.5, YARD)])
def test_the_nearer_end_changes_just_past_the_middle(metres, end):
    links = split(BRIDGE, GATE, YARD, metres)
    links = scene.severed(links, way(links, GATE, YARD))
    assert set(Survey(links, WALKER).metres) == {WALKER, end}


def test_a_declared_link_is_public():
    assert not scene.declared(GATE, YARD, 10, 11).secret


def test_only_the_secret_links_that_lead_from_a_spot_are_unveiled():
    links = joined((5, 6, 10), (6, GATE, 10), (GATE, YARD, 10), (YARD, 7, 10))
    links = {key: replace(link, secret=key != 13) for key, link in links.items()}
    assert [link.secret for link in scene.unveiled(links, [5]).values()] == [False] * 3 + [True]
    assert scene.unveiled(links, [KEEP]) == links


def test_a_settled_distance_is_not_unveiled_without_its_roads():
    links = {
        1: scene.Link(10, 11, 10.0, 1),
        2: scene.Link(11, 12, 10.0, 2, secret=True),
        3: scene.Link(10, 12, 20.0, 3, secret=True, road=False),
    }
    assert scene.unveiled(links, [10]) == links
    assert not any(link.secret for link in scene.unveiled(links, [12]).values())


def test_a_survey_searches_no_further_than_it_is_asked():
    links = joined(*((spot, spot + 1, 10) for spot in range(100)))
    ends, read = scene.link_ends(links), []

    class Watched(dict):
        def get(self, spot, default):
            read.append(spot)
            return ends[spot]

    survey = Survey(links, 0, Watched())
    assert [survey.metres_to(end, 20) for end in (99, 3, 2, 99)] == [None, None, 20, None]
    assert read == [0, 1, 2]
    assert survey.metres_to(99) == 990


def test_what_is_within_so_many_metres_includes_all_at_that_very_distance():
    survey = Survey(joined((GATE, YARD, 10), (GATE, KEEP, 10), (KEEP, TOWER, 1)), GATE)
    assert survey.metres_to(YARD) == 10
    assert survey.within(10) == [GATE, YARD, KEEP]


def test_a_settled_distance_is_no_road():
    links = ROAD | {14: Link(GATE, TOWER, 60, 14, road=False)}
    survey = Survey(links, GATE)
    assert survey.metres_to(TOWER) == 70
    assert [(link.a, link.b) for link in survey.settled] == [(GATE, TOWER), (TOWER, GATE)]
    assert scene.tidied(links, {GATE, YARD, KEEP, TOWER}) == ROAD


@pytest.mark.parametrize(("secret", "left"), [(False, [11, 14]), (True, [11, 12, 14])])
def test_unsettling_in_secret_leaves_what_the_table_knows(secret, left):
    links = {
        11: Link(GATE, KEEP, 40, 11),
        12: Link(GATE, KEEP, 40, 12, road=False),
        13: Link(KEEP, GATE, 40, 13, road=False, secret=True),
        14: Link(GATE, YARD, 40, 14, road=False, secret=True),
    }
    assert list(scene.unsettled(links, GATE, KEEP, secret=secret)) == left


def test_a_link_alongside_a_chain_has_its_obstacles_at_the_same_share_of_the_way():
    things = (Obstacle("Fence", 2.5), Obstacle("Moat", 10), Obstacle("Wall", 25))
    link = scene.alongside(way(ROAD, GATE, TOWER), 35, 14)
    assert link == Link(GATE, TOWER, 35, 14, obstacles=things)
    sides = split(split(BRIDGE, GATE, YARD, 10), YARD, GATE, 10, OTHER)
    assert scene.alongside(way(sides, WALKER, OTHER), 10, 14).obstacles == (Obstacle("Gap", 0),)


@pytest.mark.parametrize("retreats", [("party", ""), ("", "foes")])
@pytest.mark.parametrize("piece", [11, 12])
def test_a_merged_link_remembers_who_retreated_along_it_and_which_way(piece, retreats):
    links = {11: Link(GATE, WALKER, 4, 11), 12: Link(WALKER, YARD, 6, 11)}
    links[piece] = replace(links[piece], retreats=retreats)
    (link,) = scene.tidied(links, {GATE, YARD}).values()
    assert (link.leaving(GATE).retreats, link.leaving(YARD).retreats) == (retreats, retreats[::-1])


def test_a_corner_is_kept_only_where_two_different_links_meet():
    walked, ends = split(ROAD, GATE, YARD, 4), {GATE, TOWER}
    links = scene.tidied(walked, ends, corners={WALKER, YARD, KEEP})
    assert Survey(links, GATE).metres == {GATE: 0, YARD: 10, KEEP: 30, TOWER: 70}
    for corner, metres in ((YARD, 10), (KEEP, 30)):
        links = scene.tidied(walked, ends, corners={corner})
        assert Survey(links, GATE).metres == {GATE: 0, corner: metres, TOWER: 70}
