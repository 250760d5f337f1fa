"""Play twelve fights that are hard to draw, and lay their maps side by side at a phone's width."""

import argparse
import asyncio
import base64
import io
import json
import math
import random
import tempfile
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageDraw

from bot.local.table import Table, open_table
from bot.present.maps import lettering, theme

_PHONE, _GAP, _TITLE, _COLUMNS = 360, 12, 34, 4
_CIRCLE = [
    (2.4 * math.cos(n * math.tau / 12), 2.4 * math.sin(n * math.tau / 12)) for n in range(12)
]
_ARMIES = "\n".join(
    f"/host add name:{name} count:{count} tier:{tier} side:{side} at:{at}"
    for name, count, tier, side, at in (
        ("Guard", 49, 1, "party", "(-5, -1)"),
        ("Imp", 50, 0, "foes", "(4, 0)"),
        ("Shade", 50, 1, "foes", "(22, 14)"),
        ("Human", 50, 0, "bystanders", "(-24, -16)"),
    )
)
# What the Host types. A line with no command adds somebody: a side, a spot, a name and options.
# The first to be added is the first up.
FIGHTS = {
    "A melee of ten under a Song": """
        party (0, 0) Kandor
        party (-2, 1.5) Uriah
        party (-4, 5) Selah
        party (3.4, 2.2) Tirzaiel
        foes (1.8, -1) Echthra tier:2
        foes (-1.4, -0.6) Imp 1 tier:0
        foes (-0.4, 1.4) Imp 2 tier:0
        foes (1.4, 1.4) Imp 3 tier:0
        foes (-0.2, -2.2) Imp 4 tier:0
        foes (8, -3) Shade
        /track character:Kandor, Uriah, Selah, Tirzaiel name:Endurance amount:30
        /track character:Uriah name:Endurance amount:-18
        /effect add name:Defeated character:Imp 4
        /sing song:Hymn of Valour character:Selah
        /turn begin""",
    "Flyers over walkers": """
        party (0, 0) Kandor
        party (-4, 2, 5) Tirzaiel
        foes (0, 0, 2) Echthra tier:2
        foes (2, -1.5) Imp 1 tier:0
        foes (2, -1.5, 4) Imp 2 tier:0
        foes (-4, 2) Shade 1
        foes (4, 3, 9) Shade 2
        foes (-3, -4, -2) Shade 3
        /turn begin""",
    "An archer on a roof": """
        /area add name:Hospital size:12 x 8 x 6 edge:wall at:(-3, 0)
        party (1, 0, 6) Miriam weapon:bow
        party (-6, 1, 6) Uriah
        bystanders (-3, -2) Nurse tier:0
        foes (6, -2) Imp 1 tier:0
        foes (11.5, 2) Imp 2 tier:0
        foes (7, 4, 8) Belial tier:3
        /turn begin""",
    "A pack of twelve around one hero": "\n".join(
        (
            "party (0, 0) Kandor\nfoes (7, 3) Echthra tier:2\n/host add name:Imp count:12 tier:0",
            *(
                f"/host put character:Imp {n + 1} at:({x:.2f}, {y:.2f}, {2 * (n % 6 == 2)})"
                for n, (x, y) in enumerate(_CIRCLE)
            ),
            "/turn begin",
        )
    ),
    'Two groups 40" apart': """
        party (0, 0) Kandor
        party (-2, 2) Selah
        party (-2, -2, 3) Tirzaiel
        bystanders (-5, 0) Pastor tier:0
        foes (40, 4) Echthra tier:2
        /host add name:Imp count:4 tier:0 at:(40, -2)
        /host place name:Altar at:(20, 16)
        /turn begin""",
    "A busy picture with walls": """
        /host picture file:FOLDER/crypt.dd2vtt
        party (-2, 0) Kandor weapon:Spear
        party (-5, 2) Selah
        party (-11, -4) Uriah
        foes (3, 2) Echthra tier:2
        foes (2, -3, 3) Imp 1 tier:0
        foes (7, -2) Imp 2 tier:0
        foes (14, 9) Shade
        /sing song:Hymn of Valour character:Selah
        /turn begin""",
    "Portraits": """
        party (0, 0) Kandor
        party (-3, 2, 2) Selah
        bystanders (-4, -2) Pastor tier:0
        foes (2, 1) Echthra tier:2
        /host add name:Imp count:3 tier:0 at:(3, -3)
        /portrait character:Kandor file:FOLDER/face0.png
        /portrait character:Selah file:FOLDER/face1.png
        /portrait character:Pastor file:FOLDER/face2.png
        /portrait character:Echthra file:FOLDER/face3.png
        /portrait character:Imp file:FOLDER/face4.png
        /turn begin""",
    "Long and non-Latin names": """
        party (0, 0) Knight of the Burning Tower
        party (-3, 1) Knight of the Broken Tower
        party (-2, -3, 2) Жанна
        party (-5, 4) ليلى
        foes (2, 1) 張飛
        foes (4, -2) Ωμέγα
        foes (5, 3) さくら
        foes (30, 8) Wormwood the Unutterably Wicked
        foes (-6, -30) 關羽
        /turn begin""",
    "200 tokens": f"party (0, 0) Kandor\n{_ARMIES}\n/turn begin",
    "The pad in mid-route": """
        party (0, 0) Kandor
        party (-3, -2) Selah
        foes (5, 5) Echthra tier:2
        foes (2, -2) Imp 1 tier:0
        foes (8, 2, 2) Imp 2 tier:0
        /turn begin
        click Move…
        click North
        click North
        click North
        click Waypoint
        click East
        click East""",
    "A church, mud and a Dominion": """
        /area add name:Church size:14 x 22 edge:wall at:(0, 6)
        /area add name:Mud size:5 x 6 effect:Mud amount:x0.5 at:(-4, -2)
        /area add name:Barrier size:3 edge:dominion at:(4, -2)
        /host place name:Altar at:(0, 15)
        party (0, 0) Kandor
        party (-3, 5) Selah
        party (3, 5, 3) Tirzaiel
        /host add name:Human count:3 tier:0 side:bystanders at:(0, 9)
        foes (2.2, -1.2) Echthra tier:2
        foes (-6, -2) Imp 1 tier:0
        foes (-1, -2.5) Imp 2 tier:0
        foes (-3, -8) Imp 3 tier:0
        /host add name:Shade count:3 at:(20, 6)
        /sing song:Hymn of Valour character:Selah
        /turn begin""",
    "A flying pack is up": """
        party (0, 0) Kandor tier:2
        party (-2, 3) Selah
        party (2, 5, 7) Tirzaiel
        foes (-9, -3) Behemoth tier:4
        /host add name:Imp count:5 tier:0 at:(9, 0, 4)
        /turn begin
        /move to:2 north then 3 east character:Kandor
        /turn give character:Imp""",
}


def _paint_crypt(path: Path) -> None:
    """A Universal VTT map of bright flagstones, strewn with clutter."""
    rng, image = random.Random(1), Image.new("RGB", (1440, 1040))
    pen = ImageDraw.Draw(image)
    for x in range(0, 1440, 40):
        for y in range(0, 1040, 40):
            light = rng.randint(130, 220)
            pen.rectangle((x, y, x + 40, y + 40), (light, light - 15, light - 45), "#443322", 2)
    for _ in range(260):
        spot = rng.randrange(1440), rng.randrange(1040)
        pen.circle(spot, rng.randint(5, 24), rng.choice(("#c33", "#3a4", "#48d", "#e92")), "black")
    walls = [[(10, 3), (10, 20), (23, 20), (23, 15)], [(23, 12), (23, 7), (13, 7)]]
    for wall in walls:
        pen.line([(40 * x, 40 * y) for x, y in wall], "#221a14", 16)
    image.save(picture := io.BytesIO(), "JPEG")
    document = {
        "resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 36, "y": 26}},
        "line_of_sight": [[{"x": x, "y": y} for x, y in wall] for wall in walls],
        "image": base64.b64encode(picture.getvalue()).decode(),
    }
    path.write_text(json.dumps(document), "ascii")


def _paint_face(path: Path, ground: str, hair: str, skin: str) -> None:
    image = Image.new("RGB", (128, 128), ground)
    pen = ImageDraw.Draw(image)
    pen.ellipse((22, 8, 106, 104), hair)
    pen.ellipse((32, 30, 96, 116), skin)
    pen.circle((51, 66), 5, "black")
    pen.circle((77, 66), 5, "black")
    pen.arc((48, 76, 80, 100), 20, 160, "black", 3)
    image.save(path)


def paint_files(folder: Path) -> None:
    """Make the pictures that the fights attach."""
    _paint_crypt(folder / "crypt.dd2vtt")
    faces = (
        "#357 #631 #eb9",
        "#574 #ec6 #fdb",
        "#765 #ddd #a75",
        "#413 #111 #9b9",
        "#221 #711 #d43",
    )
    for number, colours in enumerate(faces):
        _paint_face(folder / f"face{number}.png", *colours.split())


def _commands(fight: str, folder: Path) -> Iterator[str]:
    yield "/encounter start game:majesty"
    for line in fight.strip().splitlines():
        side, _, rest = line.strip().partition(" ")
        if side in ("party", "foes", "bystanders"):
            spot, _, name = rest.partition(") ")
            yield f"/host add name:{name} side:{side} at:{spot})"
        else:
            yield line.strip().replace("FOLDER", str(folder))


async def play(table: Table, title: str, folder: Path) -> Path:
    """Play a fight in a channel of its own, and return its last card's picture, or its pad's."""
    await table.run(f"channel fight-{list(FIGHTS).index(title)}")
    for line in _commands(FIGHTS[title], folder):
        exchange = await table.run(f"host: {line}")
    return exchange.reply.files[0]


def lay_side_by_side(pictures: dict[str, Image.Image]) -> Image.Image:
    """The pictures in rows, each under its title."""
    tallest = max(each.height * _PHONE // each.width for each in pictures.values())
    across, down = _PHONE + _GAP, tallest + _TITLE + _GAP
    rows = math.ceil(len(pictures) / _COLUMNS)
    sheet = Image.new("RGB", (_COLUMNS * across + _GAP, rows * down), (49, 51, 56))
    for number, (title, picture) in enumerate(pictures.items()):
        left, top = _GAP + number % _COLUMNS * across, number // _COLUMNS * down
        lettering.write(sheet, left, top + _TITLE / 2, title, "small", theme.INK)
        size = _PHONE, picture.height * _PHONE // picture.width
        sheet.paste(picture.resize(size, Image.Resampling.LANCZOS), (left, top + _TITLE))
    return sheet


async def _draw(command: str | None) -> Image.Image:
    pictures = {}
    with tempfile.TemporaryDirectory() as name:
        paint_files(folder := Path(name))
        async with open_table(out=folder / "out") as table:
            for title in FIGHTS:
                path = await play(table, title, folder)
                if command:
                    path = (await table.run(f"host: {command}")).reply.files[0]
                with Image.open(path) as picture:
                    pictures[title] = picture.convert("RGB")
    return lay_side_by_side(pictures)


def main() -> None:
    """Make the sheet."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="where to save the sheet")
    parser.add_argument("--command", help="show what this brings, such as /map, and not the cards")
    options = parser.parse_args()
    asyncio.run(_draw(options.command)).save(options.file)


if __name__ == "__main__":
    main()
