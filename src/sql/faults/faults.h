/*
 * Finds the slips that make a query give a wrong result without an error, and writes the SQL that shows and
 * mends them. The tree alone gives only a suspicion: whoever runs that SQL learns whether the data bears it
 * out.
 */
#pragma once

#include "sql/tree/tree.h"

typedef struct {
    char *fault; /* a sentence on what is wrong. It names no stored value. */

    /* With neither of these, the fault is there if `mended` gives other rows. */
    char *probe;   /* a query that has a row if the fault is there; or NULL */
    char *control; /* one that gives the same rows as the suspect, unless the fault is there; or NULL */

    gboolean is_certain;   /* the tree shows it, whatever the rows */
    gboolean may_be_meant; /* some questions call for just this, so only its author can tell */
    char *mended;          /* the query without the fault; or NULL */
    char *remedy;          /* a sentence on what `mended` does differently */
} SqlSuspect;

/* An empty list, which frees its SqlSuspects. */
GPtrArray *sql_suspects_new(void);

/* Each adds to such a list. The tree must be a parsed one. */
typedef void SqlFaultFinder(const SqlTree *tree, GPtrArray *suspects);

SqlFaultFinder sql_find_bars_for_or;          /* || between texts, where it means OR */
SqlFaultFinder sql_find_unsigned_subtraction; /* for a query that failed */
SqlFaultFinder sql_find_whole_division;
SqlFaultFinder sql_find_not_in_null;
SqlFaultFinder sql_find_repeated_rows; /* a join that inflates a sum or a count, or skews an average */
SqlFaultFinder sql_find_bare_columns;
SqlFaultFinder sql_find_limit; /* for a question that asks for none */

/* Whether `expr` is `a = b` for columns of two different relations; if so, sets `sides`. */
gboolean expr_is_join_condition(const Expr *expr, const Expr *sides[2]);

/* Adds the Relations whose columns it names, but not those that its subqueries name. */
void expr_collect_relations(const Expr *expr, GPtrArray *relations);
