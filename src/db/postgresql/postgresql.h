/* What the files of the PostgreSQL driver share. */
#pragma once

#include <libpq-fe.h>

#include "db/remote.h"

typedef struct {
    DbConn base;
    PGconn *server;
} PostgresqlConn;

ValueType postgresql_type(Oid type);

gboolean postgresql_run(DbConn *base, const DbQuery *query, Output *output, GError **error);
Schema *postgresql_describe(DbConn *conn, Deadline deadline, GError **error);
