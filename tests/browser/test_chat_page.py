"""Cubit itself, played on the page."""

import json
from pathlib import Path

import pytest

pytestmark = pytest.mark.browser

DUEL = """
host: /encounter start game:majesty
ana: /join name:Kandor speed:11 swiftness:4 at:(0, 0)
host: /host add name:Echthra speed:17 at:(7, 0)
host: /turn begin
"""
# A message's edges may fall between pixels.
WHOLE = 0.98


@pytest.fixture(scope="module")
def url():
    from tests.browser.chat import serve

    with serve() as url:
        yield url


@pytest.fixture
def duel(chat):
    chat.send(DUEL)
    chat.view_as("ana")
    return chat


def test_the_page_opens_on_the_newest_message_and_its_map(front, expect):
    newest = front.messages.last
    expect(newest).to_contain_text("Kandor is up")
    expect(newest).to_be_in_viewport(ratio=WHOLE)
    assert newest.get_by_role("img").evaluate("image => image.naturalWidth") > 0
    expect(front.box).to_have_attribute("placeholder", "Try /move to:Echthra")


def test_an_empty_channel_offers_the_first_command(chat, expect):
    start = chat.page.get_by_role("button", name="/encounter start")
    start.click()
    expect(chat.box).to_have_value("/encounter start game:majesty")
    chat.send()
    expect(start).to_be_hidden()


def test_a_command_runs_as_the_manual_prints_it_and_is_never_chat(duel, expect):
    newest = duel.messages.last
    duel.type("/move to:Echthra")
    duel.send()
    expect(newest).to_contain_text('Kandor moves 4" to Echthra for 4 AP')
    expect(newest.locator("strong").first).to_have_text("Kandor")

    duel.send("host: /host add name:Lurker hidden:yes")
    expect(duel.page.get_by_label("You are")).to_have_value("host")
    expect(newest).to_contain_text("Lurker")
    duel.view_as("ana")
    assert "Lurker" not in duel.page.content()

    before = duel.messages.count()
    duel.send("I charge!")
    expect(duel.error).to_contain_text("begin with /")
    expect(duel.box).to_have_value("I charge!")
    expect(duel.messages).to_have_count(before)


def test_enter_sends_while_suggestions_show_and_each_reply_is_in_view(duel, expect):
    newest = duel.messages.last
    duel.type("/move to:Ech")
    price = 'Echthra · 7" · Melee for 4 AP · with Strike 5 AP'
    expect(duel.suggestions.first).to_have_text(price)
    duel.suggestions.first.click()
    expect(duel.suggestions.first).to_contain_text("character:")
    duel.send()
    expect(newest).to_contain_text("3 AP left")
    expect(newest).to_be_in_viewport(ratio=WHOLE)

    duel.tap("Strike")
    expect(newest).to_contain_text("is up with 2 AP")
    expect(newest).to_be_in_viewport(ratio=WHOLE)
    duel.tap("End turn")
    expect(newest).to_contain_text("Echthra is up")
    expect(duel.page.get_by_role("button", name="Play host")).to_be_visible()

    held = []
    duel.page.route("**/file?*", lambda route: held.append(route))
    duel.messages.first.scroll_into_view_if_needed()
    duel.box.fill("/map")
    with duel.page.expect_request("**/file?*"):
        duel.box.press("Enter")
    expect(newest).to_contain_text("used /map")
    expect(newest).to_be_in_viewport(ratio=WHOLE)
    place = newest.bounding_box()
    duel.page.unroute("**/file?*")
    duel.settle()
    assert held
    assert newest.bounding_box() == pytest.approx(place, abs=1)


def test_a_card_changes_in_place_and_still_calls_on_its_player(duel, expect):
    duel.send("host: /turn give character:Echthra\nhost: /turn give character:Kandor")
    duel.view_as("ana")
    before = duel.messages.count()
    duel.tap("Go to…")
    duel.dialog.get_by_role("button", name="Echthra").first.click()
    duel.settle()
    expect(duel.messages.last).to_contain_text("is up with 3 AP")
    expect(duel.messages.last).to_be_in_viewport(ratio=WHOLE)
    expect(duel.messages).to_have_count(before)
    duel.view_as("host")
    call = duel.page.get_by_role("button", name="Play ana")
    call.click()
    expect(duel.page.get_by_label("You are")).to_have_value("ana")
    expect(call).to_be_hidden()


def test_nothing_is_off_the_screen_or_clipped(front, width, expect):
    front.type("/move to:")
    expect(front.suggestions.first).to_contain_text("with Strike 5 AP")
    for name in ("Send", "Attach a file", "More"):
        expect(front.page.get_by_role("button", name=name, exact=True)).to_be_in_viewport(ratio=1)
    spills = """(nodes, width) => nodes
        .filter(n => n.scrollWidth > n.clientWidth + 1 || n.getBoundingClientRect().right > width)
        .map(n => n.textContent)"""
    assert front.page.locator("body, main, article, button, li").evaluate_all(spills, width) == []


def test_time_passes_channels_change_and_mentions_are_names(duel, expect):
    duel.send("host: /host cohost member:ben\nhost: /encounter set remind:12h\nana: /log")
    expect(duel.messages.last).to_contain_text("@ben")
    assert "<@" not in duel.page.locator("main").inner_text()

    before, clock = duel.messages.count(), duel.page.locator("#clock").text_content()
    duel.open_tool("Let time pass")
    duel.choose("13 hours")
    expect(duel.page.locator("#clock")).not_to_have_text(clock)
    expect(duel.messages).to_have_count(before + 1)
    expect(duel.messages.last).to_contain_text("@ana")

    duel.open_tool("Sample fights")
    duel.choose("Reclaimers")
    expect(duel.messages.last).to_contain_text("The party is up")
    duel.page.reload()
    expect(duel.messages.last).to_contain_text("The party is up")
    duel.go_to("general")
    expect(duel.messages.last).to_contain_text("Kandor is up")


def test_a_host_downloads_a_fight_and_uploads_it_elsewhere(duel, width, tmp_path, expect):
    duel.send("host: /encounter export")
    with duel.page.expect_download() as download:
        duel.messages.last.get_by_role("link").click()
    saved = Path(tmp_path, download.value.suggested_filename)
    download.value.save_as(saved)
    assert "Kandor" in str(json.loads(saved.read_bytes()))

    duel.page.get_by_label("Channel", exact=True).select_option(label="New channel…")
    duel.dialog.get_by_label("Name").fill(f"copy-{width}")
    duel.choose("Submit")
    expect(duel.messages).to_have_count(0)
    duel.send(f"/encounter import file:{saved}")
    expect(duel.error).to_contain_text("Attach")
    with duel.page.expect_file_chooser() as chooser:
        duel.page.get_by_role("button", name="Attach a file").click()
    chooser.value.set_files(saved)
    duel.send()
    expect(duel.page.locator("main")).to_contain_text("Kandor")
    expect(duel.page.get_by_role("button", name="Remove")).to_have_count(0)


@pytest.mark.parametrize("seconds", [0.1, 0.3])
def test_a_double_tap_is_one_action(duel, expect, seconds):
    duel.send("host: /turn end")
    cards = duel.messages.count()
    duel.double_tap(duel.button("Pass"), seconds)
    expect(duel.messages).to_have_count(cards + 1)
    expect(duel.dialog).to_have_count(0)

    duel.double_tap(duel.button("Go to…"), seconds)  # the second would choose, or close the menu
    expect(duel.dialog).to_have_count(1)
