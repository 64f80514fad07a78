/* The one door to a database: drivers run only the CheckedSql that comes from here. */
#pragma once

#include "sql/schema.h"

#define SQL_MAX_BYTES 32768
#define SQL_MAX_NESTING 100
#define SQL_MAX_OPERATORS 2000
/* Once WITH queries and the columns of subqueries are copied to where they are used. */
#define SQL_MAX_EXPANDED_TOKENS 200000
#define SQL_MAX_EXPANDED_READS 2000

/* What one user's queries may touch. */
typedef struct {
    const Schema *schema;
    GStrv functions;  /* allowed beside the guard's own list; may be NULL */
    const char *user; /* for :user in row filters; may be NULL */
} SqlScope;

typedef struct CheckedSql CheckedSql;

/*
 * Admits `sql` if it is a single query that reads only the tables of `scope`, through allow-listed
 * functions. Otherwise fails with ERROR_SQL_REFUSED (it is no plain read), ERROR_SQL_UNKNOWN_NAME (it names
 * a table that is not in scope), ERROR_SQL (bad syntax) or ERROR_TOO_LARGE.
 */
CheckedSql *guard_check(const SqlScope *scope, const char *sql, GError **error);

/*
 * What the engine is to run: no semicolon or comment closes it, restricted tables are shadowed in it, and
 * its WITH queries may have other names. Show people the SQL that they wrote instead.
 */
const char *checked_sql_text(const CheckedSql *sql);

/* The Tables that it reads, borrowed from the scope. */
const GPtrArray *checked_sql_tables(const CheckedSql *sql);

/* A query of nothing but the row filters that it depends on; NULL if there are none. */
const char *checked_sql_filters(const CheckedSql *sql);

/* Whether it was written with more than one SELECT. */
gboolean checked_sql_has_subquery(const CheckedSql *sql);

/* For one with filters: a copy of an engine's objection to its text, without what may be a filter's. */
char *checked_sql_redact_error(const CheckedSql *sql, const char *objection);

void checked_sql_free(CheckedSql *sql);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CheckedSql, checked_sql_free)
