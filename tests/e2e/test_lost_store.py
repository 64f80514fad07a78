"""A store that is lost, damaged or full is reported, and is made anew only on purpose."""

import contextlib
import resource
import shutil
import sqlite3

import pytest

from support.processes import wait_for

CHAT = "/api/v1/reasoning/chat"
ASK = {"question": "How many bikes are there?"}


@pytest.fixture(scope="module")
def bikes(database):
    return database("sqlite", "CREATE TABLE bikes (id INTEGER PRIMARY KEY)").settings("depot")


@pytest.fixture
def app(bikes, serve):
    """Stopped, with a store that has a user."""
    app = serve(bikes, start=False)
    assert app.command("user", "add", "ana", input="a long passphrase").returncode == 0
    return app


def store_files(app):
    return sorted((app.folder / "state").glob("store.db*"))


def empty(app):
    for file in store_files(app):
        file.write_bytes(b"")


def delete(app):
    for file in store_files(app):
        file.unlink()


def empty_and_unmark(app):
    """As when an empty file is restored into a new state folder."""
    empty(app)
    for name in "store-made", "store.lock":
        (app.folder / "state" / name).unlink()


def failure(app, *command):
    done = app.command(*command)
    assert done.returncode == 1, done.stdout + done.stderr
    return done.stdout + done.stderr


def is_up(app):
    return "\nrowsay_store_up 1\n" in app.get("/metrics").text


def assert_refused_until_made_anew(app):
    for command in ["check"], ["serve"], ["user", "list"], ["check"]:
        assert "rowsay store new" in failure(app, *command)
    assert app.command("store", "new").returncode == app.command("check").returncode == 0
    assert "ana" not in app.command("user", "list").stdout


@pytest.mark.parametrize("lose", [empty, delete, empty_and_unmark])
def test_a_lost_file_is_made_anew_only_on_purpose(app, lose):
    assert "there is a store already" in failure(app, "store", "new")
    assert "ana" in app.command("user", "list").stdout
    lose(app)
    assert_refused_until_made_anew(app)


def test_a_backup_takes_the_place_of_a_lost_file(app, tmp_path):
    assert app.command("backup", tmp_path / "backup.db").returncode == 0
    empty(app)
    assert "missing or empty" in failure(app, "backup", tmp_path / "of-nothing.db")
    delete(app)
    shutil.copy(tmp_path / "backup.db", app.folder / "state" / "store.db")
    assert app.command("check").returncode == 0 and "ana" in app.command("user", "list").stdout


@pytest.mark.parametrize("lose", [lambda app: store_files(app)[0].write_bytes(b""), delete], ids=["empty", "delete"])
def test_a_running_server_acknowledges_nothing_into_a_lost_file(app, lose):
    app.start()
    assert app.post(CHAT, ASK).status == 200 and is_up(app)
    lose(app)
    for _ in range(4):
        assert "missing or empty" in app.post(CHAT, ASK)["detail"]
    assert not is_up(app)
    assert app.command("store", "new").returncode == 0
    assert app.post(CHAT, ASK).status == 200 and is_up(app)
    app.restart()
    assert len(app.get("/api/v1/conversations")["conversations"]) == 1


def test_an_empty_database_is_filled_only_on_purpose(app, bikes, database):
    store = database("postgresql")
    app.configure({**bikes, "server": {"store": store.url}})
    assert '"rowsay store copy"' in failure(app, "check")
    assert app.command("store", "copy").returncode == 0
    delete(app)
    app.start()
    assert is_up(app)

    store.run("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    wait_for(lambda: "rowsay store new" in app.post(CHAT, ASK)["detail"])
    assert not is_up(app) and app.stop() == 0
    assert store.rows("SELECT relname FROM pg_stat_user_tables") == []
    assert_refused_until_made_anew(app)


def test_check_finds_a_damaged_page(app):
    [path] = store_files(app)
    with contextlib.closing(sqlite3.connect(path)) as store:
        [(page, size)] = store.execute("SELECT rootpage, page_size FROM sqlite_master, pragma_page_size"
                                       " WHERE name = 'turns'")
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    assert "is damaged" in failure(app, "check")


@pytest.mark.parametrize("back_end, harm, named", [
    ("sqlite", "DROP TABLE pins", "the table pins"),
    ("postgresql", "ALTER TABLE pins DROP COLUMN question", "the column pins.question")])
def test_check_and_backup_find_a_missing_part(app, bikes, database, tmp_path, back_end, harm, named):
    if back_end == "postgresql":
        store = database("postgresql")
        app.configure({**bikes, "server": {"store": store.url}})
        assert app.command("store", "copy").returncode == 0
        store.run(harm)
    else:
        with contextlib.closing(sqlite3.connect(store_files(app)[0])) as store:
            store.execute(harm)
    assert named in failure(app, "check") and named in failure(app, "backup", tmp_path / "partial.db")


def test_store_up_is_0_while_the_disk_is_full(app):
    """A limit on the size of files stands for the disk. Python ignores its signal, and so do these children."""
    def limit_files(size):
        for pid in wait_for(lambda: len(app.children) == 3 and app.children):
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    app.start(restore_signals=False)
    assert is_up(app)
    limit_files(store_files(app)[-1].stat().st_size + 300_000)
    wait_for(lambda: app.post(CHAT, ASK).status == 503)
    assert not is_up(app)
    limit_files(resource.RLIM_INFINITY)
    assert is_up(app)


def test_a_database_that_can_only_be_read_is_not_up(bikes, database, serve):
    store = database("postgresql")
    app = serve({**bikes, "server": {"store": store.url}}, start=False)
    assert app.command("check").returncode == 0
    store.run(f"ALTER DATABASE {store.name} SET default_transaction_read_only = on")
    app.start()
    assert not is_up(app) and "read-only" in failure(app, "check")
