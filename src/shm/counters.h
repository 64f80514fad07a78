/*
 * Named counters in shared memory. Names must be Rowsay's own or from the settings, as only 8,192 fit. All
 * start at 0.
 */
#pragma once

#include <stdatomic.h>

#include "shm/shm.h"

/* Finds or makes a counter. Never NULL, and valid while `shm` is attached, so it can be looked up once. */
_Atomic gint64 *shm_counter(Shm *shm, const char *name);

typedef void (*CounterVisitor)(const char *name, gint64 value, gpointer data);

/* Visits the counters whose names start with `prefix`, in no order. Names are cut to 107 bytes here. */
void shm_counters_list(Shm *shm, const char *prefix, CounterVisitor visit, gpointer data);

/* TRUE for one caller among all processes, and then not again for `seconds`. */
gboolean shm_at_most_every(Shm *shm, const char *name, double seconds);
