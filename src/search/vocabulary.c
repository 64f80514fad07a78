#include "search/vocabulary.h"

#include <string.h>

#include "base/text.h"
#include "english/words.h"

#define LIKE_SAME_STEM 0.85F
#define LIKE_COMPOUND 0.9F
#define LIKE_TYPO 0.7F
#define LIKE_PART 0.6F
#define LIKE_SAME_ROOT 0.5F
#define LIKE_SHORTENED 0.5F

#define LEAST_SHORT_FORM 3
#define LEAST_PART 4
#define LEAST_ROOT 5
#define LEAST_SURE_PART 6

typedef struct {
    guint32 stem;
    guint32 letters; /* a bit for each letter that it has; 0 unless it is part of a name */
    char initial;
} VocabularyEntry;

struct Vocabulary {
    Dictionary words;
    Dictionary stems;
    GArray *entries; /* VocabularyEntry, for each of `words` */
};

typedef struct {
    const char *text;
    gsize length;
    guint32 letters;
} VocabularyWord;

Vocabulary *
vocabulary_new(void)
{
    Vocabulary *vocabulary = g_new(Vocabulary, 1);
    dictionary_init(&vocabulary->words);
    dictionary_init(&vocabulary->stems);
    vocabulary->entries = g_array_new(FALSE, FALSE, sizeof(VocabularyEntry));
    return vocabulary;
}

void
vocabulary_free(Vocabulary *vocabulary)
{
    dictionary_clear(&vocabulary->words);
    dictionary_clear(&vocabulary->stems);
    g_array_unref(vocabulary->entries);
    g_free(vocabulary);
}

/* 0 for a number, or a word in another alphabet: the likenesses below are those of Latin letters. */
static guint32
letters_of(const char *word)
{
    guint32 letters = 0;
    for (; g_ascii_islower(*word); word++)
        letters |= 1U << (*word - 'a');
    return *word == '\0' ? letters : 0;
}

guint32
vocabulary_add(Vocabulary *vocabulary, const char *word, gboolean in_name)
{
    g_autofree char *singular = word_singular(word);
    guint32 number = dictionary_add(&vocabulary->words, singular, strlen(singular));
    if (number == vocabulary->entries->len) {
        g_autofree char *stem = word_stem(word);
        VocabularyEntry entry = { dictionary_add(&vocabulary->stems, stem, strlen(stem)),
                                  .initial = word[0] };
        g_array_append_val(vocabulary->entries, entry);
    }
    if (in_name)
        g_array_index(vocabulary->entries, VocabularyEntry, number).letters = letters_of(singular);
    return number;
}

guint32
vocabulary_find(const Vocabulary *vocabulary, const char *singular)
{
    return dictionary_find(&vocabulary->words, singular, strlen(singular));
}

/* "birth" in "birthdate": likely if the rest is a word too, or if it is too long to be there by chance. */
static float
likeness_as_part(const Vocabulary *vocabulary, VocabularyWord asked, VocabularyWord known)
{
    if (asked.length < LEAST_SHORT_FORM || known.length <= asked.length ||
        (asked.letters & ~known.letters) != 0)
        return 0;
    const char *place = strstr(known.text, asked.text);
    if (place == NULL)
        return 0;
    gsize left = known.length - asked.length;
    if (place != known.text && place != known.text + left)
        return asked.length >= LEAST_SURE_PART ? LIKE_COMPOUND : asked.length >= LEAST_ROOT ? LIKE_PART : 0;
    const char *rest = place == known.text ? place + asked.length : known.text;
    if (asked.length >= LEAST_SURE_PART ||
        (left > 1 && dictionary_find(&vocabulary->words, rest, left) != DICTIONARY_ABSENT))
        return LIKE_COMPOUND;
    return asked.length >= LEAST_PART ? LIKE_PART : 0;
}

/* "shpmnt" for "shipment". */
static gboolean
is_without_vowels(VocabularyWord asked, VocabularyWord known)
{
    if ((known.letters & ~asked.letters) != 0 || strpbrk(known.text + 1, "aeiou") != NULL)
        return FALSE;
    const char *rest = asked.text;
    for (const char *c = known.text; *c != '\0'; c++, rest++) {
        if ((rest = strchr(rest, *c)) == NULL)
            return FALSE;
    }
    return TRUE;
}

static float
likeness_by_start(VocabularyWord asked, VocabularyWord known)
{
    if (asked.text[0] != known.text[0] || known.length < LEAST_SHORT_FORM)
        return 0;
    gsize shared = 0;
    while (shared < asked.length && asked.text[shared] == known.text[shared])
        shared++;
    if (shared >= LEAST_ROOT && 3 * shared >= 2 * MIN(asked.length, known.length))
        return LIKE_SAME_ROOT;
    return shared == known.length || is_without_vowels(asked, known) ? LIKE_SHORTENED : 0;
}

static gboolean
is_typo(VocabularyWord asked, VocabularyWord known)
{
    return asked.length >= LEAST_ROOT && asked.text[0] == known.text[0] && asked.length + 1 >= known.length &&
           known.length + 1 >= asked.length && __builtin_popcount(asked.letters ^ known.letters) <= 2 &&
           text_distance(asked.text, known.text) == 1;
}

/*
 * A quick test that rules out most words: every kind of likeness needs the same initial, or all of the asked
 * word's letters.
 */
static gboolean
may_be_alike(VocabularyWord asked, const VocabularyEntry *entry)
{
    return asked.letters != 0 && entry->letters != 0 &&
           (entry->initial == asked.text[0] || (asked.letters & ~entry->letters) == 0);
}

static void
compare_letters(const Vocabulary *vocabulary, VocabularyWord asked, gboolean may_be_typo, AlikeWord *alike)
{
    VocabularyWord known = { dictionary_text(&vocabulary->words, alike->word),
                             dictionary_length(&vocabulary->words, alike->word),
                             g_array_index(vocabulary->entries, VocabularyEntry, alike->word).letters };
    if (may_be_typo && is_typo(asked, known))
        alike->likeness = LIKE_TYPO;
    else if ((alike->likeness = likeness_as_part(vocabulary, asked, known)) > 0)
        alike->share = (float)asked.length / known.length;
    else
        alike->likeness = likeness_by_start(asked, known);
}

void
vocabulary_match(const Vocabulary *vocabulary, const char *word, const char *stem, GArray *alike)
{
    g_autofree char *singular = word_singular(word);
    VocabularyWord asked = { singular, strlen(singular), letters_of(singular) };
    guint32 same = vocabulary_find(vocabulary, singular);
    guint32 same_stem = dictionary_find(&vocabulary->stems, stem, strlen(stem));

    for (guint32 i = 0; i < vocabulary->entries->len; i++) {
        const VocabularyEntry *entry = &g_array_index(vocabulary->entries, VocabularyEntry, i);
        AlikeWord found = { i, i == same ? 1 : entry->stem == same_stem ? LIKE_SAME_STEM : 0, 1 };
        if (found.likeness == 0 && may_be_alike(asked, entry))
            compare_letters(vocabulary, asked, same_stem == DICTIONARY_ABSENT, &found);
        if (found.likeness > 0)
            g_array_append_val(alike, found);
    }
}
