/* Vectors for a question, and for the texts that it is compared with. */
#pragma once

#include "catalog/share/call.h"

/* How one run reaches the embedding model. */
typedef struct {
    const ModelSettings *model;
    Share share;
    ModelClient *client;
    Shm *shm;
    const char *state_folder;
    const char *run_id;
    const char *traceparent; /* or NULL */
    Deadline deadline;
    void (*account)(gpointer context, const ModelCall *call); /* hears of each call, failed or not */
    gpointer context;
} Embedder;

/* As long as the shared cache keeps it, no process embeds the same question again. */
float *embed_question(const char *question, const Embedder *embedder, gsize *dimensions, GError **error);

/*
 * A vector of `dimensions` for each char * of `texts`, one after another. Only those that the state folder
 * lacks are sent to the model, by one process at a time. What was embedded before a failure is kept.
 */
float *embed_texts(const GPtrArray *texts, Content content, gsize dimensions, const Embedder *embedder,
                   GError **error);
