#include "planner/doubts.h"

#include "base/array.h"
#include "planner/tag/tag.h"
#include "planner/traits.h"

static Doubt
doubt_of_item(const Item *item, const Word *word)
{
    const Mention *mention = item->mention;
    if (item->kind == ITEM_TEXT)
        return word->kind == WORD_QUOTED ? DOUBT_LOOSE : DOUBT_NONE;
    /* A code's meaning has no score. */
    if (mention == NULL || mention->kind != MENTION_VALUE || mention->score == 0) {
        gboolean is_slip = mention != NULL ? mention->is_guess
                                           : item->remark != NULL && !item_is(item, ITEM_PERIOD, ITEM_FILLER);
        return !is_slip ? DOUBT_NONE : word->is_capitalized ? DOUBT_UNKNOWN : DOUBT_LOOSE;
    }
    if (mention->is_guess || !mention->is_whole)
        return DOUBT_UNKNOWN;
    if (!column_holds_names(mention->column))
        return DOUBT_NONE;
    return mention->cost > 0 ? DOUBT_LOOSE : DOUBT_NAMESAKE;
}

static gboolean
is_one_item(const Tagging *tagging, guint first, guint last)
{
    FOR_EACH (const Item, item, tagging->items) {
        if (item->start <= first && last < item->end)
            return TRUE;
    }
    return FALSE;
}

const Doubt *
planner_doubts(QueryContext *context, const Utterance *question)
{
    const Word *words = question->words;
    g_autoptr(Tagging) tagging = tag_question(context, question, (List){ 0 }, (List){ 0 });
    Doubt *doubts = arena_alloc(context->arena, (question->count + 1) * sizeof *doubts);
    for (guint at = 0; at < question->count; at++)
        doubts[at] =
            words[at].kind == WORD_PLAIN || words[at].kind == WORD_QUOTED ? DOUBT_UNKNOWN : DOUBT_NONE;
    FOR_EACH (const Item, item, tagging->items) {
        for (guint at = item->start; at < item->end; at++) {
            if (doubts[at] != DOUBT_NONE)
                doubts[at] = MIN(doubts[at], doubt_of_item(item, &words[at]));
        }
    }
    /* "Will Price" may be a customer, though each word is known. */
    for (guint at = 1; at < question->count; at++) {
        if (words[at - 1].is_capitalized && words[at].is_capitalized && !is_one_item(tagging, at - 1, at))
            doubts[at] = MAX(doubts[at], DOUBT_LOOSE);
    }
    return doubts;
}
