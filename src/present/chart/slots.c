#include "present/chart/slots.h"

#include "present/chart/calendar.h"

#define NEARLY 1e-6
#define MOST_ADDED 100     /* empty periods before and after the rows; more would squeeze those */
#define MOST_SLOTS_A_ROW 4 /* whole minutes that are sparser than this are moments, and not periods */

static double
place_of(const Variable *variable, double value)
{
    if (variable->months > 0)
        return (double)(calendar_month(value) - calendar_month(variable->extent.low)) / variable->months;
    return (value - variable->extent.low) / variable->step;
}

static gboolean
lies_evenly(const Variable *variable)
{
    for (guint row = 0; row < variable->texts->len; row++) {
        double place = isnan(variable->values[row]) ? 0 : place_of(variable, variable->values[row]);
        if (!(fabs(place - round(place)) < NEARLY))
            return FALSE;
    }
    return TRUE;
}

/* When the clocks go back, two hours differ only in their zone, and would share a slot. */
static gboolean
has_like_times(const Variable *variable)
{
    g_autoptr(GHashTable) texts = g_hash_table_new(g_double_hash, g_double_equal);
    for (guint row = 0; row < variable->texts->len; row++) {
        const char *seen = g_hash_table_lookup(texts, &variable->values[row]);
        if (seen != NULL && !g_str_equal(seen, variable_text(variable, row)))
            return TRUE;
        if (!isnan(variable->values[row]))
            g_hash_table_insert(texts, &variable->values[row], variable->texts->pdata[row]);
    }
    return FALSE;
}

static gint64
common_divisor(gint64 a, gint64 b)
{
    return b == 0 ? a : common_divisor(b, a % b);
}

/* Dates that say nothing of their period, as from SQL's DATE_TRUNC, have the longest that fits them all. */
static void
infer_period(Variable *variable)
{
    TimeGrain grain = GRAIN_YEAR;
    gint64 apart = 0;
    for (guint row = 0; row < variable->texts->len; row++) {
        if (isnan(variable->values[row]))
            continue;
        grain = MAX(grain, calendar_grain(variable->values[row]));
        apart = common_divisor((gint64)(variable->values[row] - variable->extent.low), apart);
    }
    double span = variable->extent.high - variable->extent.low;
    if (grain <= GRAIN_MONTH)
        variable->months = grain == GRAIN_YEAR ? 12 : grain == GRAIN_QUARTER ? 3 : 1;
    else if (grain == GRAIN_DAY)
        variable->step =
            (double)time_unit_seconds(apart % time_unit_seconds(UNIT_WEEK) ? UNIT_DAY : UNIT_WEEK);
    else if (grain == GRAIN_MINUTE && (apart % time_unit_seconds(UNIT_HOUR) == 0 ||
                                       span <= (double)apart * MOST_SLOTS_A_ROW * variable->texts->len))
        variable->step = (double)apart;
}

void
slots_find(Variable *variable)
{
    const Format *format = &variable->shown.format;
    variable->months = 0;
    variable->step = 0;
    if (variable->kind == VARIABLE_STEP)
        variable->step = format->kind == FORMAT_BIN ? format->width : 1;
    else if (variable->kind != VARIABLE_TIME)
        return;
    else if (format->kind == FORMAT_DATE)
        infer_period(variable);
    else if (format->unit >= UNIT_MONTH)
        variable->months = time_unit_months(format->unit);
    else
        variable->step = (double)time_unit_seconds(format->unit);
    if (!lies_evenly(variable) || has_like_times(variable)) {
        variable->months = 0;
        variable->step = 0;
    }
}

/* The start of the period that is `count` after the one that starts at `value`. */
static double
step_on(const Variable *variable, double value, int count)
{
    return variable->months > 0 ? calendar_add_months(value, count * variable->months)
                                : value + count * variable->step;
}

static double
time_of(Day day)
{
    return day == 0 ? NAN : ((double)day - DAY_OF_EPOCH) * (double)time_unit_seconds(UNIT_DAY);
}

void
slots_fit_days(Variable *variable, const Display *display)
{
    /* A fiscal period's name does not say which days it has. */
    if (variable->shown.format.kind != FORMAT_PERIOD || variable->shown.format.is_fiscal ||
        slots_count(variable) == 0)
        return;
    variable->asked = (Extent){ time_of(display->days.from), time_of(display->days.until) };
    variable->today = time_of(display->today);
    if (!display->is_whole || isnan(variable->asked.low) || isnan(variable->asked.high))
        return;
    Extent reach = variable->extent;
    int added = 0;
    for (; added <= MOST_ADDED && step_on(variable, reach.low, -1) >= variable->asked.low; added++)
        reach.low = step_on(variable, reach.low, -1);
    for (; added <= MOST_ADDED &&
           step_on(variable, reach.high, 2) <= fmin(variable->asked.high, variable->today);
         added++)
        reach.high = step_on(variable, reach.high, 1);
    if (added <= MOST_ADDED)
        variable->extent = reach;
}

const char *
slot_shortfall(const Variable *variable, double value)
{
    if (isnan(variable->today) || isnan(value))
        return NULL;
    double end = step_on(variable, value, 1);
    if (value <= variable->today && variable->today < end && !(variable->asked.high <= variable->today))
        return "so far";
    gboolean starts_within = value < variable->asked.low && variable->asked.low < end;
    return starts_within || (value < variable->asked.high && variable->asked.high < end) ? "in part" : NULL;
}

double
slots_count(const Variable *variable)
{
    return variable->months > 0 || variable->step > 0 ? round(place_of(variable, variable->extent.high)) + 1
                                                      : 0;
}

guint
slot_of(const Variable *variable, double value)
{
    return (guint)lround(place_of(variable, value));
}

double
slot_value(const Variable *variable, guint slot)
{
    return step_on(variable, variable->extent.low, (int)slot);
}

/* Engines number weekdays differently, so only a column of names has its missing days named. */
static gboolean
names_weekdays(const Variable *variable)
{
    return variable->shown.format.kind == FORMAT_PART && variable->shown.format.part == PART_WEEKDAY &&
           !g_ascii_isdigit(variable_text(variable, 0)[0]) && variable->extent.low >= 1 &&
           variable->extent.high <= 7;
}

char *
slot_text(const Variable *variable, double value)
{
    if (names_weekdays(variable))
        return g_strdup(weekday_names[(int)value - 1]);
    if (variable->kind != VARIABLE_TIME)
        return format_number(&variable->shown.format, value);
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc((gint64)value);
    g_autofree char *in_year = g_date_time_format(time, "%m-%d %T");
    g_autofree char *text = g_strdup_printf("%04d-%s", g_date_time_get_year(time), in_year);
    return format_text(&variable->shown.format, text);
}
