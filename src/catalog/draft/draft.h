/* Writes a first app-schema.md for a source, for people to edit. */
#pragma once

#include "catalog/catalog.h"
#include "model/model.h"

typedef struct {
    gboolean anew; /* there is no schema_file yet, so use neither it nor stored values */
    ModelClient *client;
    const ModelSettings *model; /* writes the descriptions that are missing; or NULL */
    const Progress *progress;   /* or NULL */
    GPtrArray *warnings;        /* gains a char * for each reply that was skipped */
} DraftOptions;

/* Markdown that reads back as the source's registry, and hides what is hidden now. */
char *source_draft(Source *source, const DraftOptions *options, Deadline deadline, GError **error);
