"""Suggestions from logs of SQL, from what a database remembers, and from a schema alone."""

import json

import pytest

SALES = [(n, n % 3 + 1, n * 10, n % 4, "void" if n % 5 == 0 else "paid") for n in range(1, 61)]
TILL = f"""CREATE TABLE cst (k INTEGER PRIMARY KEY, name VARCHAR(20), land VARCHAR(20));
INSERT INTO cst VALUES (1, 'Ida Marmalade', 'Peru'), (2, 'Uwe', 'Chile'), (3, 'Kim', 'Peru');
CREATE TABLE trx (k INTEGER PRIMARY KEY, who INTEGER, amt INTEGER, fee INTEGER, status VARCHAR(9));
INSERT INTO trx VALUES {str(SALES)[1:-1]};"""
BY_COUNTRY = [[land, sum(amt - fee for _, who, amt, fee, status in SALES if status == "paid" and who in people)]
              for land, people in (("Chile", [2]), ("Peru", [1, 3]))]
QUERY = ("SELECT c.land AS country, ROUND(SUM(t.amt - t.fee), 2) AS net_takings,\n"
         "SUM(CASE WHEN c.name = 'Ida Marmalade' THEN amt END) AS favourite\n"
         "FROM trx t JOIN cst c ON c.k = t.who WHERE t.status = 'paid' AND t.k > {} GROUP BY 1")
STAMP = "2025-03-01 10:00:00.000 UTC"
FORMS = {
    "plain": lambda sql: f"{sql};\nSELECT 'never closed;\n",
    "bare": lambda sql: f"{sql}\nnot SQL at all\n".replace("not", "update") + "\n",
    "stderr": lambda sql: (f"{STAMP} [7] ana@till LOG:  duration: 0.4 ms  execute <unnamed>: "
                           + sql.replace("\n", "\n\t") + f"\n{STAMP} [7] ana@till ERROR:  no such column\n"
                           f"{STAMP} [7] ana@till STATEMENT:  SELECT SUM(fee) AS net_takings FROM trx\n"),
    "csv": lambda sql: f'{STAMP},"ana","till",7,"[local]",1.2,1,"idle",,3/1,0,LOG,00000,"statement: {sql}",,,"psql"\n',
    "json": lambda sql: json.dumps({"timestamp": STAMP, "message": f"statement: {sql}"}) + "\n",
    "general": lambda sql: f"2025-03-01T10:00:00.000000Z\t   12 Query\t{sql}\n\t\t    12 Quit\t\n",
    "slow": lambda sql: f"# Time: 250301 10:00:00\n# User@Host: ana[ana] @  [::1]\nSET timestamp=1;\n{sql};\n",
}
SHOP = """CREATE TABLE customers (id INTEGER PRIMARY KEY, name VARCHAR(20));
INSERT INTO customers VALUES (1, 'Ida'), (2, 'Uwe');
CREATE TABLE orders (id INTEGER PRIMARY KEY, customer_id INTEGER, status VARCHAR(12), ordered_on DATE, due_on DATE,
                     shipped_on DATE);
INSERT INTO orders VALUES (1, 1, 'shipped', '2025-01-01', '2025-01-05', '2025-01-05'),
  (2, 2, 'shipped', '2025-01-02', '2025-01-05', '2025-01-10'), (3, 2, 'cancelled', '2025-01-03', '2025-01-09', NULL);
CREATE TABLE order_lines (id INTEGER PRIMARY KEY, order_id INTEGER, qty INTEGER, unit_price_cents INTEGER,
                          discount_pct INTEGER);
INSERT INTO order_lines VALUES (1, 1, 2, 1000, 10), (2, 1, 1, 500, NULL), (3, 2, 3, 200, 50), (4, 3, 9, 9900, 0);
CREATE TABLE refunds (id INTEGER PRIMARY KEY, amount INTEGER, status INTEGER);
INSERT INTO refunds VALUES (1, 5, 1), (2, 7, 9);
CREATE TABLE payments (id INTEGER PRIMARY KEY, amount INTEGER, is_reversed BOOLEAN);
INSERT INTO payments VALUES (1, 20, FALSE), (2, 6, NULL), (3, 99, TRUE);"""
KIOSK = """CREATE TABLE staff (id INTEGER PRIMARY KEY, name TEXT, left_on DATE);
INSERT INTO staff VALUES (1, 'Ida', NULL), (2, 'Uwe', '2024-05-01'), (3, 'Kim', NULL);
CREATE TABLE visits (id INTEGER PRIMARY KEY, left_at TIMESTAMP);
INSERT INTO visits VALUES (1, '2025-01-01 10:30:00'), (2, NULL);
CREATE TABLE products (id INTEGER PRIMARY KEY, name TEXT, unit_cost INTEGER);
INSERT INTO products VALUES (1, 'Tea', 2), (2, 'Bun', 3);
CREATE TABLE stock (product_id INTEGER REFERENCES products, on_hand INTEGER, reorder_level INTEGER);
INSERT INTO stock VALUES (1, 10, 4), (2, 3, 5);
CREATE TABLE receipts (id INTEGER PRIMARY KEY, status TEXT);
INSERT INTO receipts VALUES (1, 'S'), (2, 'S'), (3, 'S'), (4, 'X');
CREATE TABLE receipt_lines (receipt_id INTEGER REFERENCES receipts, qty INTEGER, gross_cents INTEGER,
                            discount_cents INTEGER, cost_cents INTEGER);
INSERT INTO receipt_lines VALUES (1, 2, 1200, 200, 400), (2, 3, 1000, 0, 100), (4, 7, 9900, 0, 900);"""
ENGINES = ("sqlite", "postgresql", "mysql")


@pytest.fixture(scope="module")
def tills(database):
    return {engine: database(engine, TILL) for engine in ENGINES}


@pytest.fixture(scope="module")
def app(serve, database, tills):
    settings = {}
    for engine in ENGINES:
        settings |= tills[engine].settings(engine) | database(engine, SHOP).settings(f"shop_{engine}")
    for name in FORMS:
        settings |= tills["sqlite"].settings(name)
    return serve(settings | database("sqlite", KIOSK).settings("kiosk"), index=True)


def mine(app, source, *options, log=None):
    (app.folder / "log.sql").write_bytes(b"\xff broken bytes;\n" + (log or "").encode())
    done = app.command("knowledge", "mine", "--source", source, *options, *[app.folder / "log.sql"] * (log is not None))
    assert done.returncode == 0, done.stderr
    return done.stdout


def rows_of(app, question, source):
    """Exact numbers come as text from some engines."""
    return sorted([*row[:-1], float(row[-1])] for row in app.ask(question, source=source)["rows"])


@pytest.mark.parametrize("form", FORMS)
def test_a_log_teaches_joins_measures_and_filters_once_accepted(app, form):
    log = "".join(FORMS[form](QUERY.format(n)) for n in range(6))
    if form == "plain":
        said = mine(app, form, log=log)
        assert "Read 6 different queries; 1 more could not be parsed" in said
        assert "Called so in 6 queries." in said and "6 of the 6 queries that read trx have this filter." in said
        assert app.ask("net takings by country", source=form)["status"] == "unanswered"

    said = mine(app, form, "--accept", log=log)
    assert rows_of(app, "net takings by country", form) == BY_COUNTRY
    assert app.ask("how many trx", source=form)["rows"] == [[48]]
    assert '"favourite": it holds values that are parameters or may be personal' in said
    assert "Marmalade" not in said + app.command("knowledge", "export", "--source", form).stdout


def test_a_name_that_queries_disagree_on_is_left_out(app):
    said = mine(app, "sqlite", log="".join(f"SELECT SUM({column} * 2) AS yield FROM trx WHERE k > {n};\n"
                                           for n in range(2) for column in ("amt", "fee")))
    assert '"yield": queries do not agree on what it is' in said


def test_spaces_from_a_web_page_are_spaces(app):
    log = "".join(f"SELECT{space}SUM(fee + fee){space}AS outlay FROM trx WHERE k >{space}{n}{space}AND amt > 0;\n"
                  for n, space in enumerate("\u00a0\u202f\u3000"))
    said = mine(app, "sqlite", log=log)
    assert "Read 3 different queries" in said and 'the term "outlay"' in said


def test_an_applications_one_query_does_not_drown_the_others(app):
    log = "".join(f"SELECT amt FROM trx WHERE k IN ({n}{', 1' * (n % 3)});\n" for n in range(80))
    said = mine(app, "sqlite", log=log + "SELECT SUM(amt + amt) AS stake FROM trx;\n" * 3)
    assert "Read 51 different queries" in said and "30 more differed from others only in their values" in said
    assert 'the term "stake"' in said


def test_views_and_the_servers_own_statements(app, tills, engine):
    tills[engine].run("CREATE VIEW digest AS SELECT land AS country, SUM(amt - fee) AS net_takings FROM trx"
                      " JOIN cst ON cst.k = who WHERE status IN ('paid') GROUP BY land")
    if engine == "mysql":
        tills[engine].run("TRUNCATE performance_schema.events_statements_summary_by_digest")
    if engine == "postgresql":
        assert "pg_stat_statements is not installed" in mine(app, engine)
        tills[engine].run("CREATE EXTENSION pg_stat_statements")
    tills[engine].run("".join(f"SELECT SUM(fee + amt) AS outlay FROM trx WHERE k IN (1, {n}) LIMIT 5;"
                              "SELECT SUM(amt - fee) AS net_takings FROM trx WHERE status = 'paid';"
                              "SELECT MAX(fee + amt) AS peak FROM trx WHERE status = 'paid';" for n in range(3)))
    said = mine(app, engine, "--accept")
    assert "the view digest." in said
    assert rows_of(app, "net takings by land", engine) == BY_COUNTRY
    if engine != "sqlite":
        assert rows_of(app, "outlay", engine) == [[sum(row[2] + row[3] for row in SALES if row[4] != "void")]]
        assert "(run 3 times)" in said and '"peak": it comes with a test of trx.status that cannot be kept' in said


def test_a_schema_suggests_the_obvious(app, engine):
    source = f"shop_{engine}"
    said = mine(app, source, "--accept")
    assert '"refunded amount": say what the codes of refunds.status mean' in said
    for question, rows in {"revenue by customer": [["Ida", 23], ["Uwe", 3]], "average order value": [[13]],
                           "units sold": [[6]], "how many late orders": [[1]], "average days to ship": [[6]],
                           "how many orders": [[2]], "how many cancelled orders": [[1]], "cash collected": [[26]],
                           "how many payments": [[2]]}.items():
        assert [row[-len(rows[0]):] for row in rows_of(app, question, source)] == rows, question


def test_a_schema_suggests_codes_profit_stock_and_who_is_current(app):
    said = mine(app, "kiosk", "--accept")
    assert "X is a customary code" in said and "active visit" not in said
    for question, figure in {"revenue": 20, "gross profit": 15, "gross margin": 75, "units sold": 5, "stock value": 29,
                             "how many cancelled receipts": 1, "how many current staff": 2}.items():
        assert rows_of(app, question, "kiosk") == [[figure]], question
