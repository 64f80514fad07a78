/* Tells whether a text names something that a role lacks, or quotes a stored value that it may not see. */
#pragma once

#include "catalog/registry.h"

typedef struct {
    const Schema *visible;
    const ValueIndex *values; /* of the whole source; or NULL */
    GHashTable *names;       /* those that only hidden things have: case-folded, with a space between words */
    guint most_words;        /* in any of them */
    const ValueIndex *known; /* if set, what one user finds in it is no secret to them */
} Secrets;

/* `hidden` holds the names, as char *, of what the role lacks. `values` may be NULL. */
void secrets_init(Secrets *secrets, const Schema *visible, const ValueIndex *values, const GPtrArray *hidden);
void secrets_clear(Secrets *secrets);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Secrets, secrets_clear)

gboolean secrets_are_named(const Secrets *secrets, const char *text);

/* Whether only filtered tables and hidden columns hold it. A category, such as a status, does not count. */
gboolean secrets_have_value(const Secrets *secrets, const char *value);

/* A lone word may be a stored value by chance, as "price" is a surname. */
typedef enum { LONE_WORD_IF_CAPITALISED, LONE_WORD_ALWAYS } LoneWords;

/* Whether some words of `text` are such a value. */
gboolean secrets_are_quoted(const Secrets *secrets, const char *text, LoneWords lone_words);
