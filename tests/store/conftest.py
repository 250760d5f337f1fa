import pytest

from bot.store.engines.opening import open_database
from tests import postgres


@pytest.fixture
def _quick_start():
    """Here nothing is skipped."""


@pytest.fixture(scope="session")
def postgres_server():
    if not postgres.ENABLED:
        pytest.skip(postgres.SKIP_REASON)
    with postgres.PostgresServer() as server:
        yield server


@pytest.fixture
def postgres_url(postgres_server):
    return postgres_server.new_database()


@pytest.fixture
def sqlite_path(tmp_path):
    return tmp_path / "data" / "cubit.db"


@pytest.fixture
def sqlite_url(sqlite_path):
    return f"sqlite:///{sqlite_path}"


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
async def database(database_url):
    opened = await open_database(database_url)
    yield opened
    await opened.close()
