/* What the owner of a report has chosen: its title, its times, and the condition of an alert. */
#pragma once

#include "base/json.h"

#define REPORT_TITLE_MAX_CHARS 200
#define REPORT_LAST_DAY 28 /* every month has it */

typedef enum {
    EVERY_QUARTER_HOUR,
    EVERY_HOUR,
    EVERY_DAY,
    EVERY_WEEKDAY,
    EVERY_WEEK,
    EVERY_MONTH,
    EVERY_CRON
} Every;
typedef enum { ALERT_NONE, ALERT_ABOVE, ALERT_BELOW, ALERT_ROWS } AlertKind;

/* The texts are borrowed. static/openapi.json describes each member. */
typedef struct {
    const char *title;
    Every every;
    int hour, minute;
    int weekday; /* from 1 for Monday */
    int day;
    const char *cron;
    const char *time_zone;
    gboolean csv;
    AlertKind alert;
    double bound;          /* NAN if there is none */
    const char *column;    /* the name of the one that `bound` is for, or NULL for the first measure */
    const char *condition; /* the alert in words, which Rowsay writes */
} ReportChoices;

/* The body of a request that makes or changes a report. What it leaves out stays as it is. */
typedef struct {
    const char *board_id;
    const char *answer_id;
    ReportChoices choices;
    json_object *to;       /* an array of users' names and addresses, or NULL */
    json_object *channels; /* an array of names, or NULL */
    gboolean paused;
} ReportRequest;

/* Those of a stored report's `choices`; for NULL, those that a new report starts with. */
ReportChoices choices_from_json(json_object *stored);

/* Leaves out what has no bearing, such as the weekday of a daily report. The caller frees it. */
json_object *choices_to_json(const ReportChoices *choices);

/* Lays `body` over `request`. Only a new report takes a board or an answer. An ERROR_BAD_REQUEST names the
 * fault. */
gboolean report_request_read(json_object *body, gboolean is_new, ReportRequest *request, GError **error);

/* The caller frees each of these. */
char *choices_cron(const ReportChoices *choices);
char *choices_times_in_words(const ReportChoices *choices); /* "Every Monday at 08:00, Europe/Madrid" */
