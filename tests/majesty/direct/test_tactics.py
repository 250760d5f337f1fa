"""Flanking, guarding, keeping a distance and staying in a Song, mostly in seeded scenes."""

import math
import random
from itertools import combinations

import pytest

from bot.encounter import commands as c
from bot.encounter.protocols.game import game_of
from bot.games.majesty import hearing
from bot.language.refusal import Refusal
from bot.parts.field.areas.terrain import Barriers
from bot.play.asking import suggestions
from tests.fight import PLAYER, Fight

SEEDS = range(40)
PHRASES = [
    "flank Echthra",
    "guard Selah",
    "guard Selah from Echthra",
    "hide behind Selah",
    "flank Echthra with Uriah",
    "keep 9 from Echthra",
    "kite Echthra",
    "max range from Echthra",
    "out of range of Echthra",
    "over Echthra",
    "level with Echthra",
    "Echthra but stay within 12 of Selah",
    "20 north but stay in Song",
]


def spot(rng, spread, around=(0, 0)):
    x, y = (round(middle + rng.uniform(-spread, spread), 1) for middle in around)
    return x, y, rng.choice([0, 0, 0, 1.5, 4])


def scene(seed, *, count=None, walls=False):
    """Kandor, with a bow, or a pack of him; Selah sings, and Uriah is in melee with Echthra."""
    rng, fight = random.Random(seed), Fight("majesty")
    x, y, z = spot(rng, 3, (9, 0))
    fight.add("Echthra", str((x, y, z)), tier=rng.randint(1, 4), weapon="Spear")
    fight.add("Uriah", str((x, y + 2.8, z)), side="party")
    fight.add("Selah", str(spot(rng, 2, (-2, 0))), side="party")
    at = str(spot(rng, 1, (2, 0)))
    fight.add("Kandor", at, side="party", count=count, weapon="bow", speed=14, swiftness=9)
    if walls:
        for name, size in (("Hut", "3 x 3 x 3"), ("Wall", "1 x 5")):
            at = str(spot(rng, 5, (0, 9))[:2])
            fight.do(c.AddArea(name=name, size=size, at=at, options={"edge": "wall"}))
        fight.do(c.AddArea(name="Mud", size="3", at=str(spot(rng, 4)), amount="x0.5"))
    return fight.do(c.Sing(character="Selah", song="Winds of Heaven", amount=2))


def kandors(fight):
    return [each for each in fight.state.characters.values() if each.name.startswith("Kandor")]


def quote(fight, to, cast=None, **options):
    view = fight.view
    return game_of(view).budget.quote(view, cast or kandors(fight), c.Move(to=to, options=options))


def end_of(fight, to):
    return quote(fight, to).placed[0].path[-1]


def touching(fight, one, other):
    return (one.width(fight.rules) + other.width(fight.rules)) / 2


def is_between(one, middle, other):
    detour = math.dist(one, middle) + math.dist(middle, other) - math.dist(one, other)
    return detour < 1e-4


@pytest.mark.parametrize("seed", SEEDS)
def test_each_intention_ends_where_it_says(seed):
    fight = scene(seed)
    kandor, foe, selah, uriah = (fight[n] for n in ("Kandor", "Echthra", "Selah", "Uriah"))
    flank = end_of(fight, "flank Echthra")
    assert math.dist(flank, foe.at) == pytest.approx(3)
    assert is_between(uriah.at, foe.at, flank)
    guard = end_of(fight, "guard Selah")
    assert math.dist(guard, selah.at) == pytest.approx(1.5, abs=1e-5)
    assert is_between(selah.at, guard, foe.at)
    above = (*foe.at[:2], foe.at[2] + touching(fight, kandor, foe))
    assert end_of(fight, "over Echthra") == end_of(fight, "above Echthra") == pytest.approx(above)
    assert end_of(fight, "level with Echthra") == (*kandor.at[:2], foe.at[2])
    for to, far in (("keep 5 from", 5), ("max range from", 12), ("kite", 12)):
        assert math.dist(end_of(fight, f"{to} Echthra"), foe.at) == pytest.approx(far, abs=0.005)
    assert is_between(foe.at, kandor.at, end_of(fight, "keep 30 from Echthra"))
    past = max(7.1, math.dist(kandor.at, foe.at))
    assert math.dist(end_of(fight, "out of her reach"), foe.at) == pytest.approx(past, abs=0.005)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_pack_takes_a_free_spot_each_at_the_same_distance(seed):
    fight = scene(seed, count=4, walls=True)
    for to, target, far in (("flank", "Echthra", 3), ("keep 15 from", "Echthra", 15)):
        ends = [way.path[-1] for way in quote(fight, f"{to} {target}").placed]
        assert [math.dist(end, fight[target].at) for end in ends] == pytest.approx([far] * 4)
        assert all(math.dist(*pair) > 1.49 for pair in combinations([*ends, fight["Uriah"].at], 2))


@pytest.mark.parametrize("count", [None, 4])
@pytest.mark.parametrize("seed", SEEDS)
def test_a_move_that_stays_never_leaves_and_goes_as_far_as_it_can(seed, count):
    fight = scene(seed, count=count, walls=True)
    selah, barriers = fight["Selah"].at, Barriers(fight.state)
    limits = {
        "within 9 of Selah": lambda at: math.dist(at, selah) < 9.005,
        "in Song": lambda at: hearing.carries_song(fight.rules, barriers, selah, at),
    }
    for limit, holds in limits.items():
        for way in quote(fight, f"30 north but stay {limit}").placed:
            (x, y, z), end = way.mover.at, way.path[-1]
            if holds((x, y, z)):
                assert (end[0], end[2]) == (x, z)
                assert all(holds((x, y + n / 4, z)) for n in range(int((end[1] - y) * 4)))
                assert holds(end)
                assert not holds((x, end[1] + 0.011, z))
        for way in quote(fight, f"Echthra but stay {limit}").placed:
            assert holds(way.path[-1]) or not holds(way.mover.at)


@pytest.mark.parametrize("count", [None, 3])
@pytest.mark.parametrize("seed", range(8))
def test_the_hidden_change_nothing_and_the_price_is_the_one_quoted(seed, count):
    fight = scene(seed, count=count, walls=True).begin()
    state = fight.state
    for to in PHRASES:
        fight.state = state
        quoted = quote(fight, to, partway=True)
        plain = [(way.path, way.cost) for way in quoted.placed], quoted.changes()
        tactics = game_of(fight.view).phrasing.tactics(fight.view, kandors(fight), fight["Echthra"])
        end = str(quoted.placed[0].path[-1])
        fight.add("Ghost", end, hidden=True, tier=4).add(
            "Spy", "Echthra", side="party", hidden=True
        )
        fight.do(c.Sing(character="Spy", song="Winds of Heaven", amount=5))
        quoted = quote(fight, to, partway=True)
        assert ([(way.path, way.cost) for way in quoted.placed], quoted.changes()) == plain
        view = fight.view
        assert game_of(view).phrasing.tactics(view, kandors(fight), fight["Echthra"]) == tactics
        if quoted.brief():
            made = kandors(fight.move("Kandor", to, partway=True))
            assert [(each.at, each.budget.spent) for each in made] == [
                (path[-1], cost) for path, cost in plain[0]
            ]
            assert "Ghost" not in fight.public
            assert "Spy" not in fight.public


def duel(**stats):
    fight = Fight("majesty").add("Kandor", "(0, 0)", side="party", speed=14, swiftness=9, **stats)
    return fight.add("Echthra", "(2, 0)", tier=2)


def test_with_no_ally_a_flank_is_behind():
    assert end_of(duel(), "flank Echthra") == end_of(duel(), "behind Echthra") == (3.75, 0, 0)


def test_a_flank_opposite_a_flyer_stays_out_of_the_ground():
    fight = duel().add("Uriah", "(2, 1.5, 2)", side="party")
    assert end_of(fight, "flank Echthra") == (2, -3, 0)


def test_one_who_is_overhead_comes_level_beside_her():
    fight = duel().do(c.Put(character="Kandor", at="(2, 0, 5)"))
    end = end_of(fight, "level with Echthra")
    assert end[2] == 0
    assert math.dist(end, (2, 0, 0)) >= 1.75


def test_over_a_building_is_over_its_roof():
    fight = duel().do(
        c.AddArea(name="Hut", size="4 x 4 x 3", at="(9, 0)", options={"edge": "wall"})
    )
    assert end_of(fight, "over Hut") == (9, 0, 3.75)
    assert end_of(fight, "level with the roof of Hut") == (0, 0, 3)


def test_the_boss_is_the_one_foe_of_the_highest_tier_and_her_is_the_nearest():
    fight = duel().add("Lord", "(0, 9)", tier=3).add("Herald", "(0, -9)", side="party")
    assert quote(fight, "flank the boss").target.name == "Lord"
    assert quote(fight, "get behind her").target.name == "Echthra"
    assert quote(fight, "her").target.name == "Herald"
    with pytest.raises(Refusal, match="boss"):
        quote(fight.add("Lady", "(0, 20)", tier=3), "flank the boss")


@pytest.mark.parametrize(("effect", "ap"), [(None, 3), ("Defensive Stance", 4)])
def test_leaving_her_reach_says_what_her_strike_would_cost(effect, ap):
    fight = duel().effect("Echthra", effect) if effect else duel()
    fight.begin().move("Kandor", "out of her reach")
    assert fight["Kandor"].at == (-1.1, 0, 0)
    assert f"Echthra's Strike would cost {ap} AP" in fight.public


def test_a_strike_that_would_stop_out_of_reach_is_not_paid_for():
    fight = duel().add("Imp", "(0, 7)").place("Font", "(0, -1)").begin()
    fight.move("Kandor", "strike Imp but stay within 3 of Font")
    assert (fight["Kandor"].at, fight["Kandor"].budget.spent) == ((0, 2, 0), 2)
    assert "No action for Kandor" in fight.public
    with pytest.raises(Refusal, match="can't go that way and stay within 3"):
        fight.move("Kandor", "Imp but stay within 3 of Font")


def test_a_placing_takes_an_intention_but_no_limit():
    fight = duel().add("Uriah", "flank Echthra", side="party")
    assert fight["Uriah"].at == (5, 0, 0)
    with pytest.raises(Refusal, match="Only a move can stop"):
        fight.do(c.Put(character="Uriah", at="9 north but stay within 3 of Kandor"))


def choir():
    fight = duel().add("Selah", "(-5, 0)", side="party").add("Uriah", "(1, 2)", side="party")
    return fight.do(c.Sing(character="Selah", song="Winds of Heaven", amount=2))


@pytest.mark.parametrize(
    ("who", "to", "changes", "safeguard"),
    [
        ("Kandor", "3 north", [], ""),
        ("Kandor", "9 east", ["leaves Selah's Song"], "but stay in Song"),
        ("Selah", "6 west", ["Uriah loses the Song"], "but stay in Song"),
        ("Selah", "9 west", ["Kandor and Uriah lose the Song"], "but stay in Song"),
        ("Kandor", "9 east but stay in Song", [], ""),
        ("Selah", "9 west but stay in Song", [], ""),
    ],
)
def test_a_quote_says_who_would_lose_a_song(who, to, changes, safeguard):
    fight = choir()
    quoted = quote(fight, to, [fight[who]])
    assert (quoted.changes(), quoted.safeguard()) == (changes, safeguard)


def test_a_quote_says_who_would_gain_a_song_and_a_foe_has_none_to_keep():
    fight = choir().add("Imp", "(8, 0)").do(c.Put(character="Kandor", at="(9, 3)"))
    assert quote(fight, "Selah").changes() == ["enters Selah's Song"]
    singing = quote(fight, "5 east", [fight["Selah"]])
    assert singing.changes() == ["Kandor gains the Song", "Imp hears the Song"]
    fleeing = quote(fight.move("Imp", "3 west"), "9 east", [fight["Imp"]])
    assert (fleeing.changes(), fleeing.safeguard()) == (["leaves Selah's Song"], "")


def test_a_singer_who_is_taken_along_holds_nobody_back():
    fight = duel().add("Selah", "(-2, 0)", side="party")
    fight.do(c.Sing(character="Selah", song="Winds of Heaven", amount=2))
    assert fight.move("Kandor", "20 north but stay in Song", with_="Selah")["Kandor"].at[1] == 20


def test_distance_measures_a_route_as_far_as_it_stays():
    view = choir().view
    lines = game_of(view).space.measure(view, view.state.characters[1], "9 east but stay in Song")
    assert '7"' in lines[0]


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("fla", "flank Echthra"),
        ("guard U", "guard Uriah"),
        ("guard Uriah fr", "guard Uriah from Echthra"),
        ("kee", "keep 12 from Echthra"),
        ("keep 6 from E", "keep 6 from Echthra"),
        ("max", "max range from Echthra"),
        ("out of r", "out of range of Echthra"),
        ("9 east but", "9 east but stay in Song"),
        ("9 east but stay within 8 of S", "9 east but stay within 8 of Selah"),
    ],
)
def test_a_half_typed_intention_is_completed_and_priced(typed, first):
    offered = suggestions.routes(choir().begin().view, c.Move(character="Kandor", to=typed))
    assert offered[0].value == first
    assert " AP" in offered[0].label


def offered_toward(fight, mover, target):
    view = fight.view
    return game_of(view).phrasing.tactics(view, [fight[mover]], fight[target])


def test_a_menu_offers_only_what_makes_sense_and_each_is_a_move():
    fight = choir().add("Imp", "(0, 9, 2)").do(c.Edit(character="Uriah", stats={"weapon": "bow"}))
    for mover, target, keys in (
        ("Kandor", "Echthra", "flank behind outofrangeof over"),
        ("Kandor", "Imp", "behind over levelwith"),
        ("Uriah", "Imp", "behind maxrangefrom over levelwith"),
        ("Kandor", "Selah", "guard hidebehind over"),
        ("Kandor", "Kandor", ""),
    ):
        tactics = offered_toward(fight, mover, target)
        assert [each.key for each in tactics] == keys.split()
        assert all(quote(fight, each.to, [fight[mover]]).brief() for each in tactics)


def test_a_menu_in_bands_offers_distances_and_cover():
    fight = Fight("reclaimers").place("Font").place("Crates", "close from Font")
    fight.add("Kandor", "Font", side="party").add("Thief", "far from Font").begin()
    tactics = [
        *offered_toward(fight, "Kandor", "Thief"),
        *offered_toward(fight, "Kandor", "Crates"),
    ]
    labels = ["Keep Close from Thief", "Keep Short from Thief", "Take cover behind Crates"]
    assert [each.label for each in tactics] == labels
    assert all(quote(fight, each.to).brief() for each in tactics)


def pack(game):
    fight = Fight(game).place("Font")
    at, stats = ("(5, 0)", {"swiftness": 9}) if game == "majesty" else ("close from Font", {})
    return fight.add("Imp", at, count=4, **stats).add("Hound", at).begin()


def test_part_of_a_pack_takes_the_turn_in_bands():
    fight = pack("reclaimers").move("Imp 1 and Imp 3", "Font")
    assert "the rest" not in [each.value for each in suggestions.movers(fight.view, "")]
    with pytest.raises(Refusal, match="have taken this turn"):
        fight.move("the rest", "Font")


def test_part_of_a_pack_moves_and_then_the_rest():
    fight = pack("majesty")
    with pytest.raises(Refusal, match="There are none now"):
        fight.move("the rest", "Font")
    with pytest.raises(Refusal, match="some or all of one pack"):
        fight.move("Imp 1, Hound", "Font")
    assert "Imp 1 and Imp 3" in fight.move("Imp 1, 3", "Font").public
    assert suggestions.movers(fight.view, "")[0].value == "the rest"
    assert suggestions.movers(fight.view, "Imp 2, 4")[0].value == "Imp 2, Imp 4"
    assert suggestions.routes(fight.view, c.Move(character="the rest", to="Font"))
    assert "Imp 2 and Imp 4" in fight.move("the rest", "Font").public
    with pytest.raises(Refusal, match="There are none now"):
        fight.move("the rest", "Hound")


def test_a_player_moves_no_part_of_the_hosts_pack():
    fight = pack("majesty").move("Imp 1", "Font")
    fight.context = PLAYER
    for who in ("Imp 2, Imp 3", "the rest"):
        with pytest.raises(Refusal, match=r"not yours|none now"):
            fight.move(who, "Font")


def test_a_packs_suggestion_counts_those_who_can_strike():
    fight = pack("majesty").add("Kandor", "(-3, 0)", side="party")
    offered = suggestions.routes(fight.view, c.Move(character="Imp", to="strike Kandor"))
    acting = fight.move("Imp", offered[0].label).public
    assert "· 2 can Strike" in offered[0].label
    assert "2 of them use Strike" in acting


def test_a_packs_prices_member_by_member_are_kept_off_the_card():
    fight = pack("majesty").move("Imp", "Font")
    _, *rows = fight.outcome.lines
    (kept,) = (row.text for row in rows if row not in fight.outcome.report.workings)
    assert len(rows) > 1
    assert kept.endswith('0 AP left, 1.54" from Font')  # those who stop short


def test_an_action_that_the_move_has_paid_for_costs_no_extra_ap():
    fight = duel().do(c.Put(character="Echthra", at="(6, 0)")).begin().move("Kandor", "Echthra")
    assert "for no extra AP" in fight.act("Kandor", "Charge", "Echthra").public


def line_up():
    fight = Fight("majesty").add("Tir", "(0, 6)", side="party", weapon="bow")
    fight.add("Kandor", "(0, 0)", side="party").add("Uriah", "(9, -3)", side="party")
    return fight.add("Boss", "(0, -3)").add("Shade", "(-20, 0)")


@pytest.mark.parametrize(
    ("typed", "end"),
    [
        ("hide behind Kandor", (0, 1.5, 0)),
        ("take cover behind Kandor", (0, 1.5, 0)),
        ("hide behind Kandor from Shade", (1.5, 0, 0)),
        ("behind Kandor", (0, -1.5, 0)),
        ("flank Boss with Uriah", (-3, -3, 0)),
        ("20 north, staying within 8 of Kandor", (0, 8, 0)),
        ("20 north staying within 8 of Kandor", (0, 8, 0)),
    ],
)
def test_whom_a_phrase_is_measured_against(typed, end):
    assert line_up().move("Tir", typed)["Tir"].at == end
