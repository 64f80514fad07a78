/* Keeps up with the examples that administrators have approved for one source. Thread-safe. */
#pragma once

#include "shm/shm.h"
#include "store/store.h"

typedef struct Learnt Learnt;

/* Reads nothing yet. The arguments must outlive it. */
Learnt *learnt_new(const char *source, Store *store, Shm *shm);
void learnt_free(Learnt *learnt);

/* Reads the store if it is time to. While that fails, the examples stay as they were. */
void learnt_catch_up(Learnt *learnt);

/* A reference to an array of ExampleNote, newest first: the same array until they are read again. */
GPtrArray *learnt_examples(Learnt *learnt);

/* Has every process of this machine read them again before its next question. Others take a few seconds. */
void learnt_announce(Learnt *learnt);
