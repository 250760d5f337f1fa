"""Small fights on the stand-in, and what the real process stored of them."""

import asyncio
import os
import subprocess
import sys
from contextlib import asynccontextmanager

from bot.store import outbox, records
from tests.playing import ROOT, as_read
from tests.standin import BotProcess, StandIn
from tests.store.rows import opened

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
GAMES = list(_SET_UP)


@asynccontextmanager
async def patient_discord(**options):
    """A stand-in with no deadline to speak of, because these tests say nothing about speed."""
    async with StandIn(rate_limits=False, deadline=120, patience=120, **options) as discord:
        yield discord
    assert not discord.violations


@asynccontextmanager
async def running(folder):
    """The stand-in, the real process on SQLite, and that database's URL."""
    async with patient_discord() as discord, BotProcess(discord, folder) as cubit:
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
    """A change is public. A slow one is first acknowledged in private."""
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


class Fight:
    """One channel. Once begun, ana is up against the Host's one foe."""

    def __init__(self, discord, url, game="majesty", *, shard=None):
        self.discord, self.url, self.game = discord, url, game
        self.channel = discord.add_channel(discord.add_guild(shard=shard))
        self.host, self.ana = discord.add_user("host"), discord.add_user("ana")
        self.sent, self._undoable = {}, {}

    def send(self, user, command, **options):
        interaction = self.discord.slash(user, self.channel, command, **options)
        self.sent[interaction.id] = (interaction, command, options)
        return interaction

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
        """A move, the end of a turn or an undo, whether or not it is allowed just now."""
        # Each undo follows a step of that person's, so the set-up is never undone.
        last = self._undoable.pop(user.id, None)
        undo = 3 if last and succeeded(last) else 0
        [command] = dice.choices(["move", "turn end", "undo"], [6, 3, undo])
        options = {"to": dice.choice(_MOVES[self.game])} if command == "move" else {}
        interaction = self.send(user, command, **options)
        if command != "undo":
            self._undoable[user.id] = interaction
        return interaction

    @property
    def interactions(self):
        return [interaction for interaction, _, _ in self.sent.values()]

    @property
    def summaries(self):
        """The nonce of each summary in the channel, oldest first."""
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
        sql = "SELECT interaction_id, body FROM steps WHERE encounter_id = ? ORDER BY version"
        rows = await self.read(sql, record.id)
        log = [(interaction, records.read_step(record, body)) for interaction, body in rows]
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
        return sum(map(succeeded, answered))

    async def check_summaries(self):
        """Each change of turn was announced once and in order, unless an undo cancelled it."""
        await self.settle()
        log = await self.log()
        key, steps = log[0][0], [step for _, step in log]
        turned = [
            step.version
            for step in steps
            if "turn_number" in steps[step.target or step.version].patch
        ]
        cancelled = {v for s in steps if s.kind == "undo" for v in range(s.target, s.version)}
        posted = self.summaries
        nonces = {version: outbox.nonce(key, version, "p") for version in turned}
        assert posted == [n for v, n in nonces.items() if v not in cancelled or n in posted]
        return len(posted)

    async def check_one_at_a_time(self, *, shard=None):
        """Give the log's commands singly in a new server. The same scene must come of them."""
        twin = Fight(self.discord, self.url, self.game, shard=shard)
        for key, _ in await self.log():
            interaction, command, options = self.sent[key]
            await twin.play(interaction.user, command, **options)
        assert (await twin.record()).state == (await self.record()).state
