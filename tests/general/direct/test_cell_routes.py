"""What people type for a move over cells."""

import pytest

from bot.encounter import commands as c
from bot.games import GAMES
from bot.language.text import plain
from bot.play.asking import questions, suggestions
from tests.general.cells import CellFight


@pytest.fixture(scope="module")
def fight():
    """Vex is at H8, with Kor beside a Large Ogre to the east."""
    fight = CellFight(at="H8").add("Ogre", "L8", size="Large").add("Kor", "L7", side="party")
    return fight.place("Altar", "H12").area("E4-F5", name="Fog").begin()


@pytest.mark.parametrize(
    ("typed", "end"),
    [
        ("F6", "F6"),
        ("go to f6.", "F6"),
        ("E5", "E5"),
        ("e 5", "I8"),
        ("15 ft north", "H5"),
        ("15 north", "H5"),
        ("north 15'", "H5"),
        ("3 squares north", "H5"),
        ("two sq ne", "J6"),
        ("10ft s 5ft e", "I10"),
        ("F6 then 5 feet west", "E6"),
        ("H8 to F6, F9", "F9"),
        ("F6, 10 ft up", "F6, 10 ft up"),
        ("south", "H14"),
        ("Ogre", "K8"),
        ("attack the ogre", "K8"),
        ("next to F6", "G7"),
        ("Altar", "H12"),
        ("into Fog", "F5"),
        ("10 ft toward Ogre", "J8"),
        ("within 15 of Ogre", "I8"),
        ("10 ft south of Ogre", "L11"),
        ("10 ft away from Ogre", "F8"),
        ("flee", "B8"),
        ("flee but stay within 25 ft of Kor", "G8"),
        ("flank Ogre", "M10"),
        ("guard Altar", "I11"),
        ("cover Kor", "M7"),
        ("hide behind Altar", "G13"),
        ("keep 30 ft from Ogre", "F8"),
        ("halfway to Altar", "H10"),
        ("between Altar and Kor", "J10"),
    ],
)
def test_a_route_ends(fight, typed, end):
    assert fight.goes(typed)[0] == end


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        (
            "3 north",
            "could be 3 ft, which is no whole number of squares, or 3 squares, which is 15",
        ),
        ("12 ft north", "is no whole number of squares. Try 10 ft or 15 ft."),
        ("3 m north", "doesn't measure in “m”. Try 15 ft or 3 squares."),
        ("15 ft", "which way?"),
        ("AA3", "AA3 is off the field, which runs from A1 to Z26"),
        ("50 ft north", "That leads off the field"),
        ("5 ft down", "below the ground"),
        ("(3, 4)", "Columns have letters here"),
        ("M9", "M9 is taken by Ogre"),
        ("F6 quickly", "I read F6 but not “quickly”"),
        ("5 ft left", "give a compass point"),
        ("over Ogre", "Vex doesn't fly"),
        ("Vex", "Vex is the one who moves"),
        ("banana", "Give a name, a square such as F6, or 15 ft north."),
    ],
)
def test_a_route_is_refused(fight, typed, said):
    assert said in fight.refusal(typed)


def test_hexes_have_six_ways_and_a_bare_number_counts_them():
    fight = CellFight("hexes", at="N7")
    ways = ("north", "ne", "se", "south", "sw", "nw")
    assert [fight.goes(f"2 {way}")[0] for way in ways] == ["N5", "P6", "P8", "N9", "L8", "L6"]


def test_a_house_unit_is_read():
    fight = CellFight(rules={"space": {"unit": "m", "cell": 1.5}, "move": {"speed": 9}})
    assert fight.goes("4,5 metres south") == fight.goes("3 squares south") == ("C6", 4.5)


def test_a_name_that_is_a_cell_is_refused(fight):
    assert "move" in fight.refusal(c.Add(name="K9"))


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("", "Ogre"),
        ("f6", "F6"),
        ("c", "C8"),
        ("15", "15 ft north"),
        ("3", "3 squares north"),
        ("10 ft tow", "10 ft toward Ogre"),
        ("fla", "flank Ogre"),
        ("F6 then al", "F6 then Altar"),
    ],
)
def test_suggestions_can_be_sent_back_with_their_labels(fight, typed, first):
    found = suggestions.routes(fight.view, c.Move(character="Vex", to=typed))
    assert found[0][1] == first
    for label, value in found:
        assert fight.goes(label) == fight.goes(value)


def test_a_half_typed_spot_becomes_a_cell(fight):
    assert [value for _, value in suggestions.spots(fight.view, "b2")][:2] == ["B2", "B20"]
    assert [value for _, value in suggestions.spots(fight.view, "next to og")] == ["next to Ogre"]


def test_every_tactic_that_is_offered_is_a_route(fight):
    phrasing, offered = GAMES["5e"].phrasing, {}
    for target in [*fight.state.things, *fight.state.area_places()]:
        for tactic in phrasing.tactics(fight.view, [fight["Vex"]], target):
            offered[tactic.to] = fight.goes(tactic.to)[0]
    assert offered == {
        "flank Ogre": "M10",
        "behind Ogre": "N9",
        "guard Kor": "M7",
        "hide behind Kor": "L6",
        "hide behind Altar": "G13",
        "guard Altar": "I11",
        "next to Fog": "G6",
    }


def test_distance(fight):
    def asked(to=None):
        return [*map(plain, questions.distance(fight.view, c.AskDistance(origin="Vex", to=to)))]

    assert asked("Ogre") == [
        "Vex to Ogre at L8: 20 ft east.",
        "The way there is 15 ft, with 15 ft left.",
    ]
    assert asked("M9") == [
        "Vex to M9: 25 ft east.",
        "M9 is taken by Ogre. Try next to M9, or another square.",
    ]
    assert asked()[:2] == [
        "From Vex at H8, nearest first:",
        "Ogre · L8 · 20 ft east · to get there: 15 ft",
    ]


def test_a_tapped_spot_is_named_as_it_is_typed():
    fight, space = CellFight(), GAMES["5e"].space
    assert space.marker(fight.view, (5.9, -5.1, 0)).name == "F6"
    assert fight.move("Vex", space.marker(fight.view, (-3, -99, 2)).name).cell() == "A26, 10 ft up"
    assert fight.move("Vex", space.marker(fight.view, (0.5, -0.5, 0)).name).cell() == "A1"
