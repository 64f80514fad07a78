/* Makes a registry of its parts. It asks no database. */
#pragma once

#include "catalog/access/restriction.h"
#include "catalog/registry.h"

/* One that holds only `schema`, which it takes, and has no version yet. */
Registry *registry_new(const SourceSettings *source, Schema *schema);

/* What a registry is made of. It borrows from none of it but the settings. */
typedef struct {
    const SourceSettings *source;
    const Schema *described;
    const GPtrArray *blocks;   /* of app-schema.md */
    const GPtrArray *approved; /* ExampleNote; or NULL */
    const char *index_path;    /* or NULL */
    json_object *findings;     /* see hiding/findings.h; or NULL */
    const GPtrArray *records;  /* Record: the active ones; or NULL */
    /*
     * In a trial for a teacher: their present registry, and how many of `records`, at the end, are theirs.
     * Those are read as if nothing were hidden but absent, so that no error tells the two apart.
     */
    const Registry *seen;
    guint tried;
} RegistryInputs;

Registry *merge_registry(const RegistryInputs *inputs, Diagnostics *diagnostics);

/*
 * What a role sees of `whole`, which was merged from the same schema. It uses only the knowledge of `inputs`.
 */
Registry *merge_for_role(const Registry *whole, const RegistryInputs *inputs, Restriction *restriction,
                         Diagnostics *diagnostics);

/* A role's registry for one `user`, who may be NULL and must outlive it. Takes `visibility`. */
Registry *registry_for_user(Registry *shared, const char *role, const char *user,
                            ValueVisibility *visibility);
