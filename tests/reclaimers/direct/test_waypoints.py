"""A move with waypoints is the moves that it is made of, and an area goes with its bearer."""

import pytest

from bot.encounter import commands as c
from bot.encounter.commands import SetLink
from bot.encounter.prompts import Choice
from bot.encounter.protocols.game import game_of
from bot.parts.budgets.bands import effects
from bot.parts.budgets.bands.commands import Cross
from bot.play.scenes import scene_of
from bot.present.board import board_rows
from tests.reclaimers.scenes import area, holders, street


def penalty(fight, who="Vex"):
    return effects.penalty(fight.rules, fight[who])


def test_leaving_a_melee_at_a_waypoint_provokes():
    fight = street().add("Ash", "Yard").begin().move("Vex", "Ash then Shed")
    assert "Leaving melee with Ash may provoke" in fight.public
    assert holders(fight, "opportunity") == ["Ash"]


def test_walking_by_or_a_cautious_step_provokes_nothing():
    for to, options in ("Shed", {}), ("Ash then Shed", {"action": "Cautious Step"}):
        fight = street().add("Ash", "Yard").begin().move("Vex", to, **options)
        assert holders(fight, "opportunity") == []


def test_a_round_trip_enters_areas_and_ends_cover():
    fight = area(area(street(), "Fire", at="Yard"), "Smoke", at="Gate").add("Ash", "Keep").begin()
    told = fight.move("Vex", "take cover").move("Vex", "Yard then Gate").public
    assert "Vex enters and leaves Fire, and leaves Smoke, and enters Smoke." in told
    assert "loses cover by moving" in told


def test_each_leg_goes_at_the_rate_of_where_it_starts():
    fight = area(street(), "Mud", at="Yard", amount="x0.25").add("Ash", "Keep").begin()
    assert "from inside Mud x0.25" in fight.move("Vex", "Yard then Shed").public
    assert fight["Vex"].travel.metres == 50


def test_a_waypoint_where_one_would_stick_is_not_passed():
    fight = area(street(), "Web", at="Yard", effect="Stuck").add("Ash", "Keep").begin()
    with pytest.raises(Choice, match="would be Stuck on the way: no moving"):
        fight.move("Vex", "Yard then Shed")


def test_an_area_goes_with_a_mount():
    fight = street().add("Steed", "Gate", side="bystanders").add("Ash", "Yard")
    area(area(fight, "Gallop", on="Steed", amount="x2"), "Fire", at="Shed").begin()
    told = fight.move("Vex", "Yard then Keep", with_="Steed").public
    assert fight["Vex"].travel.metres == 15
    assert "Ash enters and leaves Gallop." in told
    assert "Vex and Steed enter and leave Fire." in told


@pytest.mark.parametrize("bearer", ["Dog 1", "Dog 2"])
def test_a_pack_stays_under_one_members_banner(bearer):
    fight = area(street().add("Dog", "Keep", count=2), "Banner", on=bearer, amount="x2")
    fight.effect("Dog 1", "Boots", "+1").begin().end_turn().move("Dog", "Shed then Yard")
    assert [fight[dog].travel.metres for dog in ("Dog 1", "Dog 2")] == [10, 10]
    assert "leave" not in fight.public


def test_two_areas_of_one_name_count_once():
    fight = street()
    for name in ("Smoke", "Smoke", "Smoke 3"):
        area(fight, name, at="Gate", amount="-2")
    assert [each.name for each in fight.state.areas.values()] == ["Smoke", "Smoke 2", "Smoke 3"]
    assert "Search, at −2" in fight.act("Vex", "Search").public


def test_an_untimed_area_sleeps_while_its_bearer_is_out():
    fight = area(street().add("Ash", "Gate"), "Stench", on="Ash", amount="-2")
    assert "Stench sleeps while Ash is out" in fight.effect("Ash", "Defeated").public
    assert "Stench" not in fight.move("Vex", "Yard then Gate").public
    assert "no penalty" in fight.act("Vex", "Search").public
    assert any("asleep" in row for row in board_rows(fight.view))
    assert not any(shape.sites for shape in scene_of(fight.view).shapes)
    assert "Stench wakes" in fight.do(c.RemoveEffect(name="Defeated", character="Ash")).public
    assert "at −2" in fight.act("Vex", "Search").public


def test_a_put_counts_only_its_two_ends():
    fight = area(street(), "Fire", at="Yard")
    assert "Fire" not in fight.do(c.Put(character="Vex", at="Shed")).public
    assert "Vex enters Fire" in fight.do(c.Put(character="Vex", at="Yard")).public


def test_a_ruling_may_come_before_or_after_an_obstacle_or_a_pause():
    rule, cleared = c.Rule(cost=1), Cross(character="Vex", cleared=True)
    for steps in (rule, cleared), (cleared, rule), (cleared, c.Pause(), c.Begin(), rule):
        fight = street().add("Ash", "Keep")
        fight.do(SetLink(origin="Gate", to="Yard", distance="close", obstacle="Wall"))
        fight.begin().move("Vex", "Shed")
        for step in steps:
            fight.do(step)
        assert penalty(fight) == 1


def test_whom_a_move_took_comes_first_on_the_card():
    fight = street().add("Dr Amara", "Gate", side="bystanders").add("Ash", "Keep")
    fight.add("Spy", "Gate", side="bystanders", hidden=True).begin()
    fight.move("Vex", "Yard", with_="Dr Amara and Spy").end_turn()
    assert fight.card.startswith("Vex took Dr Amara along and moved Close to Yard.")


def test_the_recap_gives_a_packs_metres_for_each():
    fight = street().add("Hound", "Keep", count=2).move("Hound", "far")

    def totals():
        return game_of(fight.view).budget.totals(fight.view, [fight["Hound 1"], fight["Hound 2"]])

    assert totals() == ["moved about 40 m each"]
    fight.move("Hound 2", "close")
    assert totals() == ["moved about 40 to 50 m each"]


def test_a_pack_that_is_strung_out_gets_the_attack_of_whoever_arrived():
    fight = street().add("Dog", "Keep", count=2).effect("Dog 1", "Slowed").begin().end_turn()
    fight.move("Dog", "Vex")
    offered = game_of(fight.view).controls.shortcuts_after_move(
        fight.view, [fight["Dog 1"], fight["Dog 2"]]
    )
    assert [each.label for each in offered] == ["Attack Vex · −2", "Roll attack on Vex", "End turn"]
    assert (
        "Dog 2 acts: Attack on Vex, at −2"
        in fight.do(offered[0].control.command(fight.view)).public
    )
