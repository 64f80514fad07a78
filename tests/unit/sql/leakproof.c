#include <string.h>

#include "base/text.h"
#include "depot.h"
#include "unit.h"

#define NO_FENCE NULL
#define FAILS " AND 1 / rides.id > 0"

/* What follows the row filter of `rides`, inside its fence. */
static const struct {
    int dialects;
    const char *sql, *tests;
} fences[] = {
    { PG | MY | LITE, "SELECT * FROM rides WHERE id = 7", NO_FENCE },
    { PG | MY | LITE, "SELECT 1 / id FROM rides WHERE NOT rider IN ('a', 'b') ORDER BY id LIMIT 5",
      NO_FENCE },
    { PG | MY | LITE, "SELECT * FROM bikes b LEFT JOIN rides r ON r.id = b.id WHERE km IS NULL", NO_FENCE },
    { PG | MY | LITE, "SELECT rider, ROUND(SUM(id), 2) AS n FROM rides GROUP BY 1 ORDER BY n", NO_FENCE },
    { PG | MY | LITE, "SELECT 1 FROM bikes b WHERE NOT EXISTS (SELECT 1 FROM rides WHERE id = b.id)",
      NO_FENCE },
    { PG | MY | LITE, "SELECT 1 FROM bikes WHERE id IN (SELECT id FROM rides)", NO_FENCE },
    { PG | MY | LITE, "SELECT (SELECT COUNT(*) FROM rides r WHERE r.id = b.id) FROM bikes b", NO_FENCE },
    { PG | MY | LITE, "SELECT 1 / id AS part FROM rides ORDER BY id", NO_FENCE },
    { PG | MY | LITE, "SELECT 1 FROM rides r, repairs p, bikes b WHERE bike_id = r.id AND b.id = p.id",
      NO_FENCE },

    { ANY, "SELECT 1 FROM rides WHERE rides.id = 7" FAILS, "AND ( id = 7)" },
    { ANY, "SELECT 1 FROM rides WHERE (-7 < id OR rider <> 'a')" FAILS, "AND ((-7 < id OR rider <> 'a'))" },
    { ANY, "SELECT 1 FROM rides WHERE id NOT BETWEEN 1 AND 2.5" FAILS " AND rider IN ('a')",
      "AND ( id NOT BETWEEN 1 AND 2.5) AND ( rider IN ('a'))" },
    { ANY, "SELECT 1 FROM bikes LEFT JOIN rides USING (id) WHERE rides.id = 7", "AND ( id = 7)" },

    /* These would give other rows. */
    { ANY, "SELECT 1 FROM bikes LEFT JOIN rides ON km = 'a' WHERE rider IS NULL" FAILS, "" },
    { ANY, "SELECT 1 FROM rides, bikes WHERE (rider = 'a' OR km = 'b')" FAILS, "" },
    { ANY, "SELECT 1 FROM rides RIGHT JOIN bikes USING (id) WHERE id = 7", "" },
    { ANY, "SELECT 1 FROM rides WHERE EXISTS (SELECT 1 FROM bikes WHERE rider = 'a')" FAILS, "" },
    { PG, "SELECT 1 FROM rides AS rides (rider, id) WHERE id = 7", "" },
    { PG, "SELECT 1 FROM rides \"R\", bikes r WHERE r.id = 7", "" },
    { PG, "SELECT 1 FROM (rides CROSS JOIN staff) AS j (a, b, c, rider) WHERE rider = 'a'", "" },

    /* These could time out on a hidden row. */
    { ANY, "SELECT 1 FROM rides, bikes", "" },
    { ANY, "SELECT 1 FROM rides r JOIN bikes b ON b.id <> r.id", "" },
    { ANY, "SELECT 1 FROM rides r WHERE EXISTS (SELECT 1 FROM bikes b WHERE b.id > r.id)", "" },
    { ANY, "SELECT 1 FROM rides WHERE id IN (SELECT a.id FROM bikes a, bikes b)", "" },
    { ANY, "SELECT 1 FROM rides r, repairs a, repairs b WHERE a.bike_id = r.id AND b.bike_id = r.id", "" },
    { PG, "SELECT id IN (SELECT FROM bikes) FROM rides", "" },

    /* These could fail on a hidden row. */
    { ANY, "SELECT 1 FROM rides WHERE rider LIKE 'a'", "" },
    { ANY, "SELECT 1 FROM rides WHERE id = 1 + 1", "" },
    { ANY, "SELECT 1 FROM rides WHERE id = 0.00000000000000000000000000000000000001", "" },
    { ANY, "SELECT 1 FROM rides r WHERE id = (SELECT id FROM bikes WHERE id = r.id)", "" },
    { ANY, "SELECT 1 FROM rides r WHERE EXISTS (SELECT 1 / r.id FROM bikes WHERE id = r.id)", "" },
    { ANY, "SELECT 1 FROM rides r WHERE EXISTS (SELECT 1 FROM bikes WHERE id = r.id LIMIT 1)", "" },
    { ANY, "SELECT 1 FROM rides JOIN bikes ON rides.id = bikes.id AND rider = km", "" },
    { ANY, "SELECT 1 / id AS part FROM rides ORDER BY part", "" },
    { ANY, "SELECT *, 1 / id FROM rides ORDER BY 3", "" },
    { ANY, "SELECT *, 1 / id, id FROM rides ORDER BY 3", "" },
    { ANY, "SELECT id, 1 / id AS id FROM rides ORDER BY id", "" },
    { MY, "SELECT 1 / id AS ` id` FROM rides ORDER BY id", "" },
    { ANY, "SELECT DISTINCT 1 / id FROM rides", "" },
    { ANY, "SELECT SUM(1 / id) FROM rides", "" },
    { ANY, "SELECT 1 / id FROM rides GROUP BY 1", "" },
    { ANY, "SELECT id FROM rides GROUP BY id HAVING 1 / id > 0", "" },
    { ANY, "SELECT RANK() OVER (ORDER BY 1 / id) FROM rides", "" },
    { ANY, "SELECT 1 FROM (SELECT 1 / id AS id FROM rides) t WHERE id = 1", "" },
    { PG | MY, "SELECT 1 FROM rides WHERE rider = 7", "" },
    { PG | MY, "SELECT 1 FROM rides WHERE rider = DATE '2024-01-01'", "" },
    { LITE, "SELECT 1 / id AS part FROM rides WHERE part = 1", "" },
};

START_TEST(only_what_cannot_fail_meets_hidden_rows)
{
    FOR_DIALECTS (dialect, fences[_i].dialects) {
        g_autoptr(GError) error = NULL;
        g_autoptr(CheckedSql) sql = guard_check(depot_scope(dialect), fences[_i].sql, &error);
        assert_no_error(error);
        g_autofree char *text = text_squeeze(checked_sql_text(sql));
        const char *after_filter = strstr(text, "role )") + strlen("role )");
        const char *fence = strstr(after_filter, dialect->guard.fence);
        g_autofree char *tests =
            fence != NULL ? g_strstrip(g_strndup(after_filter, fence - after_filter)) : NULL;
        ck_assert_msg(g_strcmp0(tests, fences[_i].tests) == 0, "%s", text);
    }
}
END_TEST

UNIT_CASE(leakproof)
{
    unit_add_table(tests, only_what_cannot_fail_meets_hidden_rows, fences);
}
