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
    login = f"reader_{source.name}"
    source.run(f"CREATE USER {login} IDENTIFIED BY '{PASSWORD}'; GRANT SELECT ON {source.name}.* TO {login}")
    url = source.server.url(source.name, login)
    app = serve(source.settings("firm", url=url, schema_file=hides_salary, show="names"))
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
