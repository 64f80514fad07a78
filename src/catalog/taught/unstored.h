/*
 * Finds values that are written in knowledge but stored in no row, as 'Active' may be where rows have
 * 'active'.
 */
#pragma once

#include "catalog/catalog.h"

/*
 * A sentence, for the caller to free, if no row that the user sees has the value; else NULL, and also if the
 * database cannot tell within a second or two. `registry` gives the user's rights.
 */
char *unstored_value(Source *source, Registry *registry, const Column *column, const char *value,
                     Deadline deadline);

/* Adds such a sentence to `sentences` for each text that the query `sql` tests a column for. */
void unstored_values_in(Source *source, Registry *registry, const char *sql, Deadline deadline,
                        GPtrArray *sentences);

/* The rows of a query that Rowsay has built to check knowledge, within that time; NULL if it fails. */
Rows *source_probe(Source *source, Registry *registry, const char *sql, Deadline deadline, GError **error);
