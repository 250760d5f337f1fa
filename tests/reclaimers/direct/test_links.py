"""Declaring and correcting links, tidying them, and mending them after an undo."""

from dataclasses import replace

import pytest

from bot.encounter import commands as c
from bot.parts.graph.commands import Measure
from bot.parts.graph.linking import doubts, links
from bot.parts.graph.ranges import Ranges
from bot.rules.scene import Link
from tests.reclaimers.fights import as_player, standoff, why_not
from tests.reclaimers.scenes import apart, area, link, street


def taps(fight, a, b):
    """The Host's buttons for a distance in doubt."""
    options = doubts.options(Ranges(fight.view), fight[a], fight[b], None)
    return {option.label: option.first for option in options}


def settle(fight, a, b, band):
    return fight.do(taps(fight, a, b)[band])


def lengths(state):
    return sorted(each.metres for each in state.links.values())


def test_two_at_one_spot_have_no_distance_to_give():
    cause = why_not(link, street(), "Vex", "Gate", "far")
    assert cause == "Vex and Gate are at one spot. Part them with /host put."


@pytest.mark.parametrize(
    ("distance", "obstacle", "said"),
    [
        ("far", None, "Far, past Fence"),
        ("far", "None", "Far"),
        ("far", "Wall", "Far, past Wall"),
        ("reach", "Wall", "Close, past Wall"),
        ("reach", "none", "Reach"),
    ],
)
def test_a_correction_keeps_clears_or_replaces_the_obstacle(distance, obstacle, said):
    fight = link(street(), "Gate", "Yard", "close", "Fence")
    assert link(fight, "Gate", "Yard", distance, obstacle).public == f"Gate to Yard is {said}."
    assert len(fight.state.links) == 3


def test_an_obstacle_needs_a_name():
    assert why_not(link, street(), "Gate", "Yard", "far", "x" * 99).startswith("That obstacle ")


@pytest.mark.parametrize(
    ("distance", "metres"), [("short", 18), ("19 m", 19), ("far", 40), ("close", 10)]
)
def test_a_band_is_no_longer_than_a_chain_in_that_band(distance, metres):
    fight = link(link(street(), "Yard", "Shed", "8 m"), "Gate", "Shed", distance)
    assert lengths(fight.state) == sorted([8, 10, 10, metres])


def test_a_link_is_not_held_to_its_own_old_length():
    fight = link(link(street(), "Gate", "Yard", "8 m"), "Gate", "Yard", "close")
    assert apart(fight, "Gate", "Yard") == 10


@pytest.mark.parametrize(
    ("on_the_chain", "own", "said"),
    [
        (None, None, "Short, by the known way"),
        ("Fence", None, "Short"),
        (None, "Pit", "Short, past Pit"),
    ],
)
def test_a_chains_own_length_is_a_second_road_only_where_an_obstacle_is(on_the_chain, own, said):
    fight = link(street(), "Gate", "Yard", "close", on_the_chain)
    assert link(fight, "Gate", "Shed", "short", own).public == f"Gate to Shed is {said}."


@pytest.mark.parametrize(
    ("distance", "said"),
    [("impossible", "Impossible (60 m), by the known way"), ("55 m", "Impossible (55 m)")],
)
def test_impossible_takes_the_length_of_an_impossible_chain(distance, said):
    fight = link(link(street(), "Yard", "Shed", "far"), "Gate", "Keep", distance)
    assert fight.public == f"Gate to Keep is {said}."


def test_a_newcomer_who_is_impossible_from_an_anchor_takes_the_chains_length():
    fight = street().add("Imp", "far from Keep, impossible from Gate")
    assert lengths(fight.state) == [10, 10, 10, 40, 70]
    fight = street().add("Imp", "close from Keep, impossible from Gate")
    assert lengths(fight.state) == [10, 10, 10, 10, 80]


@pytest.mark.parametrize(
    ("band", "said"),
    [("Close", "Close, past Fence"), ("Short", "Short, by the known way, past Fence")],
)
def test_a_settled_band_keeps_the_chains_obstacles(band, said):
    fight = settle(link(street(), "Gate", "Yard", "close", "Fence"), "Gate", "Shed", band)
    assert fight.public == f"Gate to Shed is {said}, says the Host."


def test_a_hidden_character_steps_off_a_public_link_rather_than_stretch_it():
    for pair in (("Lurker", "Gate"), ("Gate", "Lurker")):
        fight = link(street().add("Lurker", "Yard", hidden=True), *pair, "far", "Pit")
        assert (fight.public, fight.secret) == ("", f"{pair[0]} to {pair[1]} is Far, past Pit.")
        assert (apart(fight, "Lurker", "Gate"), lengths(fight.state.public())) == (40, [10] * 3)


def test_a_secret_link_is_corrected_in_place():
    fight = street().add("Lurker", "close from Gate", hidden=True).add("Spy", "Lurker", hidden=True)
    assert apart(link(fight, "Lurker", "Gate", "far"), "Spy", "Gate") == 40


def test_a_public_link_owes_nothing_to_a_secret_way():
    fight = street().place("Moon").add("Lurker", "9 m from Gate, 9 m from Moon", hidden=True)
    assert link(fight, "Gate", "Moon", "short").public == "Gate to Moon is Short."
    assert apart(fight, "Gate", "Moon") == 20


def test_a_secret_link_may_follow_a_secret_way():
    fight = street().add("Lurker", "8 m from Yard", hidden=True)
    assert (
        link(fight, "Gate", "Lurker", "short").secret
        == "Gate to Lurker is Short, by the known way."
    )
    assert lengths(fight.state) == [8, 10, 10, 10, 18]


def test_a_secret_distance_leaves_what_was_settled_in_public():
    fight = settle(street(), "Gate", "Shed", "Short").add("Lurker", "Shed", hidden=True)
    assert lengths(link(fight, "Gate", "Lurker", "close").state.public()) == [10, 10, 10, 20]
    assert lengths(link(fight, "Gate", "Shed", "close").state.public()) == [10, 10, 10, 10]


def test_a_scene_holds_a_thousand_links():
    fight = street().place("Moon").place("Star")
    gate, yard, first = fight["Gate"].id, fight["Yard"].id, fight.state.next_id
    more = {key: Link(gate, yard, 10, key) for key in range(first, first + 996)}
    fight.state = replace(fight.state, links={**fight.state.links, **more}, next_id=first + 996)
    fight.do(Measure(origin=gate, target=fight["Moon"].id, metres=10))
    assert why_not(fight.do, Measure(origin=gate, target=fight["Star"].id, metres=10)) == (
        "The limit is 1,000 links. /host link distance:none makes room."
    )


def test_a_dead_end_goes_when_nobody_and_no_area_is_there():
    assert lengths(street().move("Vex", "far").move("Vex", "Gate").state) == [10, 10, 10]
    fight = area(street().move("Vex", "far"), "Mud", at="Vex").move("Vex", "Gate")
    assert lengths(fight.state) == [10, 10, 10, 40]
    assert lengths(fight.do(c.RemoveArea(name="Mud")).state) == [10, 10, 10]


def test_the_ends_of_a_players_answer_stay_while_it_can_be_corrected():
    fight = as_player(standoff().place("Moon")).move("Vex", "short")
    fight.do(Measure(origin=fight["Vex"].id, target=fight["Moon"].id, metres=40))
    start = fight["Vex"].spot
    assert (
        Ranges(fight.move("Vex", "Moon").view)
        .survey(start, secrets=False)
        .metres_to(fight["Moon"].id)
        == 40
    )


def test_a_settled_distance_outlasts_whoever_stood_there():
    fight = settle(street().add("Imp", "close from Yard"), "Gate", "Imp", "Short")
    assert lengths(fight.do(c.Remove(name="Imp")).state) == [10, 10, 10, 10, 20]


def undone(state, vex, before):
    """The state with Vex put back, and without the public links that her move made."""
    kept = {key: each for key, each in state.links.items() if each.secret or key in before.links}
    cast = {**state.characters, vex.id: before.characters[vex.id]}
    return links.rehomed(state, replace(state, characters=cast, links=kept))


def test_what_was_secretly_put_by_a_mover_goes_back_with_them_on_an_undo():
    fight = street()
    before = fight.state
    fight.move("Vex", "far").add("Lurker", "Vex", hidden=True)
    fight.add("Owl", "reach from Vex, short from Keep", hidden=True)
    fight.add("Bat", "close from Keep", hidden=True).do(c.Put(character="Bat", at="Keep"))
    area(area(fight, "Trap", at="Vex", hidden=True), "Pit", at="Keep", hidden=True)
    fight.state = undone(fight.state, fight["Vex"], before)
    gate, keep = fight["Gate"].id, fight["Keep"].id
    assert [fight[name].spot for name in ("Vex", "Lurker", "Bat")] == [gate, gate, keep]
    assert [each.spot for each in fight.state.areas.values()] == [gate, keep]
    assert (apart(fight, "Owl", "Gate"), apart(fight, "Owl", "Keep")) == (2, 20)


@pytest.mark.parametrize("start", ["Gate", "Yard"])
def test_a_secret_link_to_a_spot_that_is_undone_leads_to_where_the_mover_was(start):
    fight = street()
    before = fight.state
    key = fight.move("Vex", "far").state.next_id
    secret = Link(fight[start].id, fight["Vex"].spot, 7, key, secret=True)
    state = replace(fight.state, links={**fight.state.links, key: secret})
    expected = replace(secret, b=fight["Gate"].id) if start == "Yard" else None
    assert undone(state, fight["Vex"], before).links.get(key) == expected


@pytest.mark.parametrize("spot", ["Moon", "Imp", "Yard"])
def test_the_hidden_stay_at_a_spot_that_outlasts_the_undo(spot):
    fight = street().place("Moon").add("Imp")
    before = fight.state
    fight.do(c.Put(character="Vex", at=spot)).add("Lurker", "Vex", hidden=True)
    lurker = fight["Lurker"]
    assert undone(fight.state, fight["Vex"], before).characters[lurker.id] == lurker


def test_a_bend_that_nobody_stands_at_still_says_how_short_a_way_could_be():
    fight = street().add("Imp", "far from Keep").place("Moon", "far from Imp")
    assert lengths(fight.do(c.Remove(name="Imp")).state) == [10, 10, 10, 40, 40]


def test_a_second_tap_replaces_a_settled_band():
    fight = link(street(), "Gate", "Yard", "close", "Fence")
    buttons = taps(fight, "Gate", "Shed")
    fight.do(buttons["Short"])
    assert [each.obstacles for each in fight.state.links.values() if not each.road] == [()]
    assert lengths(fight.do(buttons["Close"]).state) == [10, 10, 10, 10]


def test_a_second_tap_is_as_near_to_its_band_as_the_chain_allows():
    fight = link(link(street(), "Gate", "Yard", "short"), "Yard", "Shed", "8 m")
    buttons = taps(fight, "Gate", "Shed")
    assert apart(fight.do(buttons["Short"]).do(buttons["Close"]), "Gate", "Shed") == 20 - 8


def test_only_the_newest_twenty_settled_distances_to_empty_spots_are_kept():
    fight = street()
    for _ in range(21):
        settle(fight.add("Imp", "close from Yard"), "Gate", "Imp", "Short").do(c.Remove(name="Imp"))
    assert lengths(fight.state) == [10] * (3 + 20) + [20] * 20
