"""A missing permission degrades, the Host is told once, and granting it mends things."""

from tests.watching import (
    PIN,
    POST,
    asked,
    boards,
    fail,
    lose_reply,
    pins,
    posts,
    public_messages,
    text_of,
    withhold,
)

OPENING = """
    host: /encounter start game:majesty
    ana: /join name:Kandor speed:11 swiftness:5 at:(0, 0)
    host: /host add name:Echthra at:(7, 0)
    host: /turn begin
    host: /host put character:Echthra at:(8, 0)
    restart
    host: /host put character:Echthra at:(9, 0)
"""
FURTHER = "host: /host put character:Echthra at:(10, 0)"


def told(table, permission):
    everything = table.env.backend.messages[table.channel.id].values()
    return [message for message in everything if permission in message.content]


async def test_case_14_without_pin_messages_the_board_works_unpinned(game, table):
    # The simulator still asks for Manage Messages to pin.
    withhold(table, "pin_messages", "manage_messages")
    await game.play(OPENING)
    [board] = boards(table)
    assert '9" east' in text_of(board)
    assert not pins(table)
    assert asked(table, PIN) == len(told(table, "Pin Messages")) == 1

    withhold(table)
    await game.play(f"restart\n{FURTHER}\nana: /turn end")
    assert [message.id for message in pins(table)] == [board.id]
    assert asked(table, PIN) == 2


async def test_a_channel_full_of_pins_is_asked_once(game, table):
    fail(table, PIN, 400, 30003)
    await game.play(OPENING)
    assert asked(table, PIN) == len(told(table, "Unpin")) == len(boards(table)) == 1


async def test_without_attach_files_play_goes_on_without_pictures(game, table):
    withhold(table, "attach_files")
    await game.play(OPENING)
    assert not any(message.attachments for message in public_messages(table))
    assert len(told(table, "Attach Files")) == 1
    assert "Attach Files" in await game.ask("ana: /map")

    withhold(table)
    await game.play(FURTHER)
    assert boards(table)[0].attachments
    assert (await game.run("ana: /map")).reply.files


async def test_without_embed_links_the_cast_is_in_the_text(game, table):
    withhold(table, "embed_links")
    await game.play(OPENING)
    [board] = boards(table)
    assert '9" east' in board.content
    assert not board.embeds
    assert len(told(table, "Embed Links")) == 1

    withhold(table)
    await game.play(FURTHER)
    assert '10" east' in boards(table)[0].embeds[0]["description"]


async def test_without_send_messages_moves_count_and_posts_wait(game, table):
    withhold(table, "send_messages")
    await game.play(OPENING)
    await lose_reply(table, "ana: /turn end")
    await game.play("host: /host add name:Imp")
    assert asked(table, POST) <= 4  # it doesn't try while each command says that it can't
    [advice] = told(table, "Send Messages")
    assert advice.visible_to(table.member("host").id)
    assert not advice.visible_to(table.member("ana").id)

    withhold(table)
    assert "Cycle 1" in posts(await game.run("ana: /board"))[0].text
    assert pins(table) == boards(table) != []
    assert not told(table, "Attach Files") + told(table, "Embed Links")


async def test_a_board_stays_current_after_send_messages_is_taken_away(duel, table):
    withhold(table, "send_messages")
    await duel.play("ana: /turn end\nhost: /move to:1 east\nhost: /turn end")
    assert '8" ' in text_of(boards(table)[0])


async def test_advice_on_posting_outlasts_a_lost_reply(duel, table):
    withhold(table, "send_messages")
    await lose_reply(table, "host: /board")
    await duel.play("host: /host add name:Imp\nhost: /host add name:Ogre")
    assert len(told(table, "Send Messages")) == 1


async def test_advice_that_was_lost_is_given_later(duel, table):
    withhold(table, "attach_files")
    fail(table, POST, 503, times=1)
    await duel.play("ana: /turn end\nhost: /turn end\nhost: /turn end")
    assert len(told(table, "Attach Files")) == 1
