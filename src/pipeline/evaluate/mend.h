/*
 * Mechanical repairs of a model's SQL, which cost no call. Each returns the SQL anew, and adds a sentence
 * to `repairs` for every kind of change that it made.
 */
#pragma once

#include "pipeline/run.h"

typedef char *(*Mend)(Run *run, const char *sql, GPtrArray *repairs);

/* Before it runs, for what an engine would misread in silence: Markdown's escapes, and "names" in MySQL. */
char *mend_text(Run *run, const char *sql, GPtrArray *repairs);

/* After it failed: the case and quoting of names, a missing schema, and a string in double quotes. */
char *mend_names(Run *run, const char *sql, GPtrArray *repairs);

/* If a name is still unknown: a plural, lost underscores or the wrong table's alias, where only one name
 * fits. */
char *mend_unknown(Run *run, const char *sql, GPtrArray *repairs);

/* After it ran: a value that matches no row, but differs from a stored one only in case, accents or padding.
 */
char *mend_values(Run *run, const char *sql, GPtrArray *repairs);
