"""Nobody reads or changes an encounter from elsewhere, and an import brings nobody along."""

import json

import pytest

from bot.play.controls.taps import Back
from bot.present.buttons import BoardPage, Distances, Renew
from bot.present.post import Press
from bot.store import records
from tests.watching import pings

SECRETS = ("Kandor", "Echthra", "Altar", "Lurker")


async def leave(table, where):
    if where == "server":
        await table.go_to_server("Elsewhere")
    else:
        await table.run(f"{where} elsewhere")


async def press(table, who, custom_id):
    """Press a button with any id, as if a message of the bot's here carried it."""
    backend, member = table.env.backend, table.member(who)
    button = {"type": 2, "style": 2, "label": "Forged", "custom_id": custom_id}
    message = backend.create_message(table.channel.id, backend.bot_user.id, "A message.")
    backend.edit_message(
        table.channel.id, message.id, {"components": [{"type": 1, "components": [button]}]}
    )
    await table.env.settle()
    return await table.run(f"{member.name}: click Forged")


@pytest.mark.parametrize("where", ["channel", "thread", "server"])
async def test_autocomplete_and_questions_show_nothing_from_elsewhere(duel, table, where):
    await duel.play("host: /host place name:Altar\nhost: /host add name:Lurker hidden:yes")
    await leave(table, where)
    options = [
        f"type /{command.name} {name}:"
        for command in table.env.commands().values()
        for name, option in command.options.items()
        if option.get("autocomplete")
    ]
    assert len(options) > 20
    seen = []
    for line in ("/board", "/log", "/encounter export", "/encounter start game:majesty", *options):
        exchange = await table.run(f"admin: {line}")
        seen += [exchange.text, *exchange.choices, *exchange.values]
    assert not [secret for secret in SECRETS if secret in str(seen)]


async def test_saved_characters_stay_with_their_player_and_server(duel, table):
    await duel.play("channel other\nhost: /encounter start game:majesty")
    assert (await duel.run("ana: type /join name:")).values == ["Kandor"]
    assert (await duel.run("ben: type /join name:")).values == []
    await leave(table, "server")
    await duel.play("host: /encounter start game:majesty")
    assert (await duel.run("ana: type /join name:")).values == []


@pytest.mark.parametrize("where", ["thread", "server"])
@pytest.mark.parametrize("has_its_own", [False, True])
async def test_a_button_means_nothing_elsewhere(duel, table, where, has_its_own):
    ids = [key for message in duel.last.messages for key in message.custom_ids]
    for line in ("ana: /move to:1 north", "ana: /move to:50 north", "host: /encounter delete"):
        ids += (await duel.run(line)).reply.custom_ids
    home = await duel.record()
    controls = (BoardPage(), Distances(origin=1), Distances(origin=1, public=True), Renew(), Back())
    ids += [Press(home.id, control).id for control in controls]
    ids.append(f"cubit:{home.id}:strike:1:2:302b01c6")
    await leave(table, where)
    if has_its_own:
        await duel.play("admin: /encounter start game:majesty\nadmin: /join")
    here = await duel.record()
    for custom_id in ids:
        [reply] = (await press(table, "admin", custom_id)).messages
        assert reply.private
        assert not [secret for secret in SECRETS if secret in reply.text], custom_id
    assert await records.by_id(table.bot.database, home.id) == home
    assert await duel.record() == here


@pytest.fixture
async def export(duel):
    await duel.play("""
        host: /host cohost member:ben
        host: /encounter set remind:1h skip:2h
        ana: /move to:1 north say:Onward
    """)
    return (await duel.run("host: /encounter export")).reply.files[0]


@pytest.mark.parametrize("where", ["channel", "server"])
async def test_an_import_pings_nobody_and_makes_only_the_importer_host(duel, table, export, where):
    home = await duel.record()
    ids = [home.id, home.guild_id, home.channel_id, *home.seating.users.values()]
    assert not [key for key in ids if str(key) in export.read_text()]
    await duel.play("host: /turn pause")
    home = await duel.record()

    await leave(table, where)
    assert not pings(await duel.run(f"eve: /encounter import file:{export}"))
    seating = (await duel.record()).seating
    assert list(seating.users.values()) == [table.member("eve").id]
    assert seating.hosts == seating.users.keys()
    for former in ("host", "ben", "ana"):
        await duel.ask(f"{former}: /turn pause")
        await duel.ask(f"{former}: /move to:1 north character:Kandor")
    assert pings(await duel.run("wait 9d")) == ["eve"]
    assert "<@" not in (await duel.ask("eve: /log"))
    await duel.play("eve: /undo")
    assert await records.by_id(table.bot.database, home.id) == home


async def test_ids_written_into_an_export_reach_nobody(duel, table, export):
    home, ana = await duel.record(), table.member("ana").id
    await leave(table, "server")
    document = json.loads(export.read_text())
    for extra in ({"id": home.id}, {"channel_id": home.channel_id}, {"hosts": [ana]}):
        export.write_text(json.dumps(document | extra))
        await duel.ask(f"eve: /encounter import file:{export}")
    document["state"]["name"] = f"<@{ana}>"
    document["state"]["news"] = {"99": f"@everyone <@{ana}> \ue000m1\ue001ana\ue002"}
    export.write_text(json.dumps(document))
    assert not pings(await duel.run(f"eve: /encounter import file:{export}"))
    await duel.play("eve: /turn end\nben: /join name:Kandor\neve: /turn give character:Kandor")
    assert pings(duel.last) == ["ben"]
    assert await records.by_id(table.bot.database, home.id) == home
