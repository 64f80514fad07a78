/* Makes changed copies of formulas and queries. */
#pragma once

#include "semantic/query.h"

typedef const Formula *(*FormulaChange)(const Formula *formula, gpointer data);

/* A copy with `change` applied to each of its arguments. */
const Formula *formula_change_args(Arena *arena, const Formula *formula, FormulaChange change, gpointer data);

/* A copy with `change` applied to its outputs, its filter and all that it is grouped or sorted by. */
Query query_change(Arena *arena, Query query, FormulaChange change, gpointer data);
