/* For `share = schema`: text with the stored values taken out. The caller frees what these return. */
#pragma once

#include "catalog/registry.h"

/* Without comments, with '…' for each string and ? for each number that may be a stored value. */
char *redact_sql(SqlDialect dialect, const char *sql);

/* An example's question and its SQL as a model may see them. Only a learnt example has anything to lose. */
char *example_shared_question(const Registry *registry, const Example *example);
char *example_shared_sql(const Registry *registry, const Example *example);
