/* Runs a task on one of a source's connections: opens one if need be, and tries again if it is lost. */
#pragma once

#include "db/driver.h"

typedef struct {
    /* Runs a second time, on a new connection, if the first is lost. */
    gboolean (*run)(DbConn *conn, Deadline deadline, gpointer data, GError **error);
    gpointer data;
    double timeout;
    const gboolean *past_retrying; /* if given, run() sets it once it can no longer start over */
    gboolean is_rare;              /* if a connection has to be opened for it, close that afterwards */
    double max_wait;               /* for a connection, if not as long as `timeout` */
    guint max_in_line;             /* see background_await_turn() */
} PoolTask;

/* Borrows a connection for the task. */
gboolean pool_run(DbPool *pool, const PoolTask *task, Deadline deadline, GError **error);

/*
 * Runs a brief task on a connection beyond the limit. Among all processes, only one such is open at a time.
 */
gboolean pool_run_on_spare(DbPool *pool, const PoolTask *task, Deadline deadline, GError **error);
