"""The chat in Chromium, under a prefix. Any error in the console, such as a broken security policy, fails a test."""

import csv
import json
import zipfile

import pytest
from selenium.webdriver import Keys

from support.model import Fail, Hang
from support.processes import wait_for

QUESTION = "How many orders came from each country?"
SQL = ("SELECT c.country, COUNT(*) AS orders, NULL AS remark FROM customers c JOIN orders o ON o.customer_id = c.id "
       "GROUP BY c.country ORDER BY orders DESC")
PHONE = (360, 740)

# Lists the text whose contrast with what is behind it is below 4.5 to 1, and the fields with an edge below 3 to 1.
FAINT = """
    const luminance = colour => {
        const [r, g, b] = colour.match(/[\\d.]+/g).map(v => v / 255)
            .map(v => v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4);
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const contrast = (a, b) => Math.max(luminance(a) / luminance(b), luminance(b) / luminance(a));
    const behind = element => {
        const box = element.closest('.diagram') && element.parentNode.querySelector(':scope > rect');
        if (box) return getComputedStyle(box).fill;
        const colour = getComputedStyle(element).backgroundColor;
        return colour == 'rgba(0, 0, 0, 0)' ? behind(element.parentElement) : colour;
    };
    return [...document.body.querySelectorAll(':not(:disabled, title)')].filter(element => {
        const style = getComputedStyle(element);
        if (element.matches('.ask, textarea, input:not([type=hidden], #question)')
                && contrast(style.borderTopColor, behind(element.parentElement)) < 3)
            return true;
        return [...element.childNodes].some(node => node.nodeType == Node.TEXT_NODE && node.data.trim())
            && contrast(element instanceof SVGElement ? style.fill : style.color, behind(element)) < 4.5;
    }).map(element => element.outerHTML);
"""
UNNAMED = """
    return [...document.querySelectorAll('a, button, select, textarea, input:not([type=hidden])')]
        .filter(control => !(control.ariaLabel || control.labels?.length
                             || control.matches('a, button') && control.textContent.trim()))
        .map(control => control.outerHTML);
"""
REPEATED_IDS = """
    const ids = [...document.querySelectorAll('[id]')].map(element => element.id);
    return ids.filter((id, index) => ids.indexOf(id) != index);
"""

with_and_without_script = pytest.mark.parametrize("javascript", [True, False], ids=["script", "no script"])


@pytest.fixture(scope="module")
def app(shop, model, serve):
    return serve({**shop("sqlite").settings(share="rows"), **shop("sqlite").settings("twin"), **model.settings(),
                  "pipeline": {"planner": "off"}}, index=True)


@pytest.fixture
def question(request):
    """One that no other test has left in the cache."""
    return f"{QUESTION} ({request.node.name})"


def texts(page, selector):
    return page.execute_script("return [...document.querySelectorAll(arguments[0])].map(each => each.textContent)",
                               selector)


def press(page, selector):
    """By keyboard, and on the last that matches."""
    page.find(selector)
    page.find_all(selector)[-1].send_keys(Keys.ENTER)


def has_focus(page, selector):
    return page.execute_script("return document.activeElement.matches(arguments[0])", selector)


def wait_for_answers(page, count):
    wait_for(lambda: len(page.find_all(".answer:not(.pending)")) == count, f"answer {count}")


def type_in(page, selector, text, enter=False):
    """In place of what the field holds, and all at once: key by key takes seconds."""
    page.execute_script("arguments[0].focus(); arguments[0].select()", page.find(selector))
    page.execute_cdp_cmd("Input.insertText", {"text": text})
    if enter:
        press(page, selector)


def start_asking(app, page, question):
    page.get(app.url + "/?source=shop")
    type_in(page, "#question:focus", question, enter=True)


def open_answer(app, page, question):
    """Asks over HTTP, which is quicker than typing."""
    path = app.post_form("/", {"question": question, "source": "shop"}).headers["Location"]
    page.get(app.url + path.removeprefix(app.prefix))


def assert_accessible(page):
    page.execute_script("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    assert page.execute_script(FAINT) == []
    assert page.execute_script(UNNAMED) == []
    assert page.execute_script(REPEATED_IDS) == []
    assert page.execute_script("return document.documentElement.scrollWidth <= innerWidth"), page.current_url
    assert len(page.find_all("h1")) == 1


@with_and_without_script
def test_a_question_and_its_follow_up_by_keyboard(app, model, browser, question, javascript):
    model.says(SQL)
    page = browser(javascript)
    start_asking(app, page, question)
    wait_for_answers(page, 1)
    rows = app.execute("shop", SQL)["rows"]
    assert texts(page, ".result tbody tr:first-child td") == [*map(str, rows[0][:2]), "none"]
    parts = [".question", ".sentence", ".grade", ".chart", ".result", ".how", ".feedback", ".next"]
    tops = [page.find(part).location["y"] for part in parts]
    assert tops == sorted(tops) and not page.find(".query").is_displayed()
    assert not page.find_all("select[name=source]"), "the conversation has settled on its source"

    model.says("SELECT COUNT(*) FROM customers WHERE country = 'Spain'")
    type_in(page, "#question", "And in Spain?", enter=True)
    wait_for_answers(page, 2)
    assert question in model.calls_of("generate")[-1].prompt
    assert page.title.startswith(QUESTION) and page.find(".recent [aria-current]").text.startswith(QUESTION)
    page.refresh()
    assert texts(page, ".question") == [question, "And in Spain?"]


@pytest.mark.parametrize("first, rest", [
    ("Spain leads the others. ", "France is next. Italy is last."),
    ("St. Louis and Acme Inc. Europe lead, e.g. In May.", ""),
    ("“Good value. Buy it” is the commonest. ", "It came often."),
])
def test_the_first_sentence_is_the_headline(app, model, first, rest):
    model.says(SQL)
    model.on("answer", first + rest)
    path = app.post_form("/", {"question": f"{QUESTION} ({len(first)})", "source": "shop"}).headers["Location"]
    marked = f'<span class="rest">{rest}</span>' if rest else ""
    assert f">{first}{marked}</p>" in app.get(path.removeprefix(app.prefix).partition("#")[0]).text


def test_stages_stream_and_the_table_comes_before_the_prose(app, model, browser, question):
    model.says(SQL)
    model.on("answer", Hang("Orders come from <b>many</b> countries."))
    page = browser()
    start_asking(app, page, question)
    assert page.find(".pending .result td").text == app.execute("shop", SQL)["rows"][0][0]
    assert texts(page, ".steps li") == ["Reading the question", "Finding the tables", "Writing the query",
                                        "Running and checking it", "Writing the answer"]
    assert texts(page, "#news") == ["Writing the answer"] and not page.find_all(".sentence")

    model.release()
    assert page.find(".sentence").text == "Orders come from <b>many</b> countries."
    assert texts(page, "#news")[0].startswith("Orders come from")
    assert has_focus(page, "#question") and not page.find("#stop").is_displayed()

    press(page, ".how > summary")
    assert page.find(".query pre").text == SQL and not page.find_all(".calls pre")
    press(page, ".calls summary")
    page.find(".calls pre")
    assert model.calls_of("generate")[0].texts[-1] in texts(page, ".calls pre")


def test_stop_cancels_the_work_and_keeps_the_question(app, model, browser, question):
    model.says(Hang(), SQL)
    page = browser()
    start_asking(app, page, question)
    [call] = wait_for(lambda: model.calls_of("generate"))
    press(page, "#stop")
    wait_for(lambda: call.abandoned, "the model's call to be dropped")
    assert page.find("[role=alert]").text == "Stopped."
    assert page.find("#question:focus").get_property("value") == question
    assert question not in app.get("/conversations").text

    press(page, ".again button")
    wait_for_answers(page, 1)
    assert not page.find_all(".pending") and has_focus(page, ".question")


@with_and_without_script
def test_a_failure_keeps_the_question(app, model, browser, question, javascript):
    model.says(Fail(401))
    page = browser(javascript)
    start_asking(app, page, question)
    assert "401" in page.find(".problem, .failure .detail").text
    assert page.find("#question").get_property("value") == question
    assert len(page.console_errors()) == (0 if javascript else 1), "only the page's own status is logged"
    assert_accessible(page)

    model.says(SQL)
    press(page, "#send")
    wait_for_answers(page, 1)


@with_and_without_script
def test_edited_sql_runs_and_a_refusal_keeps_it(app, model, browser, javascript):
    model.says(SQL)
    page = browser(javascript)
    open_answer(app, page, QUESTION)
    press(page, ".how > summary")
    press(page, ".editor summary")
    assert page.find(".editor textarea").get_property("value") == SQL
    type_in(page, ".editor textarea", "DELETE FROM orders")
    press(page, ".editor .primary")
    page.find(".problem, .failure")
    assert len(page.console_errors()) == (0 if javascript else 1)
    assert page.find("textarea[name=sql]").get_property("value") == "DELETE FROM orders"

    type_in(page, "textarea[name=sql]", "SELECT 6 * 7\nAS n")
    press(page, ".editor .primary, .failure .primary")
    wait_for_answers(page, 2)
    assert texts(page, ".answer:last-child .result td") == ["42"]
    assert texts(page, ".answer:last-child .grade strong") == ["Edited"]
    assert texts(page, ".query pre")[-1] == "SELECT 6 * 7\nAS n"


@with_and_without_script
def test_sorting_paging_charts_and_exports(app, model, browser, javascript):
    sql = "SELECT id, 9007199254740992 + id AS big FROM orders WHERE id <= 30"
    model.says(sql)
    page = browser(javascript)
    open_answer(app, page, "List the first thirty orders")
    url = page.current_url
    for control, first in [("sort-2", "1"), ("sort-2", "30"), ("next", "18")]:
        before = page.find(".grid")
        press(page, f"[data-key={control}]")
        wait_for(lambda: page.find(".grid") != before and page.has_loaded())
        assert texts(page, ".result td")[0] == first
        assert not javascript or has_focus(page, f"[data-key={control}]")
    assert texts(page, ".count") == ["Rows 13–24 of 30"] and page.find_all("[aria-sort=descending]")
    assert (page.current_url == url) == javascript

    saved = {}
    for kind in ("csv", "xlsx", "json"):
        press(page, f".exports [href$='.{kind}']")
        saved[kind] = page.download(kind)
    assert list(csv.reader(saved["csv"].open(encoding="utf-8-sig")))[-1] == ["30", "9007199254741022"]
    assert zipfile.is_zipfile(saved["xlsx"]) and json.loads(saved["json"].read_text())

    model.says("SELECT substr(ordered_at, 1, 7) AS month, COUNT(*) FROM orders GROUP BY 1 ORDER BY 1 LIMIT 6")
    open_answer(app, page, "Count the orders of each month")
    page.find(".chart-line")
    press(page, ".tabs [href*='chart=bar']")
    page.find(".chart-bar")


@with_and_without_script
def test_feedback_becomes_a_verified_example(app, model, browser, question, javascript):
    model.says(SQL)
    page = browser(javascript)
    open_answer(app, page, question)
    press(page, "button[value=right]")
    page.find(".chosen[value=right]")

    press(page, "button[data-key=wrong]")
    type_in(page, "[name=comment]:focus", "Count customers.")
    type_in(page, ".dialog textarea[name=sql]", "SELECT COUNT(*) FROM customers")
    press(page, ".feedback .primary")
    page.find(".chosen[data-key=wrong]")
    assert not javascript or has_focus(page, "button[data-key=wrong]")

    page.get(app.url + "/review")
    assert texts(page, ".panel h2") == [question] and texts(page, "blockquote") == ["Count customers."]
    press(page, "[value=approve]")
    page.find(".empty")
    wait_for(lambda: app.ask(question, source="shop")["origin"] == "verified")
    assert app.ask(question, source="shop")["rows"] == [[300]]


def test_renaming_and_deleting_with_no_script(app, model, browser):
    model.says(SQL)
    page = browser(javascript=False, size=PHONE)
    open_answer(app, page, QUESTION)
    press(page, "[title=Rename]")
    type_in(page, "[name=title]:focus", "Zebra figures", enter=True)
    wait_for(lambda: page.title == "Zebra figures · Rowsay")

    press(page, ".opens-menu")
    press(page, ".menu [href$='/conversations']")
    type_in(page, "[type=search]", "zebra", enter=True)
    wait_for(lambda: "zebra" in page.current_url)
    assert texts(page, ".entries a") == ["Zebra figures"]
    press(page, "[title=Delete]")
    press(page, ".danger")
    wait_for(lambda: "zebra" not in page.current_url)
    assert "Zebra" not in page.page_source


def test_earlier_answers_load_in_place(app, browser):
    path = "/"
    for number in range(10):
        asked = app.post_form(path, {"question": f"Number {number}", "source": "shop", "sql": f"SELECT {number}"})
        path = asked.headers["Location"].removeprefix(app.prefix).split("?")[0]
    page = browser()
    page.get(app.url + path)
    wait_for_answers(page, 8)
    press(page, "#earlier a")
    wait_for_answers(page, 10)
    assert texts(page, ".result td") == [str(number) for number in range(10)] and not page.find_all("#earlier")


def test_copied_text_stays_text_in_a_spreadsheet(app, model, browser):
    sql = "SELECT '=1+1' AS \"@a\", -5 AS b, NULL AS c, 'x' || char(9) || '\"y\" ' AS d"
    model.says(sql)
    page = browser()
    page.execute_cdp_cmd("Browser.grantPermissions", {"permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"]})
    open_answer(app, page, "Show some odd cells of the orders")
    press(page, ".how > summary")
    for what, expected in [("rows", "'@a\tB\tC\tD\n'=1+1\t-5\t\t\"x\t\"\"y\"\" \""), ("sql", sql)]:
        press(page, f"[data-copies={what}]")
        wait_for(lambda: "Copied" in page.find(f"[data-copies={what}]").text)
        assert page.execute_script("return navigator.clipboard.readText()") == expected


@pytest.mark.parametrize("dark", [False, True], ids=["light", "dark"])
def test_every_page_is_accessible_on_a_phone(app, model, browser, question, dark):
    model.says(SQL)
    page = browser(dark=dark, size=PHONE)
    app.post_form("/", {"question": "Remember that our fiscal year starts in April"})
    answer = app.ask(question, source="shop")
    feedback = app.post("/api/v1/feedback", {"answer_id": answer["id"], "verdict": "wrong", "comment": "Too few."})
    for route in ("/", "/conversations", "/memory", "/review", "/sources", "/sources/shop",
                  "/sources/shop/table?name=orders", "/runs", "/operator"):
        page.get(app.url + route)
        assert_accessible(page)
    app.post_form(f"/review/{feedback['id']}", {"decision": "dismiss"})
    open_answer(app, page, question)
    assert_accessible(page)
    press(page, ".opens-pinning")
    assert_accessible(page)
    press(page, ".pinning .primary")
    wait_for(lambda: "/board" in page.current_url and question in page.find("main").text, "the pin")
    assert_accessible(page)
