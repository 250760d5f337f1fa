"""What a move is recorded as, and the Host's last word on AP, against docs/majesty.md."""

from dataclasses import replace

import pytest

from bot.encounter import commands as c
from bot.encounter.events import Acted
from bot.language.text import plain
from bot.parts.budgets.points import rulings
from bot.parts.field.state import MovedOnField
from tests.majesty.direct.test_prices import duel, field, planned, profile
from tests.majesty.direct.test_war_scroll import after, give, imps, refusal, up

BELOW_ITS_OWN = "no ruling takes an action below its own AP"
AFTER_IT = ", but no ruling takes the action after it below its own AP"


def played(*steps):
    """Kandor has 7 AP. A number is a move of so many inches, and a pair is one with an action."""
    fight = duel()
    for step in steps:
        if isinstance(step, str):
            fight.act("Kandor", step)
        elif isinstance(step, int):
            fight.move("Kandor", f"{step} south")
        else:
            fight.move("Kandor", f"{step[0]} south", action=step[1])
    return fight


def ruled(fight, cost):
    return fight.do(c.Rule(cost=cost))


def grant(fight, amount, who="Kandor"):
    return fight.do(c.GrantAp(character=who, amount=amount))


def on_the_card(fight):
    return [plain(text) for text in fight.outcome.report.abridged.values()]


def test_a_move_and_its_action_are_recorded_with_their_price():
    fight = (
        duel().move("Kandor", "1 up then 1 down").move("Kandor", "Echthra", action="Quick Strike")
    )
    kandor, echthra = fight["Kandor"], fight["Echthra"]
    assert fight.outcome.events == (
        MovedOnField(character=kandor.id, path=((0, 0, 0), (4, 0, 0)), ap=4 + 2 - 1),
        Acted(character=kandor.id, action="Quick Strike", target=echthra.id),
    )
    assert (kandor.tally.moved, kandor.tally.spent, kandor.budget.spent) == (6, 7, 7)


def test_outside_war_only_the_length_and_the_actions_are_counted():
    fight = field().move("Kandor", "1.25 north").act("Kandor", "Rest").act("Kandor", "Rest")
    tally = fight["Kandor"].tally
    assert (tally.moved, tally.spent, tally.actions, fight["Kandor"].deeds) == (1.25, 0, 2, ())


def test_a_strike_may_pay_back_a_move_but_not_one_that_the_host_allowed():
    assert played(2, "Strike")["Kandor"].budget.spent == 3
    assert duel().act("Kandor", "Pray", ap=0)["Kandor"].budget.spent == 0
    assert played(6, "Add Target")["Kandor"].budget.ap == 1
    assert played(7, "Add Target")["Kandor"].budget.ap == 0
    fight = duel().move("Kandor", "9 south", allowed=True)
    assert (fight["Kandor"].budget.ap, fight["Kandor"].budget.spent) == (0, 7)
    assert refusal(fight.act, "Kandor", "Add Target").startswith("Too few AP")


def test_an_action_pays_back_a_move_only_once():
    assert played((3, "Quick Strike"), "Quick Strike")["Kandor"].budget.ap == 7 - 4 - 2


def test_leeway_that_is_used_adds_up():
    fight = duel().set(leeway="0.25").move("Kandor", "1.12 south").move("Kandor", "1.12 south")
    assert [planned(fight, to).cost for to in ("1.01 south", "1.02 south")] == [1, 2]


def test_standing_ready_lasts_while_anything_is_left_to_use():
    def ready(fight):
        return fight["Kandor"].budget.ready is not None

    fight = played(4).end_turn(ready=True).act("Kandor", "Strike")
    assert ready(fight)  # no AP, but the Strike's steps
    assert not ready(fight.move("Kandor", "2 south"))
    assert ready(played(4).end_turn(ready=True).move("Kandor", "3 south"))  # Add Target is free
    assert ready(played(4).end_turn(ready=True).act("Kandor", "Rest"))


@pytest.mark.parametrize(
    ("steps", "cost", "ap", "said"),
    [
        ([4], 0, 7, "0 AP. 7 AP left"),
        ([4], 4, 3, "4 AP. 3 AP left"),
        ([4], 7, 0, "7 AP. 0 AP left"),
        ([1, 4], 2, 4, "2 AP. 4 AP left"),
        (["Strike", 4], 0, 4, "0 AP. 4 AP left"),
        ([4, "Strike"], 3, 3, "3 AP. 3 AP left"),
        ([4, "Strike"], 2, 4, "2 AP. 4 AP left"),
        ([4, "Strike"], 1, 4, f"1 AP{AFTER_IT}. 4 AP left, and 1 free step to come"),
        ([4, "Strike"], 0, 4, f"0 AP{AFTER_IT}. 4 AP left, and 2 free steps to come"),
        ([1, "Strike"], 3, 2, "3 AP. 2 AP left, and 1 free step to come"),
        ([4, "Strike", "Rest"], 0, 3, f"0 AP{AFTER_IT}. 3 AP left"),
        ([2, "Rest", "Strike"], 0, 3, "0 AP. 3 AP left, and 2 free steps to come"),
        ([(4, "Strike")], 6, 1, "6 AP. 1 AP left"),
        ([(4, "Strike")], 4, 3, "4 AP. 3 AP left"),
        ([(4, "Strike")], 3, 4, "3 AP. 4 AP left"),
        (
            [(4, "Strike")],
            2,
            4,
            f"3 AP, not 2: {BELOW_ITS_OWN}. 4 AP left, and 1 free step to come",
        ),
        (
            [(4, "Strike")],
            0,
            4,
            f"3 AP, not 0: {BELOW_ITS_OWN}. 4 AP left, and 2 free steps to come",
        ),
    ],
)
def test_a_ruling_prices_the_move_again_and_never_takes_an_action_below_its_own_ap(
    steps, cost, ap, said
):
    fight = ruled(played(*steps), cost)
    assert fight.public == f"The Host rules that Kandor's last move costs {said}."
    kandor = fight["Kandor"]
    assert (kandor.budget.ap, kandor.budget.spent, kandor.tally.spent) == (ap, 7 - ap, 7 - ap)


@pytest.mark.parametrize(
    ("steps", "earlier", "most"),
    [
        ([4], None, 7),
        ([1, 4], None, 6),
        ([4, "Strike"], None, 6),
        ([4, "Strike"], 0, 6),
        ([1, "Strike"], 0, 5),
        ([(4, "Strike")], 0, 7),
    ],
)
def test_a_ruling_may_take_all_the_ap_that_there_were_and_no_more(steps, earlier, most):
    fight = played(*steps) if earlier is None else ruled(played(*steps), earlier)
    said = (
        f"That move can cost from 0 to {most} AP, which is all there were. "
        "/host ap takes more from the next Turn once this one has ended."
    )
    assert refusal(ruled, fight, most + 1) == refusal(ruled, fight, -1) == said
    assert ruled(fight, most)["Kandor"].budget.ap == 0


@pytest.mark.parametrize(("inches", "cost", "ap"), [(4, 0, 4), (4, 1, 4), (4, 3, 3), (1, 3, 2)])
def test_a_strike_after_a_ruling_pays_back_only_steps_that_were_paid_for(inches, cost, ap):
    assert ruled(played(inches), cost).act("Kandor", "Strike")["Kandor"].budget.ap == ap


def test_a_ruling_lets_no_second_action_pay_back_the_move():
    assert ruled(played(4, "Strike"), 3).act("Kandor", "Strike")["Kandor"].budget.ap == 0


def test_a_turn_stored_without_its_last_move_is_ruled_by_what_it_paid():
    fight = played(4)
    kandor = replace(fight["Kandor"], budget=replace(fight["Kandor"].budget, last_move=None))
    fight.state = replace(fight.state, characters=fight.state.characters | {kandor.id: kandor})
    assert ruled(fight, 3).act("Kandor", "Strike")["Kandor"].budget.ap == 7 - 3 - 3 + 2


def test_the_card_leaves_the_ap_out_of_a_ruling():
    verdict = "The Host rules that Kandor's last move costs"
    assert on_the_card(ruled(played(4), 2)) == [f"{verdict} 2 AP."]
    assert on_the_card(ruled(played(1, "Strike"), 2)) == [f"{verdict} 2 AP. 1 free step to come."]


def test_a_ruling_holds_for_each_of_a_pack_and_the_hidden_are_told_apart():
    fight = imps().effect("Imp 1", "Horse", "x2").begin().move("Imp", "4 north")
    said = "The Host rules that Imp 1 and Imp 2's last move costs 2 AP. 5 AP left each."
    assert ruled(fight, 2).public == said
    ruled(fight.do(c.Hide(character="Imp 2", hidden=True)), 1)
    assert fight.public == "The Host rules that Imp 1's last move costs 1 AP. 6 AP left."
    assert fight.secret == "The Host rules that Imp 2's last move costs 1 AP. 6 AP left."


def test_ap_that_a_ruling_gives_back_out_of_turn_are_held_ready():
    fight = played(2).do(c.EndTurn(note="wait", options={"ready": True}))
    ruled(fight.move("Kandor", "4 south", action="Strike"), 3)
    assert fight.move("Kandor", "1 south")["Kandor"].budget.ap == 1
    fight = played(2).do(c.EndTurn(note="wait", options={"ready": True}))
    assert "Kandor with 5 AP (“wait”)" in ruled(fight.move("Kandor", "1 south"), 0).end_turn().card
    assert ruled(played(4), 1)["Kandor"].budget.ready is None


def test_falter_takes_what_the_host_gives_back():
    assert up(ruled(played(7).effect("Kandor", "Falter", "2"), 4)) == "Kandor 1"
    assert up(grant(played(7).effect("Kandor", "Falter", "2"), 3)) == "Kandor 1"


@pytest.mark.parametrize(
    ("amount", "said"),
    [
        (1, "gives 1 AP to Kandor. 8 AP left."),
        (-2, "takes 2 AP from Kandor. 5 AP left."),
        (-99, "takes 99 AP from Kandor. 0 AP left."),
    ],
)
def test_the_hosts_ap_go_past_seven_but_not_below_none(amount, said):
    assert grant(duel(), amount).public == f"The Host {said}"


@pytest.mark.parametrize(
    ("amounts", "ap"),
    [([5], 4 + 5), ([2, -1], 4 + 1), ([-6], 0), ([99, 99, -98], 5), ([-99, -99, 98], 3)],
)
def test_out_of_turn_the_hosts_ap_come_with_the_next_turn_and_only_that(amounts, ap):
    fight = duel().end_turn()
    for amount in amounts:
        grant(fight, amount)
    assert fight.public.endswith("Kandor, on the next Turn.")
    assert fight.public in map(plain, fight.state.news.values())
    assert profile(fight).ap == ap
    assert after(fight, 2)["Kandor"].budget.ap == ap
    assert up(after(fight, 2 if ap else 1)) == "Kandor 7"


def test_one_who_stands_ready_or_was_put_off_gets_the_hosts_ap_at_once():
    for fight in (duel().end_turn(ready=True), give(duel(), "Echthra")):
        assert grant(fight, 2).public == "The Host gives 2 AP to Kandor. 9 AP left."


def test_ap_that_cannot_be_given():
    assert refusal(grant, duel(), 0) == "0 AP changes nothing. Give with 2, or take with -2."
    assert refusal(grant, duel(), 100).startswith("The amount ")
    assert "bystander" in refusal(grant, duel().add("Pastor", side="bystanders"), 1, "Pastor")


@pytest.mark.parametrize(("typed", "shown"), [("0.5", '0.5"'), ("Off", '0"')])
def test_the_leeway_is_set_and_switched_off(typed, shown):
    fight = duel().set(leeway="0.25").set(leeway=typed).set(secret_turns="pass")
    assert rulings.describe_settings(fight.state) == [f"leeway {shown}"]


@pytest.mark.parametrize("sung", [True, False])
def test_winds_of_heaven_covers_its_steps_once_a_turn_over_any_number_of_moves(sung):
    song = c.Sing(character="Kandor", song="Winds of Heaven", amount=3)
    fight = field().do(song) if sung else field().effect("Kandor", "Winds of Heaven", "3")
    fight.begin().move("Kandor", "2 south").move("Kandor", "2 south").act("Kandor", "Rest")
    assert planned(fight, "4 south").cost == 3  # 2 + 1 + 1


def test_a_ruling_after_three_actions_leaves_the_last_ones_steps():
    fight = ruled(played(1, "Rest", "Rest", "Strike"), 2)
    assert fight.public.endswith("0 AP left, and 2 free steps to come.")
