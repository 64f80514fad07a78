"""What a user has Rowsay forget is gone from the whole store, and the audit still says who read what."""

import contextlib
import json
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from support import PROJECT
from support.model import Fail, Hang
from support.processes import wait_for
from test_chat import COUNT, IN_NORTH, NORTH, SETUP, User

SECRET_SQL = f"{COUNT} WHERE depot <> 'Marmalade' AND km < 98765"
REDACTED = f"{COUNT} WHERE depot <> '…' AND km < ?"


def launch(serve, database, model, store):
    server = {"auth": "proxy", "admins": "root", "workers": 2, **({"store": store.url} if store else {})}
    app = serve({**database("sqlite", SETUP).settings("depot"), **model.settings(retries=0), "server": server,
                 "pipeline": {"planner": "off"}, "limits hasty": {"users": "hasty", "questions_per_minute": 1}},
                start=False)
    app.store = store
    return app


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def app(request, serve, database, model):
    app = launch(serve, database, model, database("postgresql") if request.param == "postgresql" else None)
    app.start()
    return app


def tables_with(app, word):
    """Those of the store."""
    if app.store:
        names = [name for name, in app.store.rows("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")]
        query = " UNION ".join(f"SELECT '{name}' FROM {name} t WHERE t::text ILIKE '%{word}%'" for name in names)
        return {name for name, in app.store.rows(query)}
    with contextlib.closing(sqlite3.connect(app.folder / "state" / "store.db")) as store:
        names = [name for name, in store.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()]
        return {name for name in names
                if word.lower() in str(store.execute(f"SELECT * FROM {name}").fetchall()).lower()}


def runs_of(user, count):
    wait_for(lambda: len(user.request("GET", "/runs")["runs"]) == count)
    return User(user.app, "root").request("GET", f"/runs?user={user.headers['X-Test-User']}")["runs"][::-1]


def delete_conversation(user):
    assert user.request("DELETE", f"/conversations/{user.conversation}").status == 204
    user.conversation = None


def test_a_deleted_conversation_leaves_only_the_audit(app, model):
    user, root = User(app), User(app, "root")
    model.says(SECRET_SQL)
    answer = user.say("How many bikes are outside Marmalade?", prompts=True)
    assert user.judge(answer, "wrong", comment="Marmalade has more").status == 201
    assert app.get(f"/answers/{answer['id']}/export.csv", user.headers).status == 200
    again = root.request("POST", f"/runs/{answer['id']}/rerun", {})
    model.says(Fail(400))
    assert user.say("Which bike will go to Marmalade?").status == 502
    model.says(IN_NORTH)
    app.ask(NORTH, user.headers)
    runs_of(user, 4)
    assert {"runs", "run_details", "feedback"} <= tables_with(app, "Marmalade")

    delete_conversation(user)
    assert root.request("GET", f"/runs/{again['id']}")["forgotten"]
    assert tables_with(app, "Marmalade") == set() and "Marmalade" not in app.log
    # Runs of the same millisecond are listed in any order.
    assert {(run["kind"], run["status"], run["question"], run["sql"], run["row_count"], run["forgotten"])
            for run in runs_of(user, 4)} == {
        ("chat", "answered", None, REDACTED, 1, True), ("export", "answered", None, REDACTED, 1, True),
        ("chat", "failed", None, None, 0, True), ("ask", "answered", NORTH, IN_NORTH, 1, False)}
    assert "A forgotten question" in app.get(f"/runs/{answer['id']}", root.headers).text
    assert user.request("POST", f"/runs/{answer['id']}/rerun", {}).status == 409
    assert app.get(f"/answers/{answer['id']}/export.csv", user.headers).status == 404


def test_a_run_that_is_recorded_after_the_deletion_is_erased_too(app, model):
    user = User(app)
    user.say("Hello")
    model.says(Hang(SECRET_SQL))
    with ThreadPoolExecutor(1) as pool:
        late = pool.submit(user.say, "How many bikes are outside Marmalade?")
        wait_for(lambda: model.calls_of("generate"))
        delete_conversation(user)
        model.release()
        assert late.result().status == 404
    # Ids tell the time only to 4 ms, so the greeting may be listed on either side.
    assert {run["sql"] for run in runs_of(user, 2)} == {None, REDACTED}
    assert tables_with(app, "Marmalade") == set()


def test_a_message_over_the_limit_is_erased_with_its_conversation(app):
    user = User(app, "hasty")
    user.say("Hello")
    assert [user.say(words).status for words in ("Remember that I like Quince", "Bikes of Marmalade?")] == [429, 429]
    runs_of(user, 3)
    assert tables_with(app, "Quince") == set()
    delete_conversation(user)
    assert tables_with(app, "Marmalade") == set()


def test_a_forgotten_fact_leaves_the_runs_the_prompts_and_the_follow_ups(app, model):
    user = User(app)
    user.say("Remember that by my depot I mean Marmalade. Remember that worn bikes are those of Quince.")
    user.say("Remember that worn bikes are those of Quince Street")
    assert tables_with(app, "Quince") == {"facts", "turns", "turn_answers"}
    delete_conversation(user)
    model.says(SECRET_SQL)
    user.say("How many bikes are in my depot?")
    aliased, user.conversation = user.conversation, None
    model.says(f"{COUNT} WHERE depot <> 'north'")
    user.say("How many worn bikes are there?", prompts=True)
    user.say("And over 100 km?", prompts=True)
    runs_of(user, 5)
    assert "run_details" in tables_with(app, "Quince")

    user.say("Forget everything")
    assert "Quince" not in json.dumps(user.turns()) and user.turns()[0]["rows"] == [[1]]
    assert not {"runs", "run_details"} & (tables_with(app, "Quince") | tables_with(app, "Marmalade"))
    assert [run["question"] for run in runs_of(user, 6)[2:]] == [
        None, "How many worn bikes are there?", "And over 100 km?", "(a request to forget)"]
    calls = len(model.calls)
    assert "Ask the whole question" in user.say("And under 300 km?")["text"] and len(model.calls) == calls
    for user.conversation in user.conversation, aliased:
        delete_conversation(user)
    assert tables_with(app, "Quince") == tables_with(app, "Marmalade") == set()


def test_an_extracted_fact_takes_the_question_that_it_came_from(app, model):
    user = User(app)
    model.says(IN_NORTH)
    model.on("facts", "- Our fiscal year starts in April")
    answer = user.say("Our fiscal year starts in April, so how many bikes are at the north depot?")
    [fact] = wait_for(lambda: user.request("GET", "/facts")["facts"])
    assert "April" in user.request("GET", f"/runs/{answer['id']}").text
    assert user.request("DELETE", f"/facts/{fact['id']}").status == 204
    assert not {"runs", "run_details", "jobs"} & tables_with(app, "April")


def test_an_approved_example_outlives_its_conversation(app, model):
    user, root = User(app), User(app, "root")
    model.says(SECRET_SQL)
    feedback = user.judge(user.say("How many bikes are outside Marmalade?"), "wrong", sql=COUNT, comment="Marmalade")
    assert root.review(feedback, "approve", question="How large is the fleet?").status == 200
    delete_conversation(user)
    runs_of(user, 1)
    assert tables_with(app, "Marmalade") == set()
    assert user.say("How large is the fleet?")["origin"] == "verified"


def released_store(now):
    """With the eight migrations of the first release, as a script that both engines take."""
    migrations = sorted((PROJECT / "src" / "store" / "migrations").glob("00[1-8]_*.sql"))
    told, helped, deleted, exported = (f"{now // 4:010x}{number:014}" for number in range(4))
    answer = json.dumps({"question": NORTH, "status": "reply"})

    def run(run_id, kind, question, sql):
        return "runs", [run_id, now, "ana", kind, "depot", question, sql, "answered", None, None, 0, 1, 0, 0, 0, 0, 1]

    def turn(run_id, number, said):
        return "turns", [run_id, "talk", number, now, said, said.lower(), said, 1, "depot", None, None, 9]

    rows = [*(("migrations", [int(path.name[:3]), path.name, now]) for path in migrations),
            ("facts", ["fact", "ana", "quince", "Quince counts twice", "told", now]),
            ("conversations", ["talk", "ana", "Bikes", "bikes", "depot", None, None, 2, now, now]),
            run(told, "chat", "Remember that quince counts twice", None), turn(told, 1, "Remember it"),
            run(helped, "chat", NORTH, COUNT), turn(helped, 2, NORTH), ("turn_answers", [helped, answer]),
            ("run_details", [helped, 9, json.dumps({"request": {"facts": ["Quince counts twice"]}})]),
            run(deleted, "chat", "Bikes of Marmalade?", COUNT), run(exported, "export", NORTH, COUNT)]
    return "\n".join([
        *(path.read_text() for path in migrations),
        "CREATE TABLE migrations (number BIGINT PRIMARY KEY, name TEXT NOT NULL, applied_at BIGINT NOT NULL);",
        *("INSERT INTO %s VALUES (%s);" % (table, ", ".join("NULL" if cell is None else f"'{cell}'" for cell in row))
          for table, row in rows)])


@pytest.mark.parametrize("back_end", ["sqlite", "postgresql"])
def test_runs_from_before_the_upgrade_are_erased_too(back_end, serve, database, model):
    script = released_store(int(time.time()) * 1000)
    app = launch(serve, database, model, database("postgresql", script) if back_end == "postgresql" else None)
    if back_end == "sqlite":
        (app.folder / "state").mkdir(exist_ok=True)
        with contextlib.closing(sqlite3.connect(app.folder / "state" / "store.db")) as store:
            store.executescript(script)
    app.start()
    ana = User(app, "ana")
    assert [run["forgotten"] for run in runs_of(ana, 4)] == [False, False, True, False]
    assert tables_with(app, "Marmalade") == set() and tables_with(app, "Quince") == {"facts", "runs", "run_details"}
    assert ana.request("DELETE", "/facts/fact").status == 204 and tables_with(app, "Quince") == set()
    assert ana.request("DELETE", "/conversations/talk").status == 204 and tables_with(app, "north depot") == set()
    assert [run["sql"] for run in runs_of(ana, 4)] == [None, COUNT, COUNT, COUNT]
