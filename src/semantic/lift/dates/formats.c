/* Takes a time apart, and writes it out as the engines' formats do. */
#include "base/text.h"
#include "semantic/lift/dates/scalar.h"

Scalar
time_field(Scalar time, const char *field)
{
    static const char *const fields[] = { "year",   "quarter", "month",  "day",        "hour",      "minute",
                                          "second", "dow",     "isodow", "weekday",    "dayofweek", "doy",
                                          "week",   "isoyear", "epoch",  "year_month", NULL };
    if (time.kind == SCALAR_SPAN && time.months == 0 && g_ascii_strcasecmp(field, "epoch") == 0)
        return scalar_number(time.number, FALSE);
    time = scalar_to_time(time);
    int index = text_choice(g_str_equal(field, "dayofmonth") ? "day" : field, fields);
    if (time.kind != SCALAR_TIME || index < 0)
        return (Scalar){ 0 };
    Day day = day_of_seconds(time.number);
    GDate date = day_date(day);
    int second = (int)(time.number - seconds_of_day(day));
    int weekday = g_date_get_weekday(&date);
    const gint64 values[] = { day_year(day),
                              (day_month(day) + 2) / 3,
                              day_month(day),
                              g_date_get_day(&date),
                              second / 3600,
                              second / 60 % 60,
                              second % 60,
                              weekday % 7,
                              weekday,
                              weekday - 1,
                              weekday % 7 + 1,
                              g_date_get_day_of_year(&date),
                              g_date_get_iso8601_week_of_year(&date),
                              day_year(day_start_of(day, UNIT_WEEK) + 3),
                              (gint64)time.number,
                              100 * day_year(day) + day_month(day) };
    return scalar_number((double)values[index], TRUE);
}

/* One code of a format. */
typedef struct {
    const char *code;
    const char *field;
    int width; /* of digits, or of a name; 0 for as many as it has */
    const char *const *names;
} TimeCode;

static Scalar
write_time(Scalar time, const char *format, const TimeCode *const *tables, const char *code_starts)
{
    time = scalar_to_time(time);
    g_autoptr(GString) text = g_string_new(NULL);
    gboolean is_quoted = FALSE;
    while (time.kind == SCALAR_TIME && *format != '\0') {
        const TimeCode *found = NULL;
        for (const TimeCode *const *table = tables; !is_quoted && *table != NULL; table++) {
            for (const TimeCode *code = *table; found == NULL && code->code != NULL; code++)
                found = g_str_has_prefix(format, code->code) ? code : NULL;
        }
        if (found == NULL && !is_quoted && strchr(code_starts, *format) != NULL)
            return (Scalar){ 0 };
        gint64 number =
            found != NULL && found->field != NULL ? (gint64)time_field(time, found->field).number : 0;
        if (found == NULL && *format == '"')
            is_quoted = !is_quoted;
        else if (found == NULL)
            g_string_append_c(text, *format);
        else if (found->names != NULL)
            g_string_append_printf(text, "%.*s", found->width > 0 ? found->width : -1,
                                   found->names[number - 1]);
        else if (found->field != NULL)
            g_string_append_printf(text, "%0*" G_GINT64_FORMAT, found->width, number);
        format += found != NULL ? strlen(found->code) : 1;
    }
    return time.kind == SCALAR_TIME ? scalar_text(text->str) : time;
}

Scalar
time_format(Scalar time, const char *format, gboolean has_names)
{
    static const TimeCode common[] = { { "%Y", "year", 4 },   { "%m", "month", 2 },
                                       { "%d", "day", 2 },    { "%H", "hour", 2 },
                                       { "%S", "second", 2 }, { "%w", "dow", 1 },
                                       { "%j", "doy", 3 },    { NULL } };
    static const TimeCode of_digits[] = { { "%M", "minute", 2 }, { "%s", "epoch" }, { NULL } };
    static const TimeCode of_names[] = { { "%M", "month", 0, month_names },
                                         { "%b", "month", 3, month_names },
                                         { "%W", "isodow", 0, weekday_names },
                                         { "%a", "isodow", 3, weekday_names },
                                         { "%c", "month" },
                                         { "%i", "minute", 2 },
                                         { "%s", "second", 2 },
                                         { "%x", "isoyear", 4 },
                                         { "%v", "week", 2 },
                                         { NULL } };
    return write_time(time, format,
                      (const TimeCode *const[]){ common, has_names ? of_names : of_digits, NULL }, "%");
}

Scalar
time_to_char(Scalar time, const char *format)
{
    static const TimeCode codes[] = { { "FM" },
                                      { "YYYY", "year", 4 },
                                      { "IYYY", "isoyear", 4 },
                                      { "MM", "month", 2 },
                                      { "DD", "day", 2 },
                                      { "HH24", "hour", 2 },
                                      { "MI", "minute", 2 },
                                      { "SS", "second", 2 },
                                      { "IW", "week", 2 },
                                      { "ID", "isodow" },
                                      { "Q", "quarter" },
                                      { "Month", "month", 0, month_names },
                                      { "Mon", "month", 3, month_names },
                                      { "Day", "isodow", 0, weekday_names },
                                      { "Dy", "isodow", 3, weekday_names },
                                      { NULL } };
    return write_time(time, format, (const TimeCode *const[]){ codes, NULL }, G_CSET_A_2_Z G_CSET_a_2_z);
}
