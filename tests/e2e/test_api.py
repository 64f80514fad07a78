"""The HTTP interface: routes, bodies, problem documents, sign-in and the event stream."""

import re
import socket

import pytest

from support.model import Fail, Hang

SETUP = "CREATE TABLE bikes (id INTEGER PRIMARY KEY, depot TEXT); INSERT INTO bikes VALUES (1, 'north'), (2, NULL);"
QUESTION = "How many bikes are there?"
COUNT = "SELECT COUNT(*) FROM bikes"


@pytest.fixture(scope="module")
def bikes(database):
    return database("sqlite", SETUP)


@pytest.fixture(scope="module")
def app(bikes, model, serve):
    return serve({**bikes.settings("depot", max_rows=2), **model.settings(), "pipeline": {"planner": "off"}},
                 index=True)


def assert_problem(reply, status, code, detail):
    assert (reply.status, reply["status"], reply["code"]) == (status, status, code), reply
    assert reply.headers["Content-Type"] == "application/problem+json"
    assert detail in reply["detail"] and reply["title"]


def test_json_form_and_curls_default_type_agree(app, model):
    model.says(COUNT)
    as_curl_sends = {"Content-Type": "application/x-www-form-urlencoded"}
    replies = [app.ask(QUESTION), app.ask(QUESTION, as_curl_sends),
               app.post_form("/api/v1/ask", {"question": QUESTION})]
    assert [reply["rows"] for reply in replies] == [[[2]]] * 3
    assert replies[-1]["cached"] is True
    assert (replies[0].headers["Content-Type"], replies[0].headers["Cache-Control"]) == ("application/json", "no-store")


def test_prompts_are_given_only_on_request(app, model):
    model.says(COUNT)
    for wanted in (False, True):
        trace = app.ask(QUESTION, cache=False, prompts=wanted)["trace"]
        [call] = [call for stage in trace for call in stage.get("calls", [])]
        assert (QUESTION in (call.get("user") or "")) is wanted


def test_stream_is_live_and_ends_with_the_answer(app, model):
    model.says(Hang(COUNT))
    events = []
    with app.stream(QUESTION, cache=False) as stream:
        assert stream.headers["Content-Type"] == "text/event-stream"
        for event in stream:
            events.append(event)
            if model.calls or event[1].get("stage") == "generate":
                model.release()
    assert events[0] == ("stage", {"stage": "intent", "state": "started"})
    assert (events[-1][0], events[-1][1]["rows"]) == ("answer", [[2]])


def test_stream_ends_with_the_problem(app, model):
    model.says(Fail(401))
    with app.stream(QUESTION, cache=False) as stream:
        name, problem = list(stream)[-1]
    assert (stream.status, name, problem["code"], problem["status"]) == (200, "error", "model_error", 502)


def test_error_before_any_event_keeps_its_status(app):
    assert_problem(app.ask(QUESTION, {"Accept": "text/event-stream"}, source="nope"), 404, "not_found", "nope")


@pytest.mark.parametrize("body, status, code, detail", [
    (b'{"question": "How', 400, "bad_request", "ends too early"),
    (b"", 400, "bad_request", '"question" is missing'),
    (b'{"question": "a", "sorce": "depot"}', 400, "bad_request", 'did you mean "source"'),
    (b'{"question": "a\x00b"}', 400, "bad_request", "UTF-8"),
    (b'{"question": ' + b"[" * 100_000, 400, "bad_request", "nests deeper"),
    (b'{"question": "' + b"a" * 20_000_000 + b'"}', 413, "too_large", "1 MB"),
], ids=["cut", "empty", "typo", "nul", "deep", "huge"])
def test_bad_body(app, body, status, code, detail):
    assert_problem(app.post("/api/v1/ask", body), status, code, detail)


def test_unknown_route_and_wrong_method(app):
    assert_problem(app.get("/api/v1/caf%E9", {"Accept": "text/html"}), 404, "not_found", "/api/v1/caf\ufffd")
    assert_problem(app.post("/nowhere", b"a" * 2_000_000), 404, "not_found", "/nowhere")
    assert_problem(app.get("/api/v1/sources/depot/more"), 404, "not_found", "nothing at")
    for method, route, allowed in (("GET", "/api/v1/ask", "POST"), ("DELETE", "/", "GET, HEAD, POST")):
        reply = app.request(method, route)
        assert_problem(reply, 405, "method_not_allowed", allowed)
        assert reply.headers["Allow"] == allowed


def test_head(app):
    assert app.request("HEAD", "/healthz").headers["Content-Length"] == str(len(app.get("/healthz").body))


def test_execute_and_validate(app):
    reply = app.execute("depot", "SELECT b.id, b.depot FROM bikes a, bikes b ORDER BY a.id, b.id")
    assert reply.json == {"columns": [{"name": "id", "type": "integer"}, {"name": "depot", "type": "text"}],
                          "rows": [[1, "north"], [2, None]], "truncated": True}
    assert app.post("/api/v1/sql/validate", {"sql": COUNT}).json == {"valid": True}
    for route in ("/api/v1/sql/validate", "/api/v1/sql/execute"):
        assert_problem(app.post(route, {"sql": "DELETE FROM bikes"}), 422, "sql_refused", "")
        assert_problem(app.post(route, {"sql": "SELECT colour FROM bikes"}), 422, "sql_error", "colour")
        assert_problem(app.post(route, {"source": "depot"}), 400, "bad_request", '"sql" is missing')


def test_sources(app):
    assert app.get("/api/v1/sources")["sources"] == [{"name": "depot", "engine": "SQLite", "share": "values"}]
    assert [table["name"] for table in app.get("/api/v1/sources/depot")["tables"]] == ["bikes"]
    assert_problem(app.get("/api/v1/sources/nope"), 404, "not_found", "nope")


def test_static_file_is_kept_only_under_its_digest(app):
    route = re.search(r'(/static/rowsay.css\?v=\w+)"', app.get("/").text)[1]
    style = app.get(route)
    assert style.headers["Content-Type"].startswith("text/css") and "immutable" in style.headers["Cache-Control"]
    assert app.get("/static/rowsay.css?v=old").headers["Cache-Control"] == "no-cache"
    assert app.get(route, {"If-None-Match": style.headers["ETag"]}).status == 304
    assert app.get("/static/..%2Ftemplates%2Fpages%2Ftop.cs").status == 404


def test_cross_site_post_is_refused(app):
    for headers in ({"Sec-Fetch-Site": "cross-site"}, {"Origin": "http://example.invalid"},
                    {"Origin": f"http://127.0.0.1:{app.port + 1}"}):
        assert_problem(app.execute("depot", COUNT, headers), 403, "forbidden", "another site")
    assert app.execute("depot", COUNT, {"Origin": f"http://127.0.0.1:{app.port}"}).status == 200
    assert app.get("/", {"Sec-Fetch-Site": "cross-site"}).status == 200


def test_proxy_needs_a_user_for_all_but_health(bikes, serve):
    app = serve({**bikes.settings("depot"), "server": {"auth": "proxy"}})
    for route in ("/", "/sources", "/sources/depot", "/sources/depot/table?name=bikes", "/api/v1/sources",
                  "/api/v1/sources/depot", "/readyz"):
        assert_problem(app.get(route), 401, "unauthorized", "REMOTE_USER")
        assert app.get(route, {"X-Test-User": "ana"}).status == 200
    for route in ("/", "/api/v1/ask", "/api/v1/sql/validate", "/api/v1/sql/execute"):
        assert app.post(route, {}).status == 401
    assert app.get("/healthz").status == 200


def test_ready_while_any_source_answers(bikes, serve):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        app = serve({"source silent": {"url": f"postgresql://nobody@127.0.0.1:{silent.getsockname()[1]}/none"},
                     **bikes.settings("depot")})
        assert app.get("/readyz")["sources"] == [{"name": "silent", "ready": False}, {"name": "depot", "ready": True}]
        assert app.stop() == 0
        assert "was ended" not in app.log


def test_not_ready_with_no_source(serve, closed_port):
    app = serve({"source down": {"url": f"postgresql://nobody@127.0.0.1:{closed_port}/none"}})
    assert_problem(app.get("/readyz"), 503, "not_ready", "rowsay check")
    assert app.get("/").status == 200
