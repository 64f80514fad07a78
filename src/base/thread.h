/*
 * A thread that ends by itself and may be started anew. It is joined, never detached: libraries free their
 * state for a thread after its function has returned, and that must not race with the process's exit.
 */
#pragma once

#include <glib.h>
#include <pthread.h>

/* A zeroed Thread has none running. The lock of whatever owns it must guard it. */
typedef struct {
    pthread_t thread;
    gboolean joinable;
} Thread;

/*
 * Joins the previous thread, which must no longer need the owner's lock, and starts a new one with all
 * signals blocked. Returns 0 or an errno.
 */
int thread_start(Thread *thread, void *(*run)(void *data), void *data);

/* Waits until its thread, if it has one, is gone. */
void thread_join(Thread *thread);
