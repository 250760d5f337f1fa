"""Rulings, Strikes that don't reach, and moves in company, in Allies of Majesty."""

import pytest

from bot.encounter import commands as c
from bot.encounter.commands import GrantAp, Sing
from bot.encounter.prompts import Choice
from bot.encounter.protocols.game import game_of
from bot.games.majesty import shortcuts
from bot.language.refusal import Refusal
from bot.language.text import plain
from bot.parts.budgets.points.commands import PointsAddArea
from bot.play.asking import suggestions
from tests.fight import Fight


def duel(apart=7, **stats):
    """In War. Kandor is up at the origin with 7 AP, and Boss is so far east."""
    fight = Fight("majesty").add("Kandor", "(0, 0)", side="party", speed=14, swiftness=5, **stats)
    return fight.add("Boss", f"({apart}, 0)").begin()


def pack(*spots, boss="(30, 0)"):
    """In War. The Imps are up with 7 AP each."""
    fight = Fight("majesty").add("Imp", count=len(spots), speed=14, swiftness=5)
    for number, at in enumerate(spots, 1):
        fight.do(c.Put(character=f"Imp {number}", at=at))
    return fight.add("Boss", boss, side="party").begin()


def imps(fight):
    return [each for each in fight.state.characters.values() if each.pack]


def left(fight):
    return fight["Kandor"].budget.ap


def asked(fight, *args, **options):
    with pytest.raises(Choice) as question:
        fight.act(*args, **options)
    return question.value


def labels(options):
    return [each.label for each in options]


def offered(fight, to, **options):
    return suggestions.routes(fight.view, c.Move(to=to, options=options))[0].label.removesuffix(
        " · Kandor"
    )


@pytest.mark.parametrize(
    ("deeds", "ap", "told"),
    [
        ("move 0 act", 4, False),
        ("move act 0", 4, True),
        ("both 0", 4, True),
        ("move act 3", 3, False),
        ("both 4", 3, False),
        ("both 3", 4, False),
        ("both 0 5", 2, False),
        ("move act 0 4", 2, False),
        ("move act 0 act", 1, False),
        ("both 4 act 0", 1, True),
    ],
)
def test_no_ruling_takes_an_action_below_its_own_ap(deeds, ap, told):
    fight = duel()
    given = {
        "move": c.Move(to="Boss"),
        "act": c.Act(what="Strike", target="Boss"),
        "both": c.Move(to="strike Boss"),
    }
    for deed in deeds.split():
        fight.do(given.get(deed) or c.Rule(cost=int(deed)))
    assert (left(fight), "below its own AP" in fight.public) == (ap, told)


def test_a_ruling_gives_no_steps_back_once_another_action_has_followed():
    fight = duel().move("Kandor", "strike Boss").act("Kandor", "Rest").do(c.Rule(cost=0))
    assert (left(fight), fight["Kandor"].budget.included) == (3, 0)


def test_an_allowed_move_once_ruled_is_like_any_move_of_that_price():
    fight = duel(12).move("Kandor", "Boss", allowed=True).do(c.Rule(cost=4))
    assert left(fight.act("Kandor", "Strike", "Boss")) == 2
    fight = duel(12).move("Kandor", "Boss", allowed=True).do(GrantAp(character="Kandor", amount=3))
    assert left(fight.act("Kandor", "Strike", "Boss").do(c.Rule(cost=4))) == 3 + 2


def test_a_ruling_may_take_all_the_ap_and_no_more():
    fight = duel().move("Kandor", "Boss").act("Kandor", "Strike", "Boss").do(c.Rule(cost=0))
    with pytest.raises(Refusal, match="from 0 to 6 AP"):
        fight.do(c.Rule(cost=7))
    assert left(fight.do(c.Rule(cost=6))) == 0


@pytest.mark.parametrize(
    ("apart", "what", "options", "x", "ap"),
    [
        (4.5, "Strike", {}, 1.5, 4),
        (5, "Strike", {}, 2, 4),
        (3, "Strike", {}, 0, 4),
        (9, "Charge", {"amount": 6}, 6, 4),
        (13, "Strike", {"range": "bow"}, 1, 4),
        (9, "Spiritual Effect", {}, 0, 5),
    ],
)
def test_act_steps_in_where_the_included_steps_reach(apart, what, options, x, ap):
    fight = duel(apart).act("Kandor", what, "Boss", **options)
    assert (fight["Kandor"].at, left(fight)) == ((x, 0, 0), ap)


def test_it_uses_the_steps_that_the_last_action_left_and_stops_in_reach_of_a_landmark():
    fight = duel(20).place("Door", "(0, 6)").act("Kandor", "Shift Weapon")
    assert fight.act("Kandor", "Strike", "Door")["Kandor"].at == (0, 3, 0)
    assert left(fight) == 3


def test_beyond_them_it_asks_and_each_answer_does_what_it_says():
    question = asked(duel(15), "Kandor", "Strike", "Boss", range="bow")
    assert '15" from Kandor, 3" past its Ranged weapon' in plain(str(question))
    assert labels(question.options) == ["Close in and Strike · 4 AP", "Strike from here · 3 AP"]
    ends = [duel(15).do(option.command)["Kandor"] for option in question.options]
    assert [(e.at[0], e.budget.ap, e.weapon) for e in ends] == [(3, 3, "Ranged"), (0, 4, "Ranged")]


def test_it_asks_when_the_steps_have_paid_for_the_last_move_or_cannot_be_taken():
    spent = duel(8).move("Kandor", "4 east")
    assert labels(asked(spent, "Kandor", "Strike", "Boss").options) == [
        "Close in and Strike · 3 AP",
        "Strike from here · 1 AP",
    ]
    assert labels(asked(duel(20), "Kandor", "Strike", "Boss").options)[0] == "Go as far as I can"
    held = duel(4).effect("Kandor", "Immobile")
    assert labels(asked(held, "Kandor", "Strike", "Boss").options) == ["Strike from here · 3 AP"]


def test_of_a_pack_those_who_reach_strike_and_the_rest_keep_their_ap():
    fight = pack("(3, 0)", "(0, 4.5)", "(-9, 0)", boss="(0, 0)").act("Imp", "Strike", "Boss")
    assert [(imp.at[:2], imp.budget.ap) for imp in imps(fight)] == [
        ((3, 0), 4),
        ((0, 3), 4),
        ((-9, 0), 7),
    ]
    assert "nothing is spent: Imp 3" in fight.public


def test_a_hidden_member_who_reaches_doesnt_spare_the_visible_the_question():
    fight = pack("(3, 0)", "(9, 0)", boss="(0, 0)").do(c.Hide(character="Imp 1", hidden=True))
    assert "Imp 2" in plain(str(asked(fight, "Imp", "Strike", "Boss")))


def barred(apart, size="2", **where):
    where = where or {"on": "Boss"}
    return duel(apart).do(PointsAddArea(name="Barrier", size=size, edge="dominion", **where))


@pytest.mark.parametrize(
    ("fight", "x", "ap"),
    [
        (lambda: barred(7), 5, 6),
        (lambda: barred(7, "4 x 4", at="(7.5, 1)"), 5.5, 7),
        (lambda: barred(7, "4.9", at="(0, 0)"), 4.91, 6),
        (lambda: barred(7, on="Kandor"), 5, 6),
        (lambda: barred(7, "5"), 4, 5),
        (lambda: barred(7, "5").do(c.Edit(character="Kandor", stats={"weapon": "bow"})), 2, 3),
    ],
)
def test_the_strike_button_goes_across_a_dominion_first(fight, x, ap):
    fight = fight()
    button = shortcuts.at_start(fight.view)[0]
    assert button.label == f"Strike Boss · {ap} AP"
    assert f"Strike {ap} AP" in offered(fight, "Boss")
    assert (fight.tap(button)["Kandor"].at[0], left(fight)) == (x, 7 - ap)
    assert "across a Dominion" not in fight.public


def test_with_too_few_ap_for_that_the_label_warns_and_typing_asks():
    fight = barred(9)
    button = shortcuts.at_start(fight.view)[0]
    assert button.label == "Strike Boss · 7 AP · a Dominion stops it"
    with pytest.raises(Choice, match="Dominion") as question:
        fight.move("Kandor", "strike Boss")
    assert question.value.options[-1].label == "Strike across it anyway · 7 AP"
    assert barred(9).do(question.value.options[-1].command).state == fight.tap(button).state
    assert fight["Kandor"].at == (6, 0, 0)


def test_act_steps_into_a_dominion_too_and_nobody_steps_aside_out_of_one():
    assert barred(3).act("Kandor", "Strike", "Boss")["Kandor"].at == (1, 0, 0)
    fight = pack("(6, 0)", "(6, 0.5)", "(6, -0.5)", boss="(0, 0)")
    fight.do(PointsAddArea(name="Barrier", size="2.5", at="(0, 0.7)", edge="dominion"))
    said = fight.move("Imp", "strike Boss").public
    assert "use Strike" in said
    assert "Dominion" not in said


def test_a_pack_that_moves_into_melee_is_offered_its_strike():
    fight = pack("(7, 0)", "(0, 7)", boss="(0, 0)").move("Imp", "Boss")
    button = shortcuts.after_move(fight.view, imps(fight))[0]
    assert button.label.startswith("Strike Boss · 1 AP")
    assert [imp.budget.ap for imp in imps(fight.tap(button))] == [2, 2]


def banner(on, size="3"):
    return PointsAddArea(name="Banner", size=size, on=on, amount="x2")


@pytest.mark.parametrize(("size", "cost"), [("3", 4), ("1", 8)])
def test_an_area_goes_along_with_a_passenger(size, cost):
    fight = duel(30).add("Steed", "(2, 0)", side="bystanders").do(banner("Steed", size))
    fight.do(GrantAp(character="Kandor", amount=1))
    assert offered(fight, "8 east", with_="Steed") == f'8 east · 8" · {cost} AP'
    assert left(fight.move("Kandor", "8 east", with_="Steed")) == 8 - cost


@pytest.mark.parametrize("count", [2, 12])
def test_and_with_a_pack_as_its_suggestions_say(count):
    fight = pack(*(f"(0, {n / 5})" for n in range(count))).do(banner("Imp 1"))
    assert offered(fight, "8 east").count("4 AP") == (1 if count == 2 else 2)
    assert {imp.budget.spent for imp in imps(fight.move("Imp", "8 east"))} == {4}


@pytest.mark.parametrize(("ap", "cost"), [(0, 6), (2, 4), (1, 5)])
def test_but_only_as_far_as_its_bearer_gets(ap, cost):
    fight = pack("(0, 0)", "(0, 2)").do(banner("Imp 1"))
    fight.do(GrantAp(character="Imp 1", amount=ap - 7)).move("Imp", "8 east")
    assert fight["Imp 2"].budget.spent == cost


def test_a_song_goes_along_with_its_singer():
    fight = Fight("majesty").add("Imp", "(0, 0)", count=2, speed=14, swiftness=5)
    fight.do(c.Put(character="Imp 2", at="(10, 0)"))
    fight.do(Sing(character="Imp 1", song="Winds of Heaven", amount=7)).begin()
    assert [imp.budget.spent for imp in imps(fight.move("Imp", "12 east"))] == [6, 6]


def test_the_next_card_first_says_who_was_taken_along():
    fight = duel(30).add("Dr Amara", "(0, 2)", side="bystanders")
    fight.add("Spy", "(0, -2)", side="bystanders", hidden=True).act("Kandor", "Rest")
    for _ in range(2):
        fight.move("Kandor", "2 east", with_="Dr Amara and Spy")
    assert 'Kandor took Dr Amara along, used Rest, moved 2" east, moved' in fight.end_turn().card


def test_a_packs_recap_is_each_members():
    fight = pack("(0, 0)", "(0, 2)").move("Imp", "4 east").move("Imp 1", "1 east")
    assert game_of(fight.view).budget.totals(fight.view, imps(fight)) == [
        'moved 4–5" each',
        "spent 4–5 AP each",
    ]
