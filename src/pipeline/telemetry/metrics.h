/*
 * The metrics for Prometheus. They are counters in shared memory, so that all workers add to the same ones,
 * and they start again from zero with the server.
 */
#pragma once

#include "model/model.h"
#include "store/runs/runs.h"

void metrics_count_run(Shm *shm, const RunRecord *record, double objective);
void metrics_count_unrecorded(Shm *shm);
void metrics_count_stage(Shm *shm, const char *stage, double ms);
void metrics_count_call(Shm *shm, const ModelCall *call, double cost);

/* Appends them all in Prometheus's text format. */
void metrics_append(Shm *shm, GString *out);

/* Appends the lines that introduce the metric rowsay_`name`. */
void metrics_append_head(GString *out, const char *name, const char *type, const char *help);
