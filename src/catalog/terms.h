/* The SQL of business terms. */
#pragma once

#include "catalog/registry.h"
#include "knowledge/diagnostics.h"

/* Gives a TERM_PROSE its kind, SQL, tables and columns; or, if `sql` does not fit `scope`, a misfit. */
void term_set_sql(Term *term, const char *sql, const SqlScope *scope, Diagnostics *diagnostics);

/* A query that is valid if the term's SQL is. */
char *term_probe(const Term *term, const Dialect *dialect);
