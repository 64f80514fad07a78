/* The tables and columns that one [access] section takes away, for one snapshot of the schema. */
#pragma once

#include "base/settings.h"
#include "knowledge/diagnostics.h"

/* Its Tables and Columns are those of `described`. */
typedef struct {
    const AccessSettings *access;
    const Schema *described;
    const Schema *own;     /* what the role's own login may read, or NULL */
    GPtrArray *hidden;     /* the names, borrowed, of what `hide` matched or `own` lacks */
    GPtrArray *barred;     /* Table: views and their like that `views` does not allow */
    GPtrArray *unfiltered; /* char *: a sentence on each table that is hidden for want of a filter */
    GHashTable *removed;   /* every Table and Column that the role lacks, for whichever reason */
} Restriction;

/* Adds a diagnostic for each rule that matches nothing: then the result must not be used. */
Restriction *restriction_new(const AccessSettings *access, const Schema *described, const Schema *own,
                             Diagnostics *diagnostics);
void restriction_free(Restriction *restriction);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Restriction, restriction_free)

/*
 * Gives the row filters that the tables of `filtered` have to a copy of `described` that lacks what is
 * removed.
 */
void restriction_apply(const Restriction *restriction, const Schema *filtered, Schema *schema);

/* Whether an entry of `views` allows `table`. */
gboolean restriction_allows(const Schema *described, const char *entry, const Table *table);
