"""The compiler against a naive evaluator, and the lifter against the engines, on random schemas, rows and queries.

ROWSAY_SEED picks the first case, and ROWSAY_CASES how many there are of each kind of analysis.
"""

import json
import os
from random import Random
from zoneinfo import ZoneInfo

import pytest

from compiler import comparable
from compiler.generate import ANALYSES, TIME, Generator, op
from compiler.naive import Naive
from compiler.sources import ENCODINGS, Source, Unfit
from compiler.written import SHAPES, Writer

FIRST_SEED = int(os.environ.get("ROWSAY_SEED", 1))
SEEDS = range(FIRST_SEED, FIRST_SEED + int(os.environ.get("ROWSAY_CASES", 30)))
ZONES = ["UTC", "America/New_York", "Asia/Kolkata", "Pacific/Auckland"]
SCHEMAS = 4


def random_source(number):
    random = Random(number)
    return Source(random, random.sample([name for name in ENCODINGS if name != "year"], random.randint(4, 6)))


SOURCES = {f"random{number}": random_source(number) for number in range(SCHEMAS)}
SOURCES["dates"] = Source(Random(0), list(ENCODINGS))


@pytest.fixture(scope="module")
def app(engine, database, serve, new_folder, model):
    settings = {**model.settings(), "pipeline": {"planner": "off", "min_grade": "bronze"}}
    for name, source in SOURCES.items():
        notes = new_folder() / "app-schema.md"
        notes.write_text(source.notes())
        settings |= database(engine, source.script(engine)).settings(name, schema_file=notes)
    return serve(settings, index=True)


def is_beyond_the_engine(reply):
    """Trino cannot plan a subquery that refers to a query two levels up."""
    return reply.status == 422 and "correlated subquery is not supported" in reply.text


def check(app, name, zone, query, expected):
    """Returns whether the engine could run it."""
    reply = app.post("/api/v1/query", {"source": name, "query": query, "time_zone": zone})
    if is_beyond_the_engine(reply):
        return False
    case = f"{name} in {zone}: {json.dumps(query)}"
    assert reply.status == 200 and reply["status"] == "answered", f"{case}\n{reply}"
    rows, expected = comparable(reply["rows"]), comparable(expected)
    assert len(rows) == len(expected), f"{case}\n{reply['sql']}\n{rows}\n{expected}"
    is_sorted = "order" in query and "per" not in query
    for row in expected:
        wanted = pytest.approx(row, rel=2e-3, abs=2e-3)
        assert wanted in (rows[:1] if is_sorted else rows), f"{case}\n{reply['sql']}\nno {row} in {rows}"
        rows.remove(wanted)
    return True


def random_case(analysis, seed):
    """Tries again where the query leaves open which of two keys is meant."""
    random = Random(f"{analysis.__name__} {seed}")
    name, zone = f"random{seed % SCHEMAS}", random.choice(ZONES)
    while True:
        query = analysis(Generator(random, SOURCES[name]))
        try:
            return name, zone, query, Naive(SOURCES[name], ZoneInfo(zone), query.get("all_rows")).answer(query)
        except Unfit:
            continue


@pytest.mark.parametrize("analysis", ANALYSES, ids=lambda analysis: analysis.__name__)
def test_a_query_gives_what_the_naive_evaluator_does(app, analysis):
    cases = [random_case(analysis, seed) for seed in SEEDS]
    assert sum(check(app, *case) for case in cases) >= len(cases) * 0.75
    assert any(expected for *_, expected in cases)


def lifted(app, model, name, sql):
    """The query of a model's answer, or None. The lifter may refuse, but what it makes must give the same rows."""
    model.says(f"```sql\n{sql}\n```")
    answer = app.ask("Show the figures", source=name, time_zone="UTC", cache=False)
    assert answer.status == 200 and "gave other rows" not in str(answer["trace"]), f"{name}: {sql}\n{answer}"
    return answer["query"] if answer["sql"] == sql else None


def test_a_compiled_query_is_lifted_back(app, model):
    count = 0
    for analysis in ANALYSES:
        for seed in SEEDS[:len(SEEDS) // 3]:
            name, _, query, _ = random_case(analysis, seed)
            compiled = app.post("/api/v1/query", {"source": name, "query": query, "time_zone": "UTC"})
            back = None if is_beyond_the_engine(compiled) else lifted(app, model, name, compiled["sql"])
            if back is None:
                continue
            count += 1
            again = app.post("/api/v1/query", {"source": name, "query": back, "time_zone": "UTC"})
            rows, wanted = ([[cell or 0 for cell in row] for row in comparable(each["rows"])]
                            for each in (again, compiled))
            assert len(rows) == len(wanted) and all(pytest.approx(row, rel=1e-4) in rows for row in wanted), \
                f"{compiled['sql']}\n{again['sql']}\n{rows}\n{wanted}"
    assert count >= len(SEEDS) // 2


@pytest.mark.parametrize("shape", SHAPES, ids=lambda shape: shape.__name__)
def test_sql_as_people_write_it_is_lifted_to_the_same_rows(app, engine, model, shape):
    queries = []
    for seed in SEEDS:
        name = f"random{seed % SCHEMAS}"
        writer = Writer(Random(f"{shape.__name__} {seed}"), SOURCES[name], engine)
        queries.append(lifted(app, model, name, shape(writer)))
    assert sum(query is not None for query in queries) >= len(SEEDS) // 6


def test_mariadb_does_not_split_grouped_subqueries(database, serve):
    """If it does, some of the random comparisons count a row twice, but only now and then."""
    source = database("mysql", """
        CREATE FUNCTION session_switches() RETURNS TEXT NO SQL RETURN @@session.optimizer_switch;
        CREATE VIEW optimizer AS SELECT session_switches() AS switches;""")
    [[switches]] = serve(source.settings("plans")).execute("plans", "SELECT switches FROM optimizer")["rows"]
    assert "semijoin=on" in switches and "split_materialized=on" not in switches


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_periods_and_grains_go_by_the_askers_clock(app, encoding):
    source = SOURCES["dates"]
    table = source.tables[list(ENCODINGS).index(encoding)]
    year = {"kind": "fixed", "unit": "year", "start": "2025-01-01"}
    dimensions = [op("grain", TIME, unit="year")]
    if encoding != "year":
        dimensions += [op("grain", TIME, unit=unit) for unit in ("quarter", "month", "week", "day")]
        dimensions += [op("part", TIME, part=part) for part in ("weekday", "day")]
    if encoding not in ("year", "date", "digits"):
        dimensions.append(op("part", TIME, part="hour"))
    for zone in ZONES:
        for period in ({}, {"period": year}, {"period": year | {"side": "before"}}):
            query = {"measures": [op("count", table=table)], "dimensions": dimensions, "all_rows": True, **period}
            assert check(app, "dates", zone, query, Naive(source, ZoneInfo(zone), True).answer(query))
