"""Host…: each task does what its command does, and is told on the card."""

import pytest


async def panel(game, *taps):
    for tap in ("click Host…", *taps):
        await game.run(f"host: {tap}")
    return game.last


@pytest.mark.parametrize(
    ("taps", "typed"),
    [
        (["click Defeated…", "pick Imp 2"], "/effect add name:Defeated character:Imp 2"),
        (["click Defeated…", "pick All of Imp"], "/effect add name:Defeated character:Imp"),
        (["click Lift an effect…", "pick Echthra: Wet"], "/effect remove name:Wet character:Ech"),
        (["click Reveal…", "pick Lurker"], "/host reveal character:Lurker"),
        (["click Hide…", "pick Echthra"], "/host hide character:Echthra"),
        (["click Give the turn…", "pick Echthra"], "/turn give character:Echthra"),
        (["click Remove…", "pick All of Imp"], "/host remove name:Imp"),
        (["click Play…", "pick Kandor", "pick Spiritual"], "/act what:Spiritual character:Kandor"),
        (["pick Pause"], "/turn pause"),
    ],
)
async def test_a_task_does_what_its_command_does(duel, taps, typed):
    await duel.play("""
        host: /host add name:Imp count:2
        host: /host add name:Lurker hidden:yes
        host: /effect add name:Wet character:Echthra
    """)
    before = await duel.state()
    await panel(duel, *taps)
    by_taps = await duel.state()
    await duel.play(f"host: /undo\nhost: {typed}")
    assert await duel.state() == by_taps != before


async def test_the_panel_stays_open_and_undoes_what_it_did(duel):
    await duel.play("host: /host add name:Imp")
    before = await duel.state()
    own, card, *_ = (await panel(duel, "click Defeated…", "pick Echthra")).messages
    assert (own.private, own.edit, card.private, card.edit) == (True, True, False, True)
    assert "on Echthra: skipped" in card.text
    await duel.play("host: click Undo")
    assert await duel.state() == before


async def test_a_pause_is_ended_from_the_panel(duel):
    await panel(duel, "pick Pause")
    await panel(duel, "pick Begin")
    assert await duel.up() == ["Kandor"]


async def test_a_long_list_has_pages(duel):
    await duel.play("host: /host add name:Imp count:30")
    first = (await panel(duel, "click Remove…")).reply.options
    second = (await duel.run("host: click Next · page 2 of 2")).reply.options
    assert len(first) == 25
    imps = [f"Imp {number}" for number in range(1, 31)]
    assert first + second == ["Echthra", *imps, "All of Imp (30)", "Kandor"]
    assert "Imp 30" in await duel.play("host: pick Imp 30")


async def test_somebody_who_has_gone_since_the_list_opened(duel):
    await panel(duel, "click Hide…")
    await duel.play("host: /host remove name:Echthra")
    assert "no longer here" in await duel.ask("host: pick Echthra")


async def test_a_dropped_cohosts_panel_stops_working(duel):
    await duel.play("host: /host cohost member:ben")
    await duel.ask("ben: click Host…")
    await duel.ask("ben: click Remove…")
    await duel.play("host: /host cohost member:ben")
    assert "Only a Host" in await duel.ask("ben: pick Echthra")


@pytest.mark.parametrize("game_name", ["majesty", "reclaimers"])
async def test_a_full_scene_of_long_names_fits_discord(game, game_name):
    """The table fails any line that breaks one of Discord's limits."""
    await game.play(f"host: /encounter start game:{game_name}")
    await game.play(f"ana: /join name:{'_W' * 16}")
    for pack, count in zip("ABCD", (50, 50, 50, 49), strict=True):
        await game.play(f"host: /host add name:{pack}{'*W' * 15}W count:{count}")
    assert len((await game.state()).characters) == 200
    await game.play("host: click Begin\nana: click Pass")
    await panel(game, "click Play…", "pick A", "pick Something else…")
    assert game.last.form
    listed = await panel(game, "click Push…", "click Next")
    assert len(listed.reply.options) == 25
    assert (await game.run("host: pick A")).form[:2] == ["Distance", "From"]
    assert "Recap" in (await panel(game, "pick End the encounter")).text
