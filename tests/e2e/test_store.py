"""Rowsay's own state: on PostgreSQL as on SQLite, in backups, and when the store fails."""

import contextlib
import sqlite3
import subprocess

import pytest

from support.processes import environment, wait_for
from support.program import PROGRAM

SETUP = "CREATE TABLE bikes (id INTEGER PRIMARY KEY); INSERT INTO bikes VALUES (1), (2);"
QUESTION = "How many bikes are there?"


@pytest.fixture(scope="module")
def bikes(database):
    return database("sqlite", SETUP).settings("depot")


def rows_in(path, query):
    with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(query).fetchall()


def store_file(app):
    return app.folder / "state" / "store.db"


def test_the_unit_tests_pass_on_postgresql(database):
    program = PROGRAM.parent / "tests" / "unit" / "check_store"
    env = environment(ROWSAY_TEST_STORE=database("postgresql").url, G_SLICE="always-malloc")
    done = subprocess.run([program], env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_records_are_written_before_a_server_or_a_command_ends(bikes, serve):
    app = serve(bikes)
    ids = [app.ask(QUESTION)["id"] for _ in range(3)]
    assert app.stop() == 0
    assert app.command("ask", QUESTION).returncode == 0
    stored = rows_in(store_file(app), "SELECT id FROM runs ORDER BY id")
    assert len(stored) == 4 and set(ids) < {id for id, in stored}


def test_state_moves_to_postgresql_and_back_into_a_backup(bikes, database, serve, tmp_path):
    app = serve(bikes, start=False)
    assert "there is no store" in app.command("backup", tmp_path / "none.db").stderr
    assert app.command("ask", QUESTION).returncode == 0
    assert "first set store" in app.command("store", "copy").stderr

    store = database("postgresql")
    app.configure({**bikes, "server": {"store": store.url}})
    assert app.command("store", "copy").stdout.startswith("Copied")
    assert "has rows already" in app.command("store", "copy").stderr
    assert store.rows("SELECT question, row_count FROM runs") == [(QUESTION, "1")]

    assert app.command("backup", tmp_path / "backup.db").returncode == 0
    assert [path.name for path in tmp_path.iterdir()] == ["backup.db"]
    assert rows_in(tmp_path / "backup.db", "SELECT * FROM runs") == rows_in(store_file(app), "SELECT * FROM runs")


def test_two_machines_share_runs_and_outlast_an_outage(bikes, database, serve):
    store = database("postgresql")
    one, other = (serve({**bikes, "server": {"store": store.url}}) for _ in range(2))
    assert other.get(f"/api/v1/runs/{one.ask(QUESTION)['id']}")["question"] == QUESTION

    store.server.stop()
    try:
        during = one.ask(QUESTION)
        assert during["rows"] == [[2]]
        assert other.get("/api/v1/runs")["code"] == "store_error"
        assert "\nrowsay_store_up 0\n" in other.get("/metrics").text
        wait_for(lambda: "cannot record" in one.log)
    finally:
        store.server.start()
    wait_for(lambda: other.get(f"/api/v1/runs/{during['id']}").status == 200)


def test_a_newer_store_is_refused_untouched(bikes, serve):
    app = serve(bikes, start=False)
    assert app.command("ask", QUESTION).returncode == 0
    rows_in(store_file(app), "INSERT INTO migrations VALUES (999, '999_later.sql', 0)")
    before = store_file(app).read_bytes()

    for command in "serve", "check":
        done = app.command(command)
        assert done.returncode == 1 and "from a newer Rowsay" in done.stdout + done.stderr
    assert store_file(app).read_bytes() == before
