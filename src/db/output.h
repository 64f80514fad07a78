/* Where a driver writes a result: it makes Cells of raw values, bounds each row, and feeds a RowSink. */
#pragma once

#include "db/db.h"

typedef struct {
    const RowSink *sink;
    gsize max_row_bytes;
    gboolean masks_credentials;
    gboolean begun;   /* the sink has been told the columns */
    gboolean stopped; /* the sink wants no more rows */

    ResultColumn *columns;
    guint column_count;
    Cell *cells;
    GString **buffers; /* for each column, made when a value first needs rewriting */
    gsize row_bytes;
} Output;

void output_clear(Output *output);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Output, output_clear)

/* Call once, and then output_set_column() for each. */
void output_set_width(Output *output, guint column_count);
void output_set_column(Output *output, guint column, const char *name, ValueType type);

/*
 * `text` is NULL for SQL's NULL, or else is followed by a NUL and lasts until the row ends. A byte that is
 * not UTF-8 is written as \x and hex.
 */
void output_set_text(Output *output, guint column, const char *text, gsize length, ValueType type);
void output_set_bytes(Output *output, guint column, const void *bytes, gsize length);

/* An empty buffer for a value that the driver must spell out itself. */
GString *output_buffer(Output *output, guint column);

/* Hands the row over, unless the sink has stopped. Fails with ERROR_TOO_LARGE. */
gboolean output_end_row(Output *output, GError **error);

/* Tells the sink the columns, if no row has yet. */
void output_begin(Output *output);

/* Sets ERROR_TOO_LARGE and gives FALSE. */
gboolean output_fail_too_large(const Output *output, GError **error);
