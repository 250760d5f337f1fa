"""/sing: what it costs, what it says of who hears, and what it keeps from the table."""

from dataclasses import replace

import pytest

from bot.encounter import commands as c
from bot.games.majesty import songs
from bot.language.text import plain
from tests.fight import PLAYER, Fight
from tests.majesty.direct.test_areas import area
from tests.majesty.direct.test_war_scroll import refusal

WINDS = "Winds of Heaven"
LABEL = "It is only a label, and changes no price."


def stage(at="(0, 0)", *, hidden=False, **house_rules):
    """Calm. Selah is alone, and will be first up with 7 AP."""
    fight = Fight("majesty", **house_rules)
    return fight.add("Selah", at, side="party", hidden=hidden, speed=14, swiftness=9)


def duet(**house_rules):
    return stage(**house_rules).add("Alto", "(3, 0)", side="party")


def sing(fight, song=WINDS, amount=3, who="Selah"):
    return fight.do(c.Sing(character=who, song=song, amount=amount))


def news(fight):
    return [plain(text) for text in fight.state.news.values()]


def crowd(fight):
    fight.add("Alto", "(12, 0)", side="party").add("Imp", "(0, 5)").add("Lord", "(0, -5)", tier=2)
    fight.add("Scout", "(-12.1, 0)", side="party").add("Hound", "(20, 0)")
    return fight.add("Fallen", "(3, 3)").effect("Fallen", "Defeated")


def test_the_one_listed_song_is_winds_of_heaven():
    assert songs.listed_songs(stage().rules) == [WINDS]


def test_the_reply_sorts_all_who_stand_by_what_the_song_does_to_them():
    assert sing(crowd(stage()), "winds").public.splitlines() == [
        "Selah sings Winds of Heaven 3.",
        "Helps Selah and Alto. Slows Imp. Heard by Lord. Out of Range: Scout and Hound.",
    ]


@pytest.mark.parametrize(
    ("song", "amount", "title", "hint"),
    [
        ("Hymn", None, "Hymn", []),
        ("Hymn", 1, "Hymn 1", []),
        ("Bound", None, "Bound", []),
        ("dead", None, "dead", []),
        (
            "Wind of Heaven",
            99,
            "Wind of Heaven 99",
            [f"If you meant {WINDS}, /undo and pick it from the list."],
        ),
    ],
)
def test_any_other_song_is_sung_as_typed_and_said_to_be_a_label(song, amount, title, hint):
    said = sing(duet(), song, amount).public.splitlines()
    assert said == [f"Selah sings {title}.", "Heard by Alto.", LABEL, *hint]


HUT = ("Hut", "4 x 4", "(0, 0)", "wall")
WALL = ("Wall", "1 x 4", "(4, 0)", "wall")
DOMINION = ("Barrier", "2", "(0, 0)", "dominion")


@pytest.mark.parametrize(
    ("areas", "at", "ground_walls", "why"),
    [
        ([HUT], "(8, 0)", 1, ' (through 1 wall, Range 7")'),
        ([HUT], "(13, 0)", 1, ""),
        ([WALL], "(6, 0)", 1, " (through several walls)"),
        ([DOMINION], "(6, 0)", 1, " (across a Dominion)"),
        ([], "(8, 0, -2)", 1, ' (through the ground, Range 7")'),
        ([], "(3, 0, -2)", 2, " (through the ground)"),
        ([HUT], "(5, 0, -1)", 1, " (through the ground and 1 wall)"),
    ],
)
def test_one_who_is_near_enough_is_told_what_cuts_the_song_off(areas, at, ground_walls, why):
    fight = stage("(0, 0, 1)", songs={"ground_walls": ground_walls}).add("Imp", at)
    for name, size, centre, edge in areas:
        area(fight, name, size, centre, edge=edge)
    assert sing(fight).public.splitlines()[1] == f"Helps Selah. Out of Range: Imp{why}."


def test_those_out_of_range_are_grouped_by_cause():
    fight = area(stage(), "Barrier", "2", "(0, 0)", edge="dominion").add("Imp", "(5, 0)")
    said = sing(fight.add("Hound", "(20, 0)").add("Lord", "(0, 5)")).public
    assert said.endswith("Out of Range: Hound; Imp and Lord (across a Dominion).")


def test_only_the_host_is_told_of_hidden_listeners():
    fight = stage().add("Lurker", "(5, 0)", hidden=True).add("Far", "(20, 0)", hidden=True)
    assert sing(fight).secret == "The hidden Lurker hears Selah's Song."
    sing(fight.add("Spy", "(0, 5)", side="party", hidden=True))
    assert fight.secret == "The hidden Lurker and Spy hear Selah's Song."
    assert fight.public == sing(stage()).public


def test_a_hidden_singer_is_a_secret_until_it_is_revealed():
    fight = stage(hidden=True).add("Imp", "(5, 0)").add("Lurker", "(0, 5)", hidden=True)
    assert sing(fight, "Hymn").public == ""
    assert sing(fight).public == ""
    assert sing(stage(hidden=True).add("Imp", "(5, 0)")).public == ""
    assert fight.secret.splitlines() == [
        "Selah sings Winds of Heaven 3.",
        "Heard by Imp and Lurker.",
        "While its singer is hidden, it changes no price.",
    ]
    assert "singing" not in fight.begin().secret
    fight.do(c.Hide(character="Selah", hidden=False))
    assert "Selah is singing Winds of Heaven 3.\nHelps Selah. Slows Imp." in fight.public
    assert "Selah is singing Winds of Heaven 3." in news(fight)
    assert "singing" not in fight.do(c.Hide(character="Lurker", hidden=False)).public


def test_in_war_a_song_is_a_deed_of_the_turn():
    fight = sing(duet().begin())
    assert fight.public.startswith("Selah sings Winds of Heaven 3, from the end of this Turn.\n")
    assert (fight["Selah"].budget.ap, news(fight)) == (7, [])
    assert fight.outcome.movers == (fight["Selah"].id,)
    assert "Selah began Winds of Heaven 3" in fight.end_turn().card


def test_the_host_starts_a_song_out_of_turn_as_news():
    fight = sing(duet().begin(), who="Alto")
    assert news(fight) == ["Alto sings Winds of Heaven 3, from the end of this Turn."]
    assert (fight["Alto"].deeds, fight.outcome.movers) == ((), ())


def test_a_player_starts_a_song_only_in_turn_but_stops_it_at_any_time():
    fight = sing(sing(duet()), who="Alto").begin()
    alto = replace(fight["Alto"], owner=PLAYER.seat)
    fight.state = replace(fight.state, characters=fight.state.characters | {alto.id: alto})
    fight.context = PLAYER
    assert "isn't Alto's turn" in refusal(sing, fight, who="Alto")
    assert sing(fight, "stop", who=None).public == "Alto stops singing Winds of Heaven."


@pytest.mark.parametrize("word", ["stop", "Stop singing", "end", "none", "OFF"])
def test_a_stop_with_no_name_is_for_the_one_who_sings(word):
    fight = sing(sing(duet(), who="Alto").begin(), word, who=None)
    assert news(fight) == ["Alto stops singing Winds of Heaven."]
    assert fight["Alto"].song is None


def test_otherwise_no_name_means_whoever_is_up():
    fight = sing(sing(duet(), who="Alto").begin(), who=None)
    assert fight.public.startswith("Selah sings")
    assert sing(fight, "stop", who=None).public == "Selah stops singing Winds of Heaven."
    assert refusal(sing, fight, "stop") == "Selah isn't singing, so nothing changed."


def test_the_fallen_stop_singing_and_start_no_song():
    fight = sing(sing(duet()), who="Alto").effect("Selah", "Defeated")
    assert "Selah stops singing Winds of Heaven." in fight.public
    assert fight["Alto"].song
    assert refusal(sing, fight).startswith("Selah is Defeated: no moving and no action.")


@pytest.mark.parametrize(
    ("song", "amount", "who", "said"),
    [
        (WINDS, 3, "Imp", "A Song has one singer. Name one, as in character:Imp 1."),
        (
            WINDS,
            None,
            "Selah",
            f"{WINDS} needs its potency: the steps that it covers, as in amount:3.",
        ),
        (WINDS, 0, "Selah", "A Song's potency must be from 1 to 99, not 0."),
        (
            "Opposing Winds",
            2,
            "Selah",
            f"Opposing Winds is what {WINDS} does to opponents. Sing {WINDS}.",
        ),
    ],
)
def test_a_refusal_gives_the_way_forward(song, amount, who, said):
    assert refusal(sing, stage().add("Imp", "(5, 0)", count=2), song, amount, who) == said


def test_a_house_rule_charges_for_a_song_in_war_only():
    fight = sing(duet(songs={"ap": 3}))
    assert fight.public.startswith("Selah sings Winds of Heaven 3.\n")
    assert "isn't Alto's turn" in refusal(sing, fight.begin(), who="Alto")
    sings, when = "Selah sings Winds of Heaven 3 for 3 AP", ", from the end of this Turn."
    assert sing(fight).public.startswith(f"{sings} (4 AP left){when}")
    assert list(map(plain, fight.outcome.report.abridged.values())) == [sings + when]
    assert "(0 AP left)" in sing(fight.move("Selah", "1 north")).public
    assert refusal(sing, fight) == "Singing costs 3 AP, and Selah has 0 AP left."
