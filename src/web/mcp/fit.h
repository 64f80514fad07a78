/* Keeps a tool's result small enough for a model's context. */
#pragma once

#include "base/json.h"

/*
 * Drops the members that are null or empty, and then cuts `content` down to size, saying so in its member
 * `cut`. Rows are left out whole, from the end, and set `truncated`: no cell is changed.
 */
void fit_for_assistant(json_object *content);

/* Drops those members too, and tells whether the rest needs no cutting. */
gboolean fit_is_small_enough(json_object *content);
