/* An answer of an earlier day was about the periods of that day. */
#pragma once

#include "semantic/query.h"

/* The query that means today what `query` meant on `day`. */
const Query *query_as_of(QueryContext *context, const Query *query, Day day);
