/* Tells a sheet's rows of data from its title, headings, totals and footnotes, as the rows go by. */
#pragma once

#include "sheets/load.h"

typedef struct SheetLayout SheetLayout;

/*
 * Borrows `sheet`, which is given the headings and the rows of data. Its report is told of all others. Any
 * further table below it is added to `load`.
 */
SheetLayout *layout_new(SheetLoad *load, SheetTable *sheet);
void layout_free(SheetLayout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SheetLayout, layout_free)

/* Rows come in order. Empty ones may be left out. */
gboolean layout_take(SheetLayout *layout, const SheetRow *row, GError **error);

gboolean layout_finish(SheetLayout *layout, GError **error);

/* The table that the row with this number belongs to. */
SheetTable *layout_table_at(const SheetLayout *layout, guint number);
