"""Importing dbt's files and Apache Ossie. dbt/remake.py made the files in dbt/made, with real dbt and MetricFlow."""

import json
from pathlib import Path

import pytest

from support.processes import wait_for

MADE = Path(__file__).parent / "dbt/made"
TABLES = (MADE / "tables.sql").read_text()
FIGURES = json.loads((MADE / "figures.json").read_text())["queries"]
LOOK_BACK = {*FIGURES[4]["rows"], "revenue_swing", "lifetime_gain"}
NOT_TAKEN = {"closing_fees": "non_additive_dimension", "double_closing_fees": 'in "closing_fees"',
             "smoothed_revenue": "period_agg", "revenue_at_month_start": "offset_to_grain",
             "regulars_revenue": "Metric(", "refund_conversion": "conversion metrics"}
OSSIE = """
version: 0.1.1
semantic_model:
  - name: bakery
    datasets:
      - name: sales
        source: bakery.prod.fct_orders
        ai_context: {synonyms: [drops]}
        fields:
          - {name: worth, expression: {dialects: [{dialect: ANSI_SQL, expression: '"gross" - fee'}]}}
          - &plain {name: cafe, expression: {dialects: [{dialect: ANSI_SQL, expression: buyer}]}}
          - {<<: *plain, name: client}
        metrics:
          - {name: drop_count, expression: {dialects: [{dialect: ANSI_SQL, expression: COUNT(*)}]}}
      - name: cafes
        source: dim_cafes
        fields:
          - {name: segment, expression: {dialects: [{dialect: SNOWFLAKE, expression: kind}]}}
          - {name: tag, expression: {dialects: [{dialect: ANSI_SQL, expression: "kind || '!'"}]}}
      - {name: recent, source: SELECT gross FROM fct_orders WHERE fee > 0}
    relationships:
      - {name: bought_by, from: sales, to: cafes, from_columns: [cafe], to_columns: [cafe_no]}
    metrics:
      - name: net_takings
        description: Less fees.
        ai_context: {synonyms: [net sales]}
        expression: {dialects: [{dialect: ANSI_SQL, expression: SUM(sales.worth)}]}
      - {name: mean_drop, expression: {dialects: [{dialect: ANSI_SQL, expression: net_takings / sales.drop_count}]}}
      - name: so_far
        expression: {dialects: [{dialect: ANSI_SQL, expression: SUM(sales.gross) OVER (ORDER BY sales.placed_on)}]}
      - {name: wait, expression: {dialects: [{dialect: ANSI_SQL, expression: AVG(sales.paid_on - sales.placed_on)}]}}
      - {name: of_recent, expression: {dialects: [{dialect: ANSI_SQL, expression: SUM(recent.gross)}]}}
      - {name: foreign, expression: {dialects: [{dialect: TABLEAU, expression: "SUM([gross])"}]}}
      - {name: mistyped, expression: {dialects: [{dialect: ANSI_SQL, expression: SUM(sales.nope)}]}}
      - {name: circle, expression: {dialects: [{dialect: ANSI_SQL, expression: circle + 1}]}}
"""


@pytest.fixture(scope="module")
def bakeries(database):
    return {engine: database(engine, TABLES) for engine in ("sqlite", "postgresql", "mysql")}


@pytest.fixture(scope="module")
def app(serve, bakeries):
    settings = {}
    for engine, bakery in bakeries.items():
        settings |= bakery.settings(engine) | bakery.settings(f"ossie_{engine}")
    return serve(settings | bakeries["sqlite"].settings("spare") | bakeries["sqlite"].settings("form"), index=True)


def take(app, source, content, *options):
    file = content if isinstance(content, Path) else app.folder / "model.yaml"
    if file is not content:
        file.write_text(content)
    return app.command("knowledge", "import", "--source", source, *options, file)


def query(app, source, name, by=(), days=(), **more):
    dimensions = [{"op": "grain", "unit": group.split("__")[1], "args": [{"op": "time"}]} if "time" in group
                  else {"table": "dim_cafes", "column": "kind"} for group in by]
    period = {"period": f"{days[0]} to {days[1]}"} if days else {}
    return app.post("/api/v1/query", {"source": source, "query": {
        "measures": [{"term": name.replace("_", " ")}], "dimensions": dimensions, **period, **more}})


def by_group(rows, by):
    width = 7 if by and by[0].endswith("month") else 10
    return {tuple(str(cell)[:width] for cell in row[:-1]): row[-1] and float(row[-1]) for row in rows}


def test_dbt_metrics_give_metricflows_figures(app, engine):
    done = take(app, engine, MADE / ("semantic_manifest.json" if engine == "mysql" else "manifest.json"))
    assert done.returncode == 0, done.stderr
    refused = {line.split('"')[1]: line for line in done.stdout.splitlines() if 'the metric "' in line}
    assert refused.keys() == NOT_TAKEN.keys()
    assert all(cause in refused[name] for name, cause in NOT_TAKEN.items())

    differing, compared = [], 0
    for figures in FIGURES:
        for name, rows in figures["rows"].items():
            answer = query(app, engine, name, figures["by"], figures["days"])
            assert answer.status == 200, (name, answer)
            ours, theirs = by_group(answer["rows"], figures["by"]), by_group(rows, figures["by"])
            # MetricFlow lists periods with no rows too, and has no value where Rowsay's sum of nothing is 0.
            both = [group for group in ours if theirs.get(group) is not None]
            assert both and (name in LOOK_BACK or {group for group in theirs if theirs[group]} <= ours.keys()), name
            compared += len(both)
            differing += [(name, group, ours[group], theirs[group]) for group in both
                          if ours[group] != pytest.approx(theirs[group], abs=0.006)]
    assert differing == [] and compared == 454


def test_dbt_words_and_keys_serve_questions(app):
    take(app, "sqlite", MADE / "manifest.json")
    assert sorted(app.ask("takings by segment", source="sqlite")["rows"]) == FIGURES[3]["rows"]["revenue"]
    assert app.ask("how many outlets are in the North", source="sqlite")["rows"] == [[4]]
    assert "What was billed, in euros." in app.get("/api/v1/sources/sqlite").text


def test_a_cumulative_term_ends_with_its_period_and_is_never_cut(app):
    take(app, "sqlite", MADE / "manifest.json")
    february = dict(map(tuple, FIGURES[2]["rows"]["lifetime_revenue"]))["2025-02-01"]
    assert query(app, "sqlite", "lifetime revenue", days=["2025-02-01", "2025-02-28"])["rows"] == [[february]]
    cut = query(app, "sqlite", "lifetime revenue", filter={"op": "during", "period": "2025", "args": [{"op": "time"}]})
    assert cut.status == 400 and "looks back in time" in cut.text
    assert "needs a period" in query(app, "sqlite", "revenue swing").text
    assert "whole number of weeks" in query(app, "sqlite", "revenue swing", ["metric_time__week"]).text


def test_ossie(app, bakeries, engine):
    source = f"ossie_{engine}"
    done = take(app, source, OSSIE)
    assert done.returncode == 0, done.stderr
    for part in ['dataset "recent": its source is a query', '"of_recent": its dataset', '"foreign": it has no expr',
                 '"mistyped": fct_orders has no column "nope"', '"circle": it is built from itself']:
        assert part in done.stdout
    assert ('"cafes.tag": MySQL would misread its ||' in done.stdout) == (engine == "mysql")
    assert ("would misread its arithmetic on dates" in done.stdout) == (engine != "postgresql")

    right = bakeries[engine].rows("SELECT kind, SUM(gross - fee), COUNT(*) FROM fct_orders"
                                  " JOIN dim_cafes ON cafe_no = buyer GROUP BY 1 ORDER BY 1")
    net_sales = app.ask("net sales by segment", source=source)["rows"]
    assert by_group(net_sales, []) == by_group([row[:2] for row in right], [])
    assert by_group(query(app, source, "mean drop", ["segment"])["rows"], []) == pytest.approx(
        {(kind,): int(net) / int(count) for kind, net, count in right}, abs=0.006)
    months = query(app, source, "so far", ["metric_time__month"])["rows"]
    gross = int(bakeries[engine].value("SELECT SUM(gross) FROM fct_orders"))
    assert float(months[-1][1]) == gross > float(months[-2][1])


def test_importing_again_updates_and_keeps_edits(app):
    take(app, "spare", OSSIE)
    edit = "## Terms\n- **net takings**: As finance words it. `SUM(fct_orders.gross - fct_orders.fee)`\n"
    assert app.post("/api/v1/sources/spare/knowledge", {"markdown": edit, "overwrite": True}).status == 201
    changed = OSSIE.replace("Less fees.", "Less all.").replace("COUNT(*)", "COUNT(fee) * 2")
    done = take(app, "spare", changed.replace("so_far", "to_date"))
    terms = {term["name"]: term for term in app.get("/api/v1/sources/spare")["terms"]}
    assert "As finance words it." in terms["net takings"]["meaning"] and "* 2" in terms["drop count"]["sql"]
    assert '"so far": it came from an earlier import' in done.stdout


def test_an_imported_value_that_no_row_has_is_reported(app):
    model = OSSIE.replace("circle + 1", "\"COUNT(CASE WHEN cafes.segment = 'Nowhere' THEN 1 END)\"")
    done = take(app, "spare", model, "--dry-run")
    assert "no row has 'Nowhere' in dim_cafes.kind" in done.stdout


@pytest.mark.parametrize("content, error", [
    ("semantic_model:\n  - name: a\n   datasets: []\n", "line 3, column 4 is not valid YAML"),
    ("semantic_model:\n  - name: a\n    datasets:\n      - source: t\n", 'entry 1 of "datasets" has no "name"'),
    ('{"semantic_model": [{"datasets": [{"name": "t"}]}]}', 'the dataset "t" has no "source"'),
    ('{"nodes": {', "the JSON ends too early"),
    ('// ours\n{"semantic_model": []}', "line 1: the file must hold a mapping"),
    ("semantic_models:\n  - name: a\n", 'run "dbt parse"'),
    ("datasets: &a0 [x, x]\n" + "".join(f"k{n}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)), "2,000,000 values"),
], ids=range(7))
def test_a_bad_file_is_refused_with_its_place(app, content, error):
    before = app.get("/api/v1/sources/spare")["version"]
    done = take(app, "spare", content)
    assert done.returncode != 0 and error in done.stderr and "model.yaml" in done.stderr
    assert app.get("/api/v1/sources/spare")["version"] == before


@pytest.mark.parametrize("sql, error", [
    ("CUMULATIVE(SUM(fct_orders.fee), 'a while')", "CUMULATIVE takes a measure; then perhaps"),
    ("EARLIER(fct_orders.fee, '1 day')", "enclose a measure"),
    ("EARLIER(EARLIER(SUM(fct_orders.fee), '1 day'), '1 day')", "EARLIER cannot be inside"),
    ("PERCENTILE(fct_orders.fee, 0.9)", "a whole number from 0 to 100"),
])
def test_a_faulty_call_in_a_term_is_refused(app, sql, error):
    refused = app.post("/api/v1/sources/spare/knowledge", {"markdown": f"## Terms\n- **x**: `{sql}`\n"})
    assert refused.status == 400 and error in refused.text


def test_the_form_imports_and_mines(app, browser):
    page = browser(javascript=False)
    # Larger than any other request may be.
    (app.folder / "padded.json").write_text((MADE / "manifest.json").read_text() + " " * (2 << 20))
    (app.folder / "log.sql").write_text("SELECT SUM(gross + fee) AS outlay FROM fct_orders;\n" * 3)
    (app.folder / "broken.json").write_text('{"nodes": <b>')
    for form, file, shown in [("model", "padded.json", "conversion metrics are not taken"),
                              ("log", "log.sql", "Suggested\n1"), ("database", None, "Read 0 different queries"),
                              ("model", "broken.json", "not valid at byte 11")]:
        page.get(f"{app.url}/sources/form/import")
        if file is not None:
            page.find(f"[action$={form}] input").send_keys(str(app.folder / file))
        page.find(f"[action$={form}] button").click()
        assert shown in wait_for(lambda: page.find_all("#outcome, .problem"))[0].text
    page.console_errors()  # the last reply is a 400
    assert query(app, "form", "refunds made")["rows"] == [[20]]
    assert app.post("/sources/form/import/log", {}).status == 400
