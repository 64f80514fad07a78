/* Whether a query that one user wrote quotes values that another may not see. */
#pragma once

#include "pipeline/rights/rights.h"
#include "semantic/query.h"

/* `rights` are the reader's, and `footprint` is the pin's. */
typedef struct {
    Rights *rights;
    const char *source;
    const char *footprint;
    Arena *arena;
} QuoteCheck;

gboolean quotes_allow_query(const QuoteCheck *check, const Query *query);
gboolean quotes_allow_sql(const QuoteCheck *check, const char *sql);
