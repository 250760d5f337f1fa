"""Users' text never pings, formats or links. A CommonMark parser with autolinks is the judge."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.language.text import CLOSE, OPEN, SPLIT, block, bold, clean, code, named, quoted
from bot.present.markup import render

READER = MarkdownIt("commonmark", {"linkify": True}).enable(["linkify", "strikethrough"])
# What Discord adds: spoilers, mentions, timestamps, custom emoji, small print and shortcodes.
DISCORDS_OWN = re.compile(r"\|\||<[@#:/]|<[at]:|^-# |:[a-z_]+:", re.MULTILINE)
CUBITS_OWN = {"paragraph_open", "paragraph_close", "inline", "text", "softbreak", "fence"}
CUBITS_OWN |= {"strong_open", "strong_close", "code_inline"}


def shown(markdown):
    """The text that a reader sees, provided that it holds no format but Cubit's bold and code."""
    assert not re.search(r"@everyone|@here|@[!&]?[0-9]{15}", markdown), markdown
    outside_code = re.sub(r"(?s)\\.|```.*?```|`[^`]*`", " ", markdown)
    assert not DISCORDS_OWN.search(outside_code), markdown
    tokens = [t for block in READER.parse(markdown) for t in (block, *(block.children or ()))]
    assert {token.type for token in tokens} <= CUBITS_OWN, markdown
    seen = (t.content or "\n" * (t.type == "softbreak") for t in tokens if t.type != "inline")
    return re.sub("[\u200b\u2068\u2069]", "", "".join(seen))


PIECES = (
    "* ** _ __ ~~ || ` ``` \\ [a](https://example.com) https://example.com discord.gg/a <@123> "
    "<@&123456789012345678> <#1> <t:1:R> <:a:1> :fire: @everyone @here # -# - + > >>> 1. 100. 1) "
    f"=== --- &amp; <b> ! ( ) a Zoë🔥 1 . @ : // {OPEN}b{SPLIT}x{CLOSE} \u202e \n"
).split(" ")
TYPED = st.lists(st.sampled_from([*PIECES, " "]), min_size=1, max_size=5).map("".join) | st.text()


@pytest.mark.soak
@given(st.lists(TYPED.map(clean).filter(bool), min_size=5, max_size=5))
def test_text_is_shown_as_typed_in_every_style(texts):
    for text in texts:
        for sentence, expected in (
            (text, text),
            (f"{named(1, text)}. Next", f"{text}. Next"),
            (f"{named(1, text)} moves", f"{text} moves"),
            (f"Up:\n{text}", f"Up:\n{text}"),
            (f"{bold(text)} says “{quoted(1, text)}”", f"{text} says “{text}”"),
            (f"Try {code(text)} or {code('/move')}.", f"Try {text} or /move."),
            (block(f"{text}\n{text}"), f"{text}\n{text}\n"),
        ):
            assert shown(render(sentence, {})) == expected


MARKS = [f"{OPEN}{kind}1{SPLIT}" for kind in "bcpnq"]


@pytest.mark.soak
@given(st.lists(st.tuples(st.sampled_from(["", *MARKS]), TYPED), max_size=4))
def test_marks_forged_in_an_export_let_nothing_else_through(spans):
    sentence = "• " + "".join(f"{mark}{text}{CLOSE}" for mark, text in spans)
    assert shown(render(sentence, {})).startswith("•")


@pytest.mark.parametrize(
    "text",
    [
        "Kandor",
        "Imp 2",
        "Zoë🔥",
        "O'Hara",
        "Jean-Luc",
        "Dr. Who",
        "R2-D2",
        "Salt & Iron",
        'moves 1.5" to (12, −5): 3 AP left.',
        "Imp #2 (hurt)",
        "3 Witches",
        "At 12:30, go!",
        "a@b",
    ],
)
def test_ordinary_text_gets_no_backslash(text):
    assert render(text, {}) == text
    assert "\\" not in render(bold(text), {})


CASE_12 = ["@everyone", "<@123>", "_Ash_", "Zoë🔥", "```", "[a](https://example.com)", "# ||x||"]
MAJESTY = """
    host: /encounter start game:majesty name:{0}
    ana: /join name:{0} swiftness:5 at:(0, 0)
    host: /host place name:{0} P at:(0, 5)
    ana: /effect add name:{0}
    host: /turn begin
    ana: /move to:{0} P say:{0}
    host: /host rule cost:1 reason:{0}
    ana: /act what:{0} ap:1
    ana: /turn end ready:yes note:{0}
    host: /undo
    ana: /move to:zzz {0}
    ana: /distance
    ana: /board
    ana: /log
    host: /encounter end
"""
RECLAIMERS = """
    host: /encounter start game:reclaimers rules:rules.toml
    host: /host place name:Gate
    host: /host place name:Yard at:close from Gate obstacle:{0}
    host: /encounter import file:foes.csv
    host: /turn begin
    host: /move to:Yard
    host: click Cleared
    host: /board
    host: /encounter export
    channel copy
    host: /encounter import file:encounter.json
    host: /log
"""


async def everything_said(game, script, text):
    """Each message as it is read, having checked that none pings anybody but whoever is up."""
    seen = []
    for line in script.format(text).strip().splitlines():
        for message in (await game.run(line)).messages:
            ids = "|".join(map(str, game.table.servers.names()))
            assert set(message.pings) <= {"ana", "host"}
            seen.append(shown(re.sub(rf"<@(?:{ids})>|<t:[0-9]+:R>", "someone", message.text)))
        if re.search(r"/(join|move|effect|act|distance|board|log)|rule |note:|foes", line):
            assert any(text in said for said in seen[-len(game.last.messages) :]), line
    return "\n".join(seen)


@pytest.mark.parametrize("text", CASE_12)
async def test_case_12_names_notes_and_titles(game, text):
    said = await everything_said(game, MAJESTY, text)
    assert f"“{text}”" in said
    assert (await game.state()).name == text


@pytest.mark.parametrize("text", ["@everyone _a_ ``` <@123>", "[a](https://example.com)"])
async def test_case_12_obstacles_house_rules_and_imports(game, tmp_path, text):
    rules = f"extends = 'reclaimers'\ntitle = '{text}'\nbands.close.name = 'C {text}'"
    (tmp_path / "rules.toml").write_text(rules)
    (tmp_path / "foes.csv").write_text(f"name,side,at\n{text},party,Gate")
    assert f"C {text}" in await everything_said(game, RECLAIMERS, text)
    assert (await game.character(text)).tally.moved == 10


async def test_any_emoji_may_name_an_encounter(game):
    name = "👨\u200d👩\u200d👧 \U0001fae8"
    await game.play(f"host: /encounter start game:majesty name:{name}")
    assert (await game.state()).name == name


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        (f"{named(1, 'שרה 2', stress=True)}: 1–2 AP", "**<שרה 2>**: 1–2 AP"),
        ("to باب القلعة, מזבח for 1–2 AP", "to <باب القلعة>, <מזבח> for 1–2 AP"),
        (f"“{quoted(1, 'אחת, שתיים!')}”", "“<אחת, שתיים!>”"),
        (f"{named(1, 'Zoë')}: 1–2 AP", "Zoë: 1–2 AP"),
    ],
)
def test_what_runs_right_to_left_is_isolated(sentence, expected):
    assert render(sentence, {}) == expected.replace("<", "\u2068").replace(">", "\u2069")


async def test_a_right_to_left_name_is_isolated_in_labels_and_is_read_back(duel):
    await duel.play("host: /host edit character:Echthra name:שרה")
    label = (await duel.run("ana: type /move to:ש")).choices[0]
    assert label.startswith("\u2068שרה\u2069 · 7")
    assert "for 4 AP" in await duel.play(f"ana: /move to:{label}")
    assert duel.last.reply.buttons[0].startswith("Strike \u2068שרה\u2069 · 1 AP")
