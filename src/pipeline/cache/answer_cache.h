/*
 * What the pipeline keeps in the shared cache. For one question: its finished answer for `cache_ttl`, its SQL
 * for `sql_ttl`, and, where it named no source, the one that was chosen.
 */
#pragma once

#include "pipeline/run.h"
#include "shm/cache.h"

typedef enum { CACHED_ANSWER, CACHED_SQL, CACHED_SOURCE, CACHED_FLIGHT } CachedKind;

/*
 * A digest of all that can change the answer. `registry` is NULL for CACHED_SOURCE, and for CACHED_FLIGHT,
 * the key under which identical questions share one run.
 */
CacheKey answer_cache_key(const Services *services, const ValidQuestion *question_asked,
                          const Registry *registry, CachedKind kind);

/* The source that was chosen the last time, or NULL. */
Source *answer_cache_source(const Services *services, const ValidQuestion *question_asked);

/*
 * Caches `answer` if the run was answered in full: not while a model was down or the index was not ready.
 * `began` is when the run began.
 */
void answer_cache_put(const Run *run, GString *answer, gint64 began);

/* Fills the empty `answer` with a cached one, unless its run began before `source` last changed. */
gboolean answer_cache_get(const Services *services, const Source *source, CacheKey key, GString *answer);

/* Caches the run's SQL, with the `provenance` that reports how it was found. */
void answer_cache_put_sql(const Run *run, json_object *provenance);

/* Runs the SQL that was cached for this question as the run's winner, and returns its provenance; or NULL. */
json_object *answer_cache_get_sql(Run *run);
