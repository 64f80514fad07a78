"""An uploaded spreadsheet is a source that only its owner and its readers can see, until it is deleted."""

import shutil

import pytest

from support.client import Stream
from support.processes import wait_for
from support.uploads import SPENDING, upload, user, workbook

ANA, BEN, ROOT = user("ana"), user("ben"), user("root")
HTML = {"Accept": "text/html"}
TOTAL = "total amount"
EITHER_WAY = b"Paid on,Amount\n3/4/2025,5\n4/3/2025,70\n"
# No other text has these words, so a search finds whatever is left of the file.
SECRET_WORDS = ("quokka", "wombat", "numbat", "zanzibar")
SECRET = b"Wombat,Numbat\nZanzibar,5\nZanzibar,6\nOslo,1\n"
SECRET_QUESTION = "total numbat in Zanzibar"
SERVER = {"auth": "proxy", "admins": "root", "workers": 2, "public_url": "https://example.com"}


@pytest.fixture(scope="module")
def base(database, closed_port):
    depot = database("sqlite", "CREATE TABLE bikes (id INTEGER PRIMARY KEY); INSERT INTO bikes VALUES (1), (2);")
    mail = {"url": f"smtp://127.0.0.1:{closed_port}", "from": "a@example.com", "user_domain": "example.com"}
    return {**depot.settings("depot"), "mail": mail, "server": SERVER}


@pytest.fixture(scope="module")
def app(base, serve):
    return serve(base)


def change(app, name, caller=ANA, **fields):
    return app.request("PATCH", f"/api/v1/uploads/{name}", fields, caller)


def replace(app, name, content, caller=ANA, query=""):
    return app.request("PUT", f"/api/v1/uploads/{name}?{query}", content, caller)


def delete(app, name, caller=ANA):
    return app.request("DELETE", f"/api/v1/uploads/{name}", None, caller)


def rows(app, name, question=TOTAL, caller=ANA):
    return app.ask(question, caller, source=name)["rows"]


def secrets_in(text):
    return [word for word in SECRET_WORDS if word in text.lower()]


def folders(app):
    return {path.name.split(".")[0] for path in (app.folder / "state" / "uploads").glob("*")}


def test_a_file_can_be_asked_at_once_by_its_values(app):
    name = upload(app, ANA, query="filename=C%3A%5CDocs%5CGastos%20de%20a%C3%B1o.csv")
    assert name.startswith("gastos-de-ano~")
    assert rows(app, name, "total amount in Cork") == [[80]]
    listed = {source["name"]: source.get("filename") for source in app.get("/api/v1/sources", ANA)["sources"]}
    assert (listed["depot"], listed[name]) == (None, "Gastos de año.csv")
    [table] = app.get(f"/api/v1/uploads/{name}", ANA)["tables"]
    assert [(column["heading"], column["kind"]) for column in table["columns"]] == [
        ("Town", "text"), ("Paid on", "date"), ("Amount", "number")]


def test_the_sheets_of_a_workbook_are_joined(app):
    book = workbook({"Towns": [["Town id", "Name"], [1, "Cork"], [2, "Faro"]],
                     "Sales": [["Town id", "Amount"], [1, 5], [2, 6], [2, 7]]})
    assert rows(app, upload(app, ANA, book, "filename=sales.xlsx"), "total amount in Faro") == [[13]]


def test_a_shared_file_takes_no_question_that_names_no_source(app):
    name = upload(app, user("eve"), b"Id,Bike\n1,a\n2,b\n3,c\n", "filename=bikes.csv")
    change(app, name, user("eve"), readers=["dan"])
    assert rows(app, name, "how many bikes", user("dan")) == [[3]]
    assert app.ask("how many bikes", user("dan"))["rows"] == [[2]]
    assert app.execute(None, "SELECT COUNT(*) FROM bikes", user("dan"))["rows"] == [[2]]


def test_progress_comes_as_events(app):
    sent = app.send("POST", "/api/v1/uploads?filename=a.csv", SPENDING, {**ANA, "Accept": "text/event-stream"})
    with Stream(sent) as stream:
        *progress, (last, added) = stream
    assert list(dict.fromkeys(data["step"] for _, data in progress)) == ["reading", "saving", "indexing"]
    assert (last, added["row_count"]) == ("upload", 3)


def test_dates_that_fit_both_orders_are_asked_about(app):
    refused = app.post("/api/v1/uploads?filename=a.csv", EITHER_WAY, ANA)
    assert refused["code"] == "day_or_month" and "dates=day-first" in refused["detail"]
    name = upload(app, ANA, EITHER_WAY, "filename=a.csv&dates=day-first")
    assert rows(app, name, "total amount in April 2025") == [[5]]
    assert [each["order"] for each in change(app, name, dates="month-first")["corrections"]] == ["month-first"]
    assert rows(app, name, "total amount in April 2025") == [[70]]


def test_an_encoding_can_be_named_and_is_not_kept_for_the_next_file(app):
    latin = SPENDING.decode().encode("cp1252")
    assert app.post("/api/v1/uploads?filename=a.csv", latin, ANA)["code"] == "wrong_encoding"
    name = upload(app, ANA, latin, "filename=a.csv&encoding=windows-1252")
    towns = "SELECT DISTINCT town FROM a ORDER BY 1"
    assert change(app, name, corrections=[])["encoding"] == "windows-1252"
    assert app.execute(name, towns, ANA)["rows"] == [["Cork"], ["Málaga"]]
    assert replace(app, name, SPENDING)["encoding"] is None
    assert app.execute(name, towns, ANA)["rows"] == [["Cork"], ["Málaga"]]


def test_a_correction_holds_at_once_and_for_the_next_file(app):
    name = upload(app, ANA, b"Town;Amount\nCork;1.250\nFaro;2.500\n")
    for decimal, total in ("point", 3.75), ("comma", 3750):
        assert change(app, name, corrections=[{"column": "Amount", "kind": "number", "decimal": decimal}]).status == 200
        assert rows(app, name) == [[total]]
    assert "no column amuont" in change(app, name, corrections=[{"column": "amuont", "kind": "text"}])["detail"]
    replace(app, name, b"Town;Amount\nCork;7.125\n")
    assert rows(app, name) == [[7125]]


def test_no_answer_is_stale_after_a_replace(app):
    name = upload(app, ANA)
    answer = app.ask(TOTAL, ANA, source=name)
    pin = app.post("/api/v1/pins", {"answer_id": answer["id"]}, ANA)["id"]
    assert app.ask(TOTAL, ANA, source=name)["cached"]
    assert replace(app, name, SPENDING.replace(b",80", b",90"), query="filename=april.csv")["filename"] == "april.csv"
    for _ in range(4):  # of either worker
        assert rows(app, name) == [[1360.75]]
    assert app.get(f"/api/v1/pins/{pin}", ANA)["answer"]["rows"] == [[1360.75]]
    assert len(list((app.folder / "state" / "uploads").glob(f"{name}.*"))) == 1

    refused = replace(app, name, b"", query="filename=may.csv")
    assert refused.status == 400 and "may.csv" in refused["detail"]
    assert rows(app, name) == [[1360.75]]


def test_readers_may_ask_and_nothing_more(app):
    name = upload(app, ANA)
    carl = user("carl", "sales, staff")
    assert change(app, name, readers=["ben"], groups=["staff"])["is_shared"]
    for reader in BEN, carl:
        assert rows(app, name, caller=reader) == [[1350.75]]
        assert "readers" not in app.get(f"/api/v1/uploads/{name}", reader).json
    refusals = change(app, name, BEN, readers=["*"]), change(app, name, BEN, dates="day-first")
    assert {reply.status for reply in (*refusals, replace(app, name, SPENDING, BEN), delete(app, name, BEN))} == {403}
    assert app.ask(TOTAL, user("Ben", "staf"), source=name).status == 404

    turn = app.post("/api/v1/reasoning/chat", {"question": TOTAL, "source": name}, BEN)
    change(app, name, readers=[])
    assert app.ask(TOTAL, BEN, source=name).status == 404
    assert app.get(f"/answers/{turn['id']}/export.csv", BEN).status in (403, 404)
    assert app.get(f"/api/v1/conversations/{turn['conversation_id']}", BEN)["turns"][0]["status"] == "withheld"
    assert rows(app, name, caller=carl) == [[1350.75]]


def test_a_column_of_passwords_is_hidden_and_says_so(app):
    name = upload(app, ANA, b"Login,Password\nana,hunter2-Xy\nben,Tr0ub4dor&3\n")
    reply = app.get(f"/api/v1/uploads/{name}", ANA)
    assert [column["hidden"] for column in reply["tables"][0]["columns"]] == [False, True]
    assert "hunter2" not in reply.text


def make_much_of(app, name):
    """Uses the file in every way that leaves something in the store. Gives the routes of those things."""
    asked = {"question": SECRET_QUESTION, "source": name}
    turn = app.post("/api/v1/reasoning/chat", asked, ANA)
    assert turn["rows"] == [[11]]
    answer = {"answer_id": turn["id"]}
    board = app.post("/api/v1/boards", {"title": "Figures", "readers": ["*"]}, ANA)["id"]
    pin = app.post("/api/v1/pins", {**answer, "board_id": board}, ANA)["id"]
    link = app.post("/api/v1/links", answer, ANA)["id"]
    assert app.post("/api/v1/feedback", {**answer, "verdict": "wrong", "comment": "Quokka"}, ANA).status == 201
    report = app.post("/api/v1/reports", {**answer, "to": ["ana"], "cron": "@yearly", "every": "cron"}, ANA)["id"]
    work = {"workflow": "askWithRetrieval", "input": asked}
    jobs = [app.post("/api/v1/workflows", {**each, "wait": True}, ANA)["id"] for each in (
        work, {"workflow": "askPinned", "input": {"pin": pin}},
        {"workflow": "askAcross", "input": {"question": SECRET_QUESTION, "sources": [name]}})]
    schedule = app.post("/api/v1/schedules", {**work, "cron": "@yearly"}, ANA)["id"]
    assert app.execute(name, "SELECT wombat_ FROM quokka", ANA).status == 422
    last = app.ask(SECRET_QUESTION, ANA, source=name)["id"]
    wait_for(lambda: app.get(f"/api/v1/runs/{last}", ANA).status == 200)
    return [f"boards/{board}", f"pins/{pin}", f"links/{link}", f"runs/{turn['id']}", f"runs/{last}",
            f"reports/{report}",
            f"schedules/{schedule}", f"conversations/{turn['conversation_id']}", *(f"workflows/{job}" for job in jobs)]


@pytest.mark.parametrize("stranger", [BEN, ROOT], ids=["user", "administrator"])
def test_no_route_tells_a_stranger_of_a_file(app, stranger):
    name = upload(app, ANA, SECRET, "filename=quokka.csv")
    lists = ["sources", "uploads", "runs", "runs.csv", "links?user=ana", "boards?user=ana",
             "feedback", "workflows", "schedules", "operator", "reports", "review", "conversations", "knowledge",
             "inbox", "metrics", ""]
    made = make_much_of(app, name)
    revoked = app.post("/api/v1/links", {"answer_id": app.ask("total numbat", ANA, source=name)["id"]}, ANA)["id"]
    app.request("DELETE", f"/api/v1/links/{revoked}", None, stranger)
    app.ask("the mood of the wombat in Zanzibar", ANA, source=name)
    last = app.ask("how many bikes", stranger)["id"]
    assert app.get(f"/api/v1/runs/{last}", stranger).status == 200
    for route in *made, *lists:
        for reply in app.get(f"/api/v1/{route}", stranger), app.get(f"/{route}", {**stranger, **HTML}):
            assert reply.status < 500 and not secrets_in(reply.text), (route, reply)
    assert app.post("/api/v1/complete", {"text": "total numb"}, stranger)["completions"] == []
    call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call"}
    tools = {"describe": {}, "search": {"text": "numb"}, "run_sql": {"source": name, "sql": "SELECT 1"}}
    for tool, arguments in tools.items():
        reply = app.post("/mcp", {**call, "params": {"name": tool, "arguments": arguments}},
                         {**stranger, "Accept": "application/json", "MCP-Protocol-Version": "2025-11-25"})
        assert reply["result"].get("isError", False) == (tool == "run_sql"), reply
        assert not secrets_in(reply.text.replace(arguments.get("source", "NAME"), ""))
    assert app.get("/api/v1/runs?q=zanzibar", stranger)["runs"] == []
    assert app.get(f"/api/v1/runs?source={name}&user=ana&status=answered", stranger)["runs"] == []

    def replies(source):
        sent = [app.get(route.format(source), stranger) for route in (
            "/api/v1/sources/{}", "/api/v1/uploads/{}", "/api/v1/sources/{}/knowledge", "/sources/{}", "/uploads/{}")]
        sent += [app.post(f"/api/v1/{route}", {"source": source, **body}, stranger) for route, body in (
            ("ask", {"question": TOTAL}), ("reasoning/chat", {"question": TOTAL}), ("complete", {"text": "a"}),
            ("sql/execute", {"sql": "SELECT 1"}), ("query", {"query": {"measures": [{"op": "count", "table": "a"}]}}))]
        sent += [app.post(f"/api/v1/sources/{source}/changed", {}, stranger), change(app, source, stranger),
                 replace(app, source, SPENDING, stranger), delete(app, source, stranger),
                 app.post("/api/v1/workflows", {"workflow": "bulkReindex", "input": {"source": source}}, stranger)]
        assert {reply.status for reply in sent} <= {403, 404}, sent
        return [reply.text.replace(source, "NAME") for reply in sent]

    assert replies(name) == replies("quokka~22222222")
    assert delete(app, name).status == 204


def test_a_boards_saved_filter_on_a_file_is_not_shown_to_its_readers(app):
    name = upload(app, ANA, SECRET, "filename=quokka.csv")
    filters = {"where": {"quokka.wombat": ["Zanzibar"]}}
    board = app.post("/api/v1/boards", {"title": "Figures", "readers": ["ben"], "filters": filters}, ANA)["id"]
    app.post("/api/v1/pins", {"answer_id": app.ask("total numbat", ANA, source=name)["id"], "board_id": board}, ANA)
    assert app.get(f"/api/v1/boards/{board}", ANA)["pins"][0]["answer"]["rows"] == [[11]]
    assert not secrets_in(app.get(f"/api/v1/boards/{board}", BEN).text)
    delete(app, name)
    assert not secrets_in(app.get(f"/api/v1/boards/{board}", BEN).text)
    assert not secrets_in(app.get(f"/api/v1/boards/{board}", ANA).text)


def test_nothing_is_left_after_a_delete(app):
    name = upload(app, ANA, SECRET, "filename=quokka.csv")
    make_much_of(app, name)
    late = app.ask("average numbat in Zanzibar", ANA, source=name)["id"]
    assert delete(app, name).status == 204
    assert app.get(f"/api/v1/runs/{late}", ANA)["question"] is None
    assert app.get(f"/api/v1/uploads/{name}", ANA).status == 404
    for path in (app.folder / "state").rglob("*"):
        content = path.read_bytes().decode("latin-1") if path.is_file() else ""
        assert not secrets_in(path.name + content) and "V29tYmF0" not in content, path  # the file's start, in base64


def test_an_administrator_can_clear_a_users_files(app):
    name = upload(app, user("gone"))
    kept = upload(app, ANA)
    change(app, kept, readers=["gone"])
    assert app.request("DELETE", "/api/v1/uploads?user=gone", None, BEN).status == 403
    assert app.request("DELETE", "/api/v1/uploads?user=gone", None, ROOT).status == 204
    assert [each["source"] for each in app.get("/api/v1/uploads", user("gone"))["uploads"]] == [kept]
    assert name not in folders(app)


def test_limits_are_named_and_a_refusal_leaves_nothing(serve):
    limits = {"file_mb": 1, "unpacked_mb": 1, "user_mb": 1, "user_files": 2, "total_mb": 1, "groups": "staff"}
    app = serve({"server": {**SERVER, "workers": 1}, "uploads": limits})
    ana = user("ana", "staff")

    def refusal(content, query="filename=a.csv", caller=ana):
        reply = app.post(f"/api/v1/uploads?{query}", content, caller)
        return f"{reply.status} {reply['detail']}"

    def lines(kilobytes):
        return b"Note,Amount\n" + (b"x" * 1021 + b",1\n") * kilobytes

    assert refusal(SPENDING, caller=BEN).startswith("403 you may not upload")
    assert refusal(SPENDING, "").startswith("400 give the file's name")
    assert refusal(SPENDING, "filename=a.csv&dates=soon").startswith('400 "dates" must be')
    assert refusal(lines(1025)) == "413 the file is larger than the limit of 1 MB"
    form = b'--x\r\nContent-Disposition: form-data; name="file"; filename="a.csv"\r\n\r\n%s\r\n--x--' % lines(1025)
    assert "limit of 1 MB" in refusal(form, "", {**ana, "Content-Type": "multipart/form-data; boundary=x"})
    assert refusal(workbook({"A": [[f"{row}" + "x" * 30000] for row in range(40)]})).startswith("413")
    large = upload(app, ana, lines(600))
    assert "your files would pass the limit of 1 MB" in refusal(lines(600))
    assert replace(app, large, lines(700), ana).status == 200
    assert "the server's limit of 1 MB" in refusal(lines(600), caller=user("cy", "staff"))
    small = upload(app, ana)
    assert "limit of 2 files" in refusal(SPENDING)
    assert folders(app) == {large, small}
    assert app.get("/api/v1/uploads", ana)["limits"]["used_bytes"] == len(lines(700)) + len(SPENDING)
    assert "name the uploaded file" in app.ask(TOTAL, ana)["detail"]


def test_uploads_cross_machines_and_come_back_from_a_backup(base, database, serve, tmp_path):
    settings = {**base, "server": {**SERVER, "workers": 1}}
    store = database("postgresql")
    one, other = (serve({**settings, "server": {**settings["server"], "store": store.url}}) for _ in range(2))
    many = SPENDING + b"Faro,2025-01-20,1\n" * 12000  # more than one part
    name = upload(one, ANA, many)
    assert rows(other, name, "total amount in Faro") == [[12000]]
    replace(other, name, many + b"Faro,2025-01-20,5\n")
    change(other, name, readers=["ben"])
    assert rows(one, name, "total amount in Faro", BEN) == [[12005]]

    secret = upload(one, ANA, SECRET, "filename=quokka.csv")
    routes = make_much_of(other, secret)
    assert not secrets_in("".join(one.get(f"/api/v1/{route}", ROOT).text for route in (*routes, "workflows")))
    assert delete(one, secret).status == 204
    assert other.ask(SECRET_QUESTION, ANA, source=secret).status == 404
    assert one.command("backup", tmp_path / "store.db").returncode == 0
    assert not secrets_in((tmp_path / "store.db").read_bytes().decode("latin-1"))
    wait_for(lambda: folders(other) == {name})

    one.stop()
    shutil.rmtree(one.folder / "state")
    (one.folder / "state").mkdir()
    shutil.copy(tmp_path / "store.db", one.folder / "state")
    one.configure(settings)
    one.start()
    assert rows(one, name, "total amount in Faro", BEN) == [[12005]]

    one.configure({**settings, "uploads": {"enabled": "false"}})
    one.restart()
    assert one.ask(TOTAL, ANA, source=name).status == 404
    assert one.post("/api/v1/uploads?filename=a", SPENDING, ANA).status == 404
    assert "/uploads" not in one.get("/", {**ANA, **HTML}).text
