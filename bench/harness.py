"""What the benchmarks share. They start their own servers, with the tests' code for that."""

import contextlib
import importlib
import os
import re
import resource
import signal
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

PROJECT = Path(__file__).resolve().parent.parent
SHOP = PROJECT / "examples" / "shop"

sys.path.insert(0, str(PROJECT / "tests" / "e2e"))
apps, databases, models, processes, program = (
    importlib.import_module(f"support.{name}") for name in ("app", "databases", "model", "processes", "program"))

Settings = dict[str, dict[str, Any]]

# The tests make these smaller than the product's defaults.
DEFAULT_SERVER = {"workers": None, "threads": None, "cache_mb": None}


class Bench:
    """Owns scratch folders and servers until the end of its `with` block."""

    def __enter__(self) -> "Bench":
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # or the servers would outlive it
        self._stack = contextlib.ExitStack()
        self._root = Path(self._stack.enter_context(tempfile.TemporaryDirectory(prefix="rowsay-bench-")))
        self._root.chmod(0o711)  # PostgreSQL may run as another user
        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self._root))

    def server(self, engine: str) -> Any:
        return self._stack.enter_context(contextlib.closing(databases.SERVERS[engine](self.folder())))

    def model(self, *replies: object) -> Any:
        model = self._stack.enter_context(models.Model())
        self._stack.callback(model.shutdown)
        model.says(*replies)
        return model

    def shop(self) -> Settings:
        """The settings' section for the sample shop, on SQLite."""
        database = self.server("sqlite").new_database(shop_script())
        return {"source shop": {"url": database.url, "schema_file": SHOP / "app-schema.md"}}

    def app(self, settings: Settings) -> Any:
        """Rowsay behind nginx, not yet started, and without GLib's aids to debugging."""
        settings = {**settings, "server": {**DEFAULT_SERVER, **settings.get("server", {})}}
        app = apps.App(self.folder(), settings, {"G_SLICE": "", "G_DEBUG": ""}, "/ask")
        return self._stack.enter_context(contextlib.closing(app))

    def serve(self, settings: Settings) -> Any:
        """The same, indexed and started."""
        app = self.app(settings)
        command(app, "index")
        app.start()
        return app


def shop_script() -> str:
    return str(processes.output_of(sys.executable, "-B", SHOP / "generate.py", "sqlite"))


def command(app: Any, *words: str) -> str:
    done = program.run_command(*words, "--config", app.config, env=app.env)
    assert done.returncode == 0, done.stderr + done.stdout
    return str(done.stdout)


def answered(reply: Any) -> Any:
    """A failure is quick, and must not pass for a quick answer."""
    assert reply["status"] == "answered", reply
    return reply


def succeeded(reply: Any) -> Any:
    assert reply.status < 300, reply
    return reply


def seconds(action: Callable[[], object]) -> float:
    began = time.perf_counter()
    action()
    return time.perf_counter() - began


def cpu_seconds(app: Any) -> float:
    """Of Rowsay's present processes, each read from the clock that clock_getcpuclockid(3) would give."""
    return sum(time.clock_gettime(~pid << 3 | 2) for pid in (app.pid, *app.children))


def cpu_ms(app: Any, action: Callable[[], object], times: int = 1) -> float:
    """What one `action` costs Rowsay. Other load on the machine disturbs this less than it does the clock."""
    before = cpu_seconds(app)
    for _ in range(times):
        action()
    return 1000 * (cpu_seconds(app) - before) / times


def database_cpu_seconds(server: Any) -> float:
    """Of its processes, with those that have ended."""
    ticks = 0
    for pid in (server.process.pid, *server.process.children()):
        try:
            ticks += sum(map(int, Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:15]))
        except (FileNotFoundError, ProcessLookupError):
            return database_cpu_seconds(server)
    return ticks / os.sysconf("SC_CLK_TCK")


def proc_number(pid: int, file: str, name: str) -> int:
    """0 for a process that has ended and is not yet reaped."""
    found = re.search(rf"^{name}:\s*(\d+)", Path(f"/proc/{pid}/{file}").read_text(), re.MULTILINE)
    return int(found[1]) if found else 0


class Usage(NamedTuple):
    megabytes: float  # proportional set size, so a shared page counts once
    descriptors: int
    threads: int
    cpu_seconds: float


def usage(app: Any) -> Usage:
    """Over all of Rowsay's processes."""
    pids = (app.pid, *app.children)
    return Usage(sum(proc_number(pid, "smaps_rollup", "Pss") for pid in pids) / 1024,
                 sum(len(list(Path(f"/proc/{pid}/fd").iterdir())) for pid in pids),
                 sum(proc_number(pid, "status", "Threads") for pid in pids), cpu_seconds(app))


def figure(number: float) -> str:
    """Two or three significant digits, which is more than most of these measures can hold."""
    return f"{number:,.{0 if isinstance(number, int) or number >= 20 else 1 if number >= 2 else 2}f}"


class Table:
    """Prints Markdown as it goes. bench/run.py finds a table's place in the manual by its head."""

    def __init__(self, *columns: str) -> None:
        print()
        self.row(*columns)
        print("|---" * len(columns) + "|")

    def row(self, *cells: str | float) -> None:
        print("|", " | ".join(cell if isinstance(cell, str) else figure(cell) for cell in cells), "|", flush=True)
