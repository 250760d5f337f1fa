"""Who hears a Song, and what Winds of Heaven does to their steps."""

import pytest

from bot.encounter import commands as c
from bot.encounter.commands import Sing
from bot.games.majesty import hearing
from bot.parts.budgets.points import prices, quote
from bot.parts.budgets.points.commands import PointsAddArea, PointsMove
from bot.parts.budgets.points.words import sums
from bot.parts.budgets.points.zones import Zones
from bot.parts.field.areas.terrain import Barriers
from bot.rules import battle
from bot.rules.ruleset import preset
from tests.fight import Fight
from tests.general.maps import laid

WINDS = "Winds of Heaven"


def choir(at, potency=3, *, side="party", tier=1, hidden=False, song=WINDS, **house_rules):
    """In War. Tirzaiel sings at the origin, and Kandor is up with the first of two Turns."""
    fight = Fight("majesty", **house_rules).add("Tirzaiel", "(0, 0)", side="party", hidden=hidden)
    fight.add("Kandor", at, side=side, speed=14, swiftness=5, tier=tier)
    return fight.do(Sing(character="Tirzaiel", song=song, amount=potency)).begin()


def area(fight, size, at=None, edge="wall", **options):
    name = f"Room {'ABCD'[len(fight.state.areas)]}"
    return fight.do(PointsAddArea(name=name, size=size, at=at, edge=edge, **options))


def steps(fight, to, who="Kandor"):
    (move,) = quote.read(fight.view, [fight[who]], PointsMove(to=to)).placed
    assert move.price.cost == move.price.steps
    return sums.step_sum(move.pace, move.price.steps)


def test_a_song_reaches_less_far_through_a_wall_and_not_through_two():
    assert [battle.song_range(preset("majesty"), walls) for walls in range(3)] == [12, 7, None]


def test_winds_help_from_the_step_after_the_one_that_arrives_in_range():
    fight = choir("(14, 0)")
    assert steps(fight, "(5, 0)") == "1 + 1 + 2 + 2 + 2 + 1"
    assert fight.move("Kandor", "(5, 0)")["Kandor"].budget.spent == 6


@pytest.mark.parametrize(
    ("side", "tier", "sum_"),
    [
        ("foes", 0, "0.5 + 0.5 + 1 + 1"),
        ("foes", 1, "0.5 + 0.5 + 1 + 1"),
        ("foes", 2, "1 + 1 + 1"),
        ("party", 2, "2 + 2"),
    ],
)
def test_winds_slow_opponents_up_to_tier_one(side, tier, sum_):
    assert steps(choir("(5, 0)", 2, side=side, tier=tier), "3 north") == sum_


def test_a_bystander_is_neither_helped_nor_slowed():
    fight = choir("(5, 0)").add("Pastor", "(0, 3)", side="bystanders")
    assert Zones(fight.view).of(fight["Pastor"]) == ()


def test_the_singer_is_always_in_range():
    assert steps(choir("(5, 0)", 20), "30 north", "Tirzaiel") == "15×2"


def test_leaving_the_range_ends_the_help():
    assert steps(choir("(10, 0)", 5), "6 east") == "2 + 2 + 1 + 1"


def test_potency_counts_only_steps_in_range_over_all_the_moves_of_a_turn():
    fight = choir("(14, 0)").move("Kandor", "2 west").move("Kandor", "2 east")
    assert fight["Kandor"].budget.sung == ((WINDS, 1),)
    assert steps(fight, "8 west") == "1 + 1 + 2 + 2 + 1 + 1"
    fight.move("Kandor", "4 west")
    assert steps(fight, "4 west") == "2 + 1 + 1"
    assert steps(fight.end_turn(), "7 west") == "2 + 2 + 2 + 1"


def test_readied_steps_go_on_counting_the_potency():
    fight = choir("(5, 0)").move("Kandor", "4 north").end_turn(ready=True)
    assert steps(fight, "4 south") == "2 + 1 + 1"


def test_two_singers_and_the_same_effect_by_hand_count_once():
    fight = choir("(5, 0)", 2).add("Alto", "(0, 3)", side="party").do(c.Pause())
    fight.do(Sing(character="Alto", song=WINDS, amount=3)).begin().effect("Kandor", WINDS, "1")
    assert steps(fight, "7 north") == "2 + 2 + 2 + 1"


def test_a_song_begun_in_war_waits_for_the_end_of_that_turn():
    fight = Fight("majesty").add("Kandor", "(0, 0)", side="party", speed=14).begin()
    fight.do(Sing(character="Kandor", song=WINDS, amount=1))
    assert steps(fight, "3 north") == "1 + 1 + 1"
    assert hearing.singers(fight.do(c.Pause()).state) == [fight["Kandor"]]
    assert steps(fight.begin().end_turn(), "3 north") == "2 + 1"


@pytest.mark.parametrize(
    "ending",
    [
        Sing(character="Tirzaiel", song="stop"),
        c.AddEffect(character="Tirzaiel", name="Defeated"),
        c.Remove(name="Tirzaiel"),
    ],
)
def test_a_song_ends_with_its_singer(ending):
    assert steps(choir("(5, 0)").do(ending), "2 north") == "1 + 1"


@pytest.mark.parametrize("song", ["Hymn of Dawn", "Godspeed"])
@pytest.mark.parametrize("side", ["party", "foes"])
def test_any_other_song_is_a_label(song, side):
    fight = choir("(5, 0)", song=song, side=side)
    assert hearing.song_effect(fight.rules, fight["Tirzaiel"], fight["Kandor"]) is None


@pytest.mark.parametrize("side", ["party", "foes"])
def test_a_hidden_singer_changes_nothing(side):
    sung = choir("(5, 0)", side=side, hidden=True)
    silent = choir("(5, 0)", side=side, hidden=True).do(Sing(character="Tirzaiel", song="stop"))
    for fight in (sung, silent):
        assert prices.reach(fight.view, fight["Kandor"]) == prices.Reach(7, 7, 7)
    assert (
        sung.move("Kandor", "(0, 13)", ap=7).public == silent.move("Kandor", "(0, 13)", ap=7).public
    )


def test_a_hidden_singer_does_not_silence_the_next():
    fight = choir("(5, 0)", hidden=True).add("Alto", "(0, 3)", side="party").do(c.Pause())
    fight.do(Sing(character="Kandor", song=WINDS, amount=1))
    fight.do(Sing(character="Alto", song=WINDS, amount=2)).begin()
    assert steps(fight, "5 north") == "2 + 2 + 1"


def test_through_one_wall_a_song_reaches_seven_inches():
    assert steps(area(choir("(9, 0)"), "4 x 4", "(0, 0)"), "6 west") == "1 + 1 + 2 + 2"
    assert steps(area(choir("(5, 0)", 9), "4 x 4", "(0, 0)"), "6 east") == "2 + 2 + 1 + 1"


def test_a_song_does_not_pass_two_walls():
    assert steps(area(choir("(5, 0)"), "1 x 9", "(3, 0)"), "1.5 west") == "1 + 1"
    nested = area(area(choir("(5, 0)"), "2 x 2", "(0, 0)"), "4 x 4", "(0, 0)")
    assert steps(nested, "2 north") == "1 + 1"


def test_a_song_is_heard_again_past_the_end_of_a_wall():
    fight = area(choir("(10, 0)", 1), "1 x 2", "(5, 0)")
    assert steps(fight, "6 north") == "1 + 1 + 1 + 2 + 1"


def test_walls_elsewhere_leave_the_range_as_it_is():
    fight = area(choir("(16, 0)"), "1 x 1", "(50, 50)")
    assert steps(fight, "8 west") == "1 + 1 + 1 + 1 + 2 + 2"


@pytest.mark.parametrize(
    ("centre", "radius", "sum_"),
    [("(0, 0)", "2", "1 + 1 + 1 + 1"), ("(5, 0)", "1", "1 + 1 + 2"), ("(0, 0)", "9", "2 + 2")],
)
def test_a_dominion_stops_a_song_both_ways(centre, radius, sum_):
    assert steps(area(choir("(5, 0)"), radius, centre, "dominion"), "4 north") == sum_


def test_a_dominion_that_follows_the_mover_goes_with_it():
    fight = area(choir("(5, 0)"), "2", edge="dominion", on="Kandor")
    assert steps(fight, "4 north") == "1 + 1 + 1 + 1"
    assert steps(fight, "5 west") == "1 + 1 + 1 + 2"


def test_house_rules_change_a_songs_reach_and_whom_it_slows():
    songs = {"range": 4.0, "through_wall": 6.0, "slows_up_to_tier": 2}
    assert steps(choir("(6, 0)", songs=songs), "4 west") == "1 + 1 + 2"
    assert steps(area(choir("(7, 0)", songs=songs), "1 x 1", "(0, 0)"), "3 west") == "1 + 2"
    assert steps(choir("(3, 0)", side="foes", tier=2, songs=songs), "1 west") == "0.5 + 0.5"
    assert steps(choir("(3, 0)", side="foes", opposing={WINDS: False}), "1 west") == "1"


def test_among_walls_each_short_step_is_tested_for_range():
    fight = area(choir("(7.25, 0)"), "4 x 4", "(0, 0)").effect("Kandor", "Mud", "x0.25")
    assert steps(fight, "1.25 west") == "0.25 + 0.5 + 0.5"


def test_a_song_that_does_nothing_for_a_mover_does_not_silence_the_next():
    fight = choir("(5, 0)", song="Hymn").do(c.Pause())
    fight.do(Sing(character="Kandor", song=WINDS, amount=1)).begin()
    assert steps(fight, "3 north") == "2 + 1"


def test_the_ground_and_a_wall_together_stop_a_song():
    fight = area(
        choir("(5, 0, -1)").do(c.Put(character="Tirzaiel", at="(0, 0, 1)")), "4 x 4", "(0, 0)"
    )
    assert steps(fight, "2 north") == "1 + 1"


def test_each_mover_of_one_scene_hears_for_itself():
    fight = choir("(5, 0)").add("Alto", "(0, 5)", side="party").add("Imp", "(-5, 0)")
    area(fight.add("Lord", "(0, -5)", tier=2), "1", edge="dominion", on="Kandor")
    zones = hearing.SongZones(fight.rules, fight.state)
    heard = {
        who: [zone.name for zone in zones.of(fight[who]) if zone.holds((0, 9, 0))]
        for who in ("Alto", "Kandor", "Imp", "Lord")
    }
    assert heard == {"Alto": [WINDS], "Kandor": [], "Imp": ["Opposing Winds"], "Lord": []}


def test_a_song_tells_how_far_off_it_begins():
    fight = choir("(20, 0)")
    (zone,) = hearing.SongZones(fight.rules, fight.state).of(fight["Kandor"])
    assert [zone.clearance((x, 0, 0)) for x in (5, 20)] == pytest.approx([0, 8], abs=0.01)


def test_two_movers_each_take_their_own_dominion_along():
    fight = choir("(5, 0)").add("Alto", "(0, 9)", side="party")
    area(area(fight, "1", edge="dominion", on="Kandor"), "3", edge="dominion", on="Alto")
    zones = hearing.SongZones(fight.rules, fight.state)
    heard = [zones.of(fight[who])[0].holds((-2, 0, 0)) for who in ("Kandor", "Alto")]
    assert heard == [False, True]  # only Alto's is wide enough to take in the singer


def test_a_maps_wall_and_a_buildings_are_two():
    fight = laid(Fight("majesty"))  # a wall runs north to south through (0, 0)
    barriers = Barriers(area(fight, "1", "(3, 0)").state)
    heard = [hearing.carries_song(fight.rules, barriers, (-2, 0, 0), (x, 0, 0)) for x in (1, 3)]
    assert heard == [True, False]
