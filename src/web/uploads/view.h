/* What pages and the API show of uploads in general. */
#pragma once

#include "web/request.h"

/* The settings' limits, and how much of them the user's own among `uploads`, which may be NULL, take up. */
json_object *upload_limits_view(const Request *request, json_object *uploads);

/* Adds what upload_form.cs needs, as `uploading`, unless the user may not upload. */
void upload_add_form(const Request *request, json_object *page);

/* Adds `size` and `rows`, in words, to each of `uploads`, and readies its time for the macro `ago`. */
void uploads_set_figures(json_object *uploads);

/* Such as "1.5 MB", in the units of the limits. The caller frees it. */
char *upload_size_in_words(gint64 bytes);

/*
 * As in any source, a column of passwords or keys cannot be asked. This sets `hidden` on each column of the
 * upload's report, and takes the samples out of those that are. It returns `upload`, which may be NULL.
 */
json_object *upload_mark_hidden(const Request *request, json_object *upload);
