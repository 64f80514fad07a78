/* Reads YAML as the JSON that it stands for. */
#pragma once

#include "base/json.h"

/*
 * One document, which is a mapping. Scalars become strings, but for plain true, false and null. Anchors and
 * merge keys work. Fails with ERROR_BAD_REQUEST, naming the line.
 */
json_object *yaml_to_json(const char *text, int max_depth, GError **error);
