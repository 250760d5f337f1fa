"""The chat page's server, asked as the page's scripts ask it."""

import asyncio
import base64
from contextlib import asynccontextmanager

import aiohttp
import pytest
from yarl import URL

from bot.local.page import routes
from bot.local.page.server import open_page
from bot.local.sample_fights import SAMPLE_FIGHTS
from bot.local.table import open_table
from tests.playing import ROOT


class Page:
    def __init__(self, http, url):
        self.http, self.url = http, url

    async def post(self, path, **body):
        async with self.http.post(f"{self.url}api/{path}", json=body) as response:
            return await (response.json() if response.ok else response.text())

    async def get(self, path, **options):
        async with self.http.get(URL(self.url).join(URL(path)), **options) as response:
            return response.status, response.headers, await response.read()

    async def texts(self, **place):
        return [message["text"] for message in (await self.post("view", **place))["messages"]]


@asynccontextmanager
async def page_for(table):
    async with open_page(table) as url, aiohttp.ClientSession() as http:
        yield Page(http, url)


@pytest.fixture
async def page(table):
    async with page_for(table) as page:
        yield page


def upload(data):
    return {"name": "a file:b.txt", "data": base64.b64encode(data).decode()}


async def test_the_page_needs_its_secret_its_host_and_its_origin(page):
    for path in ("", "static/page.js", page.url.rstrip("/")):
        status, headers, _ = await page.get(path)
        assert status == 200
        assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert (await page.get("", headers={"Host": "localhost:8000"}))[0] == 200
    for path in ("/", "/wrong/", "/static/page.js", "/é/"):
        assert (await page.get(path))[0] == 403
    for headers in ({"Host": "other.test"}, {"Origin": "http://other.test"}, {"Origin": "null"}):
        assert (await page.get("", headers=headers))[0] == 403


async def test_lines_run_up_to_the_first_that_fails(page):
    text = "```text\n# hi\n`/echo to:a`\r\nthread duel\nben: /echo to:b\n/nope\n/echo to:c"
    result = await page.post("send", text=text)
    assert (result["person"], result["draft"]) == ("ben", "/nope\n/echo to:c")
    assert "no command /nope" in result["error"]
    assert await page.texts() == [["a"]]
    assert await page.texts(channel=result["channel"]) == [["b"]]


async def test_a_fault_of_the_bots_is_shown_and_logged(page, capsys):
    result = await page.post("send", text="/fail how:think\n/echo to:a")
    assert (result["error"], result["draft"]) == ("The bot did not answer.", "/echo to:a")
    assert "did not answer" in capsys.readouterr().err


async def test_a_pasted_type_line_is_left_in_the_box(page):
    result = await page.post("send", text="ben: type /echo to:Ech")
    assert (result["person"], result["draft"], result["error"]) == ("ben", "/echo to:Ech", "")


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("/ec", ["/echo to:"]),
        ("ana: /tu", ["ana: /turn end "]),
        ("/echo count:2 to:Ech", ["/echo count:2 to:Ech0 ", "/echo count:2 to:Ech1 "]),
        ("ana: type /echo to:", ["ana: type /echo to:0 "]),
        ("/echo to:a r", ["/echo to:a ready:", "/echo to:a r0 "]),
        ("/echo to:a ready:y", ["/echo to:a ready:yes "]),
        ("/echo oops to:", []),
        ("stranger: /echo to:a", []),
        ("hello", []),
    ],
)
async def test_suggestions_say_what_line_they_leave(page, table, text, lines):
    assert [row["line"] for row in (await page.post("suggest", text=text))["rows"]] == lines
    assert list(table.servers.names().values()) == ["ana"]


async def test_what_is_private_reaches_only_its_reader(page):
    await page.post(
        "send",
        text="/download text:secret private:yes\n/buttons labels:Mine private:yes\n"
        "/whisper member:host text:psst",
    )
    download, buttons, _ = (await page.post("view"))["messages"]
    assert await page.texts(person="ben") == [["Sent"]]
    assert "psst" in str(await page.texts(person="host"))
    assert "psst" not in str(await page.texts())

    path = f"file?message={download['id']}&file={download['files'][0]['id']}&person="
    status, headers, data = await page.get(path + "ana")
    assert (status, data) == (200, b"secret")
    assert headers["Content-Disposition"].startswith("attachment")
    assert (await page.get(path + "ben"))[0] == 400
    result = await page.post("use", person="ben", message=buttons["id"], control="press:Mine")
    assert "gone" in result["error"]
    assert (await page.post("suggest", person="ben", text="click M"))["rows"] == []


async def test_a_file_is_an_upload_and_never_a_path(page, tmp_path):
    (tmp_path / "mine.txt").write_text("on disk")
    for name in ("mine.txt", tmp_path / "mine.txt"):
        for text in (f"/upload file:{name}", f"/join\nclick Join\nfill Name:K Sheet:{name}"):
            assert (await page.post("send", text=text))["error"].startswith("Attach ")
    for text in ("/upload", "/upload file:mine.txt", "/echo to:a\n/upload file:x"):
        assert (await page.post("send", text=text, file=upload(b"sent")))["error"] == ""
        assert (await page.texts())[-1] == ["sent"]
    assert "takes no file" in (await page.post("send", text="/who", file=upload(b"")))["error"]


async def test_a_file_that_is_too_large_is_refused(table, monkeypatch):
    monkeypatch.setattr(routes, "_LARGEST_FILE_MIB", 1)
    async with page_for(table) as page:
        answer = await page.post("send", text="/upload", file=upload(bytes(1_100_000)))
    assert "at most 1 MiB" in answer


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("view", {"channel": "7"}, "no such channel"),
        ("view", {"person": ""}, "1 to 32 characters"),
        ("send", {}, "Cannot read the text"),
        ("sample", {"name": "chess"}, "majesty or reclaimers"),
        ("submit", {"form": "1"}, "out of date"),
    ],
)
async def test_a_bad_request_names_the_cause(page, path, body, cause):
    assert cause in await page.post(path, **body)


async def test_requests_at_once_each_keep_their_channel(page):
    channels = [(await page.post("send", text=f"channel c{n}"))["channel"] for n in range(4)]
    await asyncio.gather(*(page.post("send", channel=c, text=f"/echo to:{c}") for c in channels))
    for channel in channels:
        assert await page.texts(channel=channel) == [[channel]]


async def test_each_sample_is_played_once_and_its_hint_works(tmp_path):
    assert set(SAMPLE_FIGHTS) == {path.stem for path in (ROOT / "bot/local/samples").glob("*.txt")}
    async with open_table(out=tmp_path) as table, page_for(table) as page:
        for name, sample in SAMPLE_FIGHTS.items():
            result = await page.post("sample", name=name)
            assert result["error"] == ""
            place = {"channel": result["channel"]}
            view = await page.post("view", **place)
            assert sample.first_move in str(view["hint"])
            assert await page.post("sample", name=name) == result
            assert (await page.post("view", **place))["messages"] == view["messages"]
            await page.post("send", text=sample.first_move, **place)
            assert " moves " in str((await page.texts(**place))[-1])


async def test_a_saved_fight_is_shown_once_to_each_person_who_opens_it(tmp_path):
    url = f"sqlite:///{tmp_path / 'saved.db'}"
    async with open_table(url, tmp_path) as table:
        for line in (ROOT / "bot/local/samples/majesty.txt").read_text("utf-8").splitlines():
            await table.run(line)
        await table.run("channel over")
        await table.run("host: /encounter start game:majesty")
        await table.run("host: /encounter end")
        over = table.channel.id
    async with open_table(url, tmp_path) as table, page_for(table) as page:
        for person in ("ana", "host", "ana"):
            [board] = (await page.post("view", person=person))["messages"]
            assert board["cause"] == f"{person} used /board"
            assert "Kandor" in str(board)
            assert "map.png" in str(board)
        assert await page.texts(channel=over) == []
