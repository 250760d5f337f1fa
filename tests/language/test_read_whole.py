"""Typed text is read whole, or refused: labels that were typed on, points, and names."""

import pytest

from bot.language.labels import fitted, unlabelled
from bot.language.names import Names
from bot.language.refusal import Refusal
from bot.language.text import plain
from bot.parts.field.legs import At
from bot.parts.field.reading.grammar import read_leg

NAMES = {"Kandor", "Imp", "Imp 2"}.__contains__


async def labels(game, line):
    return (await game.run(line)).choices


@pytest.mark.parametrize("gap", [" ", "", ", "])
@pytest.mark.parametrize(
    "facts",
    [
        '4.24" · 5 AP',
        '4" of the way · 4 AP',
        '9" · 9 AP · only 2 left',
        '9" · Melee for 6 AP · with Strike 7 AP · only 2 left · Kandor',
        '2" · in Melee · Heavy Blow 5 AP',
        '0" · already there · Imp 2',
        "3–5 AP each · 4 of 6 arrive · Imp",
        '4" · …',
    ],
)
def test_a_route_goes_on_after_a_label(facts, gap):
    read = unlabelled(f"Altar · {facts}{gap}then 2 north", NAMES)
    assert read == f"Altar{gap.strip()} then 2 north"


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ('3 north · 3" · 3 AP · Kandor2 east', "3 north 2 east"),
        ('Altar · 4" · 4 AP then Imp · 9" · Melee for 6 AP', "Altar then Imp"),
        ("Imp · 6 in the pack2", "Imp 2"),
        ("Imp · pack of 6 · hidden 2", "Imp 2"),
        ("Strike · 5 AP · includes 2 steps twice", "Strike twice"),
        ('Altar · 4" ·', "Altar"),
    ],
)
def test_what_follows_a_label_is_kept(text, read):
    assert unlabelled(text, NAMES) == read


@pytest.mark.parametrize(
    "text", ['3 north · 3" · 3 AP · Imp 2 east', 'Altar · 4" · Gone then 2 north', "Sir · Bob"]
)
def test_a_label_with_no_clear_end_is_refused(text):
    with pytest.raises(Refusal, match="where the suggestion ends"):
        unlabelled(text, NAMES)


@pytest.mark.parametrize("size", range(70, 101, 3))
def test_a_long_label_loses_only_whole_facts(size):
    value = "😀" + "x" * (size - 2)
    label = fitted(f'{value} · 9" · Melee for 6 AP · only 2 left', "Kandor", 100)
    assert len(label) < 100
    assert unlabelled(f"{label} then 2 up", NAMES) == f"{value} then 2 up"


async def test_a_move_and_its_suggestions_go_on_after_a_label(duel):
    await duel.play("host: /host place name:Altar at:(0, 3)\nana: /join name:Thomas at:(-5, 0)")
    label = (await labels(duel, "ana: type /move to:Alt"))[0]
    assert label.endswith(" · Kandor")
    following = await labels(duel, f"ana: type /move to:{label} then 2 nor")
    assert following[0].startswith("Altar then 2 north · ")
    assert "Altar west" in await duel.ask(f"ana: /move to:{label} west")
    await duel.play(f"ana: /move to:{label} then 2 north")
    assert (await duel.character("Kandor")).at == (0, 5, 0)


async def test_every_majesty_label_can_be_typed_on(duel):
    await duel.play("host: /host add name:Imp count:3 at:(2, 0)\nana: /move to:3 west")
    for asked in ("ana: type /move", "ana: type /move action:Strike", "ana: type /move ap:2"):
        found = await labels(duel, f"{asked} to:")
        assert len(found) > 5
        for label in found:
            assert unlabelled(f"{label}then 1 up") == f"{label.split(' · ')[0]} then 1 up"
    for asked in ("host: type /move character:Imp to:", "ana: type /act what:"):
        for label in await labels(duel, asked):
            assert unlabelled(label, NAMES) == label.split(" · ")[0]


async def test_every_reclaimers_label_can_be_typed_on(raid):
    await raid.play("""
        host: /host link from:Gate to:Yard distance:close obstacle:Deep chasm
        host: /host add name:Hound count:2
    """)
    found = await labels(raid, "ana: type /move to:")
    assert {"past Deep chasm", "can't arrive"} <= {label.split(" · ")[-1] for label in found}
    for label in found:
        value = label.split(" · ")[0]
        typed = await labels(raid, f"ana: type /move to:{label} then Ga")
        assert typed == await labels(raid, f"ana: type /move to:{value} then Ga")
    yard = next(label for label in found if label.startswith("Yard"))
    assert "“Nowhere”" in await raid.ask(f"ana: /move to:{yard} then Nowhere")


async def test_a_name_goes_on_after_a_label(duel):
    await duel.play("host: /host add name:Imp count:3")
    label = (await labels(duel, "host: type /host remove name:Imp"))[0]
    assert await labels(duel, f"host: type /host remove name:{label} 2") == ["Imp 2"]
    await duel.play(f"host: /host remove name:{label}2")
    left = [c.name for c in (await duel.state()).characters.values() if c.pack]
    assert left == ["Imp 1", "Imp 3"]
    assert "Strike twice" in await duel.ask("ana: /act what:Strike · 5 AP twice")


@pytest.mark.parametrize(
    ("text", "point"),
    [
        ("(7,5; 2)", At(7.5, 2, None)),
        ("-7,5;2,25;1", At(-7.5, 2.25, 1)),
        ("7; 2", At(7, 2, None)),
        ("(7,5,2)", At(7, 5, 2)),
        ("(7.5,2, 1)", At(7.5, 2, 1)),
    ],
)
def test_a_point_with_decimal_commas(text, point):
    assert read_leg(text) == point


@pytest.mark.parametrize(
    ("text", "cause"),
    [("(7,5, 2)", r"could be \(7.5, 2\) or \(7, 5, 2\)"), ("(7, 5; 2)", "isn't a point")],
)
def test_a_point_that_could_be_two_is_refused(text, cause):
    with pytest.raises(Refusal) as refusal:
        read_leg(text)
    assert cause.replace("\\", "") in plain(str(refusal.value))


@pytest.mark.parametrize(
    ("typed", "name"), [("Bjo", "Bjørn"), ("aeth", "Æthel"), ("luk", "Łukasz"), ("thor", "Þór")]
)
def test_a_plain_keyboard_finds_any_latin_name(typed, name):
    names = Names([(name, name), ("Imp", "Imp")])
    assert names.matching(typed) == [(name, name)]
    assert names.find(typed) == name


async def test_a_label_that_ends_in_a_condition(raid):
    await raid.play("ana: /effect add name:Slowed")
    (label,) = await labels(raid, "ana: type /move to:Kee")
    assert label.endswith("too far while Slowed")
    assert "“Nowhere”" in await raid.ask(f"ana: /move to:{label}then Nowhere")
