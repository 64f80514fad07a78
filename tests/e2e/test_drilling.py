"""What a click on a figure leads to must add up to that figure."""

import contextlib
import json
import sqlite3
from datetime import date, timedelta

import pytest

from support.turns import Turn

NOTES = """Cancelled orders never count.

## orders
| Column | Meaning | Role |
|---|---|---|
| placed_at | Epoch seconds | timestamp |
| channel | 1 = web, 2 = phone | |

## Terms
- **takings**: `SUM(orders.total)`
- **paid takings**: `SUM(CASE WHEN orders.status = 'paid' THEN orders.total ELSE 0 END)`
- **gift count**: `SUM(CASE WHEN orders.wrapping = 'gift' THEN 1 ELSE 0 END)`
"""
START = 1704060000  # 2023-12-31 22:00 UTC


def setup_sql():
    """Two Anns who spend the same, a customer with no name, orders with no customer, and times near midnight."""
    orders, items = [], []
    for n in range(1, 97):
        customer = "NULL" if n % 11 == 0 else n % 6 + 1
        status = ("paid", "open", "paid", "cancelled", "paid")[n % 5]
        shipped = "NULL" if n % 4 == 0 else f"'{date(2024, 1, 20) + timedelta(n * 6)}'"
        wrapping = ("'gift'", "'plain'", "NULL", "'plain'")[n % 7 % 4]
        orders.append(f"({n}, {customer}, '{status}', {n % 2 + 1}, {wrapping}, {('TRUE', 'FALSE', 'NULL')[n % 3]}, "
                      f"{n * 7 % 50 + 0.5}, {START + n // 2 * 86400 * 13 + n % 5 * 3600}, {shipped})")
        items += [f"({n * 3 + k}, {n}, '{('pan', 'pot', 'lid')[(n + k) % 3]}', '{('red', 'blue')[(n // 2 + k) % 2]}')"
                  for k in range(n % 4 % 3)]
    return f"""
        CREATE TABLE customers (id INTEGER PRIMARY KEY, name VARCHAR(9), country VARCHAR(9), is_test BOOLEAN NOT NULL);
        INSERT INTO customers VALUES (1, 'Ann', 'Peru', FALSE), (2, 'Ann', 'Chile', FALSE), (3, NULL, 'Peru', FALSE),
            (4, 'O''Bo <b>', NULL, FALSE), (5, 'Cy', 'Chile', FALSE), (6, 'Trial', 'Peru', TRUE);
        CREATE TABLE orders (id INTEGER PRIMARY KEY, customer_id INTEGER, status VARCHAR(9) NOT NULL, channel INTEGER,
            wrapping VARCHAR(9), is_urgent BOOLEAN, total DECIMAL(8, 2) NOT NULL, placed_at BIGINT NOT NULL,
            shipped_on DATE, FOREIGN KEY (customer_id) REFERENCES customers (id));
        INSERT INTO orders VALUES {", ".join(orders)};
        CREATE TABLE items (id INTEGER PRIMARY KEY, order_id INTEGER NOT NULL, kind VARCHAR(9), colour VARCHAR(9),
            FOREIGN KEY (order_id) REFERENCES orders (id));
        INSERT INTO items VALUES {", ".join(items)};"""


def column(name):
    return dict(zip(("table", "column"), name.split(".")))


def op(name, *args, **members):
    return {"op": name, "args": list(args), **members}


TAKINGS, COUNT, TOTAL = {"term": "takings"}, {"op": "count", "table": "orders"}, column("orders.total")
TIME, SHIPPED, COUNTRY = {"op": "time"}, column("orders.shipped_on"), column("customers.country")
MONTH, CUSTOMER = op("grain", TIME, unit="month"), {"op": "row", "table": "customers"}
YEAR_BEFORE = {"period": "2025", "baseline": {"unit": "year"}}


def by(*dimensions, measures=(TAKINGS,), **more):
    return {"measures": list(measures), "dimensions": list(dimensions), **more}


# The last column of each is clicked. Those with a star are spelt otherwise by each engine, and run on all.
CASES = {
    "a single figure": by(period="Q2 2024"),
    "a group with no value": by(COUNTRY),
    "*like names, no name and no row": by(CUSTOMER),
    "like names with like figures": by(CUSTOMER, measures=[op("count_distinct", COUNTRY, table="orders"), COUNT]),
    "groups that are not shown": by(COUNTRY, unshown=[CUSTOMER]),
    "a ranking with a test of groups": by(CUSTOMER, filter=op(">", TAKINGS, 10), limit=3,
                                          order=[{"by": TAKINGS, "descending": True}]),
    "codes": by(column("orders.channel")),
    "*flags": by(column("orders.is_urgent")),
    "a condition": by(op("=", column("orders.wrapping"), "gift")),
    "buckets": by(op("bucket", TOTAL, 10.5, op("above", 30.5))),
    "bins": by(op("bin", TOTAL, 20)),
    "*bins of an inexact width": by(op("bin", TOTAL, 0.1), filter=op("<", TOTAL, 4)),
    "*months cut by the period": by(MONTH, period="2024-01-10 to 2024-04-05"),
    "weeks": by(op("grain", TIME, unit="week"), period="March 2024"),
    "days": by(op("grain", TIME, unit="day"), period="January 2024"),
    "*fiscal quarters": by(op("grain", TIME, unit="quarter", fiscal=True), period="2024"),
    "the years of another date": by(op("grain", SHIPPED, unit="year"), period="2024"),
    "weekdays": by(op("part", TIME, part="weekday")),
    "hours": by(op("part", TIME, part="hour")),
    "a measure's own filter": by(COUNTRY, measures=[COUNT, op("where", TAKINGS, op(">", TOTAL, 20))]),
    "a measure's own time": by(MONTH, measures=[TAKINGS, op("timed", COUNT, SHIPPED)], period="Q2 2024"),
    "a term's own filter": by(COUNTRY, measures=[{"term": "paid takings"}]),
    "a term that counts in its SQL": by(COUNTRY, measures=[{"term": "gift count"}]),
    "an earlier period": by(COUNTRY, measures=[TAKINGS, op("earlier", TAKINGS)], **YEAR_BEFORE),
    "an earlier month": by(MONTH, measures=[TAKINGS, op("earlier", TAKINGS)], **YEAR_BEFORE),
    "a change": by(op("grain", TIME, unit="quarter"), measures=[op("change", TAKINGS)], **YEAR_BEFORE),
    "a running total": by(MONTH, measures=[op("running_total", TAKINGS)], period="2024"),
    "marked rows that were asked for": by(column("orders.status")),
    "marked rows of another measure": by(COUNTRY, measures=[op("where", COUNT, op("=", column("orders.status"),
                                                                                  "cancelled")), TAKINGS]),
    "rows in several groups": by(column("items.kind")),
    "two groups of the same item": by(column("items.kind"), column("items.colour"), measures=[COUNT]),
}


@pytest.fixture(scope="module")
def start(database, serve, model, new_folder):
    notes = new_folder() / "app-schema.md"
    notes.write_text(NOTES)
    sources = {}
    for engine in "sqlite", "postgresql", "mysql":
        sources |= database(engine, setup_sql()).settings(engine, schema_file=notes)
    app = serve({**sources, **model.settings(retries=0), "pipeline": {"planner": "off"},
                 "server": {"fiscal_year_start": 4}}, index=True)
    # The browser has since moved to a zone in which many of the rows fall on another day.
    return lambda source="sqlite", **body: Turn.start(app, {"Cookie": "rowsay_zone=America/Lima"}, source=source,
                                                      time_zone="Europe/Athens", **body)


def total(turn, place=-1):
    return pytest.approx(sum(float(row[place] or 0) for row in turn["rows"]))


def figure_of_rows(turn, counts):
    return len(turn["rows"]) if counts else total(turn, [each["name"] for each in turn["columns"]].index("total"))


def check_row(turn, number, place=None, counts=False, is_change=False):
    row = turn["rows"][number]
    click = {"row": number, "column": len(row) - 1 if place is None else place}
    figure, choices = float(row[click["column"]] or 0), turn.choices(**click)
    tried = [next((choice for choice in choices if choice.startswith(kind)), None)
             for kind in ("See the rows", "Break it down", "See it over time")]
    assert tried[0] and tried[1], choices
    if number == 0:  # the first is by the status, which marks rows as left out
        tried.append([choice for choice in choices if choice.startswith("Break it down")][-1])
    for choice in filter(None, tried[1:2] if is_change else tried):
        drilled = turn.do(choice=choice, **click)
        found = figure_of_rows(drilled, counts) if choice == tried[0] else total(drilled)
        assert found == figure, (row, choice, drilled["explanation"])


@pytest.mark.parametrize("engine, name", [(engine, name) for name in CASES
                                          for engine in ("sqlite", "postgresql", "mysql")
                                          if engine == "sqlite" or name.startswith("*")])
def test_the_parts_add_up(start, model, engine, name):
    turn = start(engine, query=CASES[name])
    last, count = json.dumps(CASES[name]["measures"][-1]), len(turn["rows"])
    assert count > 0
    for number in range(count) if "like" in name else {0, count // 2, count - 1}:
        check_row(turn, number, counts="count" in last, is_change="change" in last)
    assert model.calls == []


def test_different_values_are_listed_once(start):
    turn = start(query=by(COUNTRY, measures=[op("count_distinct", column("orders.customer_id"))]))
    for number, (_, count) in enumerate(turn["rows"]):
        assert len(turn.do(row=number, choice="See the rows: customers")["rows"]) == count


def test_a_group_can_be_left_out(start):
    turn = start(query=by(CUSTOMER))
    ann = [row[0] for row in turn["rows"]].index("Ann")
    rest = turn.do(row=ann, choice="Filter this answer: leave this group out")
    assert rest["rows"] == turn["rows"][:ann] + turn["rows"][ann + 1:]


def test_an_answer_of_an_earlier_day_keeps_its_days(start):
    """It is made to look as if "last month" had been asked in April 2024."""
    turn = start(query=by(COUNTRY, period="March 2024"))
    with contextlib.closing(sqlite3.connect(turn.app.folder / "state" / "store.db")) as store, store:
        store.execute("""UPDATE turn_answers SET answer = json_set(answer, '$.clock.today', '2024-04-09',
            '$.query.period', json('{"kind": "calendar", "unit": "month", "offset": -1}')) WHERE id = ?""",
                      [turn["id"]])
    check_row(turn, 0)
    assert "March 2024" in turn.do(row=0, choice="See the rows: orders")["question"]


@pytest.mark.parametrize("sql, place", [
    ("SELECT ROUND(SUM(o.total), 1) AS spent, c.name FROM orders o JOIN customers c ON c.id = o.customer_id "
     "WHERE o.status <> 'cancelled' GROUP BY c.id, c.name ORDER BY 1", 0),
    ("SELECT strftime('%Y-%m-01', shipped_on) AS month, SUM(total) AS spent FROM orders "
     "WHERE shipped_on >= '2024-01-01' AND shipped_on < '2024-05-01' GROUP BY 1 ORDER BY 1 DESC", 1),
], ids=["columns in another order", "periods spelt otherwise"])
def test_a_models_answer_is_drilled_and_edited(start, model, sql, place):
    model.says(sql)
    turn = start(question=f"What was spent? ({place})", cache=False)
    assert turn["origin"] == "model" and turn["query"]
    calls = len(model.calls)
    for number in range(len(turn["rows"])):
        check_row(turn, number, place)
    assert total(turn.do(remove="group.0")) == sum(row[place] for row in turn["rows"])
    assert len(model.calls) == calls


@pytest.mark.parametrize("fields, status", [
    ({"row": 99, "choice": "x"}, 400), ({"row": "-1"}, 400), ({"row": 0, "choice": "Break it down by: luck"}, 409),
    ({"row": 0, "column": "x"}, 400), ({"edit": "group.7"}, 400), ({"remove": "measure.0"}, 400)])
def test_a_faulty_click_is_refused(start, fields, status):
    assert start(query=by(COUNTRY)).post(**fields).status == status
