#pragma once

#include "sql/dialect.h"

/*
 * The statement in a model's reply, without a closing semicolon; or NULL. It may be fenced, tagged, in JSON
 * or between sentences. A write is returned whole, for the guard to refuse, never just the query inside it.
 */
char *extract_sql(const char *reply, const Dialect *dialect);
