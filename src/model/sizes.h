/* How many tokens a model takes: by its settings, else by what its server has told, else by default. */
#pragma once

#include "model/model.h"

typedef enum { SIZE_ASSUMED, SIZE_TOLD, SIZE_SET } SizeOrigin;

typedef struct {
    guint context;
    SizeOrigin origin; /* of `context` */
    guint reply;       /* what a prompt leaves free for the reply and its reasoning */
    guint most_reply;  /* what the server allows at all; 0 if it has not told */
} ModelSizes;

/* With what is known so far. */
ModelSizes model_sizes(const ModelClient *client, const ModelSettings *model);

/* The same, but it first asks the server if that may tell more and has not been asked for a while. */
ModelSizes model_sizes_ask(ModelClient *client, const ModelSettings *model, Deadline deadline);

/* Keeps what a server has told, for all processes. A size of 0 tells nothing. */
void model_sizes_learn(const ModelClient *client, const ModelSettings *model, guint context,
                       guint most_reply);

/* The limit for the reply to `call`, if the usual one is too low. That one, if it cannot be raised. */
guint model_raised_limit(ModelSizes sizes, const ModelCall *call);
