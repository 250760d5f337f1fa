import pytest


@pytest.fixture(autouse=True)
def _quick_table(monkeypatch):
    """The local table would sit through the first retries; here only `wait` brings them."""
    monkeypatch.setattr("bot.local.simulation.simulator._LONGEST_REAL_TIMER", 0.5)
