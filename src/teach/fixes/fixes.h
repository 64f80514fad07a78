/*
 * Finds what a question and its right SQL teach beyond those very words: a measure, a named or a default
 * filter, another name, a key or a join path. It guesses, and keeps the guess with which the planner gives
 * the same rows.
 */
#pragma once

#include "teach/shelf.h"

#define FIXES_SECONDS 15    /* for one question */
#define FIXES_MAX_TRIALS 60 /* sets of guesses, with the usual ways and again with the query's own */
#define FIXES_MAX_PHRASES 2 /* runs of unknown words in one question */

#define RECURRING_MAX_RUNS 500 /* the newest answers by a model that are read */
#define RECURRING_LEAST_RUNS 3
#define RECURRING_SECONDS 45

typedef struct {
    const char *question;
    const char *sql;
    gint64 at; /* when the SQL was right for it, as a time of the store */
} SolvedQuestion;

/* Records with their evidence, perhaps none. The evidence quotes no question. Nothing is saved. */
GPtrArray *fixes_find(const Shelf *shelf, const SolvedQuestion *solved);

/* Whether the planner would give the rows of the SQL, if `records` were accepted. */
gboolean fixes_reproduce(const Shelf *shelf, const GPtrArray *records, const SolvedQuestion *solved);

/*
 * Saves what fixes_find() gives as suggestions, and tells whether there were any. The example stands even if
 * it fails.
 */
gboolean fixes_propose(const Teacher *teacher, const SolvedQuestion *solved);

/*
 * Suggests meanings for words that only a model could answer, where several of its answers agree on what they
 * mean.
 */
Lesson *fixes_propose_recurring(const Teacher *teacher, GError **error);
