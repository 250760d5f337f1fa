"""Weapons, Melee Influence and Add Target, and /distance with everyday phrases."""

import pytest


@pytest.mark.parametrize(
    ("weapon", "apart", "cost", "moved"),
    [("bow", 7, 3, 0), ("sling", 15, 4, 3), ("Spear", 10, 4, 3), ("melee", 7, 5, 4)],
)
async def test_a_strike_closes_only_to_its_weapons_range(duel, weapon, apart, cost, moved):
    await duel.play(f"""
        host: /host edit character:Kandor weapon:{weapon}
        host: /host put character:Echthra at:({apart}, 0)
    """)
    assert f"with Strike {cost} AP" in await duel.ask("ana: /distance to:Echthra")
    assert f"for {cost} AP" in await duel.play("ana: /move to:Echthra action:Strike")
    assert (await duel.character("Kandor")).at == (moved, 0, 0)


async def test_a_move_with_no_strike_still_goes_into_melee(duel):
    await duel.play("host: /host edit character:Kandor weapon:bow\nana: /move to:Echthra")
    assert (await duel.character("Kandor")).at == (4, 0, 0)


async def test_a_weapon_comes_back_with_its_character(duel):
    assert "Ranged weapon" in await duel.play("ben: /join name:Archer weapon:BOW")
    await duel.play("host: /encounter end\nhost: /encounter start game:majesty\nben: /join")
    assert (await duel.character("Archer")).weapon == "Ranged"


async def test_act_asks_before_a_strike_that_its_steps_dont_bring_in_range(duel):
    assert '4" past its Melee weapon' in await duel.ask("ana: /act what:Strike target:Echthra")
    assert 'moves 4" to Echthra and uses Strike for 5 AP' in await duel.play("ana: click Close in")
    assert "4 AP left" in await duel.play("host: /host rule cost:0")


async def test_a_suggestion_counts_the_area_of_whoever_is_taken_along(duel):
    await duel.play("""
        host: /host add name:Steed side:bystanders at:(0, 2)
        host: /area add name:Gallop size:3 on:Steed amount:x2
    """)
    assert "4 AP" in (await duel.run("ana: type /move with:Steed to:8 east")).choices[0]
    assert "for 4 AP" in await duel.play("ana: /move to:8 east with:Steed")


async def test_act_takes_a_range_and_remembers_it(duel):
    await duel.play("ana: /act what:Strike target:Echthra range:spear")
    assert "for 3 AP" in await duel.play("ana: /move to:Echthra action:Strike")
    assert (await duel.character("Kandor")).at == (0, 0, 0)


@pytest.mark.parametrize("weapon", ["cannon", "Perception", "12", "short"])
async def test_an_unknown_weapon_gets_the_known_ones(duel, weapon):
    assert "Melee, Spear, Ranged, bow or sling" in await duel.ask(f"ben: /join weapon:{weapon}")


async def test_in_reclaimers_a_weapon_is_a_band(raid):
    assert "\nWeapon range Short" in await raid.play("ben: /join name:Kit weapon:short")
    assert "Short weapon: no penalty" in await raid.ask("ben: /distance to:Raider")
    assert "must be" in await raid.ask("host: /host add name:Archer weapon:bow")


@pytest.fixture
async def melee(duel):
    """Kandor is in Melee Range of Echthra, and both are Tier 1."""
    await duel.play("host: /host put character:Kandor at:(5, 0)")
    return duel


async def influence(game):
    text = await game.play("ana: /act what:Strike target:Echthra")
    return int(text.partition("Melee Influence ")[2][:1] or 0)


@pytest.mark.parametrize(("tiers", "adjustments"), [((), 0), ((2,), 1), ((3,), 2), ((0,), 0)])
async def test_melee_influence(melee, tiers, adjustments):
    for tier in tiers:
        await melee.play(f"ben: /join name:Uriah tier:{tier} at:(7, 2.5)")
    assert await influence(melee) == adjustments


@pytest.mark.parametrize(
    ("change", "adjustments"),
    [
        ("/effect add name:Defeated character:Uriah", 0),
        ("/host hide character:Uriah", 0),
        ("/host put character:Uriah at:(7, 9)", 0),
        ("/area add name:Barrier size:1 on:Uriah edge:dominion", 0),
        ("/host edit character:Uriah side:bystanders", 0),
        ("/host add name:Imp at:(9, 0)", 1),
        ("/host add name:Imp at:(9, 0) hidden:yes", 2),
    ],
)
async def test_who_counts_for_influence(melee, change, adjustments):
    await melee.play(f"ben: /join name:Uriah tier:3 at:(7, 2.5)\nhost: {change}")
    assert await influence(melee) == adjustments


async def test_influence_is_as_it_stands_after_the_move(duel):
    await duel.play("ben: /join name:Uriah tier:2 at:(7, 2.5)")
    assert "Melee Influence 1" in await duel.play("ana: /move to:Echthra action:Strike")


async def test_add_target_is_1_ap_with_a_step_included(duel):
    assert "for 1 AP" in await duel.play("ana: /move to:1 north action:Add Target")
    assert "for 2 AP" in await duel.play("ana: /move to:2 north action:Add Target")


async def test_distance_reads_phrases(duel):
    for phrase, answer in [
        ("flee", 'that way: 7".\nGetting there: 7 AP'),
        ("back off 2", 'that way: 2".\nGetting there: 2 AP'),
        ("chase Echthra", 'that way: 4".\nGetting there: 4 AP'),
        ("climb 3", 'that way: 3".\nGetting there: 3 AP'),
        ("nearest foe", "Kandor to Echthra"),
        ("strike Echthra", "with Strike 5 AP"),
        ("charge Echthra", "with Charge"),
    ]:
        assert answer in await duel.ask(f"ana: /distance to:{phrase}")


@pytest.mark.parametrize("phrase", ["flee", "chase Echthra", "charge Echthra"])
async def test_distance_quotes_what_the_move_then_costs(duel, phrase):
    await duel.play("host: /host put character:Echthra at:(9, 0)")
    quoted = (await duel.ask(f"ana: /distance to:{phrase}")).splitlines()[1].split()[-2]
    assert f"for {quoted} AP" in await duel.play(f"ana: /move to:{phrase}")


async def test_with_no_ap_to_go_by_fleeing_needs_a_length(duel):
    await duel.play("host: /turn pause")
    assert "Try 4 away from Echthra" in await duel.ask("ana: /distance to:flee")
