/*
 * Keeps the periods of a saved answer moving with the calendar. Beside its SQL, the store holds its
 * "meaning". That is NULL for SQL with no Query and no dates, and otherwise one of these texts:
 *
 *   query JSON          its Query, which is compiled afresh for each run. Once it has run, a second line
 *                       has CompiledQuery's `inferred`, which must stay the same
 *   day DAY WORDS       the words, such as "last month", that the SQL's dates were worked out from on DAY
 *   time MILLIS WORDS   the same with a time since 1970, for an answer that was stored with no meaning
 */
#pragma once

#include "pipeline/run.h"

/* The caller frees each of these. */
char *saved_meaning_of_run(const Run *run);
char *saved_meaning_of_query(json_object *query);
char *saved_meaning_of_words(const char *words, gint64 asked_at);

/*
 * A copy without the user's wording. A "time" meaning that the store's migration wrote holds whole questions,
 * so only their words of time are kept. Takes NULL.
 */
char *saved_meaning_trim(const char *meaning);

gboolean saved_meaning_is_query(const char *meaning);

/* The Query of a meaning that is one. */
const Query *saved_query(QueryContext *context, const char *meaning, GError **error);

/* FALSE if `sql` says all: there is no Query, and no date that would go stale. */
gboolean saved_meaning_matters(const ServerSettings *server, const Dialect *dialect, const char *meaning,
                               const char *sql);

/* Fails with ERROR_CONFLICT if the dates of `sql` would go stale, and cannot be moved. */
gboolean saved_check(const ServerSettings *server, const Dialect *dialect, const char *meaning,
                     const char *sql, GError **error);

/*
 * Sets `*query` to the Query that a saved answer stands for today, or to NULL where its `sql` serves: it had
 * no Query, or one that no longer compiles, as after a term is renamed. Fails as saved_candidate() does.
 */
gboolean saved_query_today(QueryContext *context, const char *meaning, const char *sql, const Query **query,
                           GError **error);

/*
 * The candidate that answers a saved question today. Either `meaning` or `sql` may be NULL. Fails with
 * ERROR_CONFLICT rather than give stale dates or another meaning.
 */
Candidate *saved_candidate(Run *run, Origin origin, const char *meaning, const char *sql, GError **error);
