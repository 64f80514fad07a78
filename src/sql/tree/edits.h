/* Changes to a statement's tokens, gathered in any order. All that stands between the tokens is kept. */
#pragma once

#include "sql/lexer.h"

typedef struct TokenEdits TokenEdits;

/* `tokens` must outlive it. */
TokenEdits *token_edits_new(const GArray *tokens);
void token_edits_free(TokenEdits *edits);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TokenEdits, token_edits_free)

/* Each copies `text`. */
void token_edits_replace(TokenEdits *edits, const Token *first, const Token *last, const char *text);
void token_edits_prepend(TokenEdits *edits, const Token *token, const char *text);
void token_edits_append(TokenEdits *edits, const Token *token, const char *text);

/* Whether any of these tokens is changed. */
gboolean token_edits_touch(const TokenEdits *edits, const Token *first, const Token *last);

/* The new text from the first token to the last, for the caller to free. */
char *token_edits_apply(const TokenEdits *edits);

/* The same for only the tokens from `first` to `last`. */
char *token_edits_apply_to(const TokenEdits *edits, const Token *first, const Token *last);
