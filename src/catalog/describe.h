#pragma once

#include "base/json.h"
#include "catalog/registry.h"

/* What is described, and to whom. */
typedef struct {
    const Registry *registry;
    const GPtrArray *tables; /* Table: only these, and what bears on them; NULL for all */
    gboolean for_assistant;  /* then the source's `mcp_share` holds */
} Describing;

gboolean describing_shows_values(const Describing *describing);

/*
 * The registry as the API gives it; no key in it is users' text:
 * {name, engine, version, title, description, indexed,
 *  tables: [{name, kind, description, synonyms, row_estimate, primary_key: [column],
 *            columns: [{name, type, nullable, description, synonyms, roles, examples}]}],
 *  keys: [{from, from_columns, to, to_columns, origin}],
 *  terms: [{name, synonyms, meaning, sql}], examples: [{question, sql}]}
 */
json_object *describe_registry(const Describing *describing);

/* Each fills in one entry of that. */
void describe_term(json_object *object, const Term *term);
void describe_example(json_object *object, const Example *example, const Describing *describing);
