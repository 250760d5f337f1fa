"""Travel, penalties and the test, against the rules in docs/reclaimers.md."""

import math

import pytest

from bot.encounter import commands as c
from bot.encounter.events import Acted
from bot.encounter.prompts import Choice
from bot.encounter.protocols.game import game_of
from bot.encounter.state import Deed, is_out
from bot.games.reclaimers.aiming.quote import quote_action
from bot.language.names import UnknownName
from bot.language.refusal import Refusal
from bot.language.text import plain
from bot.parts.budgets.bands import effects
from bot.parts.budgets.bands.finder import RangeFinder
from bot.parts.budgets.bands.state import Travel
from bot.parts.graph.ranges import Unmeasured
from bot.parts.graph.reading.route import NearMiss, read_route
from bot.rules.band_ruleset import Band
from bot.rules.scene import Obstacle
from tests.fight import Fight
from tests.reclaimers.fights import rolling
from tests.reclaimers.scenes import raid, scene

NONE, REACH, CLOSE, SHORT, FAR, IMPOSSIBLE = Band


def walk(fight, to, limit=None, who="Vex"):
    finder = RangeFinder(fight.view)
    return finder.walk(fight[who], read_route(finder, fight[who], to), limit)


def quote(fight, to):
    return game_of(fight.view).budget.quote(fight.view, [fight["Vex"]], c.Move(to=to))


def price(fight, to):
    quoted = quote(fight, to)
    return quoted.band, quoted.penalty


def apart(fight, one, other):
    return RangeFinder(fight.view).apart(fight[one], fight[other])


def penalty(fight):
    return effects.penalty(fight.rules, fight["Vex"])


@pytest.mark.parametrize(
    ("agility", "penalties"),
    [(1, [1, 2, 3, 4]), (2, [0, 1, 2, 3]), (3, [0, 0, 1, 2]), (5, [0, 0, 0, 0])],
)
def test_each_band_past_movement_distance_takes_a_point(agility, penalties):
    fight = raid(agility)
    priced = [price(fight, to) for to in ("reach", "close", "short", "far")]
    assert priced == list(zip((REACH, CLOSE, SHORT, FAR), penalties, strict=True))
    assert penalty(fight) == 0


def test_a_quote_has_the_path_and_the_price():
    fight = raid()
    before, quoted = fight.state, quote(fight, "Yard")
    assert (quoted.trip.path, quoted.trip.metres) == ((fight["Gate"].id, fight["Yard"].id), 10)
    assert (quoted.penalty, quoted.limit, quoted.trip.short) == (1, None, False)
    assert (quoted.facts(), quoted.brief()) == (["Close", "−1"], ["Close · −1"])
    assert quoted.why() == ["Movement Distance is Reach."]
    assert fight.state is before


def test_a_quote_says_what_is_too_far_or_not_measured():
    fight = raid().place("Moon")
    far, unknown = quote(fight, "Tower"), quote(fight, "Moon")
    assert far.penalty is None
    assert (far.price, far.brief()) == ("can't arrive", ["part of the way"])
    assert unknown.brief() == ["how far?"]
    assert far.figures != unknown.figures


def test_an_actions_quote_has_its_modifier_and_the_causes():
    fight = raid().move("Vex", "Yard")
    quoted = quote_action(fight.view, [fight["Vex"]], "Help", None)
    assert (quoted.facts(), quoted.why()) == (["−1"], ["−1 for moving Close"])


def test_a_turns_moves_add_up():
    fight = raid().move("Vex", "Yard")
    assert (penalty(fight), price(fight, "Keep")) == (1, (SHORT, 2))
    assert price(fight, "reach") == (CLOSE, 1)
    assert price(fight, "45 m") == (IMPOSSIBLE, None)
    assert "−2" in fight.move("Vex", "Keep").public
    assert fight["Vex"].travel == Travel(metres=20, longest=10, moves=2)
    assert penalty(fight.move("Vex", "reach")) == 2


def test_two_reach_moves_stay_reach_and_from_the_third_they_add_up():
    fight = raid().move("Vex", "reach").move("Vex", "reach")
    assert (fight["Vex"].travel, penalty(fight)) == (Travel(metres=4, longest=2, moves=2), 0)
    assert penalty(fight.move("Vex", "reach")) == 1
    finder = RangeFinder(fight.view)
    shown = [finder.show_trip(walk(fight, " then ".join(["reach"] * n))) for n in (2, 3)]
    assert shown == ["Reach", "Close"]


def test_with_no_pressure_there_is_no_penalty_and_nothing_adds_up():
    fight = raid().move("Vex", "far").do(c.Pause())
    assert price(fight, "far") == (FAR, 0)
    assert quote(fight, "close").travel.metres == 10
    assert "no penalty" in fight.act("Vex", "Search").public
    assert (fight["Vex"].travel.metres, fight["Vex"].deeds) == (40, (Deed("moved", "Far"),))
    assert fight["Vex"].tally.actions == 1


def test_nobody_crosses_an_impossible_distance_unless_house_rules_let_the_calm():
    lenient = {"movement": {"calm_arrives": True}}
    assert price(scene(), "Tower") == price(raid(**lenient), "Tower") == (IMPOSSIBLE, None)
    assert price(scene(**lenient), "Tower") == (IMPOSSIBLE, 0)
    assert price(scene(**lenient).effect("Vex", "Slowed"), "Keep") == (SHORT, None)


@pytest.mark.parametrize(
    ("conditions", "most", "cause", "out"),
    [
        ([], FAR, None, False),
        (["Slowed"], CLOSE, "Slowed", False),
        (["Stuck", "Slowed"], NONE, "Stuck", False),
        (["Stuck", "Stunned"], NONE, "Stuck", True),
        *(([name], NONE, name, True) for name in ("Restrained", "Unconscious", "Defeated")),
    ],
)
def test_conditions(conditions, most, cause, out):
    fight = scene()
    for name in conditions:
        fight.effect("Vex", name)
    assert effects.farthest(fight.rules, fight["Vex"]) == (most, cause)
    assert is_out(fight.rules, fight["Vex"]) is out
    assert effects.freedoms(fight.rules, fight["Vex"]) == (not out, most is not NONE)


def test_the_slowed_go_at_most_close_but_may_always_stay():
    fight = raid().effect("Vex", "Slowed")
    assert [price(fight, to) for to in ("Yard", "Keep")] == [(CLOSE, 1), (SHORT, None)]
    assert price(raid().move("Vex", "Keep").effect("Vex", "Slowed"), "Keep") == (SHORT, 2)


@pytest.mark.parametrize(
    ("effect", "band", "shown", "lasts"),
    [
        (("Jetpack", "+1"), SHORT, "Jetpack +1", True),
        (("Bike", "far"), FAR, "Bike Far", True),
        (("Skates",), FAR, "Skates", True),
        (("Crutch",), REACH, "Crutch", True),
        (("Marked",), CLOSE, "Marked", False),
    ],
)
def test_equipment_changes_a_movement_distance_of_close(effect, band, shown, lasts):
    listed = {"Skates": {"shift": 2}, "Crutch": {"sets": "reach"}}
    fight = scene(3, effects=listed).effect("Vex", *effect)
    (worn,) = fight["Vex"].effects
    assert effects.movement_distance(fight.rules, fight["Vex"]) is band
    assert (effects.describe(fight.rules, worn), effects.lasts(fight.rules, worn)) == (shown, lasts)


@pytest.mark.parametrize(
    ("to", "limit", "metres", "to_keep", "short"),
    [
        ("Raider", None, 20, 0, False),
        ("Yard then Keep", None, 20, 0, False),
        ("Gate", None, 0, 20, False),
        ("17 m", None, 17, 37, False),
        ("0.5 m", None, 0.5, 20.5, False),
        ("15 m toward Keep", None, 15, 5, False),
        ("far toward Keep", None, 20, 0, False),
        ("toward Keep", None, 2, 18, False),
        ("close away from Raider", None, 10, 30, False),
        ("away from Raider", None, 2, 22, False),
        ("close to Keep", None, 20, 0, False),
        ("Keep", 15, 15, 5, True),
        ("Keep", 12.5, 12.5, 7.5, True),
        ("Keep", 20, 20, 0, False),
        ("Keep", 0, 0, 20, True),
        ("Yard then Keep", 15, 15, 5, True),
        ("Keep then Gate", 5, 5, 15, True),
        ("far", 15, 15, 35, True),
        ("far", 40, 40, 60, False),
        ("Yard then far", 10, 10, 10, True),
        ("close then Keep", None, 40, 0, False),
        ("5 m toward Keep", 15, 5, 15, False),
    ],
)
def test_where_a_route_leads(to, limit, metres, to_keep, short):
    fight = raid()
    trip = walk(fight, to, limit)
    left = RangeFinder(fight.view).apart(fight["Vex"], fight["Keep"], trip.end)
    assert (trip.metres, left, trip.short) == (metres, to_keep, short)
    assert max(trip.spot, *trip.links) < trip.next_id


@pytest.mark.parametrize(("agility", "metres"), [(1, 2), (4, 20)])
def test_with_no_band_one_goes_ones_movement_distance_and_at_least_reach(agility, metres):
    assert walk(raid(agility), "toward Tower").metres == metres


def test_a_trip_knows_what_it_passed_and_whom_it_was_for():
    fight = raid()
    trip = walk(fight, "Keep then close away from Raider")
    assert trip.path == (*(fight[name].id for name in ("Gate", "Yard", "Keep")), trip.spot)
    assert (trip.target, [each.metres for each in trip.stretches]) == (fight["Raider"], [20, 10])
    assert walk(fight, "Yard then Keep").path == trip.path[:3]
    assert walk(fight, "Yard then far", 10).spot == fight["Yard"].id
    assert walk(fight, "0.5 m").stretches[0].metres == 0.5
    assert walk(fight, "Keep then close").target is None
    assert walk(fight, "Keep then Gate", 5).target == fight["Keep"]


def test_lengths_add_up_to_six_decimals():
    fight = raid().move("Vex", "0.1 m").move("Vex", "0.1 m then 0.1 m then 0.1234567 m")
    assert fight["Vex"].travel.metres == 0.423457
    assert apart(fight, "Vex", "Gate") == 0.423457
    assert walk(fight, "far", 1 / 3).metres == 0.333333


def test_two_who_walk_toward_each_other_meet():
    fight = scene().move("Vex", "5 m toward Raider").move("Raider", "12 m toward Vex")
    assert [apart(fight, "Vex", "Raider"), apart(fight, "Gate", "Keep")] == [3, 20]


def test_a_chain_of_several_links_is_shown_as_the_most_that_it_can_be():
    fight = raid()
    routes = ("Yard", "Keep", "Keep then Yard", "short toward Keep", "15 m toward Keep", "Tower")
    shown = [RangeFinder(fight.view).show_trip(walk(fight, to)) for to in routes]
    assert shown == [
        "Close",
        "at most Short",
        "at most Short",
        "at most Short",
        "Close",
        "Impossible (80 m)",
    ]
    assert RangeFinder(fight.view).show(20) == "Short"


def test_scale_multiplies_every_figure_in_metres_and_changes_no_band():
    fight = scene().set(scale="2")
    finder = RangeFinder(fight.view)
    assert [finder.show_metres(m) for m in (4.75, 5.2, 80)] == ["9.5 m", "10 m", "160 m"]
    assert (walk(fight, "40 m").metres, walk(fight, "Keep").metres) == (20, 20)


def test_a_new_name_with_a_band_becomes_a_place():
    fight = raid().move("Vex", "short to the Door!")
    assert (fight["Vex"].spot, apart(fight, "Door", "Gate")) == (fight["Door"].id, 20)
    trip = walk(raid(), "close to Well then close to Barn then close to well")
    assert ([place.name for place in trip.places], trip.metres) == (["Well", "Barn"], 30)
    assert len({*(place.id for place in trip.places), *trip.links}) == 2 + len(trip.links)


def test_a_distance_already_declared_stands():
    routes = ("far to Keep", "25 m to Keep", "far toward Keep", "Keep")
    assert [walk(raid(), to).overruled for to in routes] == [True, False, False, False]


def test_a_name_may_read_like_a_move():
    fight = raid().place("Go Go", "far from Gate").place("Go", "close from Gate")
    assert walk(fight, "Go Go").metres == 40


def test_a_near_miss_makes_a_place_only_when_that_is_meant():
    with pytest.raises(NearMiss, match="Towre") as miss:
        walk(raid(), "short to Towre")
    assert (miss.value.typed, miss.value.near) == ("Towre", ["Tower"])
    assert apart(raid().move("Vex", "short to Towre", new_place=True), "Towre", "Gate") == 20


@pytest.mark.parametrize(
    ("to", "advice"),
    [
        ("Cellar", "short to Cellar"),
        ("Towre", "Tower[^:]*$"),
        ("quickly Keep now", "short toward Keep"),
        ("quickly far now", "far toward NAME"),
        ("x" * 33, "short toward NAME"),
        ("x" * 32, "short to xxx"),
        ("short toward Cellar", "Cellar"),
    ],
)
def test_an_unknown_name_is_refused_with_a_way_forward(to, advice):
    with pytest.raises(UnknownName, match=advice):
        walk(raid(), to)


def test_where_there_is_no_chain_cubit_asks_how_far():
    fight = raid().place("Moon")
    assert apart(fight, "Vex", "Moon") == math.inf
    for to in ("Moon", "short toward Moon"):
        with pytest.raises(Unmeasured) as gap:
            walk(fight, to)
        assert (gap.value.origin, gap.value.target) == (fight["Vex"], fight["Moon"])
    with pytest.raises(Choice) as asked:
        fight.act("Vex", "Shoot", "Moon")
    answer = asked.value.options[2]
    assert answer.label.startswith("Short")
    assert answer.command.character == (fight["Vex"].id,)
    assert "−2" in fight.do(answer.first).do(answer.command).public


def test_a_packs_name_means_its_nearest_member_from_where_the_leg_starts():
    fight = raid().add("Hound", "Keep", count=2).do(c.Put(character="Hound 2", at="Gate"))
    assert walk(fight, "Hound").target.name == "Hound 2"
    assert walk(fight, "Keep then Hound").target.name == "Hound 1"
    assert walk(fight, "Hound", who="Hound 2").target.name == "Hound 1"
    with pytest.raises(Refusal, match="own name"):
        walk(fight, "Vex")
    assert fight.act("Vex", "Punch", "Hound").outcome.events[0].target == fight["Hound 2"].id
    fight.do(c.Hide(character="Hound 2", hidden=True))
    assert walk(fight, "Hound").target.name == "Hound 1"


def test_an_obstacle_is_met_at_the_middle_of_its_link():
    fight = raid().place("Roof", "short from Yard", obstacle="Wall")
    assert walk(fight, "Yard then Roof").obstacles == [Obstacle("Wall", 20)]
    assert walk(fight, "Roof then Gate").obstacles == [Obstacle("Wall", 20), Obstacle("Wall", 40)]
    assert walk(fight, "0.25 m then Roof").obstacles == [Obstacle("Wall", 20.5)]
    assert [len(walk(fight, "Roof", limit).obstacles) for limit in (20, 21)] == [0, 1]


def test_failed_stops_on_the_near_side_and_the_distance_so_far_counts():
    fight = (
        raid().place("Roof", "short from Yard", obstacle="Wall").move("Vex", "Roof", failed=True)
    )
    assert (apart(fight, "Vex", "Roof"), penalty(fight)) == (10, 2)
    assert walk(fight, "Roof").obstacles == [Obstacle("Wall", 0)]


def test_the_hosts_ruling_sets_the_penalty_and_later_moves_add_to_it():
    fight = raid().move("Vex", "Keep")
    for cost, points in ((0, 0), (-3, 3), (99, 99), (1, 1)):
        assert penalty(fight.do(c.Rule(cost=cost))) == points
        assert ("no penalty" if not points else f"−{points}") in fight.public
    with pytest.raises(Refusal, match="0 to 99"):
        fight.do(c.Rule(cost=100))
    assert price(fight, "short") == (FAR, 2)
    assert penalty(fight.move("Vex", "short")) == 2
    assert "−2 by ruling" in fight.act("Vex", "Search").public


@pytest.mark.parametrize(
    ("to", "target", "weapon", "phrases"),
    [
        ("Keep", None, None, ["at −2", "−2 for moving Short"]),
        ("Keep", "Raider", None, ["at −2"]),
        ("Keep", "Vex", None, ["at −2"]),
        ("Yard", "Raider", None, ["at −2", "−1 for moving Close", "−1 for range", "is Close"]),
        ("Yard", "Raider", "close", ["at −1", "within range"]),
        ("reach", "Raider", "close", ["at −1", "−1 for range", "at most Short", "weapon Close"]),
        ("reach", "Raider", "far", ["no penalty"]),
        ("reach", "Tower", "12 m", ["at −3", "Impossible"]),
    ],
)
def test_the_penalty_for_range_is_on_top_of_that_for_moving(to, target, weapon, phrases):
    options = {"range": weapon} if weapon else {}
    fight = raid().move("Vex", to).act("Vex", "Shoot", target, **options)
    assert [phrase for phrase in phrases if phrase not in fight.public] == []
    assert phrases[0].removeprefix("at ") in fight.card
    assert fight.secret == ""


def test_moving_and_range_each_have_their_own_house_rule():
    fight = raid(movement={"penalty_per_band": 2}, test={"range_penalty_per_band": 5})
    assert "at −7" in fight.move("Vex", "Yard").act("Vex", "Shoot", "Raider").public


def test_an_action_is_counted_and_ends_the_turn_and_its_penalty():
    fight = raid().move("Vex", "Keep").act("Vex", "Punch", "Raider", say="Take that")
    vex, raider = fight["Vex"], fight["Raider"]
    assert fight.outcome.events[0] == Acted(character=vex.id, action="Punch", target=raider.id)
    assert (vex.tally.actions, penalty(fight), fight.state.turn.side) == (1, 0, "foes")
    assert all(word in fight.public for word in ("Vex", "Punch", "Raider", "Take that"))
    assert fight.act("Raider", "Punch", "Vex").state.turn.targeted == (vex.id,)


@pytest.mark.parametrize(
    ("dice", "bonus", "shown", "outcome"),
    [
        ((3, 5), 4, "3 + 5 = 8", "success"),
        ((3, 4), 4, "3 + 4 = 7", "failure"),  # it would pass but for the penalty
        ((6, 5), 0, "6 + 5 = 11", "failure"),
        ((1, 1), 99, "1 + 1 = 2, double 1", "failure"),
        ((6, 6), -99, "6 + 6 = 12, double 6", "success"),
    ],
)
def test_the_roll_takes_the_bonus_and_both_penalties(dice, bonus, shown, outcome):
    fight = rolling(raid().move("Vex", "Yard"), dice).act("Vex", "Shoot", "Raider", bonus=bonus)
    assert shown in fight.public
    total = str(sum(dice) + bonus - 2).replace("-", "−")
    assert f"penalty −2, total {total} against 10" in fight.public
    assert f"Shoot on Raider (−2, {outcome})" in plain(" ".join(fight.state.news.values()))
    if dice[0] != dice[1]:
        assert f"needs {10 - bonus + 2} on the dice" in fight.public
        assert "double" not in fight.public
    assert [word for word in ("success", "failure") if word in fight.public.lower()] == [outcome]
    assert outcome in fight.card.lower()


@pytest.mark.parametrize("bonus", [-100, 100])
def test_a_bonus_has_limits(bonus):
    with pytest.raises(Refusal, match=r"99 to 99"):
        raid().act("Vex", "Shoot", bonus=bonus)


@pytest.mark.parametrize(
    ("bonus", "points", "phrases"),
    [
        (4, 3, ["+4", "−3", "needs 9 on the dice", "28%"]),
        (0, 2, ["needs 12 on the dice", "(3%)"]),
        (0, 3, ["needs double 6", "(3%)"]),
        (7, 0, ["needs 3 on the dice", "(97%)"]),
        (8, 0, ["only on double 1", "(97%)"]),
    ],
)
def test_the_odds(bonus, points, phrases):
    odds = scene().act("Vex", "Leap", bonus=bonus, modifier=-points).public
    assert [phrase for phrase in phrases if phrase not in odds] == []
    assert ("−" in odds) is bool(points)


def test_the_best_placed_member_of_a_pack_acts_for_it():
    fight = scene().add("Hound", "Keep", count=3).do(c.Put(character="Hound 2", at="Yard"))
    assert "needs 7 on the dice" in fight.act("Hound", "Spit", "Vex", bonus=4).public
    assert [fight[f"Hound {n}"].tally.actions for n in (1, 2, 3)] == [0, 1, 0]


def test_whoever_any_member_of_a_pack_aimed_at_was_targeted():
    fight = scene().add("Scout", "Gate", side="party", count=2).add("Hound", "Keep", count=2)
    fight.do(c.Put(character="Scout 2", at="Keep")).do(c.Put(character="Hound 1", at="Gate"))
    fight.do(c.Hide(character="Hound 2", hidden=True)).begin().act("Vex", "Wait")
    fight.act("Hound", "Bite", "Scout")
    assert fight["Scout 1"].id in fight.state.turn.targeted


def test_an_action_in_a_chase_ends_only_its_own_turn():
    fight = raid().set(order="free").move("Raider", "far").move("Vex", "far").act("Vex", "Wait")
    assert [fight[name].travel.metres for name in ("Vex", "Raider")] == [0, 40]


def test_a_packs_name_means_one_who_stands_before_one_who_has_fallen():
    fight = raid().add("Hound", "Keep", count=3).do(c.Put(character="Hound 1", at="Gate"))
    fight.effect("Hound 1", "Defeated").do(c.Hide(character="Hound 2", hidden=True))
    assert walk(fight, "Hound").target.name == "Hound 3"
    assert fight.view.likeliest(fight.view.names.find("Hound")).name == "Hound 3"


def test_the_condition_that_is_offered_for_the_fallen():
    def offered(**listed):
        return Fight("reclaimers", effects=listed).rules.defeat_effect

    assert offered(Asleep={"out": True}) == "Defeated"
    assert offered(Defeated=False) == "Unconscious"
    assert offered(Defeated=False, Unconscious=False, Restrained=False, Stunned=False) is None
