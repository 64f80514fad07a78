#pragma once

#include "web/request.h"

/* The query's `limit`, held within what a page may have. */
guint listing_limit(const Request *request);

/* Sends `value`, which it takes. FALSE for NULL. */
gboolean listing_send(Request *request, int status, json_object *value);
