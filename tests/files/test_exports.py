import copy
import json
from dataclasses import replace
from operator import attrgetter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.encounter.history import steps as history
from bot.encounter.history.patches import changes
from bot.encounter.shapes import scene_only
from bot.encounter.state import Deed
from bot.formats.exports import packing
from bot.formats.files import describe_file
from bot.formats.stored.upgrades import FORMAT
from bot.language.refusal import Refusal
from bot.parts.budgets.points.state import Moment, PointsEffect
from bot.present import log, markup
from bot.rules import limits
from bot.store import records
from tests.files import whole_exports
from tests.files.exercise import SCENES, exercise
from tests.playing import SOAK

FIGHTS = {
    "majesty": """
        host: /encounter start game:majesty
        ana: /join name:Zoë speed:11 swiftness:5 at:(0, 0)
        host: /host place name:Altar at:(0, 9)
        host: /host add name:Imp count:2 at:(7, 0)
        host: /host add name:Lurker hidden:yes
        host: /turn begin
        ana: /effect add name:Winds of Heaven amount:2 cycles:1
        ana: /move to:1 ne then 2 up say:Aloft!
        ana: /turn end ready:yes note:if they close
        host: /move to:Zoë
        host: /host remove name:Imp 1
        host: /undo
    """,
    "reclaimers": """
        host: /encounter start game:reclaimers
        host: /host place name:Gate
        host: /host place name:Yard at:far from Gate obstacle:Fence
        ana: /join name:Zoë at:Gate
        host: /host add name:Raider at:Yard
        host: /host add name:Lurker hidden:yes at:close from Yard
        host: /turn begin
        ana: /effect add name:Bike amount:far turns:3
        ana: /move to:close toward Yard
        ana: /act what:Shoot target:Raider range:short bonus:2
        host: /move to:short away from Zoë character:Raider
        host: /undo
    """,
}


async def exported(game):
    return (await game.run("host: /encounter export")).reply.files[0].read_bytes()


@pytest.fixture(params=FIGHTS)
async def export(request, game):
    await game.play(FIGHTS[request.param])
    return await exported(game)


async def load(game, data, options="", channel="copy"):
    (game.table.base / "fight.json").write_bytes(data)
    await game.run(f"channel {channel}")
    return await game.play(f"gm: /encounter import file:fight.json {options}")


async def whole(game):
    record = await game.record()
    steps = await records.steps_before(game.table.bot.database, record.id, 10**6, 10**6)
    return record.rules, record.state, record.head, record.redo, steps


async def rewind(game, host):
    """Every state that redo and then undo lead through."""
    states = []
    for line in ["/host redo"] + ["/undo"] * 10:
        await game.play(f"{host}: {line}")
        states.append(await game.state())
    assert "nothing to undo" in await game.ask(f"{host}: /undo")
    return states


async def test_an_export_imports_to_the_same_state_and_history(game, export):
    original, states = await whole(game), await rewind(game, "host")
    assert not any(str(user).encode() in export for user in game.table.servers.names())
    await load(game, export)
    assert await whole(game) == original
    assert await rewind(game, "gm") == states


async def test_players_claim_their_characters(game, export):
    assert "/join" in await load(game, export)
    before = await game.character("Zoë")
    await game.play("ben: /join name:zoë")
    seat = (await game.record()).seating.seat_of(game.table.member("ben").id)
    assert await game.character("Zoë") == replace(before, owner=seat)
    assert "taken" in await game.ask("cleo: /join name:Zoë")


async def test_fresh_keeps_only_the_scene_and_the_cast(game, export):
    old = await game.state()
    await load(game, export, "fresh:yes")
    new = await game.state()
    assert (new.pressured, new.turn, new.places) == (False, None, old.places)
    majesty = new.game == "majesty"
    assert majesty or new.links == old.links
    kept = attrgetter("name", "hidden", "at" if majesty else "spot")
    for key, was in old.characters.items():
        now = new.characters[key]
        assert kept(now) == kept(was)
        assert (now.tally.moved, now.deeds) == (0, ())
        assert now.budget.ap == 0 if majesty else now.travel.metres == 0
    assert "nothing to undo" in await game.ask("gm: /undo")
    await game.play("gm: /turn begin")


async def test_a_newer_format_is_refused_untouched(duel, tmp_path):
    newer = json.loads(await exported(duel)) | {"format": FORMAT + 1, "state": "another shape"}
    (tmp_path / "fight.json").write_text(json.dumps(newer))
    await duel.run("channel copy")
    await duel.play("host: /encounter start game:majesty")
    assert "newer Cubit" in await duel.ask("host: /encounter import file:fight.json")


async def test_an_export_as_editors_save_it(export):
    text, clean = export.decode(), whole_exports.read(export)
    tidied = json.dumps(json.loads(text), indent=2).replace("\n", "\r\n")
    for data in (tidied.encode(), *map(text.encode, ("utf-8-sig", "utf-16"))):
        assert whole_exports.read(data) == clean
    with pytest.raises(Refusal, match="isn't Unicode"):
        whole_exports.read(
            text.replace("Imp", "Ímp").replace("Rat", "Rát").encode("cp1252", "replace")
        )
    document = json.loads(text)
    document["state"]["characters"] = dict(reversed(document["state"]["characters"].items()))
    reordered = whole_exports.read(json.dumps(document).encode())
    assert list(reordered.state.characters) == list(clean.state.characters)
    with pytest.raises(Refusal, match="Line 3 "):
        whole_exports.read(tidied.replace('"format":', "format:").encode())


async def test_a_key_or_an_id_that_is_there_twice_is_named(duel):
    text = json.dumps(json.loads(await exported(duel)))
    for once, twice, where in (
        ('"name": "Echthra"', '"hidden": true, "hidden": false, "name": "Echthra"', ".2.hidden"),
        ('"2": {"id": 2', '"1": {"id": 1', "state.characters.1"),
        ('"2": {"id": 2', '"01": {"id": 1', "state.characters.01"),
        ('"max_ap":', '"max_ap": 1, "max_ap":', "rules.turn.max_ap"),
        ('"version": 1,', '"version": 1, "version": 1,', "steps.1.version"),
        ('"seats":', '"seats": 9, "seats":', "seats"),
    ):
        with pytest.raises(Refusal, match=f"{where}: it is there twice"):
            describe_file("fight.json", text.replace(once, twice, 1).encode())
    with pytest.raises(Refusal, match="the key 2 has the id 1"):
        describe_file("fight.json", text.replace('{"id": 2', '{"id": 1', 1).encode())


@pytest.mark.soak
async def test_a_full_history_exports_imports_and_carries_over(duel, monkeypatch):
    assert limits.HISTORY == 20_000
    if not SOAK:  # all in proportion
        for limit in ("HISTORY", "EXPORT_BYTES"):
            monkeypatch.setattr(limits, limit, getattr(limits, limit) // 20)
        for limit in ("MOST_STEPS", "MOST_UNPACKED_BYTES", "_RUN_BYTES"):
            monkeypatch.setattr(packing, limit, getattr(packing, limit) // 20)
    await duel.play("ana: /move to:1 north")
    short = whole_exports.read(await exported(duel))
    last = short.steps[-1]
    more = (
        replace(last, version=n, previous=n - 1) for n in range(len(short.steps), limits.HISTORY)
    )
    data, _ = whole_exports.write(
        replace(short, steps=(*short.steps, *more), head=limits.HISTORY - 1)
    )
    await load(duel, data)
    await duel.play("gm: /move to:1 north")
    state = await duel.state()

    data = (await duel.run("gm: /encounter export")).reply.files[0].read_bytes()
    assert len(data) <= limits.EXPORT_BYTES
    again = whole_exports.read(data)
    assert (again.state, len(again.steps)) == (state, limits.HISTORY + 1)

    assert f"{limits.HISTORY:,} steps" in await duel.ask("gm: /move to:1 north")
    await duel.play("gm: click Carry")
    assert await duel.state() == state
    await duel.play("gm: /move to:1 north")
    assert (await duel.character("Kandor")).budget.ap == 4
    await duel.play("gm: /undo")
    assert await duel.state() == state


async def test_a_history_too_large_to_upload_loses_only_its_oldest_steps(duel, monkeypatch):
    full = whole_exports.read(await exported(duel))
    monkeypatch.setattr(packing, "MOST_UNPACKED_BYTES", len(whole_exports.write(full)[0]) - 1)
    data, left_out = whole_exports.write(full)
    assert left_out > 0
    assert whole_exports.read(data) == replace(full, steps=full.steps[left_out:])


def slots(value):
    """Every place in a document that holds a value."""
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from slots(value[key])


NUMBERS = [0, 1, 2, 3, 5, 99, -1, 10**8 - 1, 10**9, 10**400, 0.5, 1e-9, 1e12, -1e4, float("nan")]
WORDS = ["", " ", "party", "foes", "Falter", "Defeated", "Imp", "undo", "x\ny", "\ue000b\ue001"]
ANYTHING = [*NUMBERS[:3], *WORDS[:2], None, True, [], {}, [1, 1], [{}, {}], {"1": {}}]
EXTRAS = {
    "carry": 10**8 - 1,
    "granted": 1 - 10**8,
    "owner": 1,
    "hidden": True,
    "pack": "Imp",
    "put_off": True,
    "steps": 10**400,
    "effects": [{"name": name} for name in ("Falter", "Winds of Heaven", "Impedance", "Stuck")],
    "until": {"cycle": 0, "character": 77},
    "up": [77, 1, 1],
    "segment": 10**8 - 1,
    "cycle": 0,
    "last_movers": [77],
    "targeted": [77],
    "away": {"0": 1e11, "1": 0},
    "settings": {"order": "free", "acts_twice": "foes", "skip": 60},
}


def edit(document, random):
    part = document[random.choice(["state", "state", "state", "steps"])]
    holder, key = random.choice(list(slots(part)))
    old, way = holder[key], random.random()
    if way < 0.15:
        del holder[key]
    elif way < 0.25:
        holder[key] = copy.deepcopy(random.choice(ANYTHING))
    elif isinstance(old, bool):
        holder[key] = not old
    elif isinstance(old, int | float | str):
        holder[key] = random.choice(WORDS if isinstance(old, str) else NUMBERS)
    else:
        state = document["state"]
        parts = [state, state.get("turn"), *(h[k] for h, k in slots(state) if k == "budget")]
        parts += [h for h, k in slots(state) if k == "name"]
        name = random.choice(list(EXTRAS))
        for target in filter(lambda part: isinstance(part, dict), random.sample(parts, len(parts))):
            kept = dict(target)
            target[name] = copy.deepcopy(EXTRAS[name])
            if opened(document | {"steps": []}):
                break
            target.clear()
            target.update(kept)


def opened(document):
    try:
        return whole_exports.read(json.dumps(document).encode())
    except Refusal:
        return None


def undone(export):
    """The scene after as many steps as can be taken back."""
    steps, state = {step.version: step for step in export.steps}, export.state
    step = steps.get(export.head)
    while step:
        try:
            state = history.replay(export.rules, state, step.patch, forward=False)
        except Refusal:
            break
        yield state
        step = steps.get(step.previous)


@pytest.mark.soak
async def test_an_edited_export_is_refused_or_playable(export):
    @settings(max_examples=SCENES)
    @given(st.randoms(use_true_random=True))
    def check(random):
        document, loaded = json.loads(export), whole_exports.read(export)
        for _ in range(6):
            edited = copy.deepcopy(document)
            edit(edited, random)
            if accepted := opened(edited):
                document, loaded = edited, accepted
        for step in loaded.steps:
            markup.fit(log.log_entry(loaded.state, step, host=True, character=set()), {}, 2_000)
        states = [loaded.state, scene_only(loaded.state), *undone(loaded)]
        assert exercise(loaded.rules, random.choice([loaded.state, random.choice(states)]))

    check()


async def test_a_step_that_does_not_fit_is_refused_when_undone(duel):
    document = json.loads(await exported(duel))
    cast = document["state"]["characters"]
    document["steps"][-1]["patch"] = {"characters": [cast, cast]}
    await load(duel, json.dumps(document).encode())
    assert "doesn't fit" in await duel.ask("gm: /undo")


@pytest.mark.parametrize(
    "change",
    [
        {"carry": [9 * 10**8, 0]},
        {"speed": ["fast", 11]},
        {"name": ["Echthra", "Kandor"]},
        {"effects": [[{"name": "a\nb"}], []]},
        {"effects": [{}, {"0": {"name": "Horse"}}]},
        {"name": {"length": [1, 2]}},
        {"wings": [1, 2]},
    ],
)
async def test_undo_checks_whatever_an_edited_step_changes(duel, change):
    document = json.loads(await exported(duel))
    document["steps"][-1]["patch"] = {"characters": {"1": change}}
    await load(duel, json.dumps(document).encode())
    assert "doesn't fit" in await duel.ask("gm: /undo")


async def test_the_fullest_scene_imports_again_with_a_step_that_changed_all_of_it(duel):
    small, kandor = whole_exports.read(await exported(duel)), await duel.character("Kandor")
    until = Moment(cycle=2, segment=1, character=1)
    effects = tuple(
        PointsEffect(name=f"E{n}", times=2.0, until=until) for n in range(limits.EFFECTS)
    )
    deeds = (Deed("moved", "a, b"),) * 8
    busy = replace(kandor, effects=effects, trail=((1.0, 2.0, 3.0),) * 24, deeds=deeds)
    cast = {n: replace(busy, id=n, name=f"Imp {n}") for n in range(1, limits.CHARACTERS + 1)}
    after = replace(small.state, characters=cast, next_id=999)
    rested = {n: replace(c, effects=effects[1:], trail=c.trail[1:]) for n, c in cast.items()}
    patch = changes(replace(after, characters=rested), after)
    full = replace(small, state=after, steps=(replace(small.steps[-1], patch=patch),))
    assert whole_exports.read(whole_exports.write(full)[0]) == full
