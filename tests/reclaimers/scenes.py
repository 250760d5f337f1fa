"""Small scenes, played straight through `decide`."""

from bot.encounter import commands as c
from bot.parts.graph.ranges import Ranges
from tests.fight import Fight


def street():
    """Calm. Gate, Yard, Shed and Keep lie in a row, Close apart, and Vex is at the Gate."""
    fight = Fight("reclaimers").place("Gate").place("Yard", "close from Gate")
    fight.place("Shed", "close from Yard").place("Keep", "close from Shed")
    return fight.add("Vex", "Gate", side="party")


def scene(agility=2, **house_rules):
    """Calm. From Vex at the Gate: the Yard 10 m, a Raider at the Keep 20 m, the Tower 80 m."""
    fight = Fight("reclaimers", **house_rules).place("Gate").place("Yard", "close from Gate")
    fight.place("Keep", "close from Yard").place("Tower", "impossible from Gate")
    return fight.add("Vex", "Gate", side="party", agility=agility).add("Raider", "Keep")


def raid(agility=2, **house_rules):
    return scene(agility, **house_rules).begin()


def area(fight, name, size="reach", **options):
    return fight.do(c.AddArea(name=name, size=size, **options))


def link(fight, a, b, distance="close", obstacle=None):
    return fight.do(c.SetLink(origin=a, to=b, distance=distance, obstacle=obstacle))


def apart(fight, a, b):
    return Ranges(fight.view).apart(fight[a], fight[b])


def holders(fight, kind):
    """Who holds an opening of a kind."""
    cast = fight.state.characters.values()
    return [each.name for each in cast if any(o.kind == kind for o in each.openings)]
