/* What the drivers of database servers share. */
#pragma once

#include "db/conn.h"

/*
 * A little later than `deadline`, so that a server which has that as its own time limit can report the
 * timeout.
 */
Deadline remote_with_grace(Deadline deadline);

/*
 * When no more rows are wanted: until when to keep reading them, as that is cheaper than cancelling and
 * reconnecting.
 */
Deadline remote_drain_deadline(Deadline deadline);

/* The earlier of `deadline` and the URL's connect_timeout from now. */
Deadline remote_connect_deadline(const DbUrl *url, Deadline deadline);

/* Sets ERROR_SOURCE for a server that let that deadline pass, and gives FALSE. */
gboolean remote_fail_silent(GError **error);

/*
 * Whether an idle connection has nothing to read. All that a server sends on one is notice that it is closing
 * it.
 */
gboolean remote_is_quiet(int socket);

/*
 * Takes a duplicate of the socket of a connection that was just closed, and waits a moment for the server
 * to hang up. Until then the server still counts that connection against the login's limit.
 */
void remote_await_hangup(int socket);

/* Marks the connection broken, sets ERROR_SOURCE and gives FALSE. */
gboolean remote_fail_lost(DbConn *conn, const char *message, GError **error);
