"""Workflows, schedules, pins and hooks."""

import contextlib
import hmac
import json
import queue
import re
import signal
import sqlite3
import threading
from datetime import datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from zoneinfo import ZoneInfo

import pytest

from support.model import Fail, Hang
from support.processes import PATIENCE, wait_for

SETUP = "CREATE TABLE orders (id INTEGER PRIMARY KEY, city TEXT); INSERT INTO orders VALUES (1, 'Lyon'), (2, 'Graz');"
COUNT = "SELECT COUNT(*) FROM orders"
QUESTION = "How many orders are there?"
ASK = {"question": QUESTION, "source": "north", "cache": False}
SECRET = "a secret for tests"
ANA, BEN, ROOT = ({"X-Test-User": name} for name in ("ana", "ben", "root"))


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.posts.put((self.path, self.headers, self.rfile.read(int(self.headers["Content-Length"]))))
        self.send_response(self.server.status)
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def hook():
    """A webhook's receiver, with `settings(name, **more)`, `status` and `take()` for the next verified event."""
    def take():
        path, headers, body = server.posts.get(timeout=PATIENCE)
        signed = headers["X-Rowsay-Timestamp"].encode() + b"." + body
        assert headers["X-Rowsay-Signature"] == "sha256=" + hmac.new(SECRET.encode(), signed, "sha256").hexdigest()
        return {"path": path, **json.loads(body)}

    with ThreadingHTTPServer(("127.0.0.1", 0), Receiver) as server:
        server.posts, server.status, server.take = queue.Queue(), 204, take
        server.settings = lambda name, **more: {
            f"hook {name}": {"url": f"http://127.0.0.1:{server.server_port}/{name}", "secret_env": "SECRET", **more}}
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def launch(serve, database, model):
    """Starts an app whose source is `app.north`. A section given is merged with the usual one."""
    def start_app(more=None, north=None):
        north = north or database("sqlite", SETUP)
        settings = {**north.settings("north"), **model.settings(retries=0), "pipeline": {"planner": "off"},
                    "server": {"auth": "proxy", "admins": "root", "workers": 1},
                    "jobs": {"attempts": 2, "backoff": 0.01}}
        for section, values in (more or {}).items():
            settings[section] = {**settings.get(section, {}), **values}
        app = serve(settings, env={"SECRET": SECRET}, index=True)
        app.north = north
        return app

    return start_app


@pytest.fixture(scope="module")
def app(launch, database):
    return launch(database("sqlite", SETUP + "INSERT INTO orders VALUES (3, 'Bari');").settings("south"))


@pytest.fixture(autouse=True)
def counting_model(model):
    model.says(COUNT)


def start(app, input=ASK, workflow="askWithRetrieval", user=ANA, **more):
    return app.post("/api/v1/workflows", {"workflow": workflow, "input": input, **more}, user)


def look(app, job, user=ANA):
    return app.get(f"/api/v1/workflows/{job['id']}", user)


def act(app, job, action, user=ANA):
    return app.post(f"/api/v1/workflows/{job['id']}/{action}", {}, user)


def reach(app, job, state, user=ANA):
    wait_for(lambda: look(app, job, user)["state"] == state, f"the state {state}")
    return look(app, job, user)


def listed(app, query="", user=ROOT):
    return app.get(f"/api/v1/workflows?{query}", user)["workflows"]


def pin(app, question=QUESTION, **more):
    return app.post("/api/v1/pins", {"answer_id": app.ask(question, ANA, source="north")["id"], **more}, ANA)


def test_a_job_runs_in_the_background_once_for_its_key(app, model):
    trace = "4bf92f3577b34da6a3ce929d0e0e4736"
    keyed = {**ANA, "Idempotency-Key": "one", "traceparent": f"00-{trace}-00f067aa0ba902b7-01"}
    job = start(app, user=keyed)
    assert job.status == 202 and job.headers["Location"] == f"{app.prefix}/api/v1/workflows/{job['id']}"
    result = reach(app, job, "succeeded")["result"]
    assert (result["rows"], result["strategy"]) == ([[2]], "sql_only")

    again = start(app, dict(reversed(ASK.items())), user=keyed)
    assert (again.status, again["id"], again["result"]) == (200, job["id"], result)
    assert start(app, {**ASK, "level": "expert"}, user=keyed).status == 409
    assert [trace in call.headers["traceparent"] for call in model.calls] == [True]
    assert start(app, user={**keyed, **BEN}, wait=True)["id"] != job["id"]


@pytest.mark.parametrize("workflow, input, status, complaint", [
    ("deliverHook", {}, 400, "askWithRetrieval, askAcross, askPinned or bulkReindex"),
    ("askWithRetrieval", {}, 400, '"question" is missing'),
    ("askWithRetrieval", [], 400, "JSON object"),
    ("askWithRetrieval", {"qestion": "x"}, 400, 'did you mean "question"'),
    ("askWithRetrieval", {**ASK, "level": "top"}, 400, '"level" must be'),
    ("askWithRetrieval", {**ASK, "source": "west"}, 404, "west"),
    ("askAcross", {"question": QUESTION, "sources": []}, 400, '"sources"'),
    ("askAcross", {"question": QUESTION, "sources": ["north", 1]}, 400, '"sources"'),
    ("askAcross", ASK, 400, '"sources"'),
    ("askPinned", {"pin": "none"}, 404, "no pin"),
    ("bulkReindex", {"source": "north"}, 403, "administrator"),
])
def test_bad_input_is_not_accepted(app, workflow, input, status, complaint):
    user = {"X-Test-User": "careless"}
    for reply in (start(app, input, workflow, user),
                  app.post("/api/v1/schedules", {"cron": "@daily", "workflow": workflow, "input": input}, user)):
        assert reply.status == status and complaint in reply["detail"], reply
    assert listed(app, user=user) == []


def test_a_job_is_its_owners(app):
    job = start(app, wait=True)
    assert (job.status, job["state"], job["result"]["rows"]) == (200, "succeeded", [[2]])
    assert [look(app, job, BEN).status, act(app, job, "retry", BEN).status, act(app, job, "cancel", BEN).status] == \
        [404] * 3
    assert job["id"] not in str(listed(app, user=BEN))
    assert (look(app, job, ROOT)["owner"], look(app, job, ROOT)["result"]) == ("ana", None)
    assert act(app, job, "retry").status == act(app, job, "cancel").status == 409


def test_lists_come_in_pages(app):
    user = {"X-Test-User": "pager"}
    jobs = {start(app, user=user, wait=True)["id"] for _ in range(3)}
    first = app.get("/api/v1/workflows?limit=2&state=Succeeded", user)
    last = app.get(f"/api/v1/workflows?limit=2&after={first['next']}", user)
    assert sorted(job["id"] for job in first["workflows"] + last["workflows"]) == sorted(jobs)
    assert last["next"] is None
    assert app.get("/api/v1/workflows?state=done", user).status == 400


def test_a_dead_letter_says_why_and_can_be_retried(app, model):
    model.says(Fail(400))
    job = start(app, wait=True)
    dead = reach(app, job, "dead")
    assert (dead["attempts"], dead["error"]["code"], dead["input"]) == (2, "model_error", ASK)
    assert [letter["id"] for letter in listed(app, "state=dead")] == [job["id"]]

    model.says(COUNT)
    assert act(app, job, "retry", ROOT).status == 202
    assert reach(app, job, "succeeded")["error"] is None


def test_jobs_run_together_and_cancelling_one_stops_its_model_call(app, model):
    model.says(Hang(COUNT))
    kept, cancelled = (start(app, {**ASK, "hint": hint}) for hint in ("keep it", "drop it"))
    wait_for(lambda: len(model.calls) == 2)
    assert act(app, cancelled, "cancel")["state"] == "cancelled"
    assert "drop it" in wait_for(lambda: [call for call in model.calls if call.abandoned])[0].prompt
    model.release()
    reach(app, kept, "succeeded")
    assert look(app, cancelled)["state"] == "cancelled"


def test_cancelling_stops_a_query(launch, database, model):
    north = database("postgresql", SETUP)
    app = launch({"source north": {"timeout": 3600}}, north)
    model.says("WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT COUNT(*) FROM n")
    running = f"SELECT count(*) FROM pg_stat_activity WHERE datname = '{north.name}' AND pid <> pg_backend_pid()" \
        " AND state = 'active' AND now() - query_start > '0.1 s'"
    job = start(app)
    wait_for(lambda: north.value(running) == "1")
    act(app, job, "cancel")
    wait_for(lambda: north.value(running) == "0")


def test_a_caller_who_stops_waiting_leaves_the_job_running(app, model):
    model.says(Hang(), COUNT)
    user = {"X-Test-User": "hasty"}
    with contextlib.closing(app.send("POST", "/api/v1/workflows",
                                     {"workflow": "askWithRetrieval", "input": ASK, "wait": True}, user)):
        wait_for(lambda: model.calls)
    assert reach(app, listed(app, user=user)[0], "succeeded", user)["attempts"] == 1


def test_ask_across_asks_in_parallel_and_a_retry_resumes(app, model):
    model.says(Hang(COUNT), Hang(Fail(400)), COUNT)
    job = start(app, {"question": QUESTION, "cache": False}, "askAcross")
    wait_for(lambda: len(model.calls) == 2)
    model.release()
    done = reach(app, job, "succeeded")
    assert [(answer["source"], answer["rows"]) for answer in done["result"]["answers"]] == \
        [("north", [[2]]), ("south", [[3]])]
    assert (done["attempts"], done["result"]["failed"], len(model.calls)) == (2, [], 3)


def test_ask_across_says_which_sources_failed(serve, database, model, closed_port):
    app = serve({**database("sqlite", SETUP).settings("north"), **model.settings(),
                 "source down": {"url": f"postgresql://nobody@127.0.0.1:{closed_port}/none"},
                 "jobs": {"attempts": 2, "backoff": 0}})
    for job in (start(app, {"question": QUESTION}, "askAcross", wait=wait) for wait in (True, False)):
        result = reach(app, job, "succeeded")["result"]
        assert [answer["rows"] for answer in result["answers"]] == [[[2]]]
        assert [(failure["source"], failure["code"]) for failure in result["failed"]] == [("down", "source_error")]
    assert "asking down" in reach(app, start(app, {"question": QUESTION, "sources": ["down"]}, "askAcross"),
                                  "dead")["error"]["detail"]
    assert [step["name"] for step in reach(app, start(app, {}, "bulkReindex"), "dead")["steps"]] == ["north"]


def test_a_stop_hands_jobs_back_and_a_reload_lets_them_finish(launch, model):
    app = launch({"server": {"drain": 0}, "jobs": {"attempts": 1}})
    model.says(Hang(COUNT))
    job = start(app)
    wait_for(lambda: model.calls)
    app.config.write_text(app.config.read_text().replace("drain = 0", "drain = 60"))
    app.restart()
    wait_for(lambda: len(model.calls) == 2)
    app.signal(signal.SIGHUP)
    wait_for(lambda: "reloaded" in app.log)
    model.release()
    assert (reach(app, job, "succeeded")["attempts"], len(model.calls)) == (1, 2)


def test_jobs_outlive_a_kill_unless_every_attempt_ends_so(launch, model):
    app = launch({"jobs": {"lease": 0.5, "threads": 1, "attempts": 1}})
    model.says(Hang(), COUNT)
    fatal = start(app)
    wait_for(lambda: model.calls)
    waiting = [start(app) for _ in range(5)]
    app.kill()
    app.start()
    dead = reach(app, fatal, "dead")
    assert dead["attempts"] == 1 and "runner stopped" in dead["error"]["detail"]
    assert [reach(app, job, "succeeded")["result"]["rows"] for job in waiting] == [[[2]]] * 5


def test_two_machines_share_jobs_schedules_and_changes(launch, database, model):
    store, north = database("postgresql"), database("sqlite", SETUP)
    settings = {"server": {"store": store.url}, "jobs": {"lease": 1, "attempts": 5}, "source north": {"cache_ttl": 600}}
    one = launch(settings, north)
    model.says(Hang(), COUNT)
    orphan = start(one)
    wait_for(lambda: model.calls)
    two = launch(settings, north)
    one.kill()
    assert reach(two, orphan, "succeeded")["attempts"] > 1
    one.start()

    assert one.ask(QUESTION, ANA)["rows"] == [[2]]
    north.run("INSERT INTO orders VALUES (3, 'Bari')")
    two.post("/api/v1/sources/north/changed", {}, ROOT)
    schedule = two.post("/api/v1/schedules", {"cron": "@yearly", "workflow": "askWithRetrieval", "input": ASK}, BEN)
    store.run("UPDATE schedules SET next_at = 1")
    wait_for(lambda: one.ask(QUESTION, ANA)["rows"] == [[3]])
    wait_for(lambda: "indexed source north" in one.log and "indexed source north" in two.log)
    [job] = wait_for(lambda: listed(one, user=BEN))
    assert job["schedule"] == schedule["id"]


def test_a_changed_source_loses_its_cached_rows_and_is_reindexed(launch, model):
    app = launch({"source north": {"cache_ttl": 600}, "jobs": {"threads": 1}})
    model.says(COUNT, Hang(COUNT), COUNT)
    app.ask(QUESTION, ANA)
    app.north.run("INSERT INTO orders VALUES (3, 'Ljubljana')")
    assert app.ask(QUESTION, ANA)["rows"] == [[2]]
    start(app)
    wait_for(lambda: len(model.calls) == 2)

    assert app.post("/api/v1/sources/north/changed", {}, ANA).status == 403
    job, again = (app.post("/api/v1/sources/north/changed", {}, ROOT) for _ in range(2))
    assert (job.status, job["workflow"], job["id"]) == (202, "bulkReindex", again["id"])
    assert (app.ask(QUESTION, ANA)["rows"], len(model.calls)) == ([[3]], 2)
    model.release()
    reach(app, job, "succeeded", ROOT)
    app.ask("How many orders are from ljubljana?", ANA)
    assert "Ljubljana" in model.calls[2].prompt


def test_ended_jobs_expire(launch):
    app = launch({"jobs": {"keep": 1}})
    job = start(app)
    wait_for(lambda: look(app, job).status == 404)


def test_a_pin_runs_its_sql_again_with_no_model(launch, model):
    app = launch()
    pinned = pin(app)
    assert (pinned.status, pinned["sql"], pin(app)["id"]) == (201, COUNT, pinned["id"])
    route = f"/api/v1/pins/{pinned['id']}"
    app.north.run("INSERT INTO orders VALUES (3, 'Bari')")
    assert (app.get(route, ANA)["answer"]["rows"], len(model.calls)) == ([[3]], 1)

    assert app.get(route, BEN).status == app.request("DELETE", route, None, BEN).status == 404
    assert app.post("/api/v1/pins", {"answer_id": app.ask(QUESTION, ANA)["id"]}, BEN).status == 404
    assert pin(app, "Hello").status == 409
    assert app.request("DELETE", route, None, ANA).status == 204
    assert app.get("/api/v1/pins", ANA)["pins"] == []


def test_the_board_shows_each_pin_or_why_it_failed(launch, model):
    app = launch()
    pin(app, title="<b>Orders</b>")
    model.says("SELECT city FROM orders")
    cities = app.ask("List the city of each order", ANA)
    assert app.post_form("/board", {"answer_id": cities["id"]}, ANA).status == 303
    assert "Graz" in app.get("/board", ANA).text and "Nothing is pinned" in app.get("/board", BEN).text

    app.north.run("ALTER TABLE orders DROP COLUMN city")
    board = app.get("/board", ANA).text
    assert board.count("Could not be run") == 1 and "&lt;b&gt;Orders" in board and "<b>Orders" not in board
    app.post_form(re.findall(r"/board/\w+/unpin", board)[1], {}, ANA)
    assert "Could not be run" not in app.get("/board", ANA).text


def test_a_schedule_is_read_in_its_time_zone(app):
    body = {"cron": "30 7 * * mon", "time_zone": "Asia/Tokyo", "workflow": "askWithRetrieval", "input": ASK}
    schedule = app.post("/api/v1/schedules", body, ANA)
    assert datetime.fromisoformat(schedule["next_at"]).astimezone(ZoneInfo("Asia/Tokyo")).strftime("%w %R") == "1 07:30"
    assert app.get("/api/v1/schedules", ANA)["schedules"] == [schedule.json]
    for fault, complaint in [({"cron": "0 0 30 2 *"}, "never comes"), ({"time_zone": "Tokyo"}, "time zone")]:
        assert complaint in app.post("/api/v1/schedules", {**body, **fault}, ANA)["detail"]

    route = f"/api/v1/schedules/{schedule['id']}"
    assert [app.request("DELETE", route, None, user).status for user in (BEN, ANA)] == [404, 204]
    assert app.get(route, ANA).status == 404


def test_a_schedule_that_was_missed_fires_once_and_its_answer_is_sent(launch, hook):
    app = launch(hook.settings("answers", events="schedule.answered"))
    body = {"cron": "@yearly", "workflow": "askPinned", "input": {"pin": pin(app)["id"]}}
    schedule = app.post("/api/v1/schedules", body, ANA)
    app.stop()
    with contextlib.closing(sqlite3.connect(app.folder / "state" / "store.db")) as store, store:
        store.execute("UPDATE schedules SET next_at = 1")
    app.start()
    event = hook.take()
    assert (event["event"], event["data"]["schedule"]) == ("schedule.answered", schedule["id"])
    assert [event["data"]["result"][member] for member in ("rows", "grade", "notes")] == [[[2]], "silver", []]
    app.restart()
    assert [job["workflow"] for job in listed(app, user=ANA)] == ["askPinned"]
    assert app.get(f"/api/v1/schedules/{schedule['id']}", ANA).json == \
        {**schedule.json, "last_workflow_id": event["data"]["id"]}


def test_hooks_hear_of_ends_and_of_an_opened_breaker(launch, hook, model):
    app = launch({**hook.settings("ends", events="workflow.succeeded, workflow.dead"),
                  **hook.settings("pager", events="breaker.opened"), "jobs": {"attempts": 5}})
    job = start(app)
    event = hook.take()
    assert (event["path"], event["event"], event["data"]["id"]) == ("/ends", "workflow.succeeded", job["id"])
    assert "result" not in event["data"]

    model.says(Fail(503))
    start(app)
    events = {event["event"]: event for event in (hook.take(), hook.take())}
    assert events["workflow.dead"]["data"]["error"]["code"] == "model_error"
    assert (events["breaker.opened"]["path"], events["breaker.opened"]["data"]["model"]) == ("/pager", "scripted")


def test_a_dead_delivery_causes_no_other(launch, hook):
    app = launch(hook.settings("all"))
    hook.status = 500
    start(app)
    [letter] = wait_for(lambda: listed(app, "state=dead"))
    assert (letter["workflow"], letter["error"]["detail"]) == ("deliverHook", "hook all: the reply had the status 500")
    assert len(listed(app)) == 2

    hook.status = 200
    act(app, letter, "retry", ROOT)
    assert hook.take() == hook.take() == hook.take()
    wait_for(lambda: len(listed(app)) == 1)
    assert SECRET not in app.log and "/all" not in app.log
