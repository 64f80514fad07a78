#include "planner/decline.h"

#include "base/array.h"
#include "base/text.h"
#include "semantic/reading.h"

#define MAX_KNOWN 5
#define MAX_KNOWN_COST 5 /* a dearer item only resembles its words */

List
unknown_words(const Tagging *tagging)
{
    const Utterance *question = tagging->utterance;
    List words = { 0 };
    for (guint start = 0, end = 0; start < question->count; start = ++end) {
        while (end < question->count && !tagging_covers(tagging, end))
            end++;
        if (end > start)
            words = list_append(question->arena, words, utterance_excerpt(question, start, end));
    }
    return words;
}

List
guessed_words(const Tagging *tagging)
{
    const Utterance *question = tagging->utterance;
    List words = { 0 };
    for (guint at = 0; at < question->count; at++) {
        gboolean is_guessed = tagging_covers(tagging, at);
        FOR_EACH (const Item, item, tagging->items) {
            if (item->start <= at && at < item->end)
                is_guessed &= item_is_value(item) && item->mention->is_guess;
        }
        if (is_guessed)
            words = list_append(question->arena, words, utterance_excerpt(question, at, at + 1));
    }
    return words;
}

const char *
name_unknown_words(Arena *arena, List words)
{
    g_autoptr(GPtrArray) quoted = g_ptr_array_new();
    FOR_EACH (const char, word, &words)
        g_ptr_array_add(quoted, (gpointer)arena_printf(arena, "“%s”", word));
    return arena_printf(arena, "Nothing in this source matches %s.",
                        arena_take(arena, text_list(quoted, "or")));
}

/* The longest name, value or period that starts at a word, and of those the likeliest; or NULL. */
static const Item *
known_at(const Tagging *tagging, guint at)
{
    const Item *best = NULL;
    FOR_EACH (const Item, item, tagging->items) {
        gboolean is_content = item->kind == ITEM_PERIOD ? item->period.kind != PERIOD_NONE
                                                        : item->mention != NULL && item->formula != NULL;
        if (item->start == at && is_content && item->cost <= MAX_KNOWN_COST &&
            (best == NULL || item->end > best->end || (item->end == best->end && item->cost < best->cost)))
            best = item;
    }
    return best;
}

/* The words, and the source's own for them where those differ. */
static const char *
known_in_words(const Tagging *tagging, const Item *item)
{
    QueryContext *context = tagging->context;
    const char *said = utterance_excerpt(tagging->utterance, item->start, item->end);
    const char *meant = item->kind == ITEM_PERIOD     ? said
                        : item->mention->term != NULL ? item->mention->term->name
                        : item_is_value(item)
                            ? formula_in_words(context, formula_column(context->arena, item_column(item)))
                            : formula_in_words(context, item->formula);
    return g_ascii_strncasecmp(said, meant, strlen(meant)) == 0
               ? arena_printf(context->arena, "“%s”", said)
               : arena_printf(context->arena, "“%s” (%s)", said, meant);
}

const char *
name_known_words(const Tagging *tagging)
{
    Arena *arena = tagging->context->arena;
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    for (guint at = 0; at < tagging->utterance->count && known->len < MAX_KNOWN;) {
        const Item *item = known_at(tagging, at);
        /* The period that a "why" is given by default was never typed. */
        if (item != NULL && tagging->utterance->words[at].start < tagging->utterance->words[at].end)
            g_ptr_array_add(known, (gpointer)known_in_words(tagging, item));
        at = item != NULL ? item->end : at + 1;
    }
    return known->len > 0
               ? arena_printf(arena, "I understood %s.", arena_take(arena, text_list(known, "and")))
               : NULL;
}
