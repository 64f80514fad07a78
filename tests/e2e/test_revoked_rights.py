"""What is stored follows its owner's present rights, and comes back with them."""

import contextlib
import json
import sqlite3

import pytest

from support.databases import PASSWORD
from support.processes import wait_for
from support.turns import Turn
from test_workflows import SECRET, hook  # noqa: F401

SETUP = """
CREATE TABLE orders (id INTEGER PRIMARY KEY, region VARCHAR(9), buyer VARCHAR(20), remark VARCHAR(60));
INSERT INTO orders VALUES (1, 'north', 'Harbour Cafe', 'Fine.'), (2, 'south', 'Zanzibar Deli', 'A broken jar.'),
    (3, 'north', 'Quay Bakery', 'Late.');
CREATE TABLE parcels (id INTEGER PRIMARY KEY, order_id INTEGER, FOREIGN KEY (order_id) REFERENCES orders (id));
INSERT INTO parcels VALUES (1, 1), (2, 2);
CREATE TABLE staff (id INTEGER PRIMARY KEY, name VARCHAR(9), salary INTEGER);
INSERT INTO staff VALUES (1, 'clerk', 7654321);
CREATE TABLE members (login VARCHAR(9), region VARCHAR(9));
CREATE VIEW buyers AS SELECT buyer FROM orders;"""
ROLES = {
    "all": {},
    "nopay": {"hide": "staff.salary"},
    "north": {"rows.orders": "region = 'north'"},
    "wider": {"rows.orders": "region IN ('north', 'east')"},
    "listed": {"hide": "members, orders.region",
               "rows.orders": "region IN (SELECT region FROM members WHERE login = :user)"},
    "linked": {"rows.orders": "EXISTS (SELECT 1 FROM members m WHERE m.login = :user AND m.region = orders.region)"}}
BUYERS, COUNT = "SELECT buyer FROM orders ORDER BY id", "SELECT COUNT(*) FROM orders"
ROOT = {"X-Test-User": "root", "X-Test-Groups": "all"}


def settings_for(source, roles=ROLES, **more):
    return {"server": {"auth": "proxy", "admins": "root", "workers": 1}, **source.settings("shop", **more),
            **{f"access shop {name}": {"groups": name, **rules} for name, rules in roles.items()}}


def as_role(role, name="ana"):
    return {"X-Test-User": name, "X-Test-Groups": role}


def say(app, user, question="Show it", **fields):
    turn = app.post("/api/v1/reasoning/chat", {"question": question, **fields}, user)
    assert turn.status == 200, turn
    return turn


def stored(app, user, turn):
    return app.get(f"/api/v1/conversations/{turn['conversation_id']}", user)["turns"][turn["turn"] - 1]


def statuses(app, user, *turns):
    return [stored(app, user, turn)["status"] for turn in turns]


def all_about(app, user, turn):
    """The text of every route that shows something of a turn."""
    talk = f"/conversations/{turn['conversation_id']}"
    wait_for(lambda: app.get(f"/api/v1/runs/{turn['id']}", user).status == 200)
    replies = [app.get(route, user) for route in (
        "/api/v1" + talk, talk + "?turn=1&calls=1", f"/api/v1/runs/{turn['id']}", f"/runs/{turn['id']}", "/runs",
        "/api/v1/runs", "/api/v1/runs.csv", "/api/v1/pins", "/board", "/api/v1/links", "/links")]
    assert [reply.status for reply in replies] == [200] * len(replies)
    text = "".join(reply.text for reply in replies)
    assert "footprint" not in text and "default_login" not in text
    return text


@pytest.fixture(scope="module")
def app(engine, database, serve):
    source = database(engine, SETUP)
    app = serve(settings_for(source), index=True)
    app.source = source
    return app


@pytest.fixture(scope="module")
def site(database, serve, model, new_folder):
    """With a model that is sent rows, for what does not turn on the engine."""
    notes = new_folder() / "app-schema.md"
    notes.write_text("# Shop\n## orders\n- remark: What the buyer said (searchable)\n")
    return serve({**settings_for(database("sqlite", SETUP), share="rows", schema_file=notes), **model.settings(),
                  "pipeline": {"planner": "first"}}, index=True)


def test_a_hidden_column_takes_only_the_answers_that_read_it(app, engine):
    reading = ["SELECT salary FROM staff", "SELECT * FROM staff", "SELECT name FROM staff WHERE salary > 5",
               *(["SELECT row_to_json(s) FROM staff s"] if engine == "postgresql" else [])]
    lost = [say(app, as_role("all"), sql=sql) for sql in reading]
    kept = say(app, as_role("all"), sql="SELECT s.name, COUNT(*) AS staff FROM staff s GROUP BY s.name ORDER BY staff")
    app.source.run("UPDATE staff SET name = 'cook'")
    assert statuses(app, as_role("nopay"), *lost) == ["withheld"] * len(lost)
    assert "a column that is now hidden" in stored(app, as_role("nopay"), lost[0])["text"]
    assert "7654321" not in all_about(app, as_role("nopay"), lost[0]).replace(",", "")
    assert stored(app, as_role("nopay"), kept)["rows"] == [["clerk", 1]]
    assert lost[0].json.items() <= stored(app, as_role("all"), lost[0]).items()


def test_a_narrower_filter_withholds_and_a_wider_one_does_not(app):
    everyone, view = (say(app, as_role("all"), sql=sql) for sql in (BUYERS, "SELECT * FROM buyers"))
    northern = say(app, as_role("all"), sql="SELECT buyer FROM orders WHERE id = 1")
    counted = say(app, as_role("north"), sql=COUNT)
    app.source.run("INSERT INTO orders VALUES (4, 'east', 'Pier Inn', ''), (5, 'north', 'Dock Bar', '')")
    assert statuses(app, as_role("north"), everyone, view, northern) == ["withheld", "withheld", "answered"]
    assert [stored(app, as_role(role), counted)["rows"] for role in ("north", "wider", "all")] == [[[2]]] * 3
    assert "no longer open to you" in stored(app, as_role("none"), counted)["text"]


@pytest.mark.parametrize("role", ["listed", "linked"])
def test_memberships_are_followed(app, role):
    user = as_role(role, role)
    app.source.run(f"INSERT INTO members VALUES ('{role}', 'south'), ('{role}', 'west');"
                   "INSERT INTO orders VALUES (20, 'west', 'Gone Away', '')")
    turn = say(app, user, sql=BUYERS)
    assert turn["rows"] == [["Zanzibar Deli"], ["Gone Away"]]
    app.source.run(f"INSERT INTO members VALUES ('{role}', 'north'), ('other', 'south');"
                   "DELETE FROM orders WHERE id = 20")
    assert stored(app, user, turn)["rows"] == turn["rows"]
    assert [app.ask("list orders", user)["cached"] for _ in range(2)] == [False, True]

    app.source.run(f"DELETE FROM members WHERE login = '{role}' AND region = 'south'")
    assert "rows that you can no longer see" in stored(app, user, turn)["text"]
    assert "Zanzibar" not in all_about(app, user, turn) + app.ask("list orders", user).text
    app.source.run(f"INSERT INTO members VALUES ('{role}', 'south')")
    assert stored(app, user, turn)["rows"] == turn["rows"]


def test_a_filter_with_many_keys_outlasts_new_rows_but_no_loss(database, serve):
    source = database("sqlite", SETUP + """
        WITH RECURSIVE n(i) AS (SELECT 10 UNION ALL SELECT i + 1 FROM n WHERE i < 999)
        INSERT INTO parcels SELECT i, i FROM n;
        CREATE TABLE grants AS SELECT id AS parcel FROM parcels""")
    app = serve(settings_for(source, {"few": {"rows.parcels": "id IN (SELECT parcel FROM grants)"}}))
    turn = say(app, as_role("few"), sql="SELECT COUNT(*) FROM parcels")
    source.run("INSERT INTO parcels VALUES (1000, 1); INSERT INTO grants VALUES (1000)")
    assert stored(app, as_role("few"), turn)["rows"] == [[992]]
    source.run("DELETE FROM grants WHERE parcel IN (700, 701)")
    assert statuses(app, as_role("few"), turn) == ["withheld"]


def test_another_login_and_its_row_security_are_followed(database, serve):
    source = database("postgresql", SETUP + f"""
        CREATE USER outlet PASSWORD '{PASSWORD}'; GRANT SELECT ON orders, members TO outlet;
        INSERT INTO members VALUES ('outlet', 'north'); ALTER TABLE orders ENABLE ROW LEVEL SECURITY;
        CREATE POLICY own ON orders USING (region IN (SELECT region FROM members))""")
    app = serve(settings_for(source, {"all": {}, "own": {"url": source.server.url(source.name, "outlet")}}))
    whole, own = (say(app, as_role(role), sql=COUNT) for role in ("all", "own"))
    source.run("INSERT INTO orders VALUES (4, 'north', 'Pier Inn', ''), (5, 'north', 'Dock Bar', '')")
    assert statuses(app, as_role("own"), whole, own) == ["withheld", "answered"]
    source.run("DELETE FROM members")
    assert [statuses(app, as_role(role), own) for role in ("own", "all")] == [["withheld"], ["answered"]]


def test_what_is_hidden_from_everyone_is_withheld_and_other_changes_are_not_felt(database, serve, new_folder):
    source, notes = database("sqlite", SETUP + "CREATE TABLE scratch (n INTEGER)"), new_folder() / "app-schema.md"
    notes.write_text("# Shop\n")
    app = serve(source.settings("shop", schema_file=notes))
    turns = [say(app, {}, sql=sql) for sql in ("SELECT salary FROM staff", "SELECT * FROM parcels", COUNT)]
    source.run("DROP TABLE scratch; CREATE TABLE news (n INTEGER); ALTER TABLE parcels ADD kg INTEGER;"
               "DELETE FROM parcels; DELETE FROM orders WHERE id = 3")
    assert app.command("index").returncode == 0
    app.restart()
    assert all(turn.json.items() <= stored(app, {}, turn).items() for turn in turns)

    notes.write_text("# Shop\n## staff\n| Column | Meaning | Role |\n|---|---|---|\n| salary | | hidden |\n")
    app.configure(source.settings("shop", schema_file=notes, exclude="parcels"))
    app.restart()
    assert statuses(app, {}, *turns) == ["withheld", "withheld", "answered"]


def test_prose_prompts_and_passages_go_with_their_rows(site, model):
    before, after = as_role("all", "bea"), as_role("north", "bea")
    model.says(BUYERS)
    model.on("answer", "Zanzibar Deli is among them.")
    prose = say(site, before, "Who has bought anything, roughly?", summary=True, prompts=True)
    cited = say(site, before, "Which remarks mention something broken?", strategy="vector_only")
    assert "Zanzibar" in prose["text"] and "jar" in cited["evidence"][0]["text"]
    assert "Zanzibar" in site.get(f"/api/v1/runs/{prose['id']}", before).text
    assert "Zanzibar" not in all_about(site, after, prose) and "jar" not in all_about(site, after, cited)
    assert "Ask again</button>\n  </form>" in site.get(f"/conversations/{prose['conversation_id']}", after).text

    run = site.get(f"/api/v1/runs/{prose['id']}", after)
    assert (run["details"], run["row_count"], run["sql"]) == (None, None, BUYERS) and "withheld" in run["withheld"]
    assert site.post(f"/api/v1/runs/{prose['id']}/rerun", {}, after)["rows"] == [["Harbour Cafe"], ["Quay Bakery"]]


def test_the_provenance_goes_with_a_table_that_was_only_considered(site, model):
    model.says(BUYERS)
    turn = say(site, as_role("all", "cem"), "Who has bought anything, staff aside?", prompts=True)
    shown = stored(site, as_role("nopay", "cem"), turn)
    assert "salary" in turn.text and "salary" not in json.dumps(shown)
    assert shown["rows"] == turn["rows"] and "worked out is withheld" in shown["trace"][0]["notes"][0]


def test_a_value_that_was_offered_as_a_choice_is_withheld(app):
    turn = say(app, as_role("all", "eve"), "orders of zanzibar dely")
    assert turn["status"] == "clarify" and "Zanzibar Deli" in turn.text
    assert "Zanzibar Deli" not in all_about(app, as_role("north", "eve"), turn)


def test_sql_that_quotes_a_lost_value_is_withheld_everywhere(site, model):
    before, after = as_role("all", "dan"), as_role("north", "dan")
    turn, harmless = (say(site, before, f"orders of {buyer}") for buyer in ("zanzibar-deli", "harbour cafe"))
    assert "'Zanzibar Deli'" in turn["sql"]
    posted = {"answer_id": turn["id"]}
    pin, link = (site.post(route, posted, before)["id"] for route in ("/api/v1/pins", "/api/v1/links"))
    other = site.post("/api/v1/pins", {"answer_id": harmless["id"]}, before)["id"]

    follow_up = say(site, after, "and only the late ones?", conversation_id=turn["conversation_id"])
    assert "Ask the whole question" in follow_up["text"] and not model.calls
    assert say(site, after, "what about Quay Bakery?", conversation_id=harmless["conversation_id"])["rows"][0][0] == 3
    refused = [site.get(f"/api/v1/pins/{pin}", after), site.get(f"/api/v1/links/{link}", after),
               site.post("/api/v1/pins", posted, after), site.post("/api/v1/links", posted, after),
               site.post("/api/v1/feedback", {**posted, "verdict": "right"}, after)]
    assert [reply.status for reply in refused] == [403] * 5
    assert site.get(f"/answers/{turn['id']}/export.json", after)["rows"] == []
    wait_for(lambda: site.get("/api/v1/runs?kind=export", after)["runs"])
    assert "Zanzibar Deli" not in all_about(site, after, turn)
    assert site.get("/api/v1/runs?q=%27Zanzibar+Deli", after)["runs"] == []
    assert len(site.get(f"/api/v1/pins/{other}", after)["answer"]["rows"]) == 1
    assert site.get(f"/api/v1/runs/{turn['id']}", ROOT)["sql"] == turn["sql"]
    assert site.get(f"/api/v1/pins/{pin}", before)["answer"]["rows"] == turn["rows"]


def test_an_error_that_quotes_a_lost_row_is_withheld(site):
    failing = "SELECT json_extract('{}', buyer) FROM orders WHERE id = 2"
    assert "Zanzibar" in site.execute("shop", failing, as_role("all", "eve"))["detail"]
    [run] = wait_for(lambda: site.get("/api/v1/runs", as_role("north", "eve"))["runs"])
    assert (run["sql"], run["error"]) == (failing, None)


@pytest.mark.parametrize("workflow", ["askWithRetrieval", "askAcross"])
def test_workflow_results_follow(site, workflow):
    before, after = as_role("all", "fay"), as_role("north", "fay")
    job = site.post("/api/v1/workflows", {"workflow": workflow, "input": {"question": "list orders"}, "wait": True},
                    before)
    route = f"/api/v1/workflows/{job['id']}"
    assert "Zanzibar" in job.text and "footprint" not in job.text
    assert "Zanzibar" not in site.get(route, after).text and '"withheld"' in site.get(route, after).text
    assert site.get(route, before).text == job.text


def change_store(app, script):
    app.stop()
    with contextlib.closing(sqlite3.connect(app.folder / "state" / "store.db")) as store:
        store.executescript(script)
    app.start()


def test_rows_go_only_to_hooks_that_ask_and_only_while_their_owner_may_see_them(database, serve, hook):  # noqa: F811
    app = serve({**settings_for(database("sqlite", SETUP)), **hook.settings("plain"), "jobs": {"attempts": 1},
                 **hook.settings("rows", events="schedule.answered")}, env={"SECRET": SECRET})
    schedule = {"cron": "@yearly", "workflow": "askWithRetrieval", "input": {"question": "list orders"}}
    assert app.post("/api/v1/schedules", schedule, as_role("all")).status == 201
    hook.status = 500
    change_store(app, "UPDATE schedules SET next_at = 1")
    sent = {event["path"]: event for event in (hook.take(), hook.take())}
    assert "Zanzibar" in str(sent["/rows"]) and "footprint" not in str(sent)
    assert sent["/plain"]["event"] == "workflow.succeeded"

    def dead_letters():
        return [job["id"] for job in app.get("/api/v1/workflows?state=dead", ROOT)["workflows"]]

    wait_for(lambda: len(dead_letters()) == 2)
    assert hook.posts.empty() and len(app.get("/api/v1/workflows", ROOT)["workflows"]) == 3
    hook.status = 204
    app.get("/api/v1/facts", as_role("north"))
    for letter in dead_letters():
        assert "Zanzibar" not in app.get(f"/api/v1/workflows/{letter}", ROOT).text
        assert app.post(f"/api/v1/workflows/{letter}/retry", {}, ROOT).status == 202
    again = {event["path"]: event for event in (hook.take(), hook.take())}["/rows"]
    assert again["data"]["result"]["status"] == "withheld" and "Zanzibar" not in str(again)


def test_turns_with_no_record_of_their_rights_are_shown_where_that_is_safe(database, serve):
    source = database("sqlite", SETUP)
    app = serve(settings_for(source))
    pay, everyone = (say(app, as_role("all"), sql=sql) for sql in ("SELECT * FROM staff", BUYERS))
    listed, counted = (say(app, as_role("north"), sql=sql) for sql in (BUYERS, COUNT))
    change_store(app, """UPDATE turn_answers SET answer = json_remove(answer, '$.footprints');
        UPDATE run_details SET details = json_remove(details, '$.footprint'); UPDATE runs SET footprint = 'unknown'""")
    source.run("INSERT INTO orders VALUES (4, 'north', 'Pier Inn', '')")
    turns = pay, everyone, listed, counted
    assert statuses(app, as_role("all"), *turns) == ["answered"] * 4
    assert statuses(app, as_role("nopay"), *turns) == ["withheld", "answered", "answered", "answered"]
    assert statuses(app, as_role("north"), *turns) == ["answered", "withheld", "answered", "withheld"]
    assert "no record of your rights" in stored(app, as_role("north"), counted)["text"]
    details = [app.get(f"/api/v1/runs/{everyone['id']}", as_role(role))["details"] for role in ("all", "north")]
    assert details[0]["request"]["sql"] == BUYERS and details[1] is None


def test_a_clicked_value_is_not_taken_for_the_users_own_words(site, model):
    before, after = as_role("all", "fay"), as_role("north", "fay")
    buyers = Turn.start(site, before, query={"measures": [{"op": "count", "table": "orders"}],
                                             "dimensions": [{"table": "orders", "column": "buyer"}]})
    row = [row[0] for row in buyers["rows"]].index("Zanzibar Deli")
    drilled = buyers.do(row=row, choice="See the rows: orders")
    assert "Zanzibar Deli" in drilled["question"]

    buyers.headers = drilled.headers = after
    assert "Zanzibar" not in all_about(site, after, drilled) + buyers.page(row=row) + drilled.page(edit="filter.0")
    assert buyers.post(row=row, choice="See the rows: orders").status == 409
    assert site.post("/api/v1/pins", {"answer_id": drilled["id"]}, after).status == 403
    values = Turn.start(site, after, query=buyers["query"]).page(edit="filter", subject="buyer")
    assert "Quay Bakery" in values and "Zanzibar" not in values
