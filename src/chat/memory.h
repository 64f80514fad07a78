/*
 * The facts that a user has told Rowsay: storing, forgetting and listing them, and applying them to a
 * question.
 */
#pragma once

#include "chat/fact.h"
#include "pipeline/services.h"

#define FACTS_PER_QUESTION 5

typedef struct {
    Services *services;
    const char *user;
    gboolean has_model;
} Memory;

/* Each of the next three functions adds sentences for the user to `reply`. */

/* `told` holds char *. If one of them cannot be kept, none is. */
gboolean memory_tell(const Memory *memory, const GPtrArray *told, GString *reply, GError **error);

/*
 * Forgets the fact that `what` describes. If several fit, it forgets none, and adds a "Forget that …" for
 * each to `suggestions`. If none fits, it leaves `reply` as it is.
 */
gboolean memory_forget(const Memory *memory, const char *what, GString *reply, GPtrArray *suggestions,
                       GError **error);

gboolean memory_recite(const Memory *memory, GString *reply, GError **error);

typedef struct {
    char *question;     /* with the aliases replaced that need no model */
    GPtrArray *applied; /* char *: the aliases that were replaced */
    GPtrArray *facts;   /* char *: other facts that bear on it, newest first */
    GString *origins;   /* the ids of both kinds, as store/chat/forgetting.h has them */
} Recollection;

gboolean memory_recall(const Memory *memory, const char *question, Recollection *recollection,
                       GError **error);
void recollection_clear(Recollection *recollection);
