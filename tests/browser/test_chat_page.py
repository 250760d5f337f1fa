import pytest

pytestmark = pytest.mark.browser


@pytest.mark.parametrize("width", [1100, 400], ids=["desktop", "phone"])
def test_a_turn_is_played_by_typing_a_move_and_tapping(width):
    # Imported here, because `make test` collects this file and has no playwright.
    from playwright.sync_api import expect

    from tests.browser.chat import open_chat

    with open_chat(width=width) as chat:
        newest = chat.messages.last
        expect(newest).to_contain_text("Kandor is up")

        suggestion = chat.type_move("Ech")
        expect(suggestion).to_have_text('Echthra · 7" · Melee for 4 AP · with Strike 5 AP')
        suggestion.click()
        chat.send()
        for phrase in ('4"', "for 4 AP", "3 AP left"):
            expect(newest).to_contain_text(phrase)

        chat.tap("Strike")
        expect(newest).to_contain_text("Strike")
        expect(newest).to_contain_text("2 AP left")

        chat.tap("End turn")
        for phrase in ("Kandor", "Strike", "5 AP", "is up"):
            expect(newest).to_contain_text(phrase)
        expect(newest).not_to_contain_text("Kandor is up")
        expect(newest.get_by_role("button", name=" AP").first).to_be_visible()
