/* The readers. Each adds the sheets of the load's present file, and gives them their rows. */
#pragma once

#include <stdio.h>

#include "sheets/load.h"

/* Picks the reader by the file's first bytes. */
gboolean read_sheets(SheetLoad *load, GError **error);

/* `encoding` is NULL for UTF-8. */
gboolean read_delimited(SheetLoad *load, FILE *file, const char *encoding, GError **error);

gboolean read_workbook(SheetLoad *load, GError **error);
