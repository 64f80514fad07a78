#!/usr/bin/python3
"""What serving costs: cached answers beside a static file, fresh ones beside bare trips, and a crowd of slow ones."""

import contextlib
import json
import re
import statistics
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from typing import Any

from harness import (Bench, Settings, Table, answered, apps, command, cpu_ms, cpu_seconds, figure, processes, seconds,
                     succeeded, usage)

QUESTION = "How many customers are in each country?"
SQL = "SELECT country, COUNT(*) FROM customers GROUP BY country"
STATIC_FILE = "/answer.json"
ROUNDS = 3
FRESH_ANSWERS = 500
CROWD, MODEL_SECONDS = 1000, 3

ROLE = {"access shop spain": {"users": "ana", "hide": "customers.email", "rows.customers": "country <> 'France'"}}


def serve(bench: Bench, model: Any, more: Settings) -> Any:
    shop = bench.shop()
    shop["source shop"]["cache_ttl"] = 3600
    return bench.serve({**shop, **model.settings(), **more})


def publish(app: Any, body: bytes) -> None:
    """As a static file, in nginx's default root."""
    (app.folder / "html").mkdir(exist_ok=True)
    (app.folder / f"html{STATIC_FILE}").write_bytes(body)


def load(url: str, *options: object) -> tuple[int, float]:
    """Gives the number of replies, and their rate."""
    report = processes.output_of("wrk", "--threads=1", "--connections=32", "--duration=2s", *options, url)
    found = re.search(r"(\d+) requests in.*Requests/sec:\s*(\S+)", report, re.DOTALL)
    assert found and "Non-2xx" not in report, report
    return int(found[1]), float(found[2])


def measure_cached(table: Table, title: str, app: Any, headers: dict[str, str]) -> None:
    answered(app.ask(QUESTION, headers))
    reply = answered(app.ask(QUESTION, headers))
    assert reply["cached"], reply
    publish(app, reply.body)
    script = app.folder / "post.lua"
    script.write_text(f"wrk.method, wrk.body = 'POST', '{json.dumps({'question': QUESTION})}'")
    options = [f"--header={name}: {value}" for name, value in {**headers, "Content-Type": "application/json"}.items()]

    rounds = []
    for _ in range(ROUNDS):
        _, static_rate = load(f"http://127.0.0.1:{app.port}{STATIC_FILE}")
        before = cpu_seconds(app)
        count, rate = load(f"{app.url}/api/v1/ask", f"--script={script}", *options)
        rounds.append((rate / static_rate, round(rate, -2), round(static_rate, -2),
                       1e6 * (cpu_seconds(app) - before) / count))
    table.row(title, *sorted(rounds)[ROUNDS // 2])


def cached_answers() -> None:
    table = Table("A cached answer", "Share of the static rate", "A second", "Static files a second", "CPU, µs")
    with Bench() as bench:
        measure_cached(table, "`auth = none`", serve(bench, bench.model(SQL), {}), {})
    with Bench() as bench:
        app = serve(bench, bench.model(SQL), {"server": {"auth": "proxy"}, **ROLE})
        measure_cached(table, "`auth = proxy`, with a role", app, {"X-Test-User": "ana"})
        key = command(app, "key", "add", "ana", "benchmark").strip()
        measure_cached(table, "The same, with an API key", app, {"Authorization": f"Bearer {key}"})


def fresh_answers(table: Table, app: Any, model: Any) -> None:
    def ask() -> None:
        answered(app.ask(QUESTION, cache=False))

    publish(app, app.ask(QUESTION).body)
    nginx, request = apps.Client(app.port, ""), json.dumps(model.calls[-1].body)
    with contextlib.closing(HTTPConnection("127.0.0.1", model.server_port)) as connection:
        def bare_trips() -> None:
            succeeded(nginx.get(STATIC_FILE))
            connection.request("POST", "/v1/chat/completions", request.encode(), {"X-Rowsay-Step": "generate"})
            connection.getresponse().read()

        pairs = [(seconds(ask), seconds(bare_trips)) for _ in range(FRESH_ANSWERS)]
    fresh, bare = (1000 * statistics.median(times) for times in zip(*pairs))
    table.row("A fresh answer", f"{figure(fresh)} ms: {figure(fresh / bare)} times the bare trips")
    table.row("Its CPU time", f"{figure(cpu_ms(app, ask, FRESH_ANSWERS))} ms")


def crowd(table: Table, app: Any, model: Any) -> None:
    arrivals = threading.Semaphore(0)

    def slowly(call: Any) -> str:
        arrivals.release()
        time.sleep(MODEL_SECONDS)
        return "SELECT COUNT(*) FROM orders WHERE id > " + str(re.findall(r"id above (\d+)", call.prompt)[-1])

    model.says(slowly)
    with ThreadPoolExecutor(CROWD) as pool:
        began = time.perf_counter()
        replies = pool.map(app.ask, (f"How many orders have an id above {number}?" for number in range(CROWD)))
        assert all(arrivals.acquire(timeout=processes.PATIENCE) for _ in range(CROWD))
        megabytes = usage(app).megabytes
        cached = statistics.median(seconds(lambda: answered(app.ask(QUESTION))) for _ in range(21))
        for reply in replies:
            answered(reply)
        took = time.perf_counter() - began
    assert not arrivals.acquire(blocking=False), "a question called the model twice"
    table.row(f"{CROWD} questions at once, on a model that takes {MODEL_SECONDS} s",
              f"{figure(took)} s: {figure(took / MODEL_SECONDS)} times the model's time")
    table.row("Memory meanwhile", f"{figure(megabytes)} MB")
    table.row("A cached answer meanwhile", f"{figure(1000 * cached)} ms")


def main() -> None:
    cached_answers()
    table = Table("Serving", "Result")
    with Bench() as bench:
        model = bench.model(SQL)
        app = serve(bench, model, {})
        answered(app.ask(QUESTION))
        table.row("Memory when idle, after one answer", f"{figure(usage(app).megabytes)} MB")
        fresh_answers(table, app, model)
        crowd(table, app, model)


if __name__ == "__main__":
    main()
