"""Avoid, the Attack of Opportunity, a roll that is made later, and the Shove."""

import pytest

from bot.encounter import commands as c
from bot.games.reclaimers import openings
from bot.games.reclaimers.commands import Roll, Shove
from bot.games.reclaimers.taps import Avoid, Opportunity
from bot.parts.budgets.bands.finder import RangeFinder
from tests.reclaimers.fights import (
    HIT,
    MISS,
    answer,
    as_host,
    as_player,
    brawl,
    hide,
    join,
    news,
    refused,
    rolling,
    standoff,
    why_not,
)
from tests.reclaimers.scenes import holders

GONE = "That {} has been taken, or its moment has passed. Nothing changed."


def takers(fight, kind):
    return [each.name for each in openings.taker(fight.view, kind)[0]]


def tap(fight, button):
    return fight.do(button.command(fight.view))


def apart(fight, one, other):
    return RangeFinder(fight.view).apart(fight[one], fight[other])


@pytest.mark.parametrize(
    ("dice", "options", "avoiders", "rollers", "hit"),
    [
        (HIT, {"bonus": 0}, ["Raider"], [], True),
        (MISS, {"bonus": 0}, [], [], False),
        (MISS, {}, ["Raider"], ["Vex"], False),
    ],
)
def test_whoever_is_hit_or_may_be_can_avoid(dice, options, avoiders, rollers, hit):
    fight = rolling(brawl(), dice).act("Vex", "Punch", "Raider", **options)
    assert (holders(fight, "avoid"), holders(fight, "roll")) == (avoiders, rollers)
    assert fight.public.endswith("\nRaider is hit, and may Avoid.") is hit


def test_bystanders_the_prone_the_fallen_and_the_hidden_are_offered_no_avoid():
    fight = standoff().add("Imp", "Yard", count=3).add("Kid", "Yard", side="bystanders")
    fight.effect("Imp 1", "Prone").effect("Imp 2", "Defeated").add("Lurker", "Yard", hidden=True)
    rolling(fight, HIT).act("Vex", "Grenade", "Yard", area="reach", bonus=0)
    assert holders(fight, "avoid") == ["Raider", "Imp 3"]
    assert "Raider and Imp 3 are hit, and may Avoid." in fight.public
    assert "is hit" not in fight.act("Vex", "Throw", "Imp 1", bonus=0).public


def test_what_is_no_attack_opens_nothing():
    fight = brawl().add("Ash", "Gate", side="party").act("Vex", "Heal", "Ash")
    assert holders(fight, "avoid") + holders(fight, "roll") == []


@pytest.mark.parametrize(
    "then",
    [
        lambda fight: tap(fight, Avoid()),
        lambda fight: fight.act("Raider", "Wait"),
        lambda fight: fight.move("Raider", "reach"),
        lambda fight: fight.effect("Raider", "Prone"),
        lambda fight: fight.do(c.Pause()).do(c.Begin(fresh=True)),
    ],
)
def test_an_avoid_is_open_until_its_holder_reacts_acts_moves_or_falls(then):
    fight = brawl().act("Vex", "Punch", "Raider").do(c.Pause()).begin()
    assert takers(fight, "avoid") == ["Raider"]
    assert why_not(takers, then(fight), "avoid") == GONE.format("Avoid")


def test_a_second_attack_replaces_the_avoid_of_the_first():
    fight = standoff("Gate").add("Ash", "Gate", side="party")
    tap(fight.act("Vex", "Punch", "Raider").act("Ash", "Kick", "Raider"), Avoid())
    assert holders(fight, "avoid") == []


def test_a_tap_is_for_the_askers_own_and_the_newest_and_a_pack_shares_it():
    fight = brawl().add("Imp", "Yard", count=2).add("Dog", "Yard").add("Ash", "Gate", side="party")
    fight.act("Vex", "Punch", "Raider").do(c.EndTurn(sure=True))
    fight.act("Ash", "Grenade", "Yard", area="reach").do(c.Give(character="Dog"))
    fight.act("Dog", "Spit", "Vex")
    assert takers(fight, "avoid") == ["Imp 1", "Imp 2"]
    assert takers(as_player(fight), "avoid") == ["Vex"]
    assert why_not(takers, as_player(fight, 2), "avoid") == (
        "That Avoid is for Vex, Raider, Imp 1 and Imp 2, not for you."
    )


def test_a_host_may_take_a_players_opening():
    assert takers(standoff("Gate").act("Raider", "Punch", "Vex"), "avoid") == ["Vex"]


def test_leaving_melee_gives_each_able_opponent_an_attack():
    fight = brawl().add("Imp", "Gate", count=3).add("Ash", "Gate", side="party")
    fight.effect("Imp 1", "Prone").effect("Imp 2", "Defeated").move("Vex", "Yard")
    assert fight.public.endswith("\nLeaving melee with Raider and Imp 3 may provoke an attack.")
    assert holders(fight, "opportunity") == ["Raider", "Imp 3"]


@pytest.mark.parametrize(
    ("raider_at", "to", "options", "provoked"),
    [
        ("Gate", "reach", {}, []),
        ("Gate", "Yard", {"action": "Cautious Step"}, []),
        ("Gate", "Yard then Gate", {}, ["Raider"]),
        ("Yard", "Yard", {}, []),
        ("Yard", "Yard then Gate", {}, ["Raider"]),
        ("Yard", "reach then Yard then close", {}, ["Raider"]),
    ],
)
def test_a_melee_is_left_at_the_start_or_at_a_waypoint(raider_at, to, options, provoked):
    fight = standoff(raider_at).begin().move("Vex", to, **options)
    assert holders(fight, "opportunity") == provoked


def test_both_melees_of_one_move_are_left():
    fight = brawl().add("Dog", "Yard").move("Vex", "Yard then close")
    assert holders(fight, "opportunity") == ["Raider", "Dog"]


def test_the_attack_of_opportunity_is_made_as_the_leaver_was_in_melee():
    fight = brawl().add("Dog", "Gate").add("Ash", "Yard", side="party").move("Vex", "Yard")
    said = "Raider reacts: Attack of Opportunity on Vex, at +1 for outnumbering, 2 to 1."
    assert tap(fight, Opportunity()).public == said
    assert (news(fight), holders(fight, "opportunity")) == ([said], ["Dog"])
    said = fight.act("Dog", "Bite", "Vex").public
    assert said.startswith("Dog reacts with an Attack of Opportunity: Bite on Vex")


def test_attacks_of_opportunity_add_up_on_different_leavers_only():
    fight = brawl().add("Ash", "Gate", side="party").set(order="free")
    fight.move("Vex", "Yard").move("Ash", "Yard").move("Vex", "Gate").move("Vex", "Yard")
    assert "on Vex" in tap(fight, Opportunity()).public
    assert "on Ash" in tap(fight, Opportunity()).public
    assert why_not(takers, fight, "opportunity") == GONE.format("Attack of Opportunity")


def test_an_attack_of_opportunity_on_the_fallen_gives_way_to_an_older_one():
    fight = brawl().add("Ash", "Gate", side="party").set(order="free")
    fight.move("Ash", "Yard").move("Vex", "Yard").effect("Vex", "Defeated")
    assert "on Ash" in tap(fight, Opportunity()).public


@pytest.mark.parametrize(
    "then",
    [
        lambda fight: hide(fight, "Vex"),
        lambda fight: fight.do(c.Remove(name="Vex")),
        lambda fight: fight.effect("Raider", "Prone"),
    ],
)
def test_an_attack_of_opportunity_needs_a_target_and_somebody_able(then):
    fight = then(brawl().add("Ash", "Yard", side="party").move("Vex", "Yard"))
    assert why_not(takers, fight, "opportunity") == GONE.format("Attack of Opportunity")


def test_a_knife_that_no_longer_reaches_a_leaver_offers_the_attack_of_opportunity():
    fight = brawl().add("Ash", "Yard", side="party").move("Vex", "Yard").end_turn()
    assert refused(fight.act, "Raider", "Knife", "Ash").options == []
    question = refused(fight.act, "Raider", "Knife", "Vex")
    assert "Knife on Vex, no penalty" in answer(fight, question, "Attack of Opportunity").public


def test_no_attack_is_offered_to_the_hidden_or_on_them_and_only_the_host_hears():
    fight = brawl().add("Lurker", "reach from Gate", hidden=True).move("Vex", "Yard")
    assert fight.secret == "Vex leaves melee with Lurker, which may provoke an attack."
    assert holders(fight, "opportunity") == ["Raider"]
    fight = standoff().add("Lurker", "reach from Gate", hidden=True).begin().end_turn()
    fight.move("Lurker", "Yard")
    assert fight.secret.endswith("\nLurker leaves melee with Vex, which may provoke an attack.")
    assert (fight.public, holders(fight, "opportunity")) == ("", [])


def test_a_leaver_whose_distance_is_in_doubt_may_be_attacked_either_way():
    fight = brawl().place("Keep", "close from Yard").move("Vex", "Keep").end_turn()
    labels = [option.label for option in refused(fight.act, "Raider", "Knife", "Vex").options]
    assert labels == ["Attack of Opportunity", "Reach", "Close", "Short"]


def test_a_waypoint_beside_a_hidden_foe_leaves_its_melee():
    fight = hide(standoff(), "Raider").begin().move("Vex", "9 m toward Yard then Gate")
    assert fight.secret == "Vex leaves melee with Raider, which may provoke an attack."


def test_a_short_cut_that_only_the_hidden_know_puts_nobody_visible_in_melee():
    fight = standoff().add("Lurker", "1 m from Gate, 1 m from Yard", hidden=True).begin()
    assert holders(fight.move("Vex", "far"), "opportunity") == []


def test_a_button_is_new_once_and_stays_on_offer_for_this_turn_and_the_next():
    def offered():
        return openings.recent(fight.view, fight.outcome.before), openings.recent(fight.view, None)

    fight = brawl().add("Dog", "Yard").act("Vex", "Punch", "Raider")
    assert offered() == (["roll", "avoid"], ["roll", "avoid"])
    assert not openings.overtaken(fight.view, "avoid")
    fight.move("Dog", "reach")
    assert offered() == ([], ["roll", "avoid"])
    assert openings.overtaken(fight.view, "avoid")
    fight.end_turn()
    assert offered() == ([], [])


def test_an_attack_of_opportunity_is_new_until_the_leavers_turn_is_over():
    def new():
        return openings.recent(fight.view, fight.outcome.before)

    fight = brawl().add("Dog", "far from Gate").move("Vex", "Yard")
    assert (new(), openings.overtaken(fight.view, "opportunity")) == (["opportunity"], False)
    fight.end_turn()
    assert new() == ["opportunity"]
    fight.move("Dog", "reach")
    assert new() == []


def test_a_later_roll_keeps_the_modifiers_that_the_action_had():
    fight = standoff().begin().move("Vex", "Raider").act("Vex", "Punch", "Raider")
    rolling(fight.effect("Vex", "Disoriented"), (4, 5)).do(Roll(bonus=2))
    roll = "Vex's Punch rolls 4 + 5 = 9, bonus +2, penalty −1, total 10 against 10: Success."
    assert fight.public.splitlines() == [
        "The roll needs 9 on the dice (28%).",
        roll,
        "Raider is hit, and may Avoid.",
    ]
    assert news(fight) == [roll]
    assert why_not(fight.do, Roll(bonus=2)) == GONE.format("Roll")


def test_a_later_roll_needs_a_bonus_once():
    fight = standoff("Gate").act("Vex", "Punch", "Raider")
    assert why_not(fight.do, Roll()) == (
        "I don't know the bonus for Punch. Tap Roll again to give it."
    )
    assert why_not(fight.do, Roll(bonus=100)) == "The bonus must be from -99 to 99, not 100."
    assert "bonus +3" in fight.do(Roll(bonus=3)).act("Vex", "Punch", "Raider").do(Roll()).public


def test_a_later_miss_takes_back_its_own_avoid_and_no_other():
    fight = standoff("Gate").act("Vex", "Punch", "Raider")
    assert holders(rolling(fight, MISS).do(Roll(bonus=0)), "avoid") == []
    join(fight.act("Vex", "Punch", "Raider"), "Ash", "Gate", seat=2).act("Ash", "Kick", "Raider")
    assert holders(rolling(as_player(fight), MISS).do(Roll(bonus=0)), "avoid") == ["Raider"]


def test_a_later_hit_gives_no_second_avoid():
    fight = tap(standoff("Gate").act("Vex", "Punch", "Raider"), Avoid())
    assert holders(rolling(as_player(fight), HIT).do(Roll(bonus=0)), "avoid") == []


def test_a_later_roll_of_the_hidden_is_secret():
    fight = hide(standoff("Gate"), "Raider").act("Raider", "Punch", "Vex")
    rolling(fight, HIT).do(Roll(bonus=0))
    assert (fight.public, "total 15 against 10" in fight.secret) == ("", True)


def shoving():
    """Vex has Shoved the Raider at the Gate. The Barn is Short from there."""
    fight = standoff("Gate").place("Barn", "short from Gate").place("Moon")
    return as_player(fight.act("Vex", "Shove", "Raider"))


@pytest.mark.parametrize("to", [None, "Back", "away", "Yard"])
def test_a_shove_sends_its_target_close_once(to):
    fight = shoving()
    assert holders(fight, "avoid") == []
    assert apart(fight.do(Shove(to=to)), "Raider", "Vex") == 10
    assert (apart(fight, "Raider", "Yard") == 0) is (to == "Yard")
    assert ("knocked back Close from Vex" in fight.public) is (to != "Yard")
    assert why_not(fight.do, Shove()) == GONE.format("Shove")


@pytest.mark.parametrize(("to", "far"), [("Barn", "Short"), ("Moon", "at no known distance")])
def test_only_a_host_shoves_toward_a_spot_that_is_not_close(to, far):
    fight = shoving()
    assert why_not(fight.do, Shove(to=to)) == (
        f"A Shove sends somebody Close, and {to} is {far}. Name a nearer spot, leave it empty, or "
        "ask the Host."
    )
    assert apart(as_host(fight).do(Shove(to=to)), "Raider", "Vex") == 10


def test_a_shove_is_lost_by_a_later_miss_or_with_its_target():
    missed = rolling(shoving(), MISS).do(Roll(bonus=0))
    for fight in (missed, as_host(shoving()).do(c.Remove(name="Raider"))):
        assert why_not(fight.do, Shove()) == GONE.format("Shove")


def test_a_shove_is_not_lost_by_failing_some_other_roll():
    fight = rolling(shoving().act("Vex", "Avoid"), MISS).do(Roll(bonus=0))
    assert ("Vex's Avoid rolls" in fight.public, holders(fight, "shove")) == (True, ["Vex"])


def test_a_later_hit_gives_no_second_shove():
    fight = standoff("Gate").act("Vex", "Punch", "Raider").act("Vex", "Shove", "Raider")
    assert holders(rolling(fight.do(Shove()), HIT).do(Roll(bonus=0)), "shove") == []


def test_a_shove_is_on_offer_in_the_next_turn():
    assert openings.recent(brawl().act("Vex", "Shove", "Raider").view, None) == ["roll", "shove"]


def test_the_hosts_push_goes_as_far_as_a_shove():
    fight = standoff("Gate", attack={"shove": "short"}).do(c.Push(character="Raider", origin="Vex"))
    assert apart(fight, "Raider", "Vex") == 20
