/* What each user has asked Rowsay to remember. chat/memory.h decides what goes in. */
#pragma once

#include "base/json.h"
#include "store/store.h"

/* {facts: [{id, text, origin: "told" or "extracted", created_at}]}, newest first, for the caller to free. */
json_object *facts_list(Store *store, const char *user, GError **error);

/*
 * Fails with ERROR_NOT_FOUND unless it is this user's. Call it through chat/forget.h, which also erases its
 * copies.
 */
gboolean fact_delete(Store *store, const char *user, const char *id, GError **error);

#define FACTS_PER_USER 200

typedef struct {
    const char *subject;
    const char *text;
    const char *origin;
    gint64 said_at;        /* 0 for now */
    const char *answer_id; /* the answer whose question it was extracted from, or NULL */
} NewFact;

/*
 * Stores a fact. It replaces the user's fact on the same subject and takes its id, unless that one is at
 * least as new. `*kept` says whether it was stored, and `*replaced` gets the text that it replaced, if any.
 * If the user has too many facts, it fails with ERROR_CONFLICT.
 */
gboolean fact_put(Store *store, const char *user, const NewFact *fact, gboolean *kept, char **replaced,
                  GError **error);
