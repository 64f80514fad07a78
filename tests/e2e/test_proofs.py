"""Faults that the data or the tree proves: mended by code, or else never the answer. And ties, which are told."""

import pytest

STABLES = """
CREATE TABLE stables (id INTEGER PRIMARY KEY, name VARCHAR(20), county VARCHAR(20), boxes INTEGER, used INTEGER,
                      budget INTEGER, fee INTEGER, opened_year INTEGER);
INSERT INTO stables VALUES (1, 'Alder', 'Kent', 8, 2, 100, 5, 1994), (2, 'Birch', 'Fife', 4, 3, 100, 7, 2003),
                           (3, 'Cedar', 'Kent', 20, 3, 30, 9, 2008), (4, 'Dell', 'Fife', 4, 0, 1, 1, 2011);
CREATE TABLE horses (id INTEGER PRIMARY KEY, stable_id INTEGER, hands INTEGER,
                     FOREIGN KEY (stable_id) REFERENCES stables (id));
INSERT INTO horses VALUES (1, 1, 15), (2, 1, 15), (3, 2, 14), (4, NULL, 16), (5, 2, 13);
CREATE TABLE repairs (id INTEGER PRIMARY KEY, stable_id INTEGER, bill INTEGER,
                      FOREIGN KEY (stable_id) REFERENCES stables (id));
INSERT INTO repairs VALUES (1, 1, 10), (2, 1, 10), (3, 1, 25), (4, 3, 4);
CREATE TABLE feed_plans (id INTEGER PRIMARY KEY, amount INTEGER, delivery_fee INTEGER);
INSERT INTO feed_plans VALUES (1, 10, 1), (2, 50, 2);
CREATE TABLE contracts (id INTEGER PRIMARY KEY, plan_id INTEGER, FOREIGN KEY (plan_id) REFERENCES feed_plans (id));
INSERT INTO contracts VALUES (1, 1), (2, 1), (3, 2);
"""
UNSIGNED = "CREATE TABLE bales (bought INT UNSIGNED, eaten INT UNSIGNED); INSERT INTO bales VALUES (3, 5), (9, 1);"
ALL, WHOLE = "sqlite postgresql mysql", "sqlite postgresql"
WITH_HORSES = "FROM stables s JOIN horses h ON h.stable_id = s.id"
WITH_BOTH = "FROM stables s LEFT JOIN horses h ON h.stable_id = s.id LEFT JOIN repairs r ON r.stable_id = s.id"


@pytest.fixture(scope="module")
def app(database, model, serve):
    sources = {}
    for engine in ALL.split():
        sources |= database(engine, STABLES + UNSIGNED * (engine == "mysql")).settings(engine)
    return serve({**sources, **model.settings(), "pipeline": {"planner": "off"}}, index=True)


@pytest.fixture
def ask(app, model):
    def ask(sql, engine, question="Tell me about it.", **more):
        model.calls.clear()
        model.says(f"```sql\n{sql}\n```")
        return app.ask(question, source=engine, **{"cache": False, **more})

    return ask


def plain(rows):
    def cell(value):
        try:
            return float(value)
        except (TypeError, ValueError):
            return value

    return sorted(([cell(value) for value in row] for row in rows), key=str)


@pytest.mark.parametrize("engines, said, sql, rows", [
    (WHOLE, "fraction", "SELECT SUM(used) / SUM(boxes) FROM stables WHERE id <> 4", [[0.25]]),
    (WHOLE, "fraction", "SELECT ROUND(100 * (used + 1) / boxes, 1), boxes / 16 FROM stables WHERE id = 1",
     [[37.5, 0.5]]),
    (WHOLE, "fraction", "SELECT name FROM stables WHERE used / NULLIF(boxes, 0) > 0.5", [["Birch"]]),
    (WHOLE, "fraction", "WITH n AS (SELECT COUNT(*) AS n FROM horses) SELECT n / (SELECT COUNT(*) FROM stables) FROM n",
     [[1.25]]),
    (ALL, "NOT IN", "SELECT name FROM stables WHERE id NOT IN (SELECT stable_id FROM horses)", [["Cedar"], ["Dell"]]),
    (ALL, "NOT IN", "SELECT COUNT(*) FROM stables WHERE NOT id IN (SELECT stable_id FROM horses WHERE hands > 15"
     " OR hands = 14 UNION SELECT stable_id FROM repairs)", [[1]]),
    ("postgresql mysql", "NOT IN", "SELECT COUNT(*) FROM stables WHERE id <> ALL (SELECT MAX(stable_id) FROM horses"
     " GROUP BY hands)", [[2]]),
    (ALL, "take each once", f"SELECT s.county, COUNT(h.id), COUNT(r.id) {WITH_BOTH} GROUP BY s.county",
     [["Fife", 2, 0], ["Kent", 2, 4]]),
    (ALL, "take each once", f"SELECT s.name, SUM(h.hands) AS hands, SUM(r.bill) AS bill, COUNT(r.stable_id) {WITH_BOTH}"
     " WHERE s.id = 1 GROUP BY 1 HAVING SUM(r.bill) > 0 ORDER BY bill", [["Alder", 30, 45, 3]]),
    (ALL, "take each once", "SELECT SUM(bill) FROM repairs JOIN horses USING (stable_id)", [[45]]),
    (ALL, "take each once", f"WITH t AS (SELECT SUM(budget) AS b {WITH_HORSES}) SELECT b FROM t", [[200]]),
    (ALL, "take each once", f"SELECT COUNT(s.id), SUM(h.hands) {WITH_HORSES}", [[2, 57]]),
    ("mysql", "highest", "SELECT county, name, MAX(boxes) FROM stables GROUP BY county",
     [["Fife", "Birch", 4], ["Fife", "Dell", 4], ["Kent", "Cedar", 20]]),
    ("mysql", "lowest", "SELECT s.name, MIN(s.budget) AS least FROM stables s", [["Dell", 1]]),
    ("sqlite", "lowest", "SELECT name, MIN(boxes) FROM stables", [["Birch", 4], ["Dell", 4]]),
    ("mysql", "CONCAT", "SELECT name || ', ' || UPPER(county || '!') FROM stables WHERE name || id = 'Dell4'",
     [["Dell, FIFE!"]]),
    ("mysql", "signed", "SELECT bought - eaten, (bought + 0.5) - eaten * 2 FROM bales", [[-2, -6.5], [8, 7.5]]),
    (ALL, "LIMIT", "SELECT name FROM stables ORDER BY name LIMIT 2", [["Alder"], ["Birch"], ["Cedar"], ["Dell"]]),
])
def test_a_proven_slip_is_mended_with_no_call(ask, model, engines, said, sql, rows):
    for engine in engines.split():
        answer = ask(sql, engine)
        assert (plain(answer["rows"]), answer["grade"], len(model.calls)) == (plain(rows), "silver", 1), answer
        assert said in answer["notes"][0]


@pytest.mark.parametrize("engines, question, sql", [
    (ALL, "Stables by decade", "SELECT opened_year / 10 * 10, COUNT(*) FROM stables GROUP BY 1"),
    (ALL, "Stables by size", "SELECT boxes / 10 AS size, COUNT(*) FROM stables GROUP BY size"),
    (ALL, "Dozens and the rest", "SELECT boxes / 12, boxes % 12 FROM stables"),
    (ALL, "How many full rows of boxes?", "SELECT boxes / fee FROM stables"),
    (WHOLE, "Carts needed", "SELECT (boxes + fee - 1) / fee, (boxes + (fee - 1)) / fee, (boxes - 1) / fee + 1"
     " FROM stables"),
    (WHOLE, "What is left over", "SELECT boxes - boxes / fee * fee FROM stables"),
    (ALL, "Top stables of all time", "SELECT name FROM stables ORDER BY boxes DESC LIMIT 3"),
    (WHOLE, "The middle horse", "SELECT hands FROM horses ORDER BY 1 LIMIT 1 OFFSET (SELECT COUNT(*) / 2 FROM horses)"),
    (ALL, "Half of the boxes", "SELECT SUM(boxes) / 2 FROM stables"),
    (ALL, "Never repaired", "SELECT name FROM stables WHERE id NOT IN (SELECT stable_id FROM repairs)"),
    (ALL, "Budgets", f"SELECT SUM(budget) {WITH_HORSES} WHERE h.hands < 14"),
    (ALL, "Horses of each", f"SELECT s.name, COUNT(s.id) {WITH_HORSES} GROUP BY s.name"),
    (ALL, "Bills", "SELECT SUM(bill) FROM stables s LEFT JOIN repairs r ON r.stable_id = s.id"
     " LEFT JOIN horses h ON h.stable_id = s.id WHERE s.id > 1"),
    ("sqlite mysql", "Horses of each", f"SELECT s.name, s.county, COUNT(*) {WITH_HORSES} GROUP BY h.stable_id"),
    ("sqlite", "The roomiest", "SELECT name, MAX(boxes) FROM stables"),
    ("mysql", "Odd ones", "SELECT name FROM stables WHERE boxes > 10 || used = 0"),
    (ALL, "Name two stables", "SELECT name FROM stables LIMIT 2"),
    (ALL, "The stables", "SELECT name FROM stables LIMIT 50"),
])
def test_what_only_looks_like_a_slip_is_left_alone(ask, model, engines, question, sql):
    for engine in engines.split():
        answer = ask(sql, engine, question)
        assert (answer["sql"], answer["notes"], len(model.calls)) == (sql, [], 1), answer


@pytest.mark.parametrize("engine, sql, fault", [
    ("postgresql", f"SELECT SUM(boxes) {WITH_HORSES}", "repeats rows of stables"),
    ("sqlite", "SELECT county, name, COUNT(*) FROM stables GROUP BY county", "arbitrary"),
    ("sqlite", f"SELECT 1.0 * SUM(budget) / COUNT(*) {WITH_HORSES}", "repeats rows of stables"),
    ("sqlite", "SELECT SUM(bill), COUNT(*) FROM repairs JOIN horses USING (stable_id)", "repeats rows of repairs"),
    ("sqlite", "SELECT name FROM stables WHERE id NOT IN (SELECT stable_id FROM horses ORDER BY hands DESC LIMIT 2)",
     "include a NULL"),
    ("mysql", "SELECT name || '!' FROM stables WHERE id = 1 || id = 2", "means OR"),
])
def test_a_fault_that_stays_is_never_the_answer(ask, model, engine, sql, fault):
    answer = ask(sql, engine)
    assert (answer["status"], answer["rows"], answer["choices"]) == ("unanswered", [], []) and fault in answer["text"]
    assert [call.step for call in model.calls] == ["generate", "repair"] and fault in model.calls[1].prompt


@pytest.mark.parametrize("sql, rows", [
    ("SELECT SUM(s.fee) FROM horses h JOIN stables s ON s.id = h.stable_id", [[24]]),
    ("SELECT SUM(p.amount), SUM(p.delivery_fee) FROM feed_plans p JOIN contracts c ON c.plan_id = p.id", [[70, 4]]),
    ("SELECT DISTINCT boxes / 10 FROM stables ORDER BY 1", [[0], [2]]),
])
def test_a_slip_that_may_be_meant_is_only_a_hint(ask, model, sql, rows):
    answer = ask(sql, "sqlite")
    assert (answer["rows"], answer["grade"], len(model.calls)) == (rows, "silver", 2)


@pytest.mark.parametrize("question, sql, told", [
    ("The smallest", "SELECT name FROM stables ORDER BY boxes LIMIT 1", "This row ties with 1 more that is not shown."),
    ("The top 3", "SELECT name, boxes AS b FROM stables ORDER BY b DESC, name LIMIT 3",
     "The last row ties with 1 more that is not shown."),
    ("The fullest", f"SELECT DISTINCT s.name, COUNT(*) {WITH_HORSES} GROUP BY s.name ORDER BY 2 DESC LIMIT 1",
     "This row ties with 1 more that is not shown."),
    ("The tallest", "SELECT id, hands FROM horses WHERE id = 1 UNION SELECT id, hands FROM horses WHERE id < 4"
     " ORDER BY hands DESC LIMIT 1", "This row ties with 1 more that is not shown."),
    ("Horses of the richest", "SELECT COUNT(*) FROM horses WHERE stable_id = (SELECT id FROM stables"
     " ORDER BY budget DESC LIMIT 1)", "This goes by a ranking whose last row ties with 1 more that is left out."),
    ("The largest of each", "SELECT name FROM (SELECT name, ROW_NUMBER() OVER (PARTITION BY county ORDER BY boxes DESC,"
     " name ASC) AS place FROM stables) AS t WHERE place = 1", "These rows tie with 1 more that is not shown."),
    ("The largest stables", "SELECT name FROM stables ORDER BY boxes DESC LIMIT 2",
     "Only the first 2 rows are shown; there are more."),
    ("The top 2", "SELECT name FROM stables ORDER BY boxes DESC LIMIT 2", None),
    ("The highest budget", "SELECT budget FROM stables ORDER BY budget DESC LIMIT 1", None),
])
def test_what_a_limit_leaves_out_is_told(ask, engine, question, sql, told):
    answer = ask(sql, engine, question)
    assert (answer["sql"], answer["notes"]) == (sql, []), answer
    assert answer["text"].endswith(told) if told else " tie" not in answer["text"] and "more" not in answer["text"]


def test_ties_are_told_for_every_origin_and_from_either_cache(database, model, serve, tmp_path):
    sql, tie = "SELECT name FROM stables ORDER BY boxes LIMIT 1", "ties with 1 more"
    (tmp_path / "notes.md").write_text(f"## Examples\n### The poky one?\n```sql\n{sql}\n```\n")
    source = database("sqlite", STABLES)
    app = serve({**source.settings("kept", schema_file=tmp_path / "notes.md"), **source.settings("fresh", cache_ttl=0),
                 **model.settings(), "pipeline": {"planner": "first"}}, index=True)
    model.says(sql)
    for source in ("kept", "kept", "fresh", "fresh"):
        for question, origin in [("Which stable has the fewest boxes?", "planner"), ("Whose roof is lowest?", "model")]:
            answer = app.ask(question, source=source)
            assert answer["origin"] == origin and tie in answer["text"], answer
    answer = app.ask("The stable with the fewest boxes in each county", source="kept")
    assert answer["origin"] == "planner" and (len(answer["rows"]) == 3 or "tie with 1 more" in answer["text"]), answer
    answer = app.ask("The poky one?", source="kept")
    assert answer["origin"] == "verified" and tie in answer["text"]
    assert tie in app.post("/api/v1/reasoning/chat", {"question": "Mine", "sql": sql, "source": "kept"})["text"]
