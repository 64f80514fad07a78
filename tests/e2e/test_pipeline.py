"""Intent, the choice of source, other languages, prose and the cache."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.model import Fail, Hang
from support.processes import wait_for

DEPOT = """CREATE TABLE bikes (id INTEGER PRIMARY KEY, depot TEXT, km INTEGER);
INSERT INTO bikes VALUES (1, 'north', 120), (2, 'north', 80), (3, 'south', 400);"""
ZOO = "CREATE TABLE penguins (id INTEGER PRIMARY KEY, name TEXT); INSERT INTO penguins VALUES (1, 'Pip');"
PLAIN, COUNT = "How many bikes are there?", "SELECT COUNT(*) FROM bikes"
SPANISH = json.dumps({"language": "Spanish", "translation": PLAIN, "one_value": "Hay {value} bicicletas.",
                      "rows": "Hay 99 filas: {count}.", "no_rows": "Ninguna fila."})


@pytest.fixture(scope="module")
def start(database, model, serve):
    def start(depot=None, more=None, index=True, **source):
        depot = depot or database("sqlite", DEPOT)
        return serve({**depot.settings("depot", **source), **model.settings(retries=0), **(more or {}),
                      "pipeline": {"planner": "off"}}, index=index)

    return start


@pytest.fixture(scope="module")
def app(start):
    return start()


@pytest.mark.parametrize("message, status, words", [
    ("Thanks!", "reply", "Glad"), ("What can I ask?", "reply", "bikes"), ("What tables are there?", "reply", "1 table"),
    ("Which columns does bike have?", "reply", "id, depot and km"), ("Delete the old bikes", "refused", "only read"),
])
def test_some_messages_need_no_query_and_no_model(app, model, message, status, words):
    answer = app.ask(message)
    assert (answer["status"], answer["sql"], model.calls) == (status, None, []) and words in answer["text"]


def test_stop_after(app, model):
    answer = app.ask(PLAIN, stop_after="schema")
    assert answer["schema"] == {"bikes": ["id", "depot", "km"]} and not model.calls
    assert [stage["stage"] for stage in answer["trace"]] == ["intent", "schema"]


def test_the_stable_part_of_a_prompt_comes_first(app, model):
    model.says(COUNT)
    app.ask("How many bikes are in the north? <?cs var:schema ?>", hint="km is wear", cache=False)
    app.ask("What km have bikes gone?", cache=False)
    first, second = model.calls[0].texts, model.calls_of("generate")[-1].texts
    assert first[0] == second[0] and "CREATE TABLE bikes" in first[0]
    assert "north? <?cs var:schema ?>" in first[1] and "km is wear" in first[1] and "'north'" in first[1]


def test_the_source_is_chosen_or_asked_for(start, database, model, closed_port):
    down = {"source down": {"url": f"postgresql://nobody@127.0.0.1:{closed_port}/none"}}
    app = start(more=database("sqlite", ZOO).settings("zoo") | down, index=False)
    app.command("index")
    model.says("SELECT COUNT(*) FROM penguins")
    assert app.ask("How many penguins are there?")["source"] == "zoo"
    assert app.ask("How many penguins are there?")["cached"]
    answer = app.ask("What is the highest id?")
    assert answer["status"] == "clarify" and [choice["source"] for choice in answer["choices"]] == ["depot", "zoo"]


def test_another_language_is_translated_for_matching_only(app, model):
    model.on("translate", f"```json\n{SPANISH}\n```")
    model.says(COUNT)
    assert app.ask("¿Cuántas bicicletas hay?")["text"] == "Hay 3 bicicletas."
    assert [call.step for call in model.calls] == ["translate", "generate"]
    assert "¿Cuántas bicicletas hay?" in model.calls[1].prompt and PLAIN not in model.calls[1].prompt


def test_a_phrase_with_a_figure_of_its_own_or_a_useless_translation_is_skipped(app, model):
    model.says("SELECT id FROM bikes")
    for reply in (SPANISH, "No sé."):
        model.on("translate", reply)
        assert app.ask("¿Qué bicicletas hay?", cache=False)["text"] == "Found 3 bikes."


def test_prose_needs_shared_rows_and_true_figures(app, start, model):
    sharing = start(share="rows", max_rows=2)
    model.says("SELECT MAX(km) FROM bikes")
    for prose, text in (("It went 400 km.", "It went 400 km."), ("It went 987 km.", "The highest km is 400."),
                        (Fail(500), "The highest km is 400.")):
        model.on("answer", prose)
        assert sharing.ask("How far did a bike go?", summary=True, cache=False)["text"] == text
    model.says("SELECT km FROM bikes")
    model.on("answer", "There are 2 bikes.")
    assert sharing.ask("Show the bikes", summary=True)["text"] == "Showing the first 2 rows; there are more."
    assert "only a sample" in model.calls[-1].prompt

    model.calls.clear()
    assert "No summary" in app.ask("Show the bikes", summary=True)["notes"][0]
    assert not model.calls_of("answer")


def test_a_repeat_is_cached_with_an_id_of_its_own(start, model):
    app = start()
    model.says(COUNT)
    first, again = app.ask(PLAIN), app.ask("  How many\nbikes are there? ")
    assert (first["cached"], again["cached"], again["rows"], len(model.calls)) == (False, True, [[3]], 1)
    assert again["id"] != first["id"] and [stage["model_calls"] for stage in again["trace"]] == [0]
    assert json.loads(app.command("ask", "--format", "json", PLAIN).stdout)["cached"]
    for other in ({"cache": False}, {"level": "advanced"}, {"hint": "all of them"}):
        assert not app.ask(PLAIN, **other)["cached"]
    assert not app.ask(PLAIN.lower())["cached"]


def test_the_sql_outlives_its_rows(start, database, model):
    depot = database("sqlite", DEPOT)
    app = start(depot, cache_ttl=0)
    model.says(COUNT)
    first = app.ask(PLAIN)
    depot.run("INSERT INTO bikes VALUES (4, 'east', 1)")
    again = app.ask(PLAIN)
    assert (again["rows"], again["text"], len(model.calls)) == ([[4]], "There are 4 bikes.", 1)
    assert again["grade"] == first["grade"] and again["candidates"] == first["candidates"]


def test_failures_are_not_kept(start, model):
    app = start()
    model.says(Fail(401), "CANNOT: no", COUNT)
    assert app.ask(PLAIN).status == 502
    assert [app.ask(PLAIN)["status"] for _ in range(2)] == ["unanswered", "answered"]


def test_identical_questions_share_one_run(start, model):
    app = start()
    model.says(Hang(COUNT))
    with ThreadPoolExecutor(8) as pool:
        pending = [pool.submit(app.ask, PLAIN) for _ in range(8)]
        wait_for(lambda: model.calls)
        model.release()
    assert [each.result()["rows"] for each in pending] == [[[3]]] * 8 and len(model.calls) == 1


def test_a_question_is_read_again_when_the_schema_has_changed(start, database, model):
    depot = database("sqlite", DEPOT)
    app = start(depot, more={"server": {"workers": 1}})
    model.says(lambda call: "SELECT MAX(miles) FROM bikes" if "miles" in call.prompt else "SELECT MAX(km) FROM bikes")
    assert app.ask("How far did a bike go?")["rows"] == [[400]]
    depot.run("ALTER TABLE bikes RENAME km TO miles")
    assert app.ask("How far did a bike go?", cache=False)["sql"] == "SELECT MAX(miles) FROM bikes"


def test_the_date_is_sent_only_where_it_may_matter(app, model):
    model.says(COUNT)
    for question in ("Count the bikes bought last month", "Count the bikes we bought"):
        app.ask(question, cache=False)
    assert ["Today is" in call.prompt for call in model.calls] == [True, False]
