#pragma once

#include "shm/cache.h"

/* Attaches to memory of its own, which goes away with the last process that has it. */
Shm *fixture_shm(guint cache_mb);

CacheKey fixture_key(const Shm *shm, guint number);

/* Kills a child with no warning, and collects it. */
void fixture_kill(pid_t child);
