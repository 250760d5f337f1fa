"""/act: what it says and rolls, blasts, obstacles and cover, against docs/reclaimers.md."""

import pytest

from bot.encounter import commands as c
from bot.encounter.events import Acted
from bot.encounter.state import Deed
from bot.games.reclaimers.aiming import weapons
from bot.games.reclaimers.aiming.quote import quote_action
from bot.language.text import plain
from bot.parts.budgets.bands.finder import RangeFinder
from bot.rules.band_ruleset import Band
from tests.reclaimers.fights import (
    HIT,
    MISS,
    answer,
    as_player,
    brawl,
    effects_on,
    hide,
    news,
    refused,
    rolling,
    standoff,
    why_not,
)
from tests.reclaimers.scenes import area, holders, scene

IN_COVER = "In Cover on Vex: −2 to attacks from beyond Reach, until a move or a melee."


@pytest.mark.parametrize(
    ("what", "options", "cause"),
    [
        (" ", {}, "That action is empty. Type at least one letter."),
        ("·", {}, "That action can't hold a lone “·”, which I use in suggestions. Leave it out."),
        ("Leap", {"bonus": 100}, "The bonus must be from -99 to 99, not 100."),
        ("Leap", {"modifier": 100}, "The modifier must be from -99 to 99, not 100."),
        ("cautious step", {}, "Say where to: /move to:flee action:Cautious Step."),
    ],
)
def test_a_bad_action_is_refused_with_its_cause(what, options, cause):
    assert why_not(standoff().act, "Vex", what, **options) == cause


def test_narration_that_is_too_long_is_refused_before_any_question():
    cause = why_not(standoff().place("Moon").act, "Vex", "Shoot", "Moon", say="x" * 5000)
    assert cause.startswith("That narration has 5000 characters")


@pytest.mark.parametrize("what", ["Search", "Dodge"])
def test_an_action_and_a_reaction_are_narrated(what):
    assert standoff().act("Vex", what, say="Hup").public.endswith("\nVex: “Hup”")


def test_a_modifier_says_who_gave_it():
    said = standoff().act("Vex", "Search", modifier=2).public
    assert said == "Vex acts: Search, at +2 from the Host."
    said = as_player(standoff()).act("Vex", "Search", modifier=-1).public
    assert said == "Vex acts: Search, at −1 as the player gave it."


def test_modifiers_that_cancel_are_both_shown():
    fight = standoff().begin().move("Vex", "close").act("Vex", "Search", modifier=1)
    assert fight.public.splitlines() == [
        "Vex acts: Search, at ±0 (−1 rushed, +1 given).",
        "−1 for moving Close · +1 from the Host.",
    ]


def test_a_total_names_three_causes_and_the_working_has_them_all():
    fight = standoff().add("Brute", "Gate", threat=2).effect("Raider", "In Cover")
    assert fight.act("Vex", "Shoot", "Raider").public.splitlines() == [
        "Vex acts: Shoot on Raider, at −5 (−1 range, −2 cover, −2 in melee).",
        "−1 for range: the target is Close, the weapon Reach · −2 for a target In Cover · "
        "−2 for being in melee with Brute (Threat 2).",
        "A ranged weapon needs range:.",
    ]
    fight.effect("Vex", "Disoriented").act("Vex", "Shoot", "Raider")
    assert "at −7 (−2 Disoriented, −1 range, −2 cover, …)." in fight.public


def test_the_short_words_for_a_ruling_for_numbers_and_for_surprise():
    fight = brawl().add("Ash", "Gate", side="party").move("Vex", "reach").do(c.Rule(cost=3))
    assert "at −2 (−3 ruling, +1 numbers)." in fight.act("Vex", "Punch", "Raider").public
    fight = hide(standoff(), "Raider").act("Raider", "Shoot", "Vex")
    assert "at +3 (−1 range, +4 unaware)." in fight.secret


def test_a_button_spells_out_a_bonus_that_would_hide_a_penalty():
    def brief(fight):
        return quote_action(fight.view, [fight["Vex"]], "Punch", fight["Raider"]).brief()

    fight = standoff().begin().move("Vex", "Raider")
    assert brief(fight) == ["−1"]
    assert brief(fight.effect("Vex", "Prone")) == ["−3"]
    assert brief(fight.add("Ash", "Yard", side="party")) == ["−2 (−1 rushed, −2 Prone, +1 numbers)"]


def test_an_areas_modifier_is_called_by_the_areas_effect():
    fight = area(standoff(), "Smoke", at="Gate", amount="-2")
    assert "Search, at −2 for Smoke." in fight.act("Vex", "Search").public


def test_of_two_covers_the_better_counts():
    fight = standoff(effects={"Sandbags": {"cover": -3}}).effect("Raider", "In Cover")
    fight.effect("Raider", "Sandbags").act("Vex", "Shoot", "Raider", range="close")
    assert "at −3 for Sandbags." in fight.public


def test_the_hidden_count_the_hidden_in_a_melee_and_the_visible_do_not():
    fight = standoff("Gate").add("Lurker", "Gate", hidden=True).add("Shade", "Gate", hidden=True)
    assert "+2 for outnumbering, 3 to 1" in fight.act("Lurker", "Stab", "Vex").secret
    assert "no penalty" in fight.act("Raider", "Stab", "Vex").public


def test_a_place_within_reach_takes_no_penalty_for_melee():
    fight = standoff("Gate").act("Vex", "Grenade", "Gate", area="reach")
    assert "Grenade on Gate, no penalty." in fight.public


def test_what_is_said_of_a_weapons_range():
    fight = standoff()
    assert fight.act("Vex", "Rifle", "Raider", range="short").public.splitlines() == [
        "Vex acts: Rifle on Raider, no penalty.",
        "The target is Close, within range.",
    ]
    assert fight.act("Vex", "Attack", "Raider").public.endswith("within range.")
    taken = "Bow takes the last range given, Short; range: changes it."
    assert fight.act("Vex", "Bow", "Raider").public.endswith(taken)
    assert fight.act("Vex", "Bow", "Raider").public.endswith("within range.")
    assert brawl().act("Vex", "Hit", "Raider").public == "Vex acts: Hit on Raider, no penalty."


def test_a_borrowed_range_is_kept_only_for_an_attack_and_only_past_reach():
    fight = standoff().act("Vex", "Bow", "Raider")
    assert fight["Vex"].skills == ()
    fight.act("Vex", "Rifle", range="far").act("Vex", "Wave", "Yard").act("Vex", "Throw", "Raider")
    assert [skill.name for skill in fight["Vex"].skills] == ["Rifle"]


def test_packmates_learn_a_range_and_a_bonus_unless_they_have_their_own():
    def known(fight):
        skills = (weapons.skill_of(fight[who], "Bow") for who in ("Imp 1", "Imp 2", "Imp 3"))
        return [(skill.range, skill.bonus) for skill in skills]

    fight = hide(standoff().add("Imp", "Yard", count=3), "Imp 3")
    fight.act("Imp 1", "Bow", range="short").act("Imp 1", "Bow", bonus=2)
    assert known(fight) == [(Band.SHORT, 2), (Band.SHORT, 2), (None, None)]
    hide(fight, "Imp 3", hidden=False).act("Imp 3", "Bow", bonus=5)
    assert known(fight) == [(Band.SHORT, 2), (Band.SHORT, 2), (None, 5)]
    assert [band for band, _ in known(fight.act("Imp", "Bow", range="far"))] == [Band.FAR] * 3
    assert fight["Raider"].skills == ()


def test_an_attack_with_no_target_says_what_is_not_counted():
    warning = "No target was named, so range, cover and melee aren't counted."
    assert standoff().act("Vex", "Shoot").public == f"Vex acts: Shoot, no penalty.\n{warning}"
    fight = hide(standoff(), "Raider").act("Raider", "Shoot")
    assert (fight.public, fight.secret.endswith(warning)) == ("", True)


@pytest.mark.parametrize(
    ("dice", "bonus", "modifier", "odds", "roll"),
    [
        ((3, 4), 3, 0, "needs 7 on the dice (58%)", "3 + 4 = 7, bonus +3, total 10"),
        ((3, 4), 2, 1, "needs 7 on the dice (58%)", "3 + 4 = 7, bonus +2, modifier +1, total 10"),
        (
            (1, 2),
            9,
            -1,
            "fails only on double 1 (97%)",
            "1 + 2 = 3, bonus +9, penalty −1, total 11",
        ),
        (
            (6, 6),
            -3,
            0,
            "needs double 6 (3%)",
            "6 + 6 = 12, double 6 (always a success), bonus −3, total 9",
        ),
    ],
)
def test_a_roll_shows_its_odds_and_its_sum(dice, bonus, modifier, odds, roll):
    fight = rolling(standoff().begin(), dice).act("Vex", "Leap", bonus=bonus, modifier=modifier)
    said = fight.public.splitlines()[1:]
    assert said == [f"The roll {odds}.", f"Rolls {roll} against 10: Success."]


@pytest.mark.parametrize(
    ("dice", "bonus", "result"),
    [(HIT, None, "no penalty"), (HIT, 0, "no penalty, success"), (MISS, 0, "no penalty, failure")],
)
def test_the_account_of_a_turn_has_the_action_and_how_it_went(dice, bonus, result):
    options = {} if bonus is None else {"bonus": bonus}
    fight = rolling(brawl(), dice).act("Vex", "Punch", "Raider", **options)
    assert news(fight) == [f"Vex acted: Punch on Raider ({result})."]


def test_an_action_in_calm_is_part_of_no_turn():
    assert standoff().act("Vex", "Search")["Vex"].deeds == ()


def test_the_table_learns_nothing_of_a_hidden_target():
    fight = hide(standoff(), "Raider").begin().effect("Vex", "Prone")
    rolling(fight, HIT).act("Vex", "Shoot", "Raider", bonus=0)
    assert fight.public == "Vex acts: Shoot, no penalty."
    assert news(fight) == ["Vex acted: Shoot (no penalty)."]
    assert fight.secret.splitlines()[:3] == [
        "With the range to the hidden Raider: −1.",
        "−1 for range: the target is Close, the weapon Reach.",
        "A ranged weapon needs range:.",
    ]
    assert fight.state.turn.targeted == ()


def test_a_condition_does_not_tell_the_table_that_a_hidden_target_is_near():
    fight = hide(standoff("Gate"), "Raider").effect("Vex", "Prone").act("Vex", "Punch", "Raider")
    assert fight.public == "Vex acts: Punch, no penalty."
    assert fight.secret.startswith("With the range to the hidden Raider: −2.")
    assert holders(fight, "roll") == []


def test_the_table_learns_nothing_of_a_hidden_attacker():
    fight = standoff().add("Lurker", "Yard", hidden=True).begin().act("Vex", "Wait")
    rolling(fight, HIT).act("Lurker", "Shoot", "Vex", bonus=0)
    assert (fight.public, fight.state.turn.targeted, holders(fight, "avoid")) == ("", (), [])
    assert "total 14 against 10: Success." in fight.secret


def test_an_attack_out_of_turn_may_be_meant_as_a_reaction():
    fight = brawl().add("Dog", "Gate")
    question = refused(fight.act, "Raider", "Punch", "Vex")
    assert plain(str(question)).startswith("It isn't Raider's turn: the party is up.")
    assert answer(fight, question, "It is a Reaction").public.startswith("Raider reacts: Punch on")
    assert fight.state.turn.side == "party"


def test_no_reaction_is_suggested_to_a_bystander_or_to_the_prone():
    fight = brawl().add("Kid", "Gate", side="bystanders").effect("Raider", "Prone")
    for who in ("Kid", "Raider"):
        assert not hasattr(refused(fight.act, who, "Punch", "Vex"), "options")


def test_a_knife_out_of_reach_says_how_far_and_what_to_do():
    question = refused(standoff().act, "Vex", "Knife", "Raider")
    assert (plain(str(question)), question.options) == (
        "Raider is Close, so out of reach: Knife works only within Reach. Move there first, or "
        "give range: if it is thrown.",
        [],
    )
    assert why_not(standoff().effect("Vex", "Blind").act, "Vex", "Shoot", "Raider") == (
        "Raider is Close, and Vex is Temporarily Blind: no attacks beyond Reach. Move there "
        "first, or do something else."
    )


def test_a_house_rules_condition_may_see_further_than_reach():
    fight = standoff(effects={"Dazzled": {"sees": "close"}}).effect("Vex", "Dazzled")
    assert "at −1 for range" in fight.act("Vex", "Shoot", "Raider").public


def test_a_knife_may_reach_a_target_whose_distance_is_in_doubt():
    fight = scene()  # Close and Close may come back to within Reach
    question = refused(fight.act, "Vex", "Knife", "Raider")
    assert [option.label for option in question.options] == ["Reach", "Close", "Short"]
    assert "Knife on Raider, no penalty" in answer(fight, question, "Reach").public
    fight = standoff().place("Barn", "far from Yard").add("Dog", "Barn")  # 30 to 50 m
    assert refused(fight.act, "Vex", "Knife", "Dog").options == []


def test_the_host_is_asked_about_a_shot_only_when_it_may_be_impossible():
    fight = scene().place("Barn", "far from Keep").add("Dog", "Barn")  # 20 to 60 m
    assert "Host, how far is Vex from Dog?" in fight.act("Vex", "Shoot", "Dog").public
    assert [each.label for each in fight.outcome.shortcuts] == ["Short", "Far", "Impossible"]
    for target in ("Raider", "Tower"):
        assert fight.act("Vex", "Shoot", target).outcome.shortcuts == ()


def test_how_far_is_asked_for_the_character_who_was_meant():
    fight = as_player(standoff().place("Moon"))
    assert refused(fight.act, None, "Shoot", "Moon").options[0].command.character == (
        fight["Vex"].id,
    )


def test_a_pack_acts_by_a_member_whose_distance_is_known_and_who_can_reach():
    fight = standoff().place("Moon").add("Imp", "Moon", count=3)
    assert "how far Vex is from Imp 1" in why_not(fight.act, "Imp", "Bite", "Vex")
    fight.do(c.Put(character="Imp 2", at="Yard")).do(c.Put(character="Imp 3", at="Gate"))
    fight.effect("Imp 3", "Disoriented")  # −2, where Imp 2 would have −1 if it could reach
    assert fight.act("Imp", "Bite", "Vex").public.startswith("Imp 3 acts: Bite on Vex, at −2")


def test_a_blast_at_a_place_is_an_attack_on_everybody_there():
    fight = standoff().add("Dog", "Yard").add("Lurker", "Yard", hidden=True).begin()
    fight.effect("Vex", "Deaf").add("Brute", "Gate", threat=3)
    fight.act("Vex", "Grenade", "Yard", area="Area")
    assert "at −5 (−2 Temporarily Deaf, −3 in melee)" in fight.public
    assert "Within Reach of Yard, it catches Raider and Dog." in fight.public
    assert holders(fight, "avoid") == ["Raider", "Dog"]
    caught = (fight["Raider"].id, fight["Dog"].id)
    assert fight.state.turn.targeted == fight["Vex"].openings[0].targets == caught


def test_a_blast_may_be_a_reaction_and_nobody_avoids_that():
    fight = standoff().begin().act("Raider", "Grenade", "Gate", area="reach", reaction=True)
    assert "Within Reach of Gate, it catches Vex." in fight.public
    assert holders(fight, "avoid") == []


def test_a_reaction_takes_conditions_and_no_penalty_for_moving():
    fight = standoff().begin().move("Vex", "close").effect("Vex", "Disoriented")
    said = fight.act("Vex", "Shout", reaction=True).public
    assert said == "Vex reacts: Shout, at −2 for being Disoriented."


def test_standing_up_ends_prone_whatever_the_dice_and_nothing_else():
    fight = brawl().effect("Vex", "Prone").effect("Vex", "Deaf")
    rolling(fight, MISS).act("Vex", "stand up", bonus=0)
    assert list(effects_on(fight, "Vex")) == ["Temporarily Deaf"]
    assert "Vex is no longer Prone." in news(fight)


def at_the_wall():
    """Vex waits at a Wall, in the middle of the Short way from the Gate to the Roof."""
    return standoff().place("Roof", "short from Gate", obstacle="Wall").begin().move("Vex", "Roof")


def to_the_roof(fight):
    return RangeFinder(fight.view).apart(fight["Vex"], fight["Roof"])


@pytest.mark.parametrize(
    ("dice", "left", "account"),
    [
        ((5, 6), 0, "(−1, success), and moved Short to Roof"),
        ((4, 6), 10, "(−1, failure), and moved Close toward Roof"),
    ],
)
def test_the_test_at_an_obstacle_takes_the_whole_moves_penalty(dice, left, account):
    fight = rolling(at_the_wall(), dice).act("Vex", "Climb", bonus=0, modifier=1)
    assert fight.public.startswith("Vex acts: Climb at Wall, at −1 (−2 rushed, +1 given).")
    assert (to_the_roof(fight), fight.state.turn.side) == (left, "foes")
    assert news(fight) == [f"Vex acted: Climb at Wall {account}."]
    assert Acted(character=fight["Vex"].id, action="Climb") in fight.outcome.events
    assert weapons.skill_of(fight["Vex"], "Climb").bonus == 0


@pytest.mark.parametrize(("label", "left"), [("Cleared", 0), ("Failed", 10)])
def test_with_no_bonus_cubit_asks_how_the_test_went(label, left):
    fight = at_the_wall()
    question = refused(fight.act, "Vex", "Climb")
    assert plain(str(question)) == (
        "That action is the test at Wall. Add bonus: and I roll it, or tap how it went. Either "
        "ends the turn."
    )
    assert to_the_roof(answer(fight, question, label)) == left
    assert "Rolls" not in fight.public


@pytest.mark.parametrize(
    ("what", "target", "called"),
    [
        ("Climb the wall", None, "Climb the wall"),
        ("Wall", None, "a test at Wall"),
        ("Climb", "Wall", "Climb at Wall"),
    ],
)
def test_an_obstacle_is_named_once(what, target, called):
    fight = as_player(at_the_wall()).act("Vex", what, target, bonus=0)
    assert fight.public.startswith(f"Vex acts: {called}, at −2")


def test_only_one_whose_move_waits_may_name_an_obstacle_as_the_target():
    assert "Wall" in why_not(standoff().act, "Vex", "Climb", "Wall")
    assert "Wall" in why_not(at_the_wall().act, "Raider", "Shout", "Wall", reaction=True)


def test_an_attack_gives_up_a_move_that_waits():
    fight = at_the_wall().act("Vex", "Shoot", "Raider")
    assert (to_the_roof(fight), fight["Vex"].waiting) == (20, None)


def test_a_test_clears_one_obstacle_and_stops_at_the_next():
    fight = standoff().place("Roof", "short from Gate", obstacle="Wall")
    fight.place("Mast", "short from Roof", obstacle="Wire").begin().move("Vex", "Mast")
    fight.act("Vex", "Climb", crossed=True)
    assert ("Stops at the next obstacle, Wire." in fight.public, to_the_roof(fight)) == (True, 10)


def test_taking_cover_as_an_action_needs_a_success():
    fight = rolling(standoff().begin(), HIT).act("Vex", "Dive for cover", bonus=0)
    assert IN_COVER in fight.public
    assert news(fight)[-1] == "Vex acted: Dive for cover (no penalty, success)."
    assert effects_on(rolling(standoff(), MISS).act("Vex", "Take cover", bonus=0), "Vex") == {}


def test_taking_cover_as_a_move_is_a_deed_of_the_turn():
    assert standoff().begin().move("Vex", "take cover")["Vex"].deeds == (Deed("took", "cover"),)
    fight = standoff().move("Vex", "take cover")
    assert (fight.public, fight["Vex"].deeds) == (IN_COVER, ())


def test_where_there_is_no_cover_to_take():
    assert why_not(brawl().move, "Vex", "take cover") == (
        "Vex is in melee with Raider, where there is no cover. Move away first."
    )
    assert why_not(standoff(effects={"In Cover": False}).act, "Vex", "Take cover") == (
        "This table's rules have no cover. Name a place to go to."
    )


def test_cover_is_lost_by_any_move_but_one_that_ends_in_new_cover():
    def covered():
        return standoff().effect("Raider", "Deaf").effect("Vex", "Deaf").effect("Vex", "In Cover")

    for fight in (
        covered().do(c.Put(character="Vex", at="short from Gate")),
        covered().move("Vex", "close then Gate"),
        covered().move("Vex", "Raider"),
    ):
        assert fight.public.endswith("\nVex loses cover by moving.")
        assert list(effects_on(fight, "Vex")) == ["Temporarily Deaf"]
    assert "In Cover" in effects_on(covered().move("Vex", "close then take cover"), "Vex")
    assert "In Cover" in effects_on(covered().move("Raider", "close"), "Vex")
    assert covered().move("Raider", "Vex").public.endswith("\nVex loses cover in melee.")


def test_the_hidden_lose_cover_in_secret():
    fight = hide(standoff().add("Imp", "Yard", count=3), "Imp 3").effect("Imp", "In Cover")
    fight.move("Vex", "Yard")
    assert fight.public.endswith("\nImp 1 and Imp 2 lose cover in melee.")
    assert fight.secret == "Imp 3 loses cover in melee."


def test_a_target_may_be_typed_in_the_action():
    assert brawl().act("Vex", "punch the raider").public == "Vex acts: Punch on Raider, no penalty."


def test_double_one_says_why_it_failed():
    assert (
        "double 1 (always a failure),"
        in rolling(brawl(), (1, 1)).act("Vex", "Leap", bonus=9).public
    )


def test_numbers_are_counted_around_the_target():
    fight = standoff("reach from Gate").add(
        "Ash", "reach from Raider", side="party"
    )  # 4 m from Vex
    assert "+1 for outnumbering, 2 to 1" in fight.act("Vex", "Punch", "Raider").public


def test_prone_and_blind_take_nothing_from_what_is_no_attack():
    fight = (
        standoff().add("Ash", "Gate", side="party").effect("Vex", "Prone").effect("Vex", "Blind")
    )
    for target in (None, fight["Ash"]):
        assert quote_action(fight.view, [fight["Vex"]], "Help", target).facts() == ["no penalty"]
