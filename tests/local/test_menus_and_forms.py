import pytest

from bot.local.exchange import LineError


@pytest.fixture
async def opened(table):
    await table.run("ana: /join")
    return await table.run("ana: click Join")


async def test_a_message_lists_the_entries_of_all_its_menus(table):
    reply = (await table.run("ana: /menu labels:Altar,Door;Strike")).reply
    assert (reply.to_json()["options"], reply.buttons) == (["Altar", "Door", "Strike"], [])


async def test_pick_finds_the_newest_visible_menu_that_has_the_entry(table):
    await table.run("ana: /menu labels:Go far,Altar,door;Go")
    await table.run("ana: /menu labels:Door")
    await table.run("ben: /menu labels:Altar steps private:yes")
    for line, chosen in [
        ("ana: pick Alt", "Altar in choose:0"),
        ("ben: pick Alt", "Altar steps in choose:0"),
        ("ana: pick Go", "Go in choose:1"),
        ("ana: pick go F", "Go far in choose:0"),
        ("ana: pick Do", "Door in choose:0"),
        ("ana: pick do", "door in choose:0"),
    ]:
        reply = (await table.run(line)).reply
        assert (reply.text, reply.edit) == (f"chose v:{chosen}", True)
    await table.run("restart")
    assert (await table.run("ana: pick Altar")).text == "chose v:Altar in choose:0"
    await table.run("channel elsewhere")
    with pytest.raises(LineError, match="no menu"):
        await table.run("ana: pick Altar")


async def test_pick_takes_several_entries_only_where_the_menu_does(table):
    await table.run("ana: /menu labels:Imp 1,Imp 2,Shade")
    with pytest.raises(LineError, match="no menu"):
        await table.run("ana: pick Imp 2, Sh")
    await table.run("ana: /menu labels:Imp 1,Imp 2,Shade most:2")
    assert (await table.run("ana: pick Imp 2, Sh")).text == "chose v:Imp 2+v:Shade in choose:0"


async def test_pick_chooses_a_member(table):
    await table.run("ben: /members")
    assert (await table.run("ana: pick ben")).text == "chose ben in choose:member"


async def test_a_line_reports_the_form_that_it_opened(opened):
    assert opened.to_json()["form"] == ["Name", "Speed", "Last name", "Side", "Sheet"]
    assert opened.messages == []


@pytest.mark.parametrize(
    ("fields", "text"),
    [
        ("Name:Kandor", "Kandor|10|Doe|v:Party"),
        ("speed:11 NAME:Sir K: x", "Sir K: x|11|Doe|v:Party"),
        ("Last name:the Bold Name:K", "K|10|the Bold|v:Party"),
        ("Name:K Last name: Side:fo", "K|10||v:Foes"),
        ("Name:K Sheet:a.txt", "K|10|Doe|v:Party|one"),
        ("Name:K Sheet:a.txt, b.txt", "K|10|Doe|v:Party|one|two"),
    ],
)
async def test_fill_submits_the_form_and_keeps_its_defaults(table, opened, tmp_path, fields, text):
    (tmp_path / "a.txt").write_text("one")
    (tmp_path / "b.txt").write_text("two")
    exchange = await table.run(f"ana: fill {fields}")
    assert (exchange.text, exchange.form) == (text, [])


@pytest.mark.parametrize(
    ("fields", "text"),
    [
        ("", "True|None"),
        ("Hidden:no Tier:two Songs:war, joy Owner:ana", "False|Two|v:War|v:Joy|ana"),
    ],
)
async def test_fill_takes_every_kind_of_choice(table, fields, text):
    await table.run("ana: /survey")
    assert (await table.run(f"ana: fill {fields}")).text == text


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ("", "needs `Name:`"),
        ("Name:K Speed:", "needs `Speed:`"),
        ("Nom:K", "has Name:, Speed:, .* `Nom:K` fits nowhere"),
        ("Name:K name:L", "`Name:` is given twice"),
        ("Name:Kandor the Bold", "`Name:` takes 1 to 12 characters, not 15"),
        ("Name:K Side:Us", "`Side:` takes Party or Foes, not `Us`"),
        ("Name:K Sheet:none.txt", "no file"),
    ],
)
async def test_a_form_that_cannot_be_sent_stays_open(table, opened, fields, cause):
    with pytest.raises(LineError, match=cause) as caught:
        await table.run(f"ana: fill {fields}")
    assert caught.value.exchange is None
    assert (await table.run("ana: fill Name:K")).text.startswith("K|")


async def test_a_form_is_filled_once_by_whoever_opened_it(table, opened):
    with pytest.raises(LineError, match="ben has no form open"):
        await table.run("ben: fill Name:B")
    await table.run("ben: click Join")
    assert (await table.run("ana: fill Name:A")).text.startswith("A|")
    assert (await table.run("ben: fill Name:B")).text.startswith("B|")
    with pytest.raises(LineError, match="ana has no form open"):
        await table.run("ana: fill Name:A")


async def test_a_form_may_not_answer_a_form(table, opened):
    with pytest.raises(LineError, match="a form in answer to a form"):
        await table.run("ana: fill Name:again")


async def test_a_direct_message_is_private_and_names_its_reader(table):
    reply, direct = (await table.run("ana: /whisper member:ben text:psst")).to_json()["messages"]
    assert (reply["private"], reply["to"]) == (False, None)
    assert (direct["private"], direct["to"], direct["pings"]) == (True, "ben", [])
    assert direct["text"].endswith("psst")
