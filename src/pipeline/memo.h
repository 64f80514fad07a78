/*
 * What the pipeline keeps in the shared cache. For one question: its finished answer for `cache_ttl`, its SQL
 * for `sql_ttl`, and, where it named no source, the one that was chosen.
 */
#pragma once

#include "pipeline/run.h"
#include "shm/cache.h"

typedef enum { MEMO_ANSWER, MEMO_SQL, MEMO_SOURCE, MEMO_FLIGHT } MemoKind;

/* A digest of all that can change the answer. `registry` is NULL for MEMO_SOURCE and MEMO_FLIGHT. */
CacheKey memo_key(const Services *services, const Inquiry *inquiry, const Registry *registry, MemoKind kind);

/* The source that was chosen the last time, or NULL. */
Source *memo_source(const Services *services, const Inquiry *inquiry);

/* Keeps `answer` for a run that was answered, if nothing about that run was makeshift. */
void memo_keep_answer(const Run *run, GString *answer, gint64 began);

/* Fills the empty `answer` with one that was kept, unless its run began before `source` last changed. */
gboolean memo_recall_answer(const Services *services, const Source *source, CacheKey key, GString *answer);

/* Likewise its SQL, with the `workings` that report how it was found. */
void memo_keep_sql(const Run *run, json_object *workings);

/* Runs the SQL that was kept for this question as the run's winner, and returns its workings; or NULL. */
json_object *memo_recall_sql(Run *run);
