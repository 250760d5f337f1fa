import pytest

from bot.local.table import open_table
from tests import postgres
from tests.pictures.files import BLUE, MAGENTA, plain, quarters, saved


@pytest.fixture(scope="package")
def server():
    with postgres.PostgresServer() as running:
        yield running


@pytest.fixture(params=["sqlite", "postgres"] if postgres.ENABLED else ["sqlite"])
def url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/cubit.db"
    return request.getfixturevalue("server").new_database()


@pytest.fixture
async def table(url, tmp_path):
    """On each engine."""
    async with open_table(url, out=tmp_path / "out") as opened:
        opened.base = tmp_path
        yield opened


@pytest.fixture(autouse=True)
def _files(tmp_path):
    (tmp_path / "map.png").write_bytes(saved(quarters()))
    (tmp_path / "face.png").write_bytes(plain(MAGENTA))
    (tmp_path / "other.png").write_bytes(plain(BLUE))
