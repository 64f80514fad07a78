"""The drivers, on real servers: values, limits, cancelling, connections, introspection and TLS."""

import contextlib
import getpass
import re
import shutil
import socket
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from support.databases import ENGINES, PASSWORD, Mariadb
from support.processes import Process, output_of, wait_for

SERVERS = ("postgresql", "mysql")
on_servers = pytest.mark.parametrize("name", SERVERS)
on_all = pytest.mark.parametrize("name", ENGINES)

BIKES = """
    CREATE TABLE bikes (id INTEGER PRIMARY KEY, km INTEGER);
    INSERT INTO bikes VALUES (1, 10), (2, 20);
    CREATE TABLE numbers (n INTEGER);
    INSERT INTO numbers WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c WHERE n < 500) SELECT n FROM c;
"""
SETUP = {
    "sqlite": "",
    "postgresql": """
        CREATE FUNCTION wipe() RETURNS int LANGUAGE sql AS 'DELETE FROM bikes; SELECT 1';
        DO $$ BEGIN EXECUTE format($f$
            ALTER DATABASE %1$I SET DateStyle = 'German'; ALTER DATABASE %1$I SET bytea_output = 'escape';
            ALTER DATABASE %1$I SET extra_float_digits = -5; ALTER DATABASE %1$I SET standard_conforming_strings = off;
            ALTER DATABASE %1$I SET client_encoding = 'LATIN1'; ALTER DATABASE %1$I SET TimeZone = 'Asia/Tokyo'
        $f$, current_database()); END $$;
    """,
    "mysql": """
        CREATE TABLE odd (flag BIT(1), bits BIT(16), padded INT(5) ZEROFILL, ratio FLOAT ZEROFILL, doc JSON);
        INSERT INTO odd VALUES (1, 12593, 42, 0.5, '{}');
        DELIMITER //
        CREATE FUNCTION wipe() RETURNS INT BEGIN DELETE FROM bikes; RETURN 1; END//
    """,
}
COUNT = "SELECT COUNT(*) FROM bikes"
BILLIONS = "numbers a, numbers b, numbers c, numbers d"
ENDLESS = f"SELECT MAX(a.n + b.n + c.n + d.n) FROM {BILLIONS}"


@pytest.fixture(scope="module")
def depots(database):
    return {name: database(name, BIKES + SETUP[name]) for name in ENGINES}


@pytest.fixture(scope="module")
def app(depots, serve):
    settings = depots["postgresql"].settings("roomy")
    for name, depot in depots.items():
        settings |= depot.settings(name, max_rows=5, max_mb=1, cache_ttl=0, timeout=600, functions="wipe, set_config")
        settings |= depot.settings(f"hasty_{name}", timeout=1)
    return serve(settings, env={"TZ": "Pacific/Auckland"})


def running(depot):
    """The sessions that are at work on the billions of rows."""
    listing = {"postgresql": "pid FROM pg_stat_activity WHERE state = 'active' AND query",
               "mysql": "id FROM information_schema.processlist WHERE info"}[depot.engine]
    return [session for session, in depot.rows(f"SELECT {listing} LIKE CONCAT('%numbers a', ', numbers b%')")]


def end_session(depot, session):
    depot.run(f"KILL {session}" if depot.engine == "mysql" else f"SELECT pg_terminate_backend({session})")


def peak_megabytes(app):
    peaks = (re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1] for pid in app.children)
    return max(map(int, peaks)) / 1024


@pytest.mark.parametrize("name, expression, kind, value", [
    ("postgresql", "9007199254740993", "integer", "9007199254740993"),
    ("postgresql", "12345678901234567890.1200", "decimal", "12345678901234567890.1200"),
    ("postgresql", "0.1::float8 + 0.2::float8", "float", 0.30000000000000004),
    ("postgresql", "'NaN'::float8", "float", "NaN"),
    ("postgresql", "'\\x00ff'::bytea", "bytes", "\\x00ff"),
    ("postgresql", "'a\\n🚲'", "text", "a\\n🚲"),
    ("postgresql", "DATE '2024-03-01'", "date", "2024-03-01"),
    ("postgresql", "TIMESTAMPTZ '2024-03-01 00:00:00.5Z'", "timestamp", "2024-03-01 09:00:00.5+09"),
    ("postgresql", "true", "boolean", "t"),
    ("postgresql", "B'0101'", "other", "0101"),
    ("mysql", "18446744073709551615", "integer", "18446744073709551615"),
    ("mysql", "12345678901234567890.1200", "decimal", "12345678901234567890.1200"),
    ("mysql", "1e-1 + 2e-1", "float", 0.30000000000000004),
    ("mysql", "x'00ff'", "bytes", "\\x00ff"),
    ("mysql", '"a\\0🚲"', "text", "a\0🚲"),
    ("mysql", "TIMESTAMP '2024-03-01 00:00:00.5'", "timestamp", "2024-03-01 00:00:00.5"),
    ("mysql", "flag FROM odd", "integer", 1),
    ("mysql", "bits FROM odd", "integer", 12593),
    ("mysql", "MAX(bits) FROM odd", "integer", 12593),
    ("mysql", "COALESCE(bits, flag) FROM odd", "integer", 12593),
    ("mysql", "MAX(flag) OVER () FROM odd", "integer", 1),
    ("mysql", "padded FROM odd", "integer", 42),
    ("mysql", "ratio FROM odd", "float", 0.5),
    ("mysql", "doc FROM odd", "json", "{}"),
    ("sqlite", "0.1 + 0.2", "float", 0.30000000000000004),
    ("sqlite", "datetime(0, 'unixepoch')", "timestamp", "1970-01-01 00:00:00"),
])
def test_values_are_faithful(app, name, expression, kind, value):
    reply = app.execute(name, f"SELECT {expression}")
    assert (reply["columns"][0]["type"], reply["rows"]) == (kind, [[value]])


@on_all
def test_names_nulls_and_order_are_kept(app, name):
    reply = app.execute(name, "SELECT id AS result, NULL AS result, '' AS c FROM bikes ORDER BY km DESC -- newest")
    assert [column["name"] for column in reply["columns"]] == ["result", "result", "c"]
    assert reply["rows"] == [[2, None, ""], [1, None, ""]]
    empty = app.execute(name, "SELECT km FROM bikes WHERE id = 0")
    assert (empty["columns"], empty["rows"]) == ([{"name": "km", "type": "integer"}], [])


@on_all
def test_long_recursion_is_not_cut_short(app, name):
    sql = "WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c WHERE n < 5000) SELECT MAX(n) FROM c"
    assert app.execute(name, sql)["rows"] == [[5000]]


@on_all
def test_error_keeps_the_engines_words(app, name):
    reply = app.execute(name, "SELECT kms FROM bikes")
    assert reply["code"] == "sql_error"
    assert {"sqlite": "no such column: kms", "mysql": "Unknown column 'kms'",
            "postgresql": 'Perhaps you meant to reference the column "bikes.km"'}[name] in reply["detail"]


def test_error_that_quotes_a_huge_value_is_shortened(app):
    reply = app.execute("postgresql", "SELECT REPEAT('é', 1000000)::int")
    assert reply["code"] == "sql_error" and len(reply["detail"]) < 2000
    assert app.execute("postgresql", COUNT)["rows"] == [[2]]


@on_all
def test_validation_runs_nothing(app, name):
    assert app.post("/api/v1/sql/validate", {"source": name, "sql": ENDLESS}).status == 200
    assert app.post("/api/v1/sql/validate", {"source": name, "sql": "SELECT kms FROM bikes"}).status == 422


@on_servers
def test_engine_refuses_a_write_that_the_guard_lets_by(app, name):
    if name == "postgresql":
        app.execute(name, "SELECT set_config('default_transaction_read_only', 'off', false)")
        assert app.execute(name, "SELECT set_config('transaction_read_only', 'off', true), wipe()").status == 422
    reply = app.execute(name, "SELECT wipe()")
    assert reply["code"] == "sql_refused" and re.search("read.only", reply["detail"], re.IGNORECASE)
    assert app.execute(name, COUNT)["rows"] == [[2]]


@on_all
@pytest.mark.parametrize("sql, count, truncated", [
    ("SELECT n FROM numbers WHERE n <= 5", 5, False),
    (f"SELECT a.n FROM {BILLIONS}", 5, True),
    (f"SELECT a.n FROM {BILLIONS} LIMIT 50000000000", 5, True),
])
def test_rows_are_capped_and_the_engine_stops(app, depots, name, sql, count, truncated):
    reply = app.execute(name, sql)
    assert (len(reply["rows"]), reply["truncated"]) == (count, truncated)
    wait_for(lambda: name == "sqlite" or not running(depots[name]))


@on_servers
def test_bytes_are_capped(app, name):
    reply = app.execute(name, "SELECT REPEAT('x', 400000) FROM numbers")
    assert (len(reply["rows"]), reply["truncated"]) == (2, True)


@pytest.mark.parametrize("name, sql", [
    ("postgresql", "SELECT REPEAT('x', 40000000)"),
    ("postgresql", "SELECT REPEAT('x', 1100000)"),
    ("postgresql", "SELECT array_fill(1e131071, ARRAY[400])"),
    ("roomy", f"SELECT {'ROW(' * 24}CHR(34){')' * 24}"),
    ("mysql", "SELECT REPEAT('x', 16000000), REPEAT('y', 16000000), REPEAT('z', 16000000)"),
    ("mysql", "SELECT REPEAT('x', 40000000)"),
    ("mysql", "SELECT LENGTH(GROUP_CONCAT(a.n, b.n)) FROM numbers a, numbers b"),
    ("sqlite", "SELECT printf('%.*c', 2000000, 'x')"),
])
def test_huge_value_is_refused_and_never_held(app, name, sql):
    before = peak_megabytes(app)
    assert app.execute(name, sql)["code"] == "too_large"
    assert peak_megabytes(app) < before + 30
    assert app.execute(name, COUNT)["rows"] == [[2]]


def test_timeout_stops_the_engine(app, depots):
    with ThreadPoolExecutor() as pool:
        replies = list(pool.map(lambda name: app.execute(f"hasty_{name}", ENDLESS), ENGINES))
    assert [reply["code"] for reply in replies] == ["sql_timeout"] * len(ENGINES)
    wait_for(lambda: not any(running(depots[name]) for name in SERVERS))


@on_servers
def test_lost_query_is_retried_and_a_leaving_client_cancels_it(app, depots, name):
    depot = depots[name]
    with contextlib.closing(app.send("POST", "/api/v1/sql/execute", {"source": name, "sql": ENDLESS})):
        first = wait_for(lambda: running(depot))[0]
        end_session(depot, first)
        wait_for(lambda: set(running(depot)) - {first})
    wait_for(lambda: not running(depot))
    assert app.execute(name, COUNT)["rows"] == [[2]]


@on_servers
def test_workers_share_one_connection_and_replace_it(depots, serve, new_folder, name):
    depot, password_file = depots[name], new_folder() / "password"
    password_file.write_text(PASSWORD + "\r\n")
    login = {"postgresql": f"PASSWORD '{PASSWORD}' CONNECTION LIMIT 1",
             "mysql": f"IDENTIFIED BY '{PASSWORD}' WITH MAX_USER_CONNECTIONS 1"}[name]
    depot.run(f"CREATE USER lone {login}; GRANT SELECT ON bikes TO lone")
    url = depot.server.url(depot.name, "lone", "")
    app = serve({**depot.settings("depot", url=url, password_file=password_file, connections=1, cache_ttl=0),
                 "server": {"workers": 4}})
    with ThreadPoolExecutor(8) as pool:
        assert all(reply["rows"] == [[2]] for reply in pool.map(app.execute, ["depot"] * 40, [COUNT] * 40))

    for session, in depot.rows({"postgresql": "SELECT pid FROM pg_stat_activity WHERE usename = 'lone'",
                                "mysql": "SELECT id FROM information_schema.processlist WHERE user = 'lone'"}[name]):
        end_session(depot, session)
    wait_for(lambda: app.execute("depot", COUNT).status == 200)
    checked = app.command("check")
    assert checked.returncode == 0 and "can write" not in checked.stdout


def test_failure_to_connect_names_its_cause(depots, config, rowsay, closed_port):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        causes = {}
        for name in SERVERS:
            url = depots[name].url
            port = f":{depots[name].server.port}/"
            causes[url.replace(port, f":{closed_port}/")] = "refused|Can't connect"
            causes[url.replace(port, f":{silent.getsockname()[1]}/") + "?connect_timeout=0.1"] = "did not answer"
            causes[url.replace("@", "wrong@")] = "authentication failed|Access denied"
            causes[url + "?sslmode=require"] = "does not support SSL|no TLS"
            causes[url + "?sslmode=verify-full"] = "does not support SSL|no TLS"
        said = rowsay("check", "--config", config({f"source s{i}": {"url": url} for i, url in enumerate(causes)}))
    for i, cause in enumerate(causes.values()):
        assert re.search(f"source s{i}: .*({cause})", said.stdout + said.stderr)


def described(app, source):
    registry = app.get(f"/api/v1/sources/{source}")
    keys = [(key["from"], key["from_columns"], key["to"], key["to_columns"])
            for key in registry["keys"] if key["origin"] == "declared"]
    return {table["name"]: table for table in registry["tables"]}, keys


def types_of(table):
    return {column["name"]: column["type"] for column in table["columns"]}


def test_postgresql_is_described(database, serve):
    db = database("postgresql", f"""
        CREATE TYPE mood AS ENUM ('good', 'bad');
        CREATE DOMAIN price AS numeric(9, 2);
        CREATE SCHEMA "Sales";
        CREATE TABLE "Sales".orders (a int, b int, gone int, mood mood, total price, tags text[], PRIMARY KEY (b, a));
        ALTER TABLE "Sales".orders DROP gone;
        COMMENT ON TABLE "Sales".orders IS 'What was sold';
        COMMENT ON COLUMN "Sales".orders.total IS 'In euros';
        CREATE TABLE events (x int, y int, FOREIGN KEY (x, y) REFERENCES "Sales".orders) PARTITION BY HASH (x);
        CREATE TABLE events_0 PARTITION OF events FOR VALUES WITH (MODULUS 2, REMAINDER 0);
        CREATE TABLE events_1 PARTITION OF events FOR VALUES WITH (MODULUS 2, REMAINDER 1);
        INSERT INTO events SELECT generate_series(1, 100);
        ANALYZE events_0, events_1;
        CREATE VIEW recent AS SELECT x FROM events;
        CREATE MATERIALIZED VIEW totals AS SELECT count(*) FROM events;
        CREATE FOREIGN DATA WRAPPER nothing;
        CREATE SERVER nowhere FOREIGN DATA WRAPPER nothing;
        CREATE FOREIGN TABLE abroad (x int) SERVER nowhere;
        CREATE EXTENSION pg_stat_statements;
        CREATE USER clerk PASSWORD '{PASSWORD}';
        GRANT SELECT (x) ON events TO clerk;
        GRANT SELECT ON "Sales".orders TO clerk;
    """)
    app = serve({**db.settings("all"), **db.settings("few", url=db.server.url(db.name, "clerk")),
                 **db.settings("sales", url=db.url + "?options=-csearch_path%3D%22Sales%22")})
    tables, keys = described(app, "all")
    assert {name: table["kind"] for name, table in tables.items()} == {
        "Sales.orders": "table", "events": "partitioned table", "recent": "view", "totals": "materialized view",
        "abroad": "foreign table"}
    orders = tables["Sales.orders"]
    assert types_of(orders) == {"a": "integer", "b": "integer", "mood": "mood", "total": "price", "tags": "text[]"}
    assert (orders["description"], orders["columns"][3]["description"]) == ("What was sold", "In euros")
    assert (orders["primary_key"], tables["events"]["row_estimate"]) == (["b", "a"], 100)
    assert keys == [("events", ["x", "y"], "Sales.orders", ["b", "a"])]

    tables, keys = described(app, "few")
    assert (list(tables), types_of(tables["events"]), keys) == (["events"], {"x": "integer"}, [])
    assert {"orders", "public.events"} <= set(described(app, "sales")[0])
    assert app.execute("all", "SELECT ('x'::text).pg_read_file")["code"] == "sql_refused"


def test_mysql_is_described(database, serve):
    db = database("mysql", f"""
        CREATE TABLE orders (a int, b int, mood enum('good', 'bad') COMMENT 'As told', PRIMARY KEY (b, a))
            COMMENT 'What was sold';
        CREATE TABLE Orders (other int) PARTITION BY HASH (other) PARTITIONS 2;
        CREATE TABLE events (x int, y int, UNIQUE link (x, y),
            CONSTRAINT link FOREIGN KEY (x, y) REFERENCES orders (b, a));
        CREATE VIEW recent AS SELECT x FROM events;
        CREATE TABLE gone (x int);
        CREATE VIEW broken AS SELECT x FROM gone;
        DROP TABLE gone;
        /*M! CREATE SEQUENCE tickets */;
        CREATE USER clerk IDENTIFIED BY '{PASSWORD}', reader IDENTIFIED BY '{PASSWORD}';
        GRANT SELECT (x), INSERT (y) ON events TO clerk;
        GRANT INSERT ON orders TO clerk;
        GRANT SELECT ON * TO reader;
    """)
    app = serve({**db.settings("all", url=db.server.url(db.name, "reader")),
                 **db.settings("few", url=db.server.url("", "clerk"))})
    tables, keys = described(app, "all")
    assert {name: table["kind"] for name, table in tables.items()} == {
        "orders": "table", "Orders": "partitioned table", "events": "table", "recent": "view"}
    orders = tables["orders"]
    integer = {"MariaDB": "int(11)", "MySQL": "int"}[db.server.product]
    assert types_of(orders) == {"a": integer, "b": integer, "mood": "enum('good','bad')"}
    assert (orders["description"], orders["columns"][2]["description"]) == ("What was sold", "As told")
    assert (orders["primary_key"], tables["recent"]["description"]) == (["b", "a"], None)
    assert keys == [("events", ["x", "y"], "orders", ["b", "a"])]

    tables, keys = described(app, "few")
    assert ({name: types_of(table) for name, table in tables.items()}, keys) == (
        {f"{db.name}.events": {"x": integer}}, [])


@pytest.fixture(scope="module")
def certificates(new_folder):
    """server.pem names 127.0.0.1 alone; other.pem has signed nothing."""
    folder = new_folder()
    for name in ("server", "other"):
        output_of("openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes",
                  "-subj", "/CN=127.0.0.1", "-addext", "subjectAltName=IP:127.0.0.1",
                  "-keyout", folder / f"{name}.key", "-out", folder / f"{name}.pem")
    return folder


class TlsMariadb(Mariadb):
    """Has no tables and lets anyone in, so it needs no installing."""

    def install(self):
        self.data.mkdir()

    def start(self):
        self.process = Process(
            ["mariadbd", "--no-defaults", f"--datadir={self.data}", f"--user={getpass.getuser()}", "--innodb=OFF",
             "--default-storage-engine=MyISAM", "--skip-grant-tables", "--bind-address=127.0.0.1",
             f"--port={self.port}", f"--socket={self.folder}/socket", f"--ssl-cert={self.folder}/server.pem",
             f"--ssl-key={self.folder}/server.key"], self.folder / "log")
        self.process.wait_until(self._port.accepts)


@pytest.fixture
def tls_url(name, certificates, depots):
    if name == "mysql":
        with contextlib.closing(TlsMariadb(certificates)) as server:
            yield server.url("")
        return
    depot = depots[name]
    for suffix, copy in ((".pem", "server.crt"), (".key", "server.key")):
        shutil.chown(shutil.copy(certificates / f"server{suffix}", depot.server.data / copy), depot.server.data.owner())

    def switch_tls(state):
        depot.run(f"ALTER SYSTEM SET ssl = {state}; SELECT pg_reload_conf()")
        wait_for(lambda: depot.value("SHOW ssl") == state)

    switch_tls("on")
    yield depot.url
    switch_tls("off")


@on_servers
def test_tls_modes(tls_url, certificates, config, rowsay, name):
    trusted, other = (f"&sslrootcert={certificates}/{file}.pem" for file in ("server", "other"))
    misnamed = tls_url.replace("127.0.0.1", "localhost")
    encrypted, plain, refused = r"[\d.]+, over TLS$", r"\w+ [\d.]+$", "cannot open.*(certificate|SSL)"
    outcomes = {
        tls_url: encrypted,
        f"{tls_url}?sslmode=disable": plain,
        f"{tls_url}?sslmode=require": encrypted,
        f"{misnamed}?sslmode=verify-ca{trusted}": encrypted,
        f"{tls_url}?sslmode=verify-ca{other}": refused,
        f"{tls_url}?sslmode=verify-full{trusted}": encrypted,
        f"{misnamed}?sslmode=verify-full{trusted}": refused,
        f"{tls_url}?sslmode=verify-full": refused,
    }
    said = rowsay("check", "--config", config({f"source s{i}": {"url": url} for i, url in enumerate(outcomes)}))
    for i, outcome in enumerate(outcomes.values()):
        assert re.search(f"source s{i}: .*{outcome}", said.stdout + said.stderr, re.MULTILINE)


def test_mysql_through_a_socket(depots, config, rowsay):
    server = depots["mysql"].server
    depots["mysql"].run(f"CREATE USER near@localhost IDENTIFIED BY '{PASSWORD}'; GRANT ALL ON * TO near@localhost")
    url = server.url("", "near").replace(f"127.0.0.1:{server.port}", "") + f"?socket={server.folder}/socket"
    said = rowsay("check", "--config", config({"source local": {"url": url}}))
    assert f"source local: {server.product}" in said.stdout and "can write" in said.stdout
