"""The guard in front of real engines, on a superuser's login. tests/unit/sql has the long tables of refusals."""

import pytest

SETUP = """
CREATE TABLE bikes (id INTEGER PRIMARY KEY, km INTEGER, last_update DATE, note VARCHAR(40));
INSERT INTO bikes VALUES (1, 10, '2024-01-31', 'drop bars'), (2, 20, '2024-03-01', 'basket');
CREATE INDEX by_km ON bikes (km);
CREATE TABLE staff (id INTEGER PRIMARY KEY, name VARCHAR(9), pay INTEGER);
INSERT INTO staff VALUES (1, 'clerk', 7654321);
CREATE INDEX by_pay ON staff (pay);
"""
MORE_SETUP = {
    "sqlite": "CREATE VIRTUAL TABLE manuals USING fts5(body); INSERT INTO manuals VALUES ('oil the chain');",
    "postgresql": """CREATE SEQUENCE tickets; CREATE TYPE mood AS ENUM ('glad'); CREATE TABLE riders (mood mood);
        CREATE FUNCTION fare(km integer) RETURNS integer RETURN km * 2;
        CREATE FUNCTION pay(bikes) RETURNS integer RETURN (SELECT pay FROM staff);""",
    "mysql": """/*M! CREATE SEQUENCE tickets */; CREATE FULLTEXT INDEX by_note ON bikes (note);
        CREATE FUNCTION fare(km INTEGER) RETURNS INTEGER DETERMINISTIC RETURN km * 2;""",
}
APP_SCHEMA = "## staff\n\n| Column | Meaning | Role |\n|---|---|---|\n| pay | A year's pay | hidden |\n"

# Each query, with its first cell.
ORDINARY = {
    "all": [
        ("-- how far?\nselect /* delete */ SUM(km) FROM bikes;;\n", 30),
        ("SELECT 'x; DROP TABLE bikes' AS into_x, last_update FROM bikes", "x; DROP TABLE bikes"),
        ("WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 4) SELECT SUM(n.i) FROM n", 10),
        ("WITH bikes AS (SELECT 7 AS km), b AS (SELECT km FROM bikes) SELECT (SELECT km FROM b)", 7),
        ("SELECT SUM(km) OVER w, RANK() OVER v FROM bikes WINDOW w AS (ORDER BY id), v AS (ORDER BY km)", 10),
        ("SELECT id, km FROM bikes EXCEPT SELECT 1, 10 INTERSECT SELECT id, km FROM bikes ORDER BY 1, 2", 2),
        ("SELECT 1, 2 FROM bikes EXCEPT VALUES {row}(3, 4), {row}(5, 6)", 1),
        ("SELECT COUNT(*) FROM (bikes a JOIN bikes b USING (id)) LEFT JOIN staff s ON (s.id IN (a.id, 3))", 2),
        ("SELECT CASE WHEN (km > 5) THEN (CAST(km AS CHAR(2))) ELSE (NULL) END FROM bikes ORDER BY (id)", "10"),
        ("SELECT REPLACE(note, 'b', 'c') FROM bikes WHERE NOT (id BETWEEN (0) AND (1)) AND note LIKE ('b%')", "casket"),
        ("SELECT COUNT(*) FROM {schema}.bikes WHERE EXISTS (SELECT {schema}.bikes.id)", 2),
    ],
    "postgresql": [
        ("(SELECT fare(km) FROM bikes) UNION (VALUES (99)) ORDER BY 1 FETCH FIRST 1 ROW ONLY", 20),
        ("SELECT n FROM bikes, LATERAL generate_series(km, 10) WITH ORDINALITY g (n, i)", 10),
        ("SELECT EXTRACT(year FROM last_update AT TIME ZONE 'UTC')::int, CURRENT_DATE, LOCALTIME(0) FROM bikes", 2024),
        ("SELECT TRIM(BOTH 'x' FROM 'xax') || SUBSTRING('abc' FROM 2 FOR 1) || OVERLAY('a' PLACING 'c' FROM 1)", "abc"),
        ("SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY km) FILTER (WHERE km IS DISTINCT FROM 1) FROM bikes", 15),
        ("SELECT DISTINCT ON (1) GROUPING(id), GREATEST(1, 2) FROM bikes GROUP BY ROLLUP (id) ORDER BY 1", 0),
        ("SELECT e.value ->> 'a' FROM jsonb_array_elements($$[{\"a\": 1}]$$) e WHERE e.value ? 'a'", "1"),
        ("SELECT id FROM bikes WHERE to_tsvector('english'::regconfig, note) @@ plainto_tsquery('bar')", 1),
        ("SELECT (ARRAY[-1, 2])[2:2]::text WHERE 'a' SIMILAR TO 'a' AND 'a' ILIKE ANY ('{A}') AND B'1' IS NOT NULL",
         "{2}"),
        ("SELECT 'glad'::mood, (b).km, b.* FROM bikes b TABLESAMPLE SYSTEM (100) REPEATABLE (0)", "glad"),
        ("SELECT a FROM XMLTABLE('/a' PASSING XMLELEMENT(NAME a, 3) COLUMNS a int PATH '.')", 3),
        ("SELECT note COLLATE \"C\", INTERVAL '1' DAY, make_interval(days => 1) FROM bikes ORDER BY 1", "basket"),
    ],
    "mysql": [
        ("(SELECT fare(km) FROM bikes) UNION (SELECT 99 FROM DUAL) ORDER BY 1 LIMIT 0, 1 # the least", 20),
        ("SELECT STRAIGHT_JOIN MIN(b.km) FROM bikes b FORCE INDEX (by_km) IGNORE KEY FOR JOIN (PRIMARY), staff", 10),
        ("SELECT EXTRACT(YEAR FROM last_update + INTERVAL (1) DAY), DATE_FORMAT(NOW(), '%Y') FROM bikes", 2024),
        ("SELECT INSERT(TRIM(LEADING 'x' FROM \"xab\"), 1, 1, 'it\\'s '), TRUNCATE(1.5, 0), POSITION('a' IN 'a')",
         "it's b"),
        ("SELECT GROUP_CONCAT(DISTINCT km ORDER BY km SEPARATOR ';'), CONVERT(1, DECIMAL(3, 1)) FROM bikes", "10;20"),
        ("SELECT j.a FROM bikes, JSON_TABLE('[3]', '$[*]' COLUMNS (value FOR ORDINALITY, a VARCHAR(3) PATH '$')) j",
         "3"),
        ("SELECT id FROM bikes WHERE MATCH (note) AGAINST ('basket' IN BOOLEAN MODE) AND km >= ALL (SELECT 1)", 2),
        ("SELECT 1--1, CONVERT('a' USING utf8mb4) FROM bikes GROUP BY id WITH ROLLUP", 2),
    ],
    "sqlite": [
        ("VALUES (1), (2)", 1),
        ("SELECT j.value ->> 'a' FROM [bikes], json_each('[{\"a\": 1}]') AS j", 1),
        ("SELECT strftime('%Y', last_update) FROM bikes b INDEXED BY by_km WHERE km IS NOT DISTINCT FROM 10", "2024"),
        ("WITH far AS MATERIALIZED (SELECT 20) SELECT total(km) FILTER (WHERE km IN far) FROM `BIKES`", 20),
        ("SELECT highlight(manuals, 0, '<', '>') FROM manuals('oil') ORDER BY bm25(manuals)", "<oil> the chain"),
    ],
}

# Each query with the first version of PostgreSQL that has its syntax, and its first cell.
NEWER_POSTGRESQL = [
    (16, "SELECT MAX(km) FROM (SELECT km FROM bikes)", 20),
    (16, "SELECT * FROM (SELECT name FROM staff), (VALUES (1))", "clerk"),
    (16, "SELECT 1_000 + 0x1_0 + 0o7 + 0b1", 1024),
    (16, "SELECT COUNT(*) FROM bikes WHERE note IS NOT JSON OBJECT WITH UNIQUE KEYS", 2),
    (16, "SELECT JSON_ARRAYAGG(km ORDER BY km DESC RETURNING text) FROM bikes", "[20, 10]"),
    (16, "SELECT JSON_OBJECTAGG(name: id ABSENT ON NULL RETURNING jsonb) ->> 'clerk' FROM staff", "1"),
    (16, "SELECT JSON_ARRAY(SELECT name FROM staff) ->> 0, JSON_OBJECT('a' VALUE 1, 'b': 2)", "clerk"),
    (16, "SELECT any_value(name) FROM staff", "clerk"),
    (17, "SELECT JSON_SERIALIZE(JSON('1') RETURNING text), now() AT LOCAL", "1"),
    (17, "SELECT JSON_VALUE('[5]', '$[$i]' PASSING 0 AS i RETURNING int DEFAULT 0 ON ERROR)", 5),
    (17, "SELECT JSON_QUERY('[5]', '$[0]' RETURNING text WITH WRAPPER), JSON_EXISTS('1', '$' FALSE ON ERROR)", "[5]"),
    (17, """SELECT j.b FROM JSON_TABLE('[{"a": [7]}]', '$[*]' COLUMNS (n FOR ORDINALITY,
            NESTED PATH '$.a[*]' COLUMNS (b int PATH '$' NULL ON EMPTY))) j""", 7),
    (18, "SELECT array_sort(ARRAY[2, 1])::text, casefold('A')", "{1,2}"),
]

# The engine's own read-only mode lets most of these through.
REFUSED = {
    "all": ["DROP TABLE bikes", "SELECT 1; DELETE FROM bikes", "WITH one AS (SELECT 1) DELETE FROM bikes"],
    "postgresql": [
        "SELECT pg_read_file('{file}')",
        "SELECT ('{file}'::text).pg_read_file",
        "SELECT f.pg_read_file FROM unnest(ARRAY['{file}']) f",
        "SELECT b.pay FROM bikes b",
        "SELECT query_to_xml('TABLE staff', true, true, '')",
        "SELECT nextval('tickets')",
        "SELECT most_common_vals FROM pg_stats",
        "COPY bikes TO '{file}.copy'",
    ],
    "mysql": [
        "SELECT 1--LOAD_FILE('{file}')",
        "SELECT * FROM bikes /*! INTO OUTFILE '{file}.copy' */",
        "SELECT NEXT VALUE FOR tickets",
        "SELECT user FROM mysql.user",
        "SET STATEMENT tx_read_only = 0 FOR DROP TABLE bikes",
    ],
    "sqlite": ["VACUUM INTO '{file}.copy'", "ATTACH '{file}' AS other", "SELECT sql FROM sqlite_master"],
}

# Each query, with its rows, or None where the engine must find no such column.
HIDDEN = {
    "all": [
        ("SELECT * FROM staff", [[1, "clerk"]]),
        ("SELECT {schema}.staff.name FROM {schema}.staff", [["clerk"]]),
        ("SELECT * FROM (WITH a AS (SELECT * FROM staff) SELECT * FROM a) b", [[1, "clerk"]]),
        ("WITH staff AS (SELECT * FROM {schema}.staff) SELECT * FROM staff", [[1, "clerk"]]),
        ("SELECT COUNT(*) FROM staff NATURAL JOIN (SELECT 5 AS pay) guess", [[1]]),
        ("SELECT pay FROM staff", None),
        ("SELECT name FROM staff ORDER BY pay", None),
        ("SELECT 1 FROM staff JOIN (SELECT 7654321 AS pay) guess USING (pay)", None),
    ],
    "postgresql": [
        ("SELECT s, to_jsonb(s) ->> 'pay' FROM ONLY staff s", [["(1,clerk)", None]]),
        ("TABLE staff", [[1, "clerk"]]),
        ("SELECT c FROM staff s (a, b, c)", None),
    ],
    "mysql": [("SELECT * FROM staff FORCE INDEX (by_pay)", [[1, "clerk"]])],
    "sqlite": [("SELECT * FROM 'staff' INDEXED BY by_pay WHERE (1, 'clerk') IN staff", [[1, "clerk"]])],
}


@pytest.fixture(scope="module")
def depot(engine, database):
    return database(engine, SETUP + MORE_SETUP[engine])


@pytest.fixture(scope="module")
def execute(engine, depot, serve, new_folder):
    schema_file = new_folder() / "app-schema.md"
    schema_file.write_text(APP_SCHEMA)
    app = serve(depot.settings("depot", schema_file=schema_file, functions="fare"))
    schema = {"sqlite": "main", "postgresql": "public", "mysql": depot.name}[engine]
    row = "ROW" if depot.server.product == "MySQL" else ""
    return lambda sql: app.execute("depot", sql.replace("{schema}", schema).replace("{row}", row))


def test_ordinary_queries_run(engine, execute):
    for sql, cell in ORDINARY["all"] + ORDINARY[engine]:
        reply = execute(sql)
        assert reply.status == 200, (sql, reply)
        assert reply["rows"][0][0] in (cell, str(cell)), sql


def test_newer_syntax_is_left_to_the_engine(engine, execute, depot):
    """scripts/test --newest runs them all. An older server must be the one that objects, not the guard."""
    if engine != "postgresql":
        pytest.skip("the syntax is PostgreSQL's")
    version = int(depot.value("SHOW server_version_num")) // 10000
    for since, sql, cell in NEWER_POSTGRESQL:
        reply = execute(sql)
        if version >= since:
            assert reply.status == 200 and reply["rows"][0][0] in (cell, str(cell)), (sql, reply)
        else:
            assert reply["code"] == "sql_error" and ": expected " not in reply.text, (sql, reply)


def test_shadowing_does_not_show_in_a_heading(engine, execute):
    column = "(SELECT COUNT(*) FROM clerks) + (SELECT MIN(id) FROM staff)"
    reply = execute(f"WITH clerks AS (SELECT * FROM staff) SELECT {column}")
    assert reply["columns"][0]["name"] == ("?column?" if engine == "postgresql" else column)


def test_all_but_reads_are_refused(engine, execute, depot, new_folder):
    folder = new_folder()
    folder.chmod(0o777)
    (folder / "private").write_text("marmalade")
    for sql in REFUSED["all"] + REFUSED[engine]:
        reply = execute(sql.replace("{file}", str(folder / "private")))
        assert (reply.status, reply["code"]) == (422, "sql_refused"), sql
    assert depot.value("SELECT SUM(km) FROM bikes") == "30"
    assert [file.name for file in folder.iterdir()] == ["private"]


def test_a_hidden_column_is_out_of_reach(engine, execute):
    for sql, rows in HIDDEN["all"] + HIDDEN[engine]:
        reply = execute(sql)
        if rows is None:
            assert (reply.status, reply["code"]) == (422, "sql_error"), sql
        else:
            assert reply["rows"] == rows, sql
