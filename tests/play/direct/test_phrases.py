"""Every everyday phrase, in both games."""

import re
from functools import cache

import pytest

from bot.encounter import commands as c
from bot.language.refusal import Refusal
from bot.language.text import OPEN, plain
from bot.play.asking import suggestions
from tests.fight import Fight


@cache
def scene(game):
    """The same cast in each game. Kandor is up, in the Smoke, and Echthra is his nearest foe."""
    fight, column = Fight(game), ["majesty", "reclaimers"].index(game)
    figures = [{"speed": 14, "swiftness": 5}, {"agility": 2}][column]
    fight.place("Font", ("(0, 0)", None)[column]).add("Kandor", "Font", side="party", **figures)
    fight.place("Altar", ("(0, 4)", "close from Font")[column])
    fight.place("Belfry", ("(0, 0, 6)", "close from Font")[column])
    fight.place("Door", ("(4, 4)", "close from Altar")[column], **[{}, {"obstacle": "Pew"}][column])
    fight.add("Pastor", ("(-5, 0)", "Belfry")[column], side="party")
    fight.add("Echthra", ("(7, 0)", "close from Font")[column])
    fight.add("Thief", ("(0, 20)", "far from Font")[column])
    fight.add("Imp", ("(0, -12)", "short from Font")[column], count=2)
    if game == "majesty":
        fight.do(c.Put(character="Imp 1", at="(0, -9)"))
    at, size = [("(0, 1)", "3"), ("Font", "reach")][column]
    return fight.do(c.AddArea(name="Smoke", size=size, at=at)).begin().state


def start(game):
    fight = Fight(game)
    fight.state = scene(game)
    return fight


class No(str):
    """A refusal, by some of its words."""


ATTACK, HEIGHTS = No("give /act"), No("no heights")
BANDS, EDGES = No("keep short from NAME"), No("too rough to stop at an edge")
TO_ECHTHRA, FLIGHT, PEW = "Close to Echthra", "Close away from Echthra", "obstacle .*: Pew"
# The ways to say it; where Kandor ends and the AP that he spends; what Reclaimers tells.
PHRASES = [
    # Whom a name means
    ("nearest foe|go to the closest enemy|foe|them|my opponent", ((4, 0, 0), 4), TO_ECHTHRA),
    ("nearest ally|a friend|the party|players", ((-2, 0, 0), 2), "Close to Pastor"),
    ("the imps|nearest imp", ((0, -6, 0), 6), "Short to Imp 1"),
    ("me", No("own name"), No("own name")),
    # To a place
    (
        "Altar|to the altar|in the altar|at Altar|by the altar|under the altar|enter Altar"
        "|sprint to Altar|sneak to the altar|run for the altar|back to Altar|retreat to the altar"
        "|I want to go to the altar please|reach Altar|all the way to Altar|hide in the altar",
        ((0, 4, 0), 4),
        "Close to Altar",
    ),
    ("in the belfry|climb the belfry|up the belfry|atop Belfry", ((0, 0, 6), 6), "Close to Belfry"),
    (
        "next to Altar|adjacent to Altar|against the altar|as close as possible to Altar"
        "|around Altar|in front of the altar",
        ((0, 3.25, 0), 4),
        "Close to Altar",
    ),
    ("behind the altar|beyond Altar|past Altar|through Altar", ((0, 4.75, 0), 5), "Close to Altar"),
    ("2 behind Altar", ((0, 6, 0), 6), No("“2 behind”")),
    ("stand in front of Pastor", ((-3.5, 0, 0), 4), "Close to Pastor"),
    ("below Echthra", No("How far below"), TO_ECHTHRA),
    ("between Door and Altar", ((2, 4, 0), 5), No("short toward Altar")),
    ("get between Pastor and Echthra", ((1, 0, 0), 1), No("short toward Echthra")),
    ("halfway to the altar|part way to Altar", ((0, 2, 0), 2), No("short toward Altar")),
    # Closing in
    (
        "approach Echthra|engage Echthra|close with Echthra|rush Echthra|surround Echthra"
        "|get into melee with Echthra|advance|close in|chase|get closer|catch up",
        ((4, 0, 0), 4),
        TO_ECHTHRA,
    ),
    (
        "chase Thief|follow the thief|intercept Thief|run after the thief|catch up with Thief",
        ((0, 7, 0), 7),
        "Far to Thief",
    ),
    ("2 toward the enemy|advance 2", ((2, 0, 0), 2), "Reach toward Echthra"),
    ("toward Thief 2 in|chase Thief by 2 in", ((0, 2, 0), 2), No("don't understand")),
    ("toward Thief close", No("“close”"), "Close toward Thief"),
    ("within spear range of Imp 1", ((0, -2, 0), 2), No("don't understand")),
    ("within close of Imp 1|in close range of the imps", No("Imp"), "Close toward Imp 1"),
    # Getting away
    (
        "flee|retreat|back off|run away|keep running|back|withdraw|disengage|fall back"
        "|flee from everyone|flee Echthra|escape the enemy",
        ((-7, 0, 0), 7),
        FLIGHT,
    ),
    ("away from everyone|away from them", ((-7, 0, 0), 7), "Reach away from Echthra"),
    ("flee from the imps|flee the imps", ((0, 7, 0), 7), "Close away from Imp 1"),
    ("retreat 3|back 3|flee 3 from Echthra", ((-3, 0, 0), 3), FLIGHT),
    ("retreat short|flee a short distance", No("short"), "Short away from Echthra"),
    ("out of the smoke|leave Smoke|get out of Smoke", ((0, -2.01, 0), 3), "Close away from Smoke"),
    ("out of Echthra", No("is no area"), No("is no area")),
    # Tactics
    (
        "climb 1.5 then over Pastor|climb 1.5 then hover above Pastor",
        ((-5, 0, 1.5), 7),
        HEIGHTS,
    ),
    ("above Altar|over the altar|fly directly over Altar", ((0, 4, 0.75), 5), "Close to Altar"),
    ("flank Pastor|get to Pastor's flank|circle behind Pastor", ((-6.5, 0, 0), 7), "to Pastor"),
    (
        "guard Pastor from Echthra|defend the pastor against Echthra",
        ((-3.5, 0, 0), 4),
        "Close to Pastor",
    ),
    ("guard Altar|protect the altar|block for Altar", ((0.651182, 3.627896, 0), 4), "to Altar"),
    ("guard|protect him", No("Guard whom"), No("Guard whom")),
    ("stay close to Pastor|stick with Pastor|regroup", ((-2, 0, 0), 2), "Close to Pastor"),
    ("toward her|help Echthra", ((4, 0, 0), 4), "(to|toward) Echthra"),
    ("keep 14 from Echthra|stay 14 away from her|keep 14", ((-7, 0, 0), 7), No("Close from")),
    ("keep 5 from Echthra|hold at 5 from the enemy", ((2, 0, 0), 2), No("Close from Echthra al")),
    ("keep short from Echthra", No("“keep short from”"), "away from Echthra"),
    ("keep close from the thief", No("“keep close from”"), "toward Thief"),
    ("max range from Echthra|stay at range|get in range", ((4, 0, 0), 4), BANDS),
    ("kite Echthra|keep my distance", No("already there"), BANDS),
    ("5 east then kite|5 east then kite Echthra", ((4, 0, 0), 6), No("5 east")),
    ("out of range of Echthra|get out of her reach", No("out of that range already"), BANDS),
    ("Echthra then out of her reach", ((3.9, 0, 0), 5), BANDS),
    ("Echthra then back out of melee", ((3.9, 0, 0), 5), "away from Echthra"),
    ("level with Belfry|match Belfry's height", ((0, 0, 6), 6), HEIGHTS),
    (
        "Echthra but stay within 8 of Pastor|chase Echthra, and keep within 8 of the pastor"
        "|Echthra then stay within 8 of Pastor",
        ((3, 0, 0), 3),
        EDGES,
    ),
    ("Thief but stay in the smoke|Thief without leaving Smoke", ((0, 4, 0), 4), EDGES),
    ("flee but stay within 2 of Pastor", No("not within 2. of Pastor now"), EDGES),
    ("back off but stay in the song", No("hears no ally's Song"), EDGES),
    ("flee but stay in line", No("how to stay “in line”"), EDGES),
    ("stay within 5 of Echthra", ((2, 0, 0), 2), No("starts Close from Echthra already")),
    # With an action
    ("charge Echthra|Charge!", ((4, 0, 0), 4), TO_ECHTHRA),
    ("I attack the nearest foe|run up to Echthra and hit her|attack", ((4, 0, 0), 5), ATTACK),
    ("quick strike Echthra|Echthra then strike", ((4, 0, 0), 5), No("strike")),
    # Heights and the compass
    ("climb 3|rise by 3|3 higher", ((0, 0, 3), 3), HEIGHTS),
    ("dive 2|2 lower", ((0, 0, -2), 2), HEIGHTS),
    ("climb 1 then retreat 0.5 from Belfry", ((0, 0, 0.5), 2), HEIGHTS),
    ("climb 3 north", No("“climb 3”"), No("climb 3 north")),
    ("dash 3 north", ((0, 3, 0), 3), No("can't read")),
    ("flee north|the north", No("How far north"), No("north")),
    ("dive", No("How far down"), No("doesn't say where")),
    # Obstacles and cover
    ("climb", No("How far up"), PEW),
    ("jump the pew|vault over the pew|past Pew|the pew", No("(?i)pew"), PEW),
    ("jump", No("doesn't say where"), PEW),
    (
        "hide behind the altar|duck behind altar|take cover behind Altar",
        ((-0.651182, 4.372104, 0), 5),  # opposite Echthra
        "Close to Altar(?s:.*)In Cover on Kandor",
    ),
    ("take cover|get behind cover", No("behind NAME"), "In Cover on Kandor"),
    ("leave cover", No("cover"), No("Any move ends cover")),
    # No move
    ("hide", No("Try hide behind NAME"), No("Try hide behind NAME")),
    ("sneak|crawl|stand up", No("doesn't say where"), No("doesn't say where")),
    ("stay|hold position", No("Staying needs no move"), No("Staying needs no move")),
    ("outwit Echthra", No("“outwit”"), No("“outwit”")),
    ("teleport home", No("teleport"), No("teleport")),
]
CASES = [
    (game, typed, expected)
    for texts, *outcomes in PHRASES
    for typed in texts.split("|")
    for game, expected in zip(["majesty", "reclaimers"], outcomes, strict=True)
]


@pytest.mark.parametrize(("game", "typed", "expected"), CASES)
def test_a_phrase_leads_there_or_is_refused_with_a_way_forward(game, typed, expected):
    fight = start(game)
    if isinstance(expected, No):
        with pytest.raises(Refusal) as refusal:
            fight.move("Kandor", typed)
        assert re.search(expected, plain(str(refusal.value)))
        assert re.search(f"{OPEN}c|Name somebody|Did you mean", str(refusal.value))
    elif game == "reclaimers":
        assert re.search(expected, fight.move("Kandor", typed).public)
    else:
        kandor = fight.move("Kandor", typed)["Kandor"]
        assert (kandor.at, kandor.budget.spent) == (pytest.approx(expected[0]), expected[1])
        assert not re.search(r"\(−?[\d.]+, −?[\d.]+", fight.public)


@pytest.mark.parametrize(("game", "typed", "expected"), [x for x in CASES if type(x[2]) is not No])
def test_a_phrase_is_suggested_at_its_price_and_its_label_is_read_back(game, typed, expected):
    fight = start(game)
    offered = suggestions.routes(fight.view, c.Move(character="Kandor", to=typed))
    label, value = next((each for each in offered if each.value == typed), offered[0])
    if game == "majesty":
        assert f" {expected[1]} AP" in label
    assert fight.move("Kandor", label).public == start(game).move("Kandor", value).public


@pytest.mark.parametrize("typed", ["outwit Echthra", "shoot Echthra", "3 left", "10 feet north"])
def test_the_forms_that_a_refusal_offers_work(typed):
    with pytest.raises(Refusal) as refusal:
        start("majesty").move("Kandor", typed)
    first, second = re.findall(f"{OPEN}c.(.+?)\ue002", str(refusal.value))
    start("majesty").do(c.Put(character="Kandor", at=first)).move("Kandor", second)


@pytest.mark.parametrize("game", ["majesty", "reclaimers"])
@pytest.mark.parametrize("name", ["Flee", "Nearest Foe", "Charge Echthra", "Behind Altar", "Cover"])
def test_a_whole_name_beats_a_phrase(game, name):
    at = "(-1, 1)" if game == "majesty" else "close from Font"
    assert f"to {name}" in start(game).place(name, at).move("Kandor", name).public


@pytest.mark.parametrize(
    ("game", "typed", "name"),
    [
        ("majesty", "hold", "Holdfast"),
        ("majesty", "cover", "Covered Walk"),
        ("reclaimers", "hit", "Hitman"),
    ],
)
def test_the_start_of_a_name_beats_a_phrase_that_only_the_other_game_has(game, typed, name):
    at = "(-1, 1)" if game == "majesty" else "close from Font"
    assert f"to {name}" in start(game).place(name, at).move("Kandor", typed).public


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("toward Imp 9", "Imp 9"),
        ("within short of Echthra", "starts Close from Echthra already"),
        ("Altar then out of Smoke", "a move of its own"),
        ("within short of Moon", "Nobody has said how far Moon is"),
        ("short of Altar", "don't understand"),
    ],
)
def test_what_bands_cannot_measure_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        start("reclaimers").place("Moon").move("Kandor", typed)


def test_one_who_is_out_of_an_area_in_bands_is_told_so():
    fight = start("reclaimers").move("Kandor", "out of Smoke")
    assert "leaves Smoke" in fight.public
    with pytest.raises(Refusal, match="outside Smoke already"):
        fight.move("Kandor", "out of Smoke")


def test_climbing_with_two_obstacles_asks_which():
    fight = start("reclaimers").place("Crypt", "close from Font", obstacle="Grate")
    with pytest.raises(Refusal, match="doesn't say where"):
        fight.move("Kandor", "climb")
