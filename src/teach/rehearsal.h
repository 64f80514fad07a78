/* Tries questions for a teacher: with no model, no cache and no record of a run. */
#pragma once

#include "planner/planner.h"
#include "teach/teach.h"

#define REHEARSAL_SECONDS 10 /* for one query */

/* For the day of `at`, a time of the store, so that "last month" means what it meant then. */
QueryContext *rehearsal_context(const Teacher *teacher, const Registry *registry, gint64 at);

/* Each result lives in the context's arena. */
const Plan *rehearsal_plan(QueryContext *context, const char *question);

/* The same after a yes, where the planner asks whether it has understood. */
const Plan *rehearsal_confirmed_plan(QueryContext *context, const char *question);

/* The char * that `plan` lacks: runs of unknown words, and words that merely resemble a stored value. */
List rehearsal_missing_words(QueryContext *context, const char *question, const Plan *plan);

/* NULL for a NULL `query`, and for one that does not compile. */
const char *rehearsal_sql(QueryContext *context, const Query *query);

/* What the planner would run, or NULL. */
const char *rehearsal_planned_sql(QueryContext *context, const char *question);

/* At most `max_rows`, or with 0 as many as the source allows. */
Rows *rehearsal_rows(const Teacher *teacher, Registry *registry, const char *sql, guint max_rows,
                     GError **error);

/* Whether `found` has all that `approved` has, with perhaps more columns. FALSE if either is NULL or cut. */
gboolean rehearsal_agrees(const Rows *approved, const Rows *found);

/* The stems of its words, each between spaces, so that strstr() finds a phrase in a question. */
const char *rehearsal_stems(Arena *arena, const char *text);
