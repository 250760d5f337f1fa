"""A stand-in for Discord's HTTP API and gateway on loopback, for the unmodified `cubit run`.

    async with StandIn() as discord, BotProcess(discord, tmp_path) as cubit:
        ana, table = discord.add_user("ana"), discord.add_channel()
        reply = await discord.slash(ana, table, "encounter start", game="majesty")
        await discord.click(ana, reply, "Undo")
        await asyncio.gather(*(discord.slash(ana, table, "undo") for _ in range(9)))

        discord.fail("post", status=403, code=50013)
        await discord.until(lambda: table.pins)
        await cubit.kill()
        await cubit.start()
        assert not discord.violations

`slash`, `autocomplete`, `click`, `pick` and `submit` send at once and return an `Interaction`;
awaiting it gives the answer. `StandIn` lists what is recorded, and `api.ROUTES` names the routes
for faults and counts.
"""

from tests.standin.faults import Fault
from tests.standin.interactions import Interaction
from tests.standin.process import BotProcess, free_port
from tests.standin.server import StandIn
from tests.standin.world import Channel, Guild, Message, Upload, User

__all__ = [
    "BotProcess",
    "Channel",
    "Fault",
    "Guild",
    "Interaction",
    "Message",
    "StandIn",
    "Upload",
    "User",
    "free_port",
]
