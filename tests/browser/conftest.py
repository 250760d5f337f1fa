"""One browser and one table for each bot. Each test plays in a channel of its own.

The imports wait until they are needed, because `make test` loads this file and has no playwright.
"""

from itertools import count

import pytest

_numbers = count(1)


@pytest.fixture(scope="module")
def browser():
    from tests.browser.chat import open_browser

    with open_browser() as browser:
        yield browser


@pytest.fixture
def expect():
    from playwright.sync_api import expect

    expect.set_options(timeout=30_000)
    return expect


@pytest.fixture(params=[1280, 390], ids=["desktop", "phone"])
def width(request):
    return request.param


@pytest.fixture
def front(browser, url, width):
    """The page as it opens."""
    from tests.browser.chat import open_tab

    with open_tab(browser, url, width) as chat:
        yield chat


@pytest.fixture
def chat(front):
    """The page in an empty channel."""
    front.send(f"channel test-{next(_numbers)}")
    return front
