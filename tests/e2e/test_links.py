"""Shared links: a question's SQL, run again with each reader's own rights."""

import pytest

from support.processes import wait_for

SETUP = """CREATE TABLE staff (id INTEGER PRIMARY KEY, name TEXT, region TEXT, salary INTEGER);
INSERT INTO staff VALUES (1, 'Ada', 'north', 71000), (2, 'Bo', 'south', 52000), (3, 'Cal', 'north', 43000);
CREATE TABLE bonuses (id INTEGER PRIMARY KEY, amount INTEGER);"""
NAMES = "SELECT name FROM staff ORDER BY name"
OWNER, NORTH, OUTSIDER, ROOT = ({"X-Test-User": name} for name in ("olga", "nick", "otto", "root"))


@pytest.fixture(scope="module")
def source(database):
    return database("sqlite", SETUP).settings("firm", share="rows")


@pytest.fixture(scope="module")
def app(serve, source, model):
    return serve({**source, **model.settings(), "pipeline": {"planner": "off"},
                  "server": {"auth": "proxy", "admins": "root"},
                  "access firm all": {"users": "olga, root"},
                  "access firm north": {"users": "nick", "hide": "staff.salary, bonuses",
                                        "rows.staff": "region = 'north'"}})


def share(app, question, sql, **fields):
    answer = app.post("/api/v1/reasoning/chat", {"question": question, "sql": sql}, OWNER)
    link = app.post("/api/v1/links", {"answer_id": answer["id"], **fields}, OWNER)
    assert link.status == 201, link
    return link


def test_a_reader_gets_their_own_rows_and_nothing_else_of_the_owners(app, model):
    model.says(NAMES)
    model.on("answer", "A splendid team.")
    app.post("/api/v1/reasoning/chat", {"question": "Remember that our staff are all remote"}, OWNER)
    answer = app.post("/api/v1/reasoning/chat", {"question": "Who are the staff?", "summary": True}, OWNER)
    assert "splendid" in answer.text and "remote" in answer.text
    link = app.post("/api/v1/links", {"answer_id": answer["id"]}, OWNER)["id"]
    calls = len(model.calls)

    opened = app.get(f"/api/v1/links/{link}", NORTH)
    assert (opened["owner"], opened["answer"]["rows"]) == ("olga", [["Ada"], ["Cal"]])
    page = app.get(f"/links/{link}", NORTH).text
    for private in ("splendid", "remote", ">Bo<", answer["id"], answer["conversation_id"], "Revoke"):
        assert private not in opened.text and private not in page
    assert app.get(f"/answers/{opened['answer']['id']}/export.csv", NORTH).text.split()[1:] == ["Ada", "Cal"]
    assert app.get(f"/api/v1/links/{link}", OWNER)["answer"]["rows"] == answer["rows"]
    assert app.get(f"/api/v1/links/{link}").status == 401
    assert len(model.calls) == calls


@pytest.mark.parametrize("reader, sql", [(NORTH, "SELECT SUM(salary) FROM staff"), (NORTH, "SELECT 1 FROM bonuses"),
                                         (OUTSIDER, NAMES)])
def test_a_refusal_shows_nothing_of_the_link_even_in_the_readers_runs(app, reader, sql):
    link = share(app, "What do we pay in salary and bonuses?", sql)["id"]
    replies = [app.get(f"/api/v1/links/{link}", reader), app.get(f"/links/{link}", {**reader, "Accept": "text/html"})]
    assert [reply.status for reply in replies] == [403, 403] and "may not read" in replies[0]["detail"]
    run = wait_for(lambda: app.get(f"/api/v1/runs?status=refused&q={link}", reader)["runs"])[0]
    replies += [app.get(f"/api/v1/runs/{run['id']}", reader), app.get("/api/v1/runs.csv?status=refused", reader)]
    assert app.post(f"/api/v1/runs/{run['id']}/rerun", {}, reader).status == 409
    for word in ("salary", "bonuses", "SELECT", "firm"):
        assert not any(word in reply.text for reply in replies)


def test_only_its_owner_makes_and_lists_a_link_and_an_administrator_may_revoke_it(app):
    first, second = (share(app, "Who is there?", NAMES, title=title) for title in ("<b>Names</b>", "More names"))
    assert first["path"] == f"{app.prefix}/links/{first['id']}"
    assert share(app, "Who else?", NAMES, title="More  names")["id"] == second["id"]
    assert first.json in app.get("/api/v1/links", OWNER)["links"]
    assert first.json in app.get("/api/v1/links?user=olga", ROOT)["links"]
    assert app.get("/api/v1/links", NORTH)["links"] == app.get("/api/v1/links?user=olga", NORTH)["links"] == []
    assert "<b>Names" not in app.get("/links", OWNER).text + app.get(f"/links/{first['id']}", OWNER).text
    turn = app.post("/api/v1/reasoning/chat", {"question": "Who?", "sql": NAMES}, OWNER)["id"]
    assert app.post("/api/v1/links", {"answer_id": turn, "title": " "}, OWNER).status == 400
    assert app.post("/api/v1/links", {"answer_id": turn}, NORTH).status == 404

    for link, user, status in ((first, NORTH, 404), (first, OWNER, 204), (second, ROOT, 204)):
        assert app.request("DELETE", f"/api/v1/links/{link['id']}", None, user).status == status
    assert "revoked" in app.get(f"/api/v1/links/{first['id']}", NORTH)["detail"]


@pytest.mark.parametrize("javascript", [False, True])
def test_the_pages_share_sort_export_and_revoke(serve, source, browser, javascript):
    app = serve(source)
    turn = app.post("/api/v1/reasoning/chat", {"question": "Who is there?", "sql": NAMES + " DESC"})
    page = browser(javascript)
    page.get(f"{app.url}/conversations/{turn['conversation_id']}")
    page.find(".sharing button").click()
    page.find("#shared th a").click()
    assert page.find("#shared [aria-sort]") and page.find("#shared td").text == "Ada"
    assert app.get(page.find(".exports a").get_attribute("href").removeprefix(app.url)).text.split()[1] == "Cal"

    page.get(app.url + "/links")
    page.find(".entries button").click()
    assert "shared nothing" in page.find(".empty").text


@pytest.mark.parametrize("name", ["firm", "nowhere"])
def test_a_hidden_source_is_audited_as_refused_like_one_that_does_not_exist(app, name):
    stranger = {"X-Test-User": f"stranger-to-{name}"}
    assert app.ask("Who is there?", stranger, source=name).status == app.execute(name, NAMES, stranger).status == 404
    job = {"cron": "@daily", "workflow": "askWithRetrieval", "input": {"question": "Who is there?", "source": name}}
    assert app.post("/api/v1/schedules", job, stranger).status == 404
    wait_for(lambda: len(app.get("/api/v1/runs?status=refused", stranger)["runs"]) == 3)
