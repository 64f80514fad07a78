/*
 * More of build.h, for the parts of a query that the tree has no node for and so holds as text: a query or a
 * row filter that is already written, bytes, a vector, and a table's sample.
 */
#pragma once

#include "sql/tree/build.h"

/*
 * Adds `sql`, a query that the guard has admitted, to the FROM clause as a subquery. It must have no closing
 * semicolon. `column_count` is the number of columns in its result.
 */
Relation *select_join_admitted(Select *select, JoinKind join, const char *sql, guint column_count,
                               const char *alias);

/*
 * The result column at `position`, from 0, of such a subquery. `name` is what the engine calls it. Where the
 * dialect allows, the position is used, since two columns may have one name.
 */
Expr *sql_admitted_column(const Relation *relation, guint position, const char *name);

/* A row filter from the settings, which is trusted, with `user` for :user. `user` may be NULL. */
Expr *sql_row_filter(SqlTree *tree, const char *filter, const char *user);

/* Writes a table's name with its schema, so that it means the same table under any login. */
void relation_name_in_full(Relation *relation);

/* Reads only about `percent` of a table's blocks. The dialect must have a `block_sample`. */
void relation_sample_blocks(Relation *relation, double percent);

/* Reads only one partition: that of this `name`, or else the rows that meet the engine's own `condition`. */
void relation_pick_partition(Relation *relation, const char *name, const char *condition);

/* The bytes that `hex` spells, up to its first character that is no hex digit. */
Expr *sql_bytes(SqlTree *tree, const char *hex);

/* The cosine distance from `column` to `vector`. The dialect must have a `vector_distance`. */
Expr *sql_vector_distance(SqlTree *tree, Expr *column, const float *vector, gsize dimensions);
