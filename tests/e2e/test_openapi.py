"""/openapi.json says what the route table has, and what the routes really take and give."""

import functools
import json
import re
from pathlib import Path
from urllib.parse import urlencode, urljoin

import pytest
from jsonschema import Draft202012Validator, validators
from jsonschema.exceptions import best_match

from support.client import Stream
from support.model import Fail
from support.processes import wait_for
from support.uploads import workbook

PROJECT = Path(__file__).resolve().parents[2]
DOCUMENT = json.loads((PROJECT / "static/openapi.json").read_text())
SECURITY = {"USER_ANYONE": [], "USER_READER": [{"webServer": []}, {"apiKey": []}],
            "USER_CURATOR": [{"webServer": ["curator"]}, {"apiKey": ["curator"]}],
            "USER_ADMIN": [{"webServer": ["admin"]}, {"apiKey": ["admin"]}]}

SETUP = """CREATE TABLE gadgets (id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE posts (id INTEGER PRIMARY KEY, gadget_id INTEGER REFERENCES gadgets (id), body TEXT);
CREATE TABLE spare (id INTEGER, made_on DATE);
INSERT INTO spare VALUES (1, '2024-02-10'), (2, '2024-03-10'), (3, '2024-03-11');
INSERT INTO gadgets VALUES (1, 'torch'), (2, 'radio');
INSERT INTO posts VALUES (1, 1, 'The switch sticks.'), (2, 2, 'It hums.');"""
COUNT = "SELECT COUNT(*) FROM posts"
NOTES = f"""## posts
| Column | Role |
|---|---|
| body | searchable |

## Terms
- **torch post**: `posts.gadget_id = 1`

## Examples
### How busy is the forum?
```sql
{COUNT}
```
"""
ASK = {"question": "How many posts are there?", "source": "forum"}
TRACE = {"traceparent": f"00-{'1' * 32}-{'2' * 16}-01"}
ROOT = {"X-Test-User": "root"}


def resolved(node, place="#"):
    """Follows references and merges allOf. An object then admits only its own members, each marked with its place."""
    if isinstance(node, list):
        return [resolved(item, f"{place}/{index}") for index, item in enumerate(node)]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        return resolved(functools.reduce(dict.__getitem__, node["$ref"].split("/")[1:], DOCUMENT), node["$ref"])
    node = {key: resolved(value, f"{place}/{key}") for key, value in node.items()}
    if "allOf" in node:
        return {"type": "object", "additionalProperties": False,
                "required": [name for part in node["allOf"] for name in part.get("required", [])],
                "properties": {name: member for part in node["allOf"] for name, member in part["properties"].items()}}
    if "properties" in node:
        members = {name: {**member, "place": f"{place}/{name}"} for name, member in node["properties"].items()}
        return {**node, "properties": members, "additionalProperties": False}
    return node


def values_of(key, node):
    if isinstance(node, dict) and key in node:
        yield node[key]
    if isinstance(node, (dict, list)):
        for child in node.values() if isinstance(node, dict) else node:
            yield from values_of(key, child)


OPERATIONS = {operation["operationId"]: {"method": method.upper(), "path": path, **operation}
              for path, item in resolved(DOCUMENT["paths"]).items()
              for method, operation in item.items() if method != "parameters"}


class Api:
    """Calls operations by their ids, holds both sides to the document, and notes in `seen` what of it occurred."""

    def __init__(self, app):
        self.app, self.seen = app, set()
        self.validator = validators.extend(Draft202012Validator, {"place": lambda _, place, *__: self.seen.add(place)})

    def validate(self, name, value, schema):
        error = best_match(self.validator(schema).iter_errors(value))
        assert error is None, f"{name}: {error.json_path}: {error.message}"

    def route(self, name, argument):
        return re.sub(r"{\w+}", argument, OPERATIONS[name]["path"])

    def __call__(self, name, argument="", body=None, expect=200, headers=None, **query):
        operation = OPERATIONS[name]
        parameters = {parameter["name"]: parameter["schema"] for parameter in operation.get("parameters", [])}
        for key, value in {**query, **(headers or {})}.items():
            self.validate(name, value, parameters[key])
        route = f"{self.route(name, argument)}?{urlencode(query)}"
        if isinstance(body, dict):
            self.check_body(name, route, body)
        reply = self.app.request(operation["method"], route, body, {**ROOT, **(headers or {})})
        assert reply.status == expect, (name, reply)
        self.check_reply(name, reply)
        return reply

    def check_body(self, name, route, body):
        """A route that is sent an unknown field lists those that it takes."""
        schema = OPERATIONS[name]["requestBody"]["content"]["application/json"]["schema"]
        self.validate(name, body, schema)
        refusal = self.app.request(OPERATIONS[name]["method"], route, {"no such field": 1}, ROOT)
        self.check_reply(name, refusal)
        assert set(re.split(", | and ", refusal["detail"].split("takes ")[1])) <= set(schema["properties"]), refusal

    def check_reply(self, name, reply):
        responses = OPERATIONS[name]["responses"]
        response = responses.get(str(reply.status), responses["default"])
        self.seen.add((name, str(reply.status)))
        for header, described in response.get("headers", {}).items():
            assert header in reply.headers or not described.get("required"), (name, header)
        if "content" not in response:
            assert reply.body == b""
        elif schema := response["content"][reply.headers.get_content_type()].get("schema"):
            self.validate(name, reply.json, schema)

    def stream(self, name, body):
        with Stream(self.app.send("POST", self.route(name, ""), body, {"Accept": "text/event-stream", **ROOT})) as sent:
            events = [{"event": event, "data": data} for event, data in sent]
        content = OPERATIONS[name]["responses"]["200"]["content"]
        self.validate(name, events, content[sent.headers.get_content_type()]["schema"])
        return events[-1]["event"]


@pytest.fixture(scope="module")
def app(serve, database, model, new_folder, closed_port):
    notes = new_folder() / "app-schema.md"
    notes.write_text(NOTES)
    forum = database("sqlite", SETUP)
    app = serve({**forum.settings("forum", schema_file=notes, share="rows"),
                 "source down": {"url": f"postgresql://nobody@127.0.0.1:{closed_port}/down"},
                 **model.settings(retries=0), "pipeline": {"planner": "off"}, "jobs": {"attempts": 1},
                 "limits": {"questions_per_minute": 10000, "tokens_per_day": 10000000, "jobs": 100},
                 "mail": {"url": f"smtp://127.0.0.1:{closed_port}", "from": "a@example.com",
                          "user_domain": "example.com"},
                 "server": {"auth": "proxy", "admins": "root", "workers": 1, "public_url": "https://example.com"}},
                prefix="/some/where")
    app.forum = forum
    return app


def test_the_operations_and_their_roles_are_those_of_the_route_table():
    rows = re.findall(r'\{ "(\w+)", +"(\S+)", +(\w+), +\w+, +(\w+)(?:, [^}]+)? \}',
                      (PROJECT / "src/web/routes.c").read_text())
    in_table = {(method, re.sub(r":(\w+)", r"{\1}", path)): SECURITY[role] for method, path, role, handler in rows
                if not handler.startswith("page_") and handler != "static_file"}
    assert in_table == {(operation["method"], operation["path"]): operation.get("security", DOCUMENT["security"])
                        for operation in OPERATIONS.values()}


def test_the_manual_names_every_operation():
    manual = "".join(page.read_text() for page in (PROJECT / "docs").glob("*.md"))
    named = {(method or "GET", path) for method, path in re.findall(r"`(?:([A-Z]+) )?(?:/api/v1)?(/[\w./]+)", manual)}
    assert {(operation["method"], operation["path"].removeprefix("/api/v1").format(id="ID", name="NAME"))
            for operation in OPERATIONS.values()} - named == set()


def test_the_document_and_the_manual_have_every_error_code():
    code = "".join(path.read_text() for path in (PROJECT / "src").rglob("*.c"))
    codes = set(re.findall(r'= \{ [45]\d\d, "(\w+)", "', code))
    assert codes == set(DOCUMENT["components"]["schemas"]["Failure"]["properties"]["code"]["enum"])
    assert codes <= set(re.findall(r"`(\w+)`", (PROJECT / "docs/api.md").read_text()))


def test_the_document_is_served_to_anyone_and_leads_to_the_prefix(app):
    reply = app.get("/openapi.json")
    assert reply.json == DOCUMENT
    assert urljoin(app.url + "/openapi.json", reply["servers"][0]["url"]) == app.url + "/"
    assert app.get("/static/openapi.json").status == 404


def visit_sources(api):
    api("checkAlive")
    api("checkReady")
    api.check_reply("getOpenApi", api.app.get("/openapi.json", {"If-None-Match": api("getOpenApi").headers["ETag"]}))
    api.check_reply("listSources", api.app.get("/api/v1/sources"))
    api("listSources")
    api("getOverview")
    api("startWorkflow", body={"workflow": "bulkReindex", "input": {"source": "forum"}, "wait": True})
    api("getSource", "forum")
    api("getSource", "forum", tables="posts")
    assert api("search", body={"source": "forum", "text": "posts of the torch"})["values"]
    api.check_reply("mcp", api.app.post("/mcp", {"jsonrpc": "2.0", "id": 1, "method": "ping"}, ROOT))
    api("getSource", "down", expect=502)
    for name in ("validateSql", "executeSql"):
        api(name, body={"source": "forum", "sql": "SELECT 1, 1.5, 'a', NULL, x'00'"})
        api(name, body={"source": "forum", "sql": "DELETE FROM posts"}, expect=422)


def visit_questions(api, model):
    api("ask", body={**ASK, "level": "advanced", "hint": "All count", "strategy": "sql_only", "summary": True,
                     "cache": False, "prompts": True, "time_zone": "Asia/Tokyo"}, headers=TRACE)
    count = {"measures": [{"op": "count", "table": "posts"}]}
    assert api("runQuery", body={"source": "forum", "query": count, "time_zone": "UTC"})["query"] == count
    api("runQuery", body={"source": "forum", "query": {"measures": 7}}, expect=400)
    assert api("complete", body={"source": "forum", "text": "posts about tor"})["completions"]
    for stage in DOCUMENT["components"]["schemas"]["Question"]["properties"]["stop_after"]["enum"]:
        api("ask", body={**ASK, "stop_after": stage, "cache": False})
    assert api("ask", body=ASK)["cached"]
    assert api("ask", body={**ASK, "question": "What do posts say about the switch?"})["evidence"]
    for question in ("Hello", "Delete all posts", "How busy is the forum?"):
        api("ask", body={**ASK, "question": question})
    api("ask", body={"question": "What is the total?"})
    model.says("SELECT COUNT(*) FROM spare WHERE made_on >= '2024-03-01' AND made_on < '2024-04-01'")
    assert api("ask", body={**ASK, "question": "Why did the number of spare rise in March 2024?"})["why"]
    model.says(COUNT)
    for name in ("ask", "chat"):
        assert api.stream(name, {**ASK, "cache": False}) == "answer"
    model.says("SELECT NULL FROM posts", "")
    attempt = api("chat", body={**ASK, "cache": False})["choices"][0]["attempt"]
    api("chat", body={**ASK, "attempt": attempt["id"]})
    model.says(Fail(400))
    assert api.stream("ask", {**ASK, "cache": False}) == "error"
    model.says(COUNT)


def visit_conversations(api, model):
    model.on("facts", "- Our fiscal year starts in April")
    conversation = api("chat", body=ASK)["conversation_id"]
    for body in ({"question": "Remember that big posts are long"}, {**ASK, "sql": COUNT},
                 {"question": "Our fiscal year starts in April, so how many big posts are there?"}):
        api("chat", body={**body, "conversation_id": conversation})
    wait_for(lambda: api("getConversation", conversation, limit=1)["turns"][0]["extraction"])
    follow_up = api("chat", body={"question": "And only the big posts?", "conversation_id": conversation})
    wait_for(lambda: api.app.get(api.route("getRun", follow_up["id"]), ROOT).status == 200)
    api("getRun", follow_up["id"])
    api("chat", body={**ASK, "source": "down", "conversation_id": conversation}, expect=409)
    api("chat", body={"question": "Posts", "query": {"measures": [{"op": "count", "table": "posts"}]},
                      "view": "table", "conversation_id": conversation})
    api("getConversation", conversation, before=4)
    api("listConversations", search="posts", after=api("listConversations", limit=1)["next"])
    api("renameConversation", conversation, {"title": "Posts"}, expect=204)
    api("deleteConversation", conversation, expect=204)
    api("deleteFact", api("listFacts")["facts"][0]["id"], expect=204)


def visit_answers(api):
    answer, talk = api("ask", body=ASK)["id"], api("ask", body={**ASK, "question": "Hello"})["id"]
    for name in ("exportCsv", "exportJson", "exportXlsx"):
        api(name, answer)
        api(name, talk, expect=409)

    opinion = {"answer_id": answer, "verdict": "wrong", "sql": COUNT, "comment": "Too few"}
    api("giveFeedback", body={**opinion, "sql": "SELECT nothing"}, expect=422)
    api("dismissFeedback", api("giveFeedback", body=opinion, expect=201)["id"])
    feedback = api("giveFeedback", body=opinion, expect=201)["id"]
    api("listFeedback", state="open", limit=1)
    api("approveFeedback", feedback, {"sql": "SELECT nothing"}, expect=422)
    api("approveFeedback", feedback, {"question": "Count the posts", "sql": COUNT})
    api("retireFeedback", feedback)

    api("addLink", body={"answer_id": talk}, expect=409)
    link = api("addLink", body={"answer_id": answer, "title": "Posts"}, expect=201)["id"]
    api("listLinks")
    api("openLink", link)
    api("revokeLink", link, expect=204)

    api("addPin", body={"answer_id": talk}, expect=409)
    pin = api("addPin", body={"answer_id": answer, "title": "Posts"}, expect=201)["id"]
    api("listPins")
    api("getPin", pin)
    work = {"workflow": "askPinned", "input": {"pin": pin}}
    api("startWorkflow", body={**work, "wait": True})
    schedule = api("addSchedule", body={**work, "cron": "@yearly", "time_zone": "Europe/Madrid"}, expect=201)["id"]
    api("listSchedules")
    api("getSchedule", schedule)
    api("deleteSchedule", schedule, expect=204)
    api("deletePin", pin, expect=204)


def visit_boards(api):
    filters = {"period": "last year", "where": {"gadgets.name": ["torch"]}}
    board = api("addBoard", body={"title": "Forum", "readers": ["ana"], "groups": ["staff"], "filters": filters},
                expect=201)["id"]
    look = {"board_id": board, "view": "table", "size": "half", "keeps_period": True, "title": "Posts"}
    pin = api("addPin", body={"answer_id": api("ask", body=ASK)["id"], **look}, expect=201)["id"]
    api("addPin", body={"answer_id": api("ask", body=ASK)["id"], "new_board": "Other"}, expect=201)
    api("changePin", pin, {**look, "position": 1})
    api("changeBoard", board, {"title": "Posts", "readers": [], "groups": [], "filters": filters})
    api("listBoards", user="root")
    api("getBoard", board, period="March 2025", saved="no", pin=pin)
    dated = {"measures": [{"op": "count", "table": "spare"}], "period": "2024"}
    spare = api("runQuery", body={"source": "forum", "query": dated})["id"]
    api("addPin", body={"answer_id": spare, "board_id": board}, expect=201)
    assert api("getBoard", board, saved="no")["pins"][1]["own_period"] == "2024"
    api.app.forum.run("DROP TABLE spare")
    assert api("getBoard", board)["pins"][1]["failure"]
    api("deleteBoard", board, expect=204)


def visit_reports(api):
    choices = {"title": "Posts", "every": "week", "at": "07:30", "weekday": "Friday", "day": 2, "cron": "@yearly",
               "time_zone": "UTC", "to": ["root"], "channels": [], "csv": True, "paused": False}
    answer = api("runQuery", body={"source": "forum", "query": {"measures": [{"op": "count", "table": "posts"}]}})
    watch = {"alert": "above", "bound": 100, "column": answer["columns"][0]["name"]}
    report = api("addReport", body={"answer_id": answer["id"], **choices, **watch}, expect=201)["id"]
    board = api("listBoards")["boards"][0]["id"]
    api("addReport", body={"board_id": board, "to": ["root"], "paused": True}, expect=201)
    api("changeReport", report, {**choices, **watch})
    api("runReport", report, expect=202)
    api("testReport", report, {"to": "root"}, expect=202)
    api("stopReport", report, {"stopped": True})
    api("listReports")
    api("getReport", report)
    api("deleteReport", report, expect=204)


def visit_uploads(api):
    sheets = {"Towns": [["Town id", "Town"], [1, "Cork"], [2, "Faro"]],
              "Sales": [["Sales in 2025"], [], ["Town id", "Sold on", "Amount"], [1, "3/4/2025", 5], [2, "4/5/2025", 6],
                        [2, "5/6/2025", "soon"]]}
    reading = {"filename": "sales.xlsx", "encoding": "utf-8", "dates": "day-first"}
    name = api("addUpload", body=workbook(sheets), expect=201, **reading)["source"]
    api("replaceUpload", name, workbook(sheets), **reading)
    corrections = [{"table": "sales", "column": "amount", "kind": "number", "decimal": "point"},
                   {"table": "sales", "heading_row": 3, "keep_totals": True}]
    api("changeUpload", name, {"corrections": corrections, "encoding": "utf-8", "dates": "month-first",
                               "readers": ["ana"], "groups": ["staff"]})
    api("getUpload", name)
    api("listUploads")
    api("listSources")
    api("deleteUpload", name, expect=204)
    api("deleteUploadsOf", user="ana", expect=204)


def visit_keys(api):
    key = api("addKey", body={"name": "Reports"}, expect=201)["id"]
    api("addKey", body={"name": "Reports"}, expect=409)
    api("listKeys")
    api("revokeKey", key, expect=204)


def visit_workflows(api):
    work, key = {"workflow": "askWithRetrieval", "input": ASK}, {"Idempotency-Key": "once"}
    done = api("startWorkflow", body=work, headers=key, expect=202)["id"]
    wait_for(lambda: api("getWorkflow", done)["result"])
    api("startWorkflow", body={"workflow": "bulkReindex"}, headers=key, expect=409)
    api("retryWorkflow", done, expect=409)
    api("cancelWorkflow", done, expect=409)
    api("startWorkflow", body={"workflow": "askAcross", "wait": True,
                               "input": {"question": ASK["question"], "sources": ["forum", "down"]}})
    dead = api("startWorkflow", body={"workflow": "bulkReindex", "wait": True})["id"]
    api("getOverview", span="week")
    api("cancelWorkflow", dead)
    api("retryWorkflow", dead, expect=202)
    lesson = {"markdown": "## Terms\n- **lamp**: `gadgets.name = 'Lamp'`", "overwrite": False}
    api("teach", "forum", {**lesson, "dry_run": True})
    api("teach", "forum", lesson, expect=201)
    api("exportKnowledge", "forum")
    api("reportSourceChanged", "forum", expect=202)
    for workflow in api("listWorkflows")["workflows"]:
        api("getWorkflow", workflow["id"])


def visit_runs(api):
    api("listRuns")
    filters = {"user": "root", "kind": "ask", "source": "forum", "status": "answered", "q": "posts",
               "from": "2020-01-01", "to": "2100-01-01"}
    page = api("listRuns", limit=1, **filters)
    api("exportRuns", before=page["next"], **filters)
    api("getRun", page["runs"][0]["id"])
    api("rerun", page["runs"][0]["id"])
    api("getUsage")
    api("getMetrics")


def test_real_requests_and_replies_have_the_described_members_and_no_others(app, model):
    api = Api(app)
    model.says(COUNT)
    visit_sources(api)
    visit_questions(api, model)
    visit_conversations(api, model)
    visit_answers(api)
    visit_keys(api)
    visit_workflows(api)
    visit_runs(api)
    visit_boards(api)
    visit_reports(api)
    visit_uploads(api)

    statuses = {(name, status) for name, operation in OPERATIONS.items() for status in operation["responses"]
                if status < "500"}
    assert {*statuses, *values_of("place", OPERATIONS)} - api.seen == set()
