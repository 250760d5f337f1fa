"""A file is read whole, or refused, and the Host hears of whatever was guessed or left out."""

import re

import pytest

from bot.formats import house_rules, rosters
from bot.formats.files import describe_file
from bot.language.files import decode
from bot.language.refusal import Refusal

IMPORT = "host: /encounter import file:foes.csv"
WAVES = "name,#,side,hidden\nWave 1,,,\nImp,6,foes,\nLurker,2,foes,yes\nSource: the book,,,\n"


def names_in(text):
    return [row.name for _, row in rosters.read(text.encode()).rows]


async def cast(game):
    return [c.name for c in (await game.state()).characters.values()]


def public(game):
    return "".join(m.text for m in game.last.messages if not m.private)


@pytest.fixture(params=["majesty", "reclaimers"])
async def scene(game, request):
    await game.play(f"host: /encounter start game:{request.param}\nana: /join name:Vex")
    return game


@pytest.mark.parametrize("note", ["# of imps may vary", "---"])
def test_a_note_that_looks_like_a_comment(note):
    assert names_in(f"notes,name,count\n{note},Imp,6\n# old\n---,---,---\n") == ["Imp"]


def test_a_note_with_an_open_bracket_keeps_to_its_cell():
    ((_, row),) = rosters.read(b"name,notes,hidden\nImp,(see page 4,yes\n").rows
    assert row.hidden


def test_a_comment_is_reported():
    assert "line 2 for a comment" in describe_file("a.csv", b"name,count\n# Orc,3\nImp,2\n")


@pytest.mark.parametrize("title", ["monster", "Creature", "character", "players", "NPC name"])
def test_other_titles_for_the_name(title):
    assert names_in(f"Monsters,\n{title},hp\nImp,3\n") == ["Imp"]


def test_a_character_column_wins_over_its_player():
    assert names_in("player,character\nana,Vex\n") == ["Vex"]


def test_every_unused_column_is_listed():
    titles = ["hit dice", "hp", *(f"skill {n}" for n in range(17))]
    said = describe_file("a.csv", f"name,{','.join(titles)}\nImp{',1' * 19}\n".encode())
    assert all(f"“{title}”" in said for title in titles)


@pytest.mark.parametrize("title", ["hiden", "Hidden?", "is hidden", "hide", "hdiden", "secret"])
def test_a_near_miss_of_hidden_is_refused(title):
    with pytest.raises(Refusal, match="ambush"):
        names_in(f"name,{title}\nImp,yes\n")
    assert names_in(f"name,#{title}\nImp,yes\n") == ["Imp"]


def test_a_point_without_quotes_keeps_its_decimal_comma():
    assert rosters.read(b"name;at\nImp;(7,5; 2)\n").rows[0][1].at == "(7,5; 2)"


@pytest.mark.parametrize("rows", ["Imp,1\n" * 300, "Imp,50\n" * 6])
def test_too_many_is_no_lines_length(rows):
    with pytest.raises(Refusal, match=r"^That roster .* a scene has room for 200 characters"):
        describe_file("a.csv", f"name,count\n{rows}".encode())


async def test_repeats_make_a_pack_that_betrays_no_hidden_namesake(scene, tmp_path):
    (tmp_path / "foes.csv").write_text("name,hidden\nOrc,x\nGoblin,\nOrc,\ngoblin,\nGoblin,\n")
    await scene.play(IMPORT)
    shown = (await scene.state()).public().characters.values()
    assert [(c.name, c.pack) for c in shown][1:] == [
        ("Goblin 1", "Goblin"),
        ("Orc", None),
        ("Goblin 2", "Goblin"),
        ("Goblin 3", "Goblin"),
    ]


async def test_a_hidden_repeat_of_a_lone_character(scene, tmp_path):
    (tmp_path / "foes.csv").write_text("name,hidden\nOrc,\nOrc,x\nOrc,x\n")
    await scene.play(IMPORT)
    assert await cast(scene) == ["Vex", "Orc", "Orc 2", "Orc 3"]
    assert "Orc 2" not in public(scene)


@pytest.mark.parametrize("pressed", [("Drop", "Read #"), ("Read #", "Drop")])
@pytest.mark.parametrize("begun", [False, True])
async def test_the_buttons_under_an_import(scene, tmp_path, pressed, begun):
    (tmp_path / "foes.csv").write_text(WAVES)
    if begun:
        await scene.play("host: /turn begin")
    said = await scene.play(IMPORT)
    assert "“Wave 1” (line 2) and “Source: the book” (line 5)" in said
    assert "“#” may be the count" in said
    assert await cast(scene) == ["Vex", "Wave 1", "Imp", "Lurker", "Source: the book"]
    for label in pressed:
        assert "Lurker" not in public(scene)
        assert "Doubtful" not in public(scene)
        await scene.play(f"host: click {label}")
    assert await cast(scene) == ["Vex", *(f"Imp {n}" for n in range(1, 7)), "Lurker 1", "Lurker 2"]
    assert (await scene.character("Lurker 2")).hidden


@pytest.mark.parametrize("label", ["Drop", "Read #"])
@pytest.mark.parametrize(
    "since",
    [
        "host: /host edit character:Wave 1 name:Ogre",
        "host: /effect add name:Wet character:Wave 1",
        "host: /undo\nhost: /host add name:Ogre count:5",
    ],
)
async def test_a_button_does_no_harm_once_play_has_gone_on(scene, tmp_path, since, label):
    (tmp_path / "foes.csv").write_text(WAVES)
    await scene.play(f"{IMPORT}\n{since}")
    assert re.search("Play has gone on|is stale", await scene.ask(f"host: click {label}"))


@pytest.mark.parametrize("text", ["name,count\nOgre,\nImp,6\n", "name,side,at\nOgre,,\nImp,,\n"])
def test_a_plain_row_is_not_doubtful(text):
    assert rosters.read(text.encode()).doubtful == ()


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", ["Góin", "Loïc"]),
        ("cp1252", ["Ödön", "Góin"]),
        ("cp1251", ["Орк", "Маг"]),
        ("cp1251", ["Бес", "Упырь"]),
    ],
)
def test_a_short_roster_keeps_its_names(encoding, names):
    text = "name,count\n" + "".join(f"{name},2\n" for name in names)
    assert decode(text.replace("\n", "\r\n").encode(encoding)) == text


async def test_a_guessed_encoding_is_named(game, tmp_path):
    (tmp_path / "rules.toml").write_bytes('title = "Château"\nextends = "majesty"'.encode("cp1252"))
    (tmp_path / "foes.csv").write_bytes("name\nГоблин\nЛеший\n".encode("cp1251"))
    assert "Windows-1252" in await game.play("host: /encounter start game:majesty rules:rules.toml")
    export = (await game.run("host: /encounter export")).reply.files[0].read_bytes()
    (tmp_path / "fight.json").write_bytes(export.decode().encode("cp1252"))
    said = await game.play(IMPORT)
    assert "Windows-1251" in said
    assert "save the file as UTF-8" in said
    await game.run("channel other")
    assert "Windows-1252" in await game.play("host: /encounter import file:fight.json")
    for name in ("rules.toml", "foes.csv", "fight.json"):
        assert "isn't Unicode" in describe_file(name, (tmp_path / name).read_bytes())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["Imp", "Zoë", "天狗", "竜"])
def test_unicode_needs_no_remark(encoding, name):
    said = describe_file("a.csv", f"name\n{name}\n".encode(encoding))
    assert name in said
    assert "Unicode" not in said


@pytest.mark.parametrize(
    ("text", "both"),
    [
        ("[turn]\nmax_ap = 9\n[Turn]\nflat_ap = 4", "“turn” and “Turn”"),
        ("[turn]\nmax_ap = 9\nMAX_AP = 8", "“turn.max_ap” and “turn.MAX_AP”"),
        ("[actions]\nHop = {ap = 1}\nhop = {ap = 2}", "“actions.Hop” and “actions.hop”"),
        ("[actions]\nHop = {ap = 1, AP = 2}", "“actions.Hop.ap” and “actions.Hop.AP”"),
        ("[bases]\n5 = 4.0\n05 = 6.0", "“bases.5” and “bases.05”"),
        ('Extends = "reclaimers"', "“extends” and “Extends”"),
    ],
)
def test_two_spellings_of_a_key_are_refused(text, both):
    with pytest.raises(Refusal, match=both):
        house_rules.read(f'extends = "majesty"\n{text}'.encode())


def test_an_unknown_game_is_quoted():
    with pytest.raises(Refusal, match="not “chess”"):
        house_rules.read(b'extends = "chess"')
