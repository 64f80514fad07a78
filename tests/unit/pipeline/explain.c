#include "sql/tree/explain.h"
#include "unit.h"

static const char *const explanations[][2] = {
    { "SELECT COUNT(*) FROM bikes WHERE depot != 'north' AND (km > 5 OR km IS NULL)",
      "Gives the number of rows from bikes, where depot is not “north” and (either km is above 5 or km is "
      "missing)." },
    { "SELECT depot, SUM(trip_km) AS total FROM bikes GROUP BY 1 HAVING COUNT(DISTINCT id) >= 2 ORDER BY "
      "total DESC LIMIT 3",
      "Gives depot and the sum of trip km from bikes, for each depot, keeping those where the number of "
      "different id "
      "values is at least 2, sorted by the sum of trip km (highest first), limited to 3." },
    { "SELECT id FROM bikes WHERE id NOT IN (SELECT bike FROM trips) UNION SELECT 0",
      "Gives id from bikes, where id is none of (bike from trips); together with 0." },
    { "WITH far AS (SELECT * FROM bikes WHERE km BETWEEN 1 AND 2) SELECT DISTINCT id FROM far LEFT JOIN "
      "trips USING (id)",
      "Gives each different id from (every column from bikes, where km is between 1 and 2) with any matching "
      "trips." },
    { "SELECT rank() OVER (ORDER BY km), EXTRACT(YEAR FROM bought::date) FROM bikes",
      "Gives rank() OVER (ORDER BY km) and the year of bought from bikes." },
    { "VALUES (1)", NULL },
    { "SELECT a FROM (", NULL },
};

START_TEST(a_query_is_put_into_words)
{
    g_autoptr(Schema) schema = schema_new(&dialect_postgresql);
    g_autofree char *explanation = sql_explain(schema, explanations[_i][0]);
    ck_assert_pstr_eq(explanation, explanations[_i][1]);
}
END_TEST

UNIT_CASE(explain)
{
    unit_add_table(tests, a_query_is_put_into_words, explanations);
}
