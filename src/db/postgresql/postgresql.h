/* What the files of the PostgreSQL driver share. */
#pragma once

#include <libpq-fe.h>

#include "db/remote.h"

typedef struct {
    DbConn base;
    PGconn *server;
    gboolean needs_tls; /* its sslmode allows no plain connection to the server */
} PostgresqlConn;

ValueType postgresql_type(Oid type);

/* Asks the server to stop the connection's query. It returns soon, whether or not the server listens. */
void postgresql_cancel(PGconn *server);

gboolean postgresql_run(DbConn *base, const DbQuery *query, Output *output, GError **error);
Estimate postgresql_read_plan(const Rows *plan);
Schema *postgresql_describe(DbConn *conn, Deadline deadline, GError **error);
char *postgresql_partitions_sql(const char *schema, const char *table);
