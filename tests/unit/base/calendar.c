#include "base/calendar.h"
#include "unit.h"

static void
assert_day(Day day, const char *expected)
{
    char text[DAY_TEXT_SIZE];
    ck_assert_str_eq(day != 0 ? day_format(day, text) : "", expected);
}

static const char *const no_days[] = { "", "2025", "2025-3-1", "2025-02-29", "2025-13-01", "0000-00-00" };

START_TEST(only_a_real_day_is_read)
{
    ck_assert_uint_eq(day_parse(no_days[_i]), 0);
}
END_TEST

static const struct {
    const char *day;
    TimeUnit unit;
    int count;
    const char *moved, *start;
} moves[] = {
    { "2024-02-28 23:00", UNIT_DAY, 2, "2024-03-01", "2024-02-28" },
    { "2025-01-05", UNIT_WEEK, -1, "2024-12-29", "2024-12-30" },
    { "2025-03-31", UNIT_MONTH, -1, "2025-02-28", "2025-03-01" },
    { "2025-12-31", UNIT_QUARTER, 2, "2026-06-30", "2025-10-01" },
    { "2024-02-29", UNIT_YEAR, 1, "2025-02-28", "2024-01-01" },
    { "2025-01-01", UNIT_WEEK, G_MAXINT, "9999-12-31", "2024-12-30" },
    { "2025-01-01", UNIT_YEAR, G_MININT, "0001-01-01", "2025-01-01" },
};

START_TEST(a_day_moves_by_units_and_finds_their_start)
{
    Day day = day_parse(moves[_i].day);
    assert_day(day_add(day, moves[_i].unit, moves[_i].count), moves[_i].moved);
    assert_day(day_start_of(day, moves[_i].unit), moves[_i].start);
}
END_TEST

/* On Friday 30 May 2025, with a fiscal year from July. */
static const struct {
    Period period;
    const char *from, *until;
} periods[] = {
    { { PERIOD_NONE }, "", "" },
    { { PERIOD_CALENDAR, .unit = UNIT_MONTH, .count = 1, .offset = -1 }, "2025-04-01", "2025-05-01" },
    { { PERIOD_CALENDAR, .unit = UNIT_WEEK, .count = 2, .offset = -2 }, "2025-05-12", "2025-05-26" },
    { { PERIOD_CALENDAR, .unit = UNIT_YEAR, .count = 1, .fiscal = TRUE }, "2024-07-01", "2025-07-01" },
    { { PERIOD_CALENDAR, .unit = UNIT_YEAR, .count = 1, .offset = -1, .to_date = TRUE },
      "2024-01-01",
      "2024-05-31" },
    { { PERIOD_CALENDAR, .unit = UNIT_MONTH, .count = 1, .offset = -3, .to_date = TRUE },
      "2025-02-01",
      "2025-03-01" },
    { { PERIOD_ROLLING, .unit = UNIT_DAY, .offset = -6 }, "2025-05-24", "2025-05-31" },
    { { PERIOD_YEARLY, .unit = UNIT_DAY, .count = 1, .offset = -1, .month = 12, .day = 24 },
      "2024-12-24",
      "2024-12-25" },
    { { PERIOD_LATEST, .unit = UNIT_MONTH, .count = 1, .month = 6 }, "2024-06-01", "2024-07-01" },
    { { PERIOD_LATEST, .unit = UNIT_MONTH, .count = 1, .month = 5 }, "2025-05-01", "2025-06-01" },
    { { PERIOD_LATEST, .unit = UNIT_MONTH, .count = 1, .month = 5, .offset = -1 },
      "2024-05-01",
      "2024-06-01" },
    { { PERIOD_CALENDAR, SIDE_SINCE, UNIT_QUARTER, 1 }, "2025-04-01", "" },
    { { PERIOD_CALENDAR, SIDE_AFTER, UNIT_QUARTER, 1 }, "2025-07-01", "" },
    { { PERIOD_CALENDAR, SIDE_BEFORE, UNIT_QUARTER, 1 }, "", "2025-04-01" },
    { { PERIOD_CALENDAR, SIDE_UNTIL, UNIT_QUARTER, 1 }, "", "2025-07-01" },
};

START_TEST(a_period_has_its_days_and_keeps_them_when_it_is_fixed)
{
    Clock clock = { day_of(2025, 5, 30), NULL, 7 };
    DayRange days = period_days(&periods[_i].period, &clock);
    assert_day(days.from, periods[_i].from);
    assert_day(days.until, periods[_i].until);

    Period fixed = period_of_days(days);
    ck_assert(!period_is_relative(&fixed));
    clock.today += 400;
    assert_day(period_days(&fixed, &clock).from, periods[_i].from);
    assert_day(period_days(&fixed, &clock).until, periods[_i].until);
}
END_TEST

START_TEST(an_earlier_period_stays_relative)
{
    Clock clock = { day_of(2025, 5, 30) };
    Period earlier = period_earlier(&periods[1].period, UNIT_YEAR, 1, &clock);
    ck_assert(period_is_relative(&earlier));
    assert_day(period_days(&earlier, &clock).from, "2024-04-01");
}
END_TEST

START_TEST(a_range_that_moves_into_a_shorter_month_keeps_its_last_day)
{
    assert_day(day_range_add((DayRange){ 0, day_of(2025, 3, 31) }, UNIT_MONTH, -1).until, "2025-03-01");
    assert_day(day_range_add((DayRange){ 0, day_of(2025, 3, 1) }, UNIT_MONTH, -1).until, "2025-02-01");
}
END_TEST

static const struct {
    const char *zone, *day, *start;
} midnights[] = {
    { "Asia/Kolkata", "2025-01-01", "2024-12-31T18:30:00Z" },
    { "America/New_York", "2025-03-10", "2025-03-10T04:00:00Z" },
    { "America/Havana", "2025-03-09", "2025-03-09T05:00:00Z" }, /* skipped */
    { "America/Havana", "2025-11-02", "2025-11-02T04:00:00Z" }, /* repeated */
};

START_TEST(a_day_starts_with_its_first_moment)
{
    g_autoptr(GTimeZone) zone = g_time_zone_new_identifier(midnights[_i].zone);
    g_autoptr(GDateTime) start = g_date_time_new_from_iso8601(midnights[_i].start, NULL);
    Clock clock = { .zone = zone };
    ck_assert_int_eq(clock_day_start(&clock, day_parse(midnights[_i].day)), g_date_time_to_unix(start));
}
END_TEST

UNIT_CASE(calendar)
{
    unit_add_table(tests, only_a_real_day_is_read, no_days);
    unit_add_table(tests, a_day_moves_by_units_and_finds_their_start, moves);
    unit_add_table(tests, a_period_has_its_days_and_keeps_them_when_it_is_fixed, periods);
    tcase_add_test(tests, an_earlier_period_stays_relative);
    tcase_add_test(tests, a_range_that_moves_into_a_shorter_month_keeps_its_last_day);
    unit_add_table(tests, a_day_starts_with_its_first_moment, midnights);
}
