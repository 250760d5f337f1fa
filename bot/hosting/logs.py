"""Plain logs on standard error, with no secrets in them."""

import logging
import re

import discord
from discord.ext import commands

from bot.hosting.faults import NETWORK_ERRORS
from bot.settings import Settings

log = logging.getLogger(__name__)

_HIDDEN = "[hidden]"
_SECRETS = re.compile(
    r"(?P<path>/(?:webhooks|interactions)/\d+/)[^/\s?'\"]+"
    r"|(?P<user>://[^/\s:@]*:)[^/\s]+(?=@)"
    r"|aW50ZXJhY3Rpb246[\w=-]*"  # an interaction's token is base64 that begins "interaction:"
)
_NOISE = ("voice will NOT be supported", "message content intent is missing")


class RedactingFormatter(logging.Formatter):
    """Hides the token, interactions' tokens and passwords in URLs, in tracebacks too."""

    def __init__(self, token: str | None) -> None:
        super().__init__("%(asctime)s %(levelname)-7s %(name)s: %(message)s", "%Y-%m-%d %H:%M:%S")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        if self._token:
            text = text.replace(self._token, _HIDDEN)
        return _SECRETS.sub(lambda match: (match["path"] or match["user"] or "") + _HIDDEN, text)


def configure_logging(settings: Settings) -> None:
    """Log Cubit's own work at the chosen level, and of the libraries only what matters."""
    handler = logging.StreamHandler()
    token = settings.token.get_secret_value() if settings.token else None
    handler.setFormatter(RedactingFormatter(token))
    handler.addFilter(_tidy)
    # The libraries' debug lines hold whole payloads, players' words included, so those stay off.
    libraries = {"DEBUG": "INFO", "INFO": "WARNING"}.get(settings.log_level, settings.log_level)
    logging.basicConfig(level=libraries, handlers=[handler], force=True)
    logging.captureWarnings(True)
    for name in ("bot", "cogs"):
        logging.getLogger(name).setLevel(settings.log_level)


def log_connections(bot: commands.AutoShardedBot) -> None:
    """Log each shard's ups and downs, and each server joined or left."""

    @bot.listen()
    async def on_ready() -> None:
        log.info("Ready as %s. Servers: %d.", bot.user, len(bot.guilds))

    @bot.listen()
    async def on_shard_connect(shard: int) -> None:
        log.info("Shard %d of %d is connected.", shard, bot.shard_count)

    @bot.listen()
    async def on_shard_disconnect(shard: int) -> None:
        log.info("Shard %d is disconnected.", shard)

    @bot.listen()
    async def on_shard_resumed(shard: int) -> None:
        log.info("Shard %d has resumed.", shard)

    @bot.listen()
    async def on_guild_join(guild: discord.Guild) -> None:
        log.info("Added to server %d.", guild.id)

    @bot.listen()
    async def on_guild_remove(guild: discord.Guild) -> None:
        log.info("Removed from server %d.", guild.id)


def _tidy(record: logging.LogRecord) -> bool:
    if not record.name.startswith("discord."):
        return True
    error = record.exc_info[1] if record.exc_info else None
    if record.name == "discord.shard" and isinstance(error, NETWORK_ERRORS):
        # An outage is retried by itself, and a traceback for each try would bury the log.
        record.msg = f"{record.getMessage()} ({str(error) or type(error).__name__})"
        record.args = record.exc_info = None
    return not any(noise in record.getMessage() for noise in _NOISE)
