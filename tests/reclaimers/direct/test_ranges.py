"""How far apart things are, who is in melee, and who is in an area."""

import math
from dataclasses import replace

import pytest

from bot.encounter import commands as c
from bot.language.refusal import Refusal
from bot.parts.graph.ranges import Ranges
from bot.rules.band_ruleset import Band
from bot.rules.scene import Link
from bot.rules.spans import Span
from tests.fight import Fight
from tests.reclaimers.scenes import area, street


def names(things):
    return [thing.name for thing in things]


def stepped_off(fight, place, metres):
    """The standpoint of somebody who has gone so far from a place, to nowhere named."""
    key = fight.state.next_id
    return key, fight.state.links | {key: Link(fight[place].id, key, metres, key)}


def tunnel():
    """The street, where the hidden know a way of 2 m from the Gate to the Keep."""
    fight = street().add("Spy", "Gate", hidden=True).add("Shade", "Keep", hidden=True)
    key = fight.state.next_id
    secret = Link(fight["Gate"].id, fight["Keep"].id, 2, key, secret=True)
    fight.state = replace(fight.state, links=fight.state.links | {key: secret}, next_id=key + 1)
    return fight


@pytest.mark.parametrize(
    ("scale", "distance", "shown", "brief", "metres"),
    [
        (1, 2.5, "Reach", "Reach", "2.5 m"),
        (1, 9.5, "Close", "Close", "9.5 m"),
        (1, 10.4, "Close", "Close", "10 m"),
        (1, 50, "Far", "Far", "50 m"),
        (1, 60, "Impossible (60 m)", "Impossible", "60 m"),
        (1, Span(16, 24), "Short", "Short", "16 to 24 m"),
        (1, Span(30, 50), "at most Far", "at most Far", "30 to 50 m"),
        (1, Span(70, 90), "Impossible (70 to 90 m)", "Impossible", "70 to 90 m"),
        (3, 20, "Short", "Short", "60 m"),
        (3, 60, "Impossible (180 m)", "Impossible", "180 m"),
    ],
)
def test_a_distance_is_shown_as_its_band_and_scale_changes_only_metres(
    scale, distance, shown, brief, metres
):
    ranges = Ranges(Fight("reclaimers", movement={"scale": scale}).view)
    assert (ranges.show(distance), ranges.show(distance, brief=True)) == (shown, brief)
    assert ranges.show_metres(distance) == metres


def test_what_nobody_has_measured_is_no_distance_and_in_no_doubt():
    fight = street().place("Moon")
    ranges, pair = Ranges(fight.view), (fight["Vex"], fight["Moon"])
    assert (ranges.span(*pair), ranges.chain(*pair), ranges.apart(*pair)) == (None, None, math.inf)
    assert not ranges.is_doubtful(None)


def test_a_distance_can_be_measured_from_where_a_move_would_end():
    fight = street()
    ranges, pair = Ranges(fight.view), (fight["Vex"], fight["Keep"])
    for metres in (4, 4, 6):
        at = stepped_off(fight, "Shed", metres)
        assert ranges.span(*pair, at) == (10 - metres, 10 + metres)
        assert ranges.chain(*pair, at).metres == ranges.apart(*pair, at) == 10 + metres
        near = ranges.within(fight["Shed"].id, Band.CLOSE, secrets=False, links=at[1])
        assert near == {at[0], *(fight[place].id for place in ("Yard", "Shed", "Keep"))}
        assert ranges.apart(*pair) == 30


def test_the_visible_measure_by_a_secret_way_only_to_the_hidden_and_when_there_is_no_other():
    fight = tunnel().add("Lurker", "far from Gate", hidden=True)
    ranges = Ranges(fight.view)
    pairs = [("Vex", "Keep"), ("Vex", "Shade"), ("Spy", "Keep"), ("Vex", "Lurker")]
    assert [ranges.apart(fight[a], fight[b]) for a, b in pairs] == [30, 30, 2, 40]
    assert ranges.apart(fight["Vex"], fight["Lurker"], stepped_off(fight, "Gate", 5)) == 45
    assert ranges.chain(fight["Vex"], fight["Lurker"]).metres == 40


def test_a_packs_name_means_the_nearest_who_is_seen_and_standing():
    fight = street().add("Dog", "Gate", count=4).do(c.Hide(character="Dog 1", hidden=True))
    fight.effect("Dog 2", "Defeated").do(c.Put(character="Dog 3", at="Keep"))
    fight.do(c.Put(character="Dog 4", at="Shed"))
    ranges, pack = Ranges(fight.view), [fight[f"Dog {n}"] for n in (1, 2, 3, 4)]
    assert names(ranges.nearest(fight["Vex"], pack[:n]) for n in (1, 2, 3, 4)) == names(pack)
    assert ranges.nearest(pack[3], pack) == pack[2]
    assert names(fight.view.likeliest(pack[:n]) for n in (1, 2, 3)) == names(pack[:3])
    with pytest.raises(Refusal, match=r"^That is Vex's own name\. Name somebody else, or a band\."):
        ranges.nearest(fight["Vex"], [fight["Vex"]])


def test_melee_is_within_reach_of_an_opponent_who_can_act_and_is_known():
    fight = tunnel().add("Ash", "reach from Gate").add("Brute", "Yard").add("Guard", "Keep")
    fight.add("Moth", "Gate", side="party").add("Wreck", "Gate").effect("Wreck", "Defeated")
    ranges = Ranges(fight.view)
    assert names(ranges.in_melee_with(fight["Vex"])) == ["Ash"]
    unseen = replace(fight["Vex"], hidden=True)
    assert names(ranges.in_melee_with(unseen)) == ["Spy", "Shade", "Ash", "Guard"]


@pytest.mark.parametrize(
    ("options", "who", "inside"),
    [
        ({"at": "Yard", "size": "close"}, "Vex", True),
        ({"at": "Shed", "size": "close"}, "Vex", False),
        ({"at": "Keep"}, "Vex", False),
        ({"at": "Keep"}, "Spy", True),
        ({"at": "Keep", "hidden": True}, "Vex", True),
        ({"on": "Shade"}, "Vex", True),
    ],
)
def test_an_area_spreads_by_a_secret_way_only_where_a_secret_is_concerned(options, who, inside):
    fight = area(tunnel(), "Smoke", **options)
    (smoke,) = fight.state.areas.values()
    assert Ranges(fight.view).is_inside(smoke, fight[who]) is inside
    assert not Ranges(fight.view).is_inside(replace(smoke, asleep=True), fight[who])


def test_an_area_holds_the_end_of_a_move_up_to_its_edge():
    fight = area(street(), "Smoke", "close", at="Keep")
    (smoke,), ranges = fight.state.areas.values(), Ranges(fight.view)
    ends = [stepped_off(fight, "Shed", metres) for metres in (5, 5.5)]
    assert [ranges.is_inside(smoke, fight["Vex"], at) for at in ends] == [True, False]
