/*
 * Reads semantic models that other tools wrote: Apache Ossie, and dbt's manifest.json and
 * semantic_manifest.json. What would mean something else in Rowsay is left out, and named.
 */
#pragma once

#include "knowledge/record.h"
#include "sql/schema.h"

#define IMPORT_MAX_BYTES ((gsize)64 * 1024 * 1024)

typedef struct {
    const Schema *schema;
    GHashTable *marked; /* the Tables of which queries leave out deleted or test rows; or NULL */
} ImportTarget;

/* What an importer or a miner found. */
typedef struct {
    GPtrArray *records;  /* Record */
    GPtrArray *left_out; /* char *: each names a thing, and says why */
    GPtrArray *notes;    /* char *: sentences on what was read */
    const char *origin;  /* of an import's records */
} Harvest;

Harvest *harvest_new(void);
void harvest_free(Harvest *harvest);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Harvest, harvest_free)

/* Adds a line such as: the metric "churn": conversion metrics are not taken. */
void harvest_leave_out(Harvest *harvest, const char *what, const char *name, const char *cause);

/* Whether it is JSON, or YAML that opens as a semantic model does, and so no app-schema.md. */
gboolean import_is_model(const char *text);

/*
 * `text` is valid UTF-8. Fails with ERROR_BAD_REQUEST, the place and the cause if it is none of those files.
 */
Harvest *import_model(const ImportTarget *target, const char *text, GError **error);
