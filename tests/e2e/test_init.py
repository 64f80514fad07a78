"""`rowsay init`, the warning about a login that can write, and commands that root runs for the service."""

import os
import pwd
import stat
import subprocess

import pytest

from support.databases import PASSWORD
from support.processes import IS_ROOT, environment
from support.program import PROGRAM

BIKES = "CREATE TABLE bikes (id INTEGER PRIMARY KEY, name TEXT); INSERT INTO bikes VALUES (1, 'Ada'), (2, 'Bo')"
QUESTION = "How many bikes are there?"

# Only root can set up another account's service; anyone else is that account already.
SERVICE = pwd.getpwnam("nobody") if IS_ROOT else pwd.getpwuid(os.geteuid())


@pytest.fixture
def folder(new_folder):
    return new_folder()


@pytest.fixture
def bikes(database):
    return database("sqlite", BIKES)


def path_of(sqlite):
    return sqlite.server.path(sqlite.name)


def init(rowsay, folder, *arguments, **options):
    return rowsay("init", "--config", "rowsay.conf", *arguments, cwd=folder, **options)


def count_bikes(rowsay, folder):
    asked = rowsay("ask", "--config", folder / "rowsay.conf", "--format", "csv", QUESTION)
    assert asked.returncode == 0, asked.stderr
    return asked.stdout.split()[-1]


def test_the_settings_work_and_keep_the_password_private(engine, database, rowsay, folder):
    source = database(engine, BIKES)
    done = init(rowsay, folder, source.url)
    assert done.returncode == 0, done.stderr
    assert "1 table" in done.stdout and f"export ROWSAY_CONFIG='{folder}/rowsay.conf'" in done.stdout

    assert {stat.S_IMODE(file.stat().st_mode) for file in folder.iterdir()} == {0o600}
    assert PASSWORD[-16:] not in (folder / "rowsay.conf").read_text()
    assert count_bikes(rowsay, folder) == "2"
    checked = rowsay("check", "--config", folder / "rowsay.conf")
    assert checked.returncode == 0 and f"source {source.name}: tables 1" in checked.stdout


def test_a_second_source_is_added_and_nothing_is_lost(database, bikes, rowsay, folder):
    settings, second = folder / "rowsay.conf", database("postgresql", BIKES)
    mine = (f"# Ours.\r\n[server]\nstate = state\nauth = proxy\nadmins = ana, bo\n[source first]\nurl = {bikes.url}\n"
            "share = schema\n[access first staff]\nusers = *").encode()
    settings.write_bytes(mine)
    settings.chmod(0o640)
    for arguments, said in [([second.url], "give --add"), (["--add", "--name", "first", second.url], "another --name"),
                            (["--add", "--name", "a]b", second.url], "small letters"),
                            (["--add", "--state", "x", second.url], "only a source"),
                            (["--add", "sqlite:missing.db"], "nothing was written")]:
        assert said in init(rowsay, folder, *arguments).stderr
        assert settings.read_bytes() == mine and list(folder.iterdir()) == [settings]

    done = init(rowsay, folder, "--add", "--name", "second", second.url)
    assert done.returncode == 0 and "Only administrators see it" in done.stdout, done.stderr
    assert settings.read_bytes().startswith(mine) and stat.S_IMODE(settings.stat().st_mode) == 0o640
    added = settings.read_bytes()[len(mine):].decode()
    assert "share = schema" in added and "[access second admins]\nusers = ana, bo\n" in added
    assert PASSWORD[-16:] not in added
    asked = rowsay("ask", "--config", settings, "--source", "second", "--format", "csv", QUESTION)
    assert asked.stdout.split()[-1] == "2", asked.stderr


def test_the_password_may_be_typed(database, rowsay, folder):
    source = database("postgresql", BIKES)
    # With no terminal, it is read from standard input.
    subprocess.run([PROGRAM, "init", "--password", source.server.url(source.name, password="")], check=True,
                   env=environment(ROWSAY_CONFIG=folder / "rowsay.conf"), input=PASSWORD + "\n", text=True,
                   start_new_session=True)
    assert count_bikes(rowsay, folder) == "2"


def test_the_settings_serve(bikes, serve):
    app = serve(bikes.settings("bikes"), start=False)
    app.config.unlink()
    assert app.command("init", path_of(bikes), "--state", app.socket.parent).returncode == 0
    app.start()
    assert app.ask(QUESTION)["rows"] == [[2]]


def test_the_commented_lines_are_settings_too(bikes, rowsay, folder):
    init(rowsay, folder, bikes.url)
    config = folder / "rowsay.conf"
    lines = config.read_text().splitlines(keepends=True)
    config.write_text("".join(line if line.startswith("# ") else line.removeprefix("#") for line in lines))
    (folder / "app-schema.md").write_text("# Bikes\n")
    indexed = rowsay("index", "--config", config)
    assert "[model main]" in config.read_text() and indexed.returncode == 0, indexed.stderr


@pytest.mark.parametrize("file, given, name", [
    ("shop.db", "shop.db", "shop"),
    ("shop.db", "sqlite:shop.db", "shop"),
    ("Café 100%?.v2.sqlite", "Café 100%?.v2.sqlite", "cafe_100__"),
    ("a:b\n[x].db", "./a:b\n[x].db", "a_b__x_"),
    ("商店.db", "商店.db", "main"),
    ("(old) shop.db", "(old) shop.db", "old__shop"),
])
def test_a_file_is_found_from_the_current_folder(bikes, rowsay, folder, file, given, name):
    (folder / file).write_bytes(path_of(bikes).read_bytes())
    done = rowsay("init", given, cwd=folder, env={"ROWSAY_CONFIG": "new/rowsay.conf"})
    assert f'source "{name}"' in done.stdout, done.stderr
    assert count_bikes(rowsay, folder / "new") == "2"


@pytest.mark.parametrize("taken", ["rowsay.conf", "{}.password"])
def test_nothing_is_overwritten(database, rowsay, folder, taken):
    source = database("postgresql", BIKES)
    mine = folder / taken.format(source.name)
    mine.write_text("mine")
    done = init(rowsay, folder, source.url)
    assert done.returncode == 1 and f"{mine} exists" in done.stderr
    assert list(folder.iterdir()) == [mine] and mine.read_text() == "mine"


@pytest.mark.parametrize("given, status, said", [
    ("missing.db", 2, "neither a SQLite file that exists nor a URL"),
    ("host=db password=hunter2", 2, "neither"),
    ("sqlite:missing.db", 1, "missing.db"),
    ("oracle://ana:hunter2@127.0.0.1:{port}/x", 1, "must start with postgresql://"),
    ("postgresql://ana:hunter2@@127.0.0.1:{port}/x", 1, "percent-encode"),
    ("postgresql://ana:hunter2@127.0.0.1:{port}/x", 1, "refused"),
    ("postgresql://ana:hunter2%0Ax@127.0.0.1:{port}/x", 2, "the password must be one line"),
    ("postgresql://127.0.0.1:{port}/x\n[server]", 2, "the URL must be one line"),
])
def test_a_database_that_fails_leaves_nothing(rowsay, folder, closed_port, given, status, said):
    done = init(rowsay, folder, given.format(port=closed_port), env={"TMPDIR": folder})
    assert done.returncode == status and said in done.stderr and "hunter2" not in done.stderr
    assert list(folder.iterdir()) == []


@pytest.mark.parametrize("options, said", [
    (["--config", "."], "is a folder"),
    (["--config", "new/"], "is a folder"),
    (["--state", "file"], "Not a directory"),
    (["--state", "file/below"], "Not a directory"),
    (["--state", "x" * 100], "at most 95 bytes"),
    (["another.db"], "usage"),
])
def test_settings_that_would_not_work_are_not_written(bikes, rowsay, folder, options, said):
    (folder / "file").touch()
    done = rowsay("init", bikes.url, *options, cwd=folder, env={"ROWSAY_CONFIG": "rowsay.conf"})
    assert done.returncode != 0 and said in done.stderr
    assert list(folder.iterdir()) == [folder / "file"]


def test_an_empty_variable_names_no_settings(rowsay, folder):
    assert "no settings" in rowsay("check", cwd=folder, env={"ROWSAY_CONFIG": ""}).stderr


def test_output_that_is_lost_is_reported():
    with open("/dev/full", "w") as full:
        done = subprocess.run([PROGRAM, "--version"], stdout=full, stderr=subprocess.PIPE, text=True, env=environment())
    assert done.returncode == 1 and "No space left" in done.stderr


def test_a_database_with_no_tables_is_refused(database, rowsay, folder):
    done = init(rowsay, folder, database("sqlite").url)
    assert done.returncode == 1 and "no table is readable" in done.stderr


@pytest.mark.parametrize("name", ["postgresql", "mysql"])
@pytest.mark.parametrize("grant", ["SELECT", "SELECT, INSERT", "SELECT, UPDATE (name)", "SELECT, DELETE"])
def test_init_and_check_warn_of_a_login_that_can_write(database, rowsay, folder, name, grant):
    source = database(name, BIKES)
    user = f"user_{source.name}"
    login = {"postgresql": "PASSWORD", "mysql": "IDENTIFIED BY"}[name]
    source.run(f"CREATE USER {user} {login} '{PASSWORD}'; GRANT {grant} ON bikes TO {user}")
    done = init(rowsay, folder, source.server.url(source.name, user))
    checked = rowsay("check", "--config", folder / "rowsay.conf")
    assert (done.returncode, checked.returncode) == (0, 0)
    assert ["can write" in done.stderr, "can write" in checked.stdout] == [grant != "SELECT"] * 2


def test_a_superuser_is_warned_of_but_a_file_has_no_login(engine, database, config, rowsay):
    checked = rowsay("check", "--config", config(database(engine, BIKES).settings("bikes")))
    assert checked.returncode == 0 and ("can write" in checked.stdout) == (engine != "sqlite")


@pytest.fixture
def state(folder):
    folder.chmod(0o755)
    (folder / "service").mkdir(0o700)
    os.chown(folder / "service", SERVICE.pw_uid, SERVICE.pw_gid)
    return folder / "service"


def test_all_that_commands_leave_is_the_services(database, rowsay, folder, state):
    assert init(rowsay, folder, database("postgresql", BIKES).url, "--state", state).returncode == 0
    config = folder / "rowsay.conf"
    assert ("auth = local" if IS_ROOT else "auth = none") in config.read_text()
    assert {(file.stat().st_gid, file.stat().st_mode & 0o777) for file in folder.glob("*.*")} == {
        (SERVICE.pw_gid, 0o640 if IS_ROOT else 0o600)}

    assert count_bikes(rowsay, folder) == "2"
    for command in (["check"], ["index"], ["backup", state / "copy.db"]):
        assert rowsay(*command, "--config", config).returncode == 0
    assert ("acting as nobody" in rowsay("check", "--config", config).stdout) == IS_ROOT
    assert "as nobody" not in rowsay("index", "--config", config, "--source", "none").stderr
    left = list(state.rglob("*"))
    assert state / "store.db" in left and {path.stat().st_uid for path in left} == {SERVICE.pw_uid}


def test_a_file_that_the_service_may_not_read_is_refused(bikes, rowsay, folder, state):
    private = folder / "private.db"
    private.write_bytes(path_of(bikes).read_bytes())
    private.chmod(0)
    done = init(rowsay, folder, private, "--state", state)
    assert done.returncode == 1 and "private.db" in done.stderr and ("as nobody" in done.stderr) == IS_ROOT
    assert not (folder / "rowsay.conf").exists()
