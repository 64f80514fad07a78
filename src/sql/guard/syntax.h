/* Says why a statement does not parse. */
#pragma once

#include "sql/guard/inspection.h"

/* Always fails: with a refusal if the parser stopped at a write, a lock or the like, else for its syntax. */
gboolean syntax_report(const Inspection *inspection, const ParseFailure *failure);

/* Fails in the same way unless the statement opens like a query, whatever else is wrong with it. */
gboolean syntax_check_opening(const Inspection *inspection);
