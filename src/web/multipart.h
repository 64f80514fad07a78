/* Reads a form that has a file in it. */
#pragma once

#include <glib.h>

/*
 * The bytes of the field `name` in a multipart/form-data `body`, whose Content-Type is `type`; empty if there
 * is no such field. They point into `body`. Fails with ERROR_BAD_REQUEST.
 */
GBytes *multipart_field(const char *type, const GString *body, const char *name, GError **error);
