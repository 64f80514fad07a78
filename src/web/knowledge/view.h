/* Records as the pages show them. */
#pragma once

#include "teach/preview.h"
#include "teach/shelf.h"

/* Fills in what the macros of templates/pages/record_parts.cs need. */
void record_view(json_object *view, const Shelf *shelf, const Record *record);

/* The one of `filed`, from shelf_file_records(), that is about the same thing; or NULL. */
const Record *record_in_file(const GPtrArray *filed, const Record *record);

/*
 * Checks a record as it would be saved, and sets the page's `previews`, `warnings` and `misfit`, the last if
 * it does not fit. It fails only if the database cannot be asked.
 */
gboolean record_preview(json_object *page, const Shelf *shelf, const Record *record, GError **error);

/* Runs it as the teacher, and sets `caption`, `sql`, and `grid` or else `failure`. `context` is of
 * `registry`. */
void preview_view(json_object *view, const Teacher *teacher, Registry *registry, QueryContext *context,
                  const Preview *preview);
