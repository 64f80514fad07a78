#pragma once

#include "sql/dialect.h"

/*
 * A copy of `sql` with ASCII in place of the full-width marks, curly quotes, odd spaces and HTML entities
 * that models slip in. Strings, quoted names and comments stay as they are. The caller frees it.
 */
char *punctuation_to_ascii(const char *sql, const Dialect *dialect);
