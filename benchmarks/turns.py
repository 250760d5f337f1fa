"""turn: the processor time of whole turns by taps, played at a person's pace."""

import asyncio
import io
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from PIL import Image

from benchmarks.fights import GAMES, HERO, PLACES, Fight
from benchmarks.report import Report
from benchmarks.rig import CUBIT, Rig, require, running
from benchmarks.sizes import Sizes
from benchmarks.traffic import by_taps
from tests.standin import Message

_FLOOR = ("-m", "benchmarks.floor_taps")
_TAPS = {"majesty": 5, "reclaimers": 3}
_STEPS = {"majesty": 3, "reclaimers": 2}
# Tables start this share of a pause apart, so that their taps seldom meet.
_STAGGER = 0.43


async def _card(fight: Fight) -> Message:
    """Hand Kandor a turn, and wait for its map."""
    card = await fight.rig.ask(fight.host, fight.channel, "turn give", character=HERO)
    await fight.rig.discord.until(lambda: card.files)
    return card


async def _turn(fight: Fight, card: Message, gap: float) -> None:
    """Play by taps until the next card has its map."""
    discord, channel = fight.rig.discord, fight.channel
    steps, seen, earlier = fight.steps(), set(channel.messages), set(discord.interactions)
    await by_taps(fight, card, gap)
    [following] = [m for key, m in channel.messages.items() if key not in seen and not m.private]
    await discord.until(lambda: following.files)
    taps = [i for k, i in discord.interactions.items() if k not in earlier and i.channel is channel]
    require(len(taps) == _TAPS[fight.game], f"A {fight.game} turn took {len(taps)} taps.")
    require(fight.steps() - steps == _STEPS[fight.game], f"A {fight.game} turn lost a step.")


async def _bare_turn(floor: Rig, card: Message, taps: int, gap: float) -> None:
    player = floor.discord.add_user("ana")
    for label in [*["Tap"] * (taps - 1), "End turn"]:
        answer = await floor.discord.click(player, card, label)
        await asyncio.sleep(gap)
    require(answer.files, "The floor drew no map.")


async def _table(cubit: Rig, game: str, export: bytes) -> tuple[Fight, Message]:
    """A fight that has had one turn already, and the card of Kandor's next."""
    fight = Fight(cubit, game)
    await fight.copy(export)
    await fight.begin()
    await cubit.card(fight.player, fight.channel, "turn end")
    await _turn(fight, await _card(fight), 0)
    if game == "reclaimers":  # the menu doesn't offer the place where he stands
        await fight.as_host("host put", character=HERO, at=PLACES[0])
    return fight, await _card(fight)


async def _bare_table(floor: Rig, like: Message, taps: int) -> Message:
    """The floor's card, whose map will be the size of this one's."""
    [picture] = like.files.values()
    width, height = Image.open(io.BytesIO(picture)).size
    host = floor.discord.add_user("host")
    card = await floor.ask(host, floor.new_channel(), "card", width=width, height=height)
    await _bare_turn(floor, card, taps, 0)
    return card


async def _staggered(turns: Sequence[Callable[[float], Awaitable[None]]], pause: float) -> None:
    async with asyncio.TaskGroup() as group:
        for play in turns:
            group.create_task(play(pause))
            await asyncio.sleep(pause * _STAGGER)


async def _seconds(game: str, sizes: Sizes, ready: asyncio.Barrier) -> tuple[float, float]:
    """Cubit's processor time for a turn, and the floor's over the same stretch of time."""
    async with running(CUBIT) as cubit, running(_FLOOR) as floor:
        staged = Fight(cubit, game)
        await staged.stage()
        export = await staged.export()
        tables = [await _table(cubit, game, export) for _ in range(sizes.tables)]
        bare = [await _bare_table(floor, card, _TAPS[game]) for _, card in tables]
        await cubit.boards_shown()
        await ready.wait()
        boards = [(board, board.edits) for fight, _ in tables for board in fight.channel.pins]
        before = cubit.cpu_seconds(), floor.cpu_seconds()

        async def bare_turns() -> None:
            await asyncio.sleep(sizes.pause * _STAGGER / 2)  # between Cubit's taps
            turns = [partial(_bare_turn, floor, card, _TAPS[game]) for card in bare]
            await _staggered(turns, sizes.pause)

        await asyncio.gather(
            _staggered([partial(_turn, *table) for table in tables], sizes.pause), bare_turns()
        )
        await cubit.boards_shown()
        used = cubit.cpu_seconds() - before[0], floor.cpu_seconds() - before[1]
        edited = sum(board.edits > edits and bool(board.files) for board, edits in boards)
        require(edited == sizes.tables, f"{edited} boards of {sizes.tables} followed the turn.")
    return used[0] / sizes.tables, used[1] / sizes.tables


async def turn(sizes: Sizes, report: Report) -> None:
    """The games play at once, in processes of their own, since each mostly waits."""
    ready = asyncio.Barrier(len(GAMES))
    async with asyncio.TaskGroup() as group:
        tasks = {game: group.create_task(_seconds(game, sizes, ready)) for game in GAMES}
    found = {game: task.result() for game, task in tasks.items()}
    report.notes += [
        f"turn, {game}, {_TAPS[game]} taps: {cubit * 1e3:.1f} ms of the bot's CPU, and "
        f"{floor * 1e3:.1f} ms of the floor's; ratio {cubit / floor:.2f}."
        for game, (cubit, floor) in found.items()
    ]
    report.ratios["turn"] = max(cubit / floor for cubit, floor in found.values())
