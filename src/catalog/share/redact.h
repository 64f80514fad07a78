/* Takes stored values out of text. The caller frees what these return. */
#pragma once

#include "catalog/registry.h"

/* Without comments, with '…' for each string and ? for each number that may be a stored value. */
char *redact_sql(const Dialect *dialect, const char *sql);

/* The same, but the registry's categories stay, and so do date formats and small or round numbers. */
char *redact_sql_keeping_categories(const Registry *registry, const char *sql);

/* The example's question, with … in place of proper names, the literals of its SQL, and stored values. */
char *redact_question(const Registry *registry, const Example *example, gboolean keeps_categories);

/*
 * The start of an engine's error message, up to the first word that is not in a list of engines' usual words.
 */
char *redact_error(const char *message);
