/* The format of a piece of SQL, from the columns that it reads and what it does with them. */
#pragma once

#include "present/display.h"
#include "sql/tree/tree.h"

/*
 * `name` is what its value is called: a quotient that is called a rate is shown as a percentage. FALSE if the
 * SQL does more than Rowsay can follow.
 */
gboolean format_of_expr(QueryContext *context, const Expr *expr, const char *name, Format *format);
