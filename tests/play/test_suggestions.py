"""Prices as you type."""

import re

import pytest


async def choices(game, line):
    return (await game.run(line)).choices


async def test_a_name_is_priced_with_and_without_a_strike(duel):
    assert await choices(duel, "ana: type /move to:Ech") == [
        'Echthra · 7" · Melee for 4 AP · with Strike 5 AP'
    ]


async def test_a_place_is_priced_by_its_band(raid):
    await raid.play("host: /host edit character:Vex agility:3")
    await raid.play("host: /host link from:Gate to:Yard distance:short")
    assert await choices(raid, "ana: type /move to:Ya") == ["Yard · Short · −1"]


async def test_foes_come_first_and_then_places_and_friends(duel):
    await duel.play("""
        ben: /join name:Thomas
        host: /host place name:Altar at:(0, 5)
        host: /host add name:Imp at:(5, 0)
    """)
    assert (await duel.run("ana: type /move to:")).values[:4] == [
        "Imp",
        "Echthra",
        "Altar",
        "Thomas",
    ]


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("3", "3 north"),
        ("3 n", "3 north"),
        ("3 north 4 u", "3 north 4 up"),
        ("3 north then Ec", "3 north then Echthra"),
        ("3 north then", "3 north then Echthra"),
        ("4 tow", "4 toward Echthra"),
        ("4 away from e", "4 away from Echthra"),
        ("2 ab", "2 above Echthra"),
        ("5 west of E", "5 west of Echthra"),
        ("nex", "next to Echthra"),
        ("within 5", "within 5 of Echthra"),
        ("nor", "3 north"),
        ("(3, 4)", "(3, 4)"),
    ],
)
async def test_every_half_typed_majesty_route_costs_what_its_label_says(duel, typed, offered):
    await duel.play("ana: /effect add name:Winds of Heaven amount:1")
    labels = await choices(duel, f"ana: type /move to:{typed}")
    assert any(label.lower().startswith(offered[:-1].lower()) for label in labels), labels
    for label in labels[:4]:
        if (
            (price := re.search(r"(\d+) AP", label))
            and "only" not in label
            and "in Melee" not in label
        ):
            assert f"for {price[1]} AP" in await duel.play(f"ana: /move to:{label}")
            await duel.play("ana: /undo")


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("", "Raider"),
        ("sh", "short toward Tower"),
        ("17", "17 m"),
        ("close aw", "close away from Raider"),
        ("short to Door", "short to Door"),
        ("Yard then K", "Yard then Keep"),
    ],
)
async def test_every_half_typed_reclaimers_route_costs_what_its_label_says(raid, typed, offered):
    labels = await choices(raid, f"ana: type /move to:{typed}")
    assert any(label.startswith(offered) for label in labels), labels
    for label in labels[:6]:
        if price := re.search(r"−\d|no penalty", label):
            assert f": {price[0]}" in await raid.play(f"ana: /move to:{label}")
            await raid.play("ana: /undo")


async def test_the_options_already_filled_in_are_priced_too(duel):
    assert "with Charge 4 AP" in (await choices(duel, "ana: type /move action:Charge to:Ech"))[0]
    assert "2 AP" in (await choices(duel, "ana: type /move ap:2 to:Ech"))[0]


async def test_the_price_names_the_mover_for_someone_who_runs_several(duel):
    await duel.play("ana: /join name:Thomas")
    assert (await choices(duel, "ana: type /move to:Ech"))[0].endswith(" · Kandor")
    assert (await choices(duel, "ana: type /move character:Thomas to:Ech"))[0].endswith(" · Thomas")


async def test_options_that_name_something_autocomplete(duel):
    for line, value in [
        ("ana: type /distance to:Ec", "Echthra"),
        ("ana: type /move to:1 up character:", "Kandor"),
        ("ana: type /move to:1 up action:Qu", "Quick Strike"),
        ("ana: type /act what:St", "Strike"),
        ("ana: type /effect add name:wi", "Winds of Heaven"),
        ("ana: type /effect add name:x character:pa", "party"),
        ("host: type /host put character:Kandor at:5 west of Ec", "5 west of Echthra"),
        ("host: type /host remove name:K", "Kandor"),
    ]:
        assert (await duel.run(line)).values[0] == value


async def test_with_no_encounter_there_is_nothing_to_suggest(game):
    assert await choices(game, "ana: type /move to:Ech") == []
