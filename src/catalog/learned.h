/*
 * Keeps up with what the store holds for one source: its records, and the examples that are approved.
 * Thread-safe.
 */
#pragma once

#include "shm/shm.h"
#include "store/store.h"

typedef struct Learned Learned;

/* Reads nothing yet. The arguments must outlive it. `folder` is the source's own. */
Learned *learned_new(const char *source, const char *folder, Store *store, Shm *shm);
void learned_free(Learned *learned);

/* Reads the store if it is time to. While that fails, all stays as this machine last read it. */
void learned_catch_up(Learned *learned);

/*
 * References to arrays of ExampleNote, newest first, and of Record: each the same array until it is read
 * again.
 */
void learned_get(Learned *learned, GPtrArray **examples, GPtrArray **records);

/*
 * Has every process read them again before its next question. With a shared store, that takes a short wait.
 */
void learned_announce(Learned *learned);
