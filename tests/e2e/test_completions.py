"""What is offered as a question is typed: by the API, within rights, and in Chromium."""

import pytest
from selenium.webdriver import Keys

from support.processes import wait_for
from test_browser import assert_accessible, texts, type_in, wait_for_answers

SCRIPT = """
CREATE TABLE clients (id INTEGER PRIMARY KEY, name TEXT, region TEXT, salary INTEGER, motto TEXT, password TEXT);
INSERT INTO clients VALUES (1, 'Zora <b>North</b>', 'north', 5, 'Zoom ahead', 'Zorro'),
    (2, 'Zoe South', 'south', 6, 'x', 'y');
CREATE TABLE salvage (id INTEGER PRIMARY KEY, name TEXT); INSERT INTO salvage VALUES (1, 'Zodiac');
"""


@pytest.fixture(scope="module")
def app(shop, serve):
    return serve(shop("sqlite").settings(), index=True)


def offered(app, text, user=None, **fields):
    reply = app.post("/api/v1/complete", {"text": text, **fields}, {"X-Test-User": user} if user else None)
    assert reply.status == 200, reply.text
    return reply["completions"]


@pytest.mark.parametrize("text, question, kind", [
    ("total rev", "total revenue", "measure"), ("revenue by ", "revenue by month", "dimension"),
    ("revenue by cou", "revenue by country", "dimension"),
    ("top 5 products by ", "top 5 products by revenue", "measure"),
    ("revenue last mo", "revenue last month", "period"), ("revenue in ma", "revenue in March", "period"),
    ("how many cu", "how many customers", "table"), ("customers from sao p", "customers from São Paulo", "value"),
    ("orders of Nuria O", "orders of Nuria Ortega", "value"), ("revenue from kett", "revenue from Kettle", "value")])
def test_the_likeliest_comes_first_and_is_understood(app, text, question, kind):
    first = offered(app, text)[0]
    assert (first["question"], first["kind"]) == (question, kind)
    assert app.ask(question)["status"] == "answered"


def test_every_period_and_group_is_understood(app):
    stubs = ["last ", "this ", "to", "yes", "year t", "month t", "by ", "by w", "by d", "by q", "by y"]
    questions = {each["question"] for stub in stubs for each in offered(app, f"revenue {stub}")
                 if each["kind"] == "period" or each["kind"] == "dimension" and each["detail"] is None}
    assert len(questions) > 20 and [each for each in questions if app.ask(each)["status"] != "answered"] == []


def test_nothing_is_offered_for_nothing_and_bad_input_is_named(app):
    for text in ["", "  ", "revenue of", "how many", "qqq", "\"%[*", "nuria.ortega"]:
        assert offered(app, text) == [], text
    assert "500 characters" in app.post("/api/v1/complete", {"text": "a" * 501})["detail"]
    assert app.post("/api/v1/complete", {"text": "rev", "source": "nowhere"}).status == 404


def test_only_what_the_user_may_see_is_offered(database, serve):
    db = database("sqlite", SCRIPT)
    app = serve({"server": {"auth": "proxy"}, **db.settings("s"), "access s all": {"users": "al"},
                 "access s north": {"users": "nora", "rows.clients": "region = 'north'",
                                    "hide": "clients.salary, clients.motto, salvage"}}, index=True)

    def labels(user):
        return {each["label"] for text in ("zo", "sal", "pass") for each in offered(app, text, user)}

    assert labels("al") >= {"Zora <b>North</b>", "Zoe South", "Zoom ahead", "Zodiac", "salary"}
    assert not labels("al") & {"Zorro", "password"}
    assert labels("nora") == {"Zora <b>North</b>"}
    assert labels("stranger") == set()
    assert app.post("/api/v1/complete", {"text": "zo", "source": "s"}, {"X-Test-User": "stranger"}).status == 404


@pytest.mark.parametrize("dark", [False, True], ids=["light", "dark"])
def test_the_list_is_worked_by_keyboard_and_mouse(app, browser, dark):
    page = browser(dark=dark)
    page.get(app.url + "/")
    field = page.find("#question[role=combobox][aria-expanded=false]")
    type_in(page, "#question", "revenue by c")
    page.find("#question[aria-expanded=true]")
    field.send_keys(Keys.DOWN, Keys.DOWN, Keys.DOWN, Keys.DOWN, Keys.UP)
    marked = page.find("#" + field.get_attribute("aria-activedescendant"))
    assert (marked.get_attribute("aria-selected"), marked.aria_role) == ("true", "option")
    assert texts(page, "[aria-selected=true] bdi") == ["country"]
    assert_accessible(page)
    field.send_keys(Keys.ENTER)
    assert field.get_attribute("value") == "revenue by country " and not page.find_all(".answer, [role=option]")

    field.send_keys("last y")
    wait_for(lambda: texts(page, "[role=option] bdi") == ["last year"])
    field.send_keys(Keys.ESCAPE)
    assert field.get_attribute("aria-expanded") == "false"
    field.send_keys(Keys.DOWN)
    page.find("[role=option]").click()
    field.send_keys(Keys.ENTER)
    wait_for_answers(page, 1)
    assert texts(page, ".answer .question") == ["revenue by country last year"]

    type_in(page, "#question", "how many customers in Spa")
    page.find("[role=option]")
    field.send_keys(Keys.ENTER)  # with none marked, it asks what was typed
    wait_for_answers(page, 2)
    assert texts(page, ".answer .question")[1] == "how many customers in Spa" and not page.find_all("[role=option]")


def test_without_a_script_it_is_a_plain_field(app, browser):
    page = browser(javascript=False)
    page.get(app.url + "/")
    assert page.find("#question").aria_role == "textbox" and not page.find("#completions").is_displayed()
    type_in(page, "#question", "how many customers", enter=True)
    wait_for_answers(page, 1)
