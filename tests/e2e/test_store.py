"""Rowsay's own state: on PostgreSQL as on SQLite, in backups, and when the store fails."""

import contextlib
import re
import resource
import shutil
import sqlite3
import subprocess

import pytest

from support.processes import environment, output_of, wait_for
from support.program import PROGRAM

SETUP = "CREATE TABLE bikes (id INTEGER PRIMARY KEY); INSERT INTO bikes VALUES (1), (2);"
QUESTION = "How many bikes are there?"
CHAT = "/api/v1/reasoning/chat"
LATER_MIGRATION = "INSERT INTO migrations VALUES (999, '999_later.sql', 0)"


@pytest.fixture(scope="module")
def bikes(database):
    return database("sqlite", SETUP).settings("depot")


def rows_in(path, query, values=()):
    with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(query, values).fetchall()


def contents(path):
    """Each table's rows, but for the times of the migrations."""
    return {table: rows_in(path, f"SELECT {'name' if table == 'migrations' else '*'} FROM {table} ORDER BY 1")
            for table, in rows_in(path, "SELECT name FROM sqlite_master WHERE type = 'table'")}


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


def fill_every_table(path):
    """Works from the schema, so that it covers a table from the day that it is added."""
    samples = {"TEXT": "007 'é' \\ 🙂\n", "BIGINT": 2**62 + 1, "DOUBLE PRECISION": 0.1 + 0.2}
    for table in set(contents(path)) - {"migrations"}:
        assert rows_in(path, f"SELECT * FROM {table}") == [], "no copy can go into a store that starts with rows"
        row = [samples[kind] for kind, in rows_in(path, f"SELECT type FROM pragma_table_info('{table}')")]
        rows_in(path, f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)


def test_every_table_moves_to_postgresql_into_backups_and_back(bikes, database, serve, tmp_path):
    app = serve(bikes, start=False)
    assert "there is no store" in app.command("backup", tmp_path / "none.db").stderr
    assert app.command("check").returncode == 0
    assert "first set store" in app.command("store", "copy").stderr
    fill_every_table(store_file(app))
    original = contents(store_file(app))
    copied = f"Copied {len(original) - 1} rows.\n"

    def back_up_and_restore(name):
        assert app.command("backup", tmp_path / name).stdout == copied
        assert contents(tmp_path / name) == original
        for stale in store_file(app).parent.glob("store.db*"):
            stale.unlink()
        shutil.copy(tmp_path / name, store_file(app))

    back_up_and_restore("of-sqlite.db")
    for name in "of-postgresql.db", "of-restored.db":
        store = database("postgresql")
        app.configure({**bikes, "server": {"store": store.url}})
        assert app.command("store", "copy").stdout == copied
        assert "has rows already" in app.command("store", "copy").stderr
        assert {name for name, in store.rows("SELECT relname FROM pg_stat_user_tables")} == set(original)
        back_up_and_restore(name)
    assert len(list(tmp_path.iterdir())) == 3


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


def test_a_store_in_another_encoding_is_refused(bikes, database, serve):
    store = database("postgresql", "CREATE DATABASE latin TEMPLATE template0 ENCODING 'LATIN1' LOCALE 'C'")
    done = serve({**bikes, "server": {"store": store.server.url("latin")}}, start=False).command("serve")
    assert done.returncode == 1 and "has the encoding LATIN1" in done.stderr


@pytest.fixture(scope="module")
def every_command(rowsay):
    """Each one that --help lists, with a word for each operand that it needs."""
    names = re.findall(r"^  ([a-z]+(?: [a-z]+)?)\b", rowsay("--help").stdout, re.MULTILINE)
    usages = {name: rowsay(*name.split(), "--help").stdout.split("\n")[1] for name in names}
    return {name: [*name.split(), *("bikes" for word in usage.split() if re.match("[A-Z]", word))]
            for name, usage in usages.items()}


def make_newer_file(app):
    """As a newer Rowsay leaves it when it is killed: with its last changes still in the log."""
    files = [store_file(app), store_file(app).with_suffix(".db-wal")]

    def look():
        return [file.read_bytes() for file in files]

    with contextlib.closing(sqlite3.connect(files[0], isolation_level=None)) as connection:
        connection.execute(LATER_MIGRATION)
        left = look()
    for file, content in zip(files, left):
        file.write_bytes(content)
    return look


def make_newer_database(store):
    def look():
        dump = output_of(store.server.tools / "pg_dump", store.url)
        return re.sub(r"(?m)^\\(un)?restrict .*", "", dump)  # a random key

    store.run(LATER_MIGRATION)
    return look


@pytest.mark.parametrize("back_end", ["sqlite", "postgresql"])
def test_no_command_touches_a_newer_store(back_end, bikes, database, serve, every_command, tmp_path):
    app = serve(bikes, start=False)
    assert app.command("ask", QUESTION).returncode == 0
    if back_end == "postgresql":
        store = database("postgresql")
        app.configure({**bikes, "server": {"store": store.url}})
        assert app.command("store", "copy").returncode == 0
    look = make_newer_file(app) if back_end == "sqlite" else make_newer_database(store)
    before = look()

    ended = {name: app.command(*words, input="a long passphrase\n", cwd=tmp_path)
             for name, words in every_command.items()}
    assert look() == before
    for name in "serve", "check", "backup":
        assert ended[name].returncode == 1 and "from a newer Rowsay" in ended[name].stdout + ended[name].stderr
    assert not list(tmp_path.iterdir())


def test_a_full_disk_refuses_turns_and_backups_and_spoils_nothing(bikes, serve, tmp_path):
    """A limit on the size of files stands for the disk. Python ignores its signal, and so do these children."""
    app = serve(bikes, start=False)
    app.start(restore_signals=False)
    turns = [app.post(CHAT, {"question": QUESTION})]
    conversation = turns[0]["conversation_id"]

    def say():
        return app.post(CHAT, {"question": QUESTION, "conversation_id": conversation})

    def limit_files(size):
        for pid in wait_for(lambda: len(app.children) == 3 and app.children):
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    limit_files(store_file(app).with_suffix(".db-wal").stat().st_size + 200_000)
    while (reply := say()).status == 200:
        turns.append(reply)
    assert (reply.status, reply["code"]) == (503, "store_error") and "is full" in reply["detail"]
    assert app.ask(QUESTION)["rows"] == [[2]]

    backup = subprocess.run(["prlimit", "--fsize=50000", PROGRAM, "backup", "--config", app.config, tmp_path / "b.db"],
                            env=environment(), restore_signals=False, capture_output=True, text=True)
    assert backup.returncode == 1 and "is full" in backup.stderr and not list(tmp_path.iterdir())

    limit_files(resource.RLIM_INFINITY)
    turns.append(say())
    stored = app.get(f"/api/v1/conversations/{conversation}")["turns"]
    assert [turn["id"] for turn in stored] == [turn["id"] for turn in turns]
    assert rows_in(store_file(app), "PRAGMA integrity_check") == [("ok",)]
