/*
 * A thread that ends by itself and may be started anew. It is joined, never detached: libraries free their
 * state for a thread after its function has returned, and that must not race with the process's exit.
 */
#pragma once

#include <glib.h>
#include <pthread.h>

/* Zeroed, it has no thread. Its owner's lock guards it. */
typedef struct {
    pthread_t thread;
    gboolean joinable;
} Thread;

/* The last thread must be done with the owner's lock. The new one gets no signals. Gives 0 or an errno. */
int thread_start(Thread *thread, void *(*run)(void *data), void *data);

/* Waits until its thread, if it has one, is gone. */
void thread_join(Thread *thread);
