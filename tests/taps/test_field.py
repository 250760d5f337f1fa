"""Songs, areas, counters, weapons and bystanders, all by taps."""

import pytest

from bot.games.majesty.state import Song


async def areas(game):
    return {area.name: area for area in (await game.state()).areas.values()}


async def counters(game, name):
    return {c.name: (c.value, c.most) for c in (await game.character(name)).counters}


async def test_a_song_is_begun_and_stopped_from_the_card(duel):
    await duel.play("ana: pick Winds of Heaven\nana: fill Amount:3")
    song = (await duel.character("Kandor")).song
    assert song == Song(name="Winds of Heaven", amount=3, begun_in=song.begun_in)
    assert "sings Lament" in await duel.play(
        "ana: pick More…\nana: pick Another Song\nana: fill Song:Lament"
    )
    assert "stops singing Lament" in await duel.play("ana: pick Stop singing")
    assert "Stop singing" not in duel.last.reply.options


async def test_a_barrier_stands_where_its_maker_does_and_is_hers_to_remove(duel):
    await duel.play("ben: /join name:Uriah\nana: /move to:2 north")
    await duel.play("ana: pick Barrier\nana: fill Size:4 Cycles:2")
    barrier = (await areas(duel))["Barrier"]
    assert (barrier.at, barrier.size, barrier.edge) == ((0, 2, 0), (4,), "dominion")
    assert "not yours" in await duel.ask("ben: pick More…")
    await duel.ask("ana: pick More…")
    assert "Barrier is gone" in await duel.play("ana: pick Remove Barrier")


async def test_an_area_from_the_form_changes_the_cards_prices(duel):
    await duel.ask("ana: pick More…")
    await duel.play("ana: pick An area…\nana: fill Name:Mud Size:1.2 Amount:x0.5 Affects:Party")
    assert (await areas(duel))["Mud"].affects == "party"
    assert "Strike Echthra · 7 AP" in duel.last.reply.buttons
    assert "Echthra · 6 AP" in duel.last.reply.options
    await duel.play("ana: pick Echthra")
    assert (await duel.character("Kandor")).budget.ap == 1


@pytest.mark.parametrize(
    ("answers", "cause"),
    [("Size:big", "isn't a size"), ("Size:0", "holds nobody"), ("Size:3 Affects:cats", "a side")],
)
async def test_a_senseless_area_is_refused(duel, answers, cause):
    await duel.play("ana: pick More…\nana: pick An area…")
    assert cause in await duel.ask(f"ana: fill Name:Mud {answers}")


async def test_the_host_adds_reveals_and_removes_an_area(duel):
    await duel.run("host: click Host…")
    await duel.play("host: pick Add a hidden area\nhost: fill Name:Snare Size:2 At:Echthra")
    assert all(message.private for message in duel.last.messages)
    await duel.run("host: click Reveal…")
    assert "Snare is revealed" in await duel.play("host: pick Snare")
    await duel.run("host: click Remove…")
    await duel.play("host: pick Snare")
    await duel.play("host: pick Add a room\nhost: fill Name:Nave Size:10 x 20")
    assert [(a.name, a.edge) for a in (await areas(duel)).values()] == [("Nave", "wall")]


async def test_a_hidden_characters_area_is_hidden_too(duel):
    await duel.play("host: /encounter set secret_turns:wait")
    await duel.play("host: /host hide character:Echthra\nana: click Pass")
    await duel.run("host: click Do…")
    await duel.play("host: pick Barrier\nhost: fill Size:2")
    assert all(message.private for message in duel.last.messages)
    assert (await areas(duel))["Barrier"].hidden


async def test_an_area_is_a_destination(duel):
    await duel.play("host: /area add name:Light size:1 at:(0, 3)\nana: pick More…")
    assert "enters Light" in await duel.play("ana: pick Light · 3 AP")


async def test_wear_follows_a_strike_and_only_the_host_reads_a_foes_total(duel):
    await duel.play("ana: click Strike Echthra")
    assert "Only the Host" in await duel.ask("ana: click Wear on Echthra")
    await duel.run("host: click Wear on Echthra")
    assert "no Endurance yet" in await duel.ask("host: fill Endurance:14")
    await duel.play("host: click Wear on Echthra\nhost: fill Endurance:14 Passion:2 Max:61")
    assert await counters(duel, "Echthra") == {"Endurance": (47, 61), "Passion": (59, 61)}
    told = {message.private: message.text for message in reversed(duel.last.messages)}
    assert "loses 14 Endurance" in told[False]
    assert "47/61" in told[True]
    assert "47/61" not in told[False]


async def test_a_player_takes_her_own_wear_and_is_defeated_at_nothing(duel):
    await duel.play("""
        ana: pick More…
        ana: pick Counter…
        ana: fill Amount:10
        ana: click Pass
        host: click Strike Kandor
        ana: click Wear on Kandor
    """)
    assert "Defeated on Kandor" in await duel.play("ana: fill Endurance:12")
    assert await counters(duel, "Kandor") == {"Endurance": (-2, 10)}


async def test_wear_on_the_hidden_is_offered_in_private_only(duel):
    await duel.play("host: /host add name:Lurker hidden:yes at:(0, 2)")
    await duel.play("host: /act what:Strike target:Lurker character:Kandor")
    offers = [m.private for m in duel.last.messages if "Wear on Lurker…" in m.buttons]
    assert offers == [True]


async def test_the_host_changes_a_counter_in_reclaimers_which_has_no_wear(raid):
    await raid.run("host: click Host…")
    assert "Wear…" not in raid.last.reply.buttons
    await raid.run("host: click Change a counter…")
    await raid.play("host: pick Raider\nhost: fill Name:Ammo Amount:6")
    assert await counters(raid, "Raider") == {"Ammo": (6, 6)}


async def test_an_archer_is_never_offered_a_walk_into_melee(game):
    await game.play("""
        host: /encounter start game:majesty
        ana: click Join
        ana: fill Name:Tirzaiel Speed:2 Swiftness:5 At:(0, 0)
    """)
    assert "not yours" in await game.ask("ben: pick Weapon: Ranged")
    await game.play("ana: pick Weapon: Ranged\nhost: /host add name:Imp at:(13, 0)")
    await game.play("host: /turn begin")
    await game.play("ana: click Close on Imp · 1 AP")
    assert (await game.character("Tirzaiel")).at == (1, 0, 0)


async def test_an_archer_is_offered_a_strike_after_moving_into_range(duel):
    await duel.play("host: /host edit character:Kandor weapon:bow\nana: /move to:1 north")
    await duel.play("ana: click Strike Echthra")
    assert (await duel.character("Kandor")).at == (0, 1, 0)


async def test_a_menu_entry_has_the_influence_that_its_strike_gets(duel):
    await duel.play("host: /host edit character:Kandor tier:3\nana: pick More…")
    assert "Melee Influence 1" in await duel.play(
        "ana: pick Strike Echthra · 5 AP · Melee Influence 1"
    )


async def test_a_bystander_is_taken_along_and_is_nobodys_first_target(duel):
    await duel.play("host: /host place name:Altar at:(0, -5)")
    await duel.run("host: click Host…")
    await duel.play("host: pick Add bystanders\nhost: fill Name:Pastor At:2 north of Kandor")
    await duel.play("ana: pick More…")
    card = duel.last.reply
    assert not any("Strike Pastor" in label for label in (*card.buttons, *card.options))
    assert "takes Pastor along" in await duel.play("ana: pick Take Pastor to Altar · 5 AP")
    await duel.play("ana: click Undo\nana: pick Somewhere else\nana: fill To:2 east With:Pastor")
    await duel.play("ana: click End turn")
    strikes = [label for label in duel.last.reply.options if label.startswith("Strike")]
    assert [label.split()[1] for label in strikes] == ["Kandor", "Pastor"]


async def test_the_panel_says_whether_hidden_turns_wait(duel):
    await duel.run("host: click Host…")
    for entry, setting in (("Wait for hidden turns", "wait"), ("Let hidden turns pass", "pass")):
        await duel.play(f"host: pick {entry}")
        assert [message.private for message in duel.last.messages] == [True]
        assert (await duel.state()).settings.secret_turns == setting


async def test_a_push_form_takes_several_and_a_direction(duel):
    await duel.run("host: click Host…")
    await duel.run("host: click Push…")
    await duel.play("host: pick Kandor\nhost: fill Distance:2 From:north Character:everyone")
    assert [c.at for c in (await duel.state()).characters.values()] == [(0, -2, 0), (7, -2, 0)]


async def test_winds_by_hand_points_to_sing_and_its_label_still_works(duel):
    (label,) = (await duel.run("ana: type /effect add name:Winds of")).choices
    assert "/sing" in label
    assert "/sing" in await duel.ask("ana: /help")
    assert "Winds of Heaven 2 on Kandor" in await duel.play(
        f"ana: /effect add name:{label} amount:2"
    )


async def test_each_suggested_direction_is_as_far_as_the_ap_go_that_way(duel):
    await duel.play("host: /area add name:Mud size:3 at:(0, 4) amount:x0.5")
    choices = (await duel.run("ana: type /move to:")).choices
    assert {'4 north · 4" · 7 AP', '7 south · 7" · 7 AP'} <= set(choices)
