import pytest

from bot.local.table import open_table
from tests.local.toy import Toy


@pytest.fixture
def _quick_start():
    """Here nothing is skipped."""


@pytest.fixture
async def table(tmp_path):
    """The toy bot at a table. Files are relative to tmp_path."""
    async with open_table(out=tmp_path / "out", make_bot=Toy) as table:
        table.base = tmp_path
        yield table
