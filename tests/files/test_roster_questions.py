"""What a roster or a bestiary leaves in doubt is asked before anybody is placed or kept."""

import pytest

from bot.formats.files import describe_file
from bot.formats.rosters import spreadsheet
from bot.local.sources import open_source

IMPORT = "host: /encounter import file:foes.csv"
UNTIDY = "name,#,side,Ambush\nWave 1,,,\nJosé,2,foes,no\nLurker,2,foes,yes\n".encode("cp1252")


def hidden(text, *answers):
    roster = spreadsheet.read(text.encode(), answers=answers)
    assert not roster.questions
    assert not roster.faults
    return [row.name for _, row in roster.rows if row.hidden]


@pytest.mark.parametrize("title", ["Ambush", "Unseen", "Revealed", "GM only", "visible", ""])
@pytest.mark.parametrize(
    ("yes", "no"),
    [("yes", "no"), ("x", ""), ("TRUE", "FALSE"), ("1", "0"), ("✓", "–"), ("ja", "nein")],
)
def test_an_unknown_column_of_yes_and_no_hides_whom_the_host_says(title, yes, no):
    text = f"name,{title}\nLurker,{yes}\nImp,{no}\n"
    (question,) = spreadsheet.read(text.encode()).questions
    assert question.labels == ("Hide Lurker", "Hide Imp", "Pass it over")
    assert [hidden(text, answer) for answer in range(3)] == [["Lurker"], ["Imp"], []]


def test_a_column_that_is_all_no_can_hide_everybody():
    assert hidden("name,Revealed\nLurker,no\nImp,no\n", 0) == ["Lurker", "Imp"]


def test_an_answer_never_shows_whom_the_hidden_column_hides():
    assert hidden("name,hidden,Ambush\nSpy,yes,no\nLurker,no,yes\n", 0) == ["Spy", "Lurker"]


def test_one_odd_cell_neither_stops_the_question_nor_is_guessed_at():
    data = b"name,Ambush\nLurker,yes\nImp,no\nSpy,after dark\n"
    assert spreadsheet.read(data).questions
    assert [fault.name for fault in spreadsheet.read(data, answers=[0]).faults] == ["Spy"]


def test_many_columns_can_be_passed_over_at_once():
    text = "name,Ambush,Flies,Undead,Boss\nLurker,x,,x,\nImp,,x,,x\n"
    assert spreadsheet.read(text.encode(), answers=[0]).questions[0].labels[-1] == "Pass over all 3"
    assert hidden(text, 0, 3) == ["Lurker"]


@pytest.mark.parametrize(
    "text",
    [
        "name,count\nOgre,\nImp,6\n",
        "name,side,at\nOgre,,\nImp,,\n",
        "name,hp,qty,notes,empty\nOgre,12,1,big,\nImp,1,1,-,\n",
        "name,notes\nOgre,à la carte\n",
    ],
)
def test_a_plain_roster_has_no_question(text):
    assert spreadsheet.read(text.encode("cp1252")).questions == ()


@pytest.mark.parametrize(
    ("encoding", "names"),
    [("cp1252", ["José", "Café"]), ("cp1251", ["Орк", "Маг"]), ("cp932", ["天狗", "ゴブリン"])],
)
def test_guessed_names_are_shown_as_they_would_be_imported(encoding, names):
    data = "\n".join(["name", *names]).encode(encoding)
    roster = spreadsheet.read(data)
    (question,) = roster.questions
    assert question.labels == ("Import",)
    assert all(row.name in question.text for _, row in roster.rows)
    assert question.text in describe_file("foes.csv", data)


@pytest.mark.parametrize("kind", ["majesty", "reclaimers"])
async def test_nobody_is_placed_until_every_question_is_answered(game, tmp_path, kind):
    (tmp_path / "foes.csv").write_bytes(UNTIDY)
    await game.play(f"host: /encounter start game:{kind}")
    assert "“José”" in await game.ask(IMPORT)
    assert "“Wave 1” (line 2)" in await game.ask("host: click Import")
    assert "“#”" in await game.ask("host: click Drop the doubtful row")
    assert "yes for Lurker; no for José" in await game.ask("host: click Read # as the count")
    await game.play("host: click Hide Lurker")
    cast = {c.name: c.hidden for c in (await game.state()).characters.values()}
    assert cast == {"José 1": False, "José 2": False, "Lurker 1": True, "Lurker 2": True}
    public = "".join(m.text for m in game.last.messages if not m.private)
    assert "José" in public
    assert "Lurker" not in public
    assert "stale" in await game.ask("host: click Hide José")


async def test_a_bestiary_is_asked_about_with_no_encounter(game, tmp_path):
    (tmp_path / "foes.csv").write_bytes(UNTIDY)
    await game.run("host: /library import file:foes.csv")
    for label in ("Import", "Import it too", "One of each"):
        assert "is empty" in (await game.run("host: /library list")).reply.text
        await game.run(f"host: click {label}")
    assert "gains 3 foes" in await game.ask("host: click Hide Lurker")
    assert "Lurker · hidden" in await game.ask("host: /library list")


async def test_an_answer_is_only_for_the_file_and_the_encounter_that_were_asked_about(
    duel, tmp_path
):
    (tmp_path / "foes.csv").write_text("name,Ambush\nSpy,yes\n")
    await duel.ask(IMPORT)
    (tmp_path / "foes.csv").write_text("name,Ambush\nLurker,yes\n")
    await duel.ask(IMPORT)
    assert "stale" in await duel.ask("host: click Hide Spy")
    await duel.run("host: /encounter end")
    await duel.play("host: /encounter start game:majesty")
    await duel.ask("host: click Hide Lurker")
    await duel.ask(IMPORT)
    await duel.run("restart")
    assert "attach it again" in await duel.ask("host: click Hide Lurker")


def test_a_script_that_is_not_unicode_shows_its_guessed_words_first(tmp_path, capsys):
    for encoding in ("utf-8", "cp1252"):
        (tmp_path / "fight.txt").write_text("ana: /join name:Zoë\n", encoding)
        open_source(str(tmp_path / "fight.txt"))
        assert ("name:Zoë" in capsys.readouterr().err) == (encoding == "cp1252")


async def test_a_yes_with_a_note_is_asked_about_too(game, tmp_path):
    (tmp_path / "noted.csv").write_text("name,speed,Ambush\nSpy,7,yes (round 2)\nImp,7,\n")
    await game.play("host: /encounter start game:majesty")
    await game.ask("host: /encounter import file:noted.csv")
    await game.play("host: click Hide Spy")
    assert [c.hidden for c in (await game.state()).characters.values()] == [True, False]
