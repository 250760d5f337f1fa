"""Timed effects and areas end when they should, whoever bears them."""

import random
import re
from contextlib import suppress
from dataclasses import replace

import pytest

from bot.encounter import commands as c
from bot.encounter.protocols.game import game_of
from bot.games.majesty import strikes
from bot.language.refusal import Refusal
from bot.language.text import plain
from bot.parts.budgets.points.commands import PointsAddArea, PointsAddEffect
from bot.play.scenes import scene_of
from bot.present.board import board_rows
from tests.fight import Fight
from tests.properties import durations


def war(**boss):
    """Kandor, Boss and Sera play in that order, once a Cycle unless Boss is faster."""
    fight = Fight("majesty").add("Kandor", "(0, 0)", side="party", speed=7, swiftness=5)
    fight.add("Boss", "(9, 0)", **{"speed": 7, "swiftness": 3} | boss)
    return fight.add("Sera", "(0, 5)", side="party", speed=7, swiftness=1).begin()


def timed(fight, who="Boss"):
    fight.do(PointsAddArea(name="Smoke", size="2", on=who, turns=2))
    return fight.do(c.AddEffect(character=who, name="Burning", turns=2))


def when_it_ends(fight):
    """The Cycle, and who is up, when Smoke is first gone. Its end is on that card."""
    for _ in range(12):
        if not fight.end_turn().state.areas:
            assert "Smoke has ended." in fight.card
            assert "Burning" not in {e.name for e in fight["Boss"].effects}
            return fight.state.turn.cycle, fight.state.up[0].name
    return None


@pytest.mark.parametrize(("speed", "end"), [(7, (2, "Sera")), (14, (2, "Kandor"))])
def test_the_turns_of_the_fallen_and_of_bystanders_count_when_they_would_have_come(speed, end):
    assert when_it_ends(timed(war(speed=speed))) == end
    assert when_it_ends(timed(war(speed=speed)).effect("Boss", "Defeated")) == end
    assert when_it_ends(timed(war(speed=speed, side="bystanders"))) == end


def test_an_area_ends_though_whoever_times_it_falls_in_that_turn():
    fight = war().end_turn().do(PointsAddArea(name="Smoke", size="2", at="(3, 3)", turns=2))
    assert when_it_ends(fight.effect("Boss", "Defeated")) == (2, "Sera")


def test_a_turn_that_is_missed_counts_once_through_pauses_handovers_and_renames():
    fight = timed(war()).effect("Boss", "Defeated").end_turn()
    fight.do(c.Pause()).begin().do(c.Give(character="Kandor")).end_turn()
    fight.do(c.Edit(character="Boss", name="Chief")).do(c.Edit(character="Chief", name="Boss"))
    assert when_it_ends(fight) == (2, "Sera")


def test_the_fallen_of_a_pack_count_its_turns_as_they_end():
    fight = timed(war(count=3), "Boss 1").effect("Boss 1", "Defeated")
    left = []
    for _ in range(2):
        left += [area.turns for area in fight.end_turn().state.areas.values()]
    assert left == [2, 1]


def test_a_stance_and_readied_ap_lapse_on_the_fallen():
    fight = war().end_turn().effect("Boss", "Defensive Stance").end_turn(ready=True)
    fight.effect("Boss", "Defeated").end_turn()
    assert (len(fight["Boss"].effects), fight["Boss"].budget.ap) == (2, 7)
    assert "Defensive Stance has ended for Boss." in fight.end_turn().card
    assert (fight["Boss"].budget.ap, fight["Boss"].budget.ready) == (0, None)


def test_one_who_is_revived_after_its_place_still_plays_in_that_segment():
    fight = war().effect("Boss", "Defeated").end_turn()
    fight.do(c.RemoveEffect(character="Boss", name="Defeated")).end_turn()
    assert (fight.state.turn.cycle, fight.state.up[0].name) == (1, "Boss")


def test_the_hidden_fallen_leave_no_trace_on_a_card():
    def cards(fight):
        timed(fight).effect("Boss", "Defeated")
        return [(fight.end_turn().card, fight.public) for _ in range(5)]

    haunted = war().add("Ghost", "(9, 9)", hidden=True, speed=30, swiftness=4)
    timed(haunted.effect("Ghost", "Defeated"), "Ghost")
    assert cards(haunted) == cards(war())


def shaken(game, rng):
    """A fight in which some are out, hidden, bystanders or away, with timers on any of them."""
    fight, names = Fight(game), ["Kandor", "Sera", "Boss", "Imp", "Pastor"]
    for name, side in zip(names, ["party", "party", "foes", "foes", "bystanders"], strict=True):
        stats = {"speed": rng.choice((3, 10, 21))} if game == "majesty" else {}
        fight.add(name, side=side, count=2 if name == "Imp" else None, **stats)
    sera = replace(fight["Sera"], owner=1)
    fight.state = replace(fight.state, characters=fight.state.characters | {sera.id: sera})
    fight.set(secret_turns=rng.choice(("wait", "pass"))).begin()
    for _ in range(8):
        who = rng.choice([*names[1:3], "Imp 1", "Pastor"])
        changes = [
            c.AddEffect(character=who, name="Defeated"),
            c.AddEffect(character=who, name="Burning", turns=rng.choice((1, 3))),
            c.Hide(character=who, hidden=True),
            c.Give(character=who),
            c.EndTurn(),
            *(
                [
                    PointsAddEffect(character=who, name="Blessed", cycles=2),
                    PointsAddArea(name="Smoke", size="2", on=who, cycles=1),
                    c.AddEffect(character=who, name="Defensive Stance"),
                    c.AddEffect(character=who, name="Falter", amount="7"),
                ]
                if game == "majesty"
                else [c.Configure(options={"order": rng.choice(("free", "strict"))})]
            ),
        ]
        with suppress(Refusal):
            fight.do(rng.choice(changes))
    fight.state = replace(fight.state, away=rng.choice(({}, {1: 0.0})))
    return fight


@pytest.mark.parametrize("game", ["majesty", "reclaimers"])
def test_whatever_has_a_duration_ends(game):
    for seed in range(40):
        rng = random.Random(seed)
        durations.whatever_has_a_duration_ends(shaken(game, rng), rng)


def test_an_untimed_area_sleeps_while_its_bearer_is_out():
    def price():
        line = game_of(fight.view).space.measure(fight.view, fight["Kandor"], "(7, 0)")[1]
        return int(re.search(r"(\d+) AP", line)[1])

    fight = war().do(PointsAddArea(name="Dread", size="5", on="Boss", amount="x0.5"))
    fight.do(PointsAddArea(name="Ward", size="3", on="Boss", edge="dominion"))
    fight.do(PointsAddArea(name="Smoke", size="1", on="Boss", cycles=1))
    assert price() == 10
    assert "Dread and Ward sleep while Boss is out." in fight.effect("Boss", "Defeated").public
    assert (price(), strikes.between(fight.view, (0, 0, 0), (9, 0, 0))) == (7, [])
    assert [area.name for area in scene_of(fight.view).shapes] == ["Smoke"]
    assert "Dread" not in fight.move("Kandor", "(7, 0)").public
    rows = [plain(row) for row in board_rows(fight.view) if "Dread" in row]
    assert [row.endswith("following Boss · steps x0.5 · asleep") for row in rows] == [True]
    fight.do(c.RemoveEffect(character="Boss", name="Defeated"))
    assert "Dread and Ward wake." in fight.public
    assert strikes.between(fight.view, (0, 0, 0), (9, 0, 0)) == ["across a Dominion"]


@pytest.mark.parametrize(("game", "size"), [("majesty", "2"), ("reclaimers", "Close")])
@pytest.mark.parametrize("hidden", [False, True])
def test_only_those_who_know_of_an_area_read_that_it_sleeps(game, size, hidden):
    fight = Fight(game).add("Boss").do(c.AddArea(name="Dread", size=size, on="Boss", hidden=hidden))
    fight.effect("Boss", "Defeated")
    assert "Dread sleeps while Boss is out." in (fight.secret if hidden else fight.public)
    assert ("Dread" in fight.public) != hidden
