"""Fixtures for tests of the running product. Run them with scripts/test, or:

    ROWSAY=build/rowsay /usr/bin/python3 -m pytest tests/e2e/test_NAME.py

engine
    "sqlite", "postgresql" and "mysql" in turn, or "trino" under scripts/test --trino. A server starts when a test
    first needs it.
database(engine, setup_sql="")
    A new database: `url` (a superuser's), `name`, `run(script)`, `rows(query)`, `value(query)`,
    `settings(name, **more)` for its section, and `server` with `port`, `url(name, user, password)`,
    `stop()` and `start()`.
shop(engine)
    The sample, shared by all tests, so never change it. `settings(name="shop", **more)` gives its section.
model
    A scripted model, reset after each test: `settings(name="scripted", **more)`, `says(*replies)` for SQL,
    `on(step, *replies)`, `release()`, `calls` and `calls_of(step)`. A call has `step`, `model`, `prompt`, `headers`,
    `body` and `abandoned`. A reply is a string, a function of the call, or support.model's Text, Fail or Hang.
serve(settings, index=False, env=None, prefix=PREFIX, start=True)
    Rowsay behind nginx, with `settings` as {section: {key: value}}; [server] has defaults.
    HTTP: `url`, `get`, `post`, `post_form`, `request`, `send`, `ask`, `execute`, `stream` (support/client.py).
    The header X-Test-User stands for a user whom the proxy has verified, and X-Test-Groups for their groups.
    Process: `log`, `records`, `pid`, `children`, `config`, `folder`, `socket`, `configure(settings)`, `signal`,
    `start`, `stop`, `kill`, `restart`, and `command("ask", ...)` on the same settings (support/app.py).
config(settings)
    The path of a settings file, for commands that need no server.
rowsay(*arguments, env=None, input="", cwd="/")
    Runs a command to its end: `returncode`, `stdout`, `stderr`.
browser(javascript=True, dark=False, size=DESKTOP)
    Selenium's driver with `find(css)`, `find_all(css)`, `download(extension)` and `console_errors()`. Errors in the
    console fail the test.
closed_port
    A loopback port that refuses connections: a source or a model that is down.

All but `browser` also serve a module's fixtures: an app stops when the test or the fixture that started it ends.
A sanitizer's report, a crash, an unclean exit or a database's password in Rowsay's output fails the test.
To wait for something, use support.processes.wait_for(condition); never sleep.

    def test_counts(engine, shop, model, serve):
        app = serve({**shop(engine).settings(), **model.settings(), "pipeline": {"planner": "off"}})
        model.says("SELECT COUNT(*) FROM customers")
        assert app.ask("How many customers are there?")["rows"] == [[300]]
"""

import contextlib
import functools
import os
import sys
import tempfile
from datetime import date
from pathlib import Path

import pytest

from support import SHOP
from support.app import PREFIX, AppInTurns
from support.browser import DESKTOP, Browser
from support.databases import ENGINES, SERVERS, Database
from support.model import Model
from support.processes import Port, output_of
from support.program import run_command, write_settings
from support.trino import Trino

ON_TRINO = "TRINO_PREFIX" in os.environ
collect_ignore = [] if ON_TRINO else ["test_real_trino.py"]

# The fixtures being set up and the running test, innermost last. What starts now ends with the last.
owners = []
running_apps = []


@pytest.hookimpl(hookwrapper=True)
def pytest_fixture_setup(request):
    owners.append(request)
    yield
    owners.pop()


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_call(item):
    owners.append(item)
    yield
    owners.pop()


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(call):
    report = (yield).get_result()
    if call.excinfo is not None:
        report.sections += [(f"end of {app.folder}/rowsay.log", app.log[-4000:]) for app in running_apps]


@pytest.fixture(autouse=True)
def after_each_test(model):
    yield
    model.reset()
    for app in running_apps:
        app.check_log()


@pytest.fixture(scope="session")
def new_folder():
    """Unlike pytest's folders, these suit a socket's short path and PostgreSQL's own account."""
    with tempfile.TemporaryDirectory(prefix="rowsay-test-") as scratch:
        Path(scratch).chmod(0o711)
        yield lambda: Path(tempfile.mkdtemp(dir=scratch))


@pytest.fixture(scope="module", params=["trino"] if ON_TRINO else ENGINES)
def engine(request):
    return request.param


@pytest.fixture(scope="session")
def database(new_folder):
    with contextlib.ExitStack() as servers:
        @functools.cache
        def server(engine):
            return servers.enter_context(contextlib.closing({**SERVERS, "trino": Trino}[engine](new_folder())))

        yield lambda engine, setup_sql="": server(engine).new_database(setup_sql)


class Shop(Database):
    def settings(self, name="shop", **more):
        return super().settings(name, **{"schema_file": SHOP / "app-schema.md", **more})


@pytest.fixture(scope="session")
def shop(database):
    today = str(date.today())  # the same for every engine, even if midnight passes

    @functools.cache
    def load(engine):
        dialect = "postgresql" if engine == "trino" else engine
        loaded = database(engine, output_of(sys.executable, "-B", SHOP / "generate.py", dialect, "--today", today))
        return Shop(loaded.server, loaded.name)

    return load


@pytest.fixture(scope="session")
def model():
    return Model()


@pytest.fixture(scope="session")
def serve(new_folder):
    def start_app(settings, index=False, env=None, prefix=PREFIX, start=True):
        app = AppInTurns(new_folder(), settings, env, prefix)
        running_apps.append(app)
        owners[-1].addfinalizer(app.close)
        owners[-1].addfinalizer(lambda: running_apps.remove(app))
        if index:
            indexed = app.command("index")
            assert indexed.returncode == 0, indexed.stdout + indexed.stderr
        if start:
            app.start()
        return app

    return start_app


@pytest.fixture(scope="session")
def config(new_folder):
    return lambda settings: write_settings(new_folder(), settings)


@pytest.fixture(scope="session")
def rowsay():
    return run_command


@pytest.fixture(scope="session")
def closed_port():
    with contextlib.closing(Port()) as port:
        yield port.number


@pytest.fixture(scope="session")
def chromium(new_folder):
    with Browser(new_folder()) as driver:
        yield driver


@pytest.fixture
def browser(chromium, new_folder):
    def open_tab(javascript=True, dark=False, size=DESKTOP):
        chromium.prepare(new_folder(), javascript, dark, size)
        owners[-1].addfinalizer(chromium.leave)
        return chromium

    return open_tab
