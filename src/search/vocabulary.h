/*
 * The words that occur in a schema's names and descriptions, and which of them a word of a question may mean.
 */
#pragma once

#include "search/dictionary.h"

typedef struct Vocabulary Vocabulary;

Vocabulary *vocabulary_new(void);
void vocabulary_free(Vocabulary *vocabulary);

/*
 * Adds a folded word and returns its number, from 0; a singular and its plural share a number. Only a word
 * that was added `in_name` is later tried as an abbreviation, or as several words run together.
 */
guint32 vocabulary_add(Vocabulary *vocabulary, const char *word, gboolean in_name);

/* The number of this very word, in the singular; or DICTIONARY_ABSENT. */
guint32 vocabulary_find(const Vocabulary *vocabulary, const char *singular);

typedef struct {
    guint32 word;
    float likeness; /* 1 for the same word; less for another form, a part, a short form or a typo */
    float share;    /* how much of the word that accounts for: less than 1 for a part */
} AlikeWord;

/* Appends an AlikeWord for each word that is like the folded `word`, which has `stem`. */
void vocabulary_match(const Vocabulary *vocabulary, const char *word, const char *stem, GArray *alike);
