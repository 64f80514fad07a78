/* The fields of a POST, whether its body is JSON or a form. */
#pragma once

#include "base/fields.h"
#include "web/request.h"

/* Parses the body into the request's `fields`. */
gboolean fields_parse(Request *request, GError **error);

/* The same for a body that may nest deeper than BODY_MAX_NESTING. */
gboolean fields_parse_nested(Request *request, int max_depth, GError **error);

/* Parses the body, then does as fields_read_object(). The values live as long as the request. */
gboolean fields_read(Request *request, const Field *fields, GError **error);
