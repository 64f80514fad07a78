"""A model's answer gets a query, which the cache, follow-ups and pins then use."""

import pytest

from compiler import comparable

TOP = """SELECT c.name, ROUND(SUM(i.unit_price * i.quantity), 2) AS spent
FROM customers c JOIN orders o ON o.customer_id = c.id JOIN order_items i ON i.order_id = o.id
WHERE o.status = 'delivered' GROUP BY c.id, c.name ORDER BY spent DESC LIMIT 3"""
REVENUE = {"term": "revenue"}
LAST_MONTH = {"kind": "calendar", "unit": "month", "offset": -1}

# Each engine's usual ways to write one thing.
MONTHS = {
    "sqlite": ["strftime('%Y-%m', ordered_at)", "date(ordered_at, 'start of month')", "substr(ordered_at, 1, 7)"],
    "postgresql": ["date_trunc('month', ordered_at)::date", "to_char(ordered_at, 'Mon YYYY')",
                   "EXTRACT(YEAR FROM ordered_at), EXTRACT(MONTH FROM ordered_at)"],
    "mysql": ["DATE_FORMAT(ordered_at, '%Y-%m-01')", "YEAR(ordered_at), MONTH(ordered_at)", "LAST_DAY(ordered_at)"],
}
IN_LAST_MONTH = {
    "sqlite": ["ordered_at >= date('now', 'start of month', '-1 month')"
               " AND ordered_at < date('now', 'start of month')"],
    "postgresql": ["date_trunc('month', ordered_at) = date_trunc('month', now() - INTERVAL '1 month')",
                   "ordered_at::date BETWEEN date_trunc('month', CURRENT_DATE) - '1 month'::interval"
                   " AND date_trunc('month', CURRENT_DATE)::date - 1"],
    "mysql": ["MONTH(ordered_at) = MONTH(CURDATE() - INTERVAL 1 MONTH)"
              " AND YEAR(ordered_at) = YEAR(DATE_SUB(CURDATE(), INTERVAL 1 MONTH))",
              "ordered_at >= DATE_FORMAT(NOW() - INTERVAL 1 MONTH, '%Y-%m-01')"
              " AND ordered_at < DATE_FORMAT(NOW(), '%Y-%m-01')"],
}
HOURS = {"sqlite": "(julianday(shipped_at) - julianday(ordered_at)) * 24",
         "postgresql": "EXTRACT(EPOCH FROM shipped_at - ordered_at) / 3600",
         "mysql": "TIMESTAMPDIFF(SECOND, ordered_at, shipped_at) / 3600"}


@pytest.fixture(scope="module")
def app(engine, shop, serve, model):
    return serve({**shop(engine).settings(), **model.settings(), "pipeline": {"planner": "off"},
                  "server": {"time_zone": "UTC"}}, index=True)


@pytest.fixture(scope="module")
def small(database, serve, model):
    """The planner is on, but cannot read a question with the word "wibble"."""
    source = database("sqlite", """
        CREATE TABLE firms (id INTEGER PRIMARY KEY, name TEXT NOT NULL);
        CREATE TABLE sales (id INTEGER PRIMARY KEY, firm_id INTEGER NOT NULL REFERENCES firms, channel TEXT NOT NULL,
                            sold_on DATE NOT NULL);
        INSERT INTO firms VALUES (1, 'Ash'), (2, 'Birch');
        INSERT INTO sales VALUES (1, 1, 'web', '2023-05-01'), (2, 1, 'phone', '2024-05-01'),
                                 (3, 2, 'web', '2024-06-01'), (4, 9, 'fax', '2022-01-01');""")
    return serve({**source.settings("small", max_rows=3), **model.settings()}, index=True)


def ask(app, model, question, sql, **fields):
    model.says(sql)
    answer = app.post("/api/v1/reasoning/chat", {"question": question, "cache": False, **fields})
    assert (answer["origin"], answer["sql"]) == ("model", sql), answer
    return answer


def planned(answer):
    return [candidate["fate"] for candidate in answer["candidates"] if candidate["origin"] == "planner"]


def test_the_answer_has_a_query_and_a_reading(app, model):
    answer = ask(app, model, "Top 3 customers by revenue from delivered orders", TOP)
    assert answer["query"] == {
        "measures": [REVENUE], "dimensions": [{"op": "row", "table": "customers"}],
        "filter": {"op": "=", "args": [{"table": "orders", "column": "status"}, "delivered"]},
        "order": [{"by": REVENUE, "descending": True}], "limit": 3}
    again = app.post("/api/v1/query", {"query": answer["query"]})
    assert comparable(again["rows"]) == comparable(answer["rows"]) and again["explanation"] == answer["explanation"]
    assert [column["name"] for column in answer["columns"]] == ["name", "spent"] and len(model.calls) == 1


def test_the_query_is_cached_with_the_answer(app, model):
    model.says(TOP)
    first, second = (app.ask("The 3 best customers, by revenue from delivered orders") for _ in range(2))
    assert second["cached"] and second["query"] == first["query"] is not None
    assert app.post("/api/v1/sources/shop/changed", {}).status < 300
    rerun = app.ask("The 3 best customers, by revenue from delivered orders")
    assert not rerun["cached"] and len(model.calls) == 1
    assert (rerun["query"], rerun["explanation"]) == (first["query"], first["explanation"])


def test_each_spelling_of_a_month_is_its_grain(app, model, engine):
    for month in MONTHS[engine]:
        answer = ask(app, model, "Orders per month", f"SELECT {month}, COUNT(*) FROM orders GROUP BY {month}")
        assert answer["query"]["dimensions"] == [{"op": "grain", "unit": "month", "args": [{"op": "time"}]}], month


def test_each_spelling_of_last_month_is_a_period_that_a_pin_keeps(app, model, engine):
    for test in IN_LAST_MONTH[engine]:
        answer = ask(app, model, "How many orders last month?", f"SELECT COUNT(*) FROM orders WHERE {test}")
        assert answer["query"] == {"measures": [{"op": "count", "table": "orders"}], "period": LAST_MONTH}, test
    pin = app.post("/api/v1/pins", {"answer_id": answer["id"], "title": "Orders"})
    pinned = app.get(f"/api/v1/pins/{pin['id']}")["answer"]
    assert (pinned["query"], pinned["rows"]) == (answer["query"], answer["rows"]) and pinned["sql"] != answer["sql"]


def test_the_time_between_two_columns_is_a_duration(app, model, engine):
    answer = ask(app, model, "Average hours to ship", f"SELECT ROUND(AVG({HOURS[engine]}), 1) FROM orders")
    ends = [{"table": "orders", "column": name} for name in ("ordered_at", "shipped_at")]
    assert answer["query"]["measures"][0]["args"] == [{"op": "duration", "unit": "hour", "args": ends}]


def test_a_search_is_lifted_only_if_it_ignores_case(app, model, engine):
    answer = ask(app, model, "Products with Pan in the name", "SELECT name FROM products WHERE name LIKE '%Pan%'")
    assert (answer["query"] is None) == (engine == "postgresql")


def test_the_planner_follows_up_a_models_answer(small, model):
    first = ask(small, model, "Wibble the sales", "SELECT COUNT(*) FROM sales WHERE sold_on >= '2023-01-01'")
    model.says("SELECT channel, COUNT(*) FROM sales WHERE sold_on >= '2023-01-01' GROUP BY channel ORDER BY 2 DESC")
    second = small.post("/api/v1/reasoning/chat",
                        {"question": "by channel", "conversation_id": first["conversation_id"]})
    assert second["rows"] == [["web", 2], ["phone", 1]] and planned(second) in (["chosen"], ["agreed"])


@pytest.mark.parametrize("sql, follow_up", [
    ("SELECT COUNT(CASE WHEN sold_on >= '2024-01-01' THEN 1 END), COUNT(*) FROM sales", "in 2023"),
    ("SELECT 100.0 * COUNT(*) / (SELECT COUNT(*) FROM sales) FROM sales WHERE channel = 'web'", "in 2024"),
])
def test_a_follow_up_that_would_miss_a_part_of_the_query_goes_to_the_model(small, model, sql, follow_up):
    first = ask(small, model, "Wibble the sales", sql)
    assert first["query"] is not None
    second = ask(small, model, follow_up, f"SELECT COUNT(*) FROM sales WHERE sold_on LIKE '{follow_up[3:]}%'",
                 conversation_id=first["conversation_id"])
    assert planned(second) == []


@pytest.mark.parametrize("sql, reason", [
    ("SELECT LENGTH(name) FROM firms", "cannot express length"),
    ("SELECT id FROM sales", "too many"),
    # One sale's key leads to no firm, which the join drops and a query would not.
    ("SELECT COUNT(*) FROM sales s JOIN firms f ON f.id = s.firm_id", "gave other rows"),
])
def test_otherwise_the_answer_has_only_its_sql(small, model, sql, reason):
    answer = ask(small, model, "Wibble the sales", sql)
    assert answer["status"] == "answered" and answer["query"] is None and reason in str(answer["trace"])
