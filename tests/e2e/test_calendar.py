"""Whose day "today" is, and that what was saved moves with it."""

import contextlib
import sqlite3
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from support.processes import wait_for

# They are 25 hours apart, so they never have the same date.
WEST, EAST = "Pacific/Pago_Pago", "Pacific/Kiritimati"
IN_THE_EAST = {"Cookie": f"rowsay_zone={EAST}"}
DAYS = ", ".join(f"('{date.today() + timedelta(offset)}')" for offset in range(-4, 5))
SETUP = f"CREATE TABLE orders (id INTEGER PRIMARY KEY, ordered_on DATE); INSERT INTO orders (ordered_on) VALUES {DAYS};"
TODAY = {"table": "orders", "dimensions": [{"table": "orders", "column": "ordered_on"}],
         "period": {"kind": "calendar", "unit": "day"}}
NOTES = """## Examples
### Takings last month
```sql
SELECT COUNT(*) FROM orders WHERE ordered_on >= '2024-05-01'
```
### Takings older than 30 days
```sql
SELECT COUNT(*) FROM orders WHERE ordered_on < '2024-05-01'
```
"""


def today(zone):
    return str(datetime.now(ZoneInfo(zone)).date())


def run_query(app, query, **fields):
    return app.post("/api/v1/query", {"query": query, **fields})


def save(app, kind, answer):
    return app.post(f"/api/v1/{kind}", {"answer_id": answer["id"], "title": "Orders"})


@pytest.fixture(scope="module")
def app(database, serve, new_folder):
    notes = new_folder() / "app-schema.md"
    notes.write_text(NOTES)
    return serve({**database("sqlite", SETUP).settings("shop", schema_file=notes),
                  "server": {"time_zone": WEST, "fiscal_year_start": 4}}, index=True)


@pytest.fixture(scope="module")
def with_model(database, serve, model):
    return serve({**database("sqlite", SETUP).settings("shop"), **model.settings(retries=0),
                  "pipeline": {"planner": "off"}, "server": {"time_zone": WEST}}, index=True)


def test_today_is_the_requests_the_browsers_or_else_the_servers(app):
    assert run_query(app, TODAY)["rows"] == [[today(WEST)]]
    assert run_query(app, TODAY, time_zone=EAST)["rows"] == [[today(EAST)]]
    assert app.post("/api/v1/query", {"query": TODAY}, IN_THE_EAST)["rows"] == [[today(EAST)]]
    assert app.post("/api/v1/query", {"query": TODAY}, {"Cookie": "rowsay_zone=Mars/Base"})["rows"] == [[today(WEST)]]


@pytest.mark.parametrize("zone", ["Mars/Base", "+02:00", "EST5EDT4"])
def test_an_unknown_zone_is_refused(app, zone):
    reply = app.post("/api/v1/ask", {"question": "orders today", "time_zone": zone})
    assert reply.status == 400 and "time zone" in reply["detail"]


def test_the_fiscal_year_starts_when_the_settings_say(app):
    answer = run_query(app, {**TODAY, "period": {"kind": "calendar", "unit": "year", "fiscal": True}})
    assert answer["sql"].count("-04-01") == 2


def test_the_cache_keeps_zones_apart(with_model, model):
    for zone in WEST, EAST:
        model.says(f"SELECT ordered_on FROM orders WHERE ordered_on = '{today(zone)}'")
        assert with_model.ask("Which orders came today?", time_zone=zone)["rows"] == [[today(zone)]]
        assert today(zone) in model.calls_of("generate")[-1].prompt


@pytest.mark.parametrize("kind", ["pins", "links"])
def test_a_saved_query_moves(app, kind):
    saved = app.get(f"/api/v1/{kind}/{save(app, kind, run_query(app, TODAY))['id']}", IN_THE_EAST)
    assert (saved["answer"]["rows"], saved["answer"]["query"]) == ([[today(EAST)]], TODAY)
    assert "meaning" not in saved.json


@pytest.mark.parametrize("kind", ["pins", "links"])
def test_the_dates_in_a_models_sql_move_or_it_is_not_saved(with_model, model, kind):
    model.says(f"SELECT LOWER(ordered_on) FROM orders WHERE ordered_on = '{today(WEST)}'")
    answer = with_model.post("/api/v1/reasoning/chat", {"question": "Orders of today?", "cache": False})
    assert answer["query"] is None
    saved = with_model.get(f"/api/v1/{kind}/{save(with_model, kind, answer)['id']}", IN_THE_EAST)
    assert saved["answer"]["rows"] == [[today(EAST)]]
    run = wait_for(lambda: with_model.get(f"/api/v1/runs/{saved['answer']['id']}").json.get("details"))
    assert "Orders of" not in str(run)

    model.says(f"SELECT ordered_on FROM orders WHERE ordered_on > '{date.today() - timedelta(100)}'")
    refusal = save(with_model, kind, with_model.ask("Orders of last week?", cache=False))
    assert refusal.status == 409 and "stale" in refusal["detail"]


def test_the_dates_in_a_models_sql_move_with_its_query(with_model, model):
    model.says(f"SELECT ordered_on FROM orders WHERE ordered_on = '{today(WEST)}'")
    answer = with_model.ask("Orders of today?", cache=False)
    saved = with_model.get(f"/api/v1/pins/{save(with_model, 'pins', answer)['id']}", IN_THE_EAST)
    assert (answer["query"], saved["answer"]["rows"]) == (TODAY, [[today(EAST)]])


@pytest.mark.parametrize("kind", ["pins", "links"])
def test_the_same_sql_with_another_meaning_is_saved_apart(app, kind):
    fixed, moving, again = (save(app, kind, run_query(app, {**TODAY, "period": period}))["id"]
                            for period in (today(WEST), "today", "today"))
    assert fixed != moving == again
    assert app.get(f"/api/v1/{kind}/{fixed}", IN_THE_EAST)["answer"]["rows"] == [[today(WEST)]]


@pytest.mark.parametrize("period, status", [
    ("March 2020 to last month", 400), ("last year to yesterday", 400), ("last month to 2199", 400),
    ("March 2020 to today", 200), ("3 months ago to last month", 200), ("2020 to 2021", 200)])
def test_a_span_is_refused_if_a_moving_end_would_be_fixed(app, period, status):
    assert run_query(app, {**TODAY, "period": period}).status == status


@pytest.mark.parametrize("hidden, status", [("orders.ordered_on", 409), ("customers.is_test", 409),
                                            ("orders.note", 200)])
def test_a_pin_is_refused_if_its_query_would_go_by_other_columns(database, serve, hidden, status):
    shop = database("sqlite", """
        CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT, is_test BOOLEAN NOT NULL);
        CREATE TABLE orders (id INTEGER PRIMARY KEY, customer_id INTEGER NOT NULL REFERENCES customers,
                             ordered_on DATE, shipped_on DATE, note TEXT);
        INSERT INTO customers VALUES (1, 'Ann', 0), (2, 'Tess', 1);
        INSERT INTO orders VALUES (1, 1, '2020-12-30', '2021-01-02', ''), (2, 2, '2020-12-30', '2021-01-02', '');""")
    settings, ana = {**shop.settings("shop"), "server": {"auth": "proxy"}}, {"X-Test-User": "ana"}
    app = serve(settings, index=True)
    query = {"measures": [{"op": "count", "table": "orders"}], "period": "2020"}
    pin = app.post("/api/v1/pins", {"answer_id": app.post("/api/v1/query", {"query": query}, ana)["id"]}, ana)["id"]
    assert app.get(f"/api/v1/pins/{pin}", ana)["answer"]["rows"] == [[1]]

    app.configure({**settings, "access shop all": {"users": "ana", "hide": hidden}})
    app.restart()
    reply = app.get(f"/api/v1/pins/{pin}", ana)
    assert reply.status == status and hidden not in reply.text
    assert reply["answer"]["rows"] == [[1]] if status == 200 else "hidden from you" in reply["detail"]


def test_a_schedule_goes_by_its_own_zone(app):
    work = {"workflow": "askPinned", "input": {"pin": save(app, "pins", run_query(app, TODAY))["id"]}}
    schedule = app.post("/api/v1/schedules", {**work, "cron": "@yearly", "time_zone": EAST})["id"]
    with contextlib.closing(sqlite3.connect(app.folder / "state" / "store.db", timeout=10)) as store, store:
        store.execute("UPDATE schedules SET next_at = 1")
    job = wait_for(lambda: app.get(f"/api/v1/schedules/{schedule}")["last_workflow_id"])
    assert wait_for(lambda: app.get(f"/api/v1/workflows/{job}")["result"])["rows"] == [[today(EAST)]]


def test_an_example_that_would_go_stale_is_not_used(app):
    for question in "Takings last month", "Takings older than 30 days":
        assert app.ask(question)["origin"] != "verified"
    done = app.command("check")
    assert "its period moves" in done.stdout + done.stderr


def test_an_approved_example_keeps_its_query(app):
    feedback = app.post("/api/v1/feedback", {"answer_id": run_query(app, TODAY)["id"], "verdict": "right"})
    assert app.post(f"/api/v1/feedback/{feedback['id']}/approve", {"question": "The book for today"}).status == 200
    answer = app.ask("The book for today", time_zone=EAST)
    assert (answer["origin"], answer["rows"]) == ("verified", [[today(EAST)]])


def test_a_deep_query_is_stored_and_read_back(app):
    condition = {"op": "missing", "args": [{"table": "orders", "column": "ordered_on"}]}
    for _ in range(21):
        condition = {"op": "not", "args": [condition]}
    answer = run_query(app, {**TODAY, "filter": condition})
    assert answer["rows"] == [[today(WEST)]]
    work = {"workflow": "askPinned", "input": {"pin": save(app, "pins", answer)["id"]}, "wait": True}
    assert app.post("/api/v1/workflows", work)["result"]["query"] == answer["query"]
    assert app.get("/board").status == 200
