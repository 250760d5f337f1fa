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
