/* Keeps a row filter, and the rows that it drops, out of what an engine says about a query. */
#pragma once

#include "sql/schema.h"

/*
 * `message` up to the first thing in quotes that is more than a name from `written`, the user's own SQL, or
 * from `tables`. The caller frees it.
 */
char *redact_message(const char *message, const char *written, const GPtrArray *tables);

/* The opening words of an error that a row caused, short of any value in it. The caller frees them. */
char *redact_row_error(const char *message);

/* How many bytes of a result column's name come before any row filter that it spells out. */
gsize redact_heading(const char *heading);

/* Stands before each filtered table in MySQL and SQLite, which name a result column after its text. */
#define REDACTION_MARK "/*rowsay*/"
