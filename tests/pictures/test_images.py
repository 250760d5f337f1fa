"""Pictures as phones and editors save them, and files that are not pictures."""

import io

import pytest
from PIL import ExifTags, Image, ImageFile, PngImagePlugin

from bot.formats import images
from bot.language.refusal import Refusal
from tests.pictures.files import (
    BLUE,
    GREEN,
    RED,
    YELLOW,
    near,
    plain,
    png_claiming,
    quarters,
    saved,
    webp_claiming,
)


def corners(stored):
    image = Image.open(io.BytesIO(stored.data)).convert("RGB")
    east, south = image.width - 4, image.height - 4
    return [image.getpixel(at) for at in ((3, 3), (east, 3), (3, south), (east, south))]


def is_upright(stored):
    return all(map(near, corners(stored), (RED, GREEN, BLUE, YELLOW)))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize(
    ("orientation", "turn"), [(6, Image.ROTATE_90), (3, Image.ROTATE_180), (5, Image.TRANSPOSE)]
)
def test_a_photo_is_turned_upright_and_loses_its_metadata(kind, orientation, turn):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = orientation, "Secret"
    text = PngImagePlugin.PngInfo()
    text.add_text("comment", "Secret")
    data = saved(quarters().transpose(turn), kind, exif=exif, comment="Secret", pnginfo=text)
    assert b"Secret" in data
    background, portrait = images.background(data), images.portrait(data)
    assert background.aspect == pytest.approx(80 / 120)
    for stored in (background, portrait):
        assert is_upright(stored)
        assert b"Secret" not in stored.data
        assert not Image.open(io.BytesIO(stored.data)).getexif()


@pytest.mark.parametrize("kind", ["PNG", "WEBP", "GIF"])
def test_an_animation_gives_its_first_frame(kind):
    data = saved(quarters(), kind, save_all=True, append_images=[Image.new("RGB", (120, 80))])
    assert images.checked_pixels(data) == 120 * 80
    assert is_upright(images.background(data))


@pytest.mark.parametrize(("mode", "kind"), [("CMYK", "JPEG"), ("P", "PNG"), ("RGBA", "WEBP")])
def test_any_colour_mode_keeps_its_colours(mode, kind):
    assert is_upright(images.background(saved(quarters().convert(mode), kind)))


def test_sixteen_bit_grey_is_not_clipped():
    data = saved(Image.new("I;16", (20, 20), 100 * 256))
    assert near(corners(images.background(data))[0], (100, 100, 100), 3)


def test_what_transparency_hides_stays_hidden():
    seen = [saved(Image.new("RGBA", (20, 20), (*colour, 0))) for colour in (RED, GREEN)]
    assert images.background(seen[0]) == images.background(seen[1])


def test_a_large_picture_is_made_small_and_keeps_its_exact_shape():
    stored = images.background(saved(quarters((4099, 1025)), "JPEG"))
    assert Image.open(io.BytesIO(stored.data)).size == (1600, 400)
    assert stored.aspect == 1025 / 4099
    assert is_upright(stored)


def test_a_portrait_is_cut_from_near_the_top_and_not_stretched():
    tall = Image.new("RGB", (100, 400), BLUE)
    tall.paste(RED, (0, 0, 100, 150))
    assert all(near(corner, RED) for corner in corners(images.portrait(saved(tall))))


def jpeg_of_several_scans():
    """Large and not marked progressive, but its first scan has one colour of the three."""
    data = saved(quarters(), "JPEG")
    size, scan = data.index(b"\xff\xc0") + 5, data.index(b"\xff\xda")
    one_colour = b"\xff\xda\0\x08\x01\x01\0\0\x3f\0"
    return data[:size] + b"\x18\0" * 2 + data[size + 4 : scan] + one_colour + data[scan + 14 :]


NOISE = Image.effect_noise((200, 200), 60)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"name,count\nImp,3\n", "isn't a picture"),
        (saved(NOISE, "BMP"), "Attach a PNG, JPEG or WebP"),
        (b"\0\0\0\x18ftypheic" + bytes(40), "HEIC .* Save it as a JPEG"),
        (saved(NOISE)[:9000], "cut short"),
        (saved(NOISE, "JPEG", progressive=True)[:9000], "cut short"),
        (saved(NOISE, "WEBP")[:9000], "cut short"),
        (plain(RED)[:20], "cut short"),
        (png_claiming(10_000, 5_001), "10,000 × 5,001: the limit for a PNG is 50 megapixels"),
        (webp_claiming(3_606, 3_606), "3,606 × 3,606: the limit for a WebP is 13 megapixels"),
        (webp_claiming(16_000, 16_000), "a WebP is 13 megapixels"),
        (jpeg_of_several_scans(), "a progressive JPEG is 25 megapixels"),
        (png_claiming(12_000, 12_000), "50 megapixels"),
        (png_claiming(60_000, 60_000), "50 megapixels"),
        (png_claiming(1, 40_000_000), "pixels a side"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_without_being_decoded(data, cause, monkeypatch):
    monkeypatch.delattr(ImageFile.ImageFile, "load")
    with pytest.raises(Refusal, match=cause):
        images.checked_pixels(data)


def test_damage_that_only_decoding_finds_is_refused_too():
    with pytest.raises(Refusal, match="cut short"):
        images.background(saved(NOISE, "GIF")[:9000])
