"""Where a push sends somebody, and what the table is told."""

import pytest

from bot.encounter import commands as c
from bot.language.refusal import Refusal
from bot.language.text import plain
from bot.parts.graph.ranges import Ranges
from bot.parts.graph.state import MovedInScene
from tests.reclaimers.fights import why_not
from tests.reclaimers.scenes import street


def yard(obstacle=None):
    """The street, with a Raider at the Gate, Vex in the Yard, and any obstacle 5 m beyond her."""
    fight = street().add("Raider", "Gate").do(c.Put(character="Vex", at="Yard"))
    return fight.do(c.SetLink(origin="Yard", to="Shed", distance="close", obstacle=obstacle))


def push(fight, who="Vex", to=None, **more):
    return fight.do(c.Push(character=who, options={"to": to}, **more))


def apart(fight, other, who="Vex"):
    return Ranges(fight.view).apart(fight[who], fight[other])


@pytest.mark.parametrize(
    ("given", "to_keep", "what", "then"),
    [
        (
            {"origin": "Raider"},
            10,
            "knocked back Close from Raider, to Shed",
            " Raider is now at most Short.",
        ),
        (
            {"origin": "Raider", "distance": "reach"},
            18,
            "knocked back Reach from Raider",
            " Raider is now Close.",
        ),
        ({"origin": "Vex"}, 30, "knocked back Close", ""),
        ({"origin": "Yard"}, 30, "knocked back Close from Yard", " Yard is now Close."),
        ({"to": "Shed"}, 10, "shoved Close to Shed", ""),
        ({"to": "Shed", "origin": "Raider"}, 10, "shoved Close to Shed", ""),
        ({"to": "Shed", "distance": "4 m"}, 10, "shoved Close to Shed", ""),  # the same band
        ({"to": "Keep"}, 10, "shoved Close toward Keep", " Keep is now Close."),
        ({"to": "Keep", "distance": "far"}, 0, "shoved at most Short to Keep", ""),
    ],
)
def test_a_push_goes_as_far_as_a_shove_unless_it_says(given, to_keep, what, then):
    fight = push(yard(), **given)
    assert (fight.public, apart(fight, "Keep")) == (f"Vex is {what}, for free.{then}", to_keep)


def test_a_push_away_ends_at_an_obstacle_and_one_to_a_spot_goes_past_it():
    fight = push(yard("Wall"), origin="Raider")
    assert fight.public.startswith("Vex is knocked back Close from Raider, up to an obstacle, for")
    assert apart(fight, "Raider") == 15
    assert "knocked back no further from Raider, up to an" in push(fight, origin="Raider").public
    assert push(fight, to="Shed").public == "Vex is shoved Close to Shed, past Wall, for free."


def test_a_push_to_a_spot_at_no_known_distance_says_how_far_that_is():
    fight = push(yard().place("Moon"), to="Moon", distance="short")
    assert (fight["Vex"].spot, apart(fight, "Yard")) == (fight["Moon"].id, 20)


def test_a_push_from_something_at_no_known_distance_still_goes():
    fight = push(yard().place("Moon"), origin="Moon")
    assert fight.public == "Vex is knocked back Close from Moon, for free."
    assert apart(fight, "Yard") == 10


def test_those_at_one_spot_go_together_and_the_source_stays():
    fight = push(yard().add("Moth", "Yard", side="party"), "everyone", origin="Raider")
    assert fight.public.startswith("Vex and Moth are knocked back Close from Raider, to Shed")
    path = (fight["Yard"].id, fight["Shed"].id)
    assert [event for event in fight.outcome.events if isinstance(event, MovedInScene)] == [
        MovedInScene(character=fight[who].id, path=path, metres=10, forced=True)
        for who in ("Vex", "Moth")
    ]
    assert apart(fight, "Gate", "Raider") == 0
    push(fight, "everyone", to="Raider", distance="short")
    assert apart(fight, "Gate") == apart(fight, "Gate", "Moth") == 0


def test_those_at_different_spots_each_go_their_own_way():
    fight = push(yard().add("Moth", "Shed", side="party"), "party", origin="Raider")
    paths = [event.path for event in fight.outcome.events if isinstance(event, MovedInScene)]
    assert paths == [(fight[a].id, fight[b].id) for a, b in (("Yard", "Shed"), ("Shed", "Keep"))]


@pytest.mark.parametrize(
    ("given", "what"),
    [({"origin": "Spy"}, "knocked back Close, to Shed"), ({"to": "Spy"}, "shoved Close")],
)
def test_a_push_names_no_hidden_source_or_goal(given, what):
    fight = push(yard().add("Spy", "Gate", hidden=True), **given)
    assert fight.public == f"Vex is {what}, for free."


def test_a_push_shows_the_way_that_it_goes_only_if_it_is_seen():
    fight = yard().add("Spy", "Keep", hidden=True)
    push(fight, "Spy", origin="Raider")
    assert (fight.public, len(fight.state.public().links)) == ("", 3)
    assert fight.secret.startswith("Spy is knocked back Close from Raider")
    assert len(push(fight, to="Spy", distance="short").state.public().links) == 4


def test_a_hidden_packmate_changes_nothing_of_where_the_visible_go():
    def pushed(fight):
        push(fight, "Dog", origin="Vex")
        return fight.public, apart(fight, "Keep", "Dog 2")

    both = yard().add("Dog", "Keep", count=2).do(c.Hide(character="Dog 1", hidden=True))
    alone = yard().add("Dog", "Keep", count=2).do(c.Remove(name="Dog 1"))
    assert pushed(both) == pushed(alone)
    assert both.outcome.lines[-1].secret


@pytest.mark.parametrize(
    ("given", "why"),
    [
        ({}, "Say what it is pushed from, or the spot that it goes to."),
        ({"to": "Yard"}, "Vex is there already. Name another spot, or leave it out."),
    ],
)
def test_a_push_that_goes_nowhere_says_what_would(given, why):
    with pytest.raises(Refusal) as refusal:
        push(yard(), **given)
    assert plain(str(refusal.value)).replace("`", "") == why


def test_a_push_to_a_spot_leaves_those_who_are_there_and_sends_the_rest():
    fight = push(yard().add("Moth", "Shed", side="party"), "party", to="Shed")
    assert (fight.public, apart(fight, "Moth")) == ("Vex is shoved Close to Shed, for free.", 0)
    assert why_not(push, fight, "party", to="Shed").startswith("Vex and Moth are there already.")
