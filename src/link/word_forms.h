/* Which of the lexicon's words a word of a message may be: itself, its root, a synonym or a guess. */
#pragma once

#include "english/utterance.h"
#include "link/lexicon.h"

#define MAX_FORMS 12

enum { COST_ROOT = 1, COST_SYNONYM = 2, COST_GUESS = 3 };

/* A word of the lexicon that one word of the message, or two run together, may be. */
typedef struct {
    const Postings *postings;
    int cost;
    guint width;
    gboolean is_guess, is_negated;
} WordForm;

typedef struct {
    WordForm forms[MAX_FORMS];
    guint count;
} WordForms;

/* `forms` must be empty. */
void word_forms_find(const Lexicon *lexicon, const Utterance *utterance, guint at, WordForms *forms);

/* Replaces them with a name's short form of the word, the word that it is a slip for, or the opposite of one.
 */
void word_forms_guess(const Lexicon *lexicon, const Utterance *utterance, guint at, WordForms *forms);
