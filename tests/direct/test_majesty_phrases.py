"""Where everyday words lead in Allies of Majesty."""

import math

import pytest

from bot.encounter import commands as c
from bot.encounter.protocols.game import game_of
from bot.games.majesty.commands import MajestyMove
from bot.language.refusal import Refusal
from bot.language.text import plain
from bot.parts.budgets.points import plans
from bot.parts.field import paths
from bot.parts.field.reading.route import read_route
from tests.direct.fight import Fight


def chapel():
    """In War, with Kandor up at the origin."""
    fight = Fight("majesty").add("Kandor", "(0, 0)", side="party", speed=14, swiftness=5)
    fight.add("Echthra", "(7, 0)").add("Ally", "(-5, 0)", side="party")
    fight.add("Imp", "(0, -12)", count=2).do(c.Put(character="Imp 1", at="(0, -9)"))
    fight.do(c.Put(character="Imp 2", at="(0, 12)"))
    return fight.place("Altar", "(0, 4)").place("Door", "(4, 4)").begin()


def planned(fight, to, **options):
    return plans.for_command(fight.view, [fight["Kandor"]], MajestyMove(to=to, **options))[0]


@pytest.mark.parametrize(
    ("to", "end", "cost"),
    [
        ("nearest foe", (4, 0, 0), 4),
        ("nearest ally", (-2, 0, 0), 2),
        ("charge Echthra", (4, 0, 0), 4),
        ("strike", (4, 0, 0), 5),
        ("2 north then strike", (0, 2, 0), 3),
        ("strike Echthra and strike", (4, 0, 0), 5),
        ("flee", (-7, 0, 0), 7),
        ("3 north please", (0, 3, 0), 3),
        ("3 north and strike", (0, 3, 0), 4),
        ("Echthra then 1 in front of Door", (4, 3, 0), 7),
        ("please just dash 3 north please", (0, 3, 0), 3),
        ("2 north of me", (0, 2, 0), 2),
        ("between Door and Altar", (2, 4, 0), 5),
        ("halfway to Altar", (0, 2, 0), 2),
        ("2 north then halfway to Altar", (0, 3, 0), 3),
        ("between Altar and Imp", (0, -2.5, 0), 3),
        ("3 north then between Altar and Imp", (0, 8, 0), 8),
        ("behind Altar", (0, 4.75, 0), 5),
        ("2 behind Altar", (0, 6, 0), 6),
        ("in front of Echthra", (5.5, 0, 0), 6),
        ("in front of Imp", (0, -7.5, 0), 8),
        ("1 east then 5 north then 1 west then behind Altar", (0, 3.25, 0), 9),
        ("under the altar", (0, 4, 0), 4),
        ("around Echthra", (4, 0, 0), 4),
        ("around Altar", (0, 3.25, 0), 4),
    ],
)
def test_a_phrase_has_an_end_and_a_price(to, end, cost):
    plan = planned(chapel(), to).plan
    assert (plan.path[-1], plan.price.cost) == (end, cost)


@pytest.mark.parametrize(
    ("to", "options", "cause"),
    [
        ("strike Echthra then 2 north", {}, "Strike ends a move"),
        ("strike Echthra", {"action": "Charge"}, "Charge or Strike"),
        ("strike Echthra and charge", {}, "one action"),
        ("rest", {}, "Rest is no move. Use .*/act"),
        ("under Echthra", {}, "under Echthra"),
        ("behind Kandor", {}, "own name"),
        ("please " * 6 + "climb 3", {}, "please"),
        ("Nowhere", {}, "Nowhere"),
    ],
)
def test_words_that_make_no_move_are_refused(to, options, cause):
    with pytest.raises(Refusal, match=cause):
        planned(chapel(), to, **options)


def test_an_action_in_the_words_is_made_unless_the_move_stops_short():
    fight = chapel().move("Kandor", "charge Echthra")
    assert (fight["Kandor"].budget.ap, "uses Charge" in fight.public) == (3, True)
    assert planned(chapel(), "strike Imp", partway=True).action is None
    assert planned(chapel(), "charge Echthra", amount=7).plan.price.cost == 3
    assert planned(chapel(), "strike Echthra", action="strike").plan.price.cost == 5


def test_the_words_give_the_move_its_action():
    fight, command = chapel(), MajestyMove(to="charge Echthra", action="charge")
    for given in (command, MajestyMove(to="charge Echthra")):
        assert plans.understood(fight.view, [fight["Kandor"]], given).action == "Charge"


def test_a_phrase_passes_over_the_fallen_of_a_pack():
    fight = chapel().effect("Imp 1", "Defeated")
    assert planned(fight, "in front of Imp").plan.path[-1] == (0, 10.5, 0)
    assert planned(fight, "between Altar and Imp").plan.path[-1] == (0, 8, 0)


def test_a_placing_has_no_me():
    with pytest.raises(Refusal, match="me"):
        chapel().do(c.Put(character="Ally", at="2 north of me"))


def test_a_suggestions_label_may_end_in_a_name():
    assert planned(chapel(), "Altar · Kandor").plan.path[-1] == (0, 4, 0)


def test_a_pack_gathers_under_a_landmark():
    fight = chapel().do(c.Pause()).move("Imp", "under the altar")
    spots = [fight[name].at for name in ("Imp 1", "Imp 2")]
    assert (spots[1], math.dist(*spots)) == ((0, 4, 0), pytest.approx(1.5))


def test_a_name_beats_a_phrase():
    assert planned(chapel().place("Flee", "(0, -2)"), "flee").plan.path[-1] == (0, -2, 0)


def test_a_spot_between_is_told_from_whatever_stays():
    assert planned(chapel(), "halfway to Altar").plan.target.name == "Altar"
    assert planned(chapel(), "between Door and Kandor").plan.target.name == "Door"


def test_a_placing_is_seen_from_the_party():
    fight = chapel().do(c.Put(character="Ally", at="(0, 2)"))
    assert fight.do(c.Put(character="Echthra", at="2 behind Altar"))["Echthra"].at == (0, 6, 0)
    assert fight.place("Font", "in front of Altar")["Font"].at == (0, 3, 0)
    fight.do(c.Put(character="Ally", at="(30, 4)")).do(c.Put(character="Ally", at="5 behind Altar"))
    assert fight["Ally"].at == (0, 9, 0)


def test_a_pack_spreads_on_a_ring():
    fight = chapel().do(c.Pause()).move("Imp", "around Echthra")
    spots = [fight[name].at for name in ("Imp 1", "Imp 2")]
    assert math.dist(*spots) == pytest.approx(3)


def test_a_hidden_member_never_leads_the_visible():
    fight = chapel().do(c.Hide(character="Imp 1", hidden=True))
    imps = [fight["Imp 1"], fight["Imp 2"]]
    route = read_route(fight.view, imps[0], "2 behind Altar", imps)
    assert paths.trace(fight.rules, imps[1], route, None)[0][-1] == (0, 2, 0)


@pytest.mark.parametrize(
    ("phrase", "begun"),
    [
        ("flee", "Fleetfoot"),
        ("retreat", "Retreat House"),
        ("retreat", "Old Retreat"),
        ("please flee", "Fleetfoot"),
        ("flee and strike", "Fleetfoot"),
        ("back off", "Back Office"),
        ("advance", "Advance Guard"),
        ("strike", "Striker"),
        ("charge", "Charger"),
        ("chase Echthra", "Chase Echthra's Dog"),
        ("climb 3", "Climb 3rd"),
        ("behind Altar", "Behind Altars"),
        ("foe", "Foehammer"),
        ("ally", "Allyson"),
        ("nearest foe", "Nearest Foeman"),
        ("4 toward enemy", "Enemy Camp"),
        ("2 north of me", "Melchior"),
    ],
)
def test_a_phrase_comes_before_the_start_of_a_name(phrase, begun):
    meant, found = planned(chapel(), phrase), planned(chapel().place(begun, "(-20, 20)"), phrase)
    assert (found.plan.path, found.action) == (meant.plan.path, meant.action)


@pytest.mark.parametrize(
    ("to", "name"),
    [
        ("flee", "Flee"),
        ("retreat", "The Retreat"),
        ("fleet", "Fleetfoot"),
        ("go to Retreat", "Retreat House"),
        ("approach Flee", "Fleetfoot"),
        ("charge Flee", "Fleetfoot"),
        ("Strike Te", "Strike Team"),
        ("toward Guard 2", "Temple Guard 2"),
    ],
)
def test_a_whole_name_wins_and_so_does_a_begun_one_where_only_a_name_can_stand(to, name):
    found = planned(chapel().place(name, "(0, -3)"), to)
    assert (found.plan.path[-1], bool(found.action)) == ((0, -3, 0), to.startswith("charge"))


def test_distances_placings_pushes_and_suggestions_read_phrases_as_a_move_does():
    fight = chapel().add("Fleetfoot", "(0, 20)").place("Foehammer", "(-20, 0)")
    view, kandor = fight.view, fight["Kandor"]
    assert 'that way: 7"' in plain(game_of(view).space.distance(view, kandor, "flee")[0])
    offered = game_of(view).phrasing.suggest_moves(view, [kandor], c.Move(to="flee"))
    assert [each.value for each in offered][:2] == ["flee", "Fleetfoot"]
    fight.do(c.Push(character="Kandor", distance="2", origin="foe"))
    assert fight["Kandor"].at == (-2, 0, 0)
    assert fight.do(c.Put(character="Kandor", at="next to foe"))["Kandor"].at == (5.5, 0, 0)


@pytest.mark.parametrize(
    "at", ["next to Sera", "Sera", "within 2 of Sera", "around Sera", "3 away from Sera", "Belfry"]
)
def test_a_placing_is_level_with_what_it_names(at):
    fight = chapel().add("Sera", "(0, 2, 6)", side="party").place("Belfry", "(9, 9, 6)")
    fight.add("Selah", at, side="party").add("Bat", at, count=3).place("Perch", at)
    assert {fight[each].at[2] for each in ("Selah", "Bat 1", "Bat 2", "Bat 3", "Perch")} == {6}


@pytest.mark.parametrize(
    ("who", "at", "end"),
    [
        ("Kandor", "next to Sera", (0, 1.5, 6)),
        ("Echthra", "Sera", (3, 0, 6)),
        ("Sera", "next to Echthra", (5.5, 0, 0)),
        ("Echthra", "within 12 of Sera", (7, 0, 0)),
    ],
)
def test_so_is_a_put_unless_it_is_near_enough_already(who, at, end):
    fight = chapel().add("Sera", "(0, 0, 6)", side="party")
    assert fight.do(c.Put(character=who, at=at))[who].at == end
