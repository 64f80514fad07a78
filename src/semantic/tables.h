/* What a query assumes of a table's rows: their key, label and time, and which of them count. */
#pragma once

#include "semantic/query.h"

/* The Columns of its primary key, or else those that other tables refer to it by. Perhaps none. */
const GPtrArray *table_identity(const Table *table);

/* The Columns that name a row to people, such as a first and a last name. Perhaps none. */
List table_labels(Arena *arena, const Table *table);

/* Whether its label is a name, and not just a number such as an order's. */
gboolean table_has_names(const Table *table);

/* Whether the schema says that every row has a parent by it. */
gboolean key_is_required(const ForeignKey *key);
gboolean table_has_required_key(const Table *table);

/* Its own timestamp column, or else its column of years; or NULL. */
const Column *table_time_column(const Registry *registry, const Table *table);

/* Its own time column, or else that of the event which its rows are part of; or NULL. */
const Formula *time_of_table(QueryContext *context, const Table *table);

/* The table whose rows each have one value of every formula, or else the first one named; or NULL. */
const Table *table_of_values(QueryContext *context, List formulas);

/* The condition that the rows pass which a mark does not leave out. */
const Formula *mark_keeps(QueryContext *context, const Formula *mark);

/*
 * The OP_COLUMNs that mark rows of `table` as deleted or as tests, its own and those of the rows that it
 * belongs to. A column that one of `formulas` names is left out, since the query then says what it wants.
 */
List table_marks(QueryContext *context, const Table *table, List formulas);

/*
 * Whether a role cannot see one of the table's marks, and has no row filter that names it. To heed that mark
 * would tell which rows have it, and to ignore it would give other figures than everybody else gets.
 */
gboolean table_has_hidden_mark(QueryContext *context, const Table *table);
