/* The socket that the web server connects to. */
#pragma once

#include "base/settings.h"

/*
 * A blocking descriptor that listens where `listen` says; if that is unset, the one from systemd or
 * spawn-fcgi. A socket file that nobody listens on is replaced, but never a live one. Fails with -1.
 */
int socket_open(const ServerSettings *settings, GError **error);

/* Closes it, and removes the file that socket_open() made. */
void socket_close(int fd, const ServerSettings *settings);
