"""Trino's dialect and protocol, against a stand-in. test_real_trino.py has what only a real server can show."""

import base64
import contextlib
import os
import signal

import pytest

from support.databases import PASSWORD
from support.processes import wait_for
from support.trino import make_certificate, notes_with_keys
from support.trino_mock import ENDLESS, HANG_UP, MockTrino, columns, failure, page_of
from test_query import CASES, SNAPSHOTS


@pytest.fixture(scope="module")
def small(database):
    return database("sqlite", (SNAPSHOTS / "source.sql").read_text().format(timestamp="TIMESTAMP"))


@pytest.fixture(scope="module")
def trino(small):
    with MockTrino(small) as mock:
        yield mock


@pytest.fixture(scope="module")
def app(trino, serve, new_folder, model):
    notes = new_folder() / "app-schema.md"
    notes.write_text(notes_with_keys(SNAPSHOTS / "app-schema.md", trino.keys()))
    return serve({"source small": {"url": trino.url(), "schema_file": notes, "timeout": 60},
                  "source tight": {"url": trino.url(), "max_rows": 3, "max_mb": 1},
                  "source hasty": {"url": trino.url(), "timeout": 0.5}, **model.settings(retries=0),
                  "server": {"fiscal_year_start": 4, "workers": 1}}, index=True)


@pytest.fixture
def run(app, trino, request):
    """Runs a query that gets these replies. Its requests are trino.requests_of(run.word)."""
    def execute(*replies, source="small"):
        trino.scripts[execute.word] = replies[0] if callable(replies[0]) else replies
        return app.execute(source, f"SELECT '{execute.word}'")

    execute.word = f"<{request.node.name}>"
    return execute


def methods(trino, run):
    return [request.method for request in trino.requests_of(run.word)]


def numbers(*values):
    return page_of([[value] for value in values], 1)


def test_the_sql_is_that_of_the_snapshot(app):
    """scripts/test --trino writes that file, and checks the rows that its queries give."""
    replies = {name: app.post("/api/v1/query", {"source": "small", "query": case["query"], "time_zone": "UTC"})
               for name, case in CASES.items()}
    sql = "\n".join(f"-- {name}\n{reply['sql']};\n" for name, reply in replies.items())
    assert sql == (SNAPSHOTS / "trino.sql").read_text()


def test_stated_keys_are_the_tables_keys(app):
    orders, = (table for table in app.get("/api/v1/sources/small")["tables"] if table["name"] == "orders")
    assert orders["primary_key"] == ["id"]


def test_a_model_is_told_to_give_dates_their_type(app, model):
    model.says("CANNOT: Nothing says so.")
    app.ask("Which order is the most forlorn?", source="small")
    assert "DATE '2025-03-31'" in model.calls_of("generate")[0].prompt


def test_indexing_reads_only_first_rows(app, trino):
    samples = [request.sql for request in trino.requests_of("SUBSTR(")]
    assert samples and all("\nLIMIT " in sql and "WHERE" not in sql for sql in samples)
    assert not trino.requests_of("SELECT MIN(id)") and not trino.requests_of("TABLESAMPLE")


def test_pages_are_followed_on_the_urls_own_host(run, trino):
    assert run({}, {}, numbers(1, 2), {}, numbers(3), {})["rows"] == [[1], [2], [3]]
    assert methods(trino, run) == ["POST"] + ["GET"] * 5
    headers = trino.requests_of(run.word)[0].headers
    assert [headers[f"X-Trino-{name}"] for name in ("User", "Catalog", "Schema")] == ["reader", "memory", "shop"]
    assert 0 < int(headers["X-Trino-Session"].removeprefix("query_max_run_time=").removesuffix("ms")) <= 60500


def test_a_page_is_asked_for_again_and_counts_once(run):
    assert run({}, (503, ""), numbers(1), HANG_UP, (429, ""), numbers(2))["rows"] == [[1], [2]]


def test_values_are_faithful(run):
    def field(name, kind):
        return {"value": {"fieldName": {"name": name}, "typeSignature": {"rawType": kind}}}

    cases = [("bigint", -2 ** 63, "integer", "-9223372036854775808"), ("decimal(38, 2)", "0.10", "decimal", "0.10"),
             ("double", 0.1, "float", 0.1), ("real", "NaN", "float", "NaN"), ("boolean", False, "boolean", "false"),
             ("varchar", "a\0😀", "text", "a\0😀"), ("varbinary", "AP8=", "bytes", "\\x00ff"),
             ("timestamp(3)", "2025-01-10 10:00:00.000", "timestamp", "2025-01-10 10:00:00"),
             ("time(6) with time zone", "10:00:00.250000+05:30", "time", "10:00:00.25+05:30"),
             ("map(varchar, array(integer))", {"a/b": [1, None]}, "json", '{"a/b":[1,null]}'),
             ("row(x integer, y varchar)", [1, "é"], "json", '{"x":1,"y":"é"}'), ("date", None, "date", None)]
    described = columns(*(case[0] for case in cases))
    described[-2]["typeSignature"] = {"rawType": "row", "arguments": [field("x", "integer"), field("y", "varchar")]}
    reply = run({"columns": described, "data": [[case[1] for case in cases]]})
    assert [column["type"] for column in reply["columns"]] == [case[2] for case in cases]
    assert reply["rows"] == [[case[3] for case in cases]]


@pytest.mark.parametrize("last, code, words", [
    (failure("DIVISION_BY_ZERO", "line 1:8: Division by zero"), "sql_error", '"Division by zero'),
    (failure("EXCEEDED_TIME_LIMIT", "", "INSUFFICIENT_RESOURCES"), "sql_timeout", "ran out of time"),
    (failure("EXCEEDED_LOCAL_MEMORY_LIMIT", "Over 1GB", "INSUFFICIENT_RESOURCES"), "too_large", "Over 1GB"),
    (failure("QUERY_QUEUE_FULL", "Too many queued", "INSUFFICIENT_RESOURCES"), "busy", "Too many queued"),
    (failure("JDBC_ERROR", "Connection refused", "EXTERNAL"), "source_error", "Connection refused"),
    ((200, "<html>"), "source_error", "is not Trino's"),
    ((410, ""), "source_error", "no longer knows"),
    ({"data": [[1, 2]]}, "source_error", "does not fit"),
    ({"data": {"segments": []}}, "source_error", "not asked for"),
    ({"nextUri": "/other"}, "source_error", "next page"),
], ids=range(10))
def test_a_failure_after_some_rows_is_no_answer(run, last, code, words):
    reply = run({}, numbers(1), last)
    assert reply["code"] == code and words in reply.text


def test_a_login_that_may_set_no_time_limit_does_without(run):
    denial = failure("PERMISSION_DENIED", "Access Denied: Cannot set system session property query_max_run_time")
    reply = run(lambda headers: [denial if "X-Trino-Session" in headers else numbers(7)], source="tight")
    assert reply["rows"] == [[7]]


@pytest.mark.parametrize("source, page, outcome", [
    ("tight", numbers(1, 2, 3, 4), None), ("tight", numbers("x" * 2 ** 21), "too_large"), ("hasty", {}, "sql_timeout"),
], ids=["rows", "bytes", "time"])
def test_a_query_that_passes_a_limit_is_deleted(run, trino, source, page, outcome):
    reply = run({}, page, ENDLESS, source=source)
    assert reply["code"] == outcome if outcome else (reply["rows"], reply["truncated"]) == ([[1], [2], [3]], True)
    assert methods(trino, run)[-1] == "DELETE"


@pytest.mark.parametrize("is_killed", [False, True])
def test_a_leaving_client_or_a_killed_worker_leaves_no_query(app, run, trino, is_killed):
    trino.scripts[run.word] = [{}, ENDLESS]
    body = {"source": "small", "sql": f"SELECT '{run.word}'"}
    with contextlib.closing(app.send("POST", "/api/v1/sql/execute", body)):
        wait_for(lambda: "GET" in methods(trino, run))
        for child in app.children if is_killed else []:
            os.kill(child, signal.SIGKILL)
    wait_for(lambda: "DELETE" in methods(trino, run))


def test_only_a_login_that_has_worked_is_tried_again(run, trino):
    assert run(numbers(1))["rows"] == [[1]]
    assert "refused the login (Expired)" in run((401, "Expired")).text
    assert methods(trino, run) == ["POST"] * 3


def test_tables_that_may_be_views_are_served_only_by_name_once_something_is_hidden(small, serve):
    with MockTrino(small) as mock:
        mock.scripts["metadata.catalogs"] = [failure("PERMISSION_DENIED", "Access Denied")]
        mock.scripts["SHOW CATALOGS"] = [page_of([["memory"], ["system"]], 1)]
        app = serve({"source few": {"url": mock.url(), "exclude": "staff", "show": "orders"}})
        assert [table["name"] for table in app.get("/api/v1/sources/few")["tables"]] == ["orders"]
        assert not mock.requests_of("AS comments")


def test_sign_in(small, trino, config, rowsay, new_folder):
    folder = new_folder()
    authority = make_certificate(folder)
    with MockTrino(small, folder / "server.pem") as secure:
        secure.scripts["version()"] = lambda headers: [
            page_of([["Trino 434", 0]], 2) if headers["Authorization"] in accepted else (401, "Invalid credentials")]
        accepted = [f"Bearer {PASSWORD}", "Basic " + base64.b64encode(f"ana:{PASSWORD}".encode()).decode()]
        place, verified = f"localhost:{secure.port}/memory/shop", f"sslmode=verify-full&sslrootcert={authority}"
        cases = {f"trino://ana@{place}?{verified}": "Trino 434, over TLS",
                 f"trino://{place}?{verified}&auth=token": "Trino 434, over TLS",
                 f"trino://ana@{place}": "Trino 434, over TLS",
                 f"trino://bo@{place}?{verified}": "refused the login (Invalid credentials)",
                 f"trino://{place}?{verified}": "a password needs a user",
                 f"trino://ana@{place}?sslmode=verify-ca": "certificate is not trusted",
                 f"trino://ana@127.0.0.1:{secure.port}/memory/shop?{verified}": "for another name",
                 trino.url("ana"): "sent only over TLS"}
        settings = config({f"source s{number}": {"url": url, "password_env": "SECRET"}
                           for number, url in enumerate(cases)})
        lines = rowsay("check", "--config", settings, env={"SECRET": PASSWORD}).stdout.splitlines()
    for number, words in enumerate(cases.values()):
        assert words in next(line for line in lines if f"source s{number}:" in line)
    assert not any("Authorization" in request.headers for request in trino.requests)


@pytest.mark.parametrize("rest, words", [("/memory.shop", "with a slash"), ("/memory?schemas=a,,b", "empty catalog"),
                                         ("/memory?auth=kerberos", "password or token"),
                                         ("/memory/a%0Ab", "on one line"), ("/lake", 'no catalog "lake"')])
def test_a_faulty_url_names_its_cause(trino, config, rowsay, rest, words):
    url = f"trino://127.0.0.1:{trino.port}{rest}{'&' if '?' in rest else '?'}sslmode=disable"
    done = rowsay("check", "--config", config({"source lake": {"url": url}}))
    assert done.returncode != 0 and words in done.stdout + done.stderr


def test_init_takes_a_trino_url(trino, rowsay, new_folder):
    path = new_folder() / "rowsay.conf"
    done = rowsay("init", "--config", path, trino.url())
    assert done.returncode == 0 and "Trino 434" in done.stdout, done.stderr
    assert f"[source shop]\nurl = {trino.url()}\n" in path.read_text()
