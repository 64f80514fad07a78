"""A database on another machine is verified or refused, unless its URL says otherwise.

The servers listen on loopback alone. Linux takes 0.0.0.0 there too, and Rowsay takes it for another machine.
"""

import contextlib
import os
import re
import shutil
import socket
import struct
import subprocess
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import pytest

from support.databases import PASSWORD, Mariadb, Postgresql
from support.processes import PATIENCE, environment, output_of, wait_for
from support.program import PROGRAM

FAR = "0.0.0.0"
BIKES = "CREATE TABLE bikes (id INTEGER PRIMARY KEY); INSERT INTO bikes VALUES (1), (2);"
ADVICE = "sslrootcert=FILE.*sslmode=require.*sslmode=disable"
on_servers = pytest.mark.parametrize("name", ["postgresql", "mysql"])


def far(url):
    return url.replace("127.0.0.1", FAR)


def misnamed(url):
    """The same server, under a name that its certificate lacks."""
    return url.replace(FAR, "0") if url.startswith("mysql") else f"{url}&host=db.invalid&hostaddr={FAR}"


@pytest.fixture(scope="module")
def certificates(new_folder):
    """server.pem names FAR alone; other.pem has signed nothing."""
    folder = new_folder()
    for name in ("server", "other"):
        output_of("openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes",
                  "-subj", f"/CN={FAR}", "-addext", f"subjectAltName=IP:{FAR}",
                  "-keyout", folder / f"{name}.key", "-out", folder / f"{name}.pem")
    return folder


@pytest.fixture(scope="module")
def plain(database):
    return {name: database(name, BIKES) for name in ("postgresql", "mysql")}


@pytest.fixture(scope="module")
def secure(certificates, new_folder):
    class TlsPostgresql(Postgresql):
        def install(self):
            super().install()
            for source, copy in (("server.pem", "server.crt"), ("server.key", "server.key")):
                shutil.chown(shutil.copy(certificates / source, self.data / copy), self.data.owner())
            (self.data / "postgresql.auto.conf").write_text("ssl = on\nlog_connections = on\n")

    class TlsMariadb(Mariadb):
        def _options(self):
            return [*super()._options(), "--ssl", f"--ssl-cert={certificates}/server.pem",
                    f"--ssl-key={certificates}/server.key"]

    with contextlib.ExitStack() as servers:
        yield {kind.engine: servers.enter_context(contextlib.closing(kind(new_folder()))).new_database(BIKES)
               for kind in (TlsPostgresql, TlsMariadb)}


@pytest.fixture
def check(config, rowsay):
    """Asserts what `rowsay check` says first of each URL."""
    def run(outcomes, **env):
        settings = config({f"source s{i}": {"url": url} for i, url in enumerate(outcomes)})
        said = rowsay("check", "--config", settings, env=env)
        for i, outcome in enumerate(outcomes.values()):
            assert re.search(outcome, re.search(f"source s{i}: .*", said.stdout + said.stderr)[0]), said.stdout

    return run


ENCRYPTED, CLEAR = r"[\d.], over TLS$", r": \w+ [\d.]+$"


@on_servers
def test_a_source_is_verified_or_refused(name, plain, secure, certificates, check):
    without, url = far(plain[name].url), far(secure[name].url)
    check({without: ADVICE,
           f"{without}?sslmode=disable": CLEAR,
           f"{without}?sslmode=prefer": CLEAR,
           plain[name].url.replace("127.0.0.1", "localhost"): CLEAR,
           url: ADVICE,
           f"{url}?sslrootcert={certificates}/other.pem": ADVICE,
           f"{url}?sslrootcert={certificates}/server.pem": ENCRYPTED,
           misnamed(f"{url}?sslrootcert={certificates}/server.pem"): ADVICE,
           f"{url}?sslmode=require": ENCRYPTED})
    check({url: ENCRYPTED, f"{url}?sslrootcert=system": ENCRYPTED,
           url.replace("@", "wrong@"): "(password authentication failed|Access denied)(?!.*sslmode)"},
          SSL_CERT_FILE=certificates / "server.pem")


def test_every_way_to_name_a_host_counts(plain, check, closed_port, tmp_path):
    near, port = plain["postgresql"].url, plain["postgresql"].server.port
    hostless = near.replace("127.0.0.1", "")
    check({f"{near}?host={FAR}": ADVICE,
           f"{near}?hostaddr={FAR}": ADVICE,
           f"{hostless}?host=/nowhere&hostaddr={FAR}": ADVICE,
           f"{hostless}?host=127.0.0.1,{FAR}&port={closed_port},{port}": ADVICE,
           f"{hostless}?host=/nowhere,127.0.0.1": CLEAR,
           f"{near}?host=db.invalid&hostaddr=127.0.0.1": CLEAR})
    check({hostless: ADVICE, f"{hostless}?host=": ADVICE, near: CLEAR}, PGHOST=FAR, PGSSLMODE="disable")
    check({near: ADVICE}, PGHOSTADDR=FAR)
    (tmp_path / "services").write_text(f"[far]\nhostaddr={FAR}\n")
    check({near: ADVICE}, PGSERVICE="far", PGSERVICEFILE=tmp_path / "services")


@on_servers
def test_a_roles_own_login_is_verified_too(name, plain, config, rowsay):
    settings = config({**plain[name].settings("depot"), "server": {"auth": "proxy"},
                       "access depot north": {"groups": "north", "url": far(plain[name].url)}})
    assert re.search(f"FAIL  access .*{ADVICE}", rowsay("check", "--config", settings).stdout)


def test_the_store_is_verified_too(plain, secure, certificates, database, config, rowsay):
    def said_of(url):
        settings = config({**plain["mysql"].settings("depot"), "server": {"store": url}})
        return re.search(".*store: .*", rowsay("check", "--config", settings).stdout)[0]

    near, url = database("postgresql").url, far(secure["postgresql"].server.new_database("").url)
    for refused in far(near), f"{near}?hostaddr={FAR}", f"{far(near)}?sslmode=", url:
        assert re.match(f"FAIL.*{ADVICE}", said_of(refused))
    for accepted in f"{far(near)}?sslmode=disable", f"{url}?sslrootcert={certificates}/server.pem":
        assert said_of(accepted).startswith("ok")


def test_a_query_over_tls_is_stopped_without_a_plain_connection(secure, certificates, serve):
    depot = secure["postgresql"]
    app = serve(depot.settings("depot", url=f"{far(depot.url)}?sslrootcert={certificates}/server.pem", timeout=600))
    endless = "WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT 1 FROM c) SELECT max(n) AS endless FROM c"

    def running():
        return depot.value("SELECT COUNT(*) FROM pg_stat_activity WHERE state = 'active' AND query LIKE '%endless%'"
                           " AND query NOT LIKE 'EXPLAIN%' AND pid <> pg_backend_pid()") != "0"

    with contextlib.closing(app.send("POST", "/api/v1/sql/execute", {"source": "depot", "sql": endless})):
        wait_for(running)
    wait_for(lambda: not running())
    assert "due to user request" not in depot.server.process.log.read_text()


@pytest.fixture
def init(rowsay, new_folder):
    """Gives what it said, and the URL that it wrote."""
    def run(url, **env):
        path = new_folder() / "rowsay.conf"
        done = rowsay("init", "--config", path, url, env=env)
        assert (done.returncode == 0) == path.exists()
        if path.exists():
            assert rowsay("check", "--config", path, env=env).returncode == 0
        return done.stdout + done.stderr, path.exists() and re.search("^url = (.*)", path.read_text(), re.M)[1]

    return run


@on_servers
def test_init_writes_the_strictest_mode_that_works(name, plain, secure, certificates, init):
    url, authority = far(secure[name].url), f"?sslrootcert={certificates}/server.pem"
    for given, env, mode in ((url + authority, {}, "verify-full"),
                             (url, {"SSL_CERT_FILE": certificates / "server.pem"}, "verify-full"),
                             (misnamed(url + authority), {}, "verify-ca"),
                             (url, {}, "require"),
                             (far(plain[name].url), {}, "disable")):
        said, written = init(given, **env)
        assert written.endswith(f"sslmode={mode}") and f"sslmode={mode}" in said
        assert ("1 table" if mode == "verify-full" else "has not been sent") in said

    said, written = init(f"{url}?sslrootcert={certificates}/other.pem")
    assert not written and "nothing was written" in said
    assert "sslmode" not in init(plain[name].url)[1]
    said, written = init(f"{url}?sslmode=require")
    assert "1 table" in said and written.count("sslmode") == 1


def test_init_gives_no_password_to_an_unverified_server(rowsay, new_folder):
    """The server is a mock with no TLS, which asks for the password in the clear."""
    ssl_request, wants_password = struct.pack("!II", 8, 80877103), b"R" + struct.pack("!II", 8, 3)

    def listen(listener):
        heard = b""
        with contextlib.suppress(OSError):
            while True:
                with listener.accept()[0] as client:
                    while packet := client.recv(4096):
                        heard += packet
                        if packet.startswith(b"p"):
                            break
                        client.sendall(b"N" if packet == ssl_request else wants_password)
        return heard

    secret = quote(PASSWORD, safe="")
    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor() as pool:
        heard = pool.submit(listen, listener)
        url = f"postgresql://reader:{secret}@{FAR}:{listener.getsockname()[1]}/shop?password={secret}"
        try:
            done = rowsay("init", "--config", new_folder() / "rowsay.conf", url, env={"PGPASSWORD": PASSWORD})
        finally:
            listener.shutdown(socket.SHUT_RDWR)
    assert "sslmode=disable" in done.stdout and b"reader" in heard.result() and PASSWORD.encode() not in heard.result()


@pytest.mark.parametrize("answer", ["y", ""])
def test_init_asks_on_a_terminal(plain, new_folder, answer):
    path = new_folder() / "rowsay.conf"
    screen, keyboard = os.openpty()
    os.write(screen, f"{answer}\n".encode())
    done = subprocess.run([PROGRAM, "init", "--config", path, far(plain["postgresql"].url)], stdin=keyboard,
                          capture_output=True, text=True, env=environment(), timeout=PATIENCE)
    os.close(screen)
    os.close(keyboard)
    assert "[y/N]" in done.stderr
    assert path.exists() == ("1 table" in done.stdout) == (done.returncode == 0) == (answer == "y")
