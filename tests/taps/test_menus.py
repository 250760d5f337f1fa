"""Go to… and Do…: an entry charges the price on it, for as long as that price holds."""

import re


def priced(message):
    return [label for label in message.options if not label.endswith("…")]


async def test_every_majesty_entry_charges_its_price(duel):
    await duel.play("""
        host: /host place name:Altar at:(0, 20)
        host: /host put character:Kandor at:(0, 0, 2)
        host: /turn give character:Echthra
        host: /turn give character:Kandor
    """)
    for opening in ("ana: pick More…", "ana: pick Echthra\nana: pick More…"):
        await duel.play(opening)
        labels, ap = priced(duel.last.reply), (await duel.character("Kandor")).budget.ap
        assert len(labels) > 8
        for label in labels:
            await duel.ask("ana: pick More…")
            told, price = await duel.play(f"ana: pick {label}"), re.search(r"(\d+) AP", label)
            if label.startswith(("Carry", "Stand Ready")):
                assert price[0] in told.partition("Echthra is up")[0], label
                await duel.play("host: /undo")
            else:
                left = (await duel.character("Kandor")).budget.ap
                assert ap - left == (int(price[1]) if price else 0), label
                await duel.play("ana: click Undo")


async def test_every_reclaimers_entry_charges_its_price(raid):
    opening = "ana: click Go to…", "ana: pick More…"
    for line in opening:
        await raid.ask(line)
    labels = [label for label in priced(raid.last.reply) if "part of the way" not in label]
    assert len(labels) > 8
    for label in labels:
        told = await raid.play(f"ana: pick {label}")
        price = re.compile(r"−\d+|no penalty")
        assert price.search(told)[0] == price.search(label)[0], label
        await raid.play("host: /undo")
        for line in opening:
            await raid.ask(line)
    assert "go part of the way" in await raid.ask("ana: pick Tower · part of the way")


async def test_a_tap_whose_price_holds_is_not_stale(duel):
    await duel.play("host: /host put character:Echthra at:(0, 7)\nhost: /host add name:Imp")
    assert "Strike for 5 AP" in await duel.play("ana: pick Strike Echthra · 5 AP")


async def test_a_stale_tap_brings_fresh_controls(duel):
    await duel.play("host: /host put character:Echthra at:(9, 0)")
    assert "stale" in await duel.ask("ana: pick Strike Echthra · 5 AP")
    assert "Strike Echthra · 7 AP" in duel.last.reply.options
    await duel.play("ana: pick Strike Echthra · 7 AP")
    assert (await duel.character("Kandor")).budget.ap == 0
    assert all(message.private or message.edit for message in duel.last.messages)


async def test_controls_work_after_a_restart(duel):
    for line in (
        "ana: pick More…",
        "ana: pick Rest",
        "ana: click Move…",
        "ana: click North",
        "ana: click Confirm",
        "host: click Host…",
        "host: click Put…",
        "host: pick Echthra",
        "host: fill At:(9, 9)",
    ):
        await duel.run("restart")
        await duel.run(line)
    kandor, echthra = await duel.character("Kandor"), await duel.character("Echthra")
    assert (kandor.at, kandor.budget.ap, echthra.at) == ((0, 1, 0), 5, (9, 9, 0))


async def test_controls_answer_only_those_who_may_use_them(duel):
    await duel.play("ben: /join name:Uriah")
    picks = ("Echthra", "Spiritual", "Somewhere", "Something", "More…")
    for line in (*(f"pick {label}" for label in picks), "click Move…", "click Target…"):
        for person in ("ben", "eve"):
            assert re.search("not yours|no character", await duel.ask(f"{person}: {line}")), line
    assert "Kandor" in await duel.ask("ben: click Pass")
    for label in ("Host…", "Add foes", "Add hidden foes", "Begin"):
        assert "Only a Host" in await duel.ask(f"ana: click {label}")


async def test_somebody_with_no_character_is_offered_join(raid):
    await raid.ask("eve: click Go to…")
    assert raid.last.reply.buttons == ["Join"]
    assert "Ash joins" in await raid.play("eve: click Join\neve: fill Name:Ash")


async def test_the_catch_up_begins_with_what_happened_to_you(duel):
    card = await duel.play("""
        ana: click Pass
        host: /host push character:Kandor distance:3 from:Echthra
        host: /effect add name:Wet character:Echthra
        host: /effect add name:Cold character:Echthra
        host: /effect add name:Sad character:Echthra
        host: click Pass
    """)
    while await duel.up() != ["Kandor"]:
        card = await duel.play("host: click Pass")
    assert re.search("^• (.*)", card, re.MULTILINE)[1].startswith("Kandor is knocked back")


async def test_many_foes_leave_room_for_the_nearest_places(raid):
    for name in ("Ogre", "Troll", "Wight", "Ghoul", "Hag", "Wolf"):
        await raid.play(f"host: /host add name:{name} at:Yard")
    entries = (await raid.run("ana: click Go to…")).reply.options
    assert {"Yard", "Keep"} <= {entry.split(" · ")[0] for entry in entries}
