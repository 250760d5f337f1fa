"""The URLs that hosted PostgreSQL services give."""

import pytest

from bot.store.database import StoreError, UnavailableError
from bot.store.engines.opening import engine_for, open_database
from bot.store.engines.postgres_url import VERIFIED, connect_arguments
from tests.store.rows import opened

URL = "postgresql://cubit:hush@127.0.0.1:1/cubit"


@pytest.mark.parametrize(
    "parameter",
    [
        *("channel_binding=require", "gssencmode=require", "require_auth=scram-sha-256"),
        *("ssl=true", "sslMode=require", "sslaccept=strict", "sslcertmode=require"),
        *("pgbouncer=true", "connect_timeout=hush", "sslrootcert=/hush/missing.pem"),
        "ssl_min_protocol_version=TLSv1.3&sslrootcert=system",
    ],
)
def test_what_cannot_be_met_is_named_before_any_connection(parameter):
    with pytest.raises(StoreError, match=f"parameter {parameter.partition('=')[0]} ") as caught:
        engine_for(f"{URL}?sslmode=require&{parameter}")
    assert caught.type is StoreError
    assert "hush" not in str(caught.value)


def test_what_the_driver_knows_reaches_it_as_written():
    kept = "sslmode=require&options=-c%20search_path%3Dcubit"
    arguments = connect_arguments(f"{URL}?connect_timeout=15&{kept}&channel_binding=prefer")
    assert arguments == {"dsn": f"{URL}?{kept}", "timeout": 15}


async def test_it_starts_with_parameters_that_are_only_tuning(postgres_url):
    tuning = "connect_timeout=10&channel_binding=prefer&keepalives_idle=30&application_name=x"
    async with opened(f"{postgres_url}?{tuning}&gssencmode=disable&search_path=public") as database:
        assert await database.read("SELECT 1") == [(1,)]


async def test_tls_is_never_dropped_and_an_unknown_parameter_is_named(
    postgres_url, tmp_path, monkeypatch
):
    monkeypatch.setenv("HOME", str(tmp_path))
    with pytest.raises(UnavailableError, match="rejected SSL"):  # this server has none
        await open_database(f"{postgres_url}?{VERIFIED}")
    for query, named in (
        ("sslmode=verify-full", "sslrootcert"),
        ("sslmode=no-verify", "sslmode"),
        ("supa=base", "supa"),
    ):
        with pytest.raises(StoreError, match=named) as caught:
            await open_database(f"{postgres_url}?{query}")
        assert caught.type is StoreError
