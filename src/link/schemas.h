/* Where many schemas have the same tables, as with one for each tenant, finds the one that a question names.
 */
#pragma once

#include "catalog/registry.h"
#include "english/utterance.h"

typedef struct {
    const char *name; /* NULL if the question names none, or several, or excludes one */
    guint start, end; /* words: "in schema tenant 7" */
    const Registry *registry;
} NamedSchema;

NamedSchema schema_named_in(const Registry *registry, const Utterance *utterance);

/* Whether `table`, which may be NULL, is in another of the like schemas. */
gboolean schema_rules_out(const NamedSchema *named, const Table *table);

/* Whether its schema shares the name of a table with another. */
gboolean table_is_in_like_schema(const Registry *registry, const Table *table);
