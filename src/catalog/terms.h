/* The SQL of business terms. */
#pragma once

#include "catalog/misfits.h"
#include "catalog/registry.h"

/* Gives a TERM_PROSE its kind, SQL, tables and columns; or, if `sql` does not fit `scope`, a misfit. */
void term_set_sql(Term *term, const char *sql, const SqlScope *scope, Misfits *misfits);

/* A query that is valid if the term's SQL is. */
char *term_probe(const Term *term, SqlDialect dialect);
