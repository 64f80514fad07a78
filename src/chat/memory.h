/* What a user has told Rowsay, on its way in and on its way back to a question. */
#pragma once

#include "chat/fact.h"
#include "pipeline/services.h"

#define FACTS_PER_QUESTION 5

typedef struct {
    Services *services;
    const char *user;
    gboolean has_model;
} Memory;

/* Each of these three adds sentences for the user to `reply`. */

/* `told` holds char *. If one of them cannot be kept, none is. */
gboolean memory_tell(const Memory *memory, const GPtrArray *told, GString *reply, GError **error);

/*
 * Drops the fact that `what` points to. If it could be any of several, it drops none and adds a request for
 * each to `suggestions`. If it points to none, it leaves `reply` as it is.
 */
gboolean memory_forget(const Memory *memory, const char *what, GString *reply, GPtrArray *suggestions,
                       GError **error);

gboolean memory_recite(const Memory *memory, GString *reply, GError **error);

typedef struct {
    char *question;     /* with the aliases that code could apply */
    GPtrArray *applied; /* char *: those aliases */
    GPtrArray *facts;   /* char *: others that bear on it, newest first */
    GString *origins;   /* the ids of both kinds, as store/chat/forgetting.h has them */
} Recollection;

gboolean memory_recall(const Memory *memory, const char *question, Recollection *recollection,
                       GError **error);
void recollection_clear(Recollection *recollection);
