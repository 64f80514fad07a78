/* A regression suite: questions with their right SQL, and how each fared. */
#pragma once

#include "pipeline/pipeline.h"

typedef struct {
    guint line;
    json_object *given; /* the line's object, which owns the next four */
    const char *question;
    const char *right_sql;
    const char *source; /* or NULL */
    const char *hint;   /* or NULL */

    char *sql;  /* of the answer, or NULL */
    int grade;  /* a Grade, or -1 if it was not answered */
    char *miss; /* why it is not right; NULL if it is */
    guint model_calls;
    guint tokens;
    double ms;
} Case;

/* Reads JSON Lines into an array of Case. An error cites the file and the line. */
GPtrArray *suite_read(const char *path, GError **error);

typedef struct {
    const char *source; /* for cases that name none */
    const char *level;
    gboolean extra_columns; /* an answer may have more columns than the right SQL */
} Trial;

/*
 * Asks the case's question, bypassing the cache, and compares the answer's rows with those of the right SQL.
 */
void case_try(Case *tried, Services *services, const Trial *trial);

/* Totals, accuracy overall and by grade, cost, latency and each miss. */
json_object *suite_report(const GPtrArray *cases);

void suite_print_report(json_object *report);
