/*
 * Erases a user's words from the runs and the feedback, when the conversation or the fact that they came from
 * is deleted. A run names its origins, which are the ids of conversations, facts and other runs. What is
 * erased for one run is erased for those that have it as an origin, even if they are recorded afterwards.
 *
 * The audit keeps who asked, when, of which source and at what cost, and the SQL without its values.
 */
#pragma once

#include "store/store.h"

/* How far an origin's words got. */
typedef enum {
    REACH_PROMPTS = 1,  /* into the details, the error or the SQL's values */
    REACH_QUESTION = 2, /* into the question too */
} Reach;

/* Gives the SQL without its values, for the caller to free; or NULL. It knows each source's dialect. */
typedef struct {
    char *(*redact)(gconstpointer context, const char *source, const char *sql);
    gconstpointer context;
} SqlRedactor;

/* Adds one to a list in the form of a RunRecord's `origins`. A NULL `id` adds nothing. */
void origins_append(GString *origins, const char *id, Reach reach);

/* Stores such a list for the run `id`, and erases that run if one of them has been forgotten already. */
gboolean origins_store(Store *store, const SqlRedactor *redactor, const char *id, const char *origins,
                       GError **error);

/* Call it in a transaction. Gives the ids, as char *, of all that it has erased. */
GPtrArray *forgetting_erase(Store *store, const SqlRedactor *redactor, const char *origin, GError **error);

/* Sets `*is_erased` to whether anything of the run `id` has been. */
gboolean forgetting_has_erased(Store *store, const char *id, gboolean *is_erased, GError **error);
