"""An answer's whole result as CSV, JSON and XLSX, read back by other programs' readers."""

import contextlib
import csv
import io
import os
import sqlite3
from datetime import datetime, time
from pathlib import Path

import openpyxl
import pytest
from openpyxl.utils.escape import unescape

from support.processes import wait_for

FORMATS = ["csv", "json", "xlsx"]
ANA, BEN = {"X-Test-User": "ana"}, {"X-Test-User": "ben"}
SETUP = """
    CREATE TABLE things (id INTEGER PRIMARY KEY, name VARCHAR(99), big BIGINT, price DECIMAL(8, 2), sold DATE);
    INSERT INTO things VALUES (1, 'São Paulo 東京 🙂', 9007199254740993, -12.25, '2024-02-29'),
        (2, '', -7, NULL, '1899-12-31'), (3, NULL, NULL, 0.75, NULL), (4, '=1+1', 999999999999999, 1.25, NULL),
        (5, ' a,"b"; <r>c</r> ', 0, 1.25, NULL);
    CREATE TABLE digits (d INTEGER);
    INSERT INTO digits VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9);"""
THINGS = "SELECT name, big, price, sold, id AS name FROM things ORDER BY id"
THOUSAND = "SELECT a.d * 100 + b.d * 10 + c.d AS n, 'x' AS x FROM digits a, digits b, digits c ORDER BY 1"
COUNTING = "WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r) "


@pytest.fixture(scope="module")
def start(database, model, serve):
    def start_on(engine):
        things = database(engine, SETUP)
        return serve({**things.settings("things", max_rows=2), **things.settings("few", export_rows=5, export_mb=1),
                      **things.settings("brief", max_rows=2, export_timeout=0.2), **model.settings(),
                      "pipeline": {"planner": "off"}, "server": {"auth": "proxy", "admins": "ben", "workers": 1}})

    return start_on


@pytest.fixture(scope="module")
def app(start, engine):
    return start(engine)


@pytest.fixture(scope="module")
def lite(start):
    return start("sqlite")


@pytest.fixture(scope="module")
def postgres(start):
    return start("postgresql")


@pytest.fixture
def answer(model):
    """Has Ana ask a question that is answered by `sql`, and gives its export's route without the format."""
    def ask(app, sql, source="things", question="List the things", route="/api/v1/ask"):
        model.says(sql)
        reply = app.post(route, {"question": question, "source": source, "cache": False}, ANA)
        assert reply["status"] == "answered", reply
        return f"/answers/{reply['id']}/export."

    return ask


def csv_rows(reply):
    return list(csv.reader(io.StringIO(reply.body.decode("utf-8-sig"), newline="")))


def workbook(reply):
    assert reply.status == 200, reply
    return openpyxl.load_workbook(io.BytesIO(reply.body))


def temporary_files(app):
    """Those that the app holds open in its folder, with no name."""
    links = [os.path.realpath(fd) for pid in app.children for fd in Path(f"/proc/{pid}/fd").iterdir()]
    return [link for link in links if link.startswith(str(app.folder)) and link.endswith("(deleted)")]


def test_csv_is_faithful(app, answer):
    reply = app.get(answer(app, THINGS) + "csv", ANA)
    assert reply.text == (
        '\ufeffname,big,price,sold,name\r\nSão Paulo 東京 🙂,9007199254740993,-12.25,2024-02-29,1\r\n'
        '"",-7,,1899-12-31,2\r\n,,0.75,,3\r\n"\'=1+1",999999999999999,1.25,,4\r\n" a,""b""; <r>c</r> ",0,1.25,,5\r\n')
    assert csv_rows(reply)[-1][0] == ' a,"b"; <r>c</r> '
    assert (reply.headers["Content-Type"], reply.headers["Content-Length"]) == (
        "text/csv; charset=utf-8", str(len(reply.body)))


def test_json_is_what_the_api_gives(app, answer):
    exported = app.get(answer(app, THINGS) + "json", ANA).json
    assert exported == {**app.execute("few", THINGS, ANA).json, "grade": "silver", "notes": []}
    assert [row[:2] for row in exported["rows"][:3]] == [["São Paulo 東京 🙂", "9007199254740993"], ["", -7], [None, None]]


def test_xlsx_is_faithful(app, answer):
    sheet = workbook(app.get(answer(app, THINGS) + "xlsx", ANA)).active
    assert list(sheet.values) == [
        ("Name", "Big", "Price", "Sold", "Name"),
        ("São Paulo 東京 🙂", "9007199254740993", -12.25, datetime(2024, 2, 29), 1),
        ("", -7, None, "1899-12-31", 2), (None, None, 0.75, None, 3), ("=1+1", 999999999999999, 1.25, None, 4),
        (' a,"b"; <r>c</r> ', 0, 1.25, None, 5)]
    assert sheet["A5"].data_type == "s"


def test_it_holds_more_than_the_answer_and_says_when_it_is_cut(app, answer):
    whole = app.get(answer(app, THOUSAND) + "csv", ANA)
    assert csv_rows(whole)[1:] == [[str(n), "x"] for n in range(1000)]
    assert whole.headers["X-Rowsay-Truncated"] == "false"

    route = answer(app, THOUSAND, "few")
    cut = {name: app.get(route + name, ANA) for name in FORMATS}
    notice = "INCOMPLETE: this export holds only the first 5 rows. Its limit is the setting export_rows."
    for name, reply in cut.items():
        assert f'filename="list-the-things-first-5-rows.{name}"' in reply.headers["Content-Disposition"]
        assert reply.headers["X-Rowsay-Truncated"] == "true"
    assert csv_rows(cut["csv"])[5:] == [["4", "x"], [notice, ""]]
    assert (len(cut["json"]["rows"]), cut["json"]["truncated"]) == (5, True)
    book = workbook(cut["xlsx"])
    assert (book.active["A1"].value, list(book["Result"].values)[5:]) == (notice, [(4, "x"), (notice, None)])


def test_a_result_of_just_the_limit_is_whole_and_its_size_is_limited_too(lite, answer):
    assert lite.get(answer(lite, THINGS, "few") + "json", ANA)["truncated"] is False
    reply = lite.get(answer(lite, "SELECT d, hex(zeroblob(300000)) FROM digits", "few") + "csv", ANA)
    assert reply.text.endswith("only the first 2 rows. Its limit is the setting export_mb.,\r\n")


def test_no_rows_leave_the_heading(lite, answer):
    route = answer(lite, "SELECT id, name FROM things WHERE id < 0")
    assert csv_rows(lite.get(route + "csv", ANA)) == [["id", "name"]]
    assert lite.get(route + "json", ANA)["rows"] == []
    assert list(workbook(lite.get(route + "xlsx", ANA)).active.values) == [("ID", "Name")]


def test_a_cell_is_typed_only_where_that_is_exact(postgres, answer):
    cells = {
        "1204.50": (1204.5, "#,##0.00"), "2.5000000000000000000": (2.5, "#,##0.00"), "-0.1::float8": (-0.1, "#,##0.00"),
        "0.1234567890123456": ("0.1234567890123456", "General"), "1000000000000000": ("1000000000000000", "General"),
        "'NaN'::float8": ("NaN", "General"), "1.7e308::float8": ("1.7e+308", "General"), "true": (True, "General"),
        "'007'": ("007", "General"), "date '1900-03-01'": (datetime(1900, 3, 1), "yyyy-mm-dd"),
        "date '1900-02-28'": ("1900-02-28", "General"), "date 'infinity'": ("infinity", "General"),
        "timestamp '2024-03-05 23:59:59.125'": (datetime(2024, 3, 5, 23, 59, 59, 125000), "yyyy-mm-dd hh:mm:ss.000"),
        "timestamp '2024-03-05 10:00:00.0001'": ("2024-03-05 10:00:00.0001", "General"),
        "time '14:30:05'": (time(14, 30, 5), "hh:mm:ss"), "time '24:00'": ("24:00:00", "General"),
        "timetz '14:30+02'": ("14:30:00+02", "General"),
    }
    route = answer(postgres, f"SELECT {', '.join(cells)} FROM things WHERE id = 1")
    row = workbook(postgres.get(route + "xlsx", ANA)).active[2]
    assert dict(zip(cells, ((cell.value, cell.number_format) for cell in row))) == cells


def test_a_time_in_utc_says_so_and_other_zones_stay_text(lite, answer):
    route = answer(lite, "SELECT '2024-03-05 10:00:00+00', '2024-03-05 10:00:00+01' FROM things WHERE id = 1")
    utc, other = workbook(lite.get(route + "xlsx", ANA)).active[2]
    assert (utc.value, other.value) == (datetime(2024, 3, 5, 10), "2024-03-05 10:00:00+01")
    assert utc.number_format.endswith('"UTC"')


def test_a_workbook_loses_no_text(lite, answer):
    sql = ("SELECT 'a' || char(0, 1, 13, 10, 9) || '_x0041_ _x0041' || char(1), '<r>b</r>',"
           " replace(hex(zeroblob(20000)), '00', '🙂é') FROM things WHERE id = 1")
    book = workbook(lite.get(answer(lite, sql) + "xlsx", ANA))
    odd, markup, long = (cell.value for cell in book["Result"][2])
    assert (unescape(odd), markup) == ("a\0\1\r\n\t_x0041_ _x0041\1", "<r>b</r>")
    assert long.startswith("🙂é🙂é") and long.endswith("see the sheet Long texts, from row 1]")
    names, pieces = zip(*book["Long texts"].values)
    assert (set(names), "".join(pieces)) == ({"C2"}, "🙂é" * 20000)
    assert max(len(piece.encode("utf-16-le")) // 2 for piece in pieces) <= 32767


@pytest.mark.parametrize("name", FORMATS)
def test_a_query_that_fails_midway_gives_no_file(postgres, answer, name):
    route = answer(postgres, "SELECT n, 1 / (9000 - n) FROM generate_series(1, 10000) n, things WHERE id = 1")
    reply = postgres.get(route + name, ANA)
    assert (reply.status, reply["code"]) == (422, "sql_error") and "division by zero" in reply["detail"]
    assert "Content-Disposition" not in reply.headers
    wait_for(lambda: not temporary_files(postgres))


def test_it_has_a_time_limit_and_stops_when_the_client_leaves(lite, answer):
    endless = COUNTING + "SELECT n FROM r WHERE n < 50"
    reply = lite.get(answer(lite, endless, "brief") + "xlsx", ANA)
    assert (reply.status, reply["code"]) == (422, "sql_timeout") and "export_timeout" in reply["detail"]
    wait_for(lambda: not temporary_files(lite))

    connection = lite.send("GET", answer(lite, endless) + "xlsx", None, ANA)
    wait_for(lambda: temporary_files(lite))
    connection.close()
    wait_for(lambda: not temporary_files(lite))


@pytest.mark.parametrize("route", ["/api/v1/ask", "/api/v1/reasoning/chat"])
def test_only_its_owner_gets_it(lite, answer, route):
    export = answer(lite, THINGS, route=route) + "csv"
    assert [lite.get(export, user).status for user in (ANA, BEN, {})] == [200, 404, 401]
    assert lite.get(export, BEN).json == lite.get("/answers/nothing/export.csv", BEN).json


def test_it_is_recorded_and_a_turn_outlives_its_record(lite, answer):
    export = answer(lite, THOUSAND, question="List the digits", route="/api/v1/reasoning/chat") + "csv"
    assert lite.get(export, ANA).status == 200
    with contextlib.closing(sqlite3.connect(next(lite.folder.rglob("store.db")), isolation_level=None)) as store:
        recorded = "SELECT owner, row_count FROM runs WHERE kind = 'export' AND question = 'List the digits'"
        assert wait_for(lambda: store.execute(recorded).fetchall()) == [("ana", 1000)]
        store.execute("DELETE FROM runs")
    assert len(csv_rows(lite.get(export, ANA))) == 1001


def test_an_answer_with_no_result_has_no_export(lite):
    refused = lite.ask("Delete all the things", ANA, source="things")
    assert lite.get(f"/answers/{refused['id']}/export.csv", ANA).status == 409


def test_the_name_comes_from_the_question(lite, answer):
    reply = lite.get(answer(lite, THINGS, question='List "things"/../ in São Paulo;\r\nX: 1?') + "csv", ANA)
    assert reply.headers["Content-Disposition"].endswith("''list-things-in-s%C3%A3o-paulo-x-1.csv")
