/*
 * Runs what a report sends, for one reader. The result is in the form of a board: {filters, pins}, where each
 * pin has a `title`, and an `answer` or a `failure`.
 */
#pragma once

#include "jobs/reports/audience.h"
#include "pipeline/pipeline.h"

#define REPORT_RUN_KIND "report"

/* The user, the deadline and the time zone to run `report` with. They live as long as the arguments. */
Question content_asker(json_object *report, const Account *reader, Deadline deadline);

/*
 * Fails with ERROR_FORBIDDEN if nobody can get the report any more: its board is gone or closed to its owner,
 * or it has no owner though users now sign in.
 */
gboolean content_check_standing(Services *services, json_object *report, GError **error);

/*
 * Fails with ERROR_FORBIDDEN if the board, or every source that the report draws on, is closed to `reader`.
 * This depends on no data, so the report's owner may be told.
 */
gboolean content_check_reader(Services *services, json_object *report, User reader, GError **error);

/* Runs a report's saved query, and leaves `pin` as it is. An answer with no result is an error. */
Answer *content_answer(Services *services, Question asker, json_object *pin, gboolean is_owner,
                       GError **error);

/* Content of one answer, or if that is NULL, of one failure. Takes `answer`. The caller frees the result. */
json_object *content_of_answer(json_object *answer, const GError *failure);

/*
 * Runs the report's board or its query. A query that fails is a pin's `failure`. The caller frees the result.
 */
json_object *content_run(Services *services, json_object *report, const Addressee *addressee,
                         Deadline deadline, GError **error);

/* How many pins have a `failure`. `*may_pass` says whether another try might cure one of those. */
guint content_failures(json_object *content, gboolean *may_pass);

/* Why a pin failed, as a clause that quotes nothing of the database and so is fit for anyone. */
const char *content_failure_words(const char *code);
