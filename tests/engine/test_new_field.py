"""A field that a later Cubit adds works everywhere without being listed anywhere."""

from dataclasses import dataclass, field, replace

import pytest

from bot.encounter.commands import Rule
from bot.encounter.protocols.game import Handler
from bot.encounter.state import EffectList, Transient
from bot.games import GAMES
from bot.games.majesty.game import MajestyGame
from bot.games.majesty.state import MajestyCharacter, MajestyEncounter
from bot.parts.budgets.points.state import ActionPoints, PointsEffect


@dataclass(frozen=True, slots=True, kw_only=True)
class Wound:
    depth: int = 0
    bleeding: Transient[bool] = False


@dataclass(frozen=True, slots=True, kw_only=True)
class LaterBudget(ActionPoints):
    shouts: int = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class LaterEffect(PointsEffect):
    source: int = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class LaterCharacter(MajestyCharacter):
    budget: Transient[LaterBudget] = LaterBudget()
    effects: EffectList[LaterEffect] = ()
    wounds: dict[str, Wound] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class LaterEncounter(MajestyEncounter):
    characters: dict[int, LaterCharacter] = field(default_factory=dict)
    craters: dict[int, Wound] = field(default_factory=dict)


def wound(draft, command):
    kandor, cut = draft.state.characters[1], Wound(depth=command.cost, bleeding=True)
    draft.put(replace(kandor, wounds=kandor.wounds | {"arm": cut}))
    draft.state = replace(draft.state, craters={command.cost: cut} | draft.state.craters)
    draft.tell("Ouch.")


class LaterGame(MajestyGame):
    character_type = LaterCharacter
    encounter_type = LaterEncounter
    handlers = (Handler(Rule, wound), *MajestyGame.handlers)


@pytest.fixture
async def upgraded(duel, monkeypatch):
    """A fight with buttons posted, after a restart into a Cubit that has more fields."""
    await duel.play("ana: /effect add name:Horse amount:x2")
    assert "Too far" in await duel.ask("ana: /move to:40 north")
    monkeypatch.setitem(GAMES, "majesty", LaterGame())
    await duel.run("restart")
    assert isinstance((await duel.character("Kandor")).budget, LaterBudget)
    return duel


@pytest.mark.parametrize(("label", "price"), [("Strike", "for 3 AP"), ("Go as far", "for 7 AP")])
async def test_it_stales_no_button(upgraded, label, price):
    await upgraded.play("host: /host rule cost:2")
    assert price in await upgraded.play(f"ana: click {label}")


async def test_it_is_undone_and_redone(upgraded):
    states = [await upgraded.state()]
    for depth in (2, 5):
        await upgraded.play(f"host: /host rule cost:{depth}")
        states.append(await upgraded.state())
    for line, expected in (("/undo", 1), ("/undo", 0), ("/host redo", 1), ("/host redo", 2)):
        await upgraded.play(f"host: {line}")
        assert await upgraded.state() == states[expected]
    assert list((await upgraded.state()).craters) == [2, 5]


async def test_it_is_exported_and_kept_by_fresh_unless_it_is_transient(upgraded):
    await upgraded.play("host: /host rule cost:2")
    state = await upgraded.state()
    file = (await upgraded.run("host: /encounter export")).reply.files[0]
    await upgraded.play(f"channel copy\nhost: /encounter import file:{file}")
    assert await upgraded.state() == state
    await upgraded.play(f"channel fresh\nhost: /encounter import file:{file} fresh:yes")
    assert (await upgraded.state()).craters == {2: Wound(depth=2)}
    assert (await upgraded.character("Kandor")).wounds == {"arm": Wound(depth=2)}
