/* Prints an answer, from its JSON. */
#pragma once

#include "base/json.h"

/* The sentence, the table, the SQL and the remarks. */
void print_answer(json_object *answer);

/* Only the rows go to standard output; the remarks go to standard error. */
void print_answer_as_csv(json_object *answer);

/* A table of an array of objects, with a column for each of `members`, which ends with NULL. */
void print_entries(json_object *entries, const char *const *members);
