/* A parsed tree as nested lists, such as "(+ a (* b 2))", made from its nodes and not from its text. */
#pragma once

#include "sql/tree/tree.h"

char *shape_of_expr(const Expr *expr);
char *shape_of_query(const Select *query);
