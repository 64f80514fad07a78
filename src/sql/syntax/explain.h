#pragma once

#include "sql/schema.h"

/* What an admitted query does, in a plain sentence, for the caller to free. NULL if that would not be plain.
 */
char *sql_explain(const Schema *schema, const char *sql);
