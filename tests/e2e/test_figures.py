"""Formats, totals and sentences that go by a query and by app-schema.md."""

import html
import io
import re
from datetime import date, datetime

import openpyxl
import pytest

CHAT = "/api/v1/reasoning/chat"
SCRIPT = """
    CREATE TABLE people (id INTEGER PRIMARY KEY, last_name TEXT, first_name TEXT, zip INTEGER);
    CREATE TABLE orders (id INTEGER PRIMARY KEY, person_id INTEGER REFERENCES people, region TEXT, net REAL, cut REAL,
                         fee_cents INTEGER, wait REAL, ordered_on DATE);
    CREATE TABLE tags (id INTEGER PRIMARY KEY, order_id INTEGER REFERENCES orders, tag TEXT);
    CREATE TABLE payouts (id INTEGER PRIMARY KEY, price REAL, currency TEXT);
    INSERT INTO people VALUES (1, 'Roca', 'Ines', 10115), (2, 'Lund', 'Mei', 80331);
    INSERT INTO orders VALUES (1, 1, 'North', 1000.1, 0.1, 150, 1.5, '2024-01-01'),
        (2, 1, 'North', 2000.2, 0.2, 250, 2, '2024-02-10'),
        (3, 2, 'South', 500, 0, 99, 3, '2024-02-20'), (4, 2, 'South', 4000, 0.2, 1, 4, '2024-03-30'),
        (5, 2, 'West', -100, 0, 0, 2, '2024-04-03');
    INSERT INTO tags VALUES (1, 1, 'Gift'), (2, 1, 'Rush'), (3, 4, 'Gift');
    INSERT INTO payouts VALUES (1, 10.5, 'USD'), (2, 2000, 'JPY');"""
NOTES = """# Shop
Money is in euros.

## orders
| Column | Meaning | Format |
|---|---|---|
| net | | currency |
| cut | | fraction |
| wait | Format: days. | |

## Terms
- **revenue**: `SUM(orders.net)`
- **fees**: Format: currency USD. `SUM(orders.fee_cents)`
- **north rate**: `1.0 * SUM(CASE WHEN orders.region = 'North' THEN 1 ELSE 0 END) / COUNT(orders.id)`
- **luck**: Format: clovers. `MAX(orders.id)`
"""


@pytest.fixture(scope="module")
def app(database, serve, new_folder):
    notes = new_folder() / "app-schema.md"
    notes.write_text(NOTES)
    return serve(database("sqlite", SCRIPT).settings("shop", schema_file=notes), index=True)


def turn(app, asked):
    if isinstance(asked, dict):
        body = {"query": asked}
    else:
        body = {"question": "Mine", "sql": asked} if asked.startswith("SELECT") else {"question": f"{asked} (as read)"}
    answer = app.post(CHAT, {**body, "source": "shop"})
    assert answer["status"] == "answered", answer
    return answer


def table(app, answer):
    page = app.get(f"/conversations/{answer['conversation_id']}").text
    rows = re.findall(r"<tr>(.*?)</tr>", re.search(r'class="scroll result".*?</table>', page, re.S)[0], re.S)
    return [[html.unescape(re.sub("<.*?>", "", cell)) for cell in re.findall(r"<t[dh]\b.*?</t[dh]>", row, re.S)]
            for row in rows]


@pytest.mark.parametrize("asked, sentence", [
    ("revenue in February 2024", "Revenue was €2,500.20 in February 2024."),
    ("revenue in 2019", "No rows with a value matched, so there is no figure for revenue in 2019."),
    ("fees", "Fees are $5."),
    ("north rate", "The north rate is 40%."),
    ("average cut", "The average cut is 10%."),
    ("average wait in the North region", "The average wait (North) is 1.8 days."),
    ("number of orders by person", "Mei Lund has the most orders: 3 of 5. Ines Roca is next, with 2."),
    ("revenue by person", "Mei Lund has the highest revenue: €4,400.00, or 59.5% of the total of €7,400.30. "
                          "Ines Roca is next, with €3,000.30."),
    ("revenue by region", "South has the highest revenue: €4,500.00. North is next, with €3,000.30."),
    ("bottom 2 regions by revenue", "West has the lowest revenue: -€100.00. North is next, with €3,000.30."),
    ("revenue by month", "Revenue rose from €1,000.10 in Jan 2024 to €4,000.00 in Mar 2024 (up 300%). "
                         "Apr 2024 (-€100.00) may be incomplete, as the dates end on 3 Apr 2024."),
    ("revenue March 2024 vs February 2024",
     "Revenue was €4,000.00 in March 2024, up 60% from €2,500.20 in February 2024."),
    ("revenue April 2024 vs March 2024", "Revenue was -€100 in April 2024, against €4,000 in March 2024. "
                                         "The later period may be incomplete, as the dates end on 3 Apr 2024."),
    ("SELECT region, SUM(fee_cents) AS fee_cents FROM orders GROUP BY 1 ORDER BY 2 DESC LIMIT 1",
     "North has the highest fee: €4."),
    ("SELECT region, SUM(net) AS net FROM orders GROUP BY 1 ORDER BY 1 DESC LIMIT 2",
     "Of these 2 rows, South has the highest net: €4,500. West is next, with -€100."),
    ("SELECT MAX(price) AS price FROM payouts", "Price: 2,000."),
])
def test_sentences(app, asked, sentence):
    assert turn(app, asked)["text"] == sentence


def test_the_period_that_holds_today_is_set_apart(app):
    year = date.today().year
    sql = f"SELECT {year - 2} AS year, 50 AS visits UNION ALL SELECT {year - 1}, 60 UNION ALL SELECT {year}, 1"
    text = turn(app, sql)["text"]
    assert text.startswith("Visits rose from 50") and text.endswith(f"{year} (1) is not over yet.")


@pytest.mark.parametrize("asked, last_row", [
    ("revenue and average wait by person", ["Total", "€7,400.30", ""]),
    ("top 1 person by revenue", ["Mei Lund", "€4,400"]),
    ({"measures": [{"term": "revenue"}], "dimensions": [{"table": "tags", "column": "tag"}]}, ["Rush", "€1,000.10"]),
    ("total price by currency", ["USD", "10.50"]),
    ("SELECT * FROM people", ["Mei Lund", "80331", "2"]),
])
def test_a_table_has_a_total_only_where_it_is_true(app, asked, last_row):
    rows = table(app, turn(app, asked))
    assert last_row in rows and (rows[-1][0] == "Total") == (last_row[0] == "Total"), rows


def test_a_workbook_has_formats_and_csv_stays_exact(app):
    answer = turn(app, "fees and average cut by month")
    route = f"/answers/{answer['id']}/export."
    sheet = openpyxl.load_workbook(io.BytesIO(app.get(route + "xlsx").body)).active
    assert [cell.value for cell in sheet[1]] == ["Month", "Fees", "Average cut"]
    assert [(cell.value, cell.number_format) for cell in sheet[2]] == [
        (datetime(2024, 1, 1), "mmm yyyy"), (1.5, '"$"#,##0.00'), (0.1, "#,##0.0%")]
    assert answer["rows"][0] == ["2024-01", 150, 0.1] and "2024-01,150,0.1\r\n" in app.get(route + "csv").text


def test_check_names_a_format_that_it_cannot_read(app):
    assert 'the format of luck is not used: "clovers" is not a format' in app.command("check").stdout
