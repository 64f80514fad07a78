/* The diagram of a table's foreign keys. */
#pragma once

#include "base/json.h"

#define DIAGRAM_MAX_PER_SIDE 8

/*
 * Lays out templates/pages/diagram.cs: the table `name` in the middle, those that refer to it on the left
 * and those it refers to on the right. `keys` is [{outgoing, table, link, from_columns, origin}]. NULL if
 * that is empty; else the caller frees it.
 */
json_object *diagram_view(const char *name, json_object *keys);
