/* Runs the small queries that a menu or a click needs before its own query can be written. */
#pragma once

#include "base/json.h"
#include "catalog/catalog.h"
#include "semantic/query.h"

typedef struct {
    QueryContext *context;
    Source *source;     /* as its user sees it */
    Registry *registry; /* the context's */
    Deadline deadline;
} SourceLookup;

/* Its rows as an answer has them, for the caller to free. Fails as query_compile() and db_query() do. */
json_object *lookup_rows(const SourceLookup *lookup, const Query *query, GError **error);

/*
 * Up to `most` values of a column as literals, the commonest in the query's rows first. Its tests of that
 * column are set aside. Empty if the source does not answer in time.
 */
List lookup_values(const SourceLookup *lookup, const Query *query, const Formula *column, guint most);

/* An OP_NUMBER or an OP_TEXT; NULL for null, and for a cell that no literal spells. */
const Formula *literal_of_cell(Arena *arena, json_object *cell);
