/* Keeps up with the examples that administrators have approved for one source. Thread-safe. */
#pragma once

#include "shm/shm.h"
#include "store/store.h"

typedef struct ApprovedExamples ApprovedExamples;

/* Reads nothing yet. The arguments must outlive it. */
ApprovedExamples *approved_examples_new(const char *source, Store *store, Shm *shm);
void approved_examples_free(ApprovedExamples *approved);

/* Reads the store if it is time to. While that fails, the examples stay as they were. */
void approved_examples_catch_up(ApprovedExamples *approved);

/* A reference to an array of ExampleNote, newest first: the same array until they are read again. */
GPtrArray *approved_examples_list(ApprovedExamples *approved);

/* Has every process of this machine read them again before its next question. Others take a few seconds. */
void approved_examples_announce(ApprovedExamples *approved);
