/*
 * What a query's figures can be broken down or filtered by, so that each counted row falls in exactly one
 * group. Only the context's registry is read, so nothing that is hidden from its user is offered.
 */
#pragma once

#include "semantic/query.h"

typedef struct {
    const Formula *formula; /* an OP_COLUMN of categories, or the OP_ROW of a parent table */
    const char *name;       /* "country", "customer" */
    gsize values;           /* about how many groups it makes; 0 if that is not known */
} Dimension;

/*
 * The Dimensions that all of the query's tables reach, best first: a few named groups nearby come before many
 * far away. Those that the query has already are among them. Columns that mark rows as left out are not,
 * since a query that names one counts other rows. The list lives in the context's arena.
 */
List dimensions_reached(QueryContext *context, const Query *query);

/* Whether each row of each of the query's tables has one value of `formula`, by one way. */
gboolean dimension_fits(QueryContext *context, const Query *query, const Formula *formula);

/* The Tables whose rows it lists or aggregates, each once. None if it aggregates another query. */
List query_tables(QueryContext *context, const Query *query);

/* The time that its period goes by; NULL if it has none, or if its tables each have their own. */
const Formula *query_time(QueryContext *context, const Query *query);

/*
 * As dimensions_reached(), after the columns of standing rules, such as the status by which cancelled orders
 * are left out. A query that names one of those counts those rows again.
 */
List dimensions_to_offer(QueryContext *context, const Query *query);
