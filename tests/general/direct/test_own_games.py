"""House rules over a game that is only a file."""

import re

import pytest

from bot.encounter import commands as c
from bot.encounter.prompts import Choice
from bot.formats import house_rules
from bot.games import GAMES
from bot.language.refusal import Refusal
from bot.language.text import plain
from bot.present.help import help_screen
from tests.fight import HOST, PLAYER, Fight
from tests.playing import ROOT

PAGE = (ROOT / "docs/other-games.md").read_text("utf-8")
FILES = [key for key, game in GAMES.items() if not game.featured]


def playing(text):
    rules = house_rules.read(text.encode())
    fight = Fight(rules.game)
    fight.rules = rules
    return fight


def test_the_two_games_that_cubit_is_for_come_first():
    assert [*GAMES][:2] == ["majesty", "reclaimers"]
    assert sorted(FILES) == ["5e", "hexes", "inches", "three-action", "zones"]


def test_every_word_can_be_renamed():
    fight = playing("""
        extends = "5e"
        title = "Paces"
        space = { unit = "paces", cell = 2, size = "Folk" }
        move = { speed = 6, name = "Hustle", safe = "Slip away" }
        turn.attack = "Smite"
        sizes.Folk = 1
        counters = { HP = false, Grit = { least = 0 } }
    """)
    fight.add("Mira", "C3", side="party", initiative="9").add("Ogre", "B3", initiative="1").begin()
    with pytest.raises(Choice, match="needs Hustle: it is 8 paces"):
        fight.move("Mira", "G3")
    said = fight.move("Mira", "8 paces east", action="slip away and hustle").public
    assert said.startswith("Mira uses Slip away and Hustle, and moves to G3")
    assert said.endswith("for 8 paces.\n4 paces left")
    told = plain(" ".join(help_screen(fight.view)))
    assert "Grit" in told
    assert not re.search(r"\b(ft|Dash|Disengage|HP|5E)\b", told)


METRIC = 'extends = "three-action"\nspace = { unit = "m", cell = 1.5 }\nmove.speed = 7.5'


@pytest.mark.parametrize("speed", [None, "7.5", "7,5 m", "5 squares", "7,5 m, fly 13,5 m"])
def test_a_metric_table_strides_five_cells_of_a_metre_and_a_half(speed):
    fight = playing(METRIC)
    stats = {"initiative": "9", "reach": "4.5"} | ({"speed": speed} if speed else {})
    fight.do(c.Add(name="Mira", at="A1", side="party", stats=stats)).begin()
    assert (fight["Mira"].speed, fight["Mira"].reach) == (7.5, 4.5)
    assert "7.5 m to F1 for 1 action" in fight.move("Mira", "F1").public
    assert "9 m to L1 for 2 actions" in fight.move("Mira", "9 m east").public


@pytest.mark.parametrize(("unit", "same"), [("Feet", "ft"), ("Paces", "pace")])
def test_a_unit_is_one_and_the_same_however_it_is_written(unit, same):
    assert Fight("5e", space={"unit": unit}).rules.unit == same


def test_zones_are_never_split():
    with pytest.raises(Refusal, match=r"move\.speed: expected a whole number of zones"):
        playing('extends = "zones"\nmove.speed = 1.5')
    with pytest.raises(Refusal, match="Speed must be a whole number"):
        Fight("zones").add("Imp", speed="1.5")


def test_a_mistyped_phrase_names_no_other_unit():
    fight = playing('extends = "inches"\nspace.unit = "cm"').add("Mira", side="party").add("Imp")
    with pytest.raises(Refusal, match="needs a length and a name"):
        fight.move("Mira", "within 12 of")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ('space.kind = "graph"', "space.kind: expected cells"),
        ('space.diagonals = "odd"', "space.diagonals: expected 'equal' or 'alternating'"),
        ("space.cell = 0", "space.cell: expected at least 0.01"),
        ("move.sped = 4", "move.sped: no such key; expected speed"),
        ('move.speed = "fast"', "move.speed: expected a number"),
        ('move.split = "no"', "move.split: expected true or false"),
        ("move.provokes = true", "move.provokes: expected 'leaving reach'"),
        ('turn.order = "random"', "turn.order: expected 'initiative', 'sides' or 'free'"),
        ('turn.die = "d20"', "turn.die: expected a whole number"),
        ("turn.actions = 10", "turn.actions: expected at most 9"),
        ("sizes.Titan = 11", "sizes.Titan: expected at most 10"),
        ("effects.Web = { slow = 2 }", "effects.Web.slow: no such key"),
        ("ranges.Bow = 60", "ranges: no such key"),
    ],
)
def test_a_mistake_is_refused_with_its_key_and_what_was_expected(line, said):
    with pytest.raises(Refusal) as refusal:
        house_rules.read(f'extends = "5e"\n{line}'.encode())
    assert said in plain(str(refusal.value))


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ('space.size = "Wee"', "space.size: expected a size that is listed under sizes"),
        ("move = { free = 0, extra = 0 }", "move.free: expected at least 1 while move.extra is 0"),
        ('move.safe = "dash"', "move.name: expected another word than move.safe and turn.attack"),
    ],
)
def test_keys_that_do_not_fit_together_are_refused(line, said):
    with pytest.raises(Refusal, match=rf"\b{said}\b"):
        house_rules.read(f'extends = "5e"\n{line}'.encode())


def test_a_mistake_in_a_table_that_the_preset_leaves_empty_is_refused_too():
    with pytest.raises(Refusal, match="expected a number"):
        house_rules.read(b'extends = "zones"\nsizes.Big = { across = 2 }')


@pytest.mark.parametrize("written", ['{ kind = "out" }', "{ out = true }"])
def test_an_effect_is_written_as_in_either_of_the_other_rulesets(written):
    assert "Asleep" in playing(f'extends = "zones"\neffects.Asleep = {written}').rules.out_effects


def test_an_effect_may_fly_or_take_its_bearer_out_but_not_both():
    rules = playing('extends = "5e"\neffects.Wings = { flies = true }').rules
    kinds = [rules.kind_of(name) for name in ("Wings", "Defeated", "Blessed")]
    assert kinds == ["flying", "out", "label"]
    assert [rules.effects[name].holds_fast for name in ("Wings", "Defeated")] == [False, True]
    with pytest.raises(Refusal, match=r"Ghost\.flies"):
        playing('extends = "5e"\neffects.Ghost = { out = true, flies = true }')


def test_sizes_rank_by_their_width_and_the_usual_one_is_spelled_as_listed():
    rules = playing('extends = "5e"\nspace.size = "folk"\nsizes.Folk = 1.5').rules
    assert (rules.usual_size, GAMES["zones"].preset.usual_size) == ("Folk", "")
    ranked = sorted(rules.sizes, key=rules.size_ranks.get)
    assert ranked == ["Tiny", "Small", "Medium", "Folk", "Large", "Huge", "Gargantuan"]


def test_a_base_is_so_many_cells_wide_and_one_where_there_are_no_sizes():
    rules = playing('extends = "inches"\nspace.cell = 2.5').rules
    assert (rules.base_width("Large"), rules.widest_base) == (5, 10)
    rules = rules.model_copy(update={"sizes": {}})
    assert (rules.base_width(""), rules.widest_base) == (2.5, 2.5)


def test_moves_take_actions_only_where_those_are_counted_and_no_move_is_free():
    assert [game for game in FILES if GAMES[game].preset.moves_take_actions] == ["three-action"]
    assert not Fight("5e", turn={"actions": 2}).rules.moves_take_actions


def test_the_manuals_game_plays():
    (example,) = re.findall(r"(?s)```toml\n(.*?)```", PAGE)
    fight = playing(example).add("Lancer", "C3", side="party").do(c.Begin())
    assert "4 hexes to C7 for 2 actions" in fight.move("Lancer", "C7").public


@pytest.mark.parametrize("game", FILES)
def test_the_manual_names_every_key(game):
    rules = GAMES[game].preset.model_dump()
    for table in ("space", "move", "turn"):
        assert [key for key in rules[table] if f"`{table}.{key}`" not in PAGE] == []


@pytest.mark.parametrize(("game", "size"), [("5e", "5"), ("inches", "2"), ("zones", "here")])
def test_an_area_called_solid_is_solid_and_only_a_host_adds_it(game, size):
    fight = Fight(game, effects={"Solid": {"kind": "solid"}}).place("Hall")
    fight.context = PLAYER
    wall = c.AddArea(name="Solid", size=size, at="Hall")
    with pytest.raises(Refusal, match="Only a Host may add a Solid area"):
        fight.do(c.Join(name="Vex", display_name="ana")).do(wall)
    fight.context = HOST
    assert [area.effect.name for area in fight.do(wall).state.areas.values()] == ["Solid"]
