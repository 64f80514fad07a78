/* Turns questions, descriptions and identifiers into words that can be compared. Thread-safe. */
#pragma once

#include <glib.h>

/* The folded words of prose or of a name: "unitPrice", "UNIT_PRICE" and "Unit price" give "unit", "price". */
GPtrArray *words_split(const char *text);

/* What a folded English word shares with its other forms: "countries" and "country" have one stem. */
char *word_stem(const char *word);

/* A folded English noun in the singular: "people" is "person", "addresses" is "address". */
char *word_singular(const char *word);

/* Whether a folded word, such as "the" or "which", says nothing of a topic. */
gboolean word_is_filler(const char *word);

/* What a common short form in a name stands for ("qty": "quantity"), or NULL. Not a copy. */
const char *word_expand(const char *word);
