"""Earlier stores open whole: one that the released program wrote, and some that are made here for rarer cases."""

import contextlib
import json
import sqlite3
import time
from datetime import date, timedelta

import pytest

from support import PROJECT
from support.processes import wait_for
from support.uploads import upload

MIGRATIONS = sorted((PROJECT / "src" / "store" / "migrations").glob("00[1-4]_*.sql"))
SETUP = "CREATE TABLE bikes (id INTEGER PRIMARY KEY); INSERT INTO bikes VALUES (1), (2);"
QUESTION, SQL = "How large is the fleet, café?", "SELECT COUNT(*) FROM bikes"
ANA, ROOT = {"X-Test-User": "ana"}, {"X-Test-User": "root"}


def old_rows(run, now):
    answer = json.dumps({"id": run, "question": QUESTION, "status": "answered", "source": "depot", "sql": SQL,
                         "columns": [{"name": "count", "type": "integer"}], "rows": [[2]]})
    return {
        "runs": [run, now, "ana", "chat", "depot", QUESTION, SQL, "answered", "silver", None, 0, 1, 1, 70, 7, 0.5, 9.5,
                 "key"],
        "run_details": [run, 12, '{"text": ""}'],
        "run_totals": [now // 3600000, "chat", 26, 1, 0, 0, 0, 77, 0.5],
        "conversations": ["talk", "ana", "Fleet", "fleet", "depot", None, None, 1, now, now],
        "turns": [run, "talk", 1, now, QUESTION, QUESTION.lower(), QUESTION, 1, "depot", SQL, "key", None, len(answer)],
        "turn_answers": [run, answer],
        "facts": ["fact", "ana", "my region", "my region is north", "told", now],
        "feedback": ["word", run, "ana", "depot", QUESTION, SQL, 1, "right", None, "Good", "open", None, None, None,
                     None, now, None],
        "jobs": ["job", "askAcross", "ana", "once", None, None, "queued", 1, 1, now, now, None, None,
                 json.dumps({"question": QUESTION}), None],
        "job_steps": ["job", "depot", answer],
        "pins": ["pin", "ana", "depot", QUESTION, SQL, now],
        "schedules": ["plan", "ana", "@yearly", "UTC", "askPinned", '{"pin": "pin"}', "pin", now, 2 * now, None],
        "source_news": ["depot", 3, 0]}


def insert(table, row):
    values = ("NULL" if value is None else "'" + str(value).replace("'", "''") + "'" for value in row)
    return f"INSERT INTO {table} VALUES ({', '.join(values)});"


def old_store(run, now):
    """As a script that both engines take."""
    tables = "".join(path.read_text() for path in MIGRATIONS)
    rows = old_rows(run, now)
    assert tables.count("CREATE TABLE") == len(rows)
    return "\n".join([
        tables, "CREATE TABLE migrations (number BIGINT PRIMARY KEY, name TEXT NOT NULL, applied_at BIGINT NOT NULL);",
        *(insert("migrations", [int(path.name[:3]), path.name, now]) for path in MIGRATIONS),
        *(insert(table, row) for table, row in rows.items())])


def stored_meanings(app, store):
    query = "SELECT meaning FROM pins UNION ALL SELECT meaning FROM links"
    if store is not None:
        return str(store.rows(query))
    with contextlib.closing(sqlite3.connect(app.folder / "state" / "store.db")) as connection:
        return str(connection.execute(query).fetchall())


def serve_on(script, back_end, database, serve, settings=None):
    settings = settings or {**database("sqlite", SETUP).settings("depot"),
                            "server": {"auth": "proxy", "admins": "root", "time_zone": "UTC"}}
    postgresql = database("postgresql", script) if back_end == "postgresql" else None
    if postgresql:
        settings["server"]["store"] = postgresql.url
    app = serve(settings, start=False)
    if back_end == "sqlite":
        (app.folder / "state").mkdir(exist_ok=True)
        with contextlib.closing(sqlite3.connect(app.folder / "state" / "store.db")) as store:
            store.executescript(script)
    return app, postgresql


@pytest.mark.parametrize("back_end", ["sqlite", "postgresql"])
def test_a_store_that_the_released_program_wrote_opens_whole(back_end, database, serve, shop):
    script = (PROJECT / "tests/e2e/stores/0.1.0.sql").read_text()
    script += f"UPDATE sessions SET created_at = {int(time.time()) * 1000};"
    app, _ = serve_on(script, back_end, database, serve, {
        **shop("sqlite").settings(), "server": {"auth": "local", "admin_groups": "admins"},
        "access shop admins": {"groups": "admins"},
        "access shop north": {"groups": "north", "rows.customers": "country = 'France'"}})
    app.start()
    ana = {"Cookie": "rowsay_session=bcf1270568b927c74860ee1c476b0caafb7f69c1b7a6afa57c2f910244115c51"}
    ben = {"Authorization": "Bearer rowsay_8e512528a0f09458c05945b6b85e7c0111fb4134cf109cf4424d140e2541bdc2"}

    def listed(things, user):
        return app.get(f"/api/v1/{things}", user)[things]

    def rows_of(things, user):
        return {each["question"]: app.get(f"/api/v1/{things}/{each['id']}", user)["answer"]["rows"]
                for each in listed(things, user)}

    assert app.post_form("/sign-in", {"name": "ben", "password": "correct horse"}).status == 303
    assert [key["name"] for key in listed("keys", ben)] == ["Weekly report"]
    assert [fact["text"] for fact in listed("facts", ana)] == ["my café is in Köln"]
    assert [(plan["cron"], plan["time_zone"]) for plan in listed("schedules", ana)] == [
        ("30 7 * * mon-fri", "Europe/Madrid")]
    assert rows_of("links", ana) == {"All customers": [[300]]}
    assert rows_of("pins", ben) == {"How many customers are there?": [[40]]}
    moving = "How many orders last month?"
    assert rows_of("pins", ana) == {"Only in Germany": [[46]], moving: app.ask(moving, ana)["rows"]}
    assert app.ask("How big is our flock?", ana)["origin"] == "verified"

    [talk] = listed("conversations", ana)
    turns = app.get(f"/api/v1/conversations/{talk['id']}", ana)["turns"]
    assert [turn["rows"] for turn in turns[:2]] == [[[300]], [[46]]] and turns[0]["feedback"] == "wrong"
    follow_up = {"question": "And in France?", "conversation_id": talk["id"]}
    assert app.post("/api/v1/reasoning/chat", follow_up, ana)["rows"] == [[40]]


@pytest.mark.parametrize("back_end", ["sqlite", "postgresql"])
def test_an_early_store_opens_whole(back_end, database, serve):
    now = int(time.time()) * 1000
    run = f"{now // 4:010x}" + "0" * 14
    app, _ = serve_on(old_store(run, now), back_end, database, serve)
    assert "ana" in app.command("user", "list").stdout
    app.start()

    def get(route, user=ANA):
        return app.get("/api/v1/" + route, user)

    record = get(f"runs/{run}")
    assert (record["question"], record["cost"], record["ms"], record["details"]) == (QUESTION, 0.5, 9.5, {"text": ""})
    overview = get("operator", ROOT)
    assert overview["total"]["tokens"] == 77
    assert [(user["user"], user["tokens"]) for user in overview["users"]] == [("ana", 77)]
    turn, = get("conversations/talk")["turns"]
    assert (turn["rows"], turn["feedback"]) == ([[2]], "right")
    assert [fact["text"] for fact in get("facts")["facts"]] == ["my region is north"]
    assert get("feedback", ROOT)["feedback"][0]["comment"] == "Good"
    assert [get("pins/pin")["answer"][member] for member in ("rows", "grade")] == [[[2]], "silver"]
    assert get("schedules/plan")["input"] == {"pin": "pin"}
    assert wait_for(lambda: get("workflows/job")["result"])["answers"][0]["id"] == run

    assert app.post("/api/v1/reasoning/chat", {"question": "How many bikes are there?", "conversation_id": "talk"},
                    ANA)["turn"] == 2
    assert app.post("/api/v1/links", {"answer_id": run}, ANA)["grade"] == "silver"


@pytest.mark.parametrize("back_end", ["sqlite", "postgresql"])
def test_an_earlier_pin_of_a_doubtful_answer_gains_its_grade_and_its_proofs(back_end, database, serve):
    now = int(time.time()) * 1000
    script = old_store(f"{now // 4:010x}" + "0" * 14, now).replace("'silver'", "'bronze'")
    app, _ = serve_on(script.replace(SQL, "SELECT MIN(id) / MAX(id) FROM bikes"), back_end, database, serve)
    app.start()
    answer = app.get("/api/v1/pins/pin", ANA)["answer"]
    assert (answer["grade"], answer["rows"]) == ("bronze", [[0.5]])
    assert "in doubt" in answer["notes"][0] and "fraction" in answer["notes"][1]


@pytest.mark.parametrize("back_end, deleted", [("sqlite", "conversations/talk"), ("postgresql", "conversations/talk"),
                                               ("sqlite", "facts/fact")])
def test_pins_and_links_from_before_meanings_move_or_fail(back_end, deleted, database, serve):
    then = (int(time.time()) - 70 * 86400) * 1000
    migrations = sorted((PROJECT / "src" / "store" / "migrations").glob("00[1-8]_*.sql"))

    def dated(at, days_ago):
        return f"SELECT '{date(1970, 1, 1) + timedelta(at // 86400000 - days_ago)}' FROM bikes WHERE id = 1"

    def turn(number, question, stands_alone, sql):
        return insert("turns (id, conversation_id, number, asked_at, said, folded_said, question, stands_alone, sql,"
                      " answer_bytes)", [f"t{number}", "talk", number, then, "", "", question, stands_alone, sql, 0])

    asked, followed, unclear = dated(then, 1), dated(then, 1) + " LIMIT 1", dated(then, 20)
    app, store = serve_on("\n".join([
        *(path.read_text() for path in migrations),
        "CREATE TABLE migrations (number BIGINT PRIMARY KEY, name TEXT NOT NULL, applied_at BIGINT NOT NULL);",
        *(insert("migrations", [int(path.name[:3]), path.name, then]) for path in migrations),
        insert("runs", [f"{then // 4:010x}" + "0" * 14, then, "ana", "ask", "depot", "Bikes yesterday", asked,
                        "answered", None, None, 0, 1, 0, 0, 0, 0, 1]),
        insert("conversations", ["talk", "ana", "Fleet", "fleet", "depot", None, None, 4, then, then]),
        turn(1, "Bikes", 1, SQL), turn(2, "Bikes of yesterday only", 0, SQL), turn(3, "Hello", 0, None),
        turn(4, "Only the first", 0, followed),
        insert("facts", ["fact", "ana", "my fleet", "my fleet is bikes", "told", then]),
        insert("pins", ["titled", "ana", "depot", "Fleet", asked, then]),
        insert("pins", ["followed", "ana", "depot", "Only the first", followed, then]),
        insert("pins", ["unclear", "ana", "depot", "Bikes yesterday", unclear, then]),
        insert("pins", ["aged", "ana", "depot", "Bikes older than 21 days", dated(then, 21), then]),
        insert("links", ["shared", "ana", "depot", "Bikes today", dated(then, 0), then]),
    ]), back_end, database, serve)
    app.start()

    def assert_moved():
        for route, days_ago in ("pins/titled", 1), ("pins/followed", 1), ("links/shared", 0):
            assert dated(int(time.time()) * 1000, days_ago) in app.get(f"/api/v1/{route}", ANA)["answer"]["sql"]

    assert_moved()
    shown = app.get("/api/v1/pins/titled", ANA)["answer"]["id"]
    assert "Bikes" not in str(wait_for(lambda: app.get(f"/api/v1/runs/{shown}", ANA).json.get("details")))
    assert [app.get(f"/api/v1/pins/{pin}", ANA).status for pin in ("unclear", "aged")] == [409, 409]

    assert app.request("DELETE", f"/api/v1/{deleted}", None, ANA).status == 204
    assert "Bikes" not in stored_meanings(app, store)
    assert_moved()


@pytest.mark.parametrize("back_end", ["sqlite", "postgresql"])
def test_pins_from_before_boards_are_their_owners_board(back_end, database, serve):
    migrations = sorted((PROJECT / "src" / "store" / "migrations").glob("*.sql"))[:12]
    pins = [("first", "ana", 1), ("third", "ana", 3), ("twin", "ana", 3), ("alone", "ben", 2), ("open", "", 2)]
    app, _ = serve_on("\n".join([
        *(path.read_text() for path in migrations),
        "CREATE TABLE migrations (number BIGINT PRIMARY KEY, name TEXT NOT NULL, applied_at BIGINT NOT NULL);",
        *(insert("migrations", [int(path.name[:3]), path.name, 1]) for path in migrations),
        *(insert("pins", [pin, owner, "depot", QUESTION, SQL, at, None, None, None]) for pin, owner, at in pins),
        insert("schedules", ["plan", "ana", "@yearly", "UTC", "askPinned", '{"pin": "first"}', "first", 1, 2 ** 42,
                             None]),
    ]), back_end, database, serve)
    app.start()

    [board] = app.get("/api/v1/boards", ANA)["boards"]
    assert (board["title"], board["is_default"], board["is_shared"]) == ("My board", True, False)
    added = app.post("/api/v1/pins", {"answer_id": app.ask("How many bikes are there?", ANA)["id"]}, ANA)["id"]
    tiles = app.get(f"/api/v1/boards/{board['id']}", ANA)["pins"]
    assert [(tile["id"], tile["answer"]["rows"]) for tile in tiles] == [
        (pin, [[2]]) for pin in ("third", "twin", "first", added)]
    assert app.get("/board", ANA).text.count('<section class="tile') == 4
    assert app.ask("total amount", ANA, source=upload(app, ANA))["rows"] == [[1350.75]]
    assert [each["pin_count"] for each in app.get("/api/v1/boards", {"X-Test-User": "ben"})["boards"]] == [1]
    assert app.get("/api/v1/schedules/plan", ANA)["input"] == {"pin": "first"}
