"""The sample shop is the same on every engine, consistent, and as its app-schema.md describes it."""

import re
import sys
from datetime import date, timedelta
from decimal import Decimal

import pytest

from support import SHOP
from support.processes import output_of

NOTES = (SHOP / "app-schema.md").read_text(encoding="utf-8")
TABLES = ["customers", "products", "orders", "order_items", "reviews"]


def generate(today):
    return output_of(sys.executable, "-B", SHOP / "generate.py", "sqlite", "--today", str(today))


def comparable(rows):
    """SQLite drops a decimal's trailing zeros."""
    return [[Decimal(cell) if cell and re.fullmatch(r"[\d.]+", cell) else cell for cell in row] for row in rows]


@pytest.mark.parametrize("other", ["postgresql", "mysql"])
def test_every_engine_holds_the_same_rows(shop, other):
    queries = [f"SELECT * FROM {table} ORDER BY id" for table in TABLES]
    for query in queries + re.findall(r"```sql\n(.*?)```", NOTES, re.DOTALL):
        rows = comparable(shop("sqlite").rows(query))
        assert rows and rows == comparable(shop(other).rows(query)), query


def test_only_the_dates_change_from_day_to_day():
    def a_year_earlier(found):
        return str(date.fromisoformat(found[0]) - timedelta(days=366))

    assert re.sub(r"\d{4}-\d\d-\d\d", a_year_earlier, generate("2032-06-01")) == generate("2031-06-01")


@pytest.mark.parametrize("rows", [
    "customers WHERE id NOT IN (SELECT customer_id FROM orders)",
    "products WHERE id NOT IN (SELECT product_id FROM order_items)",
    "customers WHERE email IS NULL",
    "customers WHERE city = 'São Paulo'",
    "customers WHERE name LIKE '%''%'",
    "orders WHERE ordered_at > date('now', '-7 days')",
    "orders WHERE ordered_at < date('now', '-2 years')",
    "reviews WHERE body IS NULL",
    """reviews JOIN customers c ON c.id = customer_id JOIN products p ON p.id = product_id
       WHERE country = 'Spain' AND p.name = 'Kettle' AND body LIKE '% lid %'""",
])
def test_it_has_the_cases_that_questions_need(shop, rows):
    assert shop("sqlite").rows(f"SELECT 1 FROM {rows}")


@pytest.mark.parametrize("rows", [
    "orders o WHERE total <> (SELECT ROUND(SUM(quantity * unit_price), 2) FROM order_items WHERE order_id = o.id)",
    "orders WHERE id NOT IN (SELECT order_id FROM order_items)",
    "orders JOIN customers c ON c.id = customer_id WHERE ordered_at < signed_up_on",
    "orders WHERE shipped_at <= ordered_at OR MAX(ordered_at, IFNULL(shipped_at, '')) >= date('now', 'localtime')",
    "orders WHERE (shipped_at IS NULL) <> (status IN ('pending', 'cancelled'))",
    "reviews WHERE rating NOT BETWEEN 1 AND 5 OR written_at >= date('now', 'localtime')",
    """reviews r WHERE NOT EXISTS (SELECT 1 FROM orders o JOIN order_items i ON i.order_id = o.id
       WHERE o.customer_id = r.customer_id AND i.product_id = r.product_id AND shipped_at < written_at)""",
])
def test_nothing_in_it_is_impossible(shop, rows):
    assert shop("sqlite").rows(f"SELECT * FROM {rows}") == []


def test_its_notes_name_real_columns(shop):
    sections = dict(re.findall(r"^## (\w+)\n(.*?)(?=^## |\Z)", NOTES, re.DOTALL | re.MULTILINE))
    for table in TABLES:
        columns = re.findall(r"^\| ([a-z_]+) \|", sections[table], re.MULTILINE)
        assert shop("sqlite").rows(f"SELECT {', '.join(columns)} FROM {table} LIMIT 1")
    for table, term in [(found[1], found[0]) for found in re.findall(r"`(.*?(\w+)\..*)`", sections["Terms"])]:
        assert shop("sqlite").rows(f"SELECT {term} FROM {table} LIMIT 1")


@pytest.mark.parametrize("today, last_month", [("2025-01-01", "December 2024"), ("2025-03-16", "February 2025")])
def test_its_sale_is_what_asking_why_finds(database, config, rowsay, today, last_month):
    settings = config(database("sqlite", generate(today)).settings("shop", schema_file=SHOP / "app-schema.md"))
    answer = rowsay("ask", "--config", settings, f"Why did revenue drop in {last_month}?").stdout
    assert answer.startswith("Revenue fell") and "By category, “Cookware” accounts" in answer
