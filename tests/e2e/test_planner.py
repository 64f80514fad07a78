"""The built-in planner, with no model, on every engine."""

import contextlib
import sqlite3
from collections import Counter
from datetime import date
from pathlib import Path

import pytest

BOUGHT = """
CREATE TEMP VIEW bought AS
SELECT i.*, o.status, o.ordered_at, o.customer_id, c.name AS customer, c.country, c.status AS customer_status,
       p.name AS product, p.category
FROM order_items i JOIN orders o ON o.id = i.order_id JOIN customers c ON c.id = o.customer_id
JOIN products p ON p.id = i.product_id"""

# Where engines differ: reserved names, NULLs in order, LIKE, flags, and numbers and dates kept as text.
GEAR = """
CREATE TABLE gadgets (id INTEGER PRIMARY KEY, name VARCHAR(40), {q}group{q} VARCHAR(20), weight INTEGER,
                      height VARCHAR(10), is_active BOOLEAN, tested_on VARCHAR(10), built_at DATE);
INSERT INTO gadgets VALUES
    (1, '50% Lever', 'north', 1, '9', TRUE, '2024-03-31', '2024-03-31'),
    (2, '50 LEVERS', 'north', 2, '10', FALSE, '2024-04-01', '2024-04-01'),
    (3, 'Cog_1', 'south', NULL, '100', TRUE, '2024-04-07', '2024-04-07'),
    (4, 'Cogs1', 'south', 4, '1', TRUE, '2025-01-01', '2025-01-01');
CREATE TABLE ropes (id INTEGER PRIMARY KEY, name VARCHAR(40), length INTEGER);
INSERT INTO ropes VALUES (1, 'Hemp', 30), (2, 'Jute', 30), (3, 'Sisal', 5), (4, 'Coir', 30), (5, 'Silk', NULL);"""

GEAR_QUESTIONS = {
    "heaviest gadget": [["Cogs1", 4]],
    "lightest gadget": [["50% Lever", 1]],
    "tallest gadget": [["Cog_1", 100]],
    "gadgets with height above 9": [["50 LEVERS"], ["Cog_1"]],
    "total height of gadgets": [[120]],
    "average weight by group": [["south", 4], ["north", 1.5]],
    "how many active gadgets": [[3]],
    "gadgets that are not active": [["50 LEVERS"]],
    "gadgets whose name contains 'lever'": [["50% Lever"], ["50 LEVERS"]],
    "gadgets whose name contains '50%'": [["50% Lever"]],
    "gadgets whose name starts with 'cog_'": [["Cog_1"]],
    "how many gadgets were tested in April 2024": [[2]],
    "gadgets per quarter": [["2024-Q1", 1], ["2024-Q2", 2], ["2025-Q1", 1]],
    "gadgets per week in 2024": [["2024-03-25", 1], ["2024-04-01", 2]],
    "gadgets per day in March 2024": [["2024-03-31", 1]],
}


def lines_of(name):
    lines = (Path(__file__).parent / "planner" / name).read_text(encoding="utf-8").splitlines()
    return [line.strip() for line in lines if line.strip() and not line.startswith("#")]


ANSWERED = lines_of("answered.txt")
RIGHT_SQL = dict(zip(ANSWERED[::2], ANSWERED[1::2]))


def comparable(rows):
    """Engines spell one number in several ways, and MySQL's averages have four decimals."""
    def cell(value):
        with contextlib.suppress(TypeError, ValueError):
            return round(round(float(value), 4), 2)
        return value

    return [tuple(map(cell, row)) for row in rows]


@pytest.fixture(scope="module")
def right_rows(shop):
    today = date.today()
    days = {"today": today, "month": today.replace(day=1), "year": date(today.year, 1, 1),
            "quarter": date(today.year, today.month - (today.month - 1) % 3, 1),
            "march": date(today.year - (today.month < 3), 3, 1)}
    sample = shop("sqlite")
    with contextlib.closing(sqlite3.connect(sample.server.path(sample.name))) as connection:
        connection.execute(BOUGHT)
        yield lambda sql: connection.execute(sql, {name: str(day) for name, day in days.items()}).fetchall()


@pytest.fixture(scope="module")
def app(engine, shop, database, serve):
    gear = database(engine, GEAR.format(q="`" if engine == "mysql" else '"'))
    return serve({**shop(engine).settings(), **gear.settings("gear")}, index=True)


@pytest.mark.parametrize("question", RIGHT_SQL)
def test_answers_rightly(app, right_rows, question):
    answer = app.ask(question, source="shop")
    assert (answer["status"], answer["origin"]) == ("answered", "planner"), answer
    rows, right = comparable(answer["rows"]), comparable(right_rows(RIGHT_SQL[question]))
    assert Counter(rows) == Counter(right), answer["sql"]
    assert not any("could not check" in note for note in answer["notes"]), answer
    if "ORDER BY" in RIGHT_SQL[question]:
        # Rows that tie may come in any order, so only the column that was sorted by must match.
        assert any(ours == theirs for ours, theirs in zip(zip(*rows), zip(*right))), answer["sql"]


def test_declines_or_asks(app):
    answers = {question: app.ask(question, source="shop") for question in lines_of("declined.txt")}
    assert len(answers) > 40
    assert {question: answer["status"] for question, answer in answers.items()
            if answer["status"] not in ("unanswered", "clarify", "refused")} == {}


@pytest.mark.parametrize("question, assumption", [
    ("how many knives do we have", "units in stock"),
    ("products with a rating of 5", "not their average"),
    ("how many orders were cancelled last month", "when a row became “cancelled”"),
])
def test_says_what_it_assumed(app, question, assumption):
    assert assumption in " ".join(app.ask(question, source="shop")["assumptions"])


@pytest.mark.parametrize("question", ["total revenue", "total amount of returned orders"])
def test_sums_of_money_have_no_float_noise(app, question):
    [[total]] = app.ask(question, source="shop")["rows"]
    assert float(total) == round(float(total), 2)


@pytest.mark.parametrize("first, then, sql", [
    ("customers in Spain", "how many?", "SELECT COUNT(*) FROM customers WHERE country = 'Spain'"),
    ("How many customers are there?", "Only those in Spain", "SELECT COUNT(*) FROM customers WHERE country = 'Spain'"),
    ("customers in Spain", "how many are active?",
     "SELECT COUNT(*) FROM customers WHERE country = 'Spain' AND status = 'active'"),
    ("ids of orders over 400 euros", "not cancelled",
     "SELECT id FROM orders WHERE total > 400 AND status <> 'cancelled'"),
])
def test_follows_up_a_list(app, right_rows, first, then, sql):
    route = "/api/v1/reasoning/chat"
    conversation = app.post(route, {"question": first, "source": "shop"})["conversation_id"]
    answer = app.post(route, {"question": then, "source": "shop", "conversation_id": conversation})
    assert Counter(comparable(answer["rows"])) == Counter(comparable(right_rows(sql))), answer


@pytest.mark.parametrize("question", GEAR_QUESTIONS)
def test_engines_agree(app, question):
    answer = app.ask(question, source="gear")
    assert answer["status"] == "answered", answer
    assert comparable(answer["rows"]) == comparable(GEAR_QUESTIONS[question]), answer["sql"]


@pytest.mark.parametrize("question, ending", [
    ("which group has the most gadgets", "This row ties with 1 more that is not shown."),
    ("the longest rope", "This row ties with 2 more that are not shown."),
    ("the 2 longest ropes", "The last row ties with 1 more that is not shown."),
    ("the 3 longest ropes", "the highest length: 30 each."),
    ("the shortest rope", "length: 5."),
    ("the tallest gadget", "height: 100."),
])
def test_a_tie_at_the_cut_is_told(app, question, ending):
    answer = app.ask(question, source="gear")
    assert answer["text"].endswith(ending) and answer["notes"] == [], answer


def test_groups_suit_strict_mysql(shop, serve):
    sample = shop("mysql")
    app = serve(sample.settings(), index=True)
    grouped = [sql for sql in (app.ask(question)["sql"] for question in RIGHT_SQL) if "GROUP BY" in sql]
    assert len(grouped) > 20
    sample.run(";\n".join(["SET sql_mode = 'ONLY_FULL_GROUP_BY'", *grouped]))
