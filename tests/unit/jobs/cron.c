#include "jobs/cron.h"

#include "base/error.h"
#include "unit.h"

#define MADRID "Europe/Madrid"

/* 1 January 2027 is a Friday. That year Madrid skips 02:00 on 28 March, and repeats it on 31 October. */
static const struct {
    const char *expression;
    const char *zone;
    const char *after;
    const char *due; /* the next times, in UTC */
} plans[] = {
    { "* * * * *", "UTC", "2027-01-01T00:00:00Z", "2027-01-01 00:01, 2027-01-01 00:02" },
    { "*/20 * * * *", "UTC", "2027-01-01T00:39:59Z", "2027-01-01 00:40, 2027-01-01 01:00" },
    { "5/30 9-17/8 * * *", "UTC", "2027-01-01T09:05:00Z", "2027-01-01 09:35, 2027-01-01 17:05" },
    { " 0\t6,18  * * * ", "UTC", "2027-12-31T12:00:00Z", "2027-12-31 18:00, 2028-01-01 06:00" },
    { "30 07 * * Mon-FRI", "UTC", "2027-01-01T08:00:00Z", "2027-01-04 07:30, 2027-01-05 07:30" },
    { "0 0 * * sat-sun", "UTC", "2027-01-01T00:00:00Z",
      "2027-01-02 00:00, 2027-01-03 00:00, 2027-01-09 00:00" },
    { "0 0 * * 7", "UTC", "2027-01-01T00:00:00Z", "2027-01-03 00:00" },
    { "0 0 1 march,Sept *", "UTC", "2027-01-01T00:00:00Z", "2027-03-01 00:00, 2027-09-01 00:00" },
    { "0 0 31 * *", "UTC", "2027-01-31T00:00:00Z", "2027-03-31 00:00, 2027-05-31 00:00" },
    { "0 0 29 2 *", "UTC", "2096-03-01T00:00:00Z", "2104-02-29 00:00" },
    { "@Weekly", "UTC", "2027-01-01T00:00:00Z", "2027-01-03 00:00, 2027-01-10 00:00" },
    /* Two named kinds of day add up; a star on either makes both hold. */
    { "0 0 13 * fri", "UTC", "2027-01-02T00:00:00Z", "2027-01-08 00:00, 2027-01-13 00:00, 2027-01-15 00:00" },
    { "0 0 */2 * fri", "UTC", "2027-01-02T00:00:00Z", "2027-01-15 00:00, 2027-01-29 00:00" },

    { "0 9 * * fri", "Asia/Kathmandu", "2027-01-01T00:00:00Z", "2027-01-01 03:15" },
    { "0 1 * * sat", "Pacific/Auckland", "2027-01-01T00:00:00Z", "2027-01-01 12:00" },
    { "0 9 * * *", MADRID, "2027-03-27T00:00:00Z", "2027-03-27 08:00, 2027-03-28 07:00" },
    { "0 9 1 7 *", MADRID, "2050-01-01T00:00:00Z", "2050-07-01 07:00" },
    /* The gap. */
    { "30 2 * * *", MADRID, "2027-03-27T02:00:00Z", "2027-03-28 01:00, 2027-03-29 00:30" },
    { "0,30 2,3 * * *", MADRID, "2027-03-28T00:00:00Z",
      "2027-03-28 01:00, 2027-03-28 01:30, 2027-03-29 00:00" },
    { "30 * * * *", MADRID, "2027-03-28T00:00:00Z", "2027-03-28 00:30, 2027-03-28 01:30" },
    { "@daily", "America/Havana", "2023-03-11T12:00:00Z", "2023-03-12 05:00, 2023-03-13 04:00" },
    { "15 2 * * *", "Australia/Lord_Howe", "2023-09-30T00:00:00Z", "2023-09-30 15:30, 2023-10-01 15:15" },
    /* The repeat. */
    { "30 2 * * *", MADRID, "2027-10-30T12:00:00Z", "2027-10-31 00:30, 2027-11-01 01:30" },
    { "*/30 * * * *", MADRID, "2027-10-31T00:00:00Z",
      "2027-10-31 00:30, 2027-10-31 01:00, 2027-10-31 01:30" },
    /* Here 00:01 became 23:01 of the day before. */
    { "*/30 * * * *", "America/St_Johns", "2010-11-07T02:15:00Z", "2010-11-07 02:30, 2010-11-07 03:00" },
};

START_TEST(due_times_follow_the_expression)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Cron) cron = cron_parse(plans[_i].expression, plans[_i].zone, &error);
    assert_no_error(error);

    g_autoptr(GDateTime) start = g_date_time_new_from_iso8601(plans[_i].after, NULL);
    g_autoptr(GString) found = g_string_new(NULL);
    for (gint64 time = g_date_time_to_unix(start); found->len < strlen(plans[_i].due);) {
        time = cron_next(cron, time);
        g_autoptr(GDateTime) due = g_date_time_new_from_unix_utc(time);
        g_autofree char *text = g_date_time_format(due, "%F %R");
        g_string_append_printf(found, "%s%s", found->len > 0 ? ", " : "", text);
    }
    ck_assert_str_eq(found->str, plans[_i].due);
}
END_TEST

static const struct {
    const char *expression;
    const char *zone;
    const char *complaint;
} faults[] = {
    { "", "UTC", "five fields" },
    { "* * * *", "UTC", "five fields" },
    { "0 * * * * *", "UTC", "five fields" },
    { "@reboot", "UTC", "five fields" },
    { "60 * * * *", "UTC", "minute must be from 0 to 59, not \"60\"" },
    { "* 24 * * *", "UTC", "hour must be" },
    { "* * 0 * *", "UTC", "day of the month must be" },
    { "* * * ju *", "UTC", "month must be from 1 to 12 or a name" },
    { "* * * * mondays", "UTC", "day of the week must be" },
    { "1,,2 * * * *", "UTC", "not \"\"" },
    { "-1 * * * *", "UTC", "not \"\"" },
    { "1-2-3 * * * *", "UTC", "not \"2-3\"" },
    { "*/0 * * * *", "UTC", "step of the minute" },
    { "*/90 * * * *", "UTC", "step of the minute" },
    { "* 22-2 * * *", "UTC", "22-2 runs backwards" },
    { "* * * * *", "Mars/Olympus", "time zone" },
    { "* * * * *", "America/Argentina", "time zone" },
    { "* * * * *", "UTC+2", "time zone" },
    { "* * * * *", "Europe/../UTC", "time zone" },
};

START_TEST(a_fault_is_named)
{
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(cron_parse(faults[_i].expression, faults[_i].zone, &error));
    ck_assert(error_is(error, ERROR_BAD_REQUEST));
    assert_contains(error->message, faults[_i].complaint);
}
END_TEST

START_TEST(a_day_that_never_comes_is_never_due)
{
    g_autoptr(Cron) cron = cron_parse("0 0 30 feb *", MADRID, NULL);
    ck_assert_int_eq(cron_next(cron, 1800000000), CRON_NEVER);
}
END_TEST

UNIT_CASE(cron)
{
    unit_add_table(tests, due_times_follow_the_expression, plans);
    unit_add_table(tests, a_fault_is_named, faults);
    tcase_add_test(tests, a_day_that_never_comes_is_never_due);
}
