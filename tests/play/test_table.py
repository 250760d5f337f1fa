"""Who may do what, the cast, and an encounter's life, in either game."""

from tests.playing import as_read

HOST_COMMANDS = [
    "/encounter end",
    "/encounter delete",
    "/encounter export",
    "/encounter set leeway:1",
    "/turn begin",
    "/turn pause",
    "/turn give character:Echthra",
    "/host add name:Imp",
    "/host edit character:Kandor speed:99",
    "/host remove name:Echthra",
    "/host place name:Altar",
    "/host link from:Kandor to:Echthra distance:far",
    "/host put character:Kandor at:(1, 1)",
    "/host push character:Echthra distance:3 from:Kandor",
    "/host rule cost:0",
    "/host ap character:Kandor amount:5",
    "/host hide character:Kandor",
    "/host reveal character:Kandor",
    "/host redo",
    "/host cohost member:ana",
]


async def test_only_a_host_may_use_a_hosts_commands(duel):
    for command in HOST_COMMANDS:
        assert "Only a Host" in await duel.ask(f"ana: {command}"), command


async def test_a_cohost_is_a_host(duel):
    await duel.play("host: /host cohost member:ben\nben: /host add name:Imp")
    assert "first Host" in await duel.ask("ben: /host cohost member:host")
    await duel.play("host: /host cohost member:ben")
    assert "Only a Host" in await duel.ask("ben: /host add name:Imp")


async def test_a_player_moves_only_their_own_and_a_host_anyone(duel):
    assert "no character" in await duel.ask("ben: /move to:1 up")
    assert "not yours" in await duel.ask("ben: /move to:1 up character:Kandor")
    await duel.play(
        "host: /move to:1 up character:Kandor\nhost: /host edit character:Kandor owner:ben"
    )
    assert "not yours" in await duel.ask("ana: /move to:1 up character:Kandor")
    await duel.play("ben: /move to:1 up")


async def test_players_change_effects_on_their_own_side_only(duel):
    await duel.play("ben: /join name:Thomas\nben: /effect add name:Winds amount:2 character:party")
    assert (await duel.character("Kandor")).effects
    assert "own side" in await duel.ask("ben: /effect add name:Falter amount:1 character:Echthra")
    await duel.play("ben: /effect remove name:winds character:Kandor")
    assert not (await duel.character("Kandor")).effects


async def test_bad_input_is_refused_privately_with_its_cause(duel):
    for line, cause in [
        ("ben: /join speed:0", "from 1 to 99"),
        ("ben: /join tier:9", "Tier must be"),
        ("ben: /join agility:3", "Reclaimers only"),
        ("ben: /join name:north", "read as a move"),
        ("ben: /join name:KANDOR", "taken"),
        ("ben: /join name:party", "whole side"),
        ("ana: /move to:3", "which way"),
        ("ana: /move to:north", "How far"),
        ("ana: /move to:Ecthra", "Did you mean Echthra"),
        ("ana: /move to:Kandor", "own name"),
        ("ana: /move to:0 north", "already there"),
        ("ana: /move to:1 up ap:0", "from 1"),
        ("ana: /move to:1 up amount:3", "action"),
        ("ana: /move to:1 up action:Dance", "Strike"),
        ("ana: /act what:Strike bonus:2", "Reclaimers only"),
        ("ana: /effect add name:Horse", "character's sheet"),
        ("ana: /effect add name:Winds of Heaven", "potency"),
        ("ana: /effect add name:Knock Back amount:3", "/host push"),
        ("ana: /effect remove name:Horse", "No effect"),
        ("host: /move to:1 up character:Echthra", "/turn give"),
        ("host: /host link from:Kandor to:Echthra distance:far", "Reclaimers and some"),
        ("host: /host rule cost:1", "Nobody has moved"),
        ("host: /encounter set", "leeway"),
        ("host: /encounter start game:majesty", "already running"),
        ("host: /turn begin", "already begun"),
    ]:
        assert cause in await duel.ask(line)


async def test_majestys_options_are_refused_in_reclaimers(raid):
    assert "Allies of Majesty and some other games" in await raid.ask("ana: /move to:far ap:2")
    for line in ("ana: /turn end carry:1", "host: /host ap character:Vex amount:1"):
        assert "Allies of Majesty only" in await raid.ask(line)


async def test_join_says_which_figures_were_assumed(game):
    await game.play("host: /encounter start game:majesty")
    assert "Speed 10, Swiftness 0 and Tier 1 assumed" in await game.play("ana: /join")
    assert (await game.character("ana")).speed == 10
    await game.play("channel other\nhost: /encounter start game:reclaimers")
    assert "Agility 2 (Movement Distance Reach) assumed" in await game.play("ana: /join")


async def test_someone_with_several_characters_plays_the_one_that_is_up_or_is_asked(duel):
    await duel.play("ana: /join name:Thomas")
    assert "Kandor moves" in await duel.play("ana: /move to:1 up")
    await duel.play("host: /turn pause")
    assert "Kandor or Thomas" in await duel.ask("ana: /move to:1 up")
    assert "Thomas moves" in await duel.play("ana: click Thomas")


async def test_a_character_comes_back_with_its_figures_and_lasting_effects(duel):
    await duel.play("""
        ana: /effect add name:Horse amount:x1.5
        ana: /effect add name:Winds of Heaven amount:2
        host: /encounter end
        channel other
        ben: /encounter start game:majesty
        ana: /join
    """)
    back = await duel.character("Kandor")
    assert (back.speed, back.swiftness, [e.name for e in back.effects]) == (11, 5, ["Horse"])
    await duel.play("ana: /leave\ncleo: /join name:Kandor")
    assert (await duel.character("Kandor")).speed == 10


async def test_a_reclaimer_comes_back_with_its_weapon_and_equipment(raid):
    text = await raid.play("""
        ana: /effect add name:Jetpack amount:+2
        ana: /effect add name:Slowed
        ana: /act what:Shoot range:far
        host: /encounter end
        host: /encounter start game:reclaimers
        ana: /join name:vex
    """)
    assert "weapon range Far, Jetpack +2." in text


async def test_channels_and_threads_hold_independent_encounters_across_a_restart(duel):
    await duel.play("""
        thread side
        ben: /encounter start game:reclaimers
        ana: /join name:Vex
        ben: /turn begin
        restart
    """)
    assert "−3" in await duel.play("ana: /move to:far")
    assert "4 AP left" in await duel.play("channel general\nana: /move to:3 up")


async def test_an_encounter_ends_with_a_recap_and_resumes_where_it_was(duel):
    await duel.play("ana: /move to:Echthra action:Strike")
    before = await duel.state()
    assert 'Kandor: moved 4", spent 5 AP, 1 action' in await duel.play("host: /encounter end")
    assert "no encounter" in await duel.ask("ana: /move to:1 up")
    assert "Only a Host" in await duel.ask("ana: /encounter resume")
    assert "Kandor is up with 2 AP" in await duel.play("host: /encounter resume")
    assert await duel.state() == before


async def test_delete_asks_first(duel):
    await duel.ask("host: /encounter delete")
    await duel.play("host: click Delete")
    assert await duel.record() is None
    assert await duel.table.bot.database.read("SELECT * FROM steps") == []


async def test_the_log_pages_back_to_the_start_and_filters_by_character(duel):
    await duel.play("host: /turn pause")
    for inches in range(1, 21):
        await duel.play(f"ana: /move to:{inches} up")
    pages = [await duel.ask("ana: /log")]
    while "Older" in duel.last.reply.buttons:
        pages.append(await duel.ask("ana: click Older"))
    assert all("".join(pages).count(f'moves {inches}" up') == 1 for inches in range(1, 21))
    assert "has started" in pages[-1]
    assert "moves" not in await duel.ask("ana: /log character:Echthra")


async def test_distance_lists_everything_nearest_first_and_can_be_shown(duel):
    await duel.play("host: /host place name:Altar at:(0, 2)")
    text = await duel.ask("ana: /distance")
    assert text.index("Altar") < text.index("Echthra")
    for line in ("ana: /distance", "ana: /distance to:Echthra"):
        await duel.ask(line)
        shown = (await duel.run("ana: click Show the table")).reply
        assert not shown.private
        assert "Melee for 4 AP · with Strike 5 AP" in as_read(shown.text)


async def test_help_is_for_this_channels_game(game):
    assert "/encounter start" in await game.ask("ana: /help")
    await game.play("host: /encounter start game:reclaimers")
    assert "Movement Distance" in await game.ask("ana: /help")
    assert "Hosting" not in game.last.text
    assert "Hosting" in await game.ask("host: /help")


async def test_every_card_has_a_map_of_whoever_is_up(duel):
    for line in ("ana: /turn end", "host: /turn end", "host: /turn end"):
        await duel.play(line)
        [[alt_text]] = [m.alt_texts for m in duel.last.messages if m.files and not m.edit]
        side = "party" if await duel.up() == ["Kandor"] else "foe"
        assert f"{(await duel.up())[0]} ({side}, their turn)" in alt_text
