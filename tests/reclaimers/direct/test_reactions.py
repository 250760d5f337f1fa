"""Who reacts and how, and what the name of an action says of its weapon."""

import pytest

from bot.encounter.events import Acted
from bot.games.reclaimers.aiming import weapons
from bot.games.reclaimers.aiming.weapons import Weapon
from bot.rules.band_ruleset import Band
from tests.reclaimers.fights import (
    HIT,
    MISS,
    as_player,
    brawl,
    effects_on,
    hide,
    rolling,
    standoff,
    why_not,
)
from tests.reclaimers.scenes import holders

NO_TURN = "A Reaction takes no turn. reaction:no makes it the turn's action."


def acted(fight):
    return [event for event in fight.outcome.events if isinstance(event, Acted)]


@pytest.mark.parametrize("what", ["Avoid", "defend", "Dodge"])
def test_each_word_for_avoid_uses_up_the_avoid_and_leaves_a_roll(what):
    fight = brawl().act("Vex", "Punch", "Raider").act("Raider", what)
    assert fight.public == "Raider reacts: Avoid, no penalty."
    assert (holders(fight, "avoid"), holders(fight, "roll")) == ([], ["Vex", "Raider"])
    assert acted(fight) == [Acted(character=fight["Raider"].id, action="Avoid")]
    assert fight.act("Raider", "Search").public == "Raider acts: Search, no penalty."


def test_a_reaction_in_ones_own_turn_says_that_it_took_no_turn():
    assert brawl().act("Vex", "Dodge").public == f"Vex reacts: Avoid, no penalty.\n{NO_TURN}"
    assert NO_TURN not in brawl().act("Vex", "Dodge", reaction=True).public
    assert NO_TURN not in brawl().act("Raider", "Dodge").public
    assert NO_TURN not in standoff().act("Vex", "Dodge").public
    assert brawl().act("Vex", "Dodge", reaction=False).public.startswith("Vex acts: Dodge")
    fight = hide(brawl(), "Raider").end_turn().act("Raider", "Dodge")
    assert (fight.public, fight.secret.endswith(NO_TURN)) == ("", True)


@pytest.mark.parametrize(
    ("dice", "bonus", "covered"), [(MISS, None, True), (HIT, 0, True), (MISS, 0, False)]
)
def test_move_to_cover_needs_a_success_and_leaves_the_avoid(dice, bonus, covered):
    fight = standoff().begin().act("Vex", "Throw", "Raider")
    rolling(fight, dice).act("Raider", "Move to Cover", bonus=bonus)
    assert fight.public.startswith("Raider reacts: Move to Cover, no penalty.")
    assert (f"Rolls {dice[0]} + {dice[1]}" in fight.public) is (bonus is not None)
    assert ("Raider" in holders(fight, "roll")) is (bonus is None)
    assert ("In Cover" in effects_on(fight, "Raider")) is covered
    assert (holders(fight, "avoid"), fight["Raider"].deeds) == (["Raider"], ())


@pytest.mark.parametrize("what", ["Avoid", "Move to Cover"])
def test_each_able_member_of_a_pack_saves_itself(what):
    fight = standoff().add("Imp", "Yard", count=3).effect("Imp 1", "Prone")
    fight.act("Imp", what, "Vex")
    assert [line for line in fight.public.splitlines() if "reacts" in line] == [
        f"Imp {number} reacts: {what}, no penalty." for number in (2, 3)
    ]


@pytest.mark.parametrize("who", ["Imp", None])
@pytest.mark.parametrize("what", ["Avoid", "Move to Cover"])
def test_only_those_who_were_attacked_react_when_any_were(who, what):
    fight = standoff().add("Imp", "Yard", count=2).act("Vex", "Throw", "Imp 2").act(who, what)
    assert [event.character for event in acted(fight)] == [fight["Imp 2"].id]


def test_with_nobody_named_the_last_to_be_attacked_reacts():
    fight = brawl().add("Dog", "Gate").add("Ash", "Gate", side="party").set(order="free")
    fight.act("Vex", "Punch", "Raider").act("Ash", "Kick", "Dog").act("Raider", "Punch", "Vex")
    assert fight.act("Vex", "Punch", "Raider").act(None, "Avoid").public.startswith("Raider reacts")


def test_a_player_who_names_nobody_reacts_out_of_turn_with_their_own_character():
    fight = as_player(brawl().end_turn())
    assert fight.act(None, "Dodge").public == "Vex reacts: Avoid, no penalty."


@pytest.mark.parametrize(("who", "are"), [("Vex", "Vex is"), ("Imp", "Imp 1 and Imp 2 are")])
def test_the_prone_have_no_reactions(who, are):
    fight = standoff().add("Imp", "Yard", count=2).effect(who, "Prone")
    cause = why_not(fight.act, who, "Dodge")
    assert cause == f"{are} Prone: no Reactions. /effect remove lifts it."


def test_an_attack_of_opportunity_that_was_not_offered_needs_a_target_and_counts_as_in_melee():
    fight = standoff().add("Imp", "Yard", count=2).begin().move("Vex", "reach")
    assert why_not(fight.act, "Vex", "Opportunity Attack") == (
        "Nobody has just left that melee. Name the target."
    )
    fight.effect("Imp 1", "Defeated").move("Vex", "close toward Raider")
    fight.move("Vex", "Gate").act("Vex", "Attack of Opportunity", "Imp", reaction=True)
    assert fight.public == "Vex reacts: Attack of Opportunity on Imp 2, no penalty."
    assert acted(fight)[0].target == fight["Imp 2"].id


def test_a_pack_has_one_attack_of_opportunity_between_them():
    fight = brawl().add("Imp", "Gate", count=2).move("Vex", "Yard").act("Imp 2", "Bite", "Vex")
    assert holders(fight, "opportunity") == ["Raider"]


def test_an_attack_of_opportunity_is_on_the_leaver_who_is_named():
    fight = standoff().add("Imp", "Gate", count=2).begin().end_turn().move("Imp", "Yard")
    assert "Opportunity: Knife on Imp 2," in fight.act("Vex", "Knife", "Imp 2").public


def test_any_other_reaction_leaves_the_attack_of_opportunity_open():
    fight = brawl().add("Ash", "Gate", side="party").move("Vex", "Yard")
    assert fight.act("Raider", "Shout", reaction=True).public == "Raider reacts: Shout, no penalty."
    assert fight.act("Raider", "Heal", "Yard", reaction=True).public.startswith("Raider reacts: H")
    assert holders(fight, "opportunity") == ["Raider"]


def test_in_its_own_turn_an_attack_on_a_leaver_is_the_turns_action():
    fight = brawl().move("Vex", "Yard").end_turn().act("Raider", "Throw", "Vex")
    assert fight.public.startswith("Raider acts: Throw on Vex")


@pytest.mark.parametrize(
    ("action", "own", "weapon"),
    [
        ("Knife", None, Weapon(Band.REACH, striking=True, source="listed")),
        ("twin-DAGGERS!", None, Weapon(Band.REACH, striking=True, source="listed")),
        ("Throw knife", None, Weapon(Band.CLOSE, source="listed")),
        ("Relaxed", None, Weapon(Band.REACH, source="last")),
        ("Knife", Band.REACH, Weapon(Band.REACH, striking=True)),
        ("Knife", Band.SHORT, Weapon(Band.SHORT)),
        ("Zap", Band.REACH, Weapon(Band.REACH)),
        ("attack", Band.FAR, Weapon(Band.REACH, source="last")),
    ],
)
def test_a_weapons_range_is_its_own_or_else_that_of_a_word_in_its_name(action, own, weapon):
    fight = standoff()
    armed = weapons.remembering(fight["Vex"], action, own)
    assert weapons.weapon_of(fight.rules, armed, action) == weapon


def test_a_range_and_a_bonus_are_kept_apart_under_the_name_first_given():
    vex = weapons.remembering(standoff()["Vex"], "Zap", Band.FAR)
    vex = weapons.remembering(weapons.remembering(vex, "zap", bonus=2), "ZAP", Band.SHORT)
    assert [(s.name, s.range, s.bonus) for s in vex.skills] == [("Zap", Band.SHORT, 2)]


def test_the_ten_actions_that_changed_last_are_remembered():
    vex = standoff()["Vex"]
    for action, bonus in [*((letter, 1) for letter in "ABCDEFGHIJ"), ("A", 2), ("B", 1), ("K", 1)]:
        vex = weapons.remembering(vex, action, bonus=bonus)
    assert "".join(skill.name for skill in vex.skills) == "CDEFGHIJAK"


@pytest.mark.parametrize(
    ("action", "attack"), [("Shoots", True), ("Sword", True), ("Hitch", False), ("Search", False)]
)
def test_a_weapon_or_a_verb_of_attacking_shows_an_attack(action, attack):
    fight = standoff()
    assert weapons.is_attack(fight.rules, fight["Vex"], action) is attack


def test_a_reaction_takes_no_penalty_for_moving():
    fight = standoff().begin().move("Vex", "Yard")
    assert fight.act("Vex", "Dodge").public.startswith("Vex reacts: Avoid, no penalty.")
    fight = standoff().set(order="free").begin().move("Vex", "Yard").move("Raider", "Gate")
    assert fight.act("Vex", "Opportunity Attack").public == (
        "Vex reacts: Opportunity Attack on Raider, no penalty."
    )


def test_a_reactions_bonus_is_kept_under_the_books_name():
    fight = standoff().act("Vex", "Dodge", bonus=3)
    assert weapons.skill_of(fight["Vex"], "Avoid").bonus == 3


@pytest.mark.parametrize(("size", "price"), [(None, "no penalty"), ("reach", "at −1 for being in")])
def test_a_reaction_at_a_place_is_an_attack_only_with_an_area(size, price):
    fight = brawl().act("Raider", "Throw", "Yard", reaction=True, area=size)
    assert fight.public.startswith(f"Raider reacts: Throw on Yard, {price}")


def test_a_bystander_is_never_taken_for_the_one_who_reacts():
    fight = standoff().add("Kid", "Gate", side="bystanders").begin()
    assert fight.act(None, "Dodge").public.startswith("Raider reacts")


def test_out_of_turn_only_an_attack_on_the_leaver_is_a_reaction():
    fight = brawl().add("Ash", "Gate", side="party").move("Vex", "Yard")
    assert "isn't Raider's turn" in why_not(fight.act, "Raider", "Punch", "Ash")
    assert "isn't Raider's turn" in why_not(fight.act, "Raider", "Search")
    assert "isn't Raider's turn" in why_not(fight.act, "Raider", "Punch", "Vex", reaction=False)


def test_of_several_who_are_named_each_avoids_but_unnamed_only_one_pack():
    fight = standoff().add("Dog", "Yard").act("Vex", "Grenade", "Yard", area="reach")
    attacked = fight.state
    assert len(acted(fight.act((fight["Raider"].id, fight["Dog"].id), "Avoid"))) == 2
    fight.state = attacked
    assert len(acted(fight.act(None, "Avoid"))) == 1


def test_a_host_with_characters_on_both_sides_is_asked_who_reacts():
    fight = standoff().add("Ash", "Gate", side="party").begin()
    assert why_not(fight.act, None, "Dodge").startswith("Which character: Raider or Ash?")
