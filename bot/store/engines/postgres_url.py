"""A PostgreSQL URL's parameters. Hosted services write them for libpq, and asyncpg knows fewer.

asyncpg sends any that it doesn't know to the server, which names it in a refusal. A pooler may
pass over it instead, so one that bears on security is refused here.
"""

from pathlib import Path
from typing import Any
from urllib.parse import unquote_plus

from bot.store.database import StoreError

VERIFIED = "sslmode=verify-full&sslrootcert=system"
_SECURITY = ("ssl", "tls", "gss", "require", "channel_binding")  # how such names begin
_FILES = {"sslrootcert", "sslcert", "sslkey", "sslcrl"}
_TLS_OPTIONS = {*_FILES, "sslpassword", "ssl_min_protocol_version", "ssl_max_protocol_version"}
_SUPPORTED = {*_TLS_OPTIONS, "sslmode", "sslnegotiation", "gsslib"}
# What asyncpg does anyway satisfies these.
_SATISFIED = {
    "channel_binding": ("disable", "prefer"),
    "gssencmode": ("disable", "prefer"),
    "sslcertmode": ("allow",),
    "sslcompression": ("0",),
    "sslsni": ("1",),
}
# These tune another client's sockets or pool.
_NEEDLESS = {
    *("keepalives", "keepalives_idle", "keepalives_interval", "keepalives_count"),
    *("tcp_user_timeout", "fallback_application_name", "connection_limit", "pool_timeout"),
}


def connect_arguments(url: str) -> dict[str, Any]:
    """What asyncpg's `connect` takes for a URL. A refusal names a parameter, never its value."""
    base, _, query = url.partition("?")
    arguments: dict[str, Any] = {}
    passed, names = [], set()
    for pair in filter(None, query.split("&")):
        name, equals, value = map(unquote_plus, pair.partition("="))
        names.add(name)
        if name == "connect_timeout":
            arguments |= _timeout(value)
        elif (name, value) == ("sslrootcert", "system"):
            arguments["ssl"] = True  # verify-full, with the system's root certificates
        elif name not in _NEEDLESS and value not in _SATISFIED.get(name, ()):
            if equals:  # asyncpg refuses the others, which may be pieces of a password
                _check(name, value)
            passed.append(pair)
    if "ssl" in arguments and (lost := sorted(names & _TLS_OPTIONS - {"sslrootcert"})):
        raise _refused(lost[0], "can't go with sslrootcert=system. Give sslrootcert a file.")
    return arguments | {"dsn": f"{base}?{'&'.join(passed)}" if passed else base}


def _timeout(value: str) -> dict[str, int]:
    if not (value.isdecimal() and len(value) < 7):
        raise _refused("connect_timeout", "must be a whole number of seconds.")
    return {"timeout": int(value)} if int(value) else {}


def _check(name: str, value: str) -> None:
    if name in _FILES and value and not Path(value).is_file():
        raise _refused(name, "names a file that isn't there.")
    if name == "pgbouncer":
        raise _refused(
            name,
            "is for a pooler in transaction mode, which Cubit can't use. "
            "Take the service's URL for a direct connection, or for session mode.",
        )
    if name.lower().startswith(_SECURITY) and name not in _SUPPORTED:
        raise _refused(
            name,
            "asks for what Cubit's driver can't do, so it did not connect. "
            f"Take it out, and have the server's certificate checked instead: {VERIFIED}",
        )


def _refused(name: str, why: str) -> StoreError:
    return StoreError(f"The PostgreSQL URL's parameter {name} {why}")
