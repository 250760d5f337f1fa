"""Areas and a bent reach lie where their numbers say, at the height of whoever is up."""

import itertools
import math
import random
from dataclasses import replace

import pytest

from bot.encounter.scene import Scene
from bot.present.maps import theme
from bot.present.maps.drawing import draw, lay_out
from bot.present.maps.layout import Lines, Oval, Patch
from bot.present.maps.pixels.paint import paint
from tests.present.maps import scenes
from tests.present.maps.scenes import SCENES, area, figure
from tests.present.maps.test_layout import NAMES, check, random_field, words

EDGES = ("open", "wall", "dominion", "song")
# Two figures whose marks give away the scale.
GAUGE = (figure("A", "party", (0, 0, 3), 1), figure("B", "foes", (10, 0, 3), 1))


def with_areas(*areas):
    return Scene("field", "Areas", GAUGE, areas, GAUGE[0].id)


def from_above(layout):
    """The pixel of (x, y)."""
    a, b = layout.marks
    scale = (b.x - a.x) / 10
    return lambda x, y: (round(a.x + x * scale), round(a.y - y * scale))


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
        area("Raised", (4, 1, 7), 5),
        area("Loft", (6, -1, 2), box=(6, 3, 3)),
        area("Shaft", (3, 1, 2), box=(3, 5, None)),
        area("World", (-9_996, 0, 0), 10_000),
        area("Plain", (5_004, 0, 1), box=(10_000, 10_000, 10_000)),
    ],
    ids=lambda area: area.name,
)
def test_the_fill_covers_just_what_is_inside(area):
    layout = lay_out(with_areas(area))
    image, above = fills_only(layout), from_above(layout)
    across = [n / 4 for n in range(41)]
    probes = [(above(a, b / 4), (a, b / 4, 3)) for a in across for b in range(-18, 19)]
    seen = {
        (margin(area, point) > 0, image.getpixel(pixel) == theme.AREA_FILLS["open"])
        for pixel, point in probes
        if abs(margin(area, point)) > 0.12
    }
    assert seen == {(True, True), (False, False)}


@pytest.mark.parametrize("edge", EDGES)
def test_the_edge_follows_the_rim(edge):
    layout = lay_out(with_areas(area("Ball", (5, 0, 3), 4, edge=edge)))
    above = from_above(layout)
    lines = next(shape for shape in layout.ground if type(shape) is Lines)
    radius = math.dist(above(5, 0), above(9, 0))
    offsets = [math.dist(at, above(5, 0)) - radius for run in lines.runs for at in run]
    assert -9 < min(offsets) <= max(offsets) < 5


@pytest.mark.parametrize(
    ("shape", "label", "sign"),
    [
        (area("Cloud", (5, 0, 9), 2), "Cloud 4", "above"),
        (area("Mire", (5, 0, 0), box=(4, 4, 1)), "Mire 2", "below"),
        (area("Hut", (5, 0, 0), box=(4, 4, 2), edge="wall"), "Hut roof 1", "below"),
    ],
)
def test_an_area_that_misses_the_level_is_hollow_and_says_by_how_much(shape, label, sign):
    layout = lay_out(with_areas(shape))
    assert not any(type(each) is Patch for each in layout.ground)
    assert next(c.parts[-2].shape for c in layout.captions if c.text == label) == sign


def test_edges_differ_without_colour_and_hidden_ones_are_hollow_and_italic():
    pictures = set()
    for edge, hidden in itertools.product(EDGES, (False, True)):
        layout = lay_out(with_areas(area("Ball", (5, 0, 3), 4, edge=edge, hidden=hidden)))
        lines = [s._replace(colour=theme.INK) for s in layout.ground if type(s) is Lines]
        pictures.add(
            paint(replace(layout, height=800, ground=lines, marks=[], captions=[])).tobytes()
        )
        assert any(type(shape) is Patch for shape in layout.ground) != (hidden or edge == "song")
        name = next(c.parts[-1] for c in layout.captions if c.text == "Ball")
        assert (name.face == "hidden") == hidden
    assert len(pictures) == 8


@pytest.mark.parametrize("edge", EDGES)
def test_a_huge_area_changes_neither_the_zoom_nor_the_work(edge):
    plain = lay_out(with_areas())
    layout = lay_out(with_areas(area("World", (0, -9_999, 0), 10_000, edge=edge)))
    assert layout.marks == plain.marks
    assert sum(len(run) for s in layout.ground if type(s) is Lines for run in s.runs) < 4000


def test_an_area_around_the_whole_view_is_named():
    assert "Fog" in words(lay_out(with_areas(area("Fog", (0, 0, 0), 500))))


def test_an_outline_replaces_the_circle():
    scene = replace(with_areas(), reach=scenes.BENT)
    layout = lay_out(scene)
    image, above = fills_only(layout), from_above(layout)
    assert not any(type(shape) is Oval for shape in layout.ground)
    shaded = [image.getpixel(above(x, 0)) == theme.REACH_FILL for x in (-5.2, -4.8, 2.8, 3.2)]
    assert shaded == [False, True, True, False]
    assert "5 AP" in words(layout)
    assert 'Can move 3" to 5" on the level' in draw(SCENES["mire"]).alt


def test_alt_text_tells_areas():
    alt = draw(with_areas(area("Church", (2, 4, 3), box=(20, 30, None), edge="wall"))).alt
    assert 'Church (walled area, 20" east-west by 30", any height) centred 4.47" northeast' in alt
    assert 'Snare (area, hidden, radius 2")' in draw(SCENES["mire"]).alt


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
            *(f._replace(bar=rng.choice((None, 0.5))) for f in scene.characters),
            *scene.places,
        ),
        reach=rng.choice((scene.reach, scenes.BENT)),
        shapes=tuple(anywhere() for _ in range(rng.choice((1, 3, 8, 50)))),
    )
    layout = lay_out(scene)
    check(layout)
    assert not any(bar.box.overlaps(c.box) for bar in layout.bars for c in layout.captions)
    assert len(draw(scene).alt) <= 1024


@pytest.mark.parametrize("hidden", [False, True])
@pytest.mark.parametrize("edge", EDGES)
def test_a_sphere_that_only_touches_the_level_is_drawn(edge, hidden):
    assert draw(with_areas(area("Dome", (5, 0, 0), 3, edge=edge, hidden=hidden))).data
