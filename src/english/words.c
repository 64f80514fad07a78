#include "english/words.h"

#include <string.h>

#include "base/text.h"
#include "english/synonyms.h"

typedef enum { SEPARATOR, LOWER, UPPER, DIGIT, UNSPACED } Shape;

gboolean
character_is_unspaced(gunichar character)
{
    if (character < 0xe00)
        return FALSE;
    switch (g_unichar_get_script(character)) {
    case G_UNICODE_SCRIPT_HAN:
    case G_UNICODE_SCRIPT_HIRAGANA:
    case G_UNICODE_SCRIPT_KATAKANA:
    case G_UNICODE_SCRIPT_THAI:
    case G_UNICODE_SCRIPT_LAO:
    case G_UNICODE_SCRIPT_KHMER:
    case G_UNICODE_SCRIPT_MYANMAR:
        return TRUE;
    default:
        /* Unicode gives the sign for a long vowel to no one script. */
        return character == U'ー';
    }
}

static Shape
shape_at(const char *text)
{
    if ((guchar)*text < 0x80) {
        if (g_ascii_isalpha(*text))
            return g_ascii_isupper(*text) ? UPPER : LOWER;
        return g_ascii_isdigit(*text) ? DIGIT : SEPARATOR;
    }
    gunichar character = g_utf8_get_char(text);
    if (character_is_unspaced(character))
        return UNSPACED;
    if (g_unichar_isdigit(character))
        return DIGIT;
    if (g_unichar_isalpha(character))
        return g_unichar_isupper(character) ? UPPER : LOWER;
    return SEPARATOR;
}

/* The next character that is no accent written apart from its letter. */
static const char *
next_letter(const char *text)
{
    do
        text = g_utf8_next_char(text);
    while ((guchar)*text >= 0x80 && g_unichar_ismark(g_utf8_get_char(text)));
    return text;
}

/* Whether the capital at `text`, which follows a capital, starts a word: "HTTPServer", but not "URLs". */
static gboolean
capital_starts_word(const char *text)
{
    const char *next = next_letter(text);
    return shape_at(next) == LOWER && (*next != 's' || shape_at(next + 1) == LOWER);
}

static const char *
word_end(const char *start)
{
    Shape before = shape_at(start);
    const char *end = next_letter(start);
    for (;; end = next_letter(end)) {
        Shape shape = shape_at(end);
        if (before == UPPER && shape == UPPER && capital_starts_word(end))
            return end;
        if (shape != before && !(before == UPPER && shape == LOWER))
            return end;
        before = shape;
    }
}

static void
add_word(GPtrArray *words, const char *start, const char *end)
{
    char *word = g_ascii_strdown(start, end - start);
    if (!g_str_is_ascii(word)) {
        g_autofree char *unfolded = word;
        word = text_fold(unfolded);
    }
    g_ptr_array_add(words, word);
}

static void
add_pairs(GPtrArray *words, const char *start, const char *end)
{
    const char *second = next_letter(start);
    if (second == end)
        add_word(words, start, end);
    for (; second < end; start = second, second = next_letter(second))
        add_word(words, start, next_letter(second));
}

/* Past the "'s" of "Ana's" or the "'t" of "don't", if `text` is at one. */
static const char *
skip_clitic(const char *text)
{
    gunichar mark = g_utf8_get_char(text);
    if (mark != '\'' && mark != U'’')
        return text;
    const char *letter = g_utf8_next_char(text);
    gboolean is_clitic = *letter != '\0' && strchr("sStT", *letter) && shape_at(letter + 1) == SEPARATOR;
    return is_clitic ? letter + 1 : text;
}

GPtrArray *
words_split(const char *text)
{
    GPtrArray *words = g_ptr_array_new_full(8, g_free);
    while (*text != '\0') {
        Shape shape = shape_at(text);
        if (shape == SEPARATOR) {
            text = g_utf8_next_char(text);
            continue;
        }
        const char *end = word_end(text);
        if (shape == UNSPACED)
            add_pairs(words, text, end);
        else
            add_word(words, text, end);
        text = skip_clitic(end);
    }
    return words;
}

gboolean
words_have(const char *list, const char *word)
{
    /* Most lists are short, and strstr() takes longer to set up than to search them. */
    for (const char *at = list; *word != '\0' && (at = strchr(at, *word)) != NULL; at++) {
        if (at != list && at[-1] != '|')
            continue;
        gsize same = 1;
        while (word[same] != '\0' && word[same] == at[same])
            same++;
        if (word[same] == '\0' && (at[same] == '|' || at[same] == '\0'))
            return TRUE;
    }
    return FALSE;
}

char *
word_root(const char *word)
{
    static const char *const endings[] = { "ment", "ure", "ral", "tal", "val", "sal", "wal" };
    g_autofree char *singular = word_singular(verb_plain_form(word));
    gsize length = strlen(singular);
    /* What was activated need not be active. */
    if (g_str_has_prefix(singular, "activat"))
        return g_strdup("activat");
    for (gsize i = 0; i < G_N_ELEMENTS(endings); i++) {
        gsize cut = g_str_has_suffix(endings[i], "al") ? strlen("al") : strlen(endings[i]);
        if (g_str_has_suffix(singular, endings[i]) && length >= cut + (i == 0 ? 3 : 4) &&
            !words_have("department|capital|hospital|festival|central|feature|nature|apartment|comment|"
                        "segment|moment|element",
                        singular)) {
            g_autofree char *verb =
                g_strdup_printf("%.*s%s", (int)(length - cut), singular, i == 0 ? "" : "ed");
            return word_stem(verb);
        }
    }
    return word_stem(singular);
}

gboolean
word_is_participle(const char *word)
{
    gsize length = strlen(word);
    return (length > 4 && g_str_has_suffix(word, "ed") && !g_str_has_suffix(word, "eed")) ||
           (length > 5 && g_str_has_suffix(word, "ing")) || verb_plain_form(word) != word;
}
