"""A large pack's suggestions are true, and cost no more work for its size."""

import math
import random
import re

import pytest

from bot.encounter import commands as c
from bot.encounter.commands import Sing
from bot.language.labels import unlabelled
from bot.parts.budgets.points import prices, profiles, quote
from bot.parts.budgets.points.commands import PointsMove
from bot.parts.budgets.points.quote import MOST_PRICED
from bot.play.asking import suggestions
from tests.fight import Fight
from tests.majesty.direct.test_areas import area

FACT = re.compile(r"(nearest|farthest|front|rear) (up to )?(\d+) AP(, stops short)?")


def horde(count=30, at="(0, -6)"):
    """In War, with the imps up and 7 AP each."""
    fight = Fight("majesty").place("Altar", "(3, -3)").add("Kandor", "(0, 0)", side="party")
    return fight.add("Imp", at, count=count, speed=21, swiftness=9).begin()


def imps(fight):
    return [each for each in fight.state.characters.values() if each.pack]


def labels(fight, typed="", **options):
    command = c.Move(character="Imp", to=typed, options=options)
    return {value: label for label, value in suggestions.routes(fight.view, command)}


def test_a_pack_arrives_at_the_end_of_a_retreat_and_anywhere_inside_an_area():
    fight = horde(3)
    area(fight, "Fire", "6", at="(0, -16)")
    offered = labels(fight)
    assert offered["away from Kandor"] == "away from Kandor · 7 AP each · 3 of 3 arrive · Imp"
    assert offered["Fire"] == "Fire · 7 AP each · 3 of 3 arrive · Imp"


def test_a_small_pack_is_priced_whole_and_a_large_one_by_two_members():
    small, large = labels(horde(MOST_PRICED)), horde(50)
    assert re.fullmatch(r"Kandor · \d–\d AP each · \d+ of 10 arrive · Imp", small["Kandor"])
    assert labels(large)["Kandor"] == "Kandor · nearest 0 AP · farthest 7 AP, stops short · Imp"
    assert labels(large, "Alt")["Altar"].startswith("Altar · nearest up to ")
    assert labels(large, "3")["3 north"] == "3 north · front 3 AP · rear 3 AP · Imp"
    assert "each pays for its own spot" in labels(large, "around K")["around Kandor"]


@pytest.mark.parametrize("typed", ["", "3", "around ", "away from ", "toward I", "(1, 2)"])
def test_every_label_is_read_back_and_none_leads_to_the_pack_itself(typed):
    fight = horde()
    for value, label in labels(fight, typed).items():
        assert unlabelled(f"{label} then 2 up", {"Imp"}.__contains__) == f"{value} then 2 up"
        assert "Imp" not in value


@pytest.mark.parametrize("seed", range(12))
def test_a_label_gives_what_the_move_charges_those_members(seed):
    chance = random.Random(seed)
    fight = horde(at=f"({chance.uniform(-5, 5):.1f}, {chance.uniform(-7, -2):.1f})")
    for name in ("Mud", "Ice", "Tar"):
        at = f"({chance.randint(-5, 5)}, {chance.randint(-7, 0)})"
        area(fight, name, "3", at, amount=chance.choice(["x0.5", "x2", "-0.25"]))
    options = chance.choice([{}, {"action": "Strike"}, {"ap": 3}])
    ranks = {
        "Kandor": lambda at: math.dist(at, (0, 0, 0)),
        "away from Kandor": lambda at: math.dist(at, (0, 0, 0)),
        "Altar": lambda at: math.dist(at, (3, -3, 0)),
        "(1, -4)": lambda at: math.dist(at, (1, -4, 0)),
        "4 west": lambda at: at[0],
    }
    for to, rank in ranks.items():
        moves = quote.read(fight.view, imps(fight), PointsMove(to=to, **options)).placed
        ends = (pick(moves, key=lambda each: rank(each.profile.mover.at)) for pick in (min, max))
        facts = FACT.findall(labels(fight, to, **options)[to])
        for planned, (_, at_most, cost, short) in zip(ends, facts, strict=True):
            paid = planned.price.cost
            assert paid <= int(cost) if at_most else paid == int(cost)
            assert planned.short == bool(short)


def test_a_keystroke_prices_two_members_for_each_suggestion(monkeypatch):
    fight, movers, plan = horde(50), [], prices.plan

    def counted(rules, profile, *route, **options):
        movers.append(profile.mover.id)
        return plan(rules, profile, *route, **options)

    monkeypatch.setattr(prices, "plan", counted)
    offered = labels(fight)
    assert 0 < len(movers) <= 4 * len(offered)  # with the action, and then as far as the AP go


def test_a_member_is_walked_no_further_than_its_ap_go():
    fight = area(horde().place("Far", "(0, 90)"), "Mud", "200 x 4", "(0, 40)", amount="x0.5")
    for planned in quote.read(fight.view, imps(fight), PointsMove(to="3 up then Far")).planned:
        assert planned.price.cost == 7
        assert not any(stretch.rates for stretch in planned.walk.stretches)


def test_a_profile_follows_the_state_of_its_view():
    fight = horde(3)
    view = fight.view
    assert not profiles.profile_of(view, fight["Imp 1"]).held_by
    view.state = area(fight, "Tar", "30", "(0, 0)", amount="-1").state
    assert profiles.profile_of(view, fight["Imp 1"]).held_by


def test_a_scenes_size_counts_areas_lightly_and_songs_heavily():
    fight = horde(19)
    plain = fight.state.size
    for letter in "abcde":
        area(fight, f"Bog{letter}", "2", "(9, 9)", amount="x0.5")
    assert (plain, fight.state.size) == (21, 23)
    assert fight.do(Sing(song="Winds of Heaven", amount=3, character="Imp 1")).state.size == 43
