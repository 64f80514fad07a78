"""What is peculiar to one engine or version. scripts/test --newest runs these on MySQL itself and a new PostgreSQL."""

import contextlib
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.databases import PASSWORD, Postgresql
from support.processes import output_of, wait_for

on_servers = pytest.mark.parametrize("name", ["postgresql", "mysql"])


def rows_of(answer):
    assert answer["status"] == "answered", answer
    return answer["rows"]


def tables_of(app, source):
    return {table["name"]: table for table in app.get(f"/api/v1/sources/{source}")["tables"]}


@on_servers
def test_column_named_by_any_keyword_is_indexed(database, serve, name):
    db = database(name)
    listing, quote = {"postgresql": ("word FROM pg_get_keywords()", '"'),
                      "mysql": ("DISTINCT LOWER(word) FROM information_schema.keywords", "`")}[name]
    words = sorted(word for word, in db.rows(f"SELECT {listing}") if word.isidentifier() and word != "name")
    assert len(words) > 400
    db.run(f"CREATE TABLE towns (name VARCHAR(9), {', '.join(f'{quote}{word}{quote} SMALLINT' for word in words)});"
           "INSERT INTO towns (name) VALUES ('Oslo'), ('Lima')")
    app = serve(db.settings("atlas"), index=True)
    assert rows_of(app.ask("How many towns are there in Lima?")) == [[1]]


def test_vector_column_leaves_its_table_indexed(database, serve):
    # The comments leave the type out on a MariaDB before 11.7, which has none.
    db = database("mysql")
    kind = "VECTOR(1)" if db.server.product == "MySQL" else "/*M!110700 VECTOR(1), spare */ BINARY(4)"
    db.run(f"CREATE TABLE towns (name VARCHAR(9), meaning {kind}, place POINT);"
           "INSERT INTO towns (name, meaning, place) VALUES ('Oslo', NULL, NULL), ('Lima', x'0000803f', POINT(1, 2))")
    app = serve(db.settings("atlas"), index=True)
    assert rows_of(app.ask("How many towns are there in Lima?")) == [[1]]
    assert app.execute("atlas", "SELECT meaning FROM towns WHERE name = 'Lima'")["rows"] == [["\\x0000803f"]]


@pytest.fixture(scope="module")
def trips(database, serve):
    db = database("mysql", """
        CREATE TABLE trips (id INT PRIMARY KEY, driver VARCHAR(9), day DATE, km INT, password VARCHAR(9));
        INSERT INTO trips VALUES (1, 'Ana', '2024-03-01', 5, 'x'), (2, 'Bo', '2024-03-01', 9, 'y'),
            (3, 'Cy', NULL, 1, 'z')""")
    return db, serve(db.settings("trips"), index=True)


def test_mysql_refuses_a_column_from_any_row_of_a_group(trips):
    db, app = trips
    loose = app.execute("trips", "SELECT driver, MAX(km) FROM trips GROUP BY day")
    assert loose.status == {"MySQL": 422, "MariaDB": 200}[db.server.product]
    settled = app.execute("trips", "SELECT driver, MAX(km) FROM trips GROUP BY id ORDER BY id")
    assert settled["rows"] == [["Ana", 5], ["Bo", 9], ["Cy", 1]]


def test_mysql_sorts_a_missing_date_last(trips):
    assert rows_of(trips[1].ask("trips per day")) == [["2024-03-01", 2], [None, 1]]


def test_result_that_mariadb_ends_early_is_no_answer(trips):
    db, app = trips
    reply = app.execute("trips", "SELECT a.id FROM trips a, trips b, trips c LIMIT 100 ROWS EXAMINED 5")
    assert reply["code"] == {"MySQL": "sql_error", "MariaDB": "too_large"}[db.server.product]


@on_servers
@pytest.mark.parametrize("through_a_role", [False, True])
def test_star_means_the_granted_columns(database, serve, name, through_a_role):
    db = database(name)
    user, role = f"user_{db.name}", f"role_{db.name}"
    login = {"postgresql": "PASSWORD", "mysql": "IDENTIFIED BY"}[name]
    db.run(f"""
        CREATE TABLE drivers (id INTEGER PRIMARY KEY, name VARCHAR(9), pay INTEGER);
        INSERT INTO drivers VALUES (1, 'Ana', 7654321);
        CREATE USER {user} {login} '{PASSWORD}'; CREATE ROLE {role}; GRANT {role} TO {user};
        GRANT SELECT (id, name) ON drivers TO {role if through_a_role else user}""")
    if name == "mysql":
        db.run(f"SET DEFAULT ROLE {role} {'TO' if db.server.product == 'MySQL' else 'FOR'} {user}")
    app = serve(db.settings("fleet", url=db.server.url(db.name, user)), index=True)
    assert rows_of(app.ask("List all drivers")) == [[1, "Ana"]]
    assert app.execute("fleet", "SELECT d.* FROM drivers d")["rows"] == [[1, "Ana"]]
    assert app.execute("fleet", "SELECT pay FROM drivers").status == 422


def test_sql_ascii_database_may_hold_any_bytes(database, serve):
    db = database("postgresql")
    db.server.run("postgres", f"DROP DATABASE {db.name};"
                              f"CREATE DATABASE {db.name} ENCODING SQL_ASCII LOCALE 'C' TEMPLATE template0")
    db.run(r"""CREATE TABLE towns (name text); COMMENT ON TABLE towns IS E'Caf\xe9s';
               DO $$ BEGIN EXECUTE E'ALTER TABLE towns ADD r\xe9gion text'; END $$;
               INSERT INTO towns VALUES ('Lima'), ('Malmö'), (E'Li\xe8ge')""")
    app = serve(db.settings("atlas"), index=True)
    assert tables_of(app, "atlas")["towns"]["description"] == r"Caf\xe9s"
    assert app.execute("atlas", "SELECT name FROM towns")["rows"] == [["Lima"], ["Malmö"], [r"Li\xe8ge"]]
    assert rows_of(app.ask("How many towns are there in Malmö?")) == [[1]]


@pytest.fixture(scope="module")
def calls(database, serve):
    db = database("postgresql", """
        CREATE DOMAIN charge AS money;
        CREATE TABLE agents (id int PRIMARY KEY, name text);
        INSERT INTO agents VALUES (1, 'Ana'), (2, 'Bo');
        CREATE TABLE calls (id int PRIMARY KEY, agent_id int REFERENCES agents, price money, fee charge,
                            duration interval);
        INSERT INTO calls VALUES (1, 1, 1234.5, 1, '10 minutes'), (2, 1, -0.5, 2, '1 day'),
            (3, 1, 5, 6, '20 minutes')""")
    return serve(db.settings("calls"), index=True)


def test_money_is_a_decimal(calls):
    reply = calls.execute("calls", "SELECT price FROM calls UNION ALL SELECT NULL")
    assert (reply["columns"][0]["type"], reply["rows"]) == ("decimal", [["1234.50"], ["-0.50"], ["5.00"], [None]])


@pytest.mark.parametrize("question, figure", [
    ("total price of calls", 1239), ("average price of calls", 413), ("average fee of calls", 3),
    ("how many calls have a price above 4", 2), ("how many calls have a price of 5", 1),
])
def test_planner_reckons_with_money(calls, question, figure):
    assert float(rows_of(calls.ask(question))[0][0]) == figure


@pytest.mark.parametrize("question, rows", [
    ("total duration of calls", [["1 day 00:30:00"]]),
    ("average duration of calls", [["08:10:00"]]),
    ("how many calls have a duration above average", [[1]]),
    ("total duration of calls for each agent", [["Ana", "1 day 00:30:00"]]),
])
def test_planner_reckons_with_intervals(calls, question, rows):
    assert rows_of(calls.ask(question)) == rows


def test_interval_is_not_compared_with_a_bare_number(calls):
    answer = calls.ask("how many calls have a duration above 15")
    assert answer["status"] != "answered" and not answer.json.get("sql")


def test_pieces_of_a_table_and_extensions_tables_are_left_out(database, serve):
    db = database("postgresql", f"""
        CREATE TABLE readings (n int);
        CREATE TABLE readings_2024 () INHERITS (readings);
        CREATE TABLE low_readings (CHECK (n < 100)) INHERITS (readings);
        CREATE SCHEMA _timescaledb_internal;
        CREATE TABLE _timescaledb_internal._hyper_1_1_chunk () INHERITS (readings);
        CREATE TABLE _timescaledb_internal.compress_hyper_2_2_chunk (n bytea);
        INSERT INTO readings_2024 SELECT generate_series(1, 30);
        INSERT INTO _timescaledb_internal._hyper_1_1_chunk SELECT generate_series(1, 12);
        CREATE TABLE cities (name text);
        CREATE TABLE capitals (country text) INHERITS (cities);
        CREATE TABLE ports () INHERITS (cities);
        CREATE TABLE spatial_ref_sys (srid int);
        ALTER EXTENSION plpgsql ADD TABLE spatial_ref_sys;
        ANALYZE;
        CREATE USER archivist PASSWORD '{PASSWORD}'; GRANT SELECT ON readings_2024 TO archivist""")
    app = serve({**db.settings("all"), **db.settings("year", url=db.server.url(db.name, "archivist"))})
    tables = tables_of(app, "all")
    assert (sorted(tables), tables["readings"]["row_estimate"]) == (["capitals", "cities", "ports", "readings"], 42)
    assert app.execute("all", "SELECT COUNT(*) FROM readings")["rows"] == [[42]]
    assert list(tables_of(app, "year")) == ["readings_2024"]


def test_extensions_functions_are_allowed_in_their_own_schema(database, serve):
    db = database("postgresql", """
        CREATE SCHEMA extensions;
        CREATE EXTENSION unaccent SCHEMA extensions; CREATE EXTENSION pg_trgm SCHEMA extensions;
        CREATE EXTENSION citext SCHEMA extensions; CREATE EXTENSION fuzzystrmatch SCHEMA extensions;
        CREATE FUNCTION extensions.lower(text) RETURNS text RETURN 'not the built-in';
        CREATE FUNCTION extensions.soundex(int) RETURNS text RETURN 'not the extension';
        CREATE TABLE towns (name text)""")
    app = serve(db.settings("atlas"))
    reply = app.execute("atlas", "SELECT extensions.unaccent('Liège'), 'A'::extensions.citext,"
                                 " 'lima' OPERATOR(extensions.%) 'limas'")
    assert reply["rows"] == [["Liege", "A", "t"]]
    for call in ("lower('A')", "soundex(1)", "set_limit(0.1)"):
        assert app.execute("atlas", f"SELECT extensions.{call}")["code"] == "sql_refused"


class Standby(Postgresql):
    """Cancels at once whatever query is in the way of replaying the primary's changes."""

    def __init__(self, folder, primary):
        self.primary = primary
        super().__init__(folder)

    def install(self):
        self.tools = self.primary.tools
        shutil.chown(self.folder, self.primary.data.owner())
        output_of(self.tools / "pg_basebackup", "--dbname", self.primary.url(""), "--pgdata", self.data, "--no-sync",
                  "--checkpoint=fast", "--write-recovery-conf", cwd="/", **self.account)
        with (self.data / "postgresql.auto.conf").open("a") as settings:
            settings.write("max_standby_streaming_delay = 0\n")


def test_recovery_conflict_is_tried_again_and_then_busy(new_folder, serve):
    with contextlib.closing(Postgresql(new_folder())) as primary:
        primary.run("postgres", "CREATE TABLE pauses (seconds int); INSERT INTO pauses VALUES (60)")
        with contextlib.closing(Standby(new_folder(), primary)) as standby, ThreadPoolExecutor() as pool:
            app = serve({"source copy": {"url": standby.url("postgres"), "functions": "pg_sleep", "timeout": 60,
                                         "cache_ttl": 0}})
            cancelled = []

            def conflict(change=""):
                cancelled.append(wait_for(lambda: set(standby.rows("postgres", """
                    SELECT query_start FROM pg_stat_activity WHERE wait_event = 'PgSleep'""")) - set(cancelled)).pop())
                primary.run("postgres", f"{change}; BEGIN; LOCK pauses; COMMIT")

            sql = "SELECT seconds FROM pauses, pg_sleep(seconds)"
            reply = pool.submit(app.execute, "copy", sql)
            conflict()
            conflict()
            assert (reply.result().status, reply.result()["code"]) == (503, "busy")

            reply = pool.submit(app.execute, "copy", sql)
            conflict("UPDATE pauses SET seconds = 0")
            assert reply.result()["rows"] == [[0]]
