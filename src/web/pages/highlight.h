#pragma once

#include "base/json.h"
#include "sql/dialect.h"

/* `sql` in pieces [{text, style}] that join up to it again, or NULL for NULL. The caller frees it. */
json_object *highlight_sql(const char *sql, SqlDialect dialect);
