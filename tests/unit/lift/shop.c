#include "shop.h"

#include "base/error.h"
#include "unit.h"

static const char script[] =
    "CREATE TABLE firms (id INTEGER PRIMARY KEY, name TEXT NOT NULL, city TEXT, parent_id INTEGER REFERENCES "
    "firms);"
    "CREATE TABLE sales (id INTEGER PRIMARY KEY, firm_id INTEGER NOT NULL REFERENCES firms,"
    "  agent_id INTEGER REFERENCES agents, state TEXT NOT NULL, units INTEGER NOT NULL, net_cents INTEGER "
    "NOT NULL,"
    "  sold_on DATE NOT NULL, paid_at TIMESTAMP);"
    "CREATE TABLE agents (id INTEGER PRIMARY KEY, first_name TEXT NOT NULL, last_name TEXT NOT NULL);"
    "CREATE TABLE calls (id INTEGER PRIMARY KEY, firm_id INTEGER NOT NULL REFERENCES firms,"
    "  started_at INTEGER NOT NULL, deleted_at TIMESTAMP);"
    "INSERT INTO firms VALUES (1, 'Ash', 'Cork', NULL), (2, 'Birch', NULL, 1);"
    "INSERT INTO agents VALUES (1, 'Ada', 'Byrne');"
    "INSERT INTO sales VALUES (1, 1, 1, 'paid', 3, 1250, '2025-04-30', '2025-05-01 10:00:00'),"
    "  (2, 2, NULL, 'void', 2, 705, '2025-05-02', NULL), (3, 2, 1, 'paid', 2, 100, '2025-05-03', NULL);"
    "INSERT INTO calls VALUES (1, 1, 1746000000, NULL), (2, 1, 1746100000, '2025-05-05 09:00:00');";

static const char notes[] =
    "## sales\n| Column | Role |\n|---|---|\n| sold_on | timestamp |\n"
    "## Terms\n"
    "- **revenue**: `SUM(CASE WHEN sales.state = 'paid' THEN sales.net_cents ELSE 0 END) / 100.0`\n"
    "- **big sale**: `sales.units > 10 AND sales.net_cents >= 5000`\n"
    "- **odd sale**: `sales.units % 2 = 1`\n";

Fixture *shop;
QueryContext *shop_context;

void
shop_open(void)
{
    shop = fixture_new(script, notes, NULL);
    shop_context = query_context_new(shop->registry, (Clock){ day_of(2025, 5, 31) });
}

void
shop_close(void)
{
    query_context_free(shop_context);
    fixture_free(shop);
}

Lifted
shop_lift(const char *sql, const char *words)
{
    Lifted lifted;
    g_autoptr(GError) error = NULL;
    ck_assert_msg(sql_lift(shop_context, sql, words, &lifted, &error), "%s: %s", sql,
                  error ? error->message : "");
    return lifted;
}

void
assert_not_lifted(const char *sql, const char *words, const char *reason)
{
    g_autoptr(GError) error = NULL;
    ck_assert_msg(!sql_lift(shop_context, sql, words, &(Lifted){ 0 }, &error), "lifted: %s", sql);
    ck_assert(error_is(error, ERROR_BAD_REQUEST));
    assert_contains(error->message, reason);
}
