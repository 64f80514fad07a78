/* The models that a server says it has. */
#pragma once

#include "model/model.h"

/* A `name` that stands in for one that is still to be chosen. */
#define UNCHOSEN_MODEL "?"
/* How long a command waits for the list. */
#define OFFERS_SECONDS 10

typedef struct {
    char *name;
    char *made;       /* sorts by age; "" if the server does not tell */
    char *retirement; /* a date, or "" if none is fixed yet; NULL unless it is to be retired */
    guint context;    /* in tokens; 0 if the server does not tell */
    guint most_reply; /* likewise */
    gboolean answers_to_any_name;
} ModelOffer;

/*
 * Asks the server of `model`, whose own name does not matter. Returns ModelOffers, the newest first, or NULL
 * with ERROR_MODEL. It makes one attempt, which the model's breaker does not count.
 */
GPtrArray *offers_fetch(ModelClient *client, const ModelSettings *model, Deadline deadline, GError **error);

/* The one that a call to `name` would reach, or NULL. */
const ModelOffer *offers_find(const GPtrArray *offers, const char *name);

/* "a, b, c and 7 more". The caller frees it. */
char *offers_list(const GPtrArray *offers, guint most);
