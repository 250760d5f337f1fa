"""Every kind of message and control, played on the page with the toy bot."""

import pytest

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def url():
    from tests.browser.chat import serve

    with serve(program=("-m", "tests.browser.toy_page")) as url:
        yield url


def test_menus_edit_their_message_in_place_and_deleted_ones_go(chat, expect):
    chat.send("/menu labels:Altar,Door\n/menu labels:Joy,Peace,War most:2\n/retract")
    chat.messages.first.get_by_role("button").click()
    chat.choose("Door")
    expect(chat.messages.first).to_contain_text("chose v:Door")
    chat.tap("Menu 0")
    for label in ("Joy", "War"):
        chat.dialog.get_by_label(label).check()
    chat.choose("Done")
    expect(chat.messages).to_contain_text(["chose v:Door", "chose v:Joy+v:War", "Soon gone"])
    chat.send("wait 2m")
    expect(chat.messages).to_have_count(2)


def test_a_form_takes_text_a_choice_and_a_file(chat, tmp_path, expect):
    (tmp_path / "sheet.txt").write_text("strong")
    chat.send("/join")
    chat.tap("Join")
    name = chat.dialog.get_by_label("Name", exact=True)
    name.fill("Kandor the Bold")
    chat.dialog.get_by_label("Side").select_option(label="Foes")
    chat.dialog.get_by_label("Sheet").set_input_files(tmp_path / "sheet.txt")
    chat.choose("Submit")
    expect(chat.dialog.get_by_role("alert")).to_contain_text("1 to 12 characters")
    expect(chat.dialog.get_by_role("button", name="Submit")).to_be_in_viewport(ratio=1)
    name.fill("Kandor")
    name.press("Enter")
    expect(chat.messages.last).to_contain_text("Kandor|10|Doe|v:Foes|strong")
    expect(chat.dialog).to_have_count(0)


def test_the_keyboard_alone_plays(chat, expect):
    keys = chat.page.keyboard
    chat.type("/ec")
    keys.press("Tab")
    chat.type("x count:2 game:")
    for key in ("ArrowDown", "Enter"):
        keys.press(key)
    expect(chat.box).to_have_value("/echo to:x count:2 game:majesty ")
    chat.send()
    expect(chat.messages.last).to_contain_text("x|2|majesty")

    chat.send("/menu labels:Altar,Door")
    for key in ("Shift+Tab", "Enter", "ArrowDown", "Enter"):
        keys.press(key)
    expect(chat.messages.last).to_contain_text("chose v:Door")
    expect(chat.button("Menu 0")).to_be_focused()
    keys.press("/")
    expect(chat.box).to_have_value("/")
    expect(chat.suggestions.first).to_be_visible()
    for key in ("Escape", "Tab"):
        keys.press(key)
    expect(chat.page.get_by_role("button", name="Attach a file")).to_be_focused()


def test_markdown_is_drawn_and_users_text_stays_text(chat, expect):
    tag = "<img src=x><b>hi</b>"
    chat.send(rf"/echo to:**a** `b` ```c``` \*d\* <t:60:f> [e](javascript:f) {tag}")
    text = chat.messages.last.locator(".text")
    expect(text).to_have_text(f"a b c *d* 1970-01-01 00:01 UTC [e](javascript:f) {tag}")
    tags = text.locator("*").evaluate_all("nodes => nodes.map(node => node.localName)")
    assert tags == ["strong", "code", "pre"]
    chat.send(f"{tag}: /buttons labels:{tag}\n{tag}: /who")
    expect(chat.messages.get_by_role("button")).to_have_text(tag)
    expect(chat.messages.last.locator(".embed")).to_contain_text(tag)
    expect(chat.page.locator("img")).to_have_count(0)


def test_a_second_tab_follows_and_sees_only_its_own(chat, browser, width, expect):
    from tests.browser.chat import open_tab

    with open_tab(browser, chat.page.url, width) as other:
        other.page.get_by_label("You are").select_option(label="Someone new…")
        other.dialog.get_by_label("Name").fill(f"cy{width}")
        other.choose("Submit")
        chat.send(f"/buttons labels:Mine private:yes\n/whisper member:cy{width} text:psst")
        expect(other.messages).to_contain_text([f"@cy{width} psst", "Sent"])
        expect(other.button("Mine")).to_have_count(0)
        expect(chat.messages).to_contain_text(["Only ana can see this", "Sent"])
        expect(chat.messages).to_have_count(2)

        other.send("/link")
        here = other.page.url
        other.go_to("general")
        other.page.get_by_role("link", name="Go to the channel").click()
        expect(other.messages.last).to_contain_text("Sent")
        expect(other.page).to_have_url(here)


def test_a_long_chat_pages_back_and_shows_an_edit_far_above(chat, expect):
    chat.send("\n".join(["/buttons labels:Old", *(f"/echo to:{n}" for n in range(55))]))
    expect(chat.messages).to_have_count(50)
    expect(chat.messages.last).to_be_in_viewport(ratio=0.98)
    assert chat.load_earlier()
    expect(chat.messages).to_have_count(56)
    expect(chat.messages.nth(6)).to_be_in_viewport()
    chat.send("/echo to:newest")
    expect(chat.messages.last).to_be_in_viewport(ratio=0.98)
    chat.send("click Old")
    expect(chat.messages.first).to_contain_text("pressed")
    expect(chat.messages.first).to_be_in_viewport(ratio=0.98)
