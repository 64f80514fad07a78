/* The patterns by which the settings name tables and columns, such as "tmp_*" and "*.password". */
#pragma once

#include "sql/schema.h"

/* Whether a glob of the settings matches, in any case. Only one with a dot sees a table's schema. */
gboolean name_matches(const char *name, const char *pattern);
gboolean table_matches(const Table *table, const char *pattern);

/* Whether the pattern, read as TABLE.COLUMN, matches. */
gboolean column_matches(const Column *column, const char *pattern);

/* What a pattern has before its last dot, or NULL. */
char *pattern_table_part(const char *pattern);

/*
 * Whether it is plainly one glob, and so may match nothing for now. Several that ran together, as in
 * "tmp_* staff", are not, nor is a name in brackets.
 */
gboolean is_glob(const char *pattern);
