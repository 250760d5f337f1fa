"""Knock Back: where a push ends, and how that is told."""

import pytest

from bot.encounter import commands as c
from tests.fight import Fight
from tests.majesty.direct.test_prices import field
from tests.majesty.direct.test_war_scroll import refusal


def push(fight, who, distance, origin):
    return fight.do(c.Push(character=who, distance=distance, origin=origin))


def standing(*spots, fight=None):
    """Imps numbered from 1, each on its spot."""
    fight = (fight or Fight("majesty")).add("Imp", count=len(spots))
    for number, spot in enumerate(spots, 1):
        fight.do(c.Put(character=f"Imp {number}", at=str(spot)))
    return fight


@pytest.mark.parametrize(
    ("origin", "way", "end"),
    [
        ("above", " down", (1, 2, -2)),
        ("north", " south", (1, -3, 3)),
        ("west", " east", (6, 2, 3)),
        ("Altar", " from Altar", (4, 6, 3)),
        ("(1, 5, 7)", "", (1, -1, -1)),
        ("2 north", "", (1, -3, 3)),
        ("6 east of Altar", "", (-2, 6, 3)),
        ("1 up then Altar", " from Altar", (4, 6, 3)),
    ],
)
def test_a_push_goes_straight_away_from_a_direction_a_thing_or_a_spot(origin, way, end):
    fight = Fight("majesty").add("Kandor", "(1, 2, 3)").place("Altar", "(-2, -2, 3)")
    push(fight, "Kandor", "5", origin)
    assert fight.public.splitlines()[0] == f'Kandor is knocked back 5"{way}, for free.'
    assert fight["Kandor"].at == end


@pytest.mark.parametrize(
    ("distance", "origin", "said"),
    [
        ("", "Echthra", "Say how far and from what, as in distance:3 from:Kandor."),
        ("3", "", "Say how far and from what, as in distance:3 from:Kandor."),
        ("0", "Echthra", 'A push of 0" moves nobody. Give a length such as 3.'),
        (
            "3",
            "(0, 0)",
            "Kandor is on that very spot, so no way is away from it. "
            "Give a direction, such as from:north or from:above.",
        ),
    ],
)
def test_a_push_that_makes_no_sense_is_refused(distance, origin, said):
    assert refusal(push, field(), "Kandor", distance, origin) == said


def test_nobody_is_pushed_off_the_field():
    said = 'That leads off the field, whose limit is ±10,000" each way.'
    assert refusal(push, field(), "Echthra", "9999", "west") == said


def test_the_source_of_a_blast_stays():
    fight = push(field(), "everyone", "2", "Kandor")
    assert fight.public.splitlines()[1:] == ['Echthra is now 9" east of Kandor.']
    assert fight["Kandor"].at == (0, 0, 0)


def test_each_is_pushed_from_the_nearest_of_a_pack():
    fight = push(standing((-1, 0), (8, 0), fight=field()), "Kandor and Echthra", "1", "Imp")
    assert fight.public.splitlines() == [
        'Kandor and Echthra are knocked back 1" from Imp 1 and Imp 2, for free.',
        'Kandor is now 2" east of Imp 1.',
        'Echthra is now 2" west of Imp 2.',
    ]


def test_a_source_that_depends_on_who_asks_is_found_for_each():
    fight = standing((3, 0), (0, 4)).add("Kandor", "(0, 0, 5)", side="party")
    push(fight, "Imp", "2", "level with Kandor")  # which is straight above each
    assert (fight["Imp 1"].at, fight["Imp 2"].at) == ((3, 0, -2), (0, 4, -2))


def test_those_who_lie_the_same_way_share_a_line():
    fight = standing((1, 0), (3, 0), (5, 0), (0, 2)).place("Well", "(0, 0)")
    assert push(fight, "Imp", "1", "Well").public.splitlines()[1:] == [
        'Imp 1, Imp 2 and Imp 3 are now 2–6" east of Well.',
        'Imp 4 is now 3" north of Well.',
    ]


def test_more_than_four_ways_are_one_line_from_what_most_are_nearest_to():
    around = [(2, 0), (0, 2), (-2, 0), (0, -2)]
    fight = standing(*around).place("Well", "(0, 0)")
    assert len(push(fight, "Imp", "1", "Well").public.splitlines()) == 1 + 4
    fight = standing((20, 0), *around).place("Gate", "(25, 0)").place("Well", "(0, 0)")
    said = push(fight, "Imp", "1", "Well").public
    assert said.splitlines()[1:] == ['Imp ×5 are now 3–21" from Well.']


def test_when_everybody_is_pushed_the_rest_are_told_from_the_first():
    fight = push(standing((0, 0), (2, 0), (5, 0)), "Imp", "1", "north")
    assert fight.public.splitlines()[1:] == ['Imp 2 and Imp 3 are now 2–5" east of Imp 1.']


def test_the_hidden_are_neither_named_nor_measured_from():
    fight = field().add("Lurker", "(0, 1)", hidden=True)
    assert push(fight, "Kandor", "1", "Lurker").public.splitlines() == [
        'Kandor is knocked back 1", for free.',
        'Kandor is now 6" south of Altar.',
    ]
    push(fight, "Kandor and Lurker", "1", "north")
    assert "Lurker" not in fight.public
    assert fight.secret.splitlines()[:2] == [
        'Lurker is knocked back 1" south, for free.',
        'Lurker is now 2" north of Kandor.',
    ]


def test_the_hidden_are_not_measured_from_though_nothing_else_stayed():
    fight = standing((0, 0), (2, 0)).add("Lurker", "(9, 9)", hidden=True)
    said = push(fight, "Imp", "1", "north").public
    assert said.splitlines()[1:] == ['Imp 2 is now 2" east of Imp 1.']


def test_a_push_is_told_in_the_games_unit():
    fight = Fight("inches", space={"unit": "cm"}).add("Kira", "(0, 0)").add("Ogre", "(2, 0)")
    assert push(fight, "Ogre", "3", "Kira").public.endswith("Ogre is now 5 cm east of Kira.")
