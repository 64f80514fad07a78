/* Makes a registry of its parts. It asks no database. */
#pragma once

#include "catalog/misfits.h"
#include "catalog/registry.h"

/* One that holds only `schema`, which it takes, and has no version yet. */
Registry *registry_new(const SourceSettings *source, Schema *schema);

/*
 * Borrows nothing from `described`, from `blocks`, those of app-schema.md, or from `learnt`, which holds
 * ExampleNotes. `learnt` and `index_path` may be NULL.
 */
Registry *merge_registry(const SourceSettings *source, const Schema *described, const GPtrArray *blocks,
                         const GPtrArray *learnt, const char *index_path, Misfits *misfits);
