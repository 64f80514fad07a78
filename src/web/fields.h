/* The fields of a POST, whether its body is JSON or a form. */
#pragma once

#include "web/request.h"

#define BODY_MAX_NESTING 32

/* A field that a route takes. Exactly one of `text`, `flag` and `object` says where its value goes. */
typedef struct {
    const char *name;
    const char **text; /* valid UTF-8, which lives as long as the request */
    gboolean *flag;
    json_object **object; /* it too lives as long as the request; a form gives it as JSON text */
    gboolean required;
} Field;

/*
 * Reads the body into `fields`, which ends with an empty row. A field that is missing, null or empty keeps
 * the value it had. Any other field, or a value of the wrong type, is an ERROR_BAD_REQUEST that names it.
 */
gboolean fields_read(Request *request, const Field *fields, GError **error);

/* The same for the members of `object`, such as one that a field held. The values live as long as it does. */
gboolean fields_read_object(json_object *object, const Field *fields, GError **error);
