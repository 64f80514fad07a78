/* Finds tables that stand side by side. `rows` holds a sheet's first rows that are not empty, as SheetRow. */
#pragma once

#include "sheets/row.h"

/* Whether a column is empty in all of them, between others that are not. */
gboolean beside_has_gap(const GPtrArray *rows);

/* The first column of each table, as a guint, starting with 0. */
GArray *beside_find_tables(const GPtrArray *rows);
