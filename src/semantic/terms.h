/* What the terms of app-schema.md mean. Each one's SQL is parsed once for a registry. */
#pragma once

#include "semantic/query.h"

/* The OP_TERM that names it; NULL for a term that only a model can use. It lives as long as the registry. */
const Formula *term_formula(const Registry *registry, const Term *term);

/* What an OP_TERM stands for: aggregates, arithmetic on them, and OP_SQL for the rest. */
const Formula *term_expand(QueryContext *context, const Formula *term);

/* The term with this name or synonym, in any case; or NULL. */
const Term *term_find(const Registry *registry, const char *name);
