/* How an upload is to be read: what its owner said before, with what they say now. */
#pragma once

#include "sheets/sheets.h"
#include "uploads/change.h"

/*
 * The choices, as catalog/uploads/reading.h has them, for the version that follows `old`, which may be NULL.
 */
json_object *choices_merge(json_object *old, const char *file_name, gboolean has_new_file,
                           const UploadChoices *said, GError **error);

/* Whether `correction` names this column of this table, both from a report. */
gboolean correction_is_for(const SheetCorrection *correction, json_object *table, json_object *column);

/* Whether it changes nothing. */
gboolean correction_is_empty(const SheetCorrection *correction);
