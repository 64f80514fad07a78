"""Queries that would harm a database, or keep others from it: estimates, timeouts, shares and what is left running."""

import contextlib
import os
import signal
from pathlib import Path

import pytest

from support.databases import ENGINES
from support.processes import wait_for

SERVERS = ("postgresql", "mysql")
on_servers = pytest.mark.parametrize("name", SERVERS)
on_all = pytest.mark.parametrize("name", ENGINES)
ANA, BEN, CAT = ({"X-Test-User": name} for name in ("ana", "ben", "cat"))

SETUP = """
    CREATE TABLE numbers (n INTEGER);
    INSERT INTO numbers WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c WHERE n < 900) SELECT n FROM c;
"""
ANALYZE = {"sqlite": "", "postgresql": "ANALYZE numbers;", "mysql": "ANALYZE TABLE numbers;"}
QUESTION = "What is the greatest sum?"
BILLIONS = "numbers a, numbers b, numbers c, numbers d"
RUINOUS = f"SELECT MAX(a.n + b.n + c.n + d.n) FROM {BILLIONS}"
CHEAP = "SELECT 4 * MAX(n) FROM numbers"
# No estimate sees this coming.
ENDLESS = "WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r) SELECT MAX(n) FROM r"


@pytest.fixture(scope="module")
def depots(database):
    return {name: database(name, SETUP + ANALYZE[name]) for name in ENGINES}


@pytest.fixture(scope="module")
def app(depots, serve, model):
    settings = {**model.settings(), "pipeline": {"planner": "off"}, "server": {"auth": "proxy", "workers": 1},
                "jobs": {"backoff": 0.01}}
    for name, depot in depots.items():
        settings |= depot.settings(name, max_rows=5) | depot.settings(f"hasty_{name}", timeout=1)
    settings |= depots["postgresql"].settings("guarded", timeout=0.5)
    settings["access guarded few"] = {"users": "ana", "rows.numbers": "n > 0"}
    return serve(settings, index=True)


def ask(app, source, **more):
    return app.ask(QUESTION, ANA, source=source, cache=False, **more)


def failures(answer):
    """Of the candidates, in their order."""
    return [candidate["error"] for candidate in answer["candidates"]]


def running(depot):
    """How many sessions are at work on the billions of rows."""
    listing = {"postgresql": "pg_stat_activity WHERE state = 'active' AND backend_type = 'client backend' AND query",
               "mysql": "information_schema.processlist WHERE info"}[depot.engine]
    return int(depot.value(f"SELECT COUNT(*) FROM {listing} LIKE CONCAT('%numbers a', ', numbers b%')"))


@on_servers
@pytest.mark.parametrize("sql, cause", [
    (RUINOUS, "a join pairs each row"),
    ("SELECT MAX((SELECT MAX(d.n) FROM numbers d WHERE d.n + a.n > b.n + c.n)) FROM numbers a, numbers b, numbers c",
     "a subquery runs again"),
], ids=["join", "subquery"])
def test_model_is_told_of_a_hopeless_estimate(app, model, name, sql, cause):
    model.says(sql)
    model.on("repair", CHEAP)
    assert ask(app, f"hasty_{name}")["rows"] == [[3600]]
    [repair] = model.calls_of("repair")
    assert "the database estimates" in repair.prompt and cause in repair.prompt


@on_servers
@pytest.mark.parametrize("sql, count", [
    (f"SELECT a.n FROM {BILLIONS}", 5),
    (f"SELECT COUNT(*) FROM (SELECT a.n FROM {BILLIONS} LIMIT 3) few", 1),
], ids=["row cap", "limit"])
def test_query_that_a_limit_ends_early_is_run(app, model, name, sql, count):
    model.says(sql)
    answer = ask(app, name)
    assert len(answer["rows"]) == count and not any(failures(answer))


def test_estimate_never_has_the_last_word(database, serve, model):
    """The function is dear by its estimate, and takes longer than a trial."""
    depot = database("postgresql", """CREATE TABLE numbers AS SELECT 7 AS n;
        CREATE FUNCTION dear(n int) RETURNS int COST 1e15 LANGUAGE plpgsql
            AS 'BEGIN PERFORM pg_sleep(0.4); RETURN n; END'""")
    app = serve({**depot.settings("depot", timeout=4, functions="dear"), **model.settings(),
                 "pipeline": {"planner": "off"}})
    for reply in ("SELECT dear(n) FROM numbers", "SELECT nonsense FROM numbers"):
        model.reset()
        model.says("SELECT dear(n) FROM numbers", "SELECT nonsense FROM numbers")
        model.on("repair", reply)
        assert ask(app, "depot")["rows"] == [[7]]
        assert "the database estimates" in model.calls_of("repair")[0].prompt


@on_servers
def test_ruinous_query_gets_its_full_time_once(app, model, name):
    model.says(lambda call: RUINOUS.replace(" FROM", f" AS n{len(model.calls)} FROM"))
    model.on("repair", lambda call: RUINOUS.replace(" FROM", f" AS n{len(model.calls)} FROM"))
    answer = ask(app, f"hasty_{name}")
    assert answer["status"] == "unanswered" and "ran out of time" in answer["text"]
    first, *others = failures(answer)
    assert "ran out of time" in first and others and all("estimates" in failure for failure in others)


@on_all
def test_nothing_runs_after_a_timeout(app, model, name):
    model.says(ENDLESS, ENDLESS + " WHERE n > 0")
    answer = ask(app, f"hasty_{name}", level="advanced")
    assert answer["status"] == "unanswered" and len(model.calls) == 2
    first, second = failures(answer)
    assert "was stopped" in first and "was not run" in second


def test_role_with_hidden_rows_hears_of_no_estimate(app, model):
    model.says(RUINOUS)
    answer = ask(app, "guarded")
    assert "was stopped" in failures(answer)[0] and "estimate" not in answer.text and len(model.calls) == 1


def test_job_whose_query_timed_out_is_not_tried_again(database, serve):
    depot = database("sqlite", "CREATE VIEW sums AS SELECT 1 AS n")
    app = serve({**depot.settings("depot", timeout=0.3), "jobs": {"backoff": 0.01}})
    turn = app.post("/api/v1/reasoning/chat", {"question": QUESTION, "sql": "SELECT * FROM sums"})
    pin = app.post("/api/v1/pins", {"answer_id": turn["id"]})
    depot.run(f"DROP VIEW sums; CREATE VIEW sums (n) AS {ENDLESS}")
    job = app.post("/api/v1/workflows", {"workflow": "askPinned", "input": {"pin": pin["id"]}, "wait": True})
    assert (job["state"], job["attempts"], job["error"]["code"]) == ("dead", 1, "sql_timeout")


def chain(step, steps):
    links = (f"w{i + 1} AS ({step.replace('@', f'w{i}')})" for i in range(steps))
    return f"WITH w0 AS (SELECT n FROM numbers), {', '.join(links)} SELECT * FROM w{steps}"


@on_all
@pytest.mark.parametrize("route", ["validate", "execute"])
def test_chain_that_multiplies_never_reaches_the_engine(app, name, route):
    doubling = chain("SELECT n FROM @ UNION ALL SELECT n FROM @", 25)
    for sql in (doubling.replace("AS (", "AS NOT MATERIALIZED (") if name == "postgresql" else doubling,
                chain("SELECT n + n AS n FROM @", 25)):
        reply = app.post(f"/api/v1/sql/{route}", {"source": name, "sql": sql}, ANA)
        assert reply["code"] == "too_large" and "copied to where" in reply["detail"]


def test_sqlite_bounds_the_memory_of_what_the_guard_cannot_see(database, serve):
    depot = database("sqlite", SETUP + f"CREATE VIEW wide AS {chain('SELECT n FROM @ UNION ALL SELECT n FROM @', 9)}")
    app = serve({**depot.settings("depot"), "server": {"workers": 1}})
    many_views = " UNION ALL ".join(["SELECT n FROM wide"] * 100)
    values = ", ".join(f"printf('%.*c', 4000000 + {i} + n, 'x')" for i in range(100))
    many_values = f"SELECT length(max({values})) FROM numbers"
    for route, sql in (("validate", many_views), ("execute", many_views), ("execute", many_values)):
        reply = app.post(f"/api/v1/sql/{route}", {"sql": sql})
        assert reply["code"] == "too_large" and "of memory" in reply["detail"]
    assert app.execute("depot", CHEAP)["rows"] == [[3600]]


@on_servers
def test_killed_workers_query_is_stopped(depots, serve, name):
    depot = depots[name]
    app = serve({**depot.settings("depot", timeout=600), "server": {"workers": 1}})
    with contextlib.closing(app.send("POST", "/api/v1/sql/execute", {"sql": RUINOUS})):
        wait_for(lambda: running(depot))
        [worker] = [pid for pid in app.children if "worker" in Path(f"/proc/{pid}/comm").read_text()]
        os.kill(worker, signal.SIGKILL)
        wait_for(lambda: not running(depot))


@on_servers
def test_cancelling_does_not_wait_for_a_server_that_hangs(depots, serve, name):
    depot = depots[name]
    app = serve(depot.settings("depot", timeout=600))
    asking = app.send("POST", "/api/v1/sql/execute", {"sql": RUINOUS})
    wait_for(lambda: running(depot))
    depot.server.process.send_signal(signal.SIGSTOP)
    try:
        asking.close()
        wait_for(lambda: [run for run in app.get("/api/v1/runs")["runs"] if run["status"] == "cancelled"])
    finally:
        depot.server.process.send_signal(signal.SIGCONT)
    wait_for(lambda: not running(depot))


@pytest.fixture
def crowd(database, serve):
    """Starts an app whose users each have an answer from a view that now waits until release()."""
    depot = database("postgresql", """
        CREATE TABLE gate (shut bool);
        CREATE FUNCTION wait() RETURNS bool LANGUAGE plpgsql
            AS 'BEGIN WHILE EXISTS (SELECT FROM gate) LOOP PERFORM pg_sleep(0.05); END LOOP; RETURN true; END';
        CREATE VIEW held AS SELECT wait()""")
    with contextlib.ExitStack() as requests:
        def start(connections):
            app = serve({**depot.settings("depot", connections=connections, cache_ttl=0),
                         "server": {"auth": "proxy", "workers": 3}}, index=True)
            turn = {"question": QUESTION, "sql": "SELECT * FROM held"}
            answers = {user["X-Test-User"]: app.post("/api/v1/reasoning/chat", turn, user)["id"]
                       for user in (ANA, BEN, CAT)}
            depot.run("INSERT INTO gate VALUES (true)")
            app.export = lambda user: requests.enter_context(contextlib.closing(
                app.send("GET", f"/answers/{answers[user['X-Test-User']]}/export.csv", None, user)))
            app.pin = lambda user: app.post("/api/v1/pins", {"answer_id": answers[user["X-Test-User"]]}, user)["id"]
            app.held = lambda: int(depot.value(
                "SELECT COUNT(*) FROM pg_stat_activity WHERE state = 'active' AND query LIKE '%FROM ' || 'held%'"))
            app.release = lambda: depot.run("DELETE FROM gate")
            return app

        yield start
        depot.run("DELETE FROM gate")


def test_exports_and_jobs_leave_connections_for_others(crowd):
    app = crowd(connections=8)
    exports = [app.export(ANA) for _ in range(10)]
    wait_for(lambda: app.held() == 2)
    assert app.execute("depot", "SELECT 1", ANA).status == 200 and app.held() == 2

    job = {"workflow": "askPinned", "input": {"pin": app.pin(BEN)}}
    jobs = [app.post("/api/v1/workflows", job, BEN)["id"] for _ in range(6)]
    wait_for(lambda: app.held() == 4)
    exports += [app.export(CAT) for _ in range(4)]
    assert app.execute("depot", "SELECT 1", ANA).status == 200 and app.get("/readyz", ANA).status == 200
    assert app.held() == 4

    app.release()
    assert [export.getresponse().status for export in exports] == [200] * 14
    wait_for(lambda: all(app.get(f"/api/v1/workflows/{job}", BEN)["state"] == "succeeded" for job in jobs))


def test_source_whose_only_connection_is_busy_is_ready(crowd):
    app = crowd(connections=1)
    export = app.export(ANA)
    wait_for(lambda: app.held() == 1)
    assert app.get("/readyz", ANA)["sources"] == [{"name": "depot", "ready": True}]
    app.release()
    assert export.getresponse().status == 200


def test_estimate_that_runs_a_function_neither_writes_nor_fails_the_query(database, serve, model):
    """MariaDB's EXPLAIN works out a constant that it can look up in an index."""
    depot = database("mysql", """
        CREATE TABLE numbers (n INTEGER PRIMARY KEY);
        INSERT INTO numbers VALUES (7), (8);
        CREATE FUNCTION lazy() RETURNS INT DETERMINISTIC RETURN 7 + SLEEP(0.8);
        DELIMITER //
        CREATE FUNCTION wipe() RETURNS INT DETERMINISTIC BEGIN DELETE FROM numbers; RETURN 7; END//""")
    app = serve({**depot.settings("depot", timeout=3, functions="lazy, wipe"), **model.settings(),
                 "pipeline": {"planner": "off"}})
    model.says("SELECT n FROM (SELECT 7 AS n) seven WHERE n = wipe()")
    assert ask(app, "depot")["status"] == "refused" and depot.value("SELECT COUNT(*) FROM numbers") == "2"
    model.says("SELECT n FROM numbers WHERE n = lazy()")
    assert ask(app, "depot")["rows"] == [[7]]


@pytest.mark.parametrize("key, told, queries", [
    ({"table": "numbers", "column": "n"}, False, 1),
    ({"op": "count", "table": "numbers"}, True, 2),
])
def test_a_ranking_runs_again_only_to_count_its_ties(app, depots, key, told, queries):
    depot = depots["postgresql"]
    depot.run("CREATE EXTENSION IF NOT EXISTS pg_stat_statements; SELECT pg_stat_statements_reset()")
    query = {"measures": [{"op": "count", "table": "numbers"}], "dimensions": [{"table": "numbers", "column": "n"}],
             "order": [{"by": key, "descending": True}], "limit": 2}
    answer = app.post("/api/v1/query", {"source": "postgresql", "query": query}, ANA)
    assert len(answer["columns"]) == len(answer["rows"]) == 2 and not answer["truncated"], answer
    assert (" ties with " in answer["text"]) == told
    assert depot.value("SELECT SUM(calls) FROM pg_stat_statements WHERE query ~ 'FROM numbers.GROUP'") == str(queries)
