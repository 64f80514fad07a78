/* A model's SQL has its own columns and spells periods in its own way, so its rows must be found again. */
#pragma once

#include "analysis/lookup.h"

/*
 * The place in `own_rows`, which the query gave, of a `row` that other SQL of the same meaning gave; or -1 if
 * no one row is it. `outputs` has for each cell of `row` its place in query_outputs(), or -1.
 */
int align_row(QueryContext *context, const Query *query, json_object *own_rows, json_object *row,
              const int *outputs);
