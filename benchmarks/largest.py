"""The largest scene of each game, built by commands."""

import random
from itertools import combinations

from benchmarks.field import area
from benchmarks.fights import HERO, point, word
from benchmarks.rig import require
from benchmarks.sizes import Limits
from benchmarks.uploads import dungeon, picture, table
from benchmarks.watch import Table

PACK = "Imp"
_NEIGHBOURS = 12  # links join places this near in number, so the far ones are many links apart


def place(number: int) -> str:
    """A place's name."""
    return f"Hall{word(number, 2)}"


def effect(number: int) -> str:
    """An effect's name."""
    return f"Mark{word(number, 2)}"


async def _field(scene: Table, most: Limits) -> None:
    file = dungeon(most.walls, picture(most.pixels))
    reply = await scene.do("host picture", file=file)
    require(f"{most.walls:,} wall segments" in reply.text, f"The walls are missing: {reply.text}")
    spots = ({"name": place(n), "at": point(n, 4 + 2 * n**0.5)} for n in range(most.places))
    await scene.repeat("host place", spots)
    edges = ("open", "open", "wall", "open", "dominion")
    await scene.repeat("area add", (area(n) | {"edge": edges[n % 5]} for n in range(most.areas)))


async def _halls(scene: Table, most: Limits) -> None:
    await scene.do("host place", name=place(0))
    chain = ({"name": place(n), "at": f"close from {place(n - 1)}"} for n in range(1, most.places))
    await scene.repeat("host place", chain)
    pairs = [(a, b) for a, b in combinations(range(most.places), 2) if 1 < b - a <= _NEIGHBOURS]
    links = (
        {"from_": place(a), "to": place(b), "distance": "close" if b - a < 8 else "short"}
        for a, b in random.Random(0).sample(pairs, most.links - (most.places - 1))
    )
    await scene.repeat("host link", links)
    areas = (
        {"name": f"Fog{word(n, 2)}", "size": "close", "at": place(n * 4), "amount": "-1"}
        for n in range(most.areas)
    )
    await scene.repeat("area add", areas)


async def furnish(scene: Table, most: Limits) -> None:
    """Start an encounter with the most places and areas, and the most walls or links."""
    await scene.do("encounter start", game=scene.game)
    await (_field if scene.game == "majesty" else _halls)(scene, most)


async def fill(scene: Table, most: Limits, members: int) -> None:
    """Kandor, a pack, and single foes up to the limit, all with the most effects and counters."""
    names = [PACK] * members + [f"Orc{word(n, 2)}" for n in range(most.characters - 1 - members)]
    if scene.game == "majesty":
        await scene.do("join", player=True, name=HERO, at="(0, 0)", speed=21)
        rows = [f'{name},"{point(n, 5 + n**0.5 * 1.5)}",21,5' for n, name in enumerate(names)]
        roster = table("name,at,speed,swiftness", rows)
    else:  # each at a place of its own, so that no two share a route
        await scene.do("join", player=True, name=HERO, at=place(0))
        rows = [f"{name},{place(1 + n % (most.places - 1))},5" for n, name in enumerate(names)]
        roster = table("name,at,agility", rows)
    await scene.do("encounter import", file=roster)
    effects = ({"name": effect(n), "character": "everyone"} for n in range(most.effects))
    await scene.repeat("effect add", effects)
    counters = (
        {"name": f"Pool{word(n, 1)}", "amount": "60", "character": "everyone"}
        for n in range(most.counters)
    )
    await scene.repeat("track", counters)
