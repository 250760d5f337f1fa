"""What a card says and offers, and that it is taken in at a glance."""

from statistics import median

import pytest

from tests.playing import ROOT, as_read


def card_of(game):
    """The public message that the last line made or changed, if it is a card."""
    cards = [m for m in game.last.messages if "Host…" in m.buttons and "Log" not in m.buttons]
    return next((m for m in cards if not m.private and "Begin" not in m.buttons), None)


async def measured(game, script):
    """The words, buttons and entries of a script's cards, as each was posted or changed."""
    game.table.base, cards = ROOT / "data", []
    for line in (ROOT / "data" / script).read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            await game.run(line)
            cards += filter(None, [card_of(game)])
    words = [sum(any(map(str.isalnum, word)) for word in card.text.split()) for card in cards]
    buttons = [len([b for b in card.buttons if b != "Interrupt"]) for card in cards]
    return words, buttons, [len(card.options) for card in cards]


@pytest.mark.parametrize("script", ["church.txt", "warehouse.txt"])
async def test_a_card_has_few_words_buttons_and_entries(game, script):
    words, buttons, entries = await measured(game, script)
    print(script, len(words), [(median(each), max(each)) for each in (words, buttons, entries)])  # noqa: T201
    assert len(words) > 15
    assert median(words) <= 50
    assert max(buttons) <= 7
    assert median(entries) <= 16


async def test_each_tap_rewrites_the_turn_and_the_log_keeps_the_sum(duel):
    await duel.play("ana: click Pass\nhost: click Strike Kandor")
    assert "including 2 steps" not in card_of(duel).text
    await duel.play("host: pick Quick Strike Kandor")
    host = duel.table.member("host")
    assert as_read(card_of(duel).text).splitlines()[:5] == [
        "Kandor passed; 7 AP unused.",
        "",
        f'Echthra is up with 0 AP, enough for 1" · Cycle 1 · Segment 1 {host.mention}',
        'So far: Echthra moved 4" to Kandor, used Strike.',
        "Echthra uses Quick Strike on Kandor for 2 AP.",
    ]
    await duel.play("host: click Undo\nhost: /undo\nhost: click Pass")
    assert "including 2 steps" in await duel.ask("ana: /log")


async def test_wear_and_narration_outlast_the_next_tap_but_not_an_undo(duel):
    await duel.play("""
        ana: pick Somewhere else…
        ana: fill To:Echthra Say:For the King
        ana: click Strike
        host: click Wear on Echthra
        host: fill Endurance:14 Max:60
        ana: pick Quick Strike
    """)
    assert "For the King" in card_of(duel).text
    assert "Echthra loses 14 Endurance" in as_read(card_of(duel).text)
    await duel.play("ana: click Undo")
    assert "used Quick Strike" not in card_of(duel).text


@pytest.fixture
async def melee(game):
    """Three imps stand between Kandor and their boss."""
    await game.play("""
        host: /encounter start game:majesty
        ana: /join name:Kandor speed:7 swiftness:5 at:(0, 0)
        host: /host add name:Imp count:3 speed:7 at:(0, 1.6)
        host: /host add name:Echthra speed:7 tier:3 at:(0, -2.9)
        host: /turn begin
    """)
    return game


def strikes(card):
    return [label.split(" · ")[0] for label in card.options if label.startswith("Strike")]


async def test_a_pack_has_one_slot_and_whoever_was_last_struck_comes_first(melee):
    imp, boss = strikes(card_of(melee))
    assert (imp[:-2], boss) == ("Strike Imp", "Strike Echthra")
    await melee.play("ana: pick Quick Strike Imp\nana: pick Strike Echthra\nana: click End turn")
    await melee.play("host: click Pass\nhost: click Pass")
    card = card_of(melee)
    assert card.buttons == ["Strike Echthra · 3 AP", "Pass", "Target…", "Move…", "Host…"]
    assert strikes(card) == [boss, imp]
    assert card.options.index("Quick Strike Echthra · 2 AP") < card.options.index(
        "Defensive Stance"
    )


async def test_the_boss_is_never_crowded_out(melee):
    for name in ("Ash", "Bane", "Crow", "Dirge", "Ember"):
        await melee.play(f"host: /host add name:{name} at:next to Kandor")
    await melee.ask("ana: /board")
    assert len(strikes(melee.last.reply)) == 4
    assert "Strike Echthra" in strikes(melee.last.reply)


async def test_the_board_brings_controls_that_change_the_card(duel):
    await duel.ask("ana: /board")
    await duel.play("ana: click Strike Echthra")
    assert card_of(duel).edit
    assert all(message.private or message.edit for message in duel.last.messages)


async def test_interrupt_is_there_while_somebody_visible_stands_ready(duel):
    await duel.play("host: /host add name:Lurker hidden:yes swiftness:4\nana: pick Carry")
    assert "Interrupt" not in card_of(duel).buttons
    await duel.play("host: /undo\nana: pick Stand Ready")
    assert "Nobody of yours stands ready" in await duel.ask("ben: click Interrupt")
    assert "for Kandor" in await duel.ask("ana: click Interrupt")
    await duel.play("ana: click Strike Echthra")
    assert (await duel.character("Kandor")).budget.ap == 2
    assert await duel.up() == ["Echthra"]


async def test_a_packs_label_says_that_all_will_move(game):
    await game.play("""
        host: /encounter start game:majesty
        ana: /join name:Sera at:(0, 0)
        host: /host add name:Imp count:3 speed:7 swiftness:9 at:(0, 30)
        host: /host put character:Imp 1 and 2 at:(0, 5)
        host: /turn begin
    """)
    assert card_of(game).buttons[0] == "All close on Sera · 2 can Strike"


async def test_an_action_that_the_move_has_paid_for_costs_no_extra_ap(duel):
    await duel.play("host: /host put character:Echthra at:(6, 0)\nana: pick More…")
    await duel.play("ana: pick Echthra")
    assert "Charge Echthra · no extra AP" in card_of(duel).options


async def test_reactions_take_the_place_of_a_button_that_do_also_opens(raid):
    await raid.play("ana: click Go to Raider\nana: click Attack Raider")
    assert card_of(raid).buttons[1:] == ["Pass", "Roll", "Avoid", "Target…", "Do…", "Host…"]


async def test_the_turn_so_far_forgets_whoever_is_hidden_meanwhile(duel):
    await duel.play("ana: pick Echthra\nhost: /host hide character:Echthra\nana: pick Spiritual")
    assert "Echthra" not in card_of(duel).text.partition("\n\n")[2]


@pytest.mark.parametrize("taps", ["click Strike", "click Target\npick Echthra\npick Strike"])
async def test_a_tap_on_a_typed_reply_leaves_one_current_account(duel, taps):
    await duel.play("ana: /move to:2 east\nana: /undo")
    for tap in taps.splitlines():
        await duel.run(f"ana: {tap}")
    assert as_read(card_of(duel).text).splitlines() == [
        "Kandor is up with 2 AP · Cycle 1 · Segment 1",
        'Kandor moves 4" to Echthra and uses Strike for 5 AP.',
    ]


async def test_a_tap_on_a_typed_reply_in_reclaimers_drops_what_it_undoes(raid):
    await raid.play("ana: /move to:Yard\nana: click Undo")
    assert as_read(card_of(raid).text).startswith("The party is up: Vex\nUndone: Vex moves")


async def test_undo_stays_until_the_turn_is_back_at_its_start(duel):
    await duel.play("""
        ana: pick Defensive Stance
        ana: /act what:Spiritual Effect target:Echthra
        host: click Wear on Echthra
        host: fill Endurance:14 Max:60
    """)
    for who in ("host", "ana", "ana"):
        assert "Undo" in card_of(duel).buttons
        await duel.play(f"{who}: click Undo")
    assert "Undo" not in card_of(duel).buttons
    assert not (await duel.character("Kandor")).effects


@pytest.mark.parametrize("undo", ["/undo", "click Undo"])
async def test_the_next_undo_passes_over_a_secret_step(raid, undo):
    await raid.play(f"""
        ana: /move to:Yard
        host: /host add name:Lurker hidden:yes at:Tower
        ana: /move to:Keep
        ana: {undo}
    """)
    assert "Undone: Vex moves Close to Yard" in await raid.play("ana: click Undo")
    assert "Undo" not in card_of(raid).buttons
    assert (await raid.character("Lurker")).hidden


async def test_a_card_gives_the_ap_once_and_no_tap_gives_the_sum(duel):
    for line in ("click Target", "pick Echthra", "pick Strike"):
        await duel.run(f"ana: {line}")
    assert "2 AP left" in as_read(duel.last.reply.text)
    assert "AP left" not in card_of(duel).text
    assert "Strike costs" not in duel.last.text
    await duel.play("host: /undo")
    assert "Strike costs" in await duel.play("ana: /move to:Echthra action:Strike")


async def test_a_packs_label_says_how_few_arrive_or_can_act(game):
    await game.play("""
        host: /encounter start game:majesty
        ana: /join name:Sera at:(0, 0)
        ben: /join name:Tir at:(0, -20)
        host: /host add name:Imp count:3 speed:7 swiftness:9 at:(0, 30)
        host: /host put character:Imp 1 and 2 at:(0, 5)
        host: /turn begin
    """)
    labels = {label.split(" · ")[0]: label for label in card_of(game).options}
    assert labels["Sera"].endswith(" AP · 2 arrive")
    assert labels["Tir"] == "Tir · 7 AP · none arrive"
    assert labels["Away from Sera"] == "Away from Sera · 7 AP"
    await game.play("host: pick Sera")
    assert card_of(game).buttons[0] == "Strike Sera · 1 AP more · only 2 can"


@pytest.fixture
async def attacked(raid):
    """A Raider has attacked Vex, unrolled, in a melee that ben's Moth is in too."""
    await raid.play("""
        ben: /join name:Moth at:Gate weapon:short agility:4
        host: /host add name:Boss at:Keep
        ana: click Pass
        host: /move to:Vex character:Raider
        host: click Attack Vex
    """)
    return raid


async def test_an_earlier_turns_reactions_share_a_button(attacked):
    await attacked.ask("ben: click Target")
    await attacked.ask("ben: pick Boss")
    assert "Keep Close from Boss · no penalty" in attacked.last.reply.options
    await attacked.play("ben: pick Keep Close")
    attack, *rest = card_of(attacked).buttons
    assert attack.startswith("Attack Boss")
    assert rest == ["Undo", "End turn", "Attack of Opportunity", "React…", "Target…", "Host…"]
    assert "Nobody of yours" in await attacked.ask("ben: click React")
    await attacked.ask("ana: click React")
    assert attacked.last.reply.buttons == ["Avoid · Vex"]
    await attacked.ask("host: click React")
    assert attacked.last.reply.buttons == [
        "Roll · Raider",
        "Avoid · Vex",
        "Attack of Opportunity · Raider",
    ]
    assert "Vex reacts: Avoid" in await attacked.play("ana: click Avoid")


async def test_target_leads_to_what_a_crowded_card_leaves_out(attacked):
    await attacked.ask("ben: click Target")
    await attacked.ask("ben: click Do…")
    assert "Something else…" in attacked.last.reply.options


async def test_a_catch_up_leaves_out_the_players_own_roll(raid):
    await raid.play("ana: /move to:Raider\nana: click Attack\nana: click Roll\nana: fill Bonus:3")
    assert "Attack rolls" in card_of(raid).text
    await raid.play("host: click Attack Vex")
    assert "Attack rolls" not in card_of(raid).text
