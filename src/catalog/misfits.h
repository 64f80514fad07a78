/* What in app-schema.md or an access rule does not fit the database. The list is NULL if nobody asks. */
#pragma once

#include "sql/schema.h"

typedef struct {
    guint line;
    char text[];
} Misfit;

typedef GPtrArray Misfits;

void misfit_add(Misfits *misfits, guint line, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Each offers the nearest name that does exist. */
void misfit_unknown(Misfits *misfits, guint line, const char *what, const char *name,
                    const char *const *choices);
void misfit_no_table(Misfits *misfits, guint line, const Schema *schema, const char *name);
void misfit_no_column(Misfits *misfits, guint line, const Table *table, const char *name);

/* Moves `misfits` to `lines`, as "PATH:LINE: text" and in the order of the file. */
void misfits_report(GPtrArray *lines, const char *path, Misfits *misfits);
