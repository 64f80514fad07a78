/* What a user has used, beside their limits. */
#pragma once

#include "web/routes.h"

/* The requesting user's, as static/openapi.json describes it. The caller frees it. */
json_object *usage_new(const Request *request, GError **error);

Handler api_usage;
