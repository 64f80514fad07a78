/* Named numbers in shared memory. Names are Rowsay's own or from the settings. All start at 0. */
#pragma once

#include <stdatomic.h>

#include "shm/shm.h"

/* Never NULL, and valid while `shm` is attached: look it up once. */
_Atomic gint64 *shm_counter(Shm *shm, const char *name);

/* TRUE for one caller among all processes, and then not again for `seconds`. */
gboolean shm_at_most_every(Shm *shm, const char *name, double seconds);
