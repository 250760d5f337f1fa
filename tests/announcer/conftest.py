from functools import cache

import pytest


@cache  # these tests draw the same few maps hundreds of times
def _draw_once(sketch, images):
    return sketch.draw(dict(images))


@pytest.fixture(autouse=True)
def _quick_table(monkeypatch):
    """The local table would sit through the first retries; here only `wait` brings them."""
    monkeypatch.setattr("bot.local.simulator._LONGEST_REAL_TIMER", 0.5)
    monkeypatch.setattr("bot.announcer.messages._draw", _draw_once)
