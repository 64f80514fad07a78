/* What a run leaves behind: its record in the store, its lines in the log, and its share of the metrics. */
#pragma once

#include "pipeline/run.h"
#include "store/runs/runs.h"

/* A question's record, while it is being answered. Starts zeroed. */
typedef struct {
    RunRecord record;
    char *details;
    Footprints footprints;            /* of a fresh run */
    const char *provenance_footprint; /* from the gist, as is the record's own */
} Recording;

/* Logs and counts the current stage. `before` is its entry in the trace as it was at the start. */
void record_stage(const Run *run, const StageTrace *before, const GError *failure);

/* Notes what a fresh run cost, read and did. `workings` is NULL if it failed. */
void record_run(Recording *recording, const Run *run, json_object *provenance);

/* The gist is what a record needs of an answer. It is cached with it, so that a hit parses no JSON. */
void record_append_summary(const Recording *recording, const Run *run, json_object *provenance, GString *out);

/* Points the record into `gist`, and returns what follows that. */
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
