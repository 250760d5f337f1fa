"""What import-linter can't see: a game named in a string, a comment or a docstring."""

import pytest

from bot.games import GAMES
from tests.playing import ROOT

SHARED = ("encounter", "present", "language", "referee", "store", "announcer", "formats")


@pytest.mark.parametrize("package", SHARED)
def test_shared_code_names_no_game(package):
    files = [file for file in (ROOT / "bot" / package).rglob("*.py") if file.name != "format1.py"]
    assert files
    named = [f.name for f in files for key in GAMES if key in f.read_text("utf-8").casefold()]
    assert named == []
