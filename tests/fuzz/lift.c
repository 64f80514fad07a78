/* SQL to a query. */
#include "semantic/lift/lift.h"
#include "club.h"
#include "semantic/reading.h"
#include "target.h"

static const char *const seeds[] = {
    "SELECT m.name, ROUND(SUM(t.fee) / 100.0, 2) AS n FROM trips t JOIN members m ON m.id = t.member_id "
    "WHERE t.started_at >= '2025-04-01' AND t.started_at < date('now', 'start of month') AND NOT m.age > 60 "
    "GROUP BY m.id HAVING COUNT(*) > 1 ORDER BY n DESC LIMIT 3",
    "SELECT b.name, COUNT(t.id), COALESCE(SUM(CASE WHEN t.status <> 'done' THEN t.fee ELSE 0 END), 0) "
    "FROM boats b LEFT JOIN trips t ON t.boat_id = b.id AND t.note LIKE 'c%' GROUP BY b.id",
    "WITH t AS (SELECT member_id, MIN(started_at) AS first FROM trips GROUP BY 1) "
    "SELECT strftime('%Y-%m', first), SUM(COUNT(*)) OVER (ORDER BY strftime('%Y-%m', first)) FROM t GROUP BY "
    "1",
    "SELECT * FROM (SELECT name, RANK() OVER (PARTITION BY city ORDER BY age) AS n FROM members m WHERE NOT "
    "EXISTS "
    "(SELECT 1 FROM trips WHERE member_id = m.id) OR id IN (SELECT sponsor_id FROM members)) WHERE n <= 2",
    "SELECT x.k, x.n - y.n FROM (SELECT date(started_at) AS k, COUNT(*) AS n FROM trips GROUP BY 1) x "
    "LEFT JOIN (SELECT date(joined_on) AS k, SUM(age) AS n FROM members GROUP BY 1) y USING (k)",
    "SELECT CASE WHEN fee < 3 THEN '0-2' WHEN fee >= 3 THEN '3+' END, AVG(julianday(started_at) - "
    "julianday(joined_on)) "
    "FROM trips JOIN members ON members.id = member_id WHERE strftime('%w', started_at) IN ('0', '6') GROUP "
    "BY 1",
    "SELECT (SELECT MAX(price) FROM boats) / NULLIF((SELECT COUNT(DISTINCT boat_id) FROM trips), 0)",
    "SELECT name, (SELECT SUM(fee) FROM trips t WHERE t.member_id = m.id) FROM members m WHERE active",
    "SELECT CAST(age), CAST(joined_on) FROM members WHERE CAST(age) / 2 > 1",
    NULL,
};

static void
check_in_dialect(Registry *registry, const char *sql)
{
    g_autoptr(QueryContext) context = query_context_new(registry, (Clock){ day_of(2025, 5, 31) });
    g_autoptr(GError) error = NULL;
    Lifted lifted;
    gboolean is_lifted = sql_lift(context, sql, "trips last month", &lifted, &error);
    require_explained(is_lifted, error);
    CompiledQuery compiled;
    if (!is_lifted)
        return;
    require(query_compile(context, lifted.query, &compiled, &error), "%s", error->message);
    require_utf8(query_reading(context, lifted.query, &compiled));
}

/* The same tables stand in for those of the other engines. */
static void
check(const char *input, G_GNUC_UNUSED gsize length)
{
    Registry *registry = club()->registry;
    for (const Dialect *const *dialect = dialects; *dialect != NULL; dialect++) {
        registry->schema->dialect = *dialect;
        check_in_dialect(registry, input);
    }
    registry->schema->dialect = &dialect_sqlite;
}

const Target target_lift = { "lift", seeds, .check = check, .open = club_open, .close = club_close };
