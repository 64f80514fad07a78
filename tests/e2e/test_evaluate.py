"""Mechanical repairs and hints: what is mended or doubted with no further model call."""

import pytest

DEPOT = """
CREATE TABLE depots (id INTEGER PRIMARY KEY, name VARCHAR(20), rent INTEGER);
CREATE TABLE bikes (id INTEGER PRIMARY KEY, depot_id INTEGER, colour VARCHAR(20), trip_km INTEGER, note VARCHAR(9),
                    FOREIGN KEY (depot_id) REFERENCES depots (id));
INSERT INTO depots VALUES (1, 'São Paulo', 100), (2, 'Quince Lane', 40);
INSERT INTO bikes VALUES (1, 1, 'green', 120, NULL), (2, 1, 'green', 80, NULL), (3, 2, 'amber', 400, NULL),
                         (4, 1, 'green', 7, NULL), (5, 2, 'amber', 9, NULL);
"""
ONE_CALL = {"pipeline": {"planner": "off", "max_calls": 1, "min_grade": "bronze"}}


@pytest.fixture(scope="module")
def depot(database, model, serve, tmp_path_factory):
    notes = tmp_path_factory.mktemp("notes") / "app-schema.md"
    notes.write_text("## Terms\n- **veteran**: a bike that has gone far. `bikes.trip_km > 100`\n"
                     "- **overheads**: Also called: spend. `SUM(depots.rent)`\n")
    odd = {"sqlite": 'CREATE TABLE "order" ("group" TEXT, "unit price" INT); INSERT INTO "order" VALUES (\'tea\', 7);',
           "postgresql": """CREATE TABLE "LoanItems" ("itemCode" text, "Date" date, "Order" int);
                            INSERT INTO "LoanItems" VALUES ('B-7', '2024-03-01', 2);
                            CREATE SCHEMA farm; CREATE TABLE farm.crops AS SELECT 'leek' AS crop;""",
           "mysql": "CREATE TABLE Stalls (name VARCHAR(9)); INSERT INTO Stalls VALUES ('noodles');"}
    sources = {}
    for engine, script in odd.items():
        sources |= database(engine, DEPOT + script).settings(engine, schema_file=notes)
    return serve({**sources, **model.settings(), **ONE_CALL}, index=True)


@pytest.mark.parametrize("engines, written, rows", [
    ("postgresql", "SELECT itemCode FROM loanitems", [["B-7"]]),
    ("postgresql", "SELECT l.order FROM LoanItems l WHERE EXTRACT(YEAR FROM Date::date) = 2024 ORDER BY Date", [[2]]),
    ("postgresql", 'SELECT "Name" FROM "Depots" WHERE id = 2', [["Quince Lane"]]),
    ("postgresql", "SELECT `name` AS `the name` FROM `depots` WHERE id = 2", [["Quince Lane"]]),
    ("postgresql mysql", "SELECT [name] FROM [depots] WHERE id = 2", [["Quince Lane"]]),
    ("postgresql", "SELECT crop FROM crops", [["leek"]]),
    ("sqlite postgresql mysql", "SELECT MAX(bike.tripKm) FROM bike WHERE colours = 'green'", [[120]]),
    ("sqlite postgresql mysql", "SELECT d.colour FROM depots d JOIN bikes b ON b.depot_id = d.id WHERE b.id = 3",
     [["amber"]]),
    ("mysql", "SELECT name FROM stalls", [["noodles"]]),
    ("mysql", 'SELECT "name" FROM "Stalls" WHERE "name" <> "name"', [["noodles"]]),
    ("sqlite", "SELECT group, unit price FROM order ORDER BY group", [["tea", 7]]),
    ("sqlite postgresql mysql", r"SELECT COUNT(\*) FROM bikes WHERE trip\_km > 100", [[2]]),
    ("sqlite postgresql", 'SELECT COUNT(*) FROM bikes WHERE "colour" IN ("amber", "it\'s")', [[2]]),
    ("postgresql", "SELECT DISTINCT ON (colour) id FROM bikes WHERE colour LIKE 'Amber' AND id = ANY(ARRAY[3, 4])"
     " AND now() AT TIME ZONE 'UTC' > '2000-01-01'", [[3]]),
    ("sqlite postgresql", """SELECT COALESCE(note, "Unknown") FROM bikes WHERE "amber" = colour AND id = 3""",
     [["Unknown"]]),
    ("sqlite postgresql", "SELECT d.id FROM depots d WHERE d.name = ' sao PAULO'", [[1]]),
    ("sqlite postgresql", 'SELECT COUNT(*) FROM bikes WHERE colour <> "Green"', [[2]]),
])
def test_slips_are_mended_and_noted(depot, model, engines, written, rows):
    model.says(f"```sql\n{written}\n```")
    for engine in engines.split():
        answer = depot.ask("Show the bikes.", source=engine, cache=False)
        assert answer["rows"] == rows, answer
        assert answer["candidates"][0]["repairs"][0] in answer["notes"]


@pytest.mark.parametrize("written", [
    "SELECT id FROM bikes WHERE colour = 'violet'",
    "SELECT SUM(trip_km) FROM bikes WHERE colour = 'violet'",
    r"SELECT id FROM bikes WHERE colour LIKE 'a\_b'",
    "SELECT id FROM bikes WHERE UPPER(colour) = 'GREEN'",
])
def test_sound_sql_is_left_alone(depot, model, engine, written):
    model.says(written)
    answer = depot.ask("Show the violet bikes.", source=engine, cache=False)
    assert (answer["sql"], answer["notes"], answer["grade"]) == (written, [], "silver")


def test_typographic_quotes_and_spaces_are_made_plain(depot, model, engine):
    model.says("SELECT\u00a0COUNT(*) FROM bikes WHERE colour = ‘amber’")
    assert depot.ask("Count the amber bikes.", source=engine, cache=False)["rows"] == [[2]]


def test_mysqls_strings_in_double_quotes_stay_strings(depot, model):
    model.says('SELECT "bikes" AS kind, CONCAT(id, "id") FROM bikes WHERE id = 1')
    assert depot.ask("Show the bikes.", source="mysql", cache=False)["rows"] == [["bikes", "1id"]]


JOINED = "FROM depots d JOIN bikes b ON b.depot_id = d.id"


@pytest.mark.parametrize("test, question, wrong, right", [
    ("values", "How many bikes are at Quince Lane?", "SELECT COUNT(*) FROM bikes",
     f"SELECT COUNT(*) {JOINED} WHERE d.name LIKE '%Quince%'"),
    ("its column", "Bikes in amber", "SELECT id FROM depots WHERE name LIKE 'amber'",
     "SELECT id FROM bikes WHERE colour = 'amber'"),
    ("guessed", "The leafy bikes", "SELECT id FROM bikes WHERE colour = 'G'",
     "SELECT id FROM bikes WHERE colour = 'green'"),
    ("numbers", "Bikes with a trip over 1,000 km", "SELECT id FROM bikes WHERE trip_km > 50",
     "SELECT id FROM bikes WHERE trip_km >= 1001"),
    ("terms", "List the veterans", "SELECT id FROM bikes WHERE id < 3", "SELECT id FROM bikes b WHERE b.trip_km > 100"),
    ("keys", "Bikes with their depots", "SELECT b.id FROM depots d JOIN bikes b ON b.id = d.id",
     f"SELECT b.id {JOINED}"),
    ("cross join", "Bikes with their depots", "SELECT b.id, d.name FROM depots d, bikes b WHERE d.rent > 1",
     "SELECT b.id, name FROM depots d, bikes b WHERE d.rent > 1 AND depot_id = d.id"),
    ("NULL", "Show the bikes", "SELECT note FROM bikes", "SELECT id, note FROM bikes"),
])
def test_hints_tell_wrong_sql_from_right(depot, model, test, question, wrong, right):
    def ask(sql):
        model.says(sql)
        answer = depot.ask(question, source="sqlite", cache=False)
        return answer, [each for each in answer["candidates"][0]["tests"] if not each["passed"]]

    answer, failed = ask(wrong)
    assert [test in each["name"] for each in failed] == [True], answer
    assert answer["grade"] == "bronze" and failed[0]["detail"] in answer["notes"][0]
    answer, failed = ask(right)
    assert (answer["grade"], failed) == ("silver", [])


@pytest.mark.parametrize("question, sql", [
    ("How many bikes are at Quince Lane?", "SELECT COUNT(*) FROM bikes WHERE depot_id = 2"),
    ("How many km did we spend on the road?", "SELECT SUM(trip_km) FROM bikes"),
    ("Overheads by colour of bike", f"SELECT colour, SUM(trip_km) {JOINED} GROUP BY 1"),
    ("Bikes of 24 to 31 May 2020", "SELECT id FROM bikes WHERE '2020-05-24' < '2020-06-01'"),
    ("Bikes for each depot", "SELECT COUNT(DISTINCT b.id) * 1.0 / COUNT(DISTINCT d.id) FROM bikes b, depots d"),
])
def test_other_ways_to_take_up_the_words_raise_no_hint(depot, model, question, sql):
    model.says(sql)
    answer = depot.ask(question, source="sqlite", cache=False)
    assert (answer["grade"], answer["notes"]) == ("silver", [])
