"""Weapons and Melee Influence, against the rules in docs/majesty.md."""

import pytest

from bot.encounter import commands as c
from bot.games.majesty import strikes
from bot.language.refusal import Refusal
from bot.parts.budgets.points import quote
from bot.parts.budgets.points.commands import PointsAddArea, PointsMove
from bot.rules import battle
from bot.rules.ruleset import extend, preset
from tests.fight import Fight

RULES = preset("majesty")


def duel(apart, weapon="Melee", tier=1, **house_rules):
    """In War. Kandor is up at the origin, and Echthra is so far east."""
    fight = Fight("majesty", **house_rules)
    fight.add("Kandor", "(0, 0)", side="party", speed=14, swiftness=5, weapon=weapon, tier=tier)
    return fight.add("Echthra", f"({apart}, 0)").begin()


def planned(fight, to="Echthra", action="Strike"):
    command = PointsMove(to=to, action=action)
    return quote.read(fight.view, [fight["Kandor"]], command).placed[0]


def influence(fight, striker="Kandor", defender="Echthra", moved=None):
    return strikes.influence(fight.view, fight[striker], fight[defender], moved)


@pytest.mark.parametrize(
    ("weapon", "apart", "length", "cost"),
    [
        ("bow", 7, 0, 3),
        ("bow", 15, 3, 4),
        ("sling", 15, 3, 4),
        ("ranged", 12, 0, 3),
        ("Spear", 10, 3, 4),
        ("Melee", 7, 4, 5),
    ],
)
def test_a_strike_closes_only_to_its_weapons_range(weapon, apart, length, cost):
    plan = planned(duel(apart, weapon))
    assert (plan.length, plan.price.cost, plan.ranged) == (length, cost, weapon != "Melee")


@pytest.mark.parametrize(
    ("to", "action", "length"),
    [
        ("Echthra", None, 4),
        ("Echthra", "Spiritual Effect", 4),
        ("next to Echthra", "Strike", 5.5),
        ("Altar", "Strike", 5),
        ("3 north", "Strike", 3),
        ("1 north then 1 up then Echthra", "Strike", 2),
        ("strike Echthra", None, 0),
    ],
)
def test_a_bow_shortens_only_a_strike_that_goes_to_a_character(to, action, length):
    plan = planned(duel(7, "bow").place("Altar", "(0, 5)"), to, action)
    assert (plan.length, plan.ranged) == (length, length < 3)


def test_a_weapon_never_reaches_less_far_than_melee():
    fight = duel(9, "Dagger", tier=4, ranges={"Dagger": 1.0})
    assert strikes.reach(fight.rules, fight["Kandor"], fight["Echthra"]) == 3
    fight.do(c.Edit(character="Echthra", stats={"tier": 4}))
    command = PointsMove(to="strike Echthra")
    assert quote.read(fight.view, [fight["Kandor"]], command).planned[0].length == 9 - 3.5
    assert strikes.reach(RULES, fight["Kandor"], fight["Echthra"]) == 3.5  # no such range there


@pytest.mark.parametrize(("apart", "notes"), [(3.5, []), (5, ['1.5" past its Melee weapon'])])
def test_a_weapon_falls_short_from_where_wide_bases_touch(apart, notes):
    fight = duel(apart, tier=4).do(c.Edit(character="Echthra", stats={"tier": 4}))
    assert strikes.aim_notes(fight.view, fight["Kandor"], fight["Echthra"], strike=True) == notes


def test_a_melee_strike_at_a_pack_closes_to_the_range_of_the_member_it_goes_to():
    fight = duel(20, tier=4).add("Imp", count=2).do(c.Edit(character="Imp 1", stats={"tier": 4}))
    fight.do(c.Put(character="Imp 1", at="(0, 9)")).do(c.Put(character="Imp 2", at="(7, 0)"))
    assert planned(fight, "Imp").length == 7 - 3  # Melee to Imp 1 would be 3.5"


def test_a_strike_closes_in_unasked_where_leeway_makes_that_free():
    fight = duel(5.2).set(leeway="0.25").act("Kandor", "Strike", "Echthra")
    assert fight["Kandor"].at == (2.2, 0, 0)  # by the two steps that a Strike includes


def test_a_weapon_is_any_range_but_perception_or_a_word_for_one():
    with pytest.raises(Refusal, match="Melee, Spear, Ranged, bow or sling"):
        duel(7, "Perception")
    with pytest.raises(Refusal, match="Melee or Spear"):
        duel(7, "bow", ranges={"Ranged": False})
    assert duel(7, "pike", weapons={"pike": "Spear"})["Kandor"].weapon == "Spear"
    assert duel(7, defaults={"weapon": "Spear"})["Echthra"].weapon == "Spear"


def test_adding_a_target_is_one_ap_with_a_step():
    assert [planned(duel(7), f"{n} north", "Add Target").price.cost for n in (1, 2)] == [1, 2]


def test_magnitudes_by_tier():
    assert [battle.magnitude(RULES, tier) for tier in range(6)] == [0, 1, 3, 7, 12, 12]
    assert battle.magnitude(extend("majesty", {"magnitudes": {"0": False}}), 0) == 0


@pytest.mark.parametrize(
    ("lead", "adjustments"),
    [(-8, 0), (0, 0), (1, 1), (6, 1), (7, 2), (13, 2), (14, 3), (20, 3), (21, 4)],
)
def test_a_lead_of_one_and_each_seven_give_an_adjustment(lead, adjustments):
    assert battle.influence(RULES, [1] * (12 + lead), [4]) == adjustments


def test_house_rules_change_the_leads():
    rules = extend("majesty", {"influence": {"least": 2, "every": 3}})
    assert [battle.influence(rules, [1] * lead, []) for lead in (1, 2, 3)] == [0, 1, 2]


@pytest.mark.parametrize(("ally", "adjustments"), [(None, 0), (0, 0), (2, 1), (3, 2)])
def test_a_lone_defender_of_tier_one(ally, adjustments):
    fight = duel(3)
    if ally is not None:
        fight.add("Ally", "(6, 0)", side="party", tier=ally)
    assert influence(fight) == adjustments
    said = fight.act("Kandor", "Strike", "Echthra").public
    assert (
        said.count("Influence") == said.count(f"Melee Influence {adjustments}") == bool(adjustments)
    )


def flanked(**ally):
    """Kandor and an ally of Tier 3 stand either side of Echthra, for an Influence of 2."""
    return duel(3).add("Ally", "(6, 0)", side="party", tier=3, **ally)


def test_each_side_counts_those_within_melee_range_of_the_defender():
    assert influence(flanked().add("Imp", "(3, 3)")) == 1
    assert influence(flanked().add("Imp", "(3, 3.01)")) == 2
    assert influence(flanked().add("Imp", "(-2, 0)", tier=4)) == 2
    assert influence(flanked().add("Pastor", "(3, 3)", side="bystanders", tier=4)) == 2


def test_bases_that_touch_are_in_melee_however_wide():
    fight = duel(3, bases={"4": 12.0}).add("Giant", "(9.75, 0)", side="party", tier=4)
    assert influence(fight) == 2
    assert influence(duel(9, tier=2, ranges={"Melee": 9.0})) == 1


def test_the_defeated_do_not_count():
    assert influence(flanked().effect("Ally", "Defeated")) == 0
    assert influence(duel(3).effect("Echthra", "Defeated")) == 1
    assert influence(flanked().effect("Kandor", "Defeated"), "Ally") == 1


@pytest.mark.parametrize(("at", "radius", "left"), [(6, 1, 0), (0, 1, 0), (3, 1, 0), (3, 9, 2)])
def test_nobody_counts_across_a_dominion(at, radius, left):
    barrier = PointsAddArea(name="Barrier", size=str(radius), at=f"({at}, 0)", edge="dominion")
    assert influence(flanked().do(barrier)) == left


def test_the_hidden_are_left_out_of_what_players_read():
    fight = flanked(hidden=True)
    assert (influence(fight), influence(fight, "Ally")) == (0, 2)
    assert "Influence" not in fight.act("Kandor", "Strike", "Echthra").public
    assert influence(flanked().add("Lurker", "(3, 3)", tier=4, hidden=True)) == 2
    assert influence(flanked().do(c.Hide(character="Echthra", hidden=True))) == 2
    assert influence(duel(3).do(c.Hide(character="Echthra", hidden=True))) == 0


def test_only_a_strike_in_melee_at_another_side_has_influence():
    fight = flanked().place("Altar", "(1, 0)").add("Friend", "(0, 2)", side="party")
    assert influence(fight, defender="Altar") == influence(fight, defender="Friend") == 0
    fight.do(c.Put(character="Kandor", at="(-4, 0)"))
    assert influence(fight) == 0
    assert influence(fight, moved={fight["Kandor"].id: (0, 0, 0)}) == 2


def test_a_dominion_that_follows_the_striker_comes_along():
    fight = flanked().do(c.Put(character="Kandor", at="(-9, 0)"))
    fight.do(PointsAddArea(name="Barrier", size="1", on="Kandor", edge="dominion"))
    assert influence(fight, moved={fight["Kandor"].id: (0, 0, 0)}) == 0


@pytest.mark.parametrize(("north", "sensed"), [(3, True), (3.01, False)])
def test_passing_a_hidden_opponent_tells_only_the_host(north, sensed):
    fight = duel(20).add("Lurker", f"(3, {north})", hidden=True).move("Kandor", "6 east")
    assert ("Lurker" in fight.secret) is sensed
    assert fight.public == duel(20).move("Kandor", "6 east").public


def test_one_who_finds_no_room_beside_a_foe_stays_on_the_level():
    fight = duel(7.1)
    for name, at in (("Left", "(4.3, 1.5)"), ("Right", "(4.3, -1.5)"), ("Ahead", "(4.1, 0)")):
        fight.add(name, at, side="party")
    assert planned(fight).path[-1] == (4.1, 0, 0)
