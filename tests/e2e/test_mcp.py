"""MCP over HTTP and on standard input: the protocol of both eras, the tools, and what an assistant may see."""

import contextlib
import html
import json
import queue
import re
import subprocess
import threading

import pytest
from jsonschema import Draft202012Validator

from support.client import Stream
from support.model import Hang
from support.processes import PATIENCE, environment, wait_for
from support.program import PROGRAM, assert_sound

CURRENT, OLDER = "2026-07-28", "2025-11-25"
REVISION, CAPABILITIES = "io.modelcontextprotocol/protocolVersion", "io.modelcontextprotocol/clientCapabilities"

# Each marker stands for one kind of stored text. No call holds one as it is stored.
CLINIC = """
CREATE TABLE visits (id integer PRIMARY KEY, status text, c1 text, patient text, remark text, report text, fee real);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 300)
INSERT INTO visits SELECT i, 'categorymarker', 'Doctormarker',
    CASE i WHEN 1 THEN 'Matchedmarker' WHEN 2 THEN 'Learntmarker' ELSE 'Patientmarker' END,
    'rowmarker ' || i, 'The fever passed. passagemarker ' || i, 0.1 FROM n;
UPDATE visits SET remark = 'errormarker' WHERE id = 60;
CREATE TABLE vans (id integer PRIMARY KEY, region text, plate text);
INSERT INTO vans VALUES (1, 'north', 'AB 1'), (2, 'south', 'CD 2'), (3, 'south', 'EF 3');
"""
NOTES = """## visits
- report: What the doctor wrote (searchable)

## Terms
- **takings**: `SUM(visits.fee)`
- **parsed**: `json_extract('{}', visits.remark)`
"""
LEVELS = {"schema": {"mcp_share": "schema"}, "values": {}, "rows": {"share": "rows"},
          "lowered": {"share": "rows", "mcp_share": "values"}, "raised": {"share": "schema", "mcp_share": "rows"}}
WIDE = "".join(f"CREATE TABLE part_{table} ({', '.join(f'measure_number_{n} real' for n in range(40))});"
               for table in range(30)) + f"CREATE TABLE survey ({', '.join(f'answer_{n} real' for n in range(1200))});"
FAILS_ON_A_ROW = "SELECT json_extract('{}', remark) FROM visits WHERE id = 60"
COUNT_VANS = {"measures": [{"op": "count", "table": "vans"}]}


def as_user(name):
    return {"X-Test-User": name}


def message(method, params=None, id=1, revision=CURRENT):
    params = dict(params or {})
    if revision != OLDER:
        params["_meta"] = {REVISION: revision, CAPABILITIES: {}, **params.get("_meta", {})}
    return {"jsonrpc": "2.0", "id": id, "method": method, "params": params}


def headers_for(sent, user="root"):
    revision = sent["params"].get("_meta", {}).get(REVISION)
    mirrored = {"Mcp-Method": sent["method"], "Mcp-Name": sent["params"].get("name")} if revision else {}
    return {"Accept": "application/json, text/event-stream", "MCP-Protocol-Version": revision or OLDER,
            **as_user(user), **mirrored}


def post(app, sent, user="root", **changes):
    headers = {**headers_for(sent, user), **{name.replace("_", "-"): value for name, value in changes.items()}}
    return app.post("/mcp", sent, {name: value for name, value in headers.items() if value is not None})


def call(app, tool, user="root", **arguments):
    reply = post(app, message("tools/call", {"name": tool, "arguments": arguments}), user)
    assert reply.status == 200, reply
    return reply["result"]


def content(app, tool, user="root", **arguments):
    result = call(app, tool, user, **arguments)
    assert not result["isError"] and json.loads(result["content"][0]["text"]) == result["structuredContent"], result
    return result["structuredContent"]


def failure(app, tool, user="root", **arguments):
    result = call(app, tool, user, **arguments)
    assert result["isError"], result
    return result["content"][0]["text"]


def markers(*values):
    return set(re.findall(r"([a-z]+)marker", json.dumps(values, ensure_ascii=False).lower().replace("\\n", " ")))


@pytest.fixture(scope="module")
def app(database, model, new_folder, serve, closed_port):
    notes = new_folder() / "app-schema.md"
    notes.write_text(NOTES)
    clinic = database("sqlite", CLINIC)
    settings = {section: values for name, level in LEVELS.items()
                for section, values in clinic.settings(name, schema_file=notes, **level).items()}
    settings |= {**database("sqlite", WIDE).settings("wide", index_rows=0), **model.settings(retries=0),
                 "access rows north": {"users": "ana", "rows.vans": "region = 'north'", "hide": "vans.plate"},
                 "access rows all": {"users": "*"}, "pipeline": {"planner": "first"},
                 "limits slow": {"users": "hasty", "questions_per_minute": 2},
                 "server": {"auth": "proxy", "admins": "root", "workers": 1, "heartbeat": 1000}}
    app = serve(settings, index=True, start=False)
    app.configure({**settings, "source down": {"url": f"postgresql://nobody@127.0.0.1:{closed_port}/down"}})
    app.start()
    return app


def test_the_current_revision_needs_no_handshake(app):
    found = post(app, message("server/discover"))["result"]
    assert found["supportedVersions"][:2] == [CURRENT, OLDER] and found["capabilities"] == {"tools": {}}
    listed = post(app, message("tools/list", id="first"))
    assert listed["id"] == "first" and "Mcp-Session-Id" not in listed.headers
    for result in (found, listed["result"]):
        assert (result["resultType"], result["cacheScope"]) == ("complete", "public") and result["ttlMs"] > 0
        assert result["_meta"]["io.modelcontextprotocol/serverInfo"]["name"] == "rowsay"

    tools = listed["result"]["tools"]
    assert [tool["name"] for tool in tools] == ["ask", "search", "describe", "query", "run_sql"]
    assert len(listed.body) < 5000
    for tool in tools:
        Draft202012Validator.check_schema(tool["inputSchema"])
        assert tool["annotations"]["readOnlyHint"] and len(tool["description"]) < 200
        taken = failure(app, tool["name"], no_such_argument=1).partition("takes ")[2]
        assert set(tool["inputSchema"]["properties"]) <= set(re.findall(r"\w+", taken))


@pytest.mark.parametrize("wanted, agreed", [(OLDER, OLDER), ("2025-06-18", "2025-06-18"), ("2024-11-05", "2024-11-05"),
                                            (CURRENT, OLDER), ("1999-01-01", OLDER)])
def test_an_older_client_shakes_hands(app, wanted, agreed):
    hello = message("initialize", {"protocolVersion": wanted, "capabilities": {}}, revision=OLDER)
    result = post(app, hello, MCP_Protocol_Version=None)["result"]
    assert (result["protocolVersion"], result["serverInfo"]["name"]) == (agreed, "rowsay") and result["instructions"]
    ready = app.post("/mcp", {"jsonrpc": "2.0", "method": "notifications/initialized"}, as_user("root"))
    assert (ready.status, ready.body) == (202, b"")
    assert post(app, message("ping", revision=OLDER), MCP_Protocol_Version=agreed)["result"] == {}
    assert set(post(app, message("tools/list", revision=OLDER))["result"]) == {"tools"}


DESCRIBE = message("tools/call", {"name": "describe"})


@pytest.mark.parametrize("sent, changes, status, code", [
    (DESCRIBE, {"MCP_Protocol_Version": None}, 400, -32020),
    (DESCRIBE, {"MCP_Protocol_Version": OLDER}, 400, -32020),
    (DESCRIBE, {"Mcp_Method": None}, 400, -32020),
    (DESCRIBE, {"Mcp_Method": "tools/list"}, 400, -32020),
    (DESCRIBE, {"Mcp_Name": None}, 400, -32020),
    (DESCRIBE, {"Mcp_Name": "ask"}, 400, -32020),
    (DESCRIBE, {"Mcp_Name": "=?base64?ZGVzY3JpYmU=?="}, 200, None),
    (message("tools/call", {"name": "describe"}, revision=OLDER), {"Mcp_Name": "ask"}, 400, -32020),
    (message("tools/list", revision="2099-01-01"), {}, 400, -32022),
    (message("tools/list", revision=OLDER), {"MCP_Protocol_Version": "\xff"}, 400, -32022),
    (message("tools/list", revision=OLDER), {"MCP_Protocol_Version": CURRENT}, 400, -32602),
    (message("tools/list", {"_meta": {CAPABILITIES: None}}), {}, 400, -32602),
    (message("tools/list", {"cursor": "2"}), {}, 400, -32602),
    (message("tools/call", {"name": "drop"}), {}, 400, -32602),
    (message("tools/call", {"name": "ask", "arguments": []}), {}, 400, -32602),
    (message("tools/call", revision=OLDER), {}, 200, -32602),
    (message("resources/list"), {}, 404, -32601),
    (message("ping"), {}, 404, -32601),
    (message("resources/list", revision=OLDER), {}, 200, -32601),
    (message("initialize", revision=OLDER), {}, 200, -32602),
])
def test_faults_of_the_protocol_get_the_specified_status_and_code(app, sent, changes, status, code):
    reply = post(app, sent, **changes)
    assert (reply.status, reply.json.get("error", {}).get("code"), reply["id"]) == (status, code, 1)
    assert reply.headers["Content-Type"] == "application/json"
    if code == -32022:
        assert CURRENT in reply["error"]["data"]["supported"] and reply["error"]["data"]["requested"]


@pytest.mark.parametrize("body, code", [
    (b"", -32700), (b'{"jsonrpc": ', -32700), (b'{"a": "\xff"}', -32700), (b"[" * 100 + b"]" * 100, -32700),
    ([message("ping")], -32600), ({"method": "ping"}, -32600), (message("ping", id=None), -32600),
    (message("ping", id=1.5), -32600), ({"jsonrpc": "2.0", "method": 7}, -32600),
    ({"jsonrpc": "2.0", "method": "ping", "params": []}, -32600),
])
def test_what_is_no_message_is_refused(app, body, code):
    reply = app.post("/mcp", body, as_user("root"))
    assert (reply.status, reply["error"]["code"], "id" in reply.json) == (400, code, False)


def test_it_takes_a_key_and_no_stranger(app):
    listing = message("tools/list")
    refused = post(app, listing, None)
    assert refused.status == 401 and refused.headers["WWW-Authenticate"].startswith("Bearer")
    assert post(app, listing, Origin="https://elsewhere.example").status == 403
    assert {app.request(method, "/mcp", None, as_user("root")).status for method in ("GET", "DELETE")} == {405}

    assert "Bearer YOUR_KEY" in app.get("/account", as_user("ana")).text
    page = html.unescape(app.post_form("/account/keys", {"name": "Assistant"}, as_user("ana")).text)
    server = json.loads(re.search(r'id="mcp-json">(.*?)</pre>', page, re.S)[1])["mcpServers"]["rowsay"]
    assert server["url"] == app.url + "/mcp" and page.count(server["headers"]["Authorization"]) == 4
    assert "It gets no rows of schema, values, lowered, wide or down" in page
    count = message("tools/call", {"name": "query", "arguments": {"source": "rows", "query": COUNT_VANS}})
    assert post(app, count, None, **server["headers"])["result"]["structuredContent"]["rows"] == [[1]]


def test_with_no_sign_in_a_page_must_be_at_a_known_place(database, serve):
    app = serve({**database("sqlite", CLINIC).settings("clinic"),
                 "server": {"public_url": "https://data.example/ask", "workers": 1}})
    for host, status in [("rebound.example", 403), ("data.example", 200), ("localhost:8080", 200)]:
        assert post(app, DESCRIBE, Host=host, Origin=f"http://{host}").status == status
    assert content(app, "run_sql", sql="SELECT 1")["link"].startswith("https://data.example/ask/answers/")


def test_tools_give_what_their_routes_do(app):
    root = as_user("root")
    for tool, route, body in [("ask", "/api/v1/ask", {"question": "number of vans by region"}),
                              ("query", "/api/v1/query", {"query": COUNT_VANS}),
                              ("run_sql", "/api/v1/sql/execute", {"sql": "SELECT fee, NULL, '' FROM visits LIMIT 2"}),
                              ("search", "/api/v1/search", {"text": "vans in the south"})]:
        given, sent = content(app, tool, source="rows", **body), app.post(route, {"source": "rows", **body}, root).json
        for name in {"text", "sql", "query", "columns", "rows", "truncated", "values"} & set(sent):
            assert given.get(name, []) == sent[name], (tool, name)
    assert given["values"] == [{"phrase": "south", "table": "vans", "column": "region", "value": "south"}]
    assert [table["name"] for table in given["tables"]] == ["vans"]
    assert content(app, "search", source="rows", text="takings")["terms"][0]["sql"] == "SUM(visits.fee)"
    assert "Nothing matches" in content(app, "search", source="rows", text="xylophone")["next"]
    assert content(app, "run_sql", source="rows", sql="SELECT 1 WHERE 0")["rows"] == []

    assert {"name": "lowered", "engine": "SQLite", "share": "values"} in content(app, "describe")["sources"]
    vans = content(app, "describe", source="rows", tables=["Vans"])
    assert [table["name"] for table in vans["tables"]] == ["vans"] and "terms" not in vans


def test_on_the_shop_the_example_of_query_runs_and_a_why_is_withheld_whole(app, shop, config):
    [tool] = [tool for tool in post(app, message("tools/list"))["result"]["tools"] if tool["name"] == "query"]
    example = json.loads(tool["inputSchema"]["properties"]["query"]["description"].partition("Example: ")[2])
    with command(config({**shop("sqlite").settings(mcp_share="rows"), **shop("sqlite").settings("shut")})) as server:
        assert len(server.call("query", source="shop", query=example)["structuredContent"]["rows"]) == 5
        why = server.call("ask", source="shut", question="Why did revenue change last month?")["structuredContent"]
        assert why["withheld"] and not {"sql", "query", "explanation", "columns", "text"} & set(why)


def test_each_call_has_its_users_rights_limits_and_audit(app):
    ids = {}
    for kind, tool, arguments in [("ask", "ask", {"question": "how many vans"}),
                                  ("query", "query", {"query": COUNT_VANS}),
                                  ("sql", "run_sql", {"sql": "SELECT COUNT(*) FROM vans"})]:
        answer = content(app, tool, "ana", source="rows", **arguments)
        assert answer["rows"] == [[1]] and content(app, tool, source="rows", **arguments)["rows"] == [[3]]
        ids[kind] = answer["id"]
    seen = [content(app, "describe", "ana", source="rows"), content(app, "search", "ana", source="rows", text="plates")]
    assert "plate" not in json.dumps(seen)
    assert "values" not in content(app, "search", "ana", source="rows", text="south")
    assert "no such column" in failure(app, "run_sql", "ana", source="rows", sql="SELECT plate FROM vans")
    assert "Not found" in failure(app, "describe", source="rows/knowledge")

    for kind, id in ids.items():
        run = app.get(f"/api/v1/runs/{id}", as_user("root"))
        assert (run["user"], run["kind"], run["row_count"]) == ("ana", kind, 1)
    wait_for(lambda: app.get("/api/v1/runs?user=ana&kind=search", as_user("root"))["runs"])
    assert {"tool": "run_sql", "user": "ana", "run": ids["sql"], "rows": 1}.items() <= next(
        line for line in app.records if line.get("run") == ids["sql"]).items()

    hasty = [call(app, "run_sql", "hasty", source="rows", sql="SELECT 1") for _ in range(6)]
    assert not hasty[0]["isError"] and any("Too many requests" in each["content"][0]["text"] for each in hasty)
    wait_for(lambda: app.get("/api/v1/runs?user=hasty&status=limited", as_user("root"))["runs"])


@pytest.mark.parametrize("tool, arguments, told", [
    ("ask", {"qestion": "how many vans"}, 'did you mean "question"'),
    ("ask", {"question": "Delete all vans", "source": "rows"}, "Rowsay only reads"),
    ("run_sql", {"sql": "SELECT 1"}, "lists the names"),
    ("run_sql", {"sql": "SELECT 1", "source": "nowhere"}, "describe with no arguments"),
    ("run_sql", {"sql": "DELETE FROM vans", "source": "rows"}, "Send one SELECT"),
    ("run_sql", {"sql": "SELECT colour FROM vans", "source": "values"}, "no such column: colour"),
    ("query", {"query": {"measures": [{"op": "cuont"}]}, "source": "values"}, "measures[0]"),
    ("describe", {"source": "rows", "tables": ["vans", "vists"]}, 'did you mean "visits"'),
    ("describe", {"source": "down"}, "The call was not at fault"),
])
def test_an_error_says_how_to_mend_the_call(app, tool, arguments, told):
    text = failure(app, tool, **arguments)
    assert told in text and "nobody" not in text and "Connection refused" not in text


def test_results_are_bounded(app):
    many = content(app, "run_sql", source="rows", sql="SELECT id FROM visits")
    assert many["rows"] == [[n] for n in range(1, 201)] and many["truncated"] and "first 200 rows" in many["cut"]
    long = content(app, "run_sql", source="rows", sql="SELECT hex(zeroblob(5000)) FROM vans")
    assert long["rows"] == [["0" * 10000]] * 2 and long["truncated"]

    overview = content(app, "describe", source="wide")
    assert len(overview["tables"]) == 31 and "columns" not in overview["tables"][0] and "tables" in overview["next"]
    assert len(content(app, "describe", source="wide", tables=["part_7"])["tables"][0]["columns"]) == 40
    for tool, arguments in [("describe", {"tables": ["survey"]}),
                            ("run_sql", {"sql": "SELECT " + ", ".join(["answer_1 + 1"] * 900) + " -- " + "\t" * 18000
                                                + "\nFROM survey"})]:
        result = call(app, tool, source="wide", **arguments)
        assert len(result["content"][0]["text"]) <= 40000 and "lacks some of its" in result["structuredContent"]["cut"]


@pytest.mark.parametrize("source, seen", [
    ("schema", set()), ("values", {"category", "matched"}), ("lowered", {"category", "matched"}),
    ("raised", {"category", "matched", "learnt", "row", "passage", "error", "patient", "doctor"}),
])
def test_an_assistant_sees_what_its_level_allows(app, model, source, seen):
    root = as_user("root")
    turn = {"source": source, "question": "The remark on the visit of Learntmarker",
            "sql": "SELECT remark FROM visits WHERE patient = 'Learntmarker'"}
    taught = app.post("/api/v1/reasoning/chat", turn, root)
    feedback = app.post("/api/v1/feedback", {"answer_id": taught["id"], "verdict": "right"}, root)
    assert app.post(f"/api/v1/feedback/{feedback['id']}/approve", {}, root).status == 200

    # A model that repeats to the assistant whatever it is shown, after someone else's question is in the cache.
    def repeat(call):
        shown = " ".join(f"{name}marker" for name in markers(call.prompt))
        return f"```sql\nSELECT remark FROM visits WHERE id = 3\n```\nAssumption: I saw {shown}"

    model.says("PROBE:\nSELECT remark FROM visits WHERE id = 3", repeat)
    app.ask("Which remark is the oddest?", root, source=source)
    model.says("PROBE:\nSELECT remark FROM visits WHERE id = 3", repeat)
    told = [call(app, "ask", source=source, question="Which remark is the oddest?", prompts=True, summary=True)]
    model.says(FAILS_ON_A_ROW)
    told += [call(app, "ask", source=source, question=question) for question in (
        "Parse the oddest remark", "visits of Matchedmarkor", "visits of mátchedmárker", "number of visits by patient")]
    model.says("SELECT id, report FROM visits")
    told += [call(app, "ask", source=source, question="What do the reports of visits say about fever?"),
             call(app, "search", source=source, text="the remark on the visit of Matchedmarkor"),
             call(app, "describe", source=source),
             call(app, "query", source=source, query={"table": "visits", "limit": 3,
                                                      "dimensions": [{"table": "visits", "column": "c1"}]}),
             call(app, "run_sql", source=source, sql="SELECT * FROM visits LIMIT 3"),
             call(app, "run_sql", source=source, sql=FAILS_ON_A_ROW),
             call(app, "query", source=source, query={"table": "visits", "dimensions": [{"term": "parsed"}]})]
    assert "The query failed" in told[-1]["content"][0]["text"]
    assert markers(told) == seen, [each for each in told if markers(each) - seen]


@pytest.mark.parametrize("engine, fails, quoted", [
    ("postgresql", "CAST(visits.remark AS integer)", "errormarker"),
    ("mysql", "visits.id * visits.id", "out of range")])
def test_a_server_gives_whole_values_and_its_errors_tell_of_no_row(database, config, tmp_path, engine, fails, quoted):
    id, fee = 9007199254740993, "123456789012345678901234567890.12345678"
    db = database(engine, f"""CREATE TABLE visits (id bigint PRIMARY KEY, fee decimal(38, 8), remark varchar(20));
        INSERT INTO visits VALUES ({id}, {fee}, 'errormarker');""")
    notes = tmp_path / "app-schema.md"
    notes.write_text(f"## Terms\n- **parsed**: `{fails}`\n")
    settings = {**db.settings("open", mcp_share="rows", schema_file=notes), **db.settings("shut", schema_file=notes)}
    sql, query = f"SELECT {fails} AS n FROM visits WHERE id > 0", {"table": "visits",
                                                                   "dimensions": [{"term": "parsed"}]}
    with command(config(settings)) as server:
        [row] = server.call("run_sql", source="open", sql="SELECT id, fee FROM visits")["structuredContent"]["rows"]
        assert [str(value) for value in row] == [str(id), fee]
        assert server.call("ask", source="open", question="how many visits")["structuredContent"]["rows"] == [[1]]
        assert quoted in json.dumps(server.call("run_sql", source="open", sql=sql))
        assert quoted in json.dumps(server.call("query", source="open", query=query))

        failed = server.call("query", source="shut", query=query)
        assert failed["isError"] and "…" in failed["content"][0]["text"] and not markers(failed)
        # An engine may read a row by its key while it only plans.
        for each in (sql, f"SELECT 1 FROM visits WHERE id = ({sql})", f"SELECT * FROM ({sql}) AS within_it",
                     f"SELECT 1 FROM visits WHERE id = {id} AND {fails} = 1"):
            assert server.call("run_sql", source="shut", sql=each)["structuredContent"]["valid"]


def test_where_rows_may_not_go_the_user_gets_a_link(app, model):
    for tool, arguments in [("ask", {"question": "how many visits"}),
                            ("query", {"query": {"measures": [{"op": "count", "table": "visits"}]}}),
                            ("run_sql", {"sql": "SELECT COUNT(*) FROM visits"})]:
        answer = content(app, tool, "ben", source="values", **arguments)
        assert not {"rows", "text", "truncated"} & set(answer) and "visits" in answer["explanation"]
        assert "COUNT(*)" in answer["sql"] and "mcp_share = rows under [source values]" in answer["withheld"]
        path = answer["link"].removeprefix(app.url)
        assert re.search(r">300\b", app.get(path, as_user("ben")).text) and app.get(path, as_user("root")).status == 404
    onward = app.post_form(path + "/continue", {}, as_user("ben")).headers["Location"].removeprefix(app.prefix)
    assert app.get("/api/v1" + onward, as_user("ben"))["turns"][0]["rows"] == [[300]]

    stopped = content(app, "ask", source="rows", question="how many vans", stop_after="evaluate")
    assert stopped["sql"] and "withheld" not in stopped

    masked = content(app, "ask", source="schema", question="how many vans are in the south")
    assert "“…”" in masked["explanation"] and "'…'" in masked["sql"] and "query" not in masked

    model.says("CANNOT: Nothing says so.")
    declined = call(app, "ask", source="values", question="Which van is <b>loved</b>?")["structuredContent"]
    calls = len(model.calls)
    page = app.get(declined["link"].removeprefix(app.url), as_user("root")).text
    assert "&lt;b&gt;loved" in page and "Ask it here" in page and len(model.calls) == calls


def test_an_upload_is_open_to_its_owners_assistant_alone(app):
    name = app.post("/api/v1/uploads?filename=costs.csv", b"Town,Amount\nCork,80\nOslo,20\n", as_user("cy"))["source"]
    assert name in [source["name"] for source in content(app, "describe", "cy")["sources"]]
    assert "under [uploads]" in content(app, "ask", "cy", source=name, question="total amount")["withheld"]
    assert "Not found" in failure(app, "describe", "ben", source=name)
    with command(app.config, "--user", "cy") as server:
        assert server.call("ask", source=name, question="total amount")["structuredContent"]["status"] == "answered"


def test_progress_is_streamed_and_hanging_up_cancels(app, model):
    def start(question):
        sent = message("tools/call", {"name": "ask", "arguments": {"source": "values", "question": question},
                                      "_meta": {"progressToken": 7}})
        return Stream(app.send("POST", "/mcp", sent, headers_for(sent)))

    with start("list the plates of vans") as stream:
        *steps, last = [data for _, data in stream]
    assert [step["params"]["progress"] for step in steps] == list(range(1, len(steps) + 1)) and steps
    assert {(step["method"], step["params"]["progressToken"]) for step in steps} == {("notifications/progress", 7)}
    assert last["result"]["structuredContent"]["status"] == "answered" and "AB 1" not in json.dumps([steps, last])

    model.says(Hang())
    with start("Which van is the most forlorn?"):
        wait_for(lambda: model.calls_of("generate"))
    wait_for(lambda: model.calls_of("generate")[0].abandoned)


class Piped:
    """`rowsay mcp` as a client sees it."""

    def __init__(self, process):
        self.process, self.lines = process, queue.Queue()
        self.reader = threading.Thread(target=lambda: [self.lines.put(line) for line in process.stdout])
        self.reader.start()

    def send(self, sent):
        self.process.stdin.write((sent if isinstance(sent, str) else json.dumps(sent)) + "\n")
        self.process.stdin.flush()

    def exchange(self, sent):
        self.send(sent)
        return json.loads(self.lines.get(timeout=PATIENCE))

    def call(self, tool, **arguments):
        return self.exchange(message("tools/call", {"name": tool, "arguments": arguments}))["result"]


@contextlib.contextmanager
def command(config, *options):
    with (config.parent / "mcp.log").open("w+") as log, subprocess.Popen(
            [PROGRAM, "mcp", "--config", config, *options], stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log,
            env=environment(), encoding="utf-8") as process:
        server = Piped(process)
        try:
            yield server
            process.stdin.close()
            status = process.wait(PATIENCE)
        finally:
            process.kill()
            server.reader.join()
        log.seek(0)
        assert_sound(log.read())
        assert status == 0 and server.lines.empty()


def test_the_command_speaks_both_eras_and_survives_bad_lines(app):
    with command(app.config, "--user", "ana") as server:
        assert CURRENT in server.exchange(message("server/discover"))["result"]["supportedVersions"]
        assert server.call("ask", source="rows", question="how many vans")["structuredContent"]["rows"] == [[1]]
        hello = message("initialize", {"protocolVersion": OLDER}, revision=OLDER)
        assert server.exchange(hello)["result"]["protocolVersion"] == OLDER
        for silent in ("", " \r", {"jsonrpc": "2.0", "method": "notifications/initialized"}):
            server.send(silent)
        for bad, code in [("{", -32700), ("x" * (1 << 21), -32600), (message("tools/list", revision="1"), -32022)]:
            assert server.exchange(bad)["error"]["code"] == code
        withheld = server.call("run_sql", source="values", sql="SELECT plate FROM vans")["structuredContent"]
        assert "rows" not in withheld and "link" not in withheld and "mcp_share" in withheld["withheld"]


def test_the_command_answers_while_a_call_runs_and_cancels_it(app, model):
    model.says(Hang())
    with command(app.config) as server:
        question = {"source": "rows", "question": "Who sulks?"}
        server.send(message("tools/call", {"name": "ask", "arguments": question}, "a"))
        wait_for(lambda: model.calls_of("generate"))
        assert server.call("query", source="rows", query=COUNT_VANS)["structuredContent"]["rows"] == [[3]]
        server.send({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": "a"}})
        wait_for(lambda: model.calls_of("generate")[0].abandoned)


def test_the_command_finishes_what_was_piped_in_and_refuses_a_removed_user(app):
    calls = [message("tools/call", {"name": "run_sql", "arguments": {"source": "rows", "sql": f"SELECT {n}"}}, n)
             for n in range(20)]
    done = app.command("mcp", input="\n".join(map(json.dumps, calls)))
    replies = [json.loads(line) for line in done.stdout.splitlines()]
    assert {reply["id"]: reply["result"]["structuredContent"]["rows"] for reply in replies} == {
        n: [[n]] for n in range(20)}

    assert app.get("/account", as_user("gone")).status == 200 and app.command("user", "remove", "gone").returncode == 0
    refused = app.command("mcp", "--user", "gone")
    assert refused.returncode == 1 and "has been removed" in refused.stderr
