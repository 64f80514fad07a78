/*
 * Runs a source's examples again, and tells what changed. No rows are kept. An example's SQL is compared with
 * Rowsay's own reading of its question on the same data, so data that grows changes nothing.
 */
#pragma once

#include "semantic/query.h"
#include "teach/shelf.h"

#define REGRESSION_MAX_EXAMPLES 500 /* in one run; those that have waited longest go first */
#define REGRESSION_SECONDS 120

/* The worst first. */
typedef enum {
    VERDICT_BROKEN,  /* its SQL no longer runs */
    VERDICT_DIFFERS, /* Rowsay's reading gave its rows, and now gives others */
    VERDICT_LOST,    /* Rowsay's reading gave its rows, and now there is none */
    VERDICT_COLUMNS, /* its SQL gives other columns */
    VERDICT_SLOW,    /* it ran out of time, so nothing is known */
    VERDICT_WAITING, /* it has not been run yet */
    VERDICT_ALONE,   /* it runs, and only its SQL answers the question */
    VERDICT_HOLDS,   /* it runs, and Rowsay's reading gives the same rows */
} ExampleVerdict;

extern const char *const example_verdict_names[];

/* It owns all its members. */
typedef struct {
    Record *record; /* with no id if it is from app-schema.md, which has a `place`, or from feedback */
    char *meaning;  /* see pipeline/saved.h; or NULL */
    gint64 at;      /* whose day its dates go by */
    char *digest;
    json_object *result; /* as store/teaching/regression_table.h has it; or NULL */
} RegressionCase;

/* The RegressionCases that the teacher may read. */
GPtrArray *regression_cases(const Shelf *shelf, GError **error);

ExampleVerdict regression_verdict(json_object *baseline, json_object *outcome);

/*
 * The SQL of Rowsay's own reading, in a context for the case's day; or NULL. It fails if a saved Query is
 * broken.
 */
gboolean regression_reading(QueryContext *context, const RegressionCase *example, const char **sql,
                            GError **error);

/*
 * Runs them, for a teacher who sees the whole source, and stores what came of it. From each example that is
 * new it also proposes fixes. It fails if the source or the store does.
 */
gboolean regression_run(const Teacher *teacher, GError **error);
