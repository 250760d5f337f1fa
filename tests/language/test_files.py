"""Bytes into text."""

import subprocess
import sys

import pytest

from bot.language.files import WESTERN_ENCODINGS, decode
from bot.language.refusal import Refusal

WESTERN = ["Zoë", "Bjørn", "François", "Señor Müller"]
RUSSIAN = ["Гоблин", "Кощей Бессмертный", "Баба Яга", "Леший"]
JAPANESE = ["ゴブリン", "天狗", "山田太郎", "スライム①"]


def roster(names):
    return "name,count,side,speed\n" + "".join(f"{name},1,foes,9\n" for name in names)


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", WESTERN),
        *(("cp1252", [name]) for name in WESTERN),
        ("cp1251", RUSSIAN),
        ("cp932", JAPANESE),
        *((each, WESTERN + RUSSIAN + JAPANESE) for each in ("utf-8", "utf-8-sig", "utf-16")),
    ],
)
def test_a_roster_keeps_its_names(encoding, names):
    assert decode(roster(names).replace("\n", "\r\n").encode(encoding)) == (
        roster(names),
        encoding.startswith("cp"),
    )


def test_big_endian_utf_16():
    assert decode(f"\ufeff{roster(RUSSIAN)}".encode("utf-16-be"))[0] == roster(RUSSIAN)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("size", [300_000, 2**21])
def test_a_large_file_whose_only_accent_comes_last(encoding, size):
    text, _ = decode(b"Imp,1,9\n" * (size // 8) + "Zoë".encode(encoding))
    assert (len(text), text[-3:]) == (size + 3, "Zoë")


@pytest.mark.parametrize("encoding", WESTERN_ENCODINGS)
@pytest.mark.parametrize("text", ["", "\n", " "])
def test_a_blank_file(encoding, text):
    assert decode(text.encode(encoding))[0] == text


@pytest.mark.parametrize("text", ["BM: /join name:Zoë", "MZ's foes", "a +AGE- b ~{ab~}"])
def test_text_that_looks_like_another_format(text):
    assert decode(text.encode())[0] == text


def test_a_line_that_could_be_cyrillic_is_western_when_only_that_is_allowed():
    line = "ana: /echo to:René Niño"
    assert decode(line.encode("cp1252"), WESTERN_ENCODINGS)[0] == line


@pytest.mark.parametrize(
    "data",
    [
        b"\xff\xd8\xff\xe0\0\x10JFIF\0",
        roster(["Imp"]).encode("utf-16-le"),
        roster(["Imp"]).encode("utf-32"),
        roster(["Imp"]).encode("utf-16")[:-1],
    ],
)
def test_what_is_not_text_is_refused(data):
    with pytest.raises(Refusal, match="Save it as UTF-8"):
        decode(data)


def test_the_detector_is_not_loaded_until_a_file_comes(tmp_path):
    (tmp_path / ".env").write_text("DISCORD_TOKEN=a.b")
    script = "import sys, bot.app, bot.settings as s; s.load_settings(); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert b"bot.language.files" in done.stdout
    assert b"chardet" not in done.stdout
