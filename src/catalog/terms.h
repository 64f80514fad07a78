/* The SQL of business terms. */
#pragma once

#include "catalog/registry.h"
#include "knowledge/diagnostics.h"

/*
 * Gives each of `terms` that `written` has SQL for its kind, SQL, tables and columns; or, if that SQL does
 * not fit `scope`, a diagnostic. One term's SQL may name others. It empties `written`, which leads from a
 * Term to its text.
 */
void terms_define(const GPtrArray *terms, GHashTable *written, const SqlScope *scope,
                  Diagnostics *diagnostics);

/* A query that is valid if the term's SQL is. Its first item is the term's expression, less term_calls.h. */
char *term_probe(const Term *term, const Dialect *dialect);
