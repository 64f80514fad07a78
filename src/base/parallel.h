/* Runs the items of a loop on several threads. */
#pragma once

#include <glib.h>

#define PARALLEL_THREADS 8

/* Calls `run` for each index below `count`, on up to PARALLEL_THREADS threads, and waits for them all. */
void parallel_each(guint count, void (*run)(guint index, gpointer data), gpointer data);

/* The same on up to `threads` threads. */
void parallel_each_on(guint threads, guint count, void (*run)(guint index, gpointer data), gpointer data);
