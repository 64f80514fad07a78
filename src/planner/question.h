/* The first phase: a question's text becomes words. */
#pragma once

#include <glib.h>

#define QUESTION_MAX_WORDS 80

typedef enum {
    WORD_PLAIN,  /* also a mark or an operator */
    WORD_NUMBER, /* `folded` is its value, as SQL writes it */
    WORD_DATE,   /* 2025-03-31 */
    WORD_QUOTED, /* `text` is without the quotes */
} WordKind;

typedef struct {
    WordKind kind;
    gsize start, end; /* in the question's text */
    const char *text; /* as typed */
    const char *folded;
    const char *singular;
    const char *stem;
    gboolean money;  /* a number with a currency sign */
    const char *pin; /* "orders.status" in "status (orders.status)": all that it may mean; or NULL */
} Word;

typedef struct {
    const char *text;
    Word words[QUESTION_MAX_WORDS];
    guint count;
    GStringChunk *strings;
} Question;

/* FALSE if there are too many words. What it fills in points into `text` and `strings`. */
gboolean question_split(Question *question, const char *text, GStringChunk *strings);

/* The words from `start` up to `end`, as typed. Like the next two, it lives as long as `strings`. */
const char *question_excerpt(const Question *question, guint start, guint end);

/* Takes over `text`. */
const char *question_keep(const Question *question, char *text);

/* The folded word at `at`, or "" past the end and for a quotation. */
const char *question_word(const Question *question, guint at);
