/* Turns questions, descriptions and identifiers into words that can be compared. Thread-safe. */
#pragma once

#include <glib.h>

/*
 * The folded words of prose or of a name: "unitPrice", "UNIT_PRICE" and "Unit price" give "unit", "price".
 * Digits make words of their own. A script without spaces gives each pair of neighbouring characters.
 */
GPtrArray *words_split(const char *text);

/* Whether its script, as Chinese, Japanese and Thai do, leaves no space between words. */
gboolean character_is_unspaced(gunichar character);

/* What a folded English word shares with its other forms: "countries" and "country" have one stem. */
char *word_stem(const char *word);

/* A folded English noun in the singular: "people" is "person", "addresses" is "address". */
char *word_singular(const char *word);

/* Whether a folded word, such as "the" or "which", says nothing of a topic. */
gboolean word_is_filler(const char *word);

/* Whether a folded word, such as "average" or "highest", mostly says what to do with the data. */
gboolean word_is_operation(const char *word);

/* What a common short form in a name stands for ("qty": "quantity"), or NULL. Not a copy. */
const char *word_expand(const char *word);

/* The noun that an adjective or a verb speaks of ("cheapest": "price"), or NULL. Not a copy. */
const char *word_measure(const char *word);

/* Whether a list such as "price|cost" has the word. */
gboolean words_have(const char *list, const char *word);

/* Like its stem, but shared by a verb and the nouns made from it: "rented" and "rental", "sold" and
 * "selling". */
char *word_root(const char *word);

/* Whether a folded word has the form of a participle, as "shipped", "sold" and "paying" do. */
gboolean word_is_participle(const char *word);
