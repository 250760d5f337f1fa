"""Deeds cost the same in any order and by any route, and a label gives that price."""

import random
from dataclasses import replace
from itertools import pairwise

import pytest

from bot.encounter.commands import AddArea, Move, SetLink
from bot.encounter.prompts import Choice
from bot.encounter.protocols.game import game_of
from bot.games.majesty.acts import MajestyAct
from bot.games.majesty.strikes import reach
from bot.games.majesty.taps import Strike
from bot.parts.budgets.points.commands import PointsAddArea, PointsMove
from tests.fight import Fight
from tests.properties import fairness

STRIKES = ("Strike", "Quick Strike", "Charge")


def field(rng):
    """Kandor has 7 AP, and can close on Boss and Strike with them. Also says how near he goes."""
    fight = Fight("majesty").set(leeway=rng.choice(("0", "0.25")))
    weapon = rng.choice(("Melee", "Melee", "Spear", "bow"))
    fight.add("Kandor", "(0, 0)", side="party", speed=14, swiftness=5, weapon=weapon)
    gap, far = reach(fight.rules, fight["Kandor"], fight["Kandor"]), rng.randint(3, 40) / 10
    gap = 2 if (barrier := weapon == "Melee" and rng.random() < 0.4) else gap
    fight.add("Boss", f"({gap + far:g}, 0)")
    if barrier:
        fight.do(PointsAddArea(name="Barrier", size="2", on="Boss", edge="dominion"))
    if rng.random() < 0.3:
        fight.do(PointsAddArea(name="Slope", size="1.5", at="(0, 0)", amount="x2"))
    fight.begin()
    if rng.random() < 0.3:
        fight.effect("Kandor", "Horse", "x1.5")
    return fight, gap


def typed_act(fight, act):
    """`/act`, or the button that closes in if it asks first."""
    try:
        fairness.given(fight.rules, fight.state, fight["Kandor"].id, act)
    except Choice as asked:
        return asked.options[0].command
    return act


@pytest.mark.parametrize("seed", range(4))
def test_closing_striking_and_a_ruling_cost_the_same_by_every_route(seed):
    rng = random.Random(seed)
    for _ in range(15):
        fight, gap = field(rng)
        kandor, action = fight["Kandor"], rng.choice(STRIKES)

        def budget(*deeds, fight=fight, who=kandor.id):
            return fairness.given(fight.rules, fight.state, who, *deeds).characters[who].budget

        move = PointsMove(to=f"within {gap:g} of Boss")
        act, both = MajestyAct(what=action, target="Boss"), PointsMove(to="Boss", action=action)
        strike = Strike(action=list(fight.rules.actions).index(action))
        tap = strike.offer(fight.view, [kandor], fight["Boss"]).control.command(fight.view)
        off = rng.randint(-1, min(budget(move).last_cost, budget(both).last_cost))
        routes = [
            (move, off, act),
            (move, act, off),
            (both, off),
            (tap, off),
            (PointsMove(to=f"{action} Boss"), off),
            (typed_act(fight, act), off),
        ]
        case = (fight["Boss"].at, action, off)
        ends = [budget(*deeds) for deeds in routes]
        assert len({(end.ap, end.spent, end.included) for end in ends}) == 1, case
        assert ends[0].spent >= fight.rules.actions[action].ap, case
        first = replace(act, target=None)
        assert budget(first, move, min(off, budget(first, move).last_cost)).ap == ends[0].ap, case


def test_that_holds_in_the_middle_of_a_turn_too():
    rng = random.Random(0)
    for _ in range(40):
        fight = field(rng)[0]
        if rng.random() < 0.5:
            fight.move("Kandor", "1 north")
        if rng.random() < 0.5:
            fight.act("Kandor", "Shift Weapon")
        fairness.a_deed_has_one_price(fight, rng)


def _graph(rng):
    """Places with obstacles and unmeasured gaps, walkers between them, and some travel done."""
    fight, places = Fight("reclaimers").place("Gate"), ["Gate", "Yard", "Keep", "Well"]
    for before, place in pairwise(places):
        fight.place(place, f"{rng.choice(('reach', 'close', 'short', 'far'))} from {before}")
    fight.do(SetLink(origin="Yard", to="Keep", distance="close", obstacle="Fence"))
    fight.add("Kandor", rng.choice(places), side="party", agility=str(rng.randint(1, 4)))
    for name in ("Boss", "Imp", "Spy"):
        fight.add(name, rng.choice(places), hidden=name == "Spy").move(name, "4 m")
    if rng.random() < 0.5:
        fight.do(AddArea(name="Mud", size="close", at="Yard", amount="x0.5"))
    if rng.random() < 0.3:
        fight.effect("Kandor", rng.choice(("Slowed", "Flying")))
    fight.begin()
    return fight.move("Kandor", "1 m") if rng.random() < 0.5 else fight


def _field(rng):
    return field(rng)[0].place("Altar", "(3, 4)").add("Spy", "(9, 1)", hidden=True)


@pytest.mark.parametrize("scene", [_field, _graph])
def test_a_thing_is_priced_as_its_typed_name_is(scene):
    rng = random.Random(0)
    for _ in range(25):
        fight = scene(rng)
        view, cast, budget = fight.view, [fight["Kandor"]], game_of(fight.view).budget
        for thing in [*fight.state.things, *fight.state.area_places()]:
            if thing.name != "Kandor":
                both = (
                    budget.quote(fight.view, cast, Move(to=thing.name)),
                    budget.quote_to(view, cast, Move(to=""), thing),
                )
                typed, listed = ((q.facts(), q.brief(), q.figures, q.meaning) for q in both)
                assert listed == typed


def test_a_strike_is_offered_exactly_as_far_as_the_ap_cover_it():
    for hundredths in range(690, 860, 3):
        fight = Fight("majesty").set(leeway="0.25")
        fight.add("Kandor", "(0, 0)", side="party", speed=14, swiftness=5)
        fight.add("Boss", f"({hundredths / 100}, 0)").begin()
        for number, action in enumerate(fight.rules.actions):
            if action in STRIKES:
                view, cast = fight.view, [fight["Kandor"]]
                typed = game_of(view).budget.quote(view, cast, PointsMove(to="Boss", action=action))
                offered = Strike(action=number).offer(view, cast, fight["Boss"])
                assert bool(offered) == typed.affordable
