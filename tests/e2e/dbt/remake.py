#!/usr/bin/env python3
"""Runs dbt and MetricFlow on project/, and writes what test_importing.py reads into made/.

    python3 -m venv ~/dbt && ~/dbt/bin/pip install dbt-metricflow dbt-duckdb 'dbt-core<1.12'
    ~/dbt/bin/python tests/e2e/dbt/remake.py
"""

import datetime
import json
import os
import shutil
import subprocess
import sys
import tempfile
from importlib import import_module, metadata
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
TABLES = ["regions", "dim_cafes", "fct_orders", "fct_refunds"]
MONTH, WEEK, DAY, SEGMENT = "metric_time__month", "metric_time__week", "metric_time__day", "cafe__segment"
OF_ORDERS = ("revenue cash_in delivery_count active_cafes void_count mean_bill middle_bill high_bill top_bill "
             "hotel_deliveries large_northern_revenue new_year_revenue basket kiosk_part").split()
OF_REFUNDS = "refunded refunds_made refund_load kept".split()
CUMULATIVE = "lifetime_revenue opening_cash weekly_cafes rolling_revenue quarter_so_far".split()
FEBRUARY = ["2025-02-01", "2025-02-28"]
# Metrics, what they are grouped by, and their first and last day.
QUERIES: list[tuple[list[str], list[str], list[str]]] = [
    (OF_ORDERS + OF_REFUNDS, [], []),
    (OF_ORDERS + OF_REFUNDS, [], FEBRUARY),
    (OF_ORDERS + OF_REFUNDS + CUMULATIVE + ["revenue_swing", "lifetime_gain"], [MONTH], []),
    (OF_ORDERS, [SEGMENT], []),
    (CUMULATIVE + ["revenue_fortnight_ago"], [DAY], ["2025-03-01", "2025-03-31"]),
    (CUMULATIVE + ["revenue_fortnight_ago"], [WEEK], []),
    (CUMULATIVE + ["revenue_swing"], [MONTH, SEGMENT], []),
]


def trimmed(value: Any) -> Any:
    """Without what tells of the machine or the run, and without dbt's own macros."""
    dropped = {"macros", "docs", "root_path", "created_at", "generated_at", "invocation_id", "invocation_started_at",
               "run_started_at", "user_id", "checksum", "parent_map", "child_map", "unrendered_config"}
    if isinstance(value, dict):
        return {key: trimmed(member) for key, member in value.items() if key not in dropped}
    return [trimmed(member) for member in value] if isinstance(value, list) else value


def plain(cell: Any) -> Any:
    if isinstance(cell, datetime.date):
        return cell.isoformat()[:10]
    return cell if cell is None or isinstance(cell, (str, int)) else round(float(cell), 6)


def tables_as_sql() -> str:
    lines = []
    with import_module("duckdb").connect("bakery.duckdb") as database:
        for table in TABLES:
            columns = ", ".join(f"{name} {kind.replace('VARCHAR', 'VARCHAR(20)')}"
                                for name, kind, *_ in database.sql(f"DESCRIBE {table}").fetchall())
            rows = ", ".join(repr(tuple(map(plain, row))) for row in database.sql(f"FROM {table}").fetchall())
            lines += [f"CREATE TABLE {table} ({columns});", f"INSERT INTO {table} VALUES {rows};"]
    return "\n".join(lines) + "\n"


def figures() -> list[dict[str, Any]]:
    """Each metric is asked by itself, so that no other adds groups to it."""
    configuration = import_module("dbt_metricflow.cli.cli_configuration").CLIConfiguration()
    configuration.setup()
    request = import_module("metricflow.engine.metricflow_engine").MetricFlowQueryRequest
    create = getattr(request, "create", None) or request.create_with_random_request_id
    found = []
    for metrics, groups, days in QUERIES:
        start, end = map(datetime.datetime.fromisoformat, days) if days else (None, None)
        rows = {}
        for metric in metrics:
            result = configuration.mf.query(create(metric_names=[metric], group_by_names=groups, order_by_names=groups,
                                                   time_constraint_start=start, time_constraint_end=end))
            rows[metric] = [[plain(cell) for cell in row] for row in result.result_df.rows]
        found.append({"by": groups, "days": days, "rows": rows})
    return found


def write(name: str, value: Any) -> None:
    (HERE / "made" / name).write_text(json.dumps(value, separators=(",", ":")) + "\n")


def main() -> None:
    (HERE / "made").mkdir(exist_ok=True)
    os.environ["DO_NOT_TRACK"] = "1"
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(shutil.copytree(HERE / "project", Path(scratch, "bakery")))
        subprocess.run([Path(sys.executable).with_name("dbt"), "build", "--quiet"], check=True)
        for name in ("manifest.json", "semantic_manifest.json"):
            write(name, trimmed(json.loads(Path("target", name).read_text())))
        (HERE / "made/tables.sql").write_text(tables_as_sql())
        write("figures.json", {"versions": {name: metadata.version(name) for name in ("dbt-core", "metricflow")},
                               "queries": figures()})


if __name__ == "__main__":
    main()
