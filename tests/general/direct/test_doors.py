"""A picture under a grid, and the doors of a map."""

import pytest

from bot.encounter import commands as c
from bot.encounter.background import doors_of, walls_of
from bot.encounter.map_files import MapFile
from bot.encounter.prompts import Choice
from bot.encounter.protocols.game import game_of
from bot.language.refusal import Refusal
from tests.fight import HOST, PLAYER, Fight
from tests.general.maps import WALLS, laid, portal, rooms

PLAIN = MapFile(picture="0" * 32, aspect=2 / 3)


def player_at(at, data=None, game="5e", **stats):
    fight = laid(Fight(game), data)
    fight.context = PLAYER
    return fight.do(c.Join(name="Kira", display_name="ana", at=at, stats=stats))


def closed(fight):
    return [door.closed for door in doors_of(fight.state.background)]


def offered(fight):
    entries = game_of(fight.view).controls.actions(fight.view, [fight["Kira"]])
    return [each for each in entries if " door " in each.label]


def test_a_map_gives_the_field_its_cells_and_walls():
    fight = player_at("E1")
    assert (fight.state.columns, fight.state.rows) == (10, 6)
    assert sorted(walls_of(fight.state.background).walls) == [
        (500, -300, 500, -600),
        (500, -200, 500, -300),
        (500, 0, 500, -200),
    ]
    with pytest.raises(Refusal, match=r"door .* is closed"):
        fight.move("Kira", "F1")


@pytest.mark.parametrize(
    ("game", "width", "size"),
    [
        ("5e", None, (26, 17)),
        ("5e", "30", (30, 20)),
        ("5e", "30 squares", (30, 20)),
        ("5e", "150 ft", (30, 20)),
        ("5e", "200", (200, 133)),
        ("hexes", "30 hexes", (30, 18)),
    ],
)
def test_a_plain_picture_is_so_many_cells_wide(game, width, size):
    state = Fight(game).do(c.SetBackground(file=PLAIN, width=width)).state
    assert (state.columns, state.rows) == size
    assert state.background.at == (state.background.width / 2, -state.background.depth / 2, 0)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"width": "201"}, "from 1 to 200"),
        ({"width": "0"}, "from 1 to 200"),
        ({"width": '30"'}, "from 1 to 200"),
        ({"at": "C3"}, "always at A1"),
        ({"file": MapFile(picture="0" * 32, aspect=9)}, "26 × 234"),
    ],
    ids=str,
)
def test_a_picture_that_cannot_lie_under_a_grid_is_refused(options, cause):
    with pytest.raises(Refusal, match=cause):
        Fight("5e").do(c.SetBackground(**{"file": PLAIN} | options))


def test_scaling_a_map_moves_its_walls_and_keeps_its_doors_open():
    fight = laid(Fight("5e")).do(c.UseDoor(at="E3")).do(c.SetBackground(width="20"))
    assert doors_of(fight.state.background) == [((1000, -400, 1000, -600), False)]


def test_whoever_a_map_leaves_out_comes_onto_it():
    fight = laid(Fight("5e").add("Ogre", "X20"))
    assert fight["Ogre"].at < (10, 6)
    assert "Ogre had no room" in fight.public


@pytest.mark.parametrize(
    ("at", "size", "beside"),
    [
        ("E3", "Medium", True),
        ("F3", "Medium", True),
        ("E2", "Medium", True),
        ("E1", "Medium", False),
        ("D3", "Medium", False),
        ("D3", "Large", True),
        ("C3", "Large", False),
    ],
)
def test_a_player_must_be_beside_a_door(at, size, beside):
    fight = player_at(at, size=size)
    assert [each.label for each in offered(fight)] == ["Open the door between E3 and F3"] * beside
    if beside:
        assert fight.do(c.UseDoor()).public == "Kira opens the door between E3 and F3."
    else:
        with pytest.raises(Refusal, match="isn't beside the door between E3 and F3"):
            fight.do(c.UseDoor())


def test_a_door_is_not_worked_through_another_wall():
    assert not offered(player_at("E2", rooms(walls=[*WALLS, [(0, 2), (5, 2)]])))


def test_an_open_door_lets_a_move_through_until_it_is_closed():
    fight = player_at("E3").do(c.UseDoor()).move("Kira", "F3")
    assert "closes" in fight.do(c.UseDoor()).public
    with pytest.raises(Refusal, match="closed"):
        fight.move("Kira", "E3")


def test_a_door_that_the_file_also_walls_up_still_opens():
    fight = player_at("E3", rooms(walls=[*WALLS, [(5, 3), (5, 2)]])).do(c.UseDoor())
    assert fight.move("Kira", "F3")["Kira"].at == (5, 2, 0)


def test_a_tap_never_does_the_opposite_of_its_label():
    fight = player_at("E3")
    (entry,) = offered(fight)
    with pytest.raises(Refusal, match="already open"):
        fight.tap(entry).tap(entry)
    assert closed(fight) == [False]


def test_between_two_doors_it_asks():
    fight = player_at("E3", rooms(portal((5, 2), (5, 3)), portal((4, 2), (5, 2), closed=False)))
    with pytest.raises(Choice) as asked:
        fight.do(c.UseDoor())
    assert [option.label for option in asked.value.options] == [
        "Open the door between E3 and F3",
        "Close the door between E2 and E3",
    ]
    assert closed(fight.do(c.UseDoor(at="F3"))) == [False, False]


def test_a_door_that_is_only_a_little_nearer_is_still_the_nearest():
    doors = rooms(portal((5, 2), (5, 3)), portal((3.9, 2), (3.9, 3)), portal((4, 1.7), (5, 1.7)))
    assert closed(laid(Fight("5e"), doors).do(c.UseDoor(at="E3"))) == [False, True, True]


def test_a_host_works_the_door_nearest_to_whoever_is_up():
    fight = player_at("E3", rooms(portal((5, 2), (5, 3)), portal((9, 5), (9, 6))), initiative="20")
    fight.context = HOST
    assert closed(fight.add("Orc", "J6", initiative="1").begin().do(c.UseDoor())) == [False, True]


def test_a_door_does_not_close_on_anybody_who_is_seen():
    wide = rooms(portal((5, 1), (5, 3), closed=False), walls=[[(5, 3), (5, 6)]])
    with pytest.raises(Refusal, match=r"Ogre.* stands in the door"):
        laid(Fight("5e"), wide).add("Ogre", "E2", size="Large").do(c.UseDoor())
    unseen = laid(Fight("5e"), wide).add("Ogre", "E2", size="Large", hidden=True)
    assert unseen.do(c.UseDoor()).public == "The door between E3 and F3 closes."


@pytest.mark.parametrize(("game", "at"), [("5e", "A6"), ("inches", "(-4, -2)")])
def test_go_to_leads_beside_a_closed_door(game, at):
    fight = player_at(at, game=game)
    entries = game_of(fight.view).controls.destinations(fight.view, [fight["Kira"]])
    (entry,) = (each for each in entries if each.label.startswith("The nearest door"))
    assert len(offered(fight.tap(entry))) == 1


def test_a_tap_works_its_own_door_and_no_other():
    fight = player_at("E3", rooms(portal((5, 2), (5, 3)), portal((4, 2), (5, 2))))
    first, second = offered(fight)
    assert closed(fight.tap(second)) == [True, False]
    with pytest.raises(Choice, match="Which door") as asked:
        fight.do(c.UseDoor())
    assert closed(fight.do(asked.value.options[1].command)) == [True, True]
    fight.context = HOST
    with pytest.raises(Refusal, match="no longer here"):
        laid(fight, rooms(portal((9, 5), (9, 6)))).tap(first)


def test_whoever_opens_a_door_on_their_turn_goes_on_and_the_others_hear_of_it():
    fight = player_at("E3", initiative="20").do(c.UseDoor())
    assert fight.outcome.movers == ()
    fight.context = HOST
    fight.begin().context = PLAYER
    assert fight.do(c.UseDoor()).outcome.movers == (fight["Kira"].id,)
    assert "closes the door" in list(fight.state.news.values())[-1]


def test_a_player_needs_a_character_on_its_feet():
    fight = laid(Fight("5e"))
    fight.context = PLAYER
    with pytest.raises(Refusal, match=r"no character on its feet.* Add one with"):
        fight.do(c.UseDoor())
    fight = player_at("E3")
    fight.context = HOST
    fight.effect("Kira", "Defeated").context = PLAYER
    with pytest.raises(Refusal, match=r"no character on its feet.* Ask the Host"):
        fight.do(c.UseDoor())


def test_a_host_is_told_when_there_is_no_door_or_nobody_to_choose_one_by():
    with pytest.raises(Refusal, match="no doors"):
        Fight("5e").do(c.UseDoor())
    with pytest.raises(Refusal, match="Which door"):
        laid(Fight("5e")).do(c.UseDoor())


@pytest.mark.parametrize(
    ("at", "beside"),
    [("(-1.2, 0.5)", True), ("(-1.3, 0.5)", False), ("(-1, 0.5, 1)", False)],
)
def test_on_a_table_a_door_is_within_three_quarters_of_a_cell_of_a_base(at, beside):
    fight = player_at(at, game="inches")
    assert [each.label for each in offered(fight)] == ["Open the door to the east"] * beside
    if beside:
        assert fight.do(c.UseDoor()).public == "Kira opens the door to the east."


def test_a_cell_of_the_map_is_as_long_as_the_rules_say():
    fight = laid(Fight("inches", space={"cell": 2}))
    fight.context = PLAYER
    assert offered(fight.do(c.Join(name="Kira", display_name="ana", at="(-2.5, 1)")))
    assert not offered(fight.move("Kira", "0.1 west"))


@pytest.mark.parametrize(
    ("at", "size", "blocks"),
    [("D2", "Huge", True), ("C2", "Huge", False), ("D2", "Large", False), ("E3", "Medium", False)],
)
def test_only_a_figure_that_is_astride_a_door_keeps_it_open(at, size, blocks):
    wide = rooms(portal((5, 1), (5, 4), closed=False), walls=[[(5, 4), (5, 6)]])
    fight = laid(Fight("5e"), wide).add("Ogre", at, size=size)
    if blocks:
        with pytest.raises(Refusal, match="stands in the door"):
            fight.do(c.UseDoor())
        fight.effect("Ogre", "Defeated")
    assert closed(fight.do(c.UseDoor(at="E3"))) == [True]


def test_the_hosts_panel_lists_every_door_from_the_nearest_to_whoever_is_up():
    def listed(fight):
        return list(game_of(fight.view).controls.doors(fight.view))

    fight = laid(Fight("5e"), rooms(portal((9, 5), (9, 6)), portal((5, 2), (5, 3))))
    near, far = "Open the door between E3 and F3", "Open the door between I6 and J6"
    assert [each.label for each in listed(fight)] == [near, far]
    fight.add("Orc", "E3", initiative="1").add("Imp", "J6", initiative="9")
    assert [each.label for each in listed(fight)] == [near, far]
    first, second = listed(fight.begin())
    assert (first.label, second.label, first.control.on_panel) == (far, near, True)
    assert closed(fight.tap(second)) == [True, False]


def test_majesty_keeps_closed_doors_as_walls():
    fight = laid(Fight("majesty"))
    assert (len(walls_of(fight.state.background).walls), closed(fight)) == (3, [])
    with pytest.raises(Refusal, match="and this is Allies of Majesty"):
        fight.do(c.UseDoor())
