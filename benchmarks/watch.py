"""Plays named cases on a watched bot, and says how long each held its event loop."""

import asyncio
import re
import time
from bisect import bisect
from collections import defaultdict
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.fights import Bare, Fight
from benchmarks.latency import REST
from benchmarks.rig import Rig, require
from benchmarks.watched import LOG
from tests.standin import Message, Upload, User
from tests.standin.interactions import DEFER_UPDATE

WATCHED = ("-m", "benchmarks.watched", "run")
_SUBCOMMAND, _GROUP = 1, 2
_SHOWN = 28  # characters of an option


class Hold(NamedTuple):
    """One pass of the loop, and how much of it was the loop's own processor time."""

    seconds: float
    cpu: float
    case: str


def longest(log: Iterable[str], cases: list[tuple[float, str]]) -> list[Hold]:
    """Each case's longest hold, the worst first. A case lasts until the next one starts."""
    starts, worst = [start for start, _ in cases], dict[str, Hold]()
    for line in log:
        began, seconds, cpu = map(float, line.split())
        if index := bisect(starts, began + seconds / 2):  # else the bot was still starting
            hold = Hold(seconds, cpu, cases[index - 1][1])
            worst[hold.case] = max(hold, worst.get(hold.case, hold))
    return sorted(worst.values(), reverse=True)


def _commands(nodes: list[dict[str, Any]], path: str = "") -> Iterator[tuple[str, list[Any]]]:
    for node in nodes:
        name, options = f"{path} {node['name']}".strip(), node.get("options", [])
        if any(option["type"] in (_SUBCOMMAND, _GROUP) for option in options):
            yield from _commands(options, name)
        else:
            yield name, options


class Watch:
    """A watched bot's cases so far, and the floor's moves between them."""

    def __init__(self, rig: Rig, floor: Rig) -> None:
        self.rig, self._floor = rig, Bare(floor)
        self.commands = dict(_commands(rig.discord.commands))
        self.floor_moves: list[float] = []
        self.sent: set[str] = set()
        self.offered: defaultdict[str, int] = defaultdict(int)
        self.cases: list[tuple[float, str]] = []

    @asynccontextmanager
    async def case(self, name: str, *, settle: bool) -> AsyncIterator[None]:
        """What the bot does from now goes under this name. `settle` waits until it is idle."""
        start, boards = time.monotonic(), self._board_edits()
        yield
        if settle:
            await self.rig.idle()
        await self._floor.move()  # untimed: a floor that has slept is slower
        await asyncio.sleep(REST)
        self.floor_moves.append(await self._floor.move())
        self.cases.append((start, name + ", with the board" * (self._board_edits() != boards)))

    def _board_edits(self) -> int:
        channels = self.rig.discord.channels.values()
        return sum(1 + board.edits for channel in channels for board in channel.pins)

    def holds(self) -> list[Hold]:
        """Each case's longest hold, the worst first."""
        log = Path(self.rig.process.folder, LOG).read_text(encoding="ascii")
        return longest(log.split("\n")[:-1], self.cases)

    def require_everything(self) -> None:
        """Every command has succeeded, and every option that can suggest has done so."""
        missing = [name for name in self.commands if name not in self.sent]
        missing += [option for option, choices in self.offered.items() if not choices]
        require(not missing, f"No case covers {missing}.")


def _typed(name: str, options: dict[str, object]) -> str:
    words = [f"/{name}"]
    for key, value in options.items():
        text = value.name if isinstance(value, Upload) else str(getattr(value, "name", value))
        words.append(f"{key.removesuffix('_')}:{text[:_SHOWN]}{'…' * (len(text) > _SHOWN)}")
    return f"`{' '.join(words)}`"


class Table(Fight):
    """A fight in which each thing that is done is a case. The Host does it, unless told."""

    def __init__(self, watch: Watch, game: str, scene: str) -> None:
        super().__init__(watch.rig, game)
        self.watch, self.scene, self.mood = watch, scene, ""

    def beside(self) -> "Table":
        """The same Host, in a new channel of the same server."""
        other = Table(self.watch, self.game, self.scene)
        other.host, other.channel = self.host, self.rig.discord.add_channel(self.channel.guild)
        return other

    def case(self, what: str, *, settle: bool = True) -> AbstractAsyncContextManager[None]:
        """A case in this scene."""
        return self.watch.case(f"{self.game}, {self.scene}{self.mood}: {what}", settle=settle)

    async def do(self, name: str, /, *, player: bool = False, **options: object) -> Message:
        """A change, which must succeed."""
        async with self.case(_typed(name, options)):
            return await self._change(self.player if player else self.host, name, options)

    async def _change(self, user: User, name: str, options: dict[str, object]) -> Message:
        """A change that tells a secret is private, as a refusal is, but it stores a step."""
        steps = self.steps()
        reply = await self.rig.ask(user, self.channel, name, **options)
        done = not reply.private or self.steps() > steps
        require(done, f"{_typed(name, options)} was refused: {reply.text}")
        self.watch.sent.add(name)
        return reply

    async def attempt(self, name: str, /, **options: object) -> None:
        """A change and its undo, so that the next case finds the same scene."""
        await self.do(name, **options)
        async with self.case(f"`/undo` of {_typed(name, options)}"):
            await self._change(self.host, "undo", {})

    async def repeat(self, name: str, each: Iterable[dict[str, object]]) -> None:
        """Many changes as one case."""
        async with self.case(f"`/{name}`, one after another"):
            for options in each:
                await self._change(self.host, name, options)

    async def ask(self, name: str, answer: str, /, **options: object) -> Message:
        """A command whose reply may be private, as a refusal is, and so must match `answer`."""
        async with self.case(_typed(name, options)):
            reply = await self.rig.ask(self.host, self.channel, name, **options)
            require(re.search(answer, reply.text), f"{_typed(name, options)} gave: {reply.text}")
        self.watch.sent.add(name)
        return reply

    async def fetch(self, name: str, /, **options: object) -> Message:
        """A command that must bring a file."""
        async with self.case(_typed(name, options)):
            reply = await self.rig.fetch(self.host, self.channel, name, **options)
        self.watch.sent.add(name)
        return reply

    async def tap(self, message: Message, label: str, answer: str) -> Message:
        """Press a button. The words or the controls that it brings must match `answer`."""
        async with self.case(f"a tap on {label}"):
            sent = self.rig.discord.click(self.host, message, label)
            reply = await self.rig.answer(sent)
            if sent.response == DEFER_UPDATE:
                reply = (await self.rig.discord.until(lambda: sent.messages))[0]
            shown = "\n".join([reply.text, *reply.buttons, *reply.options])
            require(re.search(answer, shown), f"{label} gave: {shown}")
        return reply

    async def type_move(self, typed: str, character: str) -> None:
        """A keystroke in a move's destination, which must bring a price."""
        async with self.case(f"typing {_typed('move', {'character': character, 'to': typed})}"):
            labels, _ = await self.rig.suggest(self.host, self.channel, typed, character=character)
            require(any(" · " in label for label in labels), f"No price for {typed!r}: {labels}")

    async def type_everything(self, character: str) -> None:
        """Type in every option that suggests, of every command."""
        for name, options in self.watch.commands.items():
            takes_one = any(each["name"] == "character" for each in options)
            filled = {"character": character} if takes_one else {}
            for option in (each["name"] for each in options if each.get("autocomplete")):
                await self.type_option(name, option, **{} if option in filled else filled)

    async def type_option(
        self, name: str, option: str, /, *, player: bool = False, **filled: str
    ) -> None:
        """An empty keystroke and a letter. Not every option has suggestions in every scene."""
        user = self.player if player else self.host
        async with self.case(f"typing {_typed(name, {**filled, option: ''})}", settle=False):
            for typed in ("", "a"):
                choices = await self.rig.discord.autocomplete(
                    user, self.channel, name, **filled, **{option: typed}
                )
                self.watch.offered[f"{name} {option}"] += len(choices)

    async def board(self) -> None:
        """Let the pinned board catch up."""
        async with self.case("waiting"):
            await self.rig.boards_shown()
