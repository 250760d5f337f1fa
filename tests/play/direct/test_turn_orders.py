"""What the orders share, and what each tells the other parts."""

import pytest

from bot.encounter import commands as c
from bot.encounter.prompts import Choice
from bot.encounter.protocols.game import game_of
from bot.language.refusal import Refusal
from bot.language.text import plain
from tests.fight import Fight

both = pytest.mark.parametrize("game", ["majesty", "reclaimers"])


def begun(game, **stats):
    return Fight(game).add("Vex", side="party", **stats).add("Thug").begin()


def words(fight):
    return game_of(fight.view).order.describe(fight.view)


@both
def test_only_a_plain_begin_goes_on_from_a_pause(game):
    fight = begun(game).do(c.Give(character="Thug")).do(c.Pause()).begin()
    assert fight.state.up == [fight["Thug"]]
    assert "from where it paused" not in fight.do(c.Pause()).do(c.Begin(fresh=True)).public


@both
def test_a_turn_is_not_given_to_whoever_has_it(game):
    fight = begun(game).do(c.Give(character="Thug"))
    with pytest.raises(Refusal, match="already up"):
        fight.do(c.Give(character="Thug"))


@both
def test_a_pack_that_has_lost_a_member_is_still_up(game):
    fight = begun(game).add("Imp", count=3).do(c.Give(character="Imp"))
    fight.do(c.Remove(name="Imp 2"))
    with pytest.raises(Refusal, match="already up"):
        fight.do(c.Give(character="Imp"))


@both
def test_a_move_out_of_turn_is_refused(game):
    fight = begun(game).do(c.Give(character="Thug"))
    with pytest.raises(Refusal, match=r"It isn't .*Vex.*turn: .*Thug"):
        fight.move("Vex", "Thug")


def test_the_order_changes_in_mid_turn_and_back():
    fight = begun("reclaimers").move("Vex", "close")
    order = game_of(fight.view).order
    assert not order.may_act(fight.view, fight["Thug"])
    fight.set(order="free")
    assert order.may_act(fight.view, fight["Thug"])
    assert words(fight).period() == "Round 1"
    with pytest.raises(Refusal, match="A chase has no turns"):
        fight.do(c.Give(character="Thug"))
    fight.set(order="strict")
    assert fight.state.up == [fight["Vex"]]
    assert "Vex is up" in plain(words(fight).who_is_up())


def test_ending_a_turn_that_an_action_has_ended_asks_first():
    fight = begun("reclaimers").act("Vex", "Shout")
    with pytest.raises(Choice, match="already ended that turn"):
        fight.end_turn()


def test_the_next_allowance_counts_what_was_carried_over():
    fight = begun("majesty", speed=8, swiftness=9)
    allowance = game_of(fight.view).order.next_allowance
    before = allowance(fight.view, fight["Vex"])
    fight.end_turn(carry=1)
    assert allowance(fight.view, fight["Vex"]) == before + 1
