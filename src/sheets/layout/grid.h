/* Takes a sheet's rows from a reader, and deals their cells out to the tables that stand side by side. */
#pragma once

#include "sheets/load.h"

typedef struct SheetGrid SheetGrid;

/* Borrows `sheet`, which becomes the first table. Any further one is added to `load`. */
SheetGrid *grid_new(SheetLoad *load, SheetTable *sheet);
void grid_free(SheetGrid *grid);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SheetGrid, grid_free)

/* Rows come in order. Empty ones may be left out. */
gboolean grid_take(SheetGrid *grid, const SheetRow *row, GError **error);

gboolean grid_finish(SheetGrid *grid, GError **error);

/* Once it is finished: the table's column that a cell belongs to, or NULL. `column` is from 0. */
SheetColumn *grid_column_at(const SheetGrid *grid, guint row_number, guint column);
