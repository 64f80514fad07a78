/* An HTTP server on loopback that answers from a script. */
#pragma once

#include <glib.h>
#include <stdatomic.h>

typedef struct {
    char *url; /* with no path */
    _Atomic guint connections;
    _Atomic guint requests;
    char *received[16]; /* the first requests, head and body */
} Server;

/*
 * Request number n gets response n of `script`, which ends with NULL, or else the last one. A response is
 * "STATUS\r\nHEADERS\r\n\r\nBODY", and gets its Content-Length if it has none. "" hangs up, and "hang" never
 * answers. The server lasts until the test's process ends.
 */
Server *server_start(const char *const *script);

#define SCRIPT(...) ((const char *const[]){ __VA_ARGS__, NULL })
#define OK "200 OK\r\n\r\n"
