"""Why the bot could not run, as one sentence and an exit status."""

import aiohttp
import discord

from bot.hosting.exits import EXIT_CONFIG, EXIT_RETRY, RunError
from bot.store.database import StoreError, UnavailableError

NETWORK_ERRORS = (aiohttp.ClientError, ConnectionError, TimeoutError)

_TOKEN_REFUSED = (
    "Discord refused DISCORD_TOKEN; copy a new one from the Bot page of the Developer Portal."
)
_CLOSE_CODES = {
    4004: _TOKEN_REFUSED,
    4010: "Discord refused this shard; check CUBIT_SHARD_COUNT and CUBIT_SHARD_IDS.",
    4011: "Discord wants more shards for this many servers; raise or unset CUBIT_SHARD_COUNT.",
}


def explain(error: BaseException) -> RunError | None:
    """The operator's view of an error, or None if it is a bug that deserves its traceback."""
    match error:
        case RunError():
            return error
        case StoreError():
            passing = isinstance(error, UnavailableError)
            return RunError(str(error), EXIT_RETRY if passing else EXIT_CONFIG)
        case discord.LoginFailure() | discord.HTTPException(status=401):
            return RunError(_TOKEN_REFUSED, EXIT_CONFIG)
        case discord.ConnectionClosed(code=code):
            other = f"Discord closed the connection for good, with code {code}."
            return RunError(_CLOSE_CODES.get(code, other), EXIT_CONFIG)
        case discord.GatewayNotFound(__cause__=BaseException() as cause):
            return explain(cause)
        case discord.HTTPException():
            return _explain_answer(error)
    return None


def unreachable(place: str) -> RunError:
    """The fault of a connection to Discord that could not be made."""
    return RunError(f"Can't reach Discord at {place}; check the network and try again.", EXIT_RETRY)


def _explain_answer(error: discord.HTTPException) -> RunError:
    if isinstance(error, discord.app_commands.CommandSyncFailure):
        return RunError(" ".join(str(error).split()), EXIT_CONFIG)
    if error.status == 429 or error.status >= 500:
        sentence = f"Discord is not taking requests (HTTP {error.status}); try again later."
        return RunError(sentence, EXIT_RETRY)
    sentence = (
        f"Discord refused to start the bot (HTTP {error.status}, code {error.code}); "
        "check DISCORD_TOKEN, and CUBIT_API_URL if it is set."
    )
    return RunError(sentence, EXIT_CONFIG)
