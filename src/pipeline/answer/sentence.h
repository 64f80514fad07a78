#pragma once

#include "base/json.h"
#include "db/rows.h"

/* One sentence on a result that says nothing the rows do not. `phrases`, if not NULL, gives its language. */
char *sentence_for(const char *question, const Rows *rows, json_object *phrases);
