/* A message as words. It is read once, and every stage works from the same words. */
#pragma once

#include "base/arena.h"

typedef enum {
    WORD_PLAIN,
    WORD_NUMBER, /* in digits; `folded` is its value, as SQL writes it */
    WORD_DATE,   /* 2025-03-31, 2025-03 or 31/03/2025 */
    WORD_QUOTED, /* `text` is without the quotes */
    WORD_SYMBOL, /* a mark or an operator */
} WordKind;

typedef struct {
    WordKind kind;
    gsize start, end; /* bytes of the message */
    const char *text; /* as typed */
    const char *folded;
    const char *singular;
    const char *root;
    gboolean is_capitalized; /* other than at the start of a sentence */
    gboolean is_money;       /* a number with a currency's sign */
    gboolean is_ordinal;     /* "3rd" */
    gboolean opens, closes;  /* a parenthesis stands right before it, or right after it */
    const char *pin;         /* "orders.status" in "status (orders.status)": all that it may mean; or NULL */
} Word;

typedef struct {
    Arena *arena;
    const char *text;
    Word *words;
    guint count;
} Utterance;

/* It lives in the arena, as does all that the functions below return. */
const Utterance *utterance_read(Arena *arena, const char *text);

/* The words from `start` up to `end`, as typed. */
const char *utterance_excerpt(const Utterance *utterance, guint start, guint end);

/* The folded word at `at`; "" past either end and for a quotation. */
const char *utterance_word(const Utterance *utterance, guint at);

/* Whether that word is in a list such as "this|that". */
gboolean utterance_has(const Utterance *utterance, guint at, const char *list);
