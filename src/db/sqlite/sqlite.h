/* What the files of the SQLite driver share. */
#pragma once

#include <sqlite3.h>

#include "db/conn.h"

/* What a column's declared type suggests; TYPE_OTHER if nothing. */
ValueType sqlite_declared_type(const char *declared);

/* Sets the output's columns. An expression takes the type of its first value, if `has_row`. */
void sqlite_write_columns(sqlite3_stmt *statement, gboolean has_row, Output *output);

/* Sets the output's cells from the current row. */
void sqlite_write_cells(sqlite3_stmt *statement, Output *output);

Schema *sqlite_describe(DbConn *conn, Deadline deadline, GError **error);
