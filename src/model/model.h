/* Calls to language models, whatever their provider. All are thread-safe. */
#pragma once

#include "base/deadline.h"
#include "base/settings.h"
#include "shm/breaker.h"

typedef struct ModelClient ModelClient;

/* Connects to nothing yet. Make it after fork(). */
ModelClient *model_client_new(Shm *shm);
void model_client_free(ModelClient *client);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ModelClient, model_client_free)

typedef struct {
    /* The caller sets these, and keeps them alive through the call. */
    const ModelSettings *model;
    const char *run_id;      /* X-Rowsay-Run */
    const char *step;        /* X-Rowsay-Step */
    const char *traceparent; /* or NULL */
    const char *system;      /* the part of the prompt that stays the same; providers cache it */
    const char *user;
    double temperature;
    gboolean is_last; /* a reply that is cut is not to be asked for again */

    /* The client sets these. */
    char *text; /* valid UTF-8, without the model's reasoning; NULL if there is an error */
    /*
     * ERROR_MODEL or ERROR_MODEL_TIMEOUT once retries are spent or while the breaker is open;
     * ERROR_MODEL_CONTEXT; ERROR_MODEL_REPLY for a reply that was cut, filtered or refused; ERROR_CANCELLED.
     */
    GError *error;
    guint tokens_in;
    guint tokens_out;
    guint tokens_cached;    /* those of `tokens_in` that the provider had cached */
    guint tokens_reasoning; /* those of `tokens_out` that were reasoning */
    gboolean was_raised;    /* the first reply was cut, so it was asked for again; the counts cover both */
    gboolean is_starved;    /* it was cut while it reasoned, or though raised: other calls would be too */
    guint attempts;
    double ms;
} ModelCall;

/*
 * Makes the calls side by side, each within its model's timeout, and returns when all have ended. One whose
 * reply is cut is made once more with a higher limit, unless `reply_tokens` is set.
 */
void model_call_all(ModelClient *client, ModelCall *const *calls, gsize count, Deadline deadline);

/* Makes one call, and says whether it gave text. */
gboolean model_call(ModelClient *client, ModelCall *call, Deadline deadline);

/* Frees what the client set. */
void model_call_clear(ModelCall *call);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ModelCall, model_call_clear)

/* Open after five calls in a row, in any process, have failed by timeout, connection, 429 or 5xx. */
BreakerState model_breaker_state(const ModelClient *client, const ModelSettings *model);

/* An estimate of how many tokens `text` takes, erring on the high side. */
guint model_estimate_tokens(const char *text);
guint model_estimate_prompt(const ModelCall *call);

typedef struct {
    gsize count;
    gsize dimensions;
    float *values; /* vector after vector, each of length 1 */
} Embeddings;

/*
 * A text that identifies the model, since different models' vectors cannot be compared. It holds the URL, so
 * store only a digest of it.
 */
char *model_identity(const ModelSettings *model);

/*
 * Embeds `texts`, an array of char *, in as many batches as providers need. `call` has no prompt and gets no
 * text; its tokens and time are those of all batches. NULL if it has an error.
 */
Embeddings *model_call_embed(ModelClient *client, ModelCall *call, const GPtrArray *texts, Deadline deadline);

/* The same, for work that keeps no account of its calls. */
Embeddings *model_embed(ModelClient *client, const ModelSettings *model, const char *run_id,
                        const GPtrArray *texts, Deadline deadline, GError **error);
void embeddings_free(Embeddings *embeddings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Embeddings, embeddings_free)
