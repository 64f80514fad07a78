/*
 * What users said of answers, and what administrators made of it. chat/review.h changes it. As JSON, which
 * the caller frees, one is {id, answer_id, user, source, question, sql, verdict: "right" or "wrong",
 * corrected_sql, comment, stands_alone, state, example_question, example_sql, reviewer, created_at,
 * reviewed_at}. Where `stands_alone` is false, the question means nothing without what came before it.
 */
#pragma once

#include "base/json.h"
#include "store/chat/turns.h"

/*
 * {feedback: […], next}, newest first. `state` is "open", "approved", "dismissed" or "retired". `after` is
 * the `next` of the page before, which is null on the last. Both may be NULL. Feedback on uploads is left
 * out, as it is not for administrators to read.
 */
json_object *feedback_list(Store *store, const char *state, const char *after, guint limit, GError **error);

json_object *feedback_get(Store *store, const char *id, GError **error);

typedef struct {
    const char *answer_id;
    const char *user;    /* who got the answer; their new feedback replaces any that is unreviewed */
    const char *verdict; /* "right" or "wrong" */
    const char *sql;     /* what it should have been, or NULL */
    const char *comment; /* or NULL */
} Opinion;

json_object *feedback_add(Store *store, const Opinion *opinion, const Asked *asked, GError **error);

typedef struct {
    const char *question;
    const char *key; /* the same for two wordings that count as one question */
    const char *sql;
    const char *source;
    gboolean keeps_meaning; /* it stands for the Query of the answer, and not for the dates in its SQL */
} NewExample;

/* Sets `*meaning` to that of the answer, for the caller to free: see pipeline/saved.h. It may be NULL. */
gboolean feedback_meaning(Store *store, const char *id, char **meaning, GError **error);

/* Makes the feedback an approved example, and retires the source's other example with the same key. */
gboolean feedback_approve(Store *store, const char *id, const char *reviewer, const NewExample *example,
                          GError **error);

/* Moves feedback from one state to another. Fails with ERROR_CONFLICT if it is in neither. */
json_object *feedback_move(Store *store, const char *id, const char *reviewer, const char *from,
                           const char *to, GError **error);

/* A source's examples, newest first: the question, the SQL, and the meaning or NULL. */
StoreRows *feedback_examples(Store *store, const char *source, GError **error);

/* A text that changes whenever feedback_examples() would, and is cheaper to get. The caller frees it. */
char *feedback_examples_version(Store *store, const char *source, GError **error);
