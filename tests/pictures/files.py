"""Pictures and Universal VTT maps made on the spot, and what became of them."""

import base64
import io
import json
import struct
import zlib

from PIL import Image

RED, GREEN, BLUE, YELLOW = (130, 0, 0), (0, 130, 0), (0, 0, 130), (130, 130, 0)
MAGENTA = (255, 0, 255)


def saved(image, kind="PNG", **options):
    buffer = io.BytesIO()
    image.save(buffer, kind, **options)
    return buffer.getvalue()


def plain(colour, size=(64, 48)):
    return saved(Image.new("RGB", size, colour))


def quarters(size=(120, 80)):
    """Red in the northwest, green northeast, blue southwest and yellow southeast."""
    image = Image.new("RGB", (2, 2))
    image.putdata([RED, GREEN, BLUE, YELLOW])
    return image.resize(size, Image.Resampling.NEAREST)


def png_claiming(width, height):
    """A tiny PNG whose header gives any size."""
    data = plain(RED)
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def webp_claiming(width, height):
    """A flat lossless WebP, which is as short at any size."""
    data = saved(Image.new("RGB", (8, 8)), "WEBP", lossless=True)
    return data[:21] + struct.pack("<I", (width - 1) | (height - 1) << 14) + data[25:]


def points(*corners):
    return [{"x": x, "y": y} for x, y in corners]


def vtt(walls=(), *, size=(20, 10), origin=(0, 0), **more):
    document = {
        "format": 0.3,
        "resolution": {
            "map_origin": points(origin)[0],
            "map_size": points(size)[0],
            "pixels_per_grid": 8,
        },
        "line_of_sight": [points(*wall) for wall in walls],
        "image": base64.b64encode(saved(quarters((8 * size[0], 8 * size[1])))).decode(),
    }
    return json.dumps(document | more).encode()


def near(one, other, within=24):
    return all(abs(a - b) <= within for a, b in zip(one, other, strict=True))


def pixels_of(colour, file):
    """How much of a picture is in about that colour."""
    with Image.open(file) as image:
        colours = image.convert("RGB").getcolors(10**6)
    return sum(count for count, each in colours if near(each, colour, 60))


async def stored(game):
    """The bytes of every stored picture."""
    return [data for (data,) in await game.table.bot.database.read("SELECT data FROM pictures")]
