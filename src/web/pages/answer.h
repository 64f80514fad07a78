#pragma once

#include "base/json.h"
#include "sql/dialect.h"

/* What templates/pages/answer.cs shows, made from an answer's JSON alone. The caller frees it. */
json_object *answer_view(json_object *answer, SqlDialect dialect);
