"""Areas and blasts: their size, whom they catch, and who crosses an edge."""

import pytest

from bot.encounter import commands as c
from bot.games.reclaimers.acting import blasts
from bot.games.reclaimers.forms import LingerForm
from bot.parts.graph.ranges import Ranges
from bot.rules.band_ruleset import Band
from tests.reclaimers.fights import hide, news, standoff, why_not
from tests.reclaimers.scenes import area, street

DOUBT = "could be that near too: the Host rules."


def crossings(text):
    return [line for line in text.splitlines() if " enter" in line or " leave" in line]


def size(text, fight=None):
    return blasts.read_size(Ranges((fight or standoff()).view), text)


@pytest.mark.parametrize(
    ("typed", "band"),
    [
        ("area", Band.REACH),
        ("EXPLOSION", Band.CLOSE),
        ("Massive Explosion", Band.SHORT),
        ("massive", Band.SHORT),
        ("far", Band.FAR),
        ("16 m", Band.SHORT),
    ],
)
def test_a_size_is_a_band_metres_or_the_books_word(typed, band):
    assert size(typed) is band


def test_an_unknown_size_is_refused_with_every_size():
    assert why_not(size, "huge") == (
        "“huge” isn't a size. Give Reach, Close, Short, Far, Area, Explosion or Massive Explosion."
    )


def test_a_blast_needs_a_target():
    assert why_not(standoff().act, "Vex", "Grenade", area="close") == (
        "An area is around the target. Name a character or a place."
    )


def test_a_blast_catches_friends_too_and_may_linger():
    fight = standoff().add("Lurker", "Yard", hidden=True).begin()
    fight.act("Vex", "Throw", "Yard", area="close")
    said = "Within Close of Yard, it catches Vex and Raider."
    assert (fight.public.splitlines()[-1], said in news(fight)) == (said, True)
    assert fight.secret == "Within Close of Yard, it catches the hidden Lurker."
    form = LingerForm(actor=fight["Vex"].id, centre=fight["Yard"].id, size=Band.CLOSE)
    assert [(s.label, s.control) for s in fight.outcome.shortcuts] == [("It lingers…", form)]


def test_to_the_table_a_blast_that_catches_only_the_hidden_catches_nobody():
    fight = street().add("Lurker", "Yard", hidden=True).act("Vex", "Throw", "Yard", area="reach")
    assert fight.public.endswith("\nWithin Reach of Yard, it catches nobody.")


@pytest.mark.parametrize(
    ("actor", "target", "size", "caught"),
    [
        ("Lurker", "Gate", "reach", "Within Reach of Gate, it catches Vex."),
        ("Lurker", "Shed", "reach", "Within Reach of Shed, it catches nobody."),
        ("Vex", "Lurker", "reach", "Within Reach of Lurker, it catches the hidden Lurker."),
    ],
)
def test_a_blast_by_or_at_the_hidden_is_secret(actor, target, size, caught):
    fight = street().add("Lurker", "Yard", hidden=True).act(actor, "Throw", target, area=size)
    assert [line for line in fight.secret.splitlines() if "catches" in line] == [caught]
    assert ("catches" in fight.public, [*fight.outcome.shortcuts]) == (False, [])


def test_whom_a_chain_leaves_in_doubt_is_named_and_not_caught():
    fight = street().add("Imp", "Shed").add("Lurker", "Shed", hidden=True)
    fight.place("Moon", "impossible from Gate").add("Owl", "Moon").add("Ghost", side="bystanders")
    area(fight, "Mud", "close", at="Gate")
    assert fight.public == f"Mud: within Close of Gate.\nInside: Vex.\nImp {DOUBT}"
    assert fight.secret == f"Lurker {DOUBT}"
    assert fight.act("Vex", "Throw", "Gate", area="close").public.endswith(f"Vex.\nImp {DOUBT}")
    assert area(fight, "Trap", "close", at="Gate", hidden=True).public == ""
    assert f"Imp {DOUBT}" in fight.secret
    assert fight.act("Lurker", "Throw", "Gate", area="close").public == ""


def test_somebody_who_may_be_just_within_the_band_is_in_doubt():
    fight = street().add("Imp", "short from Yard")
    assert area(fight, "Mud", "close", at="Gate").public.endswith(f"Imp {DOUBT}")


def test_only_a_secret_blast_or_area_spreads_to_the_visible_by_a_secret_way():
    fight = street().place("Moon").add("Owl", "Moon")
    fight.add("Lurker", "close from Gate, close from Moon", hidden=True)
    assert "Owl" not in fight.act("Vex", "Throw", "Gate", area="short").public
    assert "catches the hidden Lurker" in fight.secret
    assert "catches Vex and Owl" in fight.act("Lurker", "Throw", "Gate", area="short").secret
    assert "Owl" not in area(fight, "Mud", "close", at="Gate").public
    assert f"Owl {DOUBT}" in area(fight, "Trap", "close", at="Gate", hidden=True).secret


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"at": "Yard"}, "Yard"),
        ({"at": "far from Keep"}, "a spot Far from Keep"),
        ({"on": "Vex"}, "Vex, whom it follows"),
    ],
)
def test_an_area_says_where_its_centre_is(options, words):
    assert area(street(), "Mud", **options).public.startswith(f"Mud: within Reach of {words}.\n")


def test_with_no_place_given_an_area_lies_where_whoever_is_up_stands():
    assert (
        why_not(area, street(), "Mud") == "Say where it is with at:, or whom it follows with on:."
    )
    fight = area(standoff().begin().move("Vex", "Yard"), "Mud")
    assert fight.public == "Mud: within Reach of Yard.\nInside: Vex and Raider."


def test_the_way_to_a_hidden_area_is_secret_until_it_is_revealed():
    fight = area(street(), "Trap", at="far from Keep", hidden=True)
    assert fight.secret.startswith("Trap: within Reach of a spot Far from Keep, hidden.")
    assert len(fight.state.public().links) == 3
    assert "Trap: within Reach of a spot Far from Keep." in hide(fight, "Trap", False).public
    assert len(fight.state.public().links) == 4


@pytest.mark.parametrize(
    ("at", "to", "said"),
    [
        ("Yard", "Yard", ["Vex enters Mud."]),
        ("Gate", "Yard", ["Vex leaves Mud."]),
        ("Yard", "Shed", ["Vex enters and leaves Mud."]),
        ("Shed", "Keep", ["Vex enters and leaves Mud."]),
        ("Gate", "Yard then Gate", ["Vex leaves Mud, and enters Mud."]),
        ("Keep", "Shed", []),
    ],
)
def test_a_move_says_which_edges_it_crosses(at, to, said):
    assert crossings(area(street(), "Mud", at=at).move("Vex", to).public) == said


@pytest.mark.parametrize(
    ("to", "said"), [("Yard", "Imp enters Glow."), ("Shed", "Imp enters and leaves Glow.")]
)
def test_an_area_that_follows_somebody_passes_over_those_on_the_way(to, said):
    fight = area(street().add("Imp", "Yard"), "Glow", on="Vex")
    assert crossings(fight.move("Vex", to).public) == [said]


def test_somebody_who_is_carried_stays_in_the_carriers_area():
    fight = area(street().add("Kid", "Gate", side="bystanders"), "Glow", on="Vex")
    assert crossings(fight.move("Vex", "Keep", with_="Kid").public) == []


def test_putting_somebody_down_crosses_an_edge_but_nothing_on_the_way():
    fight = area(area(street().add("Imp", "Keep"), "Mud", at="Yard"), "Glow", on="Vex")
    assert crossings(fight.do(c.Put(character="Vex", at="Keep")).public) == ["Imp enters Glow."]
    assert crossings(fight.do(c.Put(character="Imp", at="Yard")).public) == [
        "Imp enters Mud, and leaves Glow."
    ]


def test_only_the_host_hears_who_enters_a_hidden_area():
    fight = area(street(), "Trap", at="Yard", hidden=True).move("Vex", "Shed")
    assert fight.secret == "Vex enters Trap, which is hidden and changed no price."
    assert "Trap" not in fight.public


def test_a_hidden_bearers_area_passes_over_somebody_along_a_secret_way():
    fight = street().place("Moon").add("Owl", "Moon")
    fight.add("Lurker", "close from Gate, close from Moon", hidden=True)
    area(fight.do(c.Put(character="Vex", at="Keep")), "Chill", "short", on="Lurker")
    fight.add("Spy", "Moon", hidden=True).move("Lurker", "Yard").move("Lurker", "Shed")
    assert fight.move("Lurker", "Gate then Shed").public == ""
    assert "Owl enters Chill, which is hidden" in fight.secret
