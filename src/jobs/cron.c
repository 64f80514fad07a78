#include "jobs/cron.h"

#include "base/calendar.h"
#include "base/error.h"
#include "base/text.h"
#include "base/zone.h"

#define MAX_LENGTH 400
#define MINUTE G_GINT64_CONSTANT(60)
#define HOUR (60 * MINUTE)
#define DAY (24 * HOUR)
#define SEARCHED_DAYS (41 * 366) /* a leap day falls on each day of the week within 40 years */
#define SECOND_SUNDAY 7

enum { MINUTES, HOURS, DAYS, MONTHS, WEEKDAYS, FIELD_COUNT };

struct Cron {
    guint64 values[FIELD_COUNT]; /* for each field, a bit for each value that is due */
    gboolean starred[FIELD_COUNT];
    GTimeZone *zone;
};

typedef struct {
    const char *title;
    guint least;
    guint most;
    const char *const *names; /* of the values from 1 on */
} CronField;

static const CronField cron_fields[FIELD_COUNT] = {
    { "minute", 0, 59 },
    { "hour", 0, 23 },
    { "day of the month", 1, 31 },
    { "month", 1, 12, month_names },
    { "day of the week", 0, SECOND_SUNDAY, weekday_names },
};

static const char *const shorthands[][2] = {
    { "@hourly", "0 * * * *" },   { "@daily", "0 0 * * *" },   { "@midnight", "0 0 * * *" },
    { "@weekly", "0 0 * * 0" },   { "@monthly", "0 0 1 * *" }, { "@yearly", "0 0 1 1 *" },
    { "@annually", "0 0 1 1 *" },
};

static gboolean
has(const Cron *cron, int field, gint64 value)
{
    return (cron->values[field] >> value & 1) != 0;
}

static gboolean
parse_value(const CronField *field, const char *text, guint64 *value, GError **error)
{
    gsize length = strlen(text);
    for (guint i = 0; field->names != NULL && field->names[i] != NULL; i++) {
        *value = field->names == weekday_names ? (i + 1) % SECOND_SUNDAY : i + 1;
        if (length >= 3 && g_ascii_strncasecmp(text, field->names[i], length) == 0)
            return TRUE;
    }
    return g_ascii_string_to_unsigned(text, 10, field->least, field->most, value, NULL) ||
           fail_with(error, ERROR_BAD_REQUEST, "the %s must be from %u to %u%s, not \"%s\"", field->title,
                     field->least, field->most, field->names != NULL ? " or a name" : "", text);
}

/* Ends `text` at `separator`, and returns what followed; NULL if there is none. */
static char *
cut_at(char *text, char separator)
{
    char *found = strchr(text, separator);
    if (found == NULL)
        return NULL;
    *found = '\0';
    return found + 1;
}

/* An item is "*", "5" or "1-5", perhaps with a step. "5/15" runs from 5 to the end. */
static gboolean
parse_item(const CronField *field, char *item, guint64 *values, GError **error)
{
    guint64 first = field->least;
    guint64 last = field->most;
    guint64 step = 1;
    const char *step_text = cut_at(item, '/');
    if (step_text != NULL && !g_ascii_string_to_unsigned(step_text, 10, 1, field->most, &step, NULL))
        return fail_with(error, ERROR_BAD_REQUEST, "the step of the %s must be from 1 to %u, not \"%s\"",
                         field->title, field->most, step_text);

    if (!g_str_equal(item, "*")) {
        const char *last_text = cut_at(item, '-');
        if (!parse_value(field, item, &first, error) ||
            (last_text != NULL && !parse_value(field, last_text, &last, error)))
            return FALSE;
        if (last_text == NULL && step_text == NULL)
            last = first;
        if (field == &cron_fields[WEEKDAYS] && last == 0 && first > 0)
            last = SECOND_SUNDAY;
        if (last < first)
            return fail_with(error, ERROR_BAD_REQUEST, "the range %s-%s runs backwards; list two ranges",
                             item, last_text);
    }
    for (guint64 value = first; value <= last; value += step)
        *values |= G_GUINT64_CONSTANT(1) << value;
    return TRUE;
}

static gboolean
parse_fields(Cron *cron, const char *expression, GError **error)
{
    for (gsize i = 0; i < G_N_ELEMENTS(shorthands); i++) {
        if (g_ascii_strcasecmp(expression, shorthands[i][0]) == 0)
            expression = shorthands[i][1];
    }
    g_auto(GStrv) texts = g_strsplit(expression, " ", -1);
    if (g_strv_length(texts) != FIELD_COUNT)
        return fail_with(
            error, ERROR_BAD_REQUEST,
            "a cron expression has five fields (minute, hour, day of the month, month and day of "
            "the week), as in \"30 7 * * mon-fri\", or is @hourly, @daily, @weekly or @monthly");
    for (int field = 0; field < FIELD_COUNT; field++) {
        cron->starred[field] = texts[field][0] == '*';
        g_auto(GStrv) items = g_strsplit(texts[field], ",", -1);
        for (GStrv item = items; *item != NULL; item++) {
            if (!parse_item(&cron_fields[field], *item, &cron->values[field], error))
                return FALSE;
        }
    }
    cron->values[WEEKDAYS] |= cron->values[WEEKDAYS] >> SECOND_SUNDAY;
    return TRUE;
}

Cron *
cron_parse(const char *expression, const char *time_zone, GError **error)
{
    if (strlen(expression) > MAX_LENGTH)
        return fail_null(error, ERROR_BAD_REQUEST, "a cron expression has at most %d characters", MAX_LENGTH);
    g_autofree char *squeezed = text_squeeze(expression);
    g_autoptr(Cron) cron = g_new0(Cron, 1);
    if (!parse_fields(cron, squeezed, error))
        return NULL;
    cron->zone = zone_find(time_zone, error);
    return cron->zone != NULL ? g_steal_pointer(&cron) : NULL;
}

void
cron_free(Cron *cron)
{
    g_clear_pointer(&cron->zone, g_time_zone_unref);
    g_free(cron);
}

/*
 * The zone's offset from UTC at `time`.
 *
 * From here on, a "wall" time is what the zone's clocks show, counted in seconds as if it were UTC.
 */

static gint64
offset_at(const Cron *cron, gint64 time)
{
    return g_time_zone_get_offset(cron->zone,
                                  g_time_zone_find_interval(cron->zone, G_TIME_TYPE_UNIVERSAL, time));
}

/*
 * As in classic cron, if both the day of the month and the day of the week are given, either one matching is
 * enough.
 */
static gboolean
is_due_on(const Cron *cron, gint64 wall)
{
    struct tm date;
    gmtime_r(&(time_t){ wall }, &date);
    gboolean by_day = has(cron, DAYS, date.tm_mday);
    gboolean by_weekday = has(cron, WEEKDAYS, date.tm_wday);
    return has(cron, MONTHS, date.tm_mon + 1) &&
           (cron->starred[DAYS] || cron->starred[WEEKDAYS] ? by_day && by_weekday : by_day || by_weekday);
}

/*
 * The instant at which the wall time `wall` is due, if that is later than `after`; otherwise G_MAXINT64. The
 * two offsets are the zone's before and after that day, and differ if the clocks change.
 */
static gint64
due_at(const Cron *cron, gint64 wall, gint64 old_offset, gint64 new_offset, gint64 after)
{
    gint64 by_old = wall - old_offset;
    gint64 by_new = wall - new_offset;
    gboolean shown_before = by_old == by_new || offset_at(cron, by_old) == old_offset;
    gboolean shown_after = by_old != by_new && offset_at(cron, by_new) == new_offset;
    if (shown_before && by_old > after)
        return by_old;
    if (cron->starred[HOURS] ? !shown_after : shown_before)
        return G_MAXINT64;
    while (offset_at(cron, by_new) != new_offset && by_new < by_old)
        by_new += MINUTE;
    return by_new > after ? by_new : G_MAXINT64;
}

static gint64
first_due_on(const Cron *cron, gint64 midnight, gint64 after)
{
    if (!is_due_on(cron, midnight))
        return G_MAXINT64;
    gint64 old_offset = offset_at(cron, midnight - DAY);
    gint64 new_offset = offset_at(cron, midnight + 2 * DAY);
    gint64 first = G_MAXINT64;
    for (gint64 time = 0; time < DAY; time += MINUTE) {
        if (!has(cron, HOURS, time / HOUR) || !has(cron, MINUTES, time % HOUR / MINUTE))
            continue;
        gint64 due = due_at(cron, midnight + time, old_offset, new_offset, after);
        first = MIN(first, due);
    }
    return first;
}

gint64
cron_next(const Cron *cron, gint64 after)
{
    gint64 today = (after + offset_at(cron, after)) / DAY;
    for (gint64 day = today - 1; day < today + SEARCHED_DAYS; day++) {
        gint64 due = first_due_on(cron, day * DAY, after);
        if (due == G_MAXINT64)
            continue;
        /* Where the clocks go back past midnight, a day begins before the one before it has ended. */
        gint64 due_next_day = first_due_on(cron, (day + 1) * DAY, after);
        return MIN(due, due_next_day);
    }
    return CRON_NEVER;
}
