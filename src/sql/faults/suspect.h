/* What the finders of this folder share. */
#pragma once

#include "sql/faults/faults.h"
#include "sql/tree/edits.h"
#include "sql/tree/match.h"

SqlSuspect *suspect_add(GPtrArray *suspects, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Puts a template of the dialect, with one hole, around `expr`. */
void edits_wrap(TokenEdits *edits, const Expr *expr, SqlTemplate template);

/* What a column of a subquery or an alias stands for; NULL for a table's own column, or if it is unknown. */
const Expr *expr_definition(const Expr *expr);

/* Whether some part of `name`, as in unit_price or UnitPrice, is in the wordlist. */
gboolean identifier_has_word(const char *name, const char *wordlist);

/* The WITH clause that the whole query opens with, or "": the start of a query about one of its parts. */
GString *probe_begin(const SqlTree *tree);

/* Appends its FROM and WHERE clauses as they are written. */
void select_append_from(GString *out, const Select *select);
