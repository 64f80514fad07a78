/* Sentences on a measure over time: its direction, its peak, and the periods that are not all there. */
#include <math.h>

#include "base/text.h"
#include "pipeline/answer/telling.h"

/* The correlation with time from which a series counts as rising or falling. */
#define STEADY 0.6
/* And its ends must lie this part of its range apart, or they would not show that direction. */
#define LEAST_DISTANCE 0.3
/* A series whose values all lie within this part of each other is flat. */
#define FLAT 0.02

typedef struct {
    DayRange days;
    const char *name; /* "Mar 2025", "the week of 3 Mar 2025" */
    gsize row;        /* its first */
    Decimal value;
    const char *shortfall; /* see tell_shortfall() */
} Point;

typedef struct {
    const Telling *telling;
    guint column;
    TimeUnit unit;
    gboolean is_summed; /* over the groups of another dimension */
    Point *points;      /* in order of time */
    guint count;
} TimeSeries;

static DayRange
days_of(const Telling *telling, const Format *format, TimeUnit unit, const char *text)
{
    Day day = day_parse(text);
    if (day == 0 && value_starts_like(text, "9999")) {
        int number =
            strlen(text) > strlen("2025-")
                ? (int)g_ascii_strtoll(text + strlen("2025-") + (strchr(text, 'Q') != NULL), NULL, 10)
                : 1;
        day = day_of((int)g_ascii_strtoll(text, NULL, 10),
                     strchr(text, 'Q') != NULL ? 3 * number - 2 : number, 1);
    }
    /* A fiscal year is named after the year in which it ends. */
    if (day != 0 && format->is_fiscal)
        day = day_add(day, UNIT_MONTH, telling->fiscal_start - 13);
    return day != 0 ? (DayRange){ day, day_add(day, unit, 1) } : (DayRange){ 0 };
}

static const char *
shortfall_of(const Telling *telling, DayRange days)
{
    DayRange asked = telling->period.days;
    const char *shortfall = tell_shortfall(telling, days);
    gboolean is_cut = asked.from > days.from || (asked.until != 0 && asked.until < days.until);
    return shortfall == NULL && is_cut ? "is only partly included" : shortfall;
}

static int
compare_points(gconstpointer a, gconstpointer b, G_GNUC_UNUSED gpointer data)
{
    return (int)((const Point *)a)->days.from - (int)((const Point *)b)->days.from;
}

/* FALSE if a period has several rows that do not add up. Rows with no period or value are left out. */
static gboolean
read_series(TimeSeries *series, guint time)
{
    const Telling *telling = series->telling;
    const Rows *rows = telling->rows;
    const Format *format = &telling->display->columns[time].format;
    Point *points = series->points = arena_alloc(telling->arena, rows->row_count * sizeof(Point));
    guint count = 0;
    for (gsize row = 0; row < rows->row_count; row++) {
        const char *text = rows_cell(rows, row, time)->text;
        if (text == NULL || rows_cell(rows, row, series->column)->text == NULL)
            continue;
        points[count] = (Point){ days_of(telling, format, series->unit, text), .row = row };
        if (points[count].days.from == 0 || !table_number(rows, row, series->column, &points[count++].value))
            return FALSE;
    }
    g_qsort_with_data(points, (int)count, sizeof(Point), compare_points, NULL);
    for (guint i = 0; i < count; i++) {
        Point *last = series->count > 0 ? &points[series->count - 1] : NULL;
        if (last != NULL && last->days.from == points[i].days.from) {
            if (!series->is_summed || !decimal_add(&last->value, &points[i].value))
                return FALSE;
            continue;
        }
        Point *point = &points[series->count++];
        *point = points[i];
        point->name = tell(telling, "%s%s", series->unit == UNIT_WEEK ? "the week of " : "",
                           tell_cell(telling, point->row, time));
        point->shortfall =
            telling->subjects[series->column].grows ? shortfall_of(telling, point->days) : NULL;
    }
    return series->count > 0;
}

static double
steps_between(const TimeSeries *series, const Point *first, const Point *second)
{
    return round((double)(second->days.from - first->days.from) * (double)time_unit_seconds(UNIT_DAY) /
                 (double)time_unit_seconds(series->unit));
}

/* With time. A period that has no rows counts as 0 if the measure adds up, and else not at all. */
static double
correlation(const TimeSeries *series, const Point *first, const Point *last)
{
    double n = 0, x = 0, xx = 0, y = 0, yy = 0, xy = 0;
    for (const Point *point = first; point <= last; point++) {
        double step = steps_between(series, first, point);
        double value = decimal_to_double(&point->value);
        n += 1;
        x += step;
        xx += step * step;
        y += value;
        yy += value * value;
        xy += step * value;
    }
    if (series->telling->display->columns[series->column].adds_up) {
        n = steps_between(series, first, last) + 1;
        x = n * (n - 1) / 2;
        xx = x * (2 * n - 1) / 3;
    }
    double spread = (n * xx - x * x) * (n * yy - y * y);
    return spread > 0 ? (n * xy - x * y) / sqrt(spread) : 0;
}

/* The highest for a `sign` of 1, and the lowest for -1. `*equals` is how many have its value. */
static const Point *
find_extreme(const Point *first, const Point *last, int sign, guint *equals)
{
    const Point *best = first;
    *equals = 0;
    for (const Point *point = first; point <= last; point++) {
        int order = sign * decimal_compare(&point->value, &best->value);
        *equals = order > 0 ? 1 : *equals + (order == 0);
        best = order > 0 ? point : best;
    }
    return best;
}

static const char *
tell_point(const TimeSeries *series, const Point *point, guint equals)
{
    const Telling *telling = series->telling;
    const char *value = tell_number(telling, series->column, &point->value);
    const char *others = "";
    if (equals > 1)
        others = tell(telling, " and %u other %s%s", equals - 1, time_unit_names[series->unit],
                      equals > 2 ? "s" : "");
    return tell(telling, "%s %s %s%s", value, series->unit == UNIT_DAY ? "on" : "in", point->name, others);
}

/* Where the query compares each period with an earlier one, the latest comparison is the news. */
static const char *
tell_latest_change(const TimeSeries *series, const Point *last)
{
    const Telling *telling = series->telling;
    int earlier = table_find_use(telling->display, USE_EARLIER, (int)series->column);
    Decimal before;
    if (earlier < 0 || series->is_summed || !table_number(telling->rows, last->row, earlier, &before))
        return NULL;
    DayRange days = telling->step.count > 0
                        ? day_range_add(last->days, telling->step.unit, -telling->step.count)
                        : (DayRange){ 0 };
    gboolean is_fair = !telling->subjects[series->column].grows || tell_shortfall(telling, days) == NULL;
    return tell(
        telling, "%s %s, %s %s%s", tell_is(telling, series->column, TRUE), tell_point(series, last, 1),
        is_fair ? tell(telling, "%s from", tell_difference(telling, series->column, &last->value, &before))
                : "against",
        tell_number(telling, series->column, &before),
        is_fair ? telling->baseline.words
                : tell(telling, " in a part of the period%s", telling->baseline.words));
}

/* What follows the subject, for the whole periods from `first` to `last`. */
static const char *
tell_course(const TimeSeries *series, const Point *first, const Point *last)
{
    const Telling *telling = series->telling;
    guint highs = 0;
    guint lows = 0;
    const Point *peak = find_extreme(first, last, 1, &highs);
    const Point *low = find_extreme(first, last, -1, &lows);
    const char *is = tell_is(telling, series->column, TRUE);
    gboolean has_gaps = steps_between(series, first, last) > (double)(last - first);
    /* A part of a period may be higher already. */
    gboolean is_peak =
        decimal_compare(
            &peak->value,
            &find_extreme(series->points, series->points + series->count - 1, 1, &(guint){ 0 })->value) == 0;
    const char *peak_words = is_peak && decimal_compare(&peak->value, &first->value) != 0 &&
                                     decimal_compare(&peak->value, &last->value) != 0
                                 ? tell(telling, ", with a peak of %s", tell_point(series, peak, highs))
                                 : "";
    const char *latest = tell_latest_change(series, last);
    if (latest != NULL)
        return latest;
    if (first == last)
        return tell(telling, "%s %s", is, tell_point(series, last, 1));
    double highest = decimal_to_double(&peak->value);
    double lowest = decimal_to_double(&low->value);
    if (highest == lowest)
        return tell(telling, "%s %s in each %s%s", is, tell_number(telling, series->column, &peak->value),
                    time_unit_names[series->unit], has_gaps ? " that has rows" : "");

    int direction = decimal_compare(&last->value, &first->value);
    double steadiness = last == first + 1 ? direction : correlation(series, first, last);
    gboolean is_flat =
        last > first + 1 && !has_gaps && highest - lowest <= FLAT * MAX(fabs(highest), fabs(lowest));
    double distance = fabs(decimal_to_double(&last->value) - decimal_to_double(&first->value));
    if (!is_flat && direction * steadiness >= STEADY && distance >= LEAST_DISTANCE * (highest - lowest))
        return tell(telling, "%s from %s to %s (%s)%s", direction > 0 ? "rose" : "fell",
                    tell_point(series, first, 1), tell_point(series, last, 1),
                    tell_difference(telling, series->column, &last->value, &first->value), peak_words);
    if (is_flat)
        return tell(telling, "held steady between %s and %s",
                    tell_number(telling, series->column, &low->value),
                    tell_number(telling, series->column, &peak->value));
    const char *range =
        tell(telling, "%s %s", is_peak ? "peaked at" : "reached", tell_point(series, peak, highs));
    if (!has_gaps)
        range = tell(telling, "%s, and %s lowest at %s", range, is, tell_point(series, low, lows));
    gboolean names_last = last == peak || (last == low && !has_gaps) || series->is_summed ||
                          table_find_use(telling->display, USE_RUNNING, (int)series->column) >= 0;
    return names_last ? range
                      : tell(telling, "%s. The latest figure is %s", range, tell_point(series, last, 1));
}

static const char *
tell_running(const TimeSeries *series, const Point *last)
{
    const Telling *telling = series->telling;
    int running = table_find_use(telling->display, USE_RUNNING, (int)series->column);
    if (running < 0 || rows_cell(telling->rows, last->row, running)->text == NULL)
        return NULL;
    return tell(telling, "By the end of %s, the %s stood at %s.", last->name, telling->subjects[running].name,
                tell_cell(telling, last->row, running));
}

static void
append_caveats(const TimeSeries *series, const Point *first, const Point *last, GString *text)
{
    const Telling *telling = series->telling;
    const Point *end = series->points + series->count - 1;
    double gaps = steps_between(series, series->points, end) - (series->count - 1);
    if (gaps > 0)
        g_string_append_printf(text, " %s %s%s in between %s no figure.", tell_count(telling, (gsize)gaps),
                               time_unit_names[series->unit], gaps == 1 ? "" : "s",
                               gaps == 1 ? "has" : "have");
    if (first > series->points)
        g_string_append_printf(text, " %s (%s) %s.", tell_capital(telling, first[-1].name),
                               tell_number(telling, series->column, &first[-1].value), first[-1].shortfall);
    if (last < end)
        g_string_append_printf(text, " %s (%s) %s.", tell_capital(telling, last[1].name),
                               tell_number(telling, series->column, &last[1].value), last[1].shortfall);
}

/* The one dimension that is a time, or -1. `*others` is how many more dimensions there are. */
static int
find_time(const Display *display, guint *others)
{
    int time = -1;
    for (guint i = 0; i < display->count; i++) {
        const DisplayColumn *column = &display->columns[i];
        gboolean is_time = column->format.kind == FORMAT_PERIOD ||
                           (column->format.kind == FORMAT_DATE && !display->lists_rows);
        if (column->use == USE_DIMENSION && is_time && time < 0)
            time = (int)i;
        else
            *others += column->use == USE_DIMENSION;
    }
    return time;
}

const char *
tell_trend(const Telling *telling, guint column)
{
    const Display *display = telling->display;
    guint others = 0;
    int time = find_time(display, &others);
    gboolean is_unbroken =
        display->is_whole || (telling->is_from_top && telling->sorted_by == time && others == 0);
    if (time < 0 || !is_unbroken || telling->rows->truncated ||
        (others > 0 && !display->columns[column].adds_up))
        return NULL;
    const Format *format = &display->columns[time].format;
    TimeSeries series = { telling, column, format->kind == FORMAT_PERIOD ? format->unit : UNIT_DAY,
                          others > 0 };
    if (!read_series(&series, time))
        return NULL;

    const Point *first = series.points;
    const Point *last = first + series.count - 1;
    while (first <= last && first->shortfall != NULL)
        first++;
    while (first <= last && last->shortfall != NULL)
        last--;
    const char *subject =
        tell(telling, "%s%s", series.is_summed ? "in all, " : "", tell_subject(telling, column));
    g_autoptr(GString) text = g_string_new(tell_capital(telling, subject));
    if (first > last) {
        g_string_append_printf(text, " %s %s, which %s.", tell_is(telling, column, FALSE),
                               tell_point(&series, last, 1), last->shortfall);
        return tell(telling, "%s", text->str);
    }
    g_string_append_printf(text, " %s.", tell_course(&series, first, last));
    const char *more =
        series.is_summed ? tell_overall_leader(telling, column, time) : tell_running(&series, last);
    if (more != NULL)
        g_string_append_printf(text, " %s", more);
    append_caveats(&series, first, last, text);
    return tell(telling, "%s", text->str);
}
