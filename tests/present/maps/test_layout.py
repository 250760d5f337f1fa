"""Captions never collide, cover a base or leave the picture, and say what they should."""

import itertools
import math
import random
from dataclasses import replace

import pytest
from PIL import Image, ImageChops

from bot.encounter.scene import SIDE, WHOLE, Reach, Scene
from bot.present.maps.drawing import lay_out
from bot.present.maps.layout import Box, Glyph, Oval, Text, measure
from bot.present.maps.lettering import FACES, drawable, width
from bot.present.maps.pixels.sprites import glyph_sprite
from bot.present.maps.theme import CAPTION, SIZE
from tests.present.maps import scenes
from tests.present.maps.scenes import RINGS, SCENES, entry, figure, landmark

NAMES = (*scenes.NAMES, *scenes.AS_TYPED, *scenes.UNDRAWABLE, "W" * 32, "i", " ", "a\nb")


def check(layout):
    canvas = Box(0, 0, *layout.size)
    for thing in (*layout.captions, *layout.marks):
        assert canvas.holds(thing.box), thing
    tokens = [mark for mark in layout.marks if mark.glyph.token]
    # A badge is pinned to its token's rim, so `check_tokens` has a rule of its own for it.
    badges = [c for c in layout.captions if is_badge(c) and tokens]
    check_tokens(tokens, badges)
    plain = [caption for caption in layout.captions if caption not in badges]
    for one, other in itertools.combinations(plain, 2):
        assert not one.box.overlaps(other.box), (one, other)
    for caption in layout.captions:
        assert measure(caption.parts) <= caption.box.right - caption.box.left
        covered = any(caption.box.overlaps(mark.box) for mark in layout.marks)
        assert caption in badges or not covered, caption
        assert all(drawable(p.text) or not p.text.strip() for p in caption.parts if type(p) is Text)


def letters_of(mark):
    half = width(mark.glyph.text, "bold") // 2
    return Box(mark.x - half, mark.y - 9, mark.x + half, mark.y + 9)


def is_badge(caption):
    first = caption.parts[0]
    signed = type(first) is Glyph and first.shape in ("above", "below", "note")
    return signed and caption.box.bottom - caption.box.top < CAPTION


def check_tokens(tokens, badges):
    """No token is painted on another, and no badge on a mark or on another badge."""
    lettered = [mark for mark in tokens if mark.glyph.text or mark.glyph.face]
    for one, other in itertools.combinations(lettered, 2):
        if one.box.overlaps(other.box):
            first, second = (glyph_sprite(mark.glyph).getchannel("A") for mark in (one, other))
            moved = Image.new("L", first.size)
            moved.paste(second, (other.box.left - one.box.left, other.box.top - one.box.top))
            assert ImageChops.darker(first, moved).getextrema()[1] < 200, (one, other)
    for badge in badges:
        assert any(badge.box.overlaps(mark.box) for mark in lettered)
        assert not any(badge.box.overlaps(letters_of(mark)) for mark in lettered), badge
        assert sum(badge.box.overlaps(other.box) for other in badges) == 1, badge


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
    scene = Scene("field", rng.choice(NAMES) * 3, figures + marks, (), focus, reach, scenes.RANGES)
    return replace(scene, purpose=rng.choice((None, None, WHOLE, SIDE)))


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
    across, down = lay_out(SCENES[name]).size
    assert down <= across * 1.05


def test_a_far_landmark_or_a_long_range_leaves_the_zoom_alone():
    plain = replace(SCENES["melee"], ranges=())
    busy = replace(SCENES["melee"], tokens=(*plain.tokens, landmark("Moon", (900, 0, 0))))
    assert [mark[:2] for mark in lay_out(plain).marks] == [mark[:2] for mark in lay_out(busy).marks]


def test_all_sixty_can_be_found():
    layout = lay_out(SCENES["sixty in bands"])
    rows = [
        caption.parts
        for caption in layout.captions
        if "Knight" in caption.text and not caption.plate
    ]
    shown = {caption.text.removesuffix(" at most") for caption in layout.captions if caption.plate}
    assert len({row[2].text for row in rows}) == len(rows) >= 59
    assert {row[0].text for row in rows} <= shown


def test_those_left_unnamed_are_counted():
    assert "and 176 more" in words(lay_out(SCENES["four hundred, whole"]))
    assert any(text.endswith(" more") for text in words(lay_out(SCENES["all in reach"])))


@pytest.mark.parametrize("name", ["odd names, whole", "odd names in bands"])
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
