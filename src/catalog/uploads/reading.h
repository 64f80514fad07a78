/*
 * Reads an upload's file into its folder. The same file and choices give the same database on every machine.
 *
 * The choices are {name, encoding, corrections}, as sheets/sheets.h has them. The name is that of the first
 * file, so that the tables keep their names when it is replaced.
 */
#pragma once

#include "base/json.h"
#include "catalog/uploads/folders.h"
#include "catalog/values/values.h"

typedef struct {
    const UploadFolder *folder; /* with the file as its `original` */
    json_object *choices;
    guint unpacked_mb;        /* 0 is no limit */
    const Progress *progress; /* or NULL */
    Deadline deadline;
} UploadReading;

/* Sets `*report` and fails as sheets_load() does; or with ERROR_BUSY, once the deadline has passed. */
gboolean upload_read(const UploadReading *reading, json_object **report, GError **error);
