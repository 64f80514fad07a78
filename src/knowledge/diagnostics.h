/* What in app-schema.md or an access rule does not fit the database. The list is NULL if nobody asks. */
#pragma once

#include "sql/schema.h"

typedef struct {
    guint line;
    char text[];
} Diagnostic;

typedef GPtrArray Diagnostics;

void diagnostic_add(Diagnostics *diagnostics, guint line, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Each offers the nearest name that does exist. */
void diagnostic_unknown(Diagnostics *diagnostics, guint line, const char *what, const char *name,
                        const char *const *choices);
void diagnostic_no_table(Diagnostics *diagnostics, guint line, const Schema *schema, const char *name);
void diagnostic_no_column(Diagnostics *diagnostics, guint line, const Table *table, const char *name);

/* Moves `diagnostics` to `lines`, as "PATH:LINE: text" and in the order of the file. */
void diagnostics_report(GPtrArray *lines, const char *path, Diagnostics *diagnostics);
