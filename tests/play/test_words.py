"""Replies read well to a new player on a phone."""

import re

import pytest

COORDINATES = re.compile(r"\(−?[\d.]+, −?[\d.]+")


async def test_an_action_gives_its_own_price_and_that_the_move_was_part_of_it(duel):
    await duel.play("ana: /move to:Echthra")
    label = (await duel.run("ana: type /move to:Ech")).choices[0]
    assert label.endswith("Strike 1 AP · 2 of its 3 paid by the move")
    assert "Strike costs 3 AP, including 2 steps of the move just made" in await duel.play(
        "ana: /act what:Strike target:Echthra"
    )
    assert "by waypoints" in await duel.play(f"ana: /move to:{label} then 1 north")


async def test_a_move_with_an_action_gives_both_prices(duel):
    text = await duel.play("ana: /move to:Echthra action:Strike")
    assert "for 5 AP" in text
    assert "Strike costs 3 AP, including 2 steps of the move, and the rest costs 2 AP" in text


@pytest.mark.parametrize(("east", "reach"), [(2, "Melee"), (7, "Spear"), (30, "Perception")])
async def test_only_the_shortest_range_is_named(duel, east, reach):
    await duel.play(f"host: /host put character:Echthra at:({east}, 0)")
    assert f"east, in {reach} Range." in await duel.ask("ana: /distance to:Echthra")
    assert f"within {reach} Range." in await duel.ask(f"ana: /cost distance:{east}")
    text = await duel.play("ana: /act what:Spiritual Effect target:Echthra")
    assert f"away, in {reach} Range" in text


async def test_a_strike_that_no_weapon_reaches_is_out_of_range(duel):
    await duel.play("host: /host put character:Echthra at:(13.8, 0)")
    await duel.ask("ana: /act what:Strike target:Echthra")
    for line, by in (("click Strike from", 1.8), ("/move to:1 toward Echthra action:Strike", 0.8)):
        text = await duel.play(f"ana: {line}")
        assert f'out of range by {by}"' in text
        assert "Perception" not in text


async def test_a_packs_strike_is_out_of_range_too(duel):
    await duel.play("""
        host: /host add name:Imp count:2 at:(0, 14)
        host: /host put character:Imp 2 at:(0, 16)
        host: /turn give character:Imp
    """)
    await duel.ask("host: /act what:Strike target:Kandor")
    assert 'out of range by 2–4"' in await duel.play("host: click Strike from here")


async def test_a_slanting_distance_is_not_given_as_a_direction(duel):
    await duel.play("host: /host put character:Echthra at:(3, 0, -4)")
    for question in ("/distance", "/distance to:Echthra", "/board"):
        assert '5" away, east and 4" lower' in await duel.ask(f"ana: {question}")


@pytest.fixture
async def shades(duel):
    """Shade 1 is in Melee Range of Kandor, and the other two a short way off. They are up."""
    await duel.play("""
        host: /host add name:Shade count:3 at:(0, 2)
        host: /host put character:Shade 2 at:(0, -5)
        host: /host put character:Shade 3 at:(-6, 0)
        host: /turn give character:Shade
    """)
    return duel


async def test_a_packs_summary_says_who_was_struck_and_by_how_many(shades):
    reply = await shades.play("host: /move to:Kandor action:Strike")
    assert reply.splitlines() == [
        "Shade ×3 move to Kandor and use Strike.",
        "Shade 1: Strike for 3 AP, 4 AP left",
        'Shade 2: 2" and Strike for 3 AP, 4 AP left',
        'Shade 3: 3" and Strike for 4 AP, 3 AP left',
        "Each: Melee Influence 1",
    ]
    summary = await shades.play("host: /turn end")
    assert "Shade ×3: all used Strike on Kandor and 2 moved." in summary


async def test_a_packs_summary_counts_members_and_not_deeds(shades):
    summary = await shades.play("""
        host: /move to:1 up
        host: /move to:1 down
        host: /act what:Strike target:Kandor character:Shade 1
        host: /turn end
    """)
    assert "Shade ×3: all moved and 1 used Strike on Kandor." in summary


async def test_distance_has_a_row_for_a_pack_and_what_is_in_reach_first(duel):
    await duel.play("""
        host: /host add name:Imp count:15 at:(20, 0)
        host: /host place name:Altar at:(0, 8)
        host: /host add name:Ogre at:(0, -9)
    """)
    rows = (await duel.ask("ana: /distance")).strip().splitlines()
    assert [row.split(" · ")[0] for row in rows[1:]] == [
        "Echthra",
        "Ogre",
        "Too far for 7 AP",
        "Altar",
        "Imp ×15, nearest Imp 1",
    ]
    assert not any("left" in row for row in rows)


async def test_distance_has_a_row_for_a_pack_in_reclaimers(raid):
    await raid.play("""
        host: /host add name:Ganger count:5 at:Yard
        host: /host hide character:Ganger 5
        host: /effect add name:Defeated character:Ganger 1
    """)
    text = await raid.ask("ana: /distance")
    assert [row for row in text.splitlines() if "Ganger" in row] == [
        "Ganger 1 (Defeated) · Close · −1",
        "Ganger ×3, nearest Ganger 2 · Close · −1",
    ]


@pytest.mark.parametrize(
    ("line", "where"),
    [
        ("ben: /join name:Thomas", '2" north of Kandor'),
        ("host: /host add name:Imp count:3 at:4 east of Echthra", '4" east of Echthra'),
        ("host: /host put character:Kandor at:2 above Echthra", '2" above Echthra'),
        ("host: /host put character:Kandor at:2 east", '5" west of Echthra'),
        ("host: /host place name:Well at:3 south of Kandor", '3" south of Kandor'),
    ],
)
async def test_somebody_is_placed_by_what_is_near(duel, line, where):
    text = await duel.play(line)
    assert where in text
    assert not COORDINATES.search(text + await duel.ask("ana: /board"))


async def test_a_move_and_the_board_go_by_the_nearest_landmark(duel):
    await duel.play("host: /host place name:Altar at:(0, 5)")
    assert '4 AP left · 2" south of Altar' in await duel.play("ana: /move to:3 north")
    assert "Kandor · near Altar" in await duel.ask("ana: /board")


@pytest.mark.parametrize(
    "line",
    [
        "ana: /move to:(3, 4)",
        "ben: /join name:Thomas at:(3, 4)",
        "host: /host add name:Imp count:3 at:(3, 4)",
        "host: /host put character:Echthra at:(3, 4)",
        "host: /host place name:Well at:(3, 4)",
    ],
)
async def test_coordinates_are_only_in_the_reply_to_the_command_that_typed_them(duel, line):
    assert "(3, 4)" in await duel.play(line)
    later = await duel.play("ana: /turn end") + "".join((await duel.state()).news.values())
    assert not COORDINATES.search(later)


@pytest.mark.parametrize(
    "line", ["/host put character:Kandor at:next to Lurker", "/host place name:Pit at:Lurker"]
)
async def test_the_visible_are_not_placed_by_the_hidden(duel, line):
    await duel.play(f"host: /host add name:Lurker hidden:yes at:(7, 9)\nhost: {line}")
    log = await duel.ask("ana: /log")
    assert "of Echthra" in log
    assert "Lurker" not in log


async def test_a_map_gives_heights_to_a_tenth_and_no_coordinates(duel):
    await duel.play("ana: /move to:5.93 up")
    (alt,) = (await duel.run("ana: /map")).reply.alt_texts
    assert 'Kandor (party, their turn) is flying at 5.9"' in alt


async def test_a_roll_gives_the_dice_the_bonus_and_the_total(raid):
    text = await raid.play("ana: /move to:Yard\nana: /act what:Leap bonus:3")
    assert "needs 8 on the dice" in text
    roll = r"Rolls (\d) \+ (\d) = .*bonus \+3, penalty −1, total (\d+) against 10"
    one, other, total = map(int, re.search(roll, text).groups())
    assert total == one + other + 3 - 1


@pytest.mark.parametrize(
    ("lines", "lapse"), [("ana: /move to:1 north", "The turn was not ended"), ("", "No move")]
)
async def test_a_skip_says_what_was_not_done(duel, lines, lapse):
    await duel.play(f"host: /encounter set skip:2h\n{lines}")
    assert f"{lapse} in 2h: Kandor skipped" in await duel.play("wait 2h 1m")


async def refused_with_two_forms_that_work(game, command, typed, stray):
    text = await game.ask(f"{command}{typed}")
    assert f"I don't understand “{stray}” in" in text
    forms = re.findall("`(.+?)`", game.last.text)
    assert len(forms) == 2
    for form in forms:
        await game.play(f"{command}{form}\nhost: /undo")


@pytest.mark.parametrize("command", ["ana: /move to:", "host: /host put character:Kandor at:"])
@pytest.mark.parametrize(
    ("typed", "stray"),
    [("circle the altar", "circle"), ("Altar quickly", "quickly"), ("moonwalk north", "moonwalk")],
)
async def test_a_stray_word_is_named_in_majesty(duel, command, typed, stray):
    await duel.play("host: /host place name:Defiled Altar at:(0, 3)")
    await refused_with_two_forms_that_work(duel, command, typed, stray)


@pytest.mark.parametrize("command", ["ana: /move to:", "host: /host put character:Vex at:"])
async def test_a_stray_word_is_named_in_reclaimers(raid, command):
    await refused_with_two_forms_that_work(raid, command, "astride the keep", "astride")


@pytest.mark.parametrize("typed", ["Imp 9", "Imp Lrod", "behind Lurker"])
async def test_a_wrong_or_hidden_name_is_no_stray_word(duel, typed):
    await duel.play("""
        host: /host add name:Imp count:2
        host: /host add name:Imp Lord
        host: /host add name:Lurker hidden:yes
    """)
    assert "I don't know anyone" in await duel.ask(f"ana: /move to:{typed}")
