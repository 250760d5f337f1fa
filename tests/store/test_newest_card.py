from bot.store import cards
from tests.store.rows import row_in_every_table


async def test_only_the_newest_card_is_kept_and_none_for_an_erased_encounter(database):
    await database.write(row_in_every_table(7))
    for message in (9, 1 << 62, 10, 1 << 62):
        await database.write([*cards.note(7, message), *cards.note(8, message)])
        assert (await cards.newest(database, 7)).keys() == {7}
    assert await cards.newest(database, 7) == {7: 1 << 62}
    assert await cards.newest(database, 8) == {}
    await database.write(cards.note(7, (1 << 62) + 1))
    assert await database.read("SELECT COUNT(*) FROM notices WHERE kind LIKE 'card%'") == [(1,)]
