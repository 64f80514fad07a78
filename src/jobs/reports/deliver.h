/*
 * The workflow that sends a report to one recipient. The job has no owner, so that the report's owner cannot
 * read another user's rows in it. Whether and what the recipient may get is decided anew at each attempt.
 */
#pragma once

#include "jobs/reports/alert.h"
#include "jobs/work.h"

#define DELIVERY_WORKFLOW "deliverReport"

/* The member of its input that holds an alert's rows. It is never to be shown. */
#define DELIVERY_CROSSING "crossing"

WorkflowRun delivery_run;

/* Call each of these in a transaction. */

/* Queues a delivery that runs the report when its turn comes. */
gboolean delivery_queue(Store *store, json_object *recipient, gboolean is_test, GError **error);

/* Queues a delivery of the answer in which an alert's rows crossed, as stored_answer_text() gives it. */
gboolean delivery_queue_crossing(Store *store, json_object *recipient, const char *stored_answer,
                                 const AlertVerdict *verdict, GError **error);
