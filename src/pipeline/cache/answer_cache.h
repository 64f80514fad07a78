/*
 * What the pipeline keeps in the shared cache. For one question: its finished answer for `cache_ttl`, its SQL
 * for `sql_ttl`, and, where it named no source, the one that was chosen.
 */
#pragma once

#include "pipeline/run.h"
#include "shm/cache.h"

typedef enum { CACHED_ANSWER, CACHED_SQL, CACHED_SOURCE, CACHED_FLIGHT } CachedKind;

/* A digest of all that can change the answer. `registry` is NULL for CACHED_SOURCE and CACHED_FLIGHT. */
CacheKey answer_cache_key(const Services *services, const ValidQuestion *question_asked,
                          const Registry *registry, CachedKind kind);

/* The source that was chosen the last time, or NULL. */
Source *answer_cache_source(const Services *services, const ValidQuestion *question_asked);

/* Keeps `answer` for a run that was answered, if nothing about that run was makeshift. */
void answer_cache_put(const Run *run, GString *answer, gint64 began);

/* Fills the empty `answer` with one that was kept, unless its run began before `source` last changed. */
gboolean answer_cache_get(const Services *services, const Source *source, CacheKey key, GString *answer);

/* Likewise its SQL, with the `workings` that report how it was found. */
void answer_cache_put_sql(const Run *run, json_object *provenance);

/* Runs the SQL that was kept for this question as the run's winner, and returns its workings; or NULL. */
json_object *answer_cache_get_sql(Run *run);
