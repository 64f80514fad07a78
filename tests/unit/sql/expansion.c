#include "base/error.h"
#include "depot.h"
#include "unit.h"

#define TWICE "SELECT km FROM @ UNION ALL SELECT km FROM @"
#define DOUBLED "SELECT km + km AS km FROM @"

/* In a step, @ stands for the step before. A chain of them is `refused` in some dialects, and passes in the
 * rest. */
static const struct {
    int dialects;
    const char *opening; /* of a WITH query; NULL to nest subqueries instead */
    const char *step;
    guint steps;
    int refused;
} chains[] = {
    { ANY, "AS", TWICE, 8, 0 },
    { ANY, "AS", TWICE, 200, MY | LITE },
    { PG | LITE, "AS NOT MATERIALIZED", TWICE, 12, ANY },
    { ANY, "AS", "SELECT (SELECT max(km) FROM @) AS km FROM @", 30, MY | LITE },
    { ANY, "AS", DOUBLED, 10, 0 },
    { ANY, "AS", DOUBLED, 200, ANY },
    { PG, "AS MATERIALIZED", DOUBLED, 200, 0 },
    { ANY, NULL, DOUBLED " t", 40, ANY },
    { ANY, NULL, "SELECT t.km * t.KM km FROM @ t", 40, ANY },
    { ANY, NULL, "SELECT * FROM (SELECT km + id AS km, km - id AS id FROM @ t) u", 40, ANY },
    { ANY, "(km) AS", "SELECT km + km FROM @", 40, ANY },
    { PG, NULL, "SELECT a + a FROM @ AS t (a)", 40, ANY },
    { PG, "AS", "SELECT a + a FROM (@ CROSS JOIN bikes) j (a)", 40, ANY },
    { ANY, "AS", "SELECT 1 AS km UNION ALL SELECT km + km FROM @", 40, ANY },
    { PG, "AS", "SELECT (SELECT km + km AS km) FROM @", 40, ANY },
    { PG, "AS", "SELECT CASE WHEN km > 0 THEN km ELSE km END FROM @", 40, ANY },
    { ANY, "AS", "SELECT (SELECT km + km) AS km FROM @", 40, ANY },
    /* Long, but it only grows step by step. */
    { ANY, "AS", "SELECT t.id AS id, km + 1 km, id + id AS other FROM @ t WHERE km > id ORDER BY km", 100,
      0 },
    { ANY, "AS", "SELECT km FROM @ WHERE km IN (SELECT km FROM bikes WHERE km > 0)", 100, 0 },
    { ANY, "AS", "SELECT id, km, km + id FROM @", 100, 0 },
    { ANY, "AS", "SELECT km + km + km AS km FROM bikes", 100, 0 },
};

static char *
write_chain(const char *opening, const char *step, guint steps)
{
    g_autoptr(GString) with = g_string_new("WITH w0 AS (SELECT id, km FROM bikes)");
    g_autofree char *before = g_strdup("w0");
    for (guint i = 1; i <= steps; i++) {
        g_autoptr(GString) query = g_string_new(step);
        g_string_replace(query, "@", before, 0);
        g_free(before);
        before = opening != NULL ? g_strdup_printf("w%u", i) : g_strdup_printf("(%s)", query->str);
        if (opening != NULL)
            g_string_append_printf(with, ", w%u %s (%s)", i, opening, query->str);
    }
    return g_strdup_printf("%s SELECT * FROM %s last", with->str, before);
}

START_TEST(chain_is_refused_only_if_it_multiplies)
{
    g_autofree char *text = write_chain(chains[_i].opening, chains[_i].step, chains[_i].steps);
    FOR_DIALECTS (dialect, chains[_i].dialects) {
        g_autoptr(GError) error = NULL;
        g_autoptr(CheckedSql) sql = guard_check(depot_scope(dialect), text, &error);
        if (!(chains[_i].refused & 1 << dialect_index(dialect))) {
            ck_assert_msg(sql != NULL, "%s: %s", chains[_i].step, error->message);
            continue;
        }
        ck_assert_msg(error_is(error, ERROR_TOO_LARGE), "admitted: %s", chains[_i].step);
        assert_contains(error->message, "copied to where");
    }
}
END_TEST

UNIT_CASE(expansion)
{
    tcase_add_loop_test(tests, chain_is_refused_only_if_it_multiplies, 0, G_N_ELEMENTS(chains));
}
