import io
import json
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

from bot.local import main, sources
from tests.local.toy import Toy

ROOT = Path(__file__).parents[2]
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


def play(script, **options):
    defaults = {"as_json": True, "web": False, "out": None, "database": None}
    return main.play(script, make_bot=Toy, **defaults | options)


def texts(output):
    return [[m["text"] for m in json.loads(line)["messages"]] for line in output.splitlines()]


@pytest.fixture
def script(tmp_path):
    def write(text, encoding="utf-8"):
        path = tmp_path / "script.txt"
        path.write_bytes(text.encode(encoding))
        return str(path)

    return write


@pytest.fixture
def stdin(monkeypatch):
    return lambda data: monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))


@contextmanager
def process(script, **options):
    code = (
        f"from tests.local.test_play import play; raise SystemExit(play({script!r}, **{options}))"
    )
    code = f"import webbrowser; webbrowser.open = lambda url: None; {code}"
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", code], cwd=ROOT, text=True, **pipes) as child:
        try:
            yield child
        finally:
            child.kill()


def ask(child, line):
    child.stdin.write(f"{line}\n")
    child.stdin.flush()
    return texts(child.stdout.readline())[0]


def test_each_line_but_comments_and_blanks_prints_one_json_line(script, capsys):
    path = script("# hi\n\nana: /echo to:a\nchannel side\nthread duel\nwait 1h\nrestart\n")
    assert play(path) == 0
    assert texts(capsys.readouterr().out) == [["a"], [], [], [], []]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("piped", [False, True])
def test_scripts_may_come_from_any_editor(script, stdin, capsys, encoding, piped):
    text = "ana: /echo to:Zoë\r\n\r\nana: /echo to:1½\r\nnonsense"
    stdin(text.encode(encoding))
    assert play("-" if piped else script(text, encoding)) == 1
    out, err = capsys.readouterr()
    assert texts(out) == [["Zoë"], ["1½"]]
    assert "Line 4: " in err


def test_a_line_that_cannot_be_run_ends_a_script_but_not_the_prompt(stdin, capsys):
    for name, replies in (("-", []), (None, [["a"]])):
        stdin(b"ana: /nope\nana: /echo to:a\n")
        assert play(name) == 1
        out, err = capsys.readouterr()
        assert texts(out) == replies
        assert "Line 1: There is no command /nope." in err


def test_a_logged_error_fails_the_run_after_showing_every_reply(script, capsys):
    assert play(script("ana: /fail how:log\nana: /echo to:a")) == 1
    out, err = capsys.readouterr()
    assert texts(out) == [["Sorry"], ["a"]]
    assert "Line 1: The bot logged an error: something broke" in err


def test_files_are_found_beside_the_script(script, tmp_path, capsys):
    (tmp_path / "foes.csv").write_text("Imp")
    assert play(script("ana: /upload file:foes.csv")) == 0
    assert texts(capsys.readouterr().out) == [["Imp"]]


def test_a_sample_is_played_by_name(script, tmp_path, monkeypatch, capsys):
    script("ana: /echo to:a")
    monkeypatch.setattr(sources, "_SAMPLES", tmp_path)
    assert play("sample:script") == 0
    assert play("sample:chess") == 1
    assert capsys.readouterr().err == "There is no sample:chess. Try sample:script.\n"


def test_a_missing_script_or_a_bad_database_gets_one_sentence(script, tmp_path, capsys):
    assert play(str(tmp_path / "none.txt")) == 1
    assert play(script(""), database="mysql://x") == 1
    out, err = capsys.readouterr()
    assert (out, len(err.splitlines())) == ("", 2)


def test_readable_output_marks_what_json_would(script, tmp_path, capsys):
    lines = (
        "ana: /buttons labels:Undo,[b] private:yes\nana: /ping member:ben\nana: /download text:x"
    )
    assert play(script(lines), as_json=False, out=tmp_path) == 0
    out = capsys.readouterr().out
    for part in ("(private)", "[Undo] [[b]]", "(pings ben)", "@ben after @ana", "(edit)"):
        assert part in out
    assert str(tmp_path / "note.txt") in out


def test_readable_output_shows_menus_forms_and_direct_messages(script, capsys):
    lines = "ana: /menu labels:Altar,Door\nana: /survey\nana: /whisper member:ben text:psst"
    assert play(script(lines), as_json=False) == 0
    out = capsys.readouterr().out
    for part in ("▾ Altar\n", "▾ Door\n", "form: Hidden: Tier: Songs:", "(private, to ben)"):
        assert part in out


def test_a_taken_port_gets_one_sentence(script, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert play(script(""), web=True, port=taken.getsockname()[1]) == 1
    assert capsys.readouterr().err.startswith("Cannot serve the chat page")


@pytest.fixture
def visit(tmp_path, monkeypatch, capsys):
    """Runs on one database. Returns the samples that were played, and the page's channel."""
    opened = []

    async def serve(table, port, announce):
        opened.append(table.channel.name)

    def run(script, web=True):
        opened.clear()
        assert play(script, web=web, database=f"sqlite:///{tmp_path}/t.db") == 0
        return [text for line in texts(capsys.readouterr().out) for text in line], *opened

    for name in ("majesty", "reclaimers"):
        (tmp_path / f"{name}.txt").write_text(f"ana: /echo to:{name}")
    monkeypatch.setattr(sources, "_SAMPLES", tmp_path)
    monkeypatch.setattr(main, "serve", serve)
    return run


@pytest.mark.parametrize(
    ("first", "second", "name"),
    [
        (None, None, "majesty"),
        (None, "sample:majesty", "majesty"),
        ("sample:majesty", "sample:majesty", "majesty"),
        ("sample:reclaimers", "sample:reclaimers", "reclaimers"),
        ("sample:reclaimers", None, "reclaimers"),
    ],
)
def test_the_page_plays_a_sample_once_for_each_database(visit, first, second, name):
    assert visit(first) == ([name], "general")
    assert visit(second) == ([], "general")


def test_a_sample_played_without_the_page_is_not_played_again(visit):
    assert visit("sample:reclaimers", web=False) == (["reclaimers"],)
    assert visit("sample:reclaimers") == ([], "general")


def test_a_sample_keeps_out_of_the_channels_of_earlier_runs(visit, script):
    visit(script("ana: /echo to:mine\nchannel Reclaimers"), web=False)
    assert visit(None) == (["majesty"], "majesty")
    assert visit("sample:reclaimers") == (["reclaimers"], "reclaimers-2")
    assert visit("sample:reclaimers") == ([], "reclaimers-2")
    assert visit(None) == ([], "majesty")


def test_the_page_opens_on_the_fight_that_was_played_last(script, tmp_path, monkeypatch):
    opened = []

    async def serve(table, port, announce):
        opened.append((table.channel.name, len(table.servers.channels())))

    monkeypatch.setattr(main, "serve", serve)
    start = "host: /encounter start game:majesty"
    lines = [start, "channel mine", start, "channel over", start, "host: /encounter end"]
    for source in (script("\n".join(lines)), None):
        url = f"sqlite:///{tmp_path}/t.db"
        assert main.play(source, as_json=False, web=True, out=tmp_path, database=url) == 0
    assert opened == [("over", 3), ("mine", 3)]


def test_a_record_that_names_no_sample_means_majesty(visit, script, tmp_path):
    visit(script(""), web=False)
    old = '{"clock":0.0,"people":{},"servers":{},"rooms":[],"sample_played":true}'
    with closing(sqlite3.connect(tmp_path / "t.db")) as database, database:
        database.execute("UPDATE marks SET value = ? WHERE name = 'local table'", [old])
    assert visit("sample:reclaimers") == (["reclaimers"], "reclaimers")
    assert visit("sample:majesty") == ([], "general")


@posix
def test_a_driver_converses_and_a_killed_run_repeats_no_id(tmp_path):
    runs = []
    for stop, status in ((signal.SIGKILL, -signal.SIGKILL), (signal.SIGINT, 130)):
        with process("-", database=f"sqlite:///{tmp_path}/t.db") as child:
            runs.append(ask(child, "ana: /who")[0].split("\n"))
            child.send_signal(stop)
            assert child.wait() == status
            assert child.stderr.read() == ""
    assert runs[0][:4] == runs[1][:4]
    assert int(runs[0][4]) < int(runs[1][4])


@posix
def test_the_page_is_served_until_sigterm(script):
    with process(script("cy: /buttons labels:Undo"), web=True, as_json=False) as child:
        url = child.stdout.readline().split()[-1]
        assert url.startswith("http://127.0.0.1:")
        with build_opener(ProxyHandler({})).open(url) as page:
            assert b"<html" in page.read()
        child.terminate()
        assert child.wait() == 0
        assert child.stderr.read() == ""
