"""Any order of any commands, in any game, through the real cogs and a real database.

The local table fails a line that raises, goes unanswered, logs an error or breaks one of
Discord's limits, so every step here checks those too.
"""

import asyncio
import random
import re
import tempfile
from collections import Counter
from contextlib import AsyncExitStack
from pathlib import Path

import aiohttp
import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from PIL import Image

from bot.encounter.state import is_out
from bot.language.text import plain
from bot.local.exchange import LineError
from bot.local.table import open_table
from bot.play import turns
from bot.referee import play
from bot.referee.callers import public_view
from tests.files import whole_exports
from tests.playing import SOAK, Game, as_played, as_read, stored_step
from tests.properties import durations, fairness, identity, lines
from tests.web.visiting import Tab, link_for

seeds = st.integers(0, 2**32)


class Fight(RuleBasedStateMachine):
    """A subclass gives the `games`, and the `figures` that count moves on the map."""

    def __init__(self):
        super().__init__()
        self.runner, self.stack = asyncio.Runner(), AsyncExitStack()
        self.buttons, self.entries, self.tabs = [], [], {}
        self.steps, self.segments = 0, fairness.Segments()
        self.ids = identity.Ids()

    async def sit_down(self, *, live_map):
        folder = Path(self.stack.enter_context(tempfile.TemporaryDirectory()))
        (folder / "roster.csv").write_text("name,count\nExtra,2\n")
        Image.new("RGB", (40, 30), "teal").save(folder / "picture.png")
        opened = open_table(f"sqlite:///{folder}/cubit.db", out=folder / "out", live_map=live_map)
        self.game = Game(await self.stack.enter_async_context(opened))
        self.game.table.base = folder
        # A restart would break a connection that was kept open.
        http = aiohttp.ClientSession(connector=aiohttp.TCPConnector(force_close=True))
        self.http = await self.stack.enter_async_context(http)

    def wait(self, work):
        return self.runner.run(work)

    def teardown(self):
        self.wait(self.stack.aclose())
        self.runner.close()

    @property
    def host(self):
        """Somebody who is a Host now. If /forgetme has left none, Manage Server takes the seat."""
        record, table = self.wait(self.game.record()), self.game.table
        for person in lines.PEOPLE if record else ():
            if record.seating.seat_of(table.member(person).id) in record.seating.hosts:
                return person
        self.wait(self.game.run("admin: /host cohost member:admin"))
        return "admin"

    async def newest_step(self, record):
        return record and await stored_step(self.game.table.bot.database, record, record.version)

    def dice(self, seed):
        # Hypothesis favours a few seeds, which would give the same line again and again.
        self.steps += 1
        return random.Random(f"{seed} {self.steps}")

    def say(self, person, line):
        before = self.wait(self.game.record())
        return self.check(person, line, before, self.wait(self.game.run(f"{person}: {line}")))

    def check(self, person, line, before, exchange):
        for message in exchange.messages:
            seen_by = (person,) if message.private else lines.PEOPLE
            if "Log" not in message.buttons or not message.edit:
                self.buttons += [(seen_by, f"click {label}") for label in message.buttons]
            self.entries += [(seen_by, f"pick {label}") for label in message.options]
            assert "\ue000" not in message.text
        after = self.wait(self.game.record())
        if before and after and not after.ended and after.state.game in lines.OTHER_GAMES:
            said = [*exchange.choices, *exchange.form]
            for message in exchange.messages:
                said += [message.text, *message.buttons, *message.options, *message.alt_texts]
            assert not list(filter(lines.MAJESTYS_WORDS.search, said)), line
        self.segments.check(line, before, after)
        self.ids.check(before, after, self.wait(self.newest_step(after)))
        if before:
            seat = before.seating.seat_of(self.game.table.member(person).id)
            fairness.nobody_lost_a_turn(line, seat, before, after)
        return before, after

    def give(self, templates, seed):
        rng = self.dice(seed)
        template = rng.choice(templates)
        return self.say(lines.speaker(template, rng), lines.fill(template, self.words, rng))

    @initialize(data=st.data())
    def set_up(self, data):
        game = data.draw(st.sampled_from(self.games))
        self.words = lines.GRAMMARS[game]
        self.wait(self.sit_down(live_map=data.draw(st.sampled_from([True, True, False]))))
        self.wait(self.game.play(lines.OPENINGS[game]))
        self.say("host", "/host add name:Ghost hidden:yes")
        self.say("host", "/turn begin")
        if self.game.table.live_map:
            self.move_on_the_map(data.draw(seeds))

    @rule(seed=seeds)
    def play_a_little(self, seed):
        for _ in range(3):
            self.give(lines.PLAY, seed)
            self.give(lines.CHANGE, seed)

    @rule(seed=seeds)
    def change_the_field(self, seed):
        for _ in range(3):
            self.give(lines.FIELD, seed)

    @rule(seed=seeds)
    def undo_restores_the_state_exactly(self, seed):
        before, after = self.give(lines.PLAY + lines.CHANGE, seed)
        if before and after and after.head == after.version != before.version:
            assert as_played(self.say(self.host, "/undo")[1].state) == as_played(before.state)
            assert self.say(self.host, "/host redo")[1].state == after.state

    @rule(seed=seeds)
    def a_ruling_of_the_shown_price_changes_nothing(self, seed):
        rng = self.dice(seed)
        before, after = self.say(
            self.host, lines.fill("/move to:{route} {moving}", self.words, rng)
        )
        shown = re.match(
            r".* moves .*?(?:for (\d+) AP|: (?:−(\d+)|no penalty))",
            as_read(self.game.last.reply.text),
        )
        if shown and before != after and len(after.state.last_movers) == 1:
            cost = shown[1] or shown[2] or 0
            assert self.say(self.host, f"/host rule cost:{cost}")[1].state == after.state

    @rule(seed=seeds)
    def a_duration_does_not_depend_on_who_else_is_here(self, seed):
        if record := self.wait(self.game.record()):
            fairness.a_duration_ignores_the_others(record, self.dice(seed))

    @rule(seed=seeds)
    def whatever_has_a_duration_ends(self, seed):
        if record := self.wait(self.game.record()):
            durations.whatever_has_a_duration_ends(record, self.dice(seed))

    @rule(seed=seeds)
    def a_deed_has_one_price(self, seed):
        if record := self.wait(self.game.record()):
            fairness.a_deed_has_one_price(record, self.dice(seed))

    @rule(seed=seeds)
    def somebody_goes_and_comes_back(self, seed):
        person = self.dice(seed).choice(("ana", "ben"))
        for line in ("/turn end", "/leave", "/join"):
            self.say(person, line)
        self.say("host", "/turn end")

    @rule(seed=seeds)
    def a_question_changes_nothing(self, seed):
        before, after = self.give(lines.ASK, seed)
        assert before == after

    @rule()
    def every_export_imports_to_the_same_state(self):
        if self.wait(self.game.record()):
            reply = self.wait(self.game.run(f"{self.host}: /encounter export")).reply
            record = self.wait(self.game.record())  # finding a Host may have added a step
            loaded = whole_exports.read(reply.files[0].read_bytes())
            for part in ("rules", "state", "head", "redo"):
                assert getattr(loaded, part) == getattr(record, part)
            assert len(loaded.steps) == record.version + 1
            assert "damaged" not in reply.text

    def tap(self, controls, newest, seed):
        rng = self.dice(seed)
        for _ in range(3 if controls else 0):
            seen_by, line = rng.choice(controls[-newest:])
            self.try_to(rng.choice(seen_by), line)

    def try_to(self, person, line):
        try:
            self.say(person, line)
        except LineError as error:
            if not re.search("sees no (button|menu)", str(error)):  # an edit took it away
                raise

    @rule(seed=seeds)
    def press_buttons(self, seed):
        self.tap(self.buttons, 10, seed)

    @rule(seed=seeds)
    def pick_entries(self, seed):
        self.tap(self.entries, 25, seed)

    @rule(seed=seeds)
    def follow_private_controls(self, seed):
        rng = self.dice(seed)
        person = rng.choice(lines.PEOPLE)
        line = rng.choice(["click Target…", "click Interrupt", "pick More…", "pick Somebody else…"])
        for _ in range(3):
            offered = len(self.entries)
            self.try_to(person, line)
            if len(self.entries) == offered:
                return
            line = rng.choice(self.entries[offered:])[1]

    async def look_at_the_map(self, person):
        """A person's tab and its scene. A session that has ended is opened again."""
        if person not in self.tabs or (await self.tabs[person].get("scene"))[0] != 200:
            self.tabs[person] = await Tab.open(self.http, await link_for(self.game, person))
        return self.tabs[person], await self.tabs[person].scene()

    @precondition(lambda self: self.game.table.live_map)
    @rule(seed=seeds)
    def move_on_the_map(self, seed):
        rng, record = self.dice(seed), self.wait(self.game.record())
        if record is None or record.ended:
            return
        person = rng.choice(lines.PEOPLE)
        tab, scene = self.wait(self.look_at_the_map(person))
        if not scene["movable"]:
            person = self.host
            tab, scene = self.wait(self.look_at_the_map(person))
        for _ in range(4 if scene["movable"] else 0):  # many routes are refused
            tapped = [{"token": rng.choice(scene["tokens"])["id"]}]
            to = rng.choice([tapped, lines.fill("{route}", self.words, rng)])
            asked = {"character": rng.choice(scene["movable"]), "to": to}
            status, quote = self.wait(tab.post("quote", **asked))
            assert status < 500, quote
            if status == 200:
                self.confirm(person, tab, asked | {"stamp": quote["stamp"]}, rng)

    def confirm(self, person, tab, move, rng):
        """An answered move is stored and told to the channel, and sent again it does nothing."""
        table, before = self.game.table, self.wait(self.game.record())
        status, answer = self.wait(tab.post("move", **move))
        told = self.wait(table.collect())
        after = self.check(person, f"/move to:{move['to']}", before, told)[1]
        self.figures["confirmed"] += 1
        if status != 200:
            assert (status, after) == (422, before), answer
            return
        assert after.version == before.version + 1, answer
        public = [line for line in self.wait(self.newest_step(after)).lines if not line.secret]
        if public:  # a card may abridge the line's end
            opening = " ".join(plain(public[0].text).split()[:3])
            assert opening in as_read(told.text)
        if rng.random() < 0.2:
            self.wait(self.game.run("restart"))
        assert "already done" in self.wait(tab.post("move", **move))[1]["text"]
        assert not self.wait(table.collect()).messages
        assert self.wait(self.game.record()) == after
        self.figures.update({"made and sent again": 1, "seen in the channel": bool(public)})

    @rule(seed=seeds)
    def something_rare(self, seed):
        rng = self.dice(seed)
        if rng.random() < 0.5:
            self.wait(self.game.run(rng.choice(["restart", "wait 90m", "wait 2d"])))
        elif (after := self.give(lines.RARE, seed)[1]) and after.ended:
            self.say("admin", "/encounter resume")

    @invariant()
    def the_stored_state_is_the_live_one_and_play_can_go_on(self):
        stored, table = self.wait(self.game.record()), self.game.table
        assert stored == self.wait(table.bot.runner.store.peek(table.channel.id))
        if stored is None:
            return
        state, laid = stored.state, public_view(stored, 0)
        if state.game == "majesty":
            assert all(character.budget.ap >= 0 for character in state.characters.values())
        for character in state.characters.values():
            assert all(c.most is None or c.value <= c.most for c in character.counters)
            assert character.side != "bystanders" or not state.is_up(character)
        assert all(
            {area.on, area.keeper} <= {None, *state.characters} for area in state.areas.values()
        )
        if state.takes_turns and not state.away:
            waiting = turns.waiting_on(laid)
            assert any(not is_out(stored.rules, c) for c in waiting)


def play_at_random(games, runs):
    figures = Counter()
    machine = type("Fight", (Fight,), {"games": games, "figures": figures})
    chosen = settings(max_examples=runs, stateful_step_count=30, phases=[Phase.generate])
    run_state_machine_as_test(machine, settings=chosen)
    print(f"\n{' and '.join(games)}, moves on the map: {dict(figures)}")  # noqa: T201
    assert figures["seen in the channel"]


@pytest.mark.soak
def test_the_games_with_rules_of_their_own():
    play_at_random(("majesty", "reclaimers"), 200 if SOAK else 8)


@pytest.mark.soak
@pytest.mark.parametrize("game", lines.OTHER_GAMES)
def test_a_game_that_is_only_a_file(game, monkeypatch):
    monkeypatch.setattr(play, "_dice", random.Random(0))
    play_at_random((game,), 40 if SOAK else 2)


async def test_the_machine_knows_every_command(table):
    templates = lines.PLAY + lines.CHANGE + lines.ASK + lines.RARE
    leaves = [c.qualified_name for c in table.bot.tree.walk_commands() if hasattr(c, "parameters")]
    assert [n for n in leaves if not any(f"{t} ".startswith(f"/{n} ") for t in templates)] == []
