"""/move: what it says and records, packs that go apart, and moves that wait at an obstacle."""

import pytest

from bot.encounter import commands as c
from bot.encounter.events import Acted
from bot.encounter.state import Deed
from bot.games.reclaimers.aiming import cover
from bot.language.text import plain
from bot.parts.budgets.bands import moves
from bot.parts.budgets.bands.commands import Cross
from bot.parts.graph.state import MovedInScene
from tests.fight import Fight
from tests.reclaimers.fights import answer, as_player, brawl, hide, news, refused, standoff, why_not
from tests.reclaimers.scenes import apart, area, holders, link, raid, scene, street

STALE = "That move is stale: things have changed since, so nothing moved. Give it again."


def fenced():
    """Calm. From Vex at the Gate: a Fence at 5 m, the Yard at 10, a Ditch at 15, the Keep at 20."""
    fight = Fight("reclaimers").place("Gate").place("Yard", "close from Gate", obstacle="Fence")
    fight.place("Keep", "close from Yard", obstacle="Ditch")
    return fight.add("Vex", "Gate", side="party").add("Raider", "Keep")


def cross(fight, who="Vex", cleared=True):
    return fight.do(Cross(character=who, cleared=cleared))


def gone(fight, *names):
    """How far each is from the Gate."""
    return [apart(fight, name, "Gate") for name in names]


def events(fight, kind):
    return [event for event in fight.outcome.events if isinstance(event, kind)]


@pytest.mark.parametrize("action", ["Shoot", " "])
def test_only_a_cautious_step_goes_with_a_move(action):
    assert why_not(raid().move, "Vex", "Yard", action=action) == (
        f"The one action that goes with a move is Cautious Step. For “{action.strip()}”, move "
        "first and then give /act."
    )


def test_a_cautious_step_is_the_turns_action():
    fight = brawl().move("Vex", "Yard", action="caut")
    assert fight.public == "Vex moves Close to Yard: a Cautious Step, which provokes no attack."
    assert events(fight, Acted) == [Acted(character=fight["Vex"].id, action="Cautious Step")]
    assert fight.card.endswith("The foes are up: Raider")
    assert fight["Vex"].tally.actions == 1


def test_in_calm_a_move_is_free_and_part_of_no_turn():
    fight = scene().move("Vex", "Yard", action="Cautious Step")
    assert fight.public == "Vex moves Close to Yard: no penalty (no pressure)."
    vex = fight.move("Vex", "Gate")["Vex"]
    assert (vex.deeds, vex.travel.metres, vex.tally.moved, vex.tally.actions) == ((), 0, 20, 1)


def test_a_move_names_its_passengers_in_the_turns_account_if_they_are_seen():
    fight = raid().add("Kid", "Gate", side="bystanders")
    fight.add("Spy", "Gate", side="bystanders", hidden=True).move("Vex", "Yard", with_="Kid, Spy")
    assert gone(fight, "Kid", "Spy") == [10, 10]
    fight.move("Vex", "Gate", with_="Kid", action="Cautious Step")
    assert fight.card.startswith("Vex took Kid along and moved Close to Yard.\n")


def test_a_hidden_carriers_account_names_a_hidden_passenger():
    fight = hide(raid().add("Spy", "Keep", side="bystanders", hidden=True), "Raider").end_turn()
    fight.move("Raider", "Yard", with_="Spy")
    assert (plain(fight["Raider"].deeds[0].along), fight.public) == ("Spy", "")


def test_a_move_to_where_one_stands_is_refused():
    cause = why_not(raid().move, "Vex", "Gate")
    assert cause == "Vex is already within Reach of Gate. Use /act, or go elsewhere."


def test_taking_cover_on_the_spot_is_no_move():
    fight = raid().move("Vex", "take cover")
    assert ("moves" in fight.public, events(fight, MovedInScene)) == (False, [])
    assert cover.held(fight.rules, fight["Vex"])


def test_an_unmeasured_way_is_asked_for_and_then_gone():
    fight = raid().place("Moon")
    answer(fight, refused(fight.move, "Vex", "Moon"), "Short · about 20 m")
    assert fight.public.startswith("Vex moves Short to Moon: −2 to the action.")


def test_a_near_miss_keeps_the_mover_and_the_action_for_its_answer():
    fight = raid()
    question = refused(fight.move, "Vex", "close to Yart", action="caut")
    assert "to Yard: a Cautious Step" in answer(fight, question, "Yard").public


def test_a_new_places_distance_is_announced():
    assert "Vex to Barn is Short, says the Host." in scene().move("Vex", "short to Barn").public


@pytest.mark.parametrize(
    ("goal", "facts"),
    [
        ("Keep", ["at most Short", "−2"]),
        ("Gate", ["Reach", "already there"]),
        ("Barn", ["Close", "−1", "past Fence"]),
        ("Moon", ["I'll ask how far"]),
    ],
)
def test_the_price_of_going_to_a_thing(goal, facts):
    fight = raid().place("Barn", "close from Gate", obstacle="Fence").place("Moon")
    assert moves.quote_to(fight.view, [fight["Vex"]], c.Move(to=""), fight[goal]).facts() == facts


def test_the_price_of_going_to_a_thing_counts_the_ground_that_it_starts_on():
    fight = area(raid(), "Mud", at="Gate", amount="x0.5")
    quote = moves.quote_to(fight.view, [fight["Vex"]], c.Move(to=""), fight["Yard"])
    assert quote.facts() == ["Close", "−2"]


def test_the_price_of_going_to_the_hidden_uses_their_secret_links():
    fight = raid().add("Lurker", "short from Gate", hidden=True)
    cast, to = [fight["Vex"]], c.Move(to="")
    quote = moves.quote_to(fight.view, cast, to, fight["Lurker"])
    assert (quote.facts(), type(quote)) == (["Short", "−2"], moves.BandPrice)


def imps():
    """The foes are up, with three Imps at the Gate. The Keep is Short from there."""
    return street().add("Imp", "Gate", count=3).do(c.Put(character="Vex", at="Keep")).begin()


def test_those_of_a_pack_who_are_held_back_go_as_far_as_they_may():
    fight = imps().end_turn().effect("Imp 2", "Slowed").effect("Imp 3", "Stuck").move("Imp", "Shed")
    assert gone(fight, "Imp 1", "Imp 2", "Imp 3") == [20, 10, 0]
    assert "\nThe whole way: too far while Slowed.\n" in fight.public
    assert fight.public.endswith("\nImp 3 stays: can't move (Stuck).")


def test_what_holds_back_a_hidden_packmate_is_secret():
    fight = hide(imps().end_turn().effect("Imp 3", "Slowed"), "Imp 3").move("Imp", "Shed")
    assert ("Slowed" in fight.public, "The whole way: too far" in fight.secret) == (False, True)


def test_packmates_who_are_there_already_stay():
    fight = imps().do(c.Put(character="Imp 1", at="Yard")).end_turn().move("Imp", "Yard")
    assert fight.public.splitlines()[:2] == [
        "Imp 1 stays: already there.",
        "Imp 2 and Imp 3 move Close to Yard: −1 to the action.",
    ]
    assert why_not(fight.effect("Imp 1", "Slowed").move, "Imp", "Yard") == (
        "None of Imp ×3 can move there. Act, or end the turn."
    )


def test_packmates_who_pay_differently_still_end_up_together():
    fight = imps().end_turn().effect("Imp 3", "Horse", "Far").move("Imp", "short")
    assert fight["Imp 1"].spot == fight["Imp 3"].spot
    assert len(fight.state.links) == 4
    assert len({event.path for event in events(fight, MovedInScene)}) == 1


def test_an_area_that_a_packmate_bears_holds_for_the_whole_packs_move():
    fight = area(
        imps().end_turn().effect("Imp 1", "Horse", "Far"), "Fog", on="Imp 1", amount="x0.5"
    )
    assert fight.move("Imp", "Yard")["Imp 3"].travel.metres == 20


def test_the_way_to_the_hidden_becomes_known_only_when_the_visible_walk_it():
    fight = street().add("Lurker", "close from Gate", hidden=True).add("Spy", "Gate", hidden=True)
    assert len(fight.move("Spy", "Lurker").state.public().links) == 3
    assert len(fight.move("Vex", "Lurker").state.public().links) == 4


def test_a_move_waits_at_each_obstacle_and_is_priced_whole():
    fight = fenced().begin().move("Vex", "Keep")
    assert fight.public.splitlines() == [
        "Vex meets an obstacle on the way to Keep: Fence.",
        "If it takes your action, tap Roll (−2). If not, tap how it went.",
    ]
    assert cross(fight).public.startswith("Vex meets an obstacle on the way to Keep: Ditch.")
    assert gone(fight, "Vex") == [0]
    assert cross(fight).public.startswith("Vex moves at most Short to Keep: −2 to the action.")
    assert (gone(fight, "Vex"), fight["Vex"].waiting) == ([20], None)


def test_failing_stops_on_the_near_side():
    fight = cross(cross(fenced().begin().move("Vex", "Keep")), cleared=False)
    assert "\nCleared: Fence.\nFailed at Ditch: stops on the near side.\n" in fight.public
    assert fight["Vex"].deeds == (Deed("moved", "Close", " toward Keep, stopped by Ditch"),)
    cross(fight.move("Vex", "Keep"), cleared=False)
    assert (fight.public.startswith("Vex moves no further"), gone(fight, "Vex")) == (True, [15])
    assert events(fight, MovedInScene) == []


def test_the_test_at_an_obstacle_is_the_action_so_the_move_shows_no_price():
    fight = fenced().begin().move("Vex", "Keep", action="Cautious Step")
    fight.act("Vex", "Climb", crossed=True)
    assert "\nVex moves Close toward Keep.\n" in fight.public
    assert "\nStops at the next obstacle, Ditch.\n" in fight.public
    assert "Cautious" not in fight.card


def test_a_cautious_step_that_waits_ends_the_turn_only_when_it_is_over():
    fight = fenced().add("Dog", "Gate").begin().move("Vex", "Yard", action="Cautious Step")
    assert events(fight, Acted) == []
    assert "a Cautious Step" in cross(fight).public
    assert (holders(fight, "opportunity"), fight["Vex"].tally.actions) == ([], 1)


def test_a_waiting_move_keeps_its_passengers_and_its_length():
    fight = (
        fenced().add("Kid", "Gate", side="bystanders").move("Vex", "Keep", with_="Kid", metres=8)
    )
    assert gone(cross(fight), "Vex", "Kid") == [8, 8]
    assert gone(cross(fenced().move("Vex", "7 m toward Keep")), "Vex") == [7]


def test_a_packmate_who_is_held_back_waits_for_its_own_part_of_the_way():
    fight = fenced().add("Imp", "Gate", count=2).begin().end_turn().effect("Imp 2", "Slowed")
    cross(cross(fight.move("Imp", "Keep"), "Imp"), "Imp")
    assert gone(fight, "Imp 1", "Imp 2") == [20, 10]


def test_a_packmate_with_no_obstacle_on_its_way_goes_at_once_and_only_once():
    fight = fenced().add("Imp", "Gate", count=2).place("Barn", "close from Yard")
    fight.do(c.Put(character="Imp 1", at="Barn")).move("Imp", "Yard")
    assert gone(fight, "Imp 1", "Imp 2") == [10, 0]
    assert gone(cross(fight, "Imp"), "Imp 1", "Imp 2") == [10, 10]


def test_an_area_that_a_packmate_bears_holds_past_an_obstacle():
    fight = fenced().add("Imp", "Gate", count=2).begin().end_turn().effect("Imp 1", "Horse", "Far")
    area(fight, "Fog", on="Imp 1", amount="x0.5").move("Imp", "Yard")
    assert cross(fight, "Imp")["Imp 2"].travel.metres == 20


@pytest.mark.parametrize(("who", "with_"), [("Vex", "Kid"), ("Imp", None)])
def test_an_area_that_comes_along_slows_each_leg_of_a_waiting_move(who, with_):
    fight = fenced().add("Kid", "Gate", side="bystanders").add("Imp", "Gate", count=2)
    area(fight, "Fog", on=with_ or "Imp 2", amount="x0.5").begin().do(c.Give(character=who))
    fight.move(who, "Yard then close", with_=with_).act(who, "Climb", crossed=True)
    assert "Climb at Fence, at −3 for moving Far." in fight.public


def test_a_new_move_gives_up_the_one_that_waits():
    fight = fenced().move("Vex", "Keep").move("Vex", "reach")
    assert fight.public == "Vex moves Reach: no penalty (no pressure)."
    assert fenced().move("Vex", "Keep").move("Vex", "take cover")["Vex"].waiting is None


@pytest.mark.parametrize(
    "change",
    [
        lambda fight: fight.do(c.Remove(name="Raider")),
        lambda fight: fight.do(c.Put(character="Raider", at="Yard")),
        lambda fight: link(fight, "Yard", "Keep", "none"),
        lambda fight: fight.effect("Vex", "Slowed"),
    ],
)
def test_a_waiting_move_is_stale_once_its_way_changes(change):
    assert why_not(cross, change(fenced().begin().move("Vex", "Raider"))) == STALE


@pytest.mark.parametrize(
    ("who", "change", "said"),
    [
        ("Vex", c.Put(character="Vex", at="Keep"), "Vex does not go on past Fence."),
        ("Imp", c.Put(character="Imp", at="Keep"), "Imp 1 and Imp 2 do not go on past Fence."),
    ],
)
def test_a_move_waits_no_longer_once_its_mover_is_elsewhere(who, change, said):
    fight = fenced().add("Imp", "Gate", count=2).move(who, "Yard").do(change)
    assert fight.public.endswith(f"\n{said}")
    assert not any(each.waiting for each in fight.state.characters.values())


def test_the_table_hears_nothing_of_a_hidden_move():
    fight = hide(fenced(), "Raider").begin().end_turn()
    assert fight.move("Raider", "Gate").public == ""
    assert cross(fight, "Raider", cleared=False).public == ""
    assert "Failed at Ditch" in fight.secret


def test_a_move_within_movement_distance_has_no_penalty():
    fight = raid(agility=3).move("Vex", "Yard")
    assert fight.public == "Vex moves Close to Yard: no penalty."


def test_metres_moved_keep_their_fractions():
    assert scene().move("Vex", "0.1 m").move("Vex", "0.2 m")["Vex"].tally.moved == 0.3


def test_a_button_may_give_part_of_the_way_or_insist_on_a_new_place():
    assert gone(raid().move("Vex", "Tower", metres=40), "Vex") == [40]
    assert gone(raid().move("Vex", "short to Yart", new_place=True), "Yart") == [20]


def test_a_questions_answer_moves_whoever_was_meant_when_it_was_asked():
    fight = raid().add("Kid", "Gate", side="bystanders")
    meant = refused(fight.move, None, "close to Yart", with_="Kid").options[0].command
    assert (meant.character, meant.with_) == ((fight["Vex"].id,), (fight["Kid"].id,))


@pytest.mark.parametrize("to", ["reach", "Keep"])
def test_a_ruling_is_for_whoever_last_moved_or_waits(to):
    fight = fenced().begin().move("Vex", to)
    assert fight.state.last_movers == (fight["Vex"].id,)


def test_a_packs_cautious_step_is_one_action_in_the_account():
    fight = imps().end_turn().add("Kid", "Gate", side="bystanders")
    fight.move("Imp", "Yard", action="Cautious Step")
    assert [fight[f"Imp {n}"].tally.actions for n in (1, 2, 3)] == [1, 0, 0]
    assert (len(events(fight, MovedInScene)), len(events(fight, Acted))) == (3, 3)
    fight.move("Vex", "Gate").move("Vex", "reach", with_="Kid", action="Cautious Step")
    assert news(fight)[-1].endswith("took Kid along and took a Cautious Step, Reach.")


def test_an_area_that_comes_along_slows_every_leg():
    fight = area(street().add("Kid", "Gate", side="bystanders"), "Fog", on="Kid", amount="x0.5")
    assert fight.begin().move("Vex", "Yard then Shed", with_="Kid")["Vex"].travel.metres == 40
    fight = area(imps().end_turn(), "Fog", on="Imp 2", amount="x0.5")
    assert fight.move("Imp", "Yard then Shed")["Imp 1"].travel.metres == 40


@pytest.mark.parametrize(("bearer", "options"), [("Raider", {}), ("Imp 1", {"count": 2})])
def test_an_area_that_stays_behind_slows_only_the_first_leg(bearer, options):
    fight = fenced().add("Imp", "Gate", count=2).add("Dog", "Gate", **options)
    area(fight.do(c.Put(character="Raider", at="Gate")), "Fog", on=bearer, amount="x0.5")
    fight.set(order="free").begin().move(bearer, "Yard").move("Dog", "Yard then reach")
    cross(fight, "Dog")
    assert fight["Dog 1" if options else "Dog"].travel.metres == 22


def test_part_of_a_way_stays_a_part_past_a_second_obstacle():
    fight = fenced().move("Vex", "Keep", metres=17)
    assert gone(cross(cross(fight)), "Vex") == [17]


def test_a_waiting_move_may_be_toward_the_hidden_or_an_area():
    fight = hide(fenced().move("Vex", "6 m toward Raider"), "Raider")
    assert gone(cross(fight), "Vex") == [6]
    fight = area(fenced(), "Mud", at="Yard").move("Vex", "Mud")
    assert gone(cross(fight), "Vex") == [10]


def test_a_move_that_the_test_finishes_is_told_once():
    fight = fenced().begin().move("Vex", "Yard").act("Vex", "Climb", crossed=True)
    assert news(fight)[-1].count("Close to Yard") == 1


def test_in_a_chase_a_move_that_the_test_finishes_leaves_the_gap_to_the_card():
    fight = fenced().set(order="free", quarry="Raider").begin()
    assert "Gap" not in fight.move("Vex", "Yard").act("Vex", "Climb", crossed=True).public
    assert fight.card.count("Gap to Raider") == 1


def test_a_players_waiting_move_goes_on_though_its_target_has_hidden():
    fight = link(standoff(), "Gate", "Yard", "close", "Fence").move("Vex", "Raider")
    assert cross(as_player(hide(fight, "Raider"))).public.startswith("Vex moves Close: no penalty")
