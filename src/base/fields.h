/* Reads the members of a JSON object or a form that a user sent into C variables, checking their types. */
#pragma once

#include "base/json.h"

#define BODY_MAX_NESTING 32

/* Exactly one of the pointers after `name` says where the field's value goes. */
typedef struct {
    const char *name;
    const char **text; /* valid UTF-8 */
    gboolean *flag;
    json_object **object; /* a form gives it as JSON text */
    json_object **names;  /* an array of strings; a form parts them with commas or line ends */
    gint64 *position;     /* a whole number from 1 */
    double *number;       /* a finite one; a form gives it as text */
    gboolean required;
} Field;

/*
 * Reads `object` into `fields`, which ends with an empty row; the values live as long as `object`. A field
 * that is missing, null or empty keeps the value it had. Any other field, or a value of the wrong type, is
 * an ERROR_BAD_REQUEST that names it.
 */
gboolean fields_read_object(json_object *object, const Field *fields, GError **error);
