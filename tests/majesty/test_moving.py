"""Allies of Majesty: measuring and paying, through the real cogs."""

import pytest

from tests.watching import press_late


@pytest.mark.parametrize(
    ("route", "length", "cost"),
    [
        ('0.25" north', '0.25"', 1),
        ("0.001 north", '0"', 1),
        ("3 north 4 up", '5"', 5),
        ("3 north then 4 up", '7"', 7),
        ("1 north 1 east", '1.41"', 2),
        ("5 ne", '5"', 5),
        ("0.5 north then 0.5 east", '1"', 1),
        ("3.004 north", '3"', 3),
        ("3.005 north", '3.01"', 4),
        ("Echthra", '4"', 4),
        ("next to Echthra", '5.5"', 6),
        ("within 5 of Echthra", '2"', 2),
        ("6 toward Echthra", '4"', 4),
        ("toward Echthra", '4"', 4),
        ("4 away from Echthra", '4"', 4),
        ("away from Echthra", '7"', 7),
        ("3 west of Echthra", '4"', 4),
        ("(3, 4)", '5"', 5),
        ("2 down then land", '4"', 4),
    ],
)
async def test_a_route_costs_its_length_rounded_up_once(duel, route, length, cost):
    text = await duel.play(f"ana: /move to:{route}")
    assert f"moves {length}" in text
    assert f"for {cost} AP" in text
    assert f"{7 - cost} AP left" in text


@pytest.mark.parametrize(
    ("effects", "route", "cost", "working"),
    [
        (["Defensive Stance"], "1.5 north", 3, '0.5 + 0.5 + 0.5 = 1.5"'),
        (["Winds of Heaven amount:2"], "7 north", 5, '2 + 2 + 1 + 1 + 1 = 7"'),
        (["Winds amount:2", "Stance"], "3 north", 4, '1 + 1 + 0.5 + 0.5 = 3"'),
        (["Opposing Winds amount:2"], "3 north", 4, '0.5 + 0.5 + 1 + 1 = 3"'),
        (["Horse amount:x1.5"], "4.5 north", 3, '1.5 + 1.5 + 1.5 = 4.5"'),
        (["Horse amount:+0.5", "Haste amount:x2"], "6 north", 2, '3 + 3 = 6"'),
        (["Mud amount:50%"], "1 north", 2, '0.5 + 0.5 = 1"'),
        (["Wings amount:+50%"], "3 north", 2, '1.5 + 1.5 = 3"'),
    ],
)
async def test_effects_change_each_step_and_the_reply_shows_the_sum(
    duel, effects, route, cost, working
):
    for effect in effects:
        await duel.play(f"ana: /effect add name:{effect}")
    text = await duel.play(f"ana: /move to:{route}")
    assert f"for {cost} AP" in text
    assert working in text


async def test_three_ap_on_a_horse_go_four_and_a_half_inches(duel):
    await duel.play("ana: /effect add name:Horse amount:x1.5")
    assert 'moves 4.5" north for 3 AP' in await duel.play("ana: /move to:20 north ap:3")
    assert (await duel.character("Kandor")).at == (0, 4.5, 0)


async def test_winds_count_the_steps_of_the_whole_turn(duel):
    await duel.play("ana: /effect add name:Winds of Heaven amount:2\nana: /move to:1 north")
    assert "for 2 AP" in await duel.play("ana: /move to:3 north")


async def test_two_commands_are_two_moves(duel):
    assert "5 AP left" in await duel.play("ana: /move to:0.5 north\nana: /move to:0.5 north")


async def test_distance_is_the_same_both_ways(duel):
    await duel.play("host: /host put character:Echthra at:(2, 3, 6)")
    there = await duel.ask("ana: /distance to:Echthra")
    back = await duel.ask("ana: /distance to:Kandor from:Echthra")
    assert '7" away, northeast and 6" higher, in Spear Range' in there
    assert '7" away, southwest and 6" lower' in back


async def test_floating_point_never_adds_an_ap(duel):
    await duel.play("host: /host put character:Kandor at:(1.4, 0)")
    assert "for 3 AP" in await duel.play("ana: /move to:(4.4, 0)")


async def test_large_bases_are_in_melee_when_they_touch(duel):
    await duel.play(
        "host: /host edit character:Kandor tier:4\nhost: /host edit character:Echthra tier:4"
    )
    assert 'moves 3.5"' in await duel.play("ana: /move to:Echthra")
    assert "in Melee" in await duel.ask("ana: /distance to:Echthra")


async def test_overlapping_bases_get_a_note(duel):
    assert "overlaps Echthra" in await duel.play("ana: /move to:(6, 0)")


@pytest.mark.parametrize(
    "lines",
    [
        "ana: /move to:Echthra action:Strike",
        "ana: /move to:Echthra\nana: /act what:Strike",
        "ana: /move to:Echthra\nana: click Strike",
        "ana: click Strike Echthra · 5 AP",
    ],
)
async def test_closing_and_striking_costs_five_however_it_is_typed(duel, lines):
    said = "is up with 2 AP" if "click" in lines else "2 AP left"
    assert said in await duel.play(lines)


async def test_included_steps_pay_for_the_move_before_and_then_the_move_after(duel):
    await duel.play("ana: /move to:1 east\nana: /act what:Strike")
    assert "for 1 AP" in await duel.play("ana: /move to:2 west")
    assert "for 1 AP" in await duel.play("ana: /move to:1 west")
    assert (await duel.character("Kandor")).budget.ap == 2


async def test_a_strike_and_a_retreat_costs_only_the_strike(duel):
    assert "4 AP left" in await duel.play(
        "ana: /act what:Strike\nana: /move to:2 away from Echthra"
    )


async def test_a_charge_with_mastery_includes_more_steps(duel):
    assert "must be from 0 to 7" in await duel.ask("ana: /move to:9 north action:Charge amount:8")
    assert "for 5 AP" in await duel.play("ana: /move to:9 north action:Charge amount:7")


async def test_stance_makes_strikes_dearer_and_halves_their_steps(duel):
    await duel.play("ana: click Defensive Stance")
    assert "for 4 AP" in await duel.play("ana: /move to:1 east action:Strike")


async def test_act_spends_ap_and_says_which_range_reaches(duel):
    text = await duel.play("ana: /act what:Spiritual Effect target:Echthra")
    assert "for 2 AP" in text
    assert "in Spear Range" in text
    assert "2 AP left" in await duel.play("ana: /act what:Rest ap:3")
    assert "Add ap:" in await duel.ask("ana: /act what:Sing")
    assert "2 AP left" in await duel.ask("ana: /act what:Sing ap:3")


async def test_leeway_is_forgiven_once_a_turn_and_never_by_ap(duel):
    await duel.play("host: /encounter set leeway:0.25")
    assert 'moves 1" north for 1 AP' in await duel.play("ana: /move to:1.2 north ap:1")
    assert "for 5 AP" in await duel.play("ana: /undo\nana: /move to:5.2 north")
    assert "for 2 AP" in await duel.play("ana: /move to:1.2 north")


async def test_too_far_names_the_cost_and_offers_to_go_part_of_the_way(duel):
    text = await duel.ask("ana: /move to:12 north")
    assert "12 AP" in text
    assert "7 AP left" in text
    assert duel.last.reply.buttons == ["Go as far as I can", "Ask the Host"]
    assert 'moves 7" north for 7 AP' in await duel.play("ana: click Go as far as I can")
    assert "stale" in await duel.ask("ana: click Go as far as I can")


async def test_the_host_allows_a_move_that_is_too_far(duel):
    await duel.run("ana: /move to:9 north")
    asked = (await duel.run("ana: click Ask the Host")).reply
    assert (asked.private, asked.buttons, asked.pings) == (False, ["Allow", "Deny"], ["host"])
    assert "Only a Host" in await duel.ask("ana: click Allow")
    await duel.run("restart")
    assert "is up with 0 AP" in await duel.play("host: click Allow")
    assert (await duel.character("Kandor")).at == (0, 9, 0)
    assert "stale" in (await press_late(duel.table, "host", asked, "Deny")).text


async def test_a_denied_move_changes_nothing_and_is_logged(duel):
    before = await duel.state()
    await duel.run("ana: /move to:9 north")
    await duel.run("ana: click Ask the Host")
    await duel.play("host: click Deny")
    assert await duel.state() == before
    assert "denies" in await duel.ask("ana: /log")


@pytest.mark.parametrize("effect", ["Immobile", "Bound", "Tar amount:-1"])
async def test_an_immobile_character_cannot_move_but_can_act(duel, effect):
    await duel.play(f"host: /effect add name:{effect} character:Kandor")
    assert "Immobile" in await duel.ask("ana: /move to:1 north")
    assert "for 3 AP" in await duel.play("ana: /act what:Strike")


async def test_moving_is_free_outside_war(duel):
    assert "free" in await duel.play("host: /turn pause\nana: /move to:50 north")
    assert "Kandor is up with 7 AP" in await duel.play("host: /turn begin")


async def test_knock_back_costs_its_target_nothing(duel):
    await duel.play("host: /host push character:Echthra distance:3 from:Kandor")
    assert (await duel.character("Echthra")).at == (10, 0, 0)
    assert "Echthra is up with 7 AP" in await duel.play("ana: /turn end")


async def test_the_host_rules_on_the_last_move_and_gives_ap(duel):
    await duel.play("ana: /move to:4 north")
    assert "5 AP left" in await duel.play("host: /host rule cost:2 reason:downhill")
    assert "8 AP left" in await duel.play("host: /host ap character:Kandor amount:3")
    assert "0 AP left" in await duel.play("host: /host ap character:Kandor amount:-20")
    await duel.play("host: /host ap character:Echthra amount:-2")
    assert "Echthra is up with 5 AP" in await duel.play("ana: /turn end")
    log = await duel.ask("ana: /log")
    assert "downhill" in log
    assert "gives 3 AP" in log


async def test_the_calculator_needs_no_encounter(game):
    for line, expected in [
        ("/cost distance:7.5", "8 AP"),
        ("/cost distance:3 north 4 up", "5 AP"),
        ("/cost distance:1.5 rate:50%", "3 AP"),
        ("/cost distance:far agility:2", "−3"),
        ("/cost distance:17 m agility:4", "no penalty"),
        ("/cost distance:17 game:reclaimers", "Short"),
        ("/cost distance:51 m", "Impossible"),
        ("/cost distance:3 game:majesty agility:2", "Reclaimers only"),
    ]:
        assert expected in await game.ask(f"ana: {line}")


@pytest.mark.parametrize(
    ("lines", "most"),
    [
        ("ana: /move to:Echthra action:Strike", 7),
        ("ana: /move to:Echthra\nana: /act what:Strike", 6),
    ],
)
async def test_a_ruling_prices_the_command_that_moved_and_no_later_one(duel, lines, most):
    await duel.play(lines)
    assert f"from 0 to {most} AP" in await duel.ask("host: /host rule cost:9")
    assert "4 AP left" in await duel.play("host: /host rule cost:0")


async def test_a_landmark_goes_on_a_character_and_a_newcomer_beside_it(duel):
    assert "same spot as Echthra" in await duel.play("host: /host place name:Pit at:Echthra")
    assert '1.5" east of Echthra' in await duel.play("host: /host add name:Imp at:Echthra")
