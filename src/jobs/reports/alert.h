/*
 * Holds a result against an alert's condition. Each row is judged by itself, and is known again at the next
 * check by its columns that are not figures. A row crosses when it meets the condition and did not at the
 * check before.
 */
#pragma once

#include "jobs/reports/choices.h"
#include "present/display.h"

typedef struct {
    char *met;       /* what the next check needs to know of this one */
    GArray *crossed; /* gsize: the rows that have crossed */
    gboolean is_met; /* by any row, whether it is new or not */
    char *column;    /* the name of the one that was held against the bound, or NULL */
    char *condition; /* "Revenue is above $1,000" */
    char *headline;  /* a sentence on the crossing; NULL if there is none */
} AlertVerdict;

/*
 * `before` is the `met` of the last check, or "". Fails with ERROR_BAD_REQUEST if the answer lacks the figure
 * that the condition is about.
 */
AlertVerdict *alert_judge(const ReportChoices *choices, json_object *answer, const char *before,
                          GError **error);
void alert_verdict_free(AlertVerdict *verdict);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AlertVerdict, alert_verdict_free)

/* Whether a bound can be set on the column. */
gboolean alert_can_watch(const Display *display, guint column);
