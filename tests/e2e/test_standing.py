"""A doubtful result is shown only on request, and its grade and notes go wherever it goes."""

import csv
import io
from urllib.parse import unquote

import openpyxl
import pytest

from support.processes import wait_for

DEPOT = """CREATE TABLE bikes (id INTEGER PRIMARY KEY, depot TEXT, km INTEGER, trips INTEGER);
INSERT INTO bikes VALUES (1, 'Tallow Yard', 120, 4), (2, 'Tallow Yard', 80, 2), (3, 'Fig Lane', 400, 4);"""
VALUED, IGNORING = "How worn is Fig Lane?", "SELECT SUM(km) FROM bikes"
PLAIN, DEPOTS = "How many bikes are there?", "SELECT COUNT(DISTINCT depot) FROM bikes"
ANA, BEN = {"X-Test-User": "ana"}, {"X-Test-User": "ben"}


@pytest.fixture(scope="module")
def growing(database):
    return database("sqlite", DEPOT)


@pytest.fixture(scope="module")
def app(database, growing, model, serve):
    return serve({**database("sqlite", DEPOT).settings("depot"), **growing.settings("growing", cache_ttl=0),
                  **model.settings(), "server": {"auth": "proxy"}}, index=True)


def say(app, question, headers=ANA, **fields):
    return app.post("/api/v1/reasoning/chat", {"question": question, "source": "depot", **fields}, headers)


def pinned(app, answer):
    pin = app.post("/api/v1/pins", {"answer_id": answer["id"]}, ANA)
    assert (pin["grade"], pin["notes"]) == (answer["grade"], answer["notes"])
    return pin["id"]


@pytest.fixture
def attempt(app, model):
    model.says(IGNORING, "")
    offer = say(app, VALUED)
    assert (offer["status"], offer["rows"], offer["sql"]) == ("unanswered", [], None)
    model.calls.clear()
    answer = say(app, VALUED, attempt=offer["choices"][0]["attempt"]["id"], conversation_id=offer["conversation_id"])
    assert (answer["rows"], answer["grade"], answer["origin"], model.calls) == ([[600]], "bronze", "model", [])
    assert "best attempt" in answer["notes"][0] and "Fig Lane" in answer["notes"][1]
    return answer


def test_an_attempt_is_only_for_whoever_was_offered_it(app, model):
    model.says(IGNORING, "")
    offer = say(app, VALUED)
    assert say(app, VALUED, BEN, attempt=f"{offer['id']}.1").status == 404
    assert [say(app, VALUED, attempt=id).status for id in (f"{offer['id']}.2", offer["id"], ".", "é")] == [404] * 4
    assert app.post("/api/v1/pins", {"answer_id": offer["id"]}, ANA).status == 409


def test_pins_links_and_scheduled_runs_keep_the_grade_and_the_notes(app, attempt):
    pin = pinned(app, attempt)
    link = app.post("/api/v1/links", {"answer_id": attempt["id"]}, ANA)["id"]
    job = app.post("/api/v1/workflows", {"workflow": "askPinned", "input": {"pin": pin}, "wait": True}, ANA)
    for answer in (app.get(f"/api/v1/pins/{pin}", ANA)["answer"], app.get(f"/api/v1/links/{link}", BEN)["answer"],
                   job["result"]):
        assert (answer["rows"], answer["grade"], answer["notes"]) == ([[600]], "bronze", attempt["notes"])
    for page in (app.get("/board", ANA), app.get(f"/links/{link}", BEN)):
        assert "Best attempt" in page.text and "does not filter by it" in page.text and "own SQL" not in page.text


def test_a_doubtful_export_says_so_in_every_format(app, attempt):
    files = {kind: app.get(f"/answers/{attempt['id']}/export.{kind}", ANA) for kind in ("csv", "json", "xlsx")}
    for file in files.values():
        assert file.headers["X-Rowsay-Grade"] == "bronze" and "-doubtful." in file.headers["Content-Disposition"]
        assert [unquote(note) for note in file.headers["X-Rowsay-Notes"].split(",")] == attempt["notes"]
    assert (files["json"]["grade"], files["json"]["notes"]) == ("bronze", attempt["notes"])
    for notice in (list(csv.reader(io.StringIO(files["csv"].text)))[-1][0],
                   openpyxl.load_workbook(io.BytesIO(files["xlsx"].body)).active["A1"].value):
        assert notice.startswith("DOUBTFUL") and attempt["notes"][1] in notice


def test_a_sound_answer_from_the_cache_keeps_its_notes_and_its_csv_is_only_rows(app, model):
    model.says("SELECT SUM(km) / COUNT(*) / 3 AS wear FROM bikes")
    answer = [app.ask("What is the typical wear?", ANA, source="depot") for _ in range(2)][1]
    assert answer["cached"] and "fraction" in answer["notes"][0]
    pinned(app, answer)
    assert len(app.get(f"/answers/{answer['id']}/export.csv", ANA).text.splitlines()) == 2
    book = openpyxl.load_workbook(io.BytesIO(app.get(f"/answers/{answer['id']}/export.xlsx", ANA).body))
    assert book.active.title == "Result" and list(book["Notes"].values) == [("Grade: silver",), (answer["notes"][0],)]


def test_what_the_user_told_in_passing_does_not_travel(app, model):
    model.says(IGNORING)
    answer = say(app, "Remember that my depot is Quince. What is the wear altogether?", BEN)
    link = app.post("/api/v1/links", {"answer_id": answer["id"]}, BEN)
    assert "Quince" in str(answer["notes"]) and "Quince" not in app.get(f"/api/v1/links/{link['id']}", ANA).text


@pytest.mark.parametrize("reply, rows, origin", [("the first", [[2]], "model"), ("2", [[3]], "planner")])
def test_a_reading_may_be_chosen_in_words(app, model, reply, rows, origin):
    model.says(DEPOTS, "Hard to say.")
    asked = say(app, PLAIN)
    answer = say(app, reply, conversation_id=asked["conversation_id"])
    assert (answer["rows"], answer["origin"], answer["grade"], len(model.calls)) == (rows, origin, "silver", 2)
    assert (answer["query"] is not None or origin == "model") and "chose" in answer["notes"][-1]


def test_a_fault_that_only_later_data_shows_is_mended_in_the_pin_and_the_cache(app, growing, model):
    question = "Whose number is nobody's tally?"
    model.says("SELECT COUNT(*) FROM bikes AS a WHERE id NOT IN (SELECT trips + 0 FROM bikes AS b)")
    answer = app.ask(question, ANA, source="growing")
    pin = pinned(app, answer)
    assert (answer["rows"], answer["notes"]) == ([[2]], [])
    growing.run("INSERT INTO bikes VALUES (5, 'Fig Lane', 0, NULL)")
    for again in (app.get(f"/api/v1/pins/{pin}", ANA)["answer"], app.ask(question, ANA, source="growing")):
        assert again["rows"] == [[3]] and "NOT IN" in again["notes"][0]


def test_a_pin_with_a_title_keeps_the_whole_numbers_that_were_asked_for(app, model):
    model.says("SELECT SUM(km) / 70 FROM bikes")
    answer = app.ask("How many full laps is that?", ANA, source="depot")
    pin = app.post("/api/v1/pins", {"answer_id": answer["id"], "title": "Laps"}, ANA)
    assert app.get(f"/api/v1/pins/{pin['id']}", ANA)["answer"]["rows"] == answer["rows"] == [[8]]


def test_the_best_attempt_is_one_click_away(database, model, serve, browser):
    app = serve({**database("sqlite", DEPOT).settings("depot"), **model.settings()}, index=True)
    model.says(IGNORING, "")
    page = browser()
    page.get(f"{app.url}/conversations/{say(app, VALUED, {})['conversation_id']}")
    assert page.find_all(".result") == []
    page.find(".choices button").click()
    wait_for(lambda: page.find_all(".answer .grade"))
    assert page.find(".answer:last-child > .tag").text == "Best attempt" and "600" in page.find(".result").text
