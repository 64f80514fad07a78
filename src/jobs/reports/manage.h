/*
 * What users do with reports. One is its owner's to change and to send. An administrator may also see, pause
 * and delete it, and a user who receives it may see it and stop it. To all others it is an ERROR_NOT_FOUND.
 */
#pragma once

#include "jobs/reports/choices.h"
#include "pipeline/pipeline.h"
#include "store/owner.h"

typedef enum { REPORT_TO_SEE, REPORT_TO_END /* pause or delete */, REPORT_TO_CHANGE } ReportPurpose;

/* The stored report with its `recipients`, for the caller to free; ERROR_FORBIDDEN if the viewer may only see
 * it. */
json_object *report_open(Store *store, Viewer viewer, const char *id, ReportPurpose purpose, GError **error);

/*
 * Stores a report of the request's board, or else of `pin`, and gives its id for the caller to free. `owner`
 * gives the user and the deadline. An alert's query is run first, to see that the condition fits it.
 */
char *report_add(Services *services, Question owner, json_object *pin, const ReportRequest *request,
                 GError **error);

/* Changes what `body` names, in a report from report_open(). */
gboolean report_change(Services *services, Question owner, json_object *report, json_object *body,
                       GError **error);

/* Queues what its schedule would. */
gboolean report_run_now(Services *services, json_object *report, GError **error);

/* Queues a test for the recipient with the label `to`; if that is NULL, for all who have not stopped the
 * report. */
gboolean report_send_test(Store *store, json_object *report, const char *to, GError **error);

/* The user's own entry among the report's recipients, or NULL. */
json_object *report_recipient_for(json_object *report, const char *user);

/* The zone that a new report has unless it names one: the browser's, or that of the settings, or UTC. */
const char *report_usual_zone(const Settings *settings, Question asker);
