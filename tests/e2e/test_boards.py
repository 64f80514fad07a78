"""Boards: sharing, each reader's rights, filters, and the pages."""

import base64
import re
from urllib.parse import urlencode

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select

from support.processes import wait_for

SETUP = """
CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT, region TEXT, credit_line INTEGER, is_vip BOOLEAN);
CREATE TABLE orders (id INTEGER PRIMARY KEY, customer_id INTEGER REFERENCES customers (id), status TEXT, total INTEGER,
                     ordered_on DATE);
CREATE TABLE work (size INTEGER);
CREATE TABLE spare (id INTEGER);
CREATE TABLE wallets (id INTEGER PRIMARY KEY, opened_on DATE, balance INTEGER);
INSERT INTO wallets VALUES (1, '2024-05-01', 2), (2, '2025-05-01', 4);
INSERT INTO work VALUES (1);
CREATE TABLE films (id INTEGER PRIMARY KEY, title TEXT, minutes INTEGER);
WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 2000)
INSERT INTO films SELECT i, iif(i = 1, 'Dawn', 'Dusk'), 90 FROM n;
ANALYZE films;
UPDATE sqlite_stat1 SET stat = '5000000' WHERE tbl = 'films';
INSERT INTO customers VALUES (1, 'Birch Bakery', 'north', 10, 1), (2, 'Harbour Cafe', 'south', 20, 0),
                             (3, 'O''Hara & <Sons>', 'north', 30, 0);
INSERT INTO orders VALUES (1, 1, 'paid', 100, '2024-03-01'), (2, 1, 'paid', 20, '2025-02-10'),
    (3, 2, 'open', 3, '2025-03-09'), (4, 3, 'paid', 400, '2025-03-20'), (5, 2, 'paid', 5000, '2025-04-01');"""
BEN, ANA, CY, ROOT = ({"X-Test-User": name} for name in ("ben", "ana", "cy", "root"))
TOTAL = {"op": "sum", "args": [{"table": "orders", "column": "total"}]}
SALES = {"measures": [TOTAL]}
CUSTOMERS = {"measures": [{"op": "count", "table": "customers"}]}
NORTHERN = "SELECT id FROM customers WHERE region = 'north'"
SECRETS = re.compile("harbour|south|credit", re.IGNORECASE)


@pytest.fixture(scope="module")
def app(serve, database):
    """Ben sees all, Ana the north without credit lines, and Cy nothing."""
    shop = database("sqlite", SETUP)
    app = serve({**shop.settings("shop"), "server": {"auth": "proxy", "admins": "root"},
                 "access shop all": {"users": "ben"},
                 "access shop north": {"users": "ana", "hide": "customers.credit_line",
                                       "rows.customers": "region = 'north'",
                                       "rows.orders": f"customer_id IN ({NORTHERN})"}}, index=True)
    app.shop = shop
    return app


class Board:
    def __init__(self, app, **fields):
        self.app = app
        self.id = app.post("/api/v1/boards", {"title": "Monday", "readers": ["ana"], **fields}, BEN)["id"]
        self.route, self.page = f"/api/v1/boards/{self.id}", f"/boards/{self.id}"

    def pin(self, asked, question="Figures", **look):
        """`asked` is a query, or SQL."""
        answer = self.app.post("/api/v1/reasoning/chat", {
            "source": "shop", "question": question, "sql" if isinstance(asked, str) else "query": asked}, BEN)
        pinned = self.app.post("/api/v1/pins", {"answer_id": answer["id"], "board_id": self.id, **look}, BEN)
        assert pinned.status == 201, pinned
        return pinned["id"]

    def tiles(self, user=BEN, filters=()):
        return self.app.get(f"{self.route}?{urlencode(filters)}", user)["pins"]

    def rows(self, user=BEN, filters=()):
        return [tile["answer"]["rows"] if "answer" in tile else tile["failure"]["code"]
                for tile in self.tiles(user, filters)]

    def change(self, user=BEN, **fields):
        return self.app.request("PATCH", self.route, fields, user)


def of_customer(name):
    return {**SALES, "filter": {"op": "=", "args": [{"table": "customers", "column": "name"}, name]}}


def test_users_and_groups_read_with_their_own_rights_and_change_nothing(app):
    board = Board(app, readers=[], groups=["sales"])
    pin = board.pin(SALES)
    in_sales = {**ANA, "X-Test-Groups": "sales"}
    assert (board.rows(), board.rows(in_sales)) == ([[[5523]]], [[[520]]])
    assert {app.get(route, ANA).status for route in (board.route, board.page, f"/pins/{pin}")} == {404}
    assert board.change(ANA, title="Mine").status == app.get(board.route, ROOT).status == 404

    assert board.change(readers=["ana"], groups=[])["readers"] == ["ana"]
    assert board.change(ANA, title="Mine").status == app.request("DELETE", board.route, None, ANA).status == 403
    own = app.ask("How many orders?", ANA)["id"]
    assert app.post("/api/v1/pins", {"answer_id": own, "board_id": board.id}, ANA).status == 403
    assert app.request("PATCH", f"/api/v1/pins/{pin}", {"title": "Mine"}, ANA).status == 404
    assert "readers" not in app.get(board.route, ANA).json

    assert board.id in str(app.get("/api/v1/boards?user=ben", ROOT).json)
    assert app.request("DELETE", board.route, None, ROOT).status == 204
    assert app.get(f"/api/v1/pins/{pin}", BEN).status == 404


def test_a_tile_tells_a_reader_nothing_that_is_hidden_from_them(app):
    board = Board(app, readers=["*"])
    pins = [board.pin(of_customer("Harbour Cafe"), "Sales to Harbour Cafe"),
            board.pin("SELECT COUNT(*) FROM customers WHERE name = 'Harbour Cafe'", "Is Harbour Cafe a customer?"),
            board.pin({"measures": [{"op": "sum", "args": [{"table": "customers", "column": "credit_line"}]}]},
                      "Credit lines"),
            board.pin("SELECT MAX(credit_line) FROM customers", "The largest credit line"),
            board.pin("SELECT COUNT(*) FROM orders -- with Harbour Cafe's"),
            board.pin(SALES, "Sales, most of them to harbour cafe"),
            board.pin(SALES, "All sales", title="Sales against the credit line"),
            board.pin(of_customer("Birch Bakery"), "Sales to Birch Bakery")]
    assert board.rows(ANA) == [*["forbidden"] * 5, [[520]], [[520]], [[120]]]
    assert board.rows(CY) == ["forbidden"] * 8
    assert [tile["title"] for tile in board.tiles(ANA)[5:]] == ["Sum of total"] * 2 + ["Sales to Birch Bakery"]
    assert board.tiles()[6]["title"] == "Sales against the credit line"

    for user in ANA, CY:
        seen = [app.post_form(f"/pins/{pin}/continue", {}, user) for pin in pins]
        seen += [app.get(route, user) for route in (board.route, board.page, *(f"/pins/{pin}" for pin in pins))]
        seen += [app.get(route, user) for route in ("/api/v1/runs", "/api/v1/conversations")]
        assert [SECRETS.findall(reply.text) for reply in seen if SECRETS.search(reply.text)] == []
    assert "Birch" not in app.get(board.route, CY).text


def test_a_saved_filter_on_something_hidden_is_neither_shown_nor_passed_over(app):
    board = Board(app, filters={"where": {"customers.region": ["south"], "customers.credit_line": []}})
    pin = board.pin(SALES)
    assert (board.rows(), board.rows(ANA)) == ([[[5003]]], ["forbidden"])
    assert app.get(f"/pins/{pin}", ANA).status == 403
    for route in board.route, board.page, "/api/v1/boards", f"{board.page}?saved=no&where.customers.region=":
        assert not SECRETS.search(app.get(route, ANA).text)
    assert board.rows(ANA, {"where.customers.region": ""}) == board.rows(ANA, {"saved": "no"}) == [[[520]]]
    board.change(filters={"where": {"customers.region": ["north"]}})
    assert board.rows(ANA) == [[[520]]]


def test_filters_apply_where_they_fit_and_the_other_tiles_say_so(app):
    board = Board(app)
    board.pin(SALES)
    board.pin({**SALES, "period": "2024"}, "Sales in 2024")
    board.pin({**SALES, "period": "2024"}, keeps_period=True)
    board.pin(CUSTOMERS)
    board.pin("SELECT 7")
    board.pin({"from": {**SALES, "unshown": [{"op": "row", "table": "customers"}]},
               "measures": [{"op": "max", "args": [{"op": "result", "n": 0}]}]})
    in_2024 = {"op": "during", "period": "2024", "args": [{"op": "time"}]}
    board.pin({"measures": [{"op": "where", "args": [TOTAL, in_2024]}]})

    filters = {"period": "March 2025", "where.orders.status": "open"}
    assert board.rows(BEN, filters) == [[[3]], [[3]], [[None]], [[3]], [[7]], [[3]], [[None]]]
    tiles = board.tiles(BEN, filters)
    assert tiles[0]["filtered_by"] == ["March 2025", "status: open"] and "2024" not in tiles[1]["title"]
    assert [tile["not_filtered"] for tile in tiles] == [
        [], [], ["Not filtered by period: it keeps its own."],
        ["Not filtered by period: its rows have no date.",
         "Not filtered by status: there is no single one for each customer."],
        ["Not filtered by period: it has only SQL.", "Not filtered by status: it has only SQL."],
        [], ["Not filtered by period: it names periods of its own."]]


@pytest.mark.parametrize("filters, total", [
    ([("where.customers.name", "O'Hara & <Sons>")], 400),
    ([("where.customers.name", "birch bakery"), ("where.customers.name", "Harbour Cafe")], 5123),
    ([("where.customers.is_vip", "no"), ("where.orders.status", "paid")], 5400),
    ([("where.customers.credit_line", "20")], 5003),
    ([("where.customers.name", "x' OR '1'='1")], None),
])
def test_a_filters_values_are_typed(app, filters, total):
    board = Board(app)
    board.pin(SALES)
    assert board.rows(BEN, filters) == [[[total]]]


def test_a_filter_on_a_name_is_called_after_its_table(app):
    board = Board(app)
    board.pin(SALES)
    assert board.tiles(BEN, {"where.customers.name": "Nobody"})[0]["filtered_by"] == ["customer: Nobody"]


def test_a_period_is_not_laid_over_a_balance_or_over_a_period_inside_a_filter(app):
    board = Board(app)
    board.pin({"measures": [{"op": "sum", "args": [{"table": "wallets", "column": "balance"}]}]})
    status = {"table": "orders", "column": "status"}
    of_2024 = {"op": "query", "query": {**SALES, "dimensions": [status], "period": "2024"}}
    board.pin({**SALES, "filter": {"op": "in", "args": [status, of_2024]}})
    tiles = board.tiles(BEN, {"period": "2024"})
    assert [tile["answer"]["rows"][0][0] for tile in tiles] == [6, 5520]
    assert "only as it is now" in tiles[0]["not_filtered"][0] and "periods of its own" in tiles[1]["not_filtered"][0]


def test_a_comparison_moves_with_the_period(app):
    board = Board(app)
    compared = {"measures": [TOTAL, {"op": "earlier", "args": [TOTAL]}], "period": "March 2025"}
    for baseline in {"unit": "month"}, {"period": "February 2025"}, {"unit": "year"}, {"period": "June 2020"}:
        board.pin({**compared, "baseline": baseline})
    assert board.rows(BEN, {"period": "Q2 2025"}) == [[[5000, 423]], [[5000, 423]], [[5000, 0]], [[403, 0]]]
    assert board.rows(BEN, {"period": "2025"})[:3] == [[[5423, 100]]] * 3
    assert board.tiles(BEN, {"period": "this month"})[0]["answer"]["query"]["period"]["to_date"]
    rolling = board.tiles(BEN, {"period": "last 30 days"})[0]["answer"]["query"]
    assert rolling["baseline"] == {"unit": "day", "count": 31}
    assert all(tile["not_filtered"] for tile in board.tiles(BEN, {"period": "since 2025"}))


def test_a_number_shows_no_change_against_a_longer_period(app):
    board = Board(app)
    board.pin({"measures": [TOTAL, {"op": "earlier", "args": [TOTAL]}], "period": "March 2025",
               "baseline": {"period": "2024"}})
    page = app.get(board.page, BEN).text
    assert "chart-change" not in page and "403 in March 2025, against 100 in 2024" in page


def test_a_tile_that_asks_why_does_so_of_the_boards_period(app):
    board = Board(app)
    answer = app.ask("Why did the sum of total rise in April 2025?", BEN)
    app.post("/api/v1/pins", {"answer_id": answer["id"], "board_id": board.id}, BEN)
    [tile] = board.tiles(ANA, {"period": "March 2025"})
    assert re.fullmatch(r"Why did .* change in March 2025\?", tile["title"])
    assert tile["answer"]["why"] and "400" in tile["answer"]["text"]


def test_saved_filters_hold_until_the_request_replaces_them(app):
    board = Board(app, filters={"period": "2025", "where": {"orders.status": ["paid"]}})
    board.pin(SALES)
    for filters, total in ({}, 5420), ({"period": "2024"}, 100), ({"period": ""}, 5520), ({"saved": "no"}, 5523):
        assert board.rows(BEN, filters) == [[[total]]]


def test_bad_input_is_refused_by_name(app):
    board = Board(app)
    pin = f"/api/v1/pins/{board.pin(SALES)}"
    for fields, word in [({"title": " "}, "title"), ({"title": "x" * 101}, "100"), ({"readers": [7]}, "readers"),
                         ({"groups": ["a,b"]}, "comma"), ({"readers": list(map(str, range(101)))}, "100"),
                         ({"filters": {"period": "soon"}}, "soon"), ({"filters": {"wher": {}}}, "where"),
                         ({"filters": {"where": {"orders.status": "paid"}}}, "list"),
                         ({"filters": {"where": {"status": []}}}, "TABLE.COLUMN")]:
        assert word in board.change(**fields)["detail"]
    for fields in {"view": "donut"}, {"size": "huge"}, {"position": 0}, {"keeps_period": "maybe"}:
        assert next(iter(fields)) in app.request("PATCH", pin, fields, BEN)["detail"]
    for query in ("period=soon", "where.orders.status=%ff", "where.orders.state=paid",
                  "&".join(f"where.t.c{n}=" for n in range(9))):
        assert app.get(f"{board.route}?{query}", BEN).status == app.get(f"{board.page}?{query}", BEN).status == 400
    page = app.get(f"{board.page}?period=soon", BEN).text
    assert 'value="soon"' in page and "is no period" in page and "5,523" not in page


def test_a_filtered_tile_and_a_link_go_on_as_the_readers_conversation(app):
    board = Board(app)
    pin = board.pin(SALES)
    link = app.post("/api/v1/links", {"answer_id": app.ask("sum of total", BEN)["id"]}, BEN)["id"]
    for route, total in (f"/pins/{pin}/continue?period=2025", 420), (f"/links/{link}/continue", 520):
        conversation = app.post_form(route, {}, ANA).headers["Location"].split("/")[-1]
        answer = app.post("/api/v1/reasoning/chat", {"question": "by status", "conversation_id": conversation}, ANA)
        assert (answer["turn"], answer["rows"]) == (2, [["paid", total]])


def test_forgetting_a_conversation_leaves_its_tile_and_its_view(app):
    board = Board(app)
    crossed = {**SALES, "dimensions": [{"table": "orders", "column": "status"}, {"op": "row", "table": "customers"}]}
    turn = app.post("/api/v1/reasoning/chat", {"source": "shop", "query": crossed, "view": "pivot"}, BEN)
    app.post("/api/v1/pins", {"answer_id": turn["id"], "board_id": board.id}, BEN)
    assert app.request("DELETE", f"/api/v1/conversations/{turn['conversation_id']}", None, BEN).status == 204
    assert board.tiles(ANA)[0]["answer"]["view"] == "pivot" and '"grid pivot"' in app.get(board.page, BEN).text


MINUTES = {"measures": [{"op": "sum", "args": [{"table": "films", "column": "minutes"}]}]}


def test_a_page_starts_no_query_of_a_large_table_until_it_was_quick_under_the_same_filters(app):
    board = Board(app)
    large = board.pin(MINUTES)
    board.pin(SALES)
    filtered = f"{board.page}?where.films.title=Dawn"
    for address in f"{board.page}?", filtered:
        first = app.get(address, BEN).text
        assert first.count("Wait for it") == 1 and "5,523" in first and first.count("tile-quarter") == 2
        app.get(f"{address}&pin={large}", BEN)
        assert "Wait for it" not in app.get(address, BEN).text


def test_a_filter_on_a_vague_column_is_named_after_its_table(app):
    board = Board(app)
    board.pin(MINUTES)
    assert board.tiles(filters={"where.films.title": "Dawn"})[0]["filtered_by"] == ["film: Dawn"]
    assert board.tiles(filters={"where.films.id": "1"})[0]["filtered_by"] == ["film id: 1"]


@pytest.fixture
def page(browser):
    """Ben's, with no script."""
    page = browser(javascript=False)
    page.execute_cdp_cmd("Network.enable", {})
    sign_in(page, BEN)
    yield page
    sign_in(page, {})


def sign_in(page, user):
    page.execute_cdp_cmd("Network.setExtraHTTPHeaders", {"headers": user})


def leave_by(page, *selectors):
    """Presses each, and waits for the page that the last one leads to."""
    old = page.find("html")
    for selector in selectors:
        page.find(selector).send_keys(Keys.ENTER)
    wait_for(lambda: page.find("html") != old and page.has_loaded(), "the next page")


def titles(page):
    return [title.text for title in page.find_all(".tile > header > h2")]


def test_a_board_is_made_shared_and_filtered_in_a_browser_with_no_script(app, page):
    turn = app.post("/api/v1/reasoning/chat", {"question": "sum of total by status"}, BEN)
    page.get(f"{app.url}/conversations/{turn['conversation_id']}?turn=1&chart=pie")
    page.find(".opens-pinning").send_keys(Keys.ENTER)
    page.find("[name=new_board]").send_keys("<b>Team</b>")
    leave_by(page, ".pinning .primary")
    assert page.find("h1").text == "<b>Team</b>" and page.find_all(".tile .chart-pie")

    address = page.current_url.split("#")[0]
    total = app.ask("sum of total", BEN)["id"]
    pin = "#pin-" + app.post("/api/v1/pins", {"answer_id": total, "board_id": address.split("/")[-1]}, BEN)["id"]
    page.get(address)
    leave_by(page, f"{pin} summary", f"{pin} .moving button")
    page.find(f"{pin} summary").send_keys(Keys.ENTER)
    page.find(f"{pin} [popovertarget^=edit]").send_keys(Keys.ENTER)
    page.find(f"{pin} [name=title]").send_keys("Sales")
    Select(page.find(f"{pin} [name=size]")).select_by_value("third")
    leave_by(page, f"{pin} .dialog .primary")
    assert titles(page) == ["Sales", "sum of total by status"] and page.find_all(f"{pin}.tile-third")

    page.find("#period summary").send_keys(Keys.ENTER)
    page.find("[name=period]").send_keys("2025")
    leave_by(page, "#period .primary")
    leave_by(page, "[name=filters]")
    page.find("[popovertarget=share-board]").send_keys(Keys.ENTER)
    page.find("[name=readers]").send_keys("ana, cy")
    leave_by(page, "#share-board .primary")

    sign_in(page, ANA)
    page.get(f"{app.url}/boards")
    leave_by(page, f"[href$='{address.split('/')[-1]}']")
    assert "420" in page.find(pin).text and not page.find_all("#share-board, .moving")
    leave_by(page, ".filter-offers summary", ".filter-offers [href*='customers.name']")
    assert [value.text for value in page.find_all(".ticks label")] == ["Birch Bakery", "O'Hara & <Sons>"]
    page.find(".ticks label:last-child").click()
    leave_by(page, "[open] .primary")
    assert "400" in page.find(pin).text and "2025" in page.find(pin).text
    printed = base64.b64decode(page.execute_cdp_cmd("Page.printToPDF", {})["data"])
    assert printed.count(b"/Type /Page\n") == 1

    leave_by(page, f"{pin} summary", f"{pin} [action*=continue] button")
    assert "/conversations/" in page.current_url and "400" in page.find(".sentence").text


def test_figures_stand_level_and_a_filter_changes_no_width(app, page):
    board = Board(app)
    board.pin(SALES, title="Sales")
    board.pin(SALES, title="All that we ever sold, to anyone, whether or not it was paid")
    board.pin({**SALES, "dimensions": [{"table": "customers", "column": "region"}]})
    for region, figures in ("", 2), ("south", 3), ("nowhere", 0):
        page.get(f"{app.url}{board.page}?where.customers.region={region}")
        assert [re.search(r"tile-(\w+)", tile.get_attribute("class"))[1]
                for tile in page.find_all(".tile")] == ["quarter", "quarter", "half"]
        heights = [round(figure.rect["y"]) for figure in page.find_all(".chart-big")[:figures]]
        assert heights == heights[:1] * figures


def test_a_slow_tile_and_a_broken_one_spoil_no_other_and_the_script_fetches_and_drags(app, page):
    board = Board(app)
    board.pin("WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n, work WHERE i < size) "
              "SELECT MAX(i) FROM n", "Slow")
    board.pin("SELECT COUNT(*) FROM spare", "Broken")
    board.pin(SALES, "Quick")
    app.shop.run("UPDATE work SET size = 1000000000000; DROP TABLE spare")
    page.get(app.url + board.page)
    slow, broken, quick = (tile.text for tile in page.find_all(".tile"))
    assert "Wait for it" in slow and "Could not be run" in broken and "5,523" in quick

    # The next page does not start a query that it would have to cancel.
    app.shop.run("UPDATE work SET size = 4321")
    assert app.get(board.page, BEN).text.count("Wait for it") == 1

    # The script starts only now, when the query has become quick.
    page.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": False})
    page.execute_script("import(document.querySelector('main > script').src)")
    wait_for(lambda: "4,321" in page.find(".tiles").text, "the slow tile")
    assert "4,321" in app.get(board.page, BEN).text

    old = page.find("html")
    page.execute_script("""
        const titles = document.querySelectorAll('.tile h2 a');
        titles[1].dispatchEvent(new DragEvent('dragstart', {bubbles: true}));
        titles[0].dispatchEvent(new DragEvent('drop', {bubbles: true}));""")
    wait_for(lambda: page.find("html") != old and page.has_loaded(), "the new order")
    assert titles(page) == ["Quick", "Slow", "Broken"]
