"""Roofs and the ground, on which Songs, prices, /distance, the board and the map all agree."""

import random
from dataclasses import replace

import pytest

from bot.encounter import commands as c
from bot.encounter.commands import Sing
from bot.encounter.protocols.game import game_of
from bot.games.majesty import hearing
from bot.language.refusal import Refusal
from bot.language.text import plain
from bot.parts.budgets.points.commands import PointsAddArea
from bot.parts.budgets.points.profiles import profile_of
from bot.parts.field.areas import roofs, terrain
from bot.play.asking import suggestions
from bot.play.scenes import scene_of
from bot.present.board import board_rows
from bot.present.maps.drawing import draw
from bot.rules import inches
from tests.fight import PLAYER, Fight


def hospital(fight=None, **options):
    area = PointsAddArea(name="Hospital", size="20 x 12 x 6", at="(0, 0)", edge="wall", **options)
    return (fight or Fight("majesty")).do(area)


def sung(fight, singer, listener):
    fight.add("Sera", singer, side="party").add("Kandor", listener, side="party")
    return fight.do(Sing(song="Winds of Heaven", amount=3, character="Sera"))


def row(fight, name):
    return next(text for text in map(plain, board_rows(fight.view)) if text.startswith(name))


@pytest.mark.parametrize(
    ("singer", "listener", "between", "why_not"),
    [
        ("(0, 0, 8)", "(11, 0, 9)", "", ""),
        ("(0, 0, 8)", "(8, 0, 1)", "through 1 wall", 'through 1 wall, Range 7"'),
        ("(0, 0, 6)", "(3, 0, 0)", "through 1 wall", ""),
        ("(-5, 0, 6)", "(5, 0, 6)", "", ""),
        ("(20, 0)", "(26, 0, -1)", "through the ground", ""),
        ("(20, 0)", "(28, 0, -1)", "through the ground", 'through the ground, Range 7"'),
        ("(20, 0, -1)", "(26, 0, -2)", "through the ground", ""),
        ("(20, 0, -1)", "(28, 0)", "through the ground", 'through the ground, Range 7"'),
        ("(0, 0, -1)", "(0, 0, 3)", "through the ground", ""),
        (
            "(9, 0, -1)",
            "(12, 0, 4)",
            "through the ground, through 1 wall",
            "through the ground and 1 wall",
        ),
    ],
)
def test_everything_agrees_on_who_hears(singer, listener, between, why_not):
    fight = sung(hospital(), singer, listener)
    assert (f"Kandor ({why_not})" if why_not else "Helps Sera and Kandor") in fight.public
    assert ("hears Winds" in row(fight, "Kandor")) == (not why_not)
    line = plain(game_of(fight.view).space.measure(fight.view, fight["Sera"], "Kandor")[0])
    assert line.rpartition(" Range")[2].strip(",. ") == between
    assert fight.begin().end_turn().move("Kandor", "1.5 north")["Kandor"].budget.spent == (
        2 if why_not else 1
    )


@pytest.mark.parametrize(("ground", "said"), [(0, "Sera and Kandor."), (2, "(through the ground)")])
def test_a_house_rule_says_what_the_ground_is_worth(ground, said):
    fight = Fight("majesty", songs={"ground_walls": ground})
    assert said in sung(fight, "(0, 0, -1)", "(9, 0)" if ground == 0 else "(2, 0)").public


def test_each_step_in_and_out_of_the_ground_is_priced_by_whether_it_hears():
    rng = random.Random(1)
    for _ in range(60):
        start, end = ([rng.randint(-11, 11), 0, rng.randint(-5, 5)] for _ in range(2))
        fight = sung(Fight("majesty"), f"(0, 1, {rng.choice((0, 3, -1))})", str(tuple(start)))
        fight.do(Sing(song="Winds of Heaven", amount=99, character="Sera"))
        ground = profile_of(fight.view, fight["Kandor"]).ground
        path, gone = (tuple(start), tuple(end)), 0.0
        for stretch in ground.walk(path).stretches if start != end else ():
            for _ in range(stretch.count):
                at = inches.toward(*path, gone)
                hears = hearing.carries_song(
                    fight.rules, terrain.Barriers(fight.state), fight["Sera"].at, at
                )
                assert stretch.each == (2 if hears else 1), (path, at)
                gone += stretch.each


@pytest.mark.parametrize(
    ("to", "end"),
    [
        ("on top of Hospital", (-10, 2, 6)),
        ("the roof of Hospital", (-10, 2, 6)),
        ("fly onto the hospital", (-10, 2, 6)),
        ("land on Hospital's roof", (-10, 2, 6)),
        ("2 above the roof of hosp", (-10, 2, 8)),
        ("(3, 20) then climb to the roof of Hospital", (3, 6, 6)),
        ("Hospital", (0, 0, 0)),
        ("the roof", (-10, 2, 6)),
        ("fly up on the roof", (-10, 2, 6)),
        ("2 above the roof", (-10, 2, 8)),
        ("(3, 3, 9) then on top of Hospital", (3, 3, 6)),
    ],
)
def test_a_roof_is_its_nearest_point(to, end):
    fight = hospital().add("Kandor", "(-15, 2)", side="party")
    assert fight.move("Kandor", to)["Kandor"].at == end


def test_one_on_the_roof_is_on_the_building_and_outside_it():
    fight = hospital().add("Kandor", "(-15, 0)", side="party").move("Kandor", "on top of Hospital")
    assert "Kandor is on the roof of Hospital." in fight.public
    assert row(fight, "Kandor").endswith("on Hospital")
    assert "Kandor is on Hospital" in plain(
        game_of(fight.view).space.measure(fight.view, fight["Kandor"], "Hospital")[0]
    )
    assert 'is on Hospital at 6"' in draw(scene_of(fight.view, fight["Kandor"])).alt
    with pytest.raises(Refusal, match="nobody"):
        fight.effect("everyone in Hospital", "Blessed")
    assert "Kandor enters Hospital." in fight.move("Kandor", "into Hospital").public
    with pytest.raises(Refusal, match="Smoke has no roof"):
        fight.do(PointsAddArea(name="Smoke", size="2")).move("Kandor", "the roof of Smoke")


def test_the_roof_is_the_nearest_that_the_table_knows_of_unless_a_name_says_roof():
    fight = hospital().add("Kandor", "(-30, 0)", side="party").place("Roofer", "(0, 20)")
    for name, at, hidden in (("Shed", "(-36, 0)", False), ("Lair", "(-30, 3)", True)):
        fight.do(
            c.AddArea(name=name, size="2 x 2 x 3", at=at, hidden=hidden, options={"edge": "wall"})
        )
    assert fight.move("Kandor", "on the roof")["Kandor"].at == (-35, 0, 3)
    assert fight.place("Far Roof", "(9, 9)").move("Kandor", "the roof")["Kandor"].at == (9, 9, 0)


def test_all_of_a_pack_find_room_on_a_roof():
    fight = hospital().add("Gull", "on top of Hospital", count=6).add("Imp", "(14, 2)", count=5)
    cast = fight.move("Imp", "the roof of Hospital").state.characters.values()
    assert all(roofs.under(fight.view, each.at) for each in cast)
    assert len({each.at for each in cast}) == 11


def test_only_a_host_knows_of_a_hidden_roof():
    fight = hospital(hidden=True).add("Kandor", "(-15, 0)", side="party")
    fight.do(c.Put(character="Kandor", at="on top of Hospital"))
    assert fight["Kandor"].at == (-10, 0, 6)
    assert "Hospital" not in fight.public
    fight.context = PLAYER
    assert "Hospital" not in row(fight, "Kandor")
    with pytest.raises(Refusal, match="I don't know"):
        game_of(fight.view).space.measure(fight.view, fight["Kandor"], "the roof of Hospital")


@pytest.mark.parametrize(("singer", "radii"), [("(0, 0, 1)", (12, 7)), ("(0, 0, -1)", (7, None))])
def test_the_map_draws_a_song_shorter_in_the_ground(singer, radii):
    (song,) = scene_of(sung(Fight("majesty"), singer, "(3, 0)").view).shapes
    assert (song.radius, song.sunk) == radii


@pytest.mark.parametrize("typed", ["roof", "the roof", "on top", "on top of Ho", "roof of h"])
def test_a_roof_is_suggested_unless_it_is_hidden(typed):
    def offered(**options):
        fight = hospital(**options).add("Kandor", "(-15, 2)", side="party")
        fight.state = replace(
            fight.state, characters={fight["Kandor"].id: replace(fight["Kandor"], owner=1)}
        )
        fight.context = PLAYER
        return [each.value for each in suggestions.routes(fight.view, c.Move(to=typed))]

    assert offered() == ["on top of Hospital"]
    assert offered(hidden=True) == []
