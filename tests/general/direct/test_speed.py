"""What a turn's Speed and actions pay for, and what Cubit says of it."""

import pytest

from bot.encounter import commands as c
from bot.encounter.prompts import Choice
from bot.encounter.protocols.game import game_of
from bot.language.text import plain
from bot.play.asking import questions, suggestions
from bot.present import summary
from tests.fight import HOST, PLAYER, Fight
from tests.general.speed import asked, goblins, melee, refused, started


def test_a_move_is_split_around_an_action_and_the_next_turn_is_whole():
    fight = started().move("Mira", "C5").act("Mira", "Attack")
    assert fight.public == "Mira uses Attack.\n20 ft left"
    assert "0 ft left" in fight.move("Mira", "C9").public
    assert "30 ft left" in fight.end_turn().card


def test_the_question_and_its_two_answers():
    text, answers = asked(started(), "Mira", "C11")
    assert text == "That needs Dash: it is 40 ft to C11, and Mira has 30 ft left."
    assert "for 40 ft.\n20 ft left" in started().do(answers["Dash"]).public
    assert "to C9 for 30 ft.\n0 ft left" in started().do(answers["Go as far as I can"]).public


def test_one_dash_is_no_consent_to_two():
    _, answers = asked(started(), "Mira", "C17", action="Dash")
    assert [*answers] == ["Dash twice", "Go as far as I can"]
    said = started().do(answers["Dash twice"]).public
    assert said == "Mira uses Dash twice, and moves to C17 for 70 ft.\n20 ft left"
    assert "to C15 for 60 ft" in started().do(answers["Go as far as I can"]).public


def test_there_is_no_third_dash():
    fight = started().move("Mira", "C21", action="dash x2")
    assert "can Dash only twice" in refused(fight.move, "Mira", "C22", action="Dash")
    assert "can Dash only twice" in refused(fight.act, "Mira", "Dash")
    text, answers = asked(fight, "Mira", "C22")
    assert text == "Too far: it is 5 ft to C22, and Mira has 0 ft left."
    assert [*answers] == ["Allow it"]


@pytest.mark.parametrize(
    ("game", "options", "told"),
    [
        ("5e", {}, "moves to C26 for 115 ft.\n0 ft left"),
        ("5e", {"action": "Dash"}, "uses Dash, and moves to C26 for 115 ft.\n0 ft left"),
        ("three-action", {}, "moves 115 ft to C26 for 3 actions.\n0 actions left"),
    ],
)
def test_the_host_can_allow_a_move_that_is_too_far(game, options, told):
    fight = Fight(game)
    fight.context = PLAYER
    fight.do(c.Join(name=None, display_name="Mira", at="C3"))
    fight.context = HOST
    fight.begin().context = PLAYER
    allowed = asked(fight, "Mira", "C26", **options)[1]["Ask the Host"]
    assert fight.do(allowed).public == f"Mira {told}\nThe Host allows it."


def test_a_request_is_put_again_if_its_price_has_changed():
    fight = started()
    allowed = asked(fight, "Mira", "C26")[1]["Allow it"]
    fight.do(c.AddArea(name="Mud", size="A9-Z9", effect="Difficult"))
    with pytest.raises(Choice, match="Now 120 ft to C26"):
        fight.do(allowed)


def test_standing_up_takes_half_the_speed():
    fight = started().effect("Mira", "Prone")
    (first, *_) = game_of(fight.view).controls.shortcuts_at_start(fight.view)
    assert first.label == "Stand up · 15 ft"
    assert fight.tap(first).public == "Mira uses Stand up for 15 ft.\n15 ft left · no longer Prone"
    fight.move("Mira", "C4").effect("Mira", "Prone")
    assert "Stand up takes 15 ft" in refused(fight.act, "Mira", "get up")
    assert "30 ft left" in fight.act("Mira", "Dash").end_turn().act("Mira", "Dash").public
    assert "takes some Speed" in refused(fight.effect("Mira", "Grappled").act, "Mira", "stand")


def test_only_the_prone_of_a_pack_stand_up():
    fight = started().add("Rat", "C9", count=3, initiative="1").end_turn().effect("Rat 2", "Prone")
    assert fight.act("Rat", "stand up").public.startswith("Rat 2 uses Stand up for 15 ft.")


def test_a_dash_first_makes_up_for_a_fallen_speed_however_it_is_bought():
    fight = started().move("Mira", "C9").effect("Mira", "Slow", "x0.5")
    assert asked(fight, "Mira", "C10")[0].startswith("That needs Dash twice: it is 5 ft")
    assert "0 ft left" in fight.act("Mira", "Dash").public
    assert "10 ft left" in fight.move("Mira", "C10", action="Dash").public


def test_what_the_host_has_allowed_is_not_owed():
    fight = started().move("Mira", "C26", allowed=True)
    assert "30 ft left" in fight.act("Mira", "Dash").public


def test_whoever_is_dragged_along_is_not_provoked():
    assert "provokes" not in melee().move("Mira", "C8", with_="Ogre").public


def test_a_pack_that_is_shut_in_is_told_so():
    fight = started().add("Rat", "A26", count=2, initiative="1").end_turn()
    offered, *_ = suggestions.routes(fight.view, c.Move(character="Rat", to="5 ft south"))
    assert offered.label.startswith("5 ft south · goes nowhere")
    assert "the way is blocked" in refused(fight.move, "Rat", "5 ft south")


def test_standing_up_is_free_while_it_is_calm():
    fight = Fight("5e").add("Mira", side="party").effect("Mira", "Prone").act("Mira", "stand")
    assert (fight.public, fight["Mira"].effects) == ("Mira uses Stand up.\nno longer Prone", ())


def test_one_who_stops_flying_is_told_how_to_fall():
    fight = started().effect("Mira", "Flying").move("Mira", "20 ft up")
    assert "still in the air" in fight.do(c.RemoveEffect(character="Mira", name="Fly")).public
    assert fight.do(c.Put(character="Mira", at="land"))["Mira"].at == (2, 2, 0)


def test_a_large_packs_menu_prices_few_ways():
    fight = started().add("Pal", "C9", side="party").add("Rat", "M9", count=50, initiative="1")
    view = fight.view
    rats = [each for each in fight.state.characters.values() if each.pack]
    entries = game_of(view).controls.destinations(view, rats)
    assert [each.label.split(" · ")[0] for each in entries] == ["Mira", "Pal", "Away from Mira"]


def test_a_way_past_every_dash_can_be_begun():
    text, answers = asked(started(), "Mira", "C26")
    assert text.startswith("Too far: it is 115 ft")
    assert "to C15 for 60 ft" in started().do(answers["Dash toward it"]).public


def test_with_nothing_left_a_bare_direction_offers_dash():
    fight = started().move("Mira", "south")
    assert "for 30 ft" in fight.public
    assert "to C15" in fight.do(asked(fight, "Mira", "south")[1]["Dash"]).public


@pytest.mark.parametrize("to", ["dash to C11", "Dash C11", "C11 with Dash", "C11 and dash"])
def test_the_route_can_say_dash(to):
    assert "uses Dash, and moves to C11 for 40 ft" in started().move("Mira", to).public


def test_a_name_that_begins_with_the_word_is_a_name():
    assert "uses" not in started().place("Dash Hall", "C5").move("Mira", "Dash Hall").public


def test_dash_is_bought_ahead_by_act_or_with_a_short_move():
    assert "60 ft left" in started().act("Mira", "dash").public
    assert "55 ft left" in started().move("Mira", "C4", action="Dash").public


def test_other_actions_do_not_go_with_a_move():
    assert "Give Dash or Disengage" in refused(started().move, "Mira", "C4", action="Attack")
    assert "doesn't count actions" in refused(started().act, "Mira", "Attack", ap=2)


def test_leaving_reach_provokes_unless_the_turn_is_safe():
    assert "provokes Ogre" in melee().move("Mira", "A3").public
    assert "provokes" not in melee().move("Mira", "C4").public
    assert "provokes" not in melee().move("Mira", "A3", action="Disengage").public
    assert "provokes" not in melee().move("Mira", "disengage to A3").public
    assert "provokes" not in melee().effect("Ogre", "Stunned").move("Mira", "A3").public
    fight = melee().act("Mira", "Disengage").move("Mira", "C4")
    assert "provokes" not in fight.move("Mira", "A4").public
    fight.move("Mira", "C4").end_turn().end_turn()
    assert "provokes Ogre" in fight.move("Mira", "A4").public


def test_leaving_a_cell_in_reach_provokes():
    assert "provokes Ogre" in melee("three-action").move("Mira", "C4").public


def test_actions_are_counted():
    fight = started("three-action").act("Mira", "Spell", ap=2)
    assert fight.public == "Mira uses Spell for 2 actions.\n1 action left"
    assert "That takes 2 actions, and Mira has 1 action left" in refused(
        fight.act, "Mira", "X", ap=2
    )
    assert [*asked(fight, "Mira", "C11")[1]] == ["Go as far as I can", "Allow it"]
    assert "0 actions left" in fight.move("Mira", "C4").public
    assert [*asked(fight, "Mira", "C5")[1]] == ["Allow it"]
    assert "for 0 actions" in fight.act("Mira", "Drop", ap=0).public


@pytest.mark.parametrize(
    ("to", "options", "said"),
    [
        ("south", {}, "25 ft to C8 for 1 action"),
        ("south", {"ap": 2}, "50 ft to C13 for 2 actions"),
        ("C20", {"ap": 1}, "25 ft to C8 for 1 action"),
        ("C4", {"ap": 0}, "3 actions left"),
    ],
)
def test_the_actions_that_a_move_takes(to, options, said):
    assert said in started("three-action").move("Mira", to, **options).public


def test_a_bought_move_takes_an_action_where_the_first_is_free():
    fight = started(turn={"actions": 2}).move("Mira", "C11", action="Dash")
    assert fight.public.endswith("for 1 action.\n20 ft left · 1 action left")


def test_a_free_move_that_is_not_split_is_used_up():
    fight = started(move={"split": False}).move("Mira", "C4")
    assert "0 moves left" in fight.public
    assert "Dash" in asked(fight, "Mira", "C5")[1]


@pytest.mark.parametrize(
    ("effect", "amount", "left"),
    [("Flying", "60 ft", 50), ("Haste", "x2", 50), ("Boots", "+10", 30), ("Prone", None, 5)],
)
def test_a_change_of_speed_counts_at_once(effect, amount, left):
    fight = started().move("Mira", "C4").effect("Mira", effect, amount)
    assert f"\n{left} ft left" in fight.move("Mira", "C5").public


def test_an_effect_that_holds_somebody_is_named():
    fight = started().effect("Mira", "Grappled")
    assert "Mira can't move: Grappled" in refused(fight.move, "Mira", "C4")
    assert "uses Attack" in fight.act("Mira", "Attack").public


def test_amounts_that_mean_nothing_are_refused():
    assert "is its Speed" in refused(started().effect, "Mira", "Flying", "x2")
    assert "takes no amount" in refused(started().effect, "Mira", "Prone", "2")
    assert "isn't a change to Speed" in refused(started().effect, "Mira", "Blessed", "4")
    assert "is for ground" in refused(started().effect, "Mira", "Difficult")


def test_calm_is_free_and_provokes_nobody():
    fight = Fight("5e").add("Mira", "C3", side="party").add("Ogre", "D3").move("Mira", "C25")
    assert fight.public == "Mira moves 110 ft to C25."
    assert fight["Mira"].spending.length == 0


def test_the_host_rules_on_a_length_or_on_actions():
    fight = started().move("Mira", "C5").move("Mira", "C7").do(c.Rule(cost=15))
    assert fight.public == "The Host rules that Mira's last move costs 15 ft.\n5 ft left"
    assert "20 ft left" in fight.do(c.Rule(cost=0)).public
    assert "from 0 to 20 ft" in refused(fight.do, c.Rule(cost=25))
    fight = started("three-action").move("Mira", "C11").do(c.Rule(cost=1))
    assert fight.public.endswith("costs 1 action.\n2 actions left")


def test_those_of_a_pack_who_cannot_arrive_stop_short():
    fight = goblins().move("Goblin", "Mira")
    assert "Goblin 3 stops short" in fight.public
    assert len({fight[f"Goblin {number}"].at for number in (1, 2, 3)}) == 3


def test_only_those_of_a_pack_who_need_a_dash_pay_for_it():
    fight = goblins().move("Goblin", "Mira", action="Dash")
    assert [fight[f"Goblin {number}"].spending.bought for number in (1, 2, 3)] == [0, 0, 1]


def test_a_held_member_holds_up_nobody():
    assert (
        "Goblin 1: Grappled"
        in goblins().effect("Goblin 1", "Grappled").move("Goblin", "Mira").public
    )


def test_a_hidden_member_changes_nothing_that_the_table_reads():
    hidden = goblins().do(c.Hide(character="Goblin 3", hidden=True)).move("Goblin", "Mira")
    absent = goblins().do(c.Remove(name="Goblin 3")).move("Goblin", "Mira")
    assert hidden.public == absent.public


def test_a_move_toward_somebody_hidden_is_told_without_them():
    fight = started().add("Spy", "C7", hidden=True).move("Mira", "Spy")
    assert "Mira moves to C" in fight.public
    assert "Spy" not in fight.public


def test_a_hidden_figure_keeps_one_turns_movement_for_any_time():
    fight = started().add("Spy", "M3", hidden=True, initiative="1").end_turn()
    assert "10 ft left" in fight.move("Spy", "M7").secret
    assert not fight.public
    assert "Dash" in asked(fight, "Spy", "M11")[1]
    assert "10 ft left" in fight.end_turn().move("Spy", "M11").secret


@pytest.mark.parametrize(
    ("game", "typed", "label"),
    [
        ("5e", "G7", "G7 · 20 ft · 10 ft left"),
        ("5e", "C11", "C11 · 40 ft · needs Dash"),
        ("5e", "C26", "C26 · 115 ft · too far"),
        ("three-action", "G7", "G7 · 30 ft · 2 actions · 1 action left"),
        ("hexes", "C4", "C4 · 1 hex · 3 hexes left"),
    ],
)
def test_a_suggestion_is_priced_and_its_label_is_read_back(game, typed, label):
    fight = started(game)
    assert suggestions.routes(fight.view, c.Move(to=typed))[0].label == label
    assert typed in fight.do(c.Pause()).move("Mira", label).public


@pytest.mark.parametrize(
    ("game", "length", "said"),
    [
        ("5e", "20 ft", "20 ft at Speed 30 takes no action, with 10 ft left."),
        ("5e", "8 squares", "40 ft at Speed 30 needs Dash, with 20 ft left."),
        ("5e", "95", "95 ft at Speed 30 is too far for a turn, which goes 90 ft."),
        ("three-action", "30 feet", "30 ft at Speed 25 takes 2 actions, with 1 action left."),
        ("inches", '7.5"', '7.5" at Speed 6 needs Run, with 4.5" left.'),
        ("zones", "2", "2 zones at Speed 1 needs a roll."),
    ],
)
def test_the_calculator(game, length, said):
    for here, named in ((None, game), (Fight(game).view, None)):
        assert [*map(plain, questions.cost(here, c.AskCost(distance=length, game=named)))] == [said]


def test_with_no_game_named_the_calculator_means_what_it_did():
    assert "8 AP" in plain(questions.cost(None, c.AskCost(distance="7.5"))[0])
    assert "Speed" not in plain(questions.cost(None, c.AskCost(distance="30 ft"))[0])


def test_the_recap_totals_lengths_and_actions():
    fight = started().move("Mira", "C11", action="Dash").act("Mira", "Attack").end_turn()
    assert "• Mira: moved 40 ft, 2 actions" in map(plain, summary.recap(fight.view).lines)
