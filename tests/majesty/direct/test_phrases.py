"""Where everyday words lead in Allies of Majesty."""

import math

import pytest

from bot.encounter import commands as c
from bot.encounter.draft import Draft
from bot.encounter.protocols.game import game_of
from bot.language.refusal import Refusal
from bot.language.text import plain
from bot.parts.field import paths
from bot.parts.field.placing import placement
from bot.parts.field.reading.route import read_route
from bot.play.asking import suggestions
from tests.fight import Fight


def chapel():
    """In War, with Kandor up at the origin."""
    fight = Fight("majesty").add("Kandor", "(0, 0)", side="party", speed=14, swiftness=5)
    fight.add("Echthra", "(7, 0)").add("Ally", "(-5, 0)", side="party")
    fight.add("Imp", "(0, -12)", count=2).do(c.Put(character="Imp 1", at="(0, -9)"))
    fight.do(c.Put(character="Imp 2", at="(0, 12)"))
    return fight.place("Altar", "(0, 4)").place("Door", "(4, 4)").begin()


def quote(fight, to, **options):
    return game_of(fight.view).budget.quote(
        fight.view, [fight["Kandor"]], c.Move(to=to, options=options)
    )


def planned(fight, to, **options):
    return quote(fight, to, **options).planned[0]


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
    plan = planned(chapel(), to)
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
    assert planned(chapel(), "charge Echthra", amount=7).price.cost == 3
    assert planned(chapel(), "strike Echthra", action="strike").price.cost == 5


def test_the_words_give_the_move_its_action():
    for options in ({"action": "charge"}, {}):
        assert quote(chapel(), "charge Echthra", **options).action == "Charge"


def test_a_phrase_passes_over_the_fallen_of_a_pack():
    fight = chapel().effect("Imp 1", "Defeated")
    assert planned(fight, "in front of Imp").path[-1] == (0, 10.5, 0)
    assert planned(fight, "between Altar and Imp").path[-1] == (0, 8, 0)


def test_a_placing_has_no_me():
    with pytest.raises(Refusal, match="me"):
        chapel().do(c.Put(character="Ally", at="2 north of me"))


def test_a_suggestions_label_may_end_in_a_name():
    assert planned(chapel(), "Altar · Kandor").path[-1] == (0, 4, 0)


def test_a_pack_gathers_under_a_landmark():
    fight = chapel().do(c.Pause()).move("Imp", "under the altar")
    spots = [fight[name].at for name in ("Imp 1", "Imp 2")]
    assert (spots[1], math.dist(*spots)) == ((0, 4, 0), pytest.approx(1.5))


def test_a_name_beats_a_phrase():
    assert planned(chapel().place("Flee", "(0, -2)"), "flee").path[-1] == (0, -2, 0)


def test_a_spot_between_is_told_from_whatever_stays():
    assert planned(chapel(), "halfway to Altar").target.name == "Altar"
    assert planned(chapel(), "between Door and Kandor").target.name == "Door"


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
    assert (found.path, found.action) == (meant.path, meant.action)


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
    assert (found.path[-1], bool(found.action)) == ((0, -3, 0), to.startswith("charge"))


def test_distances_placings_pushes_and_suggestions_read_phrases_as_a_move_does():
    fight = chapel().add("Fleetfoot", "(0, 20)").place("Foehammer", "(-20, 0)")
    view, kandor = fight.view, fight["Kandor"]
    assert 'that way: 7"' in plain(game_of(view).space.measure(view, kandor, "flee")[0])
    offered = suggestions.routes(view, c.Move(character="Kandor", to="flee"))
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


def duel():
    fight = Fight("majesty").add("Kandor", "(0, 0)", side="party", speed=14, swiftness=5)
    return fight.add("Echthra", "(7, 0)").begin()


def test_between_knows_a_name_with_and_in_it():
    fight = chapel().place("Salt and Pepper", "(-2, 0)")
    assert planned(fight, "between Salt and Pepper and Altar").path[-1] == (-1, 2, 0)


@pytest.mark.parametrize(("typed", "east"), [("nearest foe", 4), ("flee", -7)])
def test_the_hidden_the_fallen_and_bystanders_are_not_the_nearest_foe(typed, east):
    fight = duel().add("Lurker", "(0, 2)", hidden=True).add("Imp", "(0, -2)")
    fight.effect("Imp", "Defeated").add("Pastor", "(0, 0, 2)", side="bystanders")
    assert planned(fight, typed).path[-1] == (east, 0, 0)


@pytest.mark.parametrize(
    ("to", "told"), [("nearest foe", "Kandor to Echthra"), ("behind the altar", '4.75"')]
)
def test_distance_reads_phrases(to, told):
    view = chapel().view
    assert told in plain(game_of(view).space.measure(view, view.state.up[0], to)[0])


def test_a_charge_that_is_too_far_can_go_partway_without_its_action():
    fight = duel().add("Thief", "(0, 20)")
    with pytest.raises(Refusal, match="with Charge") as asked:
        fight.move("Kandor", "charge Thief")
    (partway,) = (each for each in asked.value.options if each.label.startswith("Go as far"))
    kandor = fight.do(partway.command)["Kandor"]
    assert (kandor.at, kandor.tally.actions) == ((0, 7, 0), 0)


@pytest.mark.parametrize(
    ("typed", "whole"), [("cha", "charge Echthra"), ("behind Al", "behind Altar"), ("fle", "flee")]
)
def test_half_a_phrase_is_completed(typed, whole):
    offered = suggestions.routes(chapel().view, c.Move(character="Kandor", to=typed))
    assert whole in [each.value for each in offered]


def test_a_party_of_one_faces_the_foes():
    fight = duel().add("Imp", "behind Echthra").add("Thomas", "behind Kandor", side="party")
    assert "overlap" not in fight.public
    fight.place("Well", "between Kandor and Echthra")
    assert [fight[name].at[0] for name in ("Imp", "Thomas", "Well")] == [8.5, -1.5, 3.5]


@pytest.mark.parametrize("moves", [False, True])
def test_a_pack_rings_its_target(moves):
    fight = duel().add("Imp", "(0, 3.5)" if moves else "around Kandor", count=4, speed=28)
    if moves:
        fight.do(c.Give(character="Imp")).move("Imp", "surround Kandor")
    ring = [each.at for each in fight.state.characters.values() if each.pack]
    assert [math.hypot(*spot) for spot in ring] == pytest.approx([1.5] * 4, abs=1e-4)
    assert [sum(axis) for axis in zip(*ring, strict=True)] == pytest.approx([0] * 3, abs=1e-4)


def test_bystanders_stand_near_the_party():
    fight = duel().do(c.Put(character="Echthra", at="(50, 50)")).add("Pastor", side="bystanders")
    assert 1.49 < math.hypot(*fight["Pastor"].at) < 3


def test_the_carried_end_beside_their_carrier():
    fight = duel().do(c.Put(character="Kandor", at="(0, 0, 4)"))
    fight.add("Child", "(20, 0)", count=8, side="bystanders")
    draft = Draft(fight.rules, fight.state, fight.context)
    children = [each for each in draft.state.characters.values() if each.pack]
    spots = list(placement.spots_beside(draft, children, fight["Kandor"]).values())
    assert [math.dist(spot, (0, 0, 4)) for spot in spots[:5]] == pytest.approx([1.5] * 5, abs=1e-4)
    assert all(math.dist(a, b) > 1.49 and a[2] == 4 for a in spots for b in spots if a is not b)
    assert placement.point_at(draft, "Echthra") == (7, 0, 0)


@pytest.mark.parametrize(
    ("size", "at", "end"),
    [
        ("3", "(0, 1)", (0, -2.01, 0)),
        ("2", "(0, 0)", (0, 2.01, 0)),
        ("6 x 20", "(1, 0)", (-2.01, 0, 0)),
    ],
)
def test_out_of_an_area_is_its_nearest_edge(size, at, end):
    fight = duel().do(c.AddArea(name="Smoke", size=size, at=at)).move("Kandor", "leave Smoke")
    assert "for 3 AP" in fight.public
    assert "leaves Smoke" in fight.public
    assert fight["Kandor"].at == end
    with pytest.raises(Refusal, match="outside Smoke already"):
        fight.move("Kandor", "leave Smoke")
