/* A report as the API and the pages show it to one user. static/openapi.json lists its members. */
#pragma once

#include "base/json.h"
#include "store/owner.h"
#include "store/store.h"

/* For a report from report_open(). The caller frees the result. */
json_object *report_view(json_object *report, Viewer viewer);

/* An array of those that the viewer may see, newest first. */
json_object *report_views(Store *store, Viewer viewer, GError **error);
