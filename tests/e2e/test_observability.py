"""Records of runs, the log, traces, metrics and the operator's pages."""

import csv
import io
import re
import subprocess

import pytest

from support.model import Fail
from support.processes import wait_for

SETUP = "CREATE TABLE bikes (id INTEGER PRIMARY KEY, price INTEGER); INSERT INTO bikes VALUES (1, 918273), (2, 5);"
QUESTION = "What do the bikes cost?"
SQL = "SELECT price FROM bikes"
ANA, BEN, ADMIN = ({"X-Test-User": name} for name in ("ana", "ben", "root"))
TRACE = "4bf92f3577b34da6a3ce929d0e0e4736"


@pytest.fixture(scope="module")
def settings(database, model):
    return {**database("sqlite", SETUP).settings("depot", share="schema"),
            **model.settings(price_in=2, price_out=10, retries=0), "pipeline": {"planner": "off"},
            "server": {"auth": "proxy", "admins": "root", "workers": 2}}


@pytest.fixture(scope="module")
def app(settings, serve):
    return serve(settings, index=True)


@pytest.fixture(autouse=True)
def script(model):
    model.says(SQL)


def run_of(app, answer, user=ADMIN):
    return app.get(f"/api/v1/runs/{answer['id']}", user)


def listed(app, query, user=ADMIN):
    return app.get(f"/api/v1/runs?{query}", user)["runs"]


def test_fresh_and_cached_answers_leave_records(app, model):
    fresh, cached = app.ask(QUESTION, ANA, hint="in euros"), app.ask(QUESTION, ANA, hint="in euros")
    first, second = run_of(app, fresh, ANA), run_of(app, cached, ANA)
    same = {"user": "ana", "kind": "ask", "source": "depot", "question": QUESTION, "sql": SQL, "status": "answered",
            "grade": fresh["grade"], "row_count": 2}
    assert first.json.items() >= {**same, "cached": False, "model_calls": 1}.items()
    assert second.json.items() >= {**same, "cached": True, "model_calls": 0, "cost": 0, "details": None}.items()
    assert first["cost"] == pytest.approx((2 * first["tokens_in"] + 10 * first["tokens_out"]) / 1e6) != 0

    details = first["details"]
    [call] = [call for stage in details["trace"] for call in stage.get("calls", [])]
    assert (call["user"], call["reply"]) == (model.calls[0].texts[-1], SQL)
    assert (details["request"]["hint"], details["plan"]["candidates"][0]["fate"]) == ("in euros", "chosen")
    assert "918273" not in first.text and "918,273" not in first.text


def test_failures_and_hand_typed_sql_leave_records(app, model):
    model.says(Fail(400))
    assert app.ask("Which bike is doomed?", BEN).status == 502
    assert app.execute("depot", "DELETE FROM bikes -- doomed", BEN).status == 422
    app.execute("depot", "SELECT 'doomed'", BEN)
    wait_for(lambda: len(listed(app, "q=DOOMED")) == 3)
    runs = listed(app, "q=doomed")
    assert sorted((run["kind"], run["status"], run["row_count"], bool(run["error"])) for run in runs) == [
        ("ask", "failed", 0, True), ("sql", "answered", 1, False), ("sql", "refused", 0, True)]


def test_a_run_belongs_to_its_owner_and_the_rest_to_administrators(app):
    answer = app.ask(QUESTION, ANA)
    assert [run_of(app, answer, user).status for user in (ANA, ADMIN, BEN)] == [200, 200, 404]
    assert app.post(f"/api/v1/runs/{answer['id']}/rerun", {}, BEN).status == 404
    assert app.get(f"/runs/{answer['id']}", BEN).status == 404
    assert "ana" not in [run["user"] for run in listed(app, "user=ana", BEN)]
    assert answer["id"] not in app.get("/api/v1/runs.csv", BEN).text
    assert {app.get(route, ANA).status for route in ("/metrics", "/operator", "/api/v1/operator")} == {403}


def test_a_run_is_repeated_with_its_request_or_else_its_sql(app, model):
    fresh, cached = (app.ask(QUESTION, ANA, hint="in yen") for _ in range(2))
    model.says("SELECT id FROM bikes")
    again = app.post(f"/api/v1/runs/{fresh['id']}/rerun", {}, ADMIN)
    assert (again["rows"], again["cached"]) == ([[1], [2]], False) and "in yen" in model.calls[-1].prompt
    assert (run_of(app, again)["kind"], run_of(app, again)["user"]) == ("rerun", "root")
    assert app.post(f"/api/v1/runs/{cached['id']}/rerun", {}, ANA)["sql"] == SQL


def test_lists_page_and_export_as_text(app):
    for number in range(3):
        run_of(app, app.ask(f"=paged {number} bikes", ANA))
    first = app.get("/api/v1/runs?q=paged&limit=2", ANA)
    rest = app.get(f"/api/v1/runs?q=paged&limit=2&before={first['next']}", ANA)
    assert (len({run["id"] for run in first["runs"] + rest["runs"]}), rest["next"]) == (3, None)
    rows = csv.DictReader(io.StringIO(app.get("/api/v1/runs.csv?q=paged", ANA).text))
    assert sorted(row["question"] for row in rows) == [f"'=paged {number} bikes" for number in range(3)]


def test_each_step_logs_a_line_and_a_hit_none(app):
    fresh, cached = (app.ask("List the price of each bike", ANA) for _ in range(2))
    lines = [line for line in app.records if line.get("run") == fresh["id"]]
    assert [line.get("step") for line in lines] == ["intent", "schema", "generate", "evaluate", "answer", None]
    assert lines[2]["tokens"] == lines[-1]["tokens"] > 0
    assert [line["rows"] for line in lines] == [0, 0, 0, 2, 2, 2]
    assert cached["cached"] and cached["id"] not in app.log


@pytest.mark.parametrize("header, flags", [
    (f"00-{TRACE}-00f067aa0ba902b7-01", "01"), (f"01-{TRACE}-00f067aa0ba902b7-02-more", "00"),
    (f"00-{TRACE}-00f067aa0ba902b7-01-more", None), (f"00-{TRACE}-{'0' * 16}-01", None),
    (f"ff-{TRACE}-00f067aa0ba902b7-01", None), (f"00-{TRACE.upper()}-00f067aa0ba902b7-01", None), ("é", None)])
def test_a_valid_traceparent_is_continued(app, model, header, flags):
    answer = app.ask(QUESTION, {**ANA, "traceparent": header}, cache=False)
    assert model.calls[0].headers["traceparent"] == (flags and f"00-{TRACE}-{answer['id'][-16:]}-{flags}")
    assert {line.get("trace_id") for line in app.records if line.get("run") == answer["id"]} == {flags and TRACE}


def test_metrics_and_the_overview_sum_all_workers(settings, serve):
    app = serve({**settings, "server": {**settings["server"], "keep_details": 0}}, index=True)
    answers = [app.ask(QUESTION, ANA) for _ in range(20)]
    text = app.get("/metrics", ADMIN).text
    checked = subprocess.run(["promtool", "check", "metrics"], input=text, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout + checked.stderr
    assert dict(re.findall(r"^rowsay_(\S+) (\S+)$", text, re.MULTILINE)).items() >= {
        'runs_total{kind="ask",status="answered"}': "20", 'cache_hits_total{kind="ask"}': "19",
        'run_duration_seconds_bucket{kind="ask",le="+Inf"}': "20",
        'model_calls_total{model="scripted",outcome="ok"}': "1", "unrecorded_runs_total": "0"}.items()

    wait_for(lambda: app.get("/api/v1/operator", ADMIN)["total"].get("runs") == 20)
    overview = app.get("/api/v1/operator?span=week", ADMIN)
    assert [(kind["kind"], kind["cached"], kind["failed"]) for kind in overview["kinds"]] == [("ask", 19, 0)]
    assert (len(overview["periods"]), sum(period["runs"] for period in overview["periods"])) == (28, 20)
    assert run_of(app, answers[0])["details"] is None


def test_pages_lead_from_the_overview_to_a_run_and_run_it_again(settings, serve, browser):
    app = serve({**settings, "server": {}}, index=True)
    run_of(app, app.ask("What do <b>bikes</b> cost?"))
    page = browser(javascript=False)
    page.get(app.url + "/operator")
    assert page.find(".stats dd").text == "1" and page.find_all("figure svg")
    page.find("tbody th a").click()
    page.find(".entries a[href*='/runs/']").click()
    assert SQL in page.find(".work").text and page.find("h1").text == "What do <b>bikes</b> cost?"
    page.find("form[action$=rerun] button").click()
    assert "918" in page.find(".answer").text and page.find("h2 .tag").text == "same SQL"
