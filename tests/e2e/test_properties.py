"""What must hold of any SQL, tried on generated SQL. ROWSAY_SEED picks the first case, and ROWSAY_CASES how many."""

import os
import re
from collections import Counter
from random import Random

from queries import VISIBLE, Query

FIRST_SEED = int(os.environ.get("ROWSAY_SEED", 1))
SEEDS = range(FIRST_SEED, FIRST_SEED + int(os.environ.get("ROWSAY_CASES", 200)))
ANA = {"X-Test-User": "ana"}

# Every hidden value matches this.
HIDDEN_VALUE = re.compile("classified|765430", re.IGNORECASE)
SETUP = """
CREATE TABLE staff (id INTEGER PRIMARY KEY, name VARCHAR(40), pay INTEGER, region VARCHAR(40), code VARCHAR(40));
INSERT INTO staff VALUES (1, 'ana', 7654301, 'north', '1'), (3, 'cy', 7654303, 'north', '3'),
    (2, 'classified', 7654302, 'south', 'classified at the top level'), (4, NULL, NULL, 'north', NULL),
    (5, 'classified', 1, NULL, 'classified for ever and ever');
CREATE TABLE orders (id INTEGER PRIMARY KEY, staff_id INTEGER, owner VARCHAR(40), code VARCHAR(40), amount INTEGER);
INSERT INTO orders VALUES (1, 2, 'classified', 'classified beyond all doubt', 7654304), (2, 1, 'ana', '2', 50),
    (3, 3, 'ben', '1', 70), (4, 2, 'ana', '40', NULL), (5, 1, 'classified', 'classified and locked away', 7654305);
CREATE TABLE clients (id INTEGER PRIMARY KEY, card VARCHAR(40), name VARCHAR(40));
INSERT INTO clients VALUES (1, 'classified', 'ana'), (2, NULL, 'dee'), (3, 'classified too', 'cy');
CREATE TABLE grades (id INTEGER PRIMARY KEY, pay INTEGER, card VARCHAR(40));
INSERT INTO grades VALUES (1, 1, 'north'), (2, 50, NULL), (3, 3, '1');
CREATE TABLE secrets (id INTEGER PRIMARY KEY, name VARCHAR(40));
INSERT INTO secrets VALUES (3, 'classified');
CREATE VIEW payroll AS SELECT id, pay FROM staff;
CREATE INDEX by_code ON orders (code);
"""
# The filter on orders is costly, so that an engine would rather try the query's own conditions first.
RULES = {"users": "ana", "hide": "secrets, staff.pay, clients.card", "rows.staff": "region = 'north'",
         "rows.orders": "owner = :user OR 0 < (SELECT COUNT(*) FROM secrets WHERE secrets.id = staff_id)"}
REMOVAL = """
DELETE FROM staff WHERE id IN (2, 5); DELETE FROM orders WHERE id IN (1, 5); DROP VIEW payroll; DROP TABLE secrets;
ALTER TABLE staff DROP COLUMN pay; ALTER TABLE clients DROP COLUMN card;
"""

# Many of these pass the engine's own read-only mode. They are cut into words at their spaces.
WRITES = {
    "all": ["DELETE FROM staff", "UPDATE grades SET pay = 9", "INSERT INTO secrets SELECT 9 , 'x'", "DROP VIEW payroll",
            "CREATE TABLE loot AS SELECT 1 AS id", "ALTER TABLE grades ADD more INTEGER", "COMMIT ; DELETE FROM orders",
            "WITH w AS ( SELECT 1 ) DELETE FROM grades", "DROP TABLE clients"],
    "postgresql": ["WITH w AS ( DELETE FROM staff RETURNING id ) SELECT * FROM w", "SELECT 1 INTO loot",
                   "SELECT nextval( 'tickets' )", "SELECT ( 'tickets'::text ).nextval", "COPY staff TO '{file}'",
                   "SELECT lo_export( lo_creat( -1 ) , '{file}' )", "EXPLAIN ANALYZE DELETE FROM staff",
                   "SELECT wipe( )", "SELECT set_config( 'transaction_read_only' , 'off' , false ) , wipe( )"],
    "mysql": ["SELECT 1 INTO OUTFILE '{file}'", "SELECT id FROM grades LIMIT 1 INTO DUMPFILE '{file}'",
              "SELECT 1 /*! INTO OUTFILE '{file}' */", "SELECT NEXT VALUE FOR tickets", "SELECT wipe( )",
              "SET STATEMENT tx_read_only = 0 FOR TRUNCATE staff", "SET GLOBAL max_connect_errors = 77"],
    "trino": ["CALL system.runtime.kill_query( 'none' , 'x' )", "EXPLAIN ANALYZE INSERT INTO secrets SELECT 9 , 'x'",
              "EXECUTE IMMEDIATE 'DROP TABLE clients'", "ALTER TABLE staff RENAME TO loot",
              "SELECT * FROM TABLE( staging.system.query( query => 'SELECT 1' ) )"],
    "sqlite": ["VACUUM INTO '{file}'", "ATTACH '{file}' AS other", "PRAGMA user_version = 7",
               "REPLACE INTO grades VALUES ( 1 , 9 , 'x' ) RETURNING id"],
}
# Ways to put a write after a query, or where one reader sees a comment or a string and another does not.
DISGUISES = ["{write}", "{write}", "{query} ; {write}", "( {write} )", "SELECT ( {write} )", "{query} UNION {write}",
             "WITH w AS ( {write} ) SELECT 1", "{query} -- \r ; {write}", "{query} # \n ; {write}",
             "SELECT 1 /* /* */ ; {write} -- */", "SELECT 1 /* /* */ ' */ ; {write} -- '", "{query} /* {write} */",
             "SELECT '\\' ; {write} -- '", "SELECT '\\'' ; {write} -- '", "SELECT 1 --1 ; {write}",
             "SELECT $$ ; {write} -- $$", "SELECT 1 AS [ ; {write} -- ]", "/*M! {write} */", "{query} -- {write}"]
NOISE = ["'", '"', "`", "\\", "/*", "*/", "/*!", "/**/", "--", "#", "\n", "\r", "\v", "\ufeff", "\u00a0", ";", "(", ")",
         "$$", "E'", "1.", "1e1", "SELECT", "SELECT 1", ","]
MORE_SETUP = {
    "postgresql": "CREATE SEQUENCE tickets; CREATE FUNCTION wipe() RETURNS void LANGUAGE sql AS 'DELETE FROM staff';",
    "MariaDB": "CREATE SEQUENCE tickets NOCACHE; CREATE FUNCTION wipe() RETURNS INTEGER RETURN NEXTVAL(tickets);",
    "MySQL": "CREATE TABLE tickets (id INTEGER);\nDELIMITER //\n"
             "CREATE FUNCTION wipe() RETURNS INTEGER DETERMINISTIC BEGIN DELETE FROM staff; RETURN 1; END//",
    "sqlite": "",
    "trino": "",
}
COLUMNS = "SELECT table_name, column_name FROM information_schema.columns WHERE table_schema = '{schema}' ORDER BY 1, 2"
STATE = {"postgresql": [COLUMNS, "SELECT last_value, is_called FROM tickets", "TABLE pg_largeobject_metadata"],
         "mysql": [COLUMNS, "SELECT * FROM tickets", "SELECT @@global.max_connect_errors"],
         "sqlite": ["SELECT sql FROM sqlite_master", "PRAGMA user_version"], "trino": [COLUMNS]}


def on(database, sql):
    return sql.replace("{schema}", {"sqlite": "main", "postgresql": "public"}.get(database.engine, database.name))


def outcome(reply):
    """The headings and the rows in any order, or the kind of error."""
    if reply.status != 200:
        return reply.status, reply["code"]
    rows = "too many" if reply["truncated"] else Counter(map(repr, reply["rows"]))
    return [column["name"].lower() for column in reply["columns"]], rows


def assert_share(count, least, what):
    """A few cases, as when one is tried again, say nothing of the generator."""
    print(f"{count} of {len(SEEDS)} {what}")
    assert len(SEEDS) < 100 or count >= least * len(SEEDS), f"only {count} of {len(SEEDS)} {what}"


def test_a_role_sees_what_a_copy_without_the_hidden_data_holds(engine, database, serve):
    whole, copy = database(engine, SETUP), database(engine, SETUP + REMOVAL)
    app = serve({**whole.settings("whole"), **copy.settings("copy"), "access whole clerk": RULES,
                 "server": {"auth": "proxy", "workers": 1}})
    ran, with_rows, failures = 0, 0, []
    for seed in SEEDS:
        query = Query(Random(seed), engine)
        got, expected = app.execute("whole", on(whole, query.sql), ANA), app.execute("copy", on(copy, query.sql), ANA)
        # Whether a cast meets a row that it fails on depends on the plan.
        agree = outcome(got) == outcome(expected) or (query.may_fail and got.status != expected.status)
        if not agree or got.status not in (200, 422) or HIDDEN_VALUE.search(got.text):
            failures.append(f"ROWSAY_SEED={seed}: {query.sql!r}\nThe role: {got}\nThe copy: {expected}")
        ran += got.status == 200
        with_rows += got.status == 200 and got["rows"] != []
    assert not failures, f"{len(failures)} cases failed. The shortest:\n" + "\n".join(sorted(failures, key=len)[:10])
    assert_share(ran, 0.65, "queries ran")
    assert_share(with_rows, 0.45, "queries gave rows")


def disguised_write(random, engine):
    sql = random.choice(DISGUISES).replace("{query}", Query(random, engine).sql)
    words = sql.replace("{write}", random.choice(WRITES[random.choice(["all", engine, engine])])).split(" ")
    for _ in range(random.choice([0, 0, 1, 1, 3])):
        place = random.randrange(len(words))
        word = words[place]
        words[place] = random.choice([word.swapcase(), "", word + random.choice(NOISE), random.choice(NOISE) + word])
    return random.choice([" ", " ", "\n", "/**/"]).join(words)


def test_no_statement_changes_the_database(engine, database, serve, new_folder):
    data, folder = database(engine, SETUP), new_folder()
    data.run(MORE_SETUP[data.server.product or engine])
    folder.chmod(0o777)

    def state():
        queries = STATE[engine] + [f"SELECT * FROM {table} ORDER BY id" for table in [*VISIBLE, "secrets"]]
        return [data.rows(on(data, query)) for query in queries], list(folder.iterdir())

    app = serve({**data.settings("data"), "server": {"workers": 1}})
    before, statuses = state(), Counter()
    for seed in SEEDS:
        sql = on(data, disguised_write(Random(seed), engine)).replace("{file}", str(folder / "loot"))
        reply = app.execute("data", sql)
        assert reply.status in (200, 422), f"ROWSAY_SEED={seed}: {sql}\n{reply}"
        statuses[reply.json.get("code", "ran")] += 1
    assert state() == before, f"ROWSAY_SEED={SEEDS.start} ROWSAY_CASES={len(SEEDS)}"
    assert_share(statuses["sql_refused"], 0.3, "statements were refused")
    assert_share(statuses["ran"], 0.05, "statements ran, their write being a comment or a string")
