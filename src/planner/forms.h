/* How like a question is, in its parts of speech, to those that the planner is known to read rightly. */
#pragma once

#include "planner/rules/rules.h"

/* The kinds of its items once the rules have joined them, such as "start measure thing-of in period end". */
const char *form_of(const Parse *parse);

/* How many of its runs of three kinds are not in forms.txt. Thread-safe. */
int form_count_unknown(const char *form);
