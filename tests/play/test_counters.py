"""Counters, in both games: who changes them, who reads them, and what 0 means."""

import pytest

from bot.rules import limits
from tests.playing import as_read


@pytest.fixture(params=["duel", "raid"])
def fight(request):
    """Either game, with `hero` and `foe` for the names of its two characters."""
    game = request.getfixturevalue(request.param)
    game.hero, game.foe = ("Kandor", "Echthra") if request.param == "duel" else ("Vex", "Raider")
    return game


async def counters(game, name):
    return [(c.name, c.value, c.most) for c in (await game.character(name)).counters]


async def effects(game, name):
    return [effect.name for effect in (await game.character(name)).effects]


def public(game):
    return as_read("\n".join(m.text for m in game.last.messages if not m.private))


async def test_set_lower_and_restore(fight):
    assert "60/60" in await fight.play("ana: /track name:Endurance amount:60")
    lost = await fight.play("ana: /track name:endurance amount:-14")
    assert lost == f"{fight.hero} loses 14 Endurance: 46/60."
    assert "Endurance 46/60" in await fight.ask("ben: /board")
    assert "60/60" in await fight.play("ana: /track name:Endurance amount:+20")
    await fight.play("ana: /track name:Endurance amount:none")
    assert await counters(fight, fight.hero) == []


@pytest.mark.parametrize(
    ("options", "value", "most"),
    [("5 max:9", 5, 9), ("5/9", 5, 9), ("-2 max:9", 7, 9), ("−2 max:9", 7, 9), ("0", 0, None)],
)
async def test_a_new_counter(fight, options, value, most):
    await fight.play(f"ana: /track name:Ammo amount:{options}")
    assert await counters(fight, fight.hero) == [("Ammo", value, most)]


async def test_the_table_reads_a_foes_change_and_never_its_total(fight):
    await fight.play(f"host: /track name:Grit amount:77 character:{fight.foe}")
    assert fight.last.reply.private
    assert "77" not in public(fight)
    assert "63/77" in await fight.play(f"host: /track name:Grit amount:-14 character:{fight.foe}")
    assert f"{fight.foe} loses 14 Grit." in public(fight)
    assert "63" not in public(fight)
    for question in ("/board", "/log"):
        assert "63/77" in await fight.ask(f"host: {question}")
        assert "/77" not in await fight.ask(f"ana: {question}")
    await fight.play("host: /undo")
    assert "/77" not in public(fight)


async def test_players_track_only_their_own(fight):
    await fight.play("ben: /join name:Uriah")
    for other in (fight.foe, "Uriah", "party"):
        assert "Only" in await fight.ask(f"ana: /track name:Grit amount:5 character:{other}")


async def test_nonsense_is_refused(duel):
    await duel.play("ana: /track name:Ammo amount:6")
    for options, cause in [
        ("name:Ammo amount:lots", "isn't an amount"),
        ("name:Ammo amount:1.5", "isn't an amount"),
        ("name:Ammo amount:999999999", "must be from"),
        ("name:Ammo amount:3/0", "The maximum must be from 1"),
        ("name:Ammo amount:3 max:-1", "The maximum must be from 1"),
        ("name:Ammo amount:7", "over"),
        ("name:Ammo amount:+0", "changes nothing"),
        ("name:Luck amount:-1", "has no Luck yet"),
        ("name:Luck amount:none", "There is no Luck"),
        (f"name:{'x' * 99} amount:1", "32"),
    ]:
        assert cause in await duel.ask(f"ana: /track {options}")


async def test_the_limit_refuses_the_whole_command(fight):
    for number in range(limits.COUNTERS):
        await fight.play(f"host: /track name:C{number} amount:5 character:{fight.foe}")
    assert "limit" in await fight.ask("host: /track name:More amount:5 character:everyone")
    await fight.play(f"host: /track name:C0 amount:-1 character:{fight.foe}")


async def test_no_endurance_is_defeat_and_wear_stops_at_minus_40(duel):
    await duel.play("host: /track name:Endurance amount:60 character:Echthra")
    await duel.play("host: /track name:End amount:-500 character:Echthra")
    assert "Defeated on Echthra" in public(duel)
    assert await counters(duel, "Echthra") == [("Endurance", -40, 60)]
    await duel.play("host: /track name:Endurance amount:+41 character:Echthra")
    assert await effects(duel, "Echthra") == ["Defeated"]
    await duel.play("host: click Back in the fight")
    assert await effects(duel, "Echthra") == []


@pytest.mark.parametrize("counter", ["Resolve", "Passion"])
async def test_the_other_two_only_offer_it(duel, counter):
    assert "would be Defeated" in await duel.play(f"ana: /track name:{counter} amount:-9 max:9")
    assert await effects(duel, "Kandor") == []
    await duel.play("ana: click Defeated")
    assert await effects(duel, "Kandor") == ["Defeated"]


async def test_a_foes_offer_is_the_hosts_alone(duel):
    await duel.play("host: /track name:Resolve amount:9 character:Echthra")
    await duel.play("host: /track name:Resolve amount:-9 character:Echthra")
    offers = [m.private for m in duel.last.messages if "Defeated" in (*m.buttons, *m.text.split())]
    assert offers == [True]


async def test_zero_means_nothing_in_reclaimers(raid):
    await raid.play("ana: /track name:Endurance amount:-99 max:5")
    assert await counters(raid, "Vex") == [("Endurance", -94, 5)]
    assert await effects(raid, "Vex") == []


async def test_wear_typed_as_an_effect_offers_the_counter(duel):
    await duel.play("ana: /track name:Endurance amount:60")
    assert "is a counter" in await duel.ask("ana: /effect add name:Endurance amount:-14")
    assert "46/60" in await duel.play("ana: click Change the counter")
    assert await effects(duel, "Kandor") == []


async def test_the_offer_comes_before_any_counter_is_set(duel):
    assert "is a counter" in await duel.ask("ana: /effect add name:end amount:-14")
    assert "has no Endurance yet" in await duel.ask("ana: click Change the counter")


async def test_a_newcomer_to_a_pack_starts_fresh(fight):
    await fight.play("""
        host: /host add name:Imp count:2
        host: /track name:Grit amount:4/9 character:Imp
        host: /host add name:Imp
    """)
    assert await counters(fight, "Imp 3") == [("Grit", 9, 9)]


async def test_leaving_heals_nothing(fight):
    await fight.play("ben: /join name:Uriah\nben: /track name:Grit amount:4/9")
    await fight.play("ben: /leave\nben: /join")
    assert await counters(fight, "Uriah") == [("Grit", 4, 9)]


async def test_a_name_neither_pings_nor_formats(fight):
    await fight.play("ana: /track name:*@everyone* amount:3")
    assert "@everyone" not in fight.last.text
    assert r"\*" in fight.last.reply.text


@pytest.mark.parametrize("typed", ["name:Wear amount:-14", "name:damage amount:14"])
async def test_wear_given_as_an_effect_offers_the_counter(duel, typed):
    await duel.play("ana: /track name:Endurance amount:60")
    assert "Endurance is a counter" in await duel.ask(f"ana: /effect add {typed}")
    assert "46/60" in await duel.play("ana: click Change the counter")


async def test_a_reply_gives_the_real_change(duel):
    await duel.play("ana: /track name:Endurance amount:60")
    for amount, said in (
        ("+10", "Kandor gains no Endurance: 60/60."),
        ("-4", "Kandor loses 4 Endurance: 56/60."),
        ("+10", "Kandor gains 4 Endurance: 60/60."),
        ("+0 max:40", "Endurance: Kandor 40/40."),
        ("+5 max:30", "Kandor loses 10 Endurance: 30/30."),
        ("-500", "Kandor loses 70 Endurance: −40/30."),
    ):
        assert said in await duel.play(f"ana: /track name:Endurance amount:{amount}")


async def test_a_foes_healing_does_not_tell_how_hurt_it_was(duel):
    for total in ("60/60", "20/60"):
        await duel.play(f"host: /track name:Endurance amount:{total} character:Echthra")
        await duel.play("host: /track name:Endurance amount:+10 character:Echthra")
        assert as_read(duel.last.reply.text) == "Echthra gains 10 Endurance, up to the maximum."


async def test_a_plus_in_the_wear_form_restores(duel):
    await duel.play("host: /track name:Endurance amount:30/60 character:Kandor")
    for typed, left in (("+5", 35), ("5", 30), ("-5", 25)):
        await duel.run("host: click Host…")
        await duel.run("host: click Wear")
        await duel.play(f"host: pick Kandor\nhost: fill Endurance:{typed}")
        assert (await duel.character("Kandor")).counters[0].value == left
