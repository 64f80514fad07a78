/* What a run leaves behind: its record in the store, its lines in the log, and its share of the metrics. */
#pragma once

#include "pipeline/run.h"
#include "store/runs/runs.h"

/* A question's record, while it is being answered. Starts zeroed. */
typedef struct {
    RunRecord record;
    char *details;
    Footprints footprints;            /* set only if the answer did not come from the cache */
    const char *provenance_footprint; /* points into the summary, as `record.footprint` does */
} Recording;

/*
 * Logs and counts the stage that has just run. `before` is a copy of its entry in the trace from before it
 * ran.
 */
void record_stage(const Run *run, const StageTrace *before, const GError *failure);

/* Notes what a run cost, read and did, unless it came from the cache. `provenance` is NULL if it failed. */
void record_run(Recording *recording, const Run *run, json_object *provenance);

/*
 * Appends the answer's "summary": the few fields that its record needs, each ended by a NUL. The summary is
 * cached in front of the answer, so that a cache hit need not parse any JSON.
 */
void record_append_summary(const Recording *recording, const Run *run, json_object *provenance, GString *out);

/* Points the record's fields into `summary`, and returns the text that follows it. */
const char *record_read_summary(Recording *recording, const char *summary);

/* Completes the record, adds it, and frees what `recording` holds. */
void record_question(Services *services, Recording *recording, const ValidQuestion *question_asked,
                     const GError *failure);

/*
 * For any other work: hand-typed SQL, or model calls outside the pipeline. An id is made if there is none.
 * A `failure`, which may be NULL, sets the status and the error.
 */
void record_add(Services *services, RunRecord record, const GError *failure);

/* Counts a call in the metrics, and gives its cost. */
double record_cost(const Services *services, const ModelCall *call);
