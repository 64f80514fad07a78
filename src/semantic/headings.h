/* Names for the columns of a result, such as "average_price". They live in the context's arena. */
#pragma once

#include "semantic/query.h"

const char *formula_heading(QueryContext *context, const Formula *formula);

/* For one of the query's measures, which may name the periods that it compares. */
const char *query_heading(QueryContext *context, const Query *query, const Formula *measure);

/* Whether its name, such as "title", says nothing without that of its table. */
gboolean column_is_vague(const Column *column);

/* For a column that shows or identifies an OP_ROW. */
const char *label_heading(QueryContext *context, const Formula *row, const Column *column);

/* "under 750", "750 to 5,000" or "over 5,000", for a band of an OP_BUCKET, counted from 0. */
const char *band_name(Arena *arena, const Formula *bucket, guint band);

/* What people call an entity, in the singular: "customer", or "manager" if a key of that name leads to it. */
const char *entity_name(Arena *arena, Entity entity);

/* A column's name in words, without a unit that its profile converts: "amount" for amount_cents. */
const char *column_name(QueryContext *context, const Column *column);
