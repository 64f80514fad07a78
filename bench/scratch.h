/* A made-up SQLite source in a temporary folder, for benchmarks. Any failure ends the program. */
#pragma once

#include "catalog/catalog.h"

typedef struct {
    char *folder;
    Settings *settings;
    Shm *shm;
    Catalog *catalog;
    Registry *registry;
    double index_seconds;
} Scratch;

/* Runs `script` on a new database and indexes it. `notes` is the text of app-schema.md. */
Scratch *scratch_new(const char *script, const char *notes);
void scratch_free(Scratch *scratch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scratch, scratch_free)

/* `count` words that can be pronounced, as char *. */
GPtrArray *scratch_words(GRand *random, guint count);

/* Picks early words far more often than late ones, as real text does. */
const char *scratch_pick(GRand *random, const GPtrArray *words);

/* Sorts `times`, which holds doubles. `share` is 0.95 for the 95th percentile. */
double scratch_percentile(GArray *times, double share);

/* Milliseconds of processor time so far. Unlike the clock, it hardly depends on what else is running. */
double scratch_processor_ms(void);
