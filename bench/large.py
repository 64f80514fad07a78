#!/usr/bin/python3
"""What a board, a "why" and indexing cost a large PostgreSQL database, beside SQL written by hand."""

import argparse
import functools
import html
import math
import re
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar
from urllib.parse import urlencode

from harness import Bench, Table, answered, command, database_cpu_seconds, succeeded
from large_shop import BREAKDOWNS, NOTES, SETUP, TILES, WHY, Tile, breakdown_sql

Result = TypeVar("Result")
Rows = list[Any]

BROWSER_CONNECTIONS = 6
COUNTRY = "Spain"
NUMBER = re.compile(r"[\d.]+")
STATEMENT = re.compile(r"LOG:  (?:statement|execute [^:]*): (.*(?:\n\t.*)*)")
READS_DATA = re.compile(r"(?!EXPLAIN).*\bFROM \W*(orders|customers|products)\b", re.DOTALL)


class Meter:
    """Counts queries in the server's log, since pg_stat_statements leaves out those that were cancelled."""

    def __init__(self, database: Any, head: str) -> None:
        database.run(f"ALTER DATABASE {database.name} SET log_statement = 'all'")
        self._server = database.server
        self._table = Table(head, "Seconds", "Queries", "The database's CPU, s")

    def measure(self, title: str, action: Callable[[], Result]) -> Result:
        log = self._server.process.log
        logged, cpu, began = log.stat().st_size, database_cpu_seconds(self._server), time.perf_counter()
        result = action()
        took, cpu = time.perf_counter() - began, database_cpu_seconds(self._server) - cpu
        statements = STATEMENT.findall(log.read_bytes()[logged:].decode())
        self._table.row(title, took, sum(bool(READS_DATA.match(sql)) for sql in statements), cpu)
        return result


def same_cell(cell: object, text: str) -> bool:
    if NUMBER.fullmatch(text):
        return math.isclose(float(str(cell)), float(text), abs_tol=0.005)
    return cell == text


def check_rows(title: str, rows: Rows, expected: Rows) -> None:
    assert rows and len(rows) == len(expected), (title, rows, expected)
    for row, wanted in zip(rows, expected):
        assert len(row) == len(wanted) and all(map(same_cell, row, wanted)), (title, row, wanted)


def by_hand(database: Any, queries: list[str]) -> list[Rows]:
    with ThreadPoolExecutor(BROWSER_CONNECTIONS) as pool:
        return list(pool.map(database.rows, queries))


def make_board(app: Any) -> str:
    board = succeeded(app.post("/api/v1/boards", {"title": "Sales", "filters": {"where": {"customers.country": []}}}))
    for tile in TILES:
        answer = answered(app.post("/api/v1/query", {"query": tile.query}))
        succeeded(app.post("/api/v1/pins", {"answer_id": answer["id"], "board_id": board["id"], "title": tile.title}))
    return f"/boards/{board['id']}"


def view(app: Any, route: str) -> str:
    """As a browser does: the page, and then the tiles that it went out without."""
    def fetch(address: str) -> str:
        return str(succeeded(app.get(html.unescape(address).removeprefix(app.prefix), {"X-Rowsay-Part": "1"})).text)

    page = str(succeeded(app.get(route)).text)
    with ThreadPoolExecutor(BROWSER_CONNECTIONS) as pool:
        return page + "".join(pool.map(fetch, re.findall(r'data-tile="([^"]*)"', page)))


def check_view(shown: str, tile: Tile, expected: Rows) -> None:
    """A page rounds and shortens its figures, so this seeks the first in the tile's table or tooltips."""
    first = next(cell for cell in expected[0] if NUMBER.fullmatch(cell))
    assert f"{float(first):,.{2 if '.' in first else 0}f}" in shown, (tile.title, first)


def board(meter: Meter, app: Any, database: Any) -> None:
    route = make_board(app)
    for titles, country in ((("A board of twelve tiles", "The same again"), None), (("With a filter",), COUNTRY)):
        address = f"{route}?{urlencode({'where.customers.country': country or ''})}"
        views = [meter.measure(title, lambda: view(app, address)) for title in titles]
        expected = meter.measure("By hand", lambda: by_hand(database, [tile.sql(country) for tile in TILES]))
        for tile, pin, rows in zip(TILES, app.get(f"/api/v1{address}")["pins"], expected, strict=True):
            check_rows(tile.title, pin["answer"]["rows"], rows)
            for shown in views:
                check_view(shown, tile, rows)


def why(meter: Meter, app: Any, database: Any) -> None:
    ask = functools.partial(app.ask, WHY)
    replies = [meter.measure(title, ask) for title in ("A why", "The same again")]
    expected = meter.measure("By hand", lambda: [database.rows(breakdown_sql(column)) for column in BREAKDOWNS])
    for reply in replies:
        assert answered(reply)["why"]["untried"] == 0, reply["notes"]
        assert len(reply["why"]["queries"]) == len(BREAKDOWNS) + 1, reply["why"]["queries"]
        check_rows(WHY, [row[:3] for row in reply["rows"]], expected[0])


def measure(bench: Bench, database: Any, rows: int) -> None:
    notes = bench.folder() / "app-schema.md"
    notes.write_text(NOTES)
    app = bench.app(database.settings("shop", schema_file=notes))
    app.timeout = 600
    meter = Meter(database, f"On {rows:,} rows")
    meter.measure("Indexing the source", lambda: command(app, "index"))
    app.start()
    board(meter, app, database)
    why(meter, app, database)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=10_000_000, help="how many orders there are")
    rows = parser.parse_args().rows
    with Bench() as bench:
        measure(bench, bench.server("postgresql").new_database(SETUP.format(rows=rows)), rows)


if __name__ == "__main__":
    main()
