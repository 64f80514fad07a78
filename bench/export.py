#!/usr/bin/python3
"""Times exports through nginx, and their peak memory, beside psql's \\copy and the sqlite3 shell.

Usage: ROWSAY=build/rowsay bench/export.py [--rows N]. It starts its own servers, as the tests do.
"""

import argparse
import contextlib
import importlib
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests" / "e2e"))
apps, databases, models = (importlib.import_module(f"support.{name}") for name in ("app", "databases", "model"))

QUERY = "SELECT * FROM sales"
SETUP = """
    CREATE TABLE sales (id INTEGER, customer TEXT, quantity INTEGER, total DECIMAL(10, 2), sold DATE);
    WITH RECURSIVE counted(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counted WHERE n < {rows})
    INSERT INTO sales SELECT n, 'Customer ' || (n % 9973), n % 17, n % 99991 / 100.0, {day} FROM counted;"""
DAYS = {"sqlite": "date('2020-01-01', (n % 1500) || ' days')", "postgresql": "date '2020-01-01' + n % 1500"}


def peak_megabytes(pid: int) -> float:
    found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) / 1024 if found else 0


def run(command: list[str], output: Path) -> tuple[float, float]:
    """Gives its seconds and its peak memory, as last seen while it ran."""
    start, peak = time.monotonic(), 0.0
    with output.open("wb") as file, subprocess.Popen(command, stdout=file) as process:
        while process.returncode is None:
            peak = max(peak, peak_megabytes(process.pid))
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(0.01)
    if process.returncode != 0:
        sys.exit(f"{command[0]} failed")
    return time.monotonic() - start, peak


def own_tool(database: Any) -> tuple[str, list[str]]:
    if database.engine == "sqlite":
        return "sqlite3 -csv", ["sqlite3", "-csv", "-header", str(database.server.path(database.name)), QUERY]
    return "psql \\copy", [str(database.server.tools / "psql"), "-X", database.url,
                           "-c", f"\\copy ({QUERY}) TO STDOUT CSV HEADER"]


def measure(database: Any, new_folder: Callable[[], Path]) -> None:
    output = new_folder() / "output"
    tool, command = own_tool(database)
    baseline, peak = run(command, output)

    def report(name: str, seconds: float, memory: str) -> None:
        print(f"| {database.engine} | {name} | {seconds:.2f} | {seconds / baseline:.1f} | {memory} "
              f"| {output.stat().st_size / 2**20:.0f} |", flush=True)

    report(tool, baseline, f"{peak:.0f}")
    model = models.Model()
    model.says(QUERY)
    settings = {**database.settings("sales"), **model.settings(), "pipeline": {"planner": "off"},
                "server": {"workers": 1}}
    with contextlib.closing(apps.App(new_folder(), settings, None, "/ask")) as app:
        app.command("index")
        app.start()
        url = f"{app.url}/answers/{app.ask('List the sales')['id']}/export."
        before = {pid: peak_megabytes(pid) for pid in app.children}
        for extension in ("csv", "json", "xlsx"):
            seconds, _ = run(["curl", "--silent", "--fail", "--noproxy", "*", url + extension], output)
            growth, peak = max((peak_megabytes(pid) - old, peak_megabytes(pid)) for pid, old in before.items())
            report(f"Rowsay {extension}", seconds, f"{peak:.0f} (+{growth:.1f})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    rows = parser.parse_args().rows
    print("| Engine | Export | Seconds | Ratio | Peak MB (growth) | File MB |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory(prefix="rowsay-bench-") as scratch:
        Path(scratch).chmod(0o711)

        def new_folder() -> Path:
            return Path(tempfile.mkdtemp(dir=scratch))

        for engine, day in DAYS.items():
            with contextlib.closing(databases.SERVERS[engine](new_folder())) as server:
                measure(server.new_database(SETUP.format(rows=rows, day=day)), new_folder)


if __name__ == "__main__":
    main()
