"""Values that the index lacks are looked up in the database, and no name is taken for another."""

import pytest

FILLERS = ", ".join(f"({n}, 'Person {n} Filler', 'Gambia', 'north', 1, NULL)" for n in range(100, 400))
SCRIPT = f"""
CREATE TABLE customers (id INTEGER PRIMARY KEY, name VARCHAR(60), country VARCHAR(30), region VARCHAR(10),
                        balance INTEGER, memo VARCHAR(30));
CREATE TABLE employees (id INTEGER PRIMARY KEY, name VARCHAR(60));
CREATE TABLE orders (id INTEGER PRIMARY KEY, customer_id INTEGER REFERENCES customers(id), total INTEGER);
INSERT INTO customers VALUES (1, 'Maria Lopez', 'Gambia', 'north', 111, 'fine'),
    (2, 'Robert', 'Gambia', 'north', 5, 'fine'),
    {FILLERS};
INSERT INTO employees VALUES (1, 'Nadia Haddad');
INSERT INTO orders VALUES (1, 1, 10);
"""
LATER = """
INSERT INTO customers VALUES (1001, 'Mario Lopez', 'Zambia', 'north', 999, 'fine'),
    (1002, 'José Núñez', 'Gambia', 'north', 42, 'fine'), (1003, 'Ian McKay', 'Gambia', 'north', 43, 'fine'),
    (1004, 'Nadia Haddad', 'Gambia', 'north', 44, 'fine'), (1005, 'Acme Wholesale', 'Gambia', 'north', 45, 'fine'),
    (1006, 'Bank of the West', 'Gambia', 'north', 46, 'fine'),
    (1007, 'Olga Southey', 'Narnia', 'south', 47, 'Zebrafish'),
    (1008, 'Sean O''Hara', 'Gambia', 'north', 48, 'Quokka'), (1009, 'Hannah Berg', 'Gambia', 'north', 49, 'fine'),
    (1010, 'Ann Okafor', 'Gambia', 'north', 50, 'fine'), (1011, 'Жанна Ким', 'Gambia', 'north', 51, 'fine'),
    (1012, 'Air Canada', 'Gambia', 'north', 52, 'fine');
INSERT INTO orders VALUES (2, 1001, 20), (3, 1001, 30);
"""
ROLES = {"access s north": {"users": "nora", "rows.customers": "region = 'north'", "hide": "customers.memo"},
         "access s all": {"users": "*"}}
ALL, NORA = {"X-Test-User": "al"}, {"X-Test-User": "nora"}


def serve_then_add(database, serve, engine, more=None, **source):
    db = database(engine, SCRIPT)
    app = serve({**db.settings("s", index_rows=160, **source), **(more or {})}, index=True)
    db.run(LATER)
    return app


@pytest.fixture(scope="module")
def app(engine, database, serve):
    return serve_then_add(database, serve, engine, {"server": {"auth": "proxy"}, **ROLES})


def ask(app, question, headers=ALL):
    return app.ask(question, headers)


def choices(answer):
    assert answer["status"] == "clarify", answer.text
    return [choice["question"] for choice in answer["choices"]]


@pytest.mark.parametrize("question, right", [
    ("balance of Mario Lopez", 999), ("balance of mario lopez", 999), ("balance of Maria Lopez", 111),
    ("how many customers in Zambia", 1), ("how many orders did Mario Lopez place", 2), ("balance of jose nunez", 42),
    ("balance of ian mckay", 43), ("balance of Nadia Haddad", 44), ("balance of bank of the west", 46),
    ("balance of Sean O'Hara", 48), ('balance of "Mario Lopez"', 999), ("balance of жанна КИМ", 51)])
def test_a_value_that_the_index_lacks_is_found(app, question, right):
    answer = ask(app, question)
    assert answer["status"] == "answered" and int(answer["rows"][0][-1]) == right, answer.text


@pytest.mark.parametrize("part, name, right", [("McKay", "Ian McKay", 43), ("nunez", "José Núñez", 42),
                                               ("Ann", "Ann Okafor", 50), ("Maria", "Maria Lopez", 111)])
def test_a_part_of_one_name_is_taken_and_said(app, part, name, right):
    answer = ask(app, f"balance of {part}")
    assert answer["rows"][0][-1] == right and f"“{part}” was read as “{name}”" in answer.text


def test_a_part_of_several_names_is_asked_about(app):
    answer = ask(app, "balance of Lopez")
    assert choices(answer) == ["balance of Maria Lopez", "balance of Mario Lopez"]
    assert answer["text"] == "“Lopez” is part of 2 names among the customers. Which do you mean?"
    many = ask(app, "balance of Filler")
    assert len(choices(many)) == 4 and "300 names" in many["text"]


@pytest.mark.parametrize("question", ["balance of Marie Lopez", "balance of Roberts", "balance of Maria Berg",
                                      "how many wholesale customers", "how many customers from Canada",
                                      "total balance in West"])
def test_no_name_is_taken_for_another(app, question):
    assert ask(app, question)["status"] in ("clarify", "unanswered")


def test_only_what_the_user_may_see_is_found(app):
    assert ask(app, "balance of Mario Lopez", NORA)["rows"][0][-1] == 999
    for question in ["balance of Southey", "how many customers in Narnia", "how many customers with Quokka"]:
        assert ask(app, question)["status"] == "answered", question
        answer = ask(app, question, NORA)
        assert answer["status"] == "unanswered" and "Olga" not in answer.text, question


def test_a_whole_question_with_a_new_name_is_no_follow_up(app):
    first = app.post("/api/v1/reasoning/chat", {"question": "how many customers in Gambia"}, headers=ALL)
    for question, right in [("and in Zambia?", 1), ("balance of Ian McKay", 43)]:
        turn = app.post("/api/v1/reasoning/chat", {"question": question, "conversation_id": first["conversation_id"]},
                        headers=ALL)
        assert turn["rows"][0][-1] == right, turn.text


def test_a_model_is_told_the_value_and_may_not_take_another(database, serve, model):
    app = serve_then_add(database, serve, "sqlite", {**model.settings(), "pipeline": {"planner": "off"}})
    model.says("SELECT balance FROM customers WHERE name = 'mario lopez'")
    assert app.ask("what does mario lopez owe")["rows"] == [[999]]
    prompt = model.calls_of("generate")[0].prompt
    assert "'Mario Lopez'" in prompt and "Maria" not in prompt

    model.says("SELECT balance FROM customers WHERE name = 'Maria Lopez'")
    answer = app.ask("what does Marta Lopez owe")
    assert choices(answer) == ["what does Maria Lopez owe"] and not answer["rows"]
    assert "'Maria Lopez' (only resembles \"Marta Lopez\"" in model.calls_of("generate")[-1].prompt
    assert len(choices(app.ask("what does Lopez owe"))) == 2
    answer = app.ask("what does Maria owe")
    assert answer["rows"] == [[111]] and "“Maria” was read as “Maria Lopez”." in answer["notes"]

    model.says("SELECT balance FROM customers WHERE name LIKE '%Lopez%'")
    assert choices(app.ask("how much does Marta Lopez owe")) == ["how much does Maria Lopez owe"]
    assert len(app.ask("how much does each Lopez owe")["rows"]) == 2


def test_it_can_be_turned_off(database, serve):
    app = serve_then_add(database, serve, "sqlite", lookup_timeout=0)
    assert app.ask("balance of Ian McKay")["status"] == "unanswered"


def test_a_slow_table_is_given_up_and_then_left_alone(database, serve):
    db = database("postgresql", """CREATE TABLE people (id int, name text); INSERT INTO people VALUES (1, 'Ada Byron');
        CREATE TABLE pauses (seconds int); INSERT INTO pauses VALUES (0);
        CREATE VIEW guests AS SELECT id, name || pg_sleep(seconds)::text AS name FROM people, pauses;""")
    app = serve(db.settings("s", lookup_timeout=1), index=True)
    db.run("UPDATE pauses SET seconds = 600")
    for name in ("Zed Quill", "Yan Rook", "Xi Stone"):
        answer = app.ask(f"guests named {name}")
        assert answer["status"] == "unanswered"
        assert any("guests was cut short" in note for note in answer["notes"]), answer.text
    assert "with 2 queries" in answer.text  # those of the other table
