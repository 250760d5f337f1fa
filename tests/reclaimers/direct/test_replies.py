"""What a typed move or action comes to, as the table reads it."""

import pytest

from bot.encounter import commands as c
from bot.encounter.prompts import Choice
from bot.games.reclaimers.taps import Attack
from bot.language.refusal import Refusal
from bot.language.text import plain
from bot.play.asking import questions
from tests.fight import HOST, PLAYER
from tests.reclaimers.scenes import raid


def moved(fight, *routes):
    """What the last of Vex's moves told the table."""
    for route in routes:
        fight.move("Vex", route)
    return fight.public


@pytest.mark.parametrize(
    ("agility", "to", "band", "penalty"),
    [
        (1, "reach", "Reach", "−1"),
        (2, "2.9 m", "Reach", "no penalty"),
        (2, "3 m", "Close", "−1"),
        (2, "15 m", "Close", "−1"),
        (2, "16 m", "Short", "−2"),
        (2, "60 ft", "Short", "−2"),
        (2, "50 m", "Far", "−3"),
        (2, "2 m then 2 m", "Reach", "no penalty"),
        (2, "Yard then Keep", "Short to Keep", "−2"),
        (2, "far toward Yard", "Close to Yard", "−1"),
        (3, "close", "Close", "no penalty"),
        (4, "short", "Short", "no penalty"),
        (4, "far", "Far", "−1"),
        (5, "far", "Far", "no penalty"),
    ],
)
def test_a_move_says_the_penalty_that_its_action_takes(agility, to, band, penalty):
    fight = raid(agility)
    assert f"{band}: {penalty}" in moved(fight, to)
    assert penalty in fight.act("Vex", "Shove").public


def test_not_moving_is_never_penalised():
    assert "no penalty" in raid(1).act("Vex", "Shove").public


@pytest.mark.parametrize(
    ("routes", "why"),
    [
        (["51 m"], "Impossible"),
        ([" then ".join(["2.9 m"] * 20)], "Impossible"),
        (["close", "close", "far"], "past Far"),
        (["roughly close beyond Tower"], "I don't understand"),
    ],
)
def test_a_move_that_is_refused(routes, why):
    with pytest.raises(Refusal, match=why):
        moved(raid(), *routes)


def test_ten_small_steps_cross_short_at_its_price():
    fight = raid()
    assert "no penalty" in moved(fight, *["reach toward Raider"] * 2)
    assert "−2" in moved(fight, *["reach toward Raider"] * 8)


def test_the_penalty_is_gone_when_the_turn_ends():
    fight = raid().move("Vex", "far").end_turn().end_turn()
    assert "no penalty" in fight.act("Vex", "Shove").public


@pytest.mark.parametrize(("amount", "penalty"), [("+1", "−2"), ("-1", "−4"), ("Far", "no penalty")])
def test_equipment_shifts_or_sets_movement_distance(amount, penalty):
    text = moved(raid().effect("Vex", "Boots", amount), "far")
    assert penalty in text
    assert "with Boots" in text


def test_conditions_limit_moving():
    fight = raid().effect("Vex", "Slowed")
    with pytest.raises(Refusal, match="at most Close"):
        fight.move("Vex", "Keep")
    with pytest.raises(Refusal, match="Stuck"):
        fight.move("Vex", "Yard").effect("Vex", "Stuck").move("Vex", "reach")
    assert "−1" in fight.act("Vex", "Shove").public


@pytest.mark.parametrize("condition", ["Stunned", "Restrained", "Unconscious", "Defeated"])
def test_some_conditions_allow_no_move_and_no_action(condition):
    fight = raid().add("Ash", side="party").effect("Vex", condition)
    with pytest.raises(Refusal, match=condition):
        fight.move("Vex", "Yard")
    with pytest.raises(Refusal, match=condition):
        fight.act("Vex", "Shout")


def test_leaving_melee_is_noted():
    fight = raid().do(c.Put(character="Raider", at="Gate"))
    assert "provoke" not in moved(fight, "reach")
    assert "may provoke an attack" in moved(fight, "Yard")


def test_a_chaser_follows_a_retreat():
    fight = raid()
    assert "Raider is now at most Far" in moved(fight, "short away from Raider")
    assert "Far to Vex" in fight.end_turn().move("Raider", "Vex").public


def test_a_retreat_goes_back_along_the_one_known_way():
    fight = raid().do(c.Put(character="Vex", at="Yard"))
    assert "away from Raider, to Gate" in moved(fight, "close away from Raider")


@pytest.mark.parametrize(
    ("typed", "goes"),
    [
        *(
            (f"{lead} Yard", "to Yard")
            for lead in ("in the", "behind the", "up the", "adjacent to")
        ),
        *((f"{word} the raider", "to Raider") for word in ("charge", "chase", "follow")),
        *((word, "Close away from Raider") for word in ("flee", "retreat", "back off", "run away")),
        ("away from the gangers", "away from Ganger 1"),
        ("flee far from the gangers", "Far away from Ganger 1"),
        ("retreat to the yard", "to Yard"),
        ("take cover behind the yard", "In Cover on Vex"),
        ("take cover", "In Cover on Vex"),
    ],
)
def test_phrases(typed, goes):
    assert goes in moved(raid().add("Ganger", "Tower", count=2), typed)


def test_a_name_wins_over_a_phrase():
    assert "Close to Retreat" in moved(raid().place("Retreat", "close from Gate"), "retreat")


def test_a_flight_is_measured_as_it_would_be_gone():
    fight = raid(4)
    asked = c.AskDistance(to="flee", origin="Vex")
    assert "Short" in questions.distance(fight.view, asked)[0]
    assert "moves Short away" in moved(fight, "flee")


@pytest.mark.parametrize("typed", ["shoot the ganger", "Fire at Ganger 2", "attack the gangers"])
def test_an_attack_may_name_its_target_in_the_action(typed):
    fight = raid().add("Ganger", "Yard", count=2).effect("Ganger", "In Cover")
    assert "−2 for a target In Cover" in fight.act("Vex", typed).public


@pytest.mark.parametrize("typed", ["Taunt the raider", "Help Ash", "Watch the Gate"])
def test_other_actions_are_left_as_typed(typed):
    text = raid().add("Ash", side="party").act("Vex", typed).public
    assert f"acts: {typed}, no penalty" in text
    assert "target" not in text


def test_an_attack_on_nobody_says_what_is_not_counted():
    assert "range, cover and melee aren't counted" in raid().act("Vex", "Shoot").public


def test_a_players_modifier_is_not_credited_to_the_host():
    fight = raid()
    fight.context = PLAYER
    fight.do(c.Join(name="Ash", display_name="ana")).act("Ash", "Shout", modifier=2)
    assert "+2 as the player gave it" in fight.public


def test_standing_up_ends_prone():
    fight = raid().effect("Vex", "Prone").act("Vex", "stand up")
    assert ("Vex is no longer Prone." in fight.public, fight["Vex"].effects) == (True, ())


def test_range_adds_to_the_movement_penalty_and_is_remembered():
    fight = raid().move("Vex", "close away from Raider")
    assert "at −2" in fight.act("Vex", "Shoot", "Raider", range="close").public
    assert "at −1" in fight.act("Raider", "Wait").act("Vex", "Shoot", "Raider").public


@pytest.mark.parametrize(
    ("bonus", "odds"),
    [
        (4, "needs 9 on the dice (28%)"),
        (-5, "needs double 6 (3%)"),
        (20, "fails only on double 1 (97%)"),
    ],
)
def test_the_test_shows_its_exact_odds(bonus, odds):
    assert odds in raid().move("Vex", "far").act("Vex", "Leap", bonus=bonus).card


def test_a_card_has_the_price_and_the_log_its_sum():
    fight = raid().move("Vex", "Yard").act("Vex", "Shoot", "Raider", range="reach", bonus=4)
    assert "Shoot on Raider, at −2 (−1 rushed, −1 range)." in fight.card
    for working in ("−1 for moving Close", "−1 for range"):
        assert (working in fight.public, working in fight.card) == (True, False)
    assert len(fight.card.split()) <= 50


def test_distance_gives_the_sum_behind_both_prices():
    asked = c.AskDistance(to="Raider", origin="Vex")
    text = " ".join(questions.distance(raid().view, asked))
    assert "Movement Distance is Reach" in text
    assert "−2 (−2 for range" in text


@pytest.mark.parametrize(
    ("friends", "price"),
    [(0, "−2"), (1, "−1 (−2 rushed, +1 numbers)"), (2, "±0 (−2 rushed, +2 numbers)")],
)
def test_a_bonus_that_offsets_a_penalty_names_both(friends, price):
    fight = raid()
    for name in ("Ash", "Kit")[:friends]:
        fight.add(name, "Keep", side="party")
    assert "−2 to the action" in moved(fight, "Raider")
    button = Attack().offer(fight.view, [fight["Vex"]], fight["Raider"])
    assert button.label == f"Attack Raider · {price}"
    lone_cause = "" if friends else " for moving Short"
    assert f"Attack on Raider, at {price}{lone_cause}." in fight.tap(button).card


@pytest.mark.parametrize(("asker", "way"), [(HOST, "tap how far it is"), (PLAYER, "ask the Host")])
def test_a_move_that_may_be_too_far_says_so_and_gives_the_choices(asker, way):
    fight = raid().place("Docks", "far from Keep")
    fight.context = asker
    with pytest.raises(Choice) as asked:
        fight.do(c.Join(name="Ash", display_name="ana")).move("Ash", "Docks")
    said = f"Docks may be too far for one move. You can go part of the way or {way}."
    assert plain(str(asked.value)) == said


def test_a_side_is_up_with_each_pack_as_one_and_whatever_slows_it():
    fight = raid().add("Dog", "Yard", count=2).effect("Raider", "Slowed").act("Vex", "Shout")
    assert "The foes are up: Raider (Slowed) or Dog ×2" in fight.card
