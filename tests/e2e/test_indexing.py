"""What a build of the value index reads, and what it keeps. Looking up is off, so only the index knows a value."""

import pytest

from support.processes import wait_for

REGIONS = ["Alba", "Brisa", "Corvo", "Duna", "Elm"]
ROWS = ", ".join(f"({n}, '{region}', {year})" for year, region in enumerate(REGIONS, 2020)
                 for n in range(3000 if region == "Brisa" else 2))
COLUMNS = "id INTEGER, region VARCHAR(20), year INTEGER"
PARTITIONED = {
    "range": ("postgresql", f"CREATE TABLE sales ({COLUMNS}) PARTITION BY RANGE (year);"
              + "".join(f"CREATE TABLE p{y} PARTITION OF sales FOR VALUES FROM ({y}) TO ({y + 1});"
                        for y in range(2020, 2024))
              + "CREATE TABLE rest PARTITION OF sales DEFAULT;"),
    "list and hash": ("postgresql", f"CREATE TABLE sales ({COLUMNS}) PARTITION BY LIST (region);" + "".join(
        f"CREATE TABLE {r} PARTITION OF sales FOR VALUES IN ('{r}', 'Old {r}') PARTITION BY HASH (id);"
        f"CREATE TABLE {r}_0 PARTITION OF {r} FOR VALUES WITH (MODULUS 1, REMAINDER 0);" for r in REGIONS)),
    "mysql": ("mysql", f"CREATE TABLE sales ({COLUMNS}) PARTITION BY RANGE (year) ("
              + ", ".join(f"PARTITION `p {y}` VALUES LESS THAN ({y + 1})" for y in range(2020, 2025)) + ");"),
}


def knows(app, table, value):
    return app.ask(f"how many {table} in {value}")["status"] == "answered"


@pytest.mark.parametrize("kind", PARTITIONED)
def test_every_partition_is_sampled(kind, database, serve):
    engine, script = PARTITIONED[kind]
    db = database(engine, f"{script} INSERT INTO sales VALUES {ROWS}; ANALYZE {'TABLE ' * (engine == 'mysql')}sales;")
    app = serve(db.settings("s", index_rows=100, lookup_timeout=0), index=True)
    assert [region for region in REGIONS if not knows(app, "sales", region)] == []


def test_a_new_table_is_read_alone(database, serve):
    db = database("sqlite", "CREATE TABLE shops (id INTEGER PRIMARY KEY, town TEXT);"
                            "INSERT INTO shops VALUES (1, 'Alba');")
    app = serve(db.settings("s", refresh=0.1, lookup_timeout=0), index=True)
    [index] = (app.folder / "state").rglob("*.values")
    built_at = index.stat().st_mtime_ns
    db.run("""INSERT INTO shops VALUES (2, 'Brisa');
              CREATE TABLE depots (id INTEGER PRIMARY KEY, town TEXT); INSERT INTO depots VALUES (1, 'Corvo');""")
    wait_for(lambda: knows(app, "depots", "Corvo"))
    assert knows(app, "shops", "Alba") and not knows(app, "shops", "Brisa")
    wait_for(lambda: index.stat().st_mtime_ns == built_at)  # so the next whole build is not put off


def test_a_table_that_fails_keeps_its_values_and_is_read_again(database, serve):
    db = database("sqlite", """CREATE TABLE feed (body BLOB);
        INSERT INTO feed VALUES ('{"town": "Alba"}'), ('{"town": "Brisa"}');
        CREATE VIEW shops AS SELECT CAST(json_extract(CAST(body AS TEXT), '$.town') AS TEXT) AS town FROM feed;""")
    app = serve(db.settings("s", lookup_timeout=0, cache_ttl=0), index=True)
    db.run("UPDATE feed SET body = 'no JSON' WHERE rowid = 1")
    assert '\\"shops\\" keeps its old values' in app.command("index").stderr
    db.run("""UPDATE feed SET body = '{"town": "Corvo"}' WHERE rowid = 1""")
    assert knows(app, "shops", "Brisa")
    wait_for(lambda: knows(app, "shops", "Corvo"))
    assert not knows(app, "shops", "Alba")
