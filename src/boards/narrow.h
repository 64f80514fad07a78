/* Applies a board's filters to one tile's query, as far as they fit it. */
#pragma once

#include "base/json.h"
#include "semantic/query.h"

/* It lives in the context's arena. */
typedef struct {
    const Query *query;      /* the one that came in, if no filter was applied */
    gboolean changes_period; /* the query had a period of its own, which is replaced */
    const char *own_period;  /* in words, if it has one and that stays; else NULL */
    List applied;            /* char *: phrases, such as "country: Spain" */
    List skipped;            /* char *: a sentence on each filter that does not fit */
} Narrowed;

/* `filters` are as in filters.h. A NULL `query` stands for bare SQL, which no filter fits. */
Narrowed narrow_query(QueryContext *context, const Query *query, json_object *filters, gboolean keeps_period);
