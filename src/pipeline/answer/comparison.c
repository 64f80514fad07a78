/* Sentences on a measure against its earlier value. */
#include <math.h>

#include "pipeline/answer/telling.h"
#include "semantic/baseline.h"

/* A rise from next to nothing is told as an amount. */
#define LARGEST_PERCENT 1000

static Decimal
difference_of(const Decimal *now, const Decimal *before)
{
    Decimal difference = *before;
    difference.is_negative = !before->is_negative && before->digits[0] != '\0';
    if (!decimal_add(&difference, now))
        decimal_of_double(decimal_to_double(now) - decimal_to_double(before), &difference);
    return difference;
}

const char *
tell_difference(const Telling *telling, guint column, const Decimal *now, const Decimal *before)
{
    const Format *format = &telling->display->columns[column].format;
    Decimal size = difference_of(now, before);
    if (size.digits[0] == '\0')
        return "unchanged";
    const char *direction = size.is_negative ? "down" : "up";
    size.is_negative = FALSE;
    if (format->kind == FORMAT_PERCENT) {
        const char *points = tell_number(telling, column, &size);
        return tell(telling, "%s %.*s percentage point%s", direction, (int)strcspn(points, "%"), points,
                    g_str_equal(points, "1%") ? "" : "s");
    }
    double base = decimal_to_double(before);
    double percent = base > 0 ? 100 * decimal_to_double(&size) / base : INFINITY;
    gboolean is_whole_number =
        format->kind == FORMAT_COUNT || (format->kind == FORMAT_NUMBER && format->decimals == 0);
    gboolean has_base =
        percent < LARGEST_PERCENT && !now->is_negative && !(is_whole_number && base < SMALLEST_COUNT_BASE);
    return tell(telling, "%s %s", direction,
                has_base ? tell_percent(telling, percent) : tell_number(telling, column, &size));
}

const char *
tell_unfairness(const Telling *telling, guint column)
{
    if (!telling->subjects[column].grows)
        return NULL;
    DayRange days = telling->period.days;
    DayRange before = telling->baseline.days;
    /* A period that runs to today is set against as much of an earlier one. */
    const char *shortfall =
        days.until == telling->today + 1 && days.until - days.from > 1 ? NULL : tell_shortfall(telling, days);
    if (shortfall != NULL)
        return tell(telling, "The later period %s.", shortfall);
    shortfall = tell_shortfall(telling, before);
    if (shortfall != NULL)
        return tell(telling, "The earlier period %s.", shortfall);
    double length = (double)days.until - days.from;
    double other = (double)before.until - before.from;
    gboolean are_closed = days.from != 0 && days.until != 0 && before.from != 0 && before.until != 0;
    return are_closed && fabs(length - other) > 0.15 * MAX(length, other)
               ? "The two periods differ in length."
               : NULL;
}

const char *
tell_comparison(const Telling *telling, guint column, const Decimal *now, const Decimal *before)
{
    const char *unfairness = tell_unfairness(telling, column);
    const char *level = tell(telling, "%s %s %s%s", tell_capital(telling, tell_subject(telling, column)),
                             tell_is(telling, column, telling_is_past(telling)),
                             tell_number(telling, column, now), tell_when(telling));
    const char *earlier = tell(telling, "%s%s", tell_number(telling, column, before),
                               *telling->baseline.words != '\0' ? telling->baseline.words : " before");
    if (unfairness != NULL)
        return tell(telling, "%s, against %s. %s", level, earlier, unfairness);
    return tell(telling, "%s, %s from %s.", level, tell_difference(telling, column, now, before), earlier);
}

/* "The largest rise was in Spain (+€120)", or NULL if no one row has that. */
static const char *
tell_mover(const Telling *telling, guint column, guint earlier, int sign)
{
    Decimal most = { 0 };
    gssize found = -1;
    for (gsize row = 0; row < telling->rows->row_count; row++) {
        Decimal now;
        Decimal before;
        if (!table_number(telling->rows, row, column, &now) ||
            !table_number(telling->rows, row, earlier, &before))
            continue;
        Decimal difference = difference_of(&now, &before);
        int order = sign * decimal_compare(&difference, &most);
        found = order > 0 ? (gssize)row : order == 0 ? -1 : found;
        most = order > 0 ? difference : most;
    }
    if (found < 0)
        return NULL;
    Decimal now;
    Decimal before;
    table_number(telling->rows, found, column, &now);
    table_number(telling->rows, found, earlier, &before);
    return tell(telling, "%s %s most, from %s to %s", tell_row_name(telling, found, -1),
                sign > 0 ? "rose" : "fell", tell_number(telling, column, &before),
                tell_number(telling, column, &now));
}

const char *
tell_movers(const Telling *telling, guint column)
{
    const Display *display = telling->display;
    int earlier = table_find_use(display, USE_EARLIER, (int)column);
    if (earlier < 0 || !display->is_whole)
        return NULL;
    Decimal now;
    Decimal before;
    const char *overall = table_total(display, telling->rows, column, &now) &&
                                  table_total(display, telling->rows, earlier, &before)
                              ? tell_comparison(telling, column, &now, &before)
                              : NULL;
    const char *unfairness = tell_unfairness(telling, column);
    const char *rise = unfairness == NULL ? tell_mover(telling, column, earlier, 1) : NULL;
    const char *fall = unfairness == NULL ? tell_mover(telling, column, earlier, -1) : NULL;
    if (rise == NULL && fall == NULL)
        return overall;
    const char *movers = rise != NULL && fall != NULL ? tell(telling, "%s; %s", rise, fall)
                         : rise != NULL               ? rise
                                                      : fall;
    return overall != NULL
               ? tell(telling, "%s %s.", overall, tell_capital(telling, movers))
               : tell(telling, "In %s%s, %s.", tell_subject(telling, column), tell_when(telling), movers);
}

gboolean
outcome_is_uneven(const Outcome *outcome)
{
    if (outcome->query == NULL || !query_has_baseline(outcome->query) || query_grain(outcome->query) != NULL)
        return FALSE;
    g_autoptr(Arena) arena = arena_new();
    const Telling telling = telling_of(arena, outcome);
    for (guint i = 0; i < outcome->display->count; i++) {
        if (outcome->display->columns[i].use == USE_MEASURE && tell_unfairness(&telling, i) != NULL)
            return TRUE;
    }
    return FALSE;
}
