"""Trino itself. Only scripts/test --trino runs these."""

import contextlib
import csv
import io
import os
import signal

import pytest

from compiler import comparable
from support.databases import ADMIN, PASSWORD
from support.processes import wait_for
from support.trino import notes_with_keys

ANA = {"X-Test-User": "ana"}
ENDLESS = "SELECT MAX(quantity) AS {} FROM tpch.sf1.lineitem, UNNEST(sequence(1, 9999)) AS t (n) WHERE n > orderkey"
TPCH_KEYS = [(table, column, "primary key") for table, column in [
    ("region", "regionkey"), ("nation", "nationkey"), ("customer", "custkey"), ("supplier", "suppkey"),
    ("part", "partkey"), ("orders", "orderkey"), ("lineitem", "orderkey"), ("lineitem", "linenumber"),
    ("partsupp", "partkey"), ("partsupp", "suppkey")]]
TPCH_NOTES = """
## lineitem
| Column | Role |
|---|---|
| shipdate | timestamp |

## Terms
- **revenue**: `SUM(lineitem.extendedprice * (1 - lineitem.discount))`
"""
BY_CUSTOMER = "FROM orders o JOIN customer c USING (custkey) JOIN nation n USING (nationkey)"
QUESTIONS = {
    "How many customers are there?": "SELECT COUNT(*) FROM customer",
    "How many orders in 1995?": "SELECT COUNT(*) FROM orders WHERE year(orderdate) = 1995",
    "orders per month in 1996": "SELECT substr(CAST(orderdate AS varchar), 1, 7), COUNT(*) FROM orders"
                                " WHERE year(orderdate) = 1996 GROUP BY 1",
    "number of customers by mktsegment": "SELECT mktsegment, COUNT(*) FROM customer GROUP BY 1",
    "average acctbal of suppliers": "SELECT AVG(acctbal) FROM supplier",
    "How many suppliers are in Germany?": "SELECT COUNT(*) FROM supplier JOIN nation n USING (nationkey)"
                                          " WHERE n.name = 'GERMANY'",
    "How many customers are in Asia?": "SELECT COUNT(*) FROM customer JOIN nation USING (nationkey)"
                                       " JOIN region r USING (regionkey) WHERE r.name = 'ASIA'",
    "top 3 nations by number of orders": f"SELECT n.name, COUNT(*) {BY_CUSTOMER} GROUP BY 1 ORDER BY 2 DESC LIMIT 3",
    "revenue by shipmode in 1994": "SELECT shipmode, SUM(extendedprice - extendedprice * discount) FROM lineitem"
                                   " WHERE year(shipdate) = 1994 GROUP BY 1",
    "How many customers have no orders?": "SELECT COUNT(*) FROM customer"
                                          " WHERE custkey NOT IN (SELECT custkey FROM orders)",
    "median size of parts": "SELECT AVG(size) FROM (SELECT size FROM part ORDER BY 1 OFFSET 999 LIMIT 2)",
    "revenue per year": "SELECT CAST(year(shipdate) AS varchar), SUM(extendedprice * (1 - discount)) FROM lineitem"
                        " GROUP BY 1",
}
VALUES = [
    ("BIGINT '-9223372036854775808'", "integer", "-9223372036854775808"), ("0.1e0", "float", 0.1),
    ("DECIMAL '12345678901234567890.123456789012345670'", "decimal", "12345678901234567890.123456789012345670"),
    ("REAL '1.1'", "float", 1.1), ("1e300", "float", 1e300), ("nan()", "float", "NaN"), ("true", "boolean", "true"),
    ("'é😀' || chr(0) || '\\'", "text", "é😀\0\\"), ("X'00ff'", "bytes", "\\x00ff"), ("CAST(NULL AS date)", "date", None),
    ("TIMESTAMP '2025-03-01 23:59:59.999999999'", "timestamp", "2025-03-01 23:59:59.999999999"),
    ("TIMESTAMP '2025-03-01 10:00:00.000 Asia/Kolkata'", "timestamp", "2025-03-01 10:00:00 Asia/Kolkata"),
    ("TIME '10:00:00.50+02:00'", "time", "10:00:00.5+02:00"), ("INTERVAL '3' DAY", "other", "3 00:00:00.000"),
    ("JSON '{\"a\": [1]}'", "json", '{"a":[1]}'), ("map(ARRAY['k'], ARRAY[ARRAY[1, NULL]])", "json", '{"k":[1,null]}'),
    ("ARRAY[CAST(ROW(1, 'b') AS row(x integer, y varchar))]", "json", '[{"x":1,"y":"b"}]'),
]


@pytest.fixture(scope="module")
def crm(database):
    crm = database("trino", """
        CREATE TABLE accounts (id INTEGER PRIMARY KEY, custkey BIGINT, owner VARCHAR(9), margin DECIMAL(6, 2));
        INSERT INTO accounts VALUES (1, 1, 'ana', 1.00), (2, 2, 'ana', 1.01), (3, 4, 'bo', 76.54);
        CREATE VIEW margins AS SELECT id, margin FROM accounts""")
    crm.rows("""CREATE TABLE posts COMMENT 'What we wrote' AS SELECT 'Lima' town, ARRAY['tax', 'law'] tags,
                ARRAY[X'00'] seals, CAST(ROW(1) AS row(a int)) place, JSON '{}' extra, true is_public,
                UUID '12151fd2-7586-11e9-8f9e-2a86e4085a59' token_of_post""")
    return crm


@pytest.fixture(scope="module")
def trino(crm):
    return crm.server


@pytest.fixture(scope="module")
def tpch(trino, serve, new_folder):
    notes = new_folder() / "app-schema.md"
    notes.write_text(notes_with_keys(None, TPCH_KEYS) + TPCH_NOTES)
    return serve({"source tpch": {"url": trino.url("tpch/tiny"), "schema_file": notes, "index_timeout": 120,
                                  "timeout": 120, "refresh": 3600, "index_rows": 3000}}, index=True)


@pytest.fixture(scope="module")
def large(trino, serve):
    shared = {"url": trino.url("tpch/sf1"), "include": "lineitem", "index_rows": 100, "refresh": 3600}
    return serve({"source large": {**shared, "timeout": 600, "max_rows": 10}, "source hasty": {**shared, "timeout": 10},
                  "server": {"workers": 1}})


def states(trino, word):
    return [state for state, in trino.rows("default", "SELECT COALESCE(error_code, state) FROM system.runtime.queries"
                                                      f" WHERE source = 'rowsay' AND query LIKE '%{word}%'")]


@pytest.mark.parametrize("question", QUESTIONS)
def test_questions_on_tpch(tpch, trino, question):
    answer = tpch.ask(question)
    assert answer["status"] == "answered", answer
    expected = trino.rows("default", QUESTIONS[question].replace("FROM ", "FROM tpch.tiny.")
                          .replace("JOIN ", "JOIN tpch.tiny.").replace("tpch.tiny.(", "("))
    assert sorted(comparable(answer["rows"])) == [pytest.approx(row) for row in sorted(comparable(expected))]


def test_values_are_faithful(tpch):
    reply = tpch.execute("tpch", "SELECT " + ", ".join(sql for sql, *_ in VALUES))
    assert list(zip((column["type"] for column in reply["columns"]), reply["rows"][0])) == [row[1:] for row in VALUES]


def test_errors_keep_the_engines_words(tpch):
    assert "Column 'nope' cannot be resolved" in tpch.execute("tpch", "SELECT nope FROM nation")["detail"]
    assert "Division by zero" in tpch.execute("tpch", "SELECT 1 / regionkey FROM region")["detail"]
    assert tpch.execute("tpch", "SELECT COUNT(*) FROM region limit (a, b, c), tpch.sf1.region").status == 422


def test_an_export_has_the_rows_of_all_pages(tpch):
    columns = [{"table": "lineitem", "column": name} for name in ("orderkey", "linenumber", "comment", "shipdate")]
    answer = tpch.post("/api/v1/query", {"source": "tpch", "query": {"table": "lineitem", "dimensions": columns}})
    reply = tpch.get(f"/answers/{answer['id']}/export.csv")
    rows = list(csv.reader(io.StringIO(reply.text)))[1:]
    assert len(rows) == len({(row[0], row[1]) for row in rows}) == 60175


def test_the_row_limit_and_the_timeout_stop_the_query(large, trino):
    word = f"capped_{large.pid}"
    reply = large.execute("large", f"SELECT orderkey AS {word} FROM lineitem")
    assert (len(reply["rows"]), reply["truncated"]) == (10, True)
    wait_for(lambda: states(trino, word) == ["USER_CANCELED"])
    wait_for(lambda: large.execute("hasty", "SELECT COUNT(*) FROM lineitem WHERE false").status == 200)
    word = f"late_{large.pid}"
    reply = large.execute("hasty", ENDLESS.format(word))
    assert reply["code"] == "sql_timeout", reply
    wait_for(lambda: states(trino, word) in (["USER_CANCELED"], ["EXCEEDED_TIME_LIMIT"]))


@pytest.mark.parametrize("ending", ["left", "killed"])
def test_a_leaving_client_or_a_killed_worker_leaves_no_query(large, trino, ending):
    word = f"{ending}_{large.pid}"
    body = {"source": "large", "sql": ENDLESS.format(word)}
    with contextlib.closing(large.send("POST", "/api/v1/sql/execute", body)):
        wait_for(lambda: states(trino, word) == ["RUNNING"])
        for child in large.children if ending == "killed" else []:
            os.kill(child, signal.SIGKILL)
    wait_for(lambda: states(trino, word) == ["USER_CANCELED"])


def test_sign_in_over_tls(trino, config, rowsay):
    secrets = {"PASSWORD": PASSWORD, "TOKEN": trino.token("ana"), "WRONG": trino.token("ana")[:-4] + "AAAA"}
    cases = [(trino.tls_url(ADMIN), "PASSWORD", ", over TLS"),
             (trino.tls_url("ana", "&auth=token"), "TOKEN", ", over TLS"),
             (trino.tls_url("", "&auth=token"), "TOKEN", ", over TLS"),
             (trino.tls_url(ADMIN), "WRONG", "refused the login"),
             (trino.tls_url("ana", "&auth=token"), "WRONG", "refused the login"),
             (trino.tls_url(ADMIN), None, "refused the login"),
             (trino.tls_url(ADMIN).partition("&sslrootcert")[0], "PASSWORD", "not trusted"),
             (trino.url("tpch/tiny"), "PASSWORD", "only over TLS")]
    settings = config({f"source s{number}": {"url": url, "timeout": 120,
                                             **({"password_env": secret} if secret else {})}
                       for number, (url, secret, _) in enumerate(cases)})
    said = rowsay("check", "--config", settings, env=secrets).stdout
    print(said)
    for number, (*_, words) in enumerate(cases):
        assert words in next(line for line in said.splitlines() if f"source s{number}:" in line)
    assert not any(secret in said for secret in secrets.values())


def test_a_login_with_few_rights_sees_its_own_tables(trino, serve):
    app = serve({"source own": {"url": trino.url("tpch/tiny", "clerk"), "timeout": 120}})
    assert [table["name"] for table in app.get("/api/v1/sources/own")["tables"]] == ["nation"]
    assert app.execute("own", "SELECT COUNT(*) FROM nation")["rows"] == [[25]]


def test_nested_types_and_averages(crm, serve):
    app = serve(crm.settings("crm"), index=True)
    tables = {table["name"]: table for table in app.get("/api/v1/sources/crm")["tables"]}
    assert (tables["posts"]["description"], tables["margins"]["kind"]) == ("What we wrote", "view")
    assert app.ask("How many posts are there in Lima?")["rows"] == [[1]]
    assert app.ask("How many posts are public?")["rows"] == [[1]]
    has_tag = {"op": "has_item", "args": [{"table": "posts", "column": "tags"}, "law"]}
    assert app.post("/api/v1/query", {"source": "crm", "query": {"measures": [{"op": "count", "table": "posts"}],
                                                                 "filter": has_tag}})["rows"] == [[1]]
    assert app.ask("average margin of accounts with owner ana")["rows"] == [[pytest.approx(1.005)]]


def test_decimals_keep_their_digits(crm, model, serve, new_folder):
    notes = new_folder() / "app-schema.md"
    notes.write_text("## Terms\n"
                     "- **lead**: `accounts.margin - (SELECT AVG(a.margin) FROM accounts a WHERE a.id < 3)`\n")
    app = serve({**crm.settings("crm", schema_file=notes), **model.settings(), "pipeline": {"planner": "off"}})
    query = {"measures": [{"op": "min", "args": [{"term": "lead"}]}]}
    assert app.post("/api/v1/query", {"source": "crm", "query": query})["rows"] == [[pytest.approx(-0.005)]]
    model.says("SELECT AVG(CASE WHEN owner = 'bo' THEN 1.0 ELSE 0 END), FLOOR(MAX(margin) / 76.55) FROM accounts")
    assert app.ask("What share of the accounts does bo own?")["rows"] == [[pytest.approx(1 / 3), 0]]


def test_joins_and_access_rules_across_catalogs(crm, trino, serve, new_folder):
    accounts, notes = f"staging.{crm.name}.accounts", new_folder() / "app-schema.md"
    notes.write_text(notes_with_keys(None, [*TPCH_KEYS, (accounts, "custkey", "references customer.custkey")]))
    app = serve({"source all": {"url": trino.url("tpch/tiny") + f"?schemas=staging.{crm.name}", "schema_file": notes,
                                "index_rows": 100, "index_timeout": 120, "timeout": 120},
                 "server": {"auth": "proxy"}, "access all everyone": {"users": "bo"},
                 "access all own": {"users": "ana", "hide": f"{accounts}.margin, supplier", "views": accounts,
                                    f"rows.{accounts}": "owner = :user", "rows.nation": "name = 'PERU'"}}, index=True)
    answer = app.ask("total margin of accounts by mktsegment", {"X-Test-User": "bo"})
    assert sorted(answer["rows"]) == [["AUTOMOBILE", "1.01"], ["BUILDING", "1.00"], ["MACHINERY", "76.54"]]
    for name in (accounts, f"{crm.name}.accounts"):
        assert app.execute("all", f"SELECT * FROM {name} ORDER BY id", ANA)["rows"] == [[1, 1, "ana"], [2, 2, "ana"]]
    # The connector lists PostgreSQL's view as a table, so only tables that `views` names are open.
    for sql in (f"TABLE staging.{crm.name}.margins", f"SELECT margin FROM {accounts}", "TABLE tiny.supplier",
                f"TABLE memory.{crm.name}.accounts"):
        assert app.execute("all", sql, ANA).status == 422
    [(count,)] = trino.rows("default", "SELECT COUNT(*) FROM tpch.tiny.orders JOIN tpch.tiny.customer USING (custkey)"
                                       " WHERE nationkey = 17")
    assert app.ask("How many orders are there?", ANA)["rows"] == [[int(count)]]
