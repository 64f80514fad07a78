/* The page of one table. */
#pragma once

#include "base/json.h"
#include "sql/schema.h"

/* Sets what introduces a table, in a list and on its own page. */
void table_set_summary(json_object *view, const Table *table);
