/* From feedback on an answer to a verified example. Each returns the feedback as store/chat/feedback.h has
 * it. */
#pragma once

#include "pipeline/services.h"
#include "store/chat/feedback.h"

/* "wrong" drops the answer from the cache. It may wait on the source, which must accept `sql` from `user`. */
json_object *review_submit(Services *services, User user, const Opinion *opinion, Deadline deadline,
                           GError **error);

/* The caller has made sure that the reviewer is an administrator. */
typedef struct {
    const char *feedback_id;
    User reviewer;
    const char *question; /* for the example; NULL takes the one that was asked, if it stands alone */
    const char *sql;      /* NULL takes the correction, or else the SQL of an answer that was right */
} Decision;

/* Makes it an example, in place of any other for the same question. It may wait on the source,
 * which must accept the SQL from the reviewer. */
json_object *review_approve(Services *services, const Decision *decision, Deadline deadline, GError **error);

/* Closes open feedback with no example. */
json_object *review_dismiss(Services *services, const Decision *decision, GError **error);

/* Takes an approved example out of use. */
json_object *review_retire(Services *services, const Decision *decision, GError **error);
