#include "jobs/reports/choices.h"

#include <math.h>

#include "base/calendar.h"
#include "base/error.h"
#include "base/fields.h"
#include "base/regex.h"
#include "base/text.h"

static const char *const every_names[] = { "15 minutes", "hour",  "day",  "weekday",
                                           "week",       "month", "cron", NULL };
static const char *const alert_names[] = { "none", "above", "below", "rows", NULL };

/* Each reader leaves its value alone if `text` is NULL. */

static gboolean
read_choice(const char *field, const char *text, const char *const *names, int *choice, GError **error)
{
    if (text == NULL || (*choice = text_choice(text, names)) >= 0)
        return TRUE;
    g_autofree char *known = g_strjoinv(", ", (GStrv)names);
    return fail_with(error, ERROR_BAD_REQUEST, "\"%s\" must be one of %s", field, known);
}

static gboolean
read_time(const char *text, ReportChoices *choices, GError **error)
{
    static Regex time_of_day = REGEX("\\A([01]?[0-9]|2[0-3]):([0-5][0-9])\\z");
    if (text == NULL)
        return TRUE;
    g_auto(GStrv) parts = regex_groups(&time_of_day, text);
    if (parts == NULL)
        return fail_with(error, ERROR_BAD_REQUEST, "\"at\" must be a time of day, from 00:00 to 23:59");
    choices->hour = (int)g_ascii_strtoll(parts[1], NULL, 10);
    choices->minute = (int)g_ascii_strtoll(parts[2], NULL, 10);
    return TRUE;
}

/* The choices that JSON gives as words. */
typedef struct {
    const char *every, *at, *weekday, *alert;
} ChoiceWords;

static gboolean
read_words(ChoiceWords words, ReportChoices *choices, GError **error)
{
    int every = (int)choices->every, weekday = choices->weekday - 1, alert = (int)choices->alert;
    if (!read_choice("every", words.every, every_names, &every, error) ||
        !read_choice("weekday", words.weekday, weekday_names, &weekday, error) ||
        !read_choice("alert", words.alert, alert_names, &alert, error))
        return FALSE;
    choices->every = (Every)every;
    choices->weekday = weekday + 1;
    choices->alert = (AlertKind)alert;
    return read_time(words.at, choices, error);
}

ReportChoices
choices_from_json(json_object *stored)
{
    json_object *bound = json_get(stored, "bound");
    ReportChoices choices = { .title = json_get_string(stored, "title"),
                              .every = EVERY_DAY,
                              .hour = 8,
                              .weekday = 1,
                              .day = MAX(1, (int)json_get_int(stored, "day")),
                              .cron = json_get_string(stored, "cron"),
                              .time_zone = json_get_string(stored, "time_zone"),
                              .csv = json_get_bool(stored, "csv"),
                              .bound = bound != NULL ? json_object_get_double(bound) : NAN,
                              .column = json_get_string(stored, "column"),
                              .condition = json_get_string(stored, "condition") };
    const ChoiceWords words = { json_get_string(stored, "every"), json_get_string(stored, "at"),
                                json_get_string(stored, "weekday"), json_get_string(stored, "alert") };
    read_words(words, &choices, NULL);
    return choices;
}

static gboolean
has_bound(const ReportChoices *choices)
{
    return choices->alert == ALERT_ABOVE || choices->alert == ALERT_BELOW;
}

/* With as few digits as read back the same: 0.1, and not 0.10000000000000001. */
static json_object *
number_to_json(double number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(text, sizeof text, "%.15g", number);
    return g_ascii_strtod(text, NULL) == number ? json_object_new_double_s(number, text)
                                                : json_object_new_double(number);
}

json_object *
choices_to_json(const ReportChoices *choices)
{
    g_autofree char *at = g_strdup_printf("%02d:%02d", choices->hour, choices->minute);
    json_object *json = json_object_new_object();
    json_set_string(json, "title", choices->title);
    json_set_string(json, "every", every_names[choices->every]);
    json_set_string(json, "at", choices->every >= EVERY_DAY && choices->every <= EVERY_MONTH ? at : NULL);
    json_set_string(json, "weekday",
                    choices->every == EVERY_WEEK ? weekday_names[choices->weekday - 1] : NULL);
    json_set(json, "day", choices->every == EVERY_MONTH ? json_object_new_int(choices->day) : NULL);
    json_set_string(json, "cron", choices->every == EVERY_CRON ? choices->cron : NULL);
    json_set_string(json, "time_zone", choices->time_zone);
    json_set_bool(json, "csv", choices->csv);
    json_set_string(json, "alert", alert_names[choices->alert]);
    json_set(json, "bound", has_bound(choices) ? number_to_json(choices->bound) : NULL);
    json_set_string(json, "column", has_bound(choices) ? choices->column : NULL);
    json_set_string(json, "condition", choices->alert != ALERT_NONE ? choices->condition : NULL);
    return json;
}

static gboolean
check_choices(const ReportChoices *choices, GError **error)
{
    if (choices->every == EVERY_CRON && choices->cron == NULL)
        return fail_with(error, ERROR_BAD_REQUEST, "\"cron\" is missing or empty");
    if (choices->day > REPORT_LAST_DAY)
        return fail_with(error, ERROR_BAD_REQUEST, "\"day\" must be from 1 to %d, so that every month has it",
                         REPORT_LAST_DAY);
    if (has_bound(choices) && isnan(choices->bound))
        return fail_with(error, ERROR_BAD_REQUEST,
                         "an alert on a figure needs a \"bound\", the number to compare it with");
    return TRUE;
}

gboolean
report_request_read(json_object *body, gboolean is_new, ReportRequest *request, GError **error)
{
    ReportChoices *choices = &request->choices;
    ChoiceWords words = { 0 };
    const char *cron = NULL;
    gint64 day = choices->day;
    const Field fields[] = {
        { "board_id", .text = &request->board_id },
        { "answer_id", .text = &request->answer_id },
        /* A change takes those from here on. */
        { "title", .text = &choices->title },
        { "every", .text = &words.every },
        { "at", .text = &words.at },
        { "weekday", .text = &words.weekday },
        { "day", .position = &day },
        { "cron", .text = &cron },
        { "time_zone", .text = &choices->time_zone },
        { "to", .names = &request->to },
        { "channels", .names = &request->channels },
        { "csv", .flag = &choices->csv },
        { "alert", .text = &words.alert },
        { "bound", .number = &choices->bound },
        { "column", .text = &choices->column },
        { "paused", .flag = &request->paused },
        { NULL },
    };
    if (!fields_read_object(body, is_new ? fields : fields + 2, error))
        return FALSE;
    if (is_new && (request->board_id == NULL) == (request->answer_id == NULL))
        return fail_with(error, ERROR_BAD_REQUEST, "give either \"board_id\" or \"answer_id\"");
    choices->day = (int)day;
    if (cron != NULL) {
        choices->cron = cron;
        choices->every = EVERY_CRON;
    }
    return read_words(words, choices, error) && check_choices(choices, error);
}

char *
choices_cron(const ReportChoices *choices)
{
    int minute = choices->minute, hour = choices->hour;
    switch (choices->every) {
    case EVERY_QUARTER_HOUR:
        return g_strdup("*/15 * * * *");
    case EVERY_HOUR:
        return g_strdup("0 * * * *");
    case EVERY_DAY:
        return g_strdup_printf("%d %d * * *", minute, hour);
    case EVERY_WEEKDAY:
        return g_strdup_printf("%d %d * * mon-fri", minute, hour);
    case EVERY_WEEK:
        return g_strdup_printf("%d %d * * %d", minute, hour, choices->weekday);
    case EVERY_MONTH:
        return g_strdup_printf("%d %d %d * *", minute, hour, choices->day);
    case EVERY_CRON:
        break;
    }
    return g_strdup(choices->cron);
}

char *
choices_times_in_words(const ReportChoices *choices)
{
    g_autofree char *time =
        g_strdup_printf("%02d:%02d, %s", choices->hour, choices->minute, choices->time_zone);
    switch (choices->every) {
    case EVERY_QUARTER_HOUR:
    case EVERY_HOUR:
        return g_strdup_printf("Every %s", every_names[choices->every]);
    case EVERY_DAY:
        return g_strdup_printf("Every day at %s", time);
    case EVERY_WEEKDAY:
        return g_strdup_printf("Monday to Friday at %s", time);
    case EVERY_WEEK:
        return g_strdup_printf("Every %s at %s", weekday_names[choices->weekday - 1], time);
    case EVERY_MONTH:
        return g_strdup_printf("On day %d of each month at %s", choices->day, time);
    case EVERY_CRON:
        break;
    }
    return g_strdup_printf("At the cron times %s, %s", choices->cron, choices->time_zone);
}
