"""`cubit run` against a TLS server on loopback that Python has no reason to trust."""

import asyncio
import shutil
import ssl
import subprocess

import pytest

from tests.trust.fights import cubit_command

pytestmark = pytest.mark.skipif(not shutil.which("openssl"), reason="needs the openssl command")


@pytest.fixture
def certificate(tmp_path):
    """Self-signed, for a name that is not the server's."""
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=elsewhere -keyout key -out cert"
    subprocess.run(make.split(), cwd=tmp_path, check=True, capture_output=True)
    return tmp_path / "cert"


@pytest.mark.parametrize(
    ("trusted", "status", "words"),
    [(False, 78, "Install Certificates.command"), (True, 1, "mismatch")],
)
async def test_a_refused_certificate_is_named_with_its_cure(
    tmp_path, monkeypatch, certificate, trusted, status, words
):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, tmp_path / "key")
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate if trusted else tmp_path / "none"))
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path / "none"))
    async with await asyncio.start_server(
        lambda _, writer: writer.close(), "127.0.0.1", 0, ssl=context
    ) as server:
        place = f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
        (tmp_path / ".env").write_text(
            f"DISCORD_TOKEN=a.b.c\nCUBIT_API_URL=https://{place}\nCUBIT_GATEWAY_URL=wss://{place}\n"
        )
        run = await cubit_command(tmp_path, "run")
    assert run.returncode == status, run.stderr
    [sentence] = run.stderr.splitlines()
    assert place in sentence
    assert words in sentence
