/* One message on its way to an answer, for this folder alone. */
#pragma once

#include "chat/attempt.h"
#include "chat/context.h"
#include "chat/given_query.h"
#include "chat/memory.h"
#include "chat/message.h"
#include "chat/viewing.h"

typedef struct {
    Services *services;
    Memory memory;
    const char *conversation_id;
    gboolean is_first;
    const char *said; /* the user's message, as typed */
    ConversationContext context;
    gboolean lost_history; /* there was a history, but it may no longer be used */
    gboolean skips;        /* it passes over a question that got no answer */
    gboolean is_declined;  /* it is a follow-up with nothing to build on */
    GString *origins;      /* the ids that its words came from: see store/chat/forgetting.h */
    OfferedAttempt attempt;
    QueryWords words; /* of a Query that came with none */
    Message message;
    Viewing viewing;
    Recollection recollection;
    Question question;      /* for the pipeline; its text is NULL if the turn ends with `remarks` */
    GString *remarks;       /* sentences for the user, such as "I will remember: …" */
    GPtrArray *suggestions; /* char *: messages to offer the user next */
} Turn;

/* Completes the answer's JSON, and stores the turn with the history that it leaves. */
gboolean turn_save(const Turn *turn, Answer *answer, GError **error);
