/*
 * Drops a question's cached answers, on every machine, when a user calls an answer wrong.
 *
 * Each machine's cache has keys of its own, so none can be told which entry to drop. Instead, each question
 * has a "generation" that is part of its keys, and such feedback changes it.
 */
#pragma once

#include "shm/shm.h"
#include "store/store.h"

#define CACHE_GENERATION_LENGTH 16

/*
 * Writes the generation of `question`, whose spacing must be normalised. It reads only shared memory.
 * Questions are hashed into 509 buckets, so one other question in 509 shares the generation and is answered
 * afresh too.
 */
void cache_generation_of(Shm *shm, const char *question, char generation[CACHE_GENERATION_LENGTH + 1]);

/* Updates this machine's generations from the feedback in the store. */
gboolean cache_generations_follow(Store *store, Shm *shm, GError **error);
