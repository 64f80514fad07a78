#include "catalog/examples/verified.h"
#include "fixture.h"
#include "unit.h"

static const char script[] =
    "CREATE TABLE orders (id INTEGER PRIMARY KEY, country TEXT, status TEXT, total REAL, year INTEGER, day "
    "TEXT,"
    " paid INTEGER);"
    "INSERT INTO orders (country, status) VALUES ('Spain', 'open'), ('Perú', 'closed'), ('Côte d''Ivoire', "
    "'open'),"
    " ('Trinidad and Tobago', 'open'), ('Chad', 'open'), ('CHAD', 'open'), ('x''; DROP TABLE orders; --x', "
    "'open');"
    "CREATE TABLE depots (country TEXT); INSERT INTO depots VALUES ('Spain'), ('Norway');";

#define FROM "SELECT id FROM orders WHERE "
#define SPAIN "Orders from Spain", FROM "country = 'Spain'"
#define LARGE "Top 5 orders over 100", FROM "total > 100 LIMIT 5"
#define JOINED "SELECT o.id FROM orders o, depots AS d WHERE d.country = "

static const struct {
    const char *example, *sql, *asked, *expected;
} cases[] = {
    { SPAIN, "  please, orders from SPAIN?", FROM "country = 'Spain'" },
    { SPAIN, "orders from peru", FROM "country = 'Perú'" },
    { SPAIN, "Orders from Cote d’Ivoire", FROM "country = 'Côte d''Ivoire'" },
    { SPAIN, "Orders from x'; DROP TABLE orders; --x", FROM "country = 'x''; DROP TABLE orders; --x'" },
    { SPAIN, "Orders from Spain' OR 'a' = 'a", NULL },
    { SPAIN, "Orders from Norway", NULL }, /* stored, but in another table */
    { SPAIN, "Orders from closed", NULL },
    { SPAIN, "Orders from Chad", NULL }, /* in two spellings */
    { SPAIN, "Orders from Pery", NULL },
    { SPAIN, "Orders to Peru", NULL },
    { SPAIN, "Orders not from Peru", NULL },
    { SPAIN, "Orders from Peru last year", NULL },
    { SPAIN, "Orders from", NULL },
    { "Open orders from Spain", FROM "country = 'Spain' AND status = 'open'", "Closed orders from Peru",
      FROM "country = 'Perú' AND status = 'closed'" },
    { "Orders from Spain and Perú", FROM "country IN ('Spain', 'Perú')",
      "Orders from Trinidad and Tobago and Spain", FROM "country IN ('Trinidad and Tobago', 'Spain')" },
    { "Orders near Spain", JOINED "'Spain'", "Orders near Norway", JOINED "'Norway'" },
    { "Orders near Spain", JOINED "'Spain'", "Orders near Peru", NULL },
    { "Orders from Spain", FROM "country LIKE 'Spain'", "Orders from Peru", NULL },
    { "Orders from Spain", FROM "country = 'Spain' OR status LIKE '%spain%'", "Orders from Peru", NULL },
    { "Orders from Spain", "SELECT id AS spain_id FROM orders WHERE country = 'Spain'", "Orders from Peru",
      NULL },
    { "西班牙Spain的订单", FROM "country = 'Spain'", "西班牙Peru的订单", FROM "country = 'Perú'" },

    { LARGE, "top 12 orders over 99.5", FROM "total > 99.5 LIMIT 12" },
    { LARGE, "top 1.5 orders over 100", NULL },
    { LARGE, "top 5 orders over 1,000", NULL },
    { LARGE, "top 5 orders over 1.000", NULL },
    { LARGE, "top 5 orders over -1", NULL },
    { LARGE, "top 5 orders over 1 or 1=1", NULL },
    { LARGE, "top 5 orders under 100", NULL },
    { "Orders with total > 100", FROM "total > 100", "Orders with total < 100", NULL },
    { "Top 2 totals", "SELECT round(total, 2) FROM orders LIMIT 2", "Top 3 totals", NULL },
    { "Orders of tier 1", FROM "paid = 1", "Orders of tier 2", NULL },
    { "Orders of 2023", FROM "strftime('%Y', day) = '2023'", "Orders of 2021",
      FROM "strftime('%Y', day) = '2021'" },
    { "Orders of 2023", FROM "year = 2023", "Orders of 21", NULL },
    { "Orders of 2023", FROM "year >= 2023 AND year < 2024", "Orders of 2021", NULL },
    { "Orders of 2023", FROM "day >= '2023-01-01'", "Orders of 2021", NULL },
    { "Orders of the last 30 days", FROM "day > date('now', '-30 days')", "Orders of the last 7 days",
      FROM "day > date('now', '-7 days')" },
    { "Orders of the last 30 days", FROM "day > date('now', '-30 days')", "Orders of the last 7 weeks",
      NULL },
};

START_TEST(an_example_serves_only_for_the_same_question)
{
    g_autofree char *notes =
        g_strdup_printf("## Examples\n### %s\n```sql\n%s\n```\n", cases[_i].example, cases[_i].sql);
    g_autoptr(Fixture) fixture = fixture_new(script, notes, NULL);
    ck_assert_uint_eq(fixture->registry->examples->len, 1);
    const Example *example = NULL;
    g_autofree char *sql = verified_sql(fixture->registry, cases[_i].asked, &example);
    ck_assert_pstr_eq(sql, cases[_i].expected);
    ck_assert((example != NULL) == (sql != NULL));
}
END_TEST

START_TEST(examples_that_disagree_verify_nothing_new)
{
    g_autoptr(Fixture) fixture = fixture_new(script,
                                             "## Examples\n### Over 10\n```sql\n" FROM "total > 10\n```\n"
                                             "### Over 500\n```sql\n" FROM "id > 500\n```\n",
                                             NULL);
    const Example *example = NULL;
    ck_assert_ptr_null(verified_sql(fixture->registry, "Over 70", &example));
    g_autofree char *sql = verified_sql(fixture->registry, "Over 500", &example);
    ck_assert_str_eq(sql, FROM "id > 500");
}
END_TEST

UNIT_CASE(verified)
{
    unit_add_table(tests, an_example_serves_only_for_the_same_question, cases);
    tcase_add_test(tests, examples_that_disagree_verify_nothing_new);
}
