"""What a map, the live map and a replay show to a Host and to the table."""

from dataclasses import replace

import pytest

from bot.encounter import commands as c
from bot.encounter.history.patches import changes
from bot.encounter.history.rewind import Rewind
from bot.encounter.history.steps import Step
from bot.encounter.scene import CLOSE_UP, LIVE, REPLAY, Background, Token
from bot.encounter.view import EncounterView
from bot.play.scenes import background_of, field_scene, scene_of, token_of
from bot.present.live.scene import drawn
from bot.present.live.spots import page_id
from tests.fight import HOST, PLAYER, Fight
from tests.general.cells import CellFight
from tests.general.maps import WALLS, laid, rooms


def duel():
    """Kandor is the swifter, so he is up once it begins."""
    fight = Fight("majesty").add("Kandor", "(0, 0)", side="party", swiftness=5)
    return fight.add("Orc", "(9, 0)")


@pytest.mark.parametrize("game", ["majesty", "reclaimers", "5e"])
def test_a_scene_of_only_the_hidden_is_an_empty_one_to_the_table(game):
    fight = Fight(game).add("Spy", hidden=True)
    table = fight.view.for_everyone()
    assert [token.name for token in scene_of(fight.view, purpose=LIVE).characters] == ["Spy"]
    assert scene_of(table) is None
    assert drawn(table).json == drawn(Fight(game).view.for_everyone()).json


def test_an_empty_field_is_drawn_only_with_a_picture_or_for_the_live_map_or_a_replay():
    empty = Fight("5e").view
    assert scene_of(laid(Fight("5e")).view).tokens == ()
    assert [scene_of(empty, purpose=each).purpose for each in (LIVE, REPLAY)] == [LIVE, REPLAY]


def test_only_the_live_map_numbers_the_areas_of_a_pack():
    fight = Fight("majesty").add("Imp", count=2).do(c.AddArea(name="Reek", size="3", on="Imp"))
    names = [[each.name for each in scene_of(fight.view, None, p).shapes] for p in (None, LIVE)]
    assert names == [["Reek", "Reek"], ["Reek 1", "Reek 2"]]


def test_a_field_is_around_whoever_is_asked_for_or_else_is_up_and_a_replay_around_nobody():
    fight = duel()
    calm, nobody = field_scene(fight.view, None, CLOSE_UP)
    assert (calm.kind, calm.title, calm.aim) == ("field", "Allies of Majesty", 0)
    assert (calm.focus, calm.reach, nobody) == (None, None, None)
    fight.begin().move("Kandor", "1 toward Orc")
    card, up = field_scene(fight.view, None, None)
    assert (up.name, card.focus, card.aim) == ("Kandor", up.id, fight["Orc"].id)
    assert (card.title, card.reach.label) == ("Cycle 1 · Segment 1", "6 AP")
    close, _ = field_scene(fight.view, fight["Orc"], CLOSE_UP)
    assert (close.title, close.focus, close.purpose) == ("Orc", fight["Orc"].id, CLOSE_UP)
    assert field_scene(fight.view, fight["Orc"], REPLAY)[1] is None


def test_the_tables_map_is_not_around_a_hidden_character_who_is_up():
    fight = duel().set(secret_turns="wait").add("Spy", "(5, 5)", hidden=True, swiftness=9).begin()
    assert scene_of(fight.view).focused.name == "Spy"
    scene = scene_of(fight.view.for_everyone())
    assert (scene.focus, scene.reach) == (None, None)
    assert [(token.name, token.up) for token in scene.tokens] == [("Kandor", False), ("Orc", False)]


def test_a_token_says_who_is_up_out_hidden_and_hurt():
    fight = CellFight(hp="20").add("Imp", count=2, hidden=True).place("Well", "H8").begin()
    fight.effect("Imp 1", "Defeated")
    vex, imp, well = replace(fight["Vex"], portrait="0" * 32), fight["Imp 1"], fight["Well"]
    assert [token_of(fight.view, each) for each in (vex, imp, well)] == [
        Token(vex.id, "Vex", "party", None, "Ve", up=True, bar=1, face="0" * 32),
        Token(imp.id, "Imp 1", "foes", "Imp", "i1", out=True, hidden=True),
        Token(well.id, "Well", "place"),
    ]


def test_a_background_has_its_doors_apart_and_no_wall_without_length():
    walls = [*WALLS, [(1, 1), (2, 1)]]
    under = replace(laid(Fight("5e"), rooms(walls=walls)).state.background, picture="0" * 32)
    shown = background_of(under)
    assert sorted(shown.walls) == [
        (100, -100, 200, -100),
        (500, -300, 500, -600),
        (500, 0, 500, -200),
    ]
    door = ((500, -200, 500, -300), True)
    assert shown == Background("0" * 32, (5, -3, 0), 10, 6, shown.walls, 100, (door,))
    assert background_of(None) is None


def test_the_page_is_sent_each_token_and_only_a_hosts_the_hidden():
    fight = CellFight(hp="20").add("Spy", "F6", hidden=True).begin().move("Vex", "D3")
    (vex,) = drawn(fight.view.for_everyone()).json["tokens"]
    assert any("20" in fact for fact in vex.pop("facts"))
    assert vex == {
        "id": page_id("Vex"),
        "name": "Vex",
        "kind": "party",
        "pack": None,
        "mark": "Ve",
        "up": True,
        "out": False,
        "hidden": False,
        "bar": 1,
        "face": None,
        "target": False,
        "at": (3.5, -2.5, 0),
        "diameter": 1,
        "path": ((2.5, -2.5, 0), (3.5, -2.5, 0)),
        "cell": "D3",
        "site": 0,
    }
    tokens = drawn(fight.view).json["tokens"]
    assert [(each["name"], each["hidden"]) for each in tokens] == [("Vex", False), ("Spy", True)]


def test_the_page_is_sent_each_area_and_only_a_hosts_the_hidden():
    fight = duel().do(c.AddArea(name="Pit", size="2", at="(4, 4)", hidden=True))
    assert drawn(fight.view.for_everyone()).json["shapes"] == []
    assert drawn(fight.view).json["shapes"] == [
        {
            "id": page_id("Pit"),
            "name": "Pit",
            "edge": "open",
            "hidden": True,
            "centre": (4, 4, 0),
            "radius": 2,
            "box": None,
            "ragged": False,
            "ground": "plain",
            "cells": (),
            "size": "",
            "sites": (),
        }
    ]


def test_the_same_song_of_two_singers_is_two_shapes():
    fight = Fight("majesty").add("Alto", "(0, 0)").add("Bass", "(9, 0)")
    for singer in ("Alto", "Bass"):
        fight.do(c.Sing(character=singer, song="Winds of Heaven", amount=1))
    shapes = drawn(fight.view).json["shapes"]
    assert [each["id"] for each in shapes] == [
        page_id(each["name"], singer) for each, singer in zip(shapes, ("Alto", "Bass"), strict=True)
    ]


def test_a_tap_on_a_site_means_its_place_then_the_visible_and_the_hidden_only_alone():
    fight = Fight("reclaimers").place("Gate").add("Kor", "Gate", side="party")
    fight.add("Spy", "close from Gate", hidden=True).add("Orc", "Spy")
    fight.add("Sneak", "far from Gate", hidden=True)
    sent = drawn(fight.view).json
    meant = [(site["name"], site["token"]) for site in sent["sites"]]
    assert meant == [("Gate", page_id("Gate")), ("", page_id("Orc")), ("", page_id("Sneak"))]
    assert all(each["at"] == sent["sites"][each["site"]]["at"] for each in sent["tokens"])
    assert len(drawn(fight.view.for_everyone()).json["sites"]) == 2


def test_a_site_is_in_reach_if_whoever_is_in_focus_can_get_there():
    fight = Fight("zones").place("Gate").place("Yard", "Gate").place("Moon")
    fight.add("Vex", "Gate", side="party").begin()
    reach = {
        site["name"]: site["in_reach"] for site in drawn(fight.view, fight["Vex"]).json["sites"]
    }
    assert (reach["Yard"], reach["Moon"]) == (True, False)


@pytest.mark.parametrize("then", [[], [c.Remove(name="Orc")]])
def test_whoever_is_hidden_now_or_left_so_is_left_out_of_the_tables_replay(then):
    fight, steps = duel(), []
    moves = [c.Move(character=who, to="2 north") for who in ("Kandor", "Orc", "Kandor")]
    for version, command in enumerate([*moves, c.Hide(character="Orc", hidden=True), *then], 1):
        done = fight.do(command).outcome
        patch = changes(done.before, done.state)
        steps.append(Step(version=version, at=0, events=done.events, patch=patch))

    def captions(asker):
        rewind = Rewind(EncounterView(fight.rules, fight.state, asker), len(steps))
        for step in reversed(steps):
            rewind.take(step)
        return [clip.caption for clip in rewind.clips]

    assert captions(PLAYER) == ["Kandor moves"] * 2
    assert captions(HOST)[:3] == ["Kandor moves", "Orc moves", "Kandor moves"]
