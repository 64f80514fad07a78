"""The pages, as HTML and in Chromium."""

import html
import re
from urllib.parse import quote

import pytest
from selenium.webdriver import ActionChains, Keys

from support.model import Fail

HTML = {"Accept": "text/html"}
MARKUP = "<img src=x onerror=alert(1)>"
ODD_TABLE = "a/../b?<i>&é"
SETUP = f"""
    CREATE TABLE depots (id INTEGER PRIMARY KEY, name TEXT);
    CREATE TABLE "{ODD_TABLE}" (depot_id INTEGER REFERENCES depots (id), "{MARKUP}" TEXT);
    INSERT INTO depots VALUES (1, '{MARKUP}'), (2, NULL);
""" + "".join(f"CREATE TABLE log_{n:03} (depot_id INTEGER REFERENCES depots (id), note_{n} TEXT);" for n in range(150))
QUESTION = "How many orders came from each country?"
SQL = ("SELECT c.country, COUNT(*) AS orders, NULL AS remark FROM customers c JOIN orders o ON o.customer_id = c.id "
       "GROUP BY c.country ORDER BY orders DESC")

# Lists the text whose contrast with what is behind it is below 4.5 to 1.
FAINT_TEXT = """
    const luminance = colour => {
        const [r, g, b] = colour.match(/[\\d.]+/g).map(v => v / 255)
            .map(v => v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4);
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const behind = element => {
        const colour = getComputedStyle(element).backgroundColor;
        return colour == 'rgba(0, 0, 0, 0)' ? behind(element.parentElement) : colour;
    };
    return [...document.body.querySelectorAll(':not(:disabled)')].filter(element => {
        if (![...element.childNodes].some(node => node.nodeType == Node.TEXT_NODE && node.data.trim()))
            return false;
        const pair = element.tagName == 'text'
            ? [element, element.parentNode.querySelector('rect')].map(each => getComputedStyle(each).fill)
            : [getComputedStyle(element).color, behind(element)];
        const [front, back] = pair.map(luminance);
        return Math.max(front / back, back / front) < 4.5;
    }).map(element => element.outerHTML);
"""


@pytest.fixture(scope="module")
def app(shop, database, model, serve):
    return serve({**shop("sqlite").settings(), **database("sqlite", SETUP).settings("odd"), **model.settings(),
                  "pipeline": {"planner": "off"}}, index=True)


def assert_readable(page):
    page.execute_script("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    assert page.execute_script(FAINT_TEXT) == []
    assert page.execute_script("return document.documentElement.scrollWidth <= innerWidth"), page.current_url
    assert len(page.find_all("h1")) == 1
    assert all(control.accessible_name for control in page.find_all("input:not([type=hidden]), select"))


def test_asking_by_keyboard_with_no_javascript(app, model, browser):
    model.says(SQL)
    page = browser(javascript=False)
    page.get(app.url + "/?source=shop")
    page.find("#question:focus")
    ActionChains(page).send_keys(QUESTION, Keys.ENTER).perform()

    assert page.find(".question").text == QUESTION
    assert page.find(".sentence").text and page.find_all(".grade"), page.find(".answer").text
    rows = app.execute("shop", SQL)["rows"]
    assert [cell.text for cell in page.find_all(".result tbody tr:first-child td")] == [*map(str, rows[0][:2]), "NULL"]
    assert page.find(".result td.number").value_of_css_property("text-align") == "end"
    assert page.find("[name=source] :checked").text == "shop"

    assert not page.find(".work pre").is_displayed()
    page.find(".work summary").send_keys(Keys.ENTER)
    assert page.find(".work pre").text == SQL
    page.find(".work details:last-child summary").click()
    assert QUESTION in page.find(".work details:last-child").text


@pytest.mark.parametrize("dark", [False, True])
def test_pages_are_readable_on_a_phone(app, model, browser, dark):
    model.says(SQL)
    page = browser(dark=dark, size=(360, 740))
    for route in ("/sources", "/sources/shop", "/sources/shop/table?name=orders", "/?source=shop"):
        page.get(app.url + route)
        assert_readable(page)

    page.find("#question").send_keys(QUESTION, Keys.ENTER)
    page.find(".answer")
    assert_readable(page)


def test_suggestions_are_answered_with_no_model(shop, serve):
    app = serve(shop("sqlite").settings(), index=True)
    questions = re.findall(r'<button class="chip" name="question" value="([^"]+)"', app.get("/").text)
    assert questions
    for question in questions:
        assert 'class="grade"' in app.post_form("/", {"question": html.unescape(question), "source": "shop"}).text


def test_stored_text_stays_text(app, model):
    model.says("SELECT name FROM depots")
    pages = [app.post_form("/", {"question": f"List the depots {MARKUP}", "source": "odd"}, HTML),
             app.post_form("/", {"question": MARKUP, "source": MARKUP}, HTML),
             app.get(f"/sources/odd?search={quote(MARKUP)}"),
             app.get(f"/sources/odd/table?name={quote(ODD_TABLE)}")]
    for page in pages:
        assert "&lt;img src=x" in page.text and "<img src=x" not in page.text and "<i>" not in page.text
        assert "default-src 'none'" in page.headers["Content-Security-Policy"]
        assert "unsafe" not in page.headers["Content-Security-Policy"]


def test_failure_is_a_page_that_keeps_the_question(app, model):
    model.says(Fail(401))
    page = app.post_form("/", {"question": "Which orders were late?", "source": "shop", "level": "expert"}, HTML)
    assert page.status == 502 and "<h1>The model failed</h1>" in page.text
    assert 'value="Which orders were late?"' in page.text and 'value="expert" selected' in page.text
    missing = app.get("/sources/shop/table?name=nope", HTML)
    assert missing.status == 404 and "no table &quot;nope&quot;" in missing.text


def test_source_shows_its_knowledge(app):
    page, registry = app.get("/sources/shop").text, app.get("/api/v1/sources/shop")
    assert re.findall(r"<dt>(.*)</dt>", page) == [term["name"] for term in registry["terms"]]
    assert page.count("<summary>") == len(registry["examples"]) > 0
    assert "<li>active</li>" in app.get("/sources/shop/table?name=customers").text


def test_many_tables_are_paged_and_searched(app):
    def tables(query):
        return re.findall(r'<th scope="row"><a href="[^"]*">(.*?)</a>', app.get(f"/sources/odd?{query}").text)

    assert len(tables("")) == 100 and len(set(tables("page=1") + tables("page=2"))) == 152
    assert tables("page=99") == tables("page=2") and tables("page=x") == tables("")
    assert tables("search=NOTE_149") == ["log_149"]
    assert tables("search=depot")[0] == "depots"


def test_diagram_is_bounded_and_its_links_lead_to_tables(app):
    page = app.get("/sources/odd/table?name=depots").text
    assert page.count('class="arrow') == 8 and "leaves out 143 keys" in page
    [odd] = set(re.findall(r'href="([^"]*name=a[^"]*)"', page))
    assert "refers to" in app.get(odd.removeprefix(app.prefix)).text


@pytest.mark.parametrize("prefix", ["", "/a/deep/prefix"])
def test_every_link_works_under_any_prefix(shop, serve, prefix):
    app = serve(shop("sqlite").settings(), prefix=prefix)
    seen, unseen = set(), {prefix + "/"}
    while unseen:
        seen.add(url := unseen.pop())
        reply = app.get(url.removeprefix(prefix))
        assert url.startswith(prefix + "/") and reply.status == 200, url
        unseen |= set(re.findall(r'(?:href|src|action)="([^#"]+)"', reply.text)) - seen
    assert f"{prefix}/sources/shop/table?name=orders" in seen
