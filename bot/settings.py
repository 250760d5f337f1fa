"""The operator's settings, from the environment and `.env`."""

import difflib
import os
import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import (
    Field,
    SecretStr,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.language.files import decode
from bot.language.refusal import Refusal

DEFAULT_DATABASE_URL = "sqlite:///data/cubit.db"
MAX_SHARDS = 65_536
MAX_FILE_BYTES = 256 * 1024

# An error quotes these words and never the value: a token may have been pasted anywhere.
_EXPECTED = {
    "DISCORD_TOKEN": "the bot's token from Discord's Developer Portal, with no spaces in it",
    "CUBIT_DATABASE_URL": f"a URL like {DEFAULT_DATABASE_URL} or postgresql://user@host/cubit",
    "CUBIT_SHARD_COUNT": f"a whole number from 1 to {MAX_SHARDS}",
    "CUBIT_SHARD_IDS": "shard numbers like 0,1 or 0-3",
    "CUBIT_METRICS_PORT": "a port number from 1 to 65535",
    "CUBIT_METRICS_HOST": "an address to listen on, like 127.0.0.1",
    "CUBIT_API_URL": "a URL that begins with http:// or https://",
    "CUBIT_GATEWAY_URL": "a URL that begins with ws:// or wss://",
    "CUBIT_LOG_LEVEL": "debug, info, warning or error",
}
_ASSIGNMENT = re.compile(r"(?:export\s+|set\s+|\$env:)?([\w.-]+)\s*=(.*)", re.IGNORECASE)
_QUOTED = re.compile(r"""(?:"(.*?)"|'(.*?)'|“(.*?)”|‘(.*?)’)\s*(?:#.*)?""")


class SettingsError(Exception):
    """A setting can't be used. The message is one sentence that names it."""


class Settings(BaseSettings):
    """Everything an operator can set. A field `x` is the variable `CUBIT_X`, except `token`."""

    model_config = SettingsConfigDict(
        env_prefix="CUBIT_",
        env_ignore_empty=True,
        populate_by_name=True,
        hide_input_in_errors=True,
        frozen=True,
    )

    token: SecretStr | None = Field(default=None, validation_alias="DISCORD_TOKEN")
    database_url: str = Field(default=DEFAULT_DATABASE_URL, repr=False)
    shard_count: int | None = Field(default=None, ge=1, le=MAX_SHARDS)
    shard_ids: Annotated[list[int] | None, NoDecode] = None
    metrics_port: int | None = Field(default=None, ge=1, le=65_535)
    metrics_host: str = Field(default="127.0.0.1", pattern=r"^[\w.:%-]+$")
    api_url: str | None = Field(default=None, repr=False)
    gateway_url: str | None = Field(default=None, repr=False)
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"

    @model_validator(mode="before")
    @classmethod
    def _drop_blanks(cls, values: dict[str, Any]) -> dict[str, Any]:
        stripped = {k: v.strip() if isinstance(v, str) else v for k, v in values.items()}
        return {name: value for name, value in stripped.items() if value != ""}

    @field_validator("token")
    @classmethod
    def _read_token(cls, token: SecretStr | None) -> SecretStr | None:
        if token is None:
            return None
        # `docker run --env-file` keeps quotes, and guides to the raw API add "Bot ".
        text = token.get_secret_value().strip("\"'").removeprefix("Bot ")
        if not re.fullmatch(r"[!-~]+", text):
            raise ValueError("not a token")
        return SecretStr(text)

    @field_validator("database_url")
    @classmethod
    def _read_database_url(cls, url: str) -> str:
        if not re.match(r"(sqlite|postgres|postgresql)(\+\w+)?://", url, re.IGNORECASE):
            raise ValueError("not a database URL")
        return url

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _read_shard_ids(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        ids: set[int] = set()
        for part in re.split(r"[,\s]+", re.sub(r"\s*[-–]\s*", "-", value).strip("[](), ")):
            match = re.fullmatch(r"(\d{1,5})(?:-(\d{1,5}))?", part)
            if match is None or int(match[1]) > int(match[2] or match[1]):
                raise ValueError("not shard numbers")
            ids.update(range(int(match[1]), int(match[2] or match[1]) + 1))
        return sorted(ids)

    @field_validator("api_url", "gateway_url")
    @classmethod
    def _read_url(cls, url: str | None, info: ValidationInfo) -> str | None:
        if url is None:
            return None
        parts = urlsplit(url)
        schemes = ("http", "https") if info.field_name == "api_url" else ("ws", "wss")
        usable = parts.scheme in schemes and parts.hostname and parts.port != 0
        if not usable or re.search(r"[\s{}]", url):
            raise ValueError("not a URL")
        return url

    @field_validator("log_level", mode="before")
    @classmethod
    def _read_log_level(cls, value: object) -> object:
        return value.upper() if isinstance(value, str) else value

    @model_validator(mode="after")
    def _check_shards(self) -> Self:
        if self.shard_ids is None:
            return self
        if self.shard_count is None:
            raise SettingsError("CUBIT_SHARD_IDS needs CUBIT_SHARD_COUNT to be set too.")
        if not self.shard_ids or not all(0 <= id_ < self.shard_count for id_ in self.shard_ids):
            raise SettingsError(
                f"CUBIT_SHARD_IDS must be from 0 to {self.shard_count - 1}, "
                f"since CUBIT_SHARD_COUNT is {self.shard_count}."
            )
        return self


def load_settings() -> Settings:
    """Read the environment, then `.env` in the working directory, or raise `SettingsError`."""
    saved = _read_file()
    values: dict[str, Any] = {}
    for name in _EXPECTED:
        key = name if name == "DISCORD_TOKEN" else name.removeprefix("CUBIT_").lower()
        values[key] = os.environ.get(name, "").strip() or saved.get(name, "")
    try:
        return Settings(**values)
    except ValidationError as error:
        field = str(error.errors()[0]["loc"][0]).upper()
        name = "DISCORD_TOKEN" if field.endswith("TOKEN") else f"CUBIT_{field}"
        raise SettingsError(f"{name} must be {_EXPECTED[name]}.") from None


def _read_file() -> dict[str, str]:
    # Notepad adds ".txt", and Explorer hides that it did.
    path = next((path for path in (Path(".env"), Path(".env.txt")) if path.is_file()), None)
    if path is None:
        return {}
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise SettingsError(f"{path} is too large to be a settings file.")
        data = path.read_bytes()
        text = decode(data) if data.strip() else ""
    except OSError as error:
        raise SettingsError(f"{path} can't be read: {error.strerror}.") from None
    except Refusal:
        raise SettingsError(f"{path} can't be read as text; save it as UTF-8.") from None
    return _parse(text, path)


def _parse(text: str, path: Path) -> dict[str, str]:
    """Read `NAME=value` lines. Unlike dotenv, keep backslashes and `$` as they are."""
    values = {}
    for number, raw in enumerate(text.splitlines(), start=1):
        line = raw.strip()
        if not line or line.startswith("#"):
            continue
        match = _ASSIGNMENT.fullmatch(line)
        if match is None:
            raise SettingsError(f"Line {number} of {path} must look like NAME=value.")
        name = match[1].upper()
        # Other programs' settings may share the file, so only a near miss is an error.
        meant = difflib.get_close_matches(name, _EXPECTED, n=1, cutoff=0.88)
        if meant and meant[0] != name:
            raise SettingsError(f"Line {number} of {path} sets {name}; did you mean {meant[0]}?")
        quoted = _QUOTED.fullmatch(match[2].strip())
        values[name] = "".join(quoted.groups("")) if quoted else re.sub(r"\s#.*", "", match[2])
    return values
