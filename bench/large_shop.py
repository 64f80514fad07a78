"""The database of large.py, and what is asked of it: each thing as Rowsay's query, and as SQL written by hand."""

from typing import Any, NamedTuple

Json = dict[str, Any]

# Three years of orders, in the order of their dates. In the last month, half of the app's orders are a tenth as large.
SETUP = """
    CREATE TABLE customers (id integer PRIMARY KEY, name text NOT NULL, country text NOT NULL, segment text NOT NULL);
    INSERT INTO customers
    SELECT n, 'Customer ' || n, ('{{Spain,France,Italy,Peru,Japan,Kenya,Canada}}'::text[])[1 + n % 7],
           ('{{retail,trade,public}}'::text[])[1 + n % 3]
    FROM generate_series(1, 50000) AS n;

    CREATE TABLE products (id integer PRIMARY KEY, name text NOT NULL, category text NOT NULL);
    INSERT INTO products
    SELECT n, 'Product ' || n, ('{{garden,kitchen,office,sports,toys}}'::text[])[1 + n % 5]
    FROM generate_series(1, 400) AS n;

    CREATE UNLOGGED TABLE orders AS
    SELECT n AS id, 1 + hash % 50000 AS customer_id, 1 + hash / 7 % 400 AS product_id, ordered_on,
           ('{{app,web,store,phone}}'::text[])[1 + hash / 11 % 4] AS channel, 1 + hash / 13 % 5 AS quantity,
           ((500 + hash / 17 % 20000)
            * CASE WHEN ordered_on >= '2025-12-01' AND hash / 11 % 8 = 0 THEN 0.001 ELSE 0.01 END
           )::numeric(10, 2) AS total
    FROM (SELECT generate_series(1, {rows}) AS n) AS numbers,
         LATERAL (SELECT hashint4(n) & 2147483647 AS hash,
                         date '2023-01-01' + ((n - 1) * 1096::bigint / {rows})::integer AS ordered_on) AS made;
    ALTER TABLE orders ADD PRIMARY KEY (id), ALTER customer_id SET NOT NULL, ALTER product_id SET NOT NULL,
        ADD FOREIGN KEY (customer_id) REFERENCES customers NOT VALID,
        ADD FOREIGN KEY (product_id) REFERENCES products NOT VALID;
    CREATE INDEX ON orders (ordered_on);
    VACUUM ANALYZE;"""
NOTES = "## Terms\n- **revenue**: `SUM(orders.total)`\n"

JOINS = {"customers": " JOIN customers ON customers.id = customer_id",
         "products": " JOIN products ON products.id = product_id"}
YEAR, TWO_MONTHS = "ordered_on >= '2025-01-01' AND ordered_on < '2026-01-01'", \
    "ordered_on >= '2025-11-01' AND ordered_on < '2026-01-01'"
DECEMBER, NOVEMBER = "FILTER (WHERE ordered_on >= '2025-12-01')", "FILTER (WHERE ordered_on < '2025-12-01')"


def select(items: str, condition: str, rest: str = "") -> str:
    joins = "".join(join for table, join in JOINS.items() if f"{table}." in items + condition)
    return f"SELECT {items} FROM orders{joins} WHERE {condition} {rest}"


class Tile(NamedTuple):
    title: str
    query: Json
    items: str
    period: str
    rest: str = ""

    def sql(self, country: str | None) -> str:
        return select(self.items, self.period + (f" AND customers.country = '{country}'" if country else ""), self.rest)


def column(name: str) -> Json:
    return dict(zip(("table", "column"), name.split(".")))


REVENUE = {"term": "revenue"}
ORDERS = {"op": "count", "table": "orders"}


def against_november(title: str, measure: Json, sql: str) -> Tile:
    query = {"measures": [measure, {"op": "earlier", "args": [measure]}], "period": "December 2025",
             "baseline": {"unit": "month"}}
    return Tile(title, query, f"{sql} {DECEMBER}, {sql} {NOVEMBER}", TWO_MONTHS)


def trend(title: str, measure: Json, sql: str, unit: str, form: str) -> Tile:
    query = {"measures": [measure], "dimensions": [{"op": "grain", "unit": unit, "args": [{"op": "time"}]}],
             "period": "2025"}
    start = f"date_trunc('{unit}', ordered_on::timestamp)"
    return Tile(title, query, f"to_char({start}, '{form}'), {sql}", YEAR, f"GROUP BY {start} ORDER BY 1")


def largest(title: str, name: str) -> Tile:
    query = {"measures": [REVENUE], "dimensions": [column(name)], "period": "2025",
             "order": [{"by": REVENUE, "descending": True}], "limit": 10}
    return Tile(title, query, f"{name}, sum(total)", YEAR, "GROUP BY 1 ORDER BY 2 DESC, 1 DESC LIMIT 10")


TILES = [
    against_november("Revenue", REVENUE, "sum(total)"),
    against_november("Orders", ORDERS, "count(*)"),
    against_november("Average order", {"op": "average", "args": [column("orders.total")]}, "avg(total)"),
    against_november("Units", {"op": "sum", "args": [column("orders.quantity")]}, "sum(quantity)"),
    trend("Revenue by month", REVENUE, "sum(total)", "month", "YYYY-MM"),
    trend("Orders by week", ORDERS, "count(*)", "week", "YYYY-MM-DD"),
    largest("Channels", "orders.channel"),
    largest("Countries", "customers.country"),
    largest("Segments", "customers.segment"),
    largest("Categories", "products.category"),
    largest("Top products", "products.name"),
    largest("Top customers", "customers.name"),
]

WHY = "Why did revenue drop in December 2025?"
# The first is where the change lies.
BREAKDOWNS = ("orders.channel", "customers.country", "customers.segment", "customers.name", "products.category",
              "products.name", "orders.quantity")


def breakdown_sql(name: str) -> str:
    return select(f"{name}, sum(total) {DECEMBER}, sum(total) {NOVEMBER}", TWO_MONTHS,
                  f"GROUP BY 1 ORDER BY sum(total) {DECEMBER} - sum(total) {NOVEMBER} LIMIT 500")
