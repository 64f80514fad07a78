/* What every page shares. */
#pragma once

#include "web/request.h"

/* The data that the layout needs; the caller adds the rest. `section` is "ask" or "data". */
json_object *page_new(const Request *request, const char *section, const char *title);

/* Sends templates/pages/`name`.cs, filled in from `page`. */
gboolean page_send(Request *request, int status, const char *name, json_object *page, GError **error);

/* Sets `key` to the URL of a source's page, or with a `table` to that table's. */
void page_set_link(const Request *request, json_object *object, const char *key, const char *source,
                   const char *table);

/* Sets `key` to a count with its thousands grouped. */
void page_set_count(json_object *object, const char *key, gint64 count);

/* Adds what ask_form.cs needs. The form keeps the source and the level that were posted. */
void page_add_ask_form(const Request *request, json_object *page);

/* Shows a failure, with the form and the posted question if there was one, so that nothing is lost. */
gboolean page_send_failure(Request *request, const ErrorKind *kind, const char *detail, GError **error);
