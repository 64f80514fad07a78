/* Finds the queries in a log of SQL. */
#pragma once

#include "sql/dialect.h"

/* The string that stands for a parameter, whose value is not known. */
#define SQL_UNKNOWN_VALUE "?"

/* `sql` lasts for the call. */
typedef void StatementSink(const char *sql, gpointer data);

/*
 * Takes statements with or without semicolons; PostgreSQL's log as text, CSV or JSON; and MySQL's general and
 * slow logs. A broken statement spoils no other. `text` is valid UTF-8.
 */
void sql_log_split(const Dialect *dialect, const char *text, StatementSink *sink, gpointer data);

/*
 * The query that a statement is or holds, as CREATE VIEW and INSERT do, with SQL_UNKNOWN_VALUE for each
 * parameter. NULL if it holds none. It need not be valid. The caller frees it.
 */
char *sql_log_query(const Dialect *dialect, const char *statement);

/* A text that is the same for queries that differ only in their values. The caller frees it. */
char *sql_log_form(const Dialect *dialect, const char *sql);
