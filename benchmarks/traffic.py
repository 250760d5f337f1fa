"""requests: what one ordinary turn asks of Discord, by kind."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable

from benchmarks.fights import GAMES, HERO, PLACES, Fight, new_fight
from benchmarks.report import Report
from benchmarks.rig import CUBIT, require, running
from benchmarks.sizes import Sizes
from tests.standin import Interaction, Message

Play = Callable[[Fight, Message, float], Awaitable[None]]

_KINDS = {
    "callback": "replies",
    "followup": "follow-ups",
    "edit_reply": "edits of replies",
    "post": "posts",
    "edit": "channel edits",
}


async def _typed(fight: Fight, _card: Message, gap: float) -> None:
    await fight.move()
    await asyncio.sleep(gap)
    if fight.game == "majesty":
        await fight.as_player("act", what="Strike")
        await asyncio.sleep(gap)
        await fight.rig.card(fight.player, fight.channel, "turn end")
    else:
        await fight.rig.card(fight.player, fight.channel, "act", what="Attack")  # ends the turn


async def by_taps(fight: Fight, card: Message, gap: float) -> None:
    """Majesty moves by the pad, and Reclaimers by its private menus: the longest ways."""
    discord, player = fight.rig.discord, fight.player

    async def answer(sent: Interaction) -> Message:
        message: Message = await sent
        await asyncio.sleep(gap)
        return message

    async def opened(label: str) -> Message:
        sent = discord.click(player, card, label)
        await answer(sent)
        controls: Message = (await discord.until(lambda: sent.messages))[0]
        return controls

    if fight.game == "majesty":
        pad = await opened("Move…")
        for label in ("East", "Confirm"):
            await answer(discord.click(player, pad, label))
        await discord.until(lambda: "Undo" in card.buttons)
        await answer(discord.pick(player, card, "Spiritual Effect"))
        await answer(discord.click(player, card, "End turn"))
    else:
        menus = await opened("Go to…")
        place = next(label for label in menus.options if label.startswith(PLACES))
        await answer(discord.pick(player, menus, place))
        await discord.until(lambda: "Undo" in card.buttons)
        await answer(discord.pick(player, menus, "Attack"))


async def _turn(fight: Fight, way: str, play: Play, gap: float, quiet: float) -> tuple[int, str]:
    """Move, act and end the turn, `gap` seconds apart. Returns how many requests are limited."""
    discord, channel = fight.rig.discord, fight.channel
    await fight.rig.card(fight.player, channel, "turn end")
    card = await discord.slash(fight.host, channel, "turn give", character=HERO)
    await discord.until(lambda: channel.pins)
    await asyncio.sleep(quiet)
    before, steps, seen = len(discord.requests), fight.steps(), set(channel.messages)
    await play(fight, card, gap)
    await asyncio.sleep(quiet)
    played = fight.steps() - steps
    require(played == (3 if fight.game == "majesty" else 2), f"{way} made {played} steps.")
    if play is by_taps:
        added = [m for key, m in channel.messages.items() if key not in seen and not m.private]
        require(len(added) == 1, f"A turn by taps added {len(added)} messages.")
    mine = [call for call in discord.requests[before:] if call.channel is channel]
    kinds = Counter(_KINDS.get(call.route, call.route) for call in mine)
    limited = sum("token" not in call.path for call in mine)
    return limited, (
        f"requests, a {fight.game} turn {way}, {gap:g} s apart: "
        f"{', '.join(f'{kind} {n}' for kind, n in sorted(kinds.items()))}; "
        f"{limited} toward the 50 a second."
    )


async def requests(sizes: Sizes, report: Report) -> None:
    """Count a turn's requests at a person's pace, and when its commands come all together."""
    ways: dict[str, Play] = {"by taps": by_taps, "typed": _typed}
    async with running(CUBIT, keep_requests=True) as cubit:
        turns = [
            (await new_fight(cubit, game), way, play, gap)
            for game in GAMES
            for way, play in ways.items()
            for gap in (sizes.pause, 0)
        ]
        found = await asyncio.gather(*(_turn(*turn, 2 * sizes.pause) for turn in turns))
    report.notes += [note for _, note in found]
    report.ratios["requests"] = max(limited for limited, _ in found)
