/* Reads a form that has a file in it. */
#pragma once

#include <glib.h>

typedef struct {
    /* Gives fewer bytes than `size` only at the body's end. */
    gsize (*read)(gpointer data, char *bytes, gsize size);
    /* Both are valid UTF-8. `file_name` is NULL for a field that is no file. */
    gboolean (*begin)(gpointer data, const char *name, const char *file_name, GError **error);
    /* The next bytes of the field that began last. */
    gboolean (*take)(gpointer data, const char *bytes, gsize count, GError **error);
    gpointer data;
} FormReader;

/*
 * Reads a multipart/form-data body as it arrives, in constant memory. `type` is its Content-Type. Fails as a
 * callback does, or with ERROR_BAD_REQUEST.
 */
gboolean multipart_read(const char *type, const FormReader *reader, GError **error);

/* The bytes of the field `name` in a `body` that has been read whole; empty if there is no such field. */
GBytes *multipart_field(const char *type, const GString *body, const char *name, GError **error);
