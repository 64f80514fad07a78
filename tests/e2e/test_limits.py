"""Limits for each user, and the audit trail."""

import contextlib
import csv
import io
import json
import sqlite3
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta, timezone

import pytest

from support.model import Fail, Hang
from support.processes import wait_for

SETUP = "CREATE TABLE bikes (id INTEGER PRIMARY KEY, colour TEXT); INSERT INTO bikes VALUES (1, 'red'), (2, 'blue');"
COUNT = "SELECT COUNT(*) FROM bikes"
PLAIN = "How many bikes are there?"  # the planner can answer it
DAY = 86400


def as_user(name):
    return {"X-Test-User": name}


ROOT = as_user("root")


def hard_question():
    """One that needs a model, and is in no cache."""
    return f"How many bikes are roadworthy, {uuid.uuid4().hex}?"


def job_of(question, **more):
    return {"workflow": "askWithRetrieval", "input": {"question": question}, **more}


def runs(app, query, count):
    """Waits for `count` records, as they are written a moment late."""
    def found():
        listed = app.get(f"/api/v1/runs?{query}", ROOT)["runs"]
        return len(listed) >= count and listed

    return wait_for(found, f"{count} runs with {query}")


def tokens_used(app, user):
    return app.get("/api/v1/usage", user)["limits"]["tokens_per_day"]["used"]


def assert_refused(reply, limit):
    assert (reply.status, reply["code"]) == (429, "rate_limited"), reply
    assert f"({limit})" in reply["detail"]
    return int(reply.headers["Retry-After"])


def change_store(app, statement, *values):
    with contextlib.closing(sqlite3.connect(app.folder / "state" / "store.db", isolation_level=None)) as store:
        store.execute(statement, values)


@pytest.fixture(autouse=True)
def clear_of_midnight():
    wait_for(lambda: DAY - time.time() % DAY > 25, "the next day")


@pytest.fixture(scope="module")
def settings(database, model):
    """A budget of one token lets one call through."""
    return {**database("sqlite", SETUP).settings("depot"), **model.settings(retries=0),
            "server": {"auth": "proxy", "admins": "root"},
            "limits hasty": {"users": "rae, rex", "questions_per_minute": 5},
            "limits thrifty": {"users": "tam, ted, tia, tom", "tokens_per_day": 1},
            "limits busy": {"users": "jo", "jobs": 2},
            "limits": {"tokens_per_day": 1000000}}


@pytest.fixture(scope="module")
def app(serve, settings):
    return serve(settings, index=True)


def spend_budget(app, model, name):
    model.says(COUNT)
    question = hard_question()
    assert app.ask(question, as_user(name))["rows"] == [[2]]
    return question


def test_a_burst_over_all_workers_gets_exactly_the_limit(app):
    began = time.time()
    with ThreadPoolExecutor(12) as pool:
        replies = list(pool.map(lambda _: app.execute("depot", COUNT, as_user("rae")), range(12)))
    assert sorted(reply.status for reply in replies) == [200] * 5 + [429] * 7
    refusal = app.ask("Who is over the limit?", as_user("rae"))
    seconds = assert_refused(refusal, "questions_per_minute")
    assert 59 - (time.time() - began) <= seconds <= 60 and f"in {seconds} second" in refusal["detail"]
    assert app.execute("depot", COUNT, as_user("ana")).status == 200
    assert app.get("/api/v1/usage", as_user("rae"))["limits"]["questions_per_minute"] == {"limit": 5, "used": 5}

    refused = runs(app, "user=rae&status=limited", 8)
    assert {(run["kind"], run["question"], run["sql"]) for run in refused} == {
        ("sql", None, COUNT), ("ask", "Who is over the limit?", None)}


def test_every_way_to_run_a_query_counts(app, model, rowsay):
    model.says(COUNT)
    rex = as_user("rex")
    answer = app.ask(PLAIN, rex)["id"]
    link = app.post("/api/v1/links", {"answer_id": answer}, rex)["id"]
    pin = app.post("/api/v1/pins", {"answer_id": answer}, rex)["id"]
    for _ in range(4):
        assert app.ask(PLAIN, rex)["cached"]
    for route in (f"/answers/{answer}/export.csv", f"/api/v1/links/{link}", f"/links/{link}", f"/api/v1/pins/{pin}",
                  "/board"):
        assert_refused(app.get(route, rex), "questions_per_minute")
    for route, body in (("/api/v1/reasoning/chat", {"question": PLAIN}), (f"/api/v1/runs/{answer}/rerun", {}),
                        ("/api/v1/workflows", job_of(PLAIN, wait=True)), ("/api/v1/ask", b"\xff not a body")):
        assert_refused(app.post(route, body, rex), "questions_per_minute")
    with app.stream(PLAIN, headers=rex) as stream:
        assert stream.status == 429
    assert app.get("/api/v1/conversations", rex).status == 200

    body = json.dumps({"sql": COUNT})
    done = rowsay(input=body, env={
        "GATEWAY_INTERFACE": "CGI/1.1", "REQUEST_METHOD": "POST", "PATH_INFO": "/api/v1/sql/execute",
        "CONTENT_LENGTH": len(body), "ROWSAY_CONFIG": app.config, "REMOTE_USER": "rex"})
    assert done.stdout.startswith("Status: 429")


@pytest.mark.parametrize("javascript", [True, False])
def test_the_chat_shows_a_refusal_and_keeps_the_question(settings, serve, browser, javascript):
    app = serve({"source depot": settings["source depot"], "limits": {"questions_per_minute": 1}})
    assert app.execute("depot", COUNT).status == 200
    page = browser(javascript)
    page.get(app.url + "/")
    page.find("#question").send_keys(PLAIN + "\n")
    assert "limit of 1 question a minute" in page.find(".problem, .detail").text
    assert page.find("#question").get_attribute("value") == PLAIN
    assert all("429" in error for error in page.console_errors())


def test_a_spent_budget_refuses_only_what_needs_a_model(app, model):
    tam = as_user("tam")
    known = spend_budget(app, model, "tam")
    calls = len(model.calls)
    seconds = assert_refused(app.ask(hard_question(), tam), "tokens_per_day")
    assert 0 <= seconds - (DAY - time.time() % DAY) < 20

    assert app.ask(known, tam)["cached"]
    assert app.execute("depot", COUNT, tam)["rows"] == [[2]]
    planned = app.ask("How many red bikes are there?", tam)
    assert planned["origin"] == "planner" and "tokens_per_day" in planned["notes"][-1]
    assert len(model.calls) == calls
    assert "tokens_per_day" not in app.ask("How many red bikes are there?", as_user("ana")).text

    recorded = runs(app, "user=tam", 5)
    assert [run["status"] for run in recorded].count("limited") == 1
    assert sum(run["model_calls"] for run in recorded) == calls
    assert tokens_used(app, tam) == sum(run["tokens_in"] + run["tokens_out"] for run in recorded) > 0


def test_a_burst_passes_the_budget_by_one_call(app, model):
    model.says(Hang(COUNT))
    with ThreadPoolExecutor(8) as pool:
        replies = [pool.submit(app.ask, hard_question(), as_user("ted")) for _ in range(8)]
        wait_for(lambda: model.calls)
        model.release()
    assert sorted(reply.result().status for reply in replies) == [200] + [429] * 7
    assert len(model.calls) == 1


def test_a_refusal_does_not_reach_another_user_in_the_same_flight(app, model):
    question = hard_question()
    model.says(Hang(COUNT), COUNT)
    with ThreadPoolExecutor() as pool:
        pool.submit(app.ask, hard_question(), as_user("tia"))
        wait_for(lambda: model.calls)
        # It leads the flight, and waits to learn whether the first question leaves any tokens.
        with app.stream(question, headers=as_user("tia")) as leader:
            other = app.send("POST", "/api/v1/ask", {"question": question}, as_user("ana"))
            assert app.execute("depot", COUNT, as_user("ana")).status == 200
            model.release()
            event, problem = list(leader)[-1]
        assert (event, problem["code"]) == ("error", "rate_limited")
        with contextlib.closing(other):
            assert json.load(other.getresponse())["rows"] == [[2]]


def test_cancelled_calls_jobs_and_the_extraction_of_facts_count(app, model):
    cy = as_user("cy")
    model.says(Fail(400), Hang(), COUNT)
    assert app.ask(hard_question(), cy).status == 502
    assert tokens_used(app, cy) == 0
    with app.stream(hard_question(), headers=cy):
        wait_for(lambda: len(model.calls) == 2)
    cancelled = runs(app, "user=cy&status=cancelled", 1)[0]
    assert tokens_used(app, cy) == cancelled["tokens_in"] > 0

    assert app.post("/api/v1/workflows", job_of(hard_question(), wait=True), cy)["state"] == "succeeded"
    app.post("/api/v1/reasoning/chat", {"question": "Our season starts in April, so how many bikes are there?"}, cy)
    runs(app, "user=cy&kind=extractFacts", 1)
    total = sum(run["tokens_in"] + run["tokens_out"] for run in runs(app, "user=cy", 5))
    assert tokens_used(app, cy) == app.get("/api/v1/usage", cy)["today"]["tokens"] == total
    by_user = {entry["user"]: entry for entry in app.get("/api/v1/operator", ROOT)["users"]}
    assert (by_user["cy"]["tokens"], by_user["cy"]["runs"]) == (total, 5)
    assert "runs?user=cy" in app.get("/operator", ROOT).text
    assert f"{total:,} <small>of 1,000,000" in app.get("/runs", cy).text


def test_a_job_waits_for_the_next_day_and_a_schedules_does_not(app, model):
    tom = as_user("tom")
    spend_budget(app, model, "tom")
    job = app.post("/api/v1/workflows", job_of(hard_question(), wait=True), tom)
    assert (job["state"], job["attempts"], job["error"]["code"]) == ("queued", 0, "rate_limited")
    tomorrow = datetime.now(timezone.utc) + timedelta(days=1)
    assert job["due_at"].startswith(f"{tomorrow:%F}T00:00")

    schedule = app.post("/api/v1/schedules", job_of(hard_question(), cron="@yearly"), tom)["id"]
    change_store(app, "UPDATE schedules SET next_at = 1 WHERE id = ?", schedule)
    dead = wait_for(lambda: app.get("/api/v1/workflows?state=dead", tom)["workflows"])[0]
    assert (dead["schedule"], dead["attempts"], dead["error"]["code"]) == (schedule, 1, "rate_limited")

    change_store(app, "UPDATE ledger SET day = day - 1 WHERE owner = 'tom'")
    change_store(app, "UPDATE user_totals SET hour = hour - 24 WHERE owner = 'tom'")
    change_store(app, "UPDATE jobs SET due_at = 1 WHERE id = ?", job["id"])
    assert wait_for(lambda: app.get(f"/api/v1/workflows/{job['id']}", tom)["result"])["rows"] == [[2]]


def test_machines_share_a_budget_that_outlasts_restarts_and_retention(settings, serve, database, model):
    store = database("postgresql")
    shared = {**settings, "server": {**settings["server"], "store": store.url, "workers": 1}}
    first, second = serve(shared), serve(shared)
    spend_budget(first, model, "tam")
    assert first.stop() == 0
    store.run("DELETE FROM runs; DELETE FROM user_totals")
    first.start()
    for machine in (first, second):
        assert_refused(machine.ask(hard_question(), as_user("tam")), "tokens_per_day")

    model.says(Hang(COUNT))
    statuses = [machine.post("/api/v1/workflows", job_of(hard_question()), as_user("jo")).status
                for machine in (first, second, first, second)]
    assert statuses == [202, 202, 429, 429]
    model.release()


def test_a_user_has_only_so_many_jobs_at_once(app, model):
    jo = as_user("jo")
    model.says(Hang(COUNT))

    def start(key, **more):
        return app.post("/api/v1/workflows", job_of(f"How many bikes are sound, {key}?", **more),
                        {**jo, "Idempotency-Key": str(key)})

    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(start, range(6)))
    started = {key: reply["id"] for key, reply in enumerate(replies) if reply.status == 202}
    assert len(started) == len(app.get("/api/v1/workflows", jo)["workflows"]) == 2
    assert assert_refused(start("waited", wait=True), "jobs") == 5
    assert app.get("/api/v1/usage", jo)["limits"]["jobs"] == {"limit": 2, "used": 2}
    key, job = started.popitem()
    assert start(key).status == 200

    assert app.post(f"/api/v1/workflows/{job}/cancel", {}, jo).status == 200
    assert start("next").status == 202
    assert_refused(app.post(f"/api/v1/workflows/{job}/retry", {}, jo), "jobs")
    assert app.get(f"/api/v1/workflows/{job}", jo)["state"] == "cancelled"
    assert runs(app, "user=jo&status=limited&q=waited", 1)[0]["kind"] == "workflow"
    model.release()
    wait_for(lambda: app.get("/api/v1/usage", jo)["limits"]["jobs"]["used"] == 0)


def test_the_audit_has_all_that_a_user_did_and_finds_it(app, model):
    model.says(COUNT)
    dee = as_user("dee")
    answer = app.ask(PLAIN, dee)["id"]
    told = app.post("/api/v1/reasoning/chat", {"question": "Remember that tandems count as two bikes"}, dee)["id"]
    app.post("/api/v1/reasoning/chat", {"question": "Forget everything"}, dee)
    app.execute("depot", "DELETE FROM bikes", dee)
    app.get(f"/answers/{answer}/export.csv", dee)
    link = app.post("/api/v1/links", {"answer_id": answer}, dee)["id"]
    app.get(f"/api/v1/links/{link}", dee)
    app.request("DELETE", f"/api/v1/links/{link}", None, dee)
    recorded = runs(app, "user=dee", 8)
    assert sorted((run["kind"], run["status"], run["row_count"]) for run in recorded) == [
        ("ask", "answered", 1), ("chat", "reply", 0), ("chat", "reply", 0), ("export", "answered", 1),
        ("link", "answered", 1), ("share", "reply", 0), ("sql", "refused", 0), ("unshare", "reply", 0)]

    def exported(query):
        text = app.get(f"/api/v1/runs.csv?user=dee&{query}", ROOT).text
        return [row["id"] for row in csv.DictReader(io.StringIO(text))]

    today = datetime.now(timezone.utc).date()
    day = timedelta(days=1)
    assert (exported("q=REMEMBER++fact"), exported("q=tandems")) == ([told], [])
    assert exported(f"from={today}&to={today}") == exported("to=9999-12-31") == [run["id"] for run in recorded]
    assert exported(f"from={today + day}") == exported(f"to={today - day}") == exported(f"to={today}T00:00:00Z") == []
    assert exported("to=1900-01-01") == []
    assert exported("q=" + "remember+fact+" * 6) == [told]
    assert len(exported("status=Refused")) == 1
    assert '"status" must be one of' in app.get("/api/v1/runs?status=denied", ROOT)["detail"]
    for bad in ("yesterday", "2025-02-30"):
        assert '"from" must be a date' in app.get(f"/api/v1/runs?from={bad}", ROOT)["detail"]


def test_an_administrator_sees_no_prompts_that_may_quote_what_is_hidden_from_them(settings, serve, model):
    app = serve({**settings, "server": {"auth": "proxy", "admins": "root, ana"},
                 "access depot all": {"users": "ana, ben"},
                 "access depot part": {"users": "root", "hide": "bikes.colour"}})
    model.says(COUNT)
    route = f"/api/v1/runs/{app.ask(hard_question(), as_user('ben'))['id']}"
    assert app.get(route, as_user("ana"))["details"] == app.get(route, as_user("ben"))["details"] is not None
    assert (app.get(route, ROOT)["sql"], app.get(route, ROOT)["details"]) == (COUNT, None)
    assert app.post("/api/v1/reasoning/chat", {"question": PLAIN, "source": "depot"}, as_user("otto")).status == 404
    assert runs(app, "user=otto", 1)[0]["question"] == PLAIN


def test_a_conversation_that_is_deleted_at_once_leaves_no_prompts(app, model):
    model.says(COUNT)
    dot = as_user("dot")
    turn = app.post("/api/v1/reasoning/chat", {"question": hard_question()}, dot)
    assert app.request("DELETE", f"/api/v1/conversations/{turn['conversation_id']}", None, dot).status == 204
    assert app.get(f"/api/v1/runs/{turn['id']}", dot)["details"] is None
