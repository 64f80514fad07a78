/* The size of a page in the API's lists. */
#pragma once

#include "web/request.h"

#define PAGING_USUAL_LIMIT 50
#define PAGING_HIGHEST_LIMIT 200

/* The query's `limit`, held within what a page of a list may have. */
static inline guint
paging_limit(const Request *request)
{
    guint limit = request_query_number(request, "limit", PAGING_USUAL_LIMIT);
    return CLAMP(limit, 1, PAGING_HIGHEST_LIMIT);
}
