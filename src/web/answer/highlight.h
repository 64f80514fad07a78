/* Syntax highlighting for the SQL on pages. */
#pragma once

#include "base/json.h"
#include "catalog/catalog.h"

/* `sql` in pieces [{text, style}] that join up to it again, or NULL for NULL. The caller frees it. */
json_object *highlight_sql(const char *sql, const Dialect *dialect);

/* The dialect to colour by. A stored answer may name a source that has gone since, or none. */
const Dialect *highlight_dialect(const Catalog *catalog, const char *source_name);
