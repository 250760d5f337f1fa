"""One quote gives every wording of a price, and the field needs no AP to place a pack."""

import math
from dataclasses import dataclass, replace
from itertools import combinations

import pytest

from bot.language.refusal import Refusal
from bot.parts.budgets.points import quote
from bot.parts.budgets.points.commands import PointsMove
from bot.parts.field import paths
from bot.parts.field.placing import packs
from bot.parts.field.reading.route import read_route
from bot.parts.field.ways import Way
from bot.rules import inches
from tests.fight import Fight


def duel():
    """Calm. In War, Kandor is up with 7 AP."""
    fight = Fight("majesty").add("Kandor", "(0, 0)", side="party", speed=7, swiftness=9)
    return fight.add("Echthra", "(7, 0)").place("Far", "(0, 20)")


def quoted(fight, to, **options):
    return quote.read(fight.view, [fight["Kandor"]], PointsMove(to=to, **options))


def test_every_wording_gives_the_price_that_the_move_charges():
    fight = duel().begin()
    price = quoted(fight, "Echthra")
    assert price.facts() == ['7"', "Melee for 4 AP", "with Strike 5 AP"]
    assert price.brief() == ["4 AP"]
    assert "for 4 AP" in price.sentence()
    (way,) = price.placed
    assert (way.path[-1], way.cost) == ((4, 0, 0), 4)
    assert "leaving 3 AP" in price.sentence()
    assert price.in_range() == {"Melee": [fight["Echthra"]]}
    fight.move("Kandor", "Echthra")
    assert price.after().things == [replace(fight["Kandor"], aim=0), fight["Echthra"], fight["Far"]]


def test_a_move_that_is_too_far_is_quoted_whole_or_partway():
    fight = duel().begin()
    assert quoted(fight, "Far").facts() == ['20"', "20 AP", "only 7 left"]
    assert not quoted(fight, "Far").placed[0].affordable
    assert quoted(fight, "Far", partway=True).brief() == ["7 AP", '13" short']


def test_figures_ignore_the_length_only_while_moving_is_free():
    calm, war = duel(), duel().begin()
    assert quoted(calm, "2 north").figures == quoted(calm, "5 north").figures
    assert quoted(war, "2 north").figures != quoted(war, "5 north").figures


def test_with_no_route_only_an_action_is_priced_and_no_move_is_made():
    fight = duel().begin()
    assert (quoted(fight, "").placed, quoted(fight, "").after()) == ([], fight.state)
    assert [way.cost for way in quoted(fight, "", action="Strike").placed] == [3]
    with pytest.raises(Refusal, match="Say where to go"):
        fight.move("Kandor", "")


@dataclass(slots=True, kw_only=True)
class Fives(Way):
    """Priced by the five inches, rounded up."""

    @property
    def cost(self):
        return self.price

    def paid_for(self):
        return 5 * (self.price - 1), 5 * self.price

    def redirected(self, end):
        path = (*self.path[:-1], end)
        length = inches.path_length(path)
        return replace(self, path=path, length=length, price=math.ceil(length / 5))

    turned = redirected

    def can_act_from(self, _at):
        return True


def test_a_pack_is_kept_apart_at_the_prices_of_another_budget():
    fight = duel().add("Imp", "(0, -9)", count=4)
    ways = []
    for imp in (each for each in fight.state.characters.values() if each.pack):
        route = read_route(fight.view, imp, "Kandor")
        path, target, _ = paths.trace(fight.rules, imp, route, None)
        way = Fives(mover=imp, route=route, path=path, target=target, price=0)
        ways.append(way.redirected(path[-1]))

    def closest(moves):
        return min(math.dist(a.path[-1], b.path[-1]) for a, b in combinations(moves, 2))

    spread = packs.spread(fight.view, ways)
    assert [way.cost for way in spread] == [way.cost for way in ways]
    assert closest(ways) < ways[0].mover.width(fight.rules) - 0.01 <= closest(spread)
