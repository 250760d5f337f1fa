"""Which way somebody goes from zone to zone, and what each step costs."""

import pytest

from bot.encounter import commands as c
from bot.language.refusal import Refusal
from bot.language.text import plain
from bot.parts.graph.state import MovedInScene
from bot.parts.zones import ranges
from bot.parts.zones.ways import ZoneWays
from bot.rules.general.speed import Allowance
from tests.fight import Fight

GROUND = {"Mud": {"kind": "difficult"}, "Rubble": {"kind": "solid"}}


def keep(*grounds, **house_rules):
    """Aria is in the Hall, and an Orc in the Cellar. `grounds` are such as `Mud Yard`.

    Cellar – Hall – Yard – Gate – Road
                     ┊ Fence
                   Garden
    """
    fight = Fight("zones", effects=GROUND, **house_rules).place("Hall").place("Yard", "Hall")
    fight.place("Garden", "Yard", obstacle="Fence").place("Gate", "Yard").place("Road", "Gate")
    fight.place("Cellar", "Hall").add("Aria", "Hall", side="party", initiative="20")
    for effect, zone in map(str.split, grounds):
        area(fight, f"{effect} patch", "0", at=zone, effect=effect)
    return fight.add("Orc", "Cellar", initiative="1")


def area(fight, name, size, **options):
    return fight.do(c.AddArea(name=name, size=size, **options))


def link(fight, a, b, obstacle=None):
    return fight.do(c.SetLink(origin=a, to=b, distance="", obstacle=obstacle))


def put(fight, who, at):
    return fight.do(c.Put(character=who, at=at))


def one_move(speed):
    return Allowance(speed=speed, moves=1)


def ways(fight, cast, to, speed=1, **options):
    allowances = {fight[who].id: one_move(speed) for who in cast}
    return ZoneWays().find(fight.view, [fight[who] for who in cast], to, allowances, **options)


def way(fight, to, speed=1, **options):
    return ways(fight, ["Aria"], to, speed, **options)[0]


def zones(fight, spots):
    return " ".join(fight.state.places[spot].name for spot in spots)


def passed(fight, to, speed=1, **options):
    return zones(fight, way(fight, to, speed, **options).spots[1:])


def reach(fight, speed):
    return ZoneWays().reach(fight.view, fight["Aria"], one_move(speed), "This turn")


def refused(fight, to):
    with pytest.raises(Refusal) as refusal:
        way(fight, to)
    return plain(str(refusal.value)).replace("`", "")


@pytest.mark.parametrize(
    ("to", "speed", "through", "heading"),
    [
        ("Road", 1, "Yard Gate Road", ""),
        ("Orc", 1, "Cellar", "beside Orc"),
        ("toward Road", 0, "Yard", "toward Road"),
        ("toward Road", 2, "Yard Gate", "toward Road"),
        ("toward Yard", 2, "Yard", ""),
        ("2 toward Road", 1, "Yard Gate", "toward Road"),
        ("1 toward Road", 3, "Yard", "toward Road"),
        ("Cellar then toward Road", 3, "Cellar Hall Yard", "toward Road"),
        ("Gate then Cellar", 1, "Yard Gate Yard Hall Cellar", ""),
        ("flee", 1, "Yard", "away from Orc"),
        ("flee", 2, "Yard Gate", "away from Orc"),
        ("flee", 9, "Yard Gate Road", "away from Orc"),
        ("past the fence", 1, "Yard Garden", ""),
        ("Orc then past the fence", 1, "Cellar Hall Yard Garden", ""),
        ("Garden then past the fence", 1, "Yard Garden Yard", ""),
        ("out of Hall", 1, "Yard", "out of Hall"),
    ],
)
def test_a_leg_with_no_length_goes_as_far_as_is_left_and_one_zone_at_least(
    to, speed, through, heading
):
    fight = keep()
    found = way(fight, to, speed)
    assert (zones(fight, found.spots), plain(found.heading)) == (f"Hall {through}", heading)
    assert (found.where, found.stopped, found.surcharges) == (through.split()[-1], False, ())


@pytest.mark.parametrize(
    ("to", "speed", "where", "heading", "stopped"),
    [
        ("Road", 2, "Gate", "toward Road", True),
        ("Road", 3, "Road", "", False),
        ("Road", 0, "", "toward Road", True),
        ("Garden", 3, "Yard", "toward Garden", True),
        ("3 away from Orc", 1, "Yard", "away from Orc", True),
        ("out of Fog", 1, "Yard", "away from Fog", True),
        ("out of Fog", 2, "Gate", "out of Fog", False),
        ("Orc then past the fence", 3, "Yard", "", True),
    ],
)
def test_part_of_a_way_ends_before_any_roll_and_says_where_it_was_going(
    to, speed, where, heading, stopped
):
    found = way(area(keep(), "Fog", "1", at="Hall"), to, speed, stop=True)
    assert (found.where, plain(found.heading), found.stopped) == (where, heading, stopped)


def test_a_way_keeps_its_last_target_and_its_obstacles():
    fight = keep()
    found = way(fight, "Orc then past the fence")
    assert (found.target, found.obstacles) == (fight["Orc"], ("Fence",))


def test_a_heading_never_names_the_hidden():
    fight = keep().add("Spy", "Road", hidden=True)
    assert [way(fight, to).heading for to in ("Spy", "toward Spy", "away from Spy")] == [""] * 3


def test_a_packs_name_means_the_member_nearest_to_the_waypoint():
    fight = put(keep().add("Imp", "Cellar", count=2), "Imp 2", "Road")
    assert passed(fight, "Gate then Imp") == "Yard Gate Road"


def test_a_difficult_zone_costs_one_more_to_enter_and_nothing_to_leave():
    fight = keep("Mud Hall", "Mud Yard", "Mud Road")
    found = way(fight, "Road")
    assert (found.costs, found.surcharges) == ([2, 1, 2], ("difficult ground in 2 zones",))
    assert [passed(fight, "toward Road", speed) for speed in (1, 2, 3)] == [
        "Yard",
        "Yard",
        "Yard Gate",
    ]
    assert way(fight.effect("Aria", "Flying"), "Road").costs == [1, 1, 1]


def test_lengths_are_in_the_games_unit():
    fight = keep("Mud Gate", space={"unit": "yards", "cell": 10})
    assert way(fight, "toward Road", 30).costs == [10, 20]
    assert zones(fight, reach(fight, 20).spots) == "Yard Cellar"


@pytest.mark.parametrize(
    ("grounds", "through"),
    [
        ([], "Yard Gate Road"),
        (["Mud Yard", "Mud Gate"], "Cellar Drain Ditch Road"),  # 4 against 5
        (["Mud Yard", "Mud Gate", "Mud Cellar", "Mud Drain"], "Yard Gate Road"),  # 5 against 6
        (["Rubble Gate"], "Cellar Drain Ditch Road"),
        (["Rubble Hall"], "Yard Gate Road"),  # nobody is shut in where they stand
    ],
)
def test_a_move_takes_the_cheapest_way(grounds, through):
    fight = keep().place("Drain", "Cellar").place("Ditch", "Drain, Road")
    for effect, zone in map(str.split, grounds):
        area(fight, f"{effect} patch", "0", at=zone, effect=effect)
    assert passed(fight, "Road") == through


def test_a_long_way_round_is_taken_when_it_is_one_cheaper():
    fight = keep("Mud Yard", "Mud Gate", "Mud Road").place("Mill", "Road").place("Drain", "Cellar")
    fight.place("Ditch", "Drain").place("Pond", "Ditch").place("Weir", "Pond, Mill")
    assert passed(fight, "Mill") == "Cellar Drain Ditch Pond Weir Mill"  # 6 against 7


@pytest.mark.parametrize(("speed", "through"), [(1, "Road"), (2, "Road"), (3, "Yard Gate Road")])
def test_a_way_goes_round_an_obstacle_only_if_the_turn_pays_for_that(speed, through):
    assert passed(link(keep(), "Hall", "Road", "Wall"), "Road", speed) == through


def test_of_two_ways_that_are_as_long_the_clear_one_is_taken():
    fight = keep().place("Shed", "Hall, Garden")
    assert passed(fight, "Garden") == "Shed Garden"


def test_the_way_to_an_obstacle_goes_round_another_if_it_can():
    fight = link(keep(), "Hall", "Yard", "Wall").place("Shed", "Hall, Yard")
    assert [passed(fight, "past the fence", speed) for speed in (1, 3)] == [
        "Yard Garden",
        "Shed Yard Garden",
    ]


def test_a_retreat_passes_an_obstacle_only_if_it_must():
    assert passed(put(keep(), "Aria", "Yard"), "flee") == "Gate"
    assert passed(put(keep("Rubble Gate"), "Aria", "Yard"), "flee") == "Garden"
    assert passed(keep("Rubble Gate"), "flee", 2) == "Yard"


def test_a_retreat_enters_a_zone_that_costs_too_much_only_if_it_must():
    fight = keep("Mud Yard")
    assert passed(fight, "flee") == "Yard"
    assert passed(fight.place("Shed", "Hall"), "flee") == "Shed"
    assert passed(keep("Mud Gate"), "flee", 2) == "Yard"
    assert passed(keep("Mud Hall"), "flee", 2) == "Yard Gate"


def test_of_zones_that_are_as_far_a_retreat_takes_the_one_with_fewer_opponents():
    fight = keep().place("Shed", "Hall").add("Imp", "Yard")
    assert passed(fight, "away from Orc") == "Shed"
    assert passed(fight.effect("Imp", "Defeated"), "away from Orc") == "Yard"
    fight.add("Spy", "Yard", hidden=True).add("Bram", "Yard", side="party")
    assert passed(fight, "away from Orc") == "Yard"
    fight.add("Clerk", "Hall", side="bystanders").add("Rat", "Yard")
    assert ways(fight, ["Clerk"], "away from Orc")[0].where == "Yard"


def test_a_foes_retreat_avoids_the_party():
    fight = put(put(keep().place("Shed", "Hall"), "Aria", "Yard"), "Orc", "Hall")
    assert ways(fight, ["Orc"], "away from Cellar")[0].where == "Shed"


def test_out_of_an_area_is_the_nearest_zone_outside_and_past_no_obstacle_if_it_can():
    fight = area(keep(), "Fog", "1", at="Hall")
    assert passed(fight, "out of Fog") == "Yard Gate"
    assert passed(link(fight, "Yard", "Gate", "Bars"), "out of Fog") == "Yard Garden"


@pytest.mark.parametrize(
    ("grounds", "to", "why"),
    [
        ([], "Island", "No links lead to Island. The Host adds one with /host link."),
        (["Rubble Yard"], "Gate", "A solid area shuts the way to Gate."),
        (["Rubble Yard"], "past the fence", "No links lead to Fence from here."),
        (["Rubble Yard"], "flee", "No link leads away from Orc from here. Name where to go."),
        ([], "away from Island", "No link leads away from Island from here. Name where to go."),
        ([], "out of Yard", "Aria is outside Yard already."),
        ([], "out of Fog", "No link leads out of Fog from here. Name where to go."),
    ],
)
def test_a_route_with_no_way_names_what_shuts_it(grounds, to, why):
    assert refused(area(keep(*grounds).place("Island"), "Fog", "3", at="Hall"), to) == why


@pytest.mark.parametrize(
    ("grounds", "speed", "reached"),
    [
        ([], 0, ""),
        ([], 1, "Yard Cellar"),
        ([], 2, "Yard Cellar Gate"),
        (["Mud Yard"], 1, "Cellar"),
        (["Mud Yard"], 2, "Cellar Yard"),
        (["Mud Hall"], 1, "Yard Cellar"),
        (["Rubble Yard"], 9, "Cellar"),
    ],
)
def test_a_turn_reaches_the_zones_that_need_no_roll(grounds, speed, reached):
    fight = keep(*grounds)
    found = reach(fight, speed)
    assert (found.label, zones(fight, found.spots)) == ("This turn", reached)


def test_leaving_a_zone_provokes_the_visible_opponents_there_who_can_react():
    for rule, provoked in (("never", []), ("leaving reach", ["Imp"])):
        fight = keep(move={"provokes": rule}).add("Imp", "Yard").add("Spy", "Yard", hidden=True)
        fight.add("Bram", "Yard", side="party").add("Rat", "Yard").effect("Rat", "Defeated")
        keys = tuple(fight[who].id for who in provoked)
        assert [step.provokes for step in way(fight, "Road").steps] == [(), keys, ()]


def test_a_packmate_with_no_way_stays_unless_none_of_the_visible_has_one():
    fight = keep().place("Island").add("Imp", "Island").add("Spy", "Hall", hidden=True)
    stuck, going = ways(fight, ["Imp", "Orc"], "Yard")
    assert (stuck.mover, stuck.steps, stuck.stopped) == (fight["Imp"].id, (), True)
    assert (zones(fight, stuck.spots), going.where) == ("Island", "Yard")
    with pytest.raises(Refusal, match="No links lead to Yard"):
        ways(fight, ["Spy", "Imp"], "Yard")
    with pytest.raises(Refusal, match="No links lead to Moon"):
        ways(fight.place("Moon"), ["Imp", "Orc"], "Moon")


def test_a_move_is_recorded_by_its_zones_and_its_cost():
    fight = keep("Mud Yard").move("Aria", "Gate")
    path = tuple(fight[zone].id for zone in ("Hall", "Yard", "Gate"))
    assert MovedInScene(character=fight["Aria"].id, path=path, metres=3) in fight.outcome.events


def test_a_move_says_whether_it_ends_in_reach():
    assert "Orc: 1 zone" in put(keep(), "Orc", "Road").move("Aria", "2 toward Orc").public
    fight = keep().add("Imp", "Hall")
    in_reach = [ZoneWays().in_reach(fight.view, fight["Aria"], fight[x]) for x in ("Imp", "Orc")]
    assert in_reach == [True, False]


def test_a_push_ignores_difficult_ground():
    fight = keep("Mud Yard").do(c.Push(character="Aria", origin="Orc", distance="2"))
    assert zones(fight, [fight["Aria"].spot]) == "Gate"


@pytest.mark.parametrize("given", [{"origin": "Orc"}, {"options": {"to": "Gate"}}])
def test_a_push_of_no_length_is_refused(given):
    with pytest.raises(Refusal, match="goes nowhere"):
        keep().do(c.Push(character="Aria", distance="0", **given))


def test_neighbours_and_areas_count_links_whatever_lies_on_them():
    fight = area(keep("Rubble Gate"), "Fog", "1", at="Yard")
    near = ranges.neighbours(fight.view, fight["Yard"].id)
    assert [zone.name for zone in near] == ["Hall", "Garden", "Gate"]
    *_, fog = fight.state.areas.values()
    assert [ranges.is_inside(fight.view, fog, fight[x]) for x in ("Aria", "Orc")] == [True, False]
