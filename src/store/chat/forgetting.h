/*
 * Erases a user's words from the runs and the feedback, when the conversation or the fact that they came from
 * is deleted.
 *
 * Each run lists its "origins": the ids of the conversations, facts and other runs whose words it may hold.
 * Erasing one also erases the runs that have it as an origin, even those that are recorded afterwards. The
 * audit keeps who asked, when, of which source and at what cost, and the SQL without its values.
 */
#pragma once

#include "store/store.h"

/* Which parts of a run may hold the words of one of its origins. */
typedef enum {
    REACH_PROMPTS = 1,  /* the details, the error and the SQL's values */
    REACH_QUESTION = 2, /* those, and the question too */
} Reach;

/*
 * A callback that returns SQL without its values, for the caller to free, or NULL. The store itself does not
 * know a source's dialect.
 */
typedef struct {
    char *(*redact)(gconstpointer context, const char *source, const char *sql);
    gconstpointer context;
} SqlRedactor;

/* Adds an origin to a list in the form of a RunRecord's `origins`. A NULL `id` adds nothing. */
void origins_append(GString *origins, const char *id, Reach reach);

/* Stores such a list for the run `id`, and erases that run if one of them has been forgotten already. */
gboolean origins_store(Store *store, const SqlRedactor *redactor, const char *id, const char *origins,
                       GError **error);

/*
 * Erases every run that descends from `origin`, and returns their ids, as char *. Call it in a transaction.
 */
GPtrArray *forgetting_erase(Store *store, const SqlRedactor *redactor, const char *origin, GError **error);

/* Sets `*is_erased` to whether anything of the run `id` has been. */
gboolean forgetting_has_erased(Store *store, const char *id, gboolean *is_erased, GError **error);

/*
 * Replaces the meaning of each of the user's pins and links with what `trim` makes of it. Those from an older
 * store hold the questions that they were saved from, and nothing records which conversation that was.
 */
gboolean forgetting_trim_meanings(Store *store, const char *user, char *(*trim)(const char *meaning),
                                  GError **error);
