"""A control that was made before an undo acts on nobody but whom it named."""

from dataclasses import replace

import pytest

from bot.present.post import Press
from tests.releases.stored import press

CAST = {
    "majesty": """
        host: /host add name:{0} at:(0, 2)
        host: /host place name:{1} at:(3, 0)
        host: /area add name:{2} size:1 at:(0, -3)
        host: /host add name:{3} at:(0, -2) hidden:yes
    """,
    "reclaimers": """
        host: /host add name:{0} at:Gate
        host: /host place name:{1} at:close from Gate
        host: /area add name:{2} size:reach at:Yard
        host: /host add name:{3} at:Yard hidden:yes
    """,
}


def controls_in(game):
    backend, found = game.table.env.backend, []
    for shown in game.last.messages:
        for row in backend.get_message(shown.channel_id, shown.id).components:
            for part in row["components"]:
                found += [each["value"] for each in part.get("options", ())] or [part["custom_id"]]
    return found


@pytest.mark.parametrize("fight", ["duel", "raid"])
async def test_after_an_undo_none_acts_on_a_newcomer(fight, duel_or_raid):
    game = duel_or_raid
    first = (await game.state()).next_id
    cast = CAST[(await game.state()).game]
    await game.play(cast.format("Imp", "Well", "Mud", "Shade"))
    await game.play("host: /turn pause\nhost: /turn begin")
    old = controls_in(game)
    tasks = ("Remove", "Defeated", "Hide", "Reveal", "Put", "Change a counter")
    for line in ("ana: click Go to…", "ana: click Do…") if fight == "raid" else ():
        await game.run(line)
        old += controls_in(game)
    for task in tasks:
        await game.run("host: click Host…")
        await game.run(f"host: click {task}")
        old += controls_in(game)
    named = range(first, (await game.state()).next_id)
    fields = {key: vars(Press.read(key).control) for key in old}
    ids = ("character", "target", "area")
    old = [key for key, held in fields.items() if any(held.get(each) in named for each in ids)]
    assert len(old) > 10
    await game.play("host: /undo\n" * 6 + cast.format("Selah", "Altar", "Fire", "Spy"))
    state = await game.state()
    for key in old:
        exchange = await press(game.table, {"who": "host", "custom_id": key})
        assert not exchange.form
        assert exchange.reply.private, key
        assert await game.state() == state, key


@pytest.fixture
def duel_or_raid(fight, request):
    return request.getfixturevalue(fight)


@pytest.mark.parametrize(
    ("name", "scene"),
    [
        ("majesty", "/host add name:Ogre at:(4, 0)\nhost: /area add name:Aura size:2 on:Ogre"),
        (
            "reclaimers",
            "/host add name:Ogre at:far from Well\nhost: /area add name:Aura size:reach on:Ogre",
        ),
    ],
)
async def test_a_saved_scene_takes_no_id_that_was_undone(game, name, scene):
    await game.play(f"host: /encounter start game:{name}\nhost: /host place name:Well")
    await game.play(f"host: {scene}")
    await game.ask("host: /library save what:scene as:Lair")
    saved, distance = await game.state(), await game.ask("host: /distance from:Ogre")
    await game.play(f"channel next\nhost: /encounter start game:{name}")
    await game.play("host: /host add name:Imp count:4")
    await game.run("host: click Host…")
    await game.run("host: click Remove")
    await game.play("host: /undo\nhost: /library use name:Lair")
    assert "no longer here" in await game.ask("host: pick Imp 2")
    assert await game.ask("host: /distance from:Ogre") == distance
    state = await game.state()
    assert state == replace(saved.renumbered(min(state.places) - 1), next_id=state.next_id)
