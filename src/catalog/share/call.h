/* Every prompt and every text to embed goes through here, so that no call to a model can bypass `share`. */
#pragma once

#include "base/json.h"
#include "catalog/share/share.h"
#include "model/model.h"

/* A call to a chat model, with its prompt. */
typedef struct {
    ModelCall model_call;
    char *system;
    char *user;
    const char *template; /* what it was made from; borrowed */
    char *data;           /* see call_data(); as text, which takes a quarter of the memory while it waits */
} Call;

/*
 * Makes a call from templates/prompts/`template`, which is rendered twice: with `system` set for the system
 * prompt, and without for the user's part.
 *
 * The template gets only what `level` allows of `data`, going by the table of members in call.c. A member
 * that the table lacks gives the call an error and no prompt. `head` has the call's other settings.
 */
Call *share_call_new(Share level, const Dialect *dialect, const char *template, json_object *data,
                     ModelCall head);

/* The same for a prompt about no source, which may hold only CONTENT_WORDS. */
Call *share_call_without_source(const char *template, json_object *data, ModelCall head);

/* The data that it was made from, before `share` was applied. The caller frees it. */
json_object *call_data(const Call *call);

void call_free(Call *call);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Call, call_free)

/* As model_call_embed(), but fails with ERROR_FORBIDDEN unless `level` allows the `content` of `texts`. */
Embeddings *share_embed(Share level, Content content, ModelClient *client, ModelCall *call,
                        const GPtrArray *texts, Deadline deadline);
