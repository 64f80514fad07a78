/*
 * A thread that writes to a stream whenever it has been silent for a while, so that no proxy takes it for
 * dead.
 */
#pragma once

#include <glib.h>

typedef struct Heartbeat Heartbeat;

/* Calls `beat`, with the lock held, after each silence of `seconds`. NULL if no thread could be started. */
Heartbeat *heartbeat_start(double seconds, void (*beat)(gpointer data), gpointer data);

/* Hold the lock while writing to the stream. Unlocking restarts the timer. Both ignore NULL. */
void heartbeat_lock(Heartbeat *heartbeat);
void heartbeat_unlock(Heartbeat *heartbeat);

/* Waits for the thread to end, and frees it. */
void heartbeat_stop(Heartbeat *heartbeat);
