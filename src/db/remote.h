/* What the drivers of database servers share. */
#pragma once

#include "db/conn.h"

/* For a server that has been given `deadline` as its own time limit: how long to wait for it to say so. */
Deadline remote_with_grace(Deadline deadline);

/* Once no more rows are wanted: how long reading to their end beats cancelling and connecting anew. */
Deadline remote_drain_deadline(Deadline deadline);

/* The earlier of `deadline` and the URL's connect_timeout from now. */
Deadline remote_connect_deadline(const DbUrl *url, Deadline deadline);

/* Sets ERROR_SOURCE for a server that let that deadline pass, and gives FALSE. */
gboolean remote_fail_silent(GError **error);

/* A server says nothing on an idle connection, but that it is ending it. */
gboolean remote_is_quiet(int socket);

/*
 * Takes a duplicate of the socket of a connection that was just closed, and waits a moment for the server
 * to hang up. Until then the server still counts that connection against the login's limit.
 */
void remote_await_hangup(int socket);

/* Marks the connection broken, sets ERROR_SOURCE and gives FALSE. */
gboolean remote_fail_lost(DbConn *conn, const char *message, GError **error);
