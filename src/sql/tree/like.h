/* Searches text in any letter case, in every script. Patterns are those of LIKE, with "!" as the escape. */
#pragma once

#include "sql/tree/build.h"

/* Appends `text` to a pattern, such that it stands for itself. */
void like_append_text(GString *pattern, const char *text);

Expr *sql_like(SqlTree *tree, Expr *text, const char *pattern);

/*
 * Whether `text` holds each of the words, also inside a longer one, in any order, letter case and Latin
 * accents. NULL if `words` has no letter or digit.
 */
Expr *sql_has_words(SqlTree *tree, Expr *text, const char *words);
