"""Captions never collide, cover a base or leave the picture, and say what they should."""

import itertools
import math
import random
from dataclasses import replace

import pytest

from bot.encounter.scene import Reach, Scene
from bot.present.maps.drawing import lay_out
from bot.present.maps.layout import Box, Glyph, Oval, Stroke, Text, measure
from bot.present.maps.lettering import FACES, drawable
from bot.present.maps.theme import SIZE
from tests.present.maps import scenes
from tests.present.maps.scenes import RINGS, SCENES, entry, figure, landmark

NAMES = (*scenes.NAMES, *scenes.AS_TYPED, *scenes.UNDRAWABLE, "W" * 32, "i", " ", "a\nb")


def check(layout):
    canvas = Box(0, 0, *layout.size)
    for thing in (*layout.captions, *layout.marks):
        assert canvas.holds(thing.box), thing
    for one, other in itertools.combinations(layout.captions, 2):
        assert not one.box.overlaps(other.box), (one, other)
    for caption in layout.captions:
        assert measure(caption.parts) <= caption.box.right - caption.box.left
        assert not any(caption.box.overlaps(mark.box) for mark in layout.marks), caption
        assert all(drawable(p.text) or not p.text.strip() for p in caption.parts if type(p) is Text)


def words(layout):
    return [caption.text for caption in layout.captions]


def random_field(rng):
    span = rng.choice((0, 2, 10, 40, 300, 10_000))

    def point():
        far = rng.choice((span,) * 9 + (10_000,))
        return tuple(rng.uniform(-far, far) * on for on in (1, 1, rng.random() < 0.3))

    def somebody():
        path = tuple(point() for _ in range(rng.choice((0, 0, 2, 4))))
        up, out, hidden = (rng.random() < 0.15 for _ in range(3))
        side, at = rng.choice(("party", "foes")), path[-1] if path else point()
        size = rng.choice((0, 1, 1.5, 3.5, 20))
        return figure(rng.choice(NAMES), side, at, size, up=up, out=out, hidden=hidden, path=path)

    figures = tuple(somebody() for _ in range(rng.choice((0, 1, 2, 5, 12, 30))))
    marks = tuple(landmark(rng.choice(NAMES), point()) for _ in range(rng.choice((0, 1, 6))))
    reach = Reach("7 AP", rng.choice((0, 0.5, 7, 14, 5000)))
    focus = figures[0].id if figures and rng.random() < 0.8 else None
    return Scene("field", rng.choice(NAMES) * 3, figures + marks, (), focus, reach, scenes.RANGES)


def random_bands(rng):
    def name_or_none():
        name = rng.choice(NAMES)
        return name if rng.random() < 0.3 else ""

    def some():
        return [
            entry(
                rng.choice(NAMES),
                rng.choice(("party", "foes", "place")),
                estimate=rng.random() < 0.3,
                obstacle=name_or_none(),
                out=rng.random() < 0.1,
                hidden=rng.random() < 0.1,
            )
            for _ in range(rng.choice((0, 0, 1, 3, 8, 40)))
        ]

    return scenes.bands([some() for _ in range(5)], some(), rng.choice(NAMES))


@pytest.mark.parametrize("name", SCENES)
def test_named_scenes_are_tidy(name):
    check(lay_out(SCENES[name]))


@pytest.mark.parametrize("make", [random_field, random_bands])
@pytest.mark.parametrize("seed", range(40))
def test_random_scenes_are_tidy(make, seed):
    check(lay_out(make(random.Random(seed))))


def test_text_is_at_least_eleven_pixels_on_a_phone():
    assert min(size for _, size in FACES.values()) * 400 / SIZE[0] >= 11


@pytest.mark.parametrize("name", ["skirmish", "melee", "outlier", "twenty", "twenty in bands"])
def test_ordinary_maps_are_nearly_square(name):
    width, height = lay_out(SCENES[name]).size
    assert height <= width * 1.05


@pytest.mark.parametrize("name", ["melee", "outlier", "outlier up"])
def test_a_melee_stays_large_and_named(name):
    layout = lay_out(SCENES[name])
    assert set(scenes.NAMES) <= set(words(layout))
    assert sum(mark.glyph.radius >= 20 for mark in layout.marks) == 8


def test_someone_far_off_is_an_arrow_with_a_distance():
    layout = lay_out(SCENES["outlier"])
    [arrow] = [mark for mark in layout.marks if mark.glyph.shape == "arrow"]
    assert arrow.glyph.angle == -35
    assert 'Scout 200" away' in words(layout)


def test_a_far_landmark_or_a_long_range_leaves_the_zoom_alone():
    plain = replace(SCENES["melee"], ranges=())
    busy = replace(SCENES["melee"], tokens=(*plain.tokens, landmark("Moon", (900, 0, 0))))
    assert set(lay_out(plain).marks) <= set(lay_out(busy).marks)
    assert any('Perception 40"' in text for text in words(lay_out(busy)))


def test_bases_and_reach_share_one_scale_with_east_right_and_north_up():
    figures = [figure("A", "party", (0, 0, 0), 2), figure("B", "foes", (4, 3, 0), 3.5)]
    layout = lay_out(scenes.field(figures))
    b, a = layout.marks[:2]
    scale = math.dist(a[:2], b[:2]) / 5
    [reach] = [shape for shape in layout.ground if type(shape) is Oval and not shape.thickness]
    assert (b.x - a.x, a.y - b.y) == pytest.approx((4 * scale, 3 * scale), abs=1)
    assert (a.glyph.radius, b.glyph.radius) == pytest.approx((scale, 1.75 * scale), abs=1)
    assert reach.across == pytest.approx(5 * scale, abs=1)


def test_the_side_view_parts_those_who_are_stacked():
    layout = lay_out(scenes.field(scenes.cast("ABC", [(0, 0, 0), (0, 0, 5), (0, 0, -2.5)])))
    side = sorted(layout.marks[3:], key=lambda mark: mark.y)
    assert [(m.glyph.shape, m.glyph.up) for m in side] == [
        ("foes", False),
        ("party", True),
        ("party", False),
    ]
    assert not any(a.box.overlaps(b.box) for a, b in itertools.pairwise(side))
    arrows = {
        (caption.text, part.shape)
        for caption in layout.captions
        for part in caption.parts
        if type(part) is Glyph
    }
    assert {('B 5"', "above"), ('C 2.5"', "below")} <= arrows


def test_a_path_is_drawn_leg_by_leg_in_both_views():
    ground = lay_out(SCENES["skirmish"]).ground
    first, second, along, climb = [
        shape for shape in ground if type(shape) is Stroke and shape.thickness > 2
    ]
    assert first.end == second.start
    assert along.start[1] == along.end[1] > climb.end[1]


@pytest.mark.parametrize("name", ["sixty", "sixty on one point", "sixty in bands"])
def test_all_sixty_can_be_found(name):
    layout = lay_out(SCENES[name])
    rows = [
        caption.parts
        for caption in layout.captions
        if "Knight" in caption.text and not caption.plate
    ]
    shown = {caption.text.removesuffix(" at most") for caption in layout.captions if caption.plate}
    shown |= {mark.glyph.text for mark in layout.marks}
    assert len({row[2].text for row in rows}) == len(rows) >= 59
    assert {row[0].text for row in rows} <= shown


def test_those_left_unnamed_are_counted():
    assert any(text.startswith("No room") for text in words(lay_out(SCENES["four hundred"])))
    assert any(text.endswith(" more") for text in words(lay_out(SCENES["all in reach"])))


@pytest.mark.parametrize("name", ["odd names", "odd names in bands"])
def test_names_are_drawn_as_typed(name):
    drawn = " ".join(words(lay_out(SCENES[name])))
    assert all(typed in drawn for typed in scenes.AS_TYPED)


def test_bands_name_penalties_obstacles_estimates_and_the_unmeasured():
    drawn = {" ".join(text.split()) for text in words(lay_out(SCENES["gatehouse"]))}
    assert {"SHORT −1", "Keep at most Barred door", "Not measured:", "Old mill", "Wren"} <= drawn


@pytest.mark.parametrize("name", ["gatehouse", "twenty in bands"])
def test_each_entry_lies_wholly_in_its_own_ring(name):
    layout = lay_out(RINGS[name])
    ovals = [shape for shape in layout.ground if type(shape) is Oval and shape.thickness]
    for each in RINGS[name].tokens:
        if each.ring is not None:
            [box] = [
                caption.box
                for caption in layout.captions
                if caption.plate and each.name in {p.text.strip() for p in caption.parts}
            ]
            for x, y in itertools.product(box[::2], box[1::2]):
                beyond = sum(
                    math.hypot((x - o.x) / o.across, (y - o.y) / o.down) > 1 for o in ovals
                )
                assert beyond == each.ring, each
