#!/usr/bin/python3
"""Rowsay's CPU time and memory at a usual size and at ten times that. Usage: growth.py [WHAT...]"""

import sys
import time
from collections.abc import Iterator
from typing import Any

from growth_content import boards, log, measures, own_uploads, server_uploads, tiles
from growth_costs import (BATCH, BATCHES, COUNT, FLAT, LINEAR, SECONDS_TO_CLOSE, SERVER, Measure, cost, fill,
                          made_up_words, memory, page)
from harness import Bench, Settings, Table, answered, cpu_ms, cpu_seconds, figure, models, processes, succeeded, usage

CHAT, WORKFLOWS = "/api/v1/reasoning/chat", "/api/v1/workflows"


def made_up_source(bench: Bench, name: str, tables: list[str]) -> Settings:
    """Each table has eight columns, a key to an earlier table, three rows and a section of app-schema.md."""
    script, notes = [], []
    for number, table in enumerate(tables):
        script.append(f"""
            CREATE TABLE {table} (id INTEGER PRIMARY KEY, name TEXT, status TEXT, price REAL, weight REAL, made_on DATE,
                                  {table}_code TEXT, parent_id INTEGER REFERENCES {tables[number // 3]} (id));
            INSERT INTO {table} (name, status, price)
            VALUES ('Red {number}', 'open', 1), ('Green {number}', 'open', 2), ('Blue {number}', 'closed', 3);""")
        notes.append(f"## {table}\nOne {table}.\n\n| Column | Meaning |\n|---|---|\n| price | In euros |\n")
    notes_path = bench.folder() / "app-schema.md"
    notes_path.write_text("\n".join(notes))
    database = bench.server("sqlite").new_database(f"BEGIN; {''.join(script)} COMMIT;")
    return {f"source {name}": {"url": database.url, "schema_file": notes_path}}


def start_and_index(app: Any, sources: int) -> Measure:
    app.start()
    processes.wait_for(lambda: app.log.count("indexed source") >= sources, "the indexes")
    return Measure("Starting and indexing", LINEAR, 1000 * cpu_seconds(app))


def price_question(bench: Bench, table: str) -> tuple[str, Settings]:
    """A question, and a model that answers it."""
    model = bench.model(f"SELECT AVG(price) FROM {table} WHERE status = 'open'")
    return f"What is the average price of an open {table}?", model.settings()


def tables(bench: Bench, count: int) -> Iterator[Measure]:
    names = made_up_words(count)
    question, model = price_question(bench, names[-1])
    app = bench.app({**made_up_source(bench, "big", names), **model, **SERVER})
    yield start_and_index(app, 1)
    yield Measure("A worker's first question", LINEAR, cpu_ms(app, lambda: answered(app.ask(question))))
    yield cost("A fresh answer, scoring each table", LINEAR, app, lambda: answered(app.ask(question, cache=False)))
    yield cost("A cached answer", FLAT, app, lambda: answered(app.ask(question)))
    yield cost("A typed query", FLAT, app, lambda: app.execute("big", f"SELECT * FROM {names[-1]}"))
    yield page("The home page", FLAT, app, "/")
    yield page("A table's page", FLAT, app, f"/sources/big/table?name={names[-1]}")
    yield memory(LINEAR, app)


def sources(bench: Bench, count: int) -> Iterator[Measure]:
    names = made_up_words(10 * count)
    question, settings = price_question(bench, names[-1])
    for number in range(count):
        settings |= made_up_source(bench, f"source{number}", names[number::count])
    last = f"source{count - 1}"
    app = bench.app({**settings, **SERVER})
    yield start_and_index(app, count)
    yield cost("A fresh answer from a named source", FLAT, app,
               lambda: answered(app.ask(question, source=last, cache=False)))
    yield cost("A cached answer from a named source", FLAT, app, lambda: answered(app.ask(question, source=last)))
    yield cost("A fresh answer that picks its source", LINEAR, app, lambda: answered(app.ask(question, cache=False)))
    yield cost("A cached answer that picked its source", FLAT, app, lambda: answered(app.ask(question)))
    yield page("The home page, which lists them", LINEAR, app, "/")
    time.sleep(SECONDS_TO_CLOSE)
    yield Measure("An idle second", LINEAR, cpu_ms(app, lambda: time.sleep(1), 2))
    yield Measure("Descriptors, once idle", FLAT, usage(app).descriptors, "")
    yield memory(LINEAR, app)


def conversations(bench: Bench, count: int) -> Iterator[Measure]:
    app = bench.serve({**bench.shop(), **SERVER})

    def begin() -> Any:
        return answered(app.post(CHAT, {"question": COUNT}))

    fill(count // 10, begin)
    far_back = app.get("/api/v1/conversations?limit=1")["next"]
    fill(count - count // 10, begin)
    yield cost("One more conversation", FLAT, app, begin)
    yield page("The first page of the list", FLAT, app, "/api/v1/conversations")
    yield page("A page far down the list", FLAT, app, f"/api/v1/conversations?after={far_back}")
    yield page("A search that finds nothing", LINEAR, app, "/api/v1/conversations?search=nothing")
    yield page("The home page", FLAT, app, "/")
    yield page("A page of the audit", FLAT, app, "/api/v1/runs")
    yield page("The operator's page", FLAT, app, "/operator")
    yield memory(FLAT, app)


def turns(bench: Bench, count: int) -> Iterator[Measure]:
    app = bench.serve({**bench.shop(), **SERVER})
    conversation = answered(app.post(CHAT, {"question": COUNT}))["conversation_id"]
    route = f"/conversations/{conversation}"

    def say(question: str) -> Any:
        return answered(app.post(CHAT, {"question": question, "conversation_id": conversation}))

    fill(count, lambda: say(COUNT))
    yield page("The latest page of turns", FLAT, app, f"/api/v1{route}")
    yield page("The conversation's page", FLAT, app, route)
    yield cost("One more question and its follow-up", FLAT, app, lambda: say(COUNT) and say("Only those in Spain"))
    yield memory(FLAT, app)
    yield Measure("Deleting them all", LINEAR, cpu_ms(app, lambda: succeeded(app.request("DELETE", f"/api/v1{route}"))))


def jobs(bench: Bench, count: int) -> Iterator[Measure]:
    """The runner's one thread waits for a model, so that the queue grows."""
    sql = "SELECT COUNT(*) FROM customers"
    model = bench.model(sql, models.Hang(sql))
    app = bench.serve({**bench.shop(), **model.settings(timeout=3600), "pipeline": {"timeout": 3600},
                       "jobs": {"threads": 1}, **SERVER})
    pin = app.post("/api/v1/pins", {"answer_id": answered(app.ask(COUNT))["id"]})["id"]
    succeeded(app.post(WORKFLOWS, {"workflow": "askWithRetrieval", "input": {"question": COUNT, "cache": False}}))

    def add() -> Any:
        return app.post(WORKFLOWS, {"workflow": "askPinned", "input": {"pin": pin}})

    def drain() -> None:
        model.release()
        while app.get(f"{WORKFLOWS}?state=queued&limit=1")["workflows"]:
            time.sleep(0.1)

    fill(count - BATCHES * BATCH, add)
    yield cost("Adding one", FLAT, app, add)
    yield page("A page of the list", FLAT, app, WORKFLOWS)
    yield page("A page of those in one state", FLAT, app, f"{WORKFLOWS}?state=queued")
    yield cost("Announcing a source's change", FLAT, app, lambda: app.post("/api/v1/sources/shop/changed", {}))
    yield page("`/metrics`, which counts them", LINEAR, app, "/metrics")
    yield memory(FLAT, app)
    yield Measure("Claiming and running one", FLAT, cpu_ms(app, drain) / count)
    assert not app.get(f"{WORKFLOWS}?state=dead")["workflows"]


SCENARIOS = {"tables": (tables, "Tables", 1000), "sources": (sources, "Sources", 15),
             "conversations": (conversations, "Conversations", 1000), "turns": (turns, "Turns of a conversation", 500),
             "jobs": (jobs, "Queued jobs", 1000), "measures": (measures, "Taught measures", 200),
             "boards": (boards, "Boards", 100), "tiles": (tiles, "Tiles of a board", 10),
             "own_uploads": (own_uploads, "One user's uploads", 5),
             "server_uploads": (server_uploads, "Everyone's uploads", 50), "log": (log, "Queries in a log", 5000)}


def main() -> None:
    for name in sys.argv[1:] or SCENARIOS:
        scenario, title, usual = SCENARIOS[name]
        results = []
        for count in (usual, 10 * usual):
            with Bench() as bench:
                results.append(list(scenario(bench, count)))
        table = Table(title, figure(usual), figure(10 * usual), "Growth", "Of the work")
        for small, large in zip(*results):
            table.row(small.title, *(f"{figure(each.value)} {each.unit}".strip() for each in (small, large)),
                      f"{large.value / small.value:.1f}", small.work)


if __name__ == "__main__":
    main()
