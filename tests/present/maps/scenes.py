"""Scenes that a map must survive, by name."""

import itertools
import math
import random
from dataclasses import replace

from bot.encounter.scene import WHOLE, Range, Reach, Scene, Shape, Token

RANGES = tuple(
    Range(name, inches, own=name == "Melee")
    for name, inches in (("Melee", 3), ("Spear", 7), ("Ranged", 12), ("Perception", 40))
)
BANDS = {
    "Reach": "no penalty",
    "Close": "no penalty",
    "Short": "−1",
    "Far": "−2",
    "Impossible": "can't arrive",
}
NAMES = ("Tirzaiel", "Echthra", "Thomas", "Imp 1", "Kandor", "Imp 2", "Miriam", "Belial")
AS_TYPED = ("@everyone", "<@123>", "_Ash_", "```", "[a](https://example.com)", "Zoë", "Жанна")
UNDRAWABLE = ("Zoë🔥", "張飛", "ليلى")


IDS = itertools.count(1)


def figure(name, side, at, diameter, **more):
    key = next(IDS)
    return Token(key, name, side, mark=f"m{key % 100}", at=at, diameter=diameter, **more)


def landmark(name, at):
    return Token(next(IDS), name, "place", at=at)


def area(name, centre, radius=0.0, box=None, edge="open", hidden=False):
    return Shape(next(IDS), name, edge, hidden, centre, radius, box)


def entry(name, kind, estimate=False, obstacle="", **more):
    return Token(next(IDS), name, kind, estimate=estimate, obstacle=obstacle, **more)


def field(figures, landmarks=()):
    first, *others = figures
    tokens = (first._replace(up=True), *others, *landmarks)
    return Scene("field", "Cycle 2 · Segment A", tokens, (), first.id, Reach("5 AP", 5), RANGES)


def cast(names, points):
    return [
        figure(name, "foes" if n % 2 else "party", at, 1.5)
        for n, (name, at) in enumerate(zip(names, points, strict=True))
    ]


def scatter(count, span, seed=1):
    rng = random.Random(seed)
    return [
        (
            rng.uniform(-span, span),
            rng.uniform(-span, span) * 0.7,
            rng.choice((0,) * 6 + (3, 6, -2)),
        )
        for _ in range(count)
    ]


def short_names(count):
    return [
        f"{NAMES[n % 8].split()[0]} {n // 8 + 1}{'b' if n % 8 == 5 else ''}" for n in range(count)
    ]


def long_names(count):
    return [f"Knight of the Burning Tower {n + 1:04}" for n in range(count)]


def bands(entries, unmeasured=(), centre="Wren", bar=None):
    focus = entry(centre, "party", bar=bar)
    inside = (each._replace(ring=n) for n, ring in enumerate(entries) for each in ring)
    tokens = (focus, *inside, *(each._replace(estimate=False) for each in unmeasured))
    reach = Reach("", costs=tuple(BANDS.values()))
    return Scene("rings", "The gatehouse", tokens, (), focus.id, reach, tuple(map(Range, BANDS)))


def entries(names):
    return [
        entry(name, ("party", "foes", "place")[n % 3], n % 4 == 1, "Moat" if n % 7 == 3 else "")
        for n, name in enumerate(names)
    ]


MELEE = cast(
    NAMES,
    [(0, 0, 0), *((1.8 * math.cos(n * 0.9), 1.8 * math.sin(n * 0.9), 0) for n in range(7))],
)
FAR_OFF = figure("Scout", "party", (160, 120, 0), 1.5)
BENT = Reach(
    "5 AP",
    5,
    tuple(
        (far * math.cos(n * math.tau / 48), far * math.sin(n * math.tau / 48), 0)
        for n in range(48)
        for far in [3 if n < 6 or n > 42 else 5]
    ),
)

FIELDS = {
    "mire": replace(
        field(
            [
                figure("Tirzaiel", "party", (0, 0, 0), 1.5, bar=0.5),
                figure("Ann", "bystanders", (-7, 3, 0), 2),
                figure("Spy", "bystanders", (9, -4, 0), 1.5, hidden=True, bar=0),
            ]
        ),
        reach=BENT,
        shapes=(
            area("Mire", (4, 0, 0), box=(4, 6, 2)),
            area("Snare", (-6, -4, 0), 2, hidden=True),
            area("Lair", (10, 4, 3), 3, edge="dominion", hidden=True),
            area("Night", (0, 0, 0), 10_000, edge="song"),
            area("Moon", (900, 0, 0), 5),
        ),
    ),
    "fifty areas": replace(
        field(MELEE),
        shapes=tuple(
            area(
                f"Zone {n}",
                at,
                1 + n % 5,
                (4, 6, None) if n % 3 == 0 else None,
                ("open", "wall", "dominion", "song")[n % 4],
                n % 7 == 0,
            )
            for n, at in enumerate(scatter(50, 25))
        ),
    ),
    "skirmish": field(
        [
            figure("Tirzaiel", "party", (0, 0, 2), 1.5, path=((-6, -3, 0), (-3, 0, 0), (0, 0, 2))),
            figure("Echthra", "foes", (7, 2, 4), 2.5),
            figure("Thomas", "party", (-5, 4, 0), 1.5),
            figure("Kandor", "party", (2, -5, 0), 2),
            figure("Imp 1", "foes", (4, -4, 0), 1, out=True),
            figure("Imp 2", "foes", (10, -3, -2), 1.5),
            figure("Lurker", "foes", (12, 5, 0), 1.5, hidden=True),
        ],
        [landmark("Altar", (3, 6, 0)), landmark("Gate", (-10, -1, 0))],
    ),
    "melee": field(MELEE),
    "stacked": field(cast(NAMES[:3], [(0, 0, 0), (0, 0, 5), (4, 1, 0)])),
    "outlier": field([*MELEE, FAR_OFF]),
    "outlier up": field([FAR_OFF, *MELEE]),
    "twenty": field(cast(short_names(20), scatter(20, 15))),
    "sixty": field(cast(long_names(60), scatter(60, 20))),
    "four hundred": field(
        cast(long_names(200), scatter(200, 60)),
        [landmark(f"Stone {n}", at) for n, at in enumerate(scatter(200, 60, seed=2))],
    ),
    "vast": field(cast(NAMES[:3], [(-1e4, -1e4, -1e4), (1e4, 1e4, 1e4), (1e4, -1e4, 1)])),
    "one point": field(cast(short_names(20), [(0, 0, 0)] * 20)),
    "sixty on one point": field(cast(long_names(60), [(0, 0, 0)] * 60)),
    "odd names": field(cast(AS_TYPED + UNDRAWABLE, scatter(10, 10))),
    "empty": Scene("field", "Before the War"),
}
RINGS = {
    "gatehouse": bands(
        [
            [entry("Gate", "place"), entry("Osk", "party"), entry("Raider 1", "foes", out=True)],
            [entry("Yard", "place"), entry("Raider 2", "foes"), entry("Mara", "party")],
            [entry("Keep", "place", True, "Barred door"), entry("Warlord", "foes", True)],
            [entry("Sniper", "foes", hidden=True)],
            [entry("Tower", "place")],
        ],
        [entry("Old mill", "place"), entry("Hound", "foes")],
    ),
    "market": bands(
        [
            [entry("Osk", "party", bar=0.6), entry("Peggy", "bystanders", bar=1)],
            [entry(f"Raider {n}", "foes", bar=n / 6) for n in range(6)],
            [entry("Well", "place"), entry("Child", "bystanders", hidden=True)],
            [],
            [],
        ],
        [entry("Hound", "foes", bar=0.3)],
        bar=0.75,
    ),
    "alone": bands([[]] * 5),
    "twenty in bands": bands([entries(short_names(20))[n::5] for n in range(5)]),
    "sixty in bands": bands([entries(long_names(60))[n::5] for n in range(5)]),
    "all in reach": bands([entries(long_names(200)), [], [], [], []], entries(short_names(200))),
    "odd names in bands": bands(
        [entries(AS_TYPED + UNDRAWABLE[1:])[n::5] for n in range(5)], centre=UNDRAWABLE[0]
    ),
}
SCENES = FIELDS | RINGS
SCENES |= {f"{name}, whole": replace(scene, purpose=WHOLE) for name, scene in FIELDS.items()}
