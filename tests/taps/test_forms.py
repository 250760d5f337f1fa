"""Each form gives the command that its fields are named after."""

from dataclasses import replace

import pytest

from tests.playing import as_read

PANEL = "host: click Host…\n"
FORMS = {
    "join": "ben: click Join",
    "add": "host: click Add foes",
    "move": "ana: pick Somewhere else…",
    "act": "ana: pick Something else…",
    "song": "ana: pick Winds of Heaven…",
    "effect": PANEL + "host: click Add an effect…\nhost: pick Echthra",
    "push": PANEL + "host: click Push…\nhost: pick Echthra",
    "put": PANEL + "host: click Put…\nhost: pick Echthra",
    "place": PANEL + "host: pick Add a place",
    "rule": PANEL + "host: pick Rule on the last move",
}


async def fill(game, form):
    """Open a form. Returns how the line that submits it begins."""
    for line in FORMS[form].splitlines():
        await game.run(line)
    assert game.last.form
    return line.partition(":")[0] + ": fill "


def without_ids(state):
    """What is added again gets new ids, and the second join is worded for a saved character."""
    things = [replace(thing, id=0) for thing in state.things]
    return things, replace(state, characters={}, places={}, next_id=0, news={})


@pytest.mark.parametrize(
    ("form", "answers", "typed"),
    [
        ("join", "Name:Uriah Speed:9 At:(1, 5)", "ben: /join name:Uriah speed:9 at:(1, 5)"),
        ("join", "Name:", "ben: /join"),
        ("add", "Name:Imp Count:2 Tier:0", "host: /host add name:Imp count:2 tier:0"),
        ("move", "To:3 north Say:Ha", "ana: /move to:3 north say:Ha"),
        ("act", "What:Pray AP:2 Target:Ech", "ana: /act what:Pray ap:2 target:Ech"),
        ("song", "Amount:2", "ana: /sing song:Winds of Heaven amount:2"),
        ("effect", "Name:Wet Turns:2", "host: /effect add name:Wet turns:2 character:Echthra"),
        ("push", "Distance:3", "host: /host push character:Echthra distance:3 from:Kandor"),
        ("put", "At:(2, 9)", "host: /host put character:Echthra at:(2, 9)"),
        ("place", "Name:Altar At:(4, 4)", "host: /host place name:Altar at:(4, 4)"),
        ("rule", "Cost:0 Reason:Ice", "host: /host rule cost:0 reason:Ice"),
    ],
)
async def test_a_form_does_what_its_command_does(duel, form, answers, typed):
    await duel.play("ana: /move to:1 west")
    await duel.play(await fill(duel, form) + answers)
    by_form = await duel.state()
    await duel.play(f"host: /undo\n{typed}")
    assert without_ids(await duel.state()) == without_ids(by_form)


async def test_a_bad_answer_is_refused_by_its_fields_name(duel):
    for form, answers, named in (
        ("join", "Speed:fast", "Speed"),
        ("join", "Speed:0", "Speed"),
        ("join", "Speed:" + "9" * 30, "Speed"),
        ("add", "Name:Imp Count:2.5", "Count"),
        ("add", "Name:Imp Count:0", "count"),
        ("add", "Name:Imp Count:51", "50"),
        ("add", "Name:Imp Tier:9", "Tier"),
        ("add", "Name:" + "x" * 40, "32"),
        ("add", "Name:\u200b", "name"),
        ("move", "To:behind the altar", "altar"),
        ("act", "What:Pray AP:-1", "AP"),
        ("song", "Amount:lots", "lots"),
        ("effect", "Name:Wet Turns:0", "turns"),
        ("push", "Distance:far", "far"),
        ("put", "At:Narnia", "Narnia"),
        ("place", "Name:Kandor", "Kandor"),
        ("rule", "Cost:x", "Cost"),
        ("rule", "Cost:", "cost"),
    ):
        refusal = await duel.ask(await fill(duel, form) + answers)
        assert named.lower() in refusal.lower(), answers


async def test_markup_and_everyone_in_a_name_stay_text(duel):
    for form, name in (("join", "**Bold** _x_"), ("add", "@everyone"), ("place", "`||Pit||`")):
        await duel.play(await fill(duel, form) + f"Name:{name}")
        public = next(message for message in duel.last.messages if not message.private)
        assert name in as_read(public.text)
        assert name not in public.text
        assert public.pings == []


async def test_a_form_sent_after_its_turn_changes_nothing(duel):
    submit = await fill(duel, "move")
    await duel.play("host: /turn end")
    assert "That turn is over" in await duel.ask(submit + "To:1 north")


async def test_newcomers_can_be_placed_by_hand_and_change_sides(duel):
    await duel.play("""
        host: click Add foes
        host: fill Name:Dove
        host: pick Somewhere else…
        host: fill At:(1, 8)
        host: click Make them allies
    """)
    dove = await duel.character("Dove")
    assert (dove.at, dove.side) == ((1, 8, 0), "party")
    assert duel.last.reply.edit
    assert "Make them foes" in duel.last.reply.buttons
