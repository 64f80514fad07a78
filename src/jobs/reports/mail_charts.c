#include "jobs/reports/mail_charts.h"

#include <math.h>

#include "jobs/reports/digest.h"
#include "present/chart/calendar.h"

#define MAX_PERIODS 36
#define LEAST_PERIODS 3
#define TREND_PIXELS 110
#define MAX_COLUMNS_BESIDE_BARS 4

static int
first_measure(const Display *display)
{
    for (guint i = 0; i < display->count; i++) {
        if (display->columns[i].use == USE_MEASURE && format_is_amount(&display->columns[i].format))
            return (int)i;
    }
    return -1;
}

/* The column of periods, if nothing else tells the rows apart; or -1. */
static int
only_period(const Display *display)
{
    int found = -1;
    for (guint i = 0; i < display->count; i++) {
        if (digest_is_figure(display, i))
            continue;
        if (found >= 0 || display->columns[i].format.kind != FORMAT_PERIOD)
            return -1;
        found = (int)i;
    }
    return found;
}

/* A number that grows by one from each period to the next; NAN if the row has no period. */
static double
period_number(const Display *display, int column, json_object *row)
{
    const char *text = json_object_get_string(json_at(row, (gsize)column));
    double time = text != NULL ? calendar_parse(text) : NAN;
    TimeUnit unit = display->columns[column].format.unit;
    if (isnan(time) || time_unit_months(unit) == 0)
        return floor(time / (double)time_unit_seconds(unit));
    return floor((double)calendar_month(time) / time_unit_months(unit));
}

gboolean
mail_chart_runs_forward(const Display *display, json_object *rows)
{
    int period = only_period(display);
    for (gsize i = 1; period >= 0 && i < json_length(rows); i++) {
        if (!(period_number(display, period, json_at(rows, i - 1)) <
              period_number(display, period, json_at(rows, i))))
            return FALSE;
    }
    return period >= 0;
}

/* Puts each of the latest rows at its place in `slots`, which ends with the last period. Gives the first in
 * use. */
static int
place_rows(const Display *display, int period, json_object *rows, json_object *slots[MAX_PERIODS])
{
    double last = -INFINITY;
    for (gsize i = 0; i < json_length(rows); i++)
        last = fmax(last, period_number(display, period, json_at(rows, i)));
    int first = MAX_PERIODS;
    for (gsize i = 0; i < json_length(rows); i++) {
        double slot = MAX_PERIODS - 1 - (last - period_number(display, period, json_at(rows, i)));
        if (!(slot >= 0))
            continue;
        if (slots[(int)slot] != NULL)
            return MAX_PERIODS;
        slots[(int)slot] = json_at(rows, i);
        first = MIN(first, (int)slot);
    }
    return first;
}

static void
set_value(json_object *object, const char *key, const Display *display, json_object *row, int column)
{
    g_autofree char *text = format_value(&display->columns[column].format, json_at(row, (gsize)column));
    json_set_string(object, key, text);
}

json_object *
mail_chart_trend(const Display *display, json_object *rows)
{
    int period = only_period(display), measure = first_measure(display);
    json_object *slots[MAX_PERIODS] = { NULL };
    int first = period >= 0 && measure >= 0 && display->is_whole ? place_rows(display, period, rows, slots)
                                                                 : MAX_PERIODS;
    double figures[MAX_PERIODS] = { 0 }, highest = 0;
    int peak = -1;
    for (int i = first; i < MAX_PERIODS; i++) {
        json_object *cell = json_at(slots[i], (gsize)measure);
        figures[i] = cell == NULL && display->columns[measure].adds_up ? 0 : digest_number(cell);
        if (figures[i] < 0)
            return NULL;
        if (figures[i] > highest) {
            highest = figures[i];
            peak = i;
        }
    }
    if (peak < 0 || MAX_PERIODS - first < LEAST_PERIODS)
        return NULL;

    json_object *trend = json_object_new_object();
    json_set_string(trend, "heading", display->columns[measure].heading);
    set_value(trend, "first", display, slots[first], period);
    set_value(trend, "last", display, slots[MAX_PERIODS - 1], period);
    set_value(trend, "peak", display, slots[peak], measure);
    json_object *columns = json_add_array(trend, "columns");
    for (int i = first; i < MAX_PERIODS; i++) {
        json_object *column = json_push_object(columns);
        if (!isnan(figures[i]))
            json_set_int(column, "height", MAX(1, lround(TREND_PIXELS * figures[i] / highest)));
    }
    return trend;
}

void
mail_chart_add_bars(json_object *table, const Display *display, json_object *rows)
{
    int measure = first_measure(display);
    if (measure < 0 || display->lists_rows || display->count > MAX_COLUMNS_BESIDE_BARS ||
        json_length(rows) < 2)
        return;
    double low = 0, high = 0;
    for (gsize i = 0; i < json_length(rows); i++) {
        low = fmin(low, digest_number(json_at(json_at(rows, i), (gsize)measure)));
        high = fmax(high, digest_number(json_at(json_at(rows, i), (gsize)measure)));
    }
    double span = high - low;
    if (span == 0 || !isfinite(span))
        return;
    guint figure_count = 0;
    for (guint i = 0; i < display->count; i++)
        figure_count += digest_is_figure(display, i);
    json_set_string(table, "bar_heading", figure_count > 1 ? display->columns[measure].heading : "");
    for (gsize i = 0; i < json_length(rows); i++) {
        double figure = digest_number(json_at(json_at(rows, i), (gsize)measure));
        if (isnan(figure) || figure == 0)
            continue;
        long before = MIN(99, lround((fmin(figure, 0) - low) / span * 100));
        long width = MAX(1, lround((fmax(figure, 0) - low) / span * 100) - before);
        json_object *bar = json_add_object(json_at(json_get(table, "rows"), i), "bar");
        json_set_int(bar, "before", before);
        json_set_int(bar, "width", width);
        json_set_int(bar, "after", 100 - before - width);
        json_set_bool(bar, "is_negative", figure < 0);
    }
}
