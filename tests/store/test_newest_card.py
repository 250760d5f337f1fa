from bot.store import notices
from tests.store.rows import row_in_every_table


async def test_only_the_newest_card_is_kept_and_none_for_an_erased_encounter(database):
    await database.write(row_in_every_table(7))
    for message in (9, 1 << 62, 10, 1 << 62):
        await database.write([*notices.note_card(7, message), *notices.note_card(8, message)])
        assert (await notices.newest_cards(database, 7)).keys() == {7}
    assert await notices.newest_cards(database, 7) == {7: 1 << 62}
    assert await notices.newest_cards(database, 8) == {}
    await database.write(notices.note_card(7, (1 << 62) + 1))
    assert await database.read("SELECT COUNT(*) FROM notices WHERE kind LIKE 'card%'") == [(1,)]
