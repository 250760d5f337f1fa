import gzip
import io
import zipfile

import pytest

from bot.encounter.commands import Add
from bot.formats.files import describe_file
from bot.formats.rosters import spreadsheet
from bot.language.refusal import Refusal
from bot.language.text import plain
from tests.playing import ROOT

CLEAN = 'name,count,at,hidden,speed\nÉchthra,1,"(12, 0)",no,17\nImp,6,3 east of Échthra,yes,9\n'
ROWS = [
    Add(name="Échthra", count=1, side="foes", at="(12, 0)", stats={"speed": 17}),
    Add(name="Imp", count=6, side="foes", at="3 east of Échthra", hidden=True, stats={"speed": 9}),
]


def delimited(mark):
    return CLEAN.replace(",", mark).replace(f'"(12{mark} 0)"', "(12, 0)")


def with_column(title):
    return CLEAN.replace("\n", ",big\n").replace("big", title, 1)


SAVED = {
    "semicolons": delimited(";"),
    "Excel's sep line": "sep=;\n" + delimited(";"),
    "tabs": delimited("\t"),
    "a markdown table": delimited(" | ").replace("\n", "\n---|---|---|---|---\n", 1),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "letter case": CLEAN.replace("name,count", " NAME , Count").replace("yes", "TRUE"),
    "a title": 'The "Altar" fight,,,,\n\n' + CLEAN,
    "empty rows and columns": CLEAN.replace("\n", ",,\n,,,,,,\n\n"),
    "9.0": CLEAN.replace(",9", ",9.0").replace(",6,", ',"6,00",'),
    "a point without quotes": CLEAN.replace('"', ""),
    "a repeated header": CLEAN.replace("Imp", "name,count,at,hidden,speed\nImp"),
    "a comment": CLEAN + "# from last week\n",
    "a code fence": f"```csv\n{CLEAN}```\n",
    "two untitled columns": CLEAN.replace("\n", ",p. 4,big\n").replace("p. 4,big", ",", 1),
    "two columns past the header": CLEAN.replace("\n", ",p. 4,big\n").replace(",p. 4,big", "", 1),
    "notes": with_column("Notes"),
    "a column marked to pass over": with_column("#loot"),
}
FILES = {kind: text.encode() for kind, text in SAVED.items()}
FILES |= {encoding: CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")}


@pytest.mark.parametrize("kind", FILES)
def test_a_roster_as_spreadsheets_save_it(kind):
    assert [row for _, row in spreadsheet.read(FILES[kind]).rows] == ROWS


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CLEAN.replace(",9", ",9.5"), "Line 3 (“Imp”): Speed must be a whole number"),
        ("Title\n\n" + CLEAN.replace(",17", ",#DIV/0!"), "Line 4 (“Échthra”): Speed"),
        (CLEAN.replace("yes", "maybe"), "Line 3 (“Imp”): hidden must be yes or no"),
        (with_column("hiden").replace("hidden", "#"), "The column “hiden” is unknown"),
        (with_column("speed"), "Line 1: the column “speed” is repeated"),
        (CLEAN.replace("Imp", ""), "Line 3: The name is missing"),
        (CLEAN.replace(",9", ",9,1"), "Line 3 (“Imp”): A cell has no column"),
        ("name,at,,\nImp,3,4,,\nOrc,,,", "Line 2 (“Imp”): A cell has no column"),
        (CLEAN + "Total,7,,,26\n", "Line 4 (“Total”): That looks like a row of totals"),
        (CLEAN + '"Orc,1\n', "Line 4: a cell's quotes"),
        ("name,side\nOrc,middle", "Line 2 (“Orc”): The side must be party, foes or bystanders"),
        ("name,count\n", "no rows"),
        ("", "no header"),
    ],
)
def test_a_mistake_gets_its_line_and_cause(text, cause):
    with pytest.raises(Refusal) as refusal:
        describe_file("foes.csv", text.encode())
    assert cause in plain(str(refusal.value))


async def test_the_shipped_roster(game):
    await game.play(f"""
        host: /encounter start game:majesty
        host: /encounter import file:{ROOT}/data/foes.csv
    """)
    assert len((await game.state()).characters) == 8
    lurker = await game.character("Lurker")
    assert (lurker.at, lurker.hidden, lurker.speed) == ((0, -9, -3), True, 7)
    assert "Lurker" not in "".join(m.text for m in game.last.messages if not m.private)
    assert "8 characters" in describe_file("foes.csv", (ROOT / "data/foes.csv").read_bytes())


@pytest.mark.parametrize("last", ["Kandor,,", "Ogre,Nowhere,", "Ogre,,3"])
async def test_a_roster_is_all_or_nothing(duel, tmp_path, last):
    (tmp_path / "foes.csv").write_text(f"name,at,agility\nOrc,,\n{last}")
    assert "Line 3" in await duel.ask("host: /encounter import file:foes.csv")


async def test_every_faulty_row_is_listed_at_once_by_name(duel, tmp_path):
    names = [f"Ancient Dragon of the Western Waste {n}" for n in range(60)]
    for command in ("/encounter import", "/library import"):
        for count in (18, 60):
            rows = "".join(f"{name},1\n" for name in names[:count])
            (tmp_path / "foes.csv").write_text(f"name,tier\nImp,one\nOrc,1\nTitan,9\n{rows}")
            said = await duel.ask(f"host: {command} file:foes.csv")
            if count == 60:
                said = duel.last.reply.files[0].read_text("utf-8")
            assert all(f"“{name}”" in said for name in ("Imp", "Titan", *names[:count]))
            assert said.count("too long") == 1
            assert "Orc" not in said
    assert "is empty" in await duel.ask("host: /library list")


def workbook():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("xl/workbook.xml", "<workbook/>")
    return data.getvalue()


async def test_a_file_of_another_kind_is_told_what_to_do(duel, tmp_path):
    export = (await duel.run("host: /encounter export")).reply.files[0].read_bytes()
    await duel.run("channel other")
    await duel.play("host: /encounter start game:majesty")
    for name, data, advice in (
        ("fight.txt", export, ".json"),
        ("fight.txt", export.decode().encode("utf-16"), ".json"),
        ("fight.txt", export + b" " * 300_000, ".json"),
        ("fight", gzip.compress(export), ".json"),
        ("rules.txt", b'extends = "majesty"', ".toml"),
        ("foes.json", CLEAN.encode(), ".csv"),
        ("foes.xlsx", workbook() + bytes(300_000), "as CSV"),
        ("foes.csv", workbook(), "as CSV"),
        ("map.csv", b"\x89PNG\r\n\x1a\n\0\0", "isn't text"),
    ):
        (tmp_path / name).write_bytes(data)
        assert advice in await duel.ask(f"host: /encounter import file:{name}"), name
        with pytest.raises(Refusal, match=advice):
            describe_file(name, data)
    (tmp_path / "fight.json.txt").write_bytes(export)
    await duel.play("host: /encounter import file:fight.json.txt")
    assert await duel.up() == ["Kandor"]
