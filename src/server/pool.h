/* A worker's threads. Each accepts a connection and answers it; their number follows the load. */
#pragma once

#include "pipeline/services.h"

/* How long work gets to notice that it is cancelled. */
#define STOP_GRACE_SECONDS 2

typedef struct ThreadPool ThreadPool;

/* Starts to accept on `listener`, which it takes, with at most `threads` threads. */
ThreadPool *pool_start(Services *services, int listener, guint threads, GError **error);

/*
 * Stops accepting, gives the requests under way `drain` seconds, cancels the rest and frees the pool. Returns
 * FALSE if a thread is still running even so: then nothing that it uses may be freed.
 */
gboolean pool_stop(ThreadPool *pool, double drain);
