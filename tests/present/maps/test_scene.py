"""The scene map: what it holds, that nothing overlaps, and that places stay where they are."""

import contextlib
import itertools
import json
import random
from dataclasses import asdict, replace

import pytest
from PIL import Image

from bot.encounter import commands as c
from bot.encounter.commands import SetLink
from bot.encounter.scene import REPLAY
from bot.language.refusal import Refusal
from bot.parts.budgets.bands.state import BandsArea
from bot.play.scenes import scene_of
from bot.present.maps.drawing import draw, lay_out
from bot.present.maps.field.outlines import cut
from bot.present.maps.graph import grid
from bot.present.maps.graph.boxes import sites_of
from bot.present.maps.graph.whole import plan_graph
from bot.present.maps.key import COVER, MELEE
from bot.rules.band_ruleset import Band
from tests.fight import PLAYER, Fight
from tests.present.maps import scenes
from tests.present.maps.test_layout import check, words

BANDS = ("reach", "close", "close", "short", "far", "impossible")


def town(count, rng, *, loops=0.25):
    fight, names = Fight("reclaimers"), [f"Room {n}" for n in range(count)]
    for index, name in enumerate(names):
        near = names[max(0, index - 4) : index]
        wall = {"obstacle": "Chain fence"} if near and rng.random() < 0.15 else {}
        fight.place(name, f"{rng.choice(BANDS)} from {rng.choice(near)}" if near else None, **wall)
        if near and rng.random() < loops:
            fight.do(SetLink(origin=name, to=rng.choice(near), distance="short"))
    return fight, names


def warehouse():
    fight = Fight("reclaimers").place("Door").place("Crates", "close from Door")
    fight.place("Catwalk", "short from Crates", obstacle="Ladder")
    fight.add("Vex", "Crates", side="party").add("Ash", "Door", side="party")
    return fight.add("Ganger", "Crates").add("Boss", "Catwalk")


def whole(fight):
    return scene_of(fight.view, None, "scene")


def boxes_of(fight):
    scene = whole(fight)
    return dict(zip((s.name for s in sites_of(scene)), plan_graph(scene).boxes, strict=True))


def test_boxes_hold_their_tokens_and_links_have_their_bands():
    fight = warehouse().effect("Boss", "In Cover")
    smoke = BandsArea(id=90, name="Smoke", size=Band.CLOSE, spot=fight["Door"].id)
    fight.state = replace(fight.state, areas={90: smoke})
    layout, boxes = lay_out(whole(fight)), boxes_of(fight)
    held = {
        name: [c.text for c in layout.captions if box.holds(c.box)] for name, box in boxes.items()
    }
    assert held == {
        "Door": ["Door", "Ash", "Smoke"],
        "Crates": ["Crates", "Vex", "Ganger", "Smoke"],
        "Catwalk": ["Catwalk", "Boss"],
    }
    assert {"Close", "Short Ladder"} <= set(words(layout))
    assert {c.text for c in layout.captions if MELEE in c.parts} == {"Vex", "Ganger", "In melee"}
    assert {c.text for c in layout.captions if COVER in c.parts} == {"Boss", "In cover"}
    alt = draw(whole(fight)).alt
    assert "At Crates: Vex (party, in melee), Ganger (foe, in melee)." in alt
    assert "At Catwalk: Boss (foe, in cover)." in alt
    assert "Smoke (area, Close) takes in Crates and Door." in alt
    assert "From Catwalk: Crates is Short, past Ladder." in alt


def test_a_way_with_a_bend_in_it_is_only_an_upper_bound():
    fight = Fight("reclaimers").place("Door").add("Vex", "short from Door", side="party")
    fight.add("Boss", "short from Vex").do(c.Put(character="Vex", at="Door"))
    assert "at most Far" in words(lay_out(whole(fight)))
    assert "Boss is at most Far" in draw(whole(fight)).alt
    rings = scene_of(fight.view, fight["Vex"])
    assert "Boss at most" in words(lay_out(rings))
    assert "Boss (foe, at most Far)" in draw(rings).alt


def test_a_crowd_shares_lines_and_every_character_has_an_icon():
    fight = warehouse().add("Rat", "Door", count=12)
    for letter in "ABCDEFGHIJKL":
        fight.add(f"Guest star {letter}", "Catwalk", side="bystanders")
    plan = plan_graph(whole(fight))
    assert "Rat ×12" in words(plan.layout)
    named = sum(text.startswith("Guest") for text in words(plan.layout))
    assert f"+{12 - named} more" in words(plan.layout)
    assert plan.icons.keys() == fight.state.characters.keys()


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("count", [1, 3, 10, 30])
def test_nothing_overlaps_and_no_line_runs_under_a_box(count, seed):
    rng = random.Random(seed)
    fight, names = town(count, rng)
    for name in (*scenes.NAMES[:6], *scenes.UNDRAWABLE[:2], "W" * 32):
        at = rng.choice(("{}", "{}", "close from {}")).format(rng.choice(names))
        fight.add(name, at, side=rng.choice(("party", "foes")), hidden=rng.random() < 0.2)
    for character in list(fight.state.characters.values())[:3]:
        with contextlib.suppress(Refusal):  # it may be there already
            fight.move(character.name, f"reach toward {rng.choice(names)}")
    scene = whole(fight)
    plan = plan_graph(scene)
    check(plan.layout)
    assert not any(a.overlaps(b) for a, b in itertools.combinations(plan.boxes, 2))
    for way, run in zip(scene.ways, plan.runs, strict=True):
        others = [box for n, box in enumerate(plan.boxes) if n not in (way.a, way.b)]
        assert not any(cut(leg, box, 0) for leg in itertools.pairwise(run) for box in others)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("count", [10, 30])
def test_a_band_lies_on_its_own_link_alone_or_is_noted_below(count, seed):
    rng = random.Random(seed)
    fight, names = town(count, rng, loops=0.5)
    for name in scenes.NAMES[:8]:
        fight.add(name, rng.choice(names))
    scene = whole(fight)
    plan, unlabelled = plan_graph(scene), dict(enumerate(scene.ways))
    for caption in plan.layout.captions:
        if caption.plate and not any(box.holds(caption.box) for box in plan.boxes):
            (under,) = (
                n
                for n, run in enumerate(plan.runs)
                if any(cut(leg, caption.box, 0) for leg in itertools.pairwise(run))
            )
            assert unlabelled.pop(under).band.startswith(caption.parts[0].text)
    assert len(unlabelled) <= len(scene.ways) // 8
    for way in unlabelled.values():
        note = f"{sites_of(scene)[way.a].name} – {sites_of(scene)[way.b].name}: {way.band}"
        assert any(text.startswith(note) for text in words(plan.layout))


@pytest.mark.parametrize("seed", range(3))
def test_under_pressure_no_place_changes_its_cell(seed):
    rng = random.Random(seed)
    fight, names = town(8, rng)
    fight.add("Vex", names[0], side="party").add("Boss", names[-1]).begin()
    for n in range(8):
        cells = fight.state.cells
        fight.place(f"Shed {n}", f"close from {rng.choice(names)}")
        fight.do(SetLink(origin=f"Shed {n}", to=rng.choice(names), distance="far"))
        assert fight.state.cells.items() > cells.items()
    assert len(set(fight.state.cells.values())) == len(fight.state.places)


def test_a_move_between_places_shifts_no_box():
    def middles():
        return {
            n: ((b.left + b.right) // 4, (b.top + b.bottom) // 4)
            for n, b in boxes_of(fight).items()
        }

    fight = warehouse().begin()
    before = middles()
    fight.move("Ash", "Crates")
    assert all(pytest.approx(before[name], abs=1) == at for name, at in middles().items())


def test_those_at_unnamed_spots_keep_their_cells_too():
    fight = Fight("reclaimers").add("Vex", side="party").add("Ash", side="party")
    fight.add("Boss", "short from Vex").begin()
    cells = fight.state.cells
    assert len(cells) == 2
    fight.move("Vex", "Boss").place("Yard", "close from Boss").place("Tower", "far from Yard")
    assert fight.state.cells.items() > cells.items()


def test_a_pause_untangles_what_was_added_under_pressure():
    fight = Fight("reclaimers").add("Vex", side="party").add("Boss").begin()
    names = [f"Room {n}" for n in (0, 5, 2, 7, 4, 1, 6, 3)]
    for name in names:
        fight.place(name)
    for n in range(7):
        fight.do(SetLink(origin=f"Room {n}", to=f"Room {n + 1}", distance="close"))

    def longest():
        cells = [fight.state.cells[fight[f"Room {n}"].id] for n in range(8)]
        return max(abs(a[0] - b[0]) + abs(a[1] - b[1]) for a, b in itertools.pairwise(cells))

    tangled = longest()
    fight.do(c.Pause())
    assert longest() <= 4 < tangled


@pytest.mark.parametrize("cell", [None, (1, 0), (99, -5), (3, 10**9)])
def test_missing_or_edited_cells_are_arranged_again(cell):
    fight = warehouse()
    cells = dict.fromkeys(fight.state.places, cell) | {fight["Door"].id: (3, 0)} if cell else {}
    fight.state = replace(fight.state, cells=cells)
    layout = lay_out(whole(fight))
    check(layout)
    assert layout.size == (800, 800)


def test_the_hidden_change_nothing_for_a_player():
    def drawn(*secrets):
        fight = warehouse()
        for at, to in secrets:
            fight.add(f"Spy {at[0]}", at, hidden=True).move(f"Spy {at[0]}", to)
        fight.place("Office", "far from Door").move("Ash", "close toward Office")
        if secrets:
            gas = BandsArea(id=90, name="Gas", size=Band.FAR, spot=fight["Door"].id, hidden=True)
            fight.state = replace(fight.state, areas={90: gas})
            assert "Gas (hidden area" in draw(whole(fight)).alt
        fight.context = PLAYER
        return draw(whole(fight))

    assert drawn() == drawn(("Door", "reach toward Crates"), ("far from Catwalk", "close"))
    assert drawn() == drawn(("Crates", "Door"))


def test_a_very_large_scene_shows_the_part_around_whoever_is_up():
    fight, names = town(70, random.Random(1), loops=1)
    fight.add("Vex", names[-1], side="party").add("Boss", names[0]).begin()
    drawn = whole(fight)
    assert len(drawn.places) == grid.MOST_PLACES
    assert "Not shown: 30 places, 1 character and" in draw(drawn).alt
    assert "Vex" in words(lay_out(drawn))
    assert "Boss" in words(lay_out(scene_of(fight.view, fight["Boss"], "scene")))
    check(lay_out(drawn))


async def test_cards_show_the_scene_from_the_third_place(game):
    await game.play("""
        host: /encounter start game:reclaimers
        host: /host place name:Door
        host: /host place name:Crates at:close from Door
        ana: /join name:Vex at:Door
        host: /host add name:Boss at:Crates
        host: /turn begin
    """)
    assert "Distance bands around Vex" in game.last.reply.alt_texts[0]
    await game.play("host: /host place name:Office at:far from Door\nana: /turn end")
    assert "A map of 3 places and 2 characters" in game.last.reply.alt_texts[0]


async def test_map_takes_a_view(raid):
    for line, opening in (
        ("/map", "Around Vex"),
        ("/map view:rings character:Raider", "Around Raider"),
        ("/map view:scene", "The scene. A map of 4 places"),
    ):
        await raid.ask(f"ana: {line}")
        assert raid.last.reply.alt_texts[0].startswith(opening)
        assert Image.open(raid.last.reply.files[0]).width == 800


async def test_undo_takes_a_places_cell_back(raid):
    cells = (await raid.state()).cells
    await raid.play("host: /host place name:Well at:close from Yard\nhost: /undo")
    assert (await raid.state()).cells == cells


@pytest.mark.parametrize("game", ["majesty", "reclaimers"])
@pytest.mark.parametrize("purpose", [None, REPLAY])
def test_a_scene_is_plain_data_with_the_ids_of_what_its_viewer_sees(game, purpose):
    fight = Fight(game).place("Door").add("Vex", "Door", side="party")
    fight.add("Spy", "Door", hidden=True).begin()
    fight.context = PLAYER
    scene = scene_of(fight.view, None, purpose)
    sent = json.dumps(asdict(scene))
    tokens = {token.name: token.id for token in scene.tokens}
    assert tokens == {name: fight[name].id for name in ("Vex", "Door")}
    assert "Spy" not in sent
    assert len({scene, scene_of(fight.view, None, purpose)}) == 1
