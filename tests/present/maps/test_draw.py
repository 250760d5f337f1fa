"""The finished picture: its bytes, its alt text and its key."""

import io
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image, ImageChops

from bot.encounter.scene import Scene
from bot.present.maps import theme
from bot.present.maps.drawing import draw, lay_out
from bot.present.maps.field.measures import length
from bot.present.maps.layout import Box, Glyph, Layout, Lines, token
from bot.present.maps.lettering import drawable, legible
from bot.present.maps.pixels import encoding, sprites
from bot.present.maps.pixels.paint import paint, paint_in_palette
from tests.present.maps import scenes
from tests.present.maps.scenes import SCENES


@pytest.mark.parametrize("name", SCENES)
def test_every_scene_is_a_small_opaque_png_with_alt_text(name):
    picture = draw(SCENES[name])
    image = Image.open(io.BytesIO(picture.data))
    assert (image.format, image.size) == ("PNG", lay_out(SCENES[name]).size)
    assert not image.has_transparency_data
    assert len(picture.data) < 150_000
    assert picture.alt.startswith(SCENES[name].title)
    assert len(picture.alt) <= 1024


def test_threads_and_cold_caches_give_the_same_bytes():
    several = [SCENES[name] for name in ("skirmish", "gatehouse", "odd names")] * 3
    expected = [draw(scene) for scene in several]
    for cached in (sprites.caption_sprite, sprites.glyph_sprite):
        cached.cache_clear()
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(draw, several)) == expected


@pytest.mark.parametrize("name", ["melee", "skirmish, whole", "gatehouse"])
def test_a_map_painted_in_the_palette_differs_only_at_its_edges(name):
    layout = lay_out(SCENES[name])
    apart = ImageChops.difference(paint(layout), paint_in_palette(layout).convert("RGB"))
    counts = apart.convert("L").histogram()
    assert sum(counts[24:]) < sum(counts) / 200
    assert not any(counts[128:])


def test_lines_keep_within_their_box():
    line = Lines((((0, 50), (800, 50)),), theme.INK, 3, within=Box(100, 40, 200, 60))
    image = paint(Layout(ground=[line]))
    assert ImageChops.difference(image, paint(Layout())).getbbox() == (100, 49, 200, 52)


@pytest.mark.parametrize("colour", [theme.PAGE, theme.PARTY, theme.FOES, *theme.BAND_FILLS])
def test_encoding_keeps_the_themes_colours(colour):
    decoded = Image.open(io.BytesIO(encoding.png(Image.new("RGB", theme.SIZE, colour))))
    assert decoded.convert("RGB").getpixel((0, 0)) == colour


def test_encoding_keeps_the_fills_of_areas():
    image = Image.open(io.BytesIO(draw(SCENES["fifty areas, whole"]).data)).convert("RGB")
    fills = (theme.AREA_FILLS[edge] for edge in ("open", "wall", "dominion"))
    assert {theme.OPEN, *fills} <= {colour for _, colour in image.getcolors()}


@pytest.mark.parametrize("radius", [9, 30])
def test_sides_and_states_differ_without_colour(radius):
    sides = ("party", "foes", "bystanders")
    glyphs = [token(side, hidden=hidden) for side in sides for hidden in (False, True)]
    glyphs += [token("party", out=True), token("party")._replace(up=True), token("place")]
    white = [glyph._replace(colour=theme.INK, radius=radius) for glyph in glyphs]
    assert len({sprites.glyph_sprite(glyph).tobytes() for glyph in white}) == len(glyphs)


def test_every_look_of_a_token_differs_without_colour():
    looks = [{}, *({look: True} for look in ("up", "target", "faint", "out", "hidden"))]
    glyphs = [
        Glyph(side, theme.INK, 23, token=True, text="Ka", **look)
        for side in ("party", "foes", "bystanders")
        for look in looks
    ]
    assert len({sprites.glyph_sprite(glyph).tobytes() for glyph in glyphs}) == len(glyphs)


@pytest.mark.parametrize("name", ["odd names, whole", "odd names in bands"])
def test_names_that_the_font_lacks_get_a_marker_and_a_key(name):
    picture = draw(SCENES[name])
    assert sorted(full for _, full in picture.key) == sorted(scenes.UNDRAWABLE)
    assert all(f"Marker {marker} is {full}." in picture.alt for marker, full in picture.key)
    assert any("Zoë…" in caption.text for caption in lay_out(SCENES[name]).captions)


def test_a_crowd_of_drawable_names_needs_no_key_in_the_message():
    assert draw(SCENES["sixty"]).key == ()


def test_what_the_font_can_draw():
    assert all(map(drawable, ["−≈…·", "Zoe\u0308", "Ωμέγα", "Nguyễn"]))
    assert not any(map(drawable, ["🔥", "↑", "a\u202eb", "a\u200db", "a\nb", " "]))
    assert legible("a張飛b") == "a…b"


def test_lengths_round_half_up():
    scene = Scene("field", "")
    assert [length(scene, n) for n in (0, 10, 1.005, -2.5)] == ['0"', '10"', '1.01"', '2.5"']


def test_alt_text_tells_the_field_from_the_focus_nearest_first():
    alt = draw(SCENES["skirmish"]).alt
    assert 'Tirzaiel (party, their turn) is flying at 2", moved 7.85"' in alt
    assert alt.index('Imp 1 (foe, out) 6" away, southeast') < alt.index(
        'Imp 2 (foe) 11.18" away, east, sunk 2"'
    )
    assert '5" straight above' in draw(SCENES["stacked"]).alt


def test_alt_text_tells_the_bands():
    alt = draw(SCENES["gatehouse"]).alt
    assert "Short, −1" in alt
    assert "Short: Keep (place, at most Short, beyond Barred door)" in alt
    assert "Not measured: Old mill" in alt


def test_alt_text_that_runs_out_of_room_says_how_many_are_left():
    alt = draw(scenes.field(scenes.cast(["🔥" * 32] * 30, scenes.scatter(30, 20)))).alt
    assert len(alt.encode("utf-16-le")) <= 2048
    assert alt.endswith(" more.")
