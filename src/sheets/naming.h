/* Names for tables and columns: words in lower case, joined by underscores. The caller frees them. */
#pragma once

#include "sheets/sheets.h"

/* Headings under which the names of goods stand. */
#define GOODS_WORDS "item|product|article"

/* "unit_price" for "Unit Price (€)" or "unitPrice"; "" if it has no letter or digit. */
char *naming_of_heading(const char *heading);

/* "sales" for "Sales 2025 final.csv", unless another of the files needs the rest to be told from it. */
char *naming_of_file(const SheetFile *file, const SheetFile *files, guint count);

/* After the sheet's `title`; or `of_file`, where that is NULL or says as little as "Sheet1". */
char *naming_of_table(const char *of_file, const char *title);

/* A set of names that are taken. */
GHashTable *naming_new(void);

/* Takes `wanted`; or if that is taken, the same with a number, from 2. */
char *naming_claim(GHashTable *taken, const char *wanted);
