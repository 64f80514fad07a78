/*
 * Builds a query in a tree from sql_tree_new(). This is how all code outside sql/ makes SQL. Strings are
 * copied, and one Expr may be used in many places.
 */
#pragma once

#include "sql/tree/tree.h"

/* `outer` is the query whose tables it may refer to, or NULL. */
Select *select_new(SqlTree *tree, Select *outer);

/*
 * Each adds to the FROM clause; set `on` for any but the first. A table goes by its own name, or if that is
 * taken by `alias`, which may be NULL. JOIN_OUTER is a LEFT JOIN.
 */
Relation *select_join_table(Select *select, JoinKind join, const Table *table, const char *alias);
Relation *select_join_query(Select *select, JoinKind join, Select *query, const char *alias);

/* Makes `query` a WITH query of the tree, under a name like `name`. Call it first for those it reads. */
void select_name(Select *query, const char *name);

/* Adds a result column and returns its name: `name`, which may be NULL, or a free one like it. */
const char *select_add_item(Select *select, Expr *expr, const char *name);

/* Each adds to what is there. A NULL condition adds nothing. */
void select_where(Select *select, Expr *condition);
void select_having(Select *select, Expr *condition);
void select_group_by(Select *select, Expr *expr);
void select_order_by(Select *select, Expr *sort_key);

void select_limit(Select *select, guint64 count, guint64 offset);

/* Appends the rows of `next` to those of `select`. */
void select_union_all(Select *select, Select *next);

Expr *sql_column(const Relation *relation, const char *name);
Expr *sql_star(SqlTree *tree);
Expr *sql_string(SqlTree *tree, const char *text);
Expr *sql_integer(SqlTree *tree, gint64 number);

/* NULL unless `text` is one decimal number. */
Expr *sql_number(SqlTree *tree, const char *text);

/* A string that stands for a value of a Column's `base_type`, such as "date". */
Expr *sql_typed_string(SqlTree *tree, const char *text, const char *base_type);

/* A constant to compare the column with, from the text of one of its values. */
Expr *sql_value_of(SqlTree *tree, const Column *column, const char *text);

/* A column of any type as one that functions of text take. */
Expr *sql_plain_text(const Relation *relation, const Column *column);

/* "null", "true" or "false". */
Expr *sql_keyword(SqlTree *tree, const char *word);

/* A NULL that a UNION takes for a value of the type `type_name`. */
Expr *sql_typed_null(SqlTree *tree, const char *type_name);

Expr *sql_subquery(Select *query);

/* The arguments end with NULL. */
G_GNUC_NULL_TERMINATED Expr *sql_call(SqlTree *tree, const char *function, ...);

/*
 * An operator in lower case, with its operands: one for "not", two for "=" or "is", three for "between", and
 * any number for "and", "or", "," and "in". Set `negated` for NOT IN and its like.
 */
G_GNUC_NULL_TERMINATED Expr *sql_operator(SqlTree *tree, const char *name, ...);

/* Each gives the other operand if one is NULL. */
Expr *sql_and(SqlTree *tree, Expr *left, Expr *right);
Expr *sql_or(SqlTree *tree, Expr *left, Expr *right);

Expr *sql_is_null(SqlTree *tree, Expr *operand, gboolean negated);

/* `otherwise` may be NULL. */
Expr *sql_case(SqlTree *tree, Expr *condition, Expr *result, Expr *otherwise);

/* A CASE that compares one value. It is NULL where no case matches. */
Expr *sql_switch(SqlTree *tree, Expr *value);
void switch_add_case(Expr *choice, Expr *when, Expr *then);

/*
 * Fills the holes {0}, {1} and so on of a template from a Dialect or from expr_to_template(); "{{" is a
 * brace. Arguments get parentheses where they need them.
 */
G_GNUC_NULL_TERMINATED Expr *sql_template(SqlTree *tree, SqlTemplate text, ...);

/* Adds one more argument or operand. */
void expr_add_arg(Expr *expr, Expr *arg);

/* A key for ORDER BY. NULLs come last if it `may_be_null`. */
Expr *sql_sort_key(SqlTree *tree, Expr *expr, gboolean descending, gboolean may_be_null);

/* Makes a call a window function. Add to the window's lists. */
Window *expr_over(Expr *call);

/* Limits a window with one numeric sort key to the rows whose key is at most `distance` lower. */
void window_reach_back(Window *window, guint distance);
