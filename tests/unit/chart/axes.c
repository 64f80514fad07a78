#include "present/chart/calendar.h"
#include "present/chart/scale.h"
#include "unit.h"

static const struct {
    Extent extent;
    gboolean from_zero, whole;
    const char *ticks;
} scales[] = {
    { { 80, 97 }, TRUE, TRUE, "0 20 40 60 80 100" },
    { { 80, 97 }, FALSE, TRUE, "80 85 90 95 100" },
    { { 6, 7 }, FALSE, TRUE, "0 2 4 6 8" },
    { { 1, 2 }, TRUE, TRUE, "0 1 2" },
    { { 0.1, 0.3 }, TRUE, FALSE, "0 0.05 0.1 0.15 0.2 0.25 0.3" },
    { { -1200, 3000 }, TRUE, TRUE, "-2K -1K 0 1K 2K 3K" },
    { { -9, -4 }, TRUE, TRUE, "-10 -8 -6 -4 -2 0" },
    { { 0, 0 }, TRUE, TRUE, "0 1" },
    { { 5, 5 }, FALSE, TRUE, "0 1 2 3 4 5" },
    { { 0, 2.4e6 }, TRUE, TRUE, "0 500K 1M 1.5M 2M 2.5M" },
    { { 1000001, 1000003 }, FALSE, TRUE, "1,000,001 1,000,002 1,000,003" },
    { { 0, 3.5e20 }, TRUE, TRUE, "0 1e+20 2e+20 3e+20 4e+20" },
    { { 0, 1.4e-19 }, TRUE, FALSE, "0 5e-20 1e-19 1.5e-19" },
};

START_TEST(numbers_get_round_ticks)
{
    Scale scale =
        scale_new(scales[_i].extent, scales[_i].from_zero, scales[_i].whole, (Format){ FORMAT_NUMBER });
    g_autoptr(GString) ticks = g_string_new(NULL);
    for (gint64 tick = scale.first; tick <= scale.last; tick++) {
        g_autofree char *text = scale_tick_text(&scale, tick);
        g_string_append_printf(ticks, " %s", text);
    }
    ck_assert_str_eq(ticks->str + 1, scales[_i].ticks);
}
END_TEST

static const struct {
    const char *low, *high;
    TimeGrain grain;
    const char *ticks;
} spans[] = {
    { "2022", "2024", GRAIN_YEAR, "2022|2023|2024" },
    { "1895", "1960", GRAIN_YEAR, "1900|1910|1920|1930|1940|1950|1960" },
    { "2023-Q4", "2024-Q2", GRAIN_QUARTER, "Q4|Q1|Q2" },
    { "2024-01", "2024-12", GRAIN_MONTH, "Jan|Mar|May|Jul|Sep|Nov" },
    { "2023-02", "2024-06", GRAIN_MONTH, "Mar|May|Jul|Sep|Nov|Jan|Mar|May" },
    { "2024-02-27", "2024-03-01", GRAIN_DAY, "27 Feb|28 Feb|29 Feb|1 Mar" },
    { "2024-03-01", "2024-03-31", GRAIN_DAY, "4 Mar|11 Mar|18 Mar|25 Mar" },
    { "2024-03-01 22:10", "2024-03-02T01:00:00Z", GRAIN_MINUTE, "23:00|00:00|01:00" },
};

START_TEST(times_get_round_ticks)
{
    CalendarTick ticks[CALENDAR_MAX_TICKS];
    guint count = calendar_ticks((Extent){ calendar_parse(spans[_i].low), calendar_parse(spans[_i].high) },
                                 spans[_i].grain, 8, ticks);
    g_autoptr(GString) texts = g_string_new(NULL);
    for (guint i = 0; i < count; i++)
        g_string_append_printf(texts, "|%s", ticks[i].text);
    ck_assert_str_eq(texts->str + 1, spans[_i].ticks);
}
END_TEST

UNIT_CASE(axes)
{
    unit_add_table(tests, numbers_get_round_ticks, scales);
    unit_add_table(tests, times_get_round_ticks, spans);
}
