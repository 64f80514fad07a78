"""Values as databases really hold them: beyond the sample, in other scripts, and in columns of another type."""

import pytest

SCRIPT = """
CREATE TABLE cafes (id INTEGER PRIMARY KEY, name VARCHAR(40));
INSERT INTO cafes VALUES (1, 'Éclair House'), (2, 'Petit éclair'), (3, 'Bean'), (4, 'ЧАЙ [100%]*'), (5, 'Чайка!');
"""


@pytest.fixture(scope="module")
def source(engine, database):
    return database(engine, SCRIPT)


@pytest.fixture(scope="module")
def app(source, serve):
    return serve(source.settings("s"), index=True)


def rows_of(app, query):
    reply = app.post("/api/v1/query", {"query": query})
    assert reply.status == 200, reply.text
    return reply["rows"]


def test_a_search_ignores_case_in_every_script(app):
    for op, text, ids in [("contains", "éclair", [1, 2]), ("starts_with", "чай", [4, 5]), ("ends_with", "КА!", [5]),
                          ("contains", "й [100%]*", [4]), ("contains", "ч_й", []), ("contains", "ч?й", [])]:
        query = {"table": "cafes", "dimensions": [{"table": "cafes", "column": "id"}],
                 "filter": {"op": op, "args": [{"table": "cafes", "column": "name"}, text]}}
        assert sorted(row[0] for row in rows_of(app, query)) == ids, text


def test_text_among_sqlites_numbers_is_no_number(database, serve):
    towns = database("sqlite", """CREATE TABLE towns (id INTEGER PRIMARY KEY, name TEXT, population INTEGER, fee REAL);
        INSERT INTO towns VALUES (1, 'Arle', 900, 5), (2, 'Brin', '', '$1,200'), (3, 'Cote', 4000, 7),
                                 (4, 'Dunn', 'n/a', 9);""")
    app = serve(towns.settings("s"), index=True)
    for question, right in [("how many towns with population over 1000", 1), ("average population of towns", 2450),
                            ("how many towns have no population", 2), ("highest population", 4000)]:
        assert float(app.ask(question)["rows"][0][-1]) == right, question
    assert app.ask("total fee of towns")["status"] == "unanswered"


def test_the_pages_show_what_columns_hold_but_not_from_hidden_rows(database, serve):
    db = database("sqlite", """CREATE TABLE visits (id INTEGER PRIMARY KEY, created_at INTEGER, site TEXT);
        INSERT INTO visits VALUES (1, 1700049600, 'north'), (2, 1717243200, 'south');""")
    app = serve({"server": {"auth": "proxy"}, **db.settings("s"), "access s all": {"users": "al"},
                 "access s north": {"users": "nora", "rows.visits": "site = 'north'"}}, index=True)
    for path in ("/sources/s", "/sources/s/table?name=visits"):
        assert "2024-06-01" in app.get(path, {"X-Test-User": "al"}).text
        filtered = app.get(path, {"X-Test-User": "nora"})
        assert filtered.status == 200 and "2024-06" not in filtered.text
    assert "epoch seconds" in filtered.text
