"""Every modifier to a test, with its cause, against the rules in docs/reclaimers.md."""

import pytest

from bot.encounter import commands as c
from bot.encounter.prompts import Choice
from bot.encounter.protocols.game import game_of
from bot.games.reclaimers import menus, shortcuts
from bot.language.refusal import Refusal
from tests.fight import Fight


def scene(**house_rules):
    """Calm. Vex has a Short weapon at the Gate, and a Raider is Close at the Yard."""
    fight = Fight("reclaimers", **house_rules).place("Gate").place("Yard", "close from Gate")
    return fight.add("Vex", "Gate", side="party", weapon="short").add("Raider", "Yard")


def in_cover(fight):
    return fight.effect("Raider", "In Cover")


def pinned(fight):
    return fight.add("Brute", "Gate", threat=3).add("Dog", "Gate")


def melee(friends, foes=0):
    def arrange(fight):
        fight.do(c.Put(character="Vex", at="Yard"))
        for at in range(friends):
            fight.add(f"Friend {'ABCDE'[at]}", "Yard", side="party")
        return fight.add("Dog", "Yard", count=foes) if foes else fight

    return arrange


def suffering(*effect, near=False):
    return lambda fight: (melee(0)(fight) if near else fight).effect("Vex", *effect)


ROWS = [
    (lambda fight: fight, "no penalty", None),
    (in_cover, "−2", "−2 for a target In Cover"),
    (lambda fight: melee(0)(in_cover(fight)), "no penalty", None),
    (pinned, "−3", "−3 for being in melee with Brute (Threat 3)"),
    (lambda fight: pinned(fight).effect("Brute", "Defeated"), "−1", "Dog (Threat 1)"),
    (melee(1), "+1", "+1 for outnumbering, 2 to 1"),
    (melee(2), "+2", "+2 for outnumbering, 3 to 1"),
    (melee(1, 1), "no penalty", None),
    (melee(3, 1), "+1", "4 to 2"),
    (melee(4, 1), "+2", "5 to 2"),
    (lambda fight: melee(0)(fight).add("Kid", "Yard", side="bystanders"), "no penalty", None),
    (suffering("Disoriented"), "−2", "−2 for being Disoriented"),
    (suffering("Deaf"), "−2", "−2 for being Temporarily Deaf"),
    (suffering("Blind", near=True), "−3", "−3 for being Temporarily Blind"),
    (suffering("Prone"), "no penalty", None),
    (suffering("Prone", near=True), "−2", "−2 for being Prone"),
    (suffering("Injured", "-2"), "−2", "−2 for being Injured"),
    (suffering("Injured", "1"), "−1", "−1 for being Injured"),
    (lambda fight: suffering("Disoriented")(pinned(in_cover(fight))), "−7", "Threat 3"),
]


@pytest.mark.parametrize(("arrange", "total", "cause"), ROWS)
def test_the_menu_the_button_and_the_roll_agree(arrange, total, cause):
    fight = arrange(scene()).begin()
    label, cast = f"Attack Raider · {total}", [fight["Vex"]]
    (entry,) = (each for each in menus.actions(fight.view, cast) if each.label == label)
    buttons = [each.label for each in shortcuts.after_move(fight.view, cast)]
    assert all(each == label for each in buttons if each.startswith("Attack Raider"))
    said = f"Attack on Raider, at {total} " if cause else f"Attack on Raider, {total}."
    assert said in fight.tap(entry).public
    assert (cause or "") in fight.public
    assert (cause or "") in entry.note


def test_a_move_and_cover_need_nine_on_the_dice():
    fight = in_cover(scene()).begin().move("Vex", "close")
    assert "needs 9 on the dice" in fight.act("Vex", "Shoot", "Raider", bonus=4).public
    assert "−1 for moving Close · −2 for a target In Cover" in fight.public


def test_three_against_one_need_five_on_the_dice():
    fight = melee(2)(scene()).begin().act("Vex", "Punch", "Raider", bonus=3)
    assert "needs 5 on the dice" in fight.public


def test_the_hidden_attack_the_unaware():
    fight = scene().do(c.Hide(character="Vex", hidden=True)).act("Vex", "Shoot", "Raider")
    assert "+4 for an unaware target" in fight.secret


def test_the_hidden_change_no_modifier_of_the_visible():
    fight = scene().add("Lurker", "Gate", hidden=True, threat=5)
    assert "no penalty" in fight.act("Vex", "Shoot", "Raider").public


def test_what_is_not_an_attack_takes_only_what_every_action_does():
    fight = pinned(scene()).add("Ash", "Yard", side="party").effect("Vex", "Blind")
    assert "Heal on Ash, no penalty" in fight.act("Vex", "Heal", "Ash").public
    assert "Search, at −2" in fight.effect("Vex", "Disoriented").act("Vex", "Search").public


def test_an_action_on_oneself_names_its_target_and_is_no_attack():
    fight = pinned(scene()).effect("Vex", "Blind").effect("Vex", "Prone")
    assert fight.act("Vex", "Heal", "Vex").public == "Vex acts: Heal on Vex, no penalty."


def test_the_blind_attack_nothing_beyond_reach():
    with pytest.raises(Refusal, match="no attacks beyond Reach"):
        scene().effect("Vex", "Blind").act("Vex", "Shoot", "Raider")


def test_the_hosts_modifier_is_listed_and_has_a_limit():
    assert "+2 from the Host" in scene().act("Vex", "Search", modifier=2).public
    with pytest.raises(Refusal, match="99"):
        scene().act("Vex", "Search", modifier=100)


def test_an_injury_costs_actions_and_no_movement():
    fight = scene().effect("Vex", "Injured", "-2").begin()
    assert "no penalty" in fight.move("Vex", "reach").public
    assert "at −2" in fight.act("Vex", "Search").public


def test_cover_ends_on_moving_away_or_in_melee():
    assert "loses cover by moving" in in_cover(scene()).move("Raider", "close").public
    fight = in_cover(scene()).move("Vex", "Raider")
    assert ("loses cover in melee" in fight.public, fight["Raider"].effects) == (True, ())
    with pytest.raises(Refusal, match="no cover"):
        fight.move("Vex", "take cover")


def test_each_weapon_keeps_its_own_range_and_a_knife_reaches_no_further():
    fight = scene().act("Vex", "Rifle", "Raider", range="far").act("Vex", "Dart", range="reach")
    assert "within range" in fight.act("Vex", "rifle", "Raider").public
    assert "−1 for range" in fight.act("Vex", "Dart", "Raider").public
    with pytest.raises(Choice, match="out of reach"):
        fight.act("Vex", "Knife", "Raider")
    assert "within range" in fight.act("Vex", "Throw knife", "Raider").public


def test_a_new_weapon_takes_the_last_range_and_says_so():
    fight = scene().act("Vex", "Rifle", "Raider", range="far").act("Vex", "Blaster", "Raider")
    assert "Blaster takes the last range given, Far" in fight.public
    labels = [each.label for each in menus.actions(fight.view, [fight["Vex"]])]
    assert {"Rifle Raider · no penalty", "Blaster Raider · no penalty"} <= set(labels)


def test_a_pack_of_six_makes_one_attack():
    fight = scene().add("Dog", "Gate", count=6).act("Dog", "Bite", "Vex", bonus=1)
    assert (fight.public.count("Rolls"), len(fight.outcome.events)) == (1, 1)


def test_slowed_ends_after_the_bearers_next_turn_and_stunned_after_one_missed_action():
    fight = scene().begin().move("Vex", "reach").effect("Vex", "Slowed").end_turn().end_turn()
    assert fight["Vex"].effects
    assert not fight.act("Vex", "Wait")["Vex"].effects
    fight.effect("Vex", "Stunned").act("Raider", "Wait")
    assert (fight["Vex"].effects, fight.state.turn.side) == ((), "foes")


@pytest.mark.parametrize(
    ("house_rules", "arrange", "total"),
    [
        ({"effects": {"In Cover": {"cover": -5}}}, in_cover, "at −5"),
        ({"attack": {"per_threat": -2}}, pinned, "at −6"),
        ({"attack": {"outnumbered": 3}}, melee(1), "at +3"),
        ({"attack": {"severe_odds": 1, "severely_outnumbered": 7}}, melee(1), "at +7"),
        ({"effects": {"Dazed": {"attacks": -4}}}, suffering("Dazed"), "at −4"),
    ],
)
def test_house_rules_change_each_figure(house_rules, arrange, total):
    assert total in arrange(scene(**house_rules)).act("Vex", "Attack", "Raider").public


def test_house_rules_name_weapons_and_reactions():
    fight = scene(weapons={"Whip": "close", "Noodle": "reach"}, reactions={"avoid": ["Parry"]})
    with pytest.raises(Choice, match="out of reach"):
        fight.act("Vex", "Noodle", "Raider")
    assert "reacts" in fight.act("Vex", "Parry").public
    assert "Vex acts" in fight.act("Vex", "Dodge").public


def test_with_no_penalty_nothing_is_said_of_penalties():
    fight = scene(movement={"penalty_per_band": 0}).begin()
    said = " ".join([fight.public, *game_of(fight.view).help(fight.rules)])
    assert [word for word in ("−0", "Movement Distance") if word in said] == []
