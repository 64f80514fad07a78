/* Copies SQL from left to right, replacing some of its tokens and keeping all between them. */
#pragma once

#include "sql/lexer.h"

typedef struct {
    const char *rest;
    GString *out;
} Rewrite;

Rewrite rewrite_begin(const char *sql);

/* Drops the tokens from `first` to `last`, and returns the text to append their replacement to. */
GString *rewrite_replace(Rewrite *rewrite, const Token *first, const Token *last);

/* The new SQL, for the caller to free. */
char *rewrite_finish(Rewrite *rewrite);
