#include "pipeline/evaluate/asked.h"

#include "english/numbers.h"
#include "english/periods.h"

#define WHOLE_NUMBERS "whole_numbers"

static const Utterance *
read_all_words(const Run *run, Arena *arena, gboolean with_terms)
{
    g_autofree char *whole = run_whole_question(run);
    g_autoptr(GString) text = g_string_new(whole);
    const GPtrArray *facts = run->question_asked->asked->facts;
    for (guint i = 0; facts != NULL && i < facts->len; i++)
        g_string_append_printf(text, ". %s", (const char *)facts->pdata[i]);
    for (guint i = 0; with_terms && run->link != NULL && i < run->link->named_terms->len; i++) {
        const Term *term = run->link->named_terms->pdata[i];
        g_string_append_printf(text, ". %s. %s", term->meaning != NULL ? term->meaning : "",
                               term->sql != NULL ? term->sql : "");
    }
    const Utterance *own = run->question_asked->utterance;
    return own != NULL && g_str_equal(own->text, text->str) ? own : utterance_read(arena, text->str);
}

static gboolean
has_any(const Utterance *words, const char *list)
{
    for (guint at = 0; at < words->count; at++) {
        if (utterance_has(words, at, list))
            return TRUE;
    }
    return FALSE;
}

gboolean
asked_number(const Run *run, guint64 number)
{
    g_autoptr(Arena) arena = arena_new();
    const Utterance *words = read_all_words(run, arena, TRUE);
    for (guint at = 0; at < words->count; at++) {
        Number read;
        if (number_read(words, at, &read) != 0 && (guint64)number_as_int(&read) == number)
            return TRUE;
    }
    return FALSE;
}

static gboolean
ranks(const Utterance *words)
{
    for (guint at = 0; at < words->count; at++) {
        const char *word = utterance_word(words, at);
        if (g_str_has_suffix(word, "est") && strlen(word) > strlen("guest") &&
            !utterance_has(words, at, "interest|request|contest|harvest|manifest|suggest|forest|invest"))
            return TRUE;
        /* Not "at least 5" or "last month". */
        TimeUnit unit;
        if (utterance_has(words, at, "most|least|first|last|next") && !utterance_has(words, at - 1, "at") &&
            !utterance_has(words, at + 1, "name|names|and") && !time_unit_read(words, at + 1, &unit))
            return TRUE;
    }
    return has_any(words, "top|bottom|best|worst|leading|main|major|key|popular|recent|recently|bestsellers|"
                          "bestselling|leaderboard");
}

/* Not "of all time", "across all shops" or "full name". */
static gboolean
wants_every_row(const Utterance *words)
{
    for (guint at = 0; at < words->count; at++) {
        if (utterance_has(words, at, "all|every|whole|entire|full|complete") &&
            !utterance_has(words, at - 1, "across|among|over") &&
            !utterance_has(words, at + 1, "time|name|names|year|history"))
            return TRUE;
    }
    return FALSE;
}

gboolean
asked_for_limit(const Run *run, guint64 limit, gboolean is_sorted)
{
    /* The words of other languages are not known. */
    if ((limit == 1 && is_sorted) || run->phrases != NULL || asked_number(run, limit))
        return TRUE;
    g_autoptr(Arena) arena = arena_new();
    const Utterance *words = read_all_words(run, arena, FALSE);
    if (has_any(words, "few|some|several|couple|handful|dozen|sample|example|examples|random|preview") ||
        (limit == 1 && has_any(words, "a|an|any")))
        return TRUE;
    return is_sorted && ranks(words) && !wants_every_row(words);
}

gboolean
asked_for_whole_numbers(const Run *run)
{
    if (json_get_bool(run->standing, WHOLE_NUMBERS))
        return TRUE;
    g_autoptr(Arena) arena = arena_new();
    const Utterance *words = read_all_words(run, arena, FALSE);
    for (guint at = 0; at < words->count; at++) {
        const Word *next = at + 1 < words->count ? &words->words[at + 1] : NULL;
        gboolean before_plural = next != NULL && !g_str_equal(next->folded, next->singular);
        if ((utterance_has(words, at, "whole|full|complete|entire") && before_plural &&
             !utterance_has(words, at + 1, "names")) ||
            (utterance_has(words, at, "round|rounded|rounding") && utterance_has(words, at + 1, "down")))
            return TRUE;
    }
    return has_any(words, "integer|truncated|floor");
}

void
asked_keep_with_standing(Run *run)
{
    if (asked_for_whole_numbers(run))
        json_set_bool(run->standing, WHOLE_NUMBERS, TRUE);
}
