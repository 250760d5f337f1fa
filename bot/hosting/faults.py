"""Why the bot could not run, as one sentence and an exit status."""

import ssl

import aiohttp
import discord

from bot.hosting.exits import EXIT_CONFIG, EXIT_RETRY, RunError
from bot.store.database import StoreError, UnavailableError

NETWORK_ERRORS = (aiohttp.ClientError, ConnectionError, TimeoutError)

_UNKNOWN_ISSUER = {2, 18, 19, 20, 21}  # OpenSSL's codes for a chain that ends in no trusted root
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


def unreachable(place: str, error: BaseException) -> RunError:
    """The fault of a connection to Discord that could not be made."""
    cause = error.__cause__
    if not isinstance(cause, ssl.SSLCertVerificationError):
        sentence = f"Can't reach Discord at {place}; check the network and try again."
        return RunError(sentence, EXIT_RETRY)
    if cause.verify_code in _UNKNOWN_ISSUER:
        return RunError(
            f"Python has no root certificate that vouches for {place}; on a Mac, run "
            "Install Certificates.command in Python's folder under Applications, and elsewhere "
            "install ca-certificates, or name a file of them in the environment's SSL_CERT_FILE.",
            EXIT_CONFIG,
        )
    return RunError(
        f"The certificate of {place} was refused ({cause.verify_message.rstrip('.')}); check "
        "this machine's clock, and whether the network wants you to sign in.",
        EXIT_RETRY,
    )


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
