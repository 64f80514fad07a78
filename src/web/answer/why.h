/* What a page shows of an answer's `why`, beside its chart: the other breakdowns, and every query. */
#pragma once

#include "base/json.h"
#include "sql/dialect.h"

/* For templates/pages/why.cs; NULL if the answer has none. */
json_object *why_view(json_object *answer, const Dialect *dialect);
