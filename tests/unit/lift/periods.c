#include "english/periods.h"
#include "shop.h"
#include "unit.h"

#define APRIL "sales WHERE sold_on >= '2025-04-01' AND sold_on < '2025-05-01'"

static const struct {
    const char *from, *words, *period;
} periods[] = {
    { APRIL, NULL, "April 2025" },
    { APRIL, "sales in April 2025", "April 2025" },
    { APRIL, "sales last month", "last month" },
    { "sales WHERE sold_on BETWEEN '2025-04-01' AND '2025-04-30'", "sales last month", "last month" },
    { "sales WHERE strftime('%Y-%m', sold_on) = '2025-04'", "sales last month", "last month" },
    { "sales WHERE strftime('%Y', sold_on) = '2025'", "sales this year", "this year" },
    { "sales WHERE strftime('%Y', sold_on) = '2025'", "sales in 2025", "2025" },
    { "sales WHERE strftime('%m', sold_on) = '04' AND strftime('%Y', sold_on) = '2024'", NULL, "April 2024" },
    { "sales WHERE paid_at BETWEEN '2024-01-01' AND '2024-03-31 23:59:59'", NULL, "Q1 2024" },
    { "calls WHERE started_at >= 1704067200 AND date(started_at, 'unixepoch') <= '2024-12-31'", NULL,
      "2024" },
    /* SQL that reads the clock moves, whatever the words are. */
    { "sales WHERE strftime('%Y-%m', sold_on) = strftime('%Y-%m', 'now', 'start of month', '-1 month')",
      "sales in April 2025", "last month" },
    { "sales WHERE sold_on BETWEEN date('now', 'start of year') AND date('now')", NULL, "year to date" },
    { "sales WHERE sold_on >= date('now', '-30 days') AND sold_on <= date('now')", NULL, "the last 30 days" },
    { "sales WHERE julianday(date('now')) - julianday(sold_on) > 0", NULL, "before today" },
};

static const struct {
    const char *from, *words;
} refusals[] = {
    /* Nothing says how these dates were worked out. */
    { "sales WHERE sold_on >= '2025-03-17'", "sales last month" },
    { "sales WHERE state = '2025-04'", "sales last month" },
    /* These keep a part of a day. */
    { "sales WHERE paid_at >= datetime('now', '-7 days')", NULL },
    { "calls WHERE started_at >= 1704070800", NULL },
    /* To this engine no text equals a number. */
    { "sales WHERE strftime('%Y', sold_on) + 0 = '2025' || ''", NULL },
};

START_TEST(dates_become_the_period_that_they_stand_for)
{
    g_autofree char *sql = g_strconcat("SELECT COUNT(*) FROM ", periods[_i].from, NULL);
    const Query *query = shop_lift(sql, periods[_i].words).query;
    Period meant;
    ck_assert(query->filter == NULL && period_parse(periods[_i].period, &shop_context->clock, &meant));
    for (Clock clock = shop_context->clock; clock.today < day_of(2029, 1, 1); clock.today++) {
        DayRange days[] = { period_days(&query->period, &clock), period_days(&meant, &clock) };
        ck_assert_msg(memcmp(&days[0], &days[1], sizeof *days) == 0, "%s is not %s", sql, periods[_i].period);
    }
}
END_TEST

START_TEST(dates_in_doubt_are_refused)
{
    g_autofree char *sql = g_strconcat("SELECT COUNT(*) FROM ", refusals[_i].from, NULL);
    assert_not_lifted(sql, refusals[_i].words, "cannot express");
}
END_TEST

UNIT_CASE(periods)
{
    tcase_add_unchecked_fixture(tests, shop_open, shop_close);
    unit_add_table(tests, dates_become_the_period_that_they_stand_for, periods);
    unit_add_table(tests, dates_in_doubt_are_refused, refusals);
}
