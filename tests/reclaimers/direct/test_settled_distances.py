"""A distance that a chain already gives is remembered, and adds no second road."""

from dataclasses import replace

import pytest

from bot.encounter import commands as c
from bot.encounter.commands import SetLink
from bot.language.text import plain
from bot.parts.graph.linking import doubts
from bot.parts.graph.ranges import Ranges
from bot.play.asking.questions import distance
from bot.play.scenes import scene_of
from tests.fight import Fight


def valley(second="far"):
    fight = Fight("reclaimers").place("Gate").place("Yard", "far from Gate")
    fight.place("Keep", f"{second} from Yard")
    return fight.add("Vex", "Gate", side="party").add("Guard", "Yard")


def settle(fight, band, a="Gate", b="Keep"):
    options = doubts.options(Ranges(fight.view), fight[a], fight[b], None)
    return fight.do(next(option.first for option in options if option.label == band))


def link(fight, a, b, band):
    return fight.do(SetLink(origin=a, to=b, distance=band))


def apart(fight, a="Gate", b="Keep"):
    return plain(distance(fight.view, c.AskDistance(origin=a, to=b))[0]).partition(": ")[2]


@pytest.mark.parametrize(
    "give",
    [
        lambda fight: settle(fight, "Impossible"),
        lambda fight: link(fight, "Gate", "Keep", "impossible"),
        lambda fight: fight.place("Keep", "far from Yard, impossible from Gate"),
    ],
)
def test_she_walks_the_chain(give):
    fight = valley()
    give(fight)
    assert apart(fight) == "Impossible (80 m)."
    assert "Keep is still Impossible (70 m)" in fight.move("Vex", "close toward Keep").public
    fight.move("Vex", "Gate").move("Vex", "far toward Keep")
    assert fight["Vex"].spot == fight["Yard"].id
    assert len(scene_of(fight.view).ways) == 2


def test_a_newcomer_with_two_anchors_makes_no_second_road():
    fight = valley().add("Boss", "far from Yard, impossible from Gate")
    assert fight.move("Vex", "far toward Boss")["Vex"].spot == fight["Yard"].id


def test_a_shorter_band_is_a_way_of_its_own():
    fight = settle(valley(), "Short")
    assert "moves Short to Keep" in fight.move("Vex", "Keep").public


def test_it_can_be_corrected_and_removed():
    fight = settle(valley(), "Impossible")
    assert "Gate to Keep is Impossible (80 m), by the known way" in fight.public
    assert apart(link(fight, "Gate", "Keep", "none")).startswith("at most Impossible")
    assert apart(link(settle(fight, "Impossible"), "Gate", "Keep", "short")).startswith("Short")
    assert len(fight.state.links) == 3


def test_a_chain_that_shrinks_undercuts_it():
    fight = link(settle(valley(), "Impossible"), "Yard", "Keep", "close")
    assert "Gate to Keep was declared Impossible" in fight.public
    assert apart(fight).startswith("at most Far")


@pytest.mark.parametrize("band", ["far", "none"])
def test_it_becomes_a_road_when_the_chain_grows_or_breaks(band):
    fight = link(settle(valley("close"), "Far"), "Yard", "Keep", band)
    assert "moves Far to Keep" in fight.move("Vex", "Keep").public


def test_what_is_settled_for_the_hidden_waits_for_the_reveal():
    fight = settle(valley().add("Spy", "Keep", hidden=True), "Impossible", "Vex", "Spy")
    assert apart(fight).startswith("at most Impossible")
    assert apart(fight.do(c.Hide(character="Spy", hidden=False))) == "Impossible (80 m)."


def test_a_stored_second_road_is_walked_until_it_is_given_again():
    fight = settle(valley(), "Impossible")
    roads = {key: replace(each, road=True) for key, each in fight.state.links.items()}
    fight.state = replace(fight.state, links=roads)
    assert "moves Far to Keep" in fight.move("Vex", "far toward Keep").move("Vex", "Keep").public
    link(link(fight, "Gate", "Keep", "none"), "Gate", "Keep", "impossible")
    assert fight.move("Vex", "far toward Gate")["Vex"].spot == fight["Yard"].id
