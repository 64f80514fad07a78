"""Queries as JSON: the SQL that each engine gets, the manual's examples, and the JSON Schema.

ROWSAY_UPDATE_SNAPSHOTS=1 writes the SQL to the files in snapshots/, for review.
"""

import json
import os
import re
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from compiler import comparable
from support import PROJECT

SNAPSHOTS = Path(__file__).parent / "snapshots"
CASES = json.loads((SNAPSHOTS / "queries.json").read_text())
MANUAL = (PROJECT / "docs/query.md").read_text()
SCHEMA = json.loads((PROJECT / "docs/query.schema.json").read_text())
EXAMPLES = [json.loads(text) for text in re.findall(r"```json\n(.*?)```", MANUAL, re.S)]


@pytest.fixture(scope="module")
def app(engine, database, shop, serve):
    script = (SNAPSHOTS / "source.sql").read_text().format(timestamp="DATETIME" if engine == "mysql" else "TIMESTAMP")
    small = database(engine, script).settings("small", schema_file=SNAPSHOTS / "app-schema.md")
    return serve({**small, **shop(engine).settings(), "server": {"fiscal_year_start": 4}}, index=True)


def run(app, source, query, zone="UTC"):
    reply = app.post("/api/v1/query", {"source": source, "query": query, "time_zone": zone})
    assert reply.status == 200 and reply["status"] == "answered", f"{json.dumps(query)}\n{reply}"
    return reply


@pytest.mark.parametrize("name", CASES)
def test_each_kind_of_analysis_gives_the_right_rows(app, name):
    reply = run(app, "small", CASES[name]["query"])
    assert comparable(reply["rows"]) == [pytest.approx(row) for row in comparable(CASES[name]["rows"])], reply["sql"]
    Draft202012Validator(SCHEMA).validate(reply["query"])
    assert run(app, "small", reply["query"])["sql"] == reply["sql"]


def test_the_sql_is_that_of_the_snapshot(app, engine):
    sql = "\n".join(f"-- {name}\n{run(app, 'small', case['query'])['sql']};\n" for name, case in CASES.items())
    snapshot = SNAPSHOTS / f"{engine}.sql"
    if os.environ.get("ROWSAY_UPDATE_SNAPSHOTS"):
        snapshot.write_text(sql)
    assert sql == snapshot.read_text()


def test_the_hour_that_clocks_skip_is_not_part_of_a_duration(app):
    ends = [{"table": "visits", "column": column} for column in ("began_at", "ended_at")]
    query = {"measures": [{"op": "max", "args": [{"op": "duration", "unit": "hour", "args": ends}]}]}
    assert comparable(run(app, "small", query, "America/New_York")["rows"]) == [[4]]


def test_the_manuals_examples_run(app):
    assert len(EXAMPLES) > 3
    for example in EXAMPLES:
        Draft202012Validator(SCHEMA).validate(example)
        assert run(app, "shop", example)["rows"], example


def test_a_faulty_query_is_a_bad_request(app):
    for measure, reason in [({"op": "total"}, "query.measures[0].op"),
                            ({"op": "sum", "args": [{"table": "customers", "column": "name"}]}, "name is no number")]:
        reply = app.post("/api/v1/query", {"source": "small", "query": {"measures": [measure]}})
        assert reply.status == 400 and reason in reply.text


def ops_in_code():
    """Each op's least and most arguments, its members, and the range of its `n`."""
    def number(text):
        return {"ANY_NUMBER": 100, "10 * ANY_NUMBER": 1000, "G_MAXINT": 2 ** 31 - 1}.get(text) or int(text)

    ops = {}
    for name, rest in re.findall(r'\[OP_\w+\] = \{ "([^"]+)"(.*?) \}', (PROJECT / "src/semantic/ops.c").read_text()):
        least, most, takes, low, high = (rest.split(", ")[1:] + ["0"] * 5)[:5]
        takes = takes.replace("ENTITY", "TABLE TAKES_VIA").replace("NUMBER", "N")
        members = {member.lower() for member in re.findall(r"TAKES_(\w+)", takes)}
        members |= {"fiscal"} if name == "grain" else set()
        ops[name] = (number(least), number(most), members, number(low), number(high))
    assert len(ops) > 40
    return ops


def test_the_schema_has_the_ops_of_the_code():
    Draft202012Validator.check_schema(SCHEMA)
    in_schema = {}
    for form in SCHEMA["$defs"]["formula"]["anyOf"][1:]:
        members = form["properties"]
        args, n = members.get("args", {}), members.get("n", {})
        for name in members["op"]["enum"]:
            in_schema[name] = (args.get("minItems", 0), args.get("maxItems", 0), set(members) - {"op", "args"},
                               n.get("minimum", 0), n.get("maximum", 0))
    assert in_schema == ops_in_code()


def test_the_manual_has_the_ops_of_the_code():
    formulas = MANUAL[MANUAL.index("## Formulas"):MANUAL.index("## Paths")]
    in_manual = {name: set(re.findall("`(.*?)`", members))
                 for names, members in re.findall(r"^\| (`.*?) \|(.*?)\|", formulas, re.M)
                 for name in re.findall("`(.*?)`", names) if name != "op"}
    assert in_manual == {name: form[2] for name, form in ops_in_code().items()}


def test_a_tables_page_shows_what_its_columns_hold_but_nothing_of_hidden_rows(database, serve):
    script = "CREATE TABLE fees (owner TEXT, fee_cents INTEGER); INSERT INTO fees VALUES ('ana', 5), ('bo', NULL);"
    app = serve({**database("sqlite", script).settings("small"), "server": {"auth": "proxy"},
                 "access small own": {"users": "ana", "rows.fees": "owner = :user"},
                 "access small all": {"users": "bo"}}, index=True)
    ana, bo = (app.get("/sources/small/table?name=fees", {"X-Test-User": user}).text for user in ("ana", "bo"))
    assert "in cents" in bo and "1 value, 50% empty" in bo and "sample of 2" in bo
    assert "in cents" in ana and "empty" not in ana and "sample of" not in ana
