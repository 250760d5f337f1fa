"""Whose Turn it is and with how many AP, against the War Scroll in docs/majesty.md."""

from dataclasses import replace

import pytest

from bot.encounter import commands as c
from bot.encounter.events import TurnEnded
from bot.encounter.prompts import Choice
from bot.language.refusal import Refusal
from bot.language.text import plain
from bot.parts.budgets.points.commands import PointsAddArea, PointsAddEffect
from bot.parts.budgets.points.state import Moment
from bot.parts.orders.war_scroll.commands import ScrollBegin, ScrollEndTurn
from tests.fight import HOST, PLAYER, Fight

CYCLE = ["Kandor 7", "Echthra 7", "Echthra 3", "Kandor 4", "Echthra 7"]


def duel(**house_rules):
    """Calm. A player's Kandor, of Speed 11, is swifter than Echthra, of Speed 17."""
    fight = Fight("majesty", **house_rules)
    kandor = c.Join(name="Kandor", display_name="", stats={"speed": 11, "swiftness": 5})
    return as_player(fight, kandor).add("Echthra", "(7, 0)", speed=17)


def as_player(fight, command):
    fight.context = PLAYER
    try:
        return fight.do(command)
    finally:
        fight.context = HOST


def imps(**options):
    """Calm. Two imps of Speed 7 are swifter than both."""
    return duel().add("Imp", "(0, 20)", count=2, speed=7, swiftness=9, **options)


def up(fight):
    return ", ".join(f"{each.name} {each.budget.ap}" for each in fight.state.up)


def turns(fight, count):
    """Who is up, and with how many AP, as so many Turns are passed."""
    played = []
    for _ in range(count):
        played.append(up(fight))
        fight.end_turn()
    return played


def after(fight, count):
    turns(fight, count)
    return fight


def give(fight, name):
    return fight.do(c.Give(character=name))


def told(fight, *, secret=False):
    """What the last card says of the Turn that closed and of the one that opens."""
    report = fight.outcome.report
    return [plain(x.text) for x in (*report.closing, *report.opening) if x.secret == secret]


def ended(fight):
    events = (each for each in fight.outcome.events if isinstance(each, TurnEnded))
    return [[fight.state.characters[key].name for key in each.characters] for each in events]


def refusal(doing, *arguments, **options):
    with pytest.raises(Refusal) as caught:
        doing(*arguments, **options)
    return plain(str(caught.value))


def lasting(fight, name="Blessed", who="Kandor", **how_long):
    return fight.do(PointsAddEffect(character=who, name=name, **how_long))


def turns_held(fight, who="Kandor"):
    """In how many Turns, from this one on, a character still has an effect."""
    count = 0
    while fight[who].effects and count < 20:
        fight.end_turn()
        count += 1
    return count


def test_speed_fills_the_segments_and_the_numbered_ones_are_played_first():
    fight = duel().begin()
    assert fight.public == "War begins."
    assert fight.card.splitlines()[:2] == ["War begins.", "Cycle 1"]
    assert turns(fight, 5) == CYCLE
    assert fight.card.splitlines()[:2] == ["Echthra passed; 7 AP unused.", "Cycle 2"]
    assert turns(fight, 5) == CYCLE


def test_a_tie_goes_to_the_party_and_then_by_joining():
    fight = Fight("majesty").add("Imp").add("Ana", side="party").add("Ben", side="party")
    assert turns(fight.begin(), 3) == ["Ana 7", "Ben 7", "Imp 7"]


def test_a_pack_plays_together_but_for_a_member_of_another_swiftness():
    assert turns(imps().begin(), 2) == ["Imp 1 7, Imp 2 7", "Kandor 7"]
    fight = imps().do(c.Edit(character="Imp 1", stats={"swiftness": 1}))
    assert turns(fight.begin(), 3) == ["Imp 2 7", "Kandor 7", "Imp 1 7"]


def test_a_change_of_speed_reaches_only_turns_not_yet_begun():
    fight = duel().begin().effect("Kandor", "Godspeed", "5").effect("Echthra", "Impedance", "12")
    assert turns(fight, 5) == ["Kandor 7", "Echthra 5", "Kandor 2", "Kandor 7", "Kandor 7"]


@pytest.mark.parametrize(("side", "first"), [("party", "Kandor 7"), ("foes", "Echthra 7")])
def test_surprise_gives_one_side_a_turn_of_seven_before_the_first_cycle(side, first):
    fight = duel().do(ScrollBegin(surprise=side))
    assert fight.card.splitlines()[:2] == [f"War begins: surprise for the {side}.", ""]
    assert turns(fight, 6) == [first, *CYCLE]


def test_after_a_surprise_comes_a_whole_turn_with_no_room_to_carry():
    fight = duel().do(ScrollBegin(surprise="party"))
    assert refusal(fight.end_turn, carry=1).startswith("No AP can carry over")


def test_a_side_with_nobody_able_cannot_surprise():
    fight = duel().effect("Echthra", "Defeated")
    said = "Nobody is on the side of the foes, so it can't surprise."
    assert refusal(fight.do, ScrollBegin(surprise="foes")) == said


@pytest.mark.parametrize(
    ("options", "logged", "account", "ap"),
    [
        ({}, "", "; 5 AP unused", 4),
        ({"carry": 3}, ", carrying 3 AP over", "; 3 AP carried over; 2 AP unused", 4 + 3),
        ({"ready": True}, ", standing ready with 5 AP", "; 5 AP held ready", 4),
        (
            {"ready": True, "carry": 1, "note": "if she flees"},
            ", carrying 1 AP over, standing ready with 4 AP (“if she flees”)",
            "; 1 AP carried over; 4 AP held ready",
            4 + 1,
        ),
    ],
)
def test_unspent_ap_are_lost_carried_over_or_held_ready(options, logged, account, ap):
    fight = duel().begin().move("Kandor", "2 north").do(ScrollEndTurn(**options))
    assert fight.public.splitlines()[0] == f"Kandor ends the Turn{logged}."
    assert "Kandor: " not in fight.public
    assert told(fight) == [f'Kandor moved 2" north. Spent 2 AP{account}.']
    assert turns(fight, 6)[2::3] == [f"Kandor {ap}", "Echthra 7"]
    assert fight["Kandor"].carry == 0


def test_a_note_without_ready_is_narration():
    assert "Kandor: “Hold!”" in duel().begin().do(ScrollEndTurn(note="Hold!")).public


def test_a_packs_members_carry_what_each_can():
    fight = imps().do(c.Edit(character="Imp", stats={"speed": 3})).begin()
    fight.move("Imp 1", "2 north").end_turn(carry=2)
    assert fight.public.startswith("Imp 1 and Imp 2 end the Turn, carrying 1–2 AP over.")
    assert told(fight) == [
        "Imp 1 and Imp 2: 1 moved. Each spent 0–2 AP; 1–2 AP carried over; 0–1 AP unused."
    ]
    assert up(after(fight, 5)) == "Imp 1 4, Imp 2 5"


@pytest.mark.parametrize(
    ("passed", "question", "label", "carry"),
    [
        (
            0,
            "At most 3 AP can carry over: Kandor has 7 left, and the next Turn has 4",
            "Carry 3 AP",
            3,
        ),
        (3, "No AP can carry over: Kandor has 4 left, and the next Turn has 7", "End turn", 0),
    ],
)
def test_too_much_carry_over_offers_what_fits(passed, question, label, carry):
    with pytest.raises(Choice) as caught:
        after(duel().begin(), passed).end_turn(carry=4)
    assert plain(str(caught.value)) == f"{question} of the 7 that one Turn may hold."
    assert [(each.label, each.command.carry) for each in caught.value.options] == [(label, carry)]


def test_a_packs_carry_over_is_told_by_the_member_with_most_left():
    fight = imps().begin().move("Imp 1", "2 north")
    assert "Imp 2 has 7 left" in refusal(fight.end_turn, carry=1)


def test_only_ap_that_are_left_can_be_carried_or_held():
    fight = duel().begin().move("Kandor", "5 north")
    assert refusal(fight.end_turn, carry=3).startswith("At most 2 AP")
    assert refusal(fight.end_turn, carry=-1).startswith("Carry Over ")
    said = "No AP are left to stand ready with. End the Turn without ready."
    assert refusal(fight.end_turn, carry=2, ready=True) == said


@pytest.mark.parametrize(
    ("godspeed", "lost"),
    [("1", []), ("2", ["Kandor loses 1 carried AP: a Turn holds at most 7."])],
)
def test_carried_ap_that_no_longer_fit_are_lost(godspeed, lost):
    fight = after(duel().begin().end_turn(carry=2).effect("Kandor", "Godspeed", godspeed), 2)
    assert (up(fight), told(fight)[1:]) == ("Kandor 7", lost)


def test_readied_ap_are_spent_out_of_turn_until_the_next_turn_starts():
    fight = duel().begin().act("Kandor", "Strike").end_turn(ready=True)
    assert fight.move("Kandor", "1 north")["Kandor"].budget.ap == 3  # the Strike's steps are gone
    assert up(after(fight, 2)) == "Kandor 4"
    assert "Kandor is up" in refusal(fight.move, "Echthra", "1 north")
    with pytest.raises(Refusal):
        fight.end_turn().move("Kandor", "1 north")


def test_a_readied_strike_does_not_pay_for_the_turns_last_move():
    fight = duel().begin().move("Kandor", "2 north").end_turn(ready=True)
    assert fight.act("Kandor", "Strike")["Kandor"].budget.ap == 7 - 2 - 3


def test_falter_is_paid_as_a_turn_starts_and_a_turn_with_no_ap_passes():
    fight = duel().begin().effect("Echthra", "Falter", "2").end_turn()
    assert (up(fight), told(fight)[1:]) == ("Echthra 5", ["Falter wastes 2 AP of Echthra's Turn."])
    fight = lasting(duel().begin(), who="Echthra", turns=1).effect("Echthra", "Falter", "7")
    assert told(fight.end_turn())[1:] == [
        "Blessed has ended for Echthra.",
        "Falter wastes 7 AP of Echthra's Turn.",
        "Echthra has no AP, so that Turn passes.",
    ]
    assert (up(fight), ended(fight)) == ("Echthra 3", [["Kandor"], ["Echthra"]])


def test_a_pack_plays_while_any_member_has_ap():
    fight = imps().effect("Imp 1", "Falter", "7").effect("Imp 2", "Falter", "2").begin()
    assert up(fight) == "Imp 1 0, Imp 2 5"
    assert told(fight) == ["Falter wastes 2 or 7 AP of Imp 1 and Imp 2's Turn."]
    fight = imps().effect("Imp", "Falter", "7").begin()
    assert told(fight)[1:] == ["Imp 1 and Imp 2 have no AP, so that Turn passes."]


def test_what_falter_takes_from_the_hidden_is_told_apart():
    fight = imps().effect("Imp 1", "Falter", "3").effect("Imp 2", "Falter", "2")
    fight.set(secret_turns="wait").do(c.Hide(character="Imp 1", hidden=True)).begin()
    assert told(fight) == ["Falter wastes 2 AP of Imp 2's Turn."]
    assert told(fight, secret=True) == ["Falter wastes 3 AP of Imp 1's Turn."]


def test_the_turns_of_one_who_is_away_pass_and_are_told_once_a_cycle():
    fight = as_player(duel(), c.Away()).begin()
    assert (told(fight), fight["Kandor"].budget.ap) == (["Kandor is away, so that Turn passes."], 0)
    assert turns(fight, 4) == ["Echthra 7", "Echthra 3", "Echthra 7", "Echthra 7"]
    fight = as_player(imps().begin().do(c.Away()), c.EndTurn())  # Echthra's Segments 1 and 2
    assert (up(fight), told(fight)[1:]) == ("Kandor 4", ["Echthra is away, so that Turn passes."])
    assert told(as_player(fight, c.EndTurn()))[2:] == [
        "Imp 1 and Imp 2 are away, so that Turn passes."
    ]


def test_the_defeated_are_skipped_and_with_nobody_able_play_pauses():
    fight = duel().begin().effect("Kandor", "Defeated")
    assert (up(fight), told(fight)) == ("Echthra 7", ["Kandor is out."])
    assert turns(fight, 4) == ["Echthra 7", "Echthra 3", "Echthra 7", "Echthra 7"]
    fight.act("Echthra", "Rest").effect("Echthra", "Defeated")
    assert told(fight)[0] == "Echthra used Rest. Spent 1 AP; 2 AP unused."
    assert told(fight)[1].startswith("Nobody is able to act, so the encounter pauses.")
    assert not fight.state.pressured
    assert told(imps().begin().effect("Imp", "Defeated")) == ["Imp 1 and Imp 2 are out."]


def test_one_who_is_revived_plays_the_turn_that_it_missed():
    fight = duel().effect("Kandor", "Defeated").begin()
    fight.do(c.RemoveEffect(character="Kandor", name="Defeated"))
    assert turns(fight, 3) == ["Echthra 7", "Kandor 7", "Echthra 3"]


def test_the_fallen_lose_readied_ap_when_their_turn_would_have_started():
    fight = duel().begin().end_turn(ready=True).effect("Kandor", "Defeated")
    assert [after(fight, 1)["Kandor"].budget.ap for _ in range(2)] == [7, 0]


@pytest.mark.parametrize(
    ("how_long", "held"),
    [
        ({"turns": 1}, 1),
        ({"turns": 2}, 4),
        ({"cycles": 1}, 5),
        ({"cycles": 2}, 10),
        ({"name": "Defensive Stance"}, 3),
        ({"name": "Full Defensive Stance"}, 5),
    ],
)
def test_how_long_an_effect_lasts(how_long, held):
    assert turns_held(lasting(duel().begin(), **how_long)) == held


@pytest.mark.parametrize("passed", [1, 2, 3, 4])
def test_a_cycle_ends_at_the_same_point_of_the_next(passed):
    assert turns_held(lasting(after(duel().begin(), passed), cycles=1)) == 5


def test_a_stance_taken_before_war_holds_through_the_first_turn():
    fight = lasting(lasting(duel(), "Defensive Stance"), "Horse", amount="x2").begin()
    held = [[effect.name for effect in after(fight, 1)["Kandor"].effects] for _ in range(3)]
    assert held == [["Defensive Stance", "Horse"]] * 2 + [["Horse"]]


@pytest.mark.parametrize(("side", "swiftness"), [("foes", 9), ("foes", 1), ("bystanders", 1)])
def test_effects_count_the_turns_that_the_fallen_and_bystanders_miss(side, swiftness):
    fight = duel().add("Vex", side=side, speed=14, swiftness=swiftness)  # Segments 1 and A
    if side == "foes":
        fight.effect("Vex", "Defeated")
    lasting(fight, who="Vex", turns=2).begin()
    blessed = [len(after(fight, 1)["Vex"].effects) - (side == "foes") for _ in range(4)]
    assert blessed == [1, 1, swiftness < 5, 0]  # Segment A is Kandor's 4 AP, then Echthra's 7


def test_a_fallen_member_misses_no_turn_of_its_own_while_the_pack_is_yet_to_play():
    fight = lasting(imps(), who="Imp 1", turns=1).effect("Imp 1", "Defeated").begin()
    assert [len(after(fight, n)["Imp 1"].effects) for n in (0, 1)] == [2, 1]


def test_the_stance_of_the_fallen_ends_when_their_turn_would_have_started():
    fight = lasting(duel().begin(), "Defensive Stance").effect("Kandor", "Defeated")
    assert [len(after(fight, 1)["Kandor"].effects) for _ in range(2)] == [2, 1]


def smoke(fight, cycles):
    return fight.do(PointsAddArea(name="Smoke", size="1", at="(9, 9)", cycles=cycles))


def test_an_area_lasts_its_cycles():
    fight = smoke(after(duel().begin(), 1), 1).do(PointsAddArea(name="Hall", size="1"))
    assert [len(after(fight, n).state.areas) for n in (4, 1)] == [2, 1]


@pytest.mark.parametrize(("passed", "left"), [(0, 10), (4, 5), (9, 0)])
def test_a_fresh_war_leaves_effects_and_areas_the_cycles_that_they_had(passed, left):
    fight = after(smoke(lasting(after(duel().begin(), 1), cycles=2), 2), passed)
    fight.do(c.Pause()).do(c.Begin(fresh=True))
    if left:
        assert after(fight, left - 1).state.areas
        assert turns_held(fight) == 1
    assert (fight["Kandor"].effects, fight.state.areas) == ((), {})


def test_cycles_given_before_war_count_from_its_start():
    assert turns_held(lasting(duel(), cycles=1).begin()) == 5


def test_begin_goes_on_from_a_pause_and_a_fresh_war_forgets_the_last():
    fight = duel().begin().end_turn(carry=2, ready=True).move("Echthra", "1 north").do(c.Pause())
    paused = fight.state
    assert turns(fight.begin(), 3) == ["Echthra 6", "Echthra 3", "Kandor 6"]
    fight.state = paused
    assert fight.do(c.Begin(fresh=True))["Echthra"].budget.ap == 0
    assert turns(fight, 5) == CYCLE
    fight = duel().do(c.Edit(character="Kandor", stats={"speed": 3})).begin()
    assert up(fight.end_turn(carry=2).do(c.Pause()).do(c.Begin(fresh=True))) == "Kandor 3"


def test_a_turn_that_is_handed_on_unused_comes_back():
    fight = give(lasting(duel().begin(), "Defensive Stance"), "Echthra")
    assert fight.public == "The Host hands the Turn to Echthra.\nKandor will play afterwards."
    assert turns(fight, 2) == ["Echthra 7", "Kandor 7"]
    assert (up(fight), len(fight["Kandor"].effects)) == ("Echthra 3", 1)


def test_a_turn_that_was_used_is_over_when_it_is_handed_on():
    fight = give(duel().begin().move("Kandor", "1 north"), "Echthra")
    assert told(fight) == ['Kandor moved 1" north. Spent 1 AP; 6 AP unused.']
    assert "afterwards" not in fight.public
    assert turns(fight, 2) == ["Echthra 7", "Echthra 3"]


def test_a_turn_that_was_put_off_can_be_handed_back_with_its_ap():
    fight = after(duel().begin().end_turn(carry=2), 2).do(c.GrantAp(character="Kandor", amount=2))
    give(give(fight, "Echthra"), "Kandor")
    assert fight.public == "The Host hands the Turn to Kandor.\nEchthra will play afterwards."
    assert turns(fight, 3) == ["Kandor 8", "Echthra 7", "Kandor 7"]


def test_a_member_who_is_handed_its_packs_turn_keeps_what_is_left_of_it():
    fight = give(imps().begin().move("Imp 1", "2 north"), "Imp 1")
    assert fight.public == "The Host hands the Turn to Imp 1.\nImp 2 will play afterwards."
    assert turns(fight, 3) == ["Imp 1 5", "Imp 2 7", "Kandor 7"]


@pytest.mark.parametrize(("passed", "ap"), [(1, 7), (2, 4)])
def test_an_extra_turn_has_the_segments_ap_or_else_those_of_the_next_turn(passed, ap):
    fight = give(after(duel().begin(), passed), "Kandor")
    assert fight.public.startswith("The Host hands an extra Turn to Kandor.")
    assert turns(fight, 2) == [f"Kandor {ap}", CYCLE[passed]]


def test_a_turn_handed_on_out_of_order_brings_the_end_of_a_cycle_no_nearer():
    fight = after(lasting(after(duel().begin(), 1), cycles=1), 4)  # until Echthra's Segment 1
    fight.add("Vex", swiftness=3)
    assert turns_held(give(fight, "Echthra")) == 3  # hers, Kandor's and Vex's


def test_one_who_falls_while_put_off_plays_that_turn_once_revived():
    fight = give(duel().add("Vex", swiftness=-1).begin(), "Echthra").effect("Kandor", "Defeated")
    fight.end_turn().do(c.RemoveEffect(character="Kandor", name="Defeated"))
    assert turns(fight, 3) == ["Vex 7", "Kandor 7", "Echthra 3"]


def test_a_late_arrival_plays_this_segment_unless_its_pack_has():
    fight = after(imps().begin(), 1).add("Vex", swiftness=7).add("Imp", count=1)
    assert turns(fight, 3) == ["Kandor 7", "Vex 7", "Echthra 7"]


KANDOR_AGAIN = c.Join(name="Kandor", display_name="", stats={"speed": 11, "swiftness": 5})


def rejoined(fight):
    return as_player(as_player(fight, c.Leave()), KANDOR_AGAIN)


def test_leaving_and_joining_again_gains_no_turn_and_loses_no_ap():
    fight = duel().begin().end_turn(carry=2).do(c.GrantAp(character="Kandor", amount=-1))
    assert turns(rejoined(fight), 3) == ["Echthra 7", "Echthra 3", "Kandor 5"]
    fight = rejoined(duel().begin().move("Kandor", "2 north").do(c.Pause())).begin()
    assert told(fight.end_turn()) == ['Kandor moved 2" north. Spent 2 AP; 5 AP unused.']
    fight = rejoined(duel().begin().move("Kandor", "2 north").end_turn(ready=True))
    assert (fight["Kandor"].budget.ap, fight["Kandor"].deeds) == (0, ())


def test_a_player_ends_only_their_own_turn():
    fight = as_player(duel().begin(), c.EndTurn())
    assert up(fight) == "Echthra 7"
    assert refusal(as_player, fight, c.EndTurn()).startswith("It isn't your turn")
    assert "Echthra" in refusal(fight.do, c.EndTurn(character="Kandor"))
    assert up(fight.do(c.EndTurn(character="Echthra"))) == "Echthra 3"


def test_a_turn_that_two_people_share_lasts_until_both_end_it():
    fight = imps()
    fight.context = replace(HOST, other_seat=PLAYER.seat)
    fight.do(c.Edit(character="Imp 1")).context = HOST
    give(fight.begin(), "Imp")
    assert up(as_player(fight, c.EndTurn())) == "Imp 2 7"
    assert up(fight.end_turn()) == "Kandor 7"


def test_a_host_who_has_moved_out_of_turn_is_asked_before_ending_a_players():
    fight = after(duel().begin(), 2).end_turn(ready=True).move("Echthra", "1 north")
    with pytest.raises(Choice) as caught:
        fight.end_turn()
    said = "Echthra moved out of turn, which needs no end. End Kandor's Turn?"
    (option,) = caught.value.options
    assert (plain(str(caught.value)), option.label) == (said, "End Kandor's Turn")
    assert up(fight.do(option.command)) == "Echthra 7"
    fight = imps().begin().end_turn(ready=True).end_turn().move("Imp", "1 north")
    assert up(fight.end_turn()) == "Echthra 3"  # the Host's own Turn


def lurking(turns_are="pass", **stats):
    """Calm. A hidden Lurker of Speed 7 comes between Kandor and Echthra."""
    fight = duel().set(secret_turns=turns_are)
    return fight.add("Lurker", "(0, 30)", hidden=True, **{"speed": 7, "swiftness": 3} | stats)


READY = "Lurker stands ready with 7 AP, unseen. Play it at any time with Host…, Play…."


def test_a_hidden_turn_waits_or_passes_with_its_ap_held_for_the_host():
    assert turns(lurking("wait").begin(), 3) == ["Kandor 7", "Lurker 7", "Echthra 7"]
    fight = lasting(lurking(), who="Lurker", turns=1).begin().end_turn()
    assert (up(fight), ended(fight)) == ("Echthra 7", [["Kandor"], ["Lurker"]])
    assert (READY in fight.secret, fight["Lurker"].effects) == (True, ())
    assert fight.card == duel().begin().end_turn().card
    assert fight.move("Lurker", "3 north")["Lurker"].budget.ap == 4


def test_hidden_turns_that_pass_in_a_row_are_told_once():
    fight = lurking(speed=21).do(c.Edit(character="Echthra", stats={"speed": 7, "swiftness": 4}))
    assert after(fight.begin(), 2).secret.count(READY) == 1


def test_a_hidden_turn_with_no_ap_leaves_nothing_ready():
    fight = lurking().effect("Lurker", "Falter", "7").begin().end_turn()
    assert fight["Lurker"].budget.ready is None


@pytest.mark.parametrize(("left", "price"), [("2 north", 3), (None, 1)])
def test_one_who_is_hidden_in_its_turn_stands_ready_with_the_rest(left, price):
    fight = duel().set(secret_turns="pass").begin().end_turn()
    fight.move("Echthra", left) if left else fight.act("Echthra", "Strike")
    fight.do(c.Edit(character="Echthra", stats={"speed": 7}))
    fight.do(c.Hide(character="Echthra", hidden=True))
    assert (up(fight), fight["Echthra"].deeds) == ("Kandor 4", ())
    held = fight["Echthra"].budget.ap
    fight.act("Echthra", "Strike") if left else fight.move("Echthra", "1 north")
    assert (held, fight["Echthra"].budget.ap) == (5 if left else 4, held - price)


def test_a_hidden_turn_that_the_host_hands_over_is_played():
    fight = give(lurking().begin(), "Lurker")
    assert up(fight.move("Lurker", "1 north")) == "Lurker 6"


def test_a_surprise_that_only_the_hidden_can_play_waits_for_the_host():
    fight = lurking().effect("Echthra", "Defeated").do(ScrollBegin(surprise="foes"))
    assert turns(fight, 3) == ["Lurker 7", "Kandor 7", "Kandor 4"]
    assert up(lurking().do(ScrollBegin(surprise="foes"))) == "Echthra 7"


def test_a_house_rule_gives_the_foes_a_tie():
    fight = Fight("majesty", turn={"first_on_tie": "foes"}).add("Ana", side="party").add("Imp")
    assert turns(fight.begin(), 2) == ["Imp 7", "Ana 7"]


def test_a_turn_of_one_ap_is_played():
    assert turns(Fight("majesty").add("Imp", speed=8).begin(), 3) == ["Imp 7", "Imp 1", "Imp 7"]


@pytest.mark.parametrize(
    ("options", "held"), [({}, 0), ({"carry": 2}, 0), ({"carry": 2, "ready": True}, 5)]
)
def test_only_readied_ap_outlast_a_turn(options, held):
    assert duel().begin().end_turn(**options)["Kandor"].budget.ap == held


def test_carried_ap_go_with_a_turn_that_passes():
    fight = duel().do(c.Edit(character="Kandor", stats={"speed": 3})).begin().end_turn(carry=2)
    after(fight.effect("Kandor", "Falter", "5"), 6)  # Echthra's Turns of two Cycles
    assert up(fight) == "Kandor 3"


def test_a_packs_stance_ends_for_every_member():
    fight = after(lasting(imps().begin(), "Defensive Stance", "Imp"), 6)
    assert [each.effects for each in fight.state.up] == [(), ()]


def test_a_cycle_ends_at_the_same_point_though_whoever_was_up_has_changed():
    fight = after(duel().begin(), 1).do(c.Edit(character="Echthra", stats={"swiftness": 9}))
    assert turns_held(lasting(fight, cycles=1)) == 6  # she now goes first, and the point stays


def test_play_pauses_when_only_the_hidden_and_the_absent_are_left():
    fight = as_player(lurking().effect("Echthra", "Defeated"), c.Away()).begin()
    assert not fight.state.pressured


def test_a_turn_that_was_put_off_is_played_only_once():
    assert up(give(duel().begin(), "Echthra").end_turn().end_turn(ready=True)) == "Echthra 3"


def test_what_was_done_with_readied_ap_is_no_part_of_the_next_turn():
    fight = after(duel().begin().end_turn(ready=True).move("Kandor", "1 north"), 3)
    assert told(fight) == ["Kandor passed; 4 AP unused."]


def test_an_effect_stored_as_lasting_until_somebodys_turn_ends_there():
    fight = lasting(duel().begin(), cycles=1)
    until = Moment(cycle=2, character=fight["Echthra"].id)
    kandor = replace(fight["Kandor"], effects=(replace(fight["Kandor"].effects[0], until=until),))
    fight.state = replace(fight.state, characters=fight.state.characters | {kandor.id: kandor})
    assert turns_held(fight) == 6
