/*
 * Mechanical repairs of a model's SQL, which cost no call. Each returns the SQL anew, and adds a sentence
 * to `repairs` for every kind of change that it made.
 */
#pragma once

#include "pipeline/run.h"
#include "sql/tree/tree.h"

/* Before it runs, for what an engine would misread in silence: Markdown's escapes, and "names" in MySQL. */
char *autofix_text(const Schema *schema, const char *sql, GPtrArray *repairs);

/* After it failed: the case and quoting of names, a missing schema, and a string in double quotes. */
char *autofix_names(const Schema *schema, const char *sql, GPtrArray *repairs);

/* If a name is still unknown and only one fits: a plural, lost underscores, or the wrong table's alias. */
char *autofix_unknown(const Schema *schema, const char *sql, GPtrArray *repairs);

/*
 * After it ran: a value that matches no row, but differs from a stored one only in case, accents or padding.
 * `tree` was parsed with the linked registry.
 */
char *autofix_values(Run *run, const SqlTree *tree, GPtrArray *repairs);
