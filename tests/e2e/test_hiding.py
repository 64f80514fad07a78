"""What is hidden by default, and rules that must not fail open, on each engine."""

import pytest

from support.databases import PASSWORD
from support.processes import wait_for

HASH = "$2b$12$abcdefghijklmnopqrstuuABCDEFGHIJKLMNOPQRSTUVWXYZ01234"
ACCOUNTS = f"""
CREATE TABLE users (id INTEGER PRIMARY KEY, name VARCHAR(9), password_hash VARCHAR(80), legacy VARCHAR(80),
    token_count INTEGER);
INSERT INTO users VALUES (1, 'ana', 'plain-secret', '{HASH}', 7);
CREATE VIEW everyone AS SELECT * FROM users;"""
STAFF = """
CREATE TABLE staff (id INTEGER PRIMARY KEY, name VARCHAR(9), salary INTEGER,
    yearly INTEGER GENERATED ALWAYS AS (12 * salary) STORED);
INSERT INTO staff (id, name, salary) VALUES (1, 'clerk', 7654321);
CREATE TABLE desks (id INTEGER PRIMARY KEY); INSERT INTO desks VALUES (1);"""
VIEWS = """
CREATE VIEW names AS SELECT name FROM staff;
CREATE VIEW pay AS SELECT name, salary + 0 AS amount FROM staff;
CREATE VIEW top_pay AS SELECT MAX(amount) AS most FROM pay;"""
ANA, ROOT = {"X-Test-User": "ana"}, {"X-Test-User": "root"}
PROXY = {"server": {"auth": "proxy", "admins": "root"}}


@pytest.fixture
def hides_salary(new_folder):
    path = new_folder() / "app-schema.md"
    path.write_text("# Firm\n## staff\n- salary: hidden\n")
    return path


def visible(app, headers=None):
    tables = app.get("/api/v1/sources/firm", headers)["tables"]
    return {table["name"]: [column["name"] for column in table["columns"]] for table in tables}


def test_credentials_are_hidden_by_name_and_by_value(engine, database, serve):
    app = serve(database(engine, ACCOUNTS).settings("firm"), index=True)
    for table in ("users", "everyone"):
        assert app.execute("firm", f"SELECT * FROM {table}")["rows"] == [[1, "ana", 7]]
    assert app.execute("firm", "SELECT SUBSTR(legacy, 2) FROM users").status == 422
    checked = app.command("check")
    assert checked.returncode == 0, checked.stdout
    assert "users.password_hash is hidden, because it is named like a credential" in checked.stdout
    assert "users.legacy is hidden, because its values look like credentials" in checked.stdout
    page = app.get("/sources/firm").text
    assert "users.password_hash" in page and "users.legacy" in page


def test_credentials_are_hidden_before_the_source_is_indexed(engine, database, serve):
    source = database(engine, """
        CREATE TABLE devices (id INTEGER PRIMARY KEY, auth VARCHAR(40), config JSON);
        INSERT INTO devices VALUES (1, '9f86d081884c7d659a2feaa0c55ad015', '{"password": "hunter2"}');""")
    app = serve(source.settings("firm", index_rows=0), start=False)
    checked = app.command("check").stdout
    assert "devices.auth is hidden" in checked and "devices.config is hidden" in checked
    app.start()
    assert app.execute("firm", "SELECT SUBSTR(auth, 2) FROM devices").status == 422
    assert app.execute("firm", "SELECT * FROM devices")["rows"] == [[1]]


LOGINS = """
CREATE TABLE users (id INTEGER PRIMARY KEY, name VARCHAR(9), password VARCHAR(20), pin INTEGER);
INSERT INTO users VALUES (1, 'ana', 'hunter2', 4711), (2, 'ben', 'dragon', 9004);"""


def select_only(source):
    login = f"reader_{source.name}"
    source.run(f"CREATE USER {login} IDENTIFIED BY '{PASSWORD}'; GRANT SELECT ON {source.name}.* TO {login}")
    return source.server.url(source.name, login)


@pytest.mark.parametrize("index", [True, False])
def test_a_view_that_mysql_will_not_explain_loses_only_its_credentials(database, serve, index):
    source = database("mysql", LOGINS + """
        CREATE VIEW v AS SELECT id, name, password AS word, pin AS digits, CONCAT(name, ':', password) AS pair
        FROM users;""")
    app = serve(source.settings("firm", url=select_only(source)), index=index)
    assert app.execute("firm", "SELECT * FROM v ORDER BY id")["rows"] == [[1, "ana"], [2, "ben"]]


def test_a_postgresql_view_loses_a_credential_under_another_name(database, serve):
    app = serve(database("postgresql", LOGINS + """
        CREATE FUNCTION word_of(who integer) RETURNS text LANGUAGE sql
            AS 'SELECT password FROM users WHERE id = who';
        CREATE VIEW called AS SELECT id, name, word_of(id) AS word FROM users;
        CREATE VIEW twice AS SELECT u.*, UPPER(password) AS word FROM users u;""").settings("firm"))
    for view in ("called", "twice"):
        assert app.execute("firm", f"SELECT * FROM {view} ORDER BY id")["rows"] == [[1, "ana"], [2, "ben"]]


def test_a_credential_can_be_shown_on_purpose(engine, database, serve):
    app = serve(database(engine, ACCOUNTS).settings("firm", show="users.legacy"), index=True)
    assert app.execute("firm", "SELECT * FROM users")["rows"] == [[1, "ana", HASH, 7]]


def test_views_and_generated_columns_over_a_hidden_column_are_hidden(engine, database, serve, hides_salary):
    app = serve({**PROXY, **database(engine, STAFF + VIEWS).settings("firm", schema_file=hides_salary)})
    assert visible(app, ANA) == {"desks": ["id"], "names": ["name"], "staff": ["id", "name"]}
    assert app.execute("firm", "SELECT * FROM pay", ANA).status == 422
    assert "salary" not in app.get("/sources/firm", ANA).text
    assert "it is made from staff.salary" in app.get("/sources/firm", ROOT).text


def test_a_role_loses_generated_columns_with_their_base(engine, database, serve):
    role = {"access firm some": {"users": "ana", "hide": "staff.salary"}}
    app = serve({**PROXY, **database(engine, STAFF).settings("firm"), **role})
    assert app.execute("firm", "SELECT * FROM staff", ANA)["rows"] == [[1, "clerk"]]


def test_postgresql_has_more_ways_to_a_hidden_column(database, serve, hides_salary):
    source = database("postgresql", STAFF + """
        CREATE VIEW whole AS SELECT to_jsonb(s) AS everything FROM staff s;
        CREATE MATERIALIZED VIEW kept AS SELECT salary AS amount FROM staff;
        CREATE FUNCTION most() RETURNS integer LANGUAGE sql AS 'SELECT max(salary) FROM staff';
        CREATE VIEW called AS SELECT most() AS amount;
        CREATE TABLE temps () INHERITS (staff);""")
    seen = visible(serve(source.settings("firm", schema_file=hides_salary)))
    assert not {"whole", "kept", "called"} & set(seen)
    assert "salary" not in str(seen) and seen["staff"] == ["id", "name"]


def test_a_view_that_mysql_will_not_explain_is_hidden_until_shown(database, serve, hides_salary):
    source = database("mysql", STAFF + VIEWS)
    app = serve(source.settings("firm", url=select_only(source), schema_file=hides_salary, show="names"))
    assert set(visible(app)) == {"desks", "names", "staff"}


def test_a_renamed_column_closes_its_table_until_the_rule_fits(engine, database, serve, hides_salary):
    source = database(engine, STAFF.replace("12 * salary", "id"))
    app = serve(source.settings("firm", schema_file=hides_salary, refresh=1))
    assert "staff" in visible(app)
    source.run("ALTER TABLE staff RENAME COLUMN salary TO wage")
    assert "7654321" not in app.execute("firm", "SELECT wage FROM staff").text
    wait_for(lambda: visible(app) == {"desks": ["id"]})
    checked = app.command("check")
    assert checked.returncode == 1 and "staff is hidden, because line 3 of the schema_file" in checked.stdout

    hides_salary.write_text("## staff\n- wage: hidden\n")
    wait_for(lambda: visible(app).get("staff") == ["id", "name", "yearly"])


def test_a_misspelt_exclude_closes_the_source_and_says_why(database, serve):
    app = serve(database("sqlite", STAFF).settings("firm", exclude="staf"))
    refused = app.execute("firm", "SELECT * FROM staff")
    assert refused.status == 502 and "staf" not in refused.text
    assert any('"exclude" names "staf", which is no table' in record["message"] for record in app.records)
    assert 'did you mean "staff"?' in app.command("check").stdout


def test_a_filter_follows_keys_and_matches_the_user_exactly(engine, database, serve):
    source = database(engine, """
        CREATE TABLE orders (id INTEGER PRIMARY KEY, seller VARCHAR(9));
        INSERT INTO orders VALUES (1, 'ana'), (2, 'aña'), (3, 'Ana');
        CREATE TABLE parts (id INTEGER PRIMARY KEY, sale INTEGER, FOREIGN KEY (sale) REFERENCES orders (id));
        INSERT INTO parts VALUES (10, 1), (20, 2), (30, 3);
        CREATE TABLE returns (id INTEGER PRIMARY KEY, part_id INTEGER NOT NULL);
        INSERT INTO returns VALUES (100, 10), (200, 20);""")
    role = {"access firm own": {"users": "*", "rows.orders": "seller = :user"}}
    app = serve({**PROXY, **source.settings("firm"), **role})
    for table, kept in (("orders", 1), ("parts", 10), ("returns", 100)):
        assert app.execute("firm", f"SELECT id FROM {table}", ANA)["rows"] == [[kept]]
    assert "filtered through their keys: parts, returns" in app.command("check").stdout


def test_a_filter_follows_every_column_that_may_be_a_key(engine, database, serve):
    quoted = "`order`" if engine == "mysql" else '"order"'
    source = database(engine, f"""
        CREATE TABLE orders (id INTEGER PRIMARY KEY, region VARCHAR(9));
        INSERT INTO orders VALUES (1, 'north'), (2, 'south');
        CREATE TABLE {quoted} (id INTEGER PRIMARY KEY);
        CREATE TABLE parts (id INTEGER PRIMARY KEY, order_id INTEGER, paypal_order_id VARCHAR(9));
        INSERT INTO parts VALUES (1, 1, 'a'), (2, 2, 'b');
        CREATE TABLE refunds (id INTEGER PRIMARY KEY, original_order_id INTEGER);
        INSERT INTO refunds VALUES (1, 1), (2, 2);
        CREATE TABLE remarks (id INTEGER PRIMARY KEY, id_order INTEGER); INSERT INTO remarks VALUES (1, 1), (2, 2);
        CREATE TABLE labels (id INTEGER PRIMARY KEY, order_id VARCHAR(9));
        CREATE TABLE scans (id INTEGER PRIMARY KEY, label_id INTEGER);""")
    role = {"access firm north": {"users": "ana", "rows.orders": "region = 'north'"}}
    app = serve({**PROXY, **source.settings("firm"), **role})
    for table in ("parts", "refunds", "remarks"):
        assert app.execute("firm", f"SELECT id FROM {table}", ANA)["rows"] == [[1]]
    assert not {"labels", "scans"} & set(visible(app, ANA))
    checked = app.command("check").stdout
    assert "labels is hidden, because order_id may refer to the filtered rows of orders" in checked
    assert "scans is hidden, because it refers to labels" in checked


def test_an_administrator_reads_no_hidden_cell_in_an_error(database, serve):
    source = database("postgresql", "CREATE TABLE buyers (name text); INSERT INTO buyers VALUES ('Zanzibar');" + STAFF)
    roles = {"access firm all": {"users": "ana, zoe"}, "access firm some": {"users": "root", "hide": "buyers"}}
    app = serve({"server": {"auth": "proxy", "admins": "root, zoe"}, **source.settings("firm"), **roles})
    assert "Zanzibar" in app.execute("firm", "SELECT CAST(name AS integer) FROM buyers", ANA).text
    wait_for(lambda: "Zanzibar" in app.get("/api/v1/runs", {"X-Test-User": "zoe"}).text)
    run = app.get("/api/v1/runs", ROOT)["runs"][0]
    assert run["error"] is None and "hidden from you" in run["withheld"]
    for path in ("/api/v1/runs.csv", f"/api/v1/runs/{run['id']}"):
        assert "Zanzibar" not in app.get(path, ROOT).text
