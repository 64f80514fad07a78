/*
 * The questions whose answers were called wrong, on any machine. Each machine's cache has keys of its own, so
 * none can be told which entry to drop. Instead, a question's doubt is a part of its keys.
 */
#pragma once

#include "shm/shm.h"
#include "store/store.h"

#define CACHE_GENERATION_LENGTH 16

/*
 * Writes a text that changes with each such verdict on `question`, whose spacing is normalised. It reads only
 * shared memory. One other question in 509 has the same doubt, and so is answered afresh too.
 */
void cache_generation_of(Shm *shm, const char *question, char generation[CACHE_GENERATION_LENGTH + 1]);

/* Brings this machine's doubts up to the store's feedback. */
gboolean cache_generations_follow(Store *store, Shm *shm, GError **error);
