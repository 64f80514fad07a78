/* What the LIMIT of a parsed query leaves out. The caller frees the SQL. */
#pragma once

#include "sql/tree/tree.h"

/* Its LIMIT, if that is a plain number; else 0. */
guint64 select_row_limit(const Select *select);

typedef struct {
    char *sql;       /* NULL if it cannot be written */
    guint key_count; /* 0 if ties make no difference, or nothing is sorted */
} TieProbe;

/*
 * A query of the last row that `select` keeps and up to `more` after it. Its last `key_count` columns are
 * what they are ranked by, without the sort keys that only break ties.
 */
TieProbe select_find_ties(const Select *select, guint more);

/*
 * The whole query with RANK() for each ROW_NUMBER() that it filters by, so that it also gives the rows which
 * tie with the last of a group. NULL if it has none.
 */
char *sql_keep_ties_in_groups(const SqlTree *tree);
