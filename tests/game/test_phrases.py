"""What people type in Allies of Majesty before they have read the manual."""

import math
import re
from dataclasses import replace

import pytest

from bot.encounter.draft import Draft
from bot.encounter.view import Context
from bot.games.majesty.commands import MajestyMove
from bot.parts.budgets.points import plans
from bot.parts.field.placing import placement
from bot.parts.field.reading import legs

COORDINATES = re.compile(r"\(−?[\d.]+, −?[\d.]+")
# Kandor starts at the origin with 7 AP. Each row: the words, where he ends, and the AP spent.
UNDERSTOOD = [
    ("nearest foe", (4, 0, 0), 4),
    ("go to the closest enemy", (4, 0, 0), 4),
    ("nearest ally", (-2, 0, 0), 2),
    ("2 toward the enemy", (2, 0, 0), 2),
    ("charge Echthra", (4, 0, 0), 4),
    ("Charge!", (4, 0, 0), 4),
    ("strike Imp 2", (0, -6, 0), 7),
    ("quick strike Echthra", (4, 0, 0), 5),
    ("I attack the nearest foe", (4, 0, 0), 5),
    ("run up to Echthra and hit her", (4, 0, 0), 5),
    ("Echthra then strike", (4, 0, 0), 5),
    ("chase Thief", (0, 7, 0), 7),
    ("follow the thief", (0, 7, 0), 7),
    ("intercept Thief", (0, 7, 0), 7),
    ("run after the thief", (0, 7, 0), 7),
    ("flee", (-7, 0, 0), 7),
    ("retreat 3", (-3, 0, 0), 3),
    ("back off", (-7, 0, 0), 7),
    ("run away", (-7, 0, 0), 7),
    ("flee from the imps", (0, 7, 0), 7),
    ("climb 3", (0, 0, 3), 3),
    ("dive 2 inches", (0, 0, -2), 2),
    ("fly 2 higher", (0, 0, 2), 2),
    ("between Door and Altar", (2, 4, 0), 5),
    ("get between Pastor and Echthra", (1, 0, 0), 1),
    ("halfway to the altar", (0, 2, 0), 2),
    ("behind the altar", (0, 4.75, 0), 5),
    ("2 behind Altar", (0, 6, 0), 6),
    ("stand in front of Pastor", (-3.5, 0, 0), 4),
    ("under the altar", (0, 4, 0), 4),
    ("in the belfry", (0, 0, 6), 6),
    ("climb the belfry", (0, 0, 6), 6),
    ("by the door", (4, 4, 0), 6),
    ("around Echthra", (4, 0, 0), 4),
    ("approach Echthra", (4, 0, 0), 4),
    ("get into melee with Echthra", (4, 0, 0), 4),
    ("within spear range of Imp 2", (0, -2, 0), 2),
    ("I want to go to the altar please", (0, 4, 0), 4),
    ("dash 3 north", (0, 3, 0), 3),
    ("climb 1 then retreat 0.5 from Belfry", (0, 0, 0.5), 2),
]
REFUSED = [
    ("flank Echthra", "flank"),
    ("hide behind the altar", "hide"),
    ("shoot Echthra", "shoot"),
    ("protect Pastor", "protect"),
    ("through the door", "through"),
    ("teleport home", "teleport"),
    ("3 left", "left"),
    ("10 feet north", "feet"),
    ("above Echthra", "above"),
    ("dodge", "dodge"),
]


@pytest.fixture
async def chapel(duel):
    await duel.play("""
        host: /host place name:Altar at:(0, 4)
        host: /host place name:Door at:(4, 4)
        host: /host place name:Belfry at:(0, 0, 6)
        host: /host add name:Pastor side:party at:(-5, 0)
        host: /host add name:Thief at:(0, 20)
        host: /host add name:Imp count:2 at:(0, -12)
        host: /host put character:Imp 2 at:(0, -9)
    """)
    return duel


async def at(game, name):
    return pytest.approx((await game.character(name)).at, abs=1e-4)


async def with_bystanders(game, *names):
    """A Host's draft in which these characters are bystanders."""
    record = await game.record()
    draft = Draft(record.rules, record.state, Context(host=True))
    draft.put(*[replace(await game.character(name), side="bystanders") for name in names])
    return draft


def test_there_are_fifty():
    assert len(UNDERSTOOD) + len(REFUSED) == 50


@pytest.mark.parametrize(("typed", "end", "ap"), UNDERSTOOD)
async def test_a_phrase_moves_at_the_price_that_was_suggested(chapel, typed, end, ap):
    labels = (await chapel.run(f"ana: type /move to:{typed}")).choices
    label = next((each for each in labels if each.startswith(f"{typed} ·")), labels[0])
    assert f" {ap} AP" in label
    assert not COORDINATES.search(await chapel.play(f"ana: /move to:{label}"))
    assert end == await at(chapel, "Kandor")
    assert (await chapel.character("Kandor")).budget.spent == ap


@pytest.mark.parametrize(("typed", "word"), REFUSED)
async def test_a_refusal_names_the_word_and_two_forms_that_work(chapel, typed, word):
    assert word in await chapel.ask(f"ana: /move to:{typed}")
    forms = re.findall("`(.+?)`", chapel.last.text)
    assert len(forms) == 2
    for form in forms:
        await chapel.play(f"host: /host put character:Kandor at:{form}\nhost: /undo")


@pytest.mark.parametrize("name", ["Flee", "Nearest Foe", "Charge Echthra", "Behind Altar"])
async def test_a_name_beats_a_phrase(chapel, name):
    assert not legs.reads_as_move((await chapel.record()).rules, name)
    await chapel.play(f"host: /host place name:{name} at:(-1, 1)\nana: /move to:{name}")
    assert await at(chapel, "Kandor") == (-1, 1, 0)


async def test_between_knows_a_name_with_and_in_it(chapel):
    await chapel.play("""
        host: /host place name:Salt and Pepper at:(-2, 0)
        ana: /move to:between Salt and Pepper and Altar
    """)
    assert await at(chapel, "Kandor") == (-1, 2, 0)


@pytest.mark.parametrize(("typed", "east"), [("nearest foe", 4), ("flee", -7)])
async def test_the_hidden_the_fallen_and_bystanders_are_not_the_nearest_foe(duel, typed, east):
    await duel.play("""
        host: /host add name:Lurker hidden:yes at:(0, 2)
        host: /host add name:Imp at:(0, -2)
        host: /effect add name:Defeated character:Imp
        host: /host add name:Pastor at:(0, 0, 2)
    """)
    draft, kandor = await with_bystanders(duel, "Pastor"), await duel.character("Kandor")
    (move,) = plans.preview(draft, [kandor], MajestyMove(to=typed))
    assert move.plan.path[-1] == (east, 0, 0)


async def test_distance_reads_phrases(chapel):
    assert "Kandor to Echthra" in await chapel.ask("ana: /distance to:nearest foe")
    assert '4.75"' in await chapel.ask("ana: /distance to:behind the altar")


async def test_a_charge_that_is_too_far_can_go_partway_without_its_action(chapel):
    assert "with Charge" in await chapel.ask("ana: /move to:charge Thief")
    await chapel.play("ana: click Go as far as I can")
    assert await at(chapel, "Kandor") == (0, 7, 0)
    assert not (await chapel.character("Kandor")).tally.actions


async def test_a_move_has_one_action_and_ends_with_it(duel):
    assert "one action" in await duel.ask("ana: /move to:charge Echthra action:Strike")
    assert "ends a move" in await duel.ask("ana: /move to:strike Echthra then 2 north")
    assert "for 3 AP" in await duel.play("ana: /move to:charge Echthra amount:4")


async def test_half_a_phrase_is_completed(chapel):
    for typed, whole in [("cha", "charge Echthra"), ("behind Al", "behind Altar"), ("fle", "flee")]:
        labels = (await chapel.run(f"ana: type /move to:{typed}")).choices
        assert any(label.startswith(f"{whole} ·") for label in labels)


async def test_a_placing_is_seen_from_the_party(duel):
    await duel.play("host: /host add name:Imp at:behind Echthra")
    assert await at(duel, "Imp") == (8.5, 0, 0)
    assert "overlap" not in await duel.play("ben: /join name:Thomas at:behind Kandor")
    assert await at(duel, "Thomas") == (-1.5, 0, 0)
    await duel.play("host: /host place name:Well at:between Kandor and Echthra")
    assert next(iter((await duel.state()).places.values())).at == (3.5, 0, 0)


@pytest.mark.parametrize(
    "lines",
    [
        "host: /host add name:Imp count:4 at:around Kandor",
        """host: /host add name:Imp count:4 speed:28 at:(0, 3.5)
        host: /turn give character:Imp
        host: /move to:surround Kandor""",
    ],
)
async def test_a_pack_rings_its_target(duel, lines):
    await duel.play(lines)
    ring = [c.at for c in (await duel.state()).characters.values() if c.pack]
    assert [math.hypot(*spot) for spot in ring] == pytest.approx([1.5] * 4, abs=1e-4)
    assert [sum(axis) for axis in zip(*ring, strict=True)] == pytest.approx([0] * 3, abs=1e-4)


async def test_bystanders_stand_near_the_party(duel):
    await duel.play("host: /host put character:Echthra at:(50, 50)")
    draft = await with_bystanders(duel)
    pastor = replace(await duel.character("Echthra"), id=draft.new_id(), side="bystanders")
    placement.place(draft, [pastor], None)
    assert 1.49 < math.hypot(*draft.current([pastor])[0].at) < 3


async def test_the_carried_end_beside_their_carrier(duel):
    await duel.play("""
        host: /host put character:Kandor at:(0, 0, 4)
        host: /host add name:Child count:8 at:(20, 0)
    """)
    draft = await with_bystanders(duel)
    children = [c for c in draft.state.characters.values() if c.pack]
    placement.beside(draft, children, await duel.character("Kandor"))
    spots = [child.at for child in draft.current(children)]
    assert [math.dist(spot, (0, 0, 4)) for spot in spots[:5]] == pytest.approx([1.5] * 5, abs=1e-4)
    assert all(math.dist(a, b) > 1.49 and a[2] == 4 for a in spots for b in spots if a is not b)
    assert placement.point_at(draft, "Echthra") == (7, 0, 0)


@pytest.mark.parametrize(
    ("area", "typed", "end"),
    [
        ("size:3 at:(0, 1)", "out of the smoke", (0, -2.01, 0)),
        ("size:2 at:(0, 0)", "get out of Smoke", (0, 2.01, 0)),
        ("size:6 x 20 at:(1, 0)", "leave Smoke", (-2.01, 0, 0)),
    ],
)
async def test_out_of_an_area_is_its_nearest_edge(duel, area, typed, end):
    told = await duel.play(f"host: /area add name:Smoke {area}\nana: /move to:{typed}")
    assert "for 3 AP" in told
    assert "leaves Smoke" in told
    assert (await duel.character("Kandor")).at == end
    assert "outside Smoke already" in await duel.ask(f"ana: /move to:{typed}")
    assert "is no area" in await duel.ask("ana: /move to:out of Echthra")
