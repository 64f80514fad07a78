"""The pages as HTML. test_browser.py has them in Chromium."""

import html
import re
from urllib.parse import quote

import pytest

from support.model import Fail

HTML = {"Accept": "text/html"}
MARKUP = "<img src=x onerror=alert(1)>"
ODD_TABLE = "a/../b?<i>&é"
SETUP = f"""
    CREATE TABLE depots (id INTEGER PRIMARY KEY, name TEXT);
    CREATE TABLE "{ODD_TABLE}" (depot_id INTEGER REFERENCES depots (id), "{MARKUP}" TEXT);
    INSERT INTO depots VALUES (1, '{MARKUP}'), (2, NULL);
""" + "".join(f"CREATE TABLE log_{n:03} (depot_id INTEGER REFERENCES depots (id), note_{n} TEXT);" for n in range(150))


@pytest.fixture(scope="module")
def app(shop, database, model, serve):
    return serve({**shop("sqlite").settings(), **database("sqlite", SETUP).settings("odd"), **model.settings(),
                  "pipeline": {"planner": "off"}}, index=True)


def follow(app, reply, headers=None):
    assert reply.status == 303, reply
    return app.get(reply.headers["Location"].removeprefix(app.prefix).split("#")[0], headers)


def path_of(app, reply):
    """That of the conversation that a form's reply leads to."""
    return reply.headers["Location"].removeprefix(app.prefix).split("?")[0]


def buttons_of(page):
    return [html.unescape(each) for each in re.findall(r'class="chip" name="question" value="([^"]+)"', page.text)]


def test_the_first_page_names_its_sources_and_repeats_nothing(shop, serve):
    app = serve({**shop("sqlite").settings("north"), **shop("sqlite").settings("south")})
    page = app.get("/")
    assert len(set(buttons_of(page))) == len(buttons_of(page)) == 6
    assert ">north</a></h2>" in page.text and ">south</a></h2>" in page.text and "kitchenware shop" in page.text
    assert ">north</a></h2>" not in app.get("/?source=south").text


def test_only_a_result_can_be_called_right(app, model):
    def page_after(reply):
        model.says(reply)
        return follow(app, app.post_form("/", {"question": f"Who is best, {len(reply)}?", "source": "shop"})).text

    declined = page_after("CANNOT: Nothing says so.")
    assert "This should have an answer" in declined and "Is this right?" not in declined
    assert 'value="right"' not in declined
    vague = page_after("CLARIFY: Best in what way?")
    assert "Needs more detail" in vague and "Say what you mean" in vague
    named = page_after("CLARIFY: Do you mean by revenue or by orders?")
    assert "Needs a choice" in named and ">by orders</button>" in named


def test_suggestions_are_answered_with_no_model(shop, serve):
    app = serve(shop("sqlite").settings(), index=True)
    first = buttons_of(app.get("/"))
    following = buttons_of(follow(app, app.post_form("/", {"question": first[0]})))
    assert len(first) == 6 and following and first[0] not in following
    for question in first + following:
        assert 'class="grade"' in follow(app, app.post_form("/", {"question": question})).text

    asked = app.post_form("/", {"question": "Count by status"})
    page = follow(app, asked)
    assert "Needs a choice" in page.text and f'action="{app.prefix}{path_of(app, asked)}"' in page.text
    assert 'class="grade"' in follow(app, app.post_form(path_of(app, asked), {"question": buttons_of(page)[0]})).text


def test_passages_are_cited_and_lead_to_their_rows(shop, serve):
    app = serve(shop("sqlite").settings(), index=True)
    asked = app.post_form("/", {"question": "What do reviews say about rust?"})
    page = follow(app, asked).text
    cited, passages = (set(re.findall(f'{start}passage-([^"]+)"', page)) for start in ('href="#', 'id="'))
    assert cited and cited <= passages and '<figure class="chart' not in page
    sql = html.unescape(re.search(r'<button class="plain" name="sql" value="([^"]+)"', page)[1])
    row = follow(app, app.post_form(path_of(app, asked), {"question": "Its row", "sql": sql})).text
    assert "rust" in row.split('aria-label="Result"')[-1].split("</table>")[0].lower()


def test_first_load_is_light(app):
    page = app.get("/")
    files = set(re.findall(r'(?:href|src)="[^"]*(/static/[^"]+)"', page.text))
    assert len(files) == 10 and len(page.body) + sum(len(app.get(file).body) for file in files) < 90_000


def test_long_conversation_shows_a_few_turns_and_rows(app):
    path = "/"
    for number in range(1, 21):
        fields = {"question": f"Turn {number}", "source": "shop", "sql": "SELECT * FROM order_items"}
        path = path_of(app, app.post_form(path, fields))

    def turns(query, headers=None):
        return [int(number) for number in re.findall(r">Turn (\d+)</h2>", app.get(f"{path}?{query}", headers).text)]

    assert turns("") == turns("turn=15") == turns("before=x&sort=-1&chart=pie") == list(range(13, 21))
    assert turns("before=13") == turns("turn=12") == list(range(5, 13))
    assert turns("turn=2", {"X-Rowsay-Part": "1"}) == [2]
    assert "Latest answers" in app.get(f"{path}?before=13").text
    page = app.get(path)
    assert page.text.count("<tr><td") == 8 * 12 and "Rows 1–12 of <strong>the first 1,000 rows<" in page.text
    assert "Rows 997–1,000 of" in app.get(f"{path}?turn=20&page=9999&sort=99").text


def test_pages_keep_to_their_user(shop, serve):
    app = serve({**shop("sqlite").settings(), "server": {"auth": "proxy", "admins": "admin"}})
    owner, other, admin = ({"X-Test-User": name, **HTML} for name in ("owner", "other", "admin"))
    path = path_of(app, app.post_form("/", {"question": "Remember that our fiscal year starts in July"}, owner))
    assert "July" not in app.get("/memory", other).text + app.get("/conversations", admin).text
    assert app.get(path, other).status == 404
    for action, fields in [("", {"question": "Hello"}), ("/rename", {"title": "Mine"}), ("/delete", {})]:
        assert app.post_form(path + action, fields, other).status == 404
    for link in ('/review"', '/operator"'):
        assert link in app.get("/", admin).text and link not in app.get("/", owner).text
    assert app.get("/review", owner).status == 403 and "<nav" not in app.get("/", HTML).text

    [forget] = re.findall(r'action="[^"]*(/memory/\w+/delete)"', app.get("/memory", owner).text)
    assert app.post_form(forget, {}, other).status == 404
    assert "remembers nothing" in follow(app, app.post_form(forget, {}, owner), owner).text


def test_stored_text_stays_text(app, model):
    model.says("SELECT name FROM depots")
    asked = app.post_form("/", {"question": f"List the depots {MARKUP}", "source": "odd"})
    opinion = {"answer": asked.headers["Location"].split("#answer-")[1], "verdict": "wrong", "comment": MARKUP}
    app.post_form("/", {"question": f"Remember that {MARKUP} means depots"})
    pages = [follow(app, app.post_form(path_of(app, asked) + "/feedback", opinion)),
             app.post_form(path_of(app, asked) + "/feedback", {**opinion, "sql": MARKUP}, HTML),
             app.get("/review"), app.get("/memory"), app.get(f"/conversations?search={quote(MARKUP)}"),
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
    gone = app.post_form("/conversations/gone", {"question": "And last year?"}, HTML)
    assert gone.status == 404 and 'value="And last year?"' in gone.text and f'action="{app.prefix}/"' in gone.text
    missing = app.get("/sources/shop/table?name=nope", HTML)
    assert missing.status == 404 and "no table &quot;nope&quot;" in missing.text


def test_source_shows_its_knowledge(app):
    page, registry = app.get("/sources/shop").text, app.get("/api/v1/sources/shop")
    assert re.findall(r"<dt><a [^>]*>(.*)</a></dt>", page) == [term["name"] for term in registry["terms"]]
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
    app.post_form("/", {"question": "How many customers are there?"})
    seen, unseen = set(), {prefix + "/"}
    while unseen:
        seen.add(url := unseen.pop())
        reply = app.get(url.removeprefix(prefix))
        assert url.startswith(prefix + "/") and reply.status in (200, 303), url
        if reply.status == 303:
            unseen |= {reply.headers["Location"]} - seen
        elif "html" in reply.headers["Content-Type"]:
            unseen |= {html.unescape(link) for link in re.findall(r'(?:href|src)="([^#"]+)', reply.text)} - seen
            assert all(action.startswith(prefix + "/") for action in re.findall(r'action="(/[^"]*)"', reply.text))
    assert f"{prefix}/sources/shop/table?name=orders" in seen
