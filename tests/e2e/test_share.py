"""`share`: what each level lets a model see at each step, and that no call can go round the gate."""

import json
import re

import pytest

from support import PROJECT
from support.processes import wait_for

# Each marker stands for one way in which stored text could reach a model. No question holds one as it is stored.
CLINIC = """
CREATE TABLE visits (id integer PRIMARY KEY, status text, c1 text, patient text, remark text, report text);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 60)
INSERT INTO visits SELECT i, 'categorymarker', 'Doctormarker',
    CASE i WHEN 1 THEN 'Matchedmarker' WHEN 2 THEN 'Learntmarker' ELSE 'Patientmarker' END,
    'rowmarker ' || i, 'The fever passed. passagemarker ' || i FROM n;
UPDATE visits SET remark = 'errormarker' WHERE id = 60;
CREATE TABLE vans (id integer PRIMARY KEY, status text);
INSERT INTO vans SELECT id, 'asidemarker' FROM visits;
"""
NOTES = "## visits\n- report: What the doctor wrote (searchable)\n"
QUESTION = "What is the remark on the visit of Matchedmarkor?"

KNOWLEDGE = {"category", "matched"}
SQL_STEPS = ["generate", "repair"]
SEEN = {
    "schema": {step: set() for step in [*SQL_STEPS, "translate", "facts", "embed", "draft"]},
    "values": {**{step: KNOWLEDGE for step in SQL_STEPS}, "translate": set(), "facts": set(), "embed": set(),
               "draft": {"category", "aside"}},
    "rows": {"generate": KNOWLEDGE | {"learnt"}, "repair": KNOWLEDGE | {"learnt", "error", "row"},
             "answer": {"row", "passage"}, "translate": set(), "facts": set(), "embed": {"learnt", "passage"},
             "draft": {"category", "aside"}},
}


def markers_by_step(model):
    seen = {}
    for call in model.calls:
        sent = json.dumps([call.path, call.headers.items(), call.body]).lower()
        seen.setdefault(call.step, set()).update(re.findall(r"([a-z]+)marker", sent.replace("\\n", " ")))
    return seen


@pytest.fixture
def clinic(database, model, new_folder):
    def settings(**more):
        notes = new_folder() / "app-schema.md"
        notes.write_text(NOTES)
        return {**database("sqlite", CLINIC).settings("clinic", schema_file=notes, **more), **model.settings(),
                **model.settings("vectors"), "pipeline": {"planner": "off", "embedding_model": "vectors"}}

    return settings


def teach(app, question, sql):
    answer = app.post("/api/v1/reasoning/chat", {"question": question, "sql": sql})
    feedback = app.post("/api/v1/feedback", {"answer_id": answer["id"], "verdict": "right"})
    assert app.post(f"/api/v1/feedback/{feedback['id']}/approve", {}).status == 200


@pytest.mark.parametrize("share", SEEN)
def test_each_step_sees_what_the_level_allows(share, clinic, model, serve):
    app = serve(clinic(share=share, embed=share == "rows"), index=True)
    teach(app, "The remark on the visit of Learntmarker", "SELECT remark FROM visits WHERE patient = 'Learntmarker'")
    taught = ("## Examples\n### The remark on Learntmarker's visit\n"
              "`SELECT remark, id FROM visits WHERE patient = 'Learntmarker'`")
    assert app.post("/api/v1/sources/clinic/knowledge", {"markdown": taught}).status == 201

    model.says("SELECT json_extract('{}', remark) FROM visits WHERE id = 60", "SELECT remark FROM visits WHERE id = 1")
    assert app.ask(QUESTION, summary=True)["status"] == "answered"

    # Queries that disagree to the end, so that they are reviewed.
    turns = iter(range(1000))
    model.says(lambda call: f"SELECT remark FROM visits WHERE id = {3 + next(turns)}")
    assert app.ask(QUESTION, level="expert")["status"] == "answered"

    model.says("SELECT remark FROM visits WHERE id = 1")
    app.ask("¿Cuál es la observación de Matchedmarkor?", summary=True)
    model.says("SELECT id, report FROM visits")
    assert app.ask("What do the reports of visits say about fever?")["evidence"]

    # A stored value that Rowsay itself put into the earlier turn's SQL.
    model.says("SELECT COUNT(*) FROM visits WHERE status = 'cátegorymárker'")
    first = app.post("/api/v1/reasoning/chat", {"question": "Our year starts in April, so how many visits are there?"})
    assert "'categorymarker'" in first["sql"]
    app.post("/api/v1/reasoning/chat",
             {"question": "and only the early ones?", "conversation_id": first["conversation_id"]})
    assert "Earlier question" in model.calls_of("generate")[-1].prompt
    wait_for(lambda: model.calls_of("facts"))
    assert app.command("schema", "draft").returncode == 0

    assert markers_by_step(model) == SEEN[share]


@pytest.mark.parametrize("condition, message, told", [
    ("data_exception", "' || body || ' — неверное число", "…"),
    ("undefined_column", "no such column ' || body || '", "no such column…"),
    ("insufficient_privilege", "not for ' || body || '", "not for…"),
])
def test_an_engines_error_is_cut_before_its_value(condition, message, told, database, model, serve):
    source = database("postgresql", f"""
        CREATE TABLE notes (body text); INSERT INTO notes VALUES ('Quince');
        CREATE FUNCTION parsed(body text) RETURNS int LANGUAGE plpgsql
            AS $$ BEGIN RAISE {condition} USING MESSAGE = '{message}'; END $$;
        CREATE VIEW numbers AS SELECT parsed(body) AS number FROM notes""")
    app = serve({**source.settings("notes"), **model.settings(), "pipeline": {"planner": "off"}}, index=True)
    model.says("SELECT number FROM numbers", "SELECT 1")
    assert app.ask("List the numbers")["status"] == "answered"
    assert f"It failed on a stored value: {told}" in model.calls_of("repair")[0].prompt
    assert not any("Quince" in call.prompt for call in model.calls)


@pytest.mark.parametrize("levels", [{}, {"share": "schema"}, {"share": "rows", "embedding_share": "values"}])
def test_texts_are_not_embedded_unless_the_level_allows_rows(levels, clinic, config, model, rowsay):
    result = rowsay("index", "--config", config(clinic(embed=True, **levels)))
    assert result.returncode != 0 and "embedding_share = rows" in result.stderr and model.calls == []


def test_the_embedding_model_may_see_more_than_the_others(clinic, model, serve):
    app = serve(clinic(share="schema", embed=True, embedding_share="rows"), index=True)
    model.says("SELECT id, report FROM visits")
    assert app.ask("What do the reports of yesterday's odd visits say about fever?")["evidence"]
    assert markers_by_step(model) == {"embed": {"passage"}, "generate": set()}


def test_an_index_of_an_earlier_format_is_built_anew(clinic, serve):
    app = serve(clinic(), index=True)
    app.stop()
    [index] = app.folder.rglob("*.values")
    present = index.read_bytes()
    index.write_bytes(b"rowsay values 1" + present[15:])
    app.start()
    wait_for(lambda: index.read_bytes()[:16] == present[:16])


# Where each may be written. `check` sends a model only fixed words, and `init` only writes settings.
GATE = "catalog/share/"
CONFINED = {
    "a level of share": (r"\bSHARE_(SCHEMA|VALUES|ROWS)\b", [GATE, "base/settings", "cli/init/"]),
    "a prompt's template": (r'"prompts/', [GATE]),
    "a prompt's text": (r"(\.|->)system\b",
                        [GATE, "model/", "pipeline/telemetry/trace.c", "pipeline/limits/budget.c",
                         "cli/check/models.c"]),
    "a call for embeddings": (r"\bmodel_(call_)?embed\(", [GATE, "model/", "cli/check/models.c"]),
    "a call to a chat model": (r"\bmodel_call(_all)?\(",
                               ["model/", "pipeline/limits/budget.c", "catalog/draft/model_descriptions.c",
                                "cli/check/models.c"]),
    "the categories of a column": (r"\bcategories_of\(", [GATE, "catalog/values/"]),
}


@pytest.mark.parametrize("what", CONFINED)
def test_no_code_goes_round_the_gate(what):
    pattern, places = CONFINED[what]
    found = [str(path.relative_to(PROJECT / "src")) for path in (PROJECT / "src").rglob("*.c")
             if re.search(pattern, path.read_text())]
    assert [path for path in found if not path.startswith(tuple(places))] == [], f"{what} belongs in src/{GATE}"
    assert found
