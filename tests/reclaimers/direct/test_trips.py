"""Where a route leads, against "The scene" and "Obstacles" in the manual."""

import pytest

from bot.encounter import commands as c
from bot.encounter.shortcuts import fingerprint
from bot.language.refusal import Refusal
from bot.language.text import plain
from bot.parts.budgets.bands.finder import RangeFinder
from bot.parts.graph.moving.trips import Walker, to_thing
from bot.parts.graph.ranges import Ranges, Unmeasured
from bot.parts.graph.reading.route import read_route
from bot.parts.graph.state import MovedInScene
from tests.fight import Fight
from tests.reclaimers.scenes import area, link, street


def walk(fight, to, limit=None, *, who="Vex", kind=RangeFinder):
    walker = kind(fight.view)
    return walker.walk(fight[who], read_route(walker, fight[who], to), limit)


def span_after(fight, trip, to, who="Vex"):
    return Ranges(fight.view).span(fight[who], fight[to], trip.end)


def put(fight, who, at):
    return fight.do(c.Put(character=who, at=at))


def hide(fight, who):
    return fight.do(c.Hide(character=who, hidden=True))


def met(obstacles):
    return [(obstacle.name, obstacle.at) for obstacle in obstacles]


@pytest.mark.parametrize(
    ("to", "limit", "legs", "short"),
    [
        ("Gate", None, [], False),
        ("Shed", None, [20], False),
        ("Yard then Keep", None, [10, 20], False),
        ("2.5 m toward Keep then 1.25 m", None, [2.5, 1.25], False),
        ("far toward Shed", None, [20], False),
        ("toward Keep", None, [2], False),  # her Movement Distance is Reach
        ("Yard then Keep", 12.5, [10, 2.5], True),
        ("Yard then Keep then Gate", 10, [10], True),
        ("Yard", 10, [10], False),
        ("short toward Keep", 5, [5], True),
        ("close toward Keep", 15, [10], False),
        ("close", 4, [4], True),
        ("close", 10, [10], False),
        ("Yard then close", 10.5, [10, 0.5], True),
        ("Yard then close", 10, [10], True),
        ("Yard then short away from Gate", 14, [10, 4], True),
        ("Yard then short away from Gate", 10, [10], True),
    ],
)
def test_a_route_is_followed_leg_by_leg_up_to_any_limit(to, limit, legs, short):
    trip = walk(street(), to, limit)
    assert [stretch.metres for stretch in trip.stretches] == legs
    assert (trip.metres, trip.short) == (sum(legs), short)


@pytest.mark.parametrize("to", ["toward Keep", "Yard then away from Gate"])
def test_a_heading_alone_goes_the_movement_distance_and_at_least_reach(to):
    for agility, metres in ((1, 2), (3, 10), (4, 20)):
        fight = street().do(c.Edit(character="Vex", stats={"agility": agility}))
        assert walk(fight, to).stretches[-1].metres == metres


def test_with_no_budget_a_heading_goes_close_and_nobody_flies():
    fight = link(street(), "Gate", "Yard", obstacle="Wall").effect("Vex", "Flying")
    trip = walk(fight, "toward Keep", kind=Walker)
    assert (trip.metres, met(trip.obstacles)) == (10, [("Wall", 5)])
    assert trip.stretches[0].mover == fight["Vex"]


@pytest.mark.parametrize(
    ("to", "span", "shown"),
    [
        ("Gate", (0, 0), "Reach"),
        ("Shed", (0, 20), "at most Short"),
        ("Yard then Shed", (20, 20), "Short"),
        ("15.5 m toward Keep", (15.5, 15.5), "Short"),
        ("reach then reach", (4, 4), "Reach"),
        ("reach then reach then reach", (6, 6), "Close"),
    ],
)
def test_a_trip_counts_as_the_band_of_its_sum(to, span, shown):
    fight = street()
    trip = walk(fight, to)
    assert (trip.span, RangeFinder(fight.view).show_trip(trip)) == (span, shown)


@pytest.mark.parametrize(
    ("to", "metres"),
    [("Shed", [10, 10, 0]), ("15 m toward Keep", [10, 5, 0]), ("4.5 m toward Keep", [4.5, 0, 0])],
)
def test_a_leg_knows_its_metres_on_each_declared_link(to, metres):
    fight = street()
    wholes = [link.whole for link in fight.state.links.values()]
    fight.add("Ash", "Gate").move("Ash", "4 m toward Yard")
    (stretch,) = walk(fight, to).stretches
    assert [stretch.along(whole) for whole in wholes] == metres


def test_a_move_is_recorded_by_the_spots_that_it_passed():
    fight = street().move("Vex", "15 m toward Keep")
    path = (fight["Gate"].id, fight["Yard"].id, fight["Vex"].spot)
    moved = MovedInScene(character=fight["Vex"].id, path=path, metres=15)
    assert moved in fight.outcome.events


def test_a_trip_stops_where_each_leg_ends():
    fight = street()
    assert walk(fight, "Shed then Yard").stops == [fight["Shed"].id, fight["Yard"].id]


def test_the_way_straight_to_a_thing_arrives():
    fight = street()
    assert Walker(fight.view).walk(fight["Vex"], to_thing(fight["Keep"])).spot == fight["Keep"].id


def test_a_waiting_move_is_known_by_its_length_its_obstacles_and_where_its_target_stands():
    """The stamp is stored, so a move that waits through an upgrade must give the same one."""
    fight = link(street(), "Gate", "Yard", "12.3456 m", "Wall").add("Ash", "Yard")
    assert walk(fight, "Ash").stamp == fingerprint(12.346, [("Wall", 6.173)], fight["Yard"].id)
    assert walk(fight, "close").stamp == fingerprint(10.0, [], None)
    assert walk(fight, "close to Cellar").stamp == fingerprint(10.0, [], False)


def test_only_a_route_that_ends_in_cover_takes_it():
    trips = [walk(street(), to) for to in ("Yard then take cover", "take cover then Yard")]
    assert [(trip.metres, trip.covers) for trip in trips] == [(10, True), (10, False)]


def test_a_packs_name_means_the_member_nearest_to_the_waypoint():
    fight = put(street().add("Dog", "Yard", count=2), "Dog 2", "Keep")
    assert [walk(fight, to).target.name for to in ("Dog", "Keep then Dog")] == ["Dog 1", "Dog 2"]


@pytest.mark.parametrize(
    ("to", "metres", "overruled"),
    [
        ("short to Shed", 20, False),
        ("close to Shed", 20, True),
        ("Yard then close to Shed", 20, False),
    ],
)
def test_a_known_distance_overrules_one_that_is_typed(to, metres, overruled):
    trip = walk(street(), to)
    assert (trip.metres, trip.overruled, trip.declared) == (metres, overruled, [])


def test_a_distance_to_a_new_name_makes_one_place_and_one_link():
    fight = street().move("Vex", "12.5 m to the Annex X! then Gate then close to annex x")
    assert [place.name for place in fight.state.places.values()][4:] == ["Annex X"]
    assert fight["Vex"].spot == fight["Annex X"].id
    assert Ranges(fight.view).span(fight["Gate"], fight["Annex X"]) == (12.5, 12.5)


def test_each_new_place_of_a_route_has_its_own_link():
    fight = street().move("Vex", "close to Cellar then short to Vault")
    spans = [Ranges(fight.view).span(fight["Cellar"], fight[to]) for to in ("Gate", "Vault")]
    assert spans == [(10, 10), (20, 20)]


def test_a_route_that_trails_off_makes_no_place():
    with pytest.raises(Refusal):
        walk(street(), "close to ...")


def test_with_no_chain_and_no_distance_somebody_must_be_asked():
    fight = street().place("Moon")
    with pytest.raises(Unmeasured) as gap:
        walk(fight, "Moon")
    assert (gap.value.origin.name, gap.value.target.name) == ("Vex", "Moon")


def test_the_hidden_are_told_how_to_go_to_a_new_place():
    with pytest.raises(Refusal) as refusal:
        walk(hide(street(), "Vex"), "close to Cellar")
    assert plain(str(refusal.value)).replace("`", "") == (
        "Everyone would see a new place. Add it with /host place first, or give a bare band."
    )


def test_the_table_learns_a_secret_way_when_somebody_in_sight_walks_it():
    fight = street().add("Spy", "Gate", hidden=True).move("Spy", "far")
    assert len(fight.state.public().links) == 3
    assert len(fight.move("Vex", "Spy").state.public().links) == 4


def walled():
    """The street, with a Wall 15 m from the Gate."""
    return link(street(), "Yard", "Shed", obstacle="Wall")


@pytest.mark.parametrize(
    ("start", "to", "end"),
    [
        ("Gate", "past Wall", "Shed"),
        ("Keep", "past Wall", "Yard"),
        ("Gate", "2.5 m toward Yard then past Wall", "Shed"),
    ],
)
def test_past_an_obstacle_is_the_far_end_of_its_link(start, to, end):
    fight = walled().add("Ash", "Shed").move("Ash", "2.5 m toward Yard")
    trip = walk(put(fight, "Vex", start), to)
    assert (trip.metres, met(trip.obstacles)) == (20, [("Wall", 15)])
    assert (trip.spot, trip.target) == (fight[end].id, fight[end])


def test_past_an_obstacle_ends_at_a_place_though_the_line_runs_on():
    fight = Fight("reclaimers").place("Gate").place("Yard", "close from Gate", obstacle="Wall")
    fight.add("Vex", "Gate", side="party").add("Ash", "Yard").move("Ash", "close away from Vex")
    assert walk(fight, "past Wall").spot == fight["Yard"].id


def test_a_move_that_ends_at_an_obstacle_stays_on_the_near_side():
    trip = walk(walled(), "past Wall", 15)
    assert (trip.metres, trip.obstacles, trip.short) == (15, [], True)


def test_the_two_sides_of_an_obstacle_are_close_apart():
    fight = walled().add("Ash", "Shed", side="party").move("Ash", "5 m toward Yard")
    assert met(walk(fight, "15 m toward Ash").obstacles) == [("Wall", 15)]
    stopped = walk(fight, "Ash", 15)
    assert (stopped.obstacles, stopped.short) == ([], True)
    retreat = walk(fight, "Yard then 5 m away from Gate")
    assert (retreat.metres, retreat.obstacles) == (15, [])
    assert walk(fight.move("Vex", "15 m toward Shed"), "Ash").span == (3, 3)


def test_only_the_hidden_go_past_an_obstacle_on_a_secret_link():
    fight = street().add("Spy", "far from Yard", hidden=True).add("Shade", "Gate", hidden=True)
    link(fight, "Yard", "Spy", "far", "Pit")
    assert walk(fight, "past Pit", who="Shade").spot == fight["Spy"].spot
    fight.add("Lurker", "close from Spy", hidden=True)
    assert walk(fight, "past Pit", who="Lurker").metres == 50
    assert walk(fight, "close to Yard", who="Spy").metres == 40
    with pytest.raises(Refusal, match=r"^No known way leads to Pit\. Go to a place beside it"):
        walk(fight, "past Pit")


def test_a_leg_that_starts_in_flight_passes_over_obstacles():
    fight = link(walled(), "Gate", "Yard", obstacle="Ditch")
    trip = walk(area(fight, "Updraft", at="Yard", effect="Flying"), "Yard then Shed")
    assert (met(trip.obstacles), met(trip.flown)) == ([("Ditch", 5)], [("Wall", 15)])
    trip = walk(fight.effect("Vex", "Flying"), "Yard then Shed")
    assert (trip.obstacles, met(trip.flown)) == ([], [("Ditch", 5), ("Wall", 15)])


def pressed():
    """The street, with a Raider at the Gate and Vex in the Yard."""
    return put(street().add("Raider", "Gate"), "Vex", "Yard")


@pytest.mark.parametrize(
    ("to", "metres", "to_keep"),
    [
        ("4.5 m away from Raider", 4.5, 15.5),
        ("12.5 m away from Raider", 12.5, 7.5),
        ("short away from Raider", 20, 0),
        ("25.5 m away from Raider", 25.5, 5.5),
        ("2.5 m toward Raider then close away from Raider", 12.5, 12.5),
    ],
)
def test_a_retreat_follows_the_one_known_way_and_then_makes_a_dead_end(to, metres, to_keep):
    fight = pressed()
    trip = walk(fight, to)
    assert (trip.metres, trip.short) == (metres, False)
    assert span_after(fight, trip, "Keep").most == to_keep


@pytest.mark.parametrize(
    ("other", "effect", "unseen", "to_shed"),
    [
        ({}, None, False, 20),
        ({}, "Defeated", False, 0),
        ({"side": "party"}, None, False, 0),
        ({"hidden": True}, None, False, 0),
        ({"hidden": True}, None, True, 20),
        ({}, None, True, 20),
    ],
)
def test_a_retreat_heads_for_no_opponent_that_it_knows_of(other, effect, unseen, to_shed):
    fight = pressed().add("Ash", "Shed", **other)
    if effect:
        fight.effect("Ash", effect)
    if unseen:
        hide(fight, "Vex")
    assert span_after(fight, walk(fight, "close away from Raider"), "Shed").most == to_shed


def test_a_retreat_may_go_to_where_a_friend_stands():
    fight = put(pressed(), "Vex", "Keep").add("Moth", "close from Keep", side="party")
    assert walk(fight, "close away from Raider").spot == fight["Moth"].spot


def test_at_a_fork_a_retreat_follows_its_own_sides_and_no_other():
    fight = put(pressed(), "Vex", "Shed").place("Well", "close from Shed")
    fight.add("Moth", "Shed", side="party").add("Clerk", "Shed", side="bystanders")
    fight.move("Vex", "close away from Raider")
    ends = [walk(fight, "close away from Raider", who=who).spot for who in ("Moth", "Clerk")]
    assert [end == fight["Vex"].spot for end in ends] == [True, False]


def test_somebody_who_is_caught_in_a_chase_runs_on_and_not_back():
    fight = street().add("Raider", "Gate")
    assert span_after(fight, walk(fight, "close away from Raider"), "Yard").most == 0
    fight.set(order="free").begin()
    assert span_after(fight, walk(fight, "close away from Raider"), "Yard").most == 20


def test_only_the_hidden_retreat_along_a_secret_way():
    fight = put(pressed(), "Vex", "Keep").place("Moon").add("Spy", "Keep", hidden=True)
    put(fight.move("Spy", "close to Moon"), "Spy", "Keep")
    ends = [walk(fight, "close away from Yard", who=who).spot for who in ("Spy", "Vex")]
    assert [end == fight["Moon"].id for end in ends] == [True, False]


def bridge():
    """A Raider at the Gate, and Vex 4 m along the 10 to the Yard, where a way forks to a Well."""
    fight = Fight("reclaimers").place("Gate").place("Yard", "close from Gate").add("Raider", "Gate")
    fight.add("Vex", "Gate", side="party").move("Vex", "4 m toward Yard")
    return fight.place("Well", "close from Vex")


@pytest.mark.parametrize(
    ("to", "to_yard", "to_raider"),
    [
        ("2.5 m away from Raider", 3.5, (6.5, 6.5)),
        ("close away from Raider", 4, (14, 14)),
        ("close away from Raider then close away from Raider", 14, (24, 24)),
    ],
)
def test_with_the_threat_straight_behind_a_retreat_goes_straight_on(to, to_yard, to_raider):
    fight = bridge()
    trip = walk(fight, to)
    assert span_after(fight, trip, "Yard").most == to_yard
    assert span_after(fight, trip, "Raider") == to_raider


def test_a_retreat_turns_aside_from_an_opponent_straight_ahead():
    fight = bridge().add("Ash", "Yard").add("Brute", "Well")
    trip = walk(fight, "close away from Raider")
    assert [span_after(fight, trip, to) for to in ("Raider", "Ash")] == [(6, 14), (4, 16)]


def test_a_hidden_retreat_prolongs_only_a_secret_line():
    fight = hide(bridge(), "Vex")
    assert span_after(fight, walk(fight, "close away from Raider"), "Raider") == (6, 14)
    fight = street().add("Spy", "short from Gate", hidden=True)
    trip = walk(fight, "close away from Vex", who="Spy")
    assert span_after(fight, trip, "Vex", "Spy") == (30, 30)
