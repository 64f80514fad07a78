/* Keeps uploads out of the lists in which administrators see what other users did. */
#pragma once

#include "web/request.h"

/* Whether `source` is an upload that the user may not open, and the thing that names it is not their own. */
gboolean upload_is_concealed(const Request *request, const char *source, const char *owner);

/* Makes null what a run or a link says of its source and its question, and returns it. */
json_object *upload_conceal(json_object *entry);
