/* Adds turns to conversations, and loads what the next turn needs. conversations.h reads them for display. */
#pragma once

#include "base/json.h"
#include "store/store.h"

/* What a conversation carries into its next turn. Each may be NULL. */
typedef struct {
    char *source;
    json_object *history;
    json_object *clarify;
} ConversationContext;

gboolean context_load(Store *store, const char *user, const char *conversation_id,
                      ConversationContext *context, GError **error);
void context_clear(ConversationContext *context);

/* What was asked, and the SQL that answered it. All but the question may be NULL. */
typedef struct {
    const char *question;
    gboolean stands_alone; /* it means the same to anyone, in any conversation */
    const char *source;
    const char *sql;
    const char *meaning;  /* as pipeline/saved.h has it */
    const char *standing; /* as pipeline/standing.h has it */
} Asked;

typedef struct {
    const char *id;
    const char *user;
    const char *conversation_id;
    gboolean is_first;
    const char *said;
    Asked asked;
    const char *answer;
    const char *bound_source; /* binds a conversation that has no source yet; or NULL */
    json_object *history;     /* NULL leaves it as it is */
    gboolean sets_clarify;
    json_object *clarify;
} NewTurn;

/* Gives its number, from 1, or else 0. Turns that end at once are numbered as they arrive. */
gint64 turn_add(Store *store, const NewTurn *turn, GError **error);

typedef struct {
    StoreRows *row; /* holds the strings; NULL if the user has no such turn */
    const char *said;
    gint64 asked_at;
    Asked asked;
} StoredTurn;

gboolean turn_find(Store *store, const char *user, const char *id, StoredTurn *turn, GError **error);
void stored_turn_clear(StoredTurn *turn);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(StoredTurn, stored_turn_clear)

gboolean turn_set_extraction(Store *store, const char *id, json_object *trace, GError **error);
