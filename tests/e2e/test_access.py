"""Access rules: what each role sees of a source, by every way that leads to one."""

import json
import signal

import pytest

from support.databases import PASSWORD
from support.processes import wait_for

SETUP = """
CREATE TABLE orders (id INTEGER PRIMARY KEY, region VARCHAR(9), buyer VARCHAR(20), seller VARCHAR(40),
    remark VARCHAR(60));
INSERT INTO orders VALUES (1, 'nordic', 'Harbour Cafe', 'sam', 'The kettle arrived broken.'),
    (2, 'south', 'Zanzibar Deli', 'o''neil', 'A broken marmalade jar.'), (3, 'nordic', 'Quay Bakery', 'tom', 'Fine.');
CREATE INDEX buyers ON orders (buyer);
CREATE TABLE staff (id INTEGER PRIMARY KEY, name VARCHAR(9), salary INTEGER);
INSERT INTO staff VALUES (1, 'clerk', 7654321);
CREATE TABLE secrets (word VARCHAR(20), area VARCHAR(9)); INSERT INTO secrets VALUES ('marmalade', 'nordic');
CREATE VIEW all_orders AS SELECT * FROM orders;
CREATE VIEW order_count AS SELECT COUNT(*) AS n FROM orders;"""
NOTES = """# Shop
## orders
- remark: What the buyer said (searchable)
## staff
Who works here. Their salary is monthly.
## Examples
### List every buyer
```sql
SELECT buyer FROM orders ORDER BY id
```
"""
NORTH = {"users": "ana", "groups": "sales", "hide": "staff.salary, secrets, orders.region", "views": "order_count",
         "rows.orders": "region IN (SELECT area FROM secrets) AND region = 'nordic'"}
# Hidden values, and the filter's own words.
HIDDEN = ("Zanzibar", "7654321", "marmalade", "nordic", "area")
BUYERS = "SELECT buyer FROM orders ORDER BY id"
NORTHERN = [["Harbour Cafe"], ["Quay Bakery"]]
ANA, BEN, ROOT, SAM, ONEIL = ({"X-Test-User": name} for name in ("ana", "ben", "root", "sam", "o'neil"))
SALES = {"X-Test-User": "gil", "X-Test-Groups": "sales"}
PROXY = {"server": {"auth": "proxy", "admins": "root, ben"}}


def assert_discreet(shown):
    assert not [word for word in HIDDEN if word in str(shown)], shown


def rules(source, north=NORTH, **more):
    return {**PROXY, **source.settings("shop", **more), "access shop north": north,
            "access shop own": {"users": "sam, o'neil, x\\' OR 1=1 -- x", "rows.orders": "seller = :user"},
            "access shop all": {"users": "ben"}}


def run_job(app, user, workflow, **given):
    job = app.post("/api/v1/workflows", {"workflow": workflow, "input": given}, user)
    assert job.status == 202, job
    route = f"/api/v1/workflows/{job['id']}"
    wait_for(lambda: app.get(route, user)["state"] in ("succeeded", "dead"))
    return app.get(route, user)


@pytest.fixture(scope="module")
def notes(new_folder):
    path = new_folder() / "app-schema.md"
    path.write_text(NOTES)
    return path


@pytest.fixture(scope="module")
def app(engine, database, serve, model, notes):
    return serve({**rules(database(engine, SETUP), schema_file=notes, share="rows"), **model.settings(),
                  "pipeline": {"planner": "first"}}, index=True)


@pytest.fixture(scope="module")
def site(database, serve):
    """For what does not turn on the engine. Only ben has the second source."""
    vault = database("sqlite", "CREATE TABLE ingots (id INTEGER PRIMARY KEY); INSERT INTO ingots VALUES (1)")
    return serve({**rules(database("sqlite", SETUP)), **vault.settings("vault"), "access vault all": {"users": "ben"}},
                 index=True)


def test_typed_sql_sees_only_the_roles_part(app):
    assert app.execute("shop", BUYERS, ANA)["rows"] == app.execute("shop", BUYERS, SALES)["rows"] == NORTHERN
    assert len(app.execute("shop", BUYERS, BEN)["rows"]) == 3
    assert app.execute("shop", "SELECT * FROM staff", ANA)["rows"] == [[1, "clerk"]]
    assert app.execute("shop", "SELECT n FROM order_count", ANA)["rows"] == [[3]]
    posing = f"WITH secrets AS (SELECT 'south' AS area) {BUYERS}"
    assert app.execute("shop", posing, ANA)["rows"] == NORTHERN
    for sql in "SELECT salary FROM staff", "SELECT region FROM orders", "SELECT * FROM secrets", "TABLE all_orders":
        assert app.execute("shop", sql, ANA).status == 422


def test_a_filter_may_name_the_user(app):
    assert app.execute("shop", BUYERS, SAM)["rows"] == [["Harbour Cafe"]]
    assert app.execute("shop", BUYERS, ONEIL)["rows"] == [["Zanzibar Deli"]]
    assert app.execute("shop", BUYERS, {"X-Test-User": "x\\' OR 1=1 -- x"})["rows"] == []


def test_errors_and_headings_quote_no_hidden_row_and_no_filter(app, engine):
    fails_on_a_row = {"sqlite": "json_extract('{}', buyer)", "postgresql": "CAST(buyer AS integer) = 1",
                      "mysql": "18446744073709551615 + id > 0"}[engine]
    probe = f"SELECT id FROM orders WHERE buyer > 'A' AND CASE WHEN buyer > 'Z' THEN {fails_on_a_row} END"
    assert [app.execute("shop", probe, user).status for user in (BEN, ONEIL, ANA, SAM)] == [422, 422, 200, 200]
    for sql in ("SELECT 1 1 FROM orders", "SELECT id, FROM orders", "SELECT (SELECT MAX(id) FROM orders) IS NULL",
                "SELECT * FROM (SELECT CASE WHEN EXISTS (SELECT 1 FROM orders) THEN 1 END) AS t",
                "SELECT 18446744073709551615 + (SELECT MAX(id) FROM orders)", "SELECT are FROM orders"):
        assert_discreet(app.execute("shop", sql, ANA).text)


def test_a_filter_leaves_indexes_in_use(engine, database, serve):
    """The filter fails on order 2, so these succeed only if the engine never reads that row."""
    fails = {"sqlite": "json(remark) > 0", "postgresql": "CAST(remark AS integer) > 0",
             "mysql": "EXP(LENGTH(remark) * 100) > 0"}[engine]
    source = database(engine, SETUP + "UPDATE orders SET remark = '1' WHERE id <> 2")
    app = serve(rules(source, {"users": "ana", "rows.orders": fails}))
    assert app.execute("shop", "SELECT buyer FROM orders", ANA).status == 422
    for sql in ("SELECT buyer FROM orders WHERE id = 1",
                "SELECT o.buyer FROM orders o WHERE o.id = 1 AND LOWER(buyer) LIKE 'h%'",
                "SELECT buyer FROM orders WHERE buyer = 'Harbour Cafe' AND id + 1 > 0"):
        assert app.execute("shop", sql, ANA)["rows"] == [["Harbour Cafe"]], sql


@pytest.mark.parametrize("name, columns, test", [
    ("sqlite", "ADD COLUMN size INTEGER AS (json(word))", "size = 1"),
    ("postgresql", "ADD COLUMN object oid DEFAULT 1, ADD COLUMN debt BIGINT DEFAULT -1", "object = debt"),
    ("postgresql", """ALTER word TYPE text COLLATE "C", ADD PRIMARY KEY (word), ALTER area TYPE text COLLATE "POSIX",
        ADD FOREIGN KEY (area) REFERENCES areas""", "word > area"),
    ("postgresql", """ALTER word TYPE text COLLATE "C", ADD PRIMARY KEY (word), ALTER area TYPE text COLLATE "POSIX",
        ADD FOREIGN KEY (area) REFERENCES secrets NOT VALID""", "word = area"),
], ids=["generated", "oid", "collations", "collations of a key"])
def test_a_comparison_that_can_fail_meets_no_hidden_row(database, serve, name, columns, test):
    source = database(name, f"""{SETUP} CREATE TABLE areas (name text PRIMARY KEY); INSERT INTO areas VALUES ('nordic');
        ALTER TABLE secrets {columns}""")
    hides_all = "EXISTS (SELECT 1 FROM staff WHERE staff.name > word AND salary > 0)"
    app = serve(rules(source, {"users": "ana", "rows.secrets": hides_all}))
    sql = f"SELECT word FROM secrets WHERE {test}"
    assert app.execute("shop", sql, BEN).status == 422
    assert app.execute("shop", sql, ANA)["rows"] == []


def test_a_filter_whose_column_is_gone_gives_no_rows(engine, database, serve):
    source = database(engine, SETUP + "ALTER TABLE staff ADD region VARCHAR(9) DEFAULT 'nordic'")
    app = serve(rules(source, {"users": "ana", "rows.orders": "region = 'nordic'"}))
    assert app.execute("shop", BUYERS, ANA)["rows"] == NORTHERN
    source.run("DROP VIEW all_orders; ALTER TABLE orders DROP COLUMN region")
    for sql in ("SELECT buyer FROM staff, LATERAL orders",
                "SELECT 'nordic' AS region, buyer FROM orders",
                "SELECT (SELECT MAX(buyer) FROM orders) FROM (SELECT 'nordic' AS region) AS outside"):
        reply = app.execute("shop", sql, ANA)
        assert reply.status != 200 and "Zanzibar" not in reply.text


def test_grouping_by_a_key_is_enough(app):
    for sql, rows in {
        "SELECT o.id, buyer, COUNT(*) FROM orders o, staff GROUP BY 1 ORDER BY o.seller": [
            [1, "Harbour Cafe", 1], [3, "Quay Bakery", 1]],
        "SELECT staff.*, COUNT(*) FROM staff, orders GROUP BY staff.id": [[1, "clerk", 2]],
        "WITH t AS (SELECT RANK() OVER (ORDER BY s.name) FROM staff s GROUP BY s.id) SELECT * FROM t": [[1]],
    }.items():
        assert app.execute("shop", sql, ANA)["rows"] == rows


def test_a_window_over_tables_with_hidden_columns_is_right(engine, database, serve):
    app = serve(rules(database(engine, SETUP + "INSERT INTO staff VALUES (2, 'cook', 1), (3, 'boss', 1)"),
                      {"users": "ana", "hide": "staff.salary"}))
    sql = """SELECT MAX(pairs.id) OVER (ORDER BY staff.id) FROM orders LEFT JOIN staff ON staff.id = orders.id
        CROSS JOIN (SELECT b.id FROM staff JOIN staff b ON b.id = staff.id, staff c) pairs"""
    assert app.execute("shop", sql, ANA)["rows"] == [[3]] * 27


def test_postgresql_tells_nothing_by_its_statistics_or_a_failing_filter(database, serve):
    source = database("postgresql", SETUP + """
        INSERT INTO orders SELECT n, 'south', 'Zanzibar Deli' FROM generate_series(10, 200) AS n; ANALYZE;
        INSERT INTO staff VALUES (2, 'boss', 1987654), (3, 'ana', 1); UPDATE staff SET salary = 2 WHERE id = 1""")
    app = serve(rules(source, {**NORTH, "rows.staff": "make_date(2000, salary, 1) IS NOT NULL"}))
    # A pattern that ends in its escape character fails on a value that fits up to there.
    statuses = [app.execute("shop", f"SELECT id FROM orders WHERE buyer LIKE '{start}\\'", ANA).status
                for start in ("Za_z", "Zb_z", "Qu_y")]
    assert statuses == [200, 200, 422]
    assert app.execute("shop", "SELECT id FROM staff", ANA)["detail"] == "date field value out of range…"


def test_the_cache_keeps_roles_and_users_apart(app, model):
    model.says(BUYERS)
    for question in "List every buyer", "Who has bought anything lately, roughly?":
        for cached in False, True:
            answers = [app.ask(question, user) for user in (BEN, ANA, SAM, ONEIL)]
            assert [answer["rows"] for answer in answers[1:]] == [NORTHERN, [["Harbour Cafe"]], [["Zanzibar Deli"]]]
            assert [answer["cached"] for answer in answers] == [cached] * 4
        assert app.ask(question, SALES)["cached"]


def test_only_visible_values_are_recognised(app, model):
    for user in ANA, SAM:
        answer = app.ask("orders of harbour cafe", user)
        assert (answer["origin"], len(answer["rows"])) == ("planner", 1) and "'Harbour Cafe'" in answer["sql"]
    model.says("SELECT id FROM orders WHERE buyer = 'zanzibar deli'")
    hidden = app.ask("orders of zanzibar deli", ANA, level="advanced")
    assert model.calls and not hidden["rows"]
    assert_discreet([hidden.text, [call.prompt for call in model.calls]])
    assert "salary" not in model.calls[0].prompt


def test_passages_come_from_visible_rows(app):
    answer = app.ask("Which remarks mention something broken?", ANA, strategy="vector_only")
    assert [passage["text"] for passage in answer["evidence"]] == ["The kettle arrived broken."]


def test_the_registry_and_its_pages_hide_too(app):
    tables = {table["name"]: table for table in app.get("/api/v1/sources/shop", ANA)["tables"]}
    assert sorted(tables) == ["order_count", "orders", "staff"]
    assert (tables["orders"]["row_estimate"], tables["staff"]["description"]) == (None, "Who works here.")
    for route in "/", "/api/v1/sources/shop", "/sources/shop", "/sources/shop/table?name=staff":
        page = app.get(route, ANA)
        assert page.status == 200
        assert not [word for word in ("salary", "secrets", "all_orders", "nordic") if word in page.text], route


def test_a_source_with_no_role_does_not_exist(site):
    assert site.execute("vault", "SELECT 1", ANA).text == site.execute("nowhere", "SELECT 1", ANA).text.replace(
        "nowhere", "vault")
    for user in ANA, ROOT:
        assert site.ask("How many ingots are there?", user, source="vault").status == 404
        for route in "/", "/sources", "/api/v1/sources", "/readyz":
            assert site.get(route, user).status == 200 and "vault" not in site.get(route, user).text
    assert site.ask("How many ingots are there?", BEN)["source"] == "vault"
    assert "vault" not in site.ask("How many ingots are there?", ANA).text
    assert "ask an administrator" in site.ask("How many orders are there?", ROOT)["detail"]


def test_jobs_pins_exports_and_reruns_have_their_owners_rights(site):
    across = run_job(site, SALES, "askAcross", question="How many orders are there?")["result"]
    assert ([answer["rows"] for answer in across["answers"]], across["failed"]) == ([[[2]]], [])
    elsewhere = {"workflow": "askAcross", "input": {"question": "x", "sources": ["vault"]}}
    assert site.post("/api/v1/workflows", elsewhere, SALES).status == 404

    answer = site.ask("How many orders are there?", SALES)
    pin = site.post("/api/v1/pins", {"answer_id": answer["id"]}, SALES)
    assert site.get(f"/api/v1/pins/{pin['id']}", SALES)["answer"]["rows"] == [[2]]
    assert run_job(site, SALES, "askPinned", pin=pin["id"])["result"]["rows"] == [[2]]
    assert site.get(f"/answers/{answer['id']}/export.csv", SALES).text.split()[-1] == "2"
    whole = site.ask("How many orders are there?", BEN, source="shop")
    assert site.post(f"/api/v1/runs/{whole['id']}/rerun", {}, ROOT).status == 404
    assert site.get(f"/api/v1/runs/{whole['id']}", ROOT).json.get("details") is None


def test_a_learnt_example_keeps_its_values_from_other_roles(site):
    answer = site.ask("How many orders are there?", BEN, source="shop")
    correction = {"answer_id": answer["id"], "verdict": "wrong",
                  "sql": "SELECT id FROM orders WHERE buyer LIKE 'Zanzibar%'"}
    approve = f"/api/v1/feedback/{site.post('/api/v1/feedback', correction, BEN)['id']}/approve"
    assert site.post(approve, {"question": "What did our best buyer order?"}, ROOT).status == 404
    assert site.post(approve, {"question": "What did our best buyer order?"}, BEN).status == 200
    assert site.ask("What did our best buyer order?", BEN, source="shop")["origin"] == "verified"
    assert_discreet([site.ask("What did our best buyer order?", ANA).text, site.get("/api/v1/sources/shop", ANA).text])

    correction["sql"] = "SELECT id FROM orders WHERE id - 1 = 1"
    approve = f"/api/v1/feedback/{site.post('/api/v1/feedback', correction, BEN)['id']}/approve"
    assert site.post(approve, {"question": "What did Zanzibar Deli buy?"}, BEN).status == 200
    assert_discreet(site.get("/api/v1/sources/shop", ANA).text)

    own = site.ask("How many orders are there?", ANA)
    guess = {"answer_id": own["id"], "verdict": "wrong", "sql": "SELECT salary FROM staff"}
    assert site.post("/api/v1/feedback", guess, ANA).status == 422


def test_the_command_line_is_unrestricted_unless_it_names_a_user(site):
    def count(*options):
        done = site.command("ask", "--source", "shop", "--format", "json", *options, "How many orders are there?")
        return json.loads(done.stdout)["rows"][0][0] if done.returncode == 0 else done.stderr

    assert [count(), count("--user", "sam"), count("--user", "zoe", "--group", "sales")] == [3, 1, 2]
    assert 'no source "shop"' in count("--user", "zoe") and "needs --user" in count("--group", "sales")


def test_a_reload_that_shrinks_rights_withholds_turns_and_nothing_runs_with_the_old_ones(database, serve):
    source = database("sqlite", SETUP)
    app = serve(rules(source, {"users": "ana"}), index=True)
    turn = app.post("/api/v1/reasoning/chat", {"question": "How many orders are there?"}, ANA)
    app.configure(rules(source))
    app.signal(signal.SIGHUP)
    wait_for(lambda: app.get(f"/answers/{turn['id']}/export.csv", ANA).text.split()[-1] == "2")
    wait_for(lambda: app.get(f"/api/v1/conversations/{turn['conversation_id']}", ANA)["turns"][0]["rows"] == [])


def test_no_job_runs_for_a_removed_or_a_nameless_owner(database, serve):
    """Each job dies of a missing file, and is retried under new settings."""
    source = database("sqlite", SETUP)
    broken = {"source shop": {"url": source.url + ".gone"}, "jobs": {"attempts": 1}}
    app = serve(broken)
    jobs = [run_job(app, {}, "askWithRetrieval", question="How many orders are there?")]
    app.configure({**broken, **PROXY})
    app.restart()
    jobs.append(run_job(app, SALES, "askWithRetrieval", question="How many orders are there?"))
    removed = app.command("user", "remove", "gil")
    assert removed.returncode == 0, removed.stderr
    app.configure({**PROXY, **source.settings("shop"), "access shop all": {"users": "*"}})
    app.restart()
    for job, code in zip(jobs, ("not_found", "forbidden")):
        route = f"/api/v1/workflows/{job['id']}"
        assert app.post(route + "/retry", {}, ROOT).status == 202
        wait_for(lambda: app.get(route, ROOT)["state"] == "dead")
        assert app.get(route, ROOT)["error"]["code"] == code


def test_a_filter_that_stops_running_closes_the_source(engine, database, serve):
    source = database(engine, SETUP)
    app = serve(rules(source, refresh=1))
    supplied = "SELECT (SELECT COUNT(*) FROM orders) FROM (SELECT 'nordic' AS region) AS outside"
    assert app.execute("shop", supplied, ANA)["rows"] == [[2]]
    source.run("DROP VIEW all_orders; ALTER TABLE orders RENAME COLUMN region TO place")
    assert app.execute("shop", supplied, ANA).status != 200
    wait_for(lambda: app.execute("shop", supplied, ANA).status == 502)
    assert_discreet(app.execute("shop", BUYERS, ANA).text)
    assert app.execute("shop", BUYERS, SAM).status == 200

    checked = app.command("check")
    line = 1 + next(n for n, text in enumerate(app.config.read_text().split("\n")) if "nordic" in text)
    assert checked.returncode == 1 and f"rowsay.conf:{line}: the filter on orders does not run" in checked.stdout
    source.run("ALTER TABLE orders RENAME COLUMN place TO region")
    wait_for(lambda: app.execute("shop", BUYERS, ANA).status == 200)


@pytest.mark.parametrize("kind, more, hidden, kept", [
    ("sqlite", "CREATE VIRTUAL TABLE copy USING fts5(buyer, content = orders)", ["copy", "copy_data"], []),
    ("postgresql", """CREATE TABLE heirs () INHERITS (orders); CREATE MATERIALIZED VIEW copy AS TABLE orders;
        CREATE TABLE parts (n int) PARTITION BY LIST (n); CREATE TABLE part PARTITION OF parts DEFAULT""",
     ["heirs", "copy", "part"], ["parts"]),
    ("mysql", "CREATE TABLE a (n INT) ENGINE = MyISAM; CREATE TABLE copy (n INT) ENGINE = MERGE UNION = (a)", ["copy"],
     ["a"])])
def test_other_ways_to_a_tables_rows_are_hidden(kind, more, hidden, kept, database, serve):
    app = serve(rules(database(kind, SETUP + more)))
    statuses = {name: app.execute("shop", f"SELECT * FROM {name}", ANA).status for name in ["orders", *kept, *hidden]}
    assert statuses == {name: 422 if name in hidden else 200 for name in statuses}


@pytest.mark.parametrize("kind", ["postgresql", "mysql"])
def test_a_role_with_its_own_login_sees_what_that_may(kind, database, serve):
    source = database(kind, SETUP)
    login = {"postgresql": "PASSWORD", "mysql": "IDENTIFIED BY"}[kind]
    source.run(f"CREATE USER branch {login} '{PASSWORD}'; GRANT SELECT ON orders TO branch;"
               "GRANT SELECT (id, name) ON staff TO branch")
    north = {"users": "ana", "url": source.server.url(source.name, "branch")}
    if kind == "postgresql":
        source.run("ALTER TABLE orders ENABLE ROW LEVEL SECURITY; CREATE POLICY own ON orders USING (id <> 2)")
    else:
        north["rows.orders"] = "id <> 2"
    app = serve(rules(source, north), index=True)
    assert [table["name"] for table in app.get("/api/v1/sources/shop", ANA)["tables"]] == ["orders", "staff"]
    assert app.execute("shop", "SELECT * FROM staff", ANA)["rows"] == [[1, "clerk"]]
    assert app.execute("shop", BUYERS, ANA)["rows"] == NORTHERN
    assert len(app.ask("orders of harbour cafe", ANA)["rows"]) == 1
    assert "Zanzibar" not in app.ask("orders of zanzibar deli", ANA).text
    assert "access shop north: tables 2" in app.command("check").stdout


def test_check_warns_of_a_role_that_is_never_reached(database, config, rowsay):
    settings = {**rules(database("sqlite", SETUP)),
                "access shop late": {"users": "ana", "groups": "sales", "views": "x"}}
    checked = rowsay("check", "--config", config(settings))
    assert checked.returncode == 0
    for warning in 'user "ana" never gets this role', 'group "sales" never', 'no table "x"', "lists them: all_orders":
        assert warning in checked.stdout


@pytest.mark.parametrize("change, message", [
    ({"server": {"auth": "none"}}, "set auth to proxy or local"),
    ({"access shop all": {"users": "ben", "password_env": "HOME"}}, 'needs a "url"'),
    ({"access shop all": {"users": "ben", "url": "mysql://reader@127.0.0.1/shop"}}, "the source's own database")])
def test_rules_that_could_not_hold_are_refused_at_start(change, message, database, config, rowsay):
    served = rowsay("serve", "--config", config({**rules(database("sqlite")), **change}))
    assert served.returncode == 1 and message in served.stderr.replace('\\"', '"')


def test_a_rule_on_a_hidden_column_is_never_ignored(database, serve, new_folder):
    source = database("sqlite", """
        CREATE TABLE orders (id INTEGER PRIMARY KEY, stage TEXT);
        INSERT INTO orders VALUES (1, 'paid'), (2, 'paid'), (3, 'cancelled');
        CREATE TABLE parcels (id INTEGER PRIMARY KEY, order_id INTEGER NOT NULL REFERENCES orders);
        INSERT INTO parcels VALUES (1, 1), (2, 3);
        CREATE TABLE depots (id INTEGER PRIMARY KEY); INSERT INTO depots VALUES (1)""")
    path = new_folder() / "app-schema.md"
    path.write_text("# Shop\nLeave cancelled orders out of every figure.\n")
    app = serve({**PROXY, **source.settings("shop", schema_file=path), "access shop all": {"users": "ben"},
                 "access shop column": {"users": "ana", "hide": "orders.stage"},
                 "access shop table": {"users": "o'neil", "hide": "orders"},
                 "access shop filter": {"users": "sam", "hide": "orders.stage", "rows.orders": "stage <> 'cancelled'"}},
                index=True)
    for user in BEN, SAM:
        assert [app.ask(f"how many {rows}", user)["rows"] for rows in ("orders", "parcels")] == [[[2]], [[1]]]
    for user, rows in (ANA, "orders"), (ANA, "parcels"), (ONEIL, "parcels"):
        answer = app.ask(f"how many {rows}", user)
        assert answer["status"] == "unanswered" and "hidden from your role" in answer["text"]
        assert "cancelled" not in answer.text and "stage" not in answer["text"]
    assert app.ask("how many depots", ANA)["rows"] == [[1]]
