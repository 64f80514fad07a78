#!/usr/bin/python3
"""Times exports through nginx, and their peak memory, beside psql's \\copy and the sqlite3 shell."""

import contextlib
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

from harness import Bench, Table, answered, figure, proc_number

ROWS = 1_000_000
QUERY = "SELECT * FROM sales"
SETUP = """
    CREATE TABLE sales (id INTEGER, customer TEXT, quantity INTEGER, total DECIMAL(10, 2), sold DATE);
    WITH RECURSIVE counted(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counted WHERE n < {rows})
    INSERT INTO sales SELECT n, 'Customer ' || (n % 9973), n % 17, n % 99991 / 100.0, {day} FROM counted;"""
ENGINES = {"sqlite": "SQLite", "postgresql": "PostgreSQL"}
DAYS = {"sqlite": "date('2020-01-01', (n % 1500) || ' days')", "postgresql": "date '2020-01-01' + n % 1500"}


def peak_megabytes(pid: int) -> float:
    return proc_number(pid, "status", "VmHWM") / 1024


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
        return "`sqlite3 -csv`", ["sqlite3", "-csv", "-header", str(database.server.path(database.name)), QUERY]
    return "`psql \\copy`", [str(database.server.tools / "psql"), "-X", database.url,
                             "-c", f"\\copy ({QUERY}) TO STDOUT CSV HEADER"]


def measure(bench: Bench, database: Any, table: Table) -> None:
    output = bench.folder() / "output"
    tool, command = own_tool(database)
    baseline, peak = run(command, output)

    def report(name: str, seconds: float, peak: float, growth: str) -> None:
        table.row(name, seconds, seconds / baseline, peak, growth, output.stat().st_size / 2**20)

    report(tool, baseline, peak, "")
    app = bench.serve({**database.settings("sales"), **bench.model(QUERY).settings(), "pipeline": {"planner": "off"},
                       "server": {"workers": 1}})
    url = f"{app.url}/answers/{answered(app.ask('List the sales'))['id']}/export."
    before = {pid: peak_megabytes(pid) for pid in app.children}
    for extension in ("csv", "json", "xlsx"):
        seconds, _ = run(["curl", "--silent", "--fail", "--noproxy", "*", url + extension], output)
        assert extension != "csv" or output.read_bytes().count(b"\n") == ROWS + 1
        growth, peak = max((peak_megabytes(pid) - old, peak_megabytes(pid)) for pid, old in before.items())
        report(f"Rowsay on {ENGINES[database.engine]}, {extension.upper()}", seconds, peak, figure(growth))


def main() -> None:
    table = Table("A million rows", "Seconds", "Ratio", "Peak MB", "Growth, MB", "File, MB")
    for engine, day in DAYS.items():
        with Bench() as bench:
            measure(bench, bench.server(engine).new_database(SETUP.format(rows=ROWS, day=day)), table)


if __name__ == "__main__":
    main()
