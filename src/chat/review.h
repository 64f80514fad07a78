/*
 * Takes feedback on an answer, and lets an administrator make a verified example of it. Each function returns
 * the feedback in the form of store/chat/feedback.h.
 */
#pragma once

#include "pipeline/services.h"
#include "store/chat/feedback.h"

/*
 * Stores feedback. "Wrong" also drops the answer from the cache. Corrected SQL is checked against the source
 * as `user`, so this may wait.
 */
json_object *review_submit(Services *services, User user, const Opinion *opinion, Deadline deadline,
                           GError **error);

/* An administrator's decision on one piece of feedback. The caller has checked that they are one. */
typedef struct {
    const char *feedback_id;
    User reviewer;
    const char *question; /* for the example; NULL takes the one that was asked */
    const char *sql;      /* NULL takes the correction, or else the SQL of an answer that was right */
} Decision;

/*
 * Makes it an example, in place of any other for the same question. It may wait on the source, which must
 * accept the SQL from the reviewer.
 */
json_object *review_approve(Services *services, const Decision *decision, Deadline deadline, GError **error);

/* The SQL that is approved if the decision names none; or NULL. */
const char *review_proposed_sql(json_object *feedback);

/* Closes open feedback with no example. */
json_object *review_dismiss(Services *services, const Decision *decision, GError **error);

/* Takes an approved example out of use. */
json_object *review_retire(Services *services, const Decision *decision, GError **error);
