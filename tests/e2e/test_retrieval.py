"""Questions about what texts say: the strategy, the filter, the ranking and the citations."""

import pytest

from support.model import Fail, word_vector

FORUM = """CREATE TABLE gadgets (id INTEGER PRIMARY KEY, name VARCHAR(20));
CREATE TABLE posts (id INTEGER PRIMARY KEY, gadget_id INTEGER REFERENCES gadgets (id), body TEXT);
INSERT INTO gadgets VALUES (1, 'torch'), (2, 'radio');
INSERT INTO posts VALUES (11, 1, 'Bright and light.'), (12, 1, 'The switch sticks after 3 days.'),
  (13, 2, 'The switch, the switch! It hums.'), (14, 1, NULL), (15, 2, 'The switch sticks after 3 days.');
CREATE VIEW latest AS SELECT body FROM posts WHERE id IN (11, 12);"""
QUESTION = "What do posts of the torch say about the switch?"
STICKS, TORCH = "The switch sticks after 3 days.", "SELECT id, body FROM posts WHERE gadget_id = 1"
JOINED = "FROM posts p JOIN gadgets g ON g.id = p.gadget_id WHERE g.name = 'torch'"


def texts(answer):
    return [passage["text"] for passage in answer["evidence"]]


def embedded(model):
    return [text for call in model.calls if call.path.endswith("/embeddings") for text in call.texts]


@pytest.fixture(scope="module")
def start(new_folder, model, serve):
    def start(forum, chat=True, role="searchable", **source):
        notes = new_folder() / "app-schema.md"
        notes.write_text(f"## posts\n\n| Column | Role |\n|---|---|\n| body | {role} |\n")
        embedder = {**model.settings("embedder", retries=0), "pipeline": {"embedding_model": "embedder"}}
        return serve({**forum.settings("forum", schema_file=notes, cache_ttl=0, **source),
                      **(model.settings(retries=0) if chat else {}), **(embedder if source.get("embed") else {})},
                     index=True)

    return start


@pytest.fixture(scope="module")
def on_each_engine(engine, database, start):
    return start(database(engine, FORUM), max_rows=2)


@pytest.fixture(scope="module")
def app(database, start):
    return start(database("sqlite", FORUM), share="rows")


@pytest.fixture(scope="module")
def demo(shop, serve):
    return serve(shop("sqlite").settings(), index=True)


@pytest.mark.parametrize("question, strategy, conditions, word", [
    ("What do Spanish customers say about the kettle's lid?", "sql_then_rag", ["'Spain'", "'Kettle'"], "lid"),
    ("Find reviews about rust from German customers", "sql_then_rag", ["'Germany'"], "rust"),
    ("What do bad reviews say about the handle?", "sql_then_rag", ["rating <= 2"], "handle"),
    ("Any complaints about the lid in the last 2 years?", "sql_then_rag", ["written_at >="], "lid"),
    ("What do people think of the toaster?", "sql_then_rag", ["'Toaster'"], ""),
    ("What do customers say about leaks?", "vector_only", [], "leak"),
])
def test_the_shop_answers_with_citations_and_no_model(demo, question, strategy, conditions, word):
    answer = demo.ask(question)
    assert (answer["status"], answer["strategy"]) == ("answered", strategy)
    assert all(condition in answer["sql"] for condition in conditions) and "[1]" in answer["text"]
    assert answer["plan"] and all(word in text.lower() for text in texts(answer))
    best = answer["evidence"][0]
    [row] = demo.post("/api/v1/sql/execute", {"sql": best["row_sql"]}).json["rows"]
    assert (best["table"], best["column"], best["key"]) == ("reviews", "body", {"id": row[0]}) and best["text"] in row


@pytest.mark.parametrize("question, present, absent", [
    ("What do customers say about the Spanish manual?", [], ["Spain"]),
    ("What do customers say about the kettle or the toaster?", ["'Kettle'", "'Toaster'"], []),
    ("What do people in Spain say about the lid?", ["'Spain'"], []),
    ("Complaints about the lid since March 2025", ["2025-03-01"], []),
    ("Complaints about the lid with 1 star", ["rating = 1"], []),
    ("Complaints about the lid, except the kettle", ["<> 'Kettle'"], []),
])
def test_only_conditions_narrow_the_rows(demo, question, present, absent):
    sql = demo.ask(question)["sql"]
    assert all(part in sql for part in present) and not any(part in sql for part in absent)


@pytest.mark.parametrize("question, ratings", [
    ("What do customers complain about?", {1, 2}),
    ("What do customers not like about the lid?", {1, 2}), ("What do customers like least about the kettle?", {1, 2}),
    ("What do customers love about the kettle?", {4, 5}), ("Complaints about the lid with 3 stars", {3}),
])
def test_a_rating_tells_complaints_from_praise(demo, question, ratings):
    answer = demo.ask(question)
    quoted = ", ".join(str(passage["key"]["id"]) for passage in answer["evidence"])
    rows = demo.execute("shop", f"SELECT rating FROM reviews WHERE id IN ({quoted})")["rows"]
    assert rows and {rating for rating, in rows} <= ratings and "cannot tell" not in answer["text"]


def test_without_a_rating_the_answer_says_that_it_cannot_tell(app, demo, model):
    model.on("answer", Fail(400))
    assert app.ask("What do people complain about?")["text"].startswith("I cannot tell complaints from praise")
    assert "cannot tell" in demo.ask("What do customers complain about?", strategy="vector_only")["text"]
    assert "cannot tell" not in app.ask("What do people say about the switch?")["text"]


def test_the_subject_picks_the_table(demo):
    [passage] = demo.ask("What do the product descriptions say about limescale?")["evidence"]
    assert (passage["table"], passage["column"]) == ("products", "description")


@pytest.mark.parametrize("question", ["How many reviews are there?", "Show the reviews of the kettle",
                                      "How many reviews mention the lid?", "Tell me about the kettle"])
def test_other_questions_stay_with_sql(demo, question):
    answer = demo.ask(question)
    assert (answer["strategy"], answer["evidence"]) == ("sql_only", [])
    assert "retrieve" not in [entry["stage"] for entry in answer["trace"]]


def test_a_condition_that_is_not_understood_is_not_dropped(demo):
    answer = demo.ask("What do Martian customers say about the lid?")
    assert (answer["status"], answer["evidence"]) == ("unanswered", []) and "Martian" in answer["text"]


@pytest.mark.parametrize("sql, key", [
    (TORCH + "; -- done", {"id": 12}), ("SELECT P.body FROM posts P WHERE P.gadget_id = 1", {"id": 12}),
    (f"SELECT g.id {JOINED}", {"id": 12}), (f"SELECT * {JOINED}", {"id": 12}),
    (f"SELECT p.id, 'A made-up switch' AS body {JOINED}", {"id": 12}),
    ("SELECT id FROM posts WHERE id = 11 UNION SELECT id FROM posts WHERE id = 12", {"id": 12}),
    ("WITH mine AS (SELECT id FROM posts WHERE gadget_id = 1) SELECT id FROM mine", {"id": 12}),
    ("SELECT body FROM latest", None),
])
def test_only_the_rows_that_a_filter_leaves_are_ranked(on_each_engine, model, sql, key):
    model.says(sql)
    answer = on_each_engine.ask(QUESTION, cache=False)
    assert [(each["text"], each["key"], each["rows"]) for each in answer["evidence"]] == [(STICKS, key, 1)]
    assert not model.calls_of("answer") and "sticks" not in "".join(call.prompt for call in model.calls)


@pytest.mark.parametrize("reply, stands", [
    ("It sticks within 3 days [1].", True), ("It sticks.", False), ("It sticks [2].", False), ("[1]", False),
    ("It sticks within 40 days [1].", False), (Fail(400), False),
])
def test_prose_stands_only_with_true_citations_and_figures(app, model, reply, stands):
    model.says(TORCH)
    model.on("answer", reply)
    answer = app.ask(QUESTION, cache=False)
    assert f"[1] {STICKS}" in model.calls_of("answer")[0].prompt and answer["evidence"][0]["cited"]
    assert answer["text"] == reply if stands else f"“{STICKS}” [1]" in answer["text"] and answer["notes"]


def test_a_request_may_name_the_strategy(app, model):
    model.says(TORCH)
    assert app.ask(QUESTION, strategy="sql_only")["evidence"] == []
    assert texts(app.ask(QUESTION, strategy="sql_then_rag")) == [STICKS]
    model.reset()
    answer = app.ask("sticking switches", strategy="vector_only")
    assert {(each["text"], each["rows"]) for each in answer["evidence"]} == {
        (STICKS, 2), ("The switch, the switch! It hums.", 1)}
    assert not model.calls_of("generate")


def test_a_source_without_texts_refuses_a_strategy_for_them(database, start):
    reply = start(database("sqlite", FORUM), role="label").post(
        "/api/v1/ask", {"question": QUESTION, "strategy": "vector_only"})
    assert reply.status == 400 and "searchable" in reply.json["detail"]


def test_a_count_is_no_filter(app, model):
    model.says("SELECT COUNT(*) FROM posts")
    assert app.ask(QUESTION, strategy="sql_then_rag", cache=False)["status"] == "unanswered"


def test_the_planner_stands_in_for_a_model_that_is_down(app, model):
    model.says(Fail(400))
    answer = app.ask(QUESTION, cache=False)
    assert (answer["origin"], texts(answer)) == ("planner", [STICKS])


def test_the_limit_on_filtered_rows_is_told(database, start):
    forum = database("sqlite", FORUM + """WITH RECURSIVE n (i) AS (SELECT 100 UNION ALL SELECT i + 1 FROM n
        WHERE i < 100200) INSERT INTO posts SELECT i, 1, IIF(i = 99000, 'A zebra.', 'Fine.') FROM n;""")
    answer = start(forum, chat=False).ask("What do posts say about zebras?")
    assert texts(answer) == ["A zebra."] and "first 100,000 rows" in answer["notes"][0]


def test_meaning_follows_the_database(database, start, model):
    model.embed = lambda text: word_vector("switch" if "button" in text or "switch" in text else "other")
    forum = database("sqlite", FORUM)
    app = start(forum, chat=False, embed=True, embedding_share="rows")
    question = "What do posts of the torch say about the button?"
    assert embedded(model).count(STICKS) == 1 and texts(app.ask(question)) == [STICKS]

    forum.run("DELETE FROM posts WHERE id = 12; INSERT INTO posts VALUES (16, 1, 'A loose switch.');")
    answer = app.ask(question)
    assert (texts(answer), answer["trace"][0]["stage"]) == (["A loose switch."], "cache")

    model.calls.clear()
    assert app.command("index").returncode == 0 and embedded(model) == ["A loose switch."]

    model.on("embed", Fail(400))
    answer = app.ask("What do posts of the torch say about brightness?")
    assert texts(answer) == ["Bright and light."] and "words alone" in answer["notes"][0]


def test_a_follow_up_changes_the_rows_or_the_topic(demo):
    def say(question, **more):
        return demo.post("/api/v1/reasoning/chat", {"question": question, **more})

    same = {"conversation_id": say("What do customers say about the kettle's lid?")["conversation_id"]}
    answer = say("What about the spout?", **same)
    assert "'Kettle'" in answer["sql"] and all("spout" in text for text in texts(answer)) and texts(answer)
    answer = say("Only from Spanish customers", **same)
    assert "'Kettle'" in answer["sql"] and "'Spain'" in answer["sql"] and "spout" in answer["text"]


def test_a_pin_and_a_link_find_the_passages_again_with_no_model(app, model):
    model.says(TORCH)
    answer = app.ask(QUESTION)
    calls = len(model.calls)
    for kind in "pins", "links":
        saved = app.post(f"/api/v1/{kind}", {"answer_id": answer["id"]})["id"]
        again = app.get(f"/api/v1/{kind}/{saved}")["answer"]
        assert texts(again) == texts(answer) == [STICKS] and STICKS in again["text"]
    edited = app.post("/api/v1/reasoning/chat", {"question": QUESTION, "sql": "SELECT COUNT(*) FROM posts"})
    assert (edited["status"], edited["rows"], edited["evidence"]) == ("answered", [[5]], [])
    assert len(model.calls) == calls
