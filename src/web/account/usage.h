/* What a user has used, beside their limits. */
#pragma once

#include "web/routes.h"

/* The requesting user's, as docs/operations.md describes it. The caller frees it. */
json_object *usage_new(const Request *request, GError **error);

Handler api_usage;
