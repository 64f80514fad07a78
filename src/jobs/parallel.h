#pragma once

#include <glib.h>

#define PARALLEL_THREADS 8

/* Calls `run` for each index below `count`, on up to PARALLEL_THREADS threads, and waits for them all. */
void parallel_each(guint count, void (*run)(guint index, gpointer data), gpointer data);
