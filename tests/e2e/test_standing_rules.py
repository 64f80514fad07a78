"""Sentences of app-schema.md that leave rows out of figures."""

import pytest

SCRIPT = """
CREATE TABLE orders (id INTEGER PRIMARY KEY, region VARCHAR(10), status VARCHAR(20), total INTEGER);
INSERT INTO orders VALUES (1, 'north', 'paid', 1), (2, 'north', 'cancelled', 10), (3, 'south', 'paid', 100),
    (4, 'south', 'fraud', 1000), (5, 'south', 'disputed', 10000), (6, 'south', 'Cancelled', 100000);
"""
TOTALS = {
    "Leave cancelled orders out.": 11101,
    "Leave cancelled orders out of every figure, unless the question asks for them.": 11101,
    "Exclude cancelled orders from the count of orders.": 11101,
    "Cancelled orders do not count as orders.": 11101,
    "Leave cancelled orders out. Ignore fraud orders. Never count cancelled orders.": 10101,
    "Only paid orders count in figures about orders, buyers and sales.": 101,
    "Do not leave cancelled orders out.": 111111,
    "Cancelled orders are excluded from the orders export.": 111111,
    "Leave cancelled orders out when asked for net orders.": 111111,
    "Leave cancelled orders out of all tax reports.": 111111,
    "Leave cancelled orders out of every figure unless they were paid for.": None,  # it asks first
    "Only paid orders count as completed orders.": 111111,
}


@pytest.fixture(scope="module")
def app(database, serve, new_folder):
    db, folder = database("sqlite", SCRIPT), new_folder()
    settings = {"server": {"auth": "proxy"}}
    for number, sentence in enumerate(TOTALS):
        (folder / f"{number}.md").write_text(f"# Shop\n\n{sentence}\n")
        settings |= db.settings(f"s{number}", schema_file=folder / f"{number}.md")
    return serve({**settings, "access s0 north": {"users": "nora", "rows.orders": "region = 'north'"},
                  "access s0 all": {"users": "*"}}, index=True)


def ask(app, question, source="s0", user="al"):
    return app.post("/api/v1/reasoning/chat", {"question": question, "source": source}, headers={"X-Test-User": user})


@pytest.mark.parametrize("number, sentence", enumerate(TOTALS))
def test_only_a_rule_for_all_figures_leaves_rows_out(app, number, sentence):
    answer = ask(app, "sum of order total", f"s{number}")
    if TOTALS[sentence] is None:
        assert answer["status"] == "clarify" and "which I cannot apply" in answer["text"]
    else:
        assert answer["rows"] == [[TOTALS[sentence]]]


def test_a_rule_holds_for_a_role_that_sees_some_rows_and_tells_it_of_no_other(app):
    answer = ask(app, "sum of order total", user="nora")
    assert answer["rows"] == [[1]] and "disputed" not in answer.text
    assert ask(app, "how many disputed orders", user="nora")["status"] == "unanswered"
