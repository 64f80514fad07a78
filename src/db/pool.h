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
    double max_wait;               /* for a connection, if not as long as `timeout` */
    guint max_in_line;             /* see background_await_turn() */
} PoolTask;

/* Borrows a connection for the task. */
gboolean pool_run(DbPool *pool, const PoolTask *task, Deadline deadline, GError **error);

/* Runs a brief task on a connection beyond the limit. All processes together open one such at a time. */
gboolean pool_run_on_spare(DbPool *pool, const PoolTask *task, Deadline deadline, GError **error);
