/* Which date a term or a state goes by. Each returns NULL if the source does not say. */
#pragma once

#include "semantic/query.h"

/* When a row of the table became new, as app-schema.md defines it. */
const Formula *time_of_novelty(QueryContext *context, const Term *term, Entity entity);

/* The date column that a term's meaning names, as in "counted on the day of canceled_on". */
const Formula *time_of_term(QueryContext *context, const Term *term);

/* The date column of the same table that is named after a state: shipped_at for "shipped". */
const Column *date_of_state(const Registry *registry, const Table *table, const char *state);
