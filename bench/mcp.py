#!/usr/bin/python3
"""SQL over MCP: Rowsay's run_sql beside Google's MCP Toolbox, on one PostgreSQL database. It fetches that from PyPI."""

import contextlib
import json
import re
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from harness import (Bench, Table, apps, cpu_seconds, database_cpu_seconds, databases, processes, program, seconds,
                     succeeded, usage)

TOOLBOX_VERSION = "1.15.0"
HEADERS = {"Accept": "application/json, text/event-stream", "Content-Type": "application/json",
           "MCP-Protocol-Version": "2025-06-18"}
IDS = 100_000
SETUP = f"""
    CREATE TABLE sales AS
    SELECT n AS id, 'Customer ' || n AS customer, n % 17 AS quantity FROM generate_series(1, {IDS + 100}) AS n;
    ALTER TABLE sales ADD PRIMARY KEY (id);
    ANALYZE;"""
SQL = "SELECT id, customer, quantity FROM sales WHERE id >= {first} ORDER BY id LIMIT {count}"
ROUNDS, LONE_CALLS = 3, 300

# An assistant seldom sends the same SQL twice, so each call starts at another id.
LOAD_SCRIPT = """
    local first = 0
    function request()
        first = first % {ids} + 1
        return wrk.format("POST", nil, nil, (string.gsub([[{body}]], "FIRST", first)))
    end
    function response(status, headers, body)
        if select(2, string.gsub(body, "Customer ", "")) < {count} then os.exit(1) end
    end"""


class Contender(NamedTuple):
    title: str
    process: Any
    client: Any
    arguments: Callable[[str], dict[str, str]]
    rows_of: Callable[[Any], Any]

    def message(self, first: object, count: int) -> dict[str, Any]:
        call = {"name": "run_sql", "arguments": self.arguments(SQL.format(first=first, count=count))}
        return {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call}


class Lone(NamedTuple):
    """A process with no children, for the harness to measure as it does Rowsay."""
    pid: int
    children: tuple[int, ...] = ()


def rowsay(bench: Bench, database: Any) -> Contender:
    app = bench.serve(database.settings("sales", mcp_share="rows"))
    return Contender("Rowsay", app, app, lambda sql: {"source": "sales", "sql": sql},
                     lambda result: result["structuredContent"]["rows"])


def install_toolbox() -> Path:
    """Gives the program itself, without the Python that PyPI's package starts it with."""
    folder: Path = program.PROGRAM.parent / f"toolbox-{TOOLBOX_VERSION}"
    toolbox = folder / "toolbox_server" / "bin" / "toolbox"
    if not toolbox.exists():
        subprocess.run([sys.executable, "-m", "pip", "install", "--quiet", "--target", folder,
                        f"toolbox-server=={TOOLBOX_VERSION}"], check=True)
    return toolbox


@contextlib.contextmanager
def toolbox(bench: Bench, database: Any) -> Iterator[Contender]:
    folder = bench.folder()
    source = {"kind": "postgres", "host": "127.0.0.1", "port": str(database.server.port), "database": database.name,
              "user": databases.ADMIN, "password": databases.PASSWORD}
    tool = {"kind": "postgres-execute-sql", "source": "sales", "description": "Runs SQL."}
    (folder / "tools.yaml").write_text(json.dumps({"sources": {"sales": source}, "tools": {"run_sql": tool}}))
    with contextlib.closing(processes.Port()) as port:
        process = processes.Process([install_toolbox(), "--config", folder / "tools.yaml", f"--port={port.number}",
                                     "--disable-version-check"], folder / "log")
        try:
            process.wait_until(port.accepts)
            yield Contender(f"Toolbox {TOOLBOX_VERSION}", Lone(process.pid), apps.Client(port.number, ""),
                            lambda sql: {"sql": sql},
                            lambda result: [list(json.loads(row["text"]).values()) for row in result["content"]])
        finally:
            process.kill()


def lone_call_ms(contender: Contender, first: int, count: int) -> float:
    replies = []
    took = seconds(lambda: replies.append(contender.client.post("/mcp", contender.message(first, count), HEADERS)))
    rows = contender.rows_of(succeeded(replies[0])["result"])
    assert rows == [[n, f"Customer {n}", n % 17] for n in range(first, first + count)], replies
    return 1000 * took


def load(script: Path, contender: Contender, server: Any, count: int) -> list[float]:
    """Gives the calls a second, and for each call its own CPU time and the database's, in µs."""
    def spent() -> tuple[float, float]:
        return cpu_seconds(contender.process), database_cpu_seconds(server)

    script.write_text(LOAD_SCRIPT.format(ids=IDS, count=count, body=json.dumps(contender.message("FIRST", count))))
    before = spent()
    report = processes.output_of("wrk", "--threads=1", "--connections=16", "--duration=2s", f"--script={script}",
                                 *(f"--header={name}: {value}" for name, value in HEADERS.items()),
                                 f"{contender.client.url}/mcp")
    found = re.search(r"(\d+) requests in.*Requests/sec:\s*(\S+)", report, re.DOTALL)
    assert found and "Socket errors" not in report, report
    return [round(float(found[2]), -1), *(1e6 * (new - old) / int(found[1]) for new, old in zip(spent(), before))]


def main() -> None:
    table = Table("SQL over MCP", "Rows", "Calls a second", "CPU, µs", "PostgreSQL's, µs", "Lone call, ms", "MB")
    with Bench() as bench:
        database, script = bench.server("postgresql").new_database(SETUP), bench.folder() / "load.lua"
        with toolbox(bench, database) as peer:
            contenders = (rowsay(bench, database), peer)
            for count in (1, 100):
                lone = [[lone_call_ms(each, first, count) for each in contenders] for first in range(1, LONE_CALLS)]
                rounds = [[load(script, each, database.server, count) for each in contenders] for _ in range(ROUNDS)]
                for each, times, loads in zip(contenders, zip(*lone), zip(*rounds)):
                    table.row(each.title, count, *sorted(loads)[ROUNDS // 2], statistics.median(times),
                              usage(each.process).megabytes)


if __name__ == "__main__":
    main()
