/* Tells a sheet's rows of data from its title, headings, totals and footnotes, as the rows go by. */
#pragma once

#include "sheets/sheet.h"

typedef struct SheetLayout SheetLayout;

/* Borrows `sheet`, which is given the headings and the rows of data. Its report is told of all others. */
SheetLayout *layout_new(SheetTable *sheet);
void layout_free(SheetLayout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SheetLayout, layout_free)

/* Rows come in order. Empty ones may be left out. */
gboolean layout_take(SheetLayout *layout, const SheetRow *row, GError **error);

gboolean layout_finish(SheetLayout *layout, GError **error);
