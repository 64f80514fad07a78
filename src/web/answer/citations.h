/* Prepares an answer's passages, and the citations of them in its text, for its page. */
#pragma once

#include "base/json.h"

/*
 * Adds an answer's passages to `view` as `evidence`, and its text as `sentence`: pieces [{text, cites}] in
 * which each "[1]" that names a passage stands alone.
 */
void citations_add(json_object *view, json_object *answer);
