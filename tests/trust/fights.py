"""Small fights on the stand-in, and what the real process stored of them."""

import asyncio
import os
import re
import socket
import subprocess
import sys
from contextlib import asynccontextmanager
from dataclasses import dataclass

from bot.present.buttons import Undo
from bot.present.post import Press
from bot.store import outbox, records
from bot.web.api.callers import write_id
from tests.playing import ROOT, as_read
from tests.standin import BotProcess, StandIn
from tests.standin.interactions import DEFER_UPDATE, UPDATE
from tests.store.rows import opened
from tests.web.visiting import Tab

_SET_UP = {
    "majesty": [
        ("ana", "join", {"name": "Kandor", "speed": 11, "swiftness": 5, "at": "(0, 0)"}),
        ("host", "host add", {"name": "Echthra", "speed": 17, "at": "(7, 0)"}),
    ],
    "reclaimers": [
        ("host", "host place", {"name": "Gate"}),
        ("host", "host place", {"name": "Yard", "at": "close from Gate"}),
        ("ana", "join", {"name": "Vex", "at": "Gate"}),
        ("host", "host add", {"name": "Raider", "at": "Yard"}),
    ],
}
_MOVES = {"majesty": ["1 north", "1 south", "2 east", "2 west"], "reclaimers": ["Gate", "Yard"]}
_TAPS = ("Strike", "Attack", "Go to ", "Pass", "End turn")
_WHO_IS_UP = re.compile(r"\b(is|are) up\b")
GAMES = list(_SET_UP)


@asynccontextmanager
async def patient_discord(**options):
    """A stand-in with no deadline to speak of, because these tests say nothing about speed."""
    async with StandIn(rate_limits=False, deadline=120, patience=120, **options) as discord:
        yield discord
    assert not discord.violations


@asynccontextmanager
async def running(folder, *, live_map=False):
    """The stand-in, the real process on SQLite, and that database's URL."""
    variables = {}
    if live_map:
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        variables = {"CUBIT_WEB_URL": f"http://127.0.0.1:{port}/", "CUBIT_WEB_PORT": str(port)}
    async with patient_discord() as discord, BotProcess(discord, folder, **variables) as cubit:
        yield discord, cubit, f"sqlite:///{folder}/data/cubit.db"
    assert "Traceback" not in cubit.output, cubit.output


async def cubit_command(folder, *arguments):
    """Run one of the operator's commands in a folder."""
    environment = {k: v for k, v in os.environ.items() if not k.startswith(("CUBIT_", "DISCORD_"))}
    return await asyncio.to_thread(
        subprocess.run,
        [sys.executable, "-m", "bot", *arguments],
        cwd=folder,
        env=environment | {"PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
    )


def said(interaction):
    return as_read("\n".join(message.text for message in interaction.messages))


def succeeded(interaction):
    """A change is public, or edits what is. A slow one is first acknowledged in private."""
    if interaction.response in (UPDATE, DEFER_UPDATE) and not interaction.source.private:
        return True
    return any(not m.private or m.text == "Done." for m in interaction.messages)


async def all_answered(interactions):
    """Wait for interactions that were sent at once, and return those that succeeded."""
    await asyncio.gather(*interactions)
    return [each for each in interactions if succeeded(each)]


async def redeliver(discord, interactions):
    """Deliver each again, and wait for the bot's new response, which Discord may turn down."""
    mark, tokens = len(discord.requests), {each.deliver().token for each in interactions}

    def responded():
        calls = discord.requests[mark:]
        return {call.path["token"] for call in calls if call.route == "callback" and call.status}

    await discord.until(lambda: tokens <= responded())


@dataclass
class MapMove:
    """A move that was confirmed on the live map. `status` is None until it is answered."""

    id: int
    user: object
    tab: Tab
    body: dict
    character: str
    status: int | None = None

    async def send(self):
        self.status, answer = await self.tab.post("move", **self.body)
        assert self.status in (200, 409, 422, 429), answer
        return answer


class Fight:
    """One channel. Once begun, ana is up against the Host's one foe."""

    def __init__(self, discord, url, game="majesty", *, shard=None):
        self.discord, self.url, self.game = discord, url, game
        self.channel = discord.add_channel(discord.add_guild(shard=shard))
        self.host, self.ana = discord.add_user("host"), discord.add_user("ana")
        self.sent, self._undoable, self._tapped = {}, {}, set()
        self.map_moves, self._tabs = {}, {}

    def send(self, user, command, **options):
        interaction = self.discord.slash(user, self.channel, command, **options)
        self.sent[interaction.id] = (interaction, command, options)
        return interaction

    def tap(self, user, message, control):
        interaction = self.discord.click(user, message, custom_id=control)
        self.sent[interaction.id] = (interaction, None, control)
        return interaction

    async def lose_reply(self, user, command, **options):
        """Give a command whose reply Discord turns away, so that any card is left to the outbox."""
        lost = self.discord.fail("callback", channel=self.channel, status=404, code=10062)
        self.send(user, command, **options)
        await self.discord.until(lambda: lost.hits)

    async def play(self, user, command, **options):
        """Give a command that must succeed, and return its public reply."""
        interaction = self.send(user, command, **options)
        await interaction
        assert succeeded(interaction), said(interaction)
        return await self.reply_to(interaction)

    async def reply_to(self, interaction):
        public = await self.discord.until(
            lambda: [message for message in interaction.messages if not message.private]
        )
        return public[0]

    async def ask(self, user, command, **options):
        """Give a command that must be answered in private, and return the answer's text."""
        interaction = self.send(user, command, **options)
        await interaction
        assert not succeeded(interaction), said(interaction)
        return said(interaction)

    async def begin(self):
        await self.play(self.host, "encounter start", game=self.game)
        for who, command, options in _SET_UP[self.game]:
            await self.play(getattr(self, who), command, **options)
        await self.play(self.host, "turn begin")
        return self

    def at_random(self, dice, user):
        """A move, a tap, the end of a turn or an undo, whether or not it is allowed just now."""
        # Each undo follows a step of that person's, so the set-up is never undone.
        last = self._undoable.pop(user.id, None)
        undo = 3 if last and succeeded(last) else 0
        message, controls = self._untapped(user)
        weights = [6, 3, undo, 6 if controls else 0]
        [command] = dice.choices(["move", "turn end", "undo", "tap"], weights)
        if command == "tap":
            self._tapped.add((user.id, control := dice.choice(controls)))
            interaction = self.tap(user, message, control)
        else:
            options = {"to": dice.choice(_MOVES[self.game])} if command == "move" else {}
            interaction = self.send(user, command, **options)
        if command != "undo":
            self._undoable[user.id] = interaction
        return interaction

    async def open_map(self, user, http):
        board = await self.send(user, "board")
        reply = await self.discord.click(user, board, "Open map")
        [link] = re.findall(r"http://[^'\"]+#[\w-]+", str(reply.body["components"]))
        self._tabs[user.id] = await Tab.open(http, link)

    async def move_on_the_map(self, dice, user):
        """Quote a move for whoever this person may move, and confirm it; now and then twice."""
        tab, to = self._tabs[user.id], dice.choice(_MOVES[self.game])
        status, scene = await tab.get("scene")
        if status != 200 or not scene["movable"]:
            return
        [mover] = (each for each in scene["tokens"] if [each["id"]] == scene["movable"][0])
        status, quote = await tab.post("quote", character=mover["id"], to=to)
        if status == 200:
            key = write_id(self.interactions[0].id, user.id, quote["stamp"])
            body = {"character": mover["id"], "to": to, "stamp": quote["stamp"]}
            move = self.map_moves[key] = MapMove(key, user, tab, body, mover["name"])
            await move.send()
            if move.status == 200 and dice.random() < 0.3:
                await tab.post("move", **body)

    def _untapped(self, user):
        """The newest message that can be played from. The same tap twice would be a double tap."""
        for message in reversed(self.channel.messages.values()):
            ids = [id_ for label, id_ in message.buttons.items() if label.startswith(_TAPS)]
            if ids and not message.private:
                return message, [id_ for id_ in ids if (user.id, id_) not in self._tapped]
        return None, []

    @property
    def interactions(self):
        return [interaction for interaction, _, _ in self.sent.values()]

    @property
    def posted(self):
        """The nonce of each card that came from the outbox, oldest first."""
        nonces = [str(message.body.get("nonce")) for message in self.channel.posts]
        return [nonce for nonce in nonces if nonce.endswith(".p")]

    async def read(self, sql, *values):
        async with opened(self.url) as database:
            return await database.read(sql, values)

    async def record(self):
        async with opened(self.url) as database:
            return await records.latest(database, self.channel.id)

    async def log(self):
        """(interaction, step), oldest first. The first interaction is the encounter's id."""
        record = await self.record()
        sql = (
            "SELECT version, interaction_id, body FROM steps "
            "WHERE encounter_id = ? ORDER BY version"
        )
        rows = await self.read(sql, record.id)
        log = [(interaction, records.read_step(record, body, n)) for n, interaction, body in rows]
        return [(record.id, log[0][1]), *log[1:]]

    async def settle(self):
        """Wait until no post is left in the outbox."""
        async with opened(self.url) as database, asyncio.timeout(self.discord.patience):
            while any(i.kind == "post" for i in await outbox.items(database, self.channel.id)):  # noqa: ASYNC110 - another process empties it
                await asyncio.sleep(0.02)

    async def check_replies(self):
        """A success is in the log once, and a refusal is not in it. Returns the successes."""
        log = await self.log()
        stored = {interaction for interaction, _ in log}
        assert [step.version for _, step in log] == list(range(len(stored)))
        assert (await self.record()).version == len(log) - 1
        answered = [each for each in self.interactions if each.answer is not None]
        for each in answered:
            done = succeeded(each) or "already done" in said(each)
            assert (each.id in stored) == done, f"{each}: {said(each)}"
        for move in self.map_moves.values():
            assert move.status is None or (move.id in stored) == (move.status == 200), move
        return sum(map(succeeded, answered))

    async def check_summaries(self, *, may_repeat=()):
        """Each change of turn has one card, unless an undo cancelled it. Returns how many have.

        It is the reply, or else a post, and the posts are in order. A row in `may_repeat` was
        still stored at a crash, so it may be both.
        """
        await self.settle()
        log = await self.log()
        key, steps = log[0][0], [step for _, step in log]
        cancelled = {v for s in steps if s.kind == "undo" for v in range(s.target, s.version)}
        posted, expected, announced = self.posted, [], 0
        for interaction, step in log:
            if "turn_number" not in steps[step.target or step.version].patch:
                continue
            nonce = outbox.nonce(key, step.version, outbox.POST_TAG)
            cards = posted.count(nonce) + len(self._cards_in_reply(interaction))
            least, most = step.version not in cancelled, 1 + (nonce in may_repeat)
            assert least <= cards <= most, f"{cards} cards for {step.lines}"
            expected += [nonce] * (nonce in posted)
            announced += cards > 0
        assert posted == expected
        return announced

    async def check_move_is_shown(self):
        """If the newest step is a move on the map, a card comes to show it. Returns whether it is.

        A later step may write over it before it is sent, so only the newest is sure to be seen.
        """
        sql = "SELECT version, interaction_id FROM steps WHERE encounter_id = ?"
        key = self.interactions[0].id
        [(version, newest)] = await self.read(f"{sql} ORDER BY version DESC LIMIT 1", key)
        if (move := self.map_moves.get(newest)) is None:
            return False
        await self.settle()
        undo = Press(key, Undo(step=version)).id
        shown = reversed(self.channel.messages.values())
        card = next((m for m in shown if m.buttons.get("Undo") == undo and not m.private), None)
        assert card, f"No card has step {version}: {move}"
        assert f"{move.character} moves" in as_read(card.text)
        return True

    def _cards_in_reply(self, interaction):
        public = (m for m in self.channel.messages.values() if m.interaction and not m.private)
        return [m for m in public if m.interaction.id == interaction and _WHO_IS_UP.search(m.text)]

    async def check_one_at_a_time(self, *, shard=None):
        """Give the log's commands singly in a new server. The same scene must come of them."""
        twin, log = Fight(self.discord, self.url, self.game, shard=shard), await self.log()
        for key, _ in log:
            if move := self.map_moves.get(key):
                await twin.play(move.user, "move", to=move.body["to"], character=move.character)
                continue
            interaction, command, options = self.sent[key]
            if command:
                await twin.play(interaction.user, command, **options)
                continue
            start = twin.interactions[0]
            control = options.replace(str(log[0][0]), str(start.id))
            tap = twin.tap(interaction.user, await twin.reply_to(start), control)
            await tap
            assert succeeded(tap), said(tap)
        assert (await twin.record()).state == (await self.record()).state
