#!/usr/bin/python3
"""The time from starting the program to its first answer, and the size of what is installed."""

import lzma
import re
import shutil
import statistics
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from harness import Bench, Table, answered, command, processes, program, seconds

QUESTION = "How many customers are there?"
ROUNDS = 5


def serve(app: Any) -> float:
    """Asks again every millisecond: App.start() looks too seldom for this."""
    began = time.perf_counter()
    app.process = processes.Process([program.PROGRAM, "serve", "--config", app.config], app.folder / "rowsay.log",
                                    processes.environment(**app.env))
    while (reply := app.ask(QUESTION, cache=False)).status == 502 and app.process.running():
        time.sleep(0.001)
    took = time.perf_counter() - began
    answered(reply)
    assert app.stop() == 0
    return took


def ask(app: Any) -> float:
    return seconds(lambda: command(app, "ask", "--no-cache", QUESTION))


def cold_and_indexed(app: Any, start: Callable[[Any], float]) -> tuple[float, float]:
    shutil.rmtree(app.folder / "state")
    cold = start(app)
    command(app, "index")
    return cold, start(app)


def starting(bench: Bench) -> None:
    table = Table("From the start to the first answer", "With no state, ms", "With a store and an index, ms")
    app = bench.app(bench.shop())
    command(app, "index")
    for title, start in (("`rowsay ask`", ask), ("`rowsay serve`", serve)):
        rounds = [cold_and_indexed(app, start) for _ in range(ROUNDS)]
        table.row(title, *(1000 * statistics.median(times) for times in zip(*rounds)))


def size(bench: Bench) -> None:
    stripped = bench.folder() / "rowsay"
    processes.output_of("strip", "-o", stripped, program.PROGRAM)
    loaded = {name: Path(path).stat().st_size / 2**20
              for name, path in re.findall(r"(\S+) => (/\S+)", processes.output_of("ldd", stripped))}
    named = re.findall(r"NEEDED\s+(lib\S+)", processes.output_of("objdump", "--private-headers", stripped))

    table = Table("Installed", "Files", "MB")
    table.row("The program, stripped, with its pages and static files", 1, stripped.stat().st_size / 2**20)
    table.row("The same, compressed with xz", 1, len(lzma.compress(stripped.read_bytes())) / 2**20)
    table.row("The shared libraries that it names, libc among them", len(named), sum(loaded[name] for name in named))
    table.row("Those, and all that they load", len(loaded), sum(loaded.values()))


def main() -> None:
    with Bench() as bench:
        starting(bench)
        size(bench)


if __name__ == "__main__":
    main()
