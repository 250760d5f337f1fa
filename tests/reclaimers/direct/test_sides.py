"""Whose turn it is between the sides and in a chase, against "Turns" in docs/reclaimers.md."""

import pytest

from bot.encounter import commands as c
from bot.encounter.protocols.game import game_of
from bot.language.text import plain
from bot.parts.orders.sides import chase
from tests.fight import Fight
from tests.reclaimers.fights import (
    answer,
    as_host,
    as_player,
    effects_on,
    hide,
    join,
    news,
    refused,
    standoff,
    why_not,
)


def four(**house_rules):
    """Calm. Seats 1 and 2 play Vex and Ash at the Gate; a Raider and a Dog are at the Yard."""
    return join(standoff(**house_rules), "Ash", "Gate", seat=2).add("Dog", "Yard")


def able(fight):
    order, cast = game_of(fight.view).order, fight.state.characters.values()
    return sorted(each.name for each in cast if order.may_act(fight.view, each))


def names(cast):
    return [each.name for each in cast]


def marked(fight, *cast, turns=3):
    for who in cast:
        fight.do(c.AddEffect(character=who, name="Marked", turns=turns))
    return fight


def turns_left(fight, *cast):
    return [effects_on(fight, who)["Marked"] for who in cast]


def on_the_way(fight):
    """What happened between one turn and the next."""
    return [plain(line.text) for line in fight.outcome.report.opening]


def test_a_sides_first_mover_takes_its_turn_and_an_action_ends_it():
    def likeliest():
        return names(game_of(fight.view).order.likeliest(fight.view))

    fight = four().add("Kid", "Gate", side="bystanders")
    assert (able(fight), likeliest()) == (["Ash", "Dog", "Raider", "Vex"], [])
    assert (
        fight.begin().public == "The pressure is on: a long move now gives your action a penalty."
    )
    assert (able(fight), likeliest()) == (["Ash", "Vex"], ["Vex", "Ash"])
    assert (able(fight.move("Ash", "reach")), likeliest()) == (["Ash"], ["Ash"])
    assert able(fight.act("Ash", "Wait")) == ["Dog", "Raider"]
    assert (able(fight.do(c.EndTurn(sure=True))), likeliest()) == (["Ash", "Vex"], ["Vex", "Ash"])


def test_whoever_acted_last_is_suggested_last_and_whoever_was_targeted_first():
    fight = four().begin().act("Vex", "Wait").act("Dog", "Wait")
    assert "Vex acted last." in fight.card
    fight.act("Ash", "Wait").act("Raider", "Shoot", "Ash")
    assert "Ash was just targeted: first refusal." in fight.card


def test_a_pack_keeps_the_turn_when_one_member_moves_on():
    fight = standoff().add("Imp", "Yard", count=2).begin().end_turn().move("Imp", "reach")
    assert able(fight.move("Imp 1", "reach")) == ["Imp 1", "Imp 2"]


def test_the_host_may_say_who_begins():
    fight = four().do(c.Begin(options={"first": "Dog"}))
    assert (able(fight), fight.state.turn.side) == (["Dog"], "foes")
    assert able(fight.end_turn()) == ["Ash", "Vex"]


@pytest.mark.parametrize("handed", [False, True])
def test_the_table_knows_that_a_hidden_foe_has_a_turn_that_the_host_gave_it(handed):
    fight = hide(four(), "Dog")
    if handed:
        fight.begin().do(c.Give(character="Dog"))
    else:
        fight.do(c.Begin(options={"first": "Dog"}))
    assert "Host is up" in fight.card


def test_with_no_penalty_the_pressure_is_simply_on():
    assert standoff(movement={"penalty_per_band": 0}).begin().public == "The pressure is on."


def test_travel_stands_through_a_pause_and_a_fresh_start_forgets_it():
    fight = four().begin().move("Vex", "short").do(c.Pause()).begin()
    assert "Vex's move: −1 to the action" in fight.do(c.Rule(cost=1)).public
    fight.do(c.Pause()).do(c.Begin(fresh=True))
    assert (fight["Vex"].travel.metres, fight["Vex"].deeds) == (0, ())


def test_after_a_pause_with_two_in_mid_move_there_is_no_last_move_to_rule_on():
    fight = chasing().move("Vex", "close").move("Dog", "close").do(c.Pause()).begin()
    assert why_not(fight.do, c.Rule(cost=1)).startswith("Nobody has moved under pressure")


def test_a_side_that_acts_twice_has_two_turns_and_both_targets_are_remembered():
    fight = four().set(acts_twice="foes").begin().act("Vex", "Shoot", "Dog")
    assert able(fight.act("Raider", "Shoot", "Vex")) == ["Dog", "Raider"]
    assert able(fight.act("Dog", "Shoot", "Ash")) == ["Ash", "Vex"]
    assert "Ash and Vex were just targeted" in fight.card
    assert fight.state.turn.targeted == (fight["Vex"].id, fight["Ash"].id)


def test_a_second_turns_blast_forgets_nobody_who_was_targeted():
    fight = four().add("Scout", "Yard", side="party", count=12).set(acts_twice="foes").begin()
    fight.act("Vex", "Wait").act("Raider", "Shoot", "Ash")
    assert "Ash was just targeted" in fight.act("Dog", "Grenade", "Yard", area="reach").card


def test_handing_over_a_second_turn_keeps_it_second_only_on_the_same_side():
    def second():
        return four().set(acts_twice="party").begin().act("Vex", "Wait")

    assert able(second().do(c.Give(character="Ash")).end_turn()) == ["Dog", "Raider"]
    fight = second().do(c.Give(character="Dog")).do(c.Give(character="Ash"))
    assert able(fight.end_turn()) == ["Ash", "Vex"]


def test_handing_over_ends_a_turn_that_was_begun_and_not_one_that_was_only_given():
    fight = marked(four(), "Vex", "Dog").begin().move("Vex", "short").do(c.Give(character="Dog"))
    assert (fight.public, news(fight)) == ("The Host hands the turn to Dog.", ["Vex moved Short."])
    assert (fight["Vex"].travel.metres, able(fight)) == (0, ["Dog"])
    assert turns_left(fight.do(c.Give(character="Raider")), "Vex", "Dog") == [2, 3]
    assert able(fight.end_turn()) == ["Ash", "Vex"]


def test_a_member_who_has_moved_keeps_its_travel_when_its_whole_pack_is_given_the_turn():
    fight = standoff().add("Imp", "Yard", count=2).begin().end_turn().move("Imp 1", "short")
    assert fight.do(c.Give(character="Imp"))["Imp 1"].travel.metres == 20


def test_whose_effects_a_turn_counts_for():
    cast = ("Vex", "Ash", "Bo", "Kid", "Raider")
    fight = four().add("Bo", "Gate", side="party").add("Kid", "Gate", side="bystanders")
    marked(fight, *cast, turns=5).effect("Bo", "Restrained").begin()
    assert turns_left(fight.act("Vex", "Wait"), *cast) == [4, 5, 4, 4, 5]
    assert turns_left(fight.do(c.EndTurn(sure=True)), *cast) == [4, 5, 4, 4, 4]
    assert turns_left(fight.end_turn(), *cast) == [3, 4, 3, 3, 4]
    as_host(as_player(fight, 2).do(c.Away())).act("Dog", "Wait")
    assert turns_left(fight.act("Vex", "Wait"), *cast) == [2, 3, 2, 2, 4]


def test_the_whole_side_has_heard_the_news_that_opened_its_turn():
    fight = four().begin().end_turn().act("Dog", "Shoot", "Ash").act("Vex", "Wait")
    assert "Shoot on Ash" not in fight.do(c.Give(character="Ash")).card


def test_the_other_side_has_yet_to_hear_of_the_turns_that_it_waited_through():
    fight = four().set(acts_twice="foes").begin().act("Vex", "Wait").act("Dog", "Shoot", "Ash")
    assert "Shoot on Ash" in fight.act("Raider", "Wait").card


def test_a_side_with_nobody_able_passes_and_that_counts_for_its_effects():
    fight = marked(standoff(), "Raider").effect("Raider", "Restrained").begin().act("Vex", "Wait")
    assert on_the_way(fight) == ["None of the foes can act, so that turn passes."]
    assert (able(fight), turns_left(fight, "Raider"), fight.secret) == (["Vex"], [2], "")


def test_a_side_that_acts_twice_passes_twice_or_wakes_for_its_second_turn():
    fight = marked(standoff(), "Raider").set(acts_twice="foes").effect("Raider", "Restrained")
    assert turns_left(fight.begin().act("Vex", "Wait"), "Raider") == [1]
    assert (able(fight), fight.state.turn.second) == (["Vex"], False)
    fight = standoff().set(acts_twice="foes").effect("Raider", "Stunned").begin().act("Vex", "Wait")
    assert (able(fight), able(fight.act("Raider", "Wait"))) == (["Raider"], ["Vex"])


def test_a_turn_ends_when_nobody_is_left_to_play_it():
    fight = four().begin().move("Vex", "reach").effect("Vex", "Defeated")
    assert able(fight) == ["Dog", "Raider"]
    assert able(fight.effect("Dog", "Defeated")) == ["Raider"]
    assert not fight.outcome.report.opened
    assert (able(fight.effect("Raider", "Defeated")), fight.outcome.report.ended) == (["Ash"], True)


def test_with_nobody_able_play_pauses_unless_a_stun_has_just_run_out():
    fight = standoff().begin().effect("Raider", "Defeated").effect("Vex", "Stunned")
    assert (fight.state.pressured, able(fight)) == (True, ["Vex"])
    assert on_the_way(fight.effect("Vex", "Defeated")) == [
        "Nobody is able to act, so the encounter pauses. The Host goes on with Begin (/turn begin)."
    ]
    assert not fight.state.pressured


def test_a_pause_for_want_of_anybody_able_goes_on_with_the_side_that_was_due():
    fight = standoff().begin().effect("Raider", "Restrained").move("Vex", "reach")
    assert not fight.effect("Vex", "Restrained").state.pressured
    for who in ("Vex", "Raider"):
        fight.do(c.RemoveEffect(character=who, name="Restrained"))
    assert able(fight.begin()) == ["Raider"]


def test_the_table_hears_when_only_the_hidden_are_left_to_take_a_turn():
    fight = hide(four(), "Dog").do(c.Configure(secret_turns="wait")).begin().end_turn()
    assert "Host is up" in fight.effect("Raider", "Defeated").card
    assert not fight.effect("Vex", "Deaf").outcome.report.opened


def unseen():
    """The only foe is hidden, and its turns pass."""
    return hide(four().do(c.Remove(name="Dog")), "Raider")


def test_a_hidden_side_passes_unseen():
    fight = unseen().begin().act("Vex", "Wait")
    assert fight.secret == (
        "The turn of Raider passes unseen. Play it at any time with Host…, Play…."
    )
    assert (on_the_way(fight), able(fight)) == ([], ["Ash", "Raider", "Vex"])
    assert fight.effect("Raider", "Defeated").act("Ash", "Wait").secret == ""


def test_the_unseen_act_beside_the_other_side_and_take_no_turn_from_it():
    fight = unseen().begin().move("Raider", "short")
    assert able(fight) == ["Ash", "Raider", "Vex"]
    fight.move("Vex", "reach").act("Raider", "Wait")
    assert (able(fight), fight["Raider"].travel.metres) == (["Raider", "Vex"], 0)


def test_an_action_ends_a_turn_that_the_host_gave_to_the_unseen():
    fight = unseen().begin().do(c.Give(character="Raider")).act("Raider", "Wait")
    assert able(fight) == ["Ash", "Raider", "Vex"]


def test_the_unseen_wait_for_a_turn_that_their_side_will_get():
    assert able(unseen().add("Dog", "Yard").begin()) == ["Ash", "Vex"]


def test_ending_a_turn_after_ones_own_action_asks_first():
    fight = four().begin().act("Vex", "Wait")
    question = refused(fight.end_turn)
    assert plain(str(question)) == (
        "Your action has already ended that turn. End the next one too, for the foes?"
    )
    assert question.movers == (fight["Raider"].id, fight["Dog"].id)
    assert able(answer(fight, question, "Pass for the foes")) == ["Ash", "Vex"]


def test_the_question_names_whoever_has_taken_the_next_turn():
    fight = as_player(four().begin()).act("Vex", "Wait")
    as_host(fight).act("Dog", "Wait")
    question = refused(as_host(as_player(fight, 2).move("Ash", "reach")).end_turn)
    assert plain(str(question)).endswith("for Ash?")
    assert question.movers == question.options[0].command.character == (fight["Ash"].id,)
    assert able(answer(fight, question, "End turn for Ash")) == ["Dog", "Raider"]


@pytest.mark.parametrize(
    "then",
    [
        lambda fight: fight.move("Dog", "reach"),
        lambda fight: fight.do(c.Give(character="Dog")),
        lambda fight: fight.do(c.Pause()).begin(),
    ],
)
def test_somebody_who_plays_on_is_not_asked(then):
    assert able(then(four().begin().act("Vex", "Wait")).end_turn()) == ["Ash", "Vex"]


def test_leaving_and_coming_back_gives_no_move_back():
    fight = chasing().move("Vex", "short").do(c.Remove(name="Vex"))
    vex = join(fight, "Vex", "Gate", seat=1)["Vex"]
    assert (vex.travel.metres, len(vex.deeds)) == (20, 1)
    fight.act("Vex", "Wait").do(c.Remove(name="Vex"))
    assert "Vex" not in names(chase.yet_to_go(join(fight, "Vex", "Gate", seat=1).view))


def test_one_who_left_in_mid_turn_comes_back_to_it_only_while_it_lasts():
    fight = four().begin().move("Vex", "short").do(c.Pause()).do(c.Remove(name="Vex"))
    assert join(fight, "Vex", "Gate", seat=1)["Vex"].travel.metres == 20
    fight.begin().do(c.Remove(name="Vex"))
    assert join(fight, "Vex", "Gate", seat=1)["Vex"].travel.metres == 0


def test_a_newcomer_to_a_pack_has_not_moved():
    fight = chasing().add("Imp", "Yard", count=2).move("Imp", "short").add("Imp", "Yard")
    assert fight["Imp 3"].travel.metres == 0


def chasing():
    return four().set(order="free").begin()


def test_a_round_ends_when_all_have_gone_but_the_hidden_the_fallen_and_the_away():
    fight = chasing().add("Lurker", "Yard", hidden=True).effect("Dog", "Defeated")
    as_host(as_player(marked(fight, "Vex", "Ash", "Dog", "Lurker"), 2).do(c.Away()))
    assert "Round 1, in free order. Yet to go: Raider." in fight.act("Vex", "Wait").card
    assert "Round 2, in free order. Yet to go: Vex and Raider." in fight.act("Raider", "Wait").card
    assert turns_left(fight, "Vex", "Ash", "Dog", "Lurker") == [2, 2, 2, 2]


def test_a_round_ends_when_the_last_who_had_to_go_falls_but_not_when_nobody_is_left():
    fight = standoff().set(order="free").begin().act("Vex", "Wait")
    assert "Round 2" in fight.effect("Raider", "Defeated").card
    assert fight.effect("Vex", "Defeated").state.turn.round == 2


def test_a_new_chase_forgets_who_has_gone():
    fight = chasing().act("Vex", "Wait").do(c.Pause()).do(c.Begin(fresh=True))
    assert "Round 1, in free order. Yet to go: Vex, Raider, Ash and Dog." in fight.card


def test_a_second_go_is_noted_as_it_begins():
    fight = chasing().add("Imp", "Yard", count=2).act("Vex", "Wait").act("Imp", "Wait")
    noted = "has already gone in round 1: this is a second go."
    assert fight.move("Vex", "reach").public.endswith(f"\nVex {noted}")
    assert "second go" not in fight.move("Vex", "reach").public
    assert "second go" not in fight.move("Ash", "reach").public
    assert "Imp 1 and Imp 2 have already gone" in fight.move("Imp", "take cover").public
    assert "second go" not in fight.act("Imp", "Wait").public


def test_a_hidden_runners_go_brings_no_card():
    assert not hide(chasing(), "Dog").act("Dog", "Wait").outcome.report.opened


def test_in_a_chase_a_ruling_is_for_a_go_that_is_not_over():
    fight = chasing().move("Vex", "short").act("Dog", "Wait")
    assert "Vex's move: no penalty" in fight.do(c.Rule(cost=0)).public
    assert why_not(fight.act("Vex", "Wait").do, c.Rule(cost=0)).startswith("Nobody has moved")


def test_in_a_chase_each_person_is_asked_after_their_own_action():
    fight = as_player(chasing()).act("Vex", "Wait")
    as_player(fight, 2).act("Ash", "Wait")
    as_host(fight).do(c.EndTurn(character="Dog"))
    question = refused(as_player(fight).end_turn)
    assert [option.label for option in question.options] == ["Pass for Vex"]
    assert "Vex ends the turn." in answer(fight, question, "Pass for Vex").end_turn().public


def quarry(fight):
    found = chase.quarry(fight.view)
    return found and found.name


@pytest.mark.parametrize(
    ("play", "chased"),
    [
        (lambda fight: fight, "Raider"),
        (lambda fight: fight.add("Imp", "Yard"), "Vex"),
        (lambda fight: fight.add("Bo", "Gate", side="party"), "Raider"),
        (lambda fight: fight.move("Ash", "away from Dog"), "Ash"),
        (lambda fight: fight.move("Ash", "toward Dog"), "Dog"),
        (lambda fight: fight.move("Ash", "toward Dog").move("Raider", "toward Vex"), "Dog"),
        (lambda fight: fight.move("Ash", "away from Vex"), "Raider"),
        (lambda fight: fight.set(quarry="Ash"), "Ash"),
        (lambda fight: fight.set(quarry="Dog").effect("Dog", "Defeated"), "Raider"),
        (lambda fight: hide(fight.set(quarry="Dog"), "Dog"), "Raider"),
        (lambda fight: hide(fight, "Dog").move("Dog", "toward Ash"), "Raider"),
        (lambda fight: hide(fight, "Dog").move("Ash", "away from Dog"), "Raider"),
        (lambda fight: fight.effect("Dog", "Defeated").effect("Raider", "Defeated"), None),
    ],
)
def test_the_quarry_is_named_or_first_to_flee_or_be_chased_or_of_the_smaller_side(play, chased):
    assert quarry(play(chasing())) == chased


def test_one_against_one_the_foe_is_the_quarry():
    fight = Fight("reclaimers").add("Vex", side="party").add("Thug").set(order="free").begin()
    assert quarry(fight) == "Thug"


def test_only_a_chase_has_a_quarry_and_gaps():
    fight = four().begin().move("Ash", "away from Dog")
    assert (fight.state.settings.quarry, chase.gaps(fight.view)) == (None, [])


def test_a_move_says_the_runners_gap_and_the_quarrys_says_them_all():
    fight = chasing().set(quarry="Raider")
    assert fight.move("Vex", "Yard").public.endswith("\nGap to Raider: Reach for Vex.")
    assert "Gap" not in fight.move("Ash", "toward Raider").public
    gaps = "\nGap to Raider: Reach for Vex and Dog · Close for Ash."
    assert fight.move("Raider", "0.5 m").public.endswith(gaps)
    assert "Gap" not in fight.move("Dog", "close", action="Cautious Step").public


def test_packmates_who_run_with_the_quarry_have_no_gap():
    fight = standoff().add("Imp", "Yard", count=3).set(order="free", quarry="Imp 1").begin()
    (gaps,) = chase.gaps(fight.do(c.Put(character="Imp 3", at="Gate")).view)
    assert plain(gaps) == "Gap to Imp 1: Reach for Raider · Close for Vex and Imp 3."


def test_with_nobody_else_running_there_is_no_gap():
    fight = standoff().set(order="free", quarry="Vex").begin().effect("Raider", "Defeated")
    assert chase.gaps(fight.view) == []
    assert quarry(fight.effect("Vex", "Defeated")) is None
