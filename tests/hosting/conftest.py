import os

import pytest

from tests.standin import StandIn


@pytest.fixture
async def discord():
    # The deadline is generous because these tests say nothing about speed.
    async with StandIn(deadline=30) as standin:
        yield standin
    assert not standin.violations


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working directory, and no settings in the environment."""
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.startswith(("CUBIT_", "DISCORD_")):
            monkeypatch.delenv(name)
    return tmp_path
