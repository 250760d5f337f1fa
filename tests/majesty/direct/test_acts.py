"""/act: what an action costs, and what becomes of a Strike that doesn't reach."""

import pytest

from bot.encounter import commands as c
from bot.encounter.prompts import Choice
from bot.language.text import plain
from tests.fight import Fight
from tests.majesty.direct.test_areas import area
from tests.majesty.direct.test_strikes import duel
from tests.majesty.direct.test_war_scroll import refusal

HERE = "Strike from here · 3 AP"


def standing(fight, who="Kandor"):
    """Where somebody is, and the AP spent."""
    return fight[who].at, fight[who].budget.spent


def asked(fight, who="Kandor", target="Echthra", **options):
    """The question that a Strike raises, and its buttons' commands by label."""
    with pytest.raises(Choice) as caught:
        fight.act(who, "Strike", target, **options)
    return plain(str(caught.value)), {each.label: each.command for each in caught.value.options}


def imps(*spots, **stats):
    """In War. Kandor is at the origin, and an Imp is up at each spot with 7 AP."""
    fight = Fight("majesty").add("Kandor", "(0, 0)", side="party")
    fight.add("Imp", "(0, 30)", count=len(spots), speed=14, swiftness=9, **stats)
    for number, at in enumerate(spots, 1):
        fight.do(c.Put(character=f"Imp {number}", at=at))
    return fight.begin()


@pytest.mark.parametrize(
    ("what", "options", "title", "ap", "steps"),
    [
        ("quick", {}, "Quick Strike", 2, 1),
        ("Strike", {"ap": 3}, "Strike", 3, 2),
        ("Charge", {"amount": 5}, "Charge", 3, 5),
        ("Charge", {"ap": 3, "amount": 5}, "Charge", 3, 5),
        ("Rest", {"ap": 4}, "Rest", 4, 0),
        ("Pray", {"ap": 2}, "Pray", 2, 0),
        ("Pray", {"ap": 2, "amount": 3}, "Pray", 2, 3),
    ],
)
def test_an_action_costs_its_ap_and_includes_its_steps(what, options, title, ap, steps):
    fight = duel(3).act("Kandor", what, **options)
    assert f"Kandor uses {title} for {ap} AP" in fight.public
    assert fight.outcome.movers == (fight["Kandor"].id,)
    assert standing(fight.move("Kandor", f"{steps + 1} west"))[1] == ap + 1


def test_an_action_may_be_free_and_narrated():
    fight = duel(3).act("Kandor", "Shout", say="Begone!", ap=0)
    assert fight.public.endswith("Kandor: “Begone!”")
    assert standing(fight) == ((0, 0, 0), 0)


@pytest.mark.parametrize(
    ("what", "options", "said"),
    [
        ("Strike", {"ap": 2}, "Strike costs 3 AP. Leave out ap, or name another action."),
        ("Pray", {"ap": 100}, "ap must be from 0 to 99, not 100."),
        ("Pray", {"ap": 1, "amount": -1}, "amount must be from 0 to 99, not -1."),
        (" ", {}, "That action is empty. Type at least one letter."),
        (
            "Pray",
            {"ap": 8},
            "Too few AP: Pray costs 8 AP, and Kandor has 7 AP left. "
            "Choose a cheaper action, or /turn end.",
        ),
    ],
)
def test_a_refusal_gives_the_way_forward(what, options, said):
    assert refusal(duel(3).act, "Kandor", what, **options) == said


def test_an_unknown_action_is_offered_those_like_it_or_else_all():
    assert refusal(duel(3).act, "Kandor", "Juggle") == (
        "I don't know what “Juggle” costs. Add ap:, or choose Strike, Quick Strike, Charge, "
        "Spiritual Effect, Shift Weapon, Rest or Add Target."
    )
    assert refusal(duel(3).act, "Kandor", "Chrage").endswith("or choose Charge.")


def test_narration_that_is_too_long_is_refused_before_any_question():
    assert "narration" in refusal(duel(7).act, "Kandor", "Strike", "Echthra", "la " * 2000)


def test_a_range_that_is_given_counts_at_once_and_stays():
    fight = duel(7).act("Kandor", "Strike", "Echthra", range="spear")
    assert (standing(fight), fight["Kandor"].weapon) == (((0, 0, 0), 3), "Spear")


@pytest.mark.parametrize(
    ("apart", "what", "x", "ap"),
    [(3, "Strike", 0, 3), (5, "Strike", 2, 3), (6, "Charge", 3, 3), (9, "Spiritual Effect", 0, 2)],
)
def test_a_strike_steps_in_when_its_own_steps_are_enough(apart, what, x, ap):
    assert standing(duel(apart).act("Kandor", what, "Echthra")) == ((x, 0, 0), ap)


def test_a_strike_goes_only_within_reach_of_a_landmark_and_takes_an_area_as_given():
    fight = duel(20, "Spear").place("Idol", "(0, 9)").act("Kandor", "Strike", "Idol")
    assert standing(fight) == ((0, 2, 0), 3)
    area(fight, "Smoke", "2", "(0, -20)")
    assert standing(fight.act("Kandor", "Strike", "Smoke")) == ((0, 2, 0), 6)


def test_a_strike_that_needs_more_steps_asks_first():
    question, buttons = asked(duel(7))
    assert question == 'Echthra is 7" from Kandor, 4" past its Melee weapon. Nothing is spent yet.'
    assert {label: standing(duel(7).do(command)) for label, command in buttons.items()} == {
        "Close in and Strike · 5 AP": ((4, 0, 0), 5),
        HERE: ((0, 0, 0), 3),
    }


def test_the_question_rests_on_its_target():
    fight = duel(3.5).effect("Kandor", "Immobile")
    with pytest.raises(Choice, match=r'0\.5" past') as caught:
        fight.act("Kandor", "Strike", "Echthra")
    assert caught.value.target == fight["Echthra"]


def test_one_who_cannot_close_in_may_go_part_of_the_way():
    _, buttons = asked(duel(20))
    assert list(buttons) == ["Go as far as I can", HERE]
    assert standing(duel(20).do(buttons["Go as far as I can"])) == ((7, 0, 0), 7)


def test_no_move_is_offered_to_one_who_is_held_or_would_lose_a_change_of_weapon():
    assert list(asked(duel(7).effect("Kandor", "Immobile"))[1]) == [HERE]
    assert list(asked(duel(30), range="Spear")[1]) == [HERE]


def test_a_dominion_stops_a_strike_that_is_within_reach():
    """The way in is three steps, which is one more than a Strike includes."""
    fight = area(duel(3), "Barrier", "0.5", on="Echthra", edge="dominion")
    question, buttons = asked(fight)
    assert question == (
        'Echthra is 3" from Kandor, across a Dominion, which stops Strikes. Nothing is spent yet.'
    )
    assert list(buttons) == ["Close in and Strike · 4 AP", HERE]
    assert list(asked(fight.act("Kandor", "Rest", ap=4))[1]) == [HERE]


@pytest.mark.parametrize(("apart", "x"), [(5, 2), (20, 0)])
def test_while_it_is_calm_a_strike_takes_only_its_own_steps_and_asks_nothing(apart, x):
    fight = duel(apart).do(c.Pause()).act("Kandor", "Strike", "Echthra")
    assert fight["Kandor"].at == (x, 0, 0)
    assert "uses Strike" in fight.public


def test_of_a_pack_those_who_cannot_reach_or_pay_keep_their_ap():
    fight = imps("(3, 0)", "(-5, 0)", "(0, 7)", "(0, -8)").move("Imp 4", "5 north")
    fight.act("Imp", "Strike", "Kandor")
    assert [standing(fight, f"Imp {n}") for n in (1, 2, 3, 4)] == [
        ((3, 0, 0), 3),
        ((-3, 0, 0), 3),
        ((0, 7, 0), 0),
        ((0, -3, 0), 6),  # the Strike's two steps pay for two of the five just taken
    ]
    assert fight.public.endswith("\nOut of reach, so nothing is spent: Imp 3.")
    assert fight.act("Imp", "Pray", ap=2).public.endswith("\nToo few AP: Imp 4.")
    assert "Imp 3 has 5 AP left" in refusal(fight.act, "Imp", "Pray", ap=6)


def test_a_pack_is_asked_about_its_nearest_and_closes_in_with_those_who_can():
    fight = imps("(0, 20)", "(8, 0)", "(-6, 0)")
    question, buttons = asked(fight, "Imp", "Kandor")
    assert question.startswith('Kandor is 6" from Imp 3, 3" past')
    assert list(buttons) == ["Close in and Strike · 4–6 AP", HERE]
    fight.do(buttons["Close in and Strike · 4–6 AP"])
    assert [standing(fight, f"Imp {n}") for n in (1, 2, 3)] == [
        ((0, 20, 0), 0),
        ((3, 0, 0), 6),
        ((-3, 0, 0), 4),
    ]


def test_a_strike_at_a_pack_is_at_its_nearest_member():
    fight = duel(20).add("Imp", "(0, 30)", count=2).do(c.Put(character="Imp 2", at="(0, -5)"))
    assert standing(fight.act("Kandor", "Strike", "Imp")) == ((0, -2, 0), 3)


def test_a_hidden_member_in_reach_does_not_spare_the_rest_their_question():
    fight = imps("(3, 0)", "(0, 7)").do(c.Hide(character="Imp 1", hidden=True))
    question, buttons = asked(fight, "Imp", "Kandor")
    assert question.startswith('Kandor is 7" from Imp 2')
    assert standing(fight.do(buttons[HERE]), "Imp 1") == ((3, 0, 0), 0)
    fight.do(c.Hide(character="Imp 2", hidden=True)).act("Imp", "Strike", "Kandor")
    assert (standing(fight, "Imp 1"), fight.public) == (((3, 0, 0), 3), "")


def test_wide_bases_that_touch_are_within_reach():
    fight = duel(3.5, tier=4).do(c.Edit(character="Echthra", stats={"tier": 4}))
    assert standing(fight.act("Kandor", "Strike", "Echthra")) == ((0, 0, 0), 3)
    assert '5.5" past' in asked(fight.do(c.Put(character="Echthra", at="(9, 0)")))[0]


def test_the_fallen_of_a_pack_are_passed_over():
    fight = duel(20).add("Imp", "(0, 30)", count=2).do(c.Put(character="Imp 1", at="(2, 0)"))
    fight.do(c.Put(character="Imp 2", at="(0, -5)")).effect("Imp 1", "Defeated")
    assert standing(fight.act("Kandor", "Strike", "Imp")) == ((0, -2, 0), 3)


def test_going_part_of_the_way_is_for_those_who_were_asked():
    fight = imps("(0, 20)", "(20, 0)")
    fight.do(asked(fight, "Imp 2", "Kandor")[1]["Go as far as I can"])
    assert (fight["Imp 1"].at, fight["Imp 2"].at) == ((0, 20, 0), (13, 0, 0))
