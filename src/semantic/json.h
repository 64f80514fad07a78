/* The JSON form of a Query, which docs/query.md describes. */
#pragma once

#include "base/json.h"
#include "semantic/query.h"

/* Of JSON values in one another. */
#define QUERY_MAX_NESTING 48

/* The caller owns it. */
json_object *query_to_json(const Query *query);

/*
 * Fails with ERROR_BAD_REQUEST and the place of the fault, such as "query.measures[0].op". The Query lives in
 * the context's arena.
 */
const Query *query_from_json(QueryContext *context, json_object *json, GError **error);
