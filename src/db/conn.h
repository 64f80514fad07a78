/* What works the same on a connection to any engine. */
#pragma once

#include "db/driver.h"

/* Runs a query and keeps its rows, up to the limits on their number and size. */
Rows *conn_collect(DbConn *conn, DbQuery query, gsize max_rows, gsize max_bytes, GError **error);

/* All the rows of the driver's own `sql`. */
Rows *conn_read(DbConn *conn, const char *sql, Deadline deadline, GError **error);

/* Sets `error` to `code` with an engine's message, as one line of valid UTF-8, and gives FALSE. */
gboolean fail_engine(GError **error, ErrorCode code, const char *message);

/* Sets ERROR_CANCELLED if the client has left, or else ERROR_SQL_TIMEOUT, and gives FALSE. */
gboolean fail_interrupted(Deadline deadline, GError **error);
