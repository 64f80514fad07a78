/* Rows wait in a temporary file until all have been seen, since only then is a column's kind known. */
#pragma once

#include "sheets/row.h"

typedef struct RowSpool RowSpool;

/* The file lies in the folder of `beside`, as /tmp may be memory. It has no name, so none is left behind. */
RowSpool *row_spool_new(const char *beside, GError **error);
void row_spool_free(RowSpool *spool);

/* Where a table's rows start. Those of tables that stand side by side are mingled. All zeros at first. */
typedef struct {
    guint32 table;
    gint64 offset;
} SpoolMark;

gboolean row_spool_write(RowSpool *spool, SpoolMark *mark, const SheetRow *row, GError **error);

/* Ends the writing. That table's rows are then read in the same order. */
gboolean row_spool_rewind(RowSpool *spool, SpoolMark mark, GError **error);
gboolean row_spool_read(RowSpool *spool, SheetRow *row, GError **error);

/* How much has been read back, from 0 to 1. */
double row_spool_share_read(const RowSpool *spool);
