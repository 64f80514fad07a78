"""Charts of real answers, in Chromium. tests/unit/chart/ has their geometry and the choice of kind."""

import json

import pytest
from selenium.webdriver import ActionChains, Keys

from support.processes import wait_for

REVENUE = {"term": "revenue"}
COUNTRY = {"table": "customers", "column": "country"}
MONTH = {"op": "grain", "unit": "month", "args": [{"op": "time"}]}
ORDERS = {"op": "count", "table": "orders"}
COMPARED = {"measures": [REVENUE, {"op": "earlier", "args": [REVENUE]}], "period": "last year",
            "baseline": {"unit": "year"}}
QUERIES = {
    "number": COMPARED,
    "compare": {**COMPARED, "dimensions": [MONTH]},
    "waterfall": {**COMPARED, "dimensions": [COUNTRY]},
    "pie": {"measures": [REVENUE], "dimensions": [COUNTRY]},
    "stacked": {"measures": [REVENUE], "dimensions": [MONTH, COUNTRY]},
    "heatmap": {"measures": [ORDERS], "dimensions": [{"op": "part", "part": part, "args": [{"op": "time"}]}
                                                     for part in ("weekday", "hour")]},
    "histogram": {"measures": [ORDERS],
                  "dimensions": [{"op": "bin", "args": [{"table": "orders", "column": "total"}, 25]}]},
}

# Lists the words of charts that overlap others, or that stick out of their chart.
CLASHES = """
    return [...document.querySelectorAll('.chart')].flatMap(chart => {
        const frame = chart.getBoundingClientRect();
        const words = [...chart.querySelectorAll('text, bdi, figcaption, .chart-big')]
            .map(each => [each.textContent, each.getBoundingClientRect()]).filter(([, box]) => box.width > 0);
        const meet = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 &&
            a.top < b.bottom - 3 && b.top < a.bottom - 3;
        return words.filter(([, box], index) => box.left < frame.left || box.right > frame.right
                                                || words.slice(index + 1).some(([, other]) => meet(box, other)))
            .map(([text]) => `${chart.className}: ${text}`);
    });
"""


@pytest.fixture(scope="module")
def conversation(shop, serve):
    """The URL of one with a turn for each of QUERIES."""
    app = serve(shop("sqlite").settings())
    path = "/"
    for view, query in QUERIES.items():
        reply = app.post_form(path, {"question": view, "source": "shop", "query": json.dumps(query), "view": view})
        path = reply.headers["Location"].removeprefix(app.prefix).split("?")[0]
    return app.url + path


def test_each_kind_fits_each_width(conversation, browser):
    for width in (320, 500, 1280):
        page = browser(size=(width, 900))
        if page.current_url != conversation:
            page.get(conversation)
        assert [chart.get_attribute("class") for chart in page.find_all(".chart")] == [
            f"chart chart-{kind}" for kind in QUERIES]
        assert page.execute_script(CLASHES) == [], width


def test_marks_have_tooltips_and_answer_to_the_keyboard(conversation, browser):
    page = browser()
    page.get(conversation)
    first, second = page.find_all(".chart-pie a.mark")[:2]
    page.execute_script("arguments[0].focus()", first)
    ActionChains(page).send_keys(Keys.ARROW_RIGHT).perform()
    assert page.switch_to.active_element == second and "&row=1" in second.get_dom_attribute("href")
    name = page.find_all(".chart-pie .chart-legend bdi")[1].text
    wait_for(lambda: page.find(".chart-tip").text.startswith(f"{name}\nRevenue\n€"))

    ActionChains(page).send_keys(Keys.TAB).perform()
    assert page.execute_script("return !document.activeElement.closest('.chart-pie')")
    assert not page.find(".chart-tip").is_displayed()
