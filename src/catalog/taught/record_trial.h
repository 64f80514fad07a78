/* What a source's registry would be with other records. Nothing is saved, and nobody else sees it. */
#pragma once

#include "catalog/catalog.h"
#include "knowledge/record.h"

typedef struct {
    Registry *registry;
    GHashTable *problems;      /* a Record that does not fit, to why not */
    GHashTable *file_problems; /* the same for a line of app-schema.md, as a GUINT_TO_POINTER() */
} RecordTrial;

typedef enum {
    TRIAL_AS_SEEN, /* with the rights of whoever opened the source: what is hidden from them seems not to
                      exist */
    TRIAL_WHOLE,   /* with none; its problems may name what is hidden */
} TrialSight;

/* `records` are all that would be active. The last `tried` of them are the change. */
gboolean source_try_records(Source *source, const GPtrArray *records, guint tried, TrialSight sight,
                            Deadline deadline, RecordTrial *trial, GError **error);
void record_trial_clear(RecordTrial *trial);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RecordTrial, record_trial_clear)
