"""What a phone of 390 × 720 shows without scrolling."""

import pytest

from tests.playing import ROOT

pytestmark = pytest.mark.browser

WIDTH, HEIGHT = 390, 720
FULL_WIDTH = 370  # all but the margins


@pytest.fixture(scope="module")
def url():
    from tests.browser.chat import serve

    with serve() as url:
        yield url


@pytest.fixture
def width():
    return WIDTH


def play_sample(chat, game):
    chat.send((ROOT / f"bot/local/samples/{game}.txt").read_text("utf-8"))
    chat.view_as("ana")


def assert_whole(chat):
    """The newest message is all in view, with controls and with its map at full width."""
    card = chat.messages.last
    window, box = chat.page.get_by_role("main").bounding_box(), card.bounding_box()
    # Edges may fall between pixels.
    assert box["y"] > window["y"] - 1, card.inner_text()
    assert box["y"] + box["height"] < window["y"] + window["height"] + 1, card.inner_text()
    assert card.get_by_role("img").bounding_box()["width"] >= FULL_WIDTH
    assert card.get_by_role("button").count() > 0


def centre(chat, label):
    box = chat.messages.last.get_by_role("button", name=label, exact=True).bounding_box()
    return round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)


def test_the_bars_leave_the_window_to_the_messages(front):
    front.view_as("host")  # which adds Play ana to the header
    assert front.page.viewport_size == {"width": WIDTH, "height": HEIGHT}
    assert front.page.get_by_role("banner").bounding_box()["height"] <= 40
    assert front.page.get_by_role("main").bounding_box()["height"] >= 630


@pytest.mark.parametrize("game", ["majesty", "reclaimers"])
def test_each_card_of_a_fight_by_taps_is_whole(chat, game):
    play_sample(chat, game)
    for _ in range(8):
        assert_whole(chat)
        if (call := chat.page.get_by_role("button", name="Play ")).is_visible():
            call.click()
            chat.settle()
        before = chat.messages.last.inner_text()
        labels = chat.messages.last.get_by_role("button").all_inner_texts()
        chat.tap(next(label for label in labels if label != "Undo"))
        assert chat.messages.last.inner_text() != before
    assert_whole(chat)


def test_the_pad_is_a_compass_with_confirm_in_view(chat, expect):
    play_sample(chat, "majesty")
    chat.tap("Move…")
    chat.tap("North")
    assert_whole(chat)
    expect(chat.button("Confirm")).to_be_in_viewport(ratio=1)
    compass = [("NW", "North", "NE"), ("West", "Back", "East"), ("SW", "South", "SE")]
    spots = [[centre(chat, label) for label in row] for row in compass]
    columns, rows = [x for x, _ in spots[0]], [row[0][1] for row in spots]
    assert spots == [[(x, y) for x in columns] for y in rows]
    assert (columns, rows) == (sorted(set(columns)), sorted(set(rows)))


def test_a_card_too_tall_for_the_window_keeps_its_map_and_controls(front, expect):
    front.page.set_viewport_size({"width": WIDTH, "height": 520})
    card = front.messages.last
    expect(card.get_by_role("button").last).to_be_in_viewport(ratio=1)
    expect(card.get_by_role("img")).to_be_in_viewport(ratio=1)
    assert card.get_by_role("img").bounding_box()["width"] >= FULL_WIDTH


def test_a_saved_fight_opens_ready_to_play(browser, tmp_path, expect):
    from tests.browser.chat import open_tab, serve

    with serve(database=tmp_path / "saved.db"):
        pass  # the first run plays the sample
    with serve(database=tmp_path / "saved.db") as url, open_tab(browser, url, WIDTH) as chat:
        expect(chat.messages).to_contain_text(["Kandor is up"])
        expect(chat.button("Strike Echthra")).to_be_in_viewport(ratio=1)
        expect(chat.messages.locator("img")).to_be_visible()
        chat.tap("Strike Echthra")
        expect(chat.page.get_by_role("main")).to_contain_text("2 AP left")
