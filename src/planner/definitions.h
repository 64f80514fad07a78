/* Reads what app-schema.md says of a term in plain words, as the planner would read a question. */
#pragma once

#include "planner/tag/tag.h"

/*
 * The measure or the condition that a term with no SQL stands for; NULL unless all of its meaning is
 * understood beyond doubt. `noun` is the table that its name has as its noun, or NULL.
 */
const Formula *term_from_definition(const Tagging *tagging, const Term *term, const Table *noun);

/* The rows that an expression is only meant for, as in "Days, for won deals"; or NULL. */
const Formula *term_restriction(const Tagging *tagging, const Term *term);

/*
 * The words for the rows in a sentence such as "Questions about staff mean current employees"; or NULL.
 * Sets `condition`, to NULL if they are not understood.
 */
const char *rows_meant_by_default(QueryContext *context, const Table *table, const Formula **condition);

/* The measure that a term's term_derivation() defines; or NULL. */
const Formula *term_derived(const Tagging *tagging, const Term *term);
