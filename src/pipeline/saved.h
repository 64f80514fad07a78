/*
 * Keeps the periods of a saved answer moving with the calendar. Beside its SQL, the store holds its
 * "meaning", a text in one of these forms, or NULL where the SQL says it all: query JSON          its Query
 *   day DAY WORDS       the words that its dates were worked out from, on a day such as 2025-03-31
 *   time MILLIS WORDS   the same at a time of the store, for what was stored before there were meanings
 */
#pragma once

#include "pipeline/run.h"

/* The caller frees each of these. */
char *saved_meaning_of_run(const Run *run);
char *saved_meaning_of_query(json_object *query);
char *saved_meaning_of_words(const char *words, gint64 asked_at);

/* A migrated one holds whole questions, which the reader of a link must not see. Takes NULL. */
char *saved_meaning_to_show(const char *meaning);

gboolean saved_meaning_is_query(const char *meaning);

/* Fails with ERROR_CONFLICT if the dates of `sql` would go stale, and cannot be moved. */
gboolean saved_check(const ServerSettings *server, const Dialect *dialect, const char *meaning,
                     const char *sql, GError **error);

/* What to run for it today. Either `meaning` or `sql` may be NULL. It fails rather than give stale dates. */
Candidate *saved_candidate(Run *run, Origin origin, const char *meaning, const char *sql, GError **error);
