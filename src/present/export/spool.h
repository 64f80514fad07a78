/*
 * Writes a query's result to a temporary file, in constant memory.
 *
 * It is not streamed, because a reply that has begun cannot report a failure: nginx ends one that breaks off
 * as if it were whole. With the file finished first, a failure gets its own status, and a slow client holds
 * no connection to the database.
 */
#pragma once

#include "catalog/catalog.h"
#include "present/export/format.h"

typedef struct {
    FILE *file; /* it has no name, so it goes when it is closed or the process dies */
    gsize row_count;
    gboolean truncated;
} Spool;

/* Stops at the source's export_rows and export_mb, and fails at its export_timeout. `folder` must exist. */
Spool *spool_query(const Source *source, const CheckedSql *sql, const ExportFormat *format,
                   ExportRemarks remarks, const char *folder, Deadline deadline, GError **error);

/* The question's first words, of letters and digits alone: "revenue-by-country.csv". The caller frees it. */
char *spool_file_name(const Spool *spool, const char *question, const ExportFormat *format,
                      gboolean is_doubtful);

/* For a bronze answer, a notice with all of its notes, for the caller to free; else NULL. */
char *spool_doubt(const char *grade, json_object *notes);

void spool_free(Spool *spool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Spool, spool_free)
