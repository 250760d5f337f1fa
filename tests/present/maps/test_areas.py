"""Areas and a bent reach lie where their numbers say, in both views."""

import itertools
import math
import random
from dataclasses import replace

import pytest

from bot.encounter.scene import Scene
from bot.present.maps import theme
from bot.present.maps.drawing import draw, lay_out
from bot.present.maps.layout import Lines, Oval, Patch, Stroke
from bot.present.maps.pixels.paint import paint
from tests.present.maps import scenes
from tests.present.maps.scenes import SCENES, area, figure
from tests.present.maps.test_layout import NAMES, check, random_field, words

EDGES = ("open", "wall", "dominion", "song")
# Three figures whose marks give away the scale of each view.
GAUGE = (
    figure("A", "party", (0, 0, 0), 1),
    figure("B", "foes", (10, 0, 0), 1),
    figure("C", "bystanders", (5, 0, 6), 1),
)


def with_areas(*areas):
    return Scene("field", "Areas", GAUGE, areas)


def views(layout):
    """The pixel of (x, y) from above, and of (x, z) from the side."""
    above, side = ({m.glyph.shape: m for m in ms} for ms in (layout.marks[:3], layout.marks[3:]))
    scale = (above["foes"].x - above["party"].x) / 10
    lift = (side["party"].y - side["bystanders"].y) / 6
    return (
        lambda x, y: (round(above["party"].x + x * scale), round(above["party"].y - y * scale)),
        lambda x, z: (round(side["party"].x + x * scale), round(side["party"].y - z * lift)),
    )


def fills_only(layout):
    ground = [shape for shape in layout.ground if type(shape) is Patch]
    return paint(replace(layout, ground=ground, marks=[], captions=[]))


def margin(area, point):
    """How far inside the area a point lies."""
    if not area.box:
        return area.radius - math.dist(point, area.centre)
    x, y, z = (a - b for a, b in zip(point, area.centre, strict=True))
    wide, deep, high = area.box
    return min(wide / 2 - abs(x), deep / 2 - abs(y), *(() if high is None else (z, high - z)))


@pytest.mark.parametrize(
    "area",
    [
        area("Ball", (4, 1, 3), 3),
        area("Loft", (6, -1, 2), box=(6, 3, 3)),
        area("Shaft", (3, 1, 2), box=(3, 5, None)),
        area("World", (-9_996, 0, 0), 10_000),
        area("Plain", (5_004, 0, 1), box=(10_000, 10_000, 10_000)),
    ],
    ids=lambda area: area.name,
)
def test_the_fill_covers_just_what_is_inside(area):
    layout = lay_out(with_areas(area))
    image, (above, side) = fills_only(layout), views(layout)
    _, y, z = area.centre
    middle = z + (0.5 if area.box else 0)
    across = [n / 4 for n in range(41)]
    probes = [(above(a, b / 4), (a, b / 4, middle)) for a in across for b in range(-18, 19)]
    probes += [(side(a, b / 4), (a, y, b / 4)) for a in across for b in range(27)]
    seen = {
        (margin(area, point) > 0, image.getpixel(pixel) == theme.AREA_FILLS["open"])
        for pixel, point in probes
        if abs(margin(area, point)) > 0.12
    }
    assert seen == {(True, True), (False, False)}


@pytest.mark.parametrize("edge", EDGES)
def test_the_edge_follows_the_rim(edge):
    layout = lay_out(with_areas(area("Ball", (5, 0, 0), 4, edge=edge)))
    above, _ = views(layout)
    lines = next(shape for shape in layout.ground if type(shape) is Lines)
    radius = math.dist(above(5, 0), above(9, 0))
    offsets = [math.dist(at, above(5, 0)) - radius for run in lines.runs for at in run]
    assert -9 < min(offsets) <= max(offsets) < 5


def test_a_raised_sphere_has_a_ring_where_it_cuts_the_table():
    layout = lay_out(with_areas(area("Song", (5, 0, 4), 5, edge="song")))
    above, _ = views(layout)
    [[ring]] = [s.runs for s in layout.ground if type(s) is Lines and s.thickness < 2]
    radius = math.dist(above(5, 0), above(8, 0))
    assert all(math.dist(at, above(5, 0)) == pytest.approx(radius, abs=2) for at in ring)
    assert "Thin ring: at table level" in words(layout)


def test_edges_differ_without_colour_and_hidden_ones_are_hollow_and_italic():
    pictures = set()
    for edge, hidden in itertools.product(EDGES, (False, True)):
        layout = lay_out(with_areas(area("Ball", (5, 0, 0), 4, edge=edge, hidden=hidden)))
        lines = [s._replace(colour=theme.INK) for s in layout.ground if type(s) is Lines]
        pictures.add(
            paint(replace(layout, height=800, ground=lines, marks=[], captions=[])).tobytes()
        )
        assert any(type(shape) is Patch for shape in layout.ground) != hidden
        name = next(c.parts[1] for c in layout.captions if c.text == "Ball")
        assert (name.face == "hidden") == hidden
    assert len(pictures) == 8


@pytest.mark.parametrize("edge", EDGES)
def test_a_huge_area_changes_neither_the_zoom_nor_the_work(edge):
    plain = lay_out(with_areas())
    layout = lay_out(with_areas(area("World", (0, -9_999, 0), 10_000, edge=edge)))
    assert layout.marks[:3] == plain.marks[:3]
    assert sum(len(run) for s in layout.ground if type(s) is Lines for run in s.runs) < 4000


def test_the_church_is_framed_whole_and_named():
    layout = lay_out(SCENES["church"])
    walls = next(s for s in layout.ground if type(s) is Lines and s.colour == theme.MUTED)
    left, top, right, bottom = walls.box
    assert all(left < x < right and top < y < bottom for x, y in walls.runs[0])
    assert {"Church", "Barrier", "Winds of Heaven", "Walls", "Dominion", "Song"} <= set(
        words(layout)
    )


def test_areas_whose_edges_are_out_of_sight_are_noted():
    assert {"All of this view is in Night", "Off the map: Moon"} <= set(
        words(lay_out(SCENES["mire"]))
    )


@pytest.mark.parametrize(("height", "tall"), [(None, False), (3, True)])
def test_the_side_view_opens_for_an_area_with_a_top(height, tall):
    scene = Scene("field", "", GAUGE[:2], (area("Hall", (5, 0, 0), box=(4, 4, height)),))
    *_, side = (shape.box for shape in lay_out(scene).ground if type(shape) is Lines)
    assert (side.bottom - side.top > 100) == tall


def test_an_outline_replaces_the_circle_and_is_a_line_from_the_side():
    scene = replace(with_areas(), focus=GAUGE[0].id, reach=scenes.BENT)
    layout = lay_out(scene)
    image, (above, side) = fills_only(layout), views(layout)
    assert not any(type(shape) is Oval for shape in layout.ground)
    shaded = [image.getpixel(above(x, 0)) == theme.REACH_FILL for x in (-5.2, -4.8, 2.8, 3.2)]
    assert shaded == [False, True, True, False]
    [line] = [s for s in layout.ground if type(s) is Stroke and s.colour == theme.REACH]
    assert line.start == pytest.approx(side(-5, 0), abs=2)
    assert line.start[1] == line.end[1]
    assert "5 AP" in words(layout)
    assert 'Can move 3" to 5" on the level' in draw(scene).alt


def test_alt_text_tells_areas():
    alt = draw(SCENES["church"]).alt
    assert 'Church (walled area, 20" east-west by 30", any height) centred 4.47" northeast' in alt
    assert 'Snare (area, hidden, radius 2")' in draw(SCENES["mire"]).alt


def test_a_map_without_areas_paints_none_of_their_shapes():
    assert not {Patch, Lines} & set(map(type, lay_out(SCENES["skirmish"]).ground))


@pytest.mark.parametrize("seed", range(60))
def test_random_areas_and_bars_are_tidy(seed):
    rng = random.Random(seed)

    def length():
        return rng.choice((0.01, 1, 4, 12, 30, 10_000))

    def anywhere():
        centre = tuple(rng.uniform(-1, 1) * length() for _ in range(3))
        box = rng.choice((None, (length(), length(), rng.choice((None, length())))))
        hidden = rng.random() < 0.2
        return area(rng.choice(NAMES), centre, length(), box, rng.choice(EDGES), hidden)

    scene = random_field(rng)
    scene = replace(
        scene,
        tokens=(
            *(replace(f, bar=rng.choice((None, 0.5))) for f in scene.characters),
            *scene.places,
        ),
        reach=rng.choice((scene.reach, scenes.BENT)),
        shapes=tuple(anywhere() for _ in range(rng.choice((1, 3, 8, 50)))),
    )
    layout = lay_out(scene)
    check(layout)
    assert not any(bar.box.overlaps(c.box) for bar in layout.bars for c in layout.captions)
    assert len(draw(scene).alt) <= 1024
