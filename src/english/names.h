/* The names of tables and columns, as words. The caller frees the strings. */
#pragma once

#include <glib.h>

/* "unit price" for "UnitPrice". */
char *name_in_words(const char *name);

/* "invoice lines" for "InvoiceLine", and "payments made" for itself. */
char *name_in_plural(const char *name);

/* Whether one of its words is in a list such as "price|cost". */
gboolean name_has_word(const char *name, const char *words);

/* Whether each word of `part` is one of the name's, in any order, letter case and accents. */
gboolean name_has_all_words(const char *name, const char *part);

/* Whether its last word is in such a list. */
gboolean name_ends_in(const char *name, const char *words);

/* "invoice line" for "InvoiceLines". */
char *name_in_singular(const char *name);

/* "support rep" for "SupportRepId". */
char *name_without_id(const char *name);
