"""The inbox, fixes that generalise, the examples that are run again, and the first steps."""

import html
import re
from urllib.parse import urlencode

import pytest

from support.processes import wait_for

ANA, BEN, CLEO, ROOT, CURATOR = ({"X-Test-User": name} for name in ("ana", "ben", "cleo", "root", "cura"))
SETUP = """
CREATE TABLE stores (id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT, country TEXT, status TEXT, password TEXT,
                        store_id INTEGER REFERENCES stores (id));
CREATE TABLE clerks (id INTEGER PRIMARY KEY, name TEXT, store_id INTEGER REFERENCES stores (id));
CREATE TABLE discs (id INTEGER PRIMARY KEY, title TEXT, store_id INTEGER REFERENCES stores (id), licence_end DATE);
CREATE TABLE rentals (id INTEGER PRIMARY KEY, disc_id INTEGER REFERENCES discs (id),
                      customer_id INTEGER REFERENCES customers (id), clerk_id INTEGER REFERENCES clerks (id));
CREATE TABLE payments (id INTEGER PRIMARY KEY, amount INTEGER, fee INTEGER, rental_id INTEGER REFERENCES rentals (id),
                       customer_id INTEGER REFERENCES customers (id), clerk_id INTEGER REFERENCES clerks (id));
CREATE TABLE snack_sales (id INTEGER PRIMARY KEY, quantity INTEGER, unit_price INTEGER, buyer INTEGER);
INSERT INTO stores VALUES (1, 'Harbour'), (2, 'Hill');
INSERT INTO customers VALUES (1, 'Ida', 'Peru', 'open', 'x', 1), (2, 'Uwe', 'Peru', 'closed', 'x', 1),
    (3, 'Eva', 'Chile', 'closed', 'x', 1), (4, 'Ole', 'Chile', 'closed', 'x', 2), (5, 'Pia', 'Chile', 'open', 'x', 2);
INSERT INTO clerks VALUES (1, 'Kim', 1), (2, 'Lou', 2);
INSERT INTO discs VALUES (1, 'Dune', 2, '2001-01-01'), (2, 'Heat', 1, '2999-01-01');
INSERT INTO rentals VALUES (1, 1, 1, 1), (2, 1, 2, 1), (3, 1, 3, 2), (4, 2, 4, 2);
INSERT INTO payments VALUES (1, 100, 1, 1, 1, 1), (2, 200, 2, 2, 2, 1), (3, 400, 4, 3, 3, 2), (4, 800, 8, 4, 4, 2);
INSERT INTO snack_sales VALUES (1, 2, 30, 1), (2, 5, 7, 3), (3, 1, 11, 3);"""
OF_CUSTOMERS = "FROM payments p JOIN customers c ON c.id = p.customer_id"
SERVER = {"auth": "proxy", "admins": "root", "curators": "cura", "workers": 1}
SOURCES = ["words", "ways", "fixes", "keys", "checks", "first"]


@pytest.fixture(scope="module")
def changing(database):
    return database("sqlite", SETUP)


@pytest.fixture(scope="module")
def db(database):
    return database("sqlite", SETUP)


@pytest.fixture(scope="module")
def app(serve, db, changing):
    """A source for each test, since each teaches."""
    sections = {f"source {name}": {"url": (changing if name == "checks" else db).url, "cache_ttl": 0}
                for name in SOURCES}
    return serve({**sections, "server": SERVER}, index=True)


def text_of(app, route, user=ROOT):
    reply = app.get(route, user)
    assert reply.status == 200, reply
    return " ".join(html.unescape(re.sub("<[^>]*>", "", reply.text[reply.text.index("<main"):])).split())


def ask(app, source, question, user=ANA):
    answer = app.ask(question, user, source=source)
    assert app.get(f"/api/v1/runs/{answer['id']}", user).status == 200  # it waits for the record
    return answer


def rows(app, source, question):
    return sorted(app.ask(question, ANA, source=source)["rows"] or [])


def dispute(app, source, question, sql=None):
    answer = ask(app, source, question)
    reply = app.post("/api/v1/feedback", {"answer_id": answer["id"], "verdict": "wrong", "sql": sql}, ANA)
    assert reply.status == 201, reply
    return reply["id"]


def approve(app, source, question, sql):
    reply = app.post_form(f"/review/{dispute(app, source, question, sql)}", {"decision": "approve"}, ROOT)
    assert reply.status == 303, reply


def accept_all(app, source):
    """Returns what the list of suggestions said."""
    route = f"/sources/{source}/knowledge"
    said = text_of(app, route + "?tab=suggested")
    ids = set(re.findall(r'name="dismiss" value="(\w+)"', app.get(route + "?tab=suggested", ROOT).text))
    assert ids, said
    assert app.post_form(route + "/suggestions", {"accept": " ".join(ids)}, ROOT).status == 303
    return said


def teach(app, source, markdown):
    reply = app.post(f"/api/v1/sources/{source}/knowledge", {"markdown": markdown, "overwrite": True}, ROOT)
    assert reply.status in (200, 201), reply


@pytest.fixture
def page(browser):
    tab = browser(javascript=False)
    tab.execute_cdp_cmd("Network.enable", {})
    tab.execute_cdp_cmd("Network.setExtraHTTPHeaders", {"headers": ROOT})
    yield tab
    tab.execute_cdp_cmd("Network.setExtraHTTPHeaders", {"headers": {}})


def test_a_declined_question_is_mended_from_the_inbox(app, page):
    def ask_in_page(question):
        page.get(app.url + "/?source=words")
        page.find("#question").send_keys(question + "\n")
        return page.find("#thread article").text

    for user, question in [(ANA, "Takings by country"), (BEN, "takings by country?"), (BEN, "takings of Narnia"),
                           *[(CLEO, "How many whales are there?")] * 5]:
        assert ask(app, "words", question, user)["status"] == "unanswered"
    assert "could not answer" in ask_in_page("What are our takings?")
    wait_for(lambda: "3 people asked about “takings”" in text_of(app, "/sources/words/inbox").lower())

    page.find("a[href$='/inbox']").click()
    assert page.find(".topics h2").text.lower() == "3 people asked about “takings”"
    page.find(".topics h2 a").click()
    page.find(".mends .primary").click()
    assert page.find("[name=subject]").get_attribute("value").lower() == "takings"
    page.find("textarea[name=sql]").send_keys("SUM(payments.amount - payments.fee)")
    page.find("[value=preview]").click()
    page.find("[value=save]").click()
    page.find(".asked")
    assert "2 of 3 questions from the inbox work now" in page.find("main").text
    assert "1,485" in "".join(each.text for each in page.find_all("[data-state=works]"))
    assert "Narnia" in page.find("[data-state=declined]").text

    assert "1,485" in ask_in_page("What are our takings?")
    assert "1,188" in ask_in_page("Show me the total takings from customers in Chile")
    assert "about “takings”" not in text_of(app, "/sources/words/inbox").lower()
    assert "Questions declined" in text_of(app, "/operator")
    kinds = {entry["kind"]: entry["declined"] for entry in app.get("/api/v1/operator", ROOT)["kinds"]}
    assert kinds["ask"] >= 8 and kinds["chat"] >= 1


def test_who_reads_a_question_and_for_how_long(app):
    inbox = "/sources/first/inbox"
    started = app.post("/api/v1/reasoning/chat", {"question": "How many <i>gryphons</i>?", "source": "first"}, ANA)
    for user, question in [(ANA, "How many krakens in Peru?"), (BEN, "List the krakens")]:
        ask(app, "first", question, user)
    wait_for(lambda: "gryphons" in text_of(app, inbox))
    assert "<i>gryphons" not in app.get(inbox, ROOT).text and app.get(inbox, ANA).status == 403

    seen = text_of(app, inbox, CURATOR) + text_of(app, inbox + "?kind=words&name=krakens", CURATOR)
    assert "2 people asked about “krakens”" in seen and "2 questions that only administrators may read" in seen
    assert "gryphons" not in seen and "Peru" not in seen
    assert [app.get(f"{inbox}?kind=words&name={name}", CURATOR).status for name in ("gryphons", "Peru")] == [404, 404]
    dispute(app, "first", "How many sphinxes?")
    assert "How many sphinxes?" in text_of(app, inbox, CURATOR)

    assert app.request("DELETE", f"/api/v1/conversations/{started['conversation_id']}", headers=ANA).status == 204
    assert app.post_form(inbox, {"action": "aside", "kind": "words", "name": "krakens"}, CURATOR).status == 303
    assert not re.search("gryphons|krakens", text_of(app, inbox))
    ask(app, "first", "Any krakens?")
    assert "1 person asked about “krakens”" in text_of(app, inbox)
    assert app.get(inbox + "?kind=nonsense&name=x", ROOT).status == 400


def test_a_topic_offers_what_is_suggested_for_its_words(app):
    topic = {"kind": "words", "name": "revenue"}
    route = "/sources/words/inbox"
    assert ask(app, "words", "our revenue")["status"] == "unanswered"
    assert "Let it guess" in text_of(app, f"{route}?{urlencode(topic)}")
    assert app.post_form(route + "/offers", topic, CURATOR).status == 303
    offered = app.get(f"{route}?{urlencode(topic)}", ROOT).text
    assert ">106<" in offered and "units sold" not in offered
    accepted = re.search(r'name="accept" value="(\w+)"', offered)[1]
    app.post_form(route + "/offers", {**topic, "accept": accepted}, CURATOR)
    assert "The question works now" in text_of(app, f"{route}?{urlencode(topic)}")


def test_a_word_that_only_resembles_a_value_is_missing_too(app):
    assert ask(app, "words", "least popular chilo")["status"] == "unanswered"
    assert "asked about “chilo”" in text_of(app, "/sources/words/inbox")


def test_a_curator_s_example_is_generalised_too(app):
    route = "/sources/ways/knowledge/record"
    form = {"kind": "example", "subject": "total levies", "sql": "SELECT SUM(2 * fee) FROM payments", "action": "save"}
    previewed = re.search(r'name="previewed" value="(\w+)"', app.post_form(route, form, CURATOR).text)[1]
    assert app.post_form(route, {**form, "previewed": previewed}, CURATOR).status == 303
    accept_all(app, "ways")
    assert rows(app, "ways", "levies in Peru") == [[6]]


def test_an_approved_join_teaches_other_measures(app):
    teach(app, "ways", "## Terms\n- **revenue**: `SUM(payments.amount)`\n")
    assert ask(app, "ways", "revenue by store")["status"] != "answered"
    assert "needed the way for payments → stores" in text_of(app, "/sources/ways/inbox")
    approve(app, "ways", "rentals per store", "SELECT s.name, COUNT(*) FROM rentals r JOIN discs d ON d.id = r.disc_id "
                                              "JOIN stores s ON s.id = d.store_id GROUP BY s.name")
    accept_all(app, "ways")
    assert rows(app, "ways", "revenue by store") == [["Harbour", 800], ["Hill", 700]]
    topic = urlencode({"kind": "way", "name": "payments → stores"})
    assert "The question works now" in text_of(app, f"/sources/ways/inbox?{topic}")


@pytest.mark.parametrize("source, question, sql, other, expected", [
    ("fixes", "takings in Peru", f"SELECT SUM(p.amount - p.fee) {OF_CUSTOMERS} WHERE c.country = 'Peru'",
     "takings by country", [["Chile", 1188], ["Peru", 297]]),
    ("fixes", "How many dormant customers are in Chile?",
     "SELECT COUNT(*) FROM customers WHERE status = 'closed' AND country = 'Chile'",
     "number of dormant customers by country", [["Chile", 2], ["Peru", 1]]),
    ("fixes", "number of customers by homeland", "SELECT country, COUNT(*) FROM customers GROUP BY 1",
     "total fee by homeland", [["Chile", 12], ["Peru", 3]]),
    ("fixes", "How many patrons are there?", "SELECT COUNT(*) FROM customers", "How many patrons in Peru?", [[2]]),
    ("fixes", "takings in Chile", f"SELECT SUM(p.amount - 2 * p.fee) {OF_CUSTOMERS} WHERE c.country = 'Chile'",
     "total takings", [[1470]]),
    ("keys", "munch by country", "SELECT c.country, SUM(s.quantity * s.unit_price) FROM snack_sales s "
                                 "JOIN customers c ON c.id = s.buyer GROUP BY 1", "munch in Chile", [[46]]),
    ("fixes", "How many paying customers are there?", "SELECT COUNT(*) FROM customers WHERE status = 'open'",
     "number of paying customers by country", [["Chile", 1], ["Peru", 1]]),
    ("fixes", "What percentage of payments are hefty?",
     "SELECT 100.0 * SUM(CASE WHEN amount > 500 THEN 1 ELSE 0 END) / COUNT(*) FROM payments",
     "total fee of hefty payments", [[8]]),
    ("fixes", "customers with no loans",
     "SELECT name FROM customers c WHERE NOT EXISTS (SELECT 1 FROM rentals r WHERE r.customer_id = c.id)",
     "How many loans are there?", [[4]]),
    ("fixes", "How many lapsed discs are there?", "SELECT COUNT(*) FROM discs WHERE licence_end < date('now')",
     "list the titles of lapsed discs", [["Dune"]]),
], ids=["measure", "filter", "column", "table", "redefined", "key", "loose", "inner filter", "inner table", "today"])
def test_a_fix_teaches_other_questions(app, source, question, sql, other, expected):
    approve(app, source, question, sql)
    assert rows(app, source, other) != expected
    accept_all(app, source)
    assert rows(app, source, other) == expected


def test_review_shows_the_rows_before_approval(app):
    route = "/review/" + dispute(app, "keys", "the magic figure", "SELECT SUM(amount) + 7 FROM payments")
    assert "1,507" in text_of(app, "/review")
    shown = re.search(r'name="shown" value="(\w+)"', app.get("/review", ROOT).text)[1]
    edited = {"decision": "approve", "question": "the magic figure", "sql": "SELECT SUM(amount) + 9 FROM payments"}
    first = app.post_form(route, {**edited, "shown": shown}, ROOT)
    assert "1,509" in first.text and rows(app, "keys", "the magic figure") == []
    edited["shown"] = re.search(r'name="shown" value="(\w+)"', first.text)[1]
    refused = app.post_form(route, {**edited, "question": "x" * 5000}, ROOT)
    assert refused.status == 413 and "SUM(amount) + 9" in refused.text, "a refusal keeps what was typed"
    app.post_form(route, edited, ROOT)
    assert rows(app, "keys", "the magic figure") == [[1509]]
    exported = app.get("/api/v1/sources/keys/knowledge", ROOT).text
    assert "SUM(amount) + 9" in exported.partition("### the magic figure")[2]


def test_sql_that_a_model_keeps_writing_is_proposed(serve, db, database, model):
    """It is also the test of a store in PostgreSQL."""
    app = serve({**db.settings("shop"), **model.settings(), "pipeline": {"planner": "first"},
                 "server": {**SERVER, "store": database("postgresql").url}}, index=True)

    def answer(user, question, sql):
        model.reset()
        model.says(sql)
        assert ask(app, "shop", question, user)["origin"] == "model"

    for user, (word, measure) in [(ANA, ("takings", "p.amount - p.fee")), (CLEO, ("loot", "p.amount + p.fee"))]:
        answer(user, f"{word} in Peru", f"SELECT SUM({measure}) {OF_CUSTOMERS} WHERE c.country = 'Peru'")
        answer(user, f"total {word}", f"SELECT SUM({measure}) FROM payments p")
        answer(BEN if user is ANA else user, f"{word} by country",
               f"SELECT c.country, SUM({measure}) {OF_CUSTOMERS} GROUP BY 1")
    assert app.post_form("/sources/shop/inbox", {"action": "recurring"}, ROOT).status == 303
    said = accept_all(app, "shop")
    assert "in 3 of the 3" in said and "loot" not in said, "one person's words are not kept"
    model.reset()
    assert rows(app, "shop", "takings in Chile") == [[1188]] and model.calls == []
    dispute(app, "shop", "takings in Peru")
    assert "disputed “takings”" in text_of(app, "/sources/shop/inbox")
    app.post_form("/sources/shop/inbox", {"action": "aside", "kind": "term", "name": "takings"}, ROOT)
    assert "Nothing is waiting" in text_of(app, "/sources/shop/inbox")
    approve(app, "shop", "total takings", "SELECT SUM(amount - fee) FROM payments")
    wait_for(lambda: "reading agrees" in text_of(app, "/sources/shop/checks"))


def test_examples_are_run_again(app, changing):
    route = "/sources/checks/checks"

    def verdicts():
        return sorted(re.findall(r'data-verdict="(\w+)"', app.get(route, CURATOR).text))

    teach(app, "checks", "## Terms\n- **revenue**: `SUM(payments.amount)`\n- **fees**: `SUM(payments.fee)`\n")
    approve(app, "checks", "total revenue", "SELECT SUM(p.amount) FROM payments p")
    approve(app, "checks", "total fees", "SELECT SUM(p.fee) FROM payments p")
    approve(app, "checks", "list the titles of discs", "SELECT d.title FROM discs d")
    wait_for(lambda: verdicts() == ["holds"] * 3)

    changing.run("INSERT INTO payments VALUES (5, 1000, 10, 1, 1, 1); ALTER TABLE discs RENAME title TO name")
    teach(app, "checks", "## Terms\n- **revenue**: `SUM(payments.amount - payments.fee)`\n")
    app.post_form(route, {}, CURATOR)
    wait_for(lambda: verdicts() == ["broken", "differs", "holds"])
    said = text_of(app, route)
    assert "2,500" in said and "2,475" in said
    assert "2 examples changed or broke" in text_of(app, "/sources/checks/knowledge")

    digest, since = (re.findall(f'name="{name}" value="(\\w+)"', app.get(route, ROOT).text)[-1]
                     for name in ("accept", "since"))
    assert app.post_form(route, {"accept": digest, "since": "1"}, ROOT).status == 409
    assert app.post_form(route, {"accept": digest, "since": since}, ROOT).status == 303
    assert verdicts() == ["alone", "broken", "holds"]


def test_the_first_steps_end_with_questions_that_work(app, page):
    assert app.get("/sources/first/start", CURATOR).status == 403
    page.get(app.url + "/sources/first/start")
    assert page.find(".stats dd").text == "7"
    page.find(".onward .primary").click()
    assert page.find(".entries code").text == "customers.password"
    page.find(".onward .primary").click()
    assert "106" in page.find(".records").text
    page.find_all("[name=accept]")[-1].click()
    page.find(".success")
    page.find(".onward .primary").click()
    page.find(".working .chip").click()
    assert "106" in page.find("#thread article").text
