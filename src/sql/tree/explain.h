#pragma once

#include "sql/schema.h"

/* What an admitted query does, in a sentence, for the caller to free. NULL if it would not be plain. */
char *sql_explain(const Schema *schema, const char *sql);
