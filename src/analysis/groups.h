/* From the cells of one row of a result, back to the conditions that its counted rows meet. */
#pragma once

#include "analysis/lookup.h"

/* The OP_COLUMNs that tell its rows apart. */
List entity_keys(Arena *arena, Entity entity);

/* How many columns of a result it takes: a name may take two, and a code comes with its meaning. */
guint dimension_width(QueryContext *context, const Formula *dimension);

/* The result's first column for one of query_outputs(). */
guint output_column(QueryContext *context, const Query *query, guint output);

/* The days that a cell of an OP_GRAIN stands for; all zeros for null. */
DayRange grain_days(const Formula *grain, json_object *cell, const Clock *clock);

/*
 * The condition that `dimension` has the value which `row` shows from `column` on. For an OP_ROW it tests the
 * label alone. NULL if no condition can say it, as for bytes.
 */
const Formula *group_test(QueryContext *context, const Formula *dimension, json_object *row, guint column);

/*
 * The conditions that tell row `index` of the query's `rows` from others that look alike: the keys of
 * namesakes, and the groups that are not shown. It asks the source only where there could be any. Fails with
 * ERROR_CONFLICT if the row can no longer be told.
 */
gboolean group_hidden_tests(const SourceLookup *lookup, const Query *query, json_object *rows, gsize index,
                            List *tests, GError **error);
