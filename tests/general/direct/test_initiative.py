"""Turns by initiative, and the other orders that house rules may choose."""

from dataclasses import replace

import pytest

from bot.encounter import commands as c
from bot.encounter.events import TurnEnded
from bot.encounter.protocols.game import game_of
from bot.encounter.view import EncounterView
from bot.language.refusal import Refusal
from bot.language.text import plain
from bot.parts.orders.initiative import stat
from bot.play.cast.sheets import sheet_of
from bot.present import summary
from tests.fight import HOST, PLAYER, Fight
from tests.general.speed import refused


def scene(seed=1, **house_rules):
    fight = Fight("zones", **house_rules).place("Hall").place("Yard", "Hall").place("Gate", "Yard")
    fight.context = replace(HOST, seed=seed)
    return fight


def three(**house_rules):
    """Aria, then the Imps, then Bram."""
    fight = scene(**house_rules).add("Bram", side="party", initiative="5")
    return fight.add("Imp", count=3, initiative="10").add("Aria", side="party", initiative="15")


def up(fight):
    first = fight.state.up[0]
    return first.pack or first.name


def coming(fight, turns):
    return [up(fight.end_turn()) for _ in range(turns)]


def by_player(fight, command):
    fight.context = PLAYER
    fight.do(command).context = HOST
    return fight


def zed(initiative=None):
    return c.Join(
        name="Zed", display_name="", stats={"initiative": initiative} if initiative else {}
    )


def board(fight):
    """What a player's board says of the order."""
    view = EncounterView(fight.rules, fight.state, PLAYER)
    return [*map(plain, game_of(view).order.describe(view).board_notes())]


def test_the_highest_goes_first_round_after_round():
    fight = three().begin()
    assert "Round 1: Aria (15), Imp ×3 (10), Bram (5)" in fight.card
    assert "Next: Imp ×3.\nAria is up · 1 zone left" in fight.card
    assert coming(fight, 3) == ["Imp", "Bram", "Aria"]
    assert "Round 2" in fight.card.splitlines()
    assert "ended after 3 turns, in round 2" in plain(summary.recap(fight.view).lines[0])


def test_ties_go_by_joining_and_a_pack_keeps_its_place_as_its_first_falls():
    fight = scene().add("Imp", count=2, initiative="9").add("Orc", initiative="9")
    fight.add("Imp").effect("Imp 1", "Defeated").effect("Imp 2", "Defeated").begin()
    assert [up(fight), *coming(fight, 2)] == ["Imp", "Orc", "Imp"]


def test_a_bonus_is_rolled_on_the_die_and_a_pack_rolls_once():
    counts = set()
    for seed in range(40):
        fight = scene(seed, turn={"die": 4}).add("Imp", count=3, initiative="+10").begin()
        assert len(fight.state.up) == 3
        counts.add(fight["Imp 1"].count)
    assert counts == {11, 12, 13, 14}
    assert f"Imp ×3 at {fight['Imp 1'].count} (rolled {fight['Imp 1'].rolled}, +10)" in fight.public


def test_everybody_has_a_roll_of_their_own_but_a_bystander():
    fight = scene().add("Kid", side="bystanders")
    for name in ("Ash", "Birch", "Cedar", "Elm"):
        fight.add(name)
    kid, *rolls = (each.rolled for each in fight.begin().state.characters.values())
    assert kid == 0
    assert len(set(rolls)) > 1
    assert "Kid" not in fight.card


def test_only_the_bonus_is_saved():
    fight = (
        scene().add("Aria", initiative="-1").do(c.Edit(character="Aria", stats={"initiative": 14}))
    )
    assert fight["Aria"].count == 14
    sheet = sheet_of(fight.view, fight.begin()["Aria"]).character
    assert (sheet.initiative, sheet.typed_count, sheet.rolled) == (-1, None, 0)


def test_a_new_bonus_keeps_the_roll_and_nobody_loses_a_turn_by_it():
    fight = three().begin()
    rolled = fight["Bram"].rolled
    fight.do(c.Edit(character="Bram", stats={"initiative": "+50"}))
    assert fight["Bram"].count == rolled + 50
    assert coming(fight, 4) == ["Bram", "Imp", "Bram", "Aria"]


def test_a_fresh_start_rolls_again_and_keeps_what_was_typed():
    fight = scene().add("Aria", initiative="7").add("Imp").begin().end_turn().end_turn()
    rolls = set()
    for seed in range(8):
        fight.context = replace(HOST, seed=seed)
        fight.do(c.Pause()).do(c.Begin(fresh=True))
        rolls.add(fight["Imp"].count)
    assert len(rolls) > 1
    assert (fight["Aria"].count, fight.state.turn.round) == (7, 1)


def test_a_latecomer_plays_in_this_round_only_if_its_place_is_to_come():
    fight = three().begin().end_turn().add("Hawk", initiative="20")
    assert "Hawk first plays in round 2." in fight.public
    assert "first plays" not in fight.add("Slug", initiative="7").public
    assert coming(fight, 4) == ["Slug", "Bram", "Hawk", "Aria"]


def test_a_latecomer_rolls_the_same_after_an_undo():
    fight = three().begin()
    before, rolled = fight.state, fight.add("Wolf")["Wolf"].rolled
    assert f"Initiative: Wolf at {rolled} (rolled {rolled})." in fight.public
    fight.state, fight.context = before, replace(HOST, seed=99)
    assert fight.add("Wolf")["Wolf"].rolled == rolled


def test_one_who_joins_a_pack_in_its_turn_waits_for_its_next():
    fight = three().begin().end_turn().add("Imp")
    assert coming(fight, 3) == ["Bram", "Aria", "Imp"]
    assert len(fight.state.up) == 4


def test_leaving_and_coming_back_gives_no_second_turn():
    fight = by_player(three(), zed("30"))
    fight.begin().context = PLAYER
    fight.move("Zed", "Yard").do(c.Leave()).do(zed())
    fight.context = HOST
    assert [up(fight), *coming(fight, 3)] == ["Aria", "Imp", "Bram", "Zed"]


def test_an_unused_turn_is_only_put_off_and_a_used_one_is_over():
    fight = three().begin().do(c.Give(character="Bram"))
    assert "Aria will play afterwards." in fight.public
    assert coming(fight, 1) == ["Aria"]
    fight.move("Aria", "Yard").do(c.Give(character="Bram"))
    assert "hands an extra turn to Bram" in fight.public
    assert coming(fight, 2) == ["Imp", "Aria"]


def test_a_pause_keeps_the_turn_and_what_was_spent():
    fight = three().begin().move("Aria", "Yard").do(c.Pause()).begin()
    assert "Aria is up · 0 zones left" in fight.card


def test_the_fallen_are_passed_over_and_their_effects_still_run_out():
    fight = three().begin().effect("Imp", "Defeated")
    fight.do(c.AddEffect(name="Burning", character="Imp 1", turns=1))
    assert coming(fight, 1) == ["Bram"]
    assert "Burning has ended for Imp 1." in fight.card
    fight.do(c.RemoveEffect(name="Defeated", character="Imp 1"))
    assert coming(fight, 2) == ["Aria", "Imp"]


def test_a_turn_ends_when_its_character_falls_and_play_pauses_when_all_have():
    fight = three().begin().effect("Aria", "Defeated")
    assert up(fight) == "Imp"
    assert "\nNobody is able to act, so the" in fight.effect("everyone", "Defeated").card


def test_a_bystander_has_no_turn_and_a_round_counts_for_its_effects():
    fight = three().add("Kid", side="bystanders").begin()
    fight.do(c.AddEffect(name="Scared", character="Kid", turns=2))
    fight.do(c.AddEffect(name="Bold", character="Bram", turns=3))
    assert coming(fight, 3) == ["Imp", "Bram", "Aria"]
    assert [fight[who].effects[0].turns for who in ("Kid", "Bram")] == [1, 2]
    assert coming(fight, 3) == ["Imp", "Bram", "Aria"]
    assert "Scared has ended for Kid." in fight.card


def test_the_turn_of_somebody_who_is_away_passes():
    fight = by_player(by_player(three(), zed("12")), c.Away())
    assert coming(fight.begin(), 1) == ["Imp"]
    assert "Zed is away, so that turn passes." in fight.card


def test_the_order_is_told_before_a_first_turn_that_passes():
    card = by_player(by_player(three(), zed("30")), c.Away()).begin().card
    assert "Bram (5)\nZed is away, so that turn passes." in card


def test_a_skip_goes_on_to_the_next():
    fight = by_player(three().do(c.Configure(skip="1h")), zed("30"))
    assert up(fight.begin().do(c.SkipTurn())) == "Aria"


@pytest.mark.parametrize("seed", range(5))
def test_the_hidden_change_no_roll_no_card_and_no_count_of_turns(seed):
    def played(*lurkers):
        fight = scene(seed)
        for name in lurkers:
            fight.add(name, hidden=True)
        fight.add("Aria", side="party").add("Imp", count=2).add("Orc")
        for name in lurkers[:1]:
            fight.add("Imp", hidden=True).add(f"Late {name}", hidden=True)
        cards = [fight.begin().card, fight.add("Wolf").public]
        return [*cards, *(fight.end_turn().card for _ in range(9)), fight.state.turn_number]

    assert played() == played("Spy", "Bat", "Rat")


def test_one_whose_turns_pass_unseen_moves_at_any_time_with_one_turns_movement():
    fight = three().add("Spy", "Hall", hidden=True, initiative="12").begin()
    assert "needs a roll" not in fight.move("Spy", "Yard").secret
    assert "needs a roll" in fight.move("Spy", "Gate").secret
    assert up(fight.do(c.EndTurn(character="Spy"))) == "Aria"
    assert "needs a roll" not in fight.end_turn().move("Spy", "Yard").secret


def test_play_waits_for_the_hidden_if_the_host_says_so():
    fight = three().add("Spy", hidden=True, initiative="12").do(c.Configure(secret_turns="wait"))
    card = fight.begin().end_turn().card
    assert (up(fight), "The Host is up." in card, "Spy" in card) == ("Spy", True, False)
    assert up(fight.do(c.Configure(secret_turns="pass"))) == "Imp"


def test_a_turn_that_is_handed_to_the_hidden_is_played():
    fight = three().add("Spy", hidden=True, initiative="1").begin().do(c.Give(character="Spy"))
    assert [up(fight), *coming(fight, 1)] == ["Spy", "Aria"]


def test_a_long_order_is_cut_around_whoever_is_up():
    fight = scene()
    for number in range(1, 21):
        fight.add(f"Foe {number}", initiative=str(number))
    coming(fight.begin(), 4)
    assert board(fight)[0].startswith("Round 1: Foe 17 (17), ▶ Foe 16 (16), ")
    coming(fight, 11)
    (row,) = board(fight)
    assert "▶ Foe 5 (5)" in row
    assert row.endswith("Foe 1 (1), and 8 others")


def test_the_board_has_the_order_while_the_fight_is_on_and_marks_nobody_hidden():
    fight = (
        three()
        .add("Spy", hidden=True, initiative="20")
        .do(c.Configure(secret_turns="wait"))
        .begin()
    )
    assert board(fight) == ["Round 1: Aria (15), Imp ×3 (10), Bram (5)"]
    assert board(fight.end_turn()) == ["Round 1: ▶ Aria (15), Imp ×3 (10), Bram (5)"]
    assert board(fight.do(c.Pause())) == []
    assert board(scene().add("Spy", hidden=True).do(c.Configure(secret_turns="wait")).begin()) == [
        "Round 1"
    ]


def test_who_is_next_is_told_among_three_or_more():
    fight = three().begin()
    assert "Next: Bram.\nImp ×3 are up" in fight.end_turn().card
    assert "Next: Aria." in fight.end_turn().card
    assert "Next" not in scene().add("Imp").add("Orc").begin().card


def test_only_whoever_is_up_may_move_and_the_fallen_never():
    fight = three().begin()
    with pytest.raises(Refusal, match="isn't"):
        fight.move("Bram", "Yard")
    fight.do(c.Pause()).move("Bram", "Yard").effect("Bram", "Defeated")
    with pytest.raises(Refusal, match="is Defeated"):
        fight.move("Bram", "Gate")


def test_a_turn_that_is_handed_on_early_is_no_extra_one():
    fight = three().begin().do(c.Give(character="Bram"))
    assert "The Host hands the turn to Bram." in fight.public
    assert fight.outcome.report.ended


def test_a_turn_that_passes_ends_as_any_other_does():
    fight = three().add("Spy", hidden=True, initiative="12").begin().end_turn()
    assert TurnEnded(characters=(fight["Spy"].id,)) in fight.outcome.events
    assert "Aria passed." in fight.card


def test_one_who_is_hidden_in_its_turn_keeps_what_it_has_left():
    fight = three().begin().move("Aria", "Yard").do(c.Hide(character="Aria", hidden=True))
    assert (up(fight), fight["Aria"].spending.length) == ("Imp", 1)
    assert three().begin().move("Aria", "Yard").end_turn()["Aria"].spending.length == 0


def test_the_host_alone_is_told_the_rolls_of_the_hidden():
    fight = three().add("Spy", hidden=True, initiative="12").begin()
    assert "Initiative: Spy at 12 (as given)." in fight.secret
    assert "Spy" not in fight.public
    assert [line.secret for line in fight.outcome.report.workings] == [False]


def test_a_latecomer_in_a_later_round_is_placed_by_that_round():
    fight = three().begin()
    coming(fight, 3)
    assert "first plays" not in fight.add("Slug", initiative="7").public
    assert "Hawk first plays in round 3." in fight.add("Hawk", initiative="20").public
    assert coming(fight, 4) == ["Imp", "Slug", "Bram", "Hawk"]


def test_a_latecomers_turn_that_is_put_off_is_not_lost():
    fight = three().begin().add("Slug", initiative="12").end_turn().do(c.Give(character="Bram"))
    assert coming(fight, 2) == ["Slug", "Imp"]


def test_one_who_joins_a_pack_takes_on_nothing_that_it_has_spent():
    fight = three().begin().end_turn().move("Imp", "Yard").add("Imp")
    assert (fight["Imp 4"].deeds, fight["Imp 4"].spending.length) == ((), 0)


def test_the_dice_keep_eight_digits_of_the_seed():
    assert scene(987_654_321_012).add("Imp").begin().state.dice == 54_321_012


def test_a_fresh_start_forgets_who_came_late_and_how_far_the_round_had_come():
    fight = three().begin().end_turn().end_turn().add("Hawk", initiative="12")
    fight.do(c.Pause()).do(c.Begin(fresh=True)).add("Slug", initiative="7")
    assert [up(fight), *coming(fight, 4)] == ["Aria", "Hawk", "Imp", "Slug", "Bram"]


def test_one_who_joins_a_pack_has_its_place_unless_given_another():
    fight = three().begin().add("Imp", initiative="3")
    assert fight["Imp 4"].count == 3
    fight.add("Imp", initiative="+50")
    assert fight["Imp 5"].count == fight["Imp 1"].rolled + 50


def test_one_who_comes_back_has_the_roll_and_the_turn_that_it_left():
    fight = by_player(three(), zed("+50")).begin().move("Zed", "Yard").do(c.Pause())
    before = fight["Zed"]
    back = by_player(by_player(fight, c.Leave()), zed())["Zed"]
    assert (back.count, back.deeds, back.spending.length) == (before.count, before.deeds, 1)


def test_a_turn_that_was_played_is_not_played_again_on_coming_back_with_a_lower_place():
    fight = by_player(three(), zed("30")).begin().end_turn()
    by_player(by_player(fight, c.Leave()), zed("1"))
    assert coming(fight, 3) == ["Imp", "Bram", "Aria"]


def test_one_who_left_before_a_fresh_start_comes_back_with_no_roll_and_no_turn_played():
    fight = by_player(three(), zed("+50")).begin().end_turn()
    by_player(fight, c.Leave()).do(c.Pause()).do(c.Begin(fresh=True))
    assert [(each.rolled, each.went) for each in fight.state.departed.values()] == [(0, 0)]


def test_a_sheet_shows_the_place_or_else_the_bonus_and_what_it_came_to():
    fight = scene().add("Aria", initiative="0").add("Orc", initiative="+2")
    assert [stat.describe(fight[n]) for n in ("Aria", "Orc")] == ["initiative 0", "initiative +2"]
    orc = fight.begin()["Orc"]
    assert stat.describe(orc) == f"initiative +2 ({orc.rolled + 2})"


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        (
            "high",
            "Initiative is what you rolled, such as 14, or a bonus for me to roll with, such as "
            "+2; not “high”.",
        ),
        ("1000", "Initiative must be from 0 to 999, not 1000."),
    ],
)
def test_an_initiative_that_is_no_place_and_no_bonus_is_refused(typed, said):
    assert refused(scene().add, "Imp", initiative=typed) == said


def test_the_beginning_tells_a_dozen_rolls_at_most():
    fight = scene()
    for number in range(1, 14):
        fight.add(f"Foe {number}", initiative=str(number))
    begins, rolls = fight.begin().public.splitlines()[:2]
    assert begins == "The fight begins."
    assert rolls.endswith("Foe 3 at 3 (as given) and 2 more.")


def test_a_recap_names_no_round_before_the_fight():
    view = three().view
    assert game_of(view).order.describe(view).progress() == ""


def test_house_rules_may_have_the_sides_take_turns():
    fight = three(turn={"order": "sides"}).begin()
    assert "The party is up: Bram or Aria" in fight.card
    with pytest.raises(Refusal, match="isn't"):
        fight.move("Imp", "Yard")
    assert "The foes are up" in fight.move("Bram", "Yard").end_turn().card
    assert "initiative" not in fight.add("Orc").public


def test_house_rules_may_let_anybody_go_at_any_time():
    fight = three(turn={"order": "free"}).begin().move("Imp", "Yard")
    card = fight.do(c.EndTurn(character="Imp")).card
    assert "Round 1, in free order. Yet to go: Bram and Aria." in card
    assert "Gap" not in card
    with pytest.raises(Refusal, match="anybody may go at any time"):
        fight.do(c.Give(character="Aria"))
