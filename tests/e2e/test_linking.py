"""The schema stage: what it finds in each engine, and what of that a model is shown."""

import json
import re

import pytest

from support.llama import llama_server
from support.model import Fail

NO_PLANNER = {"planner": "off"}

NOTES = """
## Terms
- **churn**: the share of members who cancelled their subscription. `AVG(members.gone)`
- **footfall**: how many people came through the door. `SUM(visits.heads)`

## Examples
### How many members live in Lima?
```sql
SELECT COUNT(*) FROM members WHERE city = 'Lima'
```
"""

CLUB = """
CREATE TABLE members (id integer PRIMARY KEY, city varchar(40), gone integer);
INSERT INTO members VALUES (1, 'Lima', 0), (2, 'São Paulo', 0), (3, 'São Paulo', 1), (4, 'L''Aquila', 0);
CREATE TABLE visits (id integer PRIMARY KEY, heads integer);
"""


@pytest.fixture
def club(database, new_folder):
    def settings(engine="sqlite", more_sql="", **more):
        notes = new_folder() / "app-schema.md"
        notes.write_text(NOTES)
        return database(engine, CLUB + more_sql).settings("club", schema_file=notes, **more)

    return settings


def prompt_for(app, model, question):
    model.says("SELECT COUNT(*) FROM members")
    assert app.ask(question, cache=False).status == 200
    return model.calls_of("generate")[-1].prompt


DIGITS = "(" + " UNION ALL ".join(f"SELECT {digit} AS d" for digit in range(10)) + ")"
LARGE_TABLE = f"""
CREATE TABLE events (id integer PRIMARY KEY, era varchar(10), body text);
INSERT INTO events SELECT n, CASE WHEN n < 5000 THEN 'ancient' ELSE 'modern' END, '{"long " * 40}'
FROM (SELECT a.d * 1000 + b.d * 100 + c.d * 10 + e.d AS n FROM {DIGITS} a, {DIGITS} b, {DIGITS} c, {DIGITS} e) numbers
ORDER BY n;
"""
ANALYZE = {"sqlite": "", "postgresql": "ANALYZE events;", "mysql": "ANALYZE TABLE events;"}


def test_stored_values_serve_prompts_and_examples(engine, club, model, serve):
    source = club(engine, LARGE_TABLE + ANALYZE[engine], index_rows=2000)
    app = serve({**source, **model.settings(), "pipeline": NO_PLANNER}, index=True)
    assert "could be read" not in app.command("index").stderr

    answer = app.ask("how many members live in l'aquila")
    assert (answer["origin"], answer["rows"], model.calls) == ("verified", [[1]], [])

    prompt = prompt_for(app, model, "Which members from sao paolo are gone?")
    assert "members.city = 'São Paulo'" in prompt
    prompt = prompt_for(app, model, "Which events are the latest?")
    assert "'ancient'" in prompt and "'modern'" in prompt, "the sample comes from all over a large table"
    assert "long long" not in prompt


def test_a_large_schema_is_cut_to_what_the_question_needs(database, serve):
    clutter = "".join(f"CREATE TABLE ledger_{number} (id integer PRIMARY KEY, name text);" for number in range(60))
    source = database("sqlite", clutter + """
        CREATE TABLE pilots (id integer PRIMARY KEY, name text);
        CREATE TABLE gliders (id integer PRIMARY KEY, model text);
        INSERT INTO gliders VALUES (1, 'Discus');
        CREATE TABLE x9 (a integer REFERENCES pilots, b integer REFERENCES gliders);
    """)
    app = serve({**source.settings("club"), "pipeline": {"max_tables": 3}}, index=True)
    answer = app.ask("Names of the pilots who flew a Discus", stop_after="schema")
    assert set(answer["schema"]) == {"pilots", "gliders", "x9"}


def with_embeddings(source, model, vectors):
    return {**source, **model.settings(), **vectors, "pipeline": {**NO_PLANNER, "embedding_model": "vectors"}}


def test_embeddings_rank_by_meaning_and_are_made_once(club, model, serve):
    model.embed = lambda text: [1, 0] if "churn" in text or "attrition" in text else [0, 1]
    settings = with_embeddings(club(), model, model.settings("vectors"))
    settings["pipeline"]["max_tables"] = 1  # a whole schema would bring all terms with it
    app = serve(settings, index=True)
    prompt = prompt_for(app, model, "What is the attrition by city?")
    assert "- churn" in prompt and "- footfall" not in prompt

    prompt_for(app, model, "What is the attrition by city?")
    app.restart()
    assert "- churn" in prompt_for(app, model, "What is the attrition in each city?")
    assert [len(call.texts) for call in model.calls_of("embed")] == [1, 3, 1]


def test_embeddings_are_traced_and_counted_but_are_no_chat_calls(club, model, serve):
    app = serve(with_embeddings(club(), model, model.settings("vectors")), index=True)
    model.says("SELECT AVG(gone) FROM members")
    trace_id = "4bf92f3577b34da6a3ce929d0e0e4736"
    answer = app.ask("What is the churn?", {"traceparent": f"00-{trace_id}-00f067aa0ba902b7-01"}, prompts=True)

    assert {call.headers["traceparent"][3:35] for call in model.calls_of("embed")} == {trace_id}
    stage = next(entry for entry in answer["trace"] if entry["stage"] == "schema")
    assert [call["step"] for call in stage["calls"]] == ["embed", "embed"] and stage["model_calls"] == 0
    assert stage["tokens_in"] == sum(call["tokens_in"] for call in stage["calls"]) > 0
    assert f'model_tokens_total{{model="vectors",direction="in"}} {stage["tokens_in"]}\n' in app.get("/metrics").text


def test_a_failing_embedding_model_is_skipped_and_noted(club, model, serve):
    model.on("embed", Fail(500))
    app = serve(with_embeddings(club(), model, model.settings("vectors", retries=0)), index=True)
    model.says("SELECT AVG(gone) FROM members")
    answer = app.ask("What is the churn?")
    assert answer["status"] == "answered"
    assert "without embeddings" in json.dumps(answer["trace"])
    assert "- churn" in model.calls_of("generate")[0].prompt


@pytest.mark.real_model
def test_a_real_embedding_model_finds_terms_in_other_words(club, model, serve, new_folder):
    with llama_server(new_folder(), "LLAMA_EMBEDDING_MODEL", "--embeddings") as url:
        settings = with_embeddings(club(), model, {"model vectors": {"url": url, "name": "vectors"}})
        settings["pipeline"]["max_tables"] = 1
        app = serve(settings, index=True)
        for question, term in [("What is the rate of customers quitting a paid plan?", "churn"),
                               ("What was the total of shoppers entering the store?", "footfall")]:
            assert re.findall("^- (churn|footfall)", prompt_for(app, model, question), re.MULTILINE)[:1] == [term]


def test_one_of_many_like_schemas_is_found_by_its_name(database, serve):
    names = [f"tenant_{n:03}" for n in range(40)] + ["acme", "sales"]
    db = database("postgresql", "".join(f"""CREATE SCHEMA {name};
        CREATE TABLE {name}.customers (id int PRIMARY KEY, name text);
        INSERT INTO {name}.customers VALUES (1, 'Ann Lee');
        CREATE TABLE {name}.orders (id int PRIMARY KEY, customer_id int REFERENCES {name}.customers);
        INSERT INTO {name}.orders SELECT n, 1 FROM generate_series(1, {count}) n;"""
                                        for count, name in enumerate(names)))
    app = serve(db.settings("s"), index=True)
    for question, name in [("how many orders in tenant_037", "tenant_037"),
                           ("how many orders for tenant 7", "tenant_007"),
                           ("how many acme orders", "acme"), ("how many sales.orders", "sales"),
                           ("how many orders of Ann Lee in schema tenant31", "tenant_031")]:
        answer = app.ask(question)
        assert answer["rows"] == [[names.index(name)]], answer.text
        assert {table.split(".")[0] for table in answer["schema"]} == {name}
    for question in ["how many orders", "how many orders not in acme", "how many orders in acme and tenant 3",
                     "how many orders in tenant 99"]:
        assert app.ask(question)["status"] != "answered", question
