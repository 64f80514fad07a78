#include "pipeline/values/phrases.h"

#include "english/words.h"
#include "link/mentions.h"

#define MAX_PHRASE_WORDS 8
#define MAX_PHRASES 60
#define MAX_PARTS 3
#define LEAST_PART_CHARS 2

static gboolean
may_bound_value(const Word *word)
{
    return word->kind != WORD_SYMBOL &&
           (word->is_capitalized || word->kind == WORD_QUOTED || !word_is_filler(word->folded));
}

static gboolean
is_worth_seeking(const Utterance *question, const Doubt *doubts, guint start, guint end)
{
    gboolean is_in_doubt = FALSE;
    for (guint at = start; at < end; at++) {
        if (end > start + 1 && question->words[at].kind == WORD_QUOTED)
            return FALSE;
        is_in_doubt |= doubts[at] != DOUBT_NONE;
    }
    /* "The Range", "Acme Inc." and "Joe's". */
    return is_in_doubt &&
           (may_bound_value(&question->words[start]) || utterance_has(question, start, "the|#")) &&
           (may_bound_value(&question->words[end - 1]) || utterance_has(question, end - 1, ".|)|!|'s"));
}

List
phrases_in_doubt(const Utterance *question, const Doubt *doubts)
{
    List phrases = { 0 };
    for (guint width = 1; width <= MAX_PHRASE_WORDS; width++) {
        for (guint start = 0; start + width <= question->count && phrases.len < MAX_PHRASES; start++) {
            const char *phrase = is_worth_seeking(question, doubts, start, start + width)
                                     ? mention_phrase(question, start, start + width)
                                     : "";
            if (*phrase != '\0' && g_utf8_strlen(phrase, -1) <= VALUE_MAX_CHARS)
                phrases = list_append(question->arena, phrases, phrase);
        }
    }
    return phrases;
}

static gboolean
is_in_found_value(const Utterance *question, const LookedUp *found, guint at, guint least_words)
{
    for (guint start = at - MIN(at, MAX_PHRASE_WORDS - 1); start <= at; start++) {
        for (guint end = MAX(at + 1, start + least_words);
             end <= MIN(question->count, start + MAX_PHRASE_WORDS); end++) {
            if (looked_up_values(found, mention_phrase(question, start, end)) != NULL)
                return TRUE;
        }
    }
    return FALSE;
}

gboolean
phrases_are_full_names(const Utterance *question, const Doubt *doubts, const LookedUp *found)
{
    for (guint at = 0; at < question->count; at++) {
        if (doubts[at] >= DOUBT_LOOSE && !is_in_found_value(question, found, at, 2))
            return FALSE;
    }
    return TRUE;
}

/* Whether the word at `at` goes on with the name that the word before it is in. */
static gboolean
continues_name(const Utterance *question, const Doubt *doubts, guint at)
{
    const Word *word = &question->words[at];
    if (word->kind != WORD_PLAIN || word[-1].kind != WORD_PLAIN)
        return FALSE;
    gboolean is_first_capital =
        at == 1 && doubts[0] != DOUBT_NONE && g_unichar_isupper(g_utf8_get_char(word[-1].text));
    if (word->is_capitalized || word[-1].is_capitalized)
        return word->is_capitalized && (word[-1].is_capitalized || is_first_capital);
    return doubts[at] != DOUBT_NONE && doubts[at - 1] != DOUBT_NONE;
}

List
phrases_unexplained(const Utterance *question, const Doubt *doubts, const LookedUp *found)
{
    List parts = { 0 };
    for (guint start = 0, end = 0; start < question->count && parts.len < MAX_PARTS; start = end) {
        gboolean is_unexplained = FALSE;
        do {
            is_unexplained |= doubts[end] == DOUBT_UNKNOWN && !is_in_found_value(question, found, end, 1);
        } while (++end < question->count && continues_name(question, doubts, end));
        const char *part = is_unexplained ? mention_phrase(question, start, end) : "";
        glong length = g_utf8_strlen(part, -1);
        if (length >= LEAST_PART_CHARS && length <= VALUE_MAX_CHARS)
            parts = list_append(question->arena, parts, part);
    }
    return parts;
}
