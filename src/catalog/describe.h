#pragma once

#include "base/json.h"
#include "catalog/registry.h"

/*
 * The registry as the API gives it; no key in it is users' text:
 * {name, engine, version, title, description, indexed,
 *  tables: [{name, kind, description, synonyms, row_estimate, primary_key: [column],
 *            columns: [{name, type, nullable, description, synonyms, roles, examples}]}],
 *  keys: [{from, from_columns, to, to_columns, origin}],
 *  terms: [{name, synonyms, meaning, sql}], examples: [{question, sql}]}
 */
json_object *registry_to_json(const Registry *registry);
