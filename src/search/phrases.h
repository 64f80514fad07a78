/* A text's runs of words, each both as written and as text_fold() gives it, without a copy for each. */
#pragma once

#include <glib.h>

/* Letters and digits with nothing between them; in a script without spaces, one character. */
typedef struct {
    guint start, end;               /* bytes of the text */
    guint folded_start, folded_end; /* bytes of the folded text */
} PhraseWord;

typedef struct {
    const char *text;
    GString *folded;
    GArray *words; /* PhraseWord */
} Phrases;

/* `text` must outlive it. */
void phrases_init(Phrases *phrases, const char *text);
void phrases_clear(Phrases *phrases);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Phrases, phrases_clear)

static inline const PhraseWord *
phrases_word(const Phrases *phrases, guint number)
{
    return &g_array_index(phrases->words, PhraseWord, number);
}

/* Copies of the words from `first` to `last`, both included, with what stands between them. */
char *phrases_written(const Phrases *phrases, guint first, guint last);
char *phrases_folded(const Phrases *phrases, guint first, guint last);
