/* A source's connections: opening them, and trying again when one is lost. */
#pragma once

#include "db/driver.h"

typedef struct {
    /* Runs a second time, on a new connection, if the first is lost. */
    gboolean (*run)(DbConn *conn, Deadline deadline, gpointer data, GError **error);
    gpointer data;
    double timeout;
    const gboolean *past_retrying; /* if given, is set by run() once it cannot start over */
    gboolean is_rare;              /* a connection that was opened for it is not worth keeping */
} PoolTask;

/* Borrows a connection for the task. */
gboolean pool_run(DbPool *pool, const PoolTask *task, Deadline deadline, GError **error);
