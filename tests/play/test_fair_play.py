"""Nobody spoils another's play."""

import pytest


@pytest.mark.parametrize(
    "effect",
    ["Defeated", "Bound", "Falter amount:7", "Impedance amount:5", "Tar amount:-1"],
)
@pytest.mark.parametrize("who", ["Kandor", "party"])
async def test_only_its_player_or_a_host_stops_a_character_in_majesty(duel, effect, who):
    await duel.play("ben: /join name:Uriah")
    line = f"/effect add name:{effect} character:"
    assert "only its player or a Host" in await duel.ask(f"ben: {line}{who}")
    await duel.play(f"ben: {line}Uriah\nana: {line}Kandor")


async def test_a_player_may_help_another_but_not_take_its_speed_away(duel):
    await duel.play("""
        ben: /join name:Uriah
        ben: /effect add name:Godspeed amount:4 character:Kandor
        host: /effect add name:Immobile character:Kandor
        ben: /effect remove name:Immobile character:Kandor
    """)
    for line in ("remove name:Godspeed", "add name:Godspeed amount:1"):
        assert "only its player" in await duel.ask(f"ben: /effect {line} character:Kandor")


@pytest.mark.parametrize("effect", ["Stunned", "Stuck", "Defeated"])
async def test_only_its_player_or_a_host_stops_a_character_in_reclaimers(raid, effect):
    await raid.play("ben: /join name:Ash")
    assert "only its player" in await raid.ask(f"ben: /effect add name:{effect} character:Vex")
    await raid.play(f"ana: /effect add name:{effect}")


async def test_in_a_pack_that_two_play_each_ends_only_their_own_turn(duel):
    await duel.play("""
        host: /host add name:Wolf count:2 side:party
        host: /host edit character:Wolf 1 owner:ana
        host: /host edit character:Wolf 2 owner:ben
        host: /turn give character:Wolf
        ana: /turn end
    """)
    assert await duel.up() == ["Wolf 2"]
    assert "for 7 AP" in await duel.play("ben: /move to:7 north")
