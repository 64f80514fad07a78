/* What the API and the pages both do with a report, for the request's user and its argument. */
#pragma once

#include "jobs/reports/manage.h"
#include "web/request.h"

/* report_open() for the request. */
json_object *reports_open(const Request *request, ReportPurpose purpose, GError **error);

/* The user's own answer in the form in which a report keeps it. The caller frees it. */
json_object *reports_pin_of_answer(const Request *request, const char *answer_id, GError **error);

/* Makes the report that `body` describes, and gives its id for the caller to free. */
char *reports_add(const Request *request, json_object *body, GError **error);

gboolean reports_change(const Request *request, json_object *body, GError **error);
gboolean reports_delete(const Request *request, GError **error);
gboolean reports_run(const Request *request, GError **error);

/* `to` is one recipient's label, or NULL for all. */
gboolean reports_test(const Request *request, const char *to, GError **error);

/* Stops it for the user alone, or starts it again. */
gboolean reports_stop(const Request *request, gboolean stopped, GError **error);
