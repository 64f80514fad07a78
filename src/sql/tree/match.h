/* Compares expressions, and searches them. */
#pragma once

#include "sql/tree/tree.h"

/* Whether both are written alike, but for case, spacing and how their columns are qualified. */
gboolean exprs_are_alike(const Expr *a, const Expr *b);

/* Whether `test` holds for it, or for anything inside it other than a subquery. */
gboolean expr_holds(const Expr *expr, gboolean (*test)(const Expr *));
