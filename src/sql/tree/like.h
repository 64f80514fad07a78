/* Searches text in any letter case, in every script. Patterns are those of LIKE, with "!" as the escape. */
#pragma once

#include "sql/tree/build.h"

/* Appends `text` to a pattern, such that it stands for itself. */
void like_append_text(GString *pattern, const char *text);

Expr *sql_like(SqlTree *tree, Expr *text, const char *pattern);
