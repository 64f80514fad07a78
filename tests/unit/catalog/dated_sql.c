#include "catalog/dated_sql.h"
#include "unit.h"

#define WHERE "SELECT count(*) FROM orders WHERE "

/* Each was written on 15 June 2025, and is run on 10 March 2026. */
static const struct {
    const char *words, *sql;
    const char *moved; /* NULL if it must be refused */
} cases[] = {
    { "orders last month", WHERE "day >= '2025-05-01' AND day < '2025-06-01'",
      WHERE "day >= '2026-02-01' AND day < '2026-03-01'" },
    { "orders in the previous month", WHERE "at BETWEEN '2025-05-01 00:00' AND '2025-05-31 23:59'",
      WHERE "at BETWEEN '2026-02-01 00:00' AND '2026-02-28 23:59'" },
    { "orders last month", WHERE "day LIKE '2025-05%'", WHERE "day LIKE '2026-02%'" },
    { "orders last year", WHERE "year = 2024 AND total > 2000", WHERE "year = 2025 AND total > 2000" },
    { "recent orders", WHERE "day >= '2025-05-16'", WHERE "day >= '2026-02-08'" },
    { "orders in the last month", WHERE "day >= '2025-05-15'", WHERE "day >= '2026-02-10'" },
    { "orders so far", WHERE "day <= '2025-06-15'", WHERE "day <= '2026-03-10'" },
    { "orders by day since last month", WHERE "day >= '2025-05-01'", WHERE "day >= '2026-02-01'" },
    { "orders from March 2025 to last month", WHERE "day >= '2025-03-01' AND day < '2025-06-01'",
      WHERE "day >= '2025-03-01' AND day < '2026-03-01'" },
    { "orders yesterday", WHERE "day = '2025-06-14'", WHERE "day = '2026-03-09'" },
    { "overdue orders", WHERE "due < '2025-06-15'", WHERE "due < '2026-03-10'" },
    { "orders last month", WHERE "day >= date('2025-06-15', '-1 month')",
      WHERE "day >= date('2026-03-10', '-1 month')" },
    { "orders from March 2025 to yesterday", WHERE "day BETWEEN '2025-03-01' AND '2025-06-14'",
      WHERE "day BETWEEN '2025-03-01' AND '2026-03-09'" },

    { "orders by month", WHERE "day >= '2025-05-01'", WHERE "day >= '2025-05-01'" },
    { "orders on a Monday in May 2025", WHERE "day >= '2025-05-01'", WHERE "day >= '2025-05-01'" },
    { "orders in May 2025", WHERE "day >= '2025-05-01'", WHERE "day >= '2025-05-01'" },
    { "orders that may be lost", WHERE "day >= '2025-05-01'", WHERE "day >= '2025-05-01'" },
    { "orders last month", WHERE "day >= date('now', '-1 month')", WHERE "day >= date('now', '-1 month')" },
    { "orders last month. What about April 2025?", WHERE "day >= '2025-04-01' AND day < '2025-05-01'",
      WHERE "day >= '2025-04-01' AND day < '2025-05-01'" },
    { "orders from March thru May 2025", WHERE "day >= '2025-03-01' AND day < '2025-06-01'",
      WHERE "day >= '2025-03-01' AND day < '2025-06-01'" },

    { "orders since last Monday", WHERE "day >= '2025-06-09'", NULL },
    { "orders last weekend", WHERE "day = '2025-06-15'", NULL },
    { "orders older than 30 days", WHERE "day < '2025-05-16'", NULL },
    { "orders older than three years", WHERE "day < '2022-06-15'", NULL },
    { "orders last payday", WHERE "day = '2025-06-15'", NULL },
    { "orders that are late", WHERE "day < '2025-06-01'", NULL },
    { "заказы за май", WHERE "day >= '2025-05-01'", NULL },
    { "orders last month", WHERE "year = 2025 AND month = 5", NULL },
    { "orders last month", WHERE "day >= '2025-05-12'", NULL },
    { "orders last month", WHERE "day >= 20250501", NULL },
    { "orders last month", WHERE "at >= 1746057600", NULL },
    { "last month against April 2025",
      WHERE "day >= '2025-04-01' AND day < '2025-06-01' AND day <> '2025-05-01'", NULL },
};

START_TEST(dates_move_with_their_words_or_not_at_all)
{
    g_autofree char *words = words_of_time(cases[_i].words);
    ck_assert_ptr_null(strstr(words, "orders"));
    const DatedSql dated = { &dialect_sqlite, cases[_i].sql, words, { day_of(2025, 6, 15) } };
    g_autofree char *moved = dated_sql_move(&dated, &(Clock){ day_of(2026, 3, 10) });
    ck_assert_pstr_eq(moved, cases[_i].moved);
    ck_assert(dated_sql_goes_stale(&dated) == (g_strcmp0(moved, dated.sql) != 0));
}
END_TEST

START_TEST(with_no_day_known_any_date_that_the_words_do_not_name_goes_stale)
{
    DatedSql dated = { &dialect_sqlite, WHERE "day >= '2019-05-01'", "orders last month" };
    ck_assert(dated_sql_goes_stale(&dated));
    ck_assert_ptr_null(dated_sql_move(&dated, &(Clock){ day_of(2026, 3, 10) }));
    dated.words = "orders from May 2019 to last month";
    ck_assert(!dated_sql_goes_stale(&dated));
}
END_TEST

static const struct {
    const char *words, *sql;
    gboolean goes_stale;
} years[] = {
    { "orders june thru august 2005", WHERE "day >= '2005-06-01' AND day < '2005-09-01'" },
    { "orders from November to February 2005", WHERE "day BETWEEN '2004-11-01' AND '2005-02-28'" },
    { "orders from November 2004 to February", WHERE "day BETWEEN '2004-11-01' AND '2005-02-28'" },
    { "orders in May, July and October 2005", WHERE "month IN ('2005-05', '2005-07', '2005-10')" },
    { "orders in Q1 and Q3 of 2005", WHERE "day >= '2005-01-01' AND day < '2005-04-01'" },
    { "orders from June 3 to July 5, 2005", WHERE "day BETWEEN '2005-06-03' AND '2005-07-05'" },
    { "orders in June against August 2005", WHERE "month IN ('2025-06', '2005-08')", TRUE },
    { "orders last June against August 2005", WHERE "month IN ('2005-06', '2005-08')", TRUE },
    { "orders june thru august", WHERE "day >= '2005-06-01' AND day < '2005-09-01'", TRUE },
};

START_TEST(one_year_may_stand_for_several_periods)
{
    ck_assert_int_eq(dated_sql_goes_stale(&(DatedSql){ &dialect_sqlite, years[_i].sql, years[_i].words }),
                     years[_i].goes_stale);
}
END_TEST

UNIT_CASE(dated_sql)
{
    unit_add_table(tests, one_year_may_stand_for_several_periods, years);
    unit_add_table(tests, dates_move_with_their_words_or_not_at_all, cases);
    tcase_add_test(tests, with_no_day_known_any_date_that_the_words_do_not_name_goes_stale);
}
