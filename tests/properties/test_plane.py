"""Places on a real plane: nothing that Cubit states as a fact contradicts it."""

import cmath
import math
import random
import re
from itertools import permutations

import pytest

from bot.encounter.commands import AskDistance
from bot.language.text import plain
from bot.play.asking import questions
from bot.present.board import board_rows
from bot.rules import bands
from bot.rules.band_ruleset import BANDS, Band
from tests.fight import Fight
from tests.playing import SOAK

NAMES = ("Door", "Crates", "Forklift", "Office", "Catwalk", "Yard", "Pit", "Mast")
BAND = "(Reach|Close|Short|Far|Impossible)"
CLAIM = re.compile(
    rf"(at most )?{BAND}(?:, and could be as near as {BAND})?"
    r"(?: \((?:about )?(?:([\d.]+) to )?([\d.]+) m\))?"
)


def laid_out(rng):
    """Each place is exactly a band's length from an earlier one, and is declared so."""
    fight, at = Fight("reclaimers").place(NAMES[0]), {NAMES[0]: 0j}
    for name in NAMES[1:]:
        anchor, band = rng.choice(list(at)), rng.choice(BANDS)
        length = bands.length_of(fight.rules, band)
        # Straight on and straight back are the cases that reach the bounds.
        bearing = rng.choice([0, math.pi, rng.uniform(0, math.tau), rng.uniform(0, math.tau)])
        at[name] = at[anchor] + cmath.rect(length, bearing)
        fight.place(name, f"{band.name} from {anchor}")
    return fight, at


def check(rules, text, metres):
    """Returns whether the text gave only a bound."""
    bound, most, least, low, high = CLAIM.search(text).groups()
    true = bands.band_of(rules, metres)
    if bound:
        assert Band[(least or "Reach").upper()] <= true <= Band[most.upper()], (text, metres)
    else:
        assert true is Band[most.upper()], (text, metres)
    if high:
        assert float(low or high) - 0.51 <= metres <= float(high) + 0.51, (text, metres)
    return bool(bound)


def said(fight, origin, to):
    answer = questions.distance(fight.view, AskDistance(origin=origin, to=to))
    return plain(answer[0]).split(": ", 1)[1]


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(500 if SOAK else 25))
def test_no_stated_distance_contradicts_the_plane(seed):
    rng = random.Random(seed)
    fight, at = laid_out(rng)
    bounds = [
        check(fight.rules, said(fight, a, b), abs(at[a] - at[b])) for a, b in permutations(NAMES, 2)
    ]
    assert sum(not bound for bound in bounds) >= 2 * (len(NAMES) - 1)  # the declared pairs

    home = rng.choice(NAMES)
    fight.add("Vex", home, side="party")
    for row in map(plain, board_rows(fight.view)):
        if pair := re.match(r"(\w+) – (\w+): (.+)", row):
            check(fight.rules, pair[3], abs(at[pair[1]] - at[pair[2]]))
        elif (place := row.split(" · ")[0]) in NAMES:
            check(fight.rules, row.split(" · ")[1], abs(at[home] - at[place]))


@pytest.mark.parametrize("seed", range(10))
def test_nor_does_one_from_somebody_who_has_stopped_part_of_the_way(seed):
    rng = random.Random(seed)
    fight, at = laid_out(rng)
    link = max(fight.state.links.values(), key=lambda each: each.metres)
    start, goal = (fight.state.places[end].name for end in (link.a, link.b))
    gone = round(rng.uniform(0.1, 0.6) * link.metres, 1)
    fight.add("Vex", start, side="party").move("Vex", f"{gone} m toward {goal}")
    here = at[start] + (at[goal] - at[start]) * gone / link.metres
    for name in NAMES:
        check(fight.rules, said(fight, "Vex", name), abs(here - at[name]))


def test_the_check_catches_a_guess_that_is_stated_as_a_fact():
    with pytest.raises(AssertionError):
        check(Fight("reclaimers").rules, "Impossible (60 m)", 20)
