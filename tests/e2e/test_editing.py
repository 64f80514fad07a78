"""Turns that are made of a Query with no model: posted, edited in its reading, clicked, or shown in another view."""

import html
import json
import re

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By

from support.processes import wait_for
from support.turns import CHAT, Turn
from test_browser import FAINT, PHONE, REPEATED_IDS, UNNAMED, texts, with_and_without_script

COUNTRY = {"table": "customers", "column": "country"}
REVENUE = {"term": "revenue"}
CATEGORY, CUSTOMER = {"table": "products", "column": "category"}, {"op": "row", "table": "customers"}
MONTH = {"op": "grain", "unit": "month", "args": [{"op": "time"}]}
BY_COUNTRY = {"measures": [REVENUE], "dimensions": [COUNTRY]}
TOP = {**BY_COUNTRY, "order": [{"by": REVENUE, "descending": True}], "limit": 3,
       "filter": {"op": "not", "args": [{"op": "missing", "args": [COUNTRY]}]}}
TREND = {"measures": [REVENUE, {"op": "running_total", "args": [REVENUE]}], "dimensions": [MONTH],
         "period": "last year"}
COMPARED = {"measures": [REVENUE, {"op": "change", "args": [REVENUE]}], "period": "last month",
            "baseline": {"unit": "month"}}
BEST_OF_EACH = {"measures": [REVENUE, {"op": "share", "args": [REVENUE, CATEGORY]}], "dimensions": [CATEGORY, COUNTRY],
                "order": TOP["order"], "limit": 2, "per": [CATEGORY]}
ORDERS = {"table": "orders", "dimensions": [{"table": "orders", "column": name} for name in ("status", "total")]}


@pytest.fixture(scope="module")
def app(shop, serve):
    return serve(shop("sqlite").settings(), index=True)


def test_a_posted_query_is_a_turn_that_can_be_followed_up(app):
    query = {"measures": [REVENUE], "filter": {"op": "=", "args": [COUNTRY, "Germany"]}}
    first = app.post(CHAT, {"source": "shop", "query": query, "view": "table"})
    assert (first["question"], first["read_as"]) == ("Revenue where country is “Germany”", None)
    assert first["view"] == "table"

    then = app.post(CHAT, {"conversation_id": first["conversation_id"], "question": "by category"})
    assert sum(row[1] for row in then["rows"]) == pytest.approx(first["rows"][0][0])
    assert "view" not in then.json

    posted = app.post_form("/", {"source": "shop", "query": json.dumps(query)})
    assert "Revenue where country is" in app.get(posted.headers["Location"].removeprefix(app.prefix)).text


@pytest.mark.parametrize("body, words", [
    ({"query": {"measures": [{"term": "luck"}]}}, "luck"),
    ({"query": {"measures": [REVENUE]}, "view": "globe"}, "kind of chart"),
    ({"query": {"measures": [REVENUE]}, "sql": "SELECT 1"}, "only one of"),
    ({"question": "revenue", "view": "table"}, "goes only with"),
])
def test_a_faulty_query_is_refused(app, body, words):
    reply = app.post(CHAT, body)
    assert reply.status == 400 and words in reply["detail"]


def pieces(turn):
    reading = re.search(r'<p class="reading">(.*?)</p>', turn.page(), re.DOTALL)[1]
    return [html.unescape(words) for words in re.findall(r"data-menu>([^<]*)", reading)]


@pytest.mark.parametrize("query, fields, expected", [
    (TOP, {"edit": "measure.0", "choice": "Defined: units sold"}, "units sold | country | top 3 by units sold"),
    (TOP, {"remove": "group.0"}, "revenue"),
    (TOP, {"remove": "order"}, "revenue | country"),
    (TOP, {"edit": "group.0", "choice": "Categories: category"}, "revenue | category | top 3 by revenue"),
    (TOP, {"edit": "order", "key": "revenue", "descending": "false", "value": "5"},
     "revenue | country | bottom 5 by revenue"),
    (TOP, {"edit": "group", "choice": "Over time: year"},
     "revenue | country | year | country is among (revenue by country, top 3 by revenue)"),
    ({**TOP, "measures": [REVENUE, {"term": "units sold"}]}, {"remove": "measure.0"},
     "units sold | country | top 3 by units sold"),
    (TREND, {"remove": "group.0"}, "revenue | last year"),
    (TREND, {"edit": "measure.0", "choice": "Defined: average order value"}, "average order value | month | last year"),
    (TREND, {"edit": "comparison", "choice": "Earlier periods: 1 month earlier"},
     "revenue | running total of revenue | month | last year | 1 month earlier"),
    (TREND, {"edit": "period", "choice": "Go by another date: shipped at"},
     "revenue | running total of revenue | month | last year"),
    (COMPARED, {"remove": "period"}, "revenue"),
    (COMPARED, {"remove": "comparison"}, "revenue | last month"),
    (COMPARED, {"edit": "period", "value": " q3  2025"}, "revenue | in Q3 2025 | 1 quarter earlier"),
    (COMPARED, {"edit": "period", "choice": "Common periods: this year"},
     "revenue | this year to date | 1 year earlier"),
    (COMPARED, {"edit": "comparison", "value": "March 2024"}, "revenue | last month | March 2024"),
    (BEST_OF_EACH, {"remove": "group.0"}, "revenue | share of revenue | country | top 2 by revenue"),
    (BEST_OF_EACH, {"remove": "group.1"}, "revenue | share of revenue | category"),
    (BY_COUNTRY, {"edit": "filter", "subject": "country", "test": "is not", "pick.1": "Spain", "value": "GERMANY"},
     "revenue | country | country is not “Spain” or “Germany”"),
    (BY_COUNTRY, {"edit": "filter", "subject": "revenue", "test": "is between", "value": "1,000 and 2.5k"},
     "revenue | country | revenue is between 1000 and 2500"),
    (BY_COUNTRY, {"edit": "filter", "subject": "signed up on", "test": "is in", "value": "last year"},
     "revenue | country | signed up on is last year"),
    (BY_COUNTRY, {"edit": "filter", "choice": "Defined: open order"}, "revenue | country | order is open"),
    (ORDERS, {"edit": "group", "choice": "Categories: payment method"}, "number of orders | payment method"),
    (ORDERS, {"edit": "columns", "pick.1": "total", "pick.5": "country"}, "total and country of each order"),
])
def test_an_edit_keeps_the_rest_consistent(app, query, fields, expected):
    assert " | ".join(pieces(Turn.start(app, query=query).do(**fields))) == expected


@pytest.mark.parametrize("fields, words", [
    ({"edit": "period", "value": "<b>whenever"}, "I cannot read “&lt;b&gt;whenever” as a period"),
    ({"edit": "filter", "subject": "revenue", "test": "is over", "value": "lots"}, "as a number"),
    ({"edit": "filter", "subject": "country", "test": "is"}, "tick or type a value"),
    ({"edit": "filter", "subject": "country", "test": "is over", "value": "1"}, "cannot be tested in that way"),
    ({"edit": "order", "key": "revenue", "value": "0"}, "a whole number, from 1"),
])
def test_a_faulty_edit_comes_back_in_its_menu(app, fields, words):
    reply = Turn.start(app, query=BY_COUNTRY).post(**fields)
    assert reply.status == 400 and words in reply.text
    assert f'name="value" value="{html.escape(fields.get("value", ""))}"' in reply.text.replace(
        'type="number" min="1" ', "")


def test_a_clicked_period_can_be_asked_why(app):
    trend = Turn.start(app, query={**TREND, "measures": [REVENUE]})
    why = trend.do(row=5, choice="Ask: Why did it change?")
    assert why["why"]["breakdowns"] and sum(row[-3] for row in why["rows"]) <= trend["rows"][5][1] + 0.01
    assert why["query"]["period"]["start"] == trend["rows"][5][0] + "-01"
    assert not any("Why" in choice for choice in Turn.start(app, query=BY_COUNTRY).choices(row=0))


def test_a_view_is_a_follow_up(app):
    first = Turn.start(app, question="revenue by category")
    pie = first.say("As a pie chart")
    assert [pie[key]
            for key in ("view", "rows", "grade", "origin")] == ["pie", first["rows"], first["grade"], "planner"]
    assert 'aria-current="true">Pie' in pie.page() and 'class="chart' not in pie.say("as a table").page()

    misfit = pie.say("make it a heat map")
    assert misfit["status"] == "reply" and "cannot be shown as a heat map, which needs" in misfit["text"]
    assert all(misfit.say(suggestion)["view"] for suggestion in misfit["suggestions"])
    assert "cannot draw that kind" in pie.say("as a radar chart")["text"]
    assert pie.say("only in Germany")["query"]["dimensions"] == [CATEGORY]
    assert "no answer that I can show" in Turn.start(app, question="as a pie chart")["text"]


def test_a_question_may_come_with_its_view(app):
    both = Turn.start(app, question="revenue by category as a pie chart")
    assert (both["view"], both["read_as"]) == ("pie", None)
    alone = Turn.start(app, question="pie chart of total revenue")
    assert alone["status"] == "answered" and "view" not in alone.answer and "cannot be shown as" in alone["notes"][0]


def pivot_of(turn, **query):
    table = re.search(r'aria-label="Pivot".*?</table>', turn.page(**query), re.DOTALL)[0]
    return [[re.sub("<[^>]*>", "", cell) for cell in re.findall(r"<t[hd]\b[^>]*>(.*?)</t[hd]>", row)]
            for row in table.split("<tr")[1:]]


def test_a_pivot_has_totals_only_where_they_are_true(app):
    count = {"op": "count", "table": "orders"}
    counted = Turn.start(app, query={"measures": [count], "dimensions": [MONTH]}).say("pivot by year")
    head, *body, foot = pivot_of(counted)
    assert head[1:-1] == sorted({str(row[1]) for row in counted["rows"]}) and body[0][0].startswith("Jan")
    figures = [[int(cell.replace("–", "0").replace(",", "")) for cell in row[1:]] for row in body + [foot]]
    assert all(sum(line[:-1]) == line[-1] for line in figures + [list(column) for column in zip(*figures)])
    assert figures[-1][-1] == sum(row[2] for row in counted["rows"])
    assert pivot_of(counted, swap=1)[0][-1] == "Total" \
        and pivot_of(counted.say("swap rows and columns"))[1][0] == head[1]

    # An average does not add up, and an order may be in several categories.
    for measure, group in ({"term": "average order value"}, COUNTRY), (count, CATEGORY):
        turn = Turn.start(app, query={"measures": [measure], "dimensions": [group]}).say("pivot by year")
        assert "Total" not in pivot_of(turn)[0] and "do not add up" in turn.page()
    pin = app.post("/api/v1/pins", {"answer_id": counted["id"], "view": "pivot"})
    assert pin.status == 201 and 'aria-label="Pivot"' in app.get("/board").text
    assert 'value="Number of orders by month of year and year"' in counted.page()
    limited = Turn.start(app, query={**BEST_OF_EACH, "measures": [REVENUE]}, view="pivot")
    assert "Total" not in pivot_of(limited)[0] and "may be left out" in limited.page()


def press(page, selector, words):
    """Clicks the last such control, once there is one."""
    control = wait_for(lambda: [each for each in page.find_all(selector) if words in each.text], words)[-1]
    page.execute_script("arguments[0].scrollIntoView({block: 'center'})", control)
    control.click()


def wait_for_reading(page, *words):
    wait_for(lambda: page.has_loaded() and texts(page, ".answer:last-child .piece a") == list(words), str(words))


@with_and_without_script
def test_editing_and_drilling_in_a_browser(app, browser, javascript):
    page = browser(javascript=javascript, dark=javascript, size=PHONE if not javascript else (1280, 900))
    page.get(app.url + Turn.start(app, question="revenue by country").path)
    press(page, ".piece a", "country")
    press(page, ".choosing .chip", "category")
    wait_for_reading(page, "revenue", "category")

    press(page, ".additions a", "Period")
    page.find(".choosing [name=value]").send_keys("some day", Keys.ENTER)
    wait_for(lambda: "as a period" in "".join(texts(page, ".choosing .problem")))
    assert [page.execute_script(check) for check in (FAINT, UNNAMED, REPEATED_IDS)] == [[], [], []]
    assert bool(page.find_all(".choosing:popover-open")) == javascript
    assert all("400" in error for error in page.console_errors())
    page.find(".choosing [name=value]").send_keys(Keys.CONTROL, "a", Keys.NULL, "last year", Keys.ENTER)
    wait_for_reading(page, "revenue", "category", "last year")

    answer = page.find(".answer:last-child")
    name = answer.find_element(By.CSS_SELECTOR, ".result tbody tr > *").text
    page.execute_script("arguments[0].scrollIntoView({block: 'center'})",
                        answer.find_element(By.CSS_SELECTOR, ".chart"))
    answer.find_element(By.CSS_SELECTOR, ".chart [data-drill]").click()
    wait_for(lambda: "".join(texts(page, ".choosing h3")).startswith(name), name)
    press(page, ".choosing .chip", "payment method")
    wait_for_reading(page, "revenue", "payment method", "last year", f"category is “{name}”")

    page.find(".answer:last-child .piece.filter button").click()
    wait_for_reading(page, "revenue", "payment method", "last year")
