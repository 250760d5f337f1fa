import json
import re
import tomllib

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from bot.formats import house_rules
from bot.formats.files import describe_file
from bot.language.refusal import Refusal
from bot.language.text import plain
from bot.play.decide import new_encounter
from bot.rules.ruleset import GAMES, RULESET, extend, preset
from tests.files.exercise import SCENES, exercise
from tests.playing import ROOT


async def start(game, tmp_path, name, rules):
    (tmp_path / "rules.toml").write_text(rules, "utf-8")
    await game.play(f"host: /encounter start game:{name} rules:rules.toml")


async def test_light_mode(game):
    await game.play(f"""
        host: /encounter start game:majesty rules:{ROOT}/data/light-mode.toml
        ana: /join name:Kandor speed:17
        host: /turn begin
    """)
    assert (await game.character("Kandor")).budget.ap == 4
    assert "Cycle 2" in await game.play("ana: /turn end")
    assert (await game.character("Kandor")).budget.ap == 4


async def test_close_quarters(game):
    said = await game.play(f"""
        host: /encounter start game:reclaimers rules:{ROOT}/data/close-quarters.toml
        ana: /join name:Vex
        host: /host add name:Raider
        host: /turn begin
        ana: /move to:room to Door
    """)
    assert "Room" in said
    assert "−1" in said
    assert "Floor" in await game.play("ana: /move to:11 m")
    assert (await game.character("Vex")).travel.metres == 16


async def test_bases_ap_actions_and_effects(game, tmp_path):
    rules = """
        turn.max_ap = 9
        bases = { 1 = 2, 7 = 10 }
        actions = { Strike.ap = 4, Charge = false, Leap = { ap = 1, steps = 3 } }
        effects.Mud = { kind = "rate", times = 0.5, also = ["Bog"] }
    """
    await start(game, tmp_path, "majesty", rules)
    await game.play("""
        ana: /join name:Kandor speed:11 at:(0, 0)
        host: /host add name:Titan tier:7 at:(9, 0)
        host: /turn begin
    """)
    assert "Charge" in await game.ask("ana: /act what:Charge")
    for lines, x, ap in (
        ("ana: /move to:Titan action:Strike", 3, 4),
        ("ana: /move to:3 west action:Leap", 0, 3),
        ("ana: /effect add name:Bog\nana: /move to:1 west\nrestart", -1, 1),
    ):
        await game.play(lines)
        kandor = await game.character("Kandor")
        assert (kandor.at[0], kandor.budget.ap) == (x, ap)


async def test_the_agility_table_and_conditions(game, tmp_path):
    rules = 'agility = { 2 = "close", 6 = "far" }\neffects.Lame.shift = -1'
    await start(game, tmp_path, "reclaimers", rules)
    await game.play("""
        ana: /join name:Vex
        host: /host add name:Raider agility:6
        host: /turn begin
    """)
    assert "−2" in await game.play("ana: /move to:far")
    assert "no penalty" in await game.play("ana: /turn end\nhost: /move to:far")
    assert "−1" in await game.play("host: /undo\nhost: /effect add name:Lame\nhost: /move to:far")


async def test_a_mistake_starts_nothing(game, tmp_path):
    (tmp_path / "rules.toml").write_text("[turn]\nflat_pa = 4")
    said = await game.ask("host: /encounter start game:majesty rules:rules.toml")
    assert re.search("turn.flat_pa.*flat_ap", said)
    line = f"host: /encounter start game:reclaimers rules:{ROOT}/data/light-mode.toml"
    assert "game:majesty" in await game.ask(line)


CLEAN = 'extends = "majesty"\n[turn]\nflat_ap = 4\n[actions."Épée"]\nap = 2\n'
SAVED = {
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "curly quotes": re.sub('"(.*?)"', r"“\1”", CLEAN).encode(),
    "no-break spaces": CLEAN.replace(" ", "\u00a0").encode(),
    "letter case": CLEAN.title().encode(),
    "4.0": CLEAN.replace("4", "4.0").encode(),
    "the game's title": CLEAN.replace("majesty", "Allies of Majesty").encode(),
    "a code fence": f"```toml\n{CLEAN}```".encode(),
    **{encoding: CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16")},
}


@pytest.mark.parametrize("kind", SAVED)
def test_rules_as_editors_save_them(kind):
    changes = {"turn": {"flat_ap": 4}, "actions": {"Épée": {"ap": 2}}}
    assert house_rules.read(SAVED[kind]) == extend("majesty", changes)


def test_check_lists_only_what_changes():
    text = b'extends = "majesty"\nranges.Spear = false\nactions.strike.ap = 4'
    assert describe_file("rules.toml", text).splitlines()[1:] == [
        "  ranges.Spear is dropped",
        "  actions.Strike.ap = 4",
    ]


@pytest.mark.parametrize(
    ("game", "text", "said"),
    [
        (None, "[turn]", "extends: expected"),
        ("majesty", "\n\nturn.max_ap = 4,5", "line 3"),
        ("majesty", '{"cubit": "encounter"}', "/encounter import"),
        ("majesty", "turn.max_ap = 0", "turn.max_ap: expected at least 1"),
        ("majesty", "turn.max_ap = 4.5", "turn.max_ap: expected a whole number"),
        ("majesty", "turn = 4", "turn: expected a table"),
        ("majesty", "movement.step = nan", "movement.step: expected a finite number"),
        ("majesty", "bases.1 = 'wide'", "bases.1: expected a number"),
        ("majesty", "bases.big = 2", "bases.big: expected a whole number"),
        ("majesty", "bases.1 = false", "defaults.tier: expected"),
        ("majesty", "ranges.Melee = false", "ranges.Melee: expected"),
        ("majesty", "actions.Leap.steps = 2", "actions.Leap.ap: expected a value"),
        ("majesty", "actions.Leap = { ap = 1, step = 2 }", "expected steps"),
        ("majesty", "actions.Rest.repeats = 'often'", "expected true or false"),
        ("majesty", f"actions.{'x' * 33}.ap = 1", "expected at most 32 characters"),
        ("majesty", "effects.Mud.kind = 'slow'", "effects.Mud.kind: expected 'rate'"),
        ("majesty", "effects.Mud.also = 'Bog'", "effects.Mud.also: expected a list"),
        ("reclaimers", "agility.2 = 'near'", "agility.2: expected none, reach"),
        ("reclaimers", "bands.far.length = 25", "far.length to be over 30"),
        ("reclaimers", "bands.far.name = 'close'", "five different names"),
        ("reclaimers", "bands.far.name = '20'", "bands.far.name: expected a word"),
        ("reclaimers", "bands.far.name = 'None'", "bands.far.name: expected a word"),
        ("reclaimers", "bands.far.name = 'Now then there'", "bands.far.name: expected a word"),
    ],
)
def test_a_mistake_gets_the_key_and_what_was_expected(game, text, said):
    with pytest.raises(Refusal) as refusal:
        house_rules.read(text.encode(), game)
    assert said in plain(str(refusal.value))


def keys(table, path=()):
    for key, value in table.items():
        yield (*path, key), value
        if isinstance(value, dict):
            yield from keys(value, (*path, key))


BAND_KEYS = ["none", "reach", "far", "impossible"]
KINDS = ["rate", "stance", "first steps", "falter", "faster", "slower", "immobile", "out", "label"]


def extremes(path, value):
    """Values at the edge of what a key allows; false drops it."""
    if isinstance(value, bool | dict):
        return [False] if isinstance(value, dict) else [not value]
    if isinstance(value, int):
        return [1, 99] + [0] * (not value) + [-4] * (path[-1] == "shift")
    if isinstance(value, float):
        return [0.01, 100] + [-100] * (path[-1] == "plus") + [10_000] * (value > 1)
    words = {"kind": KINDS, "lasts": ["next turn", "cycle"], "name": ["*", "W" * 32, "Far Out"]}
    words |= {"also": [["Horse"]], "first_on_tie": ["foes"]}
    return words.get(path[-1], BAND_KEYS)


def rule_lines(game):
    """A strategy for each section, so that the many keys of effects don't crowd out the rest."""
    sections = {}
    for path, value in keys(preset(game).model_dump(mode="json")):
        if len(path) > 1:
            key = ".".join(map(json.dumps, path))
            lines = [(path, f"{key} = {json.dumps(new)}") for new in extremes(path, value)]
            sections.setdefault(path[0], []).extend(lines)
    return st.one_of(*map(st.sampled_from, sections.values()))


@pytest.mark.soak
@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=SCENES)
@given(data=st.data())
def test_no_rules_that_are_accepted_break_play(game, data):
    rules, text, effects = None, "", []
    for path, line in data.draw(st.lists(rule_lines(game), min_size=3, max_size=12)):
        try:
            rules = house_rules.read(f"{text}{line}\n".encode(), game)
        except Refusal:
            continue
        text += f"{line}\n"
        effects += [path[1]] * (path[0] == "effects")
    assume(rules)
    assert RULESET.validate_json(rules.model_dump_json()) == rules
    assert exercise(rules, new_encounter(rules, None), effects[:3])


def test_the_manual_names_every_key_and_its_examples_are_accepted():
    page = (ROOT / "docs/files.md").read_text("utf-8")
    for game in GAMES:
        for path, value in keys(preset(game).model_dump(mode="json")):
            if path[-1].islower() and not isinstance(value, dict) and path != ("game",):
                assert re.search(rf"[`.]{path[-1]}`", page), path
    examples = re.findall(r"(?s)```toml\n(.*?)```", page)
    games = [house_rules.read(example.encode()).game for example in examples]
    assert games == [tomllib.loads(example)["extends"] for example in examples] == list(GAMES)
