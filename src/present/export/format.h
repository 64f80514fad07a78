/* A kind of file that a result is written as, row by row. */
#pragma once

#include <stdio.h>

#include "present/display.h"

/* What is known of the answer that is exported: how far it can be trusted, and how it is shown. */
typedef struct {
    const char *grade;  /* or NULL */
    json_object *notes; /* an array of strings, or NULL */
    const char *doubt;  /* for a result that is in doubt, a notice that says so; else NULL */
    /* How people are shown the columns of `heading`, which has no rows; or NULL. The export frees the result.
     */
    Display *(*describe)(gpointer data, const Rows *heading);
    gpointer data;
} ExportRemarks;

typedef struct {
    FILE *file;         /* empty, and with no name */
    const char *folder; /* for any other temporary files */
    ExportRemarks remarks;
    const ResultColumn *columns;
    guint column_count;
    gsize row_count;  /* written so far */
    GString *pending; /* a format appends here, and it is written to `file` from time to time */
    gpointer state;   /* the format's own */
} ExportFile;

typedef struct {
    const char *extension;
    const char *media_type;
    gsize max_rows;

    gboolean (*begin)(ExportFile *export, GError **error);
    gboolean (*row)(ExportFile *export, const Cell *cells, GError **error);
    /* `cut` is a sentence that says why rows are missing, or NULL if none are. */
    gboolean (*end)(ExportFile *export, const char *cut, GError **error);
    /* Frees `state`, also after a failure. May be NULL. */
    void (*clear)(ExportFile *export);
    const char *row_limit_words; /* what `max_rows` is, unless it is the size of a sheet */
} ExportFormat;

extern const ExportFormat export_format_csv, export_format_json, export_format_xlsx;
