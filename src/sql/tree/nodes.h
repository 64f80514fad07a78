/* Makes and frees a tree's nodes, for the parser and the builder. */
#pragma once

#include "sql/tree/tree.h"

/* Takes `text`. */
Expr *sql_tree_add_expr(SqlTree *tree, ExprKind kind, char *text);

/* `outer` may be NULL. */
Select *sql_tree_add_select(SqlTree *tree, Select *outer);

Relation *select_add_relation(Select *select);

WithQuery *sql_tree_add_with_query(SqlTree *tree);

/* The Expr or the Select that is given it frees it. */
Window *window_new(void);
