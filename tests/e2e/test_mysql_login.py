"""What a MySQL server with no TLS is sent. A mock stands in, since MariaDB lacks MySQL's way to log in."""

import contextlib
import socket
import struct
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import pytest

from support.databases import PASSWORD
from support.processes import PATIENCE

PROTOCOL_41, SECURE_CONNECTION, PLUGIN_AUTH = 0x200, 0x8000, 0x80000
CAPABILITIES = 1 | PROTOCOL_41 | SECURE_CONNECTION | PLUGIN_AUTH
GREETING = struct.pack("<B6sI8sxHBHHB10x12sx22s", 10, b"9.6.0", 1, b"a" * 8, CAPABILITIES & 0xffff, 45, 2,
                       CAPABILITIES >> 16, 21, b"b" * 12, b"caching_sha2_password")
WANTS_THE_PASSWORD, ASKS_FOR_THE_PUBLIC_KEY = b"\x01\x04", b"\x02"


def hear_login(listener):
    """The packets that a client sends, up to its reply to the request for its password."""
    heard = []
    with listener, listener.accept()[0] as client, contextlib.suppress(ConnectionError):
        for number, packet in ((0, GREETING), (2, WANTS_THE_PASSWORD)):
            client.sendall(struct.pack("<I", len(packet) | number << 24) + packet)
            if not (reply := client.recv(4096)):
                break
            heard.append(reply[4:])
    return heard


@pytest.fixture
def log_in(config, rowsay):
    def with_options(options):
        listener = socket.create_server(("127.0.0.1", 0))
        listener.settimeout(PATIENCE)
        url = f"mysql://reader:{quote(PASSWORD, safe='')}@127.0.0.1:{listener.getsockname()[1]}/shop{options}"
        with ThreadPoolExecutor() as pool:
            heard = pool.submit(hear_login, listener)
            said = rowsay("check", "--config", config({"source shop": {"url": url}}))
            return heard.result(), said.stdout

    return with_options


@pytest.mark.parametrize("options", ["", "?sslmode=prefer", "?sslmode=disable"])
def test_password_is_never_sent_in_the_clear(log_in, options):
    heard, _ = log_in(options)
    assert heard[1:] == [ASKS_FOR_THE_PUBLIC_KEY] and PASSWORD.encode() not in heard[0]


@pytest.mark.parametrize("mode", ["require", "verify-ca&sslrootcert=ca.pem", "verify-full"])
def test_nothing_is_sent_where_tls_is_demanded(log_in, mode):
    heard, said = log_in(f"?sslmode={mode}")
    assert heard == [] and "offers no TLS" in said
