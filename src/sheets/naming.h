/* Names for tables and columns: words in lower case, joined by underscores. The caller frees them. */
#pragma once

#include <glib.h>

/* "unit_price" for "Unit Price (€)" or "unitPrice"; "" if it has no letter or digit. */
char *naming_of_heading(const char *heading);

/* After the sheet's `title`; or after the file, where that is NULL or says as little as "Sheet1". */
char *naming_of_table(const char *file_name, const char *title);

/* A set of names that are taken. */
GHashTable *naming_new(void);

/* Takes `wanted`; or if that is taken, the same with a number, from 2. */
char *naming_claim(GHashTable *taken, const char *wanted);
